"""Run the tests in a fresh environment: on another Python, or at the lowest versions that pyproject.toml allows.

    python scripts/test_elsewhere.py --python 3.13 [options of pytest]
    python scripts/test_elsewhere.py --lowest [options of pytest]

`--python` takes a version or a path, as uv does. At the lowest versions every notebook must run, but its outputs are
not compared: they are those of `constraints.txt`, and other versions grow other forests and round otherwise.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--lowest", action="store_true")
    options, for_pytest = parser.parse_known_args()
    uv = [sys.executable, "-m", "uv", "-q"]
    versions = ["--resolution", "lowest-direct"] if options.lowest else ["-c", "constraints.txt"]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*uv, "venv", "--python", options.python, folder], check=True)
        install = ["pip", "install", "--python", folder, "--compile-bytecode", *versions, "--extra", "test"]
        subprocess.run([*uv, *install, "-r", "pyproject.toml", "-e", "."], cwd=ROOT, check=True)
        python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
        nbval = "--nbval-lax" if options.lowest else "--nbval"
        tests = ["pytest", "-qrfEs", "-n", "2", "--dist", "loadscope", nbval, "--nbval-current-env"]
        return subprocess.run([python, "-m", *tests, *(for_pytest or ["notebooks", "tests"])], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
