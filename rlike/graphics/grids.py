"""Plots of a matrix of heights on a grid: `image` and `contour`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

import numpy as np

from rlike.arrays import Floats
from rlike.errors import RlikeError, as_count
from rlike.graphics.arguments import label_texts, limits_or, name_of, numbers_of
from rlike.graphics.coordinates import cells_of
from rlike.graphics.device import pen, show_or_add
from rlike.graphics.parameters import TitledPars
from rlike.graphics.scene import Boxes, Curve, Mark, Panel, Scale, Words
from rlike.graphics.style import Setting, style
from rlike.graphics.ticks import pretty
from rlike.printing.echo import invisible

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

#: R's `hcl.colors(12, "YlOrRd", rev = TRUE)`.
_HEAT = (
    *("#FFFFC8", "#FFF4B7", "#FBE49A", "#F8D074", "#F7BA3C", "#F5A100"),
    *("#F28400", "#ED6200", "#E13C00", "#C32200", "#A20706", "#7D0025"),
)


def image(
    x: object = None,
    y: object = None,
    z: object = None,
    zlim: Sequence[float] | None = None,
    *,
    col: Setting = _HEAT,
    breaks: object = None,
    add: bool = False,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """R's `image` (graphics): a matrix as a grid of coloured rectangles.

    Parameters
    ----------
    x, y : vector, optional
        The increasing middles, or edges, of the rectangles. By default they run from 0 to 1.
    z : matrix
        It has a row for each x and a column for each y. It may be given alone, as `x`.
    zlim, breaks : optional
        The range that the colours divide evenly, or else the bounds between them.
    col, add, ax, **pars
        The colours from low to high, whether to draw over the current plot, and the arguments of
        `plot`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> from rlike.base import outer, seq
    >>> image(outer(seq(1, 5), seq(1, 8)))
    """
    labels = ("", "") if z is None or x is None else (name_of(x, "x"), name_of(y, "y"))
    across, up, heights = _grid(x, y, z, extra=1)
    across, up = _edges(across, heights.shape[0]), _edges(up, heights.shape[1])
    colours = style(col).col
    bounds = np.linspace(*limits_or(zlim, heights, "zlim"), len(colours) + 1)
    bounds = bounds if breaks is None else np.sort(numbers_of(breaks, "breaks"))
    if len(bounds) != len(colours) + 1:
        raise RlikeError("must have one more break than colour")
    i, j = np.nonzero((heights >= bounds[0]) & (heights <= bounds[-1]))
    fills = colours[np.searchsorted(bounds[1:-1], heights[i, j])]
    # An outline of the same colour hides the seams.
    look = style(lwd=0.3)._replace(col=fills, bg=fills)
    marks = [Boxes(across[i], across[i + 1], up[j], up[j + 1], look)]
    x_scale = Scale((across[0], across[-1]), labels[0], tight=True)
    panel = Panel(x_scale, Scale((up[0], up[-1]), labels[1], tight=True), marks)
    return invisible(show_or_add(panel, add, ax, pars))


def contour(
    x: object = None,
    y: object = None,
    z: object = None,
    nlevels: int = 10,
    levels: object = None,
    *,
    labcex: float = 0.6,
    drawlabels: bool = True,
    col: Setting = ...,
    lty: Setting = ...,
    lwd: Setting = ...,
    add: bool = False,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """R's `contour` (graphics): lines of equal height.

    Parameters
    ----------
    x, y, z
        As for `image`.
    nlevels, levels
        About how many round heights to draw, or else the heights.
    labcex, drawlabels
        The size of each line's label, and whether there is one.
    col, lty, lwd, add, ax, **pars
        As for `plot`. The first three are recycled over the heights.

    Returns
    -------
    Figure

    Examples
    --------
    >>> from rlike.base import outer, seq
    >>> contour(outer(seq(1, 5), seq(1, 8)), nlevels=5)
    """
    from contourpy import contour_generator

    across, up, heights = _grid(x, y, z)
    if min(heights.shape) < 2:
        raise RlikeError("no proper 'z' matrix specified: it needs two rows and two columns")
    usual = pretty(*limits_or(None, heights, "zlim"), as_count(nlevels, "nlevels", 1))
    chosen = usual if levels is None else numbers_of(levels, "levels")
    tracer = contour_generator(across, up, heights.T, line_type="Separate")
    marks: list[Mark] = []
    for k, (level, text) in enumerate(zip(chosen, label_texts(chosen), strict=True)):
        look = pen(col, lty=lty, lwd=lwd, cex=labcex).entry(k)
        for line in map(np.asarray, tracer.lines(level)):
            xs, ys, middle = line[:, 0], line[:, 1], [len(line) // 2]
            marks += [
                Curve(xs, ys, look),
                *[Words(xs[middle], ys[middle], [text], look)] * drawlabels,
            ]
    panel = Panel(Scale((across[0], across[-1])), Scale((up[0], up[-1])), marks)
    return invisible(show_or_add(panel, add, ax, pars))


def _grid(x: object, y: object, z: object, extra: int = 0) -> tuple[Floats, Floats, Floats]:
    """The places along each side, of which there may be `extra` more than of heights."""
    if z is None:
        x, z = None, x
    if (cells := cells_of(z, "z")).is_vector:
        raise RlikeError("'z' must be a matrix")
    sides = []
    for given, count in zip((x, y), cells.values.shape, strict=True):
        places = np.linspace(0, 1, count) if given is None else numbers_of(given, "x and y")
        if len(places) not in (count, count + extra):
            raise RlikeError("dimensions of 'x', 'y' and 'z' do not match")
        if not (np.isfinite(places).all() and (np.diff(places) > 0).all()):
            raise RlikeError("increasing 'x' and 'y' values expected")
        sides.append(places)
    return sides[0], sides[1], cells.values


def _edges(places: Floats, count: int) -> Floats:
    if len(places) > count:
        return places
    halves = np.diff(places) / 2 if count > 1 else np.ones(1)
    return np.append(places[0] - halves[0], places + np.append(halves, halves[-1])[:count])
