"""Pictures of two-class problems in the plane."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from locallearn.plots.style import BLUE, INK, ORANGE

TINTS = ListedColormap(["#FBEBC8", "#CFE5F3"])  # ORANGE and BLUE, paler
RESOLUTION = 240


def labelled_points(ax: Axes, X: np.ndarray, y: np.ndarray, size: float = 7) -> None:
    """Orange squares for the lower label and blue discs for the higher, in a square frame."""
    higher = y == y.max()
    ax.scatter(
        X[~higher, 0], X[~higher, 1], s=size * 0.85, color=ORANGE, marker="s", lw=0, zorder=3
    )
    ax.scatter(X[higher, 0], X[higher, 1], s=size, color=BLUE, lw=0, zorder=3)
    middle, reach = (X.min(axis=0) + X.max(axis=0)) / 2, 0.54 * np.ptp(X, axis=0).max()
    ax.set(
        xlim=(middle[0] - reach, middle[0] + reach),
        ylim=(middle[1] - reach, middle[1] + reach),
        aspect="equal",
        xticks=[],
        yticks=[],
    )
    ax.spines[:].set(visible=True, color="#BBBBBB")


def decision_regions(
    ax: Axes, score: Callable[[np.ndarray], np.ndarray], X: np.ndarray, y: np.ndarray
) -> None:
    """The points, over the regions where ``score`` is positive (blue) or not (orange).

    >>> from locallearn import L3SVM, datasets, plots
    >>> X, y = datasets.make_xor(200, random_state=0)
    >>> model = L3SVM(4, 5, random_state=0).fit(X, y)
    >>> fig, ax = plots.figure()
    >>> decision_regions(ax, model.decision_function, X, y)
    >>> cell_borders(ax, lambda points: model.embed(points).cells)
    >>> landmarks(ax, model.landmarks_)
    >>> len(ax.images), len(ax.collections)
    (2, 3)
    """
    labelled_points(ax, X, y)
    positive = _on_grid(ax, score) > 0
    ax.imshow(positive, TINTS, vmin=0, vmax=1, extent=_extent(ax), origin="lower")


def cell_borders(ax: Axes, cell_of: Callable[[np.ndarray], np.ndarray]) -> None:
    """Thin lines wherever ``cell_of`` changes, over the current limits of the axes."""
    cells = _on_grid(ax, cell_of, 2 * RESOLUTION)
    border = (cells[1:, 1:] != cells[:-1, 1:]) | (cells[1:, 1:] != cells[1:, :-1])
    image = np.zeros((*border.shape, 4))
    image[..., 3] = 0.7 * border
    ax.imshow(image, extent=_extent(ax), origin="lower", interpolation="antialiased", zorder=2)


def landmarks(ax: Axes, points: np.ndarray) -> None:
    """A black star on each landmark."""
    x, y = points.T
    ax.scatter(x, y, s=70, marker="*", color=INK, edgecolor="white", lw=0.5, zorder=4)


def _extent(ax: Axes) -> tuple[float, float, float, float]:
    return (*ax.get_xlim(), *ax.get_ylim())


def _on_grid(
    ax: Axes, function: Callable[[np.ndarray], np.ndarray], resolution: int = RESOLUTION
) -> np.ndarray:
    grid = np.meshgrid(*(np.linspace(*ends, resolution) for ends in (ax.get_xlim(), ax.get_ylim())))
    return function(np.stack(grid, axis=-1).reshape(-1, 2)).reshape(resolution, resolution)
