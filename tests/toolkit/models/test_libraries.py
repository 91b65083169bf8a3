"""The models and frames that people bring. Each answer is judged by the library's own prediction."""

import lightgbm
import numpy as np
import pandas as pd
import polars
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
import xgboost
from interpret.glassbox import ExplainableBoostingClassifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, OneHotEncoder, StandardScaler
from statsmodels.miscmodels.ordinal_model import OrderedModel

import recourse_lib as rl

pytestmark = pytest.mark.filterwarnings("ignore:Advice may change")
RNG = np.random.default_rng(0)
X = pd.DataFrame({"pay": RNG.normal(5, 1, 500), "debt": RNG.uniform(0, 3, 500)})
MERIT = 2 * X["pay"] - 3 * X["debt"] - 5.5 + RNG.logistic(size=500)
Y, PEOPLE, SCHEMA = (MERIT > 0) * 1, X[MERIT < -4][:4], rl.Schema.infer(X)


def answers(model, people=PEOPLE, schema=SCHEMA, **options):
    advice = rl.advise(model, people, schema, **options)
    assert set(advice.status) == {"found"}
    return advice.targets


def test_statsmodels_is_matched_by_name_and_given_its_constant():
    model, turned = sm.Logit(Y, sm.add_constant(X)).fit(disp=0), X[["debt", "pay"]]
    for table in (turned, turned.assign(const=1.0)):
        rows = answers(model, table.loc[PEOPLE.index], rl.Schema.infer(table))
        assert model.predict(rows.assign(const=1)[["const", "pay", "debt"]]).between(0.5, 0.52).all()
    on_arrays = sm.GLM(Y.to_numpy(), sm.add_constant(X.to_numpy()), sm.families.Binomial()).fit()
    assert (on_arrays.predict(sm.add_constant(answers(on_arrays), has_constant="add")) > 0.5).all()


def test_its_grades_are_its_labels_and_not_its_columns():
    grade = pd.qcut(MERIT, 3, labels=False) + 1
    nominal = smf.mnlogit("grade ~ pay + debt", X.assign(grade=grade)).fit(disp=0)
    for model in (nominal, OrderedModel(grade, X).fit(method="bfgs", disp=0)):
        assert (np.asarray(model.predict(answers(model, favourable=2))).argmax(axis=1) == 1).all()
        with pytest.raises(ValueError, match=r"classes, \[1, 2, 3\]"):
            rl.advise(model, PEOPLE, SCHEMA, favourable=0)


def test_an_explainable_boosting_machine_that_was_fitted_on_an_array():
    model = ExplainableBoostingClassifier(outer_bags=1, interactions=0, max_rounds=60, n_jobs=1).fit(X.to_numpy(), Y)
    assert model.predict(answers(model, PEOPLE.to_numpy(), rl.Schema.infer(X.to_numpy())).to_numpy()).all()


def test_polars_frames_give_what_pandas_ones_do():
    table, model = polars.from_pandas(X), LogisticRegression().fit(X, Y)
    people, schema = polars.from_pandas(PEOPLE), rl.Schema.infer(table)
    assert np.array_equal(
        answers(model, people, schema, data=table, plausible=0.9), answers(model, data=X, plausible=0.9)
    )
    assert rl.Dialogue(model, people[0], schema).start.equals(rl.Dialogue(model, PEOPLE[:1], SCHEMA).start)
    scm = rl.fit_scm(polars.from_pandas(X.assign(y=Y)), {"y": ["pay", "debt"]}, "y")
    assert rl.causal_recourse(scm, people, confidence=0.6).cost.notna().all()


def test_a_squeezed_output_and_a_tensor_with_a_gradient_are_read():
    class Tensor:
        def __init__(self, values):
            self.values = values

        def detach(self):
            return self

        def cpu(self):
            return self.values.squeeze()

    model = LogisticRegression().fit(X, Y)
    assert answers(lambda rows: Tensor(model.predict_proba(rows)), PEOPLE[:1]).equals(answers(model, PEOPLE[:1]))


@pytest.mark.parametrize(("outputs", "last"), [(1, "Sigmoid"), (1, "Identity"), (2, "Identity"), (2, "LogSoftmax")])
def test_a_torch_module_with_probabilities_or_logits(outputs, last):
    torch = pytest.importorskip("torch", reason="its wheels take gigabytes, so the test extra leaves it out")
    linear = torch.nn.Linear(2, outputs)
    linear.weight.data = torch.tensor([[0.0, 0], [2, -3]])[-outputs:]
    linear.bias.data = torch.tensor([0, -5.5])[-outputs:]
    ending = getattr(torch.nn, last)(**{"dim": 1} if last == "LogSoftmax" else {})
    net = torch.nn.Sequential(torch.nn.Dropout(0.5), linear, ending)
    rows = answers(net)
    assert (2 * rows["pay"] - 3 * rows["debt"]).between(5.5, 5.52).all() and net.training
    if last == "Sigmoid":
        assert answers(lambda table: net.eval()(torch.tensor(table.to_numpy("float32")))).equals(rows)


def test_a_skorch_network_on_a_dataframe():
    skorch, torch = pytest.importorskip("skorch"), pytest.importorskip("torch")
    torch.manual_seed(0)
    net = skorch.NeuralNetClassifier(torch.nn.Linear(2, 2), criterion=torch.nn.CrossEntropyLoss, lr=0.2, verbose=0)
    net.fit(X.to_numpy("float32"), Y.to_numpy(), epochs=30)
    assert net.predict(answers(net).to_numpy("float32")).all()


JOBS = pd.DataFrame({"job": RNG.choice([1, 2, 7, 11], 500), "hours": RNG.integers(10, 60, 500)})
HIRED = (JOBS["hours"] / 10 - 4 * (JOBS["job"] == 7) + RNG.normal(size=500) > 2.5) * 1
ENCODER = make_column_transformer(
    (make_pipeline(SimpleImputer(), OneHotEncoder(handle_unknown="ignore")), ["job"]), remainder=StandardScaler()
)
DECLARING = {
    "encoder": lambda: make_pipeline(ENCODER, LogisticRegression()).fit(JOBS, HIRED),
    "calibrated": lambda: CalibratedClassifierCV(make_pipeline(ENCODER, LogisticRegression())).fit(JOBS, HIRED),
    "histograms": lambda: HistGradientBoostingClassifier(max_iter=20, categorical_features=["job"]).fit(JOBS, HIRED),
    "lightgbm": lambda: lightgbm.LGBMClassifier(verbose=-1, n_jobs=1).fit(JOBS, HIRED, categorical_feature=["job"]),
    "xgboost": lambda: xgboost.XGBClassifier(enable_categorical=True, feature_types=["c", "q"]).fit(JOBS.values, HIRED),
    "statsmodels": lambda: smf.logit("hired ~ C(job) + hours", JOBS.assign(hired=HIRED)).fit(disp=0),
}


@pytest.mark.parametrize("kind", DECLARING)
@pytest.mark.parametrize("options", [{}, {"increase_only": ["job"]}])
def test_whole_numbers_that_a_model_declares_as_labels_keep_to_those_that_exist(kind, options):
    model, schema = DECLARING[kind](), rl.Schema.infer(JOBS, frozen=["hours"], **options)
    for generator in [None] if kind in ("calibrated", "statsmodels") else [None, "exact"]:
        rows = answers(model, {"job": 7, "hours": 45}, schema, generator=generator)
        assert rows["job"].item() in ([11] if options else [1, 2, 11])


def test_a_number_that_is_binned_before_it_is_encoded_stays_an_amount():
    model = make_pipeline(
        KBinsDiscretizer(2, encode="ordinal", strategy="uniform"), OneHotEncoder(), LogisticRegression()
    )
    model.fit(JOBS[["job"]], JOBS["job"] > 6)
    assert answers(model, {"job": 2}, rl.Schema.infer(JOBS[["job"]]))["job"].item() == 6


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: rl.advise(LogisticRegression, PEOPLE, SCHEMA), "pass a fitted instance"),
        (lambda model: rl.advise(sm.Logit(Y, X), PEOPLE, SCHEMA), "not fitted"),
        (lambda model: rl.advise(model, PEOPLE, SCHEMA, favourable=pd.NA), "favourable must be one class"),
        (lambda model: rl.advise(model, PEOPLE, SCHEMA, favourable=np.arange(2)), "favourable must be one class"),
        (lambda model: rl.advise([model] * 101, PEOPLE, SCHEMA), "limit of 100"),
        (lambda model: rl.advise(PEOPLE, model, SCHEMA), "The model must be a function"),
        (lambda model: rl.Dialogue.load(model, "talk.json"), "path must be a path"),
        (lambda model: rl.Dialogue(model, PEOPLE[:1], SCHEMA).save(None), "path must be a path"),
        (lambda model: rl.read_dialogues(None), "folder must be a path"),
        (lambda model: rl.fit_scm(X.assign(y=Y), {"y": [["pay"]]}, "y"), "column in the graph"),
        (lambda model: rl.fit_scm(pd.DataFrame(np.zeros((2, 1001))), {}, "y"), "limit of 1,000 columns"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(LogisticRegression().fit(X, Y))
