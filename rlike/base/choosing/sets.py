"""Functions that ask which values are the same."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rlike.arrays import Bools, Ints
from rlike.base.arguments import (
    ValueLike,
    VectorLike,
)
from rlike.base.registry import Section, on_values
from rlike.base.subscripts import reading
from rlike.base.subscripts.positions import ALL
from rlike.values import coerce, layouts
from rlike.values.array import RArray
from rlike.values.combine import concatenate, distinguishing, in_common
from rlike.values.frames import matrix_columns
from rlike.values.layouts import layout_of, size_of
from rlike.values.operators import binary
from rlike.values.records import (
    as_frame,
    is_frame,
)
from rlike.values.vectors import (
    Factor,
    Record,
    Value,
    Vector,
)

entry = Section("Vectors")


def identities(x: Vector) -> Ints:
    """A number for each element, from 0, that only equal elements share. NA equals NA."""
    return pd.factorize(distinguishing(coerce.flatten(x)))[0] + 1


def row_identities(columns: Sequence[Vector]) -> Ints:
    """`identities` of whole rows."""
    rows = np.zeros(len(columns[0]), dtype=np.intp)
    for codes in map(identities, columns):
        rows = pd.factorize(rows * (codes.max(initial=0) + 1) + codes)[0]
    return rows


def _repeats(x: Value, from_last: bool) -> Bools:
    layout = layout_of(x)
    if is_frame(x):
        columns = as_frame(x).vectors()
    else:
        vector = coerce.as_vector(x)
        columns = matrix_columns(vector, layout) if layout and len(layout.dim) == 2 else [vector]
    if not columns:
        return np.zeros(0, dtype=bool)
    codes = identities(columns[0]) if len(columns) == 1 else row_identities(columns)
    rows, step = np.arange(len(codes)), 1 if from_last else -1
    kept = np.empty(len(codes) + 1, dtype=np.intp)
    kept[codes[::step]] = rows[::step]  # Of the rows with one code, the last to be written stays.
    return np.not_equal(kept[codes], rows)


@entry.public(returns=RArray)
def duplicated(x: ValueLike, *, fromLast: bool = False) -> Value:
    """R's `duplicated`: whether each element or row repeats an earlier one.

    Parameters
    ----------
    x : vector, matrix or data frame
    fromLast : bool
        Whether to start from the end.

    Returns
    -------
    RArray

    Examples
    --------
    >>> duplicated(c(1, 2, 1))
    [1] FALSE FALSE TRUE
    """
    return coerce.logical(_repeats(x, fromLast))


@entry.public()
def unique(x: ValueLike, *, fromLast: bool = False) -> Value:
    """R's `unique`: the distinct elements or rows, in order of appearance.

    Parameters
    ----------
    x : vector, matrix or data frame
    fromLast : bool
        Whether to keep the last of each.

    Returns
    -------
    A value of the same kind

    Examples
    --------
    >>> unique(c(3, 1, 3))
    [1] 3 1
    """
    firsts = np.flatnonzero(~_repeats(x, fromLast))
    if isinstance(x, Record) or layouts.is_matrix(x):
        return reading.subset(x, [coerce.whole_numbers(firsts + 1), ALL], drop=False)
    return None if x is None else coerce.without_contrasts(x).named(None).take(firsts)


def _labels(x: Vector) -> Vector:
    return coerce.unfactored(coerce.flatten(x).named(None))


def _places(x: Vector, table: Vector) -> Ints:
    codes = identities(concatenate([_labels(table), _labels(x)]))
    count = size_of(table)
    first = np.full(codes.max(initial=0) + 1, count)
    np.minimum.at(first, codes[:count], np.arange(count))
    first[first == count] = -1
    return first[codes[count:]]


@entry.public()
def match(x: VectorLike, table: VectorLike, nomatch: int | None = None) -> Value:
    """R's `match`: where each element first occurs in a table, from 1.

    Parameters
    ----------
    x, table : vectors
    nomatch : int, optional
        What an absent element gives, by default NA.

    Returns
    -------
    RArray

    Examples
    --------
    >>> match(c("b", "z"), c("a", "b"))
    [1] 2 NA
    """
    places = _places(x, table)
    return coerce.whole_numbers(
        np.where(places < 0, np.nan if nomatch is None else nomatch, places + 1)
    )


@entry.public()
def is_element(el: VectorLike, table: VectorLike) -> Value:
    """R's `is.element` and `%in%`: whether each element occurs in a table.

    Parameters
    ----------
    el, table : vectors

    Returns
    -------
    Logicals, never NA

    Examples
    --------
    >>> is_element(c(1, NA), c(1, 2))
    [1] TRUE FALSE
    """
    return binary("%in%", el, table)


def _alike(x: Vector, y: Vector) -> list[Vector]:
    are_factors = isinstance(x, Factor) and isinstance(y, Factor)
    return [x, y] if are_factors else [_labels(x), _labels(y)]


@entry.public(returns=RArray)
def setdiff(x: VectorLike, y: VectorLike) -> Value:
    """R's `setdiff`: the distinct elements of `x` that are not in `y`.

    Parameters
    ----------
    x, y : vectors

    Returns
    -------
    RArray

    Examples
    --------
    >>> setdiff(seq(1, 4), c(2, 3))
    [1] 1 4
    """
    return on_values(unique)(_alike(x, y)[0].take(np.flatnonzero(_places(x, y) < 0)))


@entry.public(returns=RArray)
def intersect(x: VectorLike, y: VectorLike) -> Value:
    """R's `intersect`: the distinct elements of `x` that are in `y`.

    Parameters
    ----------
    x, y : vectors

    Returns
    -------
    RArray

    Examples
    --------
    >>> intersect(seq(1, 4), c(3, 9))
    [1] 3
    """
    common = in_common(_alike(x, y))[0]
    return on_values(unique)(common.take(np.flatnonzero(_places(x, y) >= 0)))


@entry.public(returns=RArray)
def union(x: VectorLike, y: VectorLike) -> Value:
    """R's `union`: the distinct elements of both.

    Parameters
    ----------
    x, y : vectors

    Returns
    -------
    RArray

    Examples
    --------
    >>> union(c(1, 2), c(2, 5))
    [1] 1 2 5
    """
    return on_values(unique)(concatenate(_alike(x, y)))


@entry.public(returns=bool)
def setequal(x: VectorLike, y: VectorLike) -> Value:
    """R's `setequal`: whether two vectors have the same distinct elements.

    Parameters
    ----------
    x, y : vectors

    Returns
    -------
    bool

    Examples
    --------
    >>> setequal(c(1, 2, 2), c(2, 1))
    True
    """
    return coerce.logical((_places(x, y) >= 0).all() and (_places(y, x) >= 0).all())


@entry.public(returns=int)
def anyDuplicated(x: ValueLike) -> Value:
    """R's `anyDuplicated`: the position of the first element or row that is a repeat, or 0.

    Parameters
    ----------
    x : vector, matrix or data frame

    Returns
    -------
    int

    Examples
    --------
    >>> anyDuplicated(c(5, 6, 5))
    3
    """
    repeats = _repeats(x, from_last=False)
    return coerce.whole_numbers(repeats.argmax() + 1 if repeats.any() else 0)
