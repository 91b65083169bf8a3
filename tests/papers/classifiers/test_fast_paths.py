import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from recourse_lib.base.models.arrays import Classifier
from recourse_lib.papers.classifiers.fast_paths import as_classifier

FEATURES = ["a", "b", "c"]


@pytest.mark.parametrize("columns", [FEATURES, ["c", "a", "b"], ["c", "a"]])
@pytest.mark.parametrize(
    "kind",
    [
        LogisticRegression,
        lambda: RandomForestClassifier(10, random_state=0),
        AdaBoostClassifier,
        lambda: CalibratedClassifierCV(SVC(), ensemble=False),
    ],
)
def test_the_fast_paths_agree_with_predict_proba(kind, columns):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(400, 3)).round(1), columns=FEATURES)
    model = kind().fit(table[columns], (table["a"] - table["c"] + rng.normal(size=400) > 0).astype(int))
    # Multiples of 0.05 fall exactly on the forest's thresholds, and ten trees often tie at 0.5.
    rows = pd.DataFrame(rng.integers(-40, 40, (5000, 3)) / 20, columns=FEATURES)
    fast = as_classifier(model, FEATURES)
    assert type(fast) is not Classifier
    assert np.array_equal(fast.accepts(rows.to_numpy()), model.predict_proba(rows[columns])[:, 1] >= 0.5)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("forest", "a str is neither"),
        (LogisticRegression().fit([[0, 0], [1, 1]], [0, 1]), "takes 2 features, but there are 3"),
        (LogisticRegression().fit(np.eye(3), ["no", "yes", "no"]), "one of the model's classes"),
        (LogisticRegression().fit(pd.DataFrame({"aa": [0, 1]}), [0, 1]), "Unknown model input 'aa'"),
    ],
)
def test_a_model_that_does_not_fit_is_named(model, message):
    with pytest.raises(ValueError, match=message):
        as_classifier(model, FEATURES)
