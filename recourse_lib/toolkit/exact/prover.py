"""Improving on a known answer until none cheaper is left, or the time is up."""

from contextlib import suppress
from time import monotonic

import numpy as np

from recourse_lib.base import Floats
from recourse_lib.base.schema import Lattice, nearest_allowed
from recourse_lib.toolkit.exact.formulation import Formulation
from recourse_lib.toolkit.exact.margins import TooLarge
from recourse_lib.toolkit.exact.reading import Inexpressible
from recourse_lib.toolkit.exact.reading.structure import Structure
from recourse_lib.toolkit.exact.rules import require_linear
from recourse_lib.toolkit.models.table_scorer import TableScorer
from recourse_lib.toolkit.search.moves import undone

CHEAPER = 1e-5  # by this share of its cost, or a row counts as equally cheap
# By how much of its range a margin must pass. The second settles ties, and is within the solver's tolerance of none.
LEADS = (0, 2e-6, 1e-4, 1e-2)
FIRST_SHARE = 0.85  # of the time; the rest is for a bound, of which the solver tells nothing unless it has a row
NODES = 50


class Prover:
    """For the people of a scorer. `person` is one whom the model can score."""

    def __init__(self, scorer: TableScorer, person: int) -> None:
        self.scorer, self._loose = scorer, scorer.without_formulas()
        self.structures = [Structure(each, self._loose, person) for each in scorer.adapter.members]

    def require_rules(self, lattice: Lattice) -> None:
        for rule in (each for each in lattice.rules if not each.inferred):
            require_linear(rule, self.scorer.schema.is_frozen)

    def _within(self, budget: float, person: int, lattice: Lattice) -> Formulation:
        return Formulation(self._loose, self.structures, person, lattice, budget)

    def refutes(self, person: int, lattice: Lattice, seconds: float | None) -> bool:
        """Whether no row is accepted. Without `seconds`, trees get only a simple bound, so that the answer is quick."""
        try:
            if (formulation := self._within(np.inf, person, lattice)).is_hopeless:
                return True
        except TooLarge:
            return False
        if seconds is None and any(each.weights is None for each in self.structures):
            return False
        self.require_rules(lattice)
        limits = {"node_limit": NODES} if seconds is None else {"time_limit": seconds}
        row, bound = formulation.solve(mip_rel_gap=1, **limits)
        if (
            row is not None
            and lattice.allows(row[None])[0]
            and not self.scorer.confirms(np.array([person]), row[None])[0]
        ):
            _, bound = formulation.solve(LEADS[1], mip_rel_gap=1, **limits)
        return bound == np.inf

    def optimum(
        self, person: int, lattice: Lattice, known: Floats | None, seconds: float
    ) -> tuple[Floats | None, float]:
        """The best row that the model confirms, and a bound on the cost: its own if it is proven, ∞ if none exists."""
        deadline = monotonic() + seconds
        best, bound = self._improve(person, lattice, known, monotonic() + FIRST_SHARE * seconds)
        if known is None and best is not None and bound < lattice.cost(best):
            best, bound = self._improve(person, lattice, best, deadline)  # a budget brings the steps into scale
        while best is not None and bound < lattice.cost(best) and len(spared := self._spared(person, lattice, best)):
            best = spared[lattice.cost(spared).argmin()]
        # A formula that the program cannot hold is held better within a smaller budget.
        if best is not None and (not bound or (lattice.derived and bound < lattice.cost(best))):
            bound = self._bound_by_budgets(person, lattice, bound, float(lattice.cost(best)), deadline)
        return best, bound

    def _improve(
        self, person: int, lattice: Lattice, best: Floats | None, deadline: float
    ) -> tuple[Floats | None, float]:
        cost, bound, lead, slack = np.inf if best is None else float(lattice.cost(best)), 0.0, 0, 0
        with suppress(TooLarge, Inexpressible):  # the latter where a rule divides by this person's 0
            formulation = self._within(cost * (1 - CHEAPER), person, lattice)
            while (
                max(lead, slack) < len(LEADS)
                and bound < cost * (1 - 2 * CHEAPER)
                and (left := deadline - monotonic()) > 0
            ):
                row, proven = formulation.solve(LEADS[lead], LEADS[slack], time_limit=left)
                bound = max(bound, proven) if lead < 2 and not slack else bound
                if row is None:
                    break
                is_allowed, (row,) = lattice.allows(row[None])[0], nearest_allowed(lattice, row[None])
                is_confirmed = self.scorer.confirms(np.array([person]), row[None])[0]
                if is_confirmed and lattice.cost(row) < cost:
                    best, cost = row, float(lattice.cost(row))
                if is_allowed and is_confirmed:
                    break
                lead, slack = lead + int(is_allowed), slack + int(not is_allowed)
        return best, cost if bound >= cost * (1 - 2 * CHEAPER) else bound

    def _spared(self, person: int, lattice: Lattice, row: Floats) -> Floats:
        """The accepted rows that lack one of its changes. A solver that was stopped may have left a needless one."""
        rows = undone(lattice, row)
        return rows[self.scorer.confirms(np.full(len(rows), person), rows)]

    def _bound_by_budgets(self, person: int, lattice: Lattice, bound: float, cost: float, deadline: float) -> float:
        """A small budget leaves few branches, and so is quickly shown to be too small."""
        too_hard = cost
        while too_hard - bound > cost / 50 and (left := deadline - monotonic()) > 0:
            budget = (bound + too_hard) / 2
            try:
                proven = self._within(budget, person, lattice).solve(time_limit=left / 2)[1]
            except (TooLarge, Inexpressible):
                proven = 0
            bound, too_hard = max(bound, min(proven, budget)), too_hard if proven == np.inf else budget
        return bound
