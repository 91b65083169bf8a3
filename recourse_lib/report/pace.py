"""How long notebooks take: to start the longest first, and to say how long a run has left."""

import csv
from collections.abc import Mapping, Sequence

from recourse_lib.base.places import PARAMS

USUAL = PARAMS / "seconds.csv"  # by notebook and profile; `benchmarks.memory --record` writes it
UNKNOWN_SECONDS = 10.0
SHARES = {"standard": 0.1, "full": 2.0}  # a guess, from the paper profile's time, where a profile's own is not recorded
TRUST_SECONDS = 30.0  # of evidence that this machine is like the one that was measured


def usual_seconds(names: Sequence[str], profile: str) -> dict[str, float]:
    rows = {row["notebook"]: row for row in csv.DictReader(USUAL.read_text().splitlines())}
    own = {name: rows.get(name, {}) for name in names}
    guesses = {
        name: UNKNOWN_SECONDS + SHARES.get(profile, 0) * float(row.get("paper") or 0) for name, row in own.items()
    }
    return {name: float(row.get(profile) or guesses[name]) for name, row in own.items()}


def seconds_left(
    usual: Mapping[str, float], finished: Mapping[str, float], running: Mapping[str, float], lanes: int
) -> float:
    """From the seconds that each notebook has had so far. The rest are taken to be as much slower as the finished."""
    slower = (sum(finished.values()) + TRUST_SECONDS) / (sum(usual[name] for name in finished) + TRUST_SECONDS)
    rest = [max(slower * each - running.get(name, 0), 1) for name, each in usual.items() if name not in finished]
    return max(sum(rest) / lanes, *rest, 0)


def in_words(seconds: float) -> str:
    return f"about {round(seconds / 60)} min left" if seconds > 45 else "under a minute left"
