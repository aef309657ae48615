"""`lowess` for the user, and as a curve through a cloud of points."""

import numpy as np

from rlike.arrays import Floats, Ints, quiet
from rlike.errors import RlikeError, listed
from rlike.graphics.coordinates import Coordinates, xy_pair
from rlike.graphics.parameters import is_number
from rlike.graphics.scene import CROWD, Curve
from rlike.graphics.style import Style
from rlike.numerics.lowess import anchors_of, smooth_sorted
from rlike.numerics.order import stable_order


def lowess(
    x: object, y: object = None, f: float = 2 / 3, iter: int = 3, delta: float | None = None
) -> Coordinates:
    """R's `lowess` (stats): Cleveland's (1979) robust locally weighted regression.

    Parameters
    ----------
    x, y : array_like
        The points, as `plot` takes them. All must be finite.
    f : float
        The share of the points in each window.
    iter : int
        The number of robustness iterations.
    delta : float, optional
        Points this near to a fitted one are interpolated. The default is a hundredth of x's range.

    Returns
    -------
    Coordinates
        The sorted `x`, and the smoothed `y` at each.

    Examples
    --------
    >>> rprint(lowess(data("cars")).y[:3])
    [1]  4.965459  4.965459 13.124495
    """
    across, up = (variable.numbers for variable in xy_pair(x, y))
    if not len(across):
        raise RlikeError("invalid input: there are no points to smooth")
    unusable = np.flatnonzero(~(np.isfinite(across) & np.isfinite(up)))
    if len(unusable):
        raise RlikeError(
            "invalid input: lowess needs finite values, and there is NA or Inf at position"
            f" {listed(unusable + 1)}"
        )
    if delta is not None and not (is_number(delta) and delta >= 0):
        raise RlikeError(f"'delta' must be finite and > 0, not {delta!r}")
    order = stable_order(across)
    across = across[order]
    delta = _usual_delta(across) if delta is None else delta
    return Coordinates(across, _smoothed(across, up[order], f, iter, delta))


def smooth_curve(
    x: Floats,
    y: Floats,
    look: Style,
    span: float = 2 / 3,
    iterations: int = 3,
    order: Ints | None = None,
) -> Curve:
    """The lowess curve through those points that are finite. `order` is `finite_order(x)`."""
    order = finite_order(x) if order is None else order
    if not np.isfinite(y).all():
        order = order[np.isfinite(y)[order]]
    x, y = x[order], y[order]
    if not len(x):
        return Curve(x, y, look)
    y = _smoothed(x, y, span, iterations, _usual_delta(x))
    # The curve is straight between its anchors, so on long data nothing else need be drawn.
    corners = anchors_of(x, _usual_delta(x)) if len(x) > CROWD else slice(None)
    return Curve(x[corners], y[corners], look)


def finite_order(x: Floats) -> Ints:
    """The positions of the finite values, from the smallest."""
    finite = np.isfinite(x)
    return stable_order(x) if finite.all() else np.flatnonzero(finite)[stable_order(x[finite])]


def _usual_delta(ordered: Floats) -> float:
    return float(0.01 * (ordered[-1] - ordered[0]))


def _smoothed(x: Floats, y: Floats, span: float, iterations: int, delta: float) -> Floats:
    if not (is_number(span) and span > 0):
        raise RlikeError(f"'f' must be finite and > 0, not {span!r}")
    if not (is_number(iterations) and iterations >= 0):
        raise RlikeError(f"'iter' must be finite and >= 0, not {iterations!r}")
    with quiet():
        return smooth_sorted(x, y, min(span, 1), int(iterations), delta)
