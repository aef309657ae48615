"""Functions that choose or add to the rows and columns of data frames."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from rlike.base.arguments import (
    Argument,
    Lazy,
    Promise,
    ValueLike,
)
from rlike.base.evaluate import evaluate
from rlike.base.looking.naming import colnames
from rlike.base.making.frames import framed
from rlike.base.registry import Section, function_from_python, on_values
from rlike.base.subscripts import assigning, reading
from rlike.base.subscripts.positions import ALL, Subscript
from rlike.caller.scope import MISSING, Scope
from rlike.errors import ObjectNotFound, RlikeError
from rlike.syntax.parse import parse
from rlike.values import coerce, layouts
from rlike.values.exchange import to_value
from rlike.values.records import (
    is_frame,
)
from rlike.values.vectors import (
    Logical,
    Names,
    Record,
    Value,
)

entry = Section("Data frames")


class Within(NamedTuple):
    """Some columns, and behind them the variables of a formula or of the Python caller."""

    columns: Callable[[str], Value]
    outer: Names | Scope

    def value(self, name: str) -> Value:
        if (column := self.columns(name)) is not None:
            return column
        if not isinstance(self.outer, Scope):
            return self.outer.value(name)
        if (found := self.outer.get(name)) is MISSING or callable(found):
            raise ObjectNotFound(f"object '{name}' not found")
        return to_value(found, name)

    def function(self, name: str, *, is_r_function: bool) -> Callable[..., Value] | None:
        if not isinstance(self.outer, Scope):
            return self.outer.function(name, is_r_function=is_r_function)
        own = self.outer.function(name, own_only=is_r_function)
        return None if own is None else function_from_python(own)


def _within(argument: Argument, columns: Callable[[str], Value]) -> Value:
    """An argument's value. From Python, a string is R code."""
    if isinstance(argument, Promise):
        return argument._replace(names=Within(columns, argument.names)).force()
    if isinstance(argument.given, str):
        return evaluate(parse(argument.given), Within(columns, Scope()))
    return argument.force()


def columns_of(x: Value) -> Callable[[str], Value]:
    """A function that finds a column by its exact name."""
    return lambda name: x.field(name) if isinstance(x, Record) and name in x.names else None


@entry.public()
def subset(
    x: ValueLike, subset: Lazy | None = None, select: Lazy | None = None, drop: bool = False
) -> Value:
    """R's `subset`: the rows where a condition is TRUE, and not NA.

    Parameters
    ----------
    x : data frame, matrix or vector
    subset : str or logical vector, optional
        A string is R code, which sees the columns and then your variables.
    select : str or subscript, optional
        Columns. In a string of R code, such as "-c(a, b)", names stand for positions.
    drop : bool

    Returns
    -------
    A value of the same kind

    Examples
    --------
    >>> rprint(subset(data("cars"), "dist > 100"))
       speed dist
    49    24  120
    """
    rows: Subscript = ALL
    if subset is not None:
        truth = _within(subset, columns_of(x))
        if not isinstance(truth, Logical):
            raise RlikeError("'subset' must be logical")
        rows = coerce.logical(truth.values == 1)
    if not (is_frame(x) or layouts.is_matrix(x)):
        return reading.subset(x, [rows])
    known = coerce.labels(on_values(colnames)(x))

    def position(name: str) -> Value:
        return coerce.whole_numbers(known.index(name) + 1) if name in known else None

    return reading.subset(x, [rows, ALL if select is None else _within(select, position)], drop)


@entry.public(returns=pd.DataFrame)
def transform(_data: ValueLike, /, *values: Lazy, **named: Lazy) -> Value:
    """R's `transform`: a data frame with columns added or replaced.

    Parameters
    ----------
    _data : data frame
    *values, **named : str or vector
        Each needs a name. A string is R code, which sees the old columns and then your variables.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> rprint(head(transform(data("cars"), ratio="dist / speed"), 1))
      speed dist ratio
    1     4    2   0.5
    """
    frame = result = framed(_data).plain()
    for value in values:
        if not value.name:
            raise RlikeError("each argument of transform() needs a name: that of its column")
        column = _within(value, columns_of(frame))
        result = framed(assigning.assigned_member(result, value.name, column))
    return result
