import sys

from recourse_lib.cli import main

sys.exit(main())
