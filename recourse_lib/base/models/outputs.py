"""What comes back from a caller's model, checked, and turned into scores from 0 to 1."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from recourse_lib.base import Bools, Floats, InputError

ROUNDING = 1e-6  # by which a probability may miss 0 or 1
GENTLE = 5  # beyond this a margin is compressed, so that far rows still differ in score
HAIR = 1e-9
BAND = 0.1


class ModelError(InputError):
    """The model gave something that it must not. Unlike an error that it raises, this is never put down to one row."""


def as_columns(output: Any, rows: int, method: str) -> np.ndarray:
    """(rows, columns)."""
    array = np.atleast_1d(output.detach().cpu() if hasattr(output, "detach") else output)  # a tensor of torch
    if rows == 1 and array.ndim == 1:  # it may have been squeezed
        array = array[None]
    if array.ndim not in (1, 2) or len(array) != rows or array.size == 0:
        raise ModelError(f"{method} must give a score, or one per class, for each of {rows} rows, not {array.shape}.")
    return array.reshape(rows, -1)


def as_numbers(output: np.ndarray, table: pd.DataFrame, excused: Bools | bool, method: str, *, shares: bool) -> Floats:
    """A row that is `excused`, since it holds a gap or an unknown level, may be NaN. `shares` lie from 0 to 1."""
    try:
        numbers = output.astype(float)
    except (TypeError, ValueError):
        raise ModelError(
            f"{method} gives {output.flat[0]!r}, which is no score; is favourable one of its labels?"
        ) from None
    if shares and numbers.min() >= -ROUNDING and numbers.max() <= 1 + ROUNDING:
        return numbers.clip(0, 1)
    valid = np.abs(numbers - 0.5) <= 0.5 + ROUNDING if shares else np.isfinite(numbers)
    if (flawed := ~valid & ~(np.reshape(excused, (-1, 1)) & ~np.isfinite(numbers))).any():
        row, column = np.argwhere(flawed)[0]
        value, wanted = numbers[row, column], "a probability from 0 to 1" if shares else "a finite number"
        hint = " If these are percentages, divide them by 100." if shares and 1 < value <= 100 else ""
        hint += " For a regressor, give a range: favourable=(low, high)." * bool(shares and np.isfinite(value))
        shown = f"{value:g}".replace("nan", "NaN").replace("inf", "infinity")
        raise ModelError(
            f"{method} must give {wanted}, and gives {shown} for {table.iloc[row].to_dict()!r:.200}.{hint}"
        )
    return np.where(valid.all(axis=1, keepdims=True), numbers, np.nan)


def _rival(numbers: Floats, favourable: int) -> Floats:
    return np.delete(numbers, favourable, axis=1).max(axis=1)


def lead_of_probabilities(probabilities: Floats, favourable: int) -> Floats:
    """p / (p + the likeliest other class's), which passes 0.5 where the favourable class comes first."""
    own = probabilities[:, favourable]
    return own if probabilities.shape[1] == 2 else own / np.maximum(own + _rival(probabilities, favourable), 1e-300)


def lead_of_margins(margins: Floats, favourable: int) -> Floats:
    """The same from `decision_function`, whose one column speaks for the second of two classes."""
    lead = (
        margins[:, 0] * (2 * favourable - 1)
        if margins.shape[1] == 1
        else margins[:, favourable] - _rival(margins, favourable)
    )
    return expit(GENTLE * np.arcsinh(lead / GENTLE))


def is_label(labels: np.ndarray, label: Any) -> Bools:
    """CatBoost may give True as text."""
    return labels.astype(str) == str(label) if labels.dtype.kind in "OUS" else labels == label


def to_its_side(scores: Floats, accepted: Bools) -> Floats:
    """Scores that pass 0.5 just where the model accepts, if it only settles their ties."""
    return np.where(accepted, np.maximum(scores, 0.5 + HAIR), np.minimum(scores, 0.5 - HAIR))


def around_its_decision(scores: Floats, accepted: Bools) -> Floats:
    """The same if it may draw its line anywhere. Each side keeps its order, so a search still sees which way helps."""
    corners = [0, 0.5 - BAND, 1]
    rejected = np.interp(np.where(accepted, 1 - scores, scores), corners, [0, 0.5 - BAND, 0.5 - BAND / 100])
    return np.where(accepted, 1 - rejected, rejected)
