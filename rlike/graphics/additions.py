"""What is drawn over an existing plot: points, lines and text."""

from __future__ import annotations

from collections.abc import Sized
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlike.arrays import Floats
from rlike.errors import RlikeError, warn
from rlike.graphics.arguments import finite_numbers, label_texts, numbers_of, side_of
from rlike.graphics.coordinates import read, recycled, xy_pair
from rlike.graphics.device import added, pen
from rlike.graphics.parameters import BasicPars, TextPars, check_parameter
from rlike.graphics.scene import Curve, Mark, Points, Rule, Spikes, Words
from rlike.graphics.smoothing import smooth_curve
from rlike.graphics.style import NO_SYMBOL, Setting, Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from rlike.graphics.device import Added


def marks_of_type(x: Floats, y: Floats, type: str, look: Style) -> list[Mark]:
    """What R draws for a `type` of plot."""
    dots, line = Points(x, y, look), Curve(x, y, look)
    kinds: dict[str, list[Mark]] = {
        "p": [dots],
        "l": [line],
        "b": [line, dots._replace(hides_line=True)],
        "c": [line, Points(x, y, look._replace(pch=np.array([NO_SYMBOL])), hides_line=True)],
        "o": [line, dots],
        "h": [Spikes(x, y, look)],
        "s": [line._replace(steps="post")],
        "S": [line._replace(steps="pre")],
        "n": [],
    }
    if not isinstance(type, str) or type[:1] not in kinds:
        raise RlikeError(f"invalid plot type {type!r}: it should be one of {', '.join(kinds)}")
    return kinds[type[0]]


def points(
    x: object,
    y: object = None,
    type: str = "p",
    *,
    data: object = None,
    subset: object = None,
    col: Setting = ...,
    pch: Setting = ...,
    lty: Setting = ...,
    lwd: Setting = ...,
    cex: Setting = 1,
    bg: Setting = None,
    ax: Axes | None = None,
    **pars: Unpack[TextPars],
) -> Added:
    """R's `points` (graphics): add symbols to the current plot.

    Parameters
    ----------
    x, y : array_like
        The places: two vectors, a frame, or a formula with its `data` and `subset`.
    data, subset
        For a formula, as in `lm`.
    type, col, pch, lty, lwd, cex, bg
        As for `plot`.
    ax, **pars
        The Axes, and parameters such as `xpd`.

    Returns
    -------
    Artist or list of Artist

    Examples
    --------
    >>> plot(data("cars"))
    >>> points(15.4, 43, pch=19, col="red")
    """
    across, up = xy_pair(x, y, data, subset)
    look = up.style(col, pch, lty, lwd, cex, bg)
    return added(marks_of_type(across.numbers, up.numbers, type, look), ax, pars)


def lines(
    x: object,
    y: object = None,
    type: str = "l",
    *,
    data: object = None,
    subset: object = None,
    col: Setting = ...,
    pch: Setting = ...,
    lty: Setting = ...,
    lwd: Setting = ...,
    cex: Setting = 1,
    bg: Setting = None,
    ax: Axes | None = None,
    **pars: Unpack[TextPars],
) -> Added:
    """R's `lines` (graphics): join points on the current plot.

    Parameters
    ----------
    x, y : array_like
        As for `points`, or the result of `lowess` or `density`. A missing value breaks the line.
    type, data, subset, col, pch, lty, lwd, cex, bg, ax, **pars
        As for `points`.

    Returns
    -------
    Artist or list of Artist

    Examples
    --------
    >>> cars = data("cars")
    >>> plot(cars)
    >>> lines(lowess(cars), lty=2)
    """
    across, up = xy_pair(x, y, data, subset)
    look = up.style(col, pch, lty, lwd, cex, bg)
    return added(marks_of_type(across.numbers, up.numbers, type, look), ax, pars)


def text(
    x: object,
    y: object = None,
    labels: object = None,
    adj: ArrayLike = 0.5,
    pos: ArrayLike | None = None,
    offset: float = 0.5,
    *,
    data: object = None,
    cex: Setting = 1,
    col: Setting = ...,
    font: int | None = None,
    srt: float = 0,
    ax: Axes | None = None,
    **pars: Unpack[BasicPars],
) -> Added:
    """R's `text` (graphics): write at places on the current plot.

    Parameters
    ----------
    x, y, data
        As for `points`.
    labels : vector or expression, optional
        The texts, by default 1, 2 and so on. A missing one is left out.
    adj : float or pair
        Aligns them, from 0 for the left to 1 for the right, and then from bottom to top.
    pos, offset
        Or put them 1 below, 2 left of, 3 above or 4 right of the places, so many lines away.
    cex, col, font, srt
        Size, colour, font (1 plain, 2 bold, 3 italic, 4 both) and rotation in degrees.
    ax, **pars
        The Axes, and parameters such as `family` and `xpd`.

    Returns
    -------
    Artist or list of Artist

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> plot("mpg ~ wt", mtcars)
    >>> text(mtcars.wt, mtcars.mpg, mtcars.index, pos=4, cex=0.6)
    """
    if y is not None and not isinstance(x, str):
        kind = pd.api.types.infer_dtype(np.array(y, object, ndmin=1).ravel())
        if labels is None and kind == "string":
            y, labels = None, y
        elif len(read(x, "x").value) != len(read(y, "y").value):
            x, y = recycled(x=x, y=y)
    across, up = xy_pair(x, y, data)
    given = np.arange(1, len(up.value) + 1) if labels is None else labels
    texts = np.array(given, dtype=object, ndmin=1).ravel("F")
    if not len(texts) and len(up.value):
        raise RlikeError("zero-length 'labels' specified")
    count = max(len(texts), len(up.value)) if len(up.value) else 0
    texts, at_x, at_y = (np.resize(each, count) for each in (texts, across.numbers, up.numbers))
    check_parameter("font", 1 if font is None else font)
    sides = np.trunc(numbers_of([] if pos is None else pos, "pos")).tolist()
    left, bottom, *_ = *finite_numbers(adj, "adj", most=2), 0.5
    words = Words(
        np.where(pd.isna(texts), np.nan, at_x),
        at_y,
        label_texts(texts),
        up.style(col, 1, 1, 1, cex, None),
        [side_of(side, "pos") for side in sides],
        finite_numbers(offset, "offset")[0],
        (left, bottom),
        font,
        finite_numbers(srt, "srt")[0],
    )
    return added([words], ax, pars)


def panel_smooth(
    x: ArrayLike,
    y: ArrayLike,
    col: Setting = ...,
    bg: Setting = None,
    pch: Setting = ...,
    cex: Setting = 1,
    col_smooth: Setting = 2,
    span: float = 2 / 3,
    iter: int = 3,
    *,
    lty: Setting = ...,
    lwd: Setting = ...,
    ax: Axes | None = None,
    **pars: Unpack[TextPars],
) -> Added:
    """R's `panel.smooth` (graphics): add points and their `lowess` curve.

    Parameters
    ----------
    x, y : array_like
        The points.
    col, bg, pch, cex
        Their look.
    col_smooth, lty, lwd, span, iter
        The look of the curve, and `f` and `iter` of `lowess`.
    ax, **pars
        As for `points`.

    Returns
    -------
    Artist or list of Artist

    Examples
    --------
    >>> pairs(data("trees"), panel=panel_smooth)
    """
    across, up = (variable.numbers for variable in xy_pair(x, y))
    curve = smooth_curve(across, up, pen(col_smooth, lty=lty, lwd=lwd), span, iter)
    return added([Points(across, up, pen(col, pch, cex=cex, bg=bg)), curve], ax, pars)


def abline(
    a: object = None,
    b: float | None = None,
    h: ArrayLike | None = None,
    v: ArrayLike | None = None,
    reg: object = None,
    coef: ArrayLike | None = None,
    untf: bool = False,
    *,
    col: Setting = ...,
    lty: Setting = ...,
    lwd: Setting = ...,
    ax: Axes | None = None,
    **pars: Unpack[TextPars],
) -> Added:
    """R's `abline` (graphics): add straight lines to the current plot.

    Parameters
    ----------
    a, b : float
        The intercept and the slope. `a` may also be both, or a fit.
    h, v : array_like, optional
        The heights of level lines, and the places of upright ones.
    reg, coef : optional
        A fit, or the intercept and slope, in place of `a`.
    untf : bool
        On logarithmic axes, the line is in the data's units and not in their logarithms.
    col, lty, lwd, ax, **pars
        As for `points`.

    Returns
    -------
    Artist or list of Artist

    Examples
    --------
    >>> cars = data("cars")
    >>> plot(cars)
    >>> abline(lm("dist ~ speed", cars), col="red")
    """
    given = [line for line in (a, reg, coef) if line is not None]
    if len(given) > 1 or (b is not None and a is None):
        raise RlikeError("invalid a=, b= specification: give a and b, or one of a fit and 'coef'")
    if b is None and isinstance(a, Sized) and len(a) > 2 and not hasattr(a, "coefficients"):
        raise RlikeError(f"invalid a=, b= specification: 'a' has {len(a)} numbers, and not two")
    rules: list[tuple[float, float | None]] = [_intercept_and_slope(line, b) for line in given]
    for places, argument, slope in ((h, "h", 0.0), (v, "v", None)):
        if places is not None:
            rules += [(at, slope) for at in numbers_of(places, argument)]
    look = pen(col, lty=lty, lwd=lwd)
    marks = [
        Rule(at, slope, look.entry(i), i < len(given) and not untf)
        for i, (at, slope) in enumerate(rules)
    ]
    return added([mark for mark in marks if np.isfinite(mark.intercept)], ax, pars)


def _intercept_and_slope(line: Any, slope: float | None) -> tuple[float, float]:
    is_fit = hasattr(line, "coefficients") and hasattr(line, "residuals")
    numbers = numbers_of(line.coefficients if is_fit else line, "a").tolist()
    if is_fit and len(numbers) > 2:
        warn(f"only using the first two of {len(numbers)} regression coefficients")
    if slope is not None and not is_fit:
        numbers = numbers[:1] + numbers_of(slope, "b").tolist()
    if is_fit and len(numbers) == 1:
        # R takes any lone coefficient for a slope, even the mean that `y ~ 1` gives.
        numbers.insert(line.coefficients.index[0] == "(Intercept)", 0.0)
    if len(numbers) < 2:
        raise RlikeError("invalid a=, b= specification: a line needs an intercept and a slope")
    if not np.isfinite(numbers[:2]).all():
        raise RlikeError(f"'a' and 'b' must be finite, not {numbers[0]} and {numbers[1]}")
    return numbers[0], numbers[1]
