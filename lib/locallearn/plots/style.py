"""One size, one palette and one look for every figure."""

from typing import Any

import numpy as np
import seaborn
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

# Okabe and Ito's palette, which colour-blind readers can tell apart. A colour marks a role:
#   BLUE    the chapter's own method (L3-SVM, C2LM, Dada, boosting); its variants SKY, then PURPLE
#   GREEN   a strong peer, such as an RBF SVM or gradient boosting
#   GREY    a linear or global model
#   ORANGE  a local or otherwise naive baseline
#   RED     the chapter's own bound, dashed in a weaker form; a Rademacher bound beside it GREEN
#   PURPLE  a certificate measured on the run: a duality gap or a hold-out bound
#   INK     the truth, an exact value or a control
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, GREY, INK = "#CC79A7", "#56B4E9", "#8C8C8C", "#222222"

PAGE_WIDTH = 7.4  # inches: the width of the text column

_STYLE = {
    "axes.labelsize": 10,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "font.size": 10,
    "legend.fontsize": 9,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "lines.markersize": 4.5,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
}


def figure(
    rows: int = 1, columns: int = 1, *, height: float = 3.0, **options: Any
) -> tuple[Figure, Any]:
    """``pyplot.subplots`` in the book's style, as wide as the page; ``height`` is in inches.

    >>> fig, (left, right) = figure(1, 2, height=2.5)
    >>> fig.get_size_inches()
    array([7.4, 2.5])
    """
    palette = [BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY, INK]
    seaborn.set_theme("paper", "ticks", palette, font="DejaVu Sans", rc=_STYLE)
    return pyplot.subplots(
        rows, columns, figsize=(PAGE_WIDTH, height), layout="constrained", **options
    )


def mean_and_spread(ax: Axes, x: ArrayLike, runs: ArrayLike, **style: Any) -> None:
    """The mean of ``runs``, which has one row for each seed, in a band of one deviation.

    >>> fig, ax = figure()
    >>> mean_and_spread(ax, [10, 100], [[0.3, 0.1], [0.5, 0.2]], color=BLUE)
    >>> ax.lines[0].get_ydata()
    array([0.4 , 0.15])
    """
    mean, spread = np.mean(np.asarray(runs), axis=0), np.std(np.asarray(runs), axis=0)
    (line,) = ax.plot(x, mean, **style)
    ax.fill_between(x, mean - spread, mean + spread, color=line.get_color(), alpha=0.18, lw=0)
