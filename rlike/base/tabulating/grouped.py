"""A function's result for each group of rows."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import compress, product

import numpy as np
import pandas as pd

from rlike.arrays import Ints
from rlike.base.applying.results import Function, cells_of, listed_results, with_arguments
from rlike.base.arguments import AnyFunction, Given, Lazy, ValueLike, VectorLike
from rlike.base.groups import rows_by_level
from rlike.base.making.frames import framed
from rlike.base.registry import PYTHON_ONLY, Section, any_function
from rlike.base.summarising.location import without_numbering
from rlike.base.tabulating.cells import Named, Sides, as_tilde, classifiers, cross, sides_of
from rlike.errors import RlikeError, match_arg
from rlike.printing.options import current
from rlike.printing.python_values import value_lines
from rlike.values import coerce
from rlike.values.array import RArray, RList
from rlike.values.combine import concatenate
from rlike.values.exchange import to_user, to_value
from rlike.values.layouts import is_matrix, shaped, size_of
from rlike.values.naming import name_array, name_tuple
from rlike.values.records import Frame, List, Opaque, as_frame, count_rows, is_frame
from rlike.values.vectors import Factor, Layout, Record, Time, Value, Vector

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
    results = _for_each(with_arguments(FUN, values), X, groups)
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


def _for_each(function: Function, x: Value, groups: Sequence[Ints]) -> list[object]:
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
    cells = _in_cells(_for_each(with_arguments(FUN, values), data, groups), groups, layout)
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


@PYTHON_ONLY.public(returns=pd.DataFrame)
def aggregate(
    x: Lazy,
    by: Lazy | None = None,
    FUN: AnyFunction | None = None,
    *values: Lazy,
    data: Lazy | None = None,
    subset: Lazy | None = None,
    na_action: Lazy = "na.omit",
    **named: Lazy,
) -> Value:
    """R's `aggregate`: a data frame of a function's result for each group and column.

    Parameters
    ----------
    x : str, data frame or vector
        A formula such as "y ~ a + b", "cbind(y, z) ~ a" or ". ~ a", or the columns to summarise.
    by : list or dict of vectors
        The groups, if `x` is not a formula. After a formula, this place takes `data`.
    FUN, *values, **named
        As for `lapply`.
    data : data frame, optional
    subset : str or vector, optional
        The rows that a formula uses. A string is R code.
    na_action : str or None
        With a formula, "na.omit" drops each row with any NA, and "na.pass" or None keeps it.

    Returns
    -------
    DataFrame
        A row for each group that occurs, with the first variable changing fastest. A result of
        several values makes the columns `y.1`, `y.2` and so on, where R has one matrix `y`.
        `R(result).y` gives that matrix.

    Examples
    --------
    >>> rprint(aggregate("breaks ~ wool", data("warpbreaks"), median))
      wool breaks
    1    A     26
    2    B     24
    """
    if FUN is None and by is not None and data is not None:
        FUN, by = any_function(by.given), None
    if FUN is None:
        raise RlikeError('argument "FUN" is missing, with no default')
    formula = as_tilde(x)
    if formula is None and by is not None and (formula := as_tilde(by)):
        by = x
    if formula is not None:
        sides = sides_of(formula, (source := data or by) and source.force(), subset)
        if not sides.responses:
            raise RlikeError("argument 'x' must have both left and right hand sides")
        checked = sides.groups + sides.responses * _omits_missing(na_action)
    elif data or subset:
        raise RlikeError("'data' and 'subset' go with a formula, and 'x' is not one")
    else:
        sides = _given_sides(x.force(), by and by.force())
        checked = sides.groups
    gaps = np.any([coerce.missing(column) for _, column in checked], axis=0)
    sides = sides.only(np.flatnonzero(~gaps)) if gaps.any() else sides
    return _aggregated(sides, with_arguments(FUN, values))


def _omits_missing(na_action: Given | str) -> bool:
    given = na_action if isinstance(na_action, str) else na_action.given
    name = str(getattr(given, "__name__", given or "na.pass")).replace("_", ".")
    return match_arg(name, ("na.omit", "na.exclude", "na.pass"), "na_action") != "na.pass"


def _given_sides(x: Value, by: Value) -> Sides:
    if not isinstance(by, Record):
        raise RlikeError("'by' must be a list: write by=[g], or by={'name': g}")
    columns = classifiers(framed(x) if is_matrix(x) else x)
    groups = [(name or f"Group.{k}", z) for k, (name, z) in enumerate(classifiers(by), 1)]
    if len({len(z) for _, z in columns + groups}) != 1:
        raise RlikeError("arguments must have same length in aggregate()")
    return Sides([(name or "x", z.named(None)) for name, z in columns], groups)


def _aggregated(sides: Sides, function: Function) -> Value:
    if not (height := len(sides.responses[0][1])):
        raise RlikeError("no rows to aggregate")
    cells = Factor(np.zeros(height, dtype=np.intp), [""])
    for place, (_, x) in enumerate(sides.groups):
        cells = _occurring(cells, coerce.as_factor(x)) if place else coerce.as_factor(x)
    groups = [rows for rows in rows_by_level(cells) if len(rows)]
    firsts = np.array([rows[0] for rows in groups])
    columns = [(name, x.take(firsts)) for name, x in sides.groups]
    matrices: dict[str, list[str]] = {}
    for name, x in sides.responses:
        columns += (made := _result_columns(name, _for_each(function, x, groups)))
        matrices |= {name: [own for own, _ in made]} if len(made) > 1 else {}
    frame = Frame.of([name for name, _ in columns], [x for _, x in columns])
    if not matrices:
        return frame
    plain = to_user(frame)
    table = WideAggregate(plain)
    table.attrs = plain.attrs | {"matrices": matrices}
    return Opaque(table)


class WideAggregate(pd.DataFrame):
    """A result of `aggregate` in which several columns stand for one matrix of R's."""

    def r_field(self, name: str) -> RArray | None:
        """The matrix that R's `$` finds."""
        if (names := self.attrs["matrices"].get(name)) is None:
            return None
        own = [each.removeprefix(f"{name}.") for each in names]
        are_places = own == [str(k + 1) for k in range(len(own))]
        return RArray(self[names].to_numpy(), columns=None if are_places else own)


def _occurring(faster: Factor, slower: Factor) -> Factor:
    """The pairs that occur, in order, so that many variables never make too many cells."""
    codes, pairs = pd.factorize(faster.codes + len(faster.levels) * slower.codes, sort=True)
    return Factor(codes, range(len(pairs)))  # type: ignore[arg-type]


def _result_columns(name: str, results: Sequence[object]) -> list[Named]:
    if (found := cells_of(results)) is None:
        raise RlikeError("'FUN' must give the same number of values for each group: use tapply()")
    cells, first = found
    if (width := size_of(first)) == 1:
        return [(name, first.with_values(cells.values) if isinstance(first, Time) else cells)]  # type: ignore[union-attr]
    suffixes = name_tuple(first.names) or [str(k + 1) for k in range(width)]
    starts = np.arange(len(results)) * width
    return [(f"{name}.{suffix}", cells.take(starts + k)) for k, suffix in enumerate(suffixes)]
