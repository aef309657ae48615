"""Binomial variates by Kachitvichyanukul and Schmeiser (1988), for 0 < prob <= 1/2.

A mean under 30 is drawn by inversion, and a larger one by their rejection method BTPE.
"""

import math
from functools import lru_cache
from typing import TypeAlias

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
    # With an envelope each, a variate cannot begin until the trials of the one before have ended.
    sizes, probs = ([p] * count if isinstance(p, float) else p.tolist() for p in (size, prob))
    values = [
        _one_by_inversion(stream, n, p) if n * p < _BTPE_MEAN else _envelope(n, p).draw_one(stream)
        for n, p in zip(sizes, probs, strict=True)
    ]
    return np.array(values, dtype=np.int64)


def _power(base: _Numbers, exponent: _Numbers) -> _Numbers:
    """By repeated squaring. With a huge exponent its rounding is enough to move a draw."""
    result: _Numbers = 1.0
    most = exponent if isinstance(exponent, float) else exponent.max()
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


def _one_by_inversion(stream: Stream, size: float, prob: float) -> int:
    odds = prob / (1 - prob)
    while True:
        left, mass = stream.take_one(), float(_power(1 - prob, size))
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


class _Envelope:
    """A triangle, two parallelograms and two exponential tails that cover the distribution.

    A trial takes two uniforms: `u` picks a region and a place, and `v` a height.
    """

    def __init__(self, size: float, prob: float) -> None:
        self.size, self.prob = size, prob
        self.variance = size * prob * (1 - prob)
        peak = size * prob + prob
        self.mode = int(peak)
        self.middle = self.mode + 0.5
        self.radius = int(2.195 * math.sqrt(self.variance) - 4.6 * (1 - prob)) + 0.5
        self.left, self.right = self.middle - self.radius, self.middle + self.radius
        self.band = 0.134 + 20.5 / (15.3 + self.mode)
        slope = (peak - self.left) / (peak - self.left * prob)
        self.left_rate = slope * (1 + 0.5 * slope)
        slope = (self.right - peak) / (self.right * (1 - prob))
        self.right_rate = slope * (1 + 0.5 * slope)
        # Running totals of the regions' areas. The triangle's is its radius.
        self.body = self.radius * (1 + self.band + self.band)
        self.body_and_left = self.body + self.band / self.left_rate
        self.area = self.body_and_left + self.band / self.right_rate

    def draw_one(self, stream: Stream) -> int:
        while True:
            u, v = stream.take(2).tolist()
            u *= self.area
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
        size, prob, mode, variance = self.size, self.prob, self.mode, self.variance
        if not 0 <= value <= size:
            return -1.0
        distance = abs(value - mode)
        if distance <= 20 or distance >= variance / 2 - 1:
            odds = prob / (1 - prob)
            between = range(min(value, mode) + 1, max(value, mode) + 1)
            ratio = math.prod(odds * (size + 1) / k - odds for k in between)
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


_envelope = lru_cache(maxsize=256)(_Envelope)


def _stirling_correction(x: float) -> float:
    square = x * x
    return (13860 - (462 - (132 - (99 - 140 / square) / square) / square) / square) / x / 166320
