"""`plot` of data: one variable against another, a table, or a function."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from rlike.dispatch import method
from rlike.errors import RlikeError
from rlike.graphics.additions import marks_of_type
from rlike.graphics.arguments import finite_numbers, label_texts, log_axes, name_of
from rlike.graphics.bar_plots import count_panel, spine_panel
from rlike.graphics.box_plots import box_panel, box_statistics, on_its_side, usual_look
from rlike.graphics.coordinates import Variable, cells_of, complete_rows, xy_pairs
from rlike.graphics.curves import curve
from rlike.graphics.device import add, current_plot, pen, show
from rlike.graphics.groups import split
from rlike.graphics.pairs import pairs
from rlike.graphics.parameters import Pars, Title, TitledPars
from rlike.graphics.scene import Panel, Ticks
from rlike.graphics.style import Setting, Style, style
from rlike.printing.printable import Printable
from rlike.sources.tables import as_table
from rlike.values.array import RArray, RFactor, RList
from rlike.values.vectors import Coded, Numeric, Text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from rlike.graphics.device import AxesArgument


class DataPars(TitledPars, total=False):
    """What the plots of results take, besides their own arguments."""

    col: Setting
    lty: Setting
    lwd: Setting
    ax: AxesArgument


@method("plot", object)
def plot_anything(x: object, *args: Any, **options: Any) -> Figure:
    """The default method, which tells data of each shape apart."""
    if callable(x):
        return _plot_function(x, *args, **options)
    is_data = isinstance(x, str | RArray | RFactor | RList) or (hasattr(x, "x") and hasattr(x, "y"))
    if isinstance(x, Printable) and not is_data:
        raise RlikeError(f"there is no plot of a {type(x).__name__}: draw its numbers instead")
    is_wide = (table := as_table(x)) and len(table.names) > 2
    is_one_sided = isinstance(x, str) and x.lstrip().startswith("~") and x.count("+") > 1
    if is_one_sided and len(args) == 1:
        options["data"], args = args[0], ()
    if not args and options.get("y") is None and (is_wide or is_one_sided):
        figure: Figure = pairs(x, **options)
        return figure
    return plot_data(x, *args, **options)


def _plot_function(
    function: Callable[[Any], Any], y: float | None = None, to: float | None = None, **options: Any
) -> Figure:
    curve(function, options.pop("from_", y), to, **options)
    return current_plot(options.get("ax")).figure.figure


def plot_data(
    x: object,
    y: object = None,
    type: str | None = None,
    xlim: Sequence[float] | None = None,
    ylim: Sequence[float] | None = None,
    log: str = "",
    *,
    data: object = None,
    subset: object = None,
    main: Title = "",
    sub: Title = "",
    xlab: Title = None,
    ylab: Title = None,
    col: Setting = ...,
    pch: Setting = ...,
    lty: Setting = ...,
    lwd: Setting = ...,
    cex: Setting = 1,
    bg: Setting = None,
    panel_first: Callable[[], object] | None = None,
    ax: AxesArgument = None,
    **pars: Unpack[Pars],
) -> Figure:
    """`plot` of vectors, a formula or a table."""
    log_axes(log)
    if x is None and y is None and xlim is not None and ylim is not None:
        x = []  # R's plot(NULL), an empty frame.
    if not (panel_first is None or callable(panel_first)):
        raise RlikeError("'panel_first' must be a function, such as grid, and not its result")
    options: dict[str, Any] = {"main": main, "sub": sub, "xlab": xlab, "ylab": ylab, **pars}
    options |= {"xlim": xlim, "ylim": ylim}
    is_table = y is None and isinstance(x, RArray) and bool(x.layout and x.layout.is_table)
    counts, ticks = _counts(x) if is_table else (None, None)
    is_usual = col is ... or col is None
    panels = []
    for across, up in [counts] if counts else xy_pairs(x, y, data, subset):
        across, up = across.on_axis("x", log), up.on_axis("y", log)
        if isinstance(up.value, Coded) and across.is_index:
            if log:
                raise RlikeError("'log' is not available for the bars of a factor")
            groups = _renamed(up.value, options.pop("names", None))
            panel = count_panel(groups, pen(1, lwd=lwd, bg="gray" if is_usual else col))
        elif isinstance(up.value, Coded) and (
            isinstance(x, str) or isinstance(across.value, Coded)
        ):
            panel = spine_panel(across, up, None if is_usual else col)
        elif isinstance(across.value, Coded):
            look = pen(1, pch, lty, lwd, cex, "lightgray" if is_usual else col)
            panel = _boxes(across, up, look, options)
        else:
            width = 2 if counts and lwd is ... else lwd
            look = up.style(... if is_usual else col, pch, lty, width, cex, bg)
            kind = type or ("h" if counts else "p")
            marks = marks_of_type(across.numbers, up.numbers, kind, look)
            panel = Panel(across.scale(xlim, None, "xlim"), up.scale(ylim, None, "ylim"), marks)
            if counts:
                from_zero = replace(panel.y, limits=(0, panel.y.limits[1]))
                panel = replace(panel, x=replace(panel.x, ticks=ticks), y=from_zero)
        panels.append(panel)
    if panel_first is None:
        return show(panels, ax, options)

    def draw_marks(position: int) -> None:
        panel_first()
        add(panels[position].marks, None, {"xpd": pars["xpd"]} if "xpd" in pars else None)

    return show([replace(panel, marks=[]) for panel in panels], ax, options, then=draw_marks)


def _renamed(groups: Coded, names: object) -> Coded:
    """The factor with other labels for its bars."""
    labels = groups.levels if names is None else label_texts(names)
    if len(labels) != len(groups.levels):
        raise RlikeError("incorrect number of names")
    return groups.with_levels(groups.codes, labels)


def _boxes(groups: Variable, response: Variable, look: Style, options: dict[str, Any]) -> Panel:
    """Box plots. The arguments of `boxplot` that they use are taken out of the options."""
    response, groups = complete_rows([response, groups])
    samples = split(response, [groups]).renamed(options.pop("names", None))
    boxes = usual_look(look._replace(col=style(options.pop("border", 1)).col))
    shape = {name: options.pop(name) for name in options.keys() & {"notch", "varwidth", "boxwex"}}
    if not options.pop("outline", True):
        shape["outliers"] = None
    reach = finite_numbers(options.pop("range", 1.5), "range")[0]
    panel = box_panel(
        samples, box_statistics(samples, reach), boxes._replace(**shape), is_log=response.log
    )
    return on_its_side(panel, options) if options.pop("horizontal", False) else panel


def _counts(table: Any) -> tuple[tuple[Variable, Variable], Ticks]:
    """The cells of a table, at their names if those are numbers, or else at 1, 2 and so on."""
    cells = cells_of(table, "x")
    if not cells.is_vector:
        raise RlikeError("rlike has no mosaic plot for a table of several factors: use barplot()")
    names, order = cells.rows or [], np.arange(len(cells.values))
    across = Variable(Text(order, names), (table.layout.titles or ("",))[0]).as_coordinate()
    if isinstance(across.value, Coded):
        across = across._replace(value=Numeric(order + 1.0))
    up = Variable(Numeric(cells.values[:, 0]), name_of(table, "x"))
    return (across, up), Ticks(across.numbers.tolist(), names)
