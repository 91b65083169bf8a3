"""The scorecard: what a reviewer sees first, as a page and as Markdown."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from recourse_lib.lab.settings import all_claims
from recourse_lib.report.folder import SCORECARDS
from recourse_lib.report.markup import TEMPLATES

NOT_RUN = "not run"
VERDICTS = {"holds": "hold", "partly": "hold in part", "fails": "fail", "open": "cannot be told"}
KINDS = {
    "claim": "The papers' claims",
    "stress": "Our stricter tests of them",
    "check": "Checks of mathematics and timings",
    "ours": "Our own claims",
}
SIDES = {"for": "For the papers", "against": "Against the papers", "ours": "Our own additions, and their limits"}


def _with_those_not_run(verdicts: list[dict[str, Any]], notebooks: Sequence[str]) -> list[dict[str, Any]]:
    """The total stays, whichever of the `notebooks` failed or were left out."""
    blank = {"verdict": NOT_RUN, "provisional": False, "page": "", "doubted": [], "others": []}
    judged = {each["claim"] for each in verdicts}
    left = (each for each in all_claims().values() if each.notebook in notebooks and each.name not in judged)
    return verdicts + [each.model_dump() | blank | {"claim": each.name} for each in left]


def summarise(run: dict[str, Any], notebooks: Sequence[str] = ()) -> dict[str, Any]:
    """What the scorecards say of a manifest. Every entry gets the address of its `page`."""
    verdicts, numbers, findings = (
        [each | {"page": f"{entry['name']}.html"} for entry in run["notebooks"] for each in entry[log]]
        for log in ("verdicts", "numbers", "findings")
    )
    verdicts = _with_those_not_run(verdicts, notebooks)
    # A folder that an earlier release wrote has neither of these.
    verdicts = [{"kind": "ours" if each["paper"] == "ours" else "claim", "why": ""} | each for each in verdicts]
    sections = {heading: [each for each in verdicts if each["kind"] == kind] for kind, heading in KINDS.items()}
    checks, runs = sum(each["checks"] for each in numbers), [entry["run"] for entry in run["notebooks"]]
    return {
        "papers": {paper: _paper(paper, run, verdicts, findings) for paper in ("icr", "hare")},
        "sections": {heading: {"verdicts": own, "count": _count(own)} for heading, own in sections.items() if own},
        "provisional": sum(each["provisional"] for each in verdicts),
        "numbers": numbers,
        "checks": checks,
        "met": checks - sum(len(each["misses"]) for each in numbers),
        "findings": {
            words: own for side, words in SIDES.items() if (own := [f for f in findings if f["side"] == side])
        },
        "runs": [(each, runs.count(each)) for at, each in enumerate(runs) if each not in runs[:at]] or [(run, 0)],
    }


def _paper(paper: str, run: dict[str, Any], verdicts: list[Any], findings: list[Any]) -> dict[str, Any]:
    own = [each for each in verdicts if each["paper"] == paper and each["kind"] == "claim"]
    about = [each for each in findings if each["page"].startswith(f"{paper}/")]
    figures = (entry["headline"] for entry in run["notebooks"] if entry["name"].startswith(f"{paper}/"))
    leads = (each | {"lead": each["text"].split("**")[1]} for each in about if each["text"].startswith("**"))
    return {
        "verdicts": own,
        "count": _count(own, briefly=True),
        "figure": next(filter(None, figures), None),
        "found": next((each for each in about if each["side"] == "for"), None),
        "against": [each for each in leads if each["side"] == "against"],
    }


def _count(verdicts: Sequence[dict[str, Any]], *, briefly: bool = False) -> str:
    counts = Counter(each["verdict"] for each in verdicts)
    singular = {word: re.sub("^(hold|fail)", r"\1s", words) for word, words in VERDICTS.items()}
    parts = [f"{counts[word]} {(singular if counts[word] == 1 else VERDICTS)[word]}" for word in VERDICTS]
    parts += [f"{counts[NOT_RUN]} {'was' if counts[NOT_RUN] == 1 else 'were'} {NOT_RUN}"] * bool(counts[NOT_RUN])
    partly = [each["doubted"] for each in verdicts if each["verdict"] == "partly" and not briefly]
    refuted = sum(any(case["direction"] == "contradicted" for case in cases) for cases in partly)
    split = f". Of those that hold in part, {refuted} of {len(partly)} have a contradicted case" * bool(partly)
    return f"of {len(verdicts)}, {', '.join(parts[:-1])} and {parts[-1]}{split}"


def render_scorecards(run: dict[str, Any], tables: Sequence[str], notebooks: Sequence[str]) -> dict[str, str]:
    context = {"run": run, "tables": tables, "root": ""} | summarise(run, notebooks)
    return {name: TEMPLATES.get_template(kind).render(context) for name, kind in SCORECARDS.items()}


def render_findings(run: dict[str, Any], root: str) -> str:
    """The top of the Markdown scorecard, with `root` before each link."""
    return TEMPLATES.get_template("findings.md").render(root=root, **summarise(run))
