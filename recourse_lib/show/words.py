"""The library's names as a reader meets them in figures and tables."""

from typing import Any

import pandas as pd

SETTINGS = {"published": "their protocol", "corrected": "corrected protocol", "ga": "their search", "exact": "optimum"}
LABELS = {
    "published": "ours, their protocol",
    "corrected": "ours, corrected",
    "gamma_obs": "share who improve",
    "eta_obs": "share accepted",
    "eta_refit": "share accepted by refits",
    "eta_new_rows": "share accepted by fits on other rows",
    "changes": "features changed",
    "invalidity": "share invalidated",
    "cost": "mean cost",
    "confidence": "target confidence",
    "GTD": "GTD (direction error)",
    "GTP": "GTP (distance to ideal)",
    "proximity": "proximity (L2)",
    "noise": "chance of a wrong answer",
    "budget": "budget of questions",
    "original": "original's stored runs",
    "printed": "printed tables",
    "study": "reproducibility study",
    "ga": "genetic search",
    "exact": "exact solver",
    "below": "share below the target",
    "gamma": "mean true confidence",
    "advised": "share advised",
    "improved": "share improved",
    "gamed": "share who game",
    "ms_per_search": "milliseconds a search",
    "multi_hare": "multi-hare",
    "random_choice": "random choice",
    "random_directions": "random directions",
    "winner_only": "only the winner bisected",
    "no_bisection": "no bisection",
    "scm": "SCM",
    "dataset": "data set",
}


def label(name: Any) -> Any:
    """A name in words, or a table with its headings in words. No protocol of ours can be taken for the paper's."""
    if isinstance(name, pd.DataFrame):
        return name.rename(index=LABELS, columns=LABELS)
    return LABELS.get(str(name), str(name))


def setting_in_words(setting: str) -> str:
    return ", ".join(SETTINGS.get(part, part) for part in setting.split(", "))
