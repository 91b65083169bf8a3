"""A notebook's first call, its computed sentences, and its verdict."""

from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd
from IPython.core.getipython import get_ipython
from IPython.display import Markdown, display
from threadpoolctl import threadpool_limits

from recourse_lib.lab.claims import Check, Verdict
from recourse_lib.lab.handoff import Handoff
from recourse_lib.lab.parameters import Run, start_run
from recourse_lib.show.theme import apply_theme


def begin(**parameters: Any) -> Run:
    """Check the notebook's parameters, and set the look of what follows."""
    shell = get_ipython()
    run = start_run(parameters, shell.user_ns.get("In", ()) if shell else ())
    threadpool_limits(1)  # more threads change the last bits, which a search amplifies
    apply_theme()
    return run


def say(text: str) -> None:
    """Show a sentence that was built from a result."""
    display(Markdown(text))


def report_finding(text: str) -> None:
    """The same for something that the papers did not find. It is also put at the top of the scorecard."""
    if handoff := Handoff.current():
        handoff.add_finding(text)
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
) -> None:
    """Show a verdict, and pass it to the scorecard. `effects` has an interval per setting, the paper's first."""
    named = {", ".join(key) if isinstance(key, tuple) else str(key): effect for key, effect in effects.items()}
    verdict = Verdict(claim, measure, paper, named, list(checks), run.profile.assess)
    if handoff := Handoff.current():
        handoff.add_verdict(verdict.record())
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
