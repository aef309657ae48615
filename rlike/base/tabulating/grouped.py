"""A function's result for each group of rows."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import compress, product

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.base.applying.results import Function, cells_of, listed_results, with_arguments
from rlike.base.arguments import AnyFunction, Lazy, ValueLike, VectorLike
from rlike.base.groups import rows_by_level
from rlike.base.making.frames import framed
from rlike.base.registry import PYTHON_ONLY, Section
from rlike.base.tabulating.cells import Named, classifiers, cross
from rlike.errors import RlikeError
from rlike.printing.options import current
from rlike.printing.python_values import value_lines
from rlike.values import coerce
from rlike.values.array import RArray, RList
from rlike.values.combine import concatenate
from rlike.values.exchange import to_user, to_value
from rlike.values.layouts import is_matrix, shaped, size_of
from rlike.values.naming import name_array, name_tuple, without_numbering
from rlike.values.records import List, Opaque, as_frame, count_rows, is_frame
from rlike.values.vectors import Factor, Layout, Record, Value, Vector

entry = Section("Applying functions")


def _rows_by_cell(index: Sequence[Named], height: int, maker: str) -> tuple[list[Ints], Layout]:
    if not index:
        raise RlikeError("'INDEX' is of length zero")
    if any(len(x) != height for _, x in index):
        raise RlikeError(f"arguments must have same length in {maker}")
    cells, layout = cross([coerce.as_factor(x) for _, x in index], maker)
    titles = tuple(name for name, _ in index)
    rows = rows_by_level(Factor(cells, range(math.prod(layout.dim))))  # type: ignore[arg-type]
    return rows, layout._replace(titles=titles if any(titles) else None)


def _labels(layout: Layout) -> list[tuple[str, ...]]:
    """Each cell's levels, with the first changing fastest."""
    levels = [name_tuple(names) or () for names in layout.dimnames]
    return [labels[::-1] for labels in product(*levels[::-1])]


@entry.public()
def tapply(
    X: ValueLike,
    INDEX: ValueLike,
    FUN: AnyFunction,
    *values: Lazy,
    default: VectorLike | None = None,
    simplify: bool = True,
    **named: Lazy,
) -> Value:
    """R's `tapply`: a function's result for each combination of levels.

    Parameters
    ----------
    X : vector or data frame
    INDEX : vector, or a list or data frame of them
        A row with NA here is left out.
    FUN, *values, **named
        As for `lapply`.
    default : optional
        The result for a combination that no row has, by default NA.
    simplify : bool
        Whether single values make an array.

    Returns
    -------
    RArray or RList
        An array with a dimension for each vector of `INDEX`. Longer results make a list,
        which for two vectors is a matrix. For more, its names join the levels with dots.

    Examples
    --------
    >>> d = data("warpbreaks")
    >>> tapply(d.breaks, [d.wool, d.tension], median)
       L  M  H
    A 51 21 24
    B 29 28 17
    """
    X = X if is_frame(X) else coerce.flatten(X)
    groups, layout = _rows_by_cell(classifiers(INDEX), count_rows(X), "tapply()")
    results = for_each(with_arguments(FUN, values), X, groups)
    return _in_cells(results, groups, layout, simplify, default)


def _in_cells(
    results: Sequence[object],
    groups: Sequence[Ints],
    layout: Layout,
    simplify: bool = True,
    default: Vector | None = None,
) -> Vector | List:
    """An array of each group's single value, or else a list."""
    is_filled = np.array([len(rows) > 0 for rows in groups], dtype=bool)
    filled = list(compress(results, is_filled))
    found = cells_of(filled) if simplify else None
    if simplify and (not filled or (found and size_of(found[1]) == 1)):
        cells = coerce.bare(found[0]) if found else coerce.as_vector(None)
        otherwise = -1 if default is None else len(filled)
        places = np.where(is_filled, is_filled.cumsum() - 1, otherwise)
        cells = cells if is_filled.all() else concatenate([cells, default])
        return shaped(coerce.pick(cells, places), layout)
    if len(layout.dim) == 2:
        return List(listed_results(results, None).items, None, layout)
    return listed_results(results, name_array(map(".".join, _labels(layout))))


def for_each(function: Function, x: Value, groups: Sequence[Ints]) -> list[object]:
    """The result for each group's part of `x`, with None for an empty group."""
    part = (
        as_frame(x).pick if isinstance(x, Record) else without_numbering(coerce.as_vector(x)).take
    )
    return [function(part(rows)) if len(rows) else None for rows in groups]


def _under_headings(
    headings: Sequence[Sequence[str]], items: Iterable[object], digits: int | None
) -> list[str]:
    rule, lines = "-" * int(0.75 * current().width) + " ", []
    for heading, item in zip(headings, items, strict=True):
        lines += [rule, *heading, *value_lines(item, digits)]
    return lines[1:]


class GroupResults(RList):
    """The result of `by`: a list with an item for each group, which prints as in R."""

    #: What is printed above each item.
    headings: Sequence[Sequence[str]] = ()

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return _under_headings(self.headings, self, digits)


class GroupValues(RArray):
    """The result of `by` when each group gives one value. A part of it prints as any array."""

    headings: Sequence[Sequence[str]] = ()

    def with_numbers(self, change: Callable[[Floats], Floats]) -> GroupValues:
        """The values after rounding."""
        changed = change(np.asarray(self, dtype=float)).view(GroupValues).carrying(self.layout)
        changed.headings = self.headings
        return changed

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        if not self.headings:
            return super().lines(digits)
        cells = coerce.flatten(to_value(self)).named(None)
        items = (to_user(cells.take(np.array([k]))) for k in range(self.size))
        return _under_headings(self.headings, items, digits)


@PYTHON_ONLY.public()
def by(data: ValueLike, INDICES: Lazy, FUN: AnyFunction, *values: Lazy, **named: Lazy) -> Value:
    """R's `by`: a function's result for each group of a data frame's rows.

    Parameters
    ----------
    data : data frame, matrix or vector
    INDICES : vector, or a list, dict or data frame of them
    FUN, *values, **named
        As for `lapply`.

    Returns
    -------
    RList, or RArray if each result is one value
        It prints each result under its levels.

    Examples
    --------
    >>> d = data("warpbreaks")
    >>> by(d, {"wool": d.wool}, nrow)
    wool: A
    [1] 27
    ------------------------------------------------------------
    wool: B
    [1] 27
    """
    index = classifiers(given := INDICES.force())
    if not isinstance(given, Record):
        index = [(INDICES.written() or "INDICES", index[0][1])]
    data = framed(data) if is_matrix(data) else data
    groups, layout = _rows_by_cell(index, count_rows(data), "by()")
    layout = layout._replace(titles=tuple(name for name, _ in index))
    cells = _in_cells(for_each(with_arguments(FUN, values), data, groups), groups, layout)
    if isinstance(cells, List):
        grouped: GroupResults | GroupValues = GroupResults(cells.items, cells.tags, cells.grid)
    else:
        plain = to_user(cells)
        grouped = plain.view(GroupValues).carrying(plain.layout, plain.mode_with_na)
    grouped.headings = [
        [f"{name}: {level}" for (name, _), level in zip(index, levels, strict=True)]
        for levels in _labels(layout)
    ]
    return Opaque(grouped)
