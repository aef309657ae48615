"""Standard normal and exponential variates, from the uniforms that R would use for them."""

import math
from itertools import accumulate

import numpy as np
from scipy.special import ndtri

from rlike.arrays import Floats
from rlike.numerics.random.stream import BLOCK, Stream
from rlike.numerics.random.walk import walk

_LOG_2 = math.log(2)
# The sums of log(2)^k / k!, which tend to 1.
_THRESHOLDS = np.cumsum([_LOG_2**k / math.factorial(k) for k in range(1, 16)] + [1.0])
_MOST_PER_EXPONENTIAL = len(_THRESHOLDS) + 1
# Added up one at a time as the algorithm does, which rounds differently from a product.
_MULTIPLES_OF_LOG_2 = np.array(list(accumulate([_LOG_2] * 34, initial=0.0)))
_FEW = 64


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
    if count <= _FEW:
        return np.array([_one_exponential(stream) for _ in range(count)])
    blocks = []
    while count:
        blocks.append(_some_exponentials(stream, count))
        count -= len(blocks[-1])
    return np.concatenate(blocks)


def _one_exponential(stream: Stream) -> float:
    zeros, rest = 0, 2 * stream.take_one()
    while rest <= 1:
        zeros, rest = zeros + 1, 2 * rest
    rest -= 1
    if rest > _LOG_2:
        rest = _LOG_2 * min(stream.take(int(_THRESHOLDS.searchsorted(rest)) + 1).tolist())
    return float(_MULTIPLES_OF_LOG_2[zeros]) + rest


def _some_exponentials(stream: Stream, most: int) -> Floats:
    span = min(2 * most, BLOCK)
    uniforms = stream.peek(span + _MOST_PER_EXPONENTIAL)
    # The number just below makes an exact power of two count as the last of the range beneath it.
    fractions, exponents = np.frexp(uniforms[:span] * (1 - 2.0**-53))
    rest = 2 * (fractions + 2.0**-53) - 1
    steps = 1 + 2 * (rest > _LOG_2).view(np.int8)
    rare = np.flatnonzero(rest > _THRESHOLDS[1])
    steps[rare] = 2 + _THRESHOLDS.searchsorted(rest[rare])
    places = walk(steps)[: most + 1]
    stream.skip(int(places[-1]))

    starts = places[:-1]
    rest = rest[starts]
    long = np.flatnonzero(rest > _LOG_2)
    first, last = starts[long] + 1, places[long + 1] - 1
    least = np.minimum(uniforms[first], uniforms[last])
    longer = np.flatnonzero(last - first > 1)
    while len(longer):
        first[longer] += 1
        least[longer] = np.minimum(least[longer], uniforms[first[longer]])
        longer = longer.compress(last[longer] - first[longer] > 1)
    rest[long] = _LOG_2 * least
    values: Floats = _MULTIPLES_OF_LOG_2.take(-exponents[starts]) + rest
    return values
