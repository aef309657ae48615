"""Functions that ask what type a value has."""

from __future__ import annotations

from rlike.base.arguments import (
    ValueLike,
)
from rlike.base.catching import TryError
from rlike.base.registry import Section
from rlike.values import coerce, layouts
from rlike.values.records import (
    Opaque,
    is_frame,
)
from rlike.values.vectors import (
    Factor,
    Logical,
    LogicalMatrix,
    Matrix,
    Numeric,
    Text,
    Value,
)

entry = Section("Types and text")


def _is_try_error(x: object) -> bool:
    """After an error, R's `try` gives the message as text."""
    return isinstance(x, Opaque) and isinstance(x.source, TryError)


@entry.public(returns=bool)
def is_numeric(x: ValueLike) -> Value:
    """R's `is.numeric`: whether a value is numbers, and not logicals, a factor or dates.

    Parameters
    ----------
    x : any value

    Returns
    -------
    bool

    Examples
    --------
    >>> is_numeric(c(1, 2))
    True
    """
    return coerce.logical(isinstance(x, Numeric | Matrix) and not isinstance(x, LogicalMatrix))


@entry.public(returns=bool)
def is_logical(x: ValueLike) -> Value:
    """R's `is.logical`: whether a value is logicals.

    Parameters
    ----------
    x : any value

    Returns
    -------
    bool

    Examples
    --------
    >>> is_logical(NA)
    True
    """
    return coerce.logical(isinstance(x, Logical | LogicalMatrix))


@entry.public(returns=bool)
def is_character(x: ValueLike) -> Value:
    """R's `is.character`: whether a value is text.

    Parameters
    ----------
    x : any value

    Returns
    -------
    bool

    Examples
    --------
    >>> is_character("a")
    True
    """
    return coerce.logical(isinstance(x, Text) or _is_try_error(x))


@entry.public(returns=bool)
def is_factor(x: ValueLike) -> Value:
    """R's `is.factor`: whether a value is a factor.

    Parameters
    ----------
    x : any value

    Returns
    -------
    bool

    Examples
    --------
    >>> is_factor(gl(2, 1))
    True
    """
    return coerce.logical(isinstance(x, Factor))


@entry.public(returns=bool)
def is_null(x: ValueLike) -> Value:
    """R's `is.null`: whether a value is NULL, which is Python's None.

    Parameters
    ----------
    x : any value

    Returns
    -------
    bool

    Examples
    --------
    >>> is_null(c())
    True
    """
    return coerce.logical(x is None)


@entry.public(returns=bool)
def is_matrix(x: ValueLike) -> Value:
    """R's `is.matrix`: whether a value is a matrix.

    Parameters
    ----------
    x : any value

    Returns
    -------
    bool

    Examples
    --------
    >>> is_matrix(matrix(0))
    True
    """
    return coerce.logical(layouts.is_matrix(x))


@entry.public(returns=bool)
def is_data_frame(x: ValueLike) -> Value:
    """R's `is.data.frame`: whether a value is a data frame.

    Parameters
    ----------
    x : any value

    Returns
    -------
    bool

    Examples
    --------
    >>> is_data_frame(data("cars"))
    True
    """
    return coerce.logical(is_frame(x))
