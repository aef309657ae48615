"""Plots in which area stands for a share: the pie chart and the mosaic."""

from __future__ import annotations

from itertools import pairwise, product
from typing import TYPE_CHECKING, Unpack

import numpy as np

from rlike.arrays import Floats
from rlike.base.tabulating import table
from rlike.errors import RlikeError
from rlike.graphics.arguments import label_texts, name_of, positive
from rlike.graphics.colours import gray_colors
from rlike.graphics.coordinates import cells_of, formula_variables, refuse_data
from rlike.graphics.device import show
from rlike.graphics.parameters import TitledPars
from rlike.graphics.scene import (
    NO_TICKS,
    Boxes,
    Curve,
    Mark,
    Panel,
    Polygons,
    Scale,
    Ticks,
    Words,
)
from rlike.graphics.style import Setting, style
from rlike.printing.echo import invisible
from rlike.values import coerce
from rlike.values.exchange import to_user, to_value
from rlike.values.layouts import layout_of
from rlike.values.vectors import Layout

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_PASTELS = ("white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk")
_GAP = 0.02


def pie(
    x: object,
    labels: object = None,
    edges: int = 200,
    radius: float = 0.8,
    clockwise: bool = False,
    init_angle: float | None = None,
    *,
    col: Setting = _PASTELS,
    border: Setting = "black",
    cex: Setting = 1,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """R's `pie` (graphics): a pie chart.

    Parameters
    ----------
    x : vector or table
        The size of each slice.
    labels : optional
        The default is the names of `x`, or else numbers.
    edges, radius
        How many straight edges make the circle, and its radius in a plot from -1 to 1.
    clockwise, init_angle
        The direction, and the first angle in degrees: by default 90 if clockwise, and else 0.
    col, border, cex, ax, **pars
        The colours of the slices and their outlines, and the arguments of `plot`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> pie({"pass": 31, "fail": 9}, main="Results")
    """
    cells = cells_of(x, "x")
    sizes = cells.values.ravel("F")
    if not ((sizes >= 0).all() and 0 < sizes.sum() < np.inf):
        raise RlikeError("'x' values must be positive.")
    names = cells.rows or np.arange(len(sizes)) + 1 if labels is None else labels
    texts = [*label_texts(names), *[""] * len(sizes)][: len(sizes)]
    turns = np.append(0, sizes.cumsum()) / sizes.sum()
    first = np.radians(90 * clockwise if init_angle is None else init_angle)

    def on_rim(turn: Floats) -> Floats:
        angles = first + 2 * np.pi * turn * (-1 if clockwise else 1)
        circle: Floats = np.column_stack([np.cos(angles), np.sin(angles)])
        return positive(radius, "radius") * circle

    arcs = (np.linspace(a, b, max(2, int(edges * (b - a)))) for a, b in pairwise(turns))
    slices = [np.vstack([on_rim(arc), [0, 0]]) for arc in arcs]
    marks: list[Mark] = [Polygons(slices, style(border, bg=col))]
    for text, place in zip(texts, on_rim((turns[:-1] + turns[1:]) / 2), strict=True):
        if text:
            across, up = 1.1 * place[:, None]
            marks.append(Curve(across * [1, 1.05] / 1.1, up * [1, 1.05] / 1.1, style()))
            marks.append(Words(across, up, [text], style(cex=cex), adj=(int(place[0] < 0), 0.5)))
    side = Scale((-1, 1), "", NO_TICKS)
    return invisible(show([Panel(side, side, marks, boxed=False, aspect=1)], ax, pars))


def mosaicplot(
    x: object,
    data: object = None,
    *,
    color: Setting | bool = False,
    col: Setting | bool = None,
    border: Setting = "black",
    subset: object = None,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """R's `mosaicplot` (graphics): a tile for each cell of a table, as large as its count.

    Parameters
    ----------
    x : table or str
        Counts in any number of dimensions, or a formula such as `"~ a + b"` of factors to count.
    data, subset
        With a formula, as for `lm`.
    color, col : bool or colours
        One for each level of the last factor. True gives grays.
    border, ax, **pars
        The colour of the outlines, and the arguments of `plot`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> mosaicplot("~ cyl + am", data("mtcars"), color=True)
    """
    main = name_of(data if isinstance(x, str) else x, "")
    if isinstance(x, str):
        variables = formula_variables(x, data, subset)[0]
        x = table(*(to_user(v.value) for v in variables), dnn=[v.name for v in variables])
    else:
        refuse_data(data, subset, "~ a + b")
    value = to_value(x)
    if (layout := layout_of(value)) is None:
        raise RlikeError("'x' must be a table or a matrix of counts")
    counts = coerce.as_numbers(coerce.flatten(value)).reshape(layout.dim, order="F")
    if not ((counts >= 0).all() and 0 < counts.sum() < np.inf):
        raise RlikeError("the counts must be positive, and none may be missing")
    tiles = _tiles(counts)
    colours = color if col is None else col
    if isinstance(colours, bool):
        colours = gray_colors(counts.shape[-1]) if colours else "gray"
    fills = style(border, bg=colours).take(np.arange(counts.size) % counts.shape[-1])
    left, right, top, bottom = tiles.reshape(-1, 4).T
    ticks = [_level_names(tiles, axis, layout) for axis in range(2)]
    titles = (*(layout.titles or ()), "", "")
    across = Scale((0, 1), titles[0], ticks[0], opposite=True)
    marks = [Boxes(left, right, 1 - bottom, 1 - top, fills)]
    panel = Panel(across, Scale((0, 1), titles[1], ticks[1]), marks, main=main, boxed=False)
    return invisible(show([panel], ax, pars))


def _tiles(counts: Floats) -> Floats:
    """Each cell's left, right, top and bottom, measured from the top left of a unit square.

    The factors take turns to divide the width and the height.
    """
    tiles = np.array([0.0, 1, 0, 1])
    for depth, size in enumerate(counts.shape):
        margins = counts.sum(axis=tuple(range(depth + 1, counts.ndim)))
        totals = margins.sum(axis=-1, keepdims=True)
        shares = np.divide(margins, totals, np.full(margins.shape, 1 / size), where=totals > 0)
        tiles, start = np.repeat(tiles[..., None, :], size, axis=-2), 2 * (depth % 2)
        length = tiles[..., start + 1] - tiles[..., start]
        gap = length * min(_GAP, 0.5 / size)
        lengths = shares * (length - gap * (size - 1))
        tiles[..., start + 1] = tiles[..., start] + lengths.cumsum(axis=-1) + gap * np.arange(size)
        tiles[..., start] = tiles[..., start + 1] - lengths
    return tiles


def _level_names(tiles: Floats, axis: int, layout: Layout) -> Ticks:
    """Those of the factors that divide this axis, joined, beside the tiles along its edge."""
    factors = range(axis, len(layout.dim), 2)
    if not factors:
        return NO_TICKS
    edge = tiles[tuple(slice(None) if j in factors else 0 for j in range(len(layout.dim)))]
    middles = edge[..., 2 * axis : 2 * axis + 2].mean(axis=-1).ravel()
    levels = (
        label_texts(np.arange(layout.dim[j]) + 1 if (own := layout.dimnames[j]) is None else own)
        for j in factors
    )
    texts = list(map("\n".join, product(*levels)))
    return Ticks((1 - middles if axis else middles).tolist(), texts, lined=False, cex=0.66)
