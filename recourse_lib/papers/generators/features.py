"""Some columns of encoded rows as a network or a distance needs them: numbers standardised, categories one-hot."""

from typing import Any, NamedTuple

import numpy as np

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.schema import Schema

COMMON_LEVELS = 100  # of a category; a rarer level has no slot, and so is never proposed


class Features(NamedTuple):
    """One slot per number and per level. Methods that take `xp` work on NumPy's arrays and on JAX's."""

    column: Ints  # (slots,)
    is_level: Floats  # (slots,): 1 or 0
    centre: Floats  # (slots,): a number's mean, or a level's encoded value
    spread: Floats  # (slots,): a number's standard deviation
    owner: Floats  # (slots, d): 1 where the slot belongs to the column

    @classmethod
    def of(cls, schema: Schema, rows: Floats, columns: Bools) -> "Features":
        slots: list[tuple[float, float, float, float]] = []
        for column in np.flatnonzero(columns).tolist():
            if schema.is_category[column]:
                levels, counts = np.unique(rows[:, column], return_counts=True)
                slots += [(column, 1, each, 1) for each in levels[np.argsort(-counts, kind="stable")[:COMMON_LEVELS]]]
            else:
                slots.append((column, 0, rows[:, column].mean(), max(rows[:, column].std(), 1e-6)))
        which, is_level, centre, spread = np.array(slots, dtype=float).reshape(-1, 4).T
        return cls(which.astype(int), is_level, centre, spread, np.eye(rows.shape[1])[which.astype(int)])

    def inputs(self, rows: Floats) -> Floats:
        """(..., d) → (..., slots)."""
        apart = rows[..., self.column] - self.centre
        return self.is_level * (abs(apart) < 1e-9) + (1 - self.is_level) * apart / self.spread

    def _log_shares(self, outputs: Floats, xp: Any) -> Floats:
        """The log-softmax of a decoder's outputs within each category."""
        logits = xp.clip(outputs * self.is_level, -30, 30)
        return logits - xp.log((xp.exp(logits) @ self.owner) @ self.owner.T)

    def error(self, outputs: Floats, rows: Floats, xp: Any) -> Floats:
        """Per row: each number's squared error in standard deviations, plus each category's cross-entropy."""
        wanted = self.inputs(rows)
        by_slot = (1 - self.is_level) * (outputs - wanted) ** 2 - self.is_level * wanted * self._log_shares(outputs, xp)
        return by_slot.sum(axis=-1)

    def soft_rows(self, outputs: Floats, xp: Any) -> Floats:
        """Encoded rows in which a category is the mean of its levels, and so has a gradient. Other columns are 0."""
        numbers, levels = self.centre + self.spread * outputs, self.centre * xp.exp(self._log_shares(outputs, xp))
        return (self.is_level * levels + (1 - self.is_level) * numbers) @ self.owner

    def rows(self, outputs: Floats, others: Floats) -> Floats:
        """Encoded rows with each category at its likeliest level. Columns that have no slot come from `others`."""
        rows = np.array(np.broadcast_to(others, (*outputs.shape[:-1], others.shape[-1])))
        numbers = self.is_level == 0
        rows[..., self.column[numbers]] = (self.centre + self.spread * outputs)[..., numbers]
        for column in np.unique(self.column[~numbers]):
            own = self.column == column
            rows[..., column] = self.centre[own][outputs[..., own].argmax(axis=-1)]
        return rows
