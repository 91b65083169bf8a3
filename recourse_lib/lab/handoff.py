"""What a running notebook passes to `recourse reproduce`: its progress, its verdicts, its findings and its tables.

The runner names a folder in the environment. A notebook that is run by hand has none, and passes nothing.
"""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from recourse_lib.core.files import write_atomically

HANDOFF_VARIABLE = "RECOURSE_HANDOFF"


@dataclass(frozen=True)
class Handoff:
    folder: Path

    @classmethod
    def current(cls) -> "Handoff | None":
        return cls(Path(folder)) if (folder := os.environ.get(HANDOFF_VARIABLE)) else None

    def _read(self, name: str, default: Any) -> Any:
        path = self.folder / f"{name}.json"
        return json.loads(path.read_bytes()) if path.exists() else default

    def _write(self, name: str, value: Any) -> None:
        write_atomically(self.folder / f"{name}.json", json.dumps(value).encode())

    def progress(self) -> dict[str, int]:
        """Counts of cells: those `planned` for computing, those `computed`, and those `reused` from the store."""
        return self._read("progress", {"planned": 0, "computed": 0, "reused": 0})

    def count(self, **more: int) -> None:
        self._write("progress", {name: total + more.get(name, 0) for name, total in self.progress().items()})

    def verdicts(self) -> list[dict[str, Any]]:
        return self._read("verdicts", [])

    def add_verdict(self, verdict: dict[str, Any]) -> None:
        self._write("verdicts", [*self.verdicts(), verdict])

    def findings(self) -> list[str]:
        return self._read("findings", [])

    def add_finding(self, finding: str) -> None:
        self._write("findings", [*self.findings(), finding])

    def tables(self) -> dict[str, pd.DataFrame]:
        """As text, so that the runner passes every figure on exactly as the notebook wrote it."""
        return {path.stem: pd.read_csv(path, dtype=str) for path in sorted(self.folder.glob("*.csv"))}


def publish_table(name: str, table: pd.DataFrame) -> None:
    """Add these rows to `tables/<name>.csv` of the run. Several notebooks may add to one table."""
    if handoff := Handoff.current():
        write_atomically(handoff.folder / f"{name}.csv", table.round(4).to_csv(index=False).encode())
