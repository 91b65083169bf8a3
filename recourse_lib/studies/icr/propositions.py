"""The original paper's Propositions 1 to 4, by simulation: random people take random actions with their true noise."""

from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np
import pandas as pd

from recourse_lib.base import derive_seed, stream
from recourse_lib.lab import Grid, Names, Results, Run, Task, experiment
from recourse_lib.papers.causal import abduct, load_scm
from recourse_lib.papers.icr.confidence import improvement

PEOPLE_PER_PERSON = 20  # no search is needed, so many more than in the other experiments are cheap


@dataclass(frozen=True)
class PropositionsTask(Task):
    """A row per person. They set one cause or more to another person's value, and in a control one `effect` too."""

    scm: str
    effect: str | None
    people: int
    seed: int

    def compute(self) -> Results:
        scm, everyone, rng = load_scm(self.scm), np.arange(self.people), stream(self.seed, "actions")
        noise, others = (scm.draw_noise(self.people, derive_seed(self.seed, name)) for name in ("people", "others"))
        before, theirs = (scm.matrix(scm.simulate(each)) for each in (noise, others))
        causes = np.isin(scm.features, scm.causes)
        draws = np.where(causes, rng.random(before.shape), np.inf)
        on_causes = (draws < 0.5) | (draws == draws.min(axis=1, keepdims=True))
        do = np.where(on_causes | (np.array(scm.features) == self.effect), theirs, np.nan)
        values, evidence = scm.simulate(noise, do), abduct(scm, before)
        after, with_effects = scm.matrix(values), np.where(causes, do, theirs)
        table = {"improved": values[scm.target], "h_star": abduct(scm, after).posterior}
        table["h_ind"] = improvement.post_recourse_probability(scm, evidence, do, after)
        for name, gamma in {"ind": improvement.individual, "sub": improvement.subpopulation}.items():
            table[f"gamma_{name}"] = gamma(scm, evidence, everyone, do)
            table[f"gamma_{name}_with_effects"] = gamma(scm, evidence, everyone, with_effects)
        # Four decimals are ten times finer than any margin, and keep the shipped rows small.
        return Results([], partial(pd.DataFrame, {name: each.round(4) for name, each in table.items()}))


@experiment("scm", "effect", "seed")
def propositions(run: Run, *, scms: Names, effects: Names = (None,)) -> Grid:
    """Under the corrected protocol. It has rows only `per_person`."""
    size = run.profile.icr
    return {
        (scm, effect, seed): PropositionsTask(scm, effect, PEOPLE_PER_PERSON * run.people(size), seed)
        for scm, effect, seed in product(scms, effects, run.seeds(size))
    }
