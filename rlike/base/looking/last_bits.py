"""Exact comparisons of numbers that have rounding error, which R may answer the other way."""

from typing import Any

import numpy as np

from rlike.base.looking.classes import identical
from rlike.errors import warn
from rlike.values import coerce
from rlike.values.arithmetic import conform
from rlike.values.exchange import are_scalars, operated, to_item, to_value
from rlike.values.records import Opaque
from rlike.values.vectors import Numbers, Record, Value

ROUNDING_DECIDES = "rounding error decides this comparison, so R may answer otherwise"
#: Numbers that agree to this share, or a number this near to an exact zero, may be one number.
_NEAR = 1e-11


class inexact:
    """R's `==`, `!=` and `identical` for a computed number, with a warning if rounding decides.

    rlike and R differ in the last bits of such results as a fit's coefficients. Where two numbers
    agree to eleven digits, one program may find them equal and the other not.

    Parameters
    ----------
    x : number, vector or matrix

    Examples
    --------
    >>> inexact(sigma(lm("dist ~ speed", data("cars")))) == 15
    False
    """

    # NumPy and pandas then leave their operators to ours.
    __array_ufunc__ = None

    def __init__(self, x: object) -> None:
        self._x = x

    def __eq__(self, other: object) -> Any:
        return self._compared("==", other)

    def __ne__(self, other: object) -> Any:
        return self._compared("!=", other)

    def identical(self, other: Any) -> bool:
        """R's `identical`."""
        x: Any = self._x
        _warn_if_close(to_value(x), to_value(other))
        return identical(x, other)

    def _compared(self, symbol: str, other: object) -> Any:
        answer = operated(symbol, self._x, other)
        _warn_if_close(to_value(self._x), to_value(other))
        return to_item(to_value(answer)) if are_scalars((self._x, other)) else answer


def _warn_if_close(x: Value, y: Value) -> None:
    if _is_close(x, y):
        warn(f"{ROUNDING_DECIDES}: use all_equal")


def _is_close(x: Value, y: Value) -> bool:
    if isinstance(x, Record) and isinstance(y, Record) and Opaque not in (type(x), type(y)):
        return any(map(_is_close, x.fields(), y.fields()))
    if not (isinstance(x, Numbers) and isinstance(y, Numbers)):
        return False
    a, b = coerce.as_numbers(coerce.flatten(x)), coerce.as_numbers(coerce.flatten(y))
    if (coerce.is_whole(x) and coerce.is_whole(y)) or not a.size * b.size:
        return False
    a, b = conform(a, b) if max(a.size, b.size) % min(a.size, b.size) == 0 else (a[:0], b[:0])
    with np.errstate(invalid="ignore"):
        size = np.where((a == 0) | (b == 0), 1, np.abs(a))
        is_close = np.abs(a - b) < _NEAR * size
    # Whole numbers among many, such as a fit's own response, are more likely data.
    is_data = (a == b) & (a == np.rint(a)) & (is_close.size > 1)
    return bool((is_close & ~is_data).any())
