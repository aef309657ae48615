"""Several lines at once: the columns of matrices, and the means of an interaction."""

from __future__ import annotations

import string
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from rlike.arrays import Floats
from rlike.errors import RlikeError
from rlike.graphics.additions import marks_of_type
from rlike.graphics.arguments import limits_or, log_axes, name_of, spanning, title_text
from rlike.graphics.coordinates import cells_of, read
from rlike.graphics.device import added, show, show_or_add
from rlike.graphics.groups import split
from rlike.graphics.parameters import TextPars, Title, TitledPars
from rlike.graphics.scene import Key, Mark, Panel, Scale, Ticks
from rlike.graphics.style import NO_SYMBOL, Setting, Style, style
from rlike.graphics.ticks import extended
from rlike.printing.echo import invisible
from rlike.values.coerce import as_factor, missing
from rlike.values.vectors import Coded, Text

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from rlike.graphics.device import Added

_SYMBOLS = tuple("1234567890" + string.ascii_letters)
_COLOURS, _LINE_TYPES = (1, 2, 3, 4, 5, 6), (1, 2, 3, 4, 5)


def _columns(x: object, y: object) -> tuple[Floats, Floats]:
    """Two matrices with the same rows. A lone one is drawn against the row numbers."""
    up = cells_of(x if y is None else y, "y").values
    across = np.arange(1.0, len(up) + 1)[:, None] if y is None else cells_of(x, "x").values
    if len(across) != len(up):
        raise RlikeError("'x' and 'y' must have same number of rows")
    if len({across.shape[1], up.shape[1]} - {1}) > 1:
        raise RlikeError("'x' and 'y' must have only 1 or the same number of columns")
    return across, up


def _column_marks(x: Floats, y: Floats, type: str | list[str], look: Style) -> list[Mark]:
    columns, kinds = zip(*(each.T for each in np.broadcast_arrays(x, y)), strict=True), list(type)
    if not kinds:
        raise RlikeError("invalid plot type: it is empty")
    return [
        mark
        for i, (across, up) in enumerate(columns)
        for mark in marks_of_type(across, up, kinds[i % len(kinds)], look.entry(i))
    ]


def matplot(
    x: object,
    y: object = None,
    type: str | list[str] = "p",
    lty: Setting = _LINE_TYPES,
    lwd: Setting = 1,
    *,
    pch: Setting = _SYMBOLS,
    col: Setting = _COLOURS,
    cex: Setting = 1,
    bg: Setting = None,
    log: str = "",
    add: bool = False,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """R's `matplot` (graphics): the columns of one matrix against those of another.

    Parameters
    ----------
    x, y : vector, matrix or frame
        The same number of rows, and one column or the same number. `x` alone is drawn against
        its row numbers.
    type : str
        As for `plot`. Several letters are used for one column after another.
    lty, lwd, pch, col, cex, bg
        An entry for each column, recycled.
    log : str
        "x", "y" or "xy" for logarithmic axes.
    add : bool
        Draw over the current plot.
    ax, **pars
        The Axes, and titles, limits and graphical parameters.

    Returns
    -------
    Figure

    Examples
    --------
    >>> matplot(data("longley")[["Unemployed", "Armed.Forces"]], type="l", ylab="thousands")
    """
    across, up = _columns(x, y)
    labels = ("", name_of(x, "x")) if y is None else (name_of(x, "x"), name_of(y, "y"))
    x_log, y_log = log_axes(log)
    scales = spanning(across, "x", labels[0], log=x_log), spanning(up, "y", labels[1], log=y_log)
    marks = _column_marks(across, up, type, style(col, pch, lty, lwd, cex, bg))
    return invisible(show_or_add(Panel(*scales, marks), add, ax, pars))


def matlines(
    x: object,
    y: object = None,
    type: str | list[str] = "l",
    lty: Setting = _LINE_TYPES,
    lwd: Setting = 1,
    pch: Setting = _SYMBOLS,
    col: Setting = _COLOURS,
    *,
    cex: Setting = 1,
    ax: Axes | None = None,
    **pars: Unpack[TextPars],
) -> Added:
    """R's `matlines` (graphics): add a line for each column to the current plot.

    Parameters
    ----------
    x, y, type, lty, lwd, pch, col, cex, ax, **pars
        As for `matplot`. `type="p"` gives R's `matpoints`.

    Returns
    -------
    Artist or list of Artist

    Examples
    --------
    >>> cars = data("cars")
    >>> band = predict(lm("dist ~ speed", cars), interval="confidence")
    >>> plot(cars)
    >>> matlines(cars.speed, band, lty=[1, 2, 2], col=1)
    """
    return added(_column_marks(*_columns(x, y), type, style(col, pch, lty, lwd, cex)), ax, pars)


def interaction_plot(
    x_factor: object,
    trace_factor: object,
    response: object,
    fun: Callable[[Any], Any] = np.mean,
    type: str = "l",
    legend: bool = True,
    trace_label: Title = None,
    fixed: bool = False,
    *,
    lty: Setting = None,
    col: Setting = 1,
    pch: Setting = _SYMBOLS,
    lwd: Setting = 1,
    cex: Setting = 1,
    leg_bg: Setting = None,
    leg_bty: str = "n",
    xtick: bool = False,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """R's `interaction.plot` (stats): the mean response by one factor, for each level of another.

    Parameters
    ----------
    x_factor, trace_factor, response : vector
        The factor along the axis, the factor with a line for each level, and the numbers.
    fun : callable
        The summary of each cell.
    type : {"l", "p", "b", "o", "c"}
        As for `plot`.
    legend, trace_label, fixed, leg_bg, leg_bty
        Whether there is a legend; its title; whether it follows the levels and not the ends of
        the lines; its box.
    lty, col, pch, lwd, cex
        An entry for each line.
    xtick : bool
        Draw ticks on the x axis.
    ax, **pars
        The Axes, and titles, limits and graphical parameters.

    Returns
    -------
    Figure

    Examples
    --------
    >>> d = data("ToothGrowth")
    >>> interaction_plot(d.dose, d.supp, d.len, type="b", col=["red", "blue"])
    """
    given = {"x_factor": x_factor, "trace_factor": trace_factor, "response": response}
    variables = [read(value, name) for name, value in given.items()]
    if len({len(variable.value) for variable in variables}) > 1:
        raise RlikeError("arguments must have same length")
    if not callable(fun):
        raise RlikeError(f"'fun' must be a function, such as np.median, not {fun!r}")
    rows = np.flatnonzero(~(missing(variables[0].value) | missing(variables[1].value)))
    along, trace, y = (each._replace(value=each.value.take(rows)) for each in variables)
    factor, traces = as_factor(along.value), list(as_factor(trace.value).levels)
    summaries = [
        float(fun(cell)) if len(cell) else np.nan for cell in split(y, [along, trace]).values
    ]
    cells = np.reshape(summaries, (len(traces), -1)).T
    places = np.arange(1.0, len(cells) + 1)
    if getattr(along.value, "ordered", False):
        numbered = along._replace(value=Text(np.arange(len(cells)), factor.levels)).as_coordinate()
        places = places if isinstance(numbered.value, Coded) else numbered.numbers
    look = style(col, pch, np.arange(len(traces), 0, -1) if lty is None else lty, lwd, cex)
    marks = _column_marks(places[:, None], cells, type, look)

    span, heights = limits_or(None, places, "xlim"), limits_or(pars.get("ylim"), cells, "ylim")
    beside = 0.2 / len(places)
    xlim = extended(span, beside, 0.2 + 0.02 * max(map(len, traces)) if legend else beside)
    if legend:
        order = np.arange(len(traces)) if fixed else np.argsort(-cells[-1], kind="stable")
        shown = look.take(order)
        if type in ("l", "c"):
            shown = shown._replace(pch=np.array([NO_SYMBOL]))
        key = Key(
            (extended(span, 0, 0.05)[1], heights[1]),
            [traces[i] for i in order],
            shown._replace(dashes=[None]) if type == "p" else shown,
            style(),
            title=trace.name if trace_label is None else title_text(trace_label),
            framed=leg_bty != "n",
            box=style(bg=leg_bg),
        )
        marks.append(key)
    ticks = Ticks(places.tolist(), list(factor.levels), lined=xtick)
    label = f"{getattr(fun, '__name__', 'fun').strip('<>')} of  {y.name}"
    return invisible(
        show([Panel(Scale(xlim, along.name, ticks), Scale(heights, label), marks)], ax, pars)
    )
