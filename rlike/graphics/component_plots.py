"""Plots of principal components: their variances, and the biplot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from rlike.arrays import Floats
from rlike.base.looking import rownames
from rlike.dispatch import method, no_method
from rlike.errors import RlikeError, as_count, as_number, match_arg
from rlike.graphics.additions import marks_of_type
from rlike.graphics.arguments import label_texts, limits_or, name_of, positive
from rlike.graphics.bar_plots import barplot
from rlike.graphics.device import current_plot, pen, show
from rlike.graphics.parameters import TitledPars
from rlike.graphics.scene import Arrows, Mark, Panel, Ruler, Scale, Segments, Ticks, Words
from rlike.graphics.style import Setting, style
from rlike.graphics.ticks import axis_extent, axis_ticks
from rlike.models.arguments import positions_of
from rlike.printing.echo import invisible
from rlike.stats.prcomp import PrincipalComponents

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@method("plot", PrincipalComponents)
def screeplot(
    x: PrincipalComponents,
    npcs: int | None = None,
    type: str = "barplot",
    *,
    col: Setting = ...,
    pch: Setting = ...,
    lty: Setting = ...,
    lwd: Setting = ...,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """R's `screeplot` (stats): the variance of each principal component.

    Parameters
    ----------
    x : PrincipalComponents
    npcs : int, optional
        How many components. By default there are at most 10.
    type : {"barplot", "lines"}
    col, pch, lty, lwd, ax, **pars
        As for `plot`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> screeplot(prcomp(data("mtcars"), scale_=True), type="lines")
    """
    _check(x, "screeplot")
    variances = np.square(np.asarray(x.sdev))[: 10 if npcs is None else as_count(npcs, "npcs", 1)]
    titled: Any = {"main": name_of(x, "x"), "ylab": "Variances"} | pars
    if match_arg(type, ("barplot", "lines"), "type") == "barplot":
        barplot(variances, col=None if col is ... else col, lwd=lwd, ax=ax, **titled)
        return invisible(current_plot(ax).figure.figure)
    places = np.arange(1.0, len(variances) + 1)
    across = Scale((1, len(places)), "", Ticks(places.tolist()))
    marks = marks_of_type(places, variances, "b", pen(col, pch, lty, lwd))
    panel = Panel(across, Scale(limits_or(None, variances, "ylim")), marks, boxed=False)
    return invisible(show([panel], ax, titled))


def biplot(
    x: PrincipalComponents,
    choices: Any = (1, 2),
    scale: float = 1,
    *,
    col: Setting = (1, 2),
    cex: Setting = 1,
    xlabs: object = None,
    ylabs: object = None,
    expand: float = 1,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """R's `biplot` (stats): the rows and the variables together, on two principal components.

    Parameters
    ----------
    x : PrincipalComponents
    choices : pair of int
        The components, counted from 1.
    scale : float
        The variables are multiplied by this power of the singular values, and the rows divided.
    col, cex
        One value, or one for the rows and one for the variables.
    xlabs, ylabs : optional
        The labels of the rows and of the variables.
    expand : float
        Lengthens the arrows, whose own scales are at the top and on the right.
    ax, **pars
        As for `plot`.

    Returns
    -------
    Figure

    Notes
    -----
    The plot is Gabriel's (1971).

    Examples
    --------
    >>> biplot(prcomp(data("mtcars"), scale_=True), scale=0)
    """
    _check(x, "biplot")
    scores, loadings = np.asarray(x.x), np.asarray(x.rotation)
    axes = [f"PC{j + 1}" for j in range(scores.shape[1])]
    if len(chosen := positions_of(choices, axes, "component")) != 2:
        raise RlikeError("length of choices must be 2")
    stretch = (np.asarray(x.sdev)[chosen] * np.sqrt(len(scores))) ** as_number(scale, "scale")
    rows, columns = scores[:, chosen] / stretch, loadings[:, chosen] * stretch
    limits = limits_or(None, np.append(rows, 0), "xlim")
    reach = np.column_stack([np.nanmin(columns, axis=0), np.nanmax(columns, axis=0)])
    ratio = np.abs(reach / limits).max() / positive(expand, "expand")
    tips, looks = columns / ratio, style(col, cex=cex)
    shafts = np.column_stack([np.zeros_like(tips), 0.8 * tips])
    marks: list[Mark] = [
        Words(rows[:, 0], rows[:, 1], _labels(xlabs, x.x, ""), looks.entry(0)),
        Words(tips[:, 0], tips[:, 1], _labels(ylabs, x.rotation, "Var "), looks.entry(1)),
        Segments(shafts, looks.entry(1)),
        Arrows(shafts, looks.entry(1), 0.1, 30),
        Ruler("top", _in_units(limits_or(pars.get("xlim"), limits, "xlim"), ratio), looks.entry(1)),
        Ruler(
            "right", _in_units(limits_or(pars.get("ylim"), limits, "ylim"), ratio), looks.entry(1)
        ),
    ]
    across, up = (Scale(limits, axes[j]) for j in chosen)
    return invisible(show([Panel(across, up, marks, aspect=1)], ax, pars))


def _check(x: object, function: str) -> None:
    if not isinstance(x, PrincipalComponents):
        raise no_method(function, x, ": it needs the result of prcomp")


def _labels(given: object, matrix: Any, prefix: str) -> list[str]:
    names = rownames(matrix) if given is None else given
    numbers = [f"{prefix}{i + 1}" for i in range(len(matrix))]
    return numbers if names is None else np.resize(label_texts(names), len(matrix)).tolist()


def _in_units(limits: tuple[float, float], ratio: float) -> Ticks:
    """Round numbers of a scale that is `ratio` times the plot's."""
    numbers: Floats = axis_ticks(*axis_extent((limits[0] * ratio, limits[1] * ratio)))
    return Ticks((numbers / ratio).tolist(), label_texts(numbers))
