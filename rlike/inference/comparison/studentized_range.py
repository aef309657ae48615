"""The distribution of the studentized range, by the quadrature of Copenhaver and Holland (1988).

R follows the same paper, and prints more digits than the method has right. Its nodes and its
search for a quantile are therefore kept, so that those digits agree.
"""

import math
from functools import cache, lru_cache

import numpy as np
from numpy.polynomial import polynomial
from numpy.polynomial.legendre import leggauss
from scipy import special

from rlike.arrays import Floats

_NORMAL_EDGE = 8.0
#: Above this many degrees of freedom the variance counts as known.
_KNOWN_VARIANCE = 25_000
_AT_ONCE = 32


@cache
def _panels(order: int, count: int) -> tuple[Floats, Floats]:
    """Gauss-Legendre nodes and weights for `count` equal parts of (0, 1)."""
    nodes, weights = leggauss(order)
    starts = np.arange(count)[:, None]
    return (starts + (nodes + 1) / 2).ravel() / count, np.tile(weights / 2 / count, count)


def _range_cdf(w: Floats, n_means: int) -> Floats:
    """P(the range of standard normals < w), in Hartley's form."""
    areas = np.ones_like(w)
    for rows, count in ((w <= 3, 3), ((w > 3) & (w < 2 * _NORMAL_EDGE), 2)):
        nodes, weights = _panels(12, count)
        half = w[rows] / 2
        span = _NORMAL_EDGE - half
        top = half[:, None] + span[:, None] * nodes
        within = special.ndtr(top) - special.ndtr(top - 2 * half[:, None])
        integral = (np.exp(-top * top / 2) * within ** (n_means - 1)) @ weights * span
        centred = special.erf(half / math.sqrt(2)) ** n_means
        areas[rows] = centred + 2 * n_means / math.sqrt(2 * math.pi) * integral
    return np.minimum(areas, 1)


@lru_cache(maxsize=16)
def _scales(df: int) -> tuple[Floats, Floats]:
    """Nodes for s / sigma, and their weights."""
    if df > _KNOWN_VARIANCE:
        return np.ones(1), np.ones(1)
    width = 1 if df <= 100 else 1 / 2 if df <= 800 else 1 / 4 if df <= 5000 else 1 / 8
    ratios, weights = (50 * width * x for x in _panels(16, 50))
    shape = df / 2
    logs = shape * math.log(shape) - math.lgamma(shape) + (shape - 1) * np.log(ratios)
    weights *= np.exp(logs - shape * ratios)
    is_felt = weights > 1e-15
    return np.sqrt(ratios[is_felt]), weights[is_felt]


def ptukey(q: Floats, n_means: int, df: int) -> Floats:
    """R's `ptukey`: P(the studentized range of `n_means` means < q)."""
    if df < 2 or n_means < 2:
        return np.full(len(q), np.nan)
    scales, weights = _scales(df)
    parts = np.split(q, range(_AT_ONCE, len(q), _AT_ONCE))
    areas = np.concatenate(
        [_range_cdf(np.outer(some, scales), n_means) @ weights for some in parts]
    )
    return np.minimum(np.where(np.isfinite(q), areas, q), 1)


@lru_cache(maxsize=64)
def qtukey(p: float, n_means: int, df: int) -> float:
    """R's `qtukey`: secant steps, until one is shorter than 0.0001."""
    if df < 2 or n_means < 2:
        return math.nan
    if p in (0, 1):
        return math.inf if p else 0.0

    def excess(q: float) -> float:
        return float(ptukey(np.array([q]), n_means, df)[0]) - p

    old = _rough_quantile(p, n_means, df)
    old_excess = excess(old)
    new = old - 1 if old_excess > 0 and old > 1 else old + 1
    for _ in range(50):
        new_excess = excess(new)
        if new_excess == old_excess:
            break
        move = new_excess * (new - old) / (new_excess - old_excess)
        old, old_excess, new = new, new_excess, max(new - move, 0.0)
        if abs(new - old) < 1e-4:
            return new
    return math.nan


def _rough_quantile(p: float, n_means: int, df: int) -> float:
    """The starting value of Lund and Lund (1983), on the normal quantile of Odeh and Evans."""
    y = math.sqrt(-2 * math.log((1 - p) / 2))
    above = (0.322232421088, -1, -0.342242088547, -0.204231210125, -0.453642210148e-4)
    below = (0.099348462606, 0.588581570495, 0.531103462366, 0.10353775285, 0.38560700634e-2)
    t = y + float(polynomial.polyval(y, above) / polynomial.polyval(y, below))
    if df < 120:
        t += (t + t**3) / df / 4
    slope = 0.8832 - 0.2368 * t + ((1.208 * t - 1.214) / df if df < 120 else 0)
    return t * (slope * math.log(n_means - 1) + 1.4142)
