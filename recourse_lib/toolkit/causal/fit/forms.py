"""Choosing an equation's form by how well it predicts held-out rows.

A form is one option for each choice: the shape of each parent, and how each pair of parents interacts.
"""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import combinations, product
from math import prod

import numpy as np

from recourse_lib.base import Floats
from recourse_lib.toolkit.causal.fit.terms import Parent, Term

MOST_PAIRED = 12  # parents; with more, the pairs are too many to try
MOST_CELLS = 100  # of the categories that interact
PASSES = 3
BENT, MIXED = 0.5, 0.35  # the shares of refits with every curve, and with every product too

Choice = tuple[str, ...]  # the parents that it is about
Form = dict[Choice, str]


def options(parents: Mapping[str, Parent], *, ratios: bool) -> dict[Choice, list[str]]:
    """For each choice, from the simplest."""
    found: dict[Choice, list[str]] = {}
    for name, parent in parents.items():
        found[(name,)] = ["levels"] if parent.levels else [*parent.scales, *["curve"] * bool(parent.spline)]
    if len(parents) > MOST_PAIRED:
        return found
    discrete = tuple(name for name, parent in parents.items() if parent.levels or parent.distinct == 2)
    for names in [*combinations(parents, 2), *[discrete] * (len(discrete) > 2)]:
        if prod(parents[name].levels or 2 for name in names) <= MOST_CELLS:
            found[names] = ["none", "product"]
            if any(parents[name].spline for name in names):
                found[names].append("surface")
            if ratios and len(names) == 2 and all(parents[name].is_positive for name in names):
                found[names] += ["ratio", "inverse ratio"]
    return found


def terms_of(form: Form, parents: Mapping[str, Parent]) -> tuple[Term, ...]:
    straight = {name: form[(name,)].replace("curve", parent.plain) for name, parent in parents.items()}
    terms: list[Term] = []
    for names, option in form.items():
        if option in ("ratio", "inverse ratio"):
            above, below = names if option == "ratio" else names[::-1]
            terms.append(((above, "itself"), (below, "inverse")))
        elif option != "none":
            bends = {name for name in names if parents[name].spline and option in ("curve", "surface")}
            factors = ([(name, straight[name]), *[(name, "bends")] * (name in bends)] for name in names)
            terms += product(*factors)
    return tuple(terms)


class Contest:
    """`losses(terms)` gives each row's loss when it is held out. `form` is the winner, and `held_out` its losses.

    Each choice is revised in turn, with the others as they stand, until none changes.
    """

    def __init__(
        self, parents: Mapping[str, Parent], losses: Callable[[tuple[Term, ...]], Floats], ratios: bool
    ) -> None:
        choices, losses = options(parents, ratios=ratios), cache(losses)
        self.form: Form = {choice: own[0] for choice, own in choices.items()}
        self._tried: dict[Choice, dict[str, Floats]] = {}
        for _ in range(PASSES):
            before = dict(self.form)
            for choice, own in choices.items():
                tried = self._tried[choice] = {}
                for option in own:
                    if option != "surface" or self._is_worth_a_surface(tried, len(parents)):
                        tried[option] = losses(terms_of(self.form | {choice: option}, parents))
                self.form[choice] = _simplest_of_the_best(tried)
            if self.form == before:
                break
        self.held_out = losses(terms_of(self.form, parents))

    @staticmethod
    def _is_worth_a_surface(tried: dict[str, Floats], parents: int) -> bool:
        return parents <= 3 or tried["product"].mean() < tried["none"].mean()

    def resampled_form(self, rng: np.random.Generator) -> Form:
        """The options that win on a resample of the held-out rows. Where the table cannot tell, they vary."""
        rows = rng.integers(len(self.held_out), size=len(self.held_out))
        form = {choice: min(own, key=lambda option: own[option][rows].mean()) for choice, own in self._tried.items()}
        # Too few rows cannot rule out that an effect levels off, or depends on another. Some refits allow for each.
        is_bent, is_mixed = rng.random(2) < [BENT, MIXED]
        for choice, tried in self._tried.items():
            if (is_bent or is_mixed) and "curve" in tried:
                form[choice] = "curve"
            elif is_bent and "surface" in tried and self.form[choice] == "product":
                form[choice] = "surface"
            elif is_mixed and form[choice] == "none":
                form[choice] = "product"
        return form


def _simplest_of_the_best(losses: dict[str, Floats]) -> str:
    """An option with more terms must win by a standard error. A logarithm has no more than a line."""
    best, *others = losses
    for option in others:
        gain = losses[best] - losses[option]
        if gain.mean() > (option != "log") * gain.std() / np.sqrt(len(gain)):
            best = option
    return best
