"""Bar plots of numbers and of counts, and spine plots of one factor by another."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Floats, quiet
from rlike.errors import RlikeError
from rlike.graphics.arguments import finite_numbers, label_texts, limits_or, log_axes, numbers_of
from rlike.graphics.colours import gray_colors
from rlike.graphics.coordinates import (
    NamedCells,
    Variable,
    cells_of,
    complete_rows,
    formula_variables,
    refuse_data,
)
from rlike.graphics.device import show_or_add
from rlike.graphics.histogram import count
from rlike.graphics.legends import legend
from rlike.graphics.parameters import TitledPars
from rlike.graphics.scene import NO_TICKS, Boxes, Panel, Ruler, Scale, Ticks
from rlike.graphics.shapes import filled
from rlike.graphics.style import Setting, Style, style
from rlike.printing.echo import invisible
from rlike.values.array import RArray
from rlike.values.coerce import as_factor
from rlike.values.vectors import Coded

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def barplot(
    height: object,
    width: object = 1,
    space: ArrayLike | None = None,
    names_arg: object = None,
    legend_text: object = None,
    beside: bool = False,
    horiz: bool = False,
    density: ArrayLike | None = None,
    angle: ArrayLike = 45,
    col: Setting = None,
    border: Setting = ...,
    *,
    data: object = None,
    subset: object = None,
    log: str = "",
    axisnames: bool = True,
    cex_names: float | None = None,
    plot: bool = True,
    axis_lty: int = 0,
    offset: float = 0,
    add: bool = False,
    args_legend: Mapping[str, Any] | None = None,
    lwd: Setting = ...,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> RArray:
    """R's `barplot` (graphics): a bar for each number of a vector, a matrix or a table.

    Parameters
    ----------
    height : array_like or str
        The heights. The columns of a matrix are stacks, or with `beside` groups. A formula
        such as "y ~ x" or "y ~ g + x" takes them from `data`, which may come second.
    data, subset
        For a formula, as in `lm`.
    beside : bool
        Put the bars of each column side by side, and not in a stack.
    width, space : array_like
        The bars' widths, and the gap before each as a share of the mean width. Two gaps with
        `beside` are those within and between groups.
    names_arg, axisnames, cex_names, axis_lty
        The names beneath the bars; whether they are written; their size; 1 for a line by them.
    legend_text, args_legend
        Texts for the rows, or True for their names; and arguments for `legend`.
    horiz, log, offset
        Lay the bars on their side; "y" for a logarithmic axis; where the bars start.
    density, angle, col, border, lwd
        As for `polygon`.
    plot, add : bool
        Whether to draw, and whether over the current plot.
    ax, **pars
        The Axes, and titles, limits and graphical parameters.

    Returns
    -------
    RArray
        The middle of each bar, as a matrix if `beside`.

    Examples
    --------
    >>> middles = barplot({"a": 3, "b": 5}, ylab="count")
    >>> middles
    [1] 0.7 1.9
    """
    labels = "", ""
    if isinstance(height, str):
        is_second = data is None and not isinstance(width, int | float)
        cells, labels = _tabulated(height, width if is_second else data, subset)
        width = 1 if is_second else width
    else:
        refuse_data(data, subset, "y ~ group")
        cells = cells_of(height, "height")
    heights, is_vector = cells.values, cells.is_vector
    if not heights.size:
        raise RlikeError("'height' must be a vector or a matrix with at least one number")
    is_stacked = not (beside or is_vector)
    left, right = _places(heights.shape, numbers_of(width, "width"), space, is_stacked, is_vector)
    middles = (left + right) / 2
    result = RArray(
        middles.reshape(heights.shape, order="F") if beside and not is_vector else middles
    )
    if not plot:
        return result

    is_log = log_axes(log)[not horiz]
    start = finite_numbers(offset, "offset")[0]
    bottom, top, span = _heights(heights, is_stacked, is_log, start)
    n_rows = len(heights)
    fill = col if col is not None else "gray" if is_vector else gray_colors(n_rows)
    look, shading = filled(
        None if col is None and density is not None else fill, border, density, angle, 1, lwd
    )
    if is_stacked:
        left, right = np.repeat(left, n_rows), np.repeat(right, n_rows)
        look = look.take(np.arange(n_rows))
    names = (
        (cells.rows if is_vector else cells.columns)
        if names_arg is None
        else label_texts(names_arg)
    )
    ticks = _names(middles, heights.shape[1], names if axisnames else None)
    across = Scale(
        (left[0], right[-1]), labels[0], ticks._replace(lined=bool(axis_lty), cex=cex_names)
    )
    up = Scale(span, labels[1], log=is_log, tight=True)
    if not pars.pop("axes", True):
        up = replace(up, ticks=NO_TICKS)  # The names stay.
    panel = Panel(across, up, [Boxes(left, right, bottom, top, look, shading)], boxed=False)
    show_or_add(panel.flipped() if horiz else panel, add, ax, pars)

    texts = cells.rows if legend_text is True else None if legend_text is False else legend_text
    if texts is not None:
        texts = label_texts(texts)
        shown = fill if density is None else col
        given = {"fill": shown, "density": density, "angle": angle}
        # In the order in which the eye meets the bars.
        step = -1 if horiz != is_stacked else 1
        entries: dict[str, Any] = {
            name: np.resize(np.asarray(x), len(texts))[::step]
            for name, x in given.items()
            if x is not None
        }
        entries["legend"] = texts[::step]
        legend(**{"x": "topright", "inset": 0.02, **entries, **(args_legend or {})}, ax=ax)
    return invisible(result)


def _tabulated(formula: str, data: object, subset: object) -> tuple[NamedCells, tuple[str, str]]:
    variables, has_response = formula_variables(formula, data, subset)
    if not has_response or len(variables) not in (2, 3):
        raise RlikeError("formula must specify one or two categorical variables")
    response, *groups = complete_rows(variables)
    factors = [as_factor(group.value) for group in groups]
    shape = [len(factor.levels) for factor in factors]
    places = np.ravel_multi_index([factor.codes for factor in factors], shape)
    if len(np.unique(places)) < len(places):
        raise RlikeError("duplicated categorical values: take each group's mean or sum first")
    values = np.full(shape, np.nan)
    values.flat[places] = response.numbers
    columns = list(factors[1].levels) if len(factors) > 1 else None
    cells = NamedCells(
        values.reshape(shape[0], -1), list(factors[0].levels), columns, len(shape) == 1
    )
    return cells, (groups[-1].name, response.name)


def _places(
    shape: tuple[int, ...],
    widths: Floats,
    space: ArrayLike | None,
    is_stacked: bool,
    is_vector: bool,
) -> tuple[Floats, Floats]:
    """The left and right side of each bar or stack."""
    is_grouped = not (is_stacked or is_vector)
    gaps = numbers_of(((0, 1) if is_grouped else 0.2) if space is None else space, "space")
    if not (len(widths) and len(gaps)):
        raise RlikeError("'width' and 'space' each take one or more numbers")
    bars = np.arange(shape[1] if is_stacked else shape[0] * shape[1])
    if is_grouped and len(gaps) == 2:
        gaps = gaps[(bars % shape[0] == 0).astype(int)]
    each = np.resize(widths if is_stacked else np.resize(widths, shape[0]), len(bars))
    right = np.cumsum(np.resize(gaps, len(bars)) * widths.mean() + each)
    return right - each, right


def _heights(
    heights: Floats, is_stacked: bool, is_log: bool, offset: float
) -> tuple[Floats, Floats, tuple[float, float]]:
    """The bottom and top of each bar, and the limits of their axis."""
    top = heights.cumsum(axis=0) if is_stacked else heights
    if is_log and (top + offset <= 0).any():
        raise RlikeError("log scale error: at least one 'height + offset' value <= 0")
    floor = 0.9 * np.nanmin(top) if is_log else 0
    bottom = np.full(top.shape, floor, dtype=float)
    if is_stacked:
        bottom[1:] = top[:-1]
    span = limits_or(None, np.append(top, floor if is_log else -0.01 * top) + offset, "ylim")
    return bottom.ravel("F") + offset, top.ravel("F") + offset, span


def _names(middles: Floats, n_groups: int, names: list[str] | None) -> Ticks:
    """A name for each bar, or for each group."""
    if not names:
        return NO_TICKS
    if len(names) not in (len(middles), n_groups):
        raise RlikeError(f"incorrect number of names: {len(names)} for {len(middles)} bars")
    return Ticks(middles.reshape(len(names), -1).mean(axis=1).tolist(), names)


def count_panel(factor: Coded, look: Style) -> Panel:
    """A bar for the count of each level."""
    counts = np.bincount(factor.codes[factor.codes >= 0], minlength=len(factor.levels))[:, None]
    if not counts.size:
        raise RlikeError("need finite 'xlim' values: the factor has no levels")
    left, right = _places(counts.shape, np.ones(1), None, is_stacked=False, is_vector=True)
    bottom, top, span = _heights(counts.astype(float), is_stacked=False, is_log=False, offset=0)
    ticks = _names((left + right) / 2, 1, list(factor.levels))._replace(lined=False)
    bars = Boxes(left, right, bottom, top, look)
    return Panel(
        Scale((left[0], right[-1]), "", ticks), Scale(span, tight=True), [bars], boxed=False
    )


def spine_panel(across: Variable, up: Variable, col: Setting) -> Panel:
    """The shares of a factor's levels, in bars as wide as each level or interval of x is common."""
    across, up = complete_rows([across, up])
    response = as_factor(up.value)
    levels, gap = list(response.levels)[::-1], 0.02 * isinstance(across.value, Coded)
    if isinstance(across.value, Coded):
        groups, names = across.value.codes, list(across.value.levels)
    else:
        breaks = np.asarray(count(across.numbers, "Sturges", True, True, across.name).breaks)
        groups, names = np.searchsorted(breaks[1:-1], across.numbers), label_texts(breaks)
    counts = np.zeros((len(levels), len(names) - (not gap)))
    np.add.at(counts, (len(levels) - 1 - response.codes, groups), 1)
    with quiet():
        widths, shares = (
            counts.sum(axis=0) / counts.sum(),
            np.nan_to_num(counts / counts.sum(axis=0)),
        )
    right = np.cumsum(widths + gap) - gap
    left = right - widths
    bottom, top, _ = _heights(shares, is_stacked=True, is_log=False, offset=0)
    look = style(bg=gray_colors(len(levels)) if col is None else col).take(np.arange(len(levels)))
    bars = Boxes(np.repeat(left, len(levels)), np.repeat(right, len(levels)), bottom, top, look)
    at = (left + right) / 2 if gap else np.append(left, 1)
    # The levels are named beside the first bar's parts, or else at equal distances.
    parts = shares[:, 0] if gap and shares[:, 0].all() else np.full(len(levels), 1 / len(levels))
    heights = parts.cumsum() - parts / 2
    return Panel(
        Scale((0, right[-1]), across.name, Ticks(at.tolist(), names, lined=not gap), tight=True),
        Scale((0, 1), up.name, Ticks(heights.tolist(), levels, lined=False), tight=True),
        [bars, Ruler("right", None, style())],
        boxed=not gap,
    )
