"""What a reader meets who edits a notebook: a sentence in place of a traceback, and parameters that take effect."""

import ast
import warnings
from collections.abc import Callable
from typing import Any

import pandas as pd

from recourse_lib.base import InputError, Notice
from recourse_lib.lab import Run, assigned_names
from recourse_lib.show.sentences import listed, say


def require(condition: Any, sentence: str) -> None:
    """Stop, and say what to change."""
    if not condition:
        raise InputError(sentence)


def needs(runs: pd.DataFrame, **labels: Any) -> None:
    """Stop unless the experiment had each of these labels, such as `solver=["ga", "exact"]`."""
    for axis, wanted in labels.items():
        missing = [each for each in (wanted if isinstance(wanted, list) else [wanted]) if each not in set(runs[axis])]
        sentence = (
            f"What follows needs the {axis} {listed(missing)}. Add that to the experiment above, and run it again."
        )
        require(not missing, sentence)


def shorten_errors(shell: Any) -> None:
    def show(shell: Any, kind: type, error: BaseException, traceback: Any, tb_offset: Any = None) -> None:
        if kind is KeyboardInterrupt:
            error = KeyboardInterrupt("Finished tasks are stored. Run the cell again to go on from them.")
        brief = error.__cause__ is None  # a mistake in the reader's own code keeps its traceback
        shell.showtraceback((kind, error, traceback), exception_only=brief)

    shell.set_custom_exc((InputError, KeyboardInterrupt), show)


def print_notices() -> None:
    """What was assumed of a table is part of a notebook's story, so it shows without a warning's file and line."""
    show_others = warnings.showwarning

    def show(message: Any, category: type[Warning], *place: Any) -> None:
        if issubclass(category, Notice):
            print(message)
        else:
            show_others(message, category, *place)

    warnings.showwarning = show  # type: ignore[assignment]
    warnings.simplefilter("always", Notice)


class ParameterWatch:
    """After a cell that only sets parameters, `run` is made anew, so the cells below can be rerun at once."""

    def __init__(
        self,
        shell: Any,
        parameters: dict[str, Any],
        start: Callable[[dict[str, Any]], Run],
        after_any_cell: Callable[[], None],
    ) -> None:
        self.shell, self.parameters, self.start, self.after_any_cell = shell, parameters, start, after_any_cell
        for earlier in [each for each in shell.events.callbacks["post_run_cell"] if isinstance(each, ParameterWatch)]:
            shell.events.unregister("post_run_cell", earlier)
        shell.events.register("post_run_cell", self)

    def __call__(self, result: Any) -> None:
        self.after_any_cell()
        names = set(assigned_names(source := result.info.raw_cell or "")) if result and result.success else set()
        if not names or not names <= set(self.parameters) or any(map(_is_a_call, ast.walk(ast.parse(source)))):
            return
        now = self.parameters | {name: self.shell.user_ns[name] for name in names}
        if changed := [f"`{name} = {now[name]!r}`" for name in sorted(names) if now[name] != self.parameters[name]]:
            try:
                self.shell.user_ns["run"], self.parameters = self.start(now), now
            except InputError as error:
                say(f"**Nothing has changed.** {error}")
            else:
                say(f"From here on, {listed(changed)}. Run the cells below again.")


def _is_a_call(node: ast.AST) -> bool:
    return isinstance(node, ast.Call | ast.Subscript)
