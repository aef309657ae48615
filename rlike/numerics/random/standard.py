"""Standard normal and exponential variates, from the uniforms that R would use for them."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, islice

import numpy as np
from scipy.special import ndtri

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


def normals(stream: Stream, count: int) -> Floats:
    """By inversion. One uniform is too coarse for the tails, so a second extends its 27 bits."""
    values = np.empty(count)
    for start in range(0, count, BLOCK):
        block = values[start : start + BLOCK]
        uniforms = stream.take(2 * len(block))
        ndtri((np.floor(uniforms[::2] * 2.0**27) + uniforms[1::2]) * 2.0**-27, out=block)
    return values


def exponentials(stream: Stream, count: int) -> Floats:
    """By algorithm SA of Ahrens and Dieter (1972).

    A uniform's leading zero bits count whole multiples of log 2. The bits after its first one
    give the rest, either directly or by saying of how many further uniforms to take the least.
    """
    blocks = []
    while count > _FEW:
        blocks.append(_some_exponentials(stream, count))
        count -= len(blocks[-1])
    last = np.fromiter(_each_exponential(iter(stream)), np.float64, count)
    return np.concatenate([*blocks, last]) if blocks else last


def _each_exponential(uniforms: Iterator[float]) -> Iterator[float]:
    for rest in uniforms:
        zeros = 0
        while (rest := 2 * rest) <= 1:
            zeros += 1
        if (rest := rest - 1) > _LOG_2:
            rest = _LOG_2 * min(islice(uniforms, bisect_left(_THRESHOLDS, rest) + 1))
        yield _MULTIPLES_OF_LOG_2[zeros] + rest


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
