"""What is drawn over an existing plot: points, lines, segments, text and a legend."""

from __future__ import annotations

from collections.abc import Sequence, Sized
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlike.arrays import Floats
from rlike.errors import RlikeError, as_count, match_arg, warn
from rlike.graphics.arguments import finite_numbers, label_texts, numbers_of
from rlike.graphics.coordinates import read, xy_pair
from rlike.graphics.device import add
from rlike.graphics.scene import SIDES, Curve, Key, Mark, Points, Rule, Segments, Spikes, Words
from rlike.graphics.smoothing import smooth_curve
from rlike.graphics.style import Setting, Style, style

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

_PLACES = ("bottomright", "bottom", "bottomleft", "left", "topleft", "top", "topright", "right")


def marks_of_type(x: Floats, y: Floats, type: str, look: Style) -> list[Mark]:
    """What R draws for a `type` of plot."""
    dots, line = Points(x, y, look), Curve(x, y, look)
    kinds: dict[str, list[Mark]] = {
        "p": [dots],
        "l": [line],
        "b": [line, dots._replace(hides_line=True)],
        "o": [line, dots],
        "h": [Spikes(x, y, look)],
        "s": [line._replace(steps="post")],
        "S": [line._replace(steps="pre")],
        "n": [],
    }
    if not isinstance(type, str) or type[:1] not in kinds:
        raise RlikeError(f"invalid plot type {type!r}: it should be one of {', '.join(kinds)}")
    return kinds[type[0]]


def added(marks: Sequence[Mark], ax: Axes | None) -> Artist | list[Artist]:
    """Draw over a plot, and return the artist, or a list if there is not just one."""
    artists = add(marks, ax)
    return artists[0] if len(artists) == 1 else artists


def points(
    x: object,
    y: object = None,
    type: str = "p",
    *,
    data: object = None,
    subset: object = None,
    col: Setting = 1,
    pch: Setting = 1,
    lty: Setting = 1,
    lwd: Setting = 1,
    cex: Setting = 1,
    bg: Setting = None,
    ax: Axes | None = None,
) -> Artist | list[Artist]:
    """R's `points`: add symbols to the current plot, from two vectors or a formula."""
    across, up = xy_pair(x, y, data, subset)
    look = up.style(col, pch, lty, lwd, cex, bg)
    return added(marks_of_type(across.numbers, up.numbers, type, look), ax)


def lines(
    x: object,
    y: object = None,
    type: str = "l",
    *,
    data: object = None,
    subset: object = None,
    col: Setting = 1,
    pch: Setting = 1,
    lty: Setting = 1,
    lwd: Setting = 1,
    cex: Setting = 1,
    ax: Axes | None = None,
) -> Artist | list[Artist]:
    """R's `lines`: join points on the current plot, as in `lines(lowess(x, y))`."""
    return points(
        x, y, type, data=data, subset=subset, col=col, pch=pch, lty=lty, lwd=lwd, cex=cex, ax=ax
    )


def segments(
    x0: ArrayLike,
    y0: ArrayLike,
    x1: ArrayLike | None = None,
    y1: ArrayLike | None = None,
    col: Setting = 1,
    lty: Setting = 1,
    lwd: Setting = 1,
    *,
    ax: Axes | None = None,
) -> Artist:
    """R's `segments`: add a stroke from each `x0`, `y0` to `x1`, `y1`, recycling all four."""
    if x1 is None and y1 is None:
        raise RlikeError("one of 'x1' and 'y1' must be given")
    ends = _recycled(x0=x0, y0=y0, x1=x0 if x1 is None else x1, y1=y0 if y1 is None else y1)
    return add([Segments(np.column_stack(ends), style(col, lty=lty, lwd=lwd))], ax)[0]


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
    col: Setting = 1,
    ax: Axes | None = None,
) -> Artist | list[Artist]:
    """R's `text`: write `labels`, by default 1, 2 and so on, at places on the current plot.

    `pos` puts them 1 below, 2 left of, 3 above or 4 right of the places. Otherwise `adj` aligns
    them, from 0 for the left to 1 for the right, and with a second number from bottom to top.
    """
    if y is not None and not isinstance(x, str):
        if labels is None and pd.api.types.infer_dtype(pd.Series(y)) == "string":
            y, labels = None, y
        elif len(read(x, "x").value) != len(read(y, "y").value):
            x, y = _recycled(x=x, y=y)
    across, up = xy_pair(x, y, data)
    given = np.arange(1, len(up.value) + 1) if labels is None else labels
    texts = np.array(given, dtype=object, ndmin=1)
    if not len(texts) and len(up.value):
        raise RlikeError("zero-length 'labels' specified")
    count = max(len(texts), len(up.value)) if len(up.value) else 0
    texts, at_x, at_y = (np.resize(each, count) for each in (texts, across.numbers, up.numbers))
    sides = numbers_of([] if pos is None else pos, "pos").tolist()
    if not set(sides) <= set(SIDES):
        raise RlikeError(f"invalid 'pos' value: it must be in 1:4, not {pos!r}")
    left, bottom, *_ = *finite_numbers(adj, "adj", most=2), 0.5
    words = Words(
        np.where(pd.isna(texts), np.nan, at_x),
        at_y,
        label_texts(texts),
        up.style(col, 1, 1, 1, cex, None),
        [SIDES[side] for side in sides],
        finite_numbers(offset, "offset")[0],
        (left, bottom),
    )
    return added([words], ax)


def _recycled(**coordinates: object) -> list[Floats]:
    vectors = [read(value, name).numbers for name, value in coordinates.items()]
    if len({len(vector) > 0 for vector in vectors}) > 1:
        raise RlikeError("cannot mix zero-length and non-zero-length coordinates")
    return [np.resize(vector, max(map(len, vectors))) for vector in vectors]


def panel_smooth(
    x: ArrayLike,
    y: ArrayLike,
    col: Setting = 1,
    bg: Setting = None,
    pch: Setting = 1,
    cex: Setting = 1,
    col_smooth: Setting = 2,
    span: float = 2 / 3,
    iter: int = 3,
    *,
    lty: Setting = 1,
    lwd: Setting = 1,
    ax: Axes | None = None,
) -> Artist | list[Artist]:
    """R's `panel.smooth`: add points and their `lowess` curve. For `pairs` and `termplot`."""
    across, up = (variable.numbers for variable in xy_pair(x, y))
    curve = smooth_curve(across, up, style(col_smooth, lty=lty, lwd=lwd), span, iter)
    return added([Points(across, up, style(col, pch, cex=cex, bg=bg)), curve], ax)


def abline(
    a: object = None,
    b: float | None = None,
    h: ArrayLike | None = None,
    v: ArrayLike | None = None,
    reg: object = None,
    coef: ArrayLike | None = None,
    *,
    col: Setting = 1,
    lty: Setting = 1,
    lwd: Setting = 1,
    ax: Axes | None = None,
) -> Artist | list[Artist]:
    """R's `abline`: add a fit's line, the line `a + b x`, or lines at heights `h` or places `v`."""
    given = [line for line in (a, reg, coef) if line is not None]
    if len(given) > 1 or (b is not None and a is None):
        raise RlikeError("invalid a=, b= specification: give a and b, or one of a fit and 'coef'")
    if b is None and isinstance(a, Sized) and len(a) > 2:
        raise RlikeError(f"invalid a=, b= specification: 'a' has {len(a)} numbers, and not two")
    rules: list[tuple[float, float | None]] = [_intercept_and_slope(line, b) for line in given]
    for places, argument, slope in ((h, "h", 0.0), (v, "v", None)):
        if places is not None:
            rules += [(at, slope) for at in numbers_of(places, argument)]
    look = style(col, lty=lty, lwd=lwd)
    marks = [Rule(at, slope, look.entry(i), i < len(given)) for i, (at, slope) in enumerate(rules)]
    return added([mark for mark in marks if np.isfinite(mark.intercept)], ax)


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


def legend(
    x: str | float,
    y: object = None,
    legend: object = None,
    fill: Setting = None,
    col: Setting = 1,
    *,
    lty: Setting = None,
    lwd: Setting = None,
    pch: Setting = None,
    bty: str = "o",
    pt_bg: Setting = None,
    cex: float = 1,
    text_col: Setting = 1,
    ncol: int = 1,
    horiz: bool = False,
    title: str | None = None,
    inset: ArrayLike = 0,
    ax: Axes | None = None,
) -> Artist:
    """R's `legend`, at a keyword such as "topleft" or with its top left corner at `x` and `y`."""
    where: str | tuple[float, float]
    if isinstance(x, str):
        where, legend = match_arg(x, (*_PLACES, "center"), "x"), y if legend is None else legend
    else:
        where = finite_numbers(x, "x")[0], finite_numbers(y, "y")[0]
    texts = [] if legend is None else label_texts(legend)
    if not texts:
        raise RlikeError("'legend' is of length 0: give the text of each entry")
    if lty is None and lwd is not None:
        lty = 1
    insets = finite_numbers(inset, "inset", most=2)
    key = Key(
        where,
        texts,
        style(col, pch, lty, 1 if lwd is None else lwd, bg=pt_bg),
        text_style=style(text_col, cex=cex),
        fills=None if fill is None else style(bg=fill),
        title=title,
        framed=match_arg(bty, ("o", "n"), "bty") == "o",
        columns=len(texts) if horiz else as_count(ncol, "ncol", least=1),
        inset=(insets[0], insets[-1]),
    )
    return add([key], ax)[0]
