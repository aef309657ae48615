"""Functions that choose elements by a condition."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.base.arguments import (
    Argument,
    Given,
    Lazy,
    ValueLike,
    VectorLike,
)
from rlike.base.registry import Section
from rlike.errors import RlikeError, warn
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.combine import in_common, restored, stored
from rlike.values.dates import as_time
from rlike.values.frames import singles_joined
from rlike.values.layouts import dressed, layout_of, shaped
from rlike.values.naming import name_array, pick_names
from rlike.values.operators import binary, unary
from rlike.values.vectors import (
    Coded,
    Factor,
    Layout,
    Logical,
    Numbers,
    Numeric,
    Time,
    Value,
    Vector,
)

entry = Section("Vectors")


@entry.public()
def ifelse(test: VectorLike, yes: Lazy, no: Lazy) -> Value:
    """R's `ifelse`: one of two values, row by row.

    A branch that no row takes cannot set the type. NA in the test gives NA.

    Parameters
    ----------
    test : logical vector or matrix
    yes, no : vectors
        Recycled to the length of the test. Either may be a function of no arguments, which is
        called only if some row takes that branch, as R would evaluate it.

    Returns
    -------
    A vector with the names and dimensions of `test`

    Examples
    --------
    >>> ifelse(c(1, NA, 3) > 2, "high", "low")
    [1] "low" NA "high"
    """
    if isinstance(test, Factor):
        raise RlikeError("invalid to change the storage mode of a factor: compare it with a level")
    truth = coerce.as_logical(test)
    chosen = truth == 1
    taken = [(yes, chosen), (no, truth == 0)]
    branches = [_branch(branch, len(truth)) for branch, rows in taken if np.count_nonzero(rows)]
    options = in_common(branches or [Logical(truth)])
    cells = np.where(chosen, stored(options[0]), stored(options[-1]))
    cells[np.isnan(truth)] = -1 if isinstance(options[0], Coded) else np.nan
    return dressed(restored(options[0], cells), test)


def _branch(branch: Argument, length: int) -> Vector:
    if isinstance(branch, Given) and callable(branch.given):
        branch = Given(branch.name, branch.given())
    return _spread(coerce.bare(coerce.flatten(branch.force())), length)


def _spread(value: Vector, length: int) -> Vector:
    """The vector recycled, unless it is one element, which NumPy will repeat."""
    return value if len(value) == 1 and length else coerce.recycle(value, length)


def _parallel(choose: Callable[[Floats, Floats], Floats], values: tuple[Vector, ...]) -> Vector:
    if not values or not (
        isinstance(values[0], Time) or all(isinstance(v, Numbers) for v in values)
    ):
        raise RlikeError("pmin() and pmax() need numbers")
    first, parts = values[0], [coerce.flatten(value) for value in values]
    lengths = [len(part) for part in parts]
    longest = max(lengths) if all(lengths) else 0
    if longest and any(longest % n for n in lengths):
        warn("an argument will be fractionally recycled")
    parts = [_spread(part, longest) for part in parts]
    if isinstance(first, Time):
        return first.with_values(reduce(choose, (as_time(part, first.unit) for part in parts)))
    result = reduce(choose, map(coerce.as_numbers, parts))
    return dressed(Numeric(result, all(map(coerce.is_whole, values))), first)


@entry.public()
def pmin(*values: VectorLike, na_rm: bool = False) -> Value:
    """R's `pmin`: the smallest of the arguments, row by row.

    Parameters
    ----------
    *values : numeric vectors
    na_rm : bool

    Returns
    -------
    A vector with the names and dimensions of the first

    Examples
    --------
    >>> pmin(c(1, 5), 3)
    [1] 1 3
    """
    return _parallel(np.fmin if na_rm else np.minimum, values)


@entry.public()
def pmax(*values: VectorLike, na_rm: bool = False) -> Value:
    """R's `pmax`: the largest of the arguments, row by row.

    Parameters
    ----------
    *values : numeric vectors
    na_rm : bool

    Returns
    -------
    A vector with the names and dimensions of the first

    Examples
    --------
    >>> pmax(c(1, 5), 3)
    [1] 3 5
    """
    return _parallel(np.fmax if na_rm else np.maximum, values)


@entry.public()
def xor(x: VectorLike, y: VectorLike) -> Value:
    """R's `xor`: exclusive or.

    Parameters
    ----------
    x, y : logical vectors

    Returns
    -------
    A logical vector

    Examples
    --------
    >>> xor(c(True, False), True)
    [1] FALSE TRUE
    """
    return binary("&", binary("|", x, y), unary("!", binary("&", x, y)))


@entry.public(returns=RArray)
def which(x: VectorLike, arr_ind: bool = False) -> Value:
    """R's `which`: the positions that are TRUE, from 1.

    Parameters
    ----------
    x : logical vector or matrix
    arr_ind : bool
        For a matrix, whether to give a matrix of the cells' rows and columns.

    Returns
    -------
    RArray, with the names of those elements

    Examples
    --------
    >>> which(c(False, NA, True))
    [1] 3
    """
    truth = coerce.flatten(x)
    if not isinstance(truth, Logical):
        raise RlikeError("argument to 'which' is not logical")
    places = np.flatnonzero(truth.values == 1)
    if not (arr_ind and (layout := layout_of(x))):
        return _positions(places, truth)
    along, count = np.unravel_index(places, layout.dim, order="F"), len(layout.dim)
    sides = ("row", "col") if count == 2 else [f"dim{k + 1}" for k in range(count)]
    dimnames = pick_names(layout.dimnames[0], along[0]), name_array(sides)
    return shaped(coerce.whole_numbers(np.ravel(along) + 1), Layout((len(places), count), dimnames))


def _positions(rows: Ints, among: Vector) -> Numeric:
    return coerce.whole_numbers(rows + 1).named(
        None if among.names is None else among.names.take(rows)
    )


def _first_extreme(given: Value, extreme: np.ufunc) -> Numeric:
    x = coerce.as_vector(singles_joined(given))
    values = coerce.as_numbers(x)
    places = np.flatnonzero(values == extreme.reduce(values, initial=np.nan))
    return _positions(places[:1], x) if len(places) else coerce.whole_numbers([])


@entry.public(reduces=True)
def which_min(x: ValueLike) -> Value:
    """R's `which.min`: the position of the first smallest value, from 1.

    Parameters
    ----------
    x : numeric vector

    Returns
    -------
    int, or an RArray if `x` has names

    Examples
    --------
    >>> which_min(c(4, 2, 2))
    2
    """
    return _first_extreme(x, np.fmin)


@entry.public(reduces=True)
def which_max(x: ValueLike) -> Value:
    """R's `which.max`: the position of the first largest value, from 1.

    Parameters
    ----------
    x : numeric vector

    Returns
    -------
    int, or an RArray if `x` has names

    Examples
    --------
    >>> which_max(c(4, 9, 2))
    2
    """
    return _first_extreme(x, np.fmax)
