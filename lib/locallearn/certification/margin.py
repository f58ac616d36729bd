"""The margin route: Rademacher complexity of the linear scores on a fixed feature map."""

import numpy as np
from sklearn import linear_model
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.svm import LinearSVC

from locallearn import bounds
from locallearn.bounds import multiclass
from locallearn.certification.certificate import Finding
from locallearn.certification.directions import directions, margins, weights
from locallearn.certification.splitting import Split
from locallearn.multiclass.svm import MulticlassSVM

# Each predicts by the sign, or the largest, of ``X @ coef_.T + intercept_``. SVC has a coef_ too,
# but its rows belong to pairs of classes.
LINEAR_MODELS = (
    LinearDiscriminantAnalysis,
    LinearSVC,
    MulticlassSVM,
    linear_model.LogisticRegression,
    linear_model.LogisticRegressionCV,
    linear_model.Perceptron,
    linear_model.RidgeClassifier,
    linear_model.RidgeClassifierCV,
    linear_model.SGDClassifier,
)


def margin(split: Split, delta: float) -> Finding:
    """The bound holds for all weights at once, so they may see every row, and be inexact."""
    split.fit_weights(split.whole)
    model, m = split.core, len(split.reserved.y)
    scores = directions(model, split.inputs(split.reserved)) @ _unit_weights(weights(model)).T
    leads = margins(scores, split.reserved_codes())
    n_classes = len(model.classes_)
    # Half-octaves from the largest possible margin down to where the complexity term passes 1.
    largest = 1.0 if n_classes == 2 else 2.0
    grid = largest * 2 ** (-np.arange(max(1, int(np.log2(m)) - 1)) / 2)

    def bound_at(rho: float) -> float:
        risk, confidence = bounds.ramp_risk(leads, rho), delta / len(grid)
        if n_classes == 2:
            return bounds.margin(risk, m, confidence, rho=rho)
        complexity = multiclass.complexity_from_norms(m)
        return multiclass.margin_bound(
            risk, m, confidence, complexity=complexity, n_classes=n_classes, rho=rho
        )

    rho = float(min(grid, key=bound_at))
    terms = {"ramp_risk": bounds.ramp_risk(leads, rho), "rho": rho, "grid_size": len(grid)}
    return Finding(bound_at(rho), terms)


def _unit_weights(w: np.ndarray) -> np.ndarray:
    """Weights that predict as ``w`` does, with the longest row of length 1."""

    def longest(rows: np.ndarray) -> float:
        return float(np.linalg.norm(rows, axis=1).max())

    if len(w) > 1:
        w = min(w, w - w.mean(axis=0), key=longest)
    return w / (longest(w) or 1.0)
