import numpy as np
import pytest
from scipy.stats import ks_2samp

import recourse_lib as rl
from benchmarks.plain_deap import plain_search
from recourse_lib.core.classifiers import as_classifier
from recourse_lib.icr import genetic
from recourse_lib.icr.methods import METHODS
from recourse_lib.icr.problem import Problem
from recourse_lib.icr.solve import solve
from recourse_lib.icr.variation import Effort, draw_script


@pytest.mark.parametrize(
    ("setting", "method", "effort"),
    [
        (("3var-causal", "published", "logreg"), "ind-icr", Effort(40, 20)),  # crossover does the work
        (("5var-skill", "published", "forest"), "ce", Effort(60, 12)),  # mutation does
        (("7var-covid", "corrected", "forest"), "sub-icr", Effort(3, 20)),  # it stops in mid-course
    ],
)
def test_the_shortcuts_keep_the_distribution_of_the_plain_loop(make_world, setting, method, effort):
    scm, model, rejected = make_world(*setting)
    person, pool = rejected[scm.features].to_numpy(float)[:1], scm.sample(500)[scm.features].to_numpy(float)
    problem = Problem(scm, person, METHODS[method], as_classifier(model, scm.features), [0.9])
    plain = np.array([plain_search(problem, 0, pool, effort, seed) for seed in range(120)])
    fast = np.array([solve(problem, "ga", pool, effort, seed).cost.item() for seed in range(120)])
    assert ks_2samp(np.nan_to_num(plain, nan=99).round(6), np.nan_to_num(fast, nan=99).round(6)).pvalue > 0.01


def test_skipping_generations_changes_no_answer(world, monkeypatch):
    scm, model, rejected = world
    people, pool = rejected[scm.features].to_numpy(float)[:8], scm.sample(500)[scm.features].to_numpy(float)
    problem = Problem(scm, people, METHODS["ind-cr"], as_classifier(model, scm.features), [0.9])
    skipping = solve(problem, "ga", pool, Effort(150, 40), seed=1)
    monkeypatch.setattr(genetic._Evolution, "_skip_ahead", lambda self, alone: None)
    stepping = solve(problem, "ga", pool, Effort(150, 40), seed=1)
    assert np.array_equal(skipping.do, stepping.do, equal_nan=True)


@pytest.mark.parametrize("method", METHODS)
def test_the_genetic_search_meets_the_target_and_never_beats_exact(world, method):
    scm, model, rejected = world
    found, best = (
        rl.causal_recourse(scm, rejected[:6], method, confidence=0.85, model=model, solver=solver)
        for solver in ("ga", "exact")
    )
    assert found.status.isin(["found", "already_met"]).all() and (found.confidence > 0.85).all()
    assert (found.cost >= best.cost).all()
    for name, lever in scm.levers.items():
        assert found.actions[name].dropna().between(lever.low, lever.high).all()


def test_a_run_of_the_papers_size_mutates_about_135_times():
    script = draw_script(Effort(600, 300), np.full(3, 0.1), np.zeros(3, dtype=bool), np.random.default_rng(0))
    assert len(script.mutated) / 2 == pytest.approx(135, rel=0.2)
    crossovers, mutations = np.diff(script.crossover_bounds), np.diff(script.mutation_bounds)
    assert (script.copies[:, -1] + crossovers + mutations == 600).all()
    assert crossovers.mean() == pytest.approx(180, rel=0.01)
