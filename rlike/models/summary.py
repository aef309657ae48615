"""The summary of a linear model."""

from __future__ import annotations

import math
from functools import cached_property
from typing import ClassVar, cast

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.dispatch import method
from rlike.formulas.public import ModelTerms
from rlike.models.call import ModelCall
from rlike.models.fields import Abbreviable, NamedParts
from rlike.models.fit import Model, needs, offers
from rlike.models.fit_text import call_lines, coefficient_table_lines, omitted_lines
from rlike.models.labelled import Series, as_index, series, table
from rlike.models.linear import Linear, LinearFit
from rlike.models.protocols import Factored, Rows
from rlike.numerics.distributions import f_upper_tail, two_sided_p
from rlike.printing.coefficients import correlation_table
from rlike.printing.layout import named_vector
from rlike.printing.numbers import (
    format_g,
    format_number,
    format_numbers,
    format_pvalues,
    signif,
    zapsmall,
)
from rlike.printing.options import summary_digits
from rlike.printing.printable import Printable
from rlike.syntax import tree
from rlike.syntax.deparse import deparse

QUARTILE_NAMES = ("Min", "1Q", "Median", "3Q", "Max")


class CoefficientSummary(Printable, Abbreviable):
    """What the summaries of lm and glm share: a test of each coefficient, and their covariance."""

    _FIELDS: ClassVar[tuple[str, ...]] = (
        "call",
        "terms",
        "coefficients",
        "aliased",
        "df",
        "cov_unscaled",
        "correlation",
    )

    def __init__(self, fit: Factored, dispersion: float, df: float, correlation: bool) -> None:
        self._fit, self._has_correlation = fit, correlation
        estimates = fit.estimates
        with quiet():
            errors = fit.solution.unscaled_errors * math.sqrt(dispersion)
            ratios = estimates / errors
        self._table = np.array([estimates, errors, ratios, two_sided_p(ratios, df)]).T
        letter = "z" if math.isinf(df) else "t"
        self._headings = ("Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)")

    @property
    def call(self) -> ModelCall:
        """The call that made the fit."""
        return self._fit.call

    @property
    def terms(self) -> ModelTerms:
        """The expanded formula."""
        return Model(self._fit).terms

    @property
    def coefficients(self) -> pd.DataFrame:
        """Estimate, standard error, test statistic and p-value of each unaliased coefficient."""
        return table(self._table, self._fit.kept_names, self._headings)

    coef = coefficients

    @property
    def aliased(self) -> pd.Series[bool]:
        """Which coefficients are not defined because of singularities."""
        names = self._fit.design.column_names
        return pd.Series(~np.isin(np.arange(len(names)), self._fit.solution.kept), as_index(names))

    @property
    def df(self) -> np.ndarray[tuple[int], np.dtype[np.int_]]:
        """The rank, the residual degrees of freedom and the number of coefficients."""
        return np.array([self._fit.rank, self._fit.df_residual, len(self._fit.design.column_names)])

    @property
    def cov_unscaled(self) -> pd.DataFrame:
        """The inverse of X'WX."""
        names = self._fit.kept_names
        return table(self._fit.solution.unscaled_covariance, names, names)

    @property
    def correlation(self) -> pd.DataFrame | None:
        """The correlations of the estimates, if the summary was asked for them."""
        names = self._fit.kept_names
        return table(self._correlations(), names, names) if self._has_correlation else None

    @property
    def na_action(self) -> pd.Series[int] | None:
        """The rows dropped for a missing value, or None."""
        return Model(self._fit).na_action

    def _correlations(self) -> Floats:
        solution = self._fit.solution
        with quiet():
            # Scaled by the standard errors, so that they are NaN when those are, as in R.
            scale = self._table[:, 1] / self._table[:, 1] / solution.unscaled_errors
        rows: Floats = solution.inverse * scale[:, None]
        return rows @ rows.T

    def _table_lines(self, digits: int, signif_stars: bool | None) -> list[str]:
        return coefficient_table_lines(self._fit, self._headings, self._table, digits, signif_stars)

    def _correlation_lines(self, digits: int) -> list[str]:
        if not self._has_correlation or self._fit.rank < 2:
            return []
        body = correlation_table(self._fit.kept_names, self._correlations().tolist(), digits)
        return ["", "Correlation of Coefficients:", *body]


class LinearSummary(CoefficientSummary):
    """R's `summary.lm`. What R reads with `$` is an attribute, as in `s.r_squared`."""

    _FIELDS = (
        *CoefficientSummary._FIELDS,
        "residuals",
        "sigma",
        "r_squared",
        "adj_r_squared",
        "fstatistic",
        "weights",
    )

    _fit: Linear

    def __init__(self, fit: Linear, correlation: bool = False) -> None:
        super().__init__(fit, fit.dispersion, fit.df_residual, correlation)
        fit.warn_if_perfect()

    @property
    def sigma(self) -> float:
        """The residual standard error."""
        return math.sqrt(self._fit.dispersion)

    @property
    def residuals(self) -> Series:
        """The residuals, times the root of any weights."""
        fit = needs(self._fit, Rows, "residuals")
        return fit.frame.per_row(fit.rows.residuals("pearson"))

    resid = residuals

    @property
    def weights(self) -> Series | None:
        """The weights, or None."""
        weights = needs(self._fit, Rows, "weights").rows.prior_weights
        return None if weights is None else self._fit.frame.per_row(weights)

    @property
    def r_squared(self) -> float:
        """The share of variance explained, about zero if the formula has no intercept."""
        return self._explained[0]

    @property
    def adj_r_squared(self) -> float:
        """R squared, adjusted for the number of coefficients."""
        return self._explained[1]

    @property
    def fstatistic(self) -> Series | None:
        """The test of all coefficients but the intercept, or None if there are none."""
        if not self._df_model:
            return None
        numbers = np.array([self._explained[2], self._df_model, self._fit.df_residual])
        return series(numbers, ("value", "numdf", "dendf"))

    @property
    def _df_model(self) -> int:
        return self._fit.rank - self._fit.frame.terms.intercept

    @cached_property
    def _explained(self) -> tuple[float, float, float]:
        """R squared, adjusted R squared and F."""
        fit = self._fit
        if not self._df_model:
            return 0.0, 0.0, math.nan
        effects = fit.solution.shifted_effects[fit.frame.terms.intercept :]
        with quiet():
            explained = effects.dot(effects)
            share = explained / (explained + fit.deviance)
            adjusted = 1 - (1 - share) * (self._df_model + fit.df_residual) / fit.df_residual
            return float(share), float(adjusted), float(explained / self._df_model / fit.dispersion)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        digits = summary_digits(digits)
        sigma = format_number(signif(self.sigma, digits))
        return [
            *call_lines(self.call),
            *self._residual_lines(digits),
            "",
            *self._table_lines(digits, signif_stars),
            "",
            f"Residual standard error: {sigma} on {self._fit.df_residual} degrees of freedom",
            *(omitted_lines(self._fit) if self._fit.rank else ()),  # As in R.
            *self._explained_lines(digits),
            *self._correlation_lines(digits),
            "",
        ]

    def _residual_lines(self, digits: int) -> list[str]:
        fit = self._fit
        heading = "Weighted Residuals:" if fit.frame.has_unequal_weights else "Residuals:"
        if fit.df_residual > 5:
            cells = format_numbers(zapsmall(fit.residual_quartiles(), digits + 1), digits)
            return [heading, *named_vector(QUARTILE_NAMES, cells)]
        if fit.df_residual:
            labels, residuals = fit.listed_residuals()
            return [heading, *named_vector(labels, format_numbers(residuals, digits))]
        return [heading, f"ALL {fit.rank} residuals are 0: no residual degrees of freedom!"]

    def _explained_lines(self, digits: int) -> list[str]:
        if not self._df_model:
            return []
        share, adjusted, f = (format_g(x, digits) for x in self._explained)
        df = self._df_model, self._fit.df_residual
        (p,) = format_pvalues([f_upper_tail(self._explained[2], *df)], digits)
        numdf, dendf = (format_number(float(x)) for x in df)
        return [
            f"Multiple R-squared:  {share},\tAdjusted R-squared:  {adjusted} ",
            f"F-statistic: {f} on {numdf} and {dendf} DF,  p-value: {p}",
        ]


class ResponseSummaries(NamedParts[LinearSummary]):
    """R's `summary.mlm`: a summary for each response, under keys such as "Response mpg"."""

    _PREFIX = "Response "

    def __init__(self, fit: LinearFit, correlation: bool = False) -> None:
        self._parts = {
            f"Response {name}": LinearSummary(fit.for_response(j, tree.Name(name)), correlation)
            for j, name in enumerate(response_titles(fit))
        }

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return [
            line
            for title, summary in self._parts.items()
            for line in (f"{title} :", *summary.lines(digits, signif_stars), "")
        ]


@method("summary", Linear)
def linear_summary(fit: Linear, correlation: bool = False) -> LinearSummary:
    """The summary, or for several responses the `ResponseSummaries`."""
    if offers(fit, LinearFit) and fit.has_several_responses:
        return cast("LinearSummary", ResponseSummaries(fit, correlation))
    return LinearSummary(fit, correlation)


def response_titles(fit: Rows) -> list[str]:
    """A name for each of several responses, made up where it has none."""
    names, left = fit.response_names, fit.frame.terms.variables[0]
    n_responses = fit.rows.y.shape[1]
    is_cbind = isinstance(left, tree.Call) and left.function == "cbind"
    if names is None and is_cbind and len(parts := tree.children(left)) == n_responses:
        names = tuple(map(deparse, parts))
    titles = [name or f"Y{j + 1}" for j, name in enumerate(names or [""] * n_responses)]
    return titles if len(set(titles)) == n_responses else [f"Y{j + 1}" for j in range(n_responses)]
