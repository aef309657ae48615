"""How long a value is, and its dimensions."""

from __future__ import annotations

import math

from rlike.base.arguments import NumbersLike, ValueLike, VectorLike
from rlike.base.registry import Section
from rlike.dispatch import has_method, use_method
from rlike.errors import RlikeError
from rlike.values import coerce, layouts, records
from rlike.values.layouts import plain_layout, shaped
from rlike.values.records import Opaque, as_frame, count_elements, count_rows, grid_of, is_frame
from rlike.values.vectors import Value

entry = Section("Sizes and names")


def extents(x: Value) -> tuple[int, ...]:
    """The dimensions of an array or a data frame, and none for anything else."""
    if is_frame(x):
        return as_frame(x).height, len(x.names)
    return layout.dim if (layout := grid_of(x)) else ()


@entry.public(returns=int)
def length(x: ValueLike) -> Value:
    """R's `length`: the number of elements, of a list's items or of a frame's columns.

    Parameters
    ----------
    x : any value

    Returns
    -------
    int

    Examples
    --------
    >>> length(data("cars"))
    2
    """
    if code := coerce.language_of(x):
        return coerce.whole_numbers(len(code.r_words()))
    is_listed = isinstance(x, Opaque) and has_method("names", x.source)
    return coerce.whole_numbers(
        len(use_method("names", x.source)) if is_listed else count_elements(x)
    )


@entry.public()
def dim(x: ValueLike) -> Value:
    """R's `dim`: the dimensions of a matrix, an array or a data frame.

    Parameters
    ----------
    x : any value

    Returns
    -------
    RArray, or None for a vector or a list

    Examples
    --------
    >>> dim(data("cars"))
    [1] 50  2
    """
    return coerce.whole_numbers(sizes) if (sizes := extents(x)) else None


@entry.public("dim<-")
def set_dim(x: VectorLike, value: NumbersLike | None) -> Value:
    """R's `dim<-`: a copy with other dimensions, and without names.

    Parameters
    ----------
    x : vector or matrix
    value : vector of int, or None for a plain vector

    Returns
    -------
    RArray

    Examples
    --------
    >>> set_dim(seq(1, 2), c(1, 2))
         [,1] [,2]
    [1,]    1    2
    """
    cells = coerce.flatten(x)
    if value is None:
        return cells if x.layout is None else cells.named(None)
    if not len(value) or not (value >= 0).all() or math.prod(value // 1) != len(cells):
        raise RlikeError(
            f"dims [product {value.prod():g}] do not match the length of object [{len(cells)}]"
        )
    return shaped(cells, plain_layout([int(size) for size in value]))


@entry.public(returns=int)
def nrow(x: ValueLike) -> Value:
    """R's `nrow`: the number of rows of a matrix or a data frame.

    Parameters
    ----------
    x : any value

    Returns
    -------
    int, or None for a vector or a list

    Examples
    --------
    >>> nrow(data("cars"))
    50
    """
    return coerce.whole_numbers(sizes[0]) if (sizes := extents(x)) else None


@entry.public(returns=int)
def ncol(x: ValueLike) -> Value:
    """R's `ncol`: the number of columns of a matrix or a data frame.

    Parameters
    ----------
    x : any value

    Returns
    -------
    int, or None for a vector or a list

    Examples
    --------
    >>> ncol(data("cars"))
    2
    """
    return coerce.whole_numbers((*sizes, math.nan)[1]) if (sizes := extents(x)) else None


@entry.public(returns=int)
def NROW(x: ValueLike) -> Value:
    """R's `NROW`: the number of rows, or the length of a vector.

    Parameters
    ----------
    x : any value

    Returns
    -------
    int

    Examples
    --------
    >>> NROW(c(4, 5))
    2
    """
    return coerce.whole_numbers(count_rows(x))


@entry.public(returns=int)
def NCOL(x: ValueLike) -> Value:
    """R's `NCOL`: the number of columns, which is 1 for a vector.

    Parameters
    ----------
    x : any value

    Returns
    -------
    int

    Examples
    --------
    >>> NCOL(c(4, 5))
    1
    """
    return coerce.whole_numbers(0 if x is None else (*extents(x), 1, 1)[1])


@entry.public()
def lengths(x: ValueLike) -> Value:
    """R's `lengths`: the length of each item of a list.

    Parameters
    ----------
    x : list, data frame or vector

    Returns
    -------
    RArray

    Examples
    --------
    >>> lengths(rlist(a=c(1, 2), b="u"))
    a b
    2 1
    """
    items = records.as_list(x)
    sizes = coerce.whole_numbers([count_elements(item) for item in items.fields()])
    return layouts.shaped(sizes, grid) if (grid := records.grid_of(x)) else sizes.named(items.tags)
