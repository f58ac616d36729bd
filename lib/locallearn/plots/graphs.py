"""Pictures of weighted graphs."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from scipy import sparse

from locallearn.plots.style import BLUE, INK


def weighted_graph(ax: Axes, graph: Any, positions: np.ndarray, colors: Any = BLUE) -> None:
    """Nodes at ``positions`` (K, 2), joined by lines that are darker for heavier edges.

    >>> from locallearn import plots
    >>> fig, ax = plots.figure()
    >>> weighted_graph(ax, 1 - np.eye(3), np.array([[0, 0], [1, 0], [0, 1]]))
    >>> len(ax.collections[0].get_segments())
    3
    """
    edges = sparse.triu(sparse.coo_array(graph), 1)
    if edges.nnz:
        segments = np.stack([positions[edges.row], positions[edges.col]], axis=1)
        # Many edges must each be paler, or a dense graph is a black disc.
        darkest = min(0.8, 8 / np.sqrt(edges.nnz))
        opacity = darkest * np.minimum(edges.data / np.quantile(edges.data, 0.95), 1)
        ax.add_collection(LineCollection(list(segments), colors=INK, alpha=opacity, lw=0.5))
    ax.scatter(positions[:, 0], positions[:, 1], s=14, color=colors, lw=0, zorder=3)
    ax.set_aspect("equal")
    ax.set_axis_off()
