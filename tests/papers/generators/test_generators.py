import sys
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import shortest_path
from sklearn.neighbors import kneighbors_graph

import recourse_lib as rl
from recourse_lib.base.schema import Column, Schema
from recourse_lib.papers.generators import face as face_module
from recourse_lib.papers.generators import latent
from recourse_lib.papers.generators.face import DensityFace, Face, Graph
from recourse_lib.papers.generators.growing_spheres import GrowingSpheres, LaugelSpheres
from recourse_lib.papers.generators.latent.clue import Clue
from recourse_lib.papers.generators.latent.training import LatentGenerator
from recourse_lib.papers.generators.registry import GENERATORS
from recourse_lib.papers.generators.wachter import Wachter
from recourse_lib.studies.hare.cohorts import CohortTask, encoded

PLANE = Schema((Column("a", False), Column("b", False), Column("c", True)))
LATENT = [name for name in GENERATORS if issubclass(GENERATORS.load(name), LatentGenerator)]


@cache
def trained(name, dataset):
    data, (rows, labels), _ = encoded(dataset)
    count = None if name in LATENT else 400
    return GENERATORS.load(name)().fit(data.schema, rows[:count], labels[:count], 7)


@cache
def rejected(dataset):
    return CohortTask(dataset, "ann", seed=7, people=12).compute()


@pytest.mark.parametrize("dataset", ["adult", "credit"])
@pytest.mark.parametrize("name", GENERATORS)
def test_every_answer_is_accepted_meets_the_constraints_repeats_and_ignores_batch_mates(name, dataset):
    model, schema, people = rejected(dataset).model, rejected(dataset).schema, rejected(dataset).people
    generator = trained(name, dataset)
    answers = generator(model, schema, people, 0)
    assert answers.found.sum() >= 6
    assert np.array_equal(model.accepts(answers.points), answers.found)
    assert np.array_equal(answers.points[:, schema.is_frozen], people[:, schema.is_frozen])
    assert np.isin(answers.points[:, schema.is_category], [0, 1]).all()
    assert ((answers.points >= 0) & (answers.points <= 1)).all()
    assert np.array_equal(answers.points[~answers.found], people[~answers.found])
    assert np.array_equal(generator(model, schema, people, 0).points, answers.points)
    assert np.allclose(generator(model, schema, people[::-3], 0).points, answers.points[::-3], rtol=0, atol=1e-9)


@pytest.mark.parametrize("dataset", ["adult", "credit"])
@pytest.mark.parametrize("name", LATENT)
def test_an_autoencoder_beats_the_column_means_and_different_people_get_different_advice(name, dataset):
    (_, _, (test, labels)), cohort, generator = encoded(dataset), rejected(dataset), trained(name, dataset)
    varied = np.unique(generator.autoencoder.varied.column)
    errors = ((generator.reconstruct(test, labels) - test) ** 2).mean(axis=0)
    assert (errors / test.var(axis=0))[varied].mean() < 0.5
    answers = generator(cohort.model, cohort.schema, cohort.people, 0)
    assert (
        len(np.unique(answers.points[answers.found][:, cohort.schema.is_free].round(3), axis=0))
        >= answers.found.sum() - 1
    )


def test_training_repeats_for_a_seed_and_a_run_that_diverges_is_named():
    data, train, _ = encoded("adult")
    again = Clue().fit(data.schema, *train, 7)
    assert np.array_equal(
        again.autoencoder.decoder.layers[0][0], trained("clue", "adult").autoencoder.decoder.layers[0][0]
    )
    with pytest.raises(ValueError, match=r"training diverged: .* learning rate of 1000"):
        Clue(rate=1000.0).fit(data.schema, *train, 7)


def test_the_gradient_through_a_decoder_is_that_of_finite_differences():
    from recourse_lib.papers.generators.latent.gradients import code_gradient

    autoencoder, people, rng = trained("cruds", "adult").autoencoder, rejected("adult").people, np.random.default_rng(0)
    codes, weights, step = (rng.normal(size=(len(people), width)) for width in (6, 13, 6))
    ends = [autoencoder.varied.soft_rows(autoencoder.outputs(codes + h * step, people), np) for h in (1e-7, -1e-7)]
    slopes = ((ends[0] - ends[1]) * weights).sum(axis=1) / 2e-7
    assert np.allclose((code_gradient(autoencoder)(codes, people, weights) * step).sum(axis=1), slopes, atol=1e-6)


@pytest.mark.parametrize("name", GENERATORS)
def test_a_schema_with_nothing_free_is_named(name, loan):
    model, person, schema = loan
    people = schema.table(schema.numbers(pd.DataFrame([person])), typed=True)
    advice = rl.advise(model, people, schema.freezing(schema.names), generator=name, data=people)
    assert advice.status.item() == "impossible" and "frozen" in advice.reason.item()


def test_without_jax_a_latent_generator_says_what_it_lacks(monkeypatch):
    monkeypatch.setitem(sys.modules, "jax", None)
    monkeypatch.delitem(sys.modules, f"{latent.__name__}.gradients", raising=False)
    monkeypatch.delattr(latent, "gradients", raising=False)
    with pytest.raises(ValueError, match="The latent generators need JAX"):
        Clue().fit(PLANE, np.random.default_rng(0).random((20, 3)), np.zeros(20), 0)


def test_laugels_spheres_come_near_the_l2_optimum_and_undo_a_needless_change(half_plane):
    person = np.array([[0.1, 0.1, 0.5]])
    assert 0.5 <= np.linalg.norm(LaugelSpheres()(half_plane([3, 4, 0], -3.2), PLANE, person, 0).points - person) < 0.52
    assert LaugelSpheres()(half_plane([1, 0, 0], -0.62), PLANE, person, 0).points[0, 1] == 0.1


def test_face_with_densities_goes_along_the_data_and_not_across_a_gap(half_plane):
    rng, model = np.random.default_rng(0), half_plane([1, 1, 0], -0.5)
    dense = np.column_stack([rng.uniform(0, 0.6, 900), rng.uniform(0, 0.01, 900), np.zeros(900)])
    nodes, person = Graph(PLANE, np.vstack([dense, [[0.2, 0.305, 0]]])), np.array([[0.2, 0.03, 0]])
    assert (
        Face(graph=nodes)(model, PLANE, person, 0).points[0, 1]
        > 0.3
        > 0.01
        > DensityFace(graph=nodes)(model, PLANE, person, 0).points[0, 1]
    )


@pytest.mark.parametrize("name", [name for name in GENERATORS if name not in LATENT])
def test_a_person_whom_only_a_frozen_feature_could_help_is_not_found(name, half_plane):
    people = np.array([[0.2, 0.2, 0.0], [0.2, 0.2, 0.7]])
    generator = GENERATORS.load(name)().fit(PLANE, np.random.default_rng(0).random((400, 3)), np.zeros(400), 0)
    answers = generator(half_plane([2, 2, 10], -9), PLANE, people, 0)
    assert answers.found.tolist() == [False, True]
    assert np.array_equal(answers.points[0], people[0])


def test_growing_spheres_comes_near_the_l1_optimum_and_leaves_the_range_only_as_published(half_plane):
    person = np.array([[0.1, 0.1, 0.5]])
    answer = GrowingSpheres()(half_plane([3, 1, 0], -1.9), PLANE, person, 0).points
    assert 0.5 <= np.abs(answer - person).sum() < 0.55
    assert GrowingSpheres(constrained=False)(half_plane([-1, 0, 0], -0.2), PLANE, person, 0).points[0, 0] <= -0.2


def test_wachter_stops_within_a_step_of_the_boundary(half_plane):
    answer = Wachter()(half_plane([4, 4, 0], -4), PLANE, np.array([[0.1, 0.2, 0.5]]), 0).points[0]
    assert 1 <= answer[:2].sum() < 1.021


def test_face_reaches_what_breadth_first_search_does(monkeypatch):
    monkeypatch.setattr(face_module, "NEIGHBOURS", 4)
    rng = np.random.default_rng(0)
    nodes, person = rng.random((300, 2)), rng.random((1, 2))
    edges = kneighbors_graph(np.vstack([person, nodes]), 4).toarray()
    edges[1:, 1:] = kneighbors_graph(nodes, 4).toarray()
    hops = shortest_path(edges, directed=False, unweighted=True, indices=0)[1:]
    assert np.array_equal(Graph(Schema(PLANE.columns[:2]), nodes).reachable(person)[0], hops <= 4)


def test_the_published_face_goes_anywhere_when_the_gate_is_shut(half_plane):
    nodes = np.random.default_rng(0).random((300, 3))
    model, person = half_plane([1, 1, 1], -2.4), np.zeros((1, 3))
    accepted = nodes[model.accepts(nodes)]
    assert np.array_equal(
        Face(2, Graph(PLANE, nodes))(model, PLANE, person, 0).points[0], accepted[accepted.sum(axis=1).argmin()]
    )
