"""The `recourse` command."""

import argparse
import os
import shutil
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from recourse_lib.core.errors import InputError, check_name, check_whole
from recourse_lib.lab.grid import default_workers
from recourse_lib.lab.parameters import parse_value
from recourse_lib.lab.places import INSTALLED, NOTEBOOKS

START_NOTEBOOK = "00_start_here.ipynb"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _reproduce(arguments: Sequence[str]) -> int:
    parser = _Parser(prog="recourse reproduce", description=COMMANDS["reproduce"][1], allow_abbrev=False)
    options = [
        parser.add_argument("notebooks", nargs="*", metavar="NOTEBOOK", help="a name, or a folder such as icr"),
        parser.add_argument("--profile", default="standard", help="smoke, standard (the default) or paper"),
        parser.add_argument("--out", type=Path, metavar="DIR", help="default: reports/runs/PROFILE"),
        parser.add_argument("--workers", type=parse_value, metavar="N", help="default: one per core, at most 8"),
        parser.add_argument("--publish", action="store_true", help="also write the run to reports/"),
        parser.add_argument(
            *("-p", "--parameter"),
            nargs=2,
            action="append",
            default=[],
            metavar=("NAME", "VALUE"),
            help="set a parameter in every notebook that has it",
        ),
    ]
    chosen, unknown = parser.parse_known_intermixed_args(arguments)
    for word in unknown:
        check_name("option", word.split("=")[0], [flag for option in options for flag in option.option_strings])
    workers = default_workers() if chosen.workers is None else check_whole("--workers", chosen.workers, 1)
    parameters = {"profile": chosen.profile} | {name: parse_value(value) for name, value in chosen.parameter}

    from recourse_lib.report.reproduce import reproduce  # nbconvert is slow to import

    outcomes, scorecard = reproduce(chosen.notebooks, parameters, chosen.out, workers, publish=chosen.publish)
    failed = [outcome for outcome in outcomes if outcome.error]
    for outcome in failed:
        print(f"{outcome.notebook.name} failed: {outcome.error}", file=sys.stderr)
    if failed and chosen.publish:
        print("Nothing was published, because a notebook failed.", file=sys.stderr)
    print(f"Scorecard: {scorecard}")
    return 1 if failed else 0


def _lab(arguments: Sequence[str]) -> int:
    parser = _Parser(prog="recourse lab", description=COMMANDS["lab"][1], epilog="Other options go to JupyterLab.")
    _, for_jupyter = parser.parse_known_args(arguments)
    start = NOTEBOOKS / START_NOTEBOOK
    if INSTALLED:
        # JupyterLab saves as you go, so work on a copy and never replace a notebook that is already there.
        for notebook in NOTEBOOKS.rglob("*.*"):
            if not (copy := Path("notebooks") / notebook.relative_to(NOTEBOOKS)).exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(notebook, copy)
        start = Path("notebooks", START_NOTEBOOK).resolve()
    where = [
        f"--ServerApp.root_dir={start.parents[1]}",
        f"--LabApp.default_url=/lab/tree/notebooks/{start.name}",
    ]
    os.execv(sys.executable, [sys.executable, "-m", "jupyterlab", *where, *for_jupyter])


COMMANDS = {
    "reproduce": (_reproduce, "Run the notebooks, and write their pages and a scorecard."),
    "lab": (_lab, "Open JupyterLab on the start notebook."),
}


def main(arguments: Sequence[str] | None = None) -> int:
    command, *rest = (sys.argv[1:] if arguments is None else arguments) or ["--help"]
    if command in ("-h", "--help"):
        print("usage: recourse COMMAND [--help]\n", *(f"  {n:<11}{c[1]}" for n, c in COMMANDS.items()), sep="\n")
        return 0
    # Being told to end, or losing the terminal, cleans up just as Ctrl-C does.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and (name == "SIGINT" or signal.getsignal(getattr(signal, name)) == signal.SIG_DFL):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        return COMMANDS[check_name("command", command, COMMANDS)][0](rest)
    except (InputError, OSError) as error:
        print(f"recourse: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("recourse: interrupted. Finished cells are stored, and the next run reuses them.", file=sys.stderr)
        return 130


if __name__ == "__main__":
    sys.exit(main())
