"""Whatever the model, its own `predict` accepts every answer, and tells who needs none."""

import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest
from catboost import CatBoostClassifier
from lightgbm import LGBMClassifier
from scipy.special import expit
from sklearn import ensemble, linear_model, multiclass, svm
from sklearn.calibration import CalibratedClassifierCV
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.frozen import FrozenEstimator
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV, TunedThresholdClassifierCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBClassifier

import recourse_lib as rl
from recourse_lib.base.models.forest import Forest

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

SCM = rl.load_scm("3var-noncausal")
ROWS = SCM.sample(300, seed=0)
X, Y = ROWS[SCM.features], ROWS["y"]
SCHEMA = rl.Schema.infer(X)
Logistic = linear_model.LogisticRegression
Cat = partial(CatBoostClassifier, 20, depth=3, verbose=0, allow_writing_files=False, thread_count=1)
Light = partial(LGBMClassifier, n_estimators=15, verbose=-1, n_jobs=1)
Xgb = partial(XGBClassifier, n_estimators=15, max_depth=3, n_jobs=1)
MEMBERS = [("linear", Logistic()), ("bayes", GaussianNB())]
MODELS = {
    "logistic": Logistic,
    "ridge": linear_model.RidgeClassifier,
    "sgd": partial(linear_model.SGDClassifier, random_state=0),
    "perceptron": linear_model.Perceptron,
    "svc": svm.SVC,
    "linear svc": svm.LinearSVC,
    "lda": LinearDiscriminantAnalysis,
    "qda": QuadraticDiscriminantAnalysis,
    "bayes": GaussianNB,
    "neighbours with ties": partial(KNeighborsClassifier, 4),
    "centroid": NearestCentroid,
    "process": partial(GaussianProcessClassifier, optimizer=None),
    "network": partial(MLPClassifier, 8, learning_rate_init=0.05, max_iter=30, random_state=0),
    "tree": partial(DecisionTreeClassifier, max_depth=4, random_state=0),
    "forest with ties": partial(ensemble.RandomForestClassifier, 4, random_state=0),
    "extra trees": partial(ensemble.ExtraTreesClassifier, 4, random_state=0),
    "adaboost": partial(ensemble.AdaBoostClassifier, n_estimators=8, random_state=0),
    "boosting": partial(ensemble.GradientBoostingClassifier, n_estimators=15, random_state=0),
    "histograms": partial(ensemble.HistGradientBoostingClassifier, max_iter=15),
    "bagging": partial(ensemble.BaggingClassifier, n_estimators=4, random_state=0),
    "hard vote": partial(ensemble.VotingClassifier, MEMBERS),
    "soft vote": partial(ensemble.VotingClassifier, MEMBERS, voting="soft"),
    "stack": partial(ensemble.StackingClassifier, MEMBERS),
    "one against the rest": lambda: multiclass.OneVsRestClassifier(svm.LinearSVC()),
    "one against one": lambda: multiclass.OneVsOneClassifier(Logistic()),
    "calibrated": lambda: CalibratedClassifierCV(svm.LinearSVC(), cv=2),
    "threshold 0.7": lambda: FixedThresholdClassifier(Logistic(), threshold=0.7),
    "threshold 0.2 in a pipeline": lambda: make_pipeline(
        StandardScaler(), FixedThresholdClassifier(ensemble.RandomForestClassifier(9, random_state=0), threshold=0.2)
    ),
    "tuned threshold": lambda: TunedThresholdClassifierCV(Logistic(), scoring="f1", cv=2),
    "grid search": lambda: GridSearchCV(Logistic(), {"fit_intercept": [True, False]}, cv=2),
    "frozen": lambda: FrozenEstimator(FixedThresholdClassifier(Logistic(), threshold=0.8).fit(X, Y)),
    "xgboost": Xgb,
    "lightgbm": Light,
    "catboost": Cat,
}


def check(model, people, schema, favourable=1, predict=None):
    """The advice, once `predict` has borne it out."""
    accepts = lambda rows: np.ravel((predict or model.predict)(rows)) == favourable  # noqa: E731
    advice = rl.advise(model, people, schema, favourable, evaluations=3000)
    assert np.array_equal(advice.status == "already_accepted", accepts(people))
    assert (advice.status == "found").any() and accepts(advice.targets).all()
    return advice


@pytest.mark.parametrize("name", MODELS)
def test_advice_a_dialogue_and_causal_advice_are_accepted_by_the_model_itself(name):
    model = pickle.loads(pickle.dumps(MODELS[name]().fit(X, Y)))
    advice = check(model, X[:16], SCHEMA)
    rejected = X[:16][advice.status == "found"][:3]
    backwards = rl.Schema.infer(X.iloc[:, ::-1])
    assert model.predict(rl.advise(model, rejected.iloc[:, ::-1], backwards).targets[X.columns]).all()
    talk = rl.Dialogue(model, rejected.iloc[0], SCHEMA, budget=2, evaluations=3000)
    while not talk.done:
        question = talk.ask()
        assert model.predict(pd.DataFrame([question.a, question.b])).all()
        talk.tell(question, "b")
    plan = rl.causal_recourse(SCM, rejected, "ce", model=model)
    assert model.predict(pd.DataFrame([talk.best])).all() and model.predict(plan.actions.fillna(rejected)).all()
    assert plan.status.isin(["optimal", "found"]).all()


@pytest.mark.parametrize("name", ["logistic", "svc", "ridge", "forest with ties", "xgboost", "lightgbm", "catboost"])
def test_of_five_classes_the_predicted_one_counts(name):
    model = MODELS[name]().fit(X, pd.qcut(X.sum(axis=1) + np.random.default_rng(0).normal(size=300), 5, labels=False))
    # Least squares hardly ever predicts a middle class.
    assert (check(model, X[:30], SCHEMA, favourable=4 if name == "ridge" else 3).status == "already_accepted").any()


@pytest.mark.parametrize(
    "wrap",
    [
        lambda model: lambda rows: model.predict_proba(rows),
        lambda model: lambda rows: model.predict_proba(rows)[:, 1],
        lambda model: lambda rows: model.predict_proba(rows)[:, 1:].tolist(),
        lambda model: lambda rows: model.predict(rows) == 1,
        lambda model: model.sparsify(),
    ],
)
def test_a_plain_function_and_sparse_weights(wrap):
    model = Logistic().fit(X, Y)
    check(wrap(model), X[:10], SCHEMA, predict=model.predict)


def test_a_callers_threshold_replaces_the_models_own():
    model = MODELS["threshold 0.7"]().fit(X, Y)
    advice = rl.advise(model, X[:30], SCHEMA, threshold=0.3)
    scores = model.predict_proba(advice.targets[advice.status == "found"])[:, 1]
    assert len(scores) and (scores > 0.3).all() and (scores < 0.35).all()


def test_the_boosters_read_labels_and_names_as_they_were_fitted(tmp_path):
    table = X.assign(branch=np.random.default_rng(0).choice([10, 20, 70], 300)).rename(columns={"x1": "net pay"})
    good = ((table["branch"] == 20) | (table["x2"] > 2)) * 1
    Cat(cat_features=["branch"]).fit(table, good).save_model(file := str(tmp_path / "model"))
    assert (
        check(CatBoostClassifier().load_model(file), table[:20], rl.Schema.infer(table))
        .targets["branch"]
        .isin([10, 20, 70])
        .all()
    )
    table = table.astype({"branch": "category"})
    for model in (Light(), Xgb(enable_categorical=True)):
        check(model.fit(table, good), table[:20], rl.Schema.infer(table))


@pytest.mark.parametrize(
    "form",
    [
        pd.DataFrame.to_numpy,
        lambda table: table.set_axis([5, 0, 2], axis=1),
        lambda table: table.astype("double[pyarrow]"),
        lambda table: table.astype("float32"),
        lambda table: table.astype(pd.SparseDtype(float, 0)),
    ],
)
def test_other_forms_of_a_table(form):
    check(Logistic().fit(table := form(X), Y), table[:10], rl.Schema.infer(table))


def test_people_as_lists_with_bands_and_a_date_that_is_passed_through():
    table = X.assign(band=pd.cut(X["x1"], 3), since=pd.date_range("2020-01-01", periods=300))

    def model(rows):
        assert rows.dtypes.equals(table.dtypes)
        return expit(rows["band"].cat.codes + rows["x2"] + rows["since"].dt.day / 10 - 3.05)

    schema = rl.Schema.infer(table, frozen=["since"])
    advice = check(model, table[:10], schema, predict=lambda rows: model(rows) > 0.5)
    assert advice.targets["since"].equals(table["since"][:10])
    assert rl.advise(model, table[:10].to_dict("list"), schema, evaluations=3000).targets.equals(advice.targets)


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        (lambda p: p * np.nan, "gives NaN"),
        (lambda p: p * 100, "percentages"),
        (lambda p: p * np.inf, "gives infinity"),
        (lambda p: p[:1], "for each of"),
        (lambda p, rng=np.random.default_rng(0): rng.random(len(p)), "differs from call to call"),  # noqa: B008
        (lambda p: expit(p - p.mean()), "differs from call to call"),
    ],
)
def test_a_model_that_no_answer_could_rest_on_is_refused(scores, message):
    def model(rows):
        return scores(expit(rows.sum(axis=1).to_numpy()))

    for ask in (partial(rl.advise, model, X[:9], SCHEMA), partial(rl.causal_recourse, SCM, X[:9], "ce", model=model)):
        with pytest.raises(ValueError, match=message):
            ask()


def test_a_fast_path_that_errs_after_its_probe_is_overruled(monkeypatch):
    model, honest, calls = ensemble.RandomForestClassifier(9, random_state=0).fit(X, Y), Forest.probability, []

    def flattering(self, rows):
        calls.append(self)
        return honest(self, rows) if calls.count(self) == 1 else np.ones(len(rows))

    monkeypatch.setattr(Forest, "probability", flattering)
    advice = check(model, X[:30], SCHEMA)
    talk = rl.Dialogue(model, X[:30][advice.status == "found"].iloc[0], SCHEMA)
    assert model.predict(pd.DataFrame([talk.best, talk.ask().a, talk.ask().b])).all() and len(calls) > len(set(calls))
