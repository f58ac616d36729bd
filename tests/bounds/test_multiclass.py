import itertools

import numpy as np
import pytest

from locallearn.bounds import multiclass, ramp_risk

SETTING = {"risk": 0.1, "complexity": 0.01, "n_classes": 5, "rho": 0.5, "m": 200, "delta": 0.05}


def exact_complexity(functions):
    m = functions.shape[1]
    signs = np.array(list(itertools.product([-1, 1], repeat=m)))
    return (signs @ functions.T).max(axis=1).mean() / m


@pytest.mark.parametrize("seed", range(10))
def test_the_complexity_of_a_maximum_is_at_most_the_sum(seed):
    classes = np.random.default_rng(seed).normal(size=(3, 3, 7))
    maxima = np.array([np.max(choice, axis=0) for choice in itertools.product(*classes)])
    assert 0 < exact_complexity(maxima) <= sum(map(exact_complexity, classes))


@pytest.mark.parametrize("seed", range(10))
def test_the_middle_term_covers_twice_the_complexity_of_the_ramp_losses(seed):
    rng = np.random.default_rng(seed)
    models, labels, rho = rng.normal(size=(20, 8, 3)), rng.integers(3, size=8), 2.0
    losses = [np.clip(1 - multiclass.margins(scores, labels) / rho, 0, 1) for scores in models]
    complexity = exact_complexity(models.transpose(0, 2, 1).reshape(-1, 8))
    with_term, without = (
        multiclass.margin_bound(0, 8, 0.5, complexity=c, n_classes=3, rho=rho)
        for c in (complexity, 0)
    )
    assert 2 * exact_complexity(np.array(losses)) <= with_term - without


def test_the_complexity_from_norms_covers_the_exact_one():
    X = np.random.default_rng(0).normal(size=(10, 3))
    signs = np.array(list(itertools.product([-1, 1], repeat=10)))
    exact = 2 * np.linalg.norm(signs @ X, axis=1).mean() / 10
    bound = multiclass.complexity_from_norms(
        10, weight_norm=2, kappa=np.sqrt((X**2).sum(axis=1).mean())
    )
    assert exact <= bound <= np.sqrt(2) * exact  # the Khintchine-Kahane inequality


def test_margins_and_ramp_by_hand():
    scores = np.array([[3.0, 1, 2], [3, 1, 2], [1, 1, 0], [0, 4, 0]])
    margins = multiclass.margins(scores, [0, 1, 0, 1])
    assert margins.tolist() == [1, -2, 0, 4]
    assert scores[0, 0] == 3
    assert ramp_risk(margins, 2) == (0.5 + 1 + 1 + 0) / 4


def test_bounds_by_hand():
    assert multiclass.margin_bound(**SETTING) == pytest.approx(0.1 + 0.4 + 0.0865409)
    assert multiclass.printed_margin_bound(**SETTING) == pytest.approx(0.1 + 1 + 0.0865409)
    assert multiclass.margin_bound(**SETTING, empirical=True) == pytest.approx(0.5 + 3 * 0.0960323)
    uniform = multiclass.uniform_margin_bound(**SETTING, rho_max=4)
    assert uniform == pytest.approx(0.1 + 0.8 + 0.0832555 + 0.0960323)


def test_the_two_constants_agree_for_two_classes():
    two = SETTING | {"n_classes": 2}
    assert multiclass.margin_bound(**two) == multiclass.printed_margin_bound(**two)


@pytest.mark.parametrize("rho", [1, 0.7, 0.5, 0.26, 0.01])
def test_the_uniform_bound_covers_the_union_bound_that_proves_it(rho):
    k = int(np.log2(2 / rho))
    on_grid = multiclass.margin_bound(**SETTING | {"rho": 2.0**-k, "delta": 0.05 / (2 * k**2)})
    assert on_grid <= multiclass.uniform_margin_bound(**SETTING | {"rho": rho}, rho_max=1) + 1e-12


def test_equal_rows_give_no_guarantee():
    assert multiclass.code_bound([[1, -1], [1, -1], [-1, 1]], 0.1) == np.inf


@pytest.mark.parametrize(
    ("name", "value"),
    [("risk", 2), ("complexity", np.nan), ("n_classes", 1), ("rho", 0), ("m", 0), ("delta", 1)],
)
def test_bad_numbers_are_named(name, value):
    for bound in (multiclass.margin_bound, multiclass.printed_margin_bound):
        with pytest.raises(ValueError, match=f"^{name} must"):
            bound(**SETTING | {name: value})


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: multiclass.uniform_margin_bound(**SETTING, rho_max=0.1), "rho_max"),
        (lambda: multiclass.margins([1.0, 2.0], [0, 1]), "scores"),
        (lambda: multiclass.margins([[1.0, np.nan]], [0]), "scores"),
        (lambda: multiclass.margins([[1.0, 2.0]], [-1]), "labels"),
        (lambda: multiclass.code_distance([[2], [1]]), "code"),
    ],
)
def test_bad_arrays_are_named(call, name):
    with pytest.raises(ValueError, match=name):
        call()
