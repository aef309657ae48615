"""Standard normal and exponential variates, from the uniforms that R would use for them."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, islice, repeat

import numpy as np
from scipy.special import cython_special, ndtri

from rlike.arrays import Floats
from rlike.numerics.random.stream import BLOCK, Stream
from rlike.numerics.random.walk import walk

_LOG_2 = math.log(2)
# The sums of log(2)^k / k!, which tend to 1.
_THRESHOLDS = list(accumulate([_LOG_2**k / math.factorial(k) for k in range(1, 16)] + [1.0]))
_LONGEST_RUN = len(_THRESHOLDS)
# Added up one at a time as the algorithm does, which rounds differently from a product.
_MULTIPLES_OF_LOG_2 = list(accumulate([_LOG_2] * 34, initial=0.0))
_FEW = 128
_COARSE = 2.0**27


def normals(stream: Stream, count: int) -> Floats:
    """By inversion. One uniform is too coarse for the tails, so a second extends its 27 bits."""
    if count > BLOCK:
        sizes = (min(BLOCK, count - start) for start in range(0, count, BLOCK))
        return np.concatenate([normals(stream, size) for size in sizes])
    ahead, first = stream.prepared(count, 2, _normals_of)
    stream.skip(2 * count)
    return ahead[first : first + count].copy()


def _normals_of(uniforms: Floats) -> Floats:
    return normals_from(uniforms[::2], uniforms[1::2])


def normals_from(first: Floats, second: Floats) -> Floats:
    """The normal of each pair of uniforms."""
    return np.asarray(ndtri((np.floor(first * _COARSE) + second) / _COARSE))


def normal(uniforms: Iterator[float]) -> float:
    """One of `normals`, for a method that mixes them with other draws."""
    share = (math.floor(next(uniforms) * _COARSE) + next(uniforms)) / _COARSE
    return cython_special.ndtri(share)


def exponentials(stream: Stream, count: int) -> Floats:
    """By algorithm SA of Ahrens and Dieter (1972).

    A uniform's leading zero bits count whole multiples of log 2. The bits after its first one
    give the rest, either directly or by saying of how many further uniforms to take the least.
    """
    blocks = []
    while count > _FEW:
        blocks.append(_some_exponentials(stream, count))
        count -= len(blocks[-1])
    last = np.fromiter(map(exponential, repeat(iter(stream))), np.float64, count)
    return np.concatenate([*blocks, last]) if blocks else last


def exponential(uniforms: Iterator[float]) -> float:
    """One of `exponentials`."""
    rest, zeros = next(uniforms), 0
    while (rest := 2 * rest) <= 1:
        zeros += 1
    if (rest := rest - 1) > _LOG_2:
        rest = _LOG_2 * min(islice(uniforms, bisect_left(_THRESHOLDS, rest) + 1))
    return _MULTIPLES_OF_LOG_2[zeros] + rest


def _some_exponentials(stream: Stream, most: int) -> Floats:
    span = min(2 * most, BLOCK)
    uniforms = stream.peek(span + _LONGEST_RUN + 1)
    # The number just below makes an exact power of two count as the last of the range beneath it.
    rest, exponents = np.frexp(uniforms * (1 - 2.0**-53))
    rest -= 0.5 - 2.0**-53
    rest *= 2

    # A large rest leads a run of further uniforms, unless it is in another's run itself.
    is_large = rest > _LOG_2
    leads = np.flatnonzero(is_large[:span])
    lasts, large = leads + 2, rest[leads]
    longer = np.flatnonzero(large > _THRESHOLDS[1])
    lasts[longer] += np.searchsorted(_THRESHOLDS[2:], large[longer]) + 1
    real = walk(is_large.cumsum(dtype=np.int32)[lasts] - np.arange(len(leads)))[:-1]
    leads, lasts = leads[real], lasts[real]

    is_start = np.ones(len(uniforms), dtype=bool)
    is_start[lasts] = is_start[leads + 1] = False
    least = np.minimum(uniforms[lasts], uniforms[leads + 1])
    longer = np.flatnonzero(lasts - leads > 2)
    while len(longer):
        lasts[longer] = inner = lasts[longer] - 1
        is_start[inner] = False
        least[longer] = np.minimum(least[longer], uniforms[inner])
        longer = longer.compress(inner - leads[longer] > 2)
    rest[leads] = _LOG_2 * least

    starts = np.flatnonzero(is_start)
    count = min(most, int(starts.searchsorted(span)))
    stream.skip(starts[count])
    starts = starts[:count]
    values: Floats = np.take(_MULTIPLES_OF_LOG_2, -exponents[starts]) + rest[starts]
    return values
