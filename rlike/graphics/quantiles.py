"""Normal quantile-quantile plots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import ndtri

from rlike.arrays import Floats
from rlike.base.choosing.placing import plotting_positions
from rlike.errors import RlikeError
from rlike.graphics.additions import marks_of_type
from rlike.graphics.arguments import name_of, numbers_of, sample_of, spanning
from rlike.graphics.coordinates import Coordinates
from rlike.graphics.device import added, pen, show
from rlike.graphics.parameters import Pars, TextPars, Title
from rlike.graphics.scatter import plot_data
from rlike.graphics.scene import Panel, Rule
from rlike.graphics.style import Setting, Style
from rlike.numerics.order import stable_order
from rlike.numerics.quantiles import quantiles
from rlike.printing.echo import invisible
from rlike.values.array import RArray, RList
from rlike.values.naming import name_array

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from rlike.graphics.device import Added


def normal_scores(y: Floats, folded: bool = False) -> Floats:
    """The normal quantile, or if `folded` the half-normal one, for the rank of each value."""
    rows = np.flatnonzero(~np.isnan(y))
    if not len(rows):
        raise RlikeError("y is empty or has only NAs")
    order = stable_order(y) if len(rows) == len(y) else rows[stable_order(y[rows])]
    scores = np.full(len(y), np.nan)
    scores[order] = _quantile(plotting_positions(len(rows)), folded)
    return scores


def quartile_line(
    y: Floats, look: Style, probs: ArrayLike = (0.25, 0.75), folded: bool = False
) -> Rule:
    """The line through two quantiles of the sample and of the normal distribution."""
    shares, known = numbers_of(probs, "probs"), y[~np.isnan(y)]
    if shares.shape != (2,) or not ((shares > 0) & (shares < 1)).all() or shares[0] == shares[1]:
        raise RlikeError("'probs' must be two different probabilities between 0 and 1")
    if not len(known):
        raise RlikeError("y is empty or has only NAs")
    with np.errstate(invalid="ignore"):
        across, up = _quantile(shares, folded), quantiles(known, shares)
        slope = (up[1] - up[0]) / (across[1] - across[0])
        return Rule(up[0] - slope * across[0], slope, look)


def _quantile(shares: Floats, folded: bool) -> Floats:
    return ndtri((1 + shares) / 2 if folded else shares)


def qqnorm(
    y: ArrayLike,
    ylim: Sequence[float] | None = None,
    main: Title = "Normal Q-Q Plot",
    xlab: Title = "Theoretical Quantiles",
    ylab: Title = "Sample Quantiles",
    plot_it: bool = True,
    datax: bool = False,
    *,
    xlim: Sequence[float] | None = None,
    sub: Title = "",
    type: str = "p",
    bg: Setting = None,
    col: Setting = ...,
    pch: Setting = ...,
    lwd: Setting = ...,
    cex: Setting = 1,
    ax: Axes | None = None,
    **pars: Unpack[Pars],
) -> Coordinates:
    """R's `qqnorm` (stats): a sample against the normal quantiles of its ranks.

    The quantile for rank i of n is at (i - a) / (n + 1 - 2a), with a = 3/8 up to 10 values and
    1/2 beyond.

    Parameters
    ----------
    y : array_like
        The sample.
    plot_it, datax : bool
        Whether to draw, and whether the sample is on the x axis. Its label and limits go with it.
    ylim, main, xlab, ylab, xlim, sub, type, bg, col, pch, lwd, cex, ax, **pars
        As for `plot`.

    Returns
    -------
    Coordinates
        The `x` and `y` of the points, and the `figure`.

    Examples
    --------
    >>> rprint(qqnorm([3, 1, 2]).x)
    [1]  0.8694238 -0.8694238  0.0000000
    """
    sample = sample_of(y, "y").copy()
    scores = normal_scores(sample)
    named = pd.Series(sample, y.index) if isinstance(y, pd.Series) else sample
    places = Coordinates(named, scores) if datax else Coordinates(scores, named)
    if not plot_it:
        return places
    across = spanning(scores, "x", xlab, given=xlim)
    up = spanning(sample, "y", ylab, given=ylim)
    marks = marks_of_type(scores, sample, type, pen(col, pch, lwd=lwd, cex=cex, bg=bg))
    panel = Panel(across, up, marks, main=main, sub=sub)
    return invisible(replace(places, figure=show([panel.flipped() if datax else panel], ax, pars)))


def qqplot(
    x: ArrayLike,
    y: ArrayLike,
    plot_it: bool = True,
    xlab: Title = None,
    ylab: Title = None,
    *,
    main: Title = "",
    xlim: Sequence[float] | None = None,
    ylim: Sequence[float] | None = None,
    col: Setting = ...,
    pch: Setting = ...,
    cex: Setting = 1,
    ax: Axes | None = None,
    **pars: Unpack[Pars],
) -> RList:
    """R's `qqplot` (stats): one sorted sample against another.

    Parameters
    ----------
    x, y : array_like
        The longer is interpolated at as many evenly spaced ranks as the shorter has.
    plot_it : bool
    xlab, ylab, main, xlim, ylim, col, pch, cex, ax, **pars
        As for `plot`.

    Returns
    -------
    RList
        `x` and `y`.

    Examples
    --------
    >>> qqplot([1, 2, 3], [10, 50, 30, 20, 40]).y
    [1] 10 30 50
    """
    samples = [each[~np.isnan(each)] for each in (numbers_of(x, "x"), numbers_of(y, "y"))]
    if not (count := min(map(len, samples))):
        raise RlikeError("x or y is empty or has only NAs")
    across, up = (quantiles(each, np.linspace(0, 1, count)) for each in samples)
    if plot_it:
        xlab = name_of(x, "x") if xlab is None else xlab
        ylab = name_of(y, "y") if ylab is None else ylab
        look: dict[str, Any] = {"main": main, "col": col, "pch": pch, "cex": cex, **pars}
        plot_data(across, up, None, xlim, ylim, xlab=xlab, ylab=ylab, ax=ax, **look)
    return invisible(RList([RArray(across), RArray(up)], name_array("xy")))


def qqline(
    y: ArrayLike,
    datax: bool = False,
    *,
    probs: Sequence[float] = (0.25, 0.75),
    col: Setting = ...,
    lty: Setting = ...,
    lwd: Setting = ...,
    ax: Axes | None = None,
    **pars: Unpack[TextPars],
) -> Added:
    """R's `qqline` (stats): add the line through the quartiles to a normal Q-Q plot.

    Parameters
    ----------
    y, datax
        As for `qqnorm`.
    probs : pair of float
        The two quantiles that the line passes through.
    col, lty, lwd, ax, **pars
        As for `abline`.

    Returns
    -------
    Artist

    Examples
    --------
    >>> e = resid(lm("dist ~ speed", data("cars")))
    >>> qqnorm(e)
    >>> qqline(e, lty=2)
    """
    rule = quartile_line(sample_of(y, "y"), pen(col, lty=lty, lwd=lwd), probs)
    if datax and rule.slope:
        rule = Rule(-rule.intercept / rule.slope, 1 / rule.slope, rule.style)
    elif datax:
        rule = rule._replace(slope=None)
    return added([rule], ax, pars)
