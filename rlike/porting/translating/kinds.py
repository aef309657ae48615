"""What is known of a value before the script runs, which decides how plainly it can be written."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from enum import Enum, Flag, auto
from typing import Literal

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
    #: Whether it multiplies or formats numbers of unknown type, so that doubles must be floats.
    multiplies: bool = False
    #: The parameters that R forces before the function draws a random number, in that order.
    forced_first: tuple[str, ...] = ()
    #: The parameters whose R code it deparses, each with the keyword that takes that text.
    deparsed: tuple[tuple[str, str], ...] = ()


#: "whole" is a double in R that the port writes as an `int`.
Mode = Literal["double", "whole", "integer", "logical", "text"]


@dataclass(frozen=True)
class Kind:
    """Each field's default says that nothing is known."""

    form: Form = Form.ANY
    mode: Mode | None = None
    constant: float | str | None = None
    is_never_na: bool = False
    #: Whether Python's `for` goes through it as R's does.
    is_flat: bool = False
    columns: tuple[str, ...] | None = None
    is_named_list: bool = False
    #: Whether R has a tibble, which prints and is subscripted unlike a data frame.
    is_tibble: bool = False
    #: Whether it is a vector from `na.omit`, under which R prints the positions left out.
    lists_omitted: bool = False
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


UNKNOWN = Kind()
COUNT = Kind(Form.SCALAR, "integer", is_never_na=True)
TRUTH = Kind(Form.SCALAR, "logical", is_never_na=True)
#: Of a parameter that no call gives a value.
NOTHING = Kind(Form(0))
NULL = Kind(Form.OTHER)


def frame_of(columns: tuple[str, ...] | None) -> Kind:
    """A new data frame."""
    return Kind(Form.FRAME, columns=columns, is_unshared=True)


def either(first: Kind, second: Kind) -> Kind:
    """What holds of a value that may be of either kind."""
    if second in (first, NOTHING):
        return first
    if first == NOTHING:
        return second
    names = (field.name for field in fields(Kind))
    shared = {k: getattr(first, k) for k in names if getattr(first, k) == getattr(second, k)}
    lost_at, is_tibble = first.lost_at or second.lost_at, first.is_tibble or second.is_tibble
    form = first.form | second.form
    return replace(Kind(**shared), form=form, lost_at=lost_at, is_tibble=is_tibble)


def merged(first: dict[str, Kind], second: dict[str, Kind]) -> dict[str, Kind]:
    """The variables after either of two paths."""
    return first | {
        name: kind if first.get(name, kind) is kind else either(first[name], kind)
        for name, kind in second.items()
    }
