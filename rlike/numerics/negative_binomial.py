"""The negative binomial distribution, and the estimate of its shape (Lawless 1987)."""

import math
import sys
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import digamma, gammaln, polygamma

from rlike.arrays import Floats
from rlike.numerics.exponential_families import Distribution
from rlike.numerics.threads import inner

_THETA_TOLERANCE = sys.float_info.epsilon**0.25


class NegativeBinomialResponse(Distribution):
    """Counts of variance mu + mu^2 / theta."""

    upper_bound = math.inf
    estimates_scale = False

    def __init__(self, theta: float) -> None:
        self.theta = theta

    def variance(self, mu: Floats) -> Floats:
        return mu + mu * mu / self.theta

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        # As in R, a response between 0 and 1 counts as 1 in the first logarithm.
        shrinkage = (y + self.theta) * np.log1p((y - mu) / (mu + self.theta))
        deviance: Floats = 2 * (y * np.log(np.maximum(y, 1) / mu) - shrinkage)
        return deviance

    def log_likelihood(
        self, y: Floats, mu: Floats, weights: Floats, deviance: float, trials: Floats | None
    ) -> float:
        counts, totals = tally(y, weights)
        ways = gammaln(counts + self.theta) - gammaln(self.theta) - gammaln(counts + 1)
        return float(totals @ ways) + self.kernel(y, mu, weights)

    def kernel(self, y: Floats, mu: Floats, weights: Floats) -> float:
        """The part of the log-likelihood that depends on the means."""
        odds = mu / self.theta
        return float(inner(weights, y * np.log(odds) - (y + self.theta) * np.log1p(odds)))

    def start(self, y: Floats, weights: Floats) -> Floats:
        means: Floats = y + (y == 0) / 6
        return means


def tally(y: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The distinct counts and the weight of each, which spare most calls of gamma functions."""
    codes, counts = pd.factorize(y)
    return counts, np.bincount(codes, weights).astype(float)


class Shape(NamedTuple):
    """An estimate of theta, and R's words for anything that went wrong with it."""

    theta: float
    standard_error: float
    trouble: str | None


def estimate_shape(y: Floats, mu: Floats, weights: Floats, limit: int) -> Shape:
    """Newton's method on the likelihood, from a moment estimate. Use with NumPy's warnings off."""
    counts, totals = tally(y, weights)
    theta, information = weights.sum() / inner(weights, np.square(y / mu - 1)), np.nan
    for _ in range(limit - 1):
        theta = abs(theta)
        inverse = 1 / (mu + theta)
        excess = (y - mu) * inverse
        score = totals @ (digamma(theta + counts) - digamma(theta))
        score -= inner(weights, np.log1p(mu / theta) + excess)
        information = totals @ (polygamma(1, theta) - polygamma(1, theta + counts))
        information -= inner(weights, (mu / theta + excess) * inverse)
        theta += (step := score / information)
        if not abs(step) > _THETA_TOLERANCE:
            trouble = None
            break
    else:
        trouble = "iteration limit reached"
    if theta < 0:
        theta, trouble = 0.0, "estimate truncated at zero"
    return Shape(float(theta), float(np.sqrt(np.divide(1, information))), trouble)
