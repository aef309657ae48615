"""Functions that speak of the model: `I`, `offset`, contrasts and what an earlier fit gives."""

from __future__ import annotations

from collections.abc import Sequence

from rlike.arrays import Floats
from rlike.base import codings
from rlike.base.arguments import Promise, ValueLike, as_integer
from rlike.base.registry import FUNCTIONS, Section
from rlike.base.subscripts.reading import member
from rlike.errors import RlikeError
from rlike.printing.options import current
from rlike.syntax.tree import Name
from rlike.values import coerce
from rlike.values.exchange import to_value
from rlike.values.vectors import Factor, Matrix, Record, Text, Value, Vector

entry = Section("Models")


@entry.public(reduces=True)
def I(x: ValueLike) -> Value:  # noqa: E743
    """R's `I`: arithmetic as it is written, and not as formula operators.

    Parameters
    ----------
    x : any value

    Returns
    -------
    The same value.

    Examples
    --------
    >>> I(c(1, 2))
    [1] 1 2
    """
    value: Value = x
    return value


@entry("offset", "A term whose coefficient is fixed at 1")
def offset(object_: Value) -> Value:
    """R's `offset`."""
    return object_


def _enter_accessor(names: str, description: str) -> None:
    accessor = names.split()[0]

    def read(object_: Value, type_: str | None = None) -> Value:
        if not isinstance(object_, Record):
            raise RlikeError(f"$ operator is invalid for atomic vectors: {accessor}() needs a fit")
        return object_.ask(accessor, **({"type": type_} if type_ else {}))

    def plain(object_: Value) -> Value:
        return read(object_)

    def by_name(object_: Value, *, type_: str | None = None) -> Value:
        return read(object_, type_)

    takers = {"residuals": read, "predict": by_name, "rstandard": by_name}
    entry(names, description)(takers.get(accessor, plain))


_enter_accessor("residuals resid", "Residuals of an earlier fit")
_enter_accessor("fitted fitted.values", "Fitted values of an earlier fit")
_enter_accessor("predict predict.lm", "Predictions of an earlier fit for its own rows")
_enter_accessor("rstandard", "Standardised residuals of an earlier fit")
_enter_accessor("rstudent", "Studentised residuals of an earlier fit")
_enter_accessor("hatvalues", "Leverages of an earlier fit")
_enter_accessor("cooks.distance", "Cook's distances of an earlier fit")


@entry("coef coefficients", "Coefficients of an earlier fit, to index by position")
def coef(object_: Value) -> Value:
    """R's `coef`."""
    return to_value(member(object_, "coefficients"))


@entry("C", "A factor with its own contrasts")
def with_contrasts(
    object_: Vector, contr: Promise | None = None, how_many: int | None = None, *more: Promise
) -> Value:
    """R's `C`. Further arguments go to the contrast function."""
    factor = coerce.as_factor(object_)
    count = len(factor.levels)
    if count < 2:
        raise RlikeError("contrasts can be applied only to factors with 2 or more levels")
    if how_many is not None and how_many < 1:
        raise RlikeError("invalid 'how.many' argument: it must be at least 1")
    choice = current().contrasts[factor.ordered] if contr is None else _choice(contr)
    if isinstance(choice, str):
        if how_many is None and not more:
            return Factor(factor.codes, factor.levels, factor.ordered, choice)
        coding = FUNCTIONS[choice].call(more, {"n": coerce.text(factor.levels)})
        choice = coerce.as_matrix(coding)
    matrix = codings.resized(choice, count, how_many or count - 1)
    return Factor(factor.codes, factor.levels, factor.ordered, matrix)


def _choice(contr: Promise) -> str | Matrix:
    """The name of a coding, which may be written bare and without "contr.", or a matrix."""
    if isinstance(contr.node, Name):
        name = "contr." + contr.node.name.replace("_", ".").removeprefix("contr.")
        if name in codings.CODINGS:
            return name
    value = contr.force()
    if isinstance(value, Text) and len(value) == 1:
        return codings.coding_name(coerce.labels(value)[0])
    return coerce.as_matrix(value)


def _levels(n: Vector) -> Sequence[str]:
    if len(n) == 1 and not isinstance(n, Text):
        return codings.numbered(as_integer(n, "n"))
    return coerce.labels(n)


@entry("contr.treatment", "Contrasts with a baseline level, for C")
def contr_treatment(n: Vector, base: int = 1, contrasts: bool = True) -> Value:
    """R's `contr.treatment`."""
    return codings.treatment(_levels(n), base, contrasts)


@entry("contr.poly", "Polynomial contrasts, for C")
def contr_poly(n: Vector, scores: Floats | None = None, contrasts: bool = True) -> Value:
    """R's `contr.poly`."""
    return codings.polynomial(_levels(n), scores, contrasts)


def _enter_coding(name: str, description: str) -> None:
    @entry(name, description)
    def coding(n: Vector, contrasts: bool = True) -> Value:
        return codings.CODINGS[name](_levels(n), contrasts)


_enter_coding("contr.sum", "Contrasts that sum to zero, for C")
_enter_coding("contr.helmert", "Helmert contrasts, for C")
_enter_coding("contr.SAS", "Contrasts with the last level, for C")
