"""Many variates of a rejection method at once, and the very ones that it draws in turn.

Most variates are accepted at their first trial. Arrays work out what that gives from every place in
the stream. A walk then goes from each variate's start to the next, and leaves the few that need
more trials to the full method. Use with NumPy's warnings off.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import special

from rlike.arrays import Bools, Floats, Ints
from rlike.numerics.random import rejection
from rlike.numerics.random.parameters import Parameter
from rlike.numerics.random.standard import normals_from
from rlike.numerics.random.stream import BLOCK, Stream

#: Fewer draws than this are quicker in turn.
FEWEST = 500
#: With smaller shapes, the odds of a beta variate can overflow.
LEAST_BETA_SHAPE = 0.1
#: No guess reads more uniforms than this.
_LONGEST = 8


class Guesses(NamedTuple):
    """The variate that would start at each place, and how many uniforms it takes: 0 if unknown."""

    values: Floats
    lengths: Ints

    def then(self, second: "Guesses", combine: Callable[[Floats, Floats], Floats]) -> "Guesses":
        """Those of a variate that is made of one of these and then one of the `second`."""
        ends = np.arange(len(self.values)) + self.lengths
        values = second.values.take(ends, mode="clip")
        lengths = second.lengths.take(ends, mode="clip")
        is_known = (self.lengths > 0) & (lengths > 0)
        return Guesses(combine(self.values, values), (self.lengths + lengths) * is_known)


class Ahead:
    """The stream's next uniforms. The guesses for the last few places are not to be read."""

    def __init__(self, uniforms: Floats) -> None:
        self._normals, self._after = normals_from(uniforms[:-2], uniforms[1:-1]), uniforms[2:]

    def normal(self) -> Guesses:
        """Of standard normals, all of which are known."""
        return Guesses(self._normals, np.full(len(self._normals), 2, np.int8))

    def gamma(self, shape: float) -> Guesses:
        """Of `rejection.gamma`, for a shape of at least 1."""
        s, t, u = math.sqrt(shape - 0.5), self._normals, self._after
        passes = rejection.in_gamma_squeeze(t, u, s)
        near = np.flatnonzero(~passes & (t > -2 * s))
        passes[near] = np.log1p(-u[near]) <= rejection.log_quotient(t[near], s, np.log1p)
        return Guesses(rejection.gamma_of(t, s), _lengths(t >= 0, passes))

    def poisson(self, mean: float) -> Guesses:
        """Of `rejection.poisson`, for a mean that is not small."""
        counts = np.floor(mean + math.sqrt(mean) * self._normals)
        passes = (counts >= 0) & rejection.in_poisson_squeeze(counts, self._after, mean)
        return Guesses(counts, _lengths(counts >= rejection.least_sure_count(mean), passes))


def _lengths(is_sure: Bools, passes: Bools) -> Ints:
    """A normal takes two uniforms, and a test one more."""
    return 2 * is_sure.view(np.int8) + 3 * (passes & ~is_sure).view(np.int8)


def guessed(
    stream: Stream,
    count: int,
    guess: Callable[[Ahead], Guesses],
    variate: Callable[..., float],
    *parameters: float,
) -> Floats:
    """`count` draws of `variate(uniforms, *parameters)`, called only where `guess` fails."""
    blocks = []
    while count:
        span = min(4 * count, BLOCK)
        guesses = guess(Ahead(stream.peek(span + _LONGEST)))
        values, lengths = guesses.values, guesses.lengths.astype(np.uint8).tobytes()
        origin, place, starts = stream.position, 0, []
        for _ in range(count):
            starts.append(place)
            if length := lengths[place]:
                place += length
            else:
                stream.skip(origin + place - stream.position)
                values[place] = variate(iter(stream), *parameters)
                place = stream.position - origin
            if place >= span:
                break
        stream.skip(origin + place - stream.position)
        blocks.append(values[starts])
        count -= len(starts)
    return np.concatenate(blocks)


def small_poissons(stream: Stream, count: int, mean: Parameter) -> Floats:
    """`rejection.poisson` for small means, each of which takes one uniform unless it fails."""
    values, done = np.zeros(count), 0
    while done < count:
        counts = values[done : done + BLOCK]
        means = mean if isinstance(mean, float) else mean[done : done + BLOCK]
        uniforms = stream.peek(len(counts))
        total = mass = np.exp(-means)
        for k in range(1, rejection.MOST_EVENTS + 1):
            if not (beyond := uniforms > total).any():
                break
            counts += beyond
            mass = mass * (means / k)
            total = total + mass
        failed = np.flatnonzero(uniforms > total)
        size = int(failed[0]) if len(failed) else len(counts)
        stream.skip(min(size + 1, len(counts)))
        counts[size:] = 0
        done += size
    return values


def betas(stream: Stream, count: int, shape1: float, shape2: float) -> Floats:
    """`rejection.beta` for shapes from `LEAST_BETA_SHAPE`. Every trial takes two uniforms."""
    a, b, spread, is_swapped = rejection.beta_hat(shape1, shape2)
    blocks = []
    while count:
        u, height = stream.take(2 * min(count, BLOCK)).reshape(-1, 2).T
        v = spread * special.logit(u)
        w = a * np.exp(v)
        bound = (a + b) * np.log((a + b) / (b + w)) + (a + 1 / spread) * v - math.log(4)
        log_odds = math.log(a) + v[bound >= np.log(u * u * height)] - math.log(b)
        blocks.append(special.expit(-log_odds if is_swapped else log_odds))
        count -= len(log_odds)
    return np.concatenate(blocks)
