"""Box plots."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Floats, quiet
from rlike.errors import RlikeError, warn
from rlike.graphics.arguments import finite_numbers, log_axes, numbers_of, spanning
from rlike.graphics.device import pen, show_or_add
from rlike.graphics.groups import PlottedSamples, places_of, samples_of
from rlike.graphics.parameters import TitledPars
from rlike.graphics.results import Drawn
from rlike.graphics.scene import Curve, Mark, Panel, Points, Polygons, Scale, Ticks
from rlike.graphics.style import Setting, Style, style
from rlike.numerics.quantiles import five_number_ranks
from rlike.printing.echo import invisible
from rlike.values import coerce
from rlike.values.array import RArray, RList
from rlike.values.combine import concatenate
from rlike.values.exchange import as_item, to_user, to_value
from rlike.values.naming import name_array, name_tuple, without_numbering
from rlike.values.vectors import Numeric

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# McGill, Tukey and Larsen (1978): medians whose notches do not overlap differ, at about 5%.
_NOTCH = 1.58


@dataclass(frozen=True, eq=False, repr=False)
class BoxStatistics(Drawn):
    """The numbers that R's `boxplot` returns."""

    stats: RArray
    n: RArray
    conf: RArray
    out: RArray
    group: RArray
    names: RArray


class BoxLook(NamedTuple):
    """How boxes are drawn. Each style has an entry for each box."""

    box: Style
    outliers: Style | None
    median: Style
    whiskers: Style
    notch: bool = False
    varwidth: bool = False
    boxwex: float = 0.8
    staplewex: float = 0.5


def boxplot(
    x: object,
    *more: object,
    data: object = None,
    subset: object = None,
    range: float = 1.5,
    varwidth: bool = False,
    notch: bool = False,
    outline: bool = True,
    names: object = None,
    plot: bool = True,
    border: Setting = "black",
    col: Setting = "lightgray",
    log: str = "",
    horizontal: bool = False,
    add: bool = False,
    at: ArrayLike | None = None,
    boxwex: float = 0.8,
    staplewex: float = 0.5,
    pch: Setting = ...,
    lty: Setting = None,
    lwd: Setting = ...,
    cex: Setting = 1,
    medcol: Setting = None,
    outcol: Setting = None,
    outpch: Setting = None,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> BoxStatistics:
    """R's `boxplot` (graphics): Tukey's box, whiskers and outliers for each of some samples.

    Parameters
    ----------
    x, *more : str, vectors, list of vectors, frame or matrix
        The samples, or a formula such as "y ~ group" and its `data` and `subset`.
    data, subset
        For a formula, as in `lm`.
    range : float
        Whiskers reach the farthest point within this many box lengths, or all if it is 0.
    varwidth, notch, outline : bool
        Widths in proportion to the root of n; notches around the medians; draw the outliers.
    names, at
        The name and the place of each box.
    plot, add, horizontal : bool
        Whether to draw; over the current plot; on their side. `ylim` stays that of the data.
    log : str
        "y" for a logarithmic axis, or "x" if `horizontal`.
    border, col, boxwex, staplewex, lty, lwd, medcol, pch, cex, outcol, outpch
        The look of the boxes, whiskers, medians and outliers.
    ax, **pars
        The Axes, and titles, limits and graphical parameters.

    Returns
    -------
    BoxStatistics
        `stats` has a column for each box: whisker, hinge, median, hinge and whisker. Also `n`,
        `conf` (the notches, median ± 1.58 IQR / √n), `out`, `group`, `names` and `figure`.

    Examples
    --------
    >>> b = boxplot("count ~ spray", data("InsectSprays"), col="bisque")
    >>> b.out
    [1]  7 12
    """
    samples = samples_of(x, more, data, subset).renamed(names)
    if (reach := finite_numbers(range, "range")[0]) < 0:
        raise RlikeError("'range' must not be negative")
    numbers = box_statistics(samples, reach)
    if not plot:
        return numbers
    box = pen(border, pch, 1 if lty is None else lty, lwd, cex, col)
    outliers = pen(
        border if outcol is None else outcol, pch if outpch is None else outpch, 1, lwd, cex
    )
    look = BoxLook(
        box,
        outliers if outline else None,
        box._replace(col=box.col if medcol is None else style(medcol).col),
        box._replace(dashes=style(lty=2 if lty is None else lty).dashes),
        notch,
        varwidth,
        finite_numbers(boxwex, "boxwex")[0],
        finite_numbers(staplewex, "staplewex")[0],
    )
    panel = box_panel(samples, numbers, look, at, is_log=any(log_axes(log)))
    options: dict[str, Any] = dict(pars)
    panel = on_its_side(panel, options) if horizontal else panel
    return invisible(replace(numbers, figure=show_or_add(panel, add, ax, options)))


def on_its_side(panel: Panel, options: dict[str, Any]) -> Panel:
    """Level boxes. The limits among the options are swapped, since `ylim` stays the data's."""
    options["xlim"], options["ylim"] = options.get("ylim"), options.get("xlim")
    return panel.flipped()


def usual_look(box: Style) -> BoxLook:
    """Boxes as R draws them by default, with the colours and symbol of this style."""
    return BoxLook(box, box._replace(bg=style().bg), box, box._replace(dashes=style(lty=2).dashes))


def boxplot_stats(x: object, coef: float = 1.5) -> RList:
    """R's `boxplot.stats` (grDevices): the numbers of one box.

    Parameters
    ----------
    x : numbers
    coef : float
        How many times the box's length the whiskers may reach. With 0 they reach the extremes.

    Returns
    -------
    RList
        `stats`, `n`, `conf` and `out`, as for `boxplot`.

    Examples
    --------
    >>> boxplot_stats([1, 2, 3, 4, 50]).out
    50
    """
    if coef < 0:
        raise RlikeError("'coef' must not be negative")
    sample = coerce.flatten(to_value(x))
    values = numbers_of(x, "x")
    five, (low, high) = _five_numbers(known := values[~np.isnan(values)], coef)
    notches = five[2] + np.array([-_NOTCH, _NOTCH]) * (five[3] - five[1]) / np.sqrt(len(known))
    out = without_numbering(sample).take(np.flatnonzero((values < low) | (values > high)))
    parts = Numeric(five), len(known), Numeric(notches), out
    return RList(map(as_item, parts), name_array(["stats", "n", "conf", "out"]))


def box_statistics(samples: PlottedSamples, reach: float = 1.5) -> BoxStatistics:
    """The five numbers and the outliers of each sample."""
    known = [sample[~np.isnan(sample)] for sample in samples.values]
    fives, fences = zip(*(_five_numbers(sample, reach) for sample in known), strict=True)
    own_names = samples.element_names or [None] * len(known)
    outs = [
        Numeric(sample).named(own).take(np.flatnonzero((sample < low) | (sample > high)))
        for sample, (low, high), own in zip(samples.values, fences, own_names, strict=True)
    ]
    stats, sizes = np.column_stack(fives), np.array(list(map(len, known)), dtype=float)
    with quiet():
        conf = stats[2] + np.outer([-_NOTCH, _NOTCH], (stats[3] - stats[1]) / np.sqrt(sizes))
    groups = np.repeat(np.arange(1.0, len(known) + 1), list(map(len, outs)))
    names = np.array(samples.names or ["1"], dtype=object)
    tags = [tag for x in outs for tag in name_tuple(x.names) or [""] * len(x)]
    out = to_user(concatenate(outs).named(name_array(tags) if any(tags) else None))
    return BoxStatistics(
        RArray(stats), RArray(sizes), RArray(conf), out, RArray(groups), RArray(names)
    )


def _five_numbers(sample: Floats, reach: float) -> tuple[Floats, tuple[float, float]]:
    """The ends of the whiskers, with Tukey's hinges and the median between; and the fences."""
    if not (n := len(sample)):
        return np.full(5, np.nan), (np.nan, np.nan)
    below, above = np.sort(sample)[five_number_ranks(n)]
    with quiet():
        _, low, median, high, _ = (below + above) / 2
        fence = reach * (high - low) if reach else np.inf
        fences = low - fence, high + fence
    if np.isnan(fence):  # Both hinges are infinite, and R takes infinite values for the outliers.
        fences = -sys.float_info.max, sys.float_info.max
    within = sample[~((sample < fences[0]) | (sample > fences[1]))]
    bottom, top = within.min(initial=np.inf), within.max(initial=-np.inf)
    return np.array([bottom, low, median, high, top]), fences


def box_panel(
    samples: PlottedSamples,
    numbers: BoxStatistics,
    look: BoxLook,
    at: ArrayLike | None = None,
    is_log: bool = False,
) -> Panel:
    """Upright boxes."""
    stats, sizes, conf, out, group = (
        np.asarray(x) for x in (numbers.stats, numbers.n, numbers.conf, numbers.out, numbers.group)
    )
    places = places_of(at, len(sizes))
    halves = np.full(len(sizes), look.boxwex / (2 if len(sizes) > 1 else 4))
    if look.varwidth:
        halves = look.boxwex / 2 * np.sqrt(sizes / max(sizes.max(), 1))
    if look.notch and ((conf[0] < stats[1]) | (conf[1] > stats[3])).any():
        warn("some notches went outside hinges ('box'): maybe set notch=FALSE")
    marks: list[Mark] = []
    for i in np.flatnonzero(sizes).tolist():
        marks += _box(places[i], halves[i], stats[:, i], conf[:, i], look, i)
        if look.outliers and len(far := out[group == i + 1]):
            marks.append(Points(np.full(len(far), places[i]), far, look.outliers.entry(i)))
    shown = np.concatenate(
        [stats.ravel(), out if look.outliers else [], conf.ravel() if look.notch else []]
    )
    ticks = Ticks(places[: len(samples.names)].tolist(), samples.names)
    across = Scale((places.min() - 0.5, places.max() + 0.5), samples.group_label, ticks)
    return Panel(across, spanning(shown, "y", samples.label, log=is_log), marks)


def _box(
    at: float, half: float, five: Floats, conf: Floats, look: BoxLook, i: int
) -> Sequence[Mark]:
    bottom, low, median, high, top = five
    waist, staple, nan = half / 2 if look.notch else half, half * look.staplewex, np.nan
    notch = [(half, conf[0]), (waist, median), (half, conf[1])] if look.notch else []
    side = np.array([(half, low), *notch, (half, high)])
    outline = np.vstack([side, side[::-1] * (-1, 1)]) + (at, 0)  # noqa: RUF005
    box, thick = look.box.entry(i), look.median.entry(i)
    return [
        Polygons([outline], box),
        Curve(
            at + np.array([-waist, waist]),
            np.full(2, median),
            thick._replace(lwd=3 * thick.lwd),
            is_cut=True,
        ),
        Curve(np.full(5, at), np.array([bottom, low, nan, top, high]), look.whiskers.entry(i)),
        Curve(
            at + staple * np.array([-1, 1, nan, -1, 1]),
            np.array([bottom, bottom, nan, top, top]),
            box,
        ),
    ]
