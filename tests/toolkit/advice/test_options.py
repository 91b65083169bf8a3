"""Limits on change, costs, alternatives, several models, plausibility, regressors, and what is handed over."""

import itertools

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy.spatial.distance import cdist
from scipy.special import expit
from sklearn.ensemble import GradientBoostingRegressor, RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.svm import LinearSVC

import recourse_lib as rl
from recourse_lib.toolkit.models.plausible_scorer import CLEARANCE
from recourse_lib.toolkit.search.knapsack import frontier

RNG = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "start": RNG.integers(20, 70, 600),
        "end": RNG.uniform(0, 30, 600),
        "income": RNG.uniform(10, 90, 600),
        "debt": RNG.uniform(0, 50, 600),
        "cards": RNG.integers(0, 9, 600),
    }
)
MERIT = (TABLE - TABLE.mean()) / TABLE.std() @ [0.6, 1.5, 1, -1, 0.7] + RNG.normal(size=600) / 2
LOGISTIC = LogisticRegression(max_iter=1000).fit(TABLE, MERIT > 0.5)
FOREST = RandomForestClassifier(10, max_depth=4, random_state=0).fit(TABLE, MERIT > 0.5)
PEOPLE = TABLE[~LOGISTIC.predict(TABLE) & ~FOREST.predict(TABLE) & (MERIT > -2)][:6]
LIMITS = {"max_change": {"income": 12.5, "start": 6}, "max_features": 3, "together": [["start", "end"]]}


def keep_to_the_limits(rows, people):
    moves = rows[TABLE.columns].to_numpy(float) - people.to_numpy(float)
    start, end, income = moves.T[:3]
    within = np.abs(income).max() <= 12.5 and np.abs(start).max() <= 6 and (moves != 0).sum(axis=1).max() <= 3
    return within and np.allclose(start, end, rtol=0, atol=1e-8) and (start % 1 == 0).all()


@pytest.mark.parametrize("model", [LOGISTIC, FOREST])
@pytest.mark.parametrize(
    "generator", [None, "exact", "wachter", "gs", "face", lambda _, people, __: people * 0 + TABLE.max()]
)
def test_every_generator_keeps_to_the_limits_on_change(model, generator):
    advice = rl.advise(model, PEOPLE, rl.Schema.infer(TABLE, **LIMITS), generator=generator, data=TABLE)
    found = advice.status == "found"
    assert found.sum() >= (5 if generator in (None, "exact") else 1)
    assert keep_to_the_limits(advice.targets, PEOPLE) and model.predict(advice.targets[found]).all()


@pytest.mark.parametrize("policy", ["bayesian", "multi-hare"])
def test_so_does_every_option_of_a_dialogue_also_after_it_is_saved_or_frozen(policy, tmp_path):
    talk = rl.Dialogue(LOGISTIC, PEOPLE[:1], rl.Schema.infer(TABLE, **LIMITS), policy, budget=10)
    talk.tell(talk.ask(), "b"), talk.save(tmp_path / "talk.json")
    talk, shown = rl.Dialogue.load(tmp_path / "talk.json", LOGISTIC), []
    while not talk.done:
        shown += [talk.ask().a, talk.ask().b]
        talk.tell(talk.ask(), "b")
    assert keep_to_the_limits(pd.DataFrame(shown), PEOPLE[:1]) and LOGISTIC.predict(pd.DataFrame(shown)).all()
    assert (pd.DataFrame(shown)["start"] != PEOPLE["start"].iloc[0]).any()
    talk.freeze("end")
    assert talk.best["start"] == PEOPLE["start"].iloc[0]


def test_features_that_change_together_take_a_step_that_suits_them_all():
    table = pd.DataFrame({"a": [0, 100], "b": [0, 100], "c": [0.5, 99.5]})
    schema = rl.Schema.infer(table, steps={"a": 4, "b": 1.5}, together=[["a", "b", "c"]], max_change={"c": 24})
    people = pd.DataFrame({"a": [1, 1], "b": [2, 2], "c": [20.25, 10.25]})
    advice = rl.advise(lambda rows: rows["c"] > 40, people, schema)
    assert advice.targets.iloc[0].tolist() == [25, 26, 44.25] and advice.status.tolist() == ["found", "impossible"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_change": {"incom": 1}}, "Did you mean 'income'"),
        ({"max_change": {"income": -1}}, "max_change of 'income' must be a number of at least 0"),
        ({"max_change": {"job": 1}}, "'job' is a category"),
        ({"max_change": 3}, "max_change must be a mapping"),
        ({"max_features": 0}, "max_features must be a whole number"),
        ({"together": ["start", "end"]}, "together is a list of groups"),
        ({"together": [["start"]]}, "two or more"),
        ({"together": [["start", "job"]]}, "'job' is a category"),
        ({"together": [["start", "end"], ["start", "cards"]]}, "'start' is in together twice"),
        ({"cost_percentiles": (0.05, 0.95)}, "must rise within 0 to 100"),
    ],
)
def test_a_bad_limit_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        rl.Schema.infer(TABLE.assign(job=np.resize(["x", "y"], 600)), **options)


def test_costs_can_go_by_any_percentiles():
    stretched = TABLE.assign(debt=TABLE["debt"].mask(TABLE.index == 599, 1e6), rare=(TABLE.index < 9) * TABLE["income"])
    plain, robust = (
        rl.Schema.infer(stretched, **options)
        for options in ({"cost_percentiles": (0, 100)}, {"cost_percentiles": (5, 95)})
    )
    people = stretched.loc[PEOPLE.index]
    assert rl.advise(LOGISTIC, people, plain).cost.median() < 1e-3
    advice, spread = rl.advise(LOGISTIC, people, robust), stretched.quantile(0.95) - stretched.quantile(0.05)
    assert np.allclose(advice.cost, ((advice.targets - people).abs() / spread).sum(axis=1)) and advice.cost.min() > 0.01
    assert robust["rare"].span / robust["rare"].weight == pytest.approx(TABLE["income"][:9].quantile(0.95))


@pytest.mark.parametrize(("scale", "window"), [(1, 67), (1, 12), (10, 667)])
def test_a_narrow_window_is_found(scale, window):
    schema = rl.Schema.infer(pd.DataFrame({"x": [0, 100 * scale], "z": [0, 200]}))
    advice = rl.advise(
        lambda rows: (rows["x"] == window) | (rows["z"] > 150), {"x": 70 * scale, "z": 0}, schema, evaluations=9000
    )
    assert advice.targets.iloc[0].tolist() == [window, 0]


def test_the_default_search_is_near_the_optimum_of_a_forest(opaque):
    people, schema = TABLE[~FOREST.predict(TABLE)][:25], rl.Schema.infer(TABLE)
    over = (
        rl.advise(opaque(FOREST), people, schema).cost / rl.advise(FOREST, people, schema, generator="exact").bound - 1
    )
    assert over.min() >= 0 and over.mean() < 0.03 and over.quantile(0.95) < 0.25


@pytest.mark.parametrize("most", [0, 2])
def test_the_knapsack_has_the_cheapest_set_for_each_gain(most):
    rng = np.random.default_rng(most)
    groups, costs, gains = np.arange(12) // 3, rng.random(12), rng.integers(1, 6, 12) / 16
    sets = frontier(groups, costs, gains, np.full(12, int(most > 0)), most, 16)
    every = np.array(
        [np.isin(range(12), chosen) for chosen in itertools.product(*([-1, *range(at, at + 3)] for at in (0, 3, 6, 9)))]
    )
    every = every[every.sum(axis=1) <= (most or 4)]
    for needed in np.arange(1, 1 + min(16, 16 * (every @ gains).max())) / 16:
        least = ((each @ costs)[each @ gains >= needed].min() for each in (sets, every))
        assert next(least) == pytest.approx(next(least))


@pytest.mark.parametrize(
    "options", [{"max_change": dict.fromkeys(TABLE, 1)}, {"max_features": 1}, {"frozen": ["end", "income", "debt"]}]
)
def test_for_a_linear_model_a_bound_tells_just_who_cannot_be_helped(options):
    people = TABLE[~LOGISTIC.predict(TABLE)][:40]
    room = np.where(LOGISTIC.coef_ > 0, TABLE.max() - people, people - TABLE.min()) * ~TABLE.columns.isin(
        options.get("frozen", [])
    )
    gains = np.minimum(room, 1 if "max_change" in options else np.inf) * np.abs(LOGISTIC.coef_)
    helped = (
        LOGISTIC.decision_function(people) + (gains.max(axis=1) if "max_features" in options else gains.sum(axis=1)) > 0
    )
    advice = rl.advise(LOGISTIC, people, rl.Schema.infer(TABLE, **options))
    assert advice.status.tolist() == np.where(helped, "found", "impossible").tolist() and 0 < helped.sum() < 40


def test_for_trees_the_best_leaves_in_reach_are_such_a_bound():
    people = TABLE[FOREST.predict_proba(TABLE)[:, 1] < 0.1][:5]
    schema = rl.Schema.infer(TABLE, max_change=dict.fromkeys(TABLE, 0.5))
    assert set(rl.advise(FOREST, people, schema).status) == {"impossible"}


@pytest.mark.parametrize("model", [LOGISTIC, FOREST])
@pytest.mark.parametrize("generator", [None, "exact"])
def test_alternatives_are_valid_differ_and_have_no_needless_change(model, generator):
    advice = rl.advise(
        model, PEOPLE, rl.Schema.infer(TABLE, max_change={"end": 9}), generator=generator, alternatives=3
    )
    frame = advice.to_frame()
    assert frame["rank"].tolist() == [1, 2, 3] * 6 and model.predict(frame[TABLE.columns]).all()
    assert frame[frame["rank"] == 1].set_index("person")[TABLE.columns].equals(advice.targets)
    for person, answers in frame.groupby("person"):
        rows, own = answers[TABLE.columns], TABLE.loc[person]
        assert not (rows != own).duplicated().any() and answers["cost"].is_monotonic_increasing
        assert advice.cost[person] == answers["cost"].min()
        for name in TABLE:
            assert not (model.predict(rows.assign(**{name: own[name]})) & (rows[name] != own[name])).any()


def test_there_are_only_as_many_alternatives_as_exist():
    schema = rl.Schema.infer(pd.DataFrame({"a": [0, 9], "b": [0, 9], "c": [0, 9]}))
    advice = rl.advise(lambda rows: (rows["a"] > 4) | (rows["b"] > 6), dict.fromkeys("abc", 0), schema, alternatives=5)
    assert advice.to_frame()["changes"].tolist() == ["a: 0 -> 5", "b: 0 -> 7"] and " or " in repr(advice)


def test_every_model_of_a_list_must_accept_whatever_columns_it_reads(tmp_path):
    narrow = LinearSVC().fit(TABLE[["cards", "start"]], TABLE["cards"] > 5)
    models, people = [LOGISTIC, FOREST, narrow], TABLE[:12]
    advice = rl.advise(models, people, schema := rl.Schema.infer(TABLE))
    before, after = (
        [each.predict(rows[each.feature_names_in_]) for each in models] for rows in (people, advice.targets)
    )
    assert np.all(after) and (advice.status == "already_accepted").tolist() == np.all(before, axis=0).tolist()
    talk = rl.Dialogue(models, PEOPLE[:1], schema, generator="exact", seconds=5)
    assert all(
        each.predict(pd.DataFrame([talk.ask().a, talk.ask().b])[each.feature_names_in_]).all() for each in models
    )
    talk.save(tmp_path / "talk.json")
    assert rl.Dialogue.load(tmp_path / "talk.json", models).best.equals(talk.best)
    frame = rl.advise(models[:2], PEOPLE, schema, threshold=0.7).to_frame()
    lowest = np.min([each.predict_proba(frame[TABLE.columns])[:, 1] for each in models[:2]], axis=0)
    assert np.allclose(frame["score"], lowest) and lowest.min() > 0.7


@pytest.mark.parametrize("model", [LinearRegression(), GradientBoostingRegressor(n_estimators=20, random_state=0)])
@pytest.mark.parametrize("favourable", [(250_000, 252_000), [None, 120_000], (280_000, np.inf)])
def test_a_regressors_prediction_ends_in_its_range(model, favourable, tmp_path):
    model.fit(TABLE, 200_000 + 30_000 * MERIT)
    frame = rl.advise(model, PEOPLE, schema := rl.Schema.infer(TABLE), favourable=favourable).to_frame()
    assert np.allclose(frame["score"], model.predict(frame[TABLE.columns])) and set(frame["status"]) == {"found"}
    assert frame["score"].between(favourable[0] or -np.inf, favourable[1]).all()
    rl.Dialogue(model, PEOPLE[:1], schema, favourable=favourable).save(tmp_path / "talk.json")
    best = rl.Dialogue.load(tmp_path / "talk.json", model).best
    assert (favourable[0] or -np.inf) <= model.predict(best.to_frame().T)[0] <= favourable[1]


def test_a_very_narrow_range_is_reached_nearly_as_cheaply_as_can_be():
    model, schema = (
        LinearRegression().fit(TABLE, MERIT),
        rl.Schema.infer(TABLE, steps=dict.fromkeys(["end", "income", "debt"], 0.001)),
    )
    given = model, TABLE[:8], schema, (1.5, 1.501)
    assert (rl.advise(*given).cost / rl.advise(*given, generator="exact").bound).between(1, 1.1).all()


def test_both_ends_of_a_range_count():
    schema = rl.Schema.infer(pd.DataFrame({"n": [0, 99]}))
    advice = rl.advise(lambda rows: rows["n"] * 2, {"n": [0, 20, 25, 99]}, schema, favourable=(40, 50))
    assert advice.targets["n"].tolist() == [20, 20, 25, 25] and advice.cost.tolist()[1:3] == [0, 0]


@pytest.mark.parametrize("generator", [None, "exact"])
def test_plausible_advice_stays_among_real_people_and_keeps_to_the_rest(generator):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.integers(0, 60, 300), "kind": rng.choice(list("pqr"), 300)})
    table["y"] = table["x"] + rng.integers(-2, 3, 300) + 20 * (table["kind"] == "r")
    people = table[table["x"].between(10, 30)][:5]
    schema = rl.Schema.infer(table, frozen=["kind"], rules=["y <= x + 21"], steps={"x": 2}, detect=False)
    model = LogisticRegression().fit(table[["x", "y"]], table["x"] > 35)
    free, near = (
        rl.advise(model, people, schema, generator=generator, data=table, plausible=each) for each in (None, 0.95)
    )
    real, spread = (
        table[model.predict(table[["x", "y"]])].drop_duplicates(),
        np.ptp(np.percentile(table[["x", "y"]], [5, 95], axis=0), axis=0),
    )

    def apart(rows):
        return cdist(rows[["x", "y"]] / spread, real[["x", "y"]] / spread, "cityblock")

    radius = np.quantile(np.sort(apart(real), axis=1)[:, 1], 0.95) * CLEARANCE
    assert (apart(near.targets).min(axis=1) <= radius).all() and (apart(free.targets).min(axis=1) > radius).any()
    grid = pd.DataFrame(itertools.product(range(60), range(table["y"].min(), table["y"].max() + 1)), columns=["x", "y"])
    grid = grid[model.predict(grid) & (apart(grid).min(axis=1) <= radius)].query("y <= x + 21")
    for label, person in people.iterrows():
        rows = grid[(grid["x"] - person["x"]) % 2 == 0]
        least = ((rows - person[["x", "y"]]).abs() / np.ptp(table[["x", "y"]].to_numpy(), axis=0)).sum(axis=1).min()
        assert least - 1e-9 <= near.cost[label] <= least * (1 if generator else 1.06) + 1e-9


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": []}, "list of models is empty"),
        ({"favourable": (0, 1)}, "A range is for a regressor"),
        ({"model": LinearRegression().fit(TABLE, MERIT)}, r"For a regressor, give a range"),
        ({"model": np.sum, "favourable": (2, 1)}, "low then high"),
        ({"model": np.sum, "favourable": (None, None)}, "needs one finite end"),
        ({"model": np.sum, "favourable": (1, 2), "threshold": 0.5}, "threshold is for a classifier"),
        ({"alternatives": 0}, "alternatives must be a whole number"),
        ({"alternatives": 2, "generator": "gs"}, "alternatives need the default search"),
        ({"seconds": 0}, "seconds must be a positive number"),
        ({"generator": "exakt"}, "Did you mean 'exact'"),
        ({"plausible": 0.9}, "pass a DataFrame as data"),
        ({"plausible": True, "data": TABLE}, "plausible must be a number"),
        ({"plausible": 0.9, "data": PEOPLE}, "fewer than two"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        rl.advise(**{"model": LOGISTIC, "people": PEOPLE, "schema": rl.Schema.infer(TABLE)} | options)


def test_the_frame_has_a_row_for_everyone_and_keeps_a_feature_that_has_one_of_its_names():
    table = pd.DataFrame(
        {"score": [1, 9, 0, 3], "job": ["x", "y", "x", "y"], "w": [1, 1, 0, np.nan]}, index=list("abac")
    )
    schema = rl.Schema.infer(table, frozen=["w"])

    def model(rows):
        if rows["w"].isna().any():
            raise ValueError("no gaps")
        return expit(rows["score"] * rows["w"] - 4.5)

    frame = rl.advise(model, table, schema).to_frame()
    assert list(frame) == ["person", "rank", "status", "cost", "advice_score", "changes", "score", "job", "w"]
    assert frame["person"].tolist() == list("abac") and frame["changes"].tolist() == ["score: 1 -> 5", "", "", ""]
    assert frame["status"].tolist() == ["found", "already_accepted", "impossible", "not_found"]
    assert frame["advice_score"].tolist() == pytest.approx([*expit([0.5, 4.5, -4.5]), np.nan], nan_ok=True)
    assert rl.advise(model, table[:0], schema).to_frame().shape == (0, 9)


def test_the_picture_has_each_options_changes_and_their_costs_add_up():
    table = TABLE.rename(columns={"income": "$income$ {"})
    model = LogisticRegression(max_iter=1000).fit(table, MERIT > 0.5)
    advice = rl.advise(
        model, table.loc[[*PEOPLE.index, MERIT.idxmax()]], rl.Schema.infer(table, max_change={"end": 2}), alternatives=2
    )
    axes = rl.plot_advice(advice, PEOPLE.index[1], Figure().subplots())
    axes.figure.draw_without_rendering()
    words, widths = (
        [each.get_text() for each in axes.get_yticklabels()],
        np.array([bar.get_width() for bar in axes.patches]),
    )
    headings, answers = np.char.startswith(words, "Option"), advice.to_frame().query("person == @PEOPLE.index[1]")
    assert widths[headings].tolist() == answers["cost"].tolist() and widths[~headings].sum() == pytest.approx(
        answers["cost"].sum()
    )
    assert any(each.startswith("$income$ {: ") for each in words)
    for person, message in [(MERIT.idxmax(), "already_accepted"), ("nobody", "0 times")]:
        with pytest.raises(ValueError, match=message):
            rl.plot_advice(advice, person)
