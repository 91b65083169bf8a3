"""Recomputing a slice of what was loaded, so that the code and the shipped results cannot drift apart unseen."""

import numpy as np
import pandas as pd

from recourse_lib.lab import Answer, Request, Results

TOLERANCE = 0.001  # absolute, and relative for a value above 1
DRIFT = "**The code no longer gives the shipped results.**"
TIMINGS = ["ms"]
EXEMPT = {
    "timings": "they are timings",
    "optimisers": "these optimisers amplify last bits, which differ between processors",
    "reconstruction_errors": "an autoencoder's training amplifies last bits, which differ between processors",
    "beside_pear": "a planner's training amplifies last bits, which differ between processors",
}
# The slice is the first task with the most of these labels. They are quick, and between them cover each kind of SCM.
PREFERRED: dict[str, dict[str, object]] = {
    "claims": {"scm": "3var-noncausal"},
    "reduced": {"scm": "7var-covid", "classifier": "logreg"},
    "shifts": {"classifier": "logreg", "shift": "both"},
    "refit_misses": {"classifier": "logreg", "step": "its resamples"},
    "shift_misses": {"classifier": "svm"},
    "search_sizes": {"search": "0.25"},
    "estimates": {"rows": 500},
    "followers": {"scm": "3var-noncausal"},
    "margins": {"scm": "3var-noncausal", "solver": "exact"},
    "trials": {"generator": "wachter", "variant": "multi_hare", "protocol": "corrected", "dataset": "compas"},
    "generators": {"generator": "gs", "dataset": "compas"},
    "policies": {"policy": "bayesian", "dataset": "compas"},
    "pear_dialogues": {"planner": "exact", "dataset": "adult"},
    "retraining": {"model": "logistic"},
    "joint_dialogues": {"scm": "3var-noncausal", "arm": "joint"},
}
# By label: what such tasks are called, and why they cannot be recomputed.
CHAOTIC = dict.fromkeys(["cchvae", "clue", "cruds"], ("latent generators", EXEMPT["reconstruction_errors"]))
CHAOTIC["learnt"] = ("learnt planners", EXEMPT["beside_pear"])


def _table(results: Results, per_person: bool) -> pd.DataFrame:
    table = results.per_person() if per_person else pd.DataFrame(results.rows)
    return table.drop(columns=TIMINGS, errors="ignore").reset_index(drop=True)


def differences(ours: pd.DataFrame, shipped: pd.DataFrame) -> int:
    """How many values differ. All do if the tables have different shapes."""
    if ours.shape != shipped.shape or set(ours) != set(shipped):
        return max(ours.size, shipped.size)
    numbers = list(shipped.select_dtypes(["number", "bool"]))
    a, b = (table[numbers].to_numpy(float) for table in (ours, shipped))
    said, recorded = (table[shipped.columns.drop(numbers)].to_numpy(str) for table in (ours, shipped))
    close = np.isclose(a, b, rtol=0, atol=TOLERANCE * np.fmax(1, np.nan_to_num(np.abs(b), posinf=0)), equal_nan=True)
    return int((~close).sum() + (said != recorded).sum())


def prove(request: Request, loaded: Answer) -> str:
    """What was recomputed, and how it compares, in words."""
    points = [labels for labels, _ in loaded.labelled()]
    portable = [at for at, labels in enumerate(points) if CHAOTIC.keys().isdisjoint(labels.values())]
    others, why = next((CHAOTIC[each] for labels in points for each in labels.values() if each in CHAOTIC), ("", ""))
    if request.name in EXEMPT or not portable:
        return f"None is recomputed, since {EXEMPT.get(request.name, why)}."
    wanted = PREFERRED.get(request.name, {}).items()
    chosen = max(portable, key=lambda at: sum(points[at].get(axis) == label for axis, label in wanted))
    part, axes = list(loaded.grid.values())[chosen].part()
    ours, shipped = (_table(each, request.per_person) for each in (*request.compute([part]), loaded.results[chosen]))
    for axis in axes:
        shipped = shipped[shipped[axis].isin(ours[axis])].reset_index(drop=True)
    named = (f"{label}" if isinstance(label, str) else f"{axis} {label}" for axis, label in points[chosen].items())
    which = f"{'Part of one' if axes else 'One'} of the {len(points):,} tasks was recomputed ({', '.join(named)})"
    if count := differences(ours, shipped):
        return (
            f"{DRIFT} {which}, and {count:,} of its {shipped.size:,} values differ by over {TOLERANCE}. The code or a "
            'library has changed since. Set `profile = "standard"` to see what it gives now.'
        )
    exempt = f" The {others} vary by processor, and are not checked." * (len(portable) < len(points))
    return f"{which}: all its {shipped.size:,} values agree to {TOLERANCE}.{exempt}"
