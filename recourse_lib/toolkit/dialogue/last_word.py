"""The person's answers overrule a policy: its advice must not be an option that they turned down, or much like one."""

import numpy as np

from recourse_lib.base import Bools, Floats
from recourse_lib.papers.hare.pool import find_pool
from recourse_lib.toolkit.dialogue.record import Answered
from recourse_lib.toolkit.dialogue.table_space import ALIKE, TableSpace

VARIATION = 0.2  # as `ALIKE`; an option that was never shown must be this far from each that was turned down

SMALLEST = "No preference has been given, so this is simply a small change that is accepted."
CHOSEN = "You chose this option, and never turned it down."
EQUAL = "You rated this option as good as another, and never turned it down."
INFERRED = "This option fits your answers best, and is unlike each one that you turned down."
REPLACED = "The options that you chose are ruled out now, and this one is unlike each that you turned down."
CONTRADICTED = (
    "Your answers contradict each other, so this is the option that fits most of them, though you once turned it down."
)
LAST_LEFT = "You turned down an option like this, but nothing else is left after what you cannot change."


def last_word(space: TableSpace, proposal: Floats, answers: list[Answered], seed: int) -> tuple[Floats, str]:
    """The advice and why it was chosen, given the policy's `proposal`. Rows are in the table's units."""
    if not answers:
        return proposal, SMALLEST
    decided = [
        (each.a, each.b) if each.answer == "a" else (each.b, each.a) for each in answers if each.answer != "same"
    ]
    winners, losers = np.reshape(decided, (-1, 2, len(proposal))).swapaxes(0, 1)
    equals = np.reshape([(each.b, each.a) for each in answers if each.answer == "same"], (-1, len(proposal)))

    def near(rows: Floats, others: Floats, share: float) -> Bools:
        rows, others = space.schema.scale(np.atleast_2d(rows)), space.schema.scale(others)
        return np.array([space.alike(space.model.person, row, others, share).any() for row in rows], dtype=bool)

    liked = np.concatenate([equals, winners])[::-1]  # the latest winner first
    unbeaten = liked[~near(liked, losers, ALIKE)]

    def because(row: Floats) -> str:
        return CHOSEN if near(row, winners, ALIKE) else EQUAL if near(row, equals, ALIKE) else INFERRED

    is_unbeaten = near(proposal, unbeaten, ALIKE) and not near(proposal, losers, ALIKE)
    if is_unbeaten or not near(proposal, losers, VARIATION):
        return proposal, because(proposal)
    if len(allowed := unbeaten[space.model.lattice.allows(unbeaten)]):
        return allowed[0], because(allowed[0])
    if not len(unbeaten):
        return proposal, CONTRADICTED
    others = space.model.numbers(find_pool(space, space.model.person, seed).options)
    for share in (VARIATION, ALIKE):
        if len(fresh := others[~near(others, losers, share)]):
            apart = np.abs(space.schema.changes(space.schema.scale(unbeaten[0]), space.schema.scale(fresh))).sum(axis=1)
            return fresh[apart.round(9).argmin()], REPLACED
    return proposal, LAST_LEFT
