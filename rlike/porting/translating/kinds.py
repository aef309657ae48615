"""What is known of a value before the script runs, which decides how plainly it can be written."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from enum import Enum, Flag, auto
from math import inf
from typing import Literal

from rlike.limits import MAX_LENGTH
from rlike.syntax.tree import Argument


class Form(Flag):
    """The Python types that a value may have."""

    SCALAR = auto()
    #: An `RArray`, whose operators are R's.
    ARRAY = auto()
    #: A Series or a table of numbers, whose operators pair by label.
    LABELLED = auto()
    FRAME = auto()
    FUNCTION = auto()
    OTHER = auto()
    PLAIN = SCALAR | ARRAY
    NUMBERS = SCALAR | ARRAY | LABELLED | FRAME
    ANY = NUMBERS | FUNCTION | OTHER


class Visibility(Enum):
    """Whether R prints a value that is left alone at top level."""

    VISIBLE = auto()
    INVISIBLE = auto()
    #: Invisible exactly when it is NULL, as after an `if` with no `else`.
    UNLESS_NULL = auto()
    VARIES = auto()


@dataclass(frozen=True)
class DefinedFunction:
    """What its callers need to know of a function that the script defines."""

    parameters: tuple[Argument, ...]
    result: Kind
    visibility: Visibility
    #: The top-level variables that it reads, and those that it assigns with `<<-`.
    reads: frozenset[str] = frozenset()
    writes: frozenset[str] = frozenset()
    #: The parameters that must get doubles as floats, since it cannot tell them from integers.
    needs_floats: frozenset[str] = frozenset()
    #: The parameters that R forces before the function draws a random number, in that order.
    forced_first: tuple[str, ...] = ()
    #: The parameters whose R code it deparses, each with the keyword that takes that text.
    deparsed: tuple[tuple[str, str], ...] = ()


#: "whole" is a double in R that the port holds as an `int`, and "mixed" one that it may.
Mode = Literal["double", "whole", "mixed", "integer", "logical", "text"]
_DOUBLES_IN_R = ("double", "whole", "mixed")


@dataclass(frozen=True)
class Kind:
    """Each field's default says that nothing is known."""

    form: Form = Form.ANY
    mode: Mode | None = None
    constant: float | str | None = None
    is_never_na: bool = False
    #: Whether Python's `for` goes through it as R's does.
    is_flat: bool = False
    #: The least and the greatest that a number can be. Read it through `span`.
    bounds: tuple[float, float] = (-inf, inf)
    #: Of an array of doubles with no names, the least extent that it can have in each dimension.
    shape: tuple[int, ...] = ()
    #: Whether it holds integers only if R's does. Read it through `has_rs_type`.
    is_typed: bool = False
    #: Whether its rounding error may differ from R's, and whether it is a minimum or a maximum.
    is_inexact: bool = False
    is_extreme: bool = False
    columns: tuple[str, ...] | None = None
    #: The columns that are as they were read, and may be R's integers.
    typed_columns: tuple[str, ...] = ()
    is_named_list: bool = False
    #: Whether R has a tibble, which prints and is subscripted unlike a data frame.
    is_grouped: bool = False
    #: Whether R prints attributes under it, as after `scale`, and whether rlike's lacks them.
    has_attributes: bool = False
    lacks_attributes: bool = False
    #: Whether no other variable holds the same object, so that it may change in place.
    is_unshared: bool = False
    #: Whether it is an array that this variable made, and that nothing else has been given.
    is_own_array: bool = False
    function: DefinedFunction | None = None
    #: The class of an rlike result.
    result: type | None = None
    #: The variables that new data must have for a fit, as far as its formula shows.
    predictors: tuple[str, ...] = ()
    #: Whether it is a column that `attach` made visible, which any variable would hide.
    is_attached: bool = False
    #: The line of the statement that would have set it, if that was not ported.
    lost_at: int | None = None

    def within(self, form: Form) -> bool:
        """Whether it surely has one of these forms."""
        return self.form in form

    def may_be(self, form: Form) -> bool:
        return bool(self.form & form)

    @property
    def number(self) -> float | None:
        return self.constant if isinstance(self.constant, float) else None

    @property
    def span(self) -> tuple[float, float]:
        return self.bounds if self.number is None else (self.number, self.number)

    @property
    def is_number(self) -> bool:
        return self.mode in (*_DOUBLES_IN_R, "integer")

    @property
    def is_int(self) -> bool:
        """Whether it is surely Python's `int`."""
        return self.within(Form.SCALAR) and self.mode in ("whole", "integer") and self.is_never_na

    @property
    def may_hide_double(self) -> bool:
        """Whether it is a double in R, and may be an `int` in the port."""
        return self.mode in ("whole", "mixed")

    @property
    def may_be_integer(self) -> bool:
        """Whether R's arithmetic may take it for an integer."""
        return self.mode in (None, "integer", "logical")

    @property
    def has_rs_type(self) -> bool:
        return self.is_typed or self.mode in ("double", "integer", "logical")


UNKNOWN = Kind()
COUNT = Kind(Form.SCALAR, "integer", is_never_na=True, bounds=(0, MAX_LENGTH))
TRUTH = Kind(Form.SCALAR, "logical", is_never_na=True, bounds=(0, 1))
#: Of a parameter that no call gives a value.
NOTHING = Kind(Form(0))
NULL = Kind(Form.OTHER)
#: The fields that give a warning, and so hold if they do on any path.
_OF_EITHER = ("lost_at", "is_grouped", "is_inexact", "has_attributes", "lacks_attributes")


def frame_of(columns: tuple[str, ...] | None, typed: Iterable[str] | None = None) -> Kind:
    """A new data frame."""
    return Kind(Form.FRAME, columns=columns, typed_columns=tuple(typed or ()), is_unshared=True)


def either(first: Kind, second: Kind) -> Kind:
    """What holds of a value that may be of either kind."""
    if second in (first, NOTHING):
        return first
    if first == NOTHING:
        return second
    names = (field.name for field in fields(Kind))
    shared = {k: getattr(first, k) for k in names if getattr(first, k) == getattr(second, k)}
    shared |= {k: getattr(first, k) or getattr(second, k) for k in _OF_EITHER}
    if first.mode != second.mode and {first.mode, second.mode} <= set(_DOUBLES_IN_R):
        shared["mode"] = "mixed"
    return replace(Kind(**shared), form=first.form | second.form)


def hull(*kinds: Kind) -> tuple[float, float]:
    """The bounds of a number that may be any of these."""
    spans = [kind.span for kind in kinds if kind != NOTHING]
    return min(low for low, _ in spans), max(high for _, high in spans)


def merged(first: dict[str, Kind], second: dict[str, Kind]) -> dict[str, Kind]:
    """The variables after either of two paths."""
    return first | {
        name: kind if first.get(name, kind) is kind else either(first[name], kind)
        for name, kind in second.items()
    }
