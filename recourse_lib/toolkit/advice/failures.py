"""Why someone has no advice. It is `impossible` only where that is proven, also between the values that are advised."""

from contextlib import suppress
from functools import cached_property

import numpy as np

from recourse_lib.base.schema.inference.summary import BRIEF, by_kind
from recourse_lib.toolkit.advice.finding import EXACT, Finder, Finding
from recourse_lib.toolkit.advice.improvement_scorer import ImprovementScorer
from recourse_lib.toolkit.exact.prover import Prover
from recourse_lib.toolkit.exact.reading import Inexpressible
from recourse_lib.toolkit.models.plausible_scorer import PlausibleScorer
from recourse_lib.toolkit.models.table_scorer import TableScorer


class Failures:
    def __init__(self, scorer: TableScorer, finder: Finder) -> None:
        self.scorer, self.finder, self._person = scorer, finder, 0

    def explain(self, finding: Finding) -> tuple[str, str]:
        """The status and the reason."""
        scorer, finder, person = self.scorer, self.finder, finding.person
        if scorer.schema.is_frozen.all():
            return "impossible", f"Nothing may change: every feature that the model reads is frozen.{self._inferred}"
        broken = "".join(f"; the person's own row breaks {rule!r}" for rule in scorer.lattice(person).broken_rules())
        kind = "plausible row" if isinstance(scorer, PlausibleScorer) else "row"
        if self._is_proven(finding):
            rejects = "The model rejects" if len(scorer.adapter.members) == 1 else "One model or another rejects"
            return "impossible", f"{rejects} every {kind} that the constraints allow{broken}.{self._inferred}"
        flaws = "".join(f"; {complaint}" for complaint in scorer.complaints(person))
        if finding.bound == np.inf and finder.generator == EXACT:
            searched = "among the values that can be advised, though one between those might work"
        elif finder.generator == EXACT:
            searched = f"by the exact search within {finder.seconds:g} seconds"
        else:
            searcher = finder.generator if isinstance(finder.generator, str) else "the search"
            searched = f"by {searcher} within {finder.evaluations:,} evaluations"
        return "not_found", f"No accepted {kind} was found {searched}{flaws}{broken}."

    @cached_property
    def _inferred(self) -> str:
        """The limits that the caller did not give, and without which there might be advice."""
        read = {*self.scorer.adapter.inputs, *self.scorer.schema.linked_names}
        lines = by_kind([each for each in self.scorer.schema.assumed if read.intersection(each.names)], BRIEF).values()
        return f" That rests on limits that were inferred from the table. {'. '.join(lines)}." if lines else ""

    def _is_proven(self, finding: Finding) -> bool:
        schema, lattice = self.scorer.schema, self.scorer.lattice(person := finding.person)
        if (lattice.unknown & schema.is_free).any():
            return False
        lowest, highest = schema.reach(lattice.own)
        can_move = (lowest < highest) | ((lowest == highest) & (lowest != lattice.own))
        if finding.bound == np.inf and not (schema.is_continuous & can_move & schema.is_free).any():
            return True
        self._person, is_exact = person, self.finder.generator == EXACT
        with suppress(Inexpressible):
            if (prover := self._fine_prover) and (finding.bound == np.inf or not is_exact):
                return prover.refutes(person, prover.scorer.lattice(person), self.finder.seconds if is_exact else None)
        return False

    @cached_property
    def _fine_prover(self) -> Prover | None:
        """None for a model that cannot be read."""
        with suppress(Inexpressible):
            if not isinstance(self.scorer, ImprovementScorer):
                return Prover(self.scorer.refined(), self._person)
        return None
