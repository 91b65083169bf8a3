"""What every notebook would load for itself. The process that kernels are forked from imports this once."""

import gc
import os
import sys
from contextlib import suppress

from recourse_lib.report.forking import INLINE_FIGURES

os.environ.update(INLINE_FIGURES)

with suppress(Exception):  # a notebook will meet the same error, and its page will show it
    import ipykernel.kernelapp  # noqa: F401
    import numpy as np

    import recourse_lib.notebook  # noqa: F401
    from recourse_lib.base.compiled import hash_rows
    from recourse_lib.lab.fingerprint import code_fingerprint

    hash_rows(np.zeros((1, 1), dtype=np.int64))  # Numba loads most of itself at the first call
    # Now, so that the store's keys describe the code that was loaded, even if its files change during the run.
    for module in [name for name in sys.modules if name.startswith(("recourse_lib.studies.", "recourse_lib.notebook"))]:
        code_fingerprint(module)
gc.freeze()
