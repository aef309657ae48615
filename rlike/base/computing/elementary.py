"""Functions that work on each number alone."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from scipy import special

from rlike.arrays import Floats
from rlike.base.arguments import ValueLike, VectorLike
from rlike.base.registry import Section
from rlike.errors import RlikeError, listed
from rlike.values import coerce
from rlike.values.arithmetic import conform, shaped_like, warn_of_new_nans
from rlike.values.operators import as_operand
from rlike.values.records import Frame
from rlike.values.vectors import Coded, Factor, Numeric, Text, Time, Value

entry = Section("Mathematics", keeps_class=True)
_KEEP_DURATIONS = ("abs", "round", "signif", "floor", "ceiling", "trunc")
_KEEP_INTEGERS = ("abs", "round", "signif")
_DOCSTRING = """R's `{name}`: {description}.

    Parameters
    ----------
    x : number, vector, matrix or data frame

    Returns
    -------
    The result for each number, with the shape and names of `x`.

    Examples
    --------
    >>> rprint({name}({example}))
    [1] {result}
    """


def elementwise(name: str, operation: Callable[..., Floats], x: Value, *more: Value) -> Value:
    """Apply an operation on arrays, with R's checks, recycling and warning."""
    if isinstance(x, Frame):
        columns = x.vectors()
        if others := [n for n, z in zip(x.names, columns, strict=True) if isinstance(z, Coded)]:
            raise RlikeError(f"non-numeric-alike variable(s) in data frame: {listed(others)}")
        return x.with_columns([elementwise(name, operation, z, *more) for z in columns])
    if x is None or None in more:
        raise RlikeError(f"non-numeric argument to mathematical function: {name}() got NULL")
    operands = [as_operand(value) for value in (x, *more)]
    arrays: list[Floats] = []
    for operand in operands:
        if isinstance(operand, Factor):
            raise RlikeError(f"‘{name}’ not meaningful for factors")
        if isinstance(operand, Text):
            raise RlikeError(f"non-numeric argument to mathematical function: {name}() got text")
        if isinstance(operand, Time) and not (operand.is_duration and name in _KEEP_DURATIONS):
            raise RlikeError(f"{name} not defined for dates and times; use as.numeric() first")
        arrays.append(operand.values)
    if more:
        if not all(array.size for array in arrays):
            return Numeric(np.empty(0))
        longest = max(arrays, key=lambda array: (array.size, array.ndim))
        arrays = [conform(longest, array)[1] for array in arrays]
    result = operation(*arrays)
    warn_of_new_nans(result, *arrays)
    if isinstance(x, Time):
        return Time(result, x.unit, is_duration=True).named(x.names)
    return shaped_like(result, *operands, integer=name in _KEEP_INTEGERS and coerce.is_whole(x))


class _Elementary(Protocol):
    """Editors show the signature of this, and none for a `Callable`."""

    def __call__(self, x: ValueLike) -> Any: ...


def _plain(
    name: str,
    description: str,
    operation: Callable[[Floats], Floats],
    example: float,
    result: float,
) -> _Elementary:
    def apply(x: ValueLike) -> Value:
        return elementwise(name, operation, x)

    apply.__name__ = apply.__qualname__ = name
    apply.__doc__ = _DOCSTRING.format(
        name=name, description=description, example=example, result=result
    )
    return entry.public()(apply)


def _gamma(x: Floats) -> Floats:
    return np.where(x == 0, np.nan, special.gamma(x))


def _log_gamma(x: Floats) -> Floats:
    return np.where(np.isinf(x), np.inf, special.gammaln(x))


def _digamma(x: Floats) -> Floats:
    return np.where(x == 0, np.nan, special.digamma(x))


log2 = _plain("log2", "the logarithm to base 2", np.log2, 8, 3)
log10 = _plain("log10", "the logarithm to base 10", np.log10, 100, 2)
log1p = _plain("log1p", "log(1 + x), accurate for small x", np.log1p, 1, 0.6931472)
exp = _plain("exp", "the exponential", np.exp, 1, 2.718282)
expm1 = _plain("expm1", "exp(x) - 1, accurate for small x", np.expm1, 1, 1.718282)
sqrt = _plain("sqrt", "the square root", np.sqrt, 2, 1.414214)
abs = _plain("abs", "the absolute value", np.abs, -2, 2)
sign = _plain("sign", "-1, 0 or 1", np.sign, -2, -1)
floor = _plain("floor", "round down", np.floor, -2.5, -3)
ceiling = _plain("ceiling", "round up", np.ceil, -2.5, -2)
trunc = _plain("trunc", "round towards zero", np.trunc, 2.7, 2)
sin = _plain("sin", "the sine of radians", np.sin, 1, 0.841471)
cos = _plain("cos", "the cosine of radians", np.cos, 1, 0.5403023)
tan = _plain("tan", "the tangent of radians", np.tan, 1, 1.557408)
asin = _plain("asin", "the inverse sine", np.arcsin, 1, 1.570796)
acos = _plain("acos", "the inverse cosine", np.arccos, -1, 3.141593)
atan = _plain("atan", "the inverse tangent", np.arctan, 1, 0.7853982)
sinh = _plain("sinh", "the hyperbolic sine", np.sinh, 1, 1.175201)
cosh = _plain("cosh", "the hyperbolic cosine", np.cosh, 1, 1.543081)
tanh = _plain("tanh", "the hyperbolic tangent", np.tanh, 1, 0.7615942)
asinh = _plain("asinh", "the inverse hyperbolic sine", np.arcsinh, 1, 0.8813736)
acosh = _plain("acosh", "the inverse hyperbolic cosine", np.arccosh, 2, 1.316958)
atanh = _plain("atanh", "the inverse hyperbolic tangent", np.arctanh, 0.5, 0.5493061)
gamma = _plain("gamma", "the gamma function", _gamma, 5, 24)
lgamma = _plain("lgamma", "the logarithm of the gamma function", _log_gamma, 5, 3.178054)
digamma = _plain("digamma", "the derivative of lgamma", _digamma, 1, -0.5772157)
trigamma = _plain(
    "trigamma", "the derivative of digamma", lambda x: special.polygamma(1, x), 1, 1.644934
)
factorial = _plain("factorial", "gamma(x + 1)", lambda x: _gamma(x + 1), 5, 120)
lfactorial = _plain("lfactorial", "lgamma(x + 1)", lambda x: _log_gamma(x + 1), 5, 4.787492)


@entry.public("log logb")
def log(x: ValueLike, base: VectorLike | None = None) -> Value:
    """R's `log`: the logarithm, natural unless a base is given.

    Parameters
    ----------
    x : number, vector, matrix or data frame
    base : float, optional
        In the bases 2 and 10, the logarithms of their powers are exact.

    Returns
    -------
    The result for each number, with the shape and names of `x`.

    Examples
    --------
    >>> log([1, 1000], 10)
    [1] 0 3
    """

    def in_base(x: Floats, base: Floats) -> Floats:
        exact = {2.0: np.log2, 10.0: np.log10}.get(base.item()) if base.size == 1 else None
        result: Floats = exact(x) if exact else np.log(x) / np.log(base)
        return result

    return elementwise("log", np.log, x) if base is None else elementwise("log", in_base, x, base)


@entry.public()
def atan2(y: ValueLike, x: ValueLike) -> Value:
    """R's `atan2`: the angle of the point (x, y).

    Parameters
    ----------
    y, x : numbers or vectors

    Returns
    -------
    Radians, from -pi to pi.

    Examples
    --------
    >>> rprint(atan2(1, -1))
    [1] 2.356194
    """
    return elementwise("atan2", np.arctan2, y, x)


@entry.public()
def choose(n: ValueLike, k: ValueLike) -> Value:
    """R's `choose`: the binomial coefficient.

    Parameters
    ----------
    n, k : numbers or vectors
        `n` is any real number, and `k` is rounded to a whole one.

    Returns
    -------
    n (n - 1) ... (n - k + 1) / k!, which is 0 for a negative `k`.

    Examples
    --------
    >>> choose(5, [0, 1, 2])
    [1]  1  5 10
    """
    return elementwise("choose", _choose, n, k)


def _choose(n: Floats, k: Floats) -> Floats:
    k = np.rint(k)
    ways = np.where(n < 0, (-1) ** k * special.binom(k - n - 1, k), special.binom(n, k))
    return np.where(k < 0, 0 * n, np.where(n == np.rint(n), np.rint(ways), ways)) + 0.0
