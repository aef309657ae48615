"""Parts of the results that keep their class in R, such as anova tables and marginal means."""

from collections.abc import Callable

import numpy as np

from rlike.arrays import Ints
from rlike.errors import RlikeError
from rlike.values import coerce
from rlike.values.exchange import to_user
from rlike.values.records import Frame, Opaque
from rlike.values.vectors import Value


def whole_table(x: Value) -> object:
    """The DataFrame that a value was read from, or None."""
    return x.origin if isinstance(x, Frame) else None


def classed_as(x: Value, rows: Value, method: str = "r_part") -> Value:
    """Rows that were made from `x`, in the class of `x` if that has the method for it."""
    table = whole_table(x)
    return Opaque(getattr(table, method)(to_user(rows))) if hasattr(type(table), method) else rows


def chosen_rows(x: Value, choose: Callable[[Value], Value]) -> Opaque | None:
    """A result that is subscripted by row, at the row numbers chosen. None for any other value."""
    if not (isinstance(x, Opaque) and hasattr(type(x.source), "r_rows")):
        return None

    def positions(count: int) -> Ints:
        numbers = coerce.as_numbers(choose(coerce.whole_numbers(np.arange(count) + 1)))
        if not len(numbers) or np.isnan(numbers).any():
            raise RlikeError(f"subscript out of bounds: choose some of the rows 1 to {count}")
        return numbers.astype(np.intp) - 1

    return Opaque(x.source.r_rows(positions))  # type: ignore[attr-defined]
