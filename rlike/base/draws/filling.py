"""Vectors of draws, in which some values may be settled by their parameters.

Such a value, as a normal with no spread or anything with an invalid parameter, takes nothing from
the stream. The draws after it depend on that.
"""

import math
from collections.abc import Callable
from itertools import repeat
from typing import TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Bools, Floats, Ints, quiet
from rlike.base.draws.arguments import draw_count, recycled
from rlike.errors import warn
from rlike.numerics.random.in_bulk import FEWEST
from rlike.numerics.random.parameters import Parameter, always
from rlike.numerics.random.stream import LOCK, Stream, current_stream


def drawn_where(
    random: bool | Bools, variates: Callable[[Stream, int], Floats | Ints], count: int
) -> Floats:
    """Variates where `random` holds, and zero elsewhere."""
    with LOCK:
        if always(random):
            return variates(current_stream(), count).astype(np.float64, copy=False)
        values = np.zeros(count)
        if wanted := np.count_nonzero(random):
            values[random] = variates(current_stream(), int(wanted))
        return values


def drawn_in_turn(
    variate: Callable[..., float],
    n: ArrayLike,
    rule: str,
    at_once: Callable[..., Floats | None] | None = None,
    **parameters: ArrayLike,
) -> Floats:
    """`variate(uniforms, *parameters)` for each draw. It gives NaN where `rule` is broken.

    `at_once(stream, count, *parameters)` gives many of the same draws sooner, or None if it cannot.
    """
    count = draw_count(n)
    each = [recycled(value, count, name) for name, value in parameters.items()]
    with LOCK:
        stream, values = current_stream(), None
        if at_once and count >= FEWEST:
            with quiet():
                values = at_once(stream, count, *each)
        if values is None:
            columns = [repeat(p) if isinstance(p, float) else p.tolist() for p in each]
            values = np.fromiter(map(variate, repeat(iter(stream)), *columns), np.float64, count)
    return blank_invalid(values, values == values, rule)


def is_one_from(parameter: Parameter, least: float) -> TypeGuard[float]:
    """Whether a parameter is one finite number for all the draws, of at least this."""
    return isinstance(parameter, float) and least <= parameter < math.inf


def blank_invalid(values: Floats, valid: bool | Bools, rule: str) -> Floats:
    """With NaN, and R's warning, where the parameters are not `valid`."""
    if always(valid) or not len(values):
        return values
    warn(f"NAs produced: {rule}")
    return np.where(valid, values, np.nan)
