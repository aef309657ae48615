"""The variance, deviance and likelihood of each response distribution."""

import math
from abc import ABC, abstractmethod

import numpy as np
from scipy import special

from rlike.arrays import Floats
from rlike.numerics.threads import inner


class Distribution(ABC):
    """A distribution of `y` about its mean `mu`."""

    #: Means lie strictly between 0 and this. None is no limit on either side.
    upper_bound: float | None = None
    #: Whether its likelihood has a dispersion among the parameters.
    estimates_scale = True
    #: Whether that is estimated as the deviance over the total weight, and not over the rows.
    counts_weights = True

    @abstractmethod
    def variance(self, mu: Floats) -> Floats:
        """The variance over the dispersion."""

    @abstractmethod
    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        """Each row's deviance at weight one."""

    @abstractmethod
    def log_likelihood(
        self, y: Floats, mu: Floats, weights: Floats, deviance: float, trials: Floats | None
    ) -> float:
        """As R reports it, with any dispersion estimated as the mean deviance."""

    def start(self, y: Floats, weights: Floats) -> Floats:
        """The means that iteration starts from."""
        return y

    def is_valid(self, mu: Floats) -> bool:
        """Whether every mean is possible."""
        return self.upper_bound is None or bool(mu.min() > 0 and mu.max() < self.upper_bound)


def _y_log_ratio(y: Floats, mu: Floats) -> Floats:
    """y log(y / mu), which is 0 at y = 0. SciPy's `rel_entr` takes ten times as long."""
    is_zero = y == 0
    ratio: Floats = y + is_zero
    ratio /= mu + is_zero
    np.log(ratio, out=ratio)
    ratio *= y
    return ratio


class GaussianResponse(Distribution):
    """The normal distribution."""

    counts_weights = False

    def variance(self, mu: Floats) -> Floats:
        return np.ones_like(mu)

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        return (y - mu) ** 2

    def log_likelihood(
        self, y: Floats, mu: Floats, weights: Floats, deviance: float, trials: Floats | None
    ) -> float:
        n = len(y)
        return float(np.log(weights).sum() - n * (np.log(2 * math.pi * deviance / n) + 1)) / 2


class BinomialResponse(Distribution):
    """Shares of successes. The trials are the weights, unless they were given as counts."""

    upper_bound = 1
    estimates_scale = False

    def variance(self, mu: Floats) -> Floats:
        return mu * (1.0 - mu)

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        return 2 * (_y_log_ratio(y, mu) + _y_log_ratio(1 - y, 1 - mu))

    def log_likelihood(
        self, y: Floats, mu: Floats, weights: Floats, deviance: float, trials: Floats | None
    ) -> float:
        if trials is None:
            trials = weights
        n, k = trials.round(), (trials * y).round()
        density = k * np.log(mu) + (n - k) * np.log1p(-mu)
        if n.max() > 1:
            density -= np.log1p(n) + special.betaln(k + 1, n - k + 1)
        return float(inner(np.where(trials > 0, weights / trials, 0), density))

    def start(self, y: Floats, weights: Floats) -> Floats:
        return (weights * y + 0.5) / (weights + 1)


class BernoulliResponse(BinomialResponse):
    """A binomial whose every `y` is 0 or 1, and whose every mean is between."""

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        chance = y - 1.0
        chance += mu
        np.log(np.abs(chance, out=chance), out=chance)
        chance *= -2.0
        return chance


class PoissonResponse(Distribution):
    """Counts."""

    upper_bound = math.inf
    estimates_scale = False

    def variance(self, mu: Floats) -> Floats:
        return mu

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        return 2 * (_y_log_ratio(y, mu) - (y - mu))

    def log_likelihood(
        self, y: Floats, mu: Floats, weights: Floats, deviance: float, trials: Floats | None
    ) -> float:
        if not is_whole(y, 1e-7):
            return -math.inf
        return float(inner(weights, y * np.log(mu) - mu - special.gammaln(y + 1)))

    def start(self, y: Floats, weights: Floats) -> Floats:
        return y + 0.1


class GammaResponse(Distribution):
    """Positive values with a constant coefficient of variation."""

    upper_bound = math.inf

    def variance(self, mu: Floats) -> Floats:
        return mu * mu

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        return 2 * ((y - mu) / mu - np.log(y / mu))

    def log_likelihood(
        self, y: Floats, mu: Floats, weights: Floats, deviance: float, trials: Floats | None
    ) -> float:
        shape = weights.sum() / deviance
        scaled = shape * y / mu
        return float(
            inner(weights, shape * np.log(scaled) - scaled - np.log(y) - special.gammaln(shape))
        )


class InverseGaussianResponse(Distribution):
    """Positive values whose variance grows as the cube of the mean."""

    def variance(self, mu: Floats) -> Floats:
        return mu * mu * mu

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        return (y - mu) ** 2 / (y * mu * mu)

    def log_likelihood(
        self, y: Floats, mu: Floats, weights: Floats, deviance: float, trials: Floats | None
    ) -> float:
        n = weights.sum()
        logs = inner(weights, np.log(y))
        return float(n * (1 + np.log(2 * math.pi * deviance / n)) + 3 * logs) / -2


class QuasiResponse(Distribution):
    """Another distribution's variance, for a response that may lie at the edge of its range."""

    def __init__(self, like: Distribution) -> None:
        self.like, self.upper_bound = like, like.upper_bound

    def variance(self, mu: Floats) -> Floats:
        return self.like.variance(mu)

    def unit_deviance(self, y: Floats, mu: Floats) -> Floats:
        deviance = self.like.unit_deviance(y, mu)
        if isinstance(self.like, GammaResponse):  # It is infinite at zero, where R takes this.
            return np.where(y == 0, np.maximum(2 * (np.log(mu) - 1), 0), deviance)
        return deviance

    def log_likelihood(
        self, y: Floats, mu: Floats, weights: Floats, deviance: float, trials: Floats | None
    ) -> float:
        return math.nan

    def start(self, y: Floats, weights: Floats) -> Floats:
        if isinstance(self.like, GaussianResponse):
            return y
        return y.clip(0.001, 0.999) if self.upper_bound == 1 else y + 0.1 * (y == 0)


def is_whole(values: Floats, tolerance: float) -> bool:
    """Whether every value is a count, but for rounding."""
    return bool(np.abs(values - values.round()).max(initial=0) <= tolerance)
