"""Binomial variates by Kachitvichyanukul and Schmeiser (1988), for 0 < prob <= 1/2.

A mean under 30 is drawn by inversion, and a larger one by their rejection method BTPE.
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.numerics.random.stream import BLOCK, Stream

_BTPE_MEAN = 30
# Inversion starts afresh past this count, which only rounding error lets it reach.
_MOST_SUCCESSES = 110
_FEW = 24

_Numbers: TypeAlias = float | Floats


def binomials(stream: Stream, count: int, size: _Numbers, prob: _Numbers) -> Ints:
    """`count` variates. Each parameter is a number, or an array of that length."""
    if count > _FEW and np.all(size * prob < _BTPE_MEAN):
        return _many_by_inversion(stream, count, size, prob)
    if count > _FEW and not np.ptp(size) and not np.ptp(prob):
        return _envelope(float(np.max(size)), float(np.max(prob))).draw_many(stream, count)
    if isinstance(size, float) and isinstance(prob, float):
        if size * prob >= _BTPE_MEAN:
            return np.array([_envelope(size, prob).draw_one(stream) for _ in range(count)], int)
        none = float(_power(1 - prob, size))
        return np.array([_one_by_inversion(stream, size, prob, none) for _ in range(count)], int)
    sizes, probs = np.broadcast_arrays(size, prob)
    blocks = [slice(start, start + BLOCK) for start in range(0, max(count, 1), BLOCK)]
    return np.concatenate([_each_in_turn(stream, sizes[block], probs[block]) for block in blocks])


def _each_in_turn(stream: Stream, sizes: Floats, probs: Floats) -> Ints:
    """A variate cannot begin until the trials of the one before have ended, so Python loops."""
    is_small = sizes * probs < _BTPE_MEAN
    n, p = sizes[is_small], probs[is_small]
    small = zip(n.tolist(), p.tolist(), np.ravel(_power(1 - p, n)).tolist(), strict=False)
    shapes = _envelope_shape(sizes[~is_small], probs[~is_small])
    large = map(_Envelope._make, zip(*(field.tolist() for field in shapes), strict=True))
    values = [
        _one_by_inversion(stream, *next(small)) if inverted else next(large).draw_one(stream)
        for inverted in is_small.tolist()
    ]
    return np.array(values, dtype=np.int64)


def _power(base: _Numbers, exponent: _Numbers) -> _Numbers:
    """By repeated squaring. With a huge exponent its rounding is enough to move a draw."""
    result: _Numbers = 1.0
    most = exponent if isinstance(exponent, float) else exponent.max(initial=0)
    for _ in range(int(most).bit_length()):
        halved = exponent // 2
        result = result * base ** (exponent - 2 * halved)
        base = base * base
        exponent = halved
    return result


def _many_by_inversion(stream: Stream, count: int, size: _Numbers, prob: _Numbers) -> Ints:
    values = np.empty(count, dtype=np.int64)
    done = 0
    while done < count:
        block = slice(done, done + BLOCK)
        parameters = (p if isinstance(p, float) else p[block] for p in (size, prob))
        drawn = _some_by_inversion(stream, len(values[block]), *parameters)
        values[done : done + len(drawn)] = drawn
        done += len(drawn)
    return values


def _one_by_inversion(stream: Stream, size: float, prob: float, chance_of_none: float) -> int:
    odds = prob / (1 - prob)
    while True:
        left, mass = stream.take_one(), chance_of_none
        for successes in range(_MOST_SUCCESSES + 1):
            if left < mass:
                return successes
            left -= mass
            mass *= odds * (size + 1) / (successes + 1) - odds


def _some_by_inversion(stream: Stream, most: int, size: _Numbers, prob: _Numbers) -> Ints:
    """Variates up to the first that must start afresh, whose uniform is used up too."""
    uniforms = stream.peek(most)
    odds = prob / (1 - prob)
    total = mass = _power(1 - prob, size)
    successes = np.zeros(most, dtype=np.uint8)
    for count in range(1, _MOST_SUCCESSES + 2):
        beyond = uniforms >= total
        if not beyond.any():
            stream.skip(most)
            return successes
        successes += beyond
        mass = mass * (odds * (size + 1) / count - odds)
        total = total + mass
    failed = int(beyond.argmax())
    stream.skip(failed + 1)
    return successes[:failed]


class _Envelope(NamedTuple):
    """A triangle, two parallelograms and two exponential tails that cover the distribution.

    A trial takes two uniforms: `u` picks a region and a place, and `v` a height.
    """

    size: float
    prob: float
    mode: int
    middle: float
    left: float
    right: float
    band: float
    left_rate: float
    right_rate: float
    # Running totals of the regions' areas. The triangle's is its radius.
    radius: float
    body: float
    body_and_left: float
    area: float

    def draw_one(self, stream: Stream) -> int:
        while True:
            u, v = stream.take_one() * self.area, stream.take_one()
            if u <= self.radius:
                return int(self.middle - self.radius * v + u)
            if u <= self.body:
                place = self.left + (u - self.radius) / self.band
                height = v * self.band + 1 - abs(self.middle - place) / self.radius
            elif u <= self.body_and_left:
                place = self.left + math.log(v) / self.left_rate
                height = v * (u - self.body) * self.left_rate
            else:
                place = self.right - math.log(v) / self.right_rate
                height = v * (u - self.body_and_left) * self.right_rate
            if height <= self.density(int(place)):
                return int(place)

    def draw_many(self, stream: Stream, count: int) -> Ints:
        """As `draw_one`, working out the density once for each value that comes up."""
        # No uniform's logarithm is below -23, which bounds the tails.
        reach = int(self.radius + 23 / min(self.left_rate, self.right_rate)) + 2
        lowest, densities = self.mode - reach, np.full(2 * reach + 1, np.nan)
        blocks = []
        while count > _FEW:
            values, outside, heights = self._trials(stream, min(count, BLOCK))
            cells = values[outside] - lowest
            new = np.unique(cells.compress(np.isnan(densities[cells])))
            densities[new] = [self.density(value) for value in (new + lowest).tolist()]
            blocks.append(np.delete(values, outside.compress(heights > densities[cells])))
            count -= len(blocks[-1])
        blocks.append(np.array([self.draw_one(stream) for _ in range(count)], dtype=np.int64))
        return np.concatenate(blocks)

    def _trials(self, stream: Stream, trials: int) -> tuple[Ints, Ints, Floats]:
        """The values proposed, which of them are outside the triangle, and the heights of those."""
        uniforms = stream.take(2 * trials)
        u, v = uniforms[::2] * self.area, uniforms[1::2]
        values = (self.middle - self.radius * v + u).astype(np.int64)
        outside = np.flatnonzero(u > self.radius)
        u, v = u[outside], v[outside]
        place = self.left + (u - self.radius) / self.band
        height = v * self.band + 1 - abs(self.middle - place) / self.radius
        for low, high, edge, rate in [
            (self.body, self.body_and_left, self.left, self.left_rate),
            (self.body_and_left, self.area, self.right, -self.right_rate),
        ]:
            tail = np.flatnonzero((u > low) & (u <= high))
            place[tail] = edge + np.log(v[tail]) / rate
            height[tail] = v[tail] * (u[tail] - low) * abs(rate)
        values[outside] = place
        return values, outside, height

    def density(self, value: int) -> float:
        """The probability of `value` over that of the mode, as the paper works it out."""
        size, prob, mode = self.size, self.prob, self.mode
        if not 0 <= value <= size:
            return -1.0
        distance, variance = abs(value - mode), size * prob * (1 - prob)
        if distance <= 20 or distance >= variance / 2 - 1:
            odds = prob / (1 - prob)
            ratio, scale = 1.0, odds * (size + 1)
            for k in range(value + 1, mode + 1) if value < mode else range(mode + 1, value + 1):
                ratio *= scale / k - odds
            return ratio if value >= mode else 1 / ratio
        # R squares in 32-bit integers, which wrap round past a distance of 46,340.
        normal = ((2**31 - distance**2) % 2**32 - 2**31) / (2 * variance)
        margin = (
            distance / variance * ((distance * (distance / 3 + 0.625) + 1 / 6) / variance + 0.5)
        )
        terms = (mode + 1, size + 1 - mode, value + 1, size + 1 - value)
        stirling = (
            self.middle * math.log(terms[0] / terms[2])
            + (size - mode + 0.5) * math.log(terms[1] / terms[3])
            + (value - mode) * math.log(terms[3] * prob / (terms[2] * (1 - prob)))
            + sum(map(_stirling_correction, terms))
        )
        return math.exp(min(max(stirling, normal - margin), normal + margin))


def _envelope_shape(size: Floats, prob: Floats) -> tuple[Any, ...]:
    """The fields of `_Envelope`, with an entry in each for every pair of parameters."""
    peak = size * prob + prob
    mode = peak.astype(np.int64)
    middle = mode + 0.5
    radius = np.trunc(2.195 * np.sqrt(size * prob * (1 - prob)) - 4.6 * (1 - prob)) + 0.5
    left, right = middle - radius, middle + radius
    band = 0.134 + 20.5 / (15.3 + mode)
    slopes = (peak - left) / (peak - left * prob), (right - peak) / (right * (1 - prob))
    left_rate, right_rate = (slope * (1 + 0.5 * slope) for slope in slopes)
    body = radius * (1 + band + band)
    body_and_left = body + band / left_rate
    areas = radius, body, body_and_left, body_and_left + band / right_rate
    return size, prob, mode, middle, left, right, band, left_rate, right_rate, *areas


@lru_cache(maxsize=256)
def _envelope(size: float, prob: float) -> _Envelope:
    return _Envelope._make(each.item() for each in _envelope_shape(np.array(size), np.array(prob)))


def _stirling_correction(x: float) -> float:
    square = x * x
    return (13860 - (462 - (132 - (99 - 140 / square) / square) / square) / square) / x / 166320
