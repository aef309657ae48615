"""Functions that work on each number alone."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np
from scipy import special

from rlike.arrays import Floats
from rlike.errors import RlikeError
from rlike.formulas.language import coerce
from rlike.formulas.language.arithmetic import conform, shaped_like, warn_of_new_nans
from rlike.formulas.language.functions.table import Section
from rlike.formulas.language.values import (
    Factor,
    Numeric,
    Record,
    Text,
    Time,
    Value,
    Vector,
    number,
)
from rlike.rtext import numbers

entry = Section("Mathematics")
_KEEP_DURATIONS = ("abs", "round", "signif", "floor", "ceiling", "trunc")
_ZERO, _ONE = number(0), number(1)


def elementwise(name: str, operation: Callable[..., Floats], x: Value, *more: Value) -> Vector:
    """Apply an operation on arrays, with R's checks, recycling and warning."""
    if x is None:
        raise RlikeError(f"non-numeric argument to mathematical function: {name}() got NULL")
    operands = [
        coerce.as_matrix(v) if isinstance(v, Record) else coerce.as_vector(v) for v in (x, *more)
    ]
    arrays: list[Floats] = []
    for operand in operands:
        if isinstance(operand, Factor):
            raise RlikeError(f"‘{name}’ not meaningful for factors")
        if isinstance(operand, Text):
            raise RlikeError(f"non-numeric argument to mathematical function: {name}() got text")
        if isinstance(operand, Time) and not (operand.is_duration and name in _KEEP_DURATIONS):
            raise RlikeError(f"{name} not defined for dates and times; use as.numeric() first")
        arrays.append(operand.values)
    if not all(array.size for array in arrays):
        return Numeric(np.empty(0))
    for other in arrays[1:]:
        arrays[0] = conform(arrays[0], other)[0]
    arrays[1:] = [conform(arrays[0], other)[1] for other in arrays[1:]]
    result = operation(*arrays)
    warn_of_new_nans(result, *arrays)
    if isinstance(x, Time):
        return Time(result, x.unit, is_duration=True)
    return shaped_like(result, *operands, integer=name == "abs" and coerce.is_whole(x))


def _enter_plain(name: str, description: str, operation: Callable[[Floats], Floats]) -> None:
    @entry(name, description)
    def apply(x: Value) -> Value:
        return elementwise(name, operation, x)


def _gamma(x: Floats) -> Floats:
    return np.where(x == 0, np.nan, special.gamma(x))


_PLAIN: list[tuple[str, str, Callable[[Floats], Floats]]] = [
    ("log2", "Logarithm to base 2", np.log2),
    ("log10", "Logarithm to base 10", np.log10),
    ("log1p", "log(1 + x), accurate for small x", np.log1p),
    ("exp", "Exponential", np.exp),
    ("expm1", "exp(x) - 1, accurate for small x", np.expm1),
    ("sqrt", "Square root", np.sqrt),
    ("abs", "Absolute value", np.abs),
    ("sign", "-1, 0 or 1", np.sign),
    ("floor", "Round down", np.floor),
    ("ceiling", "Round up", np.ceil),
    ("trunc", "Round towards zero", np.trunc),
    ("sin", "Sine of radians", np.sin),
    ("cos", "Cosine of radians", np.cos),
    ("tan", "Tangent of radians", np.tan),
    ("asin", "Inverse sine", np.arcsin),
    ("acos", "Inverse cosine", np.arccos),
    ("atan", "Inverse tangent", np.arctan),
    ("sinh", "Hyperbolic sine", np.sinh),
    ("cosh", "Hyperbolic cosine", np.cosh),
    ("tanh", "Hyperbolic tangent", np.tanh),
    ("asinh", "Inverse hyperbolic sine", np.arcsinh),
    ("acosh", "Inverse hyperbolic cosine", np.arccosh),
    ("atanh", "Inverse hyperbolic tangent", np.arctanh),
    ("gamma", "Gamma function", _gamma),
    ("lgamma", "Logarithm of the gamma function", special.gammaln),
    ("factorial", "gamma(x + 1)", lambda x: _gamma(x + 1)),
]
for _row in _PLAIN:
    _enter_plain(*_row)


@entry("log logb", "Logarithm, natural unless a base is given")
def log(x: Value, base: Vector | None = None) -> Value:
    """R's `log`, which is exact at the powers of 2 and 10 in those bases."""

    def in_base(x: Floats, base: Floats) -> Floats:
        exact = {2.0: np.log2, 10.0: np.log10}.get(base.item()) if base.size == 1 else None
        result: Floats = exact(x) if exact else np.log(x) / np.log(base)
        return result

    return elementwise("log", np.log, x) if base is None else elementwise("log", in_base, x, base)


@entry("atan2", "The angle of the point (x, y)")
def atan2(y: Value, x: Value) -> Value:
    """R's `atan2`."""
    return elementwise("atan2", np.arctan2, y, x)


@entry("round", "Round to decimal places, with halves going to the even digit")
def round_(x: Value, digits: float = 0) -> Value:
    """R's `round`."""
    places = math.floor(min(max(digits, -400), 400) + 0.5)

    def rounded(values: Floats) -> Floats:
        result = np.round(values, places)
        if places:
            # NumPy's answer is R's except near a tie and at the limit of precision.
            scaled = np.abs(values) * np.float_power(10, places)
            is_clear = (np.abs(scaled % 1 - 0.5) > 1e-5) & (scaled < 1e9) & (abs(places) < 20)
            result[~is_clear] = _each(numbers.r_round, values[~is_clear], places)
        return result

    return elementwise("round", rounded, x)


@entry("signif", "Round to significant digits")
def signif(x: Value, digits: int = 6) -> Value:
    """R's `signif`."""
    return elementwise("signif", lambda values: _each(numbers.signif, values, digits), x)


def _each(rounding: Callable[[float, int], float], values: Floats, digits: int) -> Floats:
    distinct, places = np.unique(values, return_inverse=True)
    rounded = np.array([rounding(x, digits) for x in distinct.tolist()], dtype=float)
    return rounded[places].reshape(values.shape)


def _spread(scale: Floats) -> Floats:
    return np.where(scale < 0, np.nan, scale)


@entry("pnorm", "Normal distribution function")
def pnorm(q: Value, mean: Value = _ZERO, sd: Value = _ONE) -> Value:
    """R's `pnorm`."""
    return elementwise("pnorm", lambda q, m, s: special.ndtr((q - m) / _spread(s)), q, mean, sd)


@entry("qnorm", "Normal quantile, the probit")
def qnorm(p: Value, mean: Value = _ZERO, sd: Value = _ONE) -> Value:
    """R's `qnorm`."""
    return elementwise("qnorm", lambda p, m, s: m + _spread(s) * special.ndtri(p), p, mean, sd)


@entry("plogis", "Logistic function, the inverse logit")
def plogis(q: Value) -> Value:
    """R's `plogis`."""
    return elementwise("plogis", special.expit, q)


@entry("qlogis", "The logit")
def qlogis(p: Value) -> Value:
    """R's `qlogis`."""
    return elementwise("qlogis", special.logit, p)
