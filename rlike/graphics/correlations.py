"""corrplot's picture of a correlation matrix."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from scipy.linalg import eigh

from rlike.arrays import Floats, Ints
from rlike.errors import RlikeError, match_arg
from rlike.graphics.arguments import label_texts
from rlike.graphics.coordinates import cells_of
from rlike.graphics.device import show
from rlike.graphics.parameters import Title
from rlike.graphics.scene import NO_TICKS, Boxes, Mark, Panel, Polygons, Scale, Words
from rlike.graphics.style import Setting, style
from rlike.printing.echo import invisible
from rlike.values.collation import sort_english

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

#: Brewer's red to blue, with white in the middle.
_RED_TO_BLUE = (
    *("#67001F", "#B2182B", "#D6604D", "#F4A582", "#FDDBC7", "#FFFFFF"),
    *("#D1E5F0", "#92C5DE", "#4393C3", "#2166AC", "#053061"),
)
_METHODS = ("circle", "square", "ellipse", "number", "color")


def corrplot(
    corr: object,
    method: str = "circle",
    type: str = "full",
    col: Setting = None,
    *,
    title: Title = "",
    diag: bool = True,
    order: str = "original",
    addCoef_col: Setting = None,
    number_cex: float = 1,
    tl_cex: float = 1,
    tl_col: Setting = "red",
    tl_srt: float = 90,
    ax: Axes | None = None,
) -> Figure:
    """corrplot's `corrplot`: a correlation matrix, with a coloured shape in each cell.

    Parameters
    ----------
    corr : matrix
    method : {"circle", "square", "ellipse", "number", "color"}
    type : {"full", "lower", "upper"}
        Which cells are shown. `diag` says whether those of the diagonal are.
    col : colours, optional
        From -1 to 1. The default runs from red to blue.
    order : {"original", "hclust", "FPC", "alphabet"}
        The variables' order: by complete linkage, by the first principal component, or by name.
    addCoef_col, number_cex
        With a colour, each correlation is written in its cell, at this size.
    tl_cex, tl_col, tl_srt
        The size and the colour of the variables' names, and the angle of those along the top.
    title, diag, ax
        The title, whether the diagonal is shown, and the Axes to draw in.

    Returns
    -------
    Figure

    Examples
    --------
    >>> corrplot(cor(data("mtcars")), type="upper", order="hclust")
    """
    method = match_arg(method, _METHODS, "method")
    type, cells = match_arg(type, ("full", "lower", "upper"), "type"), cells_of(corr, "corr")
    if cells.is_vector or (np.abs(cells.values) > 1 + 1e-12).any():
        raise RlikeError("The matrix is not in [-1, 1]!")
    height, width = cells.values.shape
    down, along = (
        np.array(names or label_texts(np.arange(count) + 1))
        for names, count in ((cells.rows, height), (cells.columns, width))
    )
    values = cells.values
    if (
        order := match_arg(order, ("original", "hclust", "FPC", "alphabet"), "order")
    ) != "original":
        ranks = _ordering(values, along.tolist(), order)
        values, down, along = values[np.ix_(ranks, ranks)], down[ranks], along[ranks]
    offsets = np.arange(width) - np.arange(height)[:, None]
    side = {"full": 0, "lower": -1, "upper": 1}[type]
    i, j = np.nonzero((side * offsets >= 0) & (diag | (offsets != 0)))
    if not len(i):
        raise RlikeError("there is no cell to show")
    x, y, r = j + 1.0, height - i + 0.0, values[i, j]
    palette, known = _ramp() if col is None else style(col).col, np.isfinite(r)
    fills = palette[((r[known] + 1) / 2 * len(palette)).astype(int).clip(0, len(palette) - 1)]
    texts = [f"{value:.2f}" if np.isfinite(value) else "?" for value in r]
    marks: list[Mark] = [Boxes(x - 0.5, x + 0.5, y - 0.5, y + 0.5, style("grey"))]
    if method == "number":
        look = style(cex=number_cex)._replace(col=fills)
        marks.append(Words(x[known], y[known], np.compress(known, texts).tolist(), look, font=2))
    else:
        centres = np.column_stack([x, y])[known, None]
        outlines = list(centres + _shapes(r[known], method))
        marks.append(Polygons(outlines, style()._replace(col=fills, bg=fills)))
    if addCoef_col is not None:
        marks.append(Words(x, y, texts, style(addCoef_col, cex=number_cex), font=2))
    names = style(tl_col, cex=tl_cex)
    (rows, firsts), (columns, tops) = (np.unique(k, return_index=True) for k in (i, j))
    marks += [
        Words(x[firsts] - 0.6, y[firsts], down[rows].tolist(), names, adj=(1, 0.5)),
        Words(x[tops], y[tops] + 0.6, along[columns].tolist(), names, adj=(0, 0.5), degrees=tl_srt),
        *_colour_bar(palette, width + 0.5, height),
    ]
    room = 0.025 * tl_cex * max(map(len, [*down, *along])) * max(height, width)
    across = Scale((0.4 - room, 0.5 + 1.2 * width), "", NO_TICKS)
    up = Scale((0.5, height + 0.6 + room), "", NO_TICKS)
    return invisible(show([Panel(across, up, marks, main=title, boxed=False, aspect=1)], ax))


def _ordering(values: Floats, names: list[str], order: str) -> Ints:
    if values.shape != values.T.shape or not np.isfinite(values).all():
        raise RlikeError("only a square matrix with no missing value can be put in order")
    if order == "alphabet":
        return np.array([names.index(name) for name in sort_english(names)])
    if order == "FPC":  # This driver gives the sign that R has.
        return np.argsort(eigh(values, driver="evr")[1][:, -1])
    from scipy.cluster.hierarchy import leaves_list, linkage

    return np.asarray(leaves_list(linkage(1 - values[np.triu_indices(len(values), 1)], "complete")))


def _ramp() -> Floats:
    anchors = style(_RED_TO_BLUE).col
    places = np.linspace(0, len(anchors) - 1, 200)
    return np.column_stack([np.interp(places, np.arange(len(anchors)), x) for x in anchors.T])


def _shapes(r: Floats, method: str) -> Floats:
    """The corners of each correlation's shape, about the origin. Its area is proportional to r."""
    sizes: Floats = np.sqrt(np.abs(r))[:, None, None]
    if method in ("square", "color"):
        corners = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
        return np.asarray(corners * (sizes if method == "square" else np.ones_like(sizes)))
    angles = np.linspace(0, 2 * np.pi, 60)
    if method == "circle":
        return np.asarray(0.45 * sizes * np.column_stack([np.cos(angles), np.sin(angles)]))
    half = np.arccos(r.clip(-1, 1))[:, None] / 2
    return np.asarray(0.43 * np.stack([np.cos(angles + half), np.cos(angles - half)], axis=-1))


def _colour_bar(palette: Floats, edge: float, height: int) -> list[Mark]:
    bounds, ticks = np.linspace(0.5, height + 0.5, len(palette) + 1), np.linspace(-1, 1, 11)
    left, right, label = (np.full(len(palette), edge * share) for share in (1.02, 1.05, 1.06))
    places = np.full(len(ticks), label[0]), 0.5 + height * (ticks + 1) / 2
    return [
        Boxes(left, right, bounds[:-1], bounds[1:], style()._replace(col=palette, bg=palette)),
        Words(*places, label_texts(ticks.round(1)), style(cex=0.8), adj=(0, 0.5)),
    ]
