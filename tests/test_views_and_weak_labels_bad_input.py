"""Awkward input gives MultiViewSVM and BetaSVM the right model, or an error with its cause."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.exceptions import ConvergenceWarning, NotFittedError

from locallearn import BetaSVM, MultiViewSVM

X, y = make_classification(80, 4, class_sep=1.5, random_state=0)


@pytest.fixture(
    params=[
        MultiViewSVM([[0, 1], slice(2, None)], 6, random_state=0),
        BetaSVM(noise=0.1, n_rounds=2),
    ],
    ids=lambda model: type(model).__name__,
)
def model(request):
    return clone(request.param)


def with_first(array, value):
    changed = array.astype(float)
    changed.flat[0] = value
    return changed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((with_first(X, np.nan), y), "X contains NaN"),
        ((with_first(X, np.inf), y), "X contains infinity"),
        ((X, with_first(y, np.nan)), "y contains NaN"),
        ((X, with_first(y, np.inf)), "y contains infinity"),
        ((X[:0], y[:0]), "X has 0 samples"),
        ((X, np.ones(80)), "y has only one class"),
        ((X, y, y), "y has only one class"),
        ((X, y[:-1]), "X has 80 rows but y has 79"),
        ((X * 1e200, y), "X has values too large"),
        ((X, y, -np.ones(80)), "sample_weight"),
        ((X, y, np.zeros(80)), "sample_weight"),
        ((X, y, np.ones(5)), "sample_weight"),
    ],
)
def test_unusable_data_is_named_and_leaves_no_model(model, arguments, message):
    model.fit(X, y)
    with pytest.raises(ValueError, match=message):
        model.fit(*arguments)
    with pytest.raises(NotFittedError):
        model.predict(X)


@pytest.mark.parametrize(
    ("name", "value"),
    {"C": 0, "loss": "log", "intercept": True, "scale": "minmax", "tol": 0, "max_iter": 0}.items(),
)
def test_unusable_parameters_are_named(model, name, value):
    with pytest.raises(ValueError, match=name):
        model.set_params(**{name: value}).fit(X, y)


@pytest.mark.parametrize("labels", [2 * y - 1, y > 0, np.where(y, "yes", "no"), pd.Series(y) * 3.0])
def test_labels_of_any_type_give_the_same_model(model, labels):
    expected = clone(model).fit(X, y)
    assert_allclose(model.fit(X, labels).coef_, expected.coef_, atol=1e-9)
    assert_array_equal(model.predict(X) == np.asarray(labels), expected.predict(X) == y)


@pytest.mark.parametrize(
    "changed",
    [np.column_stack([X, np.full(80, 0.1)]), X + np.array([1e8, 0, 0, 0]), X * [1, 1000, 1, 1]],
    ids=["constant", "shifted", "multiplied"],
)
def test_units_and_constant_columns_do_not_matter(model, changed):
    expected = clone(model).fit(X, y)
    assert expected.score(X, y) > 0.85
    assert_array_equal(model.fit(changed, y).predict(changed), expected.predict(X))


@pytest.mark.parametrize("C", [1e2, 1e8])
@pytest.mark.parametrize("model", [MultiViewSVM(), MultiViewSVM(similarity="linear"), BetaSVM()])
def test_the_intercept_is_free(model, C):
    x, labels = [[100], [101], [103], [104]], [0, 0, 1, 1]
    assert_array_equal(model.set_params(scale=None, C=C).fit(x, labels).predict(x), labels)


def test_integer_weights_are_repeated_rows(model):
    counts = np.random.default_rng(0).integers(0, 4, 80)
    model.set_params(intercept="penalized")  # a free one need not be unique
    model.set_params(tol=1e-10, **({"landmarks": X[:6]} if hasattr(model, "landmarks") else {}))
    weighted = clone(model).fit(X, y, counts)
    repeated = model.fit(X.repeat(counts, axis=0), y.repeat(counts))
    assert_allclose(weighted.decision_function(X), repeated.decision_function(X), atol=1e-4)


def test_reordered_columns_are_refused(model):
    frame = pd.DataFrame(X, columns=list("abcd"))
    assert list(model.fit(frame, y).feature_names_in_) == list("abcd")
    with pytest.raises(ValueError, match="same order"):
        model.predict(frame[list("bacd")])


def test_rows_are_predicted_alike_alone_and_together(model):
    alone = [model.fit(X, y).decision_function(X[[i]])[0] for i in range(3)]
    assert_allclose(alone, model.decision_function(X)[:3], atol=1e-10)


def test_stopping_short_warns_with_the_gap_and_a_remedy(model):
    model.set_params(**({"noise": 0} if hasattr(model, "noise") else {}))
    optimum = clone(model).fit(X, y).objective_
    with pytest.warns(ConvergenceWarning, match=r"gap of \d.*Raise max_iter"):
        model.set_params(max_iter=2).fit(X, y)
    assert 0 < model.objective_ - optimum <= model.duality_gap_


def test_sizes_beyond_memory_are_refused(model):
    with pytest.raises(MemoryError, match="too many columns"):
        model.fit(sparse.eye_array(10_000, 10**9, format="csr"), np.arange(10_000) % 2)
