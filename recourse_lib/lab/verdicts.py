"""A claim, its cases, and the verdict that follows from them alone."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from recourse_lib.lab.settings import Claim

ENOUGH_REPEATS = 10
COLUMNS = ["case", "counts", "repeats", "effect", "low", "high", "direction", "part", "setting", "interval"]


def verdict_of(directions: Collection[str]) -> str:
    if "supported" in (seen := set(directions)):
        return "holds" if len(seen) == 1 else "partly"
    return "fails" if "contradicted" in seen else "open"


def _words(labels: Mapping[Any, Any]) -> str:
    """A bare number gets the name of its axis."""
    numeric = {axis for axis, label in labels.items() if str(label).lstrip("-").replace(".", "").isdecimal()}
    return ", ".join(f"{axis} {float(label):g}" if axis in numeric else str(label) for axis, label in labels.items())


def _rows(parts: Mapping[str, pd.Series], counts: Mapping[str, Any], can_tell: bool) -> Iterator[list[Any]]:
    for part, effects in parts.items():
        for key, effect in effects.items():
            labels = dict(zip(effects.index.names, key if isinstance(key, tuple) else (key,), strict=True))
            setting = {axis: labels.pop(axis) for axis in counts}
            case = f"{part}: {_words(labels)}" if labels else part
            ends = effect.mean, effect.mean - effect.half_width, effect.mean + effect.half_width
            counted = can_tell and setting == counts
            yield [case, counted, effect.repeats, *ends, effect.direction, part, _words(setting), str(effect)]


@dataclass(frozen=True)
class Verdict:
    claim: Claim
    cases: pd.DataFrame  # with `COLUMNS`, the worst first
    cannot_tell: str

    @classmethod
    def of(cls, claim: Claim, parts: Mapping[str, pd.Series], counts: Mapping[str, Any], cannot_tell: str) -> "Verdict":
        """Each part of the claim has an interval per case. Those count whose labels are `counts`.

        None counts if there is a reason why the design `cannot_tell`.
        """
        cases = pd.DataFrame(_rows(parts, counts, not cannot_tell), columns=COLUMNS).astype({"counts": bool})
        rank = cases["direction"].map({"contradicted": 0, "inconclusive": 1, "supported": 2})
        order = pd.concat([rank, cases["effect"].astype(float).round(6)], axis=1).sort_values(["direction", "effect"])
        return cls(claim, cases.loc[order.index], cannot_tell)

    @property
    def counted(self) -> pd.DataFrame:
        return self.cases[self.cases["counts"]]

    @property
    def word(self) -> str:
        return verdict_of(self.counted["direction"])

    @property
    def repeats(self) -> int:
        """The fewest behind any case that the verdict rests on."""
        return int(min((self.counted if len(self.counted) else self.cases)["repeats"], default=0))

    @property
    def provisional(self) -> bool:
        return self.repeats < ENOUGH_REPEATS

    def table(self) -> pd.DataFrame:
        """Its rows of verdicts.csv. A claim without a case still gets one."""
        cases = self.cases.sort_index().drop(columns="interval")
        cases["case"] = [f"{row.case} ({row.setting})" if row.setting else row.case for row in cases.itertuples()]
        if cases.empty:
            nothing = {"case": "none", "counts": False, "repeats": 0, "direction": "inconclusive"}
            cases = pd.DataFrame([nothing], columns=cases.columns)
        whose = {"claim": self.claim.name, "paper": self.claim.paper, "notebook": self.claim.notebook}
        table = cases.assign(**whose, verdict=self.word, provisional=self.provisional)
        return table[[*whose, *COLUMNS[:7], "verdict", "provisional", "part", "setting"]]

    def record(self) -> dict[str, Any]:
        """The verdict as plain fields, for its page and the scorecard."""
        doubted = self.counted[self.counted["direction"] != "supported"]
        others = self.cases[~self.cases["counts"]].sort_index().groupby("setting", sort=False)["direction"]
        return {
            "claim": self.claim.name,
            **self.claim.model_dump(include={"paper", "says", "quote", "place"}),
            "test": self.claim.test.format(**self.claim.margins),
            "verdict": self.word,
            "provisional": self.provisional,
            "repeats": self.repeats,
            "cannot_tell": self.cannot_tell,
            "setting": next(iter(self.counted["setting"]), ""),
            "tally": tally(self.counted["direction"]),
            "doubted": doubted[["case", "interval", "direction"]].to_dict("records"),
            "others": [{"setting": setting, "tally": tally(own)} for setting, own in others],
        }


def tally(directions: pd.Series) -> str:
    against = int((directions == "contradicted").sum())
    return f"{(directions == 'supported').sum()} of {len(directions)} supported" + f", {against} contradicted" * bool(
        against
    )
