"""What is added around a plot: titles, text in the margins, axes and the box."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

import numpy as np
from numpy.typing import ArrayLike

from rlike.errors import RlikeError, match_arg
from rlike.graphics.arguments import finite_numbers, label_texts, numbers_of, side_of, title_text
from rlike.graphics.coordinates import recycled
from rlike.graphics.device import add, added, pen, window
from rlike.graphics.open_devices import current_device
from rlike.graphics.parameters import BasicPars, TextPars, Title, check_parameter
from rlike.graphics.scene import Border, MarginText, Mark, Ruler, Side, Ticks, Titles
from rlike.graphics.style import Setting, is_missing, style
from rlike.printing.echo import invisible
from rlike.values.array import RArray

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from rlike.graphics.device import Added


def title(
    main: Title = None,
    sub: Title = None,
    xlab: Title = None,
    ylab: Title = None,
    line: float | None = None,
    outer: bool = False,
    *,
    ax: Axes | None = None,
    **pars: Unpack[TextPars],
) -> Added:
    """R's `title` (graphics): add titles and axis labels to the current plot.

    Parameters
    ----------
    main, sub, xlab, ylab : str or expression, optional
        The texts. An axis label replaces the one that is there.
    line : float, optional
        How many lines from the box, in place of the usual.
    outer : bool
        Write in the page's outer margin, for which `par(oma=)` makes room.
    ax, **pars
        The Axes, and parameters such as `adj`, `cex_main`, `col_lab` and `font_main`.

    Returns
    -------
    Artist or list of Artist

    Examples
    --------
    >>> plot(data("cars"))
    >>> title("Stopping distances", col_main="blue")
    """
    titles = Titles(*map(title_text, (main, sub, xlab, ylab)))
    if is_missing(line) and not outer:
        return added([titles], ax, pars)
    device = current_device()
    look, margins = device.pars.updated(pars), device.layout.oma if outer else device.layout.mar
    top = margins[2] / 2 - 1.6 if margins[2] < 1 else max(margins[2] / 2 - 0.6, 0)
    places: list[tuple[str, Side, float]] = [
        ("main", "top", top),
        ("sub", "bottom", look.mgp[0] + 1),
        ("lab", "bottom", look.mgp[0]),
        ("lab", "left", look.mgp[0]),
    ]
    marks: list[Mark] = []
    for text, (kind, side, usual) in zip(titles, places, strict=True):
        size, colour, font = (getattr(look, f"{part}_{kind}") for part in ("cex", "col", "font"))
        out = usual if is_missing(line) else finite_numbers(line, "line")[0]
        if text:
            pen_used = style(colour, cex=size)
            marks.append(MarginText(text, side, out, pen_used, font, None, look.adj, outer))
    return added(marks, ax, pars)


def _each(values: ArrayLike | None, argument: str, i: int) -> float | None:
    """The `i`th of some recycled numbers, or None for NA."""
    numbers = numbers_of([] if values is None else values, argument)
    number = float(numbers[i % len(numbers)]) if len(numbers) else None
    return None if is_missing(number) else number


def mtext(
    text: object,
    side: ArrayLike = 3,
    line: ArrayLike = 0,
    outer: bool = False,
    at: ArrayLike | None = None,
    adj: ArrayLike | None = None,
    *,
    cex: Setting = 1,
    col: Setting = ...,
    font: int = 1,
    ax: Axes | None = None,
    **pars: Unpack[BasicPars],
) -> Added:
    """R's `mtext` (graphics): write in a margin of the current plot, or of the page.

    Parameters
    ----------
    text : str, expression or a vector of them
        What to write. It is recycled along with `side`, `line`, `at`, `adj`, `cex` and `col`.
    side : int
        1 below, 2 left, 3 above or 4 right.
    line : float
        How many lines from the box.
    outer : bool
        Write in the page's outer margin, for which `par(oma=)` makes room.
    at : float, optional
        The place on the axis, or in an outer margin a share of the page.
    adj : float, optional
        From 0 for the left or bottom to 1 for the right or top.
    cex, col, font, ax, **pars
        The look of the text, and the Axes. `las` turns it.

    Returns
    -------
    Artist or list of Artist

    Examples
    --------
    >>> plot(data("cars"))
    >>> mtext("Recorded in the 1920s", side=3, line=0.5, adj=1)
    """
    check_parameter("font", font)
    texts, look = label_texts(text), pen(col, cex=cex)
    if not texts:
        raise RlikeError("zero-length 'text' specified")
    count = max(len(texts), *(np.size(each) for each in (side, line, at, adj) if each is not None))
    notes = [
        MarginText(
            texts[i % len(texts)],
            side_of(_each(side, "side", i)),
            _each(line, "line", i) or 0,
            look.entry(i),
            font,
            _each(at, "at", i),
            _each(adj, "adj", i),
            outer,
            is_mtext=True,
        )
        for i in range(count)
    ]
    return added(notes, ax, pars)


def axis(
    side: int,
    at: ArrayLike | None = None,
    labels: object = True,
    tick: bool = True,
    line: float | None = None,
    pos: float | None = None,
    *,
    font: int | None = None,
    lty: Setting = "solid",
    lwd: Setting = 1,
    col: Setting = "black",
    ax: Axes | None = None,
    **pars: Unpack[TextPars],
) -> RArray:
    """R's `axis` (graphics): add an axis to the current plot.

    Parameters
    ----------
    side : int
        1 below, 2 left, 3 above or 4 right.
    at : array_like, optional
        Where to put ticks. The default is R's round numbers.
    labels : bool or vector
        Whether to write the numbers, or a text for each of `at`.
    tick : bool
        Whether to draw the line and its ticks.
    line, pos : float, optional
        Move the axis out by so many lines, or to this place on the other axis.
    font, lty, lwd, col
        The font of the labels, and the look of the line.
    ax, **pars
        The Axes, and parameters such as `las`, `cex_axis`, `col_axis` and `tcl`.

    Returns
    -------
    RArray
        The places of the ticks.

    Examples
    --------
    >>> plot(data("cars"), xaxt="n")
    >>> axis(1, at=[5, 15, 25], labels=["slow", "usual", "fast"])
    """
    edge, is_flag = side_of(side), labels is None or isinstance(labels, bool | np.bool_)
    name = "y" if edge in ("left", "right") else "x"
    if at is None and not is_flag:
        raise RlikeError("'labels' is supplied and not 'at'")
    places = np.array(window(name, ax).ticks) if at is None else recycled(at=at)[0]
    texts = [] if is_flag else label_texts(labels)
    if not is_flag and len(texts) != len(places):
        raise RlikeError(f"'at' and 'labels' lengths differ, {len(places)} != {len(texts)}")
    order = [i for i in np.argsort(places) if np.isfinite(places[i])]
    ticks = Ticks(places[order].tolist(), [texts[i] for i in order] if texts else ())
    ruler = Ruler(
        edge,
        None if at is None else ticks,
        style(col, lty=lty, lwd=lwd),
        labelled=not is_flag or labels is None or bool(labels),
        lined=bool(tick),
        line=_each(line, "line", 0) or 0,
        position=_each(pos, "pos", 0),
    )
    if font is not None:
        pars["font_axis"] = font
    is_off = getattr(current_device().pars.updated(pars), f"{name}axt") == "n"
    add([] if is_off else [ruler], ax, pars)
    return invisible(RArray(places[order]))


def box(
    which: str = "plot",
    lty: Setting = "solid",
    *,
    col: Setting = ...,
    lwd: Setting = ...,
    ax: Axes | None = None,
    **pars: Unpack[TextPars],
) -> Added:
    """R's `box` (graphics): draw the box around the current plot.

    Parameters
    ----------
    which : str
        Only "plot".
    lty, col, lwd, ax, **pars
        The look of the line, and the Axes. `bty` chooses the sides.

    Returns
    -------
    Artist or list of Artist

    Examples
    --------
    >>> hist(data("cars").dist)
    >>> box()
    """
    match_arg(which, ("plot",), "which")
    return added([Border(pen(col, lty=lty, lwd=lwd))], ax, pars)
