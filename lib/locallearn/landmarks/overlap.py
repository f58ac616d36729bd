"""Local SVMs on overlapping cells, each with landmarks of its own."""

from contextlib import nullcontext
from typing import Any, Self

import numpy as np
from sklearn.utils import check_random_state

from locallearn import validation
from locallearn.classifier import Classifier, weighted_rows
from locallearn.landmarks.cover import PCA_ROWS, Cover, Projection, blending_weights
from locallearn.landmarks.experts import SCRATCH_NUMBERS, Trainer
from locallearn.landmarks.similarities import rbf_gamma
from locallearn.partition import rough_centers, warn_if_reduced
from locallearn.scaling import SCALES
from locallearn.threads import count_threads, one_library_thread

ROWS_PER_CELL = 500
ROWS_PREDICTED_AT_ONCE = 2**17


class OverlapSVM(Classifier):
    r"""An RBF SVM in each of many overlapping cells, blended where the cells meet.

    Cell k learns from the rows :math:`S_k` that have its centre among their ``overlap`` nearest.
    With :math:`\phi` the feature map of the RBF similarity, it solves

    .. math::

        \min_{w, b}\ \tfrac12\lVert w\rVert^2
            + C\sum_{i\in S_k}\big(1 - y_i(w^\top\phi(x_i) + b)\big)_+

    for each class that it holds, against the rest. Its support vectors are its landmarks. The
    model goes beyond the thesis: it is more accurate than ``L3SVM`` and faster to fit, but the
    bounds on an L³-SVM's weights do not cover it. A hold-out certificate does.

    Parameters
    ----------
    n_clusters : int or "auto"
        The number K of cells. "auto" is one for every 500 rows, and a single cell, which makes
        an ordinary RBF SVM, for a sample too small to gain by more.
    overlap : int
        The number of cells that each training row joins.
    blend : int
        The number of cells whose scores a prediction averages, at most K - 1. From 2 on, the score
        is continuous, up to 400 cells; among more, the search for the nearest is approximate.
    n_components : int or None
        Work on this many principal components, found on at most 10,000 rows and blind to
        sample weights. About 50 suits images. None keeps all the columns.
    gamma : float or "scale"
        The RBF is ``exp(-gamma * ||x - l||**2)``. "scale" is one over the total variance of the
        scaled inputs.
    C : float
        The weight of the loss.
    clusters : "kmeans" or array of shape (K, d)
        A few steps of k-means, or given centres in the units of X. A centre that attracts no
        training row learns from the nearest one.
    scale : "standard", "center" or None
        As for ``L3SVM``.
    tol : float
        Each cell stops when its duality gap is at most this share of its objective.
    max_iter : int
        The most steps for one class in one cell.
    n_jobs : int or None
        Threads, in ``fit`` and in ``predict``. The model does not depend on their number.
    random_state : int, RandomState or None

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
    cluster_centers_ : array of shape (K, d), in the units of X
    landmark_indices_ : list of K arrays
        The rows of X that are landmarks of each cell.
    gamma_ : float
    objective_, duality_gap_ : float
        The objective, summed over cells and classes, and an upper bound on its distance to the
        optimum.
    n_iter_ : int
        The most steps that one class took in one cell.

    Examples
    --------
    >>> from locallearn import OverlapSVM, datasets
    >>> X, y = datasets.make_xor(4000, random_state=0)
    >>> model = OverlapSVM(random_state=0).fit(X, y)
    >>> model.cluster_centers_.shape
    (8, 2)
    >>> model.predict([[0.5, 0.5], [0.5, -0.5]])
    array([ 1, -1])
    """

    _fitted_attribute = "experts_"

    def __init__(
        self,
        n_clusters: int | str = "auto",
        *,
        overlap: int = 2,
        blend: int = 2,
        n_components: int | None = None,
        gamma: float | str = "scale",
        C: float = 1.0,
        clusters: Any = "kmeans",
        scale: str | None = "standard",
        tol: float = 1e-2,
        max_iter: int = 1_000_000,
        n_jobs: int | None = None,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.overlap = overlap
        self.blend = blend
        self.n_components = n_components
        self.gamma = gamma
        self.C = C
        self.clusters = clusters
        self.scale = scale
        self.tol = tol
        self.max_iter = max_iter
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fit the scaler, the projection and the cells on X, and then each cell's SVMs."""
        self._forget()
        self._check_parameters()
        X, y = validation.check_training_data(self, X, y)
        X, y, weights, kept = weighted_rows(X, y, sample_weight)
        classes, codes = validation.encode_labels(y)
        self.classes_ = classes
        trainer = self._fit_cells(X, codes, len(classes), weights)

        self.gamma_ = rbf_gamma(self.gamma, self.projection_.scaler.total_variance)
        solution, self.n_iter_ = trainer.fit(
            self.C, self.gamma_, self.tol, self.max_iter, self.n_jobs
        )
        solution.warn_unless_converged("Raise max_iter or tol, or lower C.")
        self.experts_ = experts = solution.point
        self.objective_, self.duality_gap_ = solution.objective, solution.gap
        self.landmark_indices_ = np.split(kept[experts.landmark_rows], experts.starts[1:-1])
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """Scores of shape (m,) for two classes, and (m, n_classes) for more."""
        X = validation.check_test_data(self, X)
        step = max(1, ROWS_PREDICTED_AT_ONCE * 32 // max(32, self.cover_.centers.shape[1]))
        scores = np.concatenate(
            [
                self.experts_.scores(*self._place(X[start : start + step]), self.n_jobs)
                for start in range(0, X.shape[0], step)
            ]
        )
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def cells(self, X: Any) -> np.ndarray:
        """The cells that each row would join in training, nearest first."""
        X = validation.check_test_data(self, X)
        count = min(self.overlap, len(self.cover_.centers))
        return self.cover_.nearest(self.projection_(X), count, self.n_jobs)[0]

    def _fit_cells(self, X: Any, codes: np.ndarray, n_classes: int, weights: np.ndarray) -> Trainer:
        """Do all that depends on neither ``C`` nor ``gamma``."""
        self._check_memory(X.shape[0], X.shape[1], n_classes)
        rng = check_random_state(self.random_state)
        with one_library_thread():
            self.projection_ = Projection.fit(X, weights, self.scale, self.n_components, rng)
            points = self.projection_(X, self.n_jobs)
            if isinstance(self.clusters, str):
                centers = rough_centers(points, self._wanted_cells(len(points)), rng)
                warn_if_reduced("n_clusters", self.n_clusters, len(centers))
            else:
                given = validation.check_points("clusters", self.clusters, X.shape[1])
                centers = self.projection_(given)
        self.cover_, self.cluster_centers_ = Cover(centers), self.projection_.inverse(centers)
        samples = self.cover_.samples(points, self.overlap, self.n_jobs)
        return Trainer(points, codes, n_classes, weights, samples)

    def _place(self, X: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The points of X, the cells that score each, and their weights."""
        with nullcontext() if self.projection_.directions is None else one_library_thread():
            points = self.projection_(X, self.n_jobs)
        blend = min(self.blend, len(self.cover_.centers) - 1)
        if blend < 2:
            return points, self.cover_.nearest(points, 1, self.n_jobs)[0], np.ones((len(points), 1))
        cells, distances = self.cover_.nearest(points, blend + 1, self.n_jobs)
        return points, cells, blending_weights(distances)

    def _wanted_cells(self, m: int) -> int:
        if not isinstance(self.n_clusters, str):
            return self.n_clusters
        count = round(m / ROWS_PER_CELL)
        return count if count > self.overlap + 1 else 1

    def _check_memory(self, m: int, d: int, n_classes: int) -> None:
        width = min(d, self.n_components or d)
        sample = 3 * min(m, PCA_ROWS) * d if width < d else 0
        copies = m * min(self.overlap, self._wanted_cells(m))
        # The points; for each copy of a row, its multipliers and perhaps a landmark; the scratch.
        validation.check_memory(
            sample
            + m * width
            + copies * (width + 2 * n_classes + 4)
            + count_threads(self.n_jobs) * min(m * m, SCRATCH_NUMBERS),
            "Lower overlap or n_components, or reduce the columns of X, as TruncatedSVD does.",
        )

    def _check_parameters(self) -> None:
        if self.n_clusters != "auto":
            validation.check_count("n_clusters", self.n_clusters)
        for name in ("overlap", "blend", "max_iter"):
            validation.check_count(name, getattr(self, name))
        if self.n_components is not None:
            validation.check_count("n_components", self.n_components)
        if self.gamma != "scale":
            validation.check_positive("gamma", self.gamma)
        if isinstance(self.clusters, str):
            validation.check_choice("clusters", self.clusters, ("kmeans",))
        validation.check_positive("C", self.C)
        validation.check_positive("tol", self.tol)
        validation.check_choice("scale", self.scale, SCALES)
