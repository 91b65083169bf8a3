"""A notebook's computed sentences, and its verdict."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from IPython.display import Markdown, display

from recourse_lib.lab import Check, Handoff, Interval, Run, Verdict


def say(text: str) -> None:
    """Show a sentence that was built from a result, unless there is nothing to say."""
    if text:
        display(Markdown(text))


def report_finding(text: str) -> None:
    """The same for something that the papers did not find. It is also put at the top of the scorecard."""
    if handoff := Handoff.current():
        handoff.add("findings", text)
    say(text)


def listed(names: Iterable[object], otherwise: str = "none") -> str:
    """Names as English: "a, b and c"."""
    *first, last = [str(name) for name in names] or [otherwise]
    return f"{', '.join(first)} and {last}" if first else last


def announce(
    run: Run,
    *,
    claim: str,
    measure: str,
    paper: float | None,
    effects: pd.Series,
    checks: Sequence[Check] = (),
    otherwise: str = "it gave no result",
) -> None:
    """Show a verdict, and pass it to the scorecard. `effects` has an interval per setting, the paper's first.

    If it is empty the claim is inconclusive, and `otherwise` says why.
    """
    named = {", ".join(key) if isinstance(key, tuple) else str(key): effect for key, effect in effects.items()}
    named = named or {f"this run cannot judge it: {otherwise}": Interval(np.nan, np.nan)}
    verdict = Verdict(claim, measure, paper, named, list(checks), run.profile.assess)
    if handoff := Handoff.current():
        handoff.add("verdicts", verdict.record())
    own, *others = named
    lines = [f"**{claim}**", ""]
    if verdict.assess:
        outcome = f"Under “{own}” the claim is **{verdict.direction(own)}**."
        for direction in ("supported", "inconclusive", "contradicted"):
            if settings := [f"“{each}”" for each in others if verdict.direction(each) == direction]:
                survives = direction == verdict.direction(own) == "supported"
                outcome += f" It {'survives' if survives else f'is {direction}'} under {listed(settings)}."
        lines += [outcome, ""]
    else:
        lines += [f'The {run.name} profile is too small to judge it; set `profile = "standard"`.', ""]
    lines += [f"| setting | {measure} | direction |", "|---|---|---|"]
    lines += [] if paper is None else [f"| the paper's numbers | {paper:+.3f} | |"]
    lines += [f"| {setting} | {effect} | {verdict.direction(setting)} |" for setting, effect in named.items()]
    if checks:
        lines += ["", f"Numbers: **{verdict.numbers}**; {'; '.join(map(str, checks))}."]
    say("\n".join(lines))
