import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import recourse_lib as rl

POLICIES = ["bayesian", "hare", "multi-hare"]
KINDS = {
    "count": lambda rng: rng.poisson(4, 200),
    "count as float": lambda rng: rng.integers(0, 3, 200) * 1.0,
    "ratio": lambda rng: rng.random(200),
    "tiny": lambda rng: rng.normal(0, 1e-9, 200),
    "huge": lambda rng: rng.lognormal(27, 1, 200),
    "flag": lambda rng: rng.random(200) < 0.5,
    "word": lambda rng: rng.choice(["a", "bb", "cccc"], 200),
    "grade": lambda rng: pd.Categorical(rng.choice(["x", "yy", "zzz"], 200), ["zzz", "x", "yy"]),
    "constant": lambda rng: np.full(200, 7),
}


def random_case(seed, scorer):
    rng = np.random.default_rng(seed)
    names = ["ratio", *rng.choice([name for name in KINDS if name != "ratio"], rng.integers(2, 7), replace=False)]
    table = pd.DataFrame({str(name): KINDS[name](rng) for name in names})
    model, threshold = scorer(table, 2 * rng.normal(size=len(names)), 0), rng.choice([0.3, 0.5, 0.7])
    rules = {"frozen": [], "increase_only": [], "decrease_only": [], "ranges": {}}
    for name in table.columns[1:]:
        rule = rng.choice([*rules, "none", "none"])
        if rule == "frozen" or (table[name].dtype.kind in "if" and rule.endswith("only")):
            rules[rule].append(name)
        elif rule == "ranges" and table[name].dtype.kind in "if":
            rules[rule][name] = tuple(table[name].quantile([0.3, 0.8]))
    scores = model.predict_proba(table)[:, 0]
    person = table.iloc[np.argsort(np.where(scores <= threshold, -scores, 1))[5]]
    return rng, table, model, float(threshold), rules, person


def assert_valid(option, person, table, model, threshold, rules, frozen):
    assert model.predict_proba(pd.DataFrame([option]).astype(table.dtypes))[0, 0] > threshold
    for name, column in table.items():
        if option[name] == person[name]:
            continue
        assert name not in frozen
        if column.dtype.kind not in "if":
            assert option[name] in set(column)
            continue
        low, high = rules["ranges"].get(name, (column.min(), column.max()))
        assert low <= option[name] <= high
        assert option[name] % 1 == 0 or (column % 1 != 0).any()
        assert name not in rules["decrease_only" if option[name] > person[name] else "increase_only"]


def state(talk):
    shown = [] if talk.done else [talk.ask().a.to_dict(), talk.ask().b.to_dict()]
    history = [(q.number, q.a.to_dict(), q.b.to_dict(), answer) for q, answer in talk.history]
    return talk.done, shown, talk.best.to_dict(), talk.start.to_dict(), history, talk.schema


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("seed", range(12))
def test_random_schemas_and_answers_give_no_invalid_option_and_survive_undo_and_save(seed, policy, scorer, tmp_path):
    rng, table, model, threshold, rules, person = random_case(seed, scorer)
    schema, frozen = rl.Schema.infer(table, **rules), list(rules["frozen"])
    talk = rl.Dialogue(model, person, schema, policy, budget=5, seed=seed, favourable="approved", threshold=threshold)
    while not talk.done:
        question, answer = talk.ask(), str(rng.choice(["a", "b", "same"]))
        assert not question.a.equals(question.b)
        for option in (question.a, question.b, talk.best):
            assert_valid(option, person, table, model, threshold, rules, frozen)
        talk.tell(question, answer)
        if question.number == 2:
            before = state(talk)
            talk.undo()
            talk.tell(question, answer)
            assert state(talk) == before
            try:
                talk.freeze(name := str(rng.choice(table.columns)))
                frozen.append(name)
            except ValueError as error:
                assert "has not been frozen" in str(error) and state(talk) == before
        if question.number == 3:
            talk.save(tmp_path / "talk.json")
            before, talk = state(talk), rl.Dialogue.load(tmp_path / "talk.json", model)
            assert state(talk) == before
    assert len(talk.history) <= 5
    assert_valid(talk.best, person, table, model, threshold, rules, frozen)


@pytest.mark.parametrize("policy", POLICIES)
def test_a_loaded_dialogue_goes_on_as_the_saved_one_does(loan, policy, tmp_path):
    talk = rl.Dialogue(*loan, policy, budget=10)
    talk.tell(talk.ask(), "b")
    talk.save(tmp_path / "talk.json")
    twin = rl.Dialogue.load(tmp_path / "talk.json", loan[0])
    for each in (talk, twin):
        while not each.done:
            each.tell(each.ask(), "ab"[each.ask().number % 2])
    assert state(talk) == state(twin) and len(talk.history) > 2


@pytest.mark.parametrize("easy", ["hours_per_week", "savings"])
def test_the_bayesian_policy_comes_near_the_brute_force_optimum_and_stops_early(loan, easy):
    model, person, schema = loan
    talk, own = rl.Dialogue(*loan, budget=20), schema.encode(pd.DataFrame([person]))[0]

    def burden(rows):
        return np.abs(schema.changes(own, rows)) @ np.where(np.array(schema.names) == easy, 1, 8)

    while not talk.done:
        question = talk.ask()
        talk.tell(question, "ab"[burden(schema.encode(pd.DataFrame([question.a, question.b]))).argmin()])
    grid = {"hours_per_week": range(10, 70), "savings": [person["savings"], *np.arange(0, schema.columns[1].high, 20)]}
    grid |= {"debt ratio": [0.6, 0.3, 0.01], "job": schema.columns[3].levels, "age": [33]}
    rows = pd.MultiIndex.from_product(grid.values(), names=list(grid)).to_frame(index=False)
    accepted = schema.encode(rows[model.predict_proba(rows)[:, 0] > 0.5])
    assert burden(schema.encode(talk.best.to_frame().T)[0]) <= 1.05 * burden(accepted).min()
    assert len(talk.history) < 20


def test_a_whole_feature_goes_to_the_next_whole_number_and_the_threshold_itself_is_rejected():
    schema, model = rl.Schema.infer(pd.DataFrame({"years": [0, 10]})), LogisticRegression().fit([[0], [1]], [0, 1])
    for boundary, needed in [(4.4, 5), (4.0, 5), (3.6, 4)]:
        model.coef_, model.intercept_ = np.array([[1.0]]), np.array([-boundary])
        talk = rl.Dialogue(model, {"years": 1}, schema)
        assert talk.done and talk.best["years"] == needed


def test_mistakes_get_a_message_and_lose_no_answer(loan):
    talk = rl.Dialogue(*loan, budget=2)
    with pytest.raises(ValueError, match="nothing to undo"):
        talk.undo()
    first = talk.ask()
    talk.tell(first, "A")
    before = state(talk)
    for mistake, message in [
        (lambda: talk.tell(first, "b"), "old question"),
        (lambda: talk.tell(talk.ask(), "sane"), "Did you mean 'same'"),
        (lambda: talk.tell("a", "a"), "takes the question"),
        (lambda: talk.freeze("saving"), "Did you mean 'savings'"),
    ]:
        with pytest.raises(ValueError, match=message):
            mistake()
        assert state(talk) == before
    talk.stop()
    with pytest.raises(ValueError, match="has ended"):
        talk.tell(first, "a")
    talk.undo()
    assert state(talk) == before


def test_a_model_that_fails_once_loses_no_answer(loan, monkeypatch):
    talk = rl.Dialogue(*loan)
    talk.tell(talk.ask(), "a")
    before, real = state(talk), loan[0].predict_proba
    monkeypatch.setattr(loan[0], "predict_proba", lambda table: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        talk.tell(talk.ask(), "b")
    monkeypatch.setattr(loan[0], "predict_proba", real)
    assert state(talk) == before
    twin = rl.Dialogue(*loan)
    for each, answers in [(twin, "ab"), (talk, "b")]:
        for answer in answers:
            each.tell(each.ask(), answer)
    assert state(talk) == state(twin)


def test_people_who_cannot_have_a_dialogue_are_told_why(loan):
    model, person, schema = loan
    for arguments, options, message in [
        ((person | {"hours_per_week": 69, "savings": 3000.0}, schema), {}, "already accepted"),
        ((person, schema.freezing(schema.names)), {}, "No recourse was found .* nothing"),
        ((person, schema), {"threshold": 1 - 1e-9}, "No recourse was found"),
        ((person | {"savings": None}, schema), {}, "cannot score this row: savings is missing"),
        ((person, schema), {"confidence": 0.9}, "needs an scm"),
        (({"age": 3}, schema), {}, "'hours_per_week' is missing"),
        ((person, schema), {"policy": "baysian"}, "Did you mean 'bayesian'"),
        ((person, schema), {"favourable": "yes"}, "one of the model's classes"),
        ((person, schema), {"budget": 0}, "budget must be a whole number"),
    ]:
        with pytest.raises(ValueError, match=message):
            rl.Dialogue(model, *arguments, **options)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"frozen": ["hour"]}, "Did you mean 'hours'"),
        ({"ranges": {"hours": (60, 10)}}, "range of 'hours' must be two finite numbers, low then high"),
        ({"increase_only": "job"}, "'job' is a category"),
        ({"increase_only": ["hours"], "decrease_only": ["hours"]}, "freeze it instead"),
    ],
)
def test_a_bad_rule_is_named(rules, message):
    with pytest.raises(ValueError, match=message):
        rl.Schema.infer(pd.DataFrame({"hours": [1, 2], "job": ["a", "b"]}), **rules)


def test_a_tournament_keeps_what_it_learnt_when_its_winner_is_frozen_out(loan):
    hours = []
    for wanted in (max, min):
        talk = rl.Dialogue(*loan, "multi-hare", budget=20)
        while not talk.done:
            options = {"a": talk.ask().a["hours_per_week"], "b": talk.ask().b["hours_per_week"]}
            talk.tell(talk.ask(), wanted(options, key=options.get))
        assert talk.best["debt ratio"] != 0.6
        talk.freeze("debt ratio")
        hours.append(talk.best["hours_per_week"])
    assert hours[0] > hours[1] + 10


def test_unused_categories_and_columns_that_the_model_never_reads_are_never_advised():
    rng = np.random.default_rng(0)
    grade = pd.Categorical(rng.choice(["low", "high"], 200), ["never", "low", "high"], ordered=True)
    table = pd.DataFrame({"grade": grade, "score": rng.random(200), "id": range(200)})
    encoder = make_column_transformer((OneHotEncoder(), ["grade"]), remainder="passthrough")
    model = make_pipeline(encoder, LogisticRegression()).fit(table[["grade", "score"]], (table["score"] > 0.5) * 1)
    schema, person = rl.Schema.infer(table), table.loc[table["score"].idxmin()]
    assert schema.table(schema.numbers(table), typed=True).equals(table)
    talk = rl.Dialogue(model, person, schema)
    while not talk.done:
        assert talk.ask().a["id"] == talk.ask().b["id"] == person["id"]
        talk.tell(talk.ask(), "b")
