"""What a running notebook passes to `recourse reproduce`: its progress, its verdicts, its findings and its tables.

The runner names a folder in the environment. A notebook that is run in another way has none.
"""

import json
import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from recourse_lib.base.places import HANDOFF_VARIABLE


@dataclass(frozen=True)
class Handoff:
    """Its logs only grow, since Windows cannot replace a file that the runner is reading."""

    folder: Path

    @classmethod
    def current(cls) -> "Handoff | None":
        return cls(Path(folder)) if (folder := os.environ.get(HANDOFF_VARIABLE)) else None

    def add(self, log: str, entry: Any) -> None:
        with (self.folder / f"{log}.jsonl").open("a") as file:
            file.write(json.dumps(entry) + "\n")

    def read(self, log: str) -> list[Any]:
        path = self.folder / f"{log}.jsonl"
        return [json.loads(line) for line in path.read_text().split("\n")[:-1]] if path.exists() else []

    def progress(self) -> Counter[str]:
        """Counts of tasks: those `planned` for computing, those `computed`, and those `reused` from the store."""
        counts: Counter[str] = Counter()
        for entry in self.read("progress"):
            counts.update(entry)
        return counts

    def tables(self) -> dict[str, pd.DataFrame]:
        """As text, so that the runner passes every figure on exactly as the notebook wrote it."""
        return {path.stem: pd.read_csv(path, dtype=str, na_filter=False) for path in sorted(self.folder.glob("*.csv"))}
