"""R's classes: which ones a value has, and whether two values are the very same."""

from __future__ import annotations

import numpy as np

from rlike.base.arguments import ValueLike, VectorLike
from rlike.base.registry import PYTHON_ONLY
from rlike.base.subscripts.results import whole_table
from rlike.dispatch import has_method, use_method
from rlike.errors import RlikeError
from rlike.values import coerce, records
from rlike.values.array import RList
from rlike.values.layouts import layout_of
from rlike.values.naming import name_tuple
from rlike.values.records import List, Opaque, as_frame, is_frame
from rlike.values.vectors import (
    Coded,
    Factor,
    Record,
    Time,
    Value,
)


def _classes(x: Value) -> tuple[str, ...]:
    if x is None:
        return ("NULL",)
    if has_method("class", table := whole_table(x)):
        return tuple(use_method("class", table))
    if isinstance(x, records.Frame) and x.is_tibble:
        return ("tbl_df", "tbl", "data.frame")
    if isinstance(x, Record):
        if not isinstance(x, Opaque):
            return ("data.frame" if is_frame(x) else "list",)
        return ("function",) if callable(x.source) else use_method("class", x.source)
    if isinstance(x, Factor):
        return ("ordered", "factor") if x.ordered else ("factor",)
    if isinstance(x, Time):
        instant = ("Date",) if x.unit == "days" else ("POSIXct", "POSIXt")
        return ("difftime",) if x.is_duration else instant
    if layout := layout_of(x):
        plain = ("matrix", "array") if len(layout.dim) == 2 else ("array",)
        return ("table",) if layout.is_table else plain
    return (coerce.mode_of(x),)


@PYTHON_ONLY.public("class", reduces=True)
def class_(x: ValueLike) -> Value:
    """R's `class`: the names of a value's classes.

    Parameters
    ----------
    x : data, a function, or a fit from `lm`, `aov` or `glm`
        Python's `int` is R's "integer".

    Returns
    -------
    str, or an RArray of several

    Examples
    --------
    >>> class_(matrix(0))
    [1] "matrix" "array"
    """
    return coerce.text(_classes(x))


@PYTHON_ONLY.public(returns=bool)
def inherits(x: ValueLike, what: VectorLike) -> Value:
    """R's `inherits`: whether a value has any of these classes.

    Parameters
    ----------
    x : any value that `class_` takes
    what : text

    Returns
    -------
    bool

    Examples
    --------
    >>> inherits(lm("dist ~ speed", data("cars")), "lm")
    True
    """
    return coerce.logical(not set(_classes(x)).isdisjoint(coerce.labels(what)))


@PYTHON_ONLY.public(returns=bool)
def is_vector(x: ValueLike) -> Value:
    """R's `is.vector`: whether a value is a vector or a list, with nothing added but names.

    Parameters
    ----------
    x : any value

    Returns
    -------
    bool

    Examples
    --------
    >>> is_vector(matrix(0))
    False
    """
    is_atomic = not isinstance(x, Record | Factor | Time | None) and layout_of(x) is None
    return coerce.logical(is_atomic or isinstance(x, List))


@PYTHON_ONLY.public(returns=bool)
def is_list(x: ValueLike) -> Value:
    """R's `is.list`: whether a value is a list, as a data frame and a fit are too.

    Parameters
    ----------
    x : any value

    Returns
    -------
    bool

    Examples
    --------
    >>> is_list(data("cars"))
    True
    """
    return coerce.logical(isinstance(x, Record) and not callable(x.source))


@PYTHON_ONLY.public(returns=bool)
def identical(x: ValueLike, y: ValueLike) -> Value:
    """R's `identical`: whether two values have the same class, names and elements, exactly.

    Parameters
    ----------
    x, y : data
        NA and NaN count as the same.

    Returns
    -------
    bool

    Examples
    --------
    >>> identical(c(1, 2), c(a=1, b=2))
    False
    """
    return coerce.logical(_content(x) == _content(y))


def _content(x: Value) -> object:
    """All that tells a value from others."""
    if x is None:
        return None
    if isinstance(x, Opaque):
        raise RlikeError(f"identical compares data, and not a {type(x.source).__name__}")
    if isinstance(x, Record):
        rows = name_tuple(as_frame(x).row_names) if is_frame(x) else None
        return rows, tuple(x.names), [_content(field) for field in x.fields()]
    layout, cells = layout_of(x), coerce.flatten(x)
    shape = layout and (layout.dim, [*map(name_tuple, layout.dimnames)], layout.titles)
    if isinstance(cells, Coded):
        elements: object = coerce.strings(cells), isinstance(x, Factor) and list(x.levels)
    else:
        # Adding zero drops its sign, and every NA becomes the one NaN.
        elements = np.where(np.isnan(cells.values), np.nan, cells.values + 0.0).tobytes()
    return _classes(x), coerce.mode_of(x), shape or name_tuple(x.names), elements


@PYTHON_ONLY.public(returns=RList)
def as_list(x: ValueLike) -> Value:
    """R's `as.list`: a list of a vector's elements, or of a frame's columns.

    Parameters
    ----------
    x : vector, list or data frame

    Returns
    -------
    RList

    Examples
    --------
    >>> as_list(c(a=1.5, b=2)).a
    1.5
    """
    if isinstance(x, Opaque):
        raise RlikeError(f"as_list takes data, and not a {type(x.source).__name__}")
    return List([]) if x is None else records.as_list(x)


def _storage(x: Value) -> str:
    if x is None:
        return "NULL"
    if isinstance(x, Record):
        return "closure" if callable(x.source) else "list"
    if coerce.language_of(x):
        raise RlikeError("rlike holds a formula as text, and has no type of R's for it")
    if isinstance(x, Factor | Time):
        return "integer" if isinstance(x, Factor) else "double"
    return coerce.mode_of(x).replace("numeric", "double")


@PYTHON_ONLY.public(returns=str)
def typeof(x: ValueLike) -> Value:
    """R's `typeof`: how R stores a value.

    Parameters
    ----------
    x : data, a function or a fit
        Python's `int` is R's "integer".

    Returns
    -------
    str

    Examples
    --------
    >>> typeof(gl(2, 1))
    'integer'
    """
    return coerce.text([_storage(x)])


@PYTHON_ONLY.public(returns=str)
def mode(x: ValueLike) -> Value:
    """R's `mode`: `typeof`, with "numeric" for any numbers and "function" for a function.

    Parameters
    ----------
    x : data, a function or a fit

    Returns
    -------
    str

    Examples
    --------
    >>> mode(gl(2, 1))
    'numeric'
    """
    stored = _storage(x).replace("closure", "function")
    return coerce.text(["numeric" if stored in ("integer", "double") else stored])


@PYTHON_ONLY.public(returns=bool)
def is_integer(x: ValueLike) -> Value:
    """R's `is.integer`: whether a value is stored as integers, and is not a factor.

    Parameters
    ----------
    x : any value

    Returns
    -------
    bool

    Examples
    --------
    >>> is_integer(c(1.0, 2))
    False
    """
    return coerce.logical(_storage(x) == "integer" and not isinstance(x, Factor))


@PYTHON_ONLY.public(returns=bool)
def is_ordered(x: ValueLike) -> Value:
    """R's `is.ordered`: whether a value is an ordered factor.

    Parameters
    ----------
    x : any value

    Returns
    -------
    bool

    Examples
    --------
    >>> is_ordered(gl(2, 1))
    False
    """
    return coerce.logical(isinstance(x, Factor) and x.ordered)
