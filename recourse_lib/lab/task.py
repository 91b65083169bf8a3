"""A task is one unit of an experiment: a frozen dataclass that says all that its result depends on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from recourse_lib.lab.plugins import Choice


@dataclass(frozen=True)
class Task:
    """A field that holds a task, or a tuple of tasks, is a dependency: `compute` gets their results in order."""

    compute: ClassVar[Callable[..., Any]]

    def _held(self, kind: type) -> list[Any]:
        flat = (each for value in vars(self).values() for each in (value if isinstance(value, tuple) else (value,)))
        return [each for each in flat if isinstance(each, kind)]

    def needs(self) -> list["Task"]:
        return self._held(Task)

    def part(self) -> tuple["Task", list[str]]:
        """A quicker task that gives some of this one's rows, and the columns that tell which."""
        return self, []

    def plugins(self) -> set[Choice]:
        """A caller's own code that this task may run, directly or through what it needs."""
        return {each for each in self._held(Choice) if each.pickled}.union(*(need.plugins() for need in self.needs()))
