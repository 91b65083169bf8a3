"""An experiment is a function from its axes to a grid of tasks. `@experiment` makes it return their tidy table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any

import pandas as pd

from recourse_lib.lab.parameters import Run
from recourse_lib.lab.scheduler import compute_tasks
from recourse_lib.lab.task import Task

Names = Sequence[Any]  # along an axis; an SCM, a generator or a policy may also be FILE.py:NAME, or the object itself
Grid = Mapping[tuple[Any, ...], Task]


@dataclass(frozen=True)
class Results:
    """What the task at a point of the grid gives. Its row per person is built only if it is asked for."""

    rows: list[dict[str, Any]]
    per_person: Callable[[], pd.DataFrame]


def experiment(
    *axes: str, then: Callable[[pd.DataFrame], pd.DataFrame] = pd.DataFrame
) -> Callable[[Callable[..., Grid]], Callable[..., pd.DataFrame]]:
    """The grid's keys fill the columns `axes`. With `per_person=True` the table has a row for each person instead.

    The notebook parameter `per_person` publishes those rows too, as `people_<the function's name>`.
    """

    def decorate(grid_of: Callable[..., Grid]) -> Callable[..., pd.DataFrame]:
        @wraps(grid_of)
        def table(run: Run, *, per_person: bool = False, **options: Any) -> pd.DataFrame:
            grid = grid_of(run, **options)
            keys = (dict(zip(axes, key, strict=True)) for key in grid)
            labelled = list(zip(keys, compute_tasks(list(grid.values())), strict=True))
            if per_person or run.parameters.get("per_person"):
                people = pd.concat(_labelled(each.per_person(), labels) for labels, each in labelled)
                people = people[[*axes, *people.columns.drop(list(axes))]].reset_index(drop=True)
                if per_person:
                    return people
                run.publish(f"people_{grid_of.__name__}", people, decimals=12)
            return then(pd.DataFrame([labels | row for labels, each in labelled for row in each.rows]))

        return table

    return decorate


def _labelled(table: pd.DataFrame, labels: dict[str, Any]) -> pd.DataFrame:
    return table.assign(**{axis: label for axis, label in labels.items() if axis not in table})


def side_by_side(person: Any, outcomes: Mapping[str, Any], **rows: pd.DataFrame) -> pd.DataFrame:
    """A row per person: who they are, each table of features under its prefix, and the outcomes."""
    features = [table.add_prefix(f"{prefix}_").reset_index(drop=True) for prefix, table in rows.items()]
    return pd.concat([pd.DataFrame({"person": person}), *features], axis=1).assign(**outcomes)
