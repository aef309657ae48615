"""`par` and `layout`: how the plots that follow will look, and where they will go."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike

from rlike.errors import RlikeError, did_you_mean
from rlike.graphics.arguments import numbers_of, positive
from rlike.graphics.coordinates import cells_of
from rlike.graphics.device import change_units, show, window
from rlike.graphics.layout import LINE_HEIGHT, PageLayout
from rlike.graphics.open_devices import Device, current_device
from rlike.graphics.parameters import Colour, Parameters, TextPars, check_parameter
from rlike.graphics.scene import Panel, Scale
from rlike.printing.echo import invisible
from rlike.values.array import RArray, RList

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class AllPars(TextPars, total=False):
    """Every parameter that `par` sets."""

    mfrow: Sequence[int]
    mfcol: Sequence[int]
    mar: Sequence[float]
    oma: Sequence[float]
    mai: Sequence[float]
    omi: Sequence[float]
    cex: float
    new: bool
    usr: Sequence[float]
    font: int
    col: Colour
    pch: int | str
    lty: int | str
    lwd: float
    bg: Colour
    ask: bool


@overload
def par(name: str, /) -> Any: ...
@overload
def par(
    saved: Mapping[str, Any] | RList | None = None,
    /,
    *,
    no_readonly: bool = False,
    **pars: Unpack[AllPars],
) -> dict[str, Any]: ...
def par(saved: object = None, /, *, no_readonly: bool = False, **pars: Any) -> Any:
    """R's `par` (graphics): set or read the graphical parameters of the current device.

    Parameters
    ----------
    saved : dict or str, optional
        What an earlier `par` returned, to put it back; or the name of a parameter to read.
    no_readonly : bool
        Has no effect: all that `par()` returns can be put back.
    mfrow, mfcol : pair of int
        The rows and columns of a grid of plots, to be filled by row or by column.
    mar, oma, mai, omi : four numbers
        The margins of each plot and of the page, in lines or in inches.
    cex, family, font, col, pch, lty, lwd, bg
        The size and font of text, the usual look of marks, and the colour of the page.
    new : bool
        Draw the next plot over the last.
    **pars
        Others, such as `las`, `mgp`, `pty` or `cex_lab`. docs/plots.md has the list.

    Returns
    -------
    dict or value
        The earlier values of those that were set, or all if none was, or the one that was named.

    Examples
    --------
    >>> old = par(mfrow=(2, 2), las=1)
    >>> par("mfrow")
    [1] 2 2
    >>> par(old)
    """
    device = current_device()
    if isinstance(saved, str):
        value = _value(device, saved.replace(".", "_"))
        return RArray(value) if isinstance(value, tuple) else value
    if not isinstance(saved, Mapping | RList | None):
        raise RlikeError("par() takes settings by name, or the dict that an earlier par() returned")
    asked = {name.replace(".", "_"): x for name, x in dict(saved or {}).items()} | pars
    if not asked:
        names = ("mfcol" if device.layout.by_column else "mfrow", "mar", "oma", "cex")
        return {name: _value(device, name) for name in (*names, *Parameters._fields)}
    old = {name: _value(device, name) for name in asked}
    look = device.pars.updated({k: v for k, v in asked.items() if k in Parameters._fields}, AllPars)
    arranged = device.layout
    for name, value in asked.items():
        arranged = _with_setting(arranged, name, value, device.pointsize)
    check_parameter("new", asked.get("new", False))
    if "usr" in asked:
        usr = np.reshape(_four(asked["usr"], "usr", -math.inf), (2, 2))
        change_units(*map(tuple, usr.tolist()))
    device.has_room &= not asked.keys() & {"mfrow", "mfcol", "oma", "omi"}
    device.layout, device.pars = arranged, look
    device.overlays = asked.get("new", device.overlays)
    return invisible(old)


def _value(device: Device, name: str) -> Any:
    arranged = device.layout
    match name:
        case "mfrow" | "mfcol":
            return arranged[:2]
        case "mar" | "oma" | "cex":
            return getattr(arranged, name)
        case "mai" | "omi":
            line = _line_in_inches(arranged, device.pointsize)
            return tuple(line * x for x in (arranged.mar if name == "mai" else arranged.oma))
        case "new":
            return device.overlays
        case "usr":
            both = window("x"), window("y")
            return tuple(math.log10(x) if each.log else x for each in both for x in each.extent)
        case "xlog" | "ylog":
            return window(name[0]).log
    if name not in Parameters._fields:
        known = AllPars.__annotations__
        raise RlikeError(
            f'"{name}" is not a graphical parameter in rlike{did_you_mean(name, known)}'
        )
    return getattr(device.pars, name)


def _line_in_inches(arranged: PageLayout, pointsize: float) -> float:
    return LINE_HEIGHT * pointsize * arranged.cex / 72


def _four(value: Any, name: str, least: float = 0) -> tuple[float, ...]:
    if np.shape(value) != (4,):
        raise RlikeError(f'graphical parameter "{name}" has the wrong length')
    numbers = tuple(numbers_of(value, name).tolist())
    if not all(math.isfinite(x) and x >= least for x in numbers):
        raise RlikeError(f'invalid value specified for graphical parameter "{name}"')
    return numbers


def _with_setting(arranged: PageLayout, name: str, value: Any, pointsize: float) -> PageLayout:
    match name:
        case "mfrow" | "mfcol":
            return arranged.with_grid(value, name)
        case "mar" | "oma" | "mai" | "omi":
            line = _line_in_inches(arranged, pointsize) if name.endswith("i") else 1
            lines = tuple(x / line for x in _four(value, name))
            return arranged._replace(mar=lines) if name[0] == "m" else arranged._replace(oma=lines)
        case "cex":
            check_parameter(name, value)
            return arranged if value == arranged.cex else arranged._replace(chosen_cex=value)
        case "xlog" | "ylog":
            raise RlikeError(f'graphical parameter "{name}" cannot be set')
    return arranged


def layout(mat: ArrayLike, widths: ArrayLike = 1, heights: ArrayLike = 1) -> int:
    """R's `layout` (graphics): divide the page among plots of unequal sizes.

    Parameters
    ----------
    mat : matrix
        The number of the plot that covers each cell of a grid, from 1, or 0 for none. A nested
        list gives the rows, and a vector is one column.
    widths, heights : array_like
        The relative sizes of the columns and the rows. Those left out are 1.

    Returns
    -------
    int
        The number of plots on a page.

    Examples
    --------
    >>> layout([[1, 1], [2, 3]], heights=[2, 1])
    >>> plot(lm("dist ~ speed", data("cars")), which=[1, 2, 3])
    >>> layout(1)
    """
    cells = cells_of(mat, "mat").values
    numbers = np.unique(cells[cells != 0])
    if not len(numbers) or not np.array_equal(numbers, np.arange(1, len(numbers) + 1)):
        raise RlikeError(
            "layout matrix must contain at least one reference to each of the values {1 ... n}"
        )
    covered = (np.nonzero(cells == number) for number in numbers)
    spans = tuple((slice(i.min(), i.max() + 1), slice(j.min(), j.max() + 1)) for i, j in covered)

    def sizes(given: ArrayLike, argument: str, count: int) -> tuple[float, ...]:
        known = [positive(size, argument) for size in numbers_of(given, argument).tolist()]
        return (*known, *[1] * count)[:count]

    device, (rows, columns) = current_device(), cells.shape
    device.layout = device.layout.with_grid((rows, columns), "mat")._replace(
        spans=spans,
        widths=sizes(widths, "widths", columns),
        heights=sizes(heights, "heights", rows),
    )
    device.has_room = False
    return invisible(len(spans))


def plot_new() -> Figure:
    """R's `plot.new` (graphics): begin an empty plot from 0 to 1, to skip a cell or hold a legend.

    Returns
    -------
    Figure

    Examples
    --------
    >>> plot_new()
    >>> legend("center", ["control", "treated"], fill=[2, 4])
    """
    return invisible(show([Panel(Scale((0, 1)), Scale((0, 1)), [])], pars={"axes": False}))
