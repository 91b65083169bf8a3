"""The adapter of a regressor, which accepts a row if its prediction lies in a range."""

from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Bools, Floats, InputError, is_amount
from recourse_lib.base.models import outputs
from recourse_lib.base.models.adapter import Adapter


class RangeAdapter(Adapter):
    """`favourable` is (low, high). Both ends count, and either may be None or infinite."""

    IS_REGRESSOR = True

    def __init__(
        self, model: Any, features: Sequence[Any], favourable: Any, threshold: float | None, *, arrays: bool = False
    ) -> None:
        if threshold is not None:
            raise InputError("threshold is for a classifier. With a range as favourable, leave it out.")
        super().__init__(model, features, favourable, None, arrays=arrays)
        if self.classes is not None:
            raise InputError(f"A range is for a regressor. For this model, favourable must be one of {self.classes}.")
        self.low, self.high = _check_ends(favourable)
        self.method, self.decides = "predict" if hasattr(self.model, "predict") else self.method, False
        # Taken from the range, so that a score does not depend on the other rows.
        self._unit = max((abs(end) for end in (self.low, self.high) if np.isfinite(end)), default=0) or 1

    @property
    def halves(self) -> list[Adapter]:
        above, below = copy(self), copy(self)
        above.high, below.low = np.inf, -np.inf
        return [above, below] if np.isfinite([self.low, self.high]).all() else []

    def readings(self, table: pd.DataFrame, excused: Bools | bool = True) -> Floats:
        if (output := self._output(table)).shape[1] > 1:
            raise outputs.ModelError(f"{self._name} must give one number for a row, and gives {output.shape[1]}.")
        return outputs.as_numbers(output, table, excused, self._name, shares=False)[:, 0]

    def _scores(self, table: pd.DataFrame, excused: Bools | bool) -> tuple[Floats, Bools]:
        predictions = self.readings(table, excused)
        margins = np.minimum(predictions - self.low, self.high - predictions)
        return outputs.to_its_side(
            outputs.lead_of_margins(margins[:, None] / self._unit, 1), margins >= 0
        ), margins >= 0


def _check_ends(given: Sequence[Any]) -> tuple[float, float]:
    ends = [open_end if end is None else end for end, open_end in zip(given, (-np.inf, np.inf), strict=False)]
    if len(given) != 2 or not all(is_amount(end) or end in (-np.inf, np.inf) for end in ends) or not ends[0] <= ends[1]:
        raise InputError(
            f"A range as favourable is two numbers, low then high, or None for an open end; not {given!r}."
        )
    if np.isinf(ends).all():
        raise InputError(f"A range as favourable needs one finite end, and {given!r} has none.")
    return float(ends[0]), float(ends[1])
