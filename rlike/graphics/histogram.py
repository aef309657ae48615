"""Histograms with R's breaks."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Unpack

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Floats
from rlike.base.computing.rounding import signif
from rlike.dispatch import method
from rlike.errors import RlikeError, match_arg, warn
from rlike.graphics.arguments import (
    finite_range,
    label_texts,
    name_of,
    numbers_of,
    sample_of,
    spanning,
)
from rlike.graphics.device import show_or_add
from rlike.graphics.parameters import TitledPars
from rlike.graphics.results import Drawn
from rlike.graphics.scene import Boxes, Mark, Panel, Scale, Words
from rlike.graphics.shapes import filled
from rlike.graphics.style import Setting, style
from rlike.graphics.ticks import Limits, pretty
from rlike.numerics.quantiles import quantiles
from rlike.printing.echo import invisible
from rlike.values.array import RArray

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_BARS = 1_000_000
# Values this near a break, as a share of a bar's width, count as on it.
_FUZZ = 1e-7


class BarPars(TitledPars, total=False):
    """How a histogram is drawn."""

    col: Setting
    border: Setting
    density: ArrayLike | None
    angle: ArrayLike
    lty: Setting
    lwd: Setting
    labels: object
    add: bool
    ax: Axes | None


@dataclass(frozen=True, eq=False, repr=False)
class Histogram(Drawn):
    """The numbers that R's `hist` returns."""

    breaks: RArray
    counts: RArray
    density: RArray
    mids: RArray
    xname: str
    equidist: bool

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return [*super().lines(digits), 'attr(,"class")', '[1] "histogram"']


def hist(
    x: ArrayLike,
    breaks: str | float | ArrayLike = "Sturges",
    freq: bool | None = None,
    probability: bool | None = None,
    include_lowest: bool = True,
    right: bool = True,
    *,
    prob: bool | None = None,
    nclass: int | None = None,
    plot: bool = True,
    **drawing: Unpack[BarPars],
) -> Histogram:
    """R's `hist` (graphics): a histogram with R's breaks.

    Parameters
    ----------
    x : array_like
        The sample. Values that are not finite are left out.
    breaks : str, int or array_like
        "Sturges", "Scott" or "FD", a rough number of bars, or their edges.
    nclass : int, optional
        Another name for a number of `breaks`.
    freq, probability, prob : bool, optional
        Draw counts; or densities. The default is counts, if the bars are equally wide.
    include_lowest, right : bool
        Whether the outermost edge is in its bar, and whether each bar holds its right edge.
    plot, add : bool
        Whether to draw, and whether over the current plot.
    labels : bool or vector of str
        Write the height, or these texts, above each bar.
    col, border, density, angle, lty, lwd
        As for `polygon`.
    ax, **drawing
        The Axes, and titles, limits and graphical parameters.

    Returns
    -------
    Histogram
        `breaks`, `counts`, `density`, `mids`, `xname`, `equidist` and `figure`.

    Examples
    --------
    >>> h = hist(data("cars").dist, col="wheat")
    >>> h.counts
    [1] 10 18 11  6  4  1
    """
    name, rule = name_of(x, "x"), breaks if nclass is None else nclass
    bars = count(sample_of(x, "x"), rule, include_lowest, right, name)
    if not plot:
        return bars
    probability = prob if probability is None else probability
    if freq is not None and freq == probability:
        raise RlikeError("'probability' is an alias for '!freq', however they differ.")
    freq = freq if probability is None else not probability
    return invisible(replace(bars, figure=plot_histogram(bars, freq, **drawing)))


@method("plot", Histogram)
def plot_histogram(
    x: Histogram,
    freq: bool | None = None,
    *,
    col: Setting = ...,
    border: Setting = ...,
    density: ArrayLike | None = None,
    angle: ArrayLike = 45,
    lty: Setting = ...,
    lwd: Setting = ...,
    labels: object = False,
    add: bool = False,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """R's `plot.histogram`."""
    freq = x.equidist if freq is None else freq
    if freq and not x.equidist:
        warn("the AREAS in the plot are wrong -- rather use 'freq = FALSE'")
    heights, edges = np.asarray(x.counts if freq else x.density, float), np.asarray(x.breaks)
    look = filled("lightgray" if col is ... else col, border, density, angle, lty, lwd)
    marks: list[Mark] = [Boxes(edges[:-1], edges[1:], np.zeros(len(heights)), heights, *look)]
    if labels is not False:
        texts = label_texts(heights.round(3) if labels is True else labels)
        marks.append(Words(np.asarray(x.mids), heights, texts, style(), adj=(0.5, -0.5)))
    panel = Panel(
        Scale((edges[0], edges[-1]), x.xname),
        spanning(np.append(heights, 0), "y", "Frequency" if freq else "Density"),
        marks,
        # In R, `main = NULL` is no title.
        main="" if "main" in pars else f"Histogram of {x.xname}",
        boxed=False,
    )
    return show_or_add(panel, add, ax, pars)


@np.errstate(all="ignore")
def count(
    values: Floats, breaks: str | ArrayLike, include_lowest: bool, right: bool, name: str
) -> Histogram:
    """The breaks, and how many of the finite values lie between each two."""
    is_finite = np.isfinite(values)
    values = values if is_finite.all() else values[is_finite]
    if (limits := finite_range(values)) is None:
        raise RlikeError(f"invalid number of 'breaks': '{name}' has no finite values")
    if isinstance(breaks, str):
        breaks = _number_of_bars(values, breaks)
    edges = np.sort(numbers_of(breaks, "breaks"))
    if not len(edges) or np.isnan(edges).any():
        raise RlikeError("invalid number of 'breaks'")
    if len(edges) == 1:
        edges = _round_edges(limits, edges[0])
        if not include_lowest:
            warn("'include.lowest' ignored as 'breaks' is not a vector")
        include_lowest = True
    widths = np.diff(edges)
    fuzz = _FUZZ * _yardstick(widths, limits)
    counts = np.histogram(values, _left_closed(edges, fuzz, include_lowest, right))[0]
    if counts.sum() < len(values):
        raise RlikeError("some 'x' not counted; maybe 'breaks' do not span range of 'x'")
    equidist = bool(np.ptp(widths) < _FUZZ * (edges[-1] - edges[0]))
    density, mids = counts / (len(values) * widths), (edges[1:] + edges[:-1]) / 2
    return Histogram(RArray(edges), RArray(counts), RArray(density), RArray(mids), name, equidist)


def _yardstick(widths: Floats, limits: Limits) -> float:
    """The length that nearness to a break is measured against.

    R's help page gives the median width for more than four bars. The other two were measured, by
    moving a value away from a break until R counted it in the next bar.
    """
    if len(widths) > 4:
        return float(np.median(widths))
    return float(widths[widths > 0].min(initial=np.inf) if len(widths) > 2 else np.ptp(limits))


def _left_closed(edges: Floats, fuzz: float, include_lowest: bool, right: bool) -> Floats:
    """The edges at which NumPy, whose bars hold their left ends and the last both, counts as R."""
    goes_left = np.full(len(edges), bool(right))
    goes_left[0 if right else -1] ^= bool(include_lowest)
    moved = np.where(goes_left, np.nextafter(edges + fuzz, np.inf), edges - fuzz)
    moved[-1] = np.nextafter(moved[-1], -np.inf)
    return np.maximum.accumulate(moved)


def _round_edges(limits: Limits, bars: float) -> Floats:
    if not 1 <= bars < math.inf:
        raise RlikeError("invalid number of 'breaks'")
    if bars > _MOST_BARS:
        warn(f"'breaks = {bars:g}' is too large and set to 1e6")
    return pretty(*limits, int(min(bars, _MOST_BARS)), min_n=1)


def _number_of_bars(values: Floats, rule: str) -> int:
    rule = match_arg(rule.lower(), ("sturges", "scott", "fd", "freedman-diaconis"), "breaks")
    if rule == "sturges" or len(values) == 1:
        return math.ceil(math.log2(len(values)) + 1)
    width = (rule != "scott" and _robust_width(values)) or 3.5 * values.std(ddof=1)
    span = np.ptp(values)
    return max(1, math.ceil(span / (width * len(values) ** (-1 / 3)))) if span else 1


def _robust_width(values: Floats) -> float:
    """Twice the interquartile range of the values to five digits, or else zero.

    Where the quartiles coincide, it is scaled from the first quantiles beyond them that do not,
    up to 1/512, as R's help page for `nclass.FD` describes.
    """
    tails = 0.5 ** np.arange(2, 10)
    rounded = np.asarray(signif(values, 5))
    low, high = quantiles(rounded, [*tails, *1 - tails]).reshape(2, -1)
    return next(filter(None, ((high - low) / (1 - 2 * tails)).tolist()), 0)
