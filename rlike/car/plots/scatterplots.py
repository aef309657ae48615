"""car's scatter plots, which add a line, a smooth and its spread for each group."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Unpack

import numpy as np

from rlike.arrays import Floats
from rlike.car.plots.parts import (
    Smooth,
    boxes_panel,
    scatter_panel,
    show_page,
    smoother,
    straight_line,
)
from rlike.errors import RlikeError, warn
from rlike.formulas.terms import parse_formula
from rlike.graphics.box_plots import box_statistics
from rlike.graphics.coordinates import (
    Variable,
    columns_of,
    complete_rows,
    formula_variables,
    read,
    refuse_data,
)
from rlike.graphics.device import add
from rlike.graphics.groups import PlottedSamples
from rlike.graphics.pairs import pairs
from rlike.graphics.parameters import Pars, Title, TitledPars
from rlike.graphics.scene import CROWD, Curve, Key, Mark, Panel, Points, Polygons, Rug
from rlike.graphics.style import Setting, Style, style
from rlike.printing.echo import invisible
from rlike.stats.density import density
from rlike.stats.loess import loess
from rlike.syntax import tree
from rlike.syntax.deparse import deparse
from rlike.values.array import RArray
from rlike.values.coerce import as_factor, drop_unused_levels
from rlike.values.vectors import Coded

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from rlike.graphics.device import AxesArgument

_COLOURS = ("blue", "magenta", "cyan", "orange", "gray", "green3", "red")
_SYMBOLS = tuple(range(1, 26))
#: The width of the strip that holds a box plot, as a share of the data's range.
_STRIP = 0.08


class _Groups:
    """The rows of each group, and how each is drawn. Without a variable there is one group."""

    def __init__(self, by: Variable | None, n_rows: int, look: Style) -> None:
        self.look, self.rows = look, [np.arange(n_rows)]
        self.key: list[Mark] = []
        if by:
            factor = drop_unused_levels(as_factor(by.value))
            self.rows = [np.flatnonzero(factor.codes == j) for j in range(len(factor.levels))]
            symbols = look.take(np.arange(len(self.rows)))._replace(dashes=[None])
            self.key = [Key("topleft", list(factor.levels), symbols, style(), title=by.name)]

    def marks(self, x: Floats, y: Floats, has_line: bool, smooth: Smooth) -> list[Mark]:
        """The points of each group, with its curves."""
        marks: list[Mark] = []
        for j, rows in enumerate(self.rows):
            look, across, up = self.look.entry(j), x[rows], y[rows]
            marks.append(Points(across, up, look))
            heavy = style(lwd=2)._replace(col=look.col)
            for curve in smoother(smooth, across, up, 1):
                marks.append(curve._replace(style=style(lty=2, lwd=2)._replace(col=look.col)))
                if len(self.rows) == 1 and len(x) <= CROWD:
                    marks += _spread(curve.x, x, y, smooth, look.col)
            if has_line and np.ptp(across):
                (intercept, slope), ends = (
                    straight_line(across, up),
                    across[[across.argmin(), across.argmax()]],
                )
                marks.append(Curve(ends, intercept + slope * ends, heavy))
        return marks


def _spread(across: Floats, x: Floats, y: Floats, smooth: Smooth, col: Floats) -> list[Mark]:
    """A band that reaches the root of a local mean of the squared residuals on each side."""
    settings = {} if isinstance(smooth, bool) else dict(smooth)
    curve = partial(loess, "y ~ x", span=settings.get("span", 2 / 3))
    middle = curve({"x": x, "y": y}, degree=1, family="symmetric")
    residuals, edges = y - np.asarray(middle.fitted), []
    for sign in (1, -1):
        rows = sign * residuals > 0
        try:
            squares = curve({"x": x[rows], "y": residuals[rows] ** 2}, degree=0).predict(across)
        except RlikeError as error:
            warn(f"could not fit the spread: {error}")
            return []
        heights = np.asarray(middle.predict(across)) + sign * np.sqrt(np.asarray(squares).clip(0))
        edges.append(np.column_stack([across, heights])[np.isfinite(heights)][::sign])
    return [Polygons([np.vstack(edges)], style()._replace(col=col, bg=col * [1, 1, 1, 0.15]))]


def _box(values: Floats, others: Floats) -> tuple[list[Mark], tuple[float, float]]:
    """A box plot along the bottom, and the limits of the vertical axis that make room for it."""
    low, first, median, third, high = np.ravel(box_statistics(PlottedSamples([values], [""])).stats)
    strip, gap = _STRIP * (np.ptp(others) or 1), np.nan
    along = [
        low,
        first,
        first,
        third,
        third,
        high,
        gap,
        third,
        third,
        first,
        first,
        gap,
        median,
        median,
    ]
    steps = np.array([0, 0, 1, 1, 0, 0, gap, 0, -1, -1, 0, gap, -1, 1])
    middle, outliers = others.min() - strip, values[(values < low) | (values > high)]
    marks: list[Mark] = [
        Curve(np.array(along), middle + steps * strip / 4, style()),
        Points(outliers, np.full(len(outliers), middle), style()),
    ]
    return marks, (middle, others.max())


def _with_boxes(panel: Panel, x: Floats, y: Floats, sides: str) -> Panel:
    for name, values, others in (("x", x, y), ("y", y, x)):
        if name in sides:
            marks, limits = _box(values, others)
            if name == "x":
                panel = replace(panel, y=replace(panel.y, limits=limits))
            else:
                panel = replace(panel, x=replace(panel.x, limits=limits))
                marks = list(replace(panel, marks=marks).flipped().marks)
            panel = replace(panel, marks=[*panel.marks, *marks])
    return panel


def _of_formula(text: str, data: object, subset: object) -> tuple[list[Variable], bool]:
    """The variables, and whether the last of them came after a bar and gives the groups."""
    match parse_formula(text):
        case tree.Tilde(left, tree.Chain((terms, by), ("|",))):
            plain = f"{deparse(left) if left else ''} ~ {deparse(terms)} + {deparse(by)}"
            return formula_variables(plain, data, subset)[0], True
    return formula_variables(text, data, subset)[0], False


def _complete(
    variables: list[Variable], has_groups: bool, groups: object, look: Style
) -> tuple[list[Variable], _Groups]:
    if groups is not None:
        variables, has_groups = [*variables, read(groups, "groups")], True
    if len({len(variable.value) for variable in variables}) > 1:
        raise RlikeError("the variables and the groups must have the same length")
    variables = complete_rows(variables)
    by = variables.pop() if has_groups else None
    if len(variables) < 2 or not (n_rows := len(variables[0].value)):
        raise RlikeError("there must be two variables, and a row with no missing value")
    return variables, _Groups(by, n_rows, look)


def _check_flags(**flags: object) -> None:
    for name, flag in flags.items():
        if not isinstance(flag, bool):
            raise RlikeError(f"'{name}' must be True or False: rlike has no settings for it")


def scatterplot(
    x: object,
    y: object = None,
    *,
    data: object = None,
    subset: object = None,
    groups: object = None,
    boxplots: str | bool | None = None,
    regLine: bool = True,
    smooth: Smooth = True,
    legend: bool = True,
    grid: bool = True,
    col: Setting = _COLOURS,
    pch: Setting = _SYMBOLS,
    cex: Setting = 1,
    ax: AxesArgument = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """car's `scatterplot`: points with their least-squares line, a smooth, and box plots.

    Parameters
    ----------
    x, y
        Two vectors, or a formula `"y ~ x"` or `"y ~ x | group"` and its data.
    groups : vector, optional
        Each group gets its own colour, symbol and lines.
    boxplots : str or False
        The axes that get a box plot: "xy" by default, unless there are groups.
    regLine, smooth, legend, grid : bool
        Which parts to draw. Without groups, a band shows the spread about the smooth. If `x` is a
        factor, there is only a box plot for each level.
    data, subset, col, pch, cex, ax, **pars
        As for `plot`, with a colour and a symbol for each group.

    Returns
    -------
    Figure

    Examples
    --------
    >>> scatterplot("mpg ~ wt | am", data("mtcars"), smooth=False)
    """
    _check_flags(regLine=regLine, legend=legend)
    if isinstance(x, str):
        variables, has_groups = _of_formula(x, y if data is None else data, subset)
        if len(variables) != 2 + has_groups:
            raise RlikeError("the formula must be y ~ x, or y ~ x | group")
    else:
        refuse_data(data, subset, "y ~ x")
        variables, has_groups = [read(y, "y"), read(x, "x")], False
    (up, across), grouped = _complete(variables, has_groups, groups, style(col, pch, cex=cex))
    if isinstance(across.value, Coded):
        if grouped.key:
            raise RlikeError(f"'{across.name}' is a factor, so there cannot be groups too")
        boxes = boxes_panel(across.value, up.numbers, across.name, up.name)
        return invisible(show_page([boxes], ax, pars, grid=False))
    x, y = across.numbers, up.numbers
    marks = [*grouped.marks(x, y, regLine, smooth), *grouped.key * bool(legend)]
    sides = ("" if grouped.key else "xy") if boxplots in (None, True) else str(boxplots or "")
    panel = _with_boxes(scatter_panel(x, y, across.name, up.name, marks), x, y, sides)
    return invisible(show_page([panel], ax, pars, grid=grid))


def scatterplotMatrix(
    x: object,
    data: object = None,
    *,
    subset: object = None,
    groups: object = None,
    smooth: Smooth = True,
    regLine: bool = True,
    diagonal: bool = True,
    legend: bool = True,
    var_labels: Sequence[str] | None = None,
    col: Setting = _COLOURS,
    pch: Setting = _SYMBOLS,
    cex: Setting = 1,
    ax: AxesArgument = None,
    main: Title = "",
    **pars: Unpack[Pars],
) -> Figure:
    """car's `scatterplotMatrix`: a `scatterplot` of each pair of variables.

    Parameters
    ----------
    x : frame, matrix or str
        The variables, or a formula such as `"~ a + b + c | group"`. Incomplete rows are left out.
    diagonal : bool
        Whether each variable's density is drawn under its name.
    var_labels : optional
        The names to show.
    data, subset, groups, smooth, regLine, legend, col, pch, cex, main, ax, **pars
        As for `scatterplot`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> scatterplotMatrix("~ mpg + wt + hp", data("mtcars"))
    """
    _check_flags(regLine=regLine, legend=legend, diagonal=diagonal)
    if isinstance(x, str):
        variables, has_groups = _of_formula(x, data, subset)
    else:
        refuse_data(data, subset, "~ x + y")
        variables, has_groups = columns_of(x) or [], False
    variables, grouped = _complete(variables, has_groups, groups, style(col, pch, cex=cex))
    keys = grouped.key * bool(legend)

    def draw_density(values: Floats) -> None:
        add([*(_densities(values, grouped) if diagonal else []), *keys], None)
        keys.clear()

    return pairs(  # type: ignore[no-any-return]
        RArray(np.column_stack([v.numbers for v in variables]), None, [v.name for v in variables]),
        labels=var_labels,
        panel=lambda x, y: add(grouped.marks(x, y, regLine, smooth), None),
        diag_panel=draw_density,
        main=main,
        ax=ax,
        **pars,
    )


def _densities(values: Floats, groups: _Groups) -> list[Mark]:
    """Stretched to fill a panel whose vertical axis is that of the values."""
    curves = {j: density(values[rows]) for j, rows in enumerate(groups.rows) if len(rows) > 1}
    marks: list[Mark] = [Rug(values, "bottom", 0.03, style(lwd=0.5))]
    peak = max((np.max(curve.y) for curve in curves.values()), default=1)
    for j, curve in curves.items():
        heights = values.min() + np.ptp(values) * np.asarray(curve.y) / peak
        marks.append(Curve(np.asarray(curve.x), heights, groups.look.entry(j)))
    return marks
