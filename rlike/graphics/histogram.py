"""Histograms with R's breaks."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Unpack

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Floats, Ints
from rlike.errors import RlikeError, match_arg, warn
from rlike.graphics.coordinates import limits_or, name_of, numbers_of
from rlike.graphics.device import show
from rlike.graphics.parameters import Pars
from rlike.graphics.scene import Boxes, Panel, Scale
from rlike.graphics.style import Setting, style
from rlike.graphics.ticks import pretty

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_BARS = 1_000_000
# Values this near a break, as a share of a bar's width, count as on it.
_FUZZ = 1e-7


@dataclass(frozen=True, eq=False)
class Histogram:
    """The numbers that R's `hist` returns."""

    breaks: Floats
    counts: Ints
    density: Floats
    mids: Floats
    xname: str
    equidist: bool


def hist(
    x: ArrayLike,
    breaks: str | float | ArrayLike = "Sturges",
    freq: bool | None = None,
    probability: bool | None = None,
    include_lowest: bool = True,
    right: bool = True,
    *,
    prob: bool | None = None,
    col: Setting = "lightgray",
    border: Setting = 1,
    main: str | None = None,
    xlim: Sequence[float] | None = None,
    ylim: Sequence[float] | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    plot: bool = True,
    lwd: Setting = 1,
    ax: Axes | None = None,
    **pars: Unpack[Pars],
) -> Figure | Histogram:
    """R's `hist`. `breaks` is "Sturges", "Scott", "FD", a rough number of bars, or their edges.

    `prob` is short for `probability`. Returns the figure, or with `plot=False` the breaks,
    counts, density and mids.
    """
    name, values = name_of(x, "x"), numbers_of(x, "x")
    bars = _count(np.sort(values[np.isfinite(values)]), breaks, include_lowest, right, name)
    if not plot:
        return bars
    probability = prob if probability is None else probability
    if freq is not None and freq == probability:
        raise RlikeError("'probability' is an alias for '!freq', however they differ.")
    if freq is None:
        freq = bars.equidist if probability is None else not probability
    if freq and not bars.equidist:
        warn("the AREAS in the plot are wrong -- rather use 'freq = FALSE'")
    heights = bars.counts.astype(float) if freq else bars.density
    edges, look = bars.breaks, style(border, lwd=lwd, bg=col)
    ylab = ("Frequency" if freq else "Density") if ylab is None else ylab
    panel = Panel(
        Scale(limits_or(xlim, edges, "xlim"), name if xlab is None else xlab),
        Scale(limits_or(ylim, [0, heights.max()], "ylim"), ylab),
        [Boxes(edges[:-1], edges[1:], np.zeros(len(heights)), heights, look)],
        main=f"Histogram of {name}" if main is None else main,
        boxed=False,
    )
    return show([panel], ax, pars)


def _count(
    ordered: Floats, breaks: str | ArrayLike, include_lowest: bool, right: bool, name: str
) -> Histogram:
    if not len(ordered):
        raise RlikeError(f"invalid number of 'breaks': '{name}' has no finite values")
    edges = _edges(ordered, breaks)
    widths = np.diff(edges)
    typical = ordered[-1] - ordered[0] if len(edges) <= 3 else widths.min()
    shifts = np.full(len(edges), _FUZZ * (np.median(widths) if len(edges) > 5 else typical))
    if include_lowest:
        shifts[0 if right else -1] *= -1
    reached = np.searchsorted(
        ordered, edges + shifts * (1 if right else -1), "right" if right else "left"
    )
    if include_lowest:
        reached[0 if right else -1] = 0 if right else len(ordered)
    counts = np.diff(reached)
    outside = ordered[0] < edges[0] - abs(shifts[0]) or ordered[-1] > edges[-1] + abs(shifts[0])
    if outside or counts.sum() < len(ordered):
        raise RlikeError("some 'x' not counted; maybe 'breaks' do not span range of 'x'")
    equidist = bool(np.ptp(widths) < _FUZZ * (edges[-1] - edges[0]))
    density = counts / (len(ordered) * widths)
    return Histogram(edges, counts, density, (edges[1:] + edges[:-1]) / 2, name, equidist)


def _edges(ordered: Floats, breaks: str | ArrayLike) -> Floats:
    if isinstance(breaks, str):
        breaks = _number_of_bars(ordered, breaks)
    edges = np.sort(numbers_of(breaks, "breaks"))
    if not len(edges) or not np.isfinite(edges).all() or (len(edges) == 1 and edges[0] < 1):
        raise RlikeError("invalid number of 'breaks'")
    if len(edges) > 1:
        if not np.diff(edges).all():
            raise RlikeError("'breaks' are not strictly increasing")
        return edges
    if edges[0] > _MOST_BARS:
        warn(f"'breaks = {edges[0]:g}' is too large and set to 1e6")
    return pretty(ordered[0], ordered[-1], int(min(edges[0], _MOST_BARS)), min_n=1)


def _number_of_bars(ordered: Floats, rule: str) -> int:
    rule = match_arg(rule.lower(), ("sturges", "scott", "fd", "freedman-diaconis"), "breaks")
    if rule == "sturges" or len(ordered) == 1:
        return math.ceil(math.log2(len(ordered)) + 1)
    width = 3.5 * ordered.std(ddof=1)
    if rule != "scott":
        # Where the quartiles coincide, move outward to the first quantiles that do not.
        for tail in 0.5 ** np.arange(2, 10):
            low, high = np.quantile(ordered, [tail, 1 - tail])
            if high > low:
                width = (high - low) / (1 - 2 * tail)
                break
    span = ordered[-1] - ordered[0]
    return max(1, math.ceil(span / (width * len(ordered) ** (-1 / 3)))) if span else 1
