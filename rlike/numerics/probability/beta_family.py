"""The distributions whose areas are incomplete beta ratios."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from scipy import special

from rlike.arrays import Floats
from rlike.errors import RlikeError
from rlike.numerics.probability.elementary import Normal
from rlike.numerics.probability.gamma_family import Gamma
from rlike.numerics.probability.law import Law, is_whole, replaced
from rlike.numerics.probability.logarithms import (
    beta_tail,
    beta_term,
    binomial_term,
    far_beta_tail,
)

#: The two shapes, the upper limit of the integral, and 1 less that limit.
_Ratio: TypeAlias = tuple[Floats, Floats, Floats, Floats]


class _ByBetaRatio(Law):
    low = 0.0

    @abstractmethod
    def _lower_ratio(self, x: Floats) -> _Ratio: ...

    def _ratio(self, x: Floats, lower: bool) -> _Ratio:
        a, b, limit, rest = self._lower_ratio(x)
        return (a, b, limit, rest) if lower else (b, a, rest, limit)

    def _tail(self, x: Floats, lower: bool) -> Floats:
        return beta_tail(*self._ratio(x, lower))

    def _far_log_tail(self, x: Floats, lower: bool) -> Floats:
        return far_beta_tail(*self._ratio(x, lower))


class Beta(_ByBetaRatio):
    """With two shapes."""

    high = 1.0

    def __init__(self, a: Floats, b: Floats) -> None:
        self.a, self.b, self.invalid = a, b, (a < 0) | (b < 0) | ((a == 0) & (b == 0))
        self.is_certain = np.isinf(np.log(a)) | np.isinf(np.log(b))
        self.point = (np.sign(np.where(a == b, 0, a - b)) + 1) / 2

    def _lower_ratio(self, x: Floats) -> _Ratio:
        return self.a, self.b, x, 1 - x

    def _log_density(self, x: Floats) -> Floats:
        a, b = self.a, self.b
        at_end = special.xlogy(a - 1, x) + special.xlogy(b - 1, 1 - x) - special.betaln(a, b)
        inside = beta_term(a, b, x, 1 - x) - np.log(x * (1 - x))
        return replaced(inside, (x == 0) | (x == 1), at_end)

    def _inverse(self, p: Floats, lower: bool) -> Floats:
        return np.asarray((special.betaincinv if lower else special.betainccinv)(self.a, self.b, p))


class Binomial(_ByBetaRatio):
    """With a number of trials and a chance of success."""

    is_discrete = True

    def __init__(self, size: Floats, prob: Floats) -> None:
        self.size, self.prob = np.rint(size), prob
        self.invalid = ~is_whole(size) | (size < 0) | np.isinf(size) | (prob < 0) | (prob > 1)
        self.high = np.where(prob == 0, 0, self.size)
        self.is_certain, self.point = (self.high == 0) | (prob == 1), self.high

    def _lower_ratio(self, x: Floats) -> _Ratio:
        return self.size - x, x + 1, 1 - self.prob, self.prob

    def _log_density(self, x: Floats) -> Floats:
        size, prob = self.size, self.prob
        logs = replaced(binomial_term(x, size - x, prob, 1 - prob), x == size, size * np.log(prob))
        return replaced(logs, x == 0, size * np.log1p(-prob))


class NegativeBinomial(_ByBetaRatio):
    """The failures before `size` successes, given the chance of success or the mean."""

    is_discrete = True

    def __init__(self, size: Floats, prob: Floats | None = None, mu: Floats | None = None) -> None:
        if (prob is None) == (mu is None):
            raise RlikeError("give exactly one of 'prob' and 'mu'")
        self.size = size
        self.prob: Floats = size / (size + mu) if prob is None else prob  # type: ignore[operator]
        self.rest: Floats = 1 - self.prob if mu is None else mu / (size + mu)
        self.invalid = ~((size > 0) & (self.prob > 0) & (self.prob <= 1))
        self.is_certain = self.rest == 0

    def _lower_ratio(self, x: Floats) -> _Ratio:
        return self.size, x + 1, self.prob, self.rest

    def _log_density(self, x: Floats) -> Floats:
        size = self.size
        logs = binomial_term(size, x, self.prob, self.rest) - np.log1p(x / size)
        return replaced(logs, x == 0, size * np.log(self.prob))


class FisherF(_ByBetaRatio):
    """With two degrees of freedom. Where one is infinite, F or 1 / F has a gamma distribution."""

    point = 1.0

    def __init__(self, df1: Floats, df2: Floats) -> None:
        self.a, self.b, self.invalid = df1 / 2, df2 / 2, (df1 <= 0) | (df2 <= 0)
        self.is_certain = np.isinf(df1) & np.isinf(df2)

    def _lower_ratio(self, x: Floats) -> _Ratio:
        odds = x * (self.a / self.b)
        return (
            self.a,
            self.b,
            np.where(odds < 1, odds / (1 + odds), 1 / (1 + 1 / odds)),
            1 / (1 + odds),
        )

    def _with_limits(
        self, values: Floats, of_f: Callable[[Gamma], Floats], of_inverse: Callable[[Gamma], Floats]
    ) -> Floats:
        for infinite, shape, limit in (self.b, self.a, of_f), (self.a, self.b, of_inverse):
            if np.count_nonzero(where := np.isinf(infinite)):
                values = np.where(where, limit(Gamma(shape, 1 / shape)), values)
        return values

    def _log_density(self, x: Floats) -> Floats:
        logs = self._with_limits(
            beta_term(*self._lower_ratio(x)) - np.log(x),
            lambda law: law.density(x, True),
            lambda law: law.density(1 / x, True) - 2 * np.log(x),
        )
        return replaced(logs, x == 0, np.where(self.a == 1, 0, (1 - self.a) * np.inf))

    def _tail(self, x: Floats, lower: bool) -> Floats:
        return self._with_limits(
            super()._tail(x, lower),
            lambda law: law.probability(x, lower),
            lambda law: law.probability(1 / x, not lower),
        )

    def _far_log_tail(self, x: Floats, lower: bool) -> Floats:
        return self._with_limits(
            super()._far_log_tail(x, lower),
            lambda law: law.probability(x, lower, True),
            lambda law: law.probability(1 / x, not lower, True),
        )

    def _inverse(self, p: Floats, lower: bool) -> Floats:
        a, b = self.a, self.b
        share, rest = Beta(a, b)._inverse(p, lower), Beta(b, a)._inverse(p, not lower)
        return self._with_limits(
            share / rest * (b / a),
            lambda law: law.quantile(p, lower),
            lambda law: 1 / law.quantile(p, not lower),
        )


class StudentT(Law):
    """With degrees of freedom. Infinitely many give the normal."""

    def __init__(self, df: Floats) -> None:
        self.df, self.invalid = df, df <= 0

    def _with_limit(self, values: Floats, of_normal: Callable[[Normal], Floats]) -> Floats:
        if np.count_nonzero(where := np.isinf(self.df)):
            return np.where(where, of_normal(Normal(np.zeros(1), np.ones(1))), values)
        return values

    def _log_kernel(self, x: Floats) -> Floats:
        """log(df / (df + x^2)), safe from overflow."""
        return np.asarray(-np.logaddexp(0, 2 * np.log(np.abs(x)) - np.log(self.df)))

    def _log_density(self, x: Floats) -> Floats:
        half = self.df / 2
        peak = np.log(special.poch(half, 0.5) / np.sqrt(np.pi * self.df))
        logs = peak + (half + 0.5) * self._log_kernel(x)
        return self._with_limit(logs, lambda law: law.density(x, True))

    def _tail(self, x: Floats, lower: bool) -> Floats:
        areas = special.stdtr(self.df, x if lower else -x)
        if np.count_nonzero(far := (areas < 1e-100) | (np.abs(x) > 1e100) & (areas < 0.5)):
            areas = np.where(far, np.exp(self._far_log_tail(x, lower)), areas)
        return self._with_limit(areas, lambda law: law.probability(x, lower))

    def _far_log_tail(self, x: Floats, lower: bool) -> Floats:
        half, kernel = self.df / 2, self._log_kernel(x)
        # Where x^2 overflows, the first term of the series is all of it.
        first = half * kernel - np.log(half) - special.betaln(half, 0.5)
        whole = far_beta_tail(half, np.array([0.5]), np.exp(kernel), -np.expm1(kernel))
        logs = np.where(kernel < -100, first, whole) - np.log(2)
        return self._with_limit(logs, lambda law: law.probability(x, lower, True))

    def _inverse(self, p: Floats, lower: bool) -> Floats:
        tail = np.minimum(p, 1 - p)
        t = special.stdtrit(self.df, tail)
        # Older SciPy stops at nine digits, and Newton's step gives the rest.
        step = (special.stdtr(self.df, t) - tail) / np.exp(self._log_density(t))
        t = np.where(np.isfinite(step), t - step, t)
        if np.count_nonzero(huge := (np.abs(t) > 1e100) & (tail > 0)):  # SciPy's stops short.
            t = np.where(huge, self._searched(tail, lower=True, log=False), t)
        t = np.copysign(t, p - 0.5 if lower else 0.5 - p)
        return self._with_limit(replaced(t, p == 0.5, 0.0), lambda law: law.quantile(p, lower))
