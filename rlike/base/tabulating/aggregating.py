"""R's `aggregate`."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rlike.base.applying.results import Function, cells_of, with_arguments
from rlike.base.arguments import AnyFunction, Given, Lazy
from rlike.base.groups import rows_by_level
from rlike.base.making.frames import framed
from rlike.base.registry import PYTHON_ONLY, any_function
from rlike.base.tabulating.cells import Named, Sides, as_tilde, classifiers, sides_of
from rlike.base.tabulating.grouped import for_each
from rlike.errors import RlikeError, match_arg
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.exchange import to_user
from rlike.values.layouts import is_matrix, size_of
from rlike.values.naming import name_tuple
from rlike.values.records import Frame, Opaque
from rlike.values.vectors import Factor, Record, Time, Value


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
        columns += (made := _result_columns(name, for_each(function, x, groups)))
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
