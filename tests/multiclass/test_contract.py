"""scikit-learn's contract and bad input, for the three classifiers together."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import make_blobs
from sklearn.utils.estimator_checks import check_estimator

from locallearn import AdaBoostMH, CodeClassifier, MulticlassSVM

X, y = make_blobs(60, n_features=3, centers=3, cluster_std=3.0, random_state=0)


@pytest.fixture(params=[MulticlassSVM(), AdaBoostMH(20), CodeClassifier()], ids=repr)
def model(request):
    return clone(request.param)


@pytest.mark.filterwarnings("ignore")
def test_scikit_learn_checks(model):
    reason = "It compares to 1e-7, beyond the default tol; test_svm.py checks weights."
    inexact = {f"check_sample_weight_equivalence_on_{k}_data": reason for k in ("dense", "sparse")}
    check_estimator(model, expected_failed_checks=inexact)


@pytest.mark.parametrize(
    ("inputs", "labels", "message"),
    [
        (X * np.nan, y, "X contains NaN"),
        (abs(X) * np.inf, y, "X contains infinity"),
        (X[:0], y[:0], "X has 0 samples"),
        (X, 0 * y, "y has only one class"),
        (X, y[1:], "X has 60 rows but y has 59"),
    ],
)
def test_bad_data_are_named(model, inputs, labels, message):
    with pytest.raises(ValueError, match=message):
        model.fit(inputs, labels)


def test_the_type_of_the_labels_changes_nothing(model):
    expected = model.fit(X, np.where(y > 0, 1, -1)).decision_function(X)
    for labels in (y > 0, (y > 0).astype(int), pd.Series(np.where(y > 0, "yes", "no"))):
        np.testing.assert_array_equal(model.fit(X, labels).decision_function(X), expected)


def test_units_and_constant_columns_change_nothing(model):
    changed = np.column_stack([X * [1, 1000, 1] + [1e8, 0, 0], np.full(len(X), 7.0)])
    expected = model.fit(X, y).predict(X)
    np.testing.assert_array_equal(model.fit(changed, y).predict(changed), expected)


def test_reordered_columns_are_refused(model):
    frame = pd.DataFrame(X, columns=list("abc"))
    with pytest.raises(ValueError, match="same order"):
        model.fit(frame, y).predict(frame[list("cba")])


def test_a_batch_equals_its_rows(model):
    batch = model.fit(X, y).class_scores(X[:5])
    np.testing.assert_allclose([model.class_scores([row])[0] for row in X[:5]], batch)
