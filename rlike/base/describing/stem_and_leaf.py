"""R's `stem`."""

from __future__ import annotations

import math

import numpy as np

from rlike.arrays import Floats
from rlike.base.arguments import VectorLike
from rlike.base.registry import PYTHON_ONLY
from rlike.errors import RlikeError
from rlike.limits import check_levels
from rlike.values.vectors import Matrix, Numeric

#: The leaves that a line spans. After the last comes the first again, with leaves ten times as big.
_SPANS = (5, 10, 20)


@PYTHON_ONLY.public()
def stem(x: VectorLike, scale: float = 1, width: int = 80, atom: float = 1e-8) -> None:
    """R's `stem` (package graphics): print a stem-and-leaf plot.

    Parameters
    ----------
    x : numbers
        Those that are missing or infinite are left out.
    scale : float
        With 2 the plot is about twice as long.
    width : int
        Where a line is cut short.
    atom : float
        A tolerance, which is added to the range.

    Returns
    -------
    None

    Examples
    --------
    >>> stem([12, 15, 21, 24, 24, 38])
    <BLANKLINE>
      The decimal point is 1 digit(s) to the right of the |
    <BLANKLINE>
      1 | 25
      2 | 144
      3 | 8
    <BLANKLINE>
    """
    if not isinstance(x, Numeric | Matrix):
        raise RlikeError("'x' must be numeric")
    values = np.sort(x.values[np.isfinite(x.values)])
    if not len(values):
        raise RlikeError("no finite and non-missing values")
    if scale <= 0 or atom <= 0:
        raise RlikeError("'scale' and 'atom' must be positive")
    power, span = _leaves(values, scale, atom)
    side = "right" if power >= 0 else "left"
    place = f"{abs(power + 1)} digit(s) to the {side} of" if power + 1 else "at"
    lines = _lines(values * 10.0**-power, span, width)
    print("", f"  The decimal point is {place} the |", "", *lines, "", sep="\n")


def _leaves(values: Floats, scale: float, atom: float) -> tuple[int, int]:
    """A leaf's power of ten, and the leaves to a line. The thresholds were measured in R."""
    spread = values[-1] - values[0]
    reach = atom + (spread or abs(values[0])) / scale
    power = math.floor(math.log10(reach)) - 1
    if not spread:
        return power, 10
    leaves = reach / 10.0**power
    step = int(leaves >= 25) + int(leaves >= 50) - (len(values) > 25) - (len(values) > 100)
    return power + step // 3, _SPANS[step % 3]


def _lines(values: Floats, span: int, width: int) -> list[str]:
    """The lines count from 0 upwards and from -1 downwards, so that "-0" has one of its own."""
    sizes = np.floor(np.abs(values) + 0.5).astype(np.int64)
    places = np.where(values < 0, -1 - sizes // span, sizes // span)
    least = values[0]
    first = int(least / span) if least >= 0 else int(math.floor(least + 0.5) / span) - 1
    check_levels(places[-1] - first)
    rows = range(first, places[-1] + 1)
    stems = [f"{k * span // 10}" if k >= 0 else f"-{(-1 - k) * span // 10}" for k in rows]
    margin = max(len(str(int(k * span / 10))) for k in (first, rows[-1]))
    room = max(width - 12, 0)
    lines = []
    for text, own in zip(stems, np.split(sizes, places.searchsorted(rows[1:])), strict=True):
        more = f"+{len(own) - width}" if len(own) > width else ""
        lines.append(f"  {text:>{margin}} | {''.join(map(str, own[:room] % 10))}{more}")
    return lines
