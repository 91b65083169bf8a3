"""PEAR's questions. Each offers whole plans that begin differently, from a state that follows the chosen first steps.

The released code scores every choice set 0, so under the published protocol a question is random. Under the corrected
one it has the best expected utility of selection: the least mean, over the particles, of the cost of its cheapest plan.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from recourse_lib.base import Floats
from recourse_lib.papers.pear.posterior import Posterior, log_chances
from recourse_lib.papers.pear.world import Plan, Planner, World

QUESTIONS = 10
Chooser = Callable[[Floats, Sequence[Plan]], int]  # from a state and plans that start there, to the preferred one


def graph_user(world: World, weights: Floats, logistic: bool, rng: np.random.Generator) -> Chooser:
    """A simulated person of PEAR's own kind."""
    return lambda state, plans: int(
        rng.choice(len(plans), p=np.exp(log_chances(world.costs(state, plans, weights), logistic)))
    )


def greedy_sets(costs: Floats, size: int, chosen: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    """Sets of the columns of (particles, plans). The first is built greedily, and the others by backtracking."""
    if len(chosen) == size:
        yield chosen
        return
    least = costs[:, list(chosen)].min(axis=1, initial=np.inf, keepdims=True)
    for plan in np.argsort(np.minimum(least, costs).mean(axis=0).round(9), kind="stable").tolist():
        if plan not in chosen:
            yield from greedy_sets(costs, size, (*chosen, plan))


@dataclass(frozen=True)
class Turn:
    round: int  # from 1
    state: Floats
    plans: list[Plan]
    chosen: int


@dataclass
class Pear:
    """One person's dialogue. `advice` has the plan before any round and after each, or None where there is none."""

    world: World
    planner: Planner
    person: Floats
    posterior: Posterior
    size: int  # of a choice set
    corrected: bool
    advice: list[Plan | None] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)

    def hold(self, choose: Chooser, rounds: int = QUESTIONS) -> "Pear":
        """A round with too few candidates is spent unasked. An answer that no weights explain ends the dialogue."""
        state, weights = self.person, self.posterior.estimate
        self.advice.append(self.planner.plan(state, weights))
        for number in range(1, rounds + 1):
            if plans := self._question(state, weights):
                self.turns.append(turn := Turn(number, state, plans, choose(state, plans)))
                if not self.posterior.hear(self.world.costs(state, plans, self.posterior.draws), turn.chosen):
                    break
                state = self.world.end(state, plans[turn.chosen][:1])
            self.advice.append(self._better(self.advice[-1]) if plans else self.advice[-1])
            if not plans or self.world.margin(state[None])[0] > 0:
                # As in the authors' code, the candidates follow the estimate only from here on.
                state, weights = self.person, self.posterior.estimate
        self.advice += self.advice[-1:] * (rounds + 1 - len(self.advice))
        return self

    def _question(self, state: Floats, weights: Floats) -> list[Plan]:
        earlier = [turn for turn in self.turns if np.array_equal(turn.state, state)]
        taken = [turn.plans[turn.chosen][:1] for turn in earlier]
        spent = {step[0] for step in taken if self.world.margin(self.world.end(state, step)[None])[0] > 0}
        firsts = self.posterior.rng.permutation(np.flatnonzero(self.world.results(state)[1])).tolist()
        found = filter(None, (self.planner.plan(state, weights, first) for first in firsts if first not in spent))
        # Random questions need only the first few of the shuffled candidates.
        candidates = list(found if self.corrected else islice(found, self.size + len(earlier)))
        if len(candidates) < self.size:
            return []
        costs = self.world.costs(state, candidates, self.posterior.particles) * self.corrected
        sets = ([candidates[at] for at in each] for each in greedy_sets(costs, self.size))
        return next((plans for plans in sets if set(plans) not in [set(turn.plans) for turn in earlier]), [])

    def _better(self, incumbent: Plan | None) -> Plan | None:
        estimate = self.posterior.estimate
        plans = [plan for plan in (incumbent, self.planner.plan(self.person, estimate)) if plan is not None]
        return plans[self.world.costs(self.person, plans, estimate).round(9).argmin()] if plans else None
