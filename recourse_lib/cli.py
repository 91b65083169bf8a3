"""The `recourse` command."""

import argparse
import csv
import os
import shutil
import signal
import sys
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import NoReturn

from recourse_lib.core.errors import InputError, check_name, check_whole
from recourse_lib.core.files import write_atomically
from recourse_lib.lab.parameters import parse_value
from recourse_lib.lab.places import INSTALLED, NOTEBOOKS
from recourse_lib.lab.workers import default_workers

START_NOTEBOOK = "00_start_here.ipynb"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)

    def parse_strictly(self, arguments: Sequence[str]) -> argparse.Namespace:
        """A misspelt option is named first, since it is the likely cause of any other complaint."""
        flags = [flag for action in self._actions for flag in action.option_strings]
        for word in takewhile("--".__ne__, arguments):
            if word.startswith("--"):
                check_name("option", word.split("=")[0], flags)
        return self.parse_intermixed_args(arguments)


def _reproduce(arguments: Sequence[str]) -> int:
    parser = _Parser(prog="recourse reproduce", description=COMMANDS["reproduce"][1], allow_abbrev=False)
    add = parser.add_argument
    add("notebooks", nargs="*", metavar="NOTEBOOK", help="a name, or a folder such as icr")
    add("--profile", default="standard", help="smoke, standard (the default) or paper")
    add("--out", type=Path, metavar="DIR", help="default: reports/runs/PROFILE")
    add("--workers", type=parse_value, metavar="N", help="default: one per core, at most 8")
    add("--scheduler", metavar="ADDRESS", help="compute on this dask.distributed cluster")
    add("--publish", action="store_true", help="also write the run to reports/")
    setting = "set a parameter in every notebook that has it"
    add("-p", "--parameter", nargs=2, action="append", default=[], metavar=("NAME", "VALUE"), help=setting)
    chosen = parser.parse_strictly(arguments)
    workers = default_workers() if chosen.workers is None else check_whole("--workers", chosen.workers, 1)
    parameters = {"profile": chosen.profile} | {name: parse_value(value) for name, value in chosen.parameter}

    from recourse_lib.report.reproduce import reproduce  # nbconvert is slow to import

    outcomes, scorecard = reproduce(
        chosen.notebooks, parameters, chosen.out, workers, publish=chosen.publish, scheduler=chosen.scheduler
    )
    failed = [outcome for outcome in outcomes if outcome.error]
    for outcome in failed:
        print(f"{outcome.notebook.name} failed: {outcome.error}", file=sys.stderr)
    if failed and chosen.publish:
        print("Nothing was published, because a notebook failed.", file=sys.stderr)
    print(f"Scorecard: {scorecard}")
    return 1 if failed else 0


def _names(text: str) -> list[str]:
    return [name for name in next(csv.reader([text], skipinitialspace=True), []) if name]


def _advise(arguments: Sequence[str]) -> int:
    parser = _Parser(prog="recourse advise", description=COMMANDS["advise"][1], allow_abbrev=False)
    add = parser.add_argument
    add("table", type=Path, metavar="TABLE", help="a CSV, TSV, Excel or Parquet file")
    add("--target", required=True, metavar="COLUMN", help="the column that holds the outcome")
    add("--favourable", required=True, metavar="VALUE", help="the outcome that people want")
    add("--frozen", type=_names, action="extend", default=[], metavar="A,B", help="columns that nobody can change")
    add("--limit", type=parse_value, metavar="N", help="advise only the first N rejected people")
    add("--out", type=Path, metavar="FILE", help="default: standard output")
    add = parser.add_argument_group("where the file is ambiguous").add_argument
    add("--sheet", metavar="NAME", help="of a workbook")
    add("--encoding", metavar="NAME", help="of a text file, such as cp1250")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add(
        "--categories", type=_names, action="extend", default=[], metavar="A,B", help="columns whose numbers are labels"
    )
    chosen = parser.parse_strictly(arguments)
    limit = None if chosen.limit is None else check_whole("--limit", chosen.limit, 1)

    from recourse_lib.advice.spreadsheet import as_csv, check_output
    from recourse_lib.data.reading import Hints, read_table

    if chosen.out:
        check_output(chosen.out, chosen.table)
    source = read_table(
        chosen.table, chosen.target, Hints(chosen.sheet, chosen.encoding, chosen.decimal, chosen.categories)
    )

    from recourse_lib.advice.for_a_file import advise_table  # scikit-learn is slow to import

    table = advise_table(source, chosen.favourable, chosen.frozen, limit, lambda line: print(line, file=sys.stderr))
    if chosen.out:
        write_atomically(chosen.out.resolve(), as_csv(table, "\t" if chosen.out.suffix.lower() == ".tsv" else ","))
    else:
        sys.stdout.buffer.write(as_csv(table))
        sys.stdout.flush()
    return 0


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
    "advise": (_advise, "Train a model on your own table, and advise each person whom it rejects."),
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
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, OSError) as error:
        print(f"recourse: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        kept = " Finished cells are stored, and the next run reuses them." if command == "reproduce" else ""
        print(f"recourse: interrupted.{kept}", file=sys.stderr)
        return 130


if __name__ == "__main__":
    sys.exit(main())
