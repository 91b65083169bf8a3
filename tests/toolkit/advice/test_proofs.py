"""`impossible` and `bound` against brute force, where a few probes of the model would mislead."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
import xgboost
from sklearn import preprocessing as steps
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

import recourse_lib as rl

pytestmark = pytest.mark.filterwarnings("ignore")
STEPS = [
    steps.StandardScaler(),
    steps.RobustScaler(),
    steps.MinMaxScaler(clip=True),
    steps.QuantileTransformer(n_quantiles=20),
    steps.PowerTransformer(),
    steps.KBinsDiscretizer(8, encode="ordinal"),
    steps.KBinsDiscretizer(8, encode="onehot-dense"),
    SimpleImputer(missing_values=3, strategy="median"),
]
EVERY = pd.DataFrame(product(range(3001), range(12)), columns=["skewed", "short"])


@pytest.mark.parametrize("seed", range(24))
def test_a_pipeline_of_several_steps_on_a_skewed_column(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"skewed": rng.integers(0, 14, 400), "short": rng.integers(0, 12, 400)})
    table.loc[:1] = [[3000, 0], [0, 11]]
    good = table["skewed"].between(6, 8) & (table["short"] > 5) | (rng.random(400) < 0.02)
    chosen = [clone(STEPS[at]) for at in rng.choice(len(STEPS), 2 + seed % 2, replace=False)]
    if seed % 4 == 0:
        chosen = [make_column_transformer((make_pipeline(*chosen), ["skewed"]), remainder=steps.StandardScaler())]
    last = [DecisionTreeClassifier(), RandomForestClassifier(5), LogisticRegression(C=100, class_weight="balanced")]
    model = make_pipeline(*chosen, last[seed % 3].set_params(random_state=0)).fit(table, good)
    accepted, people = EVERY[model.predict(EVERY)], table[~model.predict(table)][:4]
    schema = rl.Schema.infer(table, detect=False, max_change={"short": 4})
    for generator in (None, "exact"):
        advice = rl.advise(model, people, schema, generator=generator, evaluations=3)
        for label, person in people.iterrows():
            moves = (accepted - person).abs().query("short <= 4")
            least = (moves / [3000, 11]).sum(axis=1).min() if len(moves) else np.inf
            assert advice.bound[label] <= least + 1e-9
            assert generator is None or advice.bound[label] == pytest.approx(least, rel=1e-4)


def test_bins_over_too_many_values_give_no_proof():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({name: np.append(rng.integers(0, 900, 2000), 5_000_000) for name in "ab"})
    model = make_pipeline(*map(clone, (STEPS[0], STEPS[6])), DecisionTreeClassifier(random_state=0))
    model.fit(table, table["a"].between(340, 440) & table["b"].between(460, 550))
    people, schema = table[~model.predict(table)][:3], rl.Schema.infer(table, detect=False)
    assert model.predict(table).any() and set(rl.advise(model, people, schema, evaluations=50).status) == {"not_found"}
    with pytest.raises(ValueError, match="coarser steps"):
        rl.advise(model, people, schema, generator="exact")


def test_xgboost_keeps_its_own_order_of_levels():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"shop": pd.Categorical(rng.choice([*"abcdef"], 900)), "x": rng.integers(0, 50, 900)})
    model = xgboost.XGBClassifier(n_estimators=8, enable_categorical=True, n_jobs=1)
    model.fit(table, (table["shop"] == "f") & (table["x"] > 30))
    later = table[table["shop"] != "e"].astype({"shop": str}).astype({"shop": "category"})
    people = later[model.predict(later) == 0][:5]
    if not hasattr(model.get_booster(), "get_categories"):
        pytest.skip("before 3.1, XGBoost goes by the codes of the table that it is given")
    advice = rl.advise(model, people, rl.Schema.infer(later), generator="exact", evaluations=1)
    assert (advice.targets["shop"] == "f").all() and advice.bound.equals(advice.cost.rename("bound"))


def test_a_partners_finer_step_gives_a_true_bound():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"wide": rng.uniform(0, 9000, 500), "narrow": rng.uniform(0, 0.8, 500)})
    model = DecisionTreeClassifier(max_depth=1).fit(table, table["wide"] > 4000)
    gaps, schema = np.array([0.05, 0.2, 0.45]), rl.Schema.infer(table, together=[["wide", "narrow"]])
    people = pd.DataFrame({"wide": model.tree_.threshold[0] - gaps, "narrow": 0.1})
    advice = rl.advise(model, people, schema, generator="exact", evaluations=2)
    assert advice.bound.tolist() == pytest.approx(gaps * (1 / np.ptp(table, axis=0)).sum(), abs=1e-3)
