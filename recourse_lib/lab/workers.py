"""Where tasks are computed: in this process, in others on this machine, or on a Dask cluster."""

import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Any

import psutil
from joblib import cpu_count
from joblib.externals.loky import get_reusable_executor
from threadpoolctl import threadpool_limits

from recourse_lib.base import InputError, blaming
from recourse_lib.lab.plugins import importing_beside
from recourse_lib.lab.store import task_key
from recourse_lib.lab.task import Task

WORKERS_VARIABLE = "RECOURSE_WORKERS"
SCHEDULER_VARIABLE = "RECOURSE_SCHEDULER"
DEFAULT_WORKER_LIMIT = 8  # each worker holds about 300 MB
CONNECT_SECONDS = 5
IDLE_SECONDS = 60
CLUSTER_QUEUE = 128  # tasks in flight; each holds an open file here, and macOS allows 256 in all

# A Dask worker may have threads. They would share DEAP's random state, and Python 3.11's parser is not safe among them.
_ONE_AT_A_TIME = threading.Lock()


def default_workers() -> int:
    return int(os.environ.get(WORKERS_VARIABLE) or min(cpu_count(), DEFAULT_WORKER_LIMIT))


def work(task: Task, key: str, inputs: Sequence[Any]) -> Any:
    """What a worker does. It gets its inputs by value, and touches no file of the caller's."""
    with _ONE_AT_A_TIME, ExitStack() as plugins:
        if task_key(task) != key:
            raise InputError("A worker has other code, data or library versions than this run; install the same.")
        _use_one_thread(type(task).__module__)
        for plugin in task.plugins():
            plugins.enter_context(blaming(f"With the plug-in {plugin.name}"))
            if plugin.file:  # for an import inside one of its functions
                plugins.enter_context(importing_beside(plugin.file))
        return task.compute(*inputs)


@cache
def _use_one_thread(module: str) -> None:
    """More BLAS threads are several times slower, and change the last bits. Each `module` may have loaded another."""
    threadpool_limits(1)


class _ThisProcess(Executor):
    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(function(*arguments, **options))
        return future


def _end_with_parent(parent: int) -> None:
    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def local_workers(count: int) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many tasks to give it at a time. The processes are kept for the next call."""
    if count == 1:
        yield _ThisProcess(), 1
        return
    pool = get_reusable_executor(count, timeout=IDLE_SECONDS, initializer=_end_with_parent, initargs=(os.getpid(),))
    try:
        yield pool, 2 * count
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise


@contextmanager
def chosen_workers(tasks: int) -> Iterator[tuple[Executor, int]]:
    """The cluster that the environment names, or else local workers."""
    if address := os.environ.get(SCHEDULER_VARIABLE):
        with _connect(address) as client, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")  # inputs go by value, and a forest is large
            try:
                yield client.get_executor(pure=False), CLUSTER_QUEUE
            except Exception as error:
                if client.status == "running" and not isinstance(error, CancelledError):
                    raise
                raise InputError(f"Lost the Dask scheduler at {address}. Finished tasks are stored.") from None
    else:
        with local_workers(default_workers() if tasks > 1 else 1) as workers:
            yield workers


def check_cluster(address: str) -> None:
    """Stop if the scheduler cannot be reached. Workers may come later, as they do from a batch queue."""
    with _connect(address) as client:
        if not client.nthreads():
            print(f"The scheduler at {address} has no worker yet; the run will wait for one.", file=sys.stderr)


def _connect(address: str) -> Any:
    """A client of a running `dask scheduler`."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask; install this project with the extra "dask".') from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False, direct_to_workers=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {str(error).splitlines()[0]}.") from None
