"""The scorecard: what a reviewer sees first, as a page and as Markdown."""

from collections.abc import Sequence
from typing import Any

from recourse_lib.report.folder import SCORECARDS
from recourse_lib.report.pages import TEMPLATES

OURS = "Beyond"  # begins a claim that neither paper makes


def render_scorecards(run: dict[str, Any], tables: Sequence[str]) -> dict[str, str]:
    verdicts = [
        verdict | {"page": f"{entry['name']}.html", "direction": verdict["effects"][0]["direction"]}
        for entry in run["notebooks"]
        for verdict in entry["verdicts"]
    ]
    theirs = [each for each in verdicts if not each["claim"].startswith(OURS)]
    compared = [each for each in theirs if each["numbers"] in ("close", "different")]
    summary = {
        "sections": {"The papers' claims": theirs, "Our own questions": [v for v in verdicts if v not in theirs]},
        "claims": theirs,
        "doubted": [each for each in theirs if each["direction"] in ("contradicted", "inconclusive")],
        "fragile": [
            each | {"against": settings}
            for each in theirs
            if each["direction"] == "supported"
            and (settings := [other["setting"] for other in each["effects"] if other["direction"] == "contradicted"])
        ],
        "assessed": any(each["direction"] != "not assessed" for each in verdicts),
        "compared": compared,
        "different": [each for each in compared if each["numbers"] == "different"],
        "findings": [(f"{entry['name']}.html", text) for entry in run["notebooks"] for text in entry["findings"]],
    }
    pages = {name: TEMPLATES.get_template(kind) for name, kind in SCORECARDS.items()}
    return {name: page.render(run=run, tables=tables, **summary) for name, page in pages.items()}
