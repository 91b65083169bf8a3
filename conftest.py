"""Tests and nbval get an empty result store, so that they check the code and not what it once stored."""

import os

import pytest
from threadpoolctl import threadpool_limits

from recourse_lib.core.places import STORE_VARIABLE
from recourse_lib.lab import HANDOFF_VARIABLE
from recourse_lib.lab.workers import WORKERS_VARIABLE


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    # A hook, since nbval's kernels do not see fixtures.
    temporary = session.config._tmp_path_factory
    os.environ[STORE_VARIABLE] = str(temporary.mktemp("store"))
    os.environ[HANDOFF_VARIABLE] = str(temporary.mktemp("handoff"))
    os.environ[WORKERS_VARIABLE] = "1"
    threadpool_limits(1)
