"""R's families for `glm`, and `glm_control`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.errors import RlikeError, as_count, as_number, did_you_mean
from rlike.models.call import Spelled
from rlike.numerics import exponential_families as distributions
from rlike.numerics.links import LINKS
from rlike.printing.printable import Printable
from rlike.values.array import RArray

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result", bound=Spelled)


def spelled(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Let the result remember how it was asked for, since R shows that in the Call line."""

    @wraps(function)
    def remembering(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        result = function(*args, **kwargs)
        vars(result)["spelling"] = function.__name__, args, kwargs
        return result

    return remembering


@dataclass(frozen=True, repr=False)
class Family(Printable, Spelled):
    """A response distribution and a link. `family` and `link` are R's names for them."""

    _FIELDS = ("family", "link", "linkfun", "linkinv", "variance", "mu_eta")

    family: str
    link: str
    distribution: distributions.Distribution = field(compare=False)
    #: The name of a `quasi` family's variance.
    varfun: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.link, str) or self.link not in LINKS:
            raise RlikeError(f"{self.link!r} link not recognised: the links are {', '.join(LINKS)}")

    @property
    def has_fixed_dispersion(self) -> bool:
        """Whether the dispersion is 1 and not estimated."""
        return self.family in ("binomial", "poisson")

    @property
    def is_quasi(self) -> bool:
        """Whether it has a variance and no likelihood."""
        return self.family.startswith("quasi")

    @property
    def has_free_dispersion(self) -> bool:
        """Whether the dispersion is a parameter. R's negative binomial has neither kind."""
        return self.is_quasi or self.distribution.estimates_scale

    def linkfun(self, mu: Any) -> Any:
        """The link function."""
        return elementwise(LINKS[self.link].eta, mu)

    def linkinv(self, eta: Any) -> Any:
        """The inverse of the link function."""
        return elementwise(LINKS[self.link].mu, eta)

    def mu_eta(self, eta: Any) -> Any:
        """The derivative of the inverse link."""
        return elementwise(LINKS[self.link].slope, eta)

    def variance(self, mu: Any) -> Any:
        """The variance as a function of the mean."""
        return elementwise(self.distribution.variance, mu)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return ["", f"Family: {self.family} ", f"Link function: {self.link} ", ""]


def elementwise(function: Callable[[Floats], Floats], x: Any) -> Any:
    """A function of an array, applied to a number or a vector whose labels it keeps."""
    with quiet():
        values = function(np.array(x, dtype=float, ndmin=1))
    if isinstance(x, pd.Series):
        return pd.Series(values, x.index)
    if isinstance(x, RArray) and x.ndim:
        return RArray(values).carrying(x.layout)
    return values if np.ndim(x) else values.item()


@spelled
def gaussian(link: str = "identity") -> Family:
    """R's `gaussian` family: a normal response, of constant variance.

    Parameters
    ----------
    link : str
        Usually "identity", "log" or "inverse".

    Returns
    -------
    Family
        The `family` for `glm`. Its fields include `family`, `link` and `linkinv`.

    Examples
    --------
    >>> rprint(coef(glm("mpg ~ wt", gaussian(link="log"), data("mtcars"))))
    (Intercept)          wt
      3.9051943  -0.2935783
    """
    return Family("gaussian", link, distributions.GaussianResponse())


@spelled
def binomial(link: str = "logit") -> Family:
    """R's `binomial` family: successes in trials, of variance mu * (1 - mu).

    Parameters
    ----------
    link : str
        Usually "logit", "probit", "cauchit", "cloglog" or "log".

    Returns
    -------
    Family
        The `family` for `glm`. Its fields include `family`, `link` and `linkinv`.

    Examples
    --------
    >>> rprint(coef(glm("am ~ wt", binomial(link="probit"), data("mtcars"))))
    (Intercept)          wt
       6.726408   -2.257763
    """
    return Family("binomial", link, distributions.BinomialResponse())


@spelled
def quasibinomial(link: str = "logit") -> Family:
    """R's `quasibinomial` family: as `binomial`, but the dispersion is estimated.

    Parameters
    ----------
    link : str
        Usually "logit", "probit", "cauchit", "cloglog" or "log".

    Returns
    -------
    Family
        The `family` for `glm`. Its fields include `family`, `link` and `linkinv`.

    Examples
    --------
    >>> rprint(coef(glm("am ~ wt", quasibinomial, data("mtcars"))))
    (Intercept)          wt
       12.04037    -4.02397
    """
    return Family("quasibinomial", link, distributions.BinomialResponse())


@spelled
def poisson(link: str = "log") -> Family:
    """R's `poisson` family: counts, of variance mu.

    Parameters
    ----------
    link : str
        Usually "log", "identity" or "sqrt".

    Returns
    -------
    Family
        The `family` for `glm`. Its fields include `family`, `link` and `linkinv`.

    Examples
    --------
    >>> rprint(coef(glm("carb ~ wt", poisson, data("mtcars"))))
    (Intercept)          wt
      0.2391487   0.2385935
    """
    return Family("poisson", link, distributions.PoissonResponse())


@spelled
def quasipoisson(link: str = "log") -> Family:
    """R's `quasipoisson` family: as `poisson`, but the dispersion is estimated.

    Parameters
    ----------
    link : str
        Usually "log", "identity" or "sqrt".

    Returns
    -------
    Family
        The `family` for `glm`. Its fields include `family`, `link` and `linkinv`.

    Examples
    --------
    >>> rprint(coef(glm("carb ~ wt", quasipoisson, data("mtcars"))))
    (Intercept)          wt
      0.2391487   0.2385935
    """
    return Family("quasipoisson", link, distributions.PoissonResponse())


@spelled
def Gamma(link: str = "inverse") -> Family:
    """R's `Gamma` family: a positive response, of variance proportional to mu^2.

    Parameters
    ----------
    link : str
        Usually "inverse", "identity" or "log".

    Returns
    -------
    Family
        The `family` for `glm`. Its fields include `family`, `link` and `linkinv`.

    Examples
    --------
    >>> rprint(coef(glm("mpg ~ wt", Gamma(link="log"), data("mtcars"))))
    (Intercept)          wt
      3.8318560  -0.2690146
    """
    return Family("Gamma", link, distributions.GammaResponse())


@spelled
def inverse_gaussian(link: str = "1/mu^2") -> Family:
    """R's `inverse.gaussian` family: a positive response, of variance proportional to mu^3.

    Parameters
    ----------
    link : str
        Usually "1/mu^2", "inverse", "identity" or "log".

    Returns
    -------
    Family
        The `family` for `glm`. Its fields include `family`, `link` and `linkinv`.

    Examples
    --------
    >>> rprint(coef(glm("mpg ~ wt", inverse_gaussian(link="log"), data("mtcars"))))
    (Intercept)          wt
      3.7895121  -0.2563364
    """
    return Family("inverse.gaussian", link, distributions.InverseGaussianResponse())


_VARIANCES: dict[str, Callable[[], distributions.Distribution]] = {
    "mu(1-mu)": distributions.BinomialResponse,
    "mu": distributions.PoissonResponse,
    "mu^2": distributions.GammaResponse,
    "mu^3": distributions.InverseGaussianResponse,
    "constant": distributions.GaussianResponse,
}


@spelled
def quasi(link: str = "identity", variance: str = "constant") -> Family:
    """R's `quasi` family: any link and variance, with the dispersion estimated and no likelihood.

    Parameters
    ----------
    link : str
        Any of the links of the other families.
    variance : str
        "constant", "mu(1-mu)", "mu", "mu^2" or "mu^3".

    Returns
    -------
    Family
        The `family` for `glm`. Its fields include `family`, `link`, `varfun` and `linkinv`.

    Examples
    --------
    >>> rprint(coef(glm("breaks ~ wool", quasi("log", "mu^2"), data("warpbreaks"))))
    (Intercept)       woolB
      3.4351812  -0.2059884
    """
    if (varfun := str(variance).replace(" ", "")) not in _VARIANCES:
        choices = ", ".join(f'"{name}"' for name in _VARIANCES)
        raise RlikeError(f"'variance' \"{variance}\" is invalid: possible values are {choices}")
    return Family("quasi", link, distributions.QuasiResponse(_VARIANCES[varfun]()), varfun)


_FAMILIES = {
    maker.__name__: maker
    for maker in (
        gaussian,
        binomial,
        quasibinomial,
        poisson,
        quasipoisson,
        Gamma,
        inverse_gaussian,
        quasi,
    )
}


def as_family(family: object) -> Family:
    """A family from its function, a call of that function, or its name."""
    if isinstance(family, Family):
        return family
    if not (family is None or callable(family) or isinstance(family, str)):
        raise RlikeError(
            f"'family' not recognized: it is a {type(family).__name__}. The family comes before"
            " the data, so write data="
        )
    name = str(getattr(family, "__name__", family or "gaussian")).replace(".", "_")
    if name not in _FAMILIES:
        hint = did_you_mean(name, _FAMILIES) or f": the families are {', '.join(_FAMILIES)}"
        raise RlikeError(f"'family' not recognized{hint}")
    return _FAMILIES[name]()


class Control(dict[str, float], Spelled):
    """The settings of `glm_control`."""


@spelled
def glm_control(epsilon: float = 1e-8, maxit: float = 25) -> Control:
    """R's `glm.control`: when the iterations of `glm` stop.

    Parameters
    ----------
    epsilon : float
        They have converged when |change in deviance| / (|deviance| + 0.1) is below this.
    maxit : int
        The most iterations.

    Returns
    -------
    dict
        The two settings, for the `control` of `glm`.

    Examples
    --------
    >>> glm("am ~ wt", binomial, data("mtcars"), control=glm_control(epsilon=0.01)).iter
    4
    """
    if not as_number(epsilon, "epsilon") > 0:
        raise RlikeError("value of 'epsilon' must be > 0")
    if not as_number(maxit, "maxit") > 0:
        raise RlikeError("maximum number of iterations must be > 0")
    return Control(epsilon=epsilon, maxit=as_count(maxit, "maxit"))
