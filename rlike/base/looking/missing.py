"""Functions that find missing values."""

from __future__ import annotations

import numpy as np

from rlike.arrays import Bools
from rlike.base.arguments import (
    ValueLike,
    VectorLike,
)
from rlike.base.registry import Section, on_values
from rlike.errors import RlikeError
from rlike.values import coerce
from rlike.values.arithmetic import truth_like
from rlike.values.array import RArray
from rlike.values.frames import frame_as_matrix
from rlike.values.layouts import dressed
from rlike.values.records import (
    as_frame,
    as_list,
    is_frame,
)
from rlike.values.vectors import (
    Factor,
    Record,
    Text,
    Value,
    Vector,
)

entry = Section("Vectors")


@entry.public()
def is_na(x: ValueLike) -> Value:
    """R's `is.na`: whether each value is missing.

    Parameters
    ----------
    x : vector, matrix, list or data frame

    Returns
    -------
    Logicals with the names and dimensions of `x`. A data frame gives a matrix.

    Examples
    --------
    >>> is_na(c(1, NA))
    [1] FALSE TRUE
    """
    if is_frame(x):
        frame = as_frame(x)
        return frame_as_matrix(
            frame.with_columns([coerce.logical(coerce.missing(v)) for v in frame.vectors()])
        )
    if isinstance(x, Record):
        items = as_list(x)
        gaps = [
            not isinstance(v, Record | None) and coerce.missing(v).tolist() == [True]
            for v in items.fields()
        ]
        return coerce.logical(gaps).named(items.tags)
    vector = coerce.as_vector(x)
    return truth_like(coerce.missing(vector).astype(float), vector)


@entry.public()
def is_finite(x: VectorLike) -> Value:
    """R's `is.finite`: whether each value is neither missing nor infinite.

    Parameters
    ----------
    x : vector or matrix

    Returns
    -------
    Logicals with the names and dimensions of `x`

    Examples
    --------
    >>> is_finite(c(1, NA))
    [1] TRUE FALSE
    """
    if isinstance(x, Text | Factor):
        return dressed(coerce.logical(~coerce.missing(x) & isinstance(x, Factor)), x)
    return truth_like(np.isfinite(x.values).astype(float), x)


@entry.public()
def is_infinite(x: VectorLike) -> Value:
    """R's `is.infinite`: whether each value is Inf or -Inf.

    Parameters
    ----------
    x : vector or matrix

    Returns
    -------
    Logicals in the shape of `x`

    Examples
    --------
    >>> is_infinite(c(1, NA, 1e308) * 10)
    [1] FALSE FALSE  TRUE
    """
    if isinstance(x, Text | Factor):
        return dressed(coerce.logical(np.zeros(len(x), bool)), x)
    return truth_like(np.isinf(x.values).astype(float), x)


@entry.public(returns=bool)
def anyNA(x: ValueLike) -> Value:
    """R's `anyNA`: whether any value is missing.

    Parameters
    ----------
    x : vector, matrix, list or data frame

    Returns
    -------
    bool

    Examples
    --------
    >>> anyNA(data("airquality"))
    True
    """
    return coerce.logical(x is not None and coerce.as_numbers(on_values(is_na)(x)).any())


@entry.public(returns=RArray)
def complete_cases(*values: ValueLike) -> Value:
    """R's `complete.cases` (package stats): whether each row is free of missing values.

    Parameters
    ----------
    *values : vectors, matrices or data frames

    Returns
    -------
    RArray

    Examples
    --------
    >>> complete_cases(c(1, NA), c("a", "b"))
    [1] TRUE FALSE
    """
    columns: list[Value] = []
    for value in values:
        columns += value.fields() if isinstance(value, Record) else [value]
    gaps = [_gaps(coerce.as_vector(column)) for column in columns]
    if len({len(gap) for gap in gaps}) != 1:
        raise RlikeError("not all arguments have the same length")
    return coerce.logical(~np.column_stack(gaps).any(axis=1))


def _gaps(x: Vector) -> Bools:
    gaps = coerce.missing(x)
    return gaps.reshape(x.layout.dim[0], -1, order="F") if x.layout and gaps.size else gaps
