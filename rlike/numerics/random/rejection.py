"""Gamma, Poisson and beta variates, by the rejection methods that R's help pages cite.

A variate's trials mix uniforms, normals and exponentials, and the next variate cannot begin until
they end. So each function here draws one, for parameters that are positive and finite.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import copysign, e, exp, expm1, factorial, floor, lgamma, log, log1p, pi, sqrt
from typing import Any, TypeVar

from scipy.special import cython_special

from rlike.arrays import Floats
from rlike.numerics.random.standard import exponential, normal

#: Poisson variates with a mean below this are drawn by inversion.
SMALL_MEAN = 10
#: Inversion starts afresh past this count.
MOST_EVENTS = 35
_LARGEST_LOG = 709.0
#: These round as the functions of arrays do, so a long draw has the very bits of many short ones.
_logit: Callable[[float], float] = cython_special.logit["double"]  # type: ignore[index]
_expit: Callable[[float], float] = cython_special.expit["double"]  # type: ignore[index]

_Numbers = TypeVar("_Numbers", float, Floats)


def gamma(uniforms: Iterator[float], shape: float) -> float:
    """Algorithm GD of Ahrens and Dieter (1982): the root of a gamma variate is nearly normal."""
    if shape < 1:
        return _small_gamma(uniforms, shape)
    s = sqrt(shape - 0.5)
    t = normal(uniforms)
    if t >= 0:
        return gamma_of(t, s)
    u = next(uniforms)
    if in_gamma_squeeze(t, u, s) or (t > -2 * s and log1p(-u) <= log_quotient(t, s)):
        return gamma_of(t, s)
    centre, spread, height = _gamma_hat(shape, s)
    while True:
        depth, u = exponential(uniforms), 2 * next(uniforms) - 1
        t = centre + copysign(depth * spread, u)
        if t > -0.71874483771719 and height * abs(u) <= expm1(log_quotient(t, s)) * exp(
            depth - t * t / 2
        ):
            return gamma_of(t, s)


def gamma_of(t: _Numbers, s: float) -> _Numbers:
    """The variate of an accepted `t`, for a number or for an array."""
    root = s + t / 2
    return root * root


def in_gamma_squeeze(t: Any, u: Any, s: float) -> Any:
    """The quick test of a negative normal, for numbers or for arrays."""
    return (5.656854 - 12 * s) * u <= t * t * t


def log_quotient(t: Any, s: float, log1p: Callable[[Any], Any] = log1p) -> Any:
    """The logarithm of the density of `t` over the normal density."""
    return _log_quotient_at_zero(s * s) - s * t + t * t / 4 + 2 * s * s * log1p(t / (2 * s))


@lru_cache(maxsize=64)
def _log_quotient_at_zero(square: float) -> float:
    if square > 100:  # Stirling's series, where the exact terms cancel.
        return (1 / 24 - 7 / (2880 * square * square)) / square
    return log(2 * pi) / 2 - lgamma(square + 0.5) - square + square * log(square)


def _gamma_hat(shape: float, s: float) -> tuple[float, float, float]:
    """The centre, spread and height of the paper's double exponential hat."""
    if shape <= 3.686:
        return 0.463 + s + 0.178 * (shape - 0.5), 1.235, 0.195 / s - 0.079 + 0.16 * s
    if shape <= 13.022:
        return 1.654 + 0.0076 * (shape - 0.5), 1.68 / s + 0.275, 0.062 / s + 0.024
    return 1.77, 0.75, 0.1515 / s


def _small_gamma(uniforms: Iterator[float], shape: float) -> float:
    """Algorithm GS of Ahrens and Dieter (1974), whose hat is a power up to 1, then exponential."""
    area = 1 + shape / e
    while True:
        p = area * next(uniforms)
        x = exp(log(p) / shape) if p < 1 else -log((area - p) / shape)
        if exponential(uniforms) >= (x if p < 1 else (1 - shape) * log(x)):
            return x


def poisson(uniforms: Iterator[float], mean: float) -> float:
    """Algorithm PD of Ahrens and Dieter (1982): a normal rounded down, and seldom corrected."""
    if mean < SMALL_MEAN:
        return _small_poisson(uniforms, mean)
    s = sqrt(mean)
    count = floor(mean + s * normal(uniforms))
    if count >= least_sure_count(mean):
        return count
    if count >= 0:
        u = next(uniforms)
        if in_poisson_squeeze(count, u, mean):
            return count
        exact, rounded = _poisson_and_normal(count, mean, 0.0)
        if rounded * (1 - u) <= exact:
            return count
    while True:
        depth, u = exponential(uniforms), 2 * next(uniforms) - 1
        if (t := 1.8 + copysign(depth, u)) > -0.6744:
            count = floor(mean + s * t)
            exact, rounded = _poisson_and_normal(count, mean, depth)
            if 0.1069 / mean * abs(u) <= exact - rounded:
                return count


def least_sure_count(mean: float) -> int:
    """From here up, the rounded normal needs no test."""
    return floor(mean - 1.1484)


def in_poisson_squeeze(count: Any, u: Any, mean: float) -> Any:
    """The quick test of a lower count, for numbers or for arrays."""
    gap = mean - count
    return 6 * mean * mean * u >= gap * gap * gap


def _poisson_and_normal(count: int, mean: float, lift: float) -> tuple[float, float]:
    """The chance of `count`, and that of the rounded normal, each times exp(`lift`)."""
    gap = mean - count
    if count < 10:
        exact = exp(lift - mean) * mean**count / factorial(count)
    else:
        stirling = 1 / (12 * count) - 1 / (360 * count**3)
        exact = exp(lift + count * log1p(gap / count) - gap - stirling) / sqrt(2 * pi * count)
    # The normal's area over the cell, as a series in Hermite polynomials about its middle.
    x2, b1 = (0.5 - gap) ** 2 / mean, 1 / (24 * mean)
    b2 = 0.3 * b1 * b1
    series = 1 + b1 * (x2 - 1) + b2 * ((x2 - 6) * x2 + 3)
    series += b1 * b2 / 7 * (((x2 - 15) * x2 + 45) * x2 - 15)
    return exact, exp(lift - x2 / 2) * series / sqrt(2 * pi * mean)


def _small_poisson(uniforms: Iterator[float], mean: float) -> float:
    """By inversion."""
    while True:
        u, count = next(uniforms), 0
        total = mass = exp(-mean)
        while u > total and count < MOST_EVENTS:
            count += 1
            mass *= mean / count
            total += mass
        if u <= total:
            return count


@lru_cache(maxsize=64)
def beta_hat(shape1: float, shape2: float) -> tuple[float, float, float, bool]:
    """The shapes in the method's order, the hat's spread, and whether the shapes were swapped."""
    total, least = shape1 + shape2, min(shape1, shape2)
    if least > 1:
        spread, is_swapped = sqrt((total - 2) / (2 * shape1 * shape2 - total)), shape1 > shape2
    else:
        spread, is_swapped = 1 / least, shape1 <= shape2
    a, b = (shape2, shape1) if is_swapped else (shape1, shape2)
    return a, b, spread, is_swapped


def beta(uniforms: Iterator[float], shape1: float, shape2: float) -> float:
    """Algorithms BB and BC of Cheng (1978), whose hat for the odds is log-logistic."""
    a, b, spread, is_swapped = beta_hat(shape1, shape2)
    total = a + b
    while True:
        u, height = next(uniforms), next(uniforms)
        v = spread * _logit(u)
        w = exp(log_w := min(log(a) + v, _LARGEST_LOG))
        log_share = log(total / (b + w)) if v < _LARGEST_LOG / 2 else log(total / a) - v
        if total * log_share + (a + 1 / spread) * v - log(4) >= log(u * u * height):
            return _expit(log(b) - log_w if is_swapped else log_w - log(b))
