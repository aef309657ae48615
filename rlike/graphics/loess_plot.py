"""A scatter plot with a loess curve."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.dispatch import use_method
from rlike.errors import as_count
from rlike.graphics.additions import lines
from rlike.graphics.coordinates import xy_pair
from rlike.graphics.scatter import plot_data
from rlike.graphics.style import Setting
from rlike.printing.echo import invisible
from rlike.stats.loess import loess

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def scatter_smooth(
    x: object,
    y: object = None,
    span: float = 2 / 3,
    degree: int = 1,
    family: str = "symmetric",
    *,
    evaluation: int = 50,
    lpars: dict[str, Any] | None = None,
    col: Setting = ...,
    pch: Setting = ...,
    cex: Setting = 1,
    ax: Axes | None = None,
    **pars: Any,
) -> Figure:
    """R's `scatter.smooth` (stats): a scatter plot with a curve from `loess`.

    Parameters
    ----------
    x, y
        The points, as `plot` takes them.
    span, degree, family
        As for `loess`.
    evaluation : int
        At how many equally spaced places the curve is worked out.
    lpars : dict, optional
        The arguments of `lines` for the curve.
    col, pch, cex, ax, **pars
        As for `plot`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> scatter_smooth(data("cars"), lpars={"col": "red"})
    """
    across, up = (variable.numbers for variable in xy_pair(x, y))
    fit = loess("y ~ x", {"x": across, "y": up}, span=span, degree=degree, family=family)
    known = across[~np.isnan(across + up)]
    places = np.linspace(known.min(), known.max(), as_count(evaluation, "evaluation", 2))
    heights = np.asarray(use_method("predict", fit, {"x": places}))
    both = np.concatenate([up, heights])
    options: dict[str, Any] = {"ylim": (np.nanmin(both), np.nanmax(both)), **pars}
    figure = plot_data(x, y, col=col, pch=pch, cex=cex, ax=ax, **options)
    lines(places, heights, **(lpars or {}), ax=ax)
    return invisible(figure)
