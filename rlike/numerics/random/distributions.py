"""runif, rnorm, rexp and rbinom: R's parameters, recycling and edge cases.

A value that its parameters settle, such as a normal with no spread or anything with an invalid
parameter, takes nothing from the stream. The draws after it depend on that.
"""

from collections.abc import Callable
from math import inf

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Bools, Floats, Ints
from rlike.errors import RlikeError, warn
from rlike.numerics.random.arguments import Parameter, always, draw_count, recycled
from rlike.numerics.random.binomial import binomials
from rlike.numerics.random.standard import exponentials, normals
from rlike.numerics.random.stream import LOCK, Stream, current_stream

_LARGEST_INTEGER = 2**31 - 1


@np.errstate(all="ignore")
def runif(n: ArrayLike, min: ArrayLike = 0, max: ArrayLike = 1) -> Floats:
    """R's `runif`: `n` uniform values, the very ones that R gives after the same `set_seed`."""
    count = draw_count(n)
    low, high = recycled(min, count, "min"), recycled(max, count, "max")
    valid = (-inf < low) & (low <= high) & (high < inf)
    values = _rescaled(_draw(Stream.take, count, valid & (low < high)), high - low, low)
    return _blank_invalid(values, valid, "'min' and 'max' must be finite and in order")


@np.errstate(all="ignore")
def rnorm(n: ArrayLike, mean: ArrayLike = 0, sd: ArrayLike = 1) -> Floats:
    """R's `rnorm`: `n` normal values, R's own to the last digit or two."""
    count = draw_count(n)
    centre, spread = recycled(mean, count, "mean"), recycled(sd, count, "sd")
    valid = (centre >= -inf) & (spread >= 0) & (spread < inf)
    random = valid & (spread > 0) & (-inf < centre) & (centre < inf)
    values = _rescaled(_draw(normals, count, random), spread, centre)
    return _blank_invalid(values, valid, "'mean' must be a number, and 'sd' finite and >= 0")


@np.errstate(all="ignore")
def rexp(n: ArrayLike, rate: ArrayLike = 1) -> Floats:
    """R's `rexp`: `n` exponential values with mean `1 / rate`, the very ones that R gives."""
    count = draw_count(n)
    scale = np.divide(1, recycled(rate, count, "rate"))
    valid = (scale >= 0) & (scale < inf)
    values = _rescaled(_draw(exponentials, count, valid & (scale > 0)), scale, 0.0)
    return _blank_invalid(values, valid, "'rate' must be positive")


@np.errstate(all="ignore")
def rbinom(n: ArrayLike, size: ArrayLike, prob: ArrayLike) -> Ints | Floats:
    """R's `rbinom`: `n` counts of successes in `size` trials, the very ones that R gives.

    They are integers, unless an invalid parameter makes some of them NaN.
    """
    count = draw_count(n)
    trials, chance = recycled(size, count, "size"), recycled(prob, count, "prob")
    valid = (trials >= 0) & (trials % 1 == 0) & (chance >= 0) & (chance <= 1)
    random = valid & (trials > 0) & (chance > 0) & (chance < 1)
    if np.count_nonzero(random & (trials >= _LARGEST_INTEGER)):
        raise RlikeError(
            f"rbinom with 'size' of {_LARGEST_INTEGER} or more is not available: "
            "R draws those by another method, which rlike does not reproduce"
        )
    rarer = min(chance, 1 - chance) if isinstance(chance, float) else np.minimum(chance, 1 - chance)

    def draw_rarer(stream: Stream, wanted: int) -> Ints:
        sizes, probs = (p if isinstance(p, float) else p[random] for p in (trials, rarer))
        return binomials(stream, wanted, sizes, probs)

    values = abs(trials * (chance > 0.5) - _draw(draw_rarer, count, random))
    if always(valid & (trials < 2.0**63)):
        return values.astype(np.int64)
    return _blank_invalid(values, valid, "'size' must be a count, and 'prob' from 0 to 1")


def _draw(
    variates: Callable[[Stream, int], Floats | Ints], count: int, random: bool | Bools
) -> Floats:
    """Variates where `random` holds, and zero elsewhere."""
    with LOCK:
        if always(random):
            return variates(current_stream(), count).astype(np.float64, copy=False)
        values = np.zeros(count)
        if wanted := np.count_nonzero(random):
            values[random] = variates(current_stream(), int(wanted))
        return values


def _rescaled(values: Floats, scale: Parameter, shift: Parameter) -> Floats:
    if not always(scale == 1):
        values *= scale
    if not always(shift == 0):
        values += shift
    return values


def _blank_invalid(values: Floats, valid: bool | Bools, rule: str) -> Floats:
    if always(valid) or not len(values):
        return values
    warn(f"NAs produced: {rule}")
    return np.where(valid, values, np.nan)
