"""R's functions that make colours, as text such as "#FF000080"."""

import colorsys
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Floats
from rlike.errors import RlikeError, as_count
from rlike.graphics.arguments import finite_numbers, numbers_of
from rlike.graphics.style import Setting, style
from rlike.values.array import RArray

#: One colour is text, and several are a vector.
Colours: TypeAlias = str | RArray


def _written(*channels: Floats) -> Colours:
    """The colours with these shares of red, green, blue and perhaps alpha, recycled."""
    for i, shares in enumerate(channels):
        if len(wrong := shares[~((shares >= 0) & (shares <= 1))]):
            kind = "alpha level" if i == 3 else "color intensity"
            raise RlikeError(f"{kind} {wrong[0]:g}, not in [0,1]")
    count = max(map(len, channels)) if all(map(len, channels)) else 0
    levels = np.column_stack([np.resize(shares, count) for shares in channels]) * 255 + 0.5
    codes = ["#" + row.tobytes().hex().upper() for row in levels.astype(np.uint8)]
    return codes[0] if count == 1 else RArray(np.array(codes, dtype=object))


def _opacity(alpha: ArrayLike | None) -> list[Floats]:
    return [] if alpha is None else [numbers_of(alpha, "alpha")]


def rgb(
    red: ArrayLike,
    green: ArrayLike | None = None,
    blue: ArrayLike | None = None,
    alpha: ArrayLike | None = None,
    *,
    maxColorValue: float = 1,
) -> Colours:
    """R's `rgb` (grDevices): colours from their red, green and blue.

    Parameters
    ----------
    red, green, blue, alpha : array_like
        Intensities and, optionally, opacity, from 0 to `maxColorValue`. They are recycled.
        With no `green` and `blue`, `red` is a matrix that has a column for each of the three.
    maxColorValue : float
        The full intensity. If it is 255, fractions are dropped.

    Returns
    -------
    str or RArray

    Examples
    --------
    >>> rgb(0, 0, 1, 0.2)
    '#0000FF33'
    """
    full = finite_numbers(maxColorValue, "maxColorValue")[0]
    if green is None and blue is None and np.ndim(red) == 2 and np.shape(red)[1] >= 3:
        red, green, blue = np.asarray(red).T[:3]
    given = numbers_of(red, "red"), numbers_of(green, "green"), numbers_of(blue, "blue")
    return _written(
        *((np.trunc(x) if full == 255 else x) / full for x in (*given, *_opacity(alpha)))
    )


def gray(level: ArrayLike, alpha: ArrayLike | None = None) -> Colours:
    """R's `gray` or `grey` (grDevices): shades of gray.

    Parameters
    ----------
    level : array_like
        From 0 for black to 1 for white.
    alpha : array_like, optional
        Opacity, from 0 to 1.

    Returns
    -------
    str or RArray

    Examples
    --------
    >>> gray([0.5, 0.85])
    [1] "#808080" "#D9D9D9"
    """
    levels = numbers_of(level, "level")
    if not ((levels >= 0) & (levels <= 1)).all():
        raise RlikeError("invalid gray level, must be in [0,1].")
    return _written(levels, levels, levels, *_opacity(alpha))


grey = gray


def gray_colors(
    n: int, start: float = 0.3, end: float = 0.9, gamma: float = 2.2, alpha: float | None = None
) -> Colours:
    """R's `gray.colors` (grDevices): grays in steps that look equal.

    Parameters
    ----------
    n : int
        How many.
    start, end : float
        The first and last level, as for `gray`.
    gamma : float
        The power of the level in which the steps are equal.
    alpha : float, optional
        Opacity, from 0 to 1.

    Returns
    -------
    str or RArray

    Examples
    --------
    >>> gray_colors(3)
    [1] "#4D4D4D" "#AEAEAE" "#E6E6E6"
    """
    return gray(np.linspace(start**gamma, end**gamma, as_count(n, "n")) ** (1 / gamma), alpha)


def rainbow(n: int, *, alpha: float | None = None) -> Colours:
    """R's `rainbow` (grDevices): full colours with equally spaced hues, starting from red.

    Parameters
    ----------
    n : int
        How many.
    alpha : float, optional
        Opacity, from 0 to 1.

    Returns
    -------
    str or RArray

    Examples
    --------
    >>> rainbow(3)
    [1] "#FF0000" "#00FF00" "#0000FF"
    """
    count = as_count(n, "n")
    hues = np.linspace(0, max(1, count - 1) / max(1, count), count)
    channels = np.reshape([colorsys.hsv_to_rgb(hue, 1, 1) for hue in hues], (-1, 3))
    return _written(*channels.T, *_opacity(alpha))


def adjustcolor(
    col: Setting,
    alpha_f: float = 1,
    red_f: float = 1,
    green_f: float = 1,
    blue_f: float = 1,
    offset: ArrayLike = (0, 0, 0, 0),
) -> Colours:
    """R's `adjustcolor` (grDevices): colours made more transparent, or otherwise changed.

    Parameters
    ----------
    col : colour or vector of colours
        Names, codes, palette numbers or a factor.
    alpha_f, red_f, green_f, blue_f : float
        What to multiply each channel by.
    offset : array_like
        What to add to red, green, blue and alpha afterwards.

    Returns
    -------
    str or RArray

    Examples
    --------
    >>> adjustcolor("navy", 0.5)
    '#00008080'
    """
    given = {"red_f": red_f, "green_f": green_f, "blue_f": blue_f, "alpha_f": alpha_f}
    factors = [finite_numbers(factor, name)[0] for name, factor in given.items()]
    moved = style(col).col * factors + np.resize(finite_numbers(offset, "offset", most=4), 4)
    return _written(*moved.clip(0, 1).T)


def heat_colors(n: int, alpha: float | None = None) -> Colours:
    """R's `heat.colors` (grDevices): colours from red through yellow towards white.

    Parameters
    ----------
    n, alpha
        As for `rainbow`.

    Returns
    -------
    str or RArray

    Examples
    --------
    >>> heat_colors(4)
    [1] "#FF0000" "#FF8000" "#FFFF00" "#FFFF80"
    """
    pale = (count := as_count(n, "n")) // 4
    green = np.concatenate([np.linspace(0, 1, count - pale), np.ones(pale)])
    blue = np.concatenate([np.zeros(count - pale), (np.arange(pale) + 0.5) / pale])
    return _written(np.ones(count), green, blue, *_opacity(alpha))


def colorRampPalette(colors: Setting) -> Callable[[int], Colours]:
    """R's `colorRampPalette` (grDevices): a function that gives `n` colours between these.

    Parameters
    ----------
    colors : vector of colours

    Returns
    -------
    function

    Examples
    --------
    >>> colorRampPalette(["red", "blue"])(3)
    [1] "#FF0000" "#7F007F" "#0000FF"
    """
    channels = style(colors).col[:, :3].T
    stops = np.linspace(0, 1, channels.shape[1])

    def ramp(n: int) -> Colours:
        places = np.linspace(0, 1, as_count(n, "n"))
        return _written(*(np.trunc(np.interp(places, stops, x) * 255) / 255 for x in channels))

    return ramp


def col2rgb(col: Setting, alpha: bool = False) -> RArray:
    """R's `col2rgb` (grDevices): the red, green and blue of colours, from 0 to 255.

    Parameters
    ----------
    col : colour or vector of colours
    alpha : bool
        Whether to add a row for opacity.

    Returns
    -------
    RArray
        A matrix with a column for each colour.

    Examples
    --------
    >>> col2rgb("navy")
          [,1]
    red      0
    green    0
    blue   128
    """
    rows = ["red", "green", "blue", "alpha"][: 3 + alpha]
    levels = np.rint(style(col).col.T[: len(rows)] * 255).astype(int)
    return RArray(levels, rows, columns=getattr(col, "names", None))
