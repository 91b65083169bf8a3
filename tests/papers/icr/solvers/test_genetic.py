import random

import numpy as np
import pytest
from scipy.stats import ks_2samp

import recourse_lib as rl
from benchmarks.plain_deap import plain_search
from recourse_lib.papers.classifiers.fast_paths import as_classifier
from recourse_lib.papers.icr.methods import METHODS
from recourse_lib.papers.icr.problem import Problem
from recourse_lib.papers.icr.solvers import genetic, solve
from recourse_lib.papers.icr.solvers.selection import select
from recourse_lib.papers.icr.solvers.variation import GaSettings, draw_schedule


@pytest.mark.parametrize(
    ("setting", "method", "ga"),
    [
        (("3var-causal", "published", "logreg"), "ind-icr", GaSettings(40, 20)),  # crossover does the work
        (("5var-skill", "published", "forest"), "ce", GaSettings(60, 12)),  # mutation does
        (("7var-covid", "corrected", "forest"), "sub-icr", GaSettings(3, 20)),  # it stops in mid-course
    ],
)
def test_the_shortcuts_keep_the_distribution_of_the_plain_loop(make_world, setting, method, ga):
    scm, model, rejected = make_world(*setting)
    person, pool = rejected[scm.features].to_numpy(float)[:1], scm.sample(500)[scm.features].to_numpy(float)
    problem = Problem(scm, person, METHODS[method], as_classifier(model, scm.features), [0.9])
    plain = np.array([plain_search(problem, 0, pool, ga, seed) for seed in range(120)])
    fast = np.array([solve(problem, "ga", pool, ga, seed).cost.item() for seed in range(120)])
    assert ks_2samp(np.nan_to_num(plain, nan=99).round(6), np.nan_to_num(fast, nan=99).round(6)).pvalue > 0.01


def test_skipping_generations_changes_no_answer(world, monkeypatch):
    scm, model, rejected = world
    people, pool = rejected[scm.features].to_numpy(float)[:8], scm.sample(500)[scm.features].to_numpy(float)
    problem = Problem(scm, people, METHODS["ind-cr"], as_classifier(model, scm.features), [0.9])
    skipping = solve(problem, "ga", pool, GaSettings(150, 40), seed=1)
    monkeypatch.setattr(genetic._Evolution, "_skip_ahead", lambda self, alone: None)
    stepping = solve(problem, "ga", pool, GaSettings(150, 40), seed=1)
    assert np.array_equal(skipping.do, stepping.do, equal_nan=True)


@pytest.mark.parametrize(
    ("method", "genetic_solver"),
    [*((method, "ga") for method in METHODS), ("ind-icr", "nsga-ii"), ("sub-icr", "nsga-iii"), ("ce", "nsga-iii")],
)
def test_a_genetic_search_meets_the_target_and_never_beats_exact(world, method, genetic_solver):
    scm, model, rejected = world
    found, best = (
        rl.causal_recourse(scm, rejected[:6], method, confidence=0.85, model=model, solver=solver)
        for solver in (genetic_solver, "exact")
    )
    assert found.status.isin(["found", "already_met"]).all() and (found.confidence > 0.85).all()
    assert (found.cost >= best.cost).all()
    for column in scm.schema.columns:
        assert found.actions[column.name].dropna().between(column.low, column.high).all()


def test_a_run_of_the_papers_size_mutates_about_135_times():
    schedule = draw_schedule(GaSettings(600, 300), np.zeros(3, dtype=bool), np.random.default_rng(0))
    assert len(schedule.mutated) / 2 == pytest.approx(135, rel=0.2)
    crossovers, mutations = np.diff(schedule.crossover_bounds), np.diff(schedule.mutation_bounds)
    assert (schedule.copies[:, -1] + crossovers + mutations == 600).all()
    assert crossovers.mean() == pytest.approx(180, rel=0.01)


@pytest.mark.parametrize("solver", ["nsga-ii", "nsga-iii"])
def test_deaps_selectors_repeat_with_the_seed_and_leave_the_global_state_alone(make_world, solver):
    scm, model, rejected = make_world("3var-noncausal", "published", "logreg")

    def plan_after(global_seed, people, seed=4):
        random.seed(global_seed), np.random.seed(global_seed)  # noqa: NPY002
        plan = rl.causal_recourse(scm, people, "ce", model=model, solver=solver, seed=seed)
        assert random.random() == random.Random(global_seed).random()
        assert np.random.rand() == np.random.RandomState(global_seed).rand()  # noqa: NPY002
        return plan.actions

    first = plan_after(1, rejected[:8])
    assert plan_after(2, rejected[:8]).equals(first)
    assert plan_after(3, rejected[5:6]).equals(first[5:6])
    assert not plan_after(1, rejected[:8], seed=5).equals(first)


def test_only_the_last_front_is_the_selectors_to_decide():
    for seed in range(20):
        losses = np.random.default_rng(seed).integers(6, size=(40, 1)).astype(float)
        last = np.sort(losses, axis=0)[14]
        ahead, tied = np.flatnonzero(losses < last), np.flatnonzero(losses == last)
        by_last_front = [*ahead, *tied[select("nsga-ii", losses[tied], 15 - len(ahead), seed)]]
        assert sorted(select("nsga-ii", losses, 15, seed)) == sorted(by_last_front)
        assert sorted(losses[select("nsga-iii", losses, 15, seed)]) == sorted(losses[by_last_front])
