"""Opening and closing devices: files, and further windows."""

from __future__ import annotations

import atexit
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from rlike.errors import RlikeError, match_arg
from rlike.graphics.arguments import positive
from rlike.graphics.open_devices import (
    Device,
    close_device,
    device_stack,
    finish_files,
    open_device,
)
from rlike.graphics.parameters import Parameters
from rlike.graphics.style import style
from rlike.printing.echo import invisible
from rlike.values.array import RArray

if TYPE_CHECKING:
    from rlike.graphics.canvas.screen import Paper

_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4}
# The resolution of a cloud of points in a vector file.
_VECTOR_DPI = 150


def png(
    filename: str | os.PathLike[str] = "Rplot%03d.png",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    pointsize: float = 12,
    bg: str = "white",
    res: float | None = None,
    *,
    family: str = "",
) -> None:
    """R's `png` (grDevices): send plots to PNG files until `dev_off()`.

    Parameters
    ----------
    filename : path
        A `%d` in it numbers the pages. Without one, each page replaces the last.
    width, height, units, res
        The size, in "px", "in", "cm" or "mm", and the dots to the inch, by default 72.
    pointsize, family, bg
        The size and family of text, and the colour of the page.

    Examples
    --------
    >>> png("cars.png", 6, 4, units="in", res=150)
    >>> plot(data("cars"))
    >>> dev_off()
    """
    wide, high, dpi = _in_inches(width, height, units, res)
    _open("png", filename, wide, high, pointsize, bg, dpi, family)


def jpeg(
    filename: str | os.PathLike[str] = "Rplot%03d.jpeg",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    pointsize: float = 12,
    *,
    bg: str = "white",
    res: float | None = None,
    family: str = "",
) -> None:
    """R's `jpeg` (grDevices): send plots to JPEG files until `dev_off()`.

    Parameters
    ----------
    filename, width, height, units, pointsize, bg, res, family
        As for `png`.

    Examples
    --------
    >>> jpeg("cars.jpg")
    >>> plot(data("cars"))
    >>> dev_off()
    """
    wide, high, dpi = _in_inches(width, height, units, res)
    _open("jpeg", filename, wide, high, pointsize, bg, dpi, family)


def tiff(
    filename: str | os.PathLike[str] = "Rplot%03d.tiff",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    pointsize: float = 12,
    *,
    bg: str = "white",
    res: float | None = None,
    family: str = "",
) -> None:
    """R's `tiff` (grDevices): send plots to uncompressed TIFF files until `dev_off()`.

    Parameters
    ----------
    filename, width, height, units, pointsize, bg, res, family
        As for `png`.

    Examples
    --------
    >>> tiff("cars.tiff")
    >>> plot(data("cars"))
    >>> _ = dev_off()
    """
    wide, high, dpi = _in_inches(width, height, units, res)
    _open("tiff", filename, wide, high, pointsize, bg, dpi, family)


def _in_inches(
    width: float, height: float, units: str, res: float | None
) -> tuple[float, float, float]:
    """The size of a picture, and its dots to the inch."""
    dpi = 72 if res is None else positive(res, "res")
    per_inch = _PER_INCH.get(match_arg(units, ("px", *_PER_INCH), "units"), dpi)
    # Whole pixels, and a hair more so that rounding cannot lose one.
    wide, high = (
        (int(positive(size, name) * dpi / per_inch + 1e-9) + 1e-9) / dpi
        for size, name in ((width, "width"), (height, "height"))
    )
    return wide, high, dpi


def pdf(
    file: str | os.PathLike[str] = "Rplots.pdf",
    width: float = 7,
    height: float = 7,
    onefile: bool = True,
    *,
    family: str = "",
    bg: str = "transparent",
    pointsize: float = 12,
) -> None:
    """R's `pdf` (grDevices): send plots to a PDF, with TrueType fonts, until `dev_off()`.

    Parameters
    ----------
    file : path
    width, height : float
        The size in inches.
    onefile : bool
        Keep all the pages in one file. Otherwise a `%d` in the name numbers them.
    family, bg, pointsize
        As for `png`.

    Examples
    --------
    >>> pdf("cars.pdf", 3.5, 3, pointsize=8)
    >>> plot(data("cars"))
    >>> dev_off()
    """
    _open("pdf", file, width, height, pointsize, bg, _VECTOR_DPI, family, onefile)


def svg(
    filename: str | os.PathLike[str] = "Rplot%03d.svg",
    width: float = 7,
    height: float = 7,
    pointsize: float = 12,
    *,
    family: str = "",
    bg: str = "white",
) -> None:
    """R's `svg` (grDevices): send plots to SVG files until `dev_off()`.

    Parameters
    ----------
    filename, pointsize, family, bg
        As for `png`.
    width, height : float
        The size in inches.

    Examples
    --------
    >>> svg("cars.svg")
    >>> plot(data("cars"))
    >>> dev_off()
    """
    _open("svg", filename, width, height, pointsize, bg, _VECTOR_DPI, family)


def dev_new(width: float | None = None, height: float | None = None, pointsize: float = 12) -> None:
    """R's `dev.new` (grDevices): draw in another window, with its own `par`, and keep the last.

    Parameters
    ----------
    width, height : float, optional
        The size in inches. If only one is given, the other is 7.
    pointsize : float
        The size of text.

    Examples
    --------
    >>> dev_new(width=5, height=4)
    >>> plot(data("cars"))
    >>> dev_off()
    """
    wide = positive(7 if width is None else width, "width")
    high = positive(7 if height is None else height, "height")
    size = None if width is None and height is None else (wide, high)
    open_device(Device(None, positive(pointsize, "pointsize"), size=size))


def dev_off() -> RArray:
    """R's `dev.off` (grDevices): finish the current file, or close the screen and reset its `par`.

    Returns
    -------
    RArray
        The number of the device that is now current, under its name. The screen is "pdf", as it
        is under Rscript.

    Examples
    --------
    >>> png("cars.png")
    >>> plot(data("cars"))
    >>> rprint(dev_off())
    null device
              1
    """
    names = ["null device", *close_device()]
    return invisible(RArray([len(names)], names[-1:]))


def graphics_off() -> None:
    """R's `graphics.off` (grDevices): finish every file, and close every window.

    Examples
    --------
    >>> plot(data("cars"))
    >>> graphics_off()
    """
    while device_stack()[-1].is_open:
        close_device()


def _open(
    kind: str,
    name: str | os.PathLike[str],
    width: float,
    height: float,
    pointsize: float,
    bg: str,
    dpi: float,
    family: str,
    onefile: bool = False,
) -> None:
    if not isinstance(name, str | os.PathLike):
        raise RlikeError(f"invalid 'filename' argument: it takes a path, not {type(name).__name__}")
    template = Path(name).expanduser().absolute()
    if not template.parent.is_dir() or template.is_dir():
        raise RlikeError(f"cannot open file '{name}': it is a folder, or its folder does not exist")
    size = positive(width, "width"), positive(height, "height")
    colour = tuple(style(col=bg).col[0])

    def path_of(page: int) -> Path:
        return template.with_name(re.sub(r"%\d{0,2}d", lambda slot: slot[0] % page, template.name))

    def make_paper() -> Paper:
        from rlike.graphics.canvas.files import Files

        return Files(kind, path_of, onefile, figsize=size, dpi=dpi, facecolor=colour)

    look = Parameters().updated({"family": family})
    open_device(Device(make_paper, positive(pointsize, "pointsize"), kind, pars=look))


# As in R, a script that never calls `dev_off` still gets its files.
atexit.register(finish_files)
