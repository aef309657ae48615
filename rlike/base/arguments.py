"""What a function of R's can ask for in its annotations, and how arguments become that.

A caller may give anything for these aliases: a scalar, list, array, Series, polars column or
frame. The function's body gets what the comment on each says.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from rlike.caller.scope import Scope
from rlike.errors import RlikeError
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Name, Node
from rlike.values import coerce
from rlike.values.exchange import as_item, to_value
from rlike.values.vectors import Coded, Names, Value

#: A `Value`.
ValueLike: TypeAlias = Any
#: A `Vector`. NULL is an empty one, and a list or a data frame is refused.
VectorLike: TypeAlias = Any
#: The `Floats` that `as.numeric` gives.
NumbersLike: TypeAlias = Any
#: An `Argument`, which has a name and a spelling as well as a value.
Lazy: TypeAlias = Any
#: A function that takes and returns values. A caller gives a Python function or R's name for one.
FunctionLike: TypeAlias = Any
#: The same, but it also takes Python's objects and `Given`s, and its result is not converted.
AnyFunction: TypeAlias = Any


class Promise(NamedTuple):
    """An argument in a formula, for the functions that look at more than its value."""

    name: str | None
    node: Node | None
    names: Names
    evaluate: Callable[[Node, Names], Value]

    def force(self) -> Value:
        if self.node is None:
            raise RlikeError("an argument is empty: is there a stray comma?")
        return self.evaluate(self.node, self.names)

    def item(self) -> object:
        """The value as a list holds it."""
        return as_item(self.force())

    def written(self) -> str | None:
        """The argument's own text."""
        return None if self.node is None else deparse(self.node)

    def variable(self) -> str | None:
        """Its text if that is a bare name, which `cbind` and `table` use as a label."""
        return self.node.name if isinstance(self.node, Name) else None


class Given(NamedTuple):
    """An argument from Python, which answers as a `Promise` does."""

    name: str | None
    given: object
    #: How R would have it written, where the caller's own text is not that.
    spelling: str | None = None

    def force(self) -> Value:
        return to_value(self.given, self.name or "x")

    def item(self) -> object:
        return as_item(self.given)

    def written(self) -> str | None:
        if self.spelling or not isinstance(self.given, float):
            return self.spelling or Scope().name_of(self.given)
        text = Scope().name_of(self.given)
        return text and text.removesuffix(".0")  # R writes 1.0 as 1.

    def variable(self) -> str | None:
        text = self.written() or ""
        is_name = text.replace(".", "_").isidentifier() if self.spelling else text.isidentifier()
        return text if is_name and text not in ("True", "False", "NA", "...") else None


Argument: TypeAlias = Promise | Given


def named(**one: object) -> Given:
    """An argument with a name that stands before one without, as in R's `cbind(a = 1, x)`.

    Parameters
    ----------
    **one
        One name and its value.

    Returns
    -------
    An argument for `c`, `cbind`, `rbind`, `data_frame` or `rlist`.

    Examples
    --------
    >>> c(named(a=1), 2)
    a
    1 2
    """
    if len(one) != 1:
        raise RlikeError(f"named() takes one name=value, not {len(one)}")
    return Given(*one.popitem())


def as_number(value: Value, argument: str) -> float:
    """The one number that an argument must be."""
    numbers = coerce.as_numbers(value)
    if len(numbers) != 1 or math.isnan(numbers[0]):
        raise RlikeError(f"invalid '{argument}' argument: it must be one number")
    return float(numbers[0])


def as_integer(value: Value, argument: str) -> int:
    """One number, cut to a whole one."""
    number = as_number(value, argument)
    if abs(number) > 2**53:
        raise RlikeError(f"invalid '{argument}' argument: {number:g} is too large")
    return int(number)


def as_flag(value: Value, argument: str) -> bool:
    """The TRUE or FALSE that an argument must be."""
    truth = coerce.as_logical(value)
    if len(truth) != 1 or math.isnan(truth[0]):
        raise RlikeError(f"invalid '{argument}' argument: it must be TRUE or FALSE")
    return bool(truth[0])


def as_string(value: Value, argument: str) -> str:
    """The one string that an argument must be."""
    match coerce.strings(value) if isinstance(value, Coded) else None:
        case [str(string)]:
            return string
    raise RlikeError(f"invalid '{argument}' argument: it must be one string")


#: By annotation. `Value`, `Vector` and `Floats` serve functions that only formulas call.
CONVERSIONS: dict[str, Callable[[Value, str], object]] = {
    **dict.fromkeys(("ValueLike", "Value"), lambda value, _: value),
    **dict.fromkeys(("VectorLike", "Vector"), lambda value, _: coerce.as_vector(value)),
    **dict.fromkeys(("NumbersLike", "Floats"), lambda value, _: coerce.as_numbers(value)),
    "float": as_number,
    "int": as_integer,
    "bool": as_flag,
    "str": as_string,
}
