"""Residuals, leverages and Cook's distances: together as bubbles, or each by the row's number."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.car.outlier_test import outlier_df
from rlike.car.plots.labelling import Id, named_points
from rlike.car.plots.parts import NumberTable, places_in_data, scatter_panel, show_page
from rlike.errors import RlikeError, match_arg
from rlike.graphics.arguments import label_texts, positive
from rlike.graphics.layout import PageLayout
from rlike.graphics.scene import CROWD, NO_TICKS, Curve, MarginText, Mark, Points, Rule, Spikes
from rlike.graphics.style import Setting, style
from rlike.models.fit import Fit, needs
from rlike.models.influence import Influence
from rlike.models.protocols import LeastSquares
from rlike.numerics.distributions import two_sided_p
from rlike.numerics.order import largest
from rlike.printing.echo import invisible
from rlike.printing.numbers import format_number

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from rlike.graphics.device import AxesArgument

_INDEXED = {
    "cook": "Cook's distance",
    "studentized": "Studentized residuals",
    "bonf": "Bonferroni p-value",
    "hat": "hat-values",
}


def influencePlot(
    model: Fit,
    scale: float = 10,
    xlab: str = "Hat-Values",
    ylab: str = "Studentized Residuals",
    id: Id = True,
    fill: bool = True,
    fill_col: Setting = "blue",
    fill_alpha: float = 0.5,
    *,
    col: Setting = "black",
    ax: AxesArgument = None,
    **pars: Any,
) -> NumberTable | None:
    """car's `influencePlot`: studentized residuals against leverage, as bubbles of Cook's distance.

    The lines are at residuals of -2, 0 and 2, and at two and three times the mean leverage.

    Parameters
    ----------
    model : fit
    scale : float
        The size of the largest circle. Areas are in proportion to Cook's distance.
    id : bool or dict
        Name the two most extreme rows by each of the three measures. See `qqPlot` for the settings.
    fill, fill_col, fill_alpha
        Whether to fill the circles, their colour, and the opacity of the largest.
    xlab, ylab, col, ax, **pars
        As for `plot`.

    Returns
    -------
    DataFrame or None
        The `StudRes`, `Hat` and `CookD` of the named rows.

    Examples
    --------
    >>> influencePlot(lm("dist ~ speed", data("cars")))
         StudRes        Hat       CookD
    1  0.2634500 0.11486131 0.004592312
    2  0.8160784 0.11486131 0.043513991
    23 3.0228288 0.02143066 0.085551808
    49 3.1849928 0.07398540 0.340395934
    """
    fit = needs(model, LeastSquares, "influencePlot")
    with quiet():
        influence = Influence(fit)
        hat, t, cook = influence.hat, influence.rstudent(), influence.cooks_distance()
    if not (top := np.fmax.reduce(cook)) > 0:
        raise RlikeError("no row has a Cook's distance: too few rows, or a perfect fit")
    # In a crowd, only the largest bubbles keep their own size. The rest are a cloud of dots.
    big = np.sort(largest(cook, CROWD // 5 if len(cook) > CROWD else len(cook)))
    bubbles = style(col, 21, cex=positive(scale, "scale") * np.sqrt(cook[big] / top))
    if fill:
        shades = np.repeat(style(fill_col).col[:1], len(big), axis=0)
        shades[:, 3] = min(positive(fill_alpha, "fill_alpha"), 1) * cook[big] / top
        bubbles = bubbles._replace(bg=shades)
    dashed = style(lty=2)
    named = named_points(id, hat, t, fit.active_labels, ["r", hat, cook])
    marks: list[Mark] = [Points(hat, t, style(col, "."))] if len(cook) > CROWD else []
    marks += [Rule(times * hat.mean(), None, dashed) for times in (2, 3)]
    marks += [Rule(height, 0, dashed) for height in (-2, 0, 2)]
    key = f"Area: Cook's D, up to {format_number(float(top), 3)}"
    marks += [Points(hat[big], t[big], bubbles), MarginText(key, "top", 0.25, style()), named.mark]
    show_page([scatter_panel(hat, t, xlab, ylab, marks)], ax, pars, grid=False)
    if not len(named.rows):
        return None
    order = named.rows.argsort() if named.is_usual else slice(None)
    numbers = np.column_stack([each[named.rows[order]] for each in (t, hat, cook)])
    return NumberTable.holding(numbers, named.names[order], ["StudRes", "Hat", "CookD"])


def influenceIndexPlot(
    model: Fit,
    vars: Sequence[str] | str = ("Cook", "Studentized", "Bonf", "hat"),
    id: Id = True,
    grid: bool = True,
    main: str = "Diagnostic Plots",
    *,
    col: Setting = "black",
    pch: Setting = 1,
    cex: Setting = 1,
    ax: AxesArgument = None,
    **pars: Any,
) -> Figure:
    """car's `influenceIndexPlot` or `infIndexPlot`: measures of influence by the row's number.

    Parameters
    ----------
    model : fit
    vars : str or sequence of str
        A panel for each of "Cook", "Studentized", "Bonf" (the p-value of `outlierTest`) and "hat".
    id : bool or dict
        Name the two most extreme rows of each panel. See `qqPlot` for the settings.
    grid, main, col, pch, cex, ax, **pars
        As for `avPlots`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> influenceIndexPlot(lm("dist ~ speed", data("cars")), vars=["Cook", "hat"])
    """
    fit = needs(model, LeastSquares, "influenceIndexPlot")
    kinds = [match_arg(name.lower(), list(_INDEXED), "vars") for name in label_texts(vars)]
    index, panels = places_in_data(fit).astype(float), []
    for kind in kinds:
        with quiet():
            y = _measure(fit, kind)
        marks: list[Mark] = [Points(index, y, style(col, pch, cex=cex))]
        if kind == "bonf":  # These hang from 1.
            low = np.flatnonzero(y < 1)
            heights = np.column_stack(np.broadcast_arrays(1, y[low], np.nan))
            marks.append(Curve(index[low].repeat(3), heights.ravel(), style(col)))
        else:
            marks.append(Spikes(index, y, style(col)))
        if kind == "studentized":
            marks.append(Rule(0, 0, style(lty=2)))
        # Low leverages are of no interest, however far from the mean. Rounding must not break ties.
        extreme = y.round(12) if kind == "hat" else "y"
        marks.append(named_points(id, index, y, fit.active_labels, extreme).mark)
        panels.append(scatter_panel(index, y, "", _INDEXED[kind], marks))
    if not panels:
        raise RlikeError("No plots specified: 'vars' is empty")
    # Stacked panels share the last one's axis.
    panels = [replace(panel, x=replace(panel.x, ticks=NO_TICKS)) for panel in panels[:-1]] + [
        replace(panels[-1], x=replace(panels[-1].x, label="Index"))
    ]
    page = PageLayout(len(panels), mar=(0.4, 4.1, 0.4, 1.1), oma=(4, 0, 0, 0))
    title, stacked = main if ax is None else None, page if len(panels) > 1 else None
    return invisible(show_page(panels, ax, pars, grid=grid, title=title, layout=stacked))


infIndexPlot = influenceIndexPlot


def _measure(fit: LeastSquares, kind: str) -> Floats:
    influence = Influence(fit)
    if kind in ("hat", "cook"):
        return influence.hat if kind == "hat" else influence.cooks_distance()
    t = influence.rstudent()
    if kind == "studentized":
        return t
    return np.minimum(int(np.isfinite(t).sum()) * two_sided_p(t, outlier_df(fit)), 1)
