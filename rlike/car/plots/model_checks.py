"""Plots of the response against the fit: marginal model plots, and the inverse response plot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.car.plots.labelling import Id, named_points
from rlike.car.plots.parts import (
    Layout,
    Smooth,
    chosen_terms,
    scatter_panel,
    show_page,
    smoother,
    straight_line,
    variable_of,
)
from rlike.car.power_families import box_cox
from rlike.errors import RlikeError
from rlike.graphics.arguments import numbers_of
from rlike.graphics.parameters import Pars, TitledPars
from rlike.graphics.scene import Curve, Key, Mark, Points
from rlike.graphics.style import Setting, style
from rlike.models.fit import Fit, needs
from rlike.models.linear import LinearFit
from rlike.models.predict import term_contributions
from rlike.printing.echo import invisible
from rlike.printing.numbers import as_character, r_round
from rlike.stats.one_dimension import optimize
from rlike.values.marks import mark_invented
from rlike.values.vectors import Matrix, Numeric

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from rlike.graphics.device import AxesArgument

_COLOURS = ("black", "blue", "magenta", "cyan", "orange", "gray", "green3", "red")
_LINE_TYPES = ("solid", "dashed", "dotdash", "longdash", "twodash")


def marginalModelPlots(
    model: Fit,
    terms: str = "~ .",
    fitted: bool = True,
    layout: Layout = None,
    ask: bool = False,
    main: str | None = None,
    *,
    key: bool = True,
    smooth: Smooth = True,
    id: Id = False,
    col: Setting = "black",
    col_line: Sequence[str | int] = ("blue", "red"),
    pch: Setting = 1,
    grid: bool = True,
    ax: AxesArgument = None,
    **pars: Unpack[Pars],
) -> Figure:
    """car's `marginalModelPlots` or `mmps`: smooths of the response and of the fitted values.

    Where the model is right, the two curves agree against every predictor (Cook and Weisberg 1997).

    Parameters
    ----------
    model : lm fit
    terms : str
        A one-sided formula of the terms to plot. Factors and interactions are skipped.
    fitted, key : bool
        Whether to add a plot against the fitted values, and a legend.
    col_line : pair of colours
        Those of the data's curve and of the model's.
    layout, ask, main, smooth, id, col, pch, grid, ax, **pars
        As for `crPlots`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> marginalModelPlots(lm("mpg ~ wt + hp", data("mtcars")))
    """
    fit = needs(model, LinearFit, "marginalModelPlots")
    own, panels = fit.frame.terms, []
    y, expected = (fit.rows.of_active(values) for values in (fit.rows.y, fit.rows.fitted))
    directions = {}
    for term in chosen_terms(fit, terms):
        value = variable_of(fit, term) if len(own.terms[term]) == 1 else None
        if isinstance(value, Matrix):
            with quiet():
                effect = term_contributions(fit, fit.active_matrix, [term + 1]).fit[:, 0]
            directions[own.labels[term]] = effect
        elif isinstance(value, Numeric):
            directions[own.labels[term]] = value.values
    looks = style(col_line, lty=[1, 2], lwd=2)
    for label, x in (directions | ({"Fitted values": expected} if fitted else {})).items():
        marks: list[Mark] = [Points(x, y, style(col, pch))]
        for j, heights in enumerate((y, expected)):
            marks += [c._replace(style=looks.entry(j)) for c in smoother(smooth, x, heights, 1)]
        marks += [_key(["Data", "Model"], col_line, [1, 2])] * key
        marks.append(named_points(id, x, y, fit.active_labels, "y").mark)
        panels.append(scatter_panel(x, y, label, own.variable_names[0], marks))
    if main is None and ax is None:
        main = "Marginal Model Plot" + "s" * (len(panels) > 1)
    return invisible(show_page(panels, ax, pars, grid=grid, title=main, layout=layout))


mmps = marginalModelPlots


def inverseResponsePlot(
    model: Fit,
    lambda_: object = (-1, 0, 1),
    *,
    id: Id = False,
    col: Setting = "black",
    pch: Setting = 1,
    grid: bool = True,
    ax: AxesArgument = None,
    **pars: Unpack[TitledPars],
) -> pd.DataFrame:
    """car's `inverseResponsePlot` or `invResPlot`: choose a power of the response by eye.

    It plots the fitted values against the response, with the curve b0 + b1 y^lambda of each power
    and of the best one (Cook and Weisberg 1994).

    Parameters
    ----------
    model : lm fit
        Its response must be positive.
    lambda_ : vector
        The powers to show beside the best. 0 stands for the logarithm.
    id, col, pch, grid, ax, **pars
        As for `crPlots`.

    Returns
    -------
    DataFrame
        The `lambda` and the `RSS` of each curve, with the best first.

    Examples
    --------
    >>> rprint(inverseResponsePlot(lm("dist ~ speed", data("cars")), [0]), digits=4)
      lambda  RSS
    1 0.3626 6070
    2 0.0000 6857
    """
    fit = needs(model, LinearFit, "inverseResponsePlot")
    y, expected = fit.rows.y, fit.rows.fitted
    if y.min() <= 0:
        raise RlikeError("First argument must be strictly positive: the response is not")

    def curve(power: float, at: Floats) -> Floats:
        intercept, slope = straight_line(box_cox(y, power, False), expected)
        return intercept + slope * box_cox(at, power, False)

    def squares(power: float) -> float:
        return float(np.square(expected - curve(power, y)).sum())

    powers = [optimize(squares, [-10, 10]).minimum, *numbers_of(lambda_, "lambda_").tolist()]
    across, looks = np.linspace(y.min(), y.max(), 100), style(_COLOURS, lty=_LINE_TYPES, lwd=2)
    marks: list[Mark] = [
        Points(y, expected, style(col, pch)),
        *(Curve(across, curve(power, across), looks.entry(j)) for j, power in enumerate(powers)),
        _key([as_character(r_round(power, 2)) for power in powers], _COLOURS, _LINE_TYPES),
        named_points(id, y, expected, fit.frame.labels, "x").mark,
    ]
    panel = scatter_panel(y, expected, fit.frame.terms.variable_names[0], "yhat", marks)
    show_page([panel], ax, pars, grid=grid)
    columns = {"lambda": powers, "RSS": list(map(squares, powers))}
    return mark_invented(pd.DataFrame(columns, pd.RangeIndex(1, len(powers) + 1)))


invResPlot = inverseResponsePlot


def _key(texts: Sequence[str], col: Setting, lty: Setting) -> Key:
    """A row of lines, just above the plot."""
    lines, words = style(col, None, lty, 2), style(cex=0.8)
    return Key("top", texts, lines, words, framed=False, columns=len(texts), inset=(0, -0.12))
