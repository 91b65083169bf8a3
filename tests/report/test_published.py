"""The published run, and what the README says of it."""

import json

import pandas as pd
import pytest

from recourse_lib.base.places import SOURCE
from recourse_lib.lab.settings import all_claims
from recourse_lib.report.scorecard import render_findings

REPORTS = SOURCE / "reports"


@pytest.mark.parametrize("run", [".", "full"])
def test_every_verdict_follows_from_its_cases_and_has_ten_repeats(run):
    cases = pd.read_csv(REPORTS / run / "tables" / "verdicts.csv")
    assert ((cases["low"] > 0) == (cases["direction"] == "supported")).all()
    assert ((cases["high"] < 0) == (cases["direction"] == "contradicted")).all()
    for _, own in cases.groupby("claim"):
        counted = own[own["counts"]]
        good, bad = (counted["low"] > 0).sum(), (counted["high"] < 0).sum()
        expected = ("holds" if good == len(counted) else "partly") if good else "fails" if bad else "open"
        assert set(own["verdict"]) == {expected} and (counted["repeats"] >= 10).all()


def test_every_claim_is_judged_once_by_its_own_notebook_and_by_todays_test():
    run = json.loads((REPORTS / "manifest.json").read_bytes())
    judged = [(each["claim"], page["name"], each["test"]) for page in run["notebooks"] for each in page["verdicts"]]
    defined = [(each.name, each.notebook, each.test.format(**each.margins)) for each in all_claims().values()]
    assert sorted(judged) == sorted(defined)


def test_the_readme_has_the_findings_of_the_published_run():
    findings = render_findings(json.loads((REPORTS / "manifest.json").read_bytes()), "reports/")
    assert findings in (SOURCE / "README.md").read_text(encoding="utf-8")


def test_the_summary_of_the_full_run_is_that_of_its_tables():
    full, paper = (pd.read_csv(REPORTS / run / "tables" / "verdicts.csv") for run in ("full", "."))
    summary = (REPORTS / "full" / "README.md").read_text(encoding="utf-8")
    for claim, own in full.groupby("claim"):
        (verdict,), cases = set(paper.loc[paper["claim"] == claim, "verdict"]), own.loc[own["counts"], "direction"]
        counts = (cases == "supported").sum(), (cases == "contradicted").sum(), len(cases)
        assert set(own["verdict"]) == {verdict} and " | ".join(map(str, [claim, verdict, *counts])) in summary
