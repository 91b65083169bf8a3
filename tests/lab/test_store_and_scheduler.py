import errno
import os
from dataclasses import dataclass

import pytest

from recourse_lib.base.places import STORE_VARIABLE
from recourse_lib.lab import Task, compute_tasks
from recourse_lib.lab.fingerprint import code_fingerprint
from recourse_lib.lab.store import Store, task_key

COMPUTED = []


@dataclass(frozen=True)
class Number(Task):
    value: int

    def compute(self):
        COMPUTED.append(self)
        return self.value


@dataclass(frozen=True)
class Sum(Task):
    terms: tuple

    def compute(self, *terms):
        COMPUTED.append(self)
        return sum(terms)


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv(STORE_VARIABLE, str(tmp_path / "store"))
    COMPUTED.clear()
    return tmp_path / "store"


def test_shared_work_is_done_once_and_a_rerun_does_none():
    tasks = [Sum((Number(1), Number(2))), Sum((Number(2), Sum((Number(1), Number(2)))))]
    assert compute_tasks(tasks) == compute_tasks(tasks) == [3, 5]
    assert len(COMPUTED) == 4


@pytest.mark.parametrize("damage", [lambda data: data[:-3], lambda data: b"", lambda data: data[:-2] + b"\x09."])
def test_a_damaged_entry_is_computed_again(store, damage):
    task = Sum((Number(1), Number(2)))
    compute_tasks([task])
    entry = store / task_key(task)
    entry.write_bytes(damage(entry.read_bytes()))
    assert compute_tasks([task]) == [3]
    assert COMPUTED[3:] == [task]


def test_a_sweep_spares_a_file_that_a_live_process_is_writing(store):
    Store(store)["key"] = 1
    for writer in (os.getppid(), 2**22 + 1):
        (store / f"other.{writer}.partial").touch()
    (store / "notes.partial").touch()
    Store(store).sweep()
    assert {path.name for path in store.iterdir()} == {"key", "notes.partial", f"other.{os.getppid()}.partial"}


def test_the_fingerprint_follows_code_and_data_but_not_prose(tmp_path):
    package = tmp_path / "toy"
    (package / "deep" / "tables").mkdir(parents=True)
    files = {
        "task.py": "from toy.deep import rule",
        "deep/rule.py": "RATE = 1",
        "deep/tables/a.csv": "1",
        "deep/__init__.py": "",
        "other.py": "",
    }

    def fingerprint(changes):
        for name, text in (files | changes).items():
            (package / name).write_text(text)
        code_fingerprint.cache_clear()
        return code_fingerprint("toy.task", tmp_path, "toy")

    before = fingerprint({})
    assert fingerprint({"deep/rule.py": '"""Why."""\nRATE  =  1  # so', "other.py": "X = 2"}) == before
    assert fingerprint({"deep/rule.py": "RATE = 2"}) != before
    assert fingerprint({"deep/tables/a.csv": "2"}) != before
    assert fingerprint({"deep/__init__.py": "RATE = 2"}) != before


def test_a_file_system_without_locks_still_gives_the_results(monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr("fcntl.flock", unsupported)
    assert compute_tasks([Sum((Number(1), Number(2)))]) == [3]


def test_a_pickle_that_someone_else_stored_is_never_loaded(store, monkeypatch):
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr("recourse_lib.lab.store.users_secret", lambda: b"someone else's")
        Store(store)[task_key(Number(1))] = "theirs"
    monkeypatch.setattr("pickle.loads", pytest.fail)
    with pytest.raises(KeyError):
        Store(store)[task_key(Number(1))]
