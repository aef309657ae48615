"""`lowess` for the user, and as a curve through a cloud of points."""

import math

import numpy as np

from rlike.arrays import Floats
from rlike.errors import RlikeError, listed
from rlike.graphics.coordinates import Coordinates, xy_pairs
from rlike.graphics.scene import Curve
from rlike.graphics.style import Style
from rlike.numerics.lowess import smooth_sorted
from rlike.numerics.order import stable_order


def lowess(
    x: object, y: object = None, f: float = 2 / 3, iter: int = 3, delta: float | None = None
) -> Coordinates:
    """R's `lowess`: the sorted `x`, and a robust local linear smooth of `y` at each.

    `f` is the share of the points in each window, and `iter` the number of robustness
    iterations. Points within `delta` of a fitted one, by default a hundredth of the range of
    `x`, are interpolated.
    """
    across, up = (variable.numbers for variable in xy_pairs(x, y)[0])
    if not len(across):
        raise RlikeError("invalid input: there are no points to smooth")
    unusable = np.flatnonzero(~(np.isfinite(across) & np.isfinite(up)))
    if len(unusable):
        raise RlikeError(
            "invalid input: lowess needs finite values, and there is NA or Inf at position"
            f" {listed(unusable + 1)}"
        )
    if delta is not None and not 0 <= delta < math.inf:
        raise RlikeError(f"'delta' must be finite and > 0, not {delta}")
    return Coordinates(*_smoothed(across, up, f, iter, delta))


def smooth_curve(
    x: Floats, y: Floats, look: Style, span: float = 2 / 3, iterations: int = 3
) -> Curve:
    """The lowess curve through those points that are finite."""
    finite = np.isfinite(x) & np.isfinite(y)
    if not finite.all():
        x, y = x[finite], y[finite]
    return Curve(*_smoothed(x, y, span, iterations), look) if len(x) else Curve(x, y, look)


def _smoothed(
    x: Floats, y: Floats, span: float, iterations: int, delta: float | None = None
) -> tuple[Floats, Floats]:
    if not 0 < span < math.inf:
        raise RlikeError(f"'f' must be finite and > 0, not {span}")
    if not 0 <= iterations < math.inf:
        raise RlikeError(f"'iter' must be finite and >= 0, not {iterations}")
    order = stable_order(x)
    x = x[order]
    delta = 0.01 * (x[-1] - x[0]) if delta is None else delta
    return x, smooth_sorted(x, y[order], min(span, 1), int(iterations), delta)
