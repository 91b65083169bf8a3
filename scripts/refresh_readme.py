"""Renew the README's findings and figure from the published run.

python scripts/refresh_readme.py
"""

import json

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns

from recourse_lib.core.places import SOURCE, reports_folder
from recourse_lib.lab import reported
from recourse_lib.report.scorecard import render_findings
from recourse_lib.show.theme import COLOURS, apply_theme

MARK = "<!-- computed by scripts/refresh_readme.py -->\n"


def write_findings() -> None:
    before, _, after = (readme := SOURCE / "README.md").read_text(encoding="utf-8").split(MARK)
    findings = render_findings(json.loads((reports_folder() / "manifest.json").read_bytes()), "reports/")
    readme.write_text(MARK.join([before, f"\n{findings}\n", after]), encoding="utf-8")


def draw_figure() -> None:
    apply_theme()
    figure, (left, right) = plt.subplots(1, 2, figsize=(9.5, 2.9), layout="constrained")
    palette = [COLOURS[name] for name in ("paper", "published", "corrected")]
    tables = reports_folder() / "tables"

    ours, study = pd.read_csv(tables / "icr_figures.csv"), reported("icr_figures").query("source == 'study'")
    icr = pd.concat(
        {
            "paper": study,
            "ours, as published": ours.query("protocol == 'published' and solver == 'ga'"),
            "ours, flaws repaired": ours.query("protocol == 'corrected' and solver == 'ga'"),
        },
        names=["run"],
    ).reset_index("run")
    icr = icr[icr["scm"].isin(["3var-noncausal", "5var-skill", "7var-covid"])].reset_index()
    order = ["ce", "ind-cr", "sub-cr", "ind-icr", "sub-icr"]
    sns.barplot(icr, x="method", y="gamma_obs", hue="run", order=order, palette=palette, errorbar=None, ax=left)
    left.set(title="ICR: where gaming pays, who really improves?", ylabel="share who improve", ylim=(0, 1))
    left.legend(frameon=False)

    hare = pd.read_csv(tables / "hare_tables.csv").query("table == 10 and metric == 'GTD' and budget < 10")
    means = hare.pivot_table("mean", index="budget", columns="protocol")
    means = means.assign(paper=hare.groupby("budget")["paper"].mean())[["paper", "published", "corrected"]]
    sns.lineplot(means, palette=palette, dashes=False, markers=True, legend=False, ax=right)
    right.set(title="HARE: how far is the advice from what is wanted?", xlabel="budget of questions")
    right.set(ylabel="direction error (GTD)", ylim=(0, 1), xticks=range(10))
    figure.savefig(SOURCE / "docs" / "headline.png", dpi=130)


if __name__ == "__main__":
    write_findings()
    draw_figure()
