"""Draws of counts."""

from collections.abc import Iterator
from math import inf, nan

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Floats, Ints
from rlike.base.draws.arguments import draw_count, recycled
from rlike.base.draws.filling import blank_invalid, drawn_in_turn, drawn_where, is_one_from
from rlike.base.draws.gamma_family import gamma
from rlike.errors import RlikeError
from rlike.numerics.random import rejection
from rlike.numerics.random.binomial import binomials
from rlike.numerics.random.in_bulk import guessed, small_poissons
from rlike.numerics.random.parameters import Parameter, always
from rlike.numerics.random.standard import exponential
from rlike.numerics.random.stream import Stream
from rlike.syntax.reading import LARGEST_INTEGER
from rlike.values.array import RArray

#: In place of an infinite `size`, which takes its draws from the stream all the same.
_ENDLESS = 1e300


@np.errstate(all="ignore")
def rbinom(n: ArrayLike, size: ArrayLike, prob: ArrayLike) -> RArray:
    """R's `rbinom`: counts of successes.

    The methods are inversion, and for a mean from 30 BTPE (Kachitvichyanukul and Schmeiser, 1988).

    Parameters
    ----------
    n : int
        How many to draw. A vector stands for its length.
    size, prob : number or vector
        The trials, fewer than 2^31 - 1, and the chance of success in each, recycled.

    Returns
    -------
    RArray
        R's draws from the same seed: integers, unless some are missing.

    Examples
    --------
    >>> set_seed(1)
    >>> rbinom(5, size=10, prob=0.3)
    [1] 2 2 3 5 2
    """
    count = draw_count(n)
    trials, chance = recycled(size, count, "size"), recycled(prob, count, "prob")
    valid = (trials >= 0) & (trials % 1 == 0) & (chance >= 0) & (chance <= 1)
    random = valid & (trials > 0) & (chance > 0) & (chance < 1)
    if np.count_nonzero(random & (trials >= LARGEST_INTEGER)):
        raise RlikeError(
            f"rbinom with 'size' of {LARGEST_INTEGER} or more is not available: "
            "R draws those by another method, which rlike does not reproduce"
        )
    rarer = min(chance, 1 - chance) if isinstance(chance, float) else np.minimum(chance, 1 - chance)

    def draw_rarer(stream: Stream, wanted: int) -> Ints:
        sizes, probs = (p if isinstance(p, float) else p[random] for p in (trials, rarer))
        return binomials(stream, wanted, sizes, probs)

    values = abs(trials * (chance > 0.5) - drawn_where(random, draw_rarer, count))
    return _counts(blank_invalid(values, valid, "'size' must be a count, and 'prob' from 0 to 1"))


def rpois(n: ArrayLike, lambda_: ArrayLike) -> RArray:
    """R's `rpois`: Poisson counts.

    The method is algorithm PD of Ahrens and Dieter (1982).

    Parameters
    ----------
    n : int
        How many to draw. A vector stands for its length.
    lambda_ : number or vector
        The means, recycled.

    Returns
    -------
    RArray
        R's draws from the same seed: integers, unless some are missing.

    Examples
    --------
    >>> set_seed(1)
    >>> rpois(5, 4)
    [1] 3 3 4 7 2
    """
    rule = "'lambda' must be finite and >= 0"
    return _counts(drawn_in_turn(_poisson, n, rule, _poissons, lambda_=lambda_))


def rgeom(n: ArrayLike, prob: ArrayLike) -> RArray:
    """R's `rgeom`: counts of failures before the first success.

    Each is a Poisson count with an exponential mean (Devroye, 1986).

    Parameters
    ----------
    n : int
        How many to draw. A vector stands for its length.
    prob : number or vector
        The chance of success, recycled.

    Returns
    -------
    RArray
        R's draws from the same seed: integers, unless some are missing.

    Examples
    --------
    >>> set_seed(1)
    >>> rgeom(5, 0.2)
    [1]  2  2 12  0  5
    """
    return _counts(drawn_in_turn(_geometric, n, "'prob' must be in (0, 1]", prob=prob))


def rnbinom(
    n: ArrayLike, size: ArrayLike, prob: ArrayLike | None = None, mu: ArrayLike | None = None
) -> RArray:
    """R's `rnbinom`: negative binomial counts.

    Each is a Poisson count with a gamma mean (Devroye, 1986).

    Parameters
    ----------
    n : int
        How many to draw. A vector stands for its length.
    size : number or vector
        The successes to wait for, or the dispersion parameter, recycled.
    prob, mu : number or vector
        Give one of them: the chance of success, or the mean.

    Returns
    -------
    RArray
        R's draws from the same seed: integers, unless some are missing.

    Examples
    --------
    >>> set_seed(1)
    >>> rnbinom(5, size=2, mu=4)
    [1] 3 2 2 2 2
    """
    if prob is not None and mu is not None:
        raise RlikeError("'prob' and 'mu' both specified: give one of them")
    if mu is not None:
        rule = "'size' must be positive, and 'mu' finite and >= 0"
        return _counts(drawn_in_turn(_by_mean, n, rule, size=size, mu=mu))
    if prob is None:
        raise RlikeError('argument "prob" is missing, with no default: give it or "mu"')
    rule = "'size' must be positive, and 'prob' in (0, 1]"
    return _counts(drawn_in_turn(_by_chance, n, rule, size=size, prob=prob))


def _counts(values: Floats) -> RArray:
    return (values.astype(np.int64) if always(values <= LARGEST_INTEGER) else values).view(RArray)


def _poisson(uniforms: Iterator[float], mean: float) -> float:
    return rejection.poisson(uniforms, mean) if 0 < mean < inf else 0.0 if mean == 0 else nan


def _poissons(stream: Stream, count: int, mean: Parameter) -> Floats | None:
    if is_one_from(mean, rejection.SMALL_MEAN):
        return guessed(stream, count, lambda ahead: ahead.poisson(mean), rejection.poisson, mean)
    is_small = always((mean > 0) & (mean < rejection.SMALL_MEAN))
    return small_poissons(stream, count, mean) if is_small else None


def _geometric(uniforms: Iterator[float], prob: float) -> float:
    return _poisson(uniforms, exponential(uniforms) * ((1 - prob) / prob)) if 0 < prob <= 1 else nan


def _by_chance(uniforms: Iterator[float], size: float, prob: float) -> float:
    if not (size > 0 and 0 < prob <= 1):
        return nan
    return _poisson(uniforms, gamma(uniforms, min(size, _ENDLESS), (1 - prob) / prob))


def _by_mean(uniforms: Iterator[float], size: float, mu: float) -> float:
    if not (size > 0 and 0 <= mu < inf):
        return nan
    size = min(size, _ENDLESS)
    return _poisson(uniforms, gamma(uniforms, size, mu / size))
