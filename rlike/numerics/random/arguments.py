"""Counts and parameters, read as R's random functions read them."""

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Floats
from rlike.errors import RlikeError

_LONGEST_VECTOR = 2**52


def as_numbers(value: ArrayLike, argument: str) -> Floats:
    """A vector of doubles, with a matrix read down its columns."""
    try:
        array = np.asarray(value)
        if value is not None and array.dtype.kind in "biufO":
            return array.astype(np.float64, copy=False).ravel(order="F")
    except (TypeError, ValueError, OverflowError):
        pass
    raise RlikeError(f"invalid arguments: '{argument}' must be numeric")


def truncated_count(value: ArrayLike, argument: str) -> int:
    """One count. R drops a fraction, and scripts rely on that: `sample(n, 0.7 * n)`."""
    if not isinstance(value, int | float):
        numbers = as_numbers(value, argument)
        if len(numbers) != 1:
            raise RlikeError(f"invalid '{argument}' argument: it must be one number")
        value = numbers.item()
    if not 0 <= value <= _LONGEST_VECTOR:
        raise RlikeError(f"invalid arguments: '{argument}' must be a count, not {value!r}")
    return int(value)


def draw_count(n: ArrayLike) -> int:
    """How many values to draw: `n` itself, or its length if it is a vector."""
    if isinstance(n, int | float) or np.size(n) == 1:
        return truncated_count(n, "n")
    return int(np.size(n))


def recycled(value: ArrayLike, count: int, argument: str) -> float | Floats:
    """A parameter as one number, or repeated until there is one for each draw."""
    if isinstance(value, int | float):
        return float(value)
    numbers = as_numbers(value, argument)
    if len(numbers) <= 1:
        return numbers.item() if len(numbers) else np.nan
    if len(numbers) < count:
        numbers = np.tile(numbers, -(-count // len(numbers)))
    return numbers[:count]
