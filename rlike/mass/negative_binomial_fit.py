"""Fitting a negative binomial model, whose shape is estimated too, and its summary and tests."""

import math
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from rlike.arrays import Floats
from rlike.caller.scope import Scope
from rlike.dispatch import method
from rlike.errors import RlikeError, warn
from rlike.formulas.variables import Variables
from rlike.mass.negative_binomial import negative_binomial
from rlike.models.call import ModelCall
from rlike.models.families import Family, poisson
from rlike.models.fit import Fit, needs
from rlike.models.generalised import GeneralisedFit
from rlike.models.glm_summary import GlmSummary
from rlike.models.printed_frame import PrintedFrame, lines_with_blanks
from rlike.numerics.distributions import chi_squared_upper_tail
from rlike.numerics.irls import Outcome
from rlike.numerics.negative_binomial import NegativeBinomialResponse, Shape, estimate_shape
from rlike.printing.numbers import format_number, r_round, signif
from rlike.stats.anova import deviance_anova
from rlike.stats.comparable_models import comparable
from rlike.syntax import tree
from rlike.syntax.deparse import deparse


class NegativeBinomialFit(GeneralisedFit, offers=[GeneralisedFit]):
    """The coefficients and theta are estimated in turn (Venables and Ripley 2002, section 7.4)."""

    KIND = "negative binomial models"
    shape: Shape

    def __init__(self, call: ModelCall, source: Variables) -> None:
        super().__init__(call, source)
        #: The call as it was made. Starting from the estimate would give other last digits.
        self.given_call = call
        self.call = _with_estimate(call, signif(self.shape.theta, 10))

    def _family(self, call: ModelCall) -> Family:
        theta, link = call["init_theta"], call["link"] or "log"
        return poisson(link) if theta is None else negative_binomial(theta, link)

    def _fitted(self, start: Floats | None) -> Outcome:
        outcome = super()._fitted(start)
        y, weights = self.problem.y, self.problem.weights
        self.shape = self._shape(outcome)
        for _ in range(self.problem.maxit):
            before, used = outcome, self.shape.theta
            self.family = negative_binomial(used, self.family.link)
            self.problem = replace(self.problem, distribution=self.family.distribution)
            outcome = self.fit_columns(self._matrix, eta=before.point.eta)
            # R's theta lags a step behind the means, which decides the last digits that it prints.
            self.shape = self._shape(before)
            counts = NegativeBinomialResponse(self.shape.theta)
            old, new = (counts.kernel(y, each.point.mu, weights) for each in (before, outcome))
            moved = abs(self.shape.theta - used) + abs(new - old) / math.sqrt(len(y))
            if moved <= self.problem.epsilon:
                return outcome
        warn(trouble := "alternation limit reached")
        self.shape = self.shape._replace(trouble=trouble)
        return outcome

    def _shape(self, outcome: Outcome) -> Shape:
        problem = self.problem
        shape = estimate_shape(problem.y, outcome.point.mu, problem.weights, problem.maxit)
        if not 0 < shape.theta < math.inf:
            raise RlikeError(
                "theta cannot be estimated: the counts vary too little, or are all zero."
                " Try glm with family=poisson"
            )
        if shape.trouble:
            warn(shape.trouble)
        return shape

    @property
    def has_fixed_dispersion(self) -> bool:
        return True

    @property
    def n_parameters(self) -> int:
        return self.rank + 1

    @property
    def twice_log_likelihood(self) -> float:
        """At the last estimate of theta."""
        counts, problem = NegativeBinomialResponse(self.shape.theta), self.problem
        return 2 * counts.log_likelihood(problem.y, self.rows.fitted, problem.weights, 0, None)

    @cached_property
    def aic(self) -> float:
        return 2 * self.n_parameters - self.twice_log_likelihood

    def extract_aic(self, scale: float, k: float) -> tuple[int, float]:
        edf = self.frame.n_rows - self.df_residual
        return edf, k * edf - self.twice_log_likelihood


def _with_estimate(call: ModelCall, theta: float) -> ModelCall:
    """R adds theta to the call, where `update` starts from it, and then any missing link."""
    last = sorted(("init_theta", "link"), key=lambda name: name not in call.written)
    defaults = {k: x for k, x in call.defaults.items() if k not in last} | dict.fromkeys(last)
    call = call.with_arguments(Scope(), init_theta=theta)
    return replace(call, defaults=defaults, written={"link": tree.Name("log"), **call.written})


@method("summary", NegativeBinomialFit)
class NegativeBinomialSummary(GlmSummary):
    """MASS's `summary.negbin`: that of a glm, with `theta`, `SE_theta` and `twologlik`."""

    _FIELDS = (*GlmSummary._FIELDS, "theta", "SE_theta", "twologlik")

    def __init__(
        self, fit: NegativeBinomialFit, dispersion: float | None = None, correlation: bool = False
    ) -> None:
        super().__init__(fit, dispersion, correlation)
        self.theta, self.SE_theta, self._trouble = fit.shape
        self.twologlik = fit.twice_log_likelihood

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        error = self.SE_theta
        decimals = max(2 - math.floor(math.log10(error)), 0) if 0 < error < math.inf else 0
        theta, error_text, twice = (
            format_number(r_round(x, places), nsmall=decimals)
            for x, places in ((self.theta, decimals), (error, decimals), (self.twologlik, 3))
        )
        return [
            *super().lines(digits, signif_stars),
            "",
            f"              Theta:  {theta} ",
            f"          Std. Err.:  {error_text} ",
            *[f"Warning while fitting theta: {self._trouble} "] * bool(self._trouble),
            "",
            f" 2 x log-likelihood:  {twice} ",
        ]


class LikelihoodRatios(PrintedFrame):
    """The comparison of several negative binomial models."""

    _metadata = ["heading"]  # noqa: RUF012
    heading: tuple[str, ...] = ()

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return [*"\n".join(self.heading).split("\n"), *lines_with_blanks(self, digits)]


@method("anova", NegativeBinomialFit)
def _anova(first: NegativeBinomialFit, *others: Fit, test: str | bool | None = True) -> Any:
    if not others:
        warn("tests made without re-estimating 'theta'")
        return deviance_anova(first, test=test)
    if test not in (True, "Chisq"):
        warn("only Chi-squared LR tests are implemented")
    fits = comparable([first, *(needs(x, NegativeBinomialFit, "anova") for x in others)])
    fits.sort(key=lambda fit: -fit.df_residual)
    twice = [fit.twice_log_likelihood for fit in fits]
    dfs, gains = [a.df_residual - b.df_residual for a, b in pairwise(fits)], np.diff(twice).tolist()
    columns = {
        "Model": [deparse(fit.frame.terms.formula.right) for fit in fits],
        "theta": [fit.shape.theta for fit in fits],
        "Resid. df": [fit.df_residual for fit in fits],
        "   2 x log-lik.": twice,
        "Test": ["", *(f"{i} vs {i + 1}" for i in range(1, len(fits)))],
        "   df": [math.nan, *dfs],
        "LR stat.": [math.nan, *gains],
        "Pr(Chi)": [math.nan, *map(chi_squared_upper_tail, gains, dfs)],
    }
    table = LikelihoodRatios(pd.DataFrame(columns, pd.RangeIndex(1, len(fits) + 1)))
    table.heading = (
        "Likelihood ratio tests of Negative Binomial Models\n",
        f"Response: {first.frame.terms.variable_labels[0]}",
    )
    return table
