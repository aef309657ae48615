"""The joint confidence region of two coefficients."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.arrays import Floats
from rlike.base import qf
from rlike.car.hypothesis_text import read_hypothesis
from rlike.car.plots.parts import scatter_panel, show_page
from rlike.errors import RlikeError, as_count
from rlike.graphics.arguments import label_texts, numbers_of, positive
from rlike.graphics.colours import adjustcolor
from rlike.graphics.device import show_or_add
from rlike.graphics.scene import Curve, Mark, Points, Polygons
from rlike.graphics.style import Setting, style
from rlike.models.arguments import positions_of
from rlike.models.fit import Fit, needs
from rlike.models.protocols import Estimates
from rlike.printing.echo import invisible
from rlike.stats.given_covariance import Covariance, either_spelling, kept_covariance
from rlike.values.array import RArray, RList

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike


def confidenceEllipse(
    model: Fit,
    which_coef: Sequence[int | str] | None = None,
    vcov_: Covariance = None,
    L: ArrayLike | None = None,
    levels: ArrayLike = 0.95,
    Scheffe: bool = False,
    dfn: float | None = None,
    *,
    vcov: Covariance = None,
    chisq: bool = False,
    center_pch: Setting = 19,
    center_cex: Setting = 1.5,
    segments: int = 51,
    col: Setting = "blue",
    lwd: Setting = 2,
    lty: Setting = 1,
    fill: bool = False,
    fill_alpha: float = 0.3,
    draw: bool = True,
    add: bool = False,
    grid: bool = True,
    ax: Axes | None = None,
    **pars: Any,
) -> RArray | RList:
    """car's `confidenceEllipse`: the joint confidence region of two coefficients.

    Its radius, in standard errors, is the root of `dfn` times a quantile of F.

    Parameters
    ----------
    model : fit
    which_coef : pair of int or str
        Names, or numbers from 1. By default the first two after the intercept.
    vcov_, vcov : matrix or function
        Another covariance of the coefficients, under either name.
    L : matrix or pair of str
        Two linear combinations in their place, such as `["wt + hp", "wt - hp"]`.
    levels : float or array_like
        An ellipse for each of these.
    Scheffe, dfn
        The numerator's degrees of freedom are 2, or with `Scheffe` the number of slopes. With
        `dfn=1` the ellipse's shadows on the axes are the usual intervals.
    chisq : bool
        Take the radius from chi-squared, as suits a glm whose dispersion is known.
    segments, center_pch, center_cex, col, lwd, lty, fill, fill_alpha, grid, ax, **pars
        The number of edges, the look of the centre and the outline, titles and limits.
    draw, add : bool
        Whether to draw, and whether over the current plot.

    Returns
    -------
    RArray or RList
        The `x` and `y` of the outline, or a list of those named by level, the largest first.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(confidenceEllipse(fit, segments=4), digits=3)
             x       y
    [1,] -2.25 -0.0471
    [2,] -3.88 -0.0142
    [3,] -5.51 -0.0164
    [4,] -3.88 -0.0493
    [5,] -2.25 -0.0471
    """
    fit = needs(model, Estimates, "confidenceEllipse")
    combinations, labels = _combinations(fit, which_coef, L)
    centre = combinations @ fit.estimates
    shape = combinations @ kept_covariance(fit, either_spelling(vcov, vcov_)) @ combinations.T
    shares = -np.sort(-numbers_of(levels, "levels"))
    if not (len(shares) and ((shares > 0) & (shares < 1)).all()):
        raise RlikeError("'levels' must be between 0 and 1")
    if dfn is None:
        dfn = fit.rank - fit.frame.terms.intercept if Scheffe else 2
    circle = _unit_outline(shape, as_count(segments, "segments", 1))
    radii = np.sqrt(
        dfn * np.atleast_1d(qf(shares, positive(dfn, "dfn"), np.inf if chisq else fit.df_residual))
    )
    outlines = [centre + radius * circle for radius in radii]
    if draw:
        marks: list[Mark] = [
            Curve(each[:, 0], each[:, 1], style(col, lty=lty, lwd=lwd)) for each in outlines
        ]
        if fill:
            marks.append(Polygons(outlines, style(None, bg=adjustcolor(col, fill_alpha))))
        if center_pch is not False and center_pch is not None:
            marks.append(Points(centre[:1], centre[1:], style(col, center_pch, cex=center_cex)))
        panel = scatter_panel(outlines[0][:, 0], outlines[0][:, 1], labels[0], labels[1], marks)
        if add:
            show_or_add(panel, True, ax, pars)
        else:
            show_page([panel], ax, pars, grid=grid)
    tables = [RArray(outline, columns=["x", "y"]) for outline in outlines]
    names = np.array(label_texts(shares), object)
    return invisible(tables[0] if len(tables) == 1 else RList(tables, names))


def _combinations(fit: Estimates, which: Any, given: Any) -> tuple[Floats, list[str]]:
    """Two rows of multipliers of the coefficients that are not aliased, and their axis labels."""
    names = fit.design.column_names
    if given is None:
        first = 1 + (fit.frame.terms.intercept and fit.rank > 2)
        usual = fit.kept_names[first - 1 : first + 1]
        chosen = positions_of(usual if which is None else which, names, "coefficient")
        matrix, labels = np.eye(len(names))[chosen], [f"{names[j]} coefficient" for j in chosen]
    elif np.ndim(given) == 1:
        labels = label_texts(given)
        matrix = np.array([read_hypothesis(text, names, has_rhs=True)[0] for text in labels])
    else:
        matrix, labels = np.asarray(given, float), ["Combination 1", "Combination 2"]
    if matrix.shape != (2, len(names)):
        raise RlikeError("an ellipse needs two coefficients, or two combinations of them all")
    if np.delete(matrix, fit.solution.kept, axis=1).any():
        raise RlikeError("an aliased coefficient has no confidence region")
    return matrix[:, fit.solution.kept], labels


def _unit_outline(shape: Floats, segments: int) -> Floats:
    """The ellipse of radius 1. As in R, it starts at the far end of the wider coordinate."""
    order = [0, 1] if shape[0, 0] >= shape[1, 1] else [1, 0]
    if not np.isfinite(shape).all() or shape[0, 1] ** 2 >= shape[0, 0] * shape[1, 1] * (1 - 1e-15):
        raise RlikeError("the covariance of the two estimates is singular, so there is no ellipse")
    root = np.linalg.cholesky(shape[np.ix_(order, order)])
    angles = np.linspace(0, 2 * np.pi, segments + 1)
    outline: Floats = (root @ np.array([np.cos(angles), np.sin(angles)]))[order].T
    return outline
