"""`generator="exact"` against brute force. The oracle is plain pandas and the model's own `predict`."""

import itertools
from functools import partial

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from sklearn import ensemble, linear_model, preprocessing
from sklearn.base import clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

import recourse_lib as rl
from recourse_lib.base import stream
from recourse_lib.toolkit.advice.finding import Finder, Finding
from recourse_lib.toolkit.exact import margins

JOBS, GRADES = ["cook", "clerk", "nurse", "pilot"], ["low", "middle", "high"]
NUMBERS = {"a": range(9), "b": range(-3, 5), "c": range(0, 6)}
GRID = pd.DataFrame(itertools.product(*NUMBERS.values(), JOBS, GRADES), columns=[*NUMBERS, "job", "grade"])
GRID = GRID.astype({"job": "category", "grade": pd.CategoricalDtype(GRADES, ordered=True)})
SMALL = {"n_estimators": 6, "max_depth": 4, "random_state": 0}
LIGHT = SMALL | {"verbose": -1, "n_jobs": 1, "min_child_samples": 3, "min_data_per_group": 3, "learning_rate": 0.6}


def encoded(estimator, numbers="passthrough", labels=None, **options):
    labels = labels or preprocessing.OneHotEncoder()
    parts = (
        (labels, make_column_selector(dtype_exclude="number")),
        (numbers, make_column_selector(dtype_include="number")),
    )
    return make_pipeline(make_column_transformer(*parts, **options), estimator)


CLASSIFIERS = {
    "logistic": encoded(linear_model.LogisticRegression(), preprocessing.StandardScaler()),
    "logistic on bins": encoded(
        linear_model.LogisticRegression(), preprocessing.KBinsDiscretizer(3, strategy="uniform")
    ),
    "logistic on a curve": encoded(linear_model.LogisticRegression(), preprocessing.PowerTransformer()),
    "svm": encoded(LinearSVC(), preprocessing.MinMaxScaler(), preprocessing.OneHotEncoder(drop="first")),
    "tree": encoded(DecisionTreeClassifier(random_state=0), preprocessing.KBinsDiscretizer(9, strategy="uniform")),
    "forest with ties": encoded(ensemble.RandomForestClassifier(4, random_state=0), preprocessing.StandardScaler()),
    "extra trees": encoded(ensemble.ExtraTreesClassifier(**SMALL), labels=preprocessing.OrdinalEncoder()),
    "bagging": encoded(ensemble.BaggingClassifier(n_estimators=3, max_features=0.8, random_state=0)),
    "boosting": encoded(ensemble.GradientBoostingClassifier(**SMALL, learning_rate=0.5), preprocessing.RobustScaler()),
    "histograms": ensemble.HistGradientBoostingClassifier(max_iter=6, learning_rate=0.6, min_samples_leaf=4),
    "xgboost": xgboost.XGBClassifier(**SMALL, enable_categorical=True, max_cat_to_onehot=1, n_jobs=1),
    "xgboost, sparse": encoded(xgboost.XGBClassifier(**SMALL, n_jobs=1), sparse_threshold=1),
    "lightgbm": lightgbm.LGBMClassifier(**LIGHT),
    "tuned": GridSearchCV(lightgbm.LGBMClassifier(**LIGHT), {"num_leaves": [6]}, cv=2),
}
# Each rule also as pandas would have it.
RULES = {
    "a + b <= 7": lambda t: t.a + t.b <= 7,
    "a != 2 * c and not b == 1": lambda t: (t.a != 2 * t.c) & (t.b != 1),
    "job in ['cook', 'nurse'] or c / 2 > b": lambda t: t.job.isin(["cook", "nurse"]) | (t.c / 2 > t.b),
    "(grade >= 'middle') == (a > 3)": lambda t: (t.grade >= "middle") == (t.a > 3),
    "-2 < b - c <= 3 + 2 * (job == 'pilot')": lambda t: (t.b - t.c).between(-1, 3 + 2 * (t.job == "pilot")),
    "a not in [4, 5, 6]": lambda t: ~t.a.isin([4, 5, 6]),
}


def sample(rng):
    """Few rows, so that thresholds fall on whole numbers too."""
    rows = GRID.sample(250, random_state=rng.integers(1000))
    merit = np.sin(rows.a) + 0.4 * rows.b * rng.choice([-1, 1]) + 0.3 * rows.c + rng.normal(size=4)[rows.job.cat.codes]
    return rows, merit + 0.5 * rows.grade.cat.codes + rng.normal(size=len(rows))


def some_constraints(rng):
    every = {
        "frozen": [str(rng.choice(["c", "job"]))],
        "increase_only": ["grade", "b"],
        "ranges": {"a": (2, 7)},
        "steps": {"a": 2},
        "codes": {"b": [2]},
        "max_change": {"a": 4, "grade": 1},
        "max_features": int(rng.integers(1, 4)),
        "together": [["a", "b"]],
        "rules": [str(rng.choice(list(RULES)))],
    }
    costs = dict(zip(GRID, rng.uniform(0.1, 2, 5) * [1, 1, 1, 0.2, 0.2], strict=True))
    return {name: value for name, value in every.items() if rng.random() < 0.35} | {"costs": costs}


def allowed_costs(person, options):
    """The cost of each row of the grid that the options allow this person."""
    numbers = GRID.assign(job=GRID.job.cat.codes, grade=GRID.grade.cat.codes)
    moves = numbers - numbers.loc[person]
    moved, allowed = moves != 0, pd.Series(True, GRID.index)
    checks = {
        "frozen": lambda names: ~moved[names].any(axis=1),
        "increase_only": lambda names: (moves[names] >= 0).all(axis=1),
        "ranges": lambda _: ~moved.a | GRID.a.between(2, 7),
        "steps": lambda _: moves.a % 2 == 0,
        "codes": lambda _: ~moved.b | (GRID.b != 2),
        "max_change": lambda _: (moves.a.abs() <= 4) & (moves.grade.abs() <= 1),
        "max_features": lambda most: moved.sum(axis=1) <= most,
        "together": lambda _: (moves.a == moves.b) & ~(moved.b & ("codes" in options and GRID.b[person] == 2)),
        "rules": lambda rules: RULES[rules[0]](GRID),
    }
    for name in options.keys() & checks.keys():
        allowed &= checks[name](options[name])
    sizes = moves.abs().assign(job=moved.job, grade=moved.grade) / [8, 7, 5, 1, 1]
    if "codes" in options and GRID.b[person] == 2:  # leaving a code costs as a change of category does
        sizes["b"] += moved.b
    return (sizes @ pd.Series(options["costs"]))[allowed].astype(float)


def place(row):
    return GRID.index[(row[GRID.columns] == GRID).all(axis=1)].item()


@pytest.fixture(params=["from nothing", "from the search's answer"])
def start(request, monkeypatch):
    """On so small a grid the default search tries every row, which would leave the solver nothing to find."""
    if request.param == "from nothing":
        monkeypatch.setattr(
            Finder, "_search", lambda self, scorer, who, *_: (Finding(each, None) for each in who.tolist())
        )
    return {"generator": "exact", "evaluations": 30}


def agrees(model, accepted, rng, **options):
    """Returns how many people were given an answer."""
    constraints, people = some_constraints(rng), GRID[~accepted].sample(4, random_state=0)
    advice = rl.advise(model, people, rl.Schema.infer(GRID, detect=False, **constraints), **options)
    for person in people.index:
        costs = allowed_costs(person, constraints)[accepted]
        assert advice.status[person] == ("found" if len(costs) else "impossible"), constraints
        assert advice.bound[person] == (advice.cost[person] if len(costs) else np.inf), constraints
        if len(costs):
            assert advice.cost[person] == pytest.approx(costs.min()) == costs[place(advice.targets.loc[person])], (
                constraints
            )
    return (advice.status == "found").sum()


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_it_is_the_brute_force_optimum(name, start, request):
    rng, answered = stream(request.node.name), 0
    for classes, favourable, threshold in [(2, 1, None), (2, 0, None), (3, 1, None), (2, 1, 0.75)][
        : 3 + (name != "svm")
    ]:
        rows, merit = sample(rng)
        model = clone(CLASSIFIERS[name]).fit(rows, pd.qcut(merit, classes, labels=False))
        accepted = model.predict_proba(GRID)[:, 1] > threshold if threshold else model.predict(GRID) == favourable
        answered += agrees(model, pd.Series(accepted), rng, favourable=favourable, threshold=threshold, **start)
    assert answered >= 4


@pytest.mark.parametrize(
    "regressor",
    [
        encoded(linear_model.Ridge(), preprocessing.StandardScaler()),
        encoded(ensemble.RandomForestRegressor(**SMALL)),
        encoded(ensemble.GradientBoostingRegressor(**SMALL, learning_rate=0.5)),
        ensemble.HistGradientBoostingRegressor(max_iter=5, learning_rate=0.5),
        xgboost.XGBRegressor(**SMALL, enable_categorical=True, n_jobs=1),
        lightgbm.LGBMRegressor(**LIGHT),
    ],
)
def test_so_it_is_for_a_regressor_with_a_range(regressor, start):
    rng = np.random.default_rng(1)
    predictions = pd.Series((model := clone(regressor).fit(*sample(rng))).predict(GRID))
    low, high = predictions.quantile([0.7, 0.8]) + 1e-4
    assert agrees(model, predictions.between(low, high), rng, favourable=(low, high), **start)
    assert agrees(
        model, predictions <= predictions.median() + 1e-4, rng, favourable=(None, predictions.median() + 1e-4), **start
    )


@pytest.mark.parametrize("seed", range(3))
def test_so_it_is_for_models_that_must_all_accept(seed, start):
    rows, merit = sample(rng := np.random.default_rng(seed))
    models = [clone(CLASSIFIERS[name]).fit(rows, merit > merit.median()) for name in ("logistic", "xgboost")]
    models.append(encoded(ensemble.AdaBoostClassifier(n_estimators=9)).fit(rows, merit > merit.median()))
    assert agrees(models, pd.Series(np.all([each.predict(GRID) for each in models], axis=0)), rng, **start)


@pytest.mark.parametrize("drop_first", [False, True])
def test_so_it_is_for_dummies(drop_first, start):
    rows, merit = sample(np.random.default_rng(0))
    table = pd.get_dummies(GRID, drop_first=drop_first, dtype=int)
    model = ensemble.RandomForestClassifier(**SMALL).fit(table.loc[rows.index], merit > merit.quantile(0.7))
    groups = [list(table.filter(like=name)) for name in ("job", "grade")]
    costs = dict.fromkeys(groups[0], 0.1) | dict.fromkeys(groups[1], 0.2)
    schema = rl.Schema.infer(table, one_hot=groups, costs=costs, max_features=2, detect=False)
    accepted = pd.Series(model.predict(table))
    advice = rl.advise(model, table[~accepted].sample(8, random_state=0), schema, **start)
    same = {"max_features": 2, "costs": {"a": 1, "b": 1, "c": 1, "job": 0.1, "grade": 0.2}}
    least = [allowed_costs(person, same)[accepted].min() for person in advice.cost.index]
    assert advice.cost.tolist() == pytest.approx(least, nan_ok=True) and advice.cost.notna().sum() > 4


@pytest.mark.parametrize("name", ["logistic", "boosting"])
def test_alternatives_are_the_cheapest_that_do_without_a_feature_of_each_earlier_one(name):
    rows, merit = sample(np.random.default_rng(3))
    model, options = (
        clone(CLASSIFIERS[name]).fit(rows, merit > merit.median()),
        some_constraints(np.random.default_rng(0)),
    )
    accepted, options = pd.Series(model.predict(GRID)), {"costs": options["costs"]}
    people = GRID[~accepted].sample(4, random_state=0)
    frame = rl.advise(model, people, rl.Schema.infer(GRID, **options), generator="exact", alternatives=3).to_frame()
    assert frame["rank"].tolist() == [1, 2, 3] * 4
    for person, answers in frame.groupby("person"):
        left, moved = allowed_costs(person, options)[accepted], GRID.loc[person] != GRID
        for _, answer in answers.iterrows():
            assert answer["cost"] == pytest.approx(left.min())
            left = left[~moved.loc[left.index, moved.loc[place(answer)]].all(axis=1)]


@pytest.mark.parametrize("kind", ["float64", "float32"])
def test_on_fine_values_with_gaps_it_is_the_optimum_of_all_that_can_be_advised(kind, start):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.integers(0, 300, (300, 3)) / 100, columns=["x", "y", "z"]).astype(kind)
    table.loc[::3, "z"], labels = np.nan, np.sin(3 * table.x) + table.y + rng.normal(size=300) / 2 > 1.5
    model = make_pipeline(preprocessing.StandardScaler(), ensemble.RandomForestClassifier(**SMALL)).fit(table, labels)
    schema = rl.Schema.infer(table, frozen=["z"], steps={"x": 0.01, "y": 0.01})
    people = table[~model.predict(table)][:5].round(2)
    advice, values = rl.advise(model, people, schema, **start), np.arange(300) / 100
    for label, person in people.iterrows():
        rows = pd.DataFrame(itertools.product(values, values), columns=["x", "y"]).assign(z=person.z).astype(kind)
        costs = ((rows - person).abs() / (table.max() - table.min())).sum(axis=1)
        # A step from a value in single precision may end a last bit to either side of a threshold.
        assert advice.cost[label] == pytest.approx(
            costs[model.predict(rows)].min(), abs=1e-6 if kind == "float64" else 0.01
        )


def test_a_linear_model_on_huge_and_tiny_numbers_gets_the_closed_form(start):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"huge": rng.integers(0, 10**12, 200), "tiny": rng.random(200) * 1e-9})
    model = make_pipeline(preprocessing.MinMaxScaler(), linear_model.LogisticRegression())
    model.fit(table, 2 * table.huge / 1e12 + table.tiny / 1e-9 > 1.5)
    people = table[model.decision_function(table) < 0].query("huge < 3e11 and tiny > 6e-10")[:3]
    advice = rl.advise(model, people, rl.Schema.infer(table), **start)
    assert advice.cost.tolist() == pytest.approx(-model.decision_function(people) / model[-1].coef_[0, 0], rel=1e-4)
    assert (advice.bound <= advice.cost).all() and (advice.bound > 0.9999 * advice.cost).all()


def test_it_is_not_impossible_if_only_a_value_between_the_advised_ones_would_do():
    table = pd.DataFrame({"x": [0, 3, 6, 9.99996], "y": [0.5, 0, 1, 0]})
    model = linear_model.LogisticRegression().fit(table, [0, 0, 1, 1])
    for boundary, status in [(9.99993, "not_found"), (9.99997, "impossible")]:
        model.coef_, model.intercept_ = np.array([[1.0, 0]]), np.array([-boundary])
        for generator in ("exact", None):
            advice = rl.advise(model, table[:1], rl.Schema.infer(table), generator=generator)
            assert (advice.status.item(), advice.bound.item()) == (status, np.inf if status == "impossible" else 0)


def test_a_program_that_is_too_large_or_too_slow_leaves_an_answer_and_a_true_bound(monkeypatch):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(600, 6))).add_prefix("x")
    model = ensemble.RandomForestClassifier(10, max_depth=5, random_state=0).fit(table, table.sum(axis=1) > 1.5)
    given = model, table[model.predict_proba(table)[:, 1] < 0.1][:3], rl.Schema.infer(table)
    optimum, hurried = (rl.advise(*given, generator="exact", seconds=seconds) for seconds in (np.inf, 1e-6))
    assert optimum.bound.equals(optimum.cost.rename("bound")) and (hurried.bound == 0).all()
    monkeypatch.setattr(margins, "MOST_BRANCHES", 60)
    cramped = rl.advise(*given, generator="exact", seconds=np.inf)
    assert (cramped.bound > 0).all() and (cramped.bound < optimum.cost).all()
    for advice in (hurried, cramped):
        assert model.predict(advice.targets).all() and (advice.cost >= optimum.cost).all()


HUBER = partial(linear_model.SGDClassifier, loss="modified_huber", random_state=0)


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        (encoded(KNeighborsClassifier()), {}, "KNeighborsClassifier"),
        (encoded(linear_model.LogisticRegression(), PCA()), {}, "the pipeline's PCA"),
        (encoded(linear_model.LogisticRegression(), preprocessing.FunctionTransformer(np.cos)), {}, "of cos"),
        (encoded(HUBER(alpha=0.1)), {"threshold": 0.9}, "a threshold on this SGD"),
        (encoded(HUBER(learning_rate="constant", eta0=1e4)), {"threshold": 0.9}, "a threshold on this SGD"),  # 0 or 1
        (encoded(linear_model.PoissonRegressor()), {"favourable": (0.9, 1)}, "this PoissonRegressor"),
        (lightgbm.LGBMClassifier(**LIGHT, linear_tree=True), {}, "LightGBM with linear_tree"),
        (CLASSIFIERS["logistic"], {"rules": ["a / (c + 1) < 4"]}, r"the rule 'a / \(c \+ 1\) < 4'"),
    ],
)
def test_what_it_cannot_express_is_refused_by_name(model, options, message):
    rows, merit = sample(np.random.default_rng(0))
    model, schema = (
        clone(model).fit(rows, (merit > merit.median()) * 1),
        rl.Schema.infer(GRID, rules=options.pop("rules", [])),
    )
    with pytest.raises(ValueError, match=f"generator='exact' cannot express .*{message}"):
        rl.advise(model, rows[:9], schema, generator="exact", **options)
    assert (rl.advise(model, rows[:9], schema, **options).status == "found").any()


def test_a_function_and_a_model_that_was_altered_are_refused():
    rows, merit = sample(np.random.default_rng(0))
    model = ensemble.RandomForestClassifier(**SMALL).fit(rows[list(NUMBERS)], merit > merit.median())
    model.predict = lambda table: model.predict_proba(table)[:, 1] > 0.7
    for each, name in [(lambda table: table.a / 20, "a function"), (model, "RandomForestClassifier")]:
        with pytest.raises(ValueError, match=f"cannot express {name}"):
            rl.advise(each, rows[:9], rl.Schema.infer(GRID), generator="exact")


@pytest.mark.parametrize("rule", ["debt > 0", "debt != 0", "debt >= 1"])
def test_a_strict_rule_on_a_wide_range_excludes_only_what_it_says(rule, start):
    table = pd.DataFrame({"debt": [0, 10, 11, 5_000_000]})
    model = DecisionTreeClassifier().fit(table, [1, 1, 0, 0])
    advice = rl.advise(model, table[3:], rl.Schema.infer(table, rules=[rule]), **start)
    assert advice.targets["debt"].item() == 10 and advice.bound.item() == advice.cost.item()


def test_the_one_value_that_an_imputer_replaces_is_not_overlooked(start):
    table = pd.DataFrame({"balance": np.append(np.linspace(-3000, 5000, 51).round() + 7, [0] * 20)})
    model = make_pipeline(SimpleImputer(missing_values=0, add_indicator=True), DecisionTreeClassifier())
    model.fit(table, table["balance"] == 0)
    assert rl.advise(model, table[:1], rl.Schema.infer(table), **start).targets["balance"].item() == 0


def test_a_rule_that_divides_by_one_persons_zero_sinks_nobody_else():
    table = pd.DataFrame({"loan": [1, 1, 9, 30], "income": [0, 5, 5, 9]})
    model, schema = (
        DecisionTreeClassifier().fit(table, [0, 0, 1, 1]),
        rl.Schema.infer(table, frozen=["income"], rules=["loan / income <= 3"]),
    )
    advice = rl.advise(model, table[:2], schema, generator="exact", evaluations=9)
    assert advice.status.tolist() == ["not_found", "found"] and advice.bound[1] == advice.cost[1]
