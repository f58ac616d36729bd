"""However the rows are laid out in memory, a classifier learns the same and leaves them alone."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.datasets import make_blobs

from locallearn import (
    L3SVM,
    AdaBoostMH,
    BetaSVM,
    CodeClassifier,
    LocalSVMCV,
    MulticlassSVM,
    MultiViewSVM,
    OverlapSVM,
    datasets,
)
from locallearn.divide import DivideAndConquer

MODELS = [
    L3SVM(4, 6, random_state=0),
    L3SVM(4, 6, similarity="rbf", C=10.0, random_state=0),
    DivideAndConquer(4, random_state=0),
    OverlapSVM(4, C=10.0, random_state=0),
    LocalSVMCV(random_state=0),
    MultiViewSVM([[0], slice(1, None)], 6, random_state=0),
    BetaSVM(noise=0.1, n_rounds=2),
]
MULTICLASS_MODELS = [MulticlassSVM(), AdaBoostMH(20), CodeClassifier()]
TWO_CLASSES = datasets.make_wave(200, random_state=0)
THREE_CLASSES = make_blobs(60, n_features=3, centers=3, cluster_std=3.0, random_state=0)
CASES = [
    *(pytest.param(model, *TWO_CLASSES, id=repr(model)) for model in MODELS + MULTICLASS_MODELS),
    *(pytest.param(model, *THREE_CLASSES, id=f"{model!r}, three") for model in MULTICLASS_MODELS),
]


def long_indices(X):
    matrix = sparse.csr_array(X)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int64), matrix.indptr.astype(np.int64)
    return matrix


def read_only(X):
    X.flags.writeable = False
    return X


@pytest.mark.parametrize(("model", "X", "y"), CASES)
@pytest.mark.parametrize(
    "convert",
    [np.float32, sparse.csr_matrix, sparse.coo_array, long_indices, read_only, np.asfortranarray],
)
def test_every_layout_gives_the_same_model_and_is_left_unchanged(model, X, y, convert):
    X = X.astype(np.float32).astype(np.float64)  # so that float32 loses nothing
    expected = clone(model).fit(X, y).decision_function(X)
    given = convert(X.copy())
    assert_allclose(clone(model).fit(given, y).decision_function(given), expected, atol=1e-7)
    assert_array_equal(given.toarray() if sparse.issparse(given) else given, X)
