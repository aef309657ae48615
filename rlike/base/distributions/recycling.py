"""How the functions of a distribution read their arguments, and what they give back."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.base.registry import Section
from rlike.errors import RlikeError
from rlike.numerics.probability.law import Law, replaced
from rlike.values.arithmetic import warn_of_new_nans
from rlike.values.exchange import to_value
from rlike.values.layouts import dressed
from rlike.values.operators import as_operand
from rlike.values.vectors import Numbers, Numeric, Value

entry = Section("Distributions", keeps_class=True)


def densities(law: Callable[..., Law], arguments: Sequence[object], log: bool) -> Value:
    """The first argument holds the values, and the rest are the law's parameters."""
    return _each(law, arguments, lambda law, x: law.density(x, log))


def probabilities(
    law: Callable[..., Law], arguments: Sequence[object], lower: bool, log: bool
) -> Value:
    """As `densities`, for tail areas."""
    return _each(law, arguments, lambda law, q: law.probability(q, lower, log))


def quantiles(
    law: Callable[..., Law], arguments: Sequence[object], lower: bool, log: bool
) -> Value:
    """As `densities`, for quantiles."""
    return _each(law, arguments, lambda law, p: law.quantile(p, lower, log))


@cache
def _required(law: Callable[..., Law]) -> int:
    return sum(p.default is p.empty for p in inspect.signature(law).parameters.values())


def _each(
    law: Callable[..., Law], arguments: Sequence[object], apply: Callable[[Law, Floats], Floats]
) -> Value:
    """R recycles without a warning here, and the first of the longest lends its names."""
    if any(x is None for x in arguments[: _required(law) + 1]):
        raise RlikeError("Non-numeric argument to mathematical function: it is NULL")
    given = {k: as_operand(to_value(x)) for k, x in enumerate(arguments) if x is not None}
    arrays = {k: x.values.ravel("F") for k, x in given.items() if isinstance(x, Numbers)}
    if len(arrays) < len(given):
        raise RlikeError("Non-numeric argument to mathematical function: it is text or a factor")
    sizes = {k: len(array) for k, array in arrays.items()}
    if not all(sizes.values()):
        return Numeric(np.empty(0))
    longest = max(sizes, key=sizes.__getitem__)
    size = sizes[longest]
    arrays = {k: x if len(x) in (1, size) else np.resize(x, size) for k, x in arrays.items()}
    with quiet():
        values = apply(law(*map(arrays.get, range(1, len(arguments)))), arrays[0])
    values = values if len(values) == size else np.resize(values, size)
    for array in arrays.values():
        values = replaced(values, np.isnan(array), np.nan)
    warn_of_new_nans(values, *arrays.values())
    return dressed(Numeric(values), given[longest])
