import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path
from sklearn.neighbors import kneighbors_graph

from recourse_lib.core.schema import Column, Schema
from recourse_lib.core.seeds import streams_by_row
from recourse_lib.generators import face as face_module
from recourse_lib.generators.face import face
from recourse_lib.generators.growing_spheres import Rays, growing_spheres
from recourse_lib.generators.wachter import wachter

PLANE = Schema((Column("a", False), Column("b", False), Column("c", True)))


def spheres(model, schema, people, constrained=True):
    rays = [Rays.draw(schema, rng) for rng in streams_by_row(people)]
    return growing_spheres(model, schema, people, rays, constrained=constrained)


def graph(model, schema, people):
    return face(model, schema, people, np.random.default_rng(0).random((400, people.shape[1])))


@pytest.mark.parametrize("generator", [wachter, spheres, graph])
def test_every_answer_is_accepted_meets_the_constraints_and_ignores_batch_mates(generator, cohort):
    model, schema, people = cohort.model, cohort.schema, cohort.people
    answers = generator(model, schema, people)
    assert answers.found.sum() >= 6
    assert np.array_equal(model.accepts(answers.points), answers.found)
    assert np.array_equal(answers.points[:, schema.is_frozen], people[:, schema.is_frozen])
    assert np.isin(answers.points[:, schema.is_category], [0, 1]).all()
    assert ((answers.points >= 0) & (answers.points <= 1)).all()
    assert np.allclose(generator(model, schema, people[::-3]).points, answers.points[::-3])


@pytest.mark.parametrize("generator", [wachter, spheres, graph])
def test_a_person_whom_only_a_frozen_feature_could_help_is_not_found(generator, half_plane):
    people = np.array([[0.2, 0.2, 0.0], [0.2, 0.2, 0.7]])
    answers = generator(half_plane([2, 2, 10], -9), PLANE, people)
    assert answers.found.tolist() == [False, True]
    assert np.array_equal(answers.points[0], people[0])


def test_growing_spheres_comes_near_the_l1_optimum_and_leaves_the_range_only_as_published(half_plane):
    person = np.array([[0.1, 0.1, 0.5]])
    answer = spheres(half_plane([3, 1, 0], -1.9), PLANE, person).points
    assert 0.5 <= np.abs(answer - person).sum() < 0.55
    assert spheres(half_plane([-1, 0, 0], -0.2), PLANE, person, constrained=False).points[0, 0] <= -0.2


def test_wachter_stops_within_a_step_of_the_boundary(half_plane):
    answer = wachter(half_plane([4, 4, 0], -4), PLANE, np.array([[0.1, 0.2, 0.5]])).points[0]
    assert 1 <= answer[:2].sum() < 1.021


def test_face_reaches_what_breadth_first_search_does(monkeypatch):
    monkeypatch.setattr(face_module, "NEIGHBOURS", 4)
    rng = np.random.default_rng(0)
    nodes, person = rng.random((300, 2)), rng.random((1, 2))
    edges = kneighbors_graph(np.vstack([person, nodes]), 4).toarray()
    edges[1:, 1:] = kneighbors_graph(nodes, 4).toarray()
    hops = shortest_path(edges, directed=False, unweighted=True, indices=0)[1:]
    assert np.array_equal(face_module._reachable(person, nodes, None)[0], hops <= 4)


def test_the_published_face_goes_anywhere_when_the_gate_is_shut(half_plane):
    nodes = np.random.default_rng(0).random((300, 3))
    model, person = half_plane([1, 1, 1], -2.4), np.zeros((1, 3))
    accepted = nodes[model.accepts(nodes)]
    assert np.array_equal(face(model, PLANE, person, nodes, gate=2).points[0], accepted[accepted.sum(axis=1).argmin()])
