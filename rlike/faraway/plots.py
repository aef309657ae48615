"""faraway's half-normal and partial residual plots."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from rlike.errors import RlikeError, as_count
from rlike.graphics import abline, points, text
from rlike.graphics.arguments import numbers_of
from rlike.graphics.parameters import Pars, Title
from rlike.graphics.scatter import plot_data
from rlike.graphics.style import Setting
from rlike.models.fit import Fit, needs
from rlike.models.protocols import LeastSquares
from rlike.printing.echo import invisible

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def halfnorm(
    x: ArrayLike,
    nlab: int = 2,
    labs: ArrayLike | None = None,
    ylab: Title = "Sorted Data",
    *,
    main: Title = "",
    pch: Setting = ...,
    ax: Axes | None = None,
    **pars: Unpack[Pars],
) -> Figure:
    """faraway's `halfnorm`: sorted sizes against the half-normal quantiles at (n + i) / (2n + 1).

    Parameters
    ----------
    x : numbers
    nlab : int
        How many of the largest are drawn as their labels.
    labs : vector, optional
        The labels, by default 1, 2 and so on.
    ylab, main, pch, ax, **pars
        As for `plot`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> from rlike.faraway import halfnorm
    >>> halfnorm(hatvalues(lm("dist ~ speed", data("cars"))), ylab="Leverages")
    """
    sizes = np.abs(numbers_of(x, "x"))
    count = len(sizes)
    labels = np.arange(1, count + 1) if labs is None else np.asarray(labs)
    if not (count and np.isfinite(sizes).all() and len(labels) >= count):
        raise RlikeError("'x' must be finite numbers, and 'labs' must have a label for each")
    order = sizes.argsort(kind="stable")
    across, up = ndtri((count + np.arange(1, count + 1)) / (2 * count + 1)), sizes[order]
    plain = max(count - as_count(nlab, "nlab"), 0)
    titles: dict[str, Any] = {"main": main, "xlab": "Half-normal quantiles", "ylab": ylab}
    figure = plot_data(across, up, "n", ylim=(0, up[-1]), ax=ax, **titles, **pars)
    points(across[:plain], up[:plain], pch=pch, ax=ax)
    text(across[plain:], up[plain:], labels[order[plain:]], ax=ax)
    return invisible(figure)


def prplot(g: Fit, i: int, *, ax: Axes | None = None) -> Figure:
    """faraway's `prplot`: the residuals plus one column's part of the fit, against that column.

    Parameters
    ----------
    g : model
    i : int
        The column of the design, counted from 1 after the intercept.
    ax : Axes, optional

    Returns
    -------
    Figure

    Examples
    --------
    >>> from rlike.faraway import prplot
    >>> prplot(lm("mpg ~ wt + hp", data("mtcars")), 2)
    """
    fit, place = needs(g, LeastSquares, "prplot"), as_count(i, "i", least=1)
    if place not in fit.solution.kept:
        raise RlikeError(f"the model has no estimate for predictor {place}")
    name, slope = fit.design.column_names[place], fit.solution.coefficients[place]
    column = fit.matrix.block()[place]
    partial = slope * column + fit.rows.working_residuals
    figure = plot_data(column, partial, xlab=name, ylab=f"beta*{name}+res", ax=ax)
    abline(0, slope, ax=ax)
    return invisible(figure)
