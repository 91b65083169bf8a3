"""Time and peak memory of a whole run from an empty store, all its processes together.

python -m benchmarks.memory [options of `recourse reproduce`]
"""

import os
import sys
import tempfile
import time
from contextlib import suppress

import psutil

from recourse_lib.core.places import STORE_VARIABLE


def main() -> int:
    with tempfile.TemporaryDirectory() as store:
        command = [sys.executable, "-m", "recourse_lib.cli", "reproduce", *sys.argv[1:]]
        started, peak = time.perf_counter(), 0
        run = psutil.Popen(command, env=os.environ | {STORE_VARIABLE: store})
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in [run, *run.children(recursive=True)]))
            time.sleep(0.2)
    print(f"{(time.perf_counter() - started) / 60:.1f} minutes; peak resident memory {peak / 1e9:.2f} GB")
    return run.returncode


if __name__ == "__main__":
    sys.exit(main())
