"""Every size has a limit or bounded memory. Each case runs in a process of its own, whose peak is measured."""

import subprocess
import sys

import pytest

from recourse_lib.cli import main

PREAMBLE = """
import inspect, numpy as np, pandas as pd, recourse_lib as rl
def wide(count):
    names = [f"x{n}" for n in range(count - 1)]
    def outcome(*values, **named): return 0.3 * sum([*values, *named.values()]) - 1
    outcome.__signature__ = inspect.Signature([inspect.Parameter(name, 1) for name in names])
    scm = rl.declare_scm({name: rl.Number(0, noise=1) for name in names} | {"y": rl.Binary(outcome)}, target="y")
    return scm, dict.fromkeys(names, 0.0)
table = pd.DataFrame(np.random.default_rng(0).random((99, 2)), columns=["a", "b"])
advisable = (lambda rows: (rows["a"] + rows["b"]) / 2, {"a": 0.1, "b": 0.1}, rl.Schema.infer(table))
"""
CASES = {
    "200 nodes": "assert rl.causal_recourse(*wide(200)).confidence.item() > 0.95",
    "a front of 50 nodes": "try: rl.recourse_front(*wide(50), max_cost=3)\n"
    "except ValueError as error: assert 'max_cost' in str(error)\nelse: assert False",
    "many evaluations": "assert rl.advise(*advisable, evaluations=10**8).status.item() == 'found'",
    "a large budget": "talk = rl.Dialogue(*advisable, 'hare', budget=2000); talk.tell(talk.ask(), 'a')",
}


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize("case", CASES)
def test_a_large_problem_stays_within_a_gigabyte(case):
    code = f"{PREAMBLE}{CASES[case]}\nprint(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    assert int(run.stdout) < 10**6  # kB


@pytest.mark.parametrize("name", ["repeats", "people"])
def test_an_absurd_experiment_is_refused(name, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert main(["reproduce", "claim_4_cost", "-p", name, "1000000000", "--out", str(tmp_path)]) == 2
    assert name in (message := capsys.readouterr().err) and "at most" in message
