import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

import recourse_lib as rl
from recourse_lib.papers.classifiers.catalogue import CLASSIFIERS


@pytest.fixture(params=[("3var-causal", 1), ("3var-noncausal", 2), ("3var-causal-nonlinear", 3)])
def case(request):
    scm, seed = rl.load_scm(request.param[0]), request.param[1]
    table = scm.sample(500, seed).to_numpy()
    return table[:, :-1], table[:, -1], np.random.default_rng(seed).normal(size=(2000, 3)) * 2, seed


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
def test_our_mlp_is_scikit_learns(case):
    rows, labels, others, seed = case
    theirs = MLPClassifier((10, 10, 5), alpha=1e-5, random_state=seed).fit(rows, labels)
    ours = CLASSIFIERS["mlp"](seed).fit(rows, labels)
    assert np.allclose(ours.predict_proba(others), theirs.predict_proba(others), rtol=0, atol=1e-8)
