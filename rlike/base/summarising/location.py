"""Means, medians and quantiles."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Floats
from rlike.base.arguments import NumbersLike, ValueLike, VectorLike
from rlike.base.registry import Section, on_values
from rlike.errors import RlikeError, warn
from rlike.numerics.order import stable_order
from rlike.numerics.quantiles import five_number_ranks, quantiles
from rlike.numerics.quantiles import median as middle_of
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.naming import name_array, pick_names, without_numbering
from rlike.values.vectors import (
    Factor,
    Logical,
    Numbers,
    Numeric,
    Text,
    Time,
    Value,
    Vector,
    number,
)

entry = Section("Summaries")


def average(values: Floats) -> float:
    """The mean in extended precision, as R's is, so that `x > mean(x)` splits ties as R does."""
    return float(np.add.reduce(values, dtype=np.longdouble) / len(values))


def present(x: Vector, na_rm: bool, name: str) -> Floats:
    """The numbers that the function `name` summarises."""
    if isinstance(x, Factor):
        raise RlikeError(f"‘{name}’ not meaningful for factors: need numeric data")
    if isinstance(x, Text):
        raise RlikeError(f"invalid 'type' (character) of argument: {name}() needs numeric data")
    values = x.values.ravel("F")
    return values[~np.isnan(values)] if na_rm else values


def like(x: Vector, result: ArrayLike, *, integer: bool = False) -> Vector:
    """A summary of dates is a date, and any other a number."""
    values = np.array(result, dtype=float, ndmin=1)
    return x.with_values(values) if isinstance(x, Time) else Numeric(values, integer)


@entry.public(reduces=True)
def mean(x: ValueLike, trim: float = 0, na_rm: bool = False) -> Value:
    """R's `mean`: the mean, optionally trimmed.

    Parameters
    ----------
    x : vector or matrix
        Anything but numbers, logicals or dates gives NA and a warning.
    trim : float
        The share of the values to drop from each end.
    na_rm : bool
        Whether to drop NA, which otherwise makes the result NA.

    Returns
    -------
    float

    Examples
    --------
    >>> mean([1, 2, 6, NA], na_rm=True)
    3.0
    """
    if not isinstance(x, Numbers):
        warn("argument is not numeric or logical: returning NA")
        return number(np.nan)
    vector = coerce.as_vector(x)  # type: ignore[arg-type]
    values = present(vector, na_rm, "mean")
    if trim >= 0.5:
        return on_values(median)(x, na_rm)
    if trim > 0 and not np.isnan(values).any():
        cut = int(len(values) * trim)
        values = np.sort(values)[cut : len(values) - cut]
    return like(vector, average(values))


@entry.public(reduces=True)
def weighted_mean(x: VectorLike, w: NumbersLike | None = None, *, na_rm: bool = False) -> Value:
    """R's `weighted.mean`: sum(w * x) / sum(w).

    Parameters
    ----------
    x, w : vectors of one length
        A value of zero weight is left out, even if it is NA.
    na_rm : bool
        Whether to drop the NA of `x`.

    Returns
    -------
    float

    Examples
    --------
    >>> weighted_mean([1, 2, 6], [2, 1, 1])
    2.5
    """
    values = present(x, False, "weighted.mean")
    w = np.ones(len(values)) if w is None else w
    if len(w) != len(values):
        raise RlikeError("'x' and 'w' must have the same length")
    kept = (w != 0) & ~(np.isnan(values) & na_rm)
    total, weight = (z[kept].sum(dtype=np.longdouble) for z in (values * w, w))
    return like(x, np.float64(total) / np.float64(weight))


@entry.public(reduces=True)
def median(x: VectorLike, na_rm: bool = False) -> Value:
    """R's `median`: the middle value, or the mean of the middle two.

    Parameters
    ----------
    x : vector
    na_rm : bool
        Whether to drop NA, which otherwise makes the result NA.

    Returns
    -------
    float, or int for an odd number of integers

    Examples
    --------
    >>> median([1, 2, 6, 10])
    4.0
    """
    values = present(x, na_rm, "median")
    if isinstance(x, Logical) and len(values) % 2:
        return coerce.logical([middle_of(values)])
    return like(x, middle_of(values), integer=coerce.is_whole(x) and len(values) % 2 == 1)


@entry.public(returns=RArray)
def quantile(
    x: VectorLike,
    probs: NumbersLike | None = None,
    na_rm: bool = False,
    names: bool = True,
    type: int = 7,
) -> Value:
    """R's `quantile`: sample quantiles of any of R's nine types.

    Parameters
    ----------
    x : vector
    probs : vector, optional
        By default 0, 0.25, 0.5, 0.75 and 1.
    na_rm : bool
        Whether to drop NA, which is otherwise an error.
    names : bool
        Whether to name the results by their percentages.
    type : int
        Which definition of Hyndman and Fan (1996).

    Returns
    -------
    RArray

    Examples
    --------
    >>> quantile([1, 2, 6, 10], [0.1, 0.5])
    10% 50%
    1.3 4.0
    """
    values = present(x, na_rm, "quantile")
    if np.isnan(values).any():
        raise RlikeError("missing values and NaN's not allowed if 'na.rm' is FALSE")
    probs = np.arange(5) / 4 if probs is None else probs
    if (np.abs(probs - 0.5) > 0.5 + 100 * np.finfo(float).eps).any():
        raise RlikeError("'probs' outside [0,1]")
    if not 1 <= type <= 9:
        raise RlikeError("'type' must be a whole number from 1 to 9")
    probs = probs.clip(0, 1)
    result = like(x, quantiles(values, probs, type))
    if not (names and len(probs)):
        return result
    return result.named(name_array(_percentage(p) for p in probs.tolist()))


def _percentage(share: float) -> str:
    text = np.format_float_positional(100 * share, 7, unique=False, fractional=False, trim="-")
    return f"{text}%" if share == share else ""


@entry.public("IQR", returns=float)
def IQR(x: VectorLike, na_rm: bool = False, type: int = 7) -> Value:
    """R's `IQR`: the interquartile range.

    Parameters
    ----------
    x, na_rm, type
        As for `quantile`.

    Returns
    -------
    float

    Examples
    --------
    >>> IQR([1, 2, 6, 10])
    5.25
    """
    quartiles = on_values(quantile)(x, np.array([0.25, 0.75]), na_rm, False, type)
    return Numeric(np.diff(coerce.as_numbers(quartiles)))


@entry.public(returns=RArray)
def fivenum(x: VectorLike, na_rm: bool = True) -> Value:
    """R's `fivenum`: Tukey's minimum, lower hinge, median, upper hinge and maximum.

    Parameters
    ----------
    x : vector
    na_rm : bool
        Whether to drop NA, which otherwise makes all five NA.

    Returns
    -------
    RArray
        As in R, each has the name of the value at or just below it.

    Examples
    --------
    >>> fivenum([1, 2, 6, 10])
    [1]  1.0  1.5  4.0  8.0 10.0
    """
    values = present(x, False, "fivenum")
    n = np.count_nonzero(values == values)
    if not n or (n < len(values) and not na_rm):
        return Numeric(np.full(5, np.nan))
    below, above = stable_order(values)[five_number_ranks(int(n))]
    names = pick_names(without_numbering(x).names, below)
    return Numeric(0.5 * (values[below] + values[above])).named(names)


@entry.public(returns=float)
def mad(
    x: VectorLike,
    center: NumbersLike | None = None,
    constant: float = 1.4826,
    na_rm: bool = False,
) -> Value:
    """R's `mad`: the median absolute deviation, scaled to estimate a normal's `sd`.

    Parameters
    ----------
    x : vector
    center : float, optional
        By default the median.
    constant : float
        The scale factor.
    na_rm : bool
        Whether to drop NA, which otherwise makes the result NA.

    Returns
    -------
    float

    Examples
    --------
    >>> mad([1, 2, 6, 10], constant=1)
    2.5
    """
    values = present(x, na_rm, "mad")
    if center is not None and len(center) not in (1, len(values)):
        raise RlikeError("'center' must be one number, or one for each value")
    middle = middle_of(values) if center is None else center
    return number(constant * middle_of(np.abs(values - middle)))
