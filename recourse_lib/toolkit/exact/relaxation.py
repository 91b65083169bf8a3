"""A lattice with derived features, as one that a linear program can hold. Every row of the first is in the second."""

from dataclasses import replace
from itertools import product

import numpy as np

from recourse_lib.base.schema import Lattice
from recourse_lib.toolkit.exact.rules import is_linear


def relaxed(lattice: Lattice, budget: float) -> Lattice:
    """Each derived feature moves by itself. A linear formula ties it to its inputs as a rule.

    Any other only confines it to the values that its inputs can give it within the `budget`. An inferred rule that is
    not linear is left out.
    """
    own, fewest, most, is_fixed = lattice.own, lattice.fewest.copy(), lattice.most.copy(), lattice.alternatives == 0
    unknown = np.broadcast_to(lattice.unknown, len(own))
    lowest = np.where(is_fixed, own, np.minimum(own, np.maximum(lattice.grid.at(fewest), own - budget / lattice.price)))
    highest = np.where(is_fixed, own, np.maximum(own, np.minimum(lattice.grid.at(most), own + budget / lattice.price)))
    moving = []
    for each in lattice.derived:
        if is_fixed[each.inputs].all() or unknown[each.at]:
            continue
        at, is_fixed[each.at], most[each.at] = each.at, False, lattice.derived_most[each.at]
        moving.append(each.rule)
        # Products, ratios and logarithms of what is not negative are at their extremes in the corners.
        if not is_linear(each.rule, is_fixed) and (lowest[each.inputs] >= 0).all():
            corners = np.tile(own, (2 ** len(each.inputs), 1))
            corners[:, each.inputs] = list(product(*zip(lowest[each.inputs], highest[each.inputs], strict=True)))
            steps = lattice.grid.steps(each.values(corners), at).round()
            if not np.isnan(steps).any():
                fewest[at], most[at] = max(fewest[at], steps.min()), min(most[at], steps.max())
        lowest[at], highest[at] = np.sort([own[at], *lattice.grid.at(np.array([fewest[at], most[at]]), at)])[[0, -1]]
    rules = [rule for rule in [*lattice.rules, *moving] if not rule.inferred or is_linear(rule, is_fixed)]
    return replace(lattice, fewest=fewest, most=most, rules=rules, derived=(), derived_most={})
