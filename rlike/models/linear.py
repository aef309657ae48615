"""Fitting a linear model."""

from __future__ import annotations

import copy
import math
from abc import abstractmethod
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.caller.scope import Scope
from rlike.errors import RlikeError, warn
from rlike.formulas.design import Design
from rlike.formulas.frame import ModelFrame
from rlike.formulas.terms import parse_formula
from rlike.formulas.variables import Variables
from rlike.models.call import ModelCall
from rlike.models.fit_text import call_lines, coefficient_lines
from rlike.models.protocols import Factored, LeastSquares
from rlike.models.refusals import check_frame, check_singular, naming_bad_values, numeric_response
from rlike.models.row_values import DeferredRows, RowValues
from rlike.numerics.least_squares import Solution, solve
from rlike.numerics.model_matrix import ModelMatrix
from rlike.numerics.quantiles import quartiles
from rlike.syntax.tree import Node, Tilde
from rlike.values.vectors import Matrix

_DEFAULTS = dict.fromkeys(("data", "subset", "weights", "na_action", "contrasts", "offset")) | {
    "singular_ok": True,
    "tol": 1e-7,
}

#: What `misfit` leaves out of minus twice a log-likelihood, for each row.
_NORMAL_CONSTANT = 1 + math.log(2 * math.pi)


def misfit(rss: float, n_rows: int, scale: float) -> float:
    """Minus twice a normal log-likelihood, less a constant. A `scale` of 0 means unknown."""
    if scale:
        return rss / scale - n_rows
    variance = rss / n_rows
    return n_rows * math.log(variance) if variance else -math.inf


def normal_log_likelihood(rss: float, n_rows: int, weights: Floats | None) -> float:
    """The likelihood at the variance that fits best."""
    value = -(misfit(rss, n_rows, 0) + n_rows * _NORMAL_CONSTANT) / 2 if n_rows else math.nan
    return value if weights is None else value + float(np.log(weights).sum()) / 2


def linear_problem(frame: ModelFrame) -> tuple[Floats, Floats]:
    """The response, and the same less any offset."""
    y = numeric_response(frame, "lm")
    return y, y if frame.offset is None else (y.T - frame.offset).T


class Linear(Factored):
    """A linear model, wherever its rows are. The abstract members are all it asks of them."""

    KIND = "linear models"

    @property
    @abstractmethod
    def log_weights(self) -> float:
        """The sum of the logarithms of the positive weights."""

    @abstractmethod
    def response_squares(self, *, weighted: bool) -> float:
        """The sum of the squares of the response."""

    @abstractmethod
    def residual_quartiles(self) -> list[float]:
        """The five quartiles of the weighted residuals."""

    @abstractmethod
    def listed_residuals(self) -> tuple[pd.Index[Any], Floats]:
        """The labels and the weighted residuals of a fit with hardly more rows than columns."""

    @abstractmethod
    def solved(self, frame: ModelFrame, design: Design) -> tuple[Solution, float]:
        """The solution of something that `plan` gave, and its residual sum of squares."""

    @staticmethod
    def tolerance(call: ModelCall) -> float:
        """The call's `tol`, checked."""
        tol = call["tol"]
        if not (isinstance(tol, int | float | np.number) and 0 <= tol < 1):
            raise RlikeError(f"'tol' must be a number from 0 up to 1, not {tol!r}")
        return float(tol)

    def log_likelihood(self, restricted: bool = False) -> tuple[float, int, int]:
        n = self.df_residual if restricted else self.n_active
        value = normal_log_likelihood(self.deviance, n, None) + self.log_weights / 2
        if restricted:
            diagonal = self.solution.triangle[:, self.solution.kept].diagonal()
            with quiet():
                value -= np.log(np.abs(diagonal)).sum()
        return value, self.rank + 1, n

    def extract_aic(self, scale: float, k: float) -> tuple[int, float]:
        n_rows = self.frame.n_rows * int(np.size(self.deviance))
        edf = n_rows - self.df_residual
        return edf, misfit(float(np.sum(self.deviance)), n_rows, scale) + k * edf

    def warn_if_perfect(self) -> None:
        if self.has_several_responses:
            return
        if self.dispersion < 1e-30 * self.response_squares(weighted=False) / self.frame.n_rows:
            warn("essentially perfect fit: summary may be unreliable")

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return [*call_lines(self.call), *coefficient_lines(self, digits), ""]


def _residuals(frame: ModelFrame, solution: Solution, matrix: ModelMatrix, y: Floats) -> Floats:
    frame.check()
    with quiet():
        return solution.residuals(matrix, y)


class LinearFit(Linear, LeastSquares, offers=[Linear, LeastSquares]):
    """Weighted least squares, of one response or of several from one factorisation."""

    def __init__(self, call: ModelCall, source: Variables) -> None:
        tol = self.tolerance(call)
        with quiet():
            super().__init__(call, source)
            frame = self.frame
            check_frame(frame)
            y, target = linear_problem(frame)
            with naming_bad_values(frame):
                self.solution = solve(self._matrix, target, frame.weights, tol)
        check_singular(self.solution, self.design, call["singular_ok"])
        if y.ndim > 1 and isinstance(frame.values[0], Matrix):
            self.response_names = frame.values[0].column_names
        if self.solution.residual_squares is None:
            with quiet():
                self._keep_rows(y, self.solution.residuals(self._matrix, target))
        else:  # Many large fits are wanted only for their coefficient table.
            find = partial(_residuals, frame, self.solution, self._matrix, target)
            self.rows = DeferredRows(y, frame.weights, find)

    def _keep_rows(self, y: Floats, residuals: Floats) -> None:
        self.rows = RowValues(y, self.frame.weights, self.frame.weights, residuals)
        if not self.df_residual:
            residuals[slice(None) if self.rows.active is None else self.rows.active] = 0

    @cached_property
    def leverages(self) -> Floats:
        rows = self.rows
        if not (isinstance(rows, DeferredRows) and rows.is_pending and rows.active is None):
            return super().leverages
        _, target = linear_problem(self.frame)
        with quiet():  # Nearly every use of the leverages goes on to read the residuals.
            rows.working_residuals, leverages = self.solution.residuals_and_leverages(
                self.matrix, target, self.frame.weights
            )
        return leverages

    @cached_property
    def deviance(self) -> Any:
        return self.solution.residual_squares or self.residual_squares("pearson")

    @property
    def log_weights(self) -> float:
        weights = self.active_weights
        return 0.0 if weights is None else float(np.log(weights).sum())

    def response_squares(self, *, weighted: bool) -> float:
        y = self.rows.of_active(self.rows.y) if weighted else self.rows.y
        weights = self.active_weights if weighted else None
        with quiet():
            return float(np.einsum("i,i->", y, y if weights is None else y * weights))

    def residual_quartiles(self) -> list[float]:
        return quartiles(self.rows.residuals("pearson"))

    def listed_residuals(self) -> tuple[pd.Index[Any], Floats]:
        return self.frame.labels, self.rows.residuals("pearson")

    def solved(self, frame: ModelFrame, design: Design) -> tuple[Solution, float]:
        matrix = design.matrix(frame.values, frame.n_rows)
        with quiet(), naming_bad_values(frame):
            _, y = linear_problem(frame)
            solution = solve(matrix, y, frame.weights)
            squares = np.square(solution.residuals(matrix, y))
            if frame.weights is not None:
                squares = (squares * frame.weights)[frame.weights > 0]
            return solution, float(squares.sum()) if len(squares) > solution.rank else 0.0

    def for_response(self, j: int, name: Node) -> Self:
        """One of several responses as a fit of its own, whose call shows `name` as the response."""
        single = copy.copy(self)
        for cached in ("deviance", "response_names"):
            vars(single).pop(cached, None)
        rows = self.rows
        single.call = self.call.with_formula(Tilde(name, self.call.formula.right))
        single.solution = self.solution.for_response(j)
        single.rows = RowValues(
            rows.y[:, j], rows.prior_weights, rows.working_weights, rows.working_residuals[:, j]
        )
        return single


def fit_linear(formula: str, scope: Scope, **arguments: object) -> LinearFit:
    """What `lm` fits, for the functions that take formula text in place of a fit."""
    call = ModelCall("lm", parse_formula(formula), _DEFAULTS).with_arguments(scope, **arguments)
    return LinearFit(call, Variables(arguments.get("data"), scope))
