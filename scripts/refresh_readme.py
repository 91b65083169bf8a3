"""Renew the README's findings from the published run.

python scripts/refresh_readme.py
"""

import json

from recourse_lib.base.places import SOURCE, reports_folder
from recourse_lib.report.scorecard import render_findings

MARK = "<!-- computed by scripts/refresh_readme.py -->\n"


def main() -> None:
    before, _, after = (readme := SOURCE / "README.md").read_text(encoding="utf-8").split(MARK)
    findings = render_findings(json.loads((reports_folder() / "manifest.json").read_bytes()), "reports/")
    readme.write_text(MARK.join([before, f"\n{findings}\n", after]), encoding="utf-8")


if __name__ == "__main__":
    main()
