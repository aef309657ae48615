"""Functions that make regular vectors."""

from __future__ import annotations

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.base.arguments import NumbersLike, ValueLike, VectorLike, as_number
from rlike.base.registry import Section, on_values
from rlike.errors import RlikeError
from rlike.limits import check_length
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.operators import binary, steps_of_one
from rlike.values.records import List, as_list, count_elements
from rlike.values.vectors import Factor, Numeric, Record, Time, Value, Vector

entry = Section("Sequences")


def checked_count(value: float, argument: str, maker: str) -> int:
    """A length, which must be neither negative nor past the limit."""
    if value < 0:
        raise RlikeError(f"invalid '{argument}' argument: it must not be negative")
    check_length(value, maker)
    return int(value)


@entry.public(returns=RArray)
def rep(
    x: ValueLike, times: NumbersLike | None = None, length_out: int | None = None, each: int = 1
) -> Value:
    """R's `rep`: a vector or its elements, repeated.

    Parameters
    ----------
    x : vector, factor or list
    times : int or vector of int, optional
        How often to repeat the whole, or each element.
    length_out : int, optional
        The length to repeat it up to.
    each : int
        How often to repeat each element first.

    Returns
    -------
    A vector of the same kind

    Examples
    --------
    >>> rep(c("a", "b"), times=c(1, 2))
    [1] "a" "b" "b"
    """
    if x is None:
        return None
    whole = as_list(x) if isinstance(x, Record) else coerce.without_contrasts(coerce.flatten(x))
    rows = _repeated(len(whole), times, length_out, each)
    return whole.pick(rows) if isinstance(whole, List) else coerce.pick(whole, rows)


def _repeated(n: int, times: Floats | None, length_out: int | None, each: int) -> Ints:
    check_length(n * checked_count(each, "each", "rep()"), "rep()")
    rows = np.arange(n).repeat(each)
    if length_out and n and not each:
        raise RlikeError("invalid 'each' argument: it must be at least 1")
    if length_out is not None:
        return np.resize(
            rows if len(rows) else -1, checked_count(length_out, "length.out", "rep()")
        )
    if times is None:
        return rows
    if len(times) not in (1, len(rows)) or not (times >= 0).all():
        raise RlikeError(f"invalid 'times' argument: give one count, or {len(rows)}")
    if len(times) == 1:
        check_length(len(rows) * times[0], "rep()")
        return np.tile(rows, checked_count(times[0], "times", "rep()"))
    check_length(times.sum(), "rep()")
    return rows.repeat(times.astype(np.intp))


@entry.public(returns=RArray)
def rep_len(x: VectorLike, length_out: int) -> Value:
    """R's `rep_len`: a vector repeated up to a length, without its names.

    Parameters
    ----------
    x : vector or factor
    length_out : int

    Returns
    -------
    A vector of the same kind

    Examples
    --------
    >>> rep_len(c(1, 2), 3)
    [1] 1 2 1
    """
    return on_values(rep)(coerce.flatten(x).named(None), length_out=length_out)


@entry.public("seq seq.int", returns=RArray)
def seq(
    from_: VectorLike | None = None,
    to: VectorLike | None = None,
    by: VectorLike | None = None,
    length_out: float | None = None,
    along_with: ValueLike = None,
) -> Value:
    """R's `seq`: a sequence of numbers, by step or by length.

    `seq(a, b)` is also R's `a:b`, which runs backwards if `b` is the smaller, and crosses two
    factors.

    Parameters
    ----------
    from_, to : float, optional
        The ends, both included. Alone, `from_` is the end of a sequence from 1.
    by : float, optional
        The step.
    length_out : int, optional
        The length.
    along_with : any value, optional
        A value whose length to take.

    Returns
    -------
    RArray

    Examples
    --------
    >>> seq(0, 1, by=0.25)
    [1] 0.00 0.25 0.50 0.75 1.00
    """
    if isinstance(from_, Factor) and isinstance(to, Factor):
        return binary(":", from_, to)
    if any(isinstance(end, Time) for end in (from_, to)):
        raise RlikeError("seq() takes numbers; use as.numeric() on dates")
    if along_with is not None:
        length_out = count_elements(along_with)
    if from_ is not None and to is None and by is None and length_out is None:
        is_count = isinstance(from_, Numeric) and len(from_) == 1
        return (
            steps_of_one(1, as_number(from_, "from")) if is_count else _up_to(count_elements(from_))
        )
    start, stop, step = (
        None if value is None else _finite(value, name)
        for name, value in (("from", from_), ("to", to), ("by", by))
    )
    if length_out is not None:
        values = _of_length(
            start, stop, step, checked_count(np.ceil(length_out), "length.out", "seq()")
        )
        return Numeric(values, start is None and stop is None and step is None)
    start, stop = (1.0 if end is None else end for end in (start, stop))
    if step is None or start == stop:
        return steps_of_one(start, stop)
    if not step or (stop - start) / step < 0:
        raise RlikeError("wrong sign in 'by' argument")
    values = start + step * np.arange(
        checked_count((stop - start) / step + 1e-10, "by", "seq()") + 1
    )
    values = np.minimum(values, stop) if step > 0 else np.maximum(values, stop)
    return Numeric(values, coerce.is_whole(by) and start.is_integer())


def _finite(value: Vector, argument: str) -> float:
    number = as_number(value, argument)
    if np.isinf(number):
        raise RlikeError(f"'{argument}' must be a finite number")
    return number


def _of_length(start: float | None, stop: float | None, step: float | None, count: int) -> Floats:
    if start is not None and stop is not None:
        if step is not None:
            raise RlikeError("too many arguments: seq() takes three of from, to, by, length.out")
        return np.linspace(start, stop, count)
    offsets = np.arange(count) * (1.0 if step is None else step)
    return (1.0 if start is None else start) + offsets if stop is None else stop - offsets[::-1]


def _up_to(count: int) -> Numeric:
    return Numeric(np.arange(1.0, count + 1), integer=True)


@entry.public(returns=RArray)
def seq_len(length_out: int) -> Value:
    """R's `seq_len`: 1, 2, ..., length.out.

    Parameters
    ----------
    length_out : int

    Returns
    -------
    RArray

    Examples
    --------
    >>> seq_len(0)
    integer(0)
    """
    return _up_to(checked_count(length_out, "length.out", "seq_len()"))


@entry.public(returns=RArray)
def seq_along(along_with: ValueLike) -> Value:
    """R's `seq_along`: 1, 2, ..., length(along.with).

    Parameters
    ----------
    along_with : any value

    Returns
    -------
    RArray

    Examples
    --------
    >>> seq_along(c("a", "b"))
    [1] 1 2
    """
    return _up_to(count_elements(along_with))
