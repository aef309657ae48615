"""Functions that reduce any number of arguments together: R's "Summary" group."""

from __future__ import annotations

import builtins
from collections.abc import Sequence

import numpy as np

from rlike.base.arguments import ValueLike
from rlike.base.registry import Section
from rlike.base.summarising.location import like, present
from rlike.errors import RlikeError, warn
from rlike.syntax.reading import LARGEST_INTEGER
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.combine import concatenate
from rlike.values.records import List, is_frame
from rlike.values.vectors import (
    Coded,
    Factor,
    Logical,
    Numeric,
    Record,
    Text,
    Time,
    Value,
    Vector,
    number,
)

entry = Section("Summaries")


def _vectors(values: Sequence[Value], name: str) -> list[Vector]:
    """The arguments, with a data frame as its columns."""
    vectors: list[Vector] = []
    for value in values:
        if not isinstance(value, Record):
            vectors += [] if value is None else [value]
        elif is_frame(value):
            columns = [coerce.as_vector(column) for column in value.fields()]
            if not builtins.all(isinstance(column, Numeric | Logical) for column in columns):
                raise RlikeError(
                    f"{name}() is only defined on a data frame with all numeric-alike variables"
                )
            vectors += columns
        elif name == "range" and isinstance(value, List):
            vectors += _vectors(value.fields(), name)
        else:
            raise RlikeError(f"invalid 'type' (list) of argument: {name}() needs unlist() first")
    return vectors


@entry.public(reduces=True)
def sum(*values: ValueLike, na_rm: bool = False) -> Value:
    """R's `sum`: the sum.

    Parameters
    ----------
    *values : vectors, matrices or data frames
    na_rm : bool
        Whether to drop NA, which otherwise makes the result NA.

    Returns
    -------
    float, or int for integers and logicals

    Examples
    --------
    >>> sum([True, False, True, NA], na_rm=True)
    2
    """
    vectors = _vectors(values, "sum")
    total, integer = np.longdouble(0), True
    for x in vectors:
        if isinstance(x, Time):
            if not x.is_duration:
                raise RlikeError("sum not defined for dates and times; use as.numeric() first")
            joined = concatenate(vectors)
            return like(joined, present(joined, na_rm, "sum").sum())
        total += np.add.reduce(present(x, na_rm, "sum"), dtype=np.longdouble)
        integer = integer and coerce.is_whole(x)
    return number(float(total), integer=integer and not abs(total) > LARGEST_INTEGER)


@entry.public(returns=float)
def prod(*values: ValueLike, na_rm: bool = False) -> Value:
    """R's `prod`: the product.

    Parameters
    ----------
    *values, na_rm
        As for `sum`.

    Returns
    -------
    float

    Examples
    --------
    >>> prod([2, 3, 4])
    24.0
    """
    parts = [present(x, na_rm, "prod").prod(dtype=np.longdouble) for x in _vectors(values, "prod")]
    return number(float(np.prod(parts)))


def _extreme(name: str, values: Sequence[Vector], na_rm: bool) -> Vector:
    x = values[0] if len(values) == 1 else concatenate(values)
    if not isinstance(x, Factor) and Factor in map(type, values):
        raise RlikeError(f"‘{name}’ not meaningful for factors beside other values")
    if isinstance(x, Text) or (isinstance(x, Factor) and x.ordered):
        ranks = present(Numeric(coerce.as_numbers(coerce.as_factor(x))), na_rm, name)
        code = getattr(ranks, name)() - 1 if len(ranks) else np.nan
        codes = np.array([-1 if np.isnan(code) else int(code)])
        return x.with_levels(codes, coerce.as_factor(x).levels)
    numbers = present(x, na_rm, name)
    if len(numbers):
        return like(x, getattr(numbers, name)(), integer=coerce.is_whole(x))
    nothing = "Inf" if name == "min" else "-Inf"
    warn(f"no non-missing arguments to {name}; returning {nothing}")
    return like(x, float(nothing))


@entry.public(reduces=True)
def min(*values: ValueLike, na_rm: bool = False) -> Value:
    """R's `min`: the smallest value.

    Parameters
    ----------
    *values, na_rm
        As for `sum`. Text, dates and ordered factors have an order too.

    Returns
    -------
    One value. With none to choose from it is Inf, with a warning.

    Examples
    --------
    >>> min([4, 2, 8], 3)
    2
    """
    return _extreme("min", _vectors(values, "min"), na_rm)


@entry.public(reduces=True)
def max(*values: ValueLike, na_rm: bool = False) -> Value:
    """R's `max`: the largest value.

    Parameters
    ----------
    *values, na_rm
        As for `min`.

    Returns
    -------
    One value. With none to choose from it is -Inf, with a warning.

    Examples
    --------
    >>> max([4, 2, 8], 3)
    8
    """
    return _extreme("max", _vectors(values, "max"), na_rm)


@entry.public(returns=RArray)
def range(*values: ValueLike, na_rm: bool = False, finite: bool = False) -> Value:
    """R's `range`: the smallest and largest values.

    Parameters
    ----------
    *values, na_rm
        As for `min`.
    finite : bool
        Whether to drop NA and infinite values.

    Returns
    -------
    RArray

    Examples
    --------
    >>> range([4, 2, 8])
    [1] 2 8
    """
    vectors = _vectors(values, "range")
    if finite and not isinstance(x := concatenate(vectors), Coded):
        vectors = [x.with_values(x.values[np.isfinite(x.values)])]
    return concatenate([_extreme(end, vectors, na_rm or finite) for end in ("min", "max")])


def _decided_by(decisive: int, name: str, values: Sequence[Value], na_rm: bool) -> Logical:
    """One decisive value settles it. Failing that, an NA might have been one."""
    answer = 1.0 - decisive
    for x in _vectors(values, name):
        if isinstance(x, Numeric) and not x.integer and len(x):
            warn("coercing argument of type 'double' to logical")
        numbers = present(x, na_rm, name)
        if np.count_nonzero(np.abs(numbers) > 0 if decisive else numbers == 0):
            return Logical(np.array([float(decisive)]))
        answer = np.nan if np.isnan(numbers).any() else answer
    return Logical(np.array([answer]))


@entry.public(returns=bool)
def all(*values: ValueLike, na_rm: bool = False) -> Value:
    """R's `all`: whether every value is TRUE.

    Parameters
    ----------
    *values, na_rm
        As for `sum`.

    Returns
    -------
    bool, or NA if it depends on a missing value

    Examples
    --------
    >>> all([True, NA]), all([False, NA])
    (NA, False)
    """
    return _decided_by(0, "all", values, na_rm)


@entry.public(returns=bool)
def any(*values: ValueLike, na_rm: bool = False) -> Value:
    """R's `any`: whether some value is TRUE.

    Parameters
    ----------
    *values, na_rm
        As for `sum`.

    Returns
    -------
    bool, or NA if it depends on a missing value

    Examples
    --------
    >>> any([True, NA]), any([False, NA])
    (True, NA)
    """
    return _decided_by(1, "any", values, na_rm)
