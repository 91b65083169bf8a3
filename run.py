"""Set the project up if need be, then run it. Needs only Python 3.11 or later.

python run.py           reproduce both papers
python run.py test      lint, types, unit tests, and nbval on every notebook; --quick leaves out what runs notebooks
python run.py explore   open the published pages in a browser; it installs nothing
python run.py ARGS…     the same as `recourse ARGS…`
"""

import hashlib
import importlib.metadata
import importlib.util
import os
import subprocess
import sys
import venv
import webbrowser
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
CHECKS = [
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy"],
    ["pytest", "-qrfEs", "-n", "2", "--dist", "loadscope", "--nbval", "--nbval-current-env", "notebooks", "tests"],
]


def in_project_conda_environment() -> bool:
    installed = any(importlib.metadata.distributions(name="recourse-lib"))
    return installed and (Path(sys.prefix) / "conda-meta").is_dir()


def needed(arguments: list[str]) -> str:
    """What to install for this command."""
    if arguments[:1] == ["test"]:
        return ".[test]"
    if arguments[:1] == ["study"]:
        return ".[study]"
    return ".[dask]" if any(word.startswith("--scheduler") for word in arguments) else "."


def prepared_python(project: str) -> str:
    """The interpreter of an environment that holds this checkout with its pinned dependencies."""
    if in_project_conda_environment():
        return sys.executable
    python = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    # The folder counts too: a copied or moved environment still points at the old checkout.
    inputs = [os.fsencode(ROOT), *((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))]
    wanted, stamp = hashlib.sha256(b"".join(inputs)).hexdigest(), VENV / "installed.sha256"
    state, *present = stamp.read_text().split(" ") if python.exists() and stamp.exists() else [""]
    present = present if state == wanted else []
    if project in present or ".[test]" in present:
        return str(python)
    print("Setting up .venv; this happens once.", file=sys.stderr, flush=True)
    if not state:
        if not importlib.util.find_spec("ensurepip"):
            raise SystemExit("This Python cannot make environments. On Debian and Ubuntu, install python3-venv.")
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    install = ["uv", "pip", "install", "-q", "--python", str(python), "--compile-bytecode"]
    for step in (["pip", "install", "-q", "uv"], [*install, "-c", "constraints.txt", "-e", project]):
        if subprocess.run([python, "-m", *step], cwd=ROOT).returncode:
            raise SystemExit("Setting up failed; the installer's message is above. Run again to retry.")
    stamp.write_text(" ".join([wanted, ".", *present, project]))
    return str(python)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        raise SystemExit(f"This project needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments == ["explore"]:
        print(address := (ROOT / "reports" / "00_start_here.html").as_uri() + "#try-it")
        webbrowser.open(address)
        return 0
    python = prepared_python(needed(arguments))
    if arguments[:1] == ["test"]:
        checks = [*CHECKS[:-1], CHECKS[-1] + arguments[1:]]
        return int(any([subprocess.run([python, "-m", *check], cwd=ROOT).returncode for check in checks]))  # noqa: C419
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["reproduce", *arguments]
    command = [python, "-P", "-m", "recourse_lib.cli", *arguments]
    if os.name == "nt":
        return subprocess.run(command).returncode
    os.execv(python, command)  # so that Ctrl-C reaches the command alone


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
