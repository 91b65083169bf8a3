import pytest

from recourse_lib.papers.hare.policies.replay import TorchNormals


@pytest.mark.parametrize(("count", "first"), [(3, [1.5410, -0.2934, -2.1788]), (16, [-1.1258, -1.1524, -0.2506])])
def test_the_draws_are_those_of_torch_randn_after_seed_0(count, first):
    assert TorchNormals(0).standard_normal((count,))[:3] == pytest.approx(first, abs=1e-4)
