"""Apply a function to each element of a vector or a list."""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Sequence

import numpy as np

from rlike.base.applying.results import (
    Function,
    listed_results,
    simplified,
    value_of,
    with_arguments,
)
from rlike.base.arguments import AnyFunction, Argument, Given, Lazy, ValueLike, VectorLike, as_flag
from rlike.base.making.sequences import checked_count
from rlike.base.registry import PYTHON_ONLY, RFunction, Section
from rlike.errors import RlikeError, warn
from rlike.values import coerce
from rlike.values.array import RList
from rlike.values.combine import concatenate
from rlike.values.layouts import is_matrix, size_of
from rlike.values.naming import name_array, pick_names, without_numbering
from rlike.values.records import List, Opaque, as_list, count_elements
from rlike.values.vectors import Coded, Logical, NameArray, Numbers, Numeric, Record, Text, Value

entry = Section("Applying functions")
_TRUE, _ARRAY = coerce.logical(True), coerce.text(["array"])


def _elements(x: Value, names_text: bool = False) -> tuple[Sequence[object], NameArray | None]:
    """The elements and their names. Text that has none may be its own."""
    if isinstance(x, Opaque):
        raise RlikeError(f"a {type(x.source).__name__} is not a vector or a list")
    items = as_list(x if isinstance(x, Record | None) else without_numbering(x))
    if names_text and items.tags is None and isinstance(x, Text):
        return items.items, name_array(coerce.strings(x))
    return items.items, items.tags


def _simplified_if(simplify: Value, results: Sequence[object], names: NameArray | None) -> Value:
    as_array = isinstance(simplify, Text) and coerce.strings(simplify) == ["array"]
    if as_array or as_flag(simplify, "simplify"):
        return simplified(results, names, as_array)
    return listed_results(results, names)


@entry.public(returns=RList)
def lapply(X: ValueLike, FUN: AnyFunction, *values: Lazy, **named: Lazy) -> Value:
    """R's `lapply`: a list of a function's result for each element.

    Parameters
    ----------
    X : vector, list or data frame
        A data frame's elements are its columns.
    FUN : function or str
        Python's `sum`, `min`, `max`, `round` and their like stand for R's.
    *values, **named
        Further arguments for `FUN`.

    Returns
    -------
    RList
        It has the names of `X`.

    Examples
    --------
    >>> lapply(data("cars"), median).dist
    36.0
    """
    items, names = _elements(X)
    return listed_results(list(map(with_arguments(FUN, values), items)), names)


@entry.public(reduces=True)
def sapply(
    X: ValueLike,
    FUN: AnyFunction,
    *values: Lazy,
    simplify: VectorLike = _TRUE,
    USE_NAMES: bool = True,
    **named: Lazy,
) -> Value:
    """R's `sapply`: `lapply`, with the results joined into a vector or a matrix if they fit.

    Parameters
    ----------
    X, FUN, *values, **named
        As for `lapply`.
    simplify : bool or "array"
        With "array", matrices are stacked and keep their shape.
    USE_NAMES : bool
        Whether text with no names names its own results.

    Returns
    -------
    RArray or RList
        Single values make a vector, and vectors of one length the columns of a matrix. Results
        that are longer lists stay a list, where R makes a matrix of lists.

    Examples
    --------
    >>> sapply(data("cars"), quantile, probs=[0.25, 0.75])
        speed dist
    25%    12   26
    75%    19   56
    """
    items, names = _elements(X, USE_NAMES)
    return _simplified_if(simplify, list(map(with_arguments(FUN, values), items)), names)


@PYTHON_ONLY.public(reduces=True)
def vapply(
    X: ValueLike,
    FUN: AnyFunction,
    FUN_VALUE: VectorLike,
    *values: Lazy,
    USE_NAMES: bool = True,
    **named: Lazy,
) -> Value:
    """R's `vapply`: `sapply`, with each result checked against a pattern.

    Parameters
    ----------
    X, FUN, *values, USE_NAMES, **named
        As for `sapply`.
    FUN_VALUE : vector
        It has the length and type of each result.

    Returns
    -------
    RArray

    Examples
    --------
    >>> vapply(data("cars"), median, numeric(1))
    speed  dist
       15    36
    """
    items, names = _elements(X, USE_NAMES and not is_matrix(X))
    results = [value_of(x) for x in map(with_arguments(FUN, values), items)]
    size, names = size_of(FUN_VALUE), names if USE_NAMES else None
    for place, result in enumerate(results, 1):
        if count_elements(result) != size:
            raise RlikeError(
                f"values must be length {size}, but FUN(X[[{place}]]) result is length "
                f"{count_elements(result)}"
            )
        is_narrower = isinstance(result, Logical) and isinstance(FUN_VALUE, Numeric)
        if isinstance(result, Record) or not (
            is_narrower or isinstance(result, Text) == isinstance(FUN_VALUE, Text)
        ):
            raise RlikeError(f"values must be of FUN.VALUE's type, but FUN(X[[{place}]]) is not")
    if size == 1 or not results:
        return concatenate([FUN_VALUE.take(np.arange(0)), *results]).named(names)
    if FUN_VALUE.names is not None:
        results[0] = coerce.flatten(results[0]).named(FUN_VALUE.names)
    return simplified(results, names, as_array=True)


def _in_parallel(
    function: Function, arguments: Sequence[Argument], use_names: bool
) -> tuple[list[object], NameArray | None]:
    parts = [_elements(argument.force(), use_names) for argument in arguments]
    lengths = [len(items) for items, _ in parts]
    longest = max(lengths) if parts and all(lengths) else 0
    if longest and any(longest % length for length in lengths):
        warn("longer argument not a multiple of length of shorter")
    results = []
    for k in range(longest):
        row = [
            Given(argument.name, items[k % len(items)])
            for argument, (items, _) in zip(arguments, parts, strict=True)
        ]
        results.append(function(*row))
    if not (use_names and longest):
        return results, None
    places = np.arange(longest)
    return results, pick_names(parts[0][1], np.where(places < lengths[0], places, -1))


@PYTHON_ONLY.public(reduces=True)
def mapply(
    FUN: AnyFunction,
    *values: Lazy,
    MoreArgs: Lazy | None = None,
    SIMPLIFY: VectorLike = _TRUE,
    USE_NAMES: bool = True,
    **named: Lazy,
) -> Value:
    """R's `mapply`: `sapply` along several vectors or lists at once.

    Parameters
    ----------
    FUN : function or str
    *values, **named : vectors or lists
        The first call gets the first element of each, and so on. Shorter ones are recycled.
    MoreArgs : dict or list, optional
        Arguments that every call gets whole.
    SIMPLIFY, USE_NAMES
        As for `sapply`. The names are those of the first vector.

    Returns
    -------
    RArray or RList

    Examples
    --------
    >>> mapply(lambda a, b: a * b, [1, 2, 3], [4, 5, 6])
    [1]  4 10 18
    """
    function = with_arguments(FUN, _as_arguments(MoreArgs)) if MoreArgs else FUN
    return _simplified_if(SIMPLIFY, *_in_parallel(function, values, USE_NAMES))


@PYTHON_ONLY.public(returns=RList)
def Map(f: AnyFunction, *values: Lazy, **named: Lazy) -> Value:
    """R's `Map`: `mapply` that always gives a list.

    Parameters
    ----------
    f, *values, **named
        As for `mapply`.

    Returns
    -------
    RList

    Examples
    --------
    >>> list(Map(lambda a, b: a * b, [1, 2], [4, 5]))
    [4, 10]
    """
    return listed_results(*_in_parallel(f, values, True))


def _as_arguments(arguments: Given) -> list[Argument]:
    """A Python list's items stay as they are, where a vector would give them one type."""
    if isinstance(given := arguments.given, dict):
        return [Given(*pair) for pair in given.items()]
    items = List(given) if isinstance(given, list | tuple) else as_list(arguments.force())
    return [Given(name or None, x) for name, x in zip(items.names, items.items, strict=True)]


@PYTHON_ONLY.public(reduces=True)
def do_call(what: AnyFunction, args: Lazy) -> Value:
    """R's `do.call`: call a function with the items of a list.

    Parameters
    ----------
    what : function or str
    args : list or dict
        Items with names are keyword arguments.

    Returns
    -------
    What the function returns.

    Examples
    --------
    >>> do_call(rbind, [c(1, 2), c(3, 4)])
         [,1] [,2]
    [1,]    1    2
    [2,]    3    4
    """
    arguments = _as_arguments(args)
    ours = getattr(what, "__self__", None)
    if isinstance(ours, RFunction) and ours.drops_names:
        arguments = [x if x.name in ours.parameters else x._replace(name=None) for x in arguments]
    return _as_it_is(what(*arguments))


def _as_it_is(result: object) -> Value:
    return result if isinstance(result, Numbers | Coded | Record | None) else Opaque(result)  # type: ignore[return-value]


@PYTHON_ONLY.public(reduces=True)
def Reduce(
    f: AnyFunction,
    x: ValueLike,
    init: Lazy | None = None,
    right: bool = False,
    accumulate: bool = False,
) -> Value:
    """R's `Reduce`: combine the elements two at a time.

    Parameters
    ----------
    f : function of two arguments, or an operator such as "+"
    x : vector or list
    init : optional
        The value to start from.
    right : bool
        Whether to work from the last element.
    accumulate : bool
        Whether to give every step's result.

    Returns
    -------
    The last result, or all of them: a vector if each is a single value, and otherwise a list.

    Examples
    --------
    >>> Reduce("+", [1, 2, 3], accumulate=True)
    [1] 1 3 6
    """
    order = -1 if right else 1
    items = ([init.given] if init else []) + list(_elements(x)[0][::order])
    steps = itertools.accumulate(items, lambda done, new: f(*(done, new)[::order]))
    if not (accumulate and items):
        return _as_it_is(next(iter(deque(steps, maxlen=1)), None))
    results = list(steps)[::order]
    are_single = all(count_elements(value_of(result)) == 1 for result in results)
    return (simplified if are_single else listed_results)(results, None)


@PYTHON_ONLY.public(reduces=True)
def replicate(n: float, expr: AnyFunction, simplify: VectorLike = _ARRAY) -> Value:
    """R's `replicate`: the results of running something again and again.

    Parameters
    ----------
    n : int
    expr : function of no arguments
    simplify : bool or "array"
        As for `sapply`.

    Returns
    -------
    RArray or RList

    Examples
    --------
    >>> set_seed(1)
    >>> replicate(3, lambda: mean(rnorm(10)))
    [1]  0.1322028  0.2488450 -0.1336732
    """
    count = checked_count(n, "n", "replicate()")
    return _simplified_if(simplify, [expr() for _ in range(count)], None)
