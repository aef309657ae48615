"""What a generalised linear model is, wherever its rows are."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

from rlike.arrays import Floats, Ints
from rlike.errors import RlikeError, listed, warn
from rlike.formulas.frame import ModelFrame, as_numbers
from rlike.models.call import ModelCall
from rlike.models.families import Family, as_family, glm_control
from rlike.models.fit_text import coefficient_lines, omitted_lines
from rlike.models.glm_response import glm_response, is_binary
from rlike.models.protocols import Factored
from rlike.models.submodels import Submodel
from rlike.numerics.exponential_families import BernoulliResponse, BinomialResponse
from rlike.numerics.irls import Ending, Outcome, Problem
from rlike.numerics.links import EPSILON, LINKS
from rlike.printing.numbers import format_number, signif
from rlike.printing.options import summary_digits
from rlike.syntax.tree import Tilde
from rlike.values.from_python import to_vector

#: The rank tolerance of the regression in a score test.
SCORE_TOL = 1e-11


def glm_problem(
    frame: ModelFrame, family: Family, control: Mapping[str, float], *, has_start: bool
) -> Problem:
    """The problem on the rows of a frame. Use inside `quiet()`."""
    y, weights, trials = glm_response(frame, family, has_start)
    offset = 0.0 if frame.offset is None else frame.offset
    distribution, link = family.distribution, LINKS[family.link]
    if isinstance(distribution, BinomialResponse) and link.gives_shares and is_binary(y):
        distribution = BernoulliResponse()
    limits = control["epsilon"], int(control["maxit"])
    return Problem(y, weights, trials, offset, distribution, link, *limits)


class Generalised(Factored):
    """The abstract members are all that it asks of the rows."""

    KIND = "generalised linear models"
    is_linear = False
    standardised_types = ("deviance", "pearson")
    term_tests = ("none", "Rao", "LRT", "Chisq", "F")
    iter: int
    converged: bool
    boundary: bool

    @abstractmethod
    def submodel(self, columns: Ints) -> Submodel:
        """The same response, family and offset on some of the columns."""

    @abstractmethod
    def holding(self, column: int, value: float, last: Submodel | None) -> Submodel:
        """The fit with one coefficient fixed, begun from the `last` such fit or else this one."""

    @abstractmethod
    def rao_score(self, columns: Ints, smaller: Submodel, *, centred: bool) -> float:
        """What some columns explain of the working residuals of a smaller model."""

    @abstractmethod
    def unsolved(self, formula: Tilde) -> Self:
        """A fit with another formula's rows and columns, good only for fitting some of them."""

    @abstractmethod
    def working_squares(self) -> float:
        """The sum of the squared working residuals, times the weights of the last step."""

    @abstractmethod
    def constant_deviance(self) -> tuple[float, bool]:
        """The null deviance, and whether the search for it converged."""

    @abstractmethod
    def fitted_log_likelihood(self) -> float:
        """The distribution's log-likelihood at the fitted means."""

    def _configure(self, call: ModelCall) -> None:
        self.family = self._family(call)
        settings = {name: call[name] for name in ("epsilon", "maxit") if call[name] is not None}
        if settings and call["control"] is not None:
            raise RlikeError(f"give {listed(settings)} inside 'control', or leave 'control' out")
        settings = settings if call["control"] is None else call["control"]
        if not (isinstance(settings, Mapping) and settings.keys() <= {"epsilon", "maxit"}):
            raise RlikeError(f"'control' takes a dict of epsilon and maxit, not {settings!r}")
        self.control = glm_control(**settings)

    def _family(self, call: ModelCall) -> Family:
        return as_family(call["family"])

    def _start(self, start: object) -> Floats | None:
        if start is None:
            return None
        values, names = as_numbers(to_vector(start, "start"), "start"), self.design.column_names
        if values.shape != (len(names),):
            raise RlikeError(
                f"length of 'start' should equal {len(names)} and correspond to initial coefs"
                f" for {listed(names, 12)}"
            )
        return values

    def _warn_of(self, end: Outcome | Ending[Any], least_mean: float, most_mean: float) -> None:
        """R's warnings about where a search stopped."""
        if not end.converged:
            warn("glm.fit: algorithm did not converge")
        if end.boundary and len(end.solution.shift):
            warn("glm.fit: algorithm stopped at boundary value")
        edge = 10 * EPSILON
        if self.family.family == "binomial" and (least_mean < edge or most_mean > 1 - edge):
            warn("glm.fit: fitted probabilities numerically 0 or 1 occurred")
        if self.family.family == "poisson" and least_mean < edge:
            warn("glm.fit: fitted rates numerically 0 occurred")

    @property
    def n_parameters(self) -> int:
        """The coefficients, and any dispersion."""
        return self.rank + self.family.has_free_dispersion

    def log_likelihood(self) -> tuple[float, int, int]:
        return self.n_parameters - self.aic / 2, self.n_parameters, self.frame.n_rows

    def extract_aic(self, scale: float, k: float) -> tuple[int, float]:
        edf = self.frame.n_rows - self.df_residual
        return edf, self.aic + (k - 2) * edf

    @property
    def test_df(self) -> float:
        return math.inf

    @property
    def has_fixed_dispersion(self) -> bool:
        return self.family.has_fixed_dispersion

    @property
    def dispersion(self) -> float:
        """1, or Pearson's estimate."""
        if self.has_fixed_dispersion or not self.df_residual:
            return 1.0 if self.has_fixed_dispersion else math.nan
        if self.n_active < self.frame.n_rows:
            warn("observations with zero weight not used for calculating dispersion")
        return self.working_squares() / self.df_residual

    @cached_property
    def null_deviance(self) -> float:
        """The deviance with only the offset and any intercept."""
        deviance, converged = self.constant_deviance()
        if not converged:
            warn("fitting to calculate the null deviance did not converge -- increase 'maxit'?")
        return deviance

    @property
    def df_null(self) -> int:
        """The degrees of freedom of the null deviance."""
        return self.n_active - self.frame.terms.intercept

    @cached_property
    def aic(self) -> float:
        """Akaike's information criterion, or NaN for a quasi family."""
        if self.family.is_quasi:
            return math.nan
        n_parameters = self.rank + self.family.distribution.estimates_scale
        return 2 * (n_parameters - self.fitted_log_likelihood())

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        digits = summary_digits(digits)
        null, residual, aic = (
            format_number(signif(x, digits)) for x in (self.null_deviance, self.deviance, self.aic)
        )
        first, *rest = self.call.lines()
        return [
            "",
            f"Call:  {first}",
            *rest,
            "",
            *coefficient_lines(self, digits),
            *[""] * (1 + (not self.design.column_names)),
            f"Degrees of Freedom: {self.df_null} Total (i.e. Null);  {self.df_residual} Residual",
            *omitted_lines(self),
            f"Null Deviance:\t    {null} ",
            f"Residual Deviance: {residual} \tAIC: {self.aic_text(aic)}",
        ]

    def aic_text(self, formatted: str) -> str:
        """R's AIC is NA, and not NaN, for a quasi family."""
        return "NA" if self.family.is_quasi else formatted
