"""Functions that change a value's type."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from rlike.arrays import Floats
from rlike.base.arguments import (
    Lazy,
    ValueLike,
    VectorLike,
    as_string,
)
from rlike.base.registry import Section
from rlike.errors import RlikeError, match_arg, warn
from rlike.syntax.reading import LARGEST_INTEGER
from rlike.values import coerce
from rlike.values.as_code import as_words
from rlike.values.dates import SECONDS, as_date, as_time
from rlike.values.operators import binary, duration
from rlike.values.records import (
    Frame,
    List,
    as_list,
    count_elements,
)
from rlike.values.vectors import (
    Factor,
    Logical,
    Numeric,
    Record,
    Text,
    Time,
    Value,
    Vector,
)

entry = Section("Types and text")


_UNITS = ("secs", "mins", "hours", "days", "weeks")


def _unit(units: str) -> str:
    return match_arg(units, _UNITS, "units").replace("secs", "seconds")


@entry.public("as.numeric as.double", reduces=True)
def as_numeric(x: ValueLike, *, units: str | None = None) -> Value:
    """R's `as.numeric`: numbers, from a factor's codes, text as read or a date's days.

    Parameters
    ----------
    x : vector, factor or matrix
    units : str, optional
        For a difference of times.

    Returns
    -------
    RArray without names, or a float for one element

    Examples
    --------
    >>> as_numeric(factor(c("20", "10")))
    [1] 2 1
    """
    if units is not None and isinstance(x, Time) and x.is_duration:
        return Numeric(as_time(x, _unit(units)))
    return Numeric(_each_item(coerce.as_numbers, x))


def _each_item(convert: Callable[[Value], Floats], x: Value) -> Floats:
    """A list is converted too, if each of its items is one element."""
    if isinstance(x, Record) and all(count_elements(item) == 1 for item in x.fields()):
        return np.concatenate([[], *map(convert, x.fields())])
    return convert(x)


@entry.public(reduces=True)
def as_integer(x: ValueLike) -> Value:
    """R's `as.integer`: whole numbers, cut towards zero.

    Parameters
    ----------
    x : vector, factor or matrix

    Returns
    -------
    RArray without names, or an int for one element

    Examples
    --------
    >>> as_integer(-2.7)
    -2
    """
    values = np.trunc(_each_item(coerce.as_numbers, x))
    if (too_large := np.abs(values) > LARGEST_INTEGER).any():
        warn("NAs introduced by coercion to integer range")
        values[too_large] = np.nan
    return Numeric(values, integer=True)


@entry.public(reduces=True)
def as_logical(x: ValueLike) -> Value:
    """R's `as.logical`: TRUE where not zero.

    Parameters
    ----------
    x : vector or matrix

    Returns
    -------
    RArray without names, or a bool for one element

    Examples
    --------
    >>> as_logical(c(0, 2))
    [1] FALSE TRUE
    """
    return Logical(_each_item(coerce.as_logical, x))


@entry.public(reduces=True)
def as_character(x: ValueLike) -> Value:
    """R's `as.character`: text, with numbers to 15 digits and a factor's labels.

    Parameters
    ----------
    x : vector, factor or matrix

    Returns
    -------
    RArray without names, or a str for one element

    Examples
    --------
    >>> as_character(c(0.5, 1e5))
    [1] "0.5" "1e+05"
    """
    return as_words(x)


@entry.public(reduces=True)
def as_vector(x: ValueLike) -> Value:
    """R's `as.vector`: a plain vector, of a matrix's cells or a factor's labels.

    Parameters
    ----------
    x : vector, factor or matrix

    Returns
    -------
    RArray without names, or a scalar for one element

    Examples
    --------
    >>> as_vector(matrix(seq(1, 4), 2, byrow=True))
    [1] 1 3 2 4
    """
    if x is None or isinstance(x, List | Frame):
        return None if x is None else as_list(x)
    return coerce.bare_cells(x)


@entry.public()
def as_Date(
    x: VectorLike, format: Lazy | None = None, *, origin: VectorLike | None = None
) -> Value:
    """R's `as.Date`: dates from text, times or days since 1970.

    Parameters
    ----------
    x : text, times or numbers
    format : str, optional
        Such as "%d/%m/%Y". After numbers, a second argument that has no name is the origin.
    origin : str or date, optional
        The day that numbers count from.

    Returns
    -------
    RArray of dates

    Examples
    --------
    >>> as_Date("2/3/2021", "%d/%m/%Y") + 30
    [1] "2021-04-01"
    """
    if isinstance(x, Text | Factor):
        return as_date(x, as_string(format.force(), "format") if format else None)
    second = coerce.as_vector(format.force()) if format and format.name is None else None
    if isinstance(x, Time):
        if second is not None and x.unit != "days":
            raise RlikeError("as.Date() takes no time zone: times are read in UTC")
        return as_date(x)
    origin = second if origin is None else origin
    return as_date(x) if origin is None else binary("+", as_date(origin), coerce.flatten(x))


@entry("difftime", "The time from time2 to time1, in a chosen unit")
def difftime(time1: Vector, time2: Vector, *, units: str = "auto") -> Value:
    """R's `difftime`."""
    later, earlier = (Numeric(as_time(time, "seconds")) for time in (time1, time2))
    seconds = coerce.as_numbers(binary("-", later, earlier))
    if units == "auto":
        return duration(seconds)
    return Time(seconds / SECONDS[_unit(units)], _unit(units), is_duration=True)
