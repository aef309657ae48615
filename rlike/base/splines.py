"""Regression splines with the bases of R's splines package."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Callable

import numpy as np

from rlike.arrays import Floats
from rlike.base.arguments import NumbersLike, VectorLike
from rlike.base.codings import numbered
from rlike.base.registry import Section
from rlike.errors import RlikeError, warn
from rlike.limits import MAX_POLYNOMIAL_DEGREE, check_length
from rlike.numerics.quantiles import quantiles
from rlike.values import coerce
from rlike.values.vectors import Coded, Matrix, Numeric, Value, Vector

entry = Section("Bases")
_CUBIC = 3
#: Points at a time, so that the recurrence works within the processor's cache.
_BLOCK = 8192


@entry.public()
def bs(
    x: VectorLike,
    df: float | None = None,
    knots: NumbersLike | None = None,
    degree: int = _CUBIC,
    intercept: bool = False,
    Boundary_knots: NumbersLike | None = None,
    warn_outside: bool = True,
) -> Value:
    """R's `bs` (package splines): B-splines; beyond the boundary knots the end pieces go on.

    Parameters
    ----------
    x : numbers
    df : int, optional
        The number of columns, which puts the knots at quantiles.
    knots, Boundary_knots : numbers, optional
        The inner knots, and the two ends, which are by default the range of `x`.
    degree : int
    intercept : bool
        Whether to keep the first column.
    warn_outside : bool
        Whether to warn of values beyond the boundary knots.

    Returns
    -------
    RArray
        A matrix, with the attributes "degree", "knots", "Boundary.knots" and "intercept".

    Examples
    --------
    >>> dim(bs(seq(1, 10), df=5))
    [1] 10  5
    """
    if not 1 <= degree <= MAX_POLYNOMIAL_DEGREE:
        raise RlikeError(f"'degree' must be integer >= 1, and at most {MAX_POLYNOMIAL_DEGREE}")
    values, ends = _points_and_ends(x, Boundary_knots)
    if warn_outside and np.count_nonzero((values < ends[0]) | (values > ends[1])):
        warn("some 'x' values beyond boundary knots may cause ill-conditioned bases")
    if knots is None:
        knots = _choose_knots(values, ends, df, degree + intercept, complain=warn)
    if np.count_nonzero(knots >= ends[1]) and (values > ends[1]).any():
        # R gives NaN or zeros here.
        raise RlikeError("bs() cannot extrapolate when a knot is on or past the right boundary")
    if np.count_nonzero(knots > ends[1]) > degree:
        # R gives a point on the boundary a column of its own.
        raise RlikeError(f"bs() takes at most {degree} knots past the right boundary knot")
    rows = _b_splines(values, knots, ends, degree)[1 - intercept :]
    return _basis(rows, knots, ends, "bs", degree, intercept)


@entry.public()
def ns(
    x: VectorLike,
    df: float | None = None,
    knots: NumbersLike | None = None,
    intercept: bool = False,
    Boundary_knots: NumbersLike | None = None,
) -> Value:
    """R's `ns` (package splines): natural cubic splines, linear beyond the boundary knots.

    Parameters
    ----------
    x, df, knots, intercept, Boundary_knots
        As for `bs`.

    Returns
    -------
    RArray
        As for `bs`.

    Examples
    --------
    >>> attr(ns(seq(1, 10), df=2), "knots")
    5.5
    """
    values, ends = _points_and_ends(x, Boundary_knots)
    if knots is None:
        knots = _choose_knots(values, ends, df, 1 + intercept, complain=_stop)
    if not all(ends[0] <= knot < ends[1] for knot in knots.tolist()):
        raise RlikeError("NA/NaN/Inf in ns(): the knots must lie inside the boundary knots")
    kept = slice(1 - intercept, None)
    inside = np.minimum(np.maximum(values, ends[0]), ends[1])
    splines = _b_splines(inside, knots, ends, _CUBIC)
    slopes, curvatures = _at_the_ends(knots, ends)
    # The combinations of B-splines that have no curvature at either end.
    natural = np.linalg.qr(curvatures[kept], mode="complete")[0][:, 2:].T
    rows = natural @ splines[kept]
    if len(beyond := (values != inside).nonzero()[0]):
        excess = values[beyond] - inside[beyond]
        rows[:, beyond] += excess * (natural @ slopes[kept]).take(excess > 0, axis=1)
    return _basis(rows, knots, ends, "ns", _CUBIC, intercept)


def _stop(message: str) -> None:
    raise RlikeError(message)


def _points_and_ends(x: Vector, given: Floats | None) -> tuple[Floats, Floats]:
    if isinstance(x, Coded):
        raise RlikeError("non-numeric argument to a spline: it was given a factor or text")
    values = coerce.as_numbers(x)
    if given is None:
        given = np.array([extreme.reduce(values, initial=np.nan) for extreme in (np.fmin, np.fmax)])
    ends = np.sort(given)
    if len(ends) != 2 or not 0 < ends[1] - ends[0] < np.inf:
        raise RlikeError(
            "NA/NaN/Inf in a spline: it needs two different, finite boundary knots, "
            "which by default are the range of x"
        )
    return values, ends


def _choose_knots(
    values: Floats, ends: Floats, df: float | None, least: int, complain: Callable[[str], None]
) -> Floats:
    """Knots at quantiles, one for each degree of freedom past the `least` that need none."""
    if df is not None and df % 1:
        raise RlikeError(f"'df' must be a whole number, not {df:g}")
    if df is not None and df < least:
        warn(f"'df' was too small; have used {least}")
    if df is None or df <= least:
        return np.empty(0)
    check_length(df * max(df, len(values)), "the spline")
    inside = values[(ends[0] <= values) & (values <= ends[1])]
    pieces = int(df) - least + 1
    knots = quantiles(inside, np.arange(1, pieces) * (1 / pieces))
    was_moved = False
    for side, end in zip(("left", "right"), ends.tolist(), strict=True):
        on_end = knots == end
        count = np.count_nonzero(on_end)
        if count == len(knots):
            complain(f"all interior knots match {side} boundary knot")
        elif count:
            gaps = knots[~on_end] - end
            knots[on_end] = end + gaps[np.abs(gaps).argmin()] / 8
            was_moved = True
    if was_moved:
        warn("shoving 'interior' knots matching boundary knots to inside")
    return knots


def _placed(knots: Floats, ends: Floats) -> tuple[int, list[float]]:
    """How many knots are on or before the left boundary, and those between the boundaries.

    A knot on or past a boundary only adds a B-spline that is zero between the boundaries.
    """
    (low, high), given = ends.tolist(), sorted(knots.tolist())
    if not all(map(math.isfinite, given)):
        raise RlikeError("non-finite knots")
    return bisect_right(given, low), [knot for knot in given if low < knot < high]


def _at_the_ends(knots: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """The slope and the curvature of every cubic B-spline, with a column for each boundary.

    Only the three nearest a boundary bend there, by amounts that the next two knots fix.
    """
    (low, high), (first, inner) = ends.tolist(), _placed(knots, ends)
    padded = [low, low, *inner, high, high]
    slopes, curvatures = np.zeros((2, len(knots) + _CUBIC + 1, 2))
    for side, end, nearest, step in ((0, low, first, 1), (1, high, -1, -1)):
        near, far = (knot - end for knot in padded[::step][2:4])
        outer, third = 6 / near / near, 6 / near / far
        slopes[nearest::step][:2, side] = -3 / near, 3 / near
        curvatures[nearest::step][:3, side] = outer, -outer - third, third
    return slopes, curvatures


def _b_splines(x: Floats, knots: Floats, ends: Floats, degree: int) -> Floats:
    """Every B-spline at the points, one a row. Beyond the boundary the end pieces go on."""
    count = len(knots) + degree + 1
    check_length(count * max(count, len(x)), "the spline")
    (low, high), (first, inner) = ends.tolist(), _placed(knots, ends)
    every = np.array([low] * degree + inner + [high] * degree)
    steps = np.arange(2 * degree)[:, None]
    rows = np.zeros((count, len(x)))
    for start in range(0, len(x), _BLOCK):
        points = x[start : start + _BLOCK]
        piece = every[degree:-degree].searchsorted(points, "right")
        places = piece + steps
        columns = np.arange(start, start + len(points))
        rows[first:][places[: degree + 1], columns] = _de_boor(points, every[places])
    if np.count_nonzero(unknown := np.isnan(x)):
        rows[:, unknown] = np.nan
    return rows


def _de_boor(x: Floats, near: Floats) -> Floats:
    """The B-splines that are not zero at each point, from the knots on either side of it.

    This is the recurrence of de Boor (1972). Each step raises the degree by one.
    """
    degree = len(near) // 2
    ahead = near - x
    splines = np.zeros((degree + 1, len(x)))
    splines[0] = 1
    for k in range(1, degree + 1):
        left, right = slice(degree - k, degree), slice(degree, degree + k)
        shares = splines[:k] / (near[right] - near[left])
        np.multiply(shares, ahead[right], out=splines[:k])
        splines[1 : k + 1] -= shares * ahead[left]
    return splines


def _basis(
    rows: Floats, knots: Floats, ends: Floats, kind: str, degree: int, intercept: bool
) -> Matrix:
    learnt: dict[str, Value] = {"knots": Numeric(knots), "Boundary.knots": Numeric(ends)}
    basis = Matrix(rows.T, numbered(len(rows)), learnt)
    basis.attributes = {
        "degree": coerce.whole_numbers(degree),
        **learnt,
        "intercept": coerce.logical(intercept),
        "class": coerce.text([kind, "basis", "matrix"]),
    }
    return basis
