"""`advise`: for each person whom a model rejects, a small change that it would accept."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Floats, InputError, check_confidence, check_whole
from recourse_lib.base.schema import Person, Schema, as_table, in_pandas
from recourse_lib.toolkit.advice.alternatives import find_alternatives
from recourse_lib.toolkit.advice.failures import Failures
from recourse_lib.toolkit.advice.finding import EVALUATIONS, EXACT, SECONDS, Finder
from recourse_lib.toolkit.advice.result import Advice, Answers
from recourse_lib.toolkit.models.plausible_scorer import PlausibleScorer
from recourse_lib.toolkit.models.table_scorer import TableScorer, adapt

MOST_ALTERNATIVES = 20
ROWS_FOR_NEIGHBOURS = 20_000


def advise(
    model: Any,
    people: pd.DataFrame | Person,
    schema: Schema,
    favourable: Any = 1,
    threshold: float | None = None,
    generator: str | Callable[..., Any] | None = None,
    data: pd.DataFrame | None = None,
    seed: int = 0,
    *,
    evaluations: int = EVALUATIONS,
    seconds: float = SECONDS,
    alternatives: int = 1,
    plausible: float | None = None,
) -> Advice:
    """For each rejected person, a small change that the model accepts (Wachter, Mittelstadt and Russell, 2017).

    Parameters
    ----------
    model : a classifier, a regressor or a function; or a list of them, all of which must accept.
    people, schema : a DataFrame or one row, and what they may change.
    favourable : the class that people want, which the model must predict. For a regressor, a range (low, high).
    threshold : if given, a row is accepted if its probability of that class is above this instead.
    generator : None looks for the cheapest change of few features. "exact" proves the cheapest, for a linear model or
        trees. Or another built-in name, such as "wachter", "gs", "face", "cchvae", "clue" or "cruds"; or a function
        (model, people, schema) that returns a row for each person.
    data, seed, evaluations : real rows to learn from, the seed, and the most rows scored in one search.
    seconds : the time that "exact" has for one search.
    alternatives : the most answers for a person. They differ in which features they change.
    plausible : a share such as 0.9. Advice then lies as near to an accepted row of `data` as that share of them do.

    Returns
    -------
    Advice : `targets`, `cost`, `status`, `reason` and `bound`, on the people's index; `to_frame()` has every answer.

    Examples
    --------
    >>> model = LogisticRegression().fit(X := pd.DataFrame({"hours": range(10)}), X["hours"] >= 5)
    >>> advice = rl.advise(model, {"hours": 1}, rl.Schema.infer(X), generator="exact")
    >>> advice.to_frame()["changes"].item(), advice.bound.item() == advice.cost.item()
    ('hours: 1 -> 5', True)
    """
    finder = Finder(generator, in_pandas(data), seed, evaluations, seconds)
    if check_whole("alternatives", alternatives, 1, MOST_ALTERNATIVES) > 1 and generator not in (None, EXACT):
        raise InputError("alternatives need the default search or generator='exact'; the others give one answer.")
    adapter, schema = adapt(model, schema, favourable, threshold)
    plain = TableScorer(adapter, schema, table := as_table(people, schema.names))
    scores, unscored = plain.own_scores()
    accepted, rejected = scores > adapter.threshold, np.flatnonzero(scores <= adapter.threshold)
    scorer = plain if plausible is None else _near_real_people(plain, finder, plausible)
    scores = scores if scorer is plain else scorer.own_scores()[0]
    status, bound = np.where(accepted, "already_accepted", "not_found").astype(object), np.zeros(len(table))
    reason = np.full(len(table), "", dtype=object)
    reason[list(unscored)] = list(unscored.values())
    findings, failures = finder.find(scorer, rejected, scores), Failures(scorer, finder)
    for each in findings:
        status[each.person], reason[each.person] = failures.explain(each) if each.row is None else ("found", "")
        bound[each.person] = np.inf if status[each.person] == "impossible" else each.bound
    bound[np.isinf(bound) & (status != "impossible")] = 0
    judged = np.flatnonzero(np.isin(status, ["already_accepted", "impossible"]))
    plain.require_steady(judged, plain.own[judged])
    answers = _answers(plain, find_alternatives(finder, scorer, findings, scores, alternatives), accepted, unscored)
    before, best = plain.table(np.arange(len(table)), plain.own).set_axis(table.index), answers.rank == 1
    columns = {"cost": answers.cost[best], "status": status, "reason": reason, "bound": bound}
    series = (pd.Series(each, table.index, name=name) for name, each in columns.items())
    return Advice(answers.rows[best].set_axis(table.index), *series, _before=before, _answers=answers, _schema=schema)


def _near_real_people(plain: TableScorer, finder: Finder, share: object) -> TableScorer:
    share = check_confidence("plausible", share)
    finder.require_data("plausible compares advice with real rows")
    return PlausibleScorer(plain, *finder.rows(plain.schema, ROWS_FOR_NEIGHBOURS), share)


def _answers(scorer: TableScorer, found: dict[int, list[Floats]], accepted: Any, unscored: Any) -> Answers:
    counts = np.ones(len(scorer.own), dtype=np.int64)
    counts[list(found)] = [max(len(rows), 1) for rows in found.values()]
    who = np.arange(len(counts)).repeat(counts)
    rows, cost, score = scorer.own[who], np.where(accepted[who], 0, np.nan), np.full(len(who), np.nan)
    for person, own in ((person, np.array(own)) for person, own in found.items() if own):
        places = np.searchsorted(who, person) + np.arange(len(own))
        lattice = scorer.lattice(person)
        rows[places], cost[places] = lattice.derive(own), lattice.cost(own)
    scored = ~np.isin(who, list(unscored))
    score[scored] = scorer.readings(who[scored], rows[scored])
    return Answers(who, scorer.table(who, rows), cost, score, rows, scorer.own)
