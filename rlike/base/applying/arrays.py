"""Apply a function along an array's margins, or to every pair or combination of elements."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

import numpy as np
from scipy import special

from rlike.base.applying.results import (
    cells_of,
    listed_results,
    simplified,
    value_of,
    with_arguments,
)
from rlike.base.arguments import AnyFunction, Lazy, ValueLike, VectorLike
from rlike.base.registry import PYTHON_ONLY, Section, any_function
from rlike.errors import RlikeError, warn
from rlike.limits import check_length
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.combine import restored, stored
from rlike.values.frames import as_array
from rlike.values.layouts import layout_of, only_along, permuted, plain_layout, shaped, size_of
from rlike.values.naming import name_list
from rlike.values.records import count_elements
from rlike.values.vectors import Coded, Layout, NameArray, Numeric, Value, Vector

entry = Section("Applying functions")


def margins_of(margin: Vector, layout: Layout, argument: str = "MARGIN") -> list[int]:
    """The dimensions that R's numbers or names choose, counted from 0."""
    if isinstance(margin, Coded):
        axes = coerce.positions(coerce.strings(margin), layout.titles or ())
    else:
        numbers = np.nan_to_num(coerce.as_numbers(margin))
        axes = [int(k) - 1 for k in numbers]
        if axes and numbers.max() < 0:
            axes = [k for k in range(len(layout.dim)) if -k - 1 not in numbers]
    if len(set(axes)) < len(axes) or not all(0 <= k < len(layout.dim) for k in axes):
        raise RlikeError(
            f"'{argument}' does not match the array's dimensions, of which there are "
            f"{len(layout.dim)}: count them from 1, or name them"
        )
    return axes


def array_and_layout(x: Value) -> tuple[Vector, Layout]:
    """An array, or a data frame as one."""
    cells = as_array(x)
    if (layout := layout_of(cells)) is None:
        raise RlikeError("dim(X) must have a positive length: this is a vector, and not an array")
    return cells, layout


def slices(cells: Vector, layout: Layout, axes: Sequence[int]) -> list[Vector]:
    """What lies at each place along these dimensions, with the first changing fastest."""
    others = [k for k in range(len(layout.dim)) if k not in axes]
    inner = only_along(layout, others)._replace(is_table=False)
    flat = coerce.flatten(permuted(cells, layout, [*others, *axes]))
    rows = stored(flat).reshape(math.prod(layout.dim[k] for k in axes), math.prod(inner.dim))
    parts = [restored(flat, row) for row in rows]
    if len(others) > 1:
        return [shaped(part, inner) for part in parts]
    return [part.named(inner.dimnames[0]) for part in parts] if others else parts


@entry.public(reduces=True)
def apply(
    X: ValueLike,
    MARGIN: VectorLike,
    FUN: AnyFunction,
    *values: Lazy,
    simplify: bool = True,
    **named: Lazy,
) -> Value:
    """R's `apply`: a function's result for each row or column.

    Parameters
    ----------
    X : matrix, array or data frame
    MARGIN : int, str or vector
        1 for the rows, 2 for the columns, or several dimensions.
    FUN, *values, **named
        As for `lapply`.
    simplify : bool
        Whether to join the results.

    Returns
    -------
    RArray or RList
        As in R, results of several values are columns, even for `MARGIN=1`.

    Examples
    --------
    >>> apply(data("cars"), 2, max)
    speed  dist
       25   120
    """
    cells, layout = array_and_layout(X)
    axes = margins_of(MARGIN, layout)
    if not axes:
        raise RlikeError("'MARGIN' must choose at least one dimension")
    outer = only_along(layout, axes)._replace(is_table=False)
    results = list(map(with_arguments(FUN, values), slices(cells, layout, axes)))
    names = outer.dimnames[0] if len(axes) == 1 else None
    if not results or (simplify and all(count_elements(value_of(x)) == 0 for x in results)):
        return None if results and all(x is None for x in results) else Numeric(np.empty(0))
    if not (simplify and (found := cells_of(results))):
        return listed_results(results, names)
    joined, first = found
    joined = coerce.unfactored(joined)
    if size_of(first) == 1:
        return joined.named(names) if len(axes) == 1 else shaped(joined, outer)
    own = _shared_names(results, first)
    return shaped(joined, _before(outer, size_of(first), own, layout, axes))


def _shared_names(results: Sequence[object], first: Vector) -> NameArray | None:
    if first.names is None:
        return None
    wanted = name_list(first.names)
    others = (coerce.as_vector(value_of(result)).names for result in results)
    are_same = all(n is first.names or (n is not None and name_list(n) == wanted) for n in others)
    return first.names if are_same else None


def _before(
    outer: Layout, size: int, names: NameArray | None, whole: Layout, axes: Sequence[int]
) -> Layout:
    """The results' own dimension goes first, under the old title if it has the old length."""
    titles = None
    if whole.titles and outer.titles:
        others = [k for k in range(len(whole.dim)) if k not in axes]
        is_kept = names is not None and len(others) == 1 and whole.dim[others[0]] == size
        titles = (whole.titles[others[0]] if is_kept else "", *outer.titles)
    return Layout((size, *outer.dim), (names, *outer.dimnames), titles)


@entry.public()
def sweep(
    x: ValueLike,
    MARGIN: VectorLike,
    STATS: VectorLike,
    FUN: AnyFunction | None = None,
    *values: Lazy,
    **named: Lazy,
) -> Value:
    """R's `sweep`: take a statistic out of each row or column.

    Parameters
    ----------
    x, MARGIN
        As for `apply`.
    STATS : vector
        A value for each place along the margin.
    FUN : function or operator, optional
        By default "-".
    *values, **named
        Further arguments for `FUN`.

    Returns
    -------
    RArray, or a DataFrame for one

    Examples
    --------
    >>> sweep(matrix([2, 4, 30, 60], 2), 2, [2, 30], "/")
         [,1] [,2]
    [1,]    1    1
    [2,]    2    2
    """
    _, layout = array_and_layout(x)
    axes = margins_of(MARGIN, layout)
    others = [k for k in range(len(layout.dim)) if k not in axes]
    extent, count = math.prod(layout.dim[k] for k in axes), size_of(STATS)
    if count and extent % count:
        warn("STATS does not recycle exactly across MARGIN")
    turned = plain_layout([layout.dim[k] for k in (*axes, *others)])
    spread = coerce.recycle(coerce.flatten(STATS).named(None), math.prod(layout.dim))
    aligned = permuted(shaped(spread, turned), turned, np.argsort([*axes, *others]).tolist())
    return value_of(with_arguments(FUN or any_function("-"), values)(x, aligned))


@entry.public(returns=RArray)
def outer(
    X: VectorLike, Y: VectorLike, FUN: AnyFunction | None = None, *values: Lazy, **named: Lazy
) -> Value:
    """R's `outer`: a function of every pair of elements.

    Parameters
    ----------
    X, Y : vectors or arrays
    FUN : function or operator, optional
        By default "*". It is called once, with two vectors that hold all the pairs.
    *values, **named
        Further arguments for `FUN`.

    Returns
    -------
    RArray
        A row for each element of `X`, and a column for each of `Y`.

    Examples
    --------
    >>> outer([1, 2], [10, 20, 30], "+")
         [,1] [,2] [,3]
    [1,]   11   21   31
    [2,]   12   22   32
    """
    X, Y = as_array(X), as_array(Y)
    left, right = (layout_of(z) or Layout((len(z),), (z.names,)) for z in (X, Y))
    x, y = (coerce.flatten(z).named(None) for z in (X, Y))
    check_length(len(x) * len(y), "outer()")
    columns, rows = np.indices((len(y), len(x))).reshape(2, -1)
    pairs = with_arguments(FUN or any_function("*"), values)(x.take(rows), y.take(columns))
    cells = coerce.flatten(value_of(pairs))
    if len(cells) != len(rows):
        raise RlikeError(
            f"dims [product {len(rows)}] do not match the length of object [{len(cells)}]: "
            "'FUN' must work on whole vectors"
        )
    if FUN is None and isinstance(cells, Numeric):
        cells = Numeric(cells.values)
    titles = None
    if left.titles or right.titles:
        titles = tuple(t for side in (left, right) for t in side.titles or ("",) * len(side.dim))
    return shaped(cells, Layout(left.dim + right.dim, left.dimnames + right.dimnames, titles))


@PYTHON_ONLY.public(reduces=True)
def combn(
    x: VectorLike,
    m: int,
    FUN: AnyFunction | None = None,
    simplify: bool = True,
    *values: Lazy,
    **named: Lazy,
) -> Value:
    """R's `combn` (package utils): every way to choose m elements.

    Parameters
    ----------
    x : vector, or int for 1 to x
    m : int
    FUN, *values, **named : optional
        A function to apply to each choice, and its further arguments.
    simplify : bool
        Whether to join the results.

    Returns
    -------
    RArray or RList
        A column or an item for each choice.

    Examples
    --------
    >>> combn(3, 2)
         [,1] [,2] [,3]
    [1,]    1    1    2
    [2,]    2    3    3
    """
    if isinstance(x, Numeric) and len(x) == 1 and x.values[0] > 0 and x.values[0].is_integer():
        check_length(x.values[0], "combn()")
        x = coerce.whole_numbers(np.arange(1, x.values[0] + 1))
    x = coerce.flatten(x)
    if not 0 <= m <= len(x):
        raise RlikeError("m < 0" if m < 0 else "n < m")
    check_length(float(special.comb(len(x), m)) * m, "combn()")
    choices = np.array(list(itertools.combinations(range(len(x)), m)), dtype=np.intp)
    if FUN is None and simplify:
        cells = coerce.unfactored(x).take(choices.ravel())
        return shaped(cells.named(None), plain_layout(choices.shape[::-1]))
    results: list[object] = [x.take(choice) for choice in choices]
    if FUN is not None:
        results = list(map(with_arguments(FUN, values), results))
    return (simplified if simplify else listed_results)(results, None)
