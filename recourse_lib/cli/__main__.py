import sys
from pathlib import Path

from recourse_lib.base.places import PACKAGE
from recourse_lib.cli import main

# `python -m` looks in the current folder first, where a user's script may be named as a standard module is.
if Path(sys.path[0]).resolve() == Path.cwd() != PACKAGE.parent:
    del sys.path[0]
sys.exit(main())
