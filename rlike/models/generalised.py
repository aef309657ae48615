"""Fitting a generalised linear model."""

from __future__ import annotations

import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from rlike.arrays import Floats, Ints, quiet
from rlike.formulas.variables import Variables
from rlike.models.call import ModelCall
from rlike.models.glm_protocol import SCORE_TOL, Generalised, glm_problem
from rlike.models.protocols import LeastSquares
from rlike.models.refusals import check_frame, check_singular, naming_bad_values
from rlike.models.row_values import RowValues
from rlike.models.submodels import Submodel
from rlike.numerics.irls import Outcome, Overall, Point, Problem
from rlike.numerics.least_squares import solve
from rlike.numerics.model_matrix import ModelMatrix
from rlike.numerics.threads import inner
from rlike.syntax.tree import Tilde


@dataclass(eq=False)
class GlmRows(RowValues):
    """Row values whose four kinds of residual all differ."""

    working_weights: Floats
    problem: Problem
    point: Point

    @cached_property
    def fitted(self) -> Floats:
        return self.point.mu

    @cached_property
    def linear_predictor(self) -> Floats:
        return self.point.eta

    def residuals(self, type: str) -> Floats:
        if type == "working":
            return self.working_residuals
        if type == "response":
            return self.y - self.fitted
        return self._pearson if type == "pearson" else self._deviance

    @cached_property
    def _pearson(self) -> Floats:
        with quiet():
            precision = self.problem.weights / self.problem.distribution.variance(self.fitted)
            return (self.y - self.fitted) * np.sqrt(precision)

    @cached_property
    def _deviance(self) -> Floats:
        with quiet():
            parts = self.problem.weights * self.problem.distribution.unit_deviance(
                self.y, self.fitted
            )
        residuals: Floats = np.copysign(np.sqrt(parts.clip(0)), self.y - self.fitted)
        return residuals


class GeneralisedFit(Generalised, LeastSquares, offers=[Generalised, LeastSquares]):
    """IRLS over the formula engine and the solver of `lm`."""

    default_residuals = "deviance"
    rows: GlmRows

    def __init__(self, call: ModelCall, source: Variables) -> None:
        self._configure(call)
        with quiet():
            super().__init__(call, source)
            check_frame(self.frame)
            start = self._start(call["start"])
            has_start = start is not None
            self.problem = glm_problem(self.frame, self.family, self.control, has_start=has_start)
            outcome = self._fitted(start)
            self.solution, weights, point, self.iter, self.converged, self.boundary = outcome
            self._keep_rows(weights, point)
        check_singular(self.solution, self.design, call.given.get("singular_ok", True))

    def _keep_rows(self, working_weights: Floats, point: Point) -> None:
        problem = self.problem
        residuals = problem.working_residuals(point)
        self.rows = GlmRows(problem.y, problem.weights, working_weights, residuals, problem, point)
        if not self.df_residual:
            vars(self.rows)["_deviance"] = np.zeros(len(residuals))

    def _fitted(self, start: Floats | None) -> Outcome:
        return self.fit_columns(self._matrix, start)

    def fit_columns(
        self, matrix: ModelMatrix, start: Floats | None = None, eta: Floats | None = None
    ) -> Outcome:
        """This response, family and offset on any columns, with R's warnings."""
        with quiet(), naming_bad_values(self.frame):
            outcome = self.problem.fit(matrix, start, eta)
        self._warn_of(outcome, outcome.point.mu.min(), outcome.point.mu.max())
        return outcome

    def _submodel(self, problem: Problem, columns: Ints, eta: Floats | None = None) -> Submodel:
        other = copy.copy(self)
        other.problem = problem
        outcome = other.fit_columns(self.matrix.select(columns), eta=eta)
        return Submodel(outcome.point.deviance, outcome.solution.rank, outcome)

    def submodel(self, columns: Ints) -> Submodel:
        # R refits the shares and their weights, which start a little apart from the counts.
        return self._submodel(replace(self.problem, trials=None), columns)

    def holding(self, column: int, value: float, last: Submodel | None) -> Submodel:
        x, kept = self._matrix.select(np.array([column])).block()[0], self.solution.kept
        problem = replace(self.problem, offset=self.problem.offset + value * x)
        eta = last.outcome.point.eta if last else self.rows.linear_predictor
        return self._submodel(problem, kept[kept != column], eta if self.rank > 1 else None)

    def rao_score(self, columns: Ints, smaller: Submodel, *, centred: bool) -> float:
        with quiet():
            residuals = self.problem.working_residuals(smaller.outcome.point)
        weights = smaller.outcome.working_weights
        return rao_score(self.matrix.select(columns), residuals, weights, centred=centred)

    def unsolved(self, formula: Tilde) -> Self:
        wide = copy.copy(self)
        wide.frame, wide.design = frame, design = wide.plan(formula)
        wide.matrix = design.matrix(frame.values, frame.n_rows)
        if frame.n_rows != self.frame.n_rows:
            with quiet():
                wide.problem = glm_problem(frame, wide.family, wide.control, has_start=False)
        return wide

    def fitted_log_likelihood(self) -> float:
        problem, point = self.problem, self.rows.point
        has_repeats = problem.trials is not None and problem.trials.max() > 1
        overall = Overall(point.deviance, len(problem.y), problem.weights.sum(), has_repeats)
        with quiet():
            return problem.log_likelihood(point.mu, overall)

    def scores(self) -> tuple[Floats, float]:
        residuals, _ = super().scores()
        if not self.family.has_free_dispersion:
            return residuals, 1.0
        dispersion = inner(residuals, residuals) / self.rows.working_weights.sum()
        return residuals / dispersion, dispersion

    def working_squares(self) -> float:
        rows = self.rows
        with quiet():
            squares = np.square(rows.working_residuals) * rows.working_weights
        return float(rows.of_active(squares).sum())

    @property
    def deviance(self) -> float:
        """The residual deviance."""
        return self.rows.point.deviance

    def constant_deviance(self) -> tuple[float, bool]:
        problem, n_rows = self.problem, self.frame.n_rows
        has_intercept = self.frame.terms.intercept
        if has_intercept and self.frame.offset is not None:
            constant = ModelMatrix.of([], n_rows, intercept=True)
            outcome = self.fit_columns(constant, eta=self.rows.linear_predictor)
            return outcome.point.deviance, outcome.converged
        with quiet():
            if has_intercept:
                mean = inner(problem.weights, problem.y) / problem.weights.sum()
                return problem.deviance(np.full(n_rows, mean)), True
            return problem.at(np.zeros(n_rows) + problem.offset).deviance, True


def rao_score(matrix: ModelMatrix, residuals: Floats, weights: Floats, *, centred: bool) -> float:
    """What a larger model's columns explain of a smaller one's working residuals."""
    with quiet():
        effects = solve(matrix, residuals, weights, SCORE_TOL).effects
        active = weights > 0
        of_mean = inner(weights[active], residuals[active]) ** 2 / weights.sum() if centred else 0.0
        return float(effects.dot(effects) - of_mean)
