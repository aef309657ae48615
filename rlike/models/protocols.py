"""What a fit can offer. Each operation asks for the least that it needs, with `needs`.

A fit inherits the code of these classes as usual, but offers only those that it names:
`class GlsFit(Rows, offers=[Rows])`. A subclass offers nothing until it says so again.
"""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Self, cast, overload

import numpy as np
import pandas as pd

from rlike.arrays import Bools, Floats, Ints, quiet
from rlike.caller.scope import Scope
from rlike.dispatch import Declared
from rlike.formulas.design import Design, plan_design
from rlike.formulas.frame import ModelFrame, build_frame, terms_for
from rlike.formulas.per_row import per_row
from rlike.formulas.resumed import Resumed
from rlike.formulas.terms import Terms
from rlike.formulas.variables import Variables
from rlike.models.call import ModelCall
from rlike.models.families import Family, gaussian
from rlike.models.labelled import Labels, PerResponse, Series, as_index, labelled
from rlike.models.missing import na_action_name
from rlike.models.row_values import RowValues
from rlike.models.submodels import Reduced, Submodel
from rlike.numerics.least_squares import Solution
from rlike.numerics.model_matrix import ModelMatrix
from rlike.numerics.threads import inner
from rlike.printing.printable import Printable
from rlike.syntax.tree import Tilde


class Estimates(Declared, Printable):
    """Coefficients and their covariance: enough for Wald tests and intervals. It reads no rows.

    A subclass solves the model in `__init__`, and sets `solution`.
    """

    #: The fits that offer this, as a refusal names them.
    KIND: ClassVar[str] = "models with estimates and a covariance"
    #: Whether `coef`, `vcov` and `confint` show aliased coefficients by default.
    shows_aliased: ClassVar[bool] = True
    #: Whether the fitted values are Xb, with no link and no variance that follows the mean.
    is_linear: ClassVar[bool] = True
    #: The last least-squares problem that was solved.
    solution: Solution
    #: The names of several responses, which may be empty strings. None for one response.
    response_names: tuple[str, ...] | None = None

    def __init__(self, call: ModelCall, source: Variables) -> None:
        self.call = call
        self.frame, self.design = self._plan(call.formula, source)
        self.frame.guard()

    def _plan(self, formula: Tilde, source: Variables) -> tuple[ModelFrame, Design]:
        na_action = na_action_name(self.call["na_action"])
        frame = self._frame_of(terms_for(formula, source), source, na_action)
        source.detach(self.call.sources.get("data"))
        return frame, plan_design(frame, self.call["contrasts"])

    def _frame_of(self, terms: Terms, source: Variables, na_action: str) -> ModelFrame:
        return build_frame(terms, source, self.call.row_arguments, na_action)

    def plan(self, formula: Tilde) -> tuple[ModelFrame, Design]:
        """The frame and the design of another formula on this fit's data, not fitted."""
        with quiet():
            return self._plan(formula, Resumed(self.frame.source, Scope()))

    def refit(self, formula: Tilde) -> Self:
        """Another formula fitted to this fit's data, with the same arguments."""
        return type(self)(self.call.with_formula(formula), Resumed(self.frame.source, Scope()))

    @property
    @abstractmethod
    def nobs(self) -> int:
        """The number of observations."""

    @property
    @abstractmethod
    def df_residual(self) -> int:
        """The residual degrees of freedom."""

    @property
    @abstractmethod
    def dispersion(self) -> Any:
        """What scales the solution's covariance: a number, or one for each of several responses."""

    @property
    def test_df(self) -> float:
        """The degrees of freedom of Wald tests: t and F, or if infinite z and chi-squared."""
        return self.df_residual

    @property
    def joint_test_df(self) -> float:
        """The same for car's tests of several coefficients at once."""
        return self.test_df

    @property
    def sigma(self) -> Any:
        """R's `sigma`."""
        return np.sqrt(self.dispersion)

    @property
    def estimates(self) -> Floats:
        """The coefficients that are not aliased."""
        return self.solution.coefficients[self.solution.kept]

    @property
    def covariance(self) -> Floats:
        """The covariance matrix of `estimates`."""
        covariance: Floats = self.solution.unscaled_covariance * self.dispersion
        return covariance

    @property
    def standard_errors(self) -> Floats:
        """The roots of the diagonal of `covariance`. Override both or neither."""
        with quiet():
            errors: Floats = np.multiply.outer(
                self.solution.unscaled_errors, np.sqrt(self.dispersion)
            )
        return errors

    def warn_if_perfect(self) -> None:
        """Warn if the standard errors are no more than rounding error."""

    @property
    def rank(self) -> int:
        """The number of coefficients that are not aliased."""
        return self.solution.rank

    @property
    def n_columns(self) -> int:
        """The number of coefficients, aliased or not."""
        return len(self.design.assign)

    @cached_property
    def kept_names(self) -> tuple[str, ...]:
        """The names of the coefficients that are not aliased."""
        names = self.design.column_names
        return names if self.rank == len(names) else tuple(names[j] for j in self.solution.kept)

    def with_aliased(self, values: Floats, fill: float | None = np.nan) -> Floats:
        """Values for each kept coefficient, with NaN (or None, to print NA) for the aliased."""
        return self.solution.with_aliased(values, fill)

    @property
    def has_several_responses(self) -> bool:
        """Whether the response is a matrix, as in R's "mlm"."""
        return self.solution.coefficients.ndim > 1

    @property
    def response_labels(self) -> Labels:
        """Column labels for results with several responses: their names, or 1..m."""
        if not self.has_several_responses:
            return ()
        return self.response_names or pd.RangeIndex(1, self.solution.coefficients.shape[1] + 1)

    def column_labels(self, columns: Labels | None = None) -> Labels:
        """The columns of a result with a row for each row: these, or else the responses."""
        labels = self.response_labels if columns is None else columns
        return as_index(labels) if len(labels) else ()

    def by_response(self, values: Floats, labels: Labels) -> Series:
        """A Series, or for several responses a DataFrame with a column for each.

        Only a running program knows which, so the type that checkers see is the usual one.
        """
        return cast("Series", labelled(values, labels, self.response_labels))


class Likelihood(Estimates):
    """A maximised likelihood: enough for `logLik`, `AIC` and likelihood-ratio tests."""

    KIND = "models with a likelihood"

    @property
    @abstractmethod
    def deviance(self) -> Any:
        """The deviance, which for a linear model is the weighted residual sum of squares."""

    @abstractmethod
    def log_likelihood(self) -> tuple[float, int, int]:
        """Its value, and the numbers of parameters and of observations that R gives with it."""

    @abstractmethod
    def extract_aic(self, scale: float, k: float) -> tuple[int, float]:
        """The number of parameters and the AIC, as `step` counts them."""


class Triangular(Estimates):
    """A solution that factors the design's own columns: enough for `vif` and a Wald `Anova`."""

    KIND = "models like those of lm, glm and rlm"


class Rows(Estimates):
    """A fitted value and a residual for each row. A subclass sets `rows`."""

    KIND = "models that keep their rows"
    #: The type that `residuals` gives by default.
    default_residuals: ClassVar[str] = "working"
    rows: RowValues

    @property
    def residual_scale(self) -> Any:
        """What residuals are standardised by."""
        return self.sigma

    @property
    def matrix(self) -> ModelMatrix:
        """The model matrix, as recipes for its columns.

        Asking for it checks the columns that a large fit shares, so ask once and not in a loop.
        """
        self.frame.check()
        return self._matrix

    @matrix.setter
    def matrix(self, matrix: ModelMatrix) -> None:
        self._matrix = matrix

    @cached_property
    def _matrix(self) -> ModelMatrix:
        return self.design.matrix(self.frame.unchecked_values, self.frame.n_rows)

    @property
    def nobs(self) -> int:
        prior = self.rows.prior_weights
        return self.frame.n_rows if prior is None else int(np.count_nonzero(prior))

    @property
    def df_residual(self) -> int:
        return self.n_active - self.rank

    @property
    def n_active(self) -> int:
        """The number of rows of positive weight."""
        return self.frame.n_rows if self.rows.active is None else len(self.rows.active)

    def residual_squares(self, type: str) -> Any:
        """The sum of the squares of the "pearson" or the "deviance" residuals."""
        residuals = self.rows.residuals(type)
        with quiet():
            if residuals.ndim == 1:
                return float(inner(residuals, residuals))
            return np.einsum("ij,ij->j", residuals, residuals)

    @property
    def column_means(self) -> Floats:
        """The plain mean of each column of the model matrix."""
        return self.matrix.summed(lambda _, block: block.sum(axis=1), None) / self.frame.n_rows

    @property
    def active_matrix(self) -> ModelMatrix:
        """The model matrix without the rows of zero weight."""
        return self.matrix if self.rows.active is None else self.matrix.take(self.rows.active)

    @property
    def active_labels(self) -> pd.Index[Any]:
        """The labels of the rows of positive weight."""
        labels = self.frame.labels
        return labels if self.rows.active is None else labels.take(self.rows.active)

    @property
    def active_weights(self) -> Floats | None:
        """The positive working weights."""
        weights = self.rows.working_weights
        return None if weights is None else self.rows.of_active(weights)

    @overload
    def by_row(
        self, values: Floats, *, active: bool = ..., fill: float | Floats = ...
    ) -> Series: ...
    @overload
    def by_row(
        self,
        values: Floats,
        columns: Labels | None,
        *,
        active: bool = ...,
        fill: float | Floats = ...,
    ) -> PerResponse: ...
    def by_row(
        self,
        values: Floats,
        columns: Labels | None = None,
        *,
        active: bool = False,
        fill: float | Floats = np.nan,
    ) -> PerResponse:
        """Label values for each row, or each `active` row, and put back those `na_exclude` took."""
        frame, labels = self.frame, self.row_labels(active=active)
        if (padding := self._padding(active)) is not None:
            has_value, shown = padding
            padded = np.full((len(labels), *values.shape[1:]), fill, float)
            padded[has_value[shown]] = values
            values = padded
        return per_row(values, labels, self.column_labels(columns), is_labelled=frame.is_labelled)

    def row_labels(self, *, active: bool = False) -> pd.Index[Any]:
        """The labels that `by_row` gives."""
        if (padding := self._padding(active)) is None:
            return self.active_labels if active else self.frame.labels
        labels, shown = self.frame.selected_labels, padding[1]
        return labels if shown.all() else labels[shown]

    def _padding(self, active: bool) -> tuple[Bools, Bools] | None:
        """Under `na_exclude`, which selected rows have a value, and which are shown."""
        complete = self.frame.complete
        if complete is None or self.frame.na_action != "na.exclude":
            return None
        has_value = complete.copy()
        if active and self.rows.working_weights is not None:
            has_value[complete] = self.rows.working_weights > 0
        return has_value, has_value | ~complete


class Scores(Rows, Triangular):
    """R's `estfun` and `bread`: enough for every sandwich covariance, `hatvalues` and `plot`.

    A row's score is a number times its row of the design, and the bread is a number times the
    solution's unscaled covariance, or else a matrix in the coordinates where that is the identity.
    """

    KIND = "models with estimating functions"

    @abstractmethod
    def scores(self) -> tuple[Floats, float | Floats]:
        """The number for each row, as a new array, and the bread's number or matrix."""

    @cached_property
    def leverages(self) -> Floats:
        """The hat value of each row of positive weight: the one pass that all diagnostics use."""
        if self.rank == self.n_active:
            return np.ones(self.rank)
        return self.solution.leverages(self.active_matrix, self.active_weights)


class Factored(Triangular, Likelihood):
    """The triangular factor of least squares, perhaps reweighted, and some sums over the rows.

    That is enough to compare it with models of fewer columns: `anova`, `drop1`, `step` and `vif`.
    """

    KIND = "models like those of lm and glm"
    #: The types of `rstandard`, and the tests of `drop1`, each with its default first.
    standardised_types: ClassVar[tuple[str, ...]] = ("sd.1", "predictive")
    term_tests: ClassVar[tuple[str, ...]] = ("none", "Chisq", "F")

    @cached_property
    def family(self) -> Family:
        """R's `family`."""
        return gaussian()

    @property
    def has_fixed_dispersion(self) -> bool:
        """Whether the family fixes the dispersion, so that tests are normal and not t."""
        return False

    @property
    def dispersion(self) -> Any:
        return self.deviance / self.df_residual if self.df_residual else self.deviance * math.nan

    def submodel(self, columns: Ints) -> Submodel:
        """The fit's response, weights and offset on some of its columns, in increasing order."""
        is_shifted = self.design.terms.intercept and 0 in columns[:1]
        with quiet():
            whole = Reduced.of(self.solution, self.deviance, shifted=is_shifted)
            return whole.select(columns).model

    @property
    @abstractmethod
    def n_active(self) -> int:
        """The number of rows of positive weight."""

    @abstractmethod
    def residual_squares(self, type: str) -> Any:
        """The sum of the squares of the "pearson" or the "deviance" residuals."""


class LeastSquares(Scores, Factored):
    """The factor and the rows together: enough for every measure of influence."""

    KIND = Factored.KIND

    def scores(self) -> tuple[Floats, float]:
        weights = self.rows.working_weights
        return (self.rows.working_residuals.T * (1.0 if weights is None else weights)).T, 1.0


class InBatches(Factored):
    """A fit that reads its rows afresh whenever it needs them, a batch at a time."""

    @abstractmethod
    def each_row(self, work: Callable[[LeastSquares], Any], title: str) -> Any:
        """A result with a row for each row, which `work` gives for a fit to one batch."""
