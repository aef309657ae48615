"""Regression splines with the bases of R's splines package."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from rlike.arrays import Floats
from rlike.errors import RlikeError, warn
from rlike.formulas.language import coerce
from rlike.formulas.language.functions.summaries import quantiles
from rlike.formulas.language.functions.table import Section
from rlike.formulas.language.limits import MAX_POLYNOMIAL_DEGREE, check_length
from rlike.formulas.language.values import Coded, Matrix, Numeric, Value, Vector

entry = Section("Bases")
_CUBIC = 3


@entry("bs", "B-splines; beyond the boundary knots the end pieces go on")
def bs(
    x: Vector,
    df: float | None = None,
    knots: Floats | None = None,
    degree: int = _CUBIC,
    intercept: bool = False,
    Boundary_knots: Floats | None = None,
    warn_outside: bool = True,
) -> Value:
    """R's `splines::bs`."""
    if not 1 <= degree <= MAX_POLYNOMIAL_DEGREE:
        raise RlikeError(f"'degree' must be integer >= 1, and at most {MAX_POLYNOMIAL_DEGREE}")
    values, ends = _points_and_ends(x, Boundary_knots)
    if warn_outside and ((values < ends[0]) | (values > ends[1])).any():
        warn("some 'x' values beyond boundary knots may cause ill-conditioned bases")
    if knots is None:
        knots = _choose_knots(values, ends, df, degree + intercept, complain=warn)
    if (knots >= ends[1]).any() and (values > ends[1]).any():
        # R gives NaN or zeros here.
        raise RlikeError("bs() cannot extrapolate when a knot is on or past the right boundary")
    selection = _identity(len(values), len(knots) + degree + 1)[:, 1 - intercept :]
    return _basis(_spline(knots, ends, degree, selection)(values), knots, ends)


@entry("ns", "Natural cubic splines, which are linear beyond the boundary knots")
def ns(
    x: Vector,
    df: float | None = None,
    knots: Floats | None = None,
    intercept: bool = False,
    Boundary_knots: Floats | None = None,
) -> Value:
    """R's `splines::ns`."""
    values, ends = _points_and_ends(x, Boundary_knots)
    if knots is None:
        knots = _choose_knots(values, ends, df, 1 + intercept, complain=_stop)
    if not ((ends[0] <= knots) & (knots < ends[1])).all():
        raise RlikeError("NA/NaN/Inf in ns(): the knots must lie inside the boundary knots")
    selection = _identity(len(values), len(knots) + _CUBIC + 1)[:, 1 - intercept :]
    curvature = _spline(knots, ends, _CUBIC, selection)(ends, 2) + 0.0
    # The combinations of B-splines that have no curvature at either end.
    natural = np.linalg.qr(curvature.T, mode="complete")[0][:, 2:]
    spline = _spline(knots, ends, _CUBIC, selection @ natural)
    inside = values.clip(*ends)
    cells = spline(inside)
    beyond = np.flatnonzero(values != inside)
    cells[beyond] += (values - inside)[beyond, None] * spline(inside[beyond], 1)
    return _basis(cells, knots, ends)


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
    knots = quantiles(inside, np.linspace(0, 1, int(df) - least + 2)[1:-1])
    was_moved = False
    for side, end in zip(("left", "right"), ends, strict=True):
        on_end = knots == end
        if on_end.all():
            complain(f"all interior knots match {side} boundary knot")
        elif on_end.any():
            gaps = knots[~on_end] - end
            knots[on_end] = end + gaps[np.abs(gaps).argmin()] / 8
            was_moved = True
    if was_moved:
        warn("shoving 'interior' knots matching boundary knots to inside")
    return knots


def _identity(rows: int, size: int) -> Floats:
    check_length(size * max(size, rows), "the spline")
    return np.eye(size)


def _spline(knots: Floats, ends: Floats, degree: int, weights: Floats) -> Callable[..., Floats]:
    """A function of points, and of the order of derivative, that mixes B-splines by `weights`."""
    from scipy.interpolate import BSpline

    if not np.isfinite(knots).all():
        raise RlikeError("non-finite knots")
    # A knot on or past a boundary only adds a B-spline that is zero between the boundaries.
    inner = np.sort(knots[(ends[0] < knots) & (knots < ends[1])])
    first = (knots <= ends[0]).sum()
    every = np.concatenate([ends[:1].repeat(degree + 1), inner, ends[1:].repeat(degree + 1)])
    return BSpline(every, weights[first : first + len(inner) + degree + 1], degree)


def _basis(cells: Floats, knots: Floats, ends: Floats) -> Matrix:
    names = tuple(str(j + 1) for j in range(cells.shape[1]))
    return Matrix(cells, names, {"knots": Numeric(knots), "Boundary.knots": Numeric(ends)})
