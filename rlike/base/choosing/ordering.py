"""Functions that put elements in order."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.base.arguments import (
    NumbersLike,
    ValueLike,
    VectorLike,
    as_flag,
)
from rlike.base.registry import Section
from rlike.base.subscripts import reading
from rlike.errors import RlikeError, match_arg
from rlike.numerics.order import stable_order
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.records import (
    count_elements,
)
from rlike.values.vectors import (
    Numeric,
    Text,
    Value,
    Vector,
)

entry = Section("Vectors")


def sort_key(x: Vector) -> Floats:
    """Numbers in the order of the elements."""
    return coerce.as_numbers(coerce.as_factor(x) if isinstance(x, Text) else x)


@entry.public()
def rank(x: VectorLike, na_last: VectorLike | None = None, ties_method: str = "average") -> Value:
    """R's `rank`: ranks, with any of R's rules for ties but the random one.

    Parameters
    ----------
    x : vector
    na_last : bool, NA or "keep"
        Missing values rank last or first, are dropped, or stay missing.
    ties_method : {"average", "first", "last", "max", "min"}

    Returns
    -------
    A vector with the names of `x`

    Examples
    --------
    >>> rank(c(5, 1, 5))
    [1] 2.5 1.0 2.5
    """
    ties = match_arg(ties_method, ("average", "first", "last", "max", "min"), "ties.method")
    key = sort_key(x)
    absent = np.isnan(key)
    order = stable_order(key)[: len(key) - absent.sum()]
    ordered, first = key[order], np.arange(len(order)) + 1.0
    low, high = ordered.searchsorted(ordered) + 1.0, ordered.searchsorted(ordered, "right") + 0.0
    ranks = np.full(len(key), np.nan)
    ranks[order] = {
        "average": (low + high) / 2,
        "first": first,
        "last": low + high - first,
        "max": high,
        "min": low,
    }[ties]
    rule = ["TRUE"] if na_last is None else coerce.strings(na_last)
    if rule == [None]:
        return Numeric(ranks, ties != "average").named(x.names).take(np.flatnonzero(~absent))
    if rule != ["keep"]:
        are_last = na_last is None or as_flag(na_last, "na.last")
        ranks += 0 if are_last else absent.sum()
        ranks[absent] = np.arange(absent.sum()) + 1 + (len(order) if are_last else 0)
    return Numeric(ranks, ties != "average").named(x.names)


def _ordered(keys: Sequence[Vector], decreasing: Floats | None, na_last: Value) -> Ints:
    """A stable order. `na_last` is TRUE, FALSE or NA, which drops the missing values."""
    is_down = np.resize(0 if decreasing is None else decreasing, len(keys))
    numbers = [-sort_key(x) if down else sort_key(x) for x, down in zip(keys, is_down, strict=True)]
    if len(set(map(len, numbers))) != 1:
        raise RlikeError("argument lengths differ in order()")
    drops = bool(np.isnan(coerce.as_logical(na_last)).any())
    if not (drops or as_flag(na_last, "na.last")):
        numbers = [each for key in numbers for each in (1.0 - np.isnan(key), key)]
    rows = stable_order(*numbers)
    return rows[~np.isnan(numbers)[:, rows].any(axis=0)] if drops else rows


@entry.public(returns=RArray)
def sort(
    x: VectorLike | None, decreasing: bool = False, na_last: VectorLike | None = None
) -> Value:
    """R's `sort`: the values in order, by default without the missing ones.

    Parameters
    ----------
    x : vector or factor
    decreasing : bool
    na_last : bool, optional
        Keep missing values, last or first.

    Returns
    -------
    A vector of the same kind, with its names

    Examples
    --------
    >>> sort(c("b", "A", "a"))
    [1] "a" "A" "b"
    """
    if x is None:
        return None
    rule = coerce.logical(np.nan) if na_last is None else na_last
    rows = _ordered([x], np.array([float(decreasing)]), rule)
    return reading.subset(x, [coerce.whole_numbers(rows + 1)])


@entry.public(returns=RArray)
def order(
    *values: VectorLike, na_last: VectorLike | None = None, decreasing: NumbersLike | None = None
) -> Value:
    """R's `order`: the positions, from 1, that put the values in order.

    Parameters
    ----------
    *values : vectors
        Later ones break ties.
    na_last : bool or NA, default True
        Missing values go last or first, or are dropped.
    decreasing : bool, or one for each vector, default False

    Returns
    -------
    RArray

    Examples
    --------
    >>> order(c(30, NA, 10))
    [1] 3 1 2
    """
    rule = coerce.logical(True) if na_last is None else na_last
    return coerce.whole_numbers(_ordered(values, decreasing, rule) + 1)


@entry.public(returns=RArray)
def rev(x: ValueLike) -> Value:
    """R's `rev`: the elements in reverse.

    Parameters
    ----------
    x : vector, factor or list

    Returns
    -------
    A value of the same kind, with its names

    Examples
    --------
    >>> rev(c(1, 2, 3))
    [1] 3 2 1
    """
    return reading.subset(x, [coerce.whole_numbers(np.arange(count_elements(x), 0, -1))])
