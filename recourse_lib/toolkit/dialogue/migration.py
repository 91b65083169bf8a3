"""Whether a dialogue of version 1 or 2 had ended. Those files do not say, so the rule of their time is applied again.

Their `bayesian` policy stopped once the least expected regret was below `SETTLED`. Its guesses were ideal points and
linear costs, and an answer that contradicted a guess multiplied its weight by e / (1 − e).
"""

import numpy as np
from scipy.spatial.distance import cdist

from recourse_lib.base import Floats, streams_by_row
from recourse_lib.papers.hare.pool import find_pool
from recourse_lib.toolkit.dialogue.record import Record, answers_in
from recourse_lib.toolkit.dialogue.table_space import TableSpace

COST_GUESSES, COST_RANGE, ERROR_RATE, INDIFFERENCE, SETTLED = 1000, 10.0, 0.04, 0.1, 0.01
SAMPLED, DRAWS_A_QUESTION = 200, 401


def had_settled(record: Record, space: TableSpace) -> bool:
    person, answers, seed = space.model.person, answers_in(record.events), record.options.seed

    def changes(numbers: object) -> Floats:
        return space.schema.changes(person, space.schema.scale(np.array(numbers)))

    def dislikes(options: Floats) -> Floats:
        return np.concatenate([cdist(ideals, options), costs @ np.abs(options).T])

    pool, (rng,) = find_pool(space, person, seed), streams_by_row(person[None], seed, "inquiry")
    ideals = space.schema.changes(person, pool.scattered)
    costs = COST_RANGE ** rng.uniform(-1, 1, (COST_GUESSES, len(person)))
    weights = np.concatenate([np.ones(len(each)) / max(len(each), 1) for each in (ideals, costs)])
    for each in answers:
        a, b = dislikes(changes([each.a, each.b])).T
        are_alike = np.abs(a - b) <= INDIFFERENCE * np.maximum(a, b)
        weights *= np.where(
            are_alike if each.answer == "same" else (b < a) == (each.answer == "b"), 1 / ERROR_RATE - 1, 1
        )
        weights /= weights.sum()

    # The same draw as then, of the guesses that stood for the belief.
    offset = rng.random(DRAWS_A_QUESTION * len(answers) + 1)[-1]
    drawn = np.searchsorted(weights.cumsum() / weights.sum(), (offset + np.arange(SAMPLED)) / SAMPLED)
    drawn = drawn.clip(max=len(weights) - 1)
    of_best, of_pool = dislikes(changes([record.best]))[drawn, 0], dislikes(space.schema.changes(person, pool.options))
    least = np.minimum(of_best, of_pool[drawn].min(axis=1, initial=np.inf))
    lengths = np.append(np.linalg.norm(ideals, axis=1), np.ones(COST_GUESSES))[drawn]
    regrets = np.where(
        drawn < len(ideals), np.minimum((of_best - least) / lengths, 1) ** 2, 1 - least / of_best.clip(1e-300)
    )
    return bool(regrets.mean() < SETTLED)
