"""Link functions. As in R, means are kept a rounding error away from the ends of their range."""

import math
import sys
from abc import ABC, abstractmethod

import numpy as np
from scipy import special

from rlike.arrays import Floats

EPSILON = sys.float_info.epsilon


class Link(ABC):
    """A map from the mean `mu` to the linear predictor `eta`."""

    #: Whether every mean that it gives is strictly between 0 and 1, and so valid for any family.
    gives_shares = False

    @abstractmethod
    def eta(self, mu: Floats) -> Floats:
        """The link itself."""

    @abstractmethod
    def mu(self, eta: Floats) -> Floats:
        """The inverse link."""

    @abstractmethod
    def slope(self, eta: Floats) -> Floats:
        """d mu / d eta."""

    def mu_and_slope(self, eta: Floats) -> tuple[Floats, Floats]:
        """Both, for the links in which they share their work."""
        return self.mu(eta), self.slope(eta)

    def is_valid(self, eta: Floats) -> bool:
        """Whether the inverse is defined at every `eta`."""
        return True


class _Identity(Link):
    def eta(self, mu: Floats) -> Floats:
        return mu

    def mu(self, eta: Floats) -> Floats:
        return eta

    def slope(self, eta: Floats) -> Floats:
        return np.ones_like(eta)


class _Power(Link):
    def __init__(self, exponent: float) -> None:
        self.exponent = exponent

    def eta(self, mu: Floats) -> Floats:
        return mu**self.exponent

    def mu(self, eta: Floats) -> Floats:
        return eta ** (1 / self.exponent)

    def slope(self, eta: Floats) -> Floats:
        return eta ** (1 / self.exponent - 1) / self.exponent

    def is_valid(self, eta: Floats) -> bool:
        in_range = eta != 0 if self.exponent == -1 else eta > 0
        return bool(in_range.all() and np.isfinite(eta).all())


class _Log(Link):
    def eta(self, mu: Floats) -> Floats:
        return np.log(mu)

    def mu(self, eta: Floats) -> Floats:
        return np.maximum(np.exp(eta), EPSILON)

    slope = mu

    def mu_and_slope(self, eta: Floats) -> tuple[Floats, Floats]:
        return (self.mu(eta),) * 2


class _Logit(Link):
    gives_shares = True
    _SATURATED = 30

    def eta(self, mu: Floats) -> Floats:
        return np.log(mu / (1 - mu))

    def mu(self, eta: Floats) -> Floats:
        return self.mu_and_slope(eta)[0]

    def slope(self, eta: Floats) -> Floats:
        return self.mu_and_slope(eta)[1]

    def mu_and_slope(self, eta: Floats) -> tuple[Floats, Floats]:
        odds = np.exp(eta)
        if not np.vdot(eta, eta) <= self._SATURATED**2:
            odds[eta < -self._SATURATED] = EPSILON
            odds[eta > self._SATURATED] = 1 / EPSILON
        total = odds + 1.0
        odds /= total
        return odds, np.divide(odds, total, out=total)


class _Probit(Link):
    gives_shares = True

    def eta(self, mu: Floats) -> Floats:
        return special.ndtri(mu)

    def mu(self, eta: Floats) -> Floats:
        bound = -float(special.ndtri(EPSILON))
        return special.ndtr(eta.clip(-bound, bound))

    def slope(self, eta: Floats) -> Floats:
        return np.maximum(np.exp(eta * eta / -2) / math.sqrt(2 * math.pi), EPSILON)


class _Cauchit(Link):
    gives_shares = True

    def eta(self, mu: Floats) -> Floats:
        return np.tan(math.pi * (mu - 0.5))

    def mu(self, eta: Floats) -> Floats:
        return (np.arctan2(1, -eta) / math.pi).clip(EPSILON, 1 - EPSILON)

    def slope(self, eta: Floats) -> Floats:
        return np.maximum(1 / (math.pi * (1 + eta * eta)), EPSILON)


class _ComplementaryLogLog(Link):
    gives_shares = True

    def eta(self, mu: Floats) -> Floats:
        return np.log(-np.log1p(-mu))

    def mu(self, eta: Floats) -> Floats:
        return (-np.expm1(-np.exp(eta))).clip(EPSILON, 1 - EPSILON)

    def slope(self, eta: Floats) -> Floats:
        return np.maximum(np.exp(eta - np.exp(eta)), EPSILON)


LINKS: dict[str, Link] = {
    "logit": _Logit(),
    "probit": _Probit(),
    "cauchit": _Cauchit(),
    "cloglog": _ComplementaryLogLog(),
    "identity": _Identity(),
    "log": _Log(),
    "sqrt": _Power(0.5),
    "inverse": _Power(-1),
    "1/mu^2": _Power(-2),
}
