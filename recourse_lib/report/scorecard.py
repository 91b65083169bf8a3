"""The scorecard: what a reviewer sees first, as a page and as Markdown."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from recourse_lib.report.folder import SCORECARDS
from recourse_lib.report.pages import TEMPLATES

VERDICTS = {"holds": "hold", "partly": "hold in part", "fails": "fail", "open": "cannot be told"}
SIDES = {"for": "For the papers", "against": "Against the papers", "ours": "Our own additions, and their limits"}


def summarise(run: dict[str, Any]) -> dict[str, Any]:
    """What the scorecards say of a manifest. Every entry gets the address of its `page`."""
    verdicts, numbers, findings = (
        [each | {"page": f"{entry['name']}.html"} for entry in run["notebooks"] for each in entry[log]]
        for log in ("verdicts", "numbers", "findings")
    )
    theirs, ours = ([each for each in verdicts if (each["paper"] == "ours") == own] for own in (False, True))
    sections = {"The papers' claims": theirs, "Our own claims": ours}
    checks = sum(each["checks"] for each in numbers)
    return {
        "sections": {heading: {"verdicts": own, "count": _count(own)} for heading, own in sections.items() if own},
        "provisional": sum(each["provisional"] for each in verdicts),
        "numbers": numbers,
        "checks": checks,
        "met": checks - sum(len(each["misses"]) for each in numbers),
        "findings": {
            words: own for side, words in SIDES.items() if (own := [f for f in findings if f["side"] == side])
        },
    }


def _count(verdicts: Sequence[dict[str, Any]]) -> str:
    counts = Counter(each["verdict"] for each in verdicts)
    singular = {word: re.sub("^(hold|fail)", r"\1s", words) for word, words in VERDICTS.items()}
    parts = [f"{counts[word]} {(singular if counts[word] == 1 else VERDICTS)[word]}" for word in VERDICTS]
    partly = [each["doubted"] for each in verdicts if each["verdict"] == "partly"]
    refuted = sum(any(case["direction"] == "contradicted" for case in cases) for cases in partly)
    split = f". Of those that hold in part, {refuted} of {len(partly)} have a contradicted case" * bool(partly)
    return f"of {len(verdicts)}, {', '.join(parts[:-1])} and {parts[-1]}{split}"


def render_scorecards(run: dict[str, Any], tables: Sequence[str]) -> dict[str, str]:
    pages = {name: TEMPLATES.get_template(kind) for name, kind in SCORECARDS.items()}
    return {name: page.render(run=run, tables=tables, **summarise(run)) for name, page in pages.items()}


def render_findings(run: dict[str, Any], root: str) -> str:
    """The top of the Markdown scorecard, with `root` before each link."""
    return TEMPLATES.get_template("findings.md").render(root=root, **summarise(run))
