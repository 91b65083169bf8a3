"""Finding the notebooks, in reading order, and the parameters that each declares."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from recourse_lib.base import check_name
from recourse_lib.base.places import NOTEBOOKS
from recourse_lib.lab import assigned_names

# Beginnings of names, by part of the site. Notebooks that share one are in numerical order, and any others come last.
OPENING = ["00_", "01_"]
ICR_CLAIMS = ["icr/one", "icr/claim", "icr/original", "icr/prop", "icr/table_1_", "icr/figure_2"]
ICR_TABLES = ["icr/table_3", "icr/table_7", "icr/table_8", "icr/table_4", "icr/table", "icr/figure", "icr/misses"]
BEYOND_ICR = [f"icr/beyond/{start}" for start in ("margin", "search", "opt", "trade", "shift", "")]
HARE = ["hare/one", "hare/table", "hare/misses", "hare/six", "hare/any", "hare/main", "hare/ablations"]
BEYOND_HARE = ["hare/pear_", "hare/pear", "hare/better", "hare/noisy", "hare/preferred", "hare/"]
OWN_DATA = ["own_data/your_table", "own_data/lender", "own_data/benchmark", "own_data/your_causal"]
READING_ORDER = [*OPENING, *ICR_CLAIMS, *ICR_TABLES, *BEYOND_ICR, *HARE, *BEYOND_HARE, *OWN_DATA, ""]


@dataclass(frozen=True)
class Notebook:
    name: str  # the path below notebooks/, without the ending
    path: Path
    title: str
    parameters: tuple[str, ...]
    alone: bool = False  # a cell tagged so needs the machine to itself

    @classmethod
    def read(cls, path: Path, root: Path) -> "Notebook":
        name = path.relative_to(root).with_suffix("").as_posix()
        try:
            cells = [(cell, "".join(cell["source"])) for cell in json.loads(path.read_bytes())["cells"]]
        except (ValueError, KeyError, TypeError):
            cells = []  # it will fail when it is run, without stopping the others
        prose = (text for cell, text in cells if cell.get("cell_type") == "markdown")
        titles = (text.splitlines()[0][2:] for text in prose if text.startswith("# "))
        declared = (text for cell, text in cells if "parameters" in cell.get("metadata", {}).get("tags", []))
        alone = any("alone" in cell.get("metadata", {}).get("tags", []) for cell, _ in cells)
        return cls(name, path, next(titles, name), tuple(assigned_names(next(declared, ""))), alone)


def all_notebooks(root: Path = NOTEBOOKS) -> list[Notebook]:
    """Those that make a page. A study's notebook is served to its participants instead."""
    paths = (path for path in root.rglob("*.ipynb") if path.parent.name not in (".ipynb_checkpoints", "study"))
    return sorted((Notebook.read(path, root) for path in paths), key=_reading_order)


def _reading_order(notebook: Notebook) -> tuple[int, str]:
    rank = next(rank for rank, start in enumerate(READING_ORDER) if notebook.name.startswith(start))
    return rank, re.sub(r"\d+", lambda number: number[0].zfill(4), notebook.name)


def select(notebooks: Sequence[Notebook], wanted: Sequence[str]) -> list[Notebook]:
    """Each wanted word is a notebook's name, with or without its folder and ending, or a folder. None means all."""
    chosen: set[Notebook] = set() if wanted else set(notebooks)
    for word in wanted:
        name = Path(word).as_posix().split("notebooks/")[-1].removesuffix(".ipynb")
        matches = [each for each in notebooks if f"/{name}/" in f"/{each.name}/"]
        if not matches:
            parts = (part for each in notebooks for part in ([each.name] if "/" in name else each.name.split("/")))
            check_name("notebook", name, dict.fromkeys(parts))
        chosen.update(matches)
    return [each for each in notebooks if each in chosen]
