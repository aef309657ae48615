"""Plots of results: a density, autocorrelations, and Tukey's intervals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from scipy.special import ndtri

from rlike.dispatch import method
from rlike.errors import check_level, match_arg
from rlike.graphics.additions import marks_of_type
from rlike.graphics.arguments import name_of, numbers_of, spanning
from rlike.graphics.device import pen, show
from rlike.graphics.parameters import TitledPars
from rlike.graphics.scene import Curve, Mark, Panel, Rule, Scale, Segments, Ticks
from rlike.graphics.style import Setting, style
from rlike.printing.echo import invisible
from rlike.printing.numbers import format_g, format_number
from rlike.stats.autocorrelation import Autocorrelations, autocorrelations
from rlike.stats.density import Density
from rlike.stats.tukey_hsd import TukeyComparisons

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from rlike.graphics.device import AxesArgument


@method("plot", Density)
def plot_density(
    x: Density,
    *,
    type: str = "l",
    zero_line: bool = True,
    col: Setting = ...,
    pch: Setting = ...,
    lty: Setting = ...,
    lwd: Setting = ...,
    cex: Setting = 1,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """R's `plot.density`."""
    across, up = np.asarray(x.x), np.asarray(x.y)
    marks = marks_of_type(across, up, type, pen(col, pch, lty, lwd, cex))
    marks += [Rule(0, 0, style("gray", lwd=0.25))] * zero_line
    xlab = f"N = {x.n}   Bandwidth = {format_g(x.bw, 4).strip()}"
    scales = spanning(across, "x", xlab), spanning(up, "y", "Density")
    return show([Panel(*scales, marks, main=f"density({x.arguments})")], ax, pars)


@method("plot", Autocorrelations)
def plot_autocorrelations(
    x: Autocorrelations,
    ci: float = 0.95,
    type: str = "h",
    *,
    ci_col: Setting = "blue",
    ci_type: str = "white",
    col: Setting = ...,
    pch: Setting = ...,
    lty: Setting = ...,
    lwd: Setting = ...,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """R's `plot.acf`, with limits for white noise, or Bartlett's for a moving average."""
    lags, values = np.asarray(x.lag).ravel(), np.asarray(x.acf).ravel()
    marks = [*marks_of_type(lags, values, type, pen(col, pch, lty, lwd)), Rule(0, 0, style())]
    is_moving = match_arg(ci_type, ("white", "ma"), "ci_type") == "ma" and x.type == "correlation"
    shown, dashed = [values], style(ci_col, lty=2)
    if check_level(ci, "ci") and x.type != "covariance":
        bound = ndtri((1 + ci) / 2) / np.sqrt(x.n_used)
        bounds = (
            bound * np.sqrt(2 * np.cumsum(values[:-1] ** 2) - 1) if is_moving else np.array([bound])
        )
        for side in (bounds, -bounds):
            marks.append(Curve(lags[1:], side, dashed) if is_moving else Rule(side[0], 0, dashed))
            shown.append(side)
    label = {"correlation": "ACF", "covariance": "ACF (cov)", "partial": "Partial ACF"}[x.type]
    scales = spanning(lags, "x", "Lag"), spanning(np.concatenate(shown), "y", label)
    return show([Panel(*scales, marks, main=f"Series  {x.series}")], ax, pars)


def acf(
    x: object,
    lag_max: int | None = None,
    type: str = "correlation",
    plot: bool = True,
    *,
    demean: bool = True,
    **drawing: Any,
) -> Autocorrelations:
    """R's `acf` (stats): the autocorrelations of a series, and their plot.

    The autocovariance at lag k is the sum of (x[t] - mean) (x[t + k] - mean), over n.

    Parameters
    ----------
    x : array_like
        One series, with no missing value.
    lag_max : int, optional
        The greatest lag. The default is 10 log10(n).
    type : {"correlation", "covariance", "partial"}
        Partial autocorrelations come from the Durbin-Levinson recursion.
    plot, demean : bool
        Whether to draw, and whether to subtract the mean.
    **drawing
        `ci` (the level of the dashed limits), `ci_col`, `ci_type` ("white" or "ma"), and the
        arguments of `plot`.

    Returns
    -------
    Autocorrelations
        `acf` and `lag`, each of shape (lags, 1, 1) as in R; `type`, `n_used` and `series`.

    Examples
    --------
    >>> e = resid(lm("dist ~ speed", data("cars")))
    >>> acf(e)
    >>> acf(e, 3, plot=False)
    Autocorrelations of series ‘e’, by lag

         0      1      2      3
     1.000  0.160 -0.131  0.030
    """
    result = autocorrelations(numbers_of(x, "x"), name_of(x, "x"), lag_max, type, demean)
    if not plot:
        return result
    plot_autocorrelations(result, **drawing)
    return invisible(result)


def pacf(
    x: object, lag_max: int | None = None, plot: bool = True, **drawing: Any
) -> Autocorrelations:
    """R's `pacf` (stats): the partial autocorrelations of a series, and their plot.

    Parameters
    ----------
    x, lag_max, plot, **drawing
        As for `acf`.

    Returns
    -------
    Autocorrelations

    Examples
    --------
    >>> pacf(resid(lm("dist ~ speed", data("cars"))), main="Residuals")
    """
    return acf(x, lag_max, "partial", plot, **drawing)


@method("plot", TukeyComparisons)
def plot_comparisons(
    x: TukeyComparisons,
    *,
    col: Setting = ...,
    lty: Setting = ...,
    lwd: Setting = ...,
    ax: AxesArgument = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """R's `plot.TukeyHSD`: a panel of intervals for each term."""
    main = f"{format_number(100.0 * x.conf_level)}% family-wise confidence level\n"
    look, panels = pen(col, lty=lty, lwd=lwd), []
    for term, table in x.items():
        middle, low, high = table.to_numpy().T[:3]
        rows = np.arange(len(table), 0.0, -1)
        marks: Sequence[Mark] = [
            *(Rule(row, 0, style("lightgray", lwd=0.5)) for row in rows),
            Rule(0, None, style(lty=2, lwd=0.5)),
            Segments(np.column_stack([low, rows, high, rows]), look),
            *(
                Segments(np.column_stack([at, rows - 0.1, at, rows + 0.1]), look)
                for at in (middle, low, high)
            ),
        ]
        across = spanning(np.append(low, high), "x", f"Differences in mean levels of {term}")
        up = Scale((1, len(table)), "", Ticks(rows.tolist(), list(table.index)))
        panels.append(Panel(across, up, marks, main=main))
    return show(panels, ax, pars)
