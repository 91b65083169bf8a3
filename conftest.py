"""Tests and nbval get an empty result store, so that they check the code and not what it once stored."""

import os

import nbval.kernel
import pytest
from threadpoolctl import threadpool_limits

from recourse_lib.base.places import STORE_VARIABLE
from recourse_lib.lab import HANDOFF_VARIABLE
from recourse_lib.lab.workers import WORKERS_VARIABLE
from recourse_lib.report.kernels import ForkedKernel


class QuickKernels(nbval.kernel.KernelManager):
    """nbval gets the kernels that the runner uses."""

    def __init__(self, **options):
        super().__init__(**options)
        self.provisioner = ForkedKernel(kernel_spec=self.kernel_spec, parent=self)


nbval.kernel.KernelManager = QuickKernels


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only tests that need no browser, cluster or notebook")


def pytest_collection_modifyitems(config, items):
    def is_slow(item):
        fixtures = {"browser", "edited", "write_notebook"} & set(getattr(item, "fixturenames", ()))
        return fixtures or item.path.suffix == ".ipynb" or item.get_closest_marker("runs_notebooks")

    if config.getoption("--quick"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    # A hook, since nbval's kernels do not see fixtures.
    temporary = session.config._tmp_path_factory
    run = temporary.getbasetemp().parent if hasattr(session.config, "workerinput") else temporary.getbasetemp()
    os.environ[STORE_VARIABLE] = str(run / "store")  # one for all of xdist's workers, so that they share the work
    os.environ[HANDOFF_VARIABLE] = str(temporary.mktemp("handoff"))
    os.environ[WORKERS_VARIABLE] = "1"
    threadpool_limits(1)
