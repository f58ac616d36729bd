"""Awkward input gives the right model, or an error that names the cause."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning, NotFittedError

from locallearn import L3SVM, LocalSVMCV, OverlapSVM, datasets
from locallearn.divide import DivideAndConquer

X, y = datasets.make_xor(200, random_state=0)
X_test, y_test = datasets.make_xor(300, random_state=1)


@pytest.fixture(
    params=[
        L3SVM(4, 6),
        L3SVM(4, 6, similarity="rbf", C=10.0),
        DivideAndConquer(4),
        OverlapSVM(4, C=10.0),
        LocalSVMCV(),
    ],
    ids=repr,
)
def model(request):
    return clone(request.param).set_params(random_state=0)


def with_first(array, value):
    changed = array.astype(float)
    changed.flat[0] = value
    return changed


@pytest.mark.parametrize(
    ("inputs", "labels", "message"),
    [
        (with_first(X, np.nan), y, "X contains NaN"),
        (with_first(X, np.inf), y, "X contains infinity"),
        (X, with_first(y, np.nan), "y contains NaN"),
        (X[:0], y[:0], "X has 0 samples"),
        (X, np.ones(200), "y has only one class"),
        (X, y[:-1], "X has 200 rows but y has 199"),
        (X * 1e200, y, "X has values too large"),
    ],
)
def test_unusable_data_is_named(model, inputs, labels, message):
    with pytest.raises(ValueError, match=message):
        model.fit(inputs, labels)


@pytest.mark.parametrize(
    "weights", [-np.ones(200), np.zeros(200), np.ones(5), with_first(np.ones(200), np.nan)]
)
@pytest.mark.parametrize("kind", [L3SVM, OverlapSVM, LocalSVMCV])
def test_unusable_weights_are_named(kind, weights):
    with pytest.raises(ValueError, match="sample_weight"):
        kind().fit(X, y, weights)


@pytest.mark.parametrize(
    "setting",
    [
        {"n_clusters": 0},
        {"n_clusters": 2.5},
        {"n_landmarks": "many"},
        {"similarity": "poly"},
        {"similarity": lambda a, b: a},
        {"similarity": lambda a, b: np.full((len(a), len(b)), np.nan)},
        {"gamma": -1},
        {"landmarks": "best"},
        {"landmarks": np.ones((3, 5))},
        {"landmarks": "pca", "similarity": "rbf"},
        {"clusters": [[0.0, np.nan]]},
        {"C": 0},
        {"C": np.inf},
        {"loss": "log"},
        {"intercept": True},
        {"scale": "minmax"},
        {"normalize": "yes"},
        {"tol": 0},
        {"max_iter": 0},
    ],
    ids=lambda setting: next(iter(setting)),
)
def test_unusable_parameters_are_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        L3SVM(**setting).fit(X, y)


@pytest.mark.parametrize(
    "labels", [(y > 0).astype(int), y > 0, np.where(y > 0, "yes", "no"), pd.Series(y)[::1] * 3]
)
def test_labels_of_any_type_give_the_same_model(model, labels):
    expected = clone(model).fit(X, y)
    scores = model.fit(X, labels).decision_function(X_test)
    assert_allclose(scores, expected.decision_function(X_test), atol=1e-9)
    assert_array_equal(model.predict(X) == np.asarray(labels), expected.predict(X) == y)


@pytest.mark.parametrize(
    "change",
    [
        lambda X: np.column_stack([X, np.full(len(X), 0.1)]),
        lambda X: X + np.array([1e8, 0]),
        lambda X: X * [1, 1000],
    ],
    ids=["constant", "shifted", "multiplied"],
)
def test_units_and_constant_columns_do_not_matter(model, change):
    expected = clone(model).fit(X, y).score(X_test, y_test)
    assert expected > 0.9
    assert model.fit(change(X), y).score(change(X_test), y_test) == pytest.approx(
        expected, abs=0.01
    )


@pytest.mark.parametrize("C", [1e2, 1e4, 1e8])
@pytest.mark.parametrize("loss", ["hinge", "squared_hinge"])
def test_the_intercept_is_free(C, loss):
    x, labels = [[100], [101], [103], [104]], [0, 0, 1, 1]
    assert_array_equal(L3SVM(1, scale=None, C=C, loss=loss).fit(x, labels).predict(x), labels)


@pytest.mark.parametrize("landmarks", ["random", "kmeans", "pca", "greedy"])
def test_more_cells_or_landmarks_than_distinct_points_are_reduced(landmarks):
    corners = np.tile([[1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0]], (10, 1))
    labels = corners.prod(axis=1)
    with pytest.warns(UserWarning) as caught:
        model = L3SVM(10**9, 10**9, landmarks=landmarks, random_state=0).fit(corners, labels)
    assert [str(w.message).partition("=")[0] for w in caught] == ["n_clusters", "n_landmarks"]
    assert len(model.cluster_centers_) == 4
    assert len(model.landmarks_) <= 4
    assert model.score(corners, labels) == 1


@pytest.mark.parametrize("landmarks", ["random", "kmeans", "pca", "greedy"])
def test_identical_rows_give_the_majority(landmarks):
    model = L3SVM(landmarks=landmarks).fit(np.ones((5, 3)), [0, 1, 1, 1, 0])
    assert model.predict([[1, 1, 1]]) == [1]


def test_cells_with_one_class_or_no_points():
    centres = [[0.5, 0.5], [-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [50, 50]]
    model = L3SVM(clusters=centres, C=100.0, random_state=0).fit(X, y)
    assert model.score(X_test, y_test) > 0.95
    assert_array_equal(model.coef_[0, 4], 0)
    assert_allclose(model.decision_function([[50, 50]]), model.intercept_)


@pytest.mark.parametrize("similarity", ["linear", "rbf"])
@pytest.mark.parametrize("loss", ["hinge", "squared_hinge"])
def test_integer_weights_are_repeated_rows(similarity, loss):
    counts = np.random.default_rng(0).integers(0, 4, len(y))
    model = L3SVM(clusters=X[:3], landmarks=X[3:9], similarity=similarity, loss=loss, tol=1e-10)
    weighted = clone(model).fit(X, y, counts)
    repeated = model.fit(X.repeat(counts, axis=0), y.repeat(counts))
    assert_allclose(weighted.decision_function(X), repeated.decision_function(X), atol=1e-4)


def test_reordered_columns_are_refused(model):
    frame = pd.DataFrame(X, columns=["a", "b"])
    assert list(model.fit(frame, y).feature_names_in_) == ["a", "b"]
    with pytest.raises(ValueError, match="same order"):
        model.predict(frame[["b", "a"]])


def test_rows_are_predicted_alike_alone_and_together(model):
    model.fit(X, y)
    alone = [model.decision_function(row[np.newaxis])[0] for row in X_test[:20]]
    assert_allclose(alone, model.decision_function(X_test)[:20], atol=1e-10)


def test_stopping_short_warns_with_the_gap_and_a_remedy():
    with pytest.warns(ConvergenceWarning, match=r"gap of \d.*Raise max_iter"):
        model = L3SVM(max_iter=2, random_state=0).fit(X, y)
    optimum = L3SVM(random_state=0).fit(X, y).objective_
    assert 0 < model.objective_ - optimum <= model.duality_gap_


def test_sizes_beyond_memory_are_refused():
    many = np.arange(2_000_000.0)[:, np.newaxis]
    with pytest.raises(MemoryError, match="Lower n_landmarks"):
        L3SVM(n_landmarks=10**6, similarity="rbf").fit(many, np.arange(len(many)) % 2)
    with pytest.raises(MemoryError, match="too many columns"):
        L3SVM().fit(sparse.eye_array(10_000, 10**9, format="csr"), np.arange(10_000) % 2)


def test_a_failed_fit_leaves_no_half_made_model():
    model = L3SVM(random_state=0).fit(X, y)
    with pytest.raises(ValueError, match="similarity"):
        model.set_params(similarity=lambda a, b: a).fit(X, y)
    with pytest.raises(NotFittedError):
        model.predict(X)
