"""Fitting a robust linear model."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.errors import RlikeError, as_count, as_number, listed, match_arg, warn
from rlike.formulas.variables import Variables
from rlike.mass.psi import psi_bisquare, psi_hampel, psi_huber
from rlike.models.arguments import as_floats, as_size
from rlike.models.call import ModelCall
from rlike.models.fit import Model
from rlike.models.fit_names import aliased_names
from rlike.models.fit_text import call_lines, coefficient_lines, omitted_lines
from rlike.models.formula_data import one_response
from rlike.models.linear import normal_log_likelihood
from rlike.models.protocols import Likelihood, Scores
from rlike.models.refusals import check_frame, naming_bad_values
from rlike.models.row_values import RowValues
from rlike.numerics.least_squares import Solution, solve
from rlike.printing.numbers import format_number, signif
from rlike.printing.options import current
from rlike.sandwich.scores import rotated_blocks

if TYPE_CHECKING:
    from rlike.numerics.m_estimation import MProblem

#: The arguments that R's `rlm` takes through `...`, and their defaults.
OPTIONS: dict[str, Any] = {
    "psi": psi_huber,
    "scale_est": "MAD",
    "k2": 1.345,
    "init": "ls",
    "w": None,
    "maxit": 20,
    "acc": 1e-4,
    "test_vec": "resid",
    **dict.fromkeys("kabc"),
}
_PSI = {psi.__name__: psi for psi in (psi_huber, psi_hampel, psi_bisquare)}
_WATCHED = {"resid": "residuals", "coef": "coefficients", "w": "weights"}


class RobustFit(Scores, Likelihood, offers=[Scores, Likelihood]):
    """An M-estimate. `solution` has its coefficients, with the factor of the prior weights."""

    def __init__(self, call: ModelCall, source: Variables) -> None:
        from rlike.numerics.resistant import s_estimate

        options = OPTIONS | {name: call[name] for name in OPTIONS if name in call.given}
        if is_mm := match_arg(call["method"] or "M", ("M", "MM"), "method") == "MM":
            options |= _mm_options(call)
        self.psi, self.k2 = _tuned(options), as_size(options["k2"], "k2")
        watched = _WATCHED[match_arg(options["test_vec"], tuple(_WATCHED), "test_vec")]
        acc, maxit = as_size(options["acc"], "acc"), as_count(options["maxit"], "maxit", 1)
        with quiet():
            super().__init__(call, source)
            check_frame(frame := self.frame)
            y = one_response(frame, "rlm")
            self.problem = problem = self._problem(y, options["scale_est"])
            with naming_bad_values(frame):
                self.solution = solve(problem.matrix, problem.y, frame.weights)
            self._check_rank()
            if is_mm:
                options["init"], scale = s_estimate(*problem.standardised_rows())
                self.problem = replace(problem, fixed_scale=scale)
            self.last, self.changes, self.converged = self.problem.fit(
                *self._start(options["init"], options["w"]), watched, acc, maxit
            )
            if self.last.solution.rank < self.rank:
                raise RlikeError(
                    "the rows that keep some weight do not determine the coefficients:"
                    " try psi=psi_huber, which gives no row a weight of zero"
                )
            self.solution = self.solution.with_coefficients(self.last.coefficients)
            is_plain = problem.inverse_variances is None
            residuals = (
                self.last.residuals
                if is_plain
                else self.last.solution.residuals(problem.matrix, problem.y)
            )
        self.weights = np.ones(len(y)) if frame.weights is None else frame.weights
        self.rows = RowValues(y, self.weights, frame.weights, residuals)
        if not self.converged:
            warn(f"'rlm' failed to converge in {maxit} steps")

    def _problem(self, y: Floats, scale_est: str) -> MProblem:
        from rlike.numerics.m_estimation import MProblem

        frame = self.frame
        kind = match_arg(self.call["wt_method"] or "inv.var", ("inv.var", "case"), "wt_method")
        variances, counts = (None, frame.weights) if kind == "case" else (frame.weights, None)
        is_mad = match_arg(scale_est, ("MAD", "Huber", "proposal 2"), "scale_est") == "MAD"
        return MProblem(
            self._matrix,
            y if frame.offset is None else y - frame.offset,
            variances,
            counts,
            partial(_evaluated, self.psi, 0),
            partial(_evaluated, self.psi, 1),
            None if is_mad else self.k2,
        )

    def _check_rank(self) -> None:
        if not self.design.column_names:
            raise RlikeError("'rlm' needs a model with at least one coefficient")
        if aliased := aliased_names(self):
            raise RlikeError(
                "'x' is singular: singular fits are not implemented in 'rlm'."
                f" The columns before determine {listed(aliased)}"
            )

    def _start(self, init: Any, w: object) -> tuple[Solution, Floats]:
        from rlike.numerics.resistant import trimmed_start

        problem, n_rows = self.problem, self.frame.n_rows
        first = np.ones(n_rows) if w is None else as_floats(w, "w")
        if first.shape != (n_rows,) or not (np.isfinite(first) & (first >= 0)).all():
            raise RlikeError(f"'w' must be {n_rows} weights of at least 0, one for each row")
        weights = problem.with_counts(first)
        if isinstance(init, str) and match_arg(init, ("ls", "lts"), "init") == "lts":
            init = trimmed_start(*problem.standardised_rows())
        elif isinstance(init, str):
            if w is None:
                return self.solution, weights
            return solve(problem.matrix, problem.y, problem.with_variances(weights)), weights
        start = as_floats(init.coefficients if isinstance(init, Model) else init, "init")
        if start.shape != (self.rank,) or not np.isfinite(start).all():
            raise RlikeError(f"'init' must be a number for each of {listed(self.kept_names, 12)}")
        return self.solution.with_coefficients(start), weights

    @property
    def df_residual(self) -> int:
        return self.frame.n_rows - self.rank

    @property
    def test_df(self) -> float:
        return math.inf

    @property
    def joint_test_df(self) -> float:
        return self.problem.df

    @cached_property
    def dispersion(self) -> float:
        with quiet():
            return self.problem.error_scale(self.last) ** 2

    @property
    def residual_scale(self) -> float:
        return self.last.scale

    @property
    def sigma(self) -> float:
        df = self.nobs - self.rank
        return math.sqrt(self.deviance / df) if df else math.nan

    @property
    def deviance(self) -> float:
        return float(np.square(self.rows.residuals("pearson")).sum())

    def log_likelihood(self) -> tuple[float, int, int]:
        n = self.n_active
        return normal_log_likelihood(self.deviance, n, self.active_weights), self.rank + 1, n

    def extract_aic(self, scale: float, k: float) -> tuple[int, float]:
        raise RlikeError("AIC is not defined for an rlm fit: R's extractAIC gives NA")

    @cached_property
    def leverages(self) -> Floats:
        weights = self.rows.of_active(self.problem.with_variances(self.last.weights))
        return self.last.solution.leverages(self.active_matrix, weights)

    def scores(self) -> tuple[Floats, Floats]:
        """As in sandwich, which takes the size of psi' and the square of any weights."""
        scale, prior = self.last.scale, self.weights
        u = self.rows.working_residuals / scale
        slopes = np.abs(self.problem.slope(u)) * np.square(prior) / scale
        blocks = rotated_blocks(self, self.matrix)
        curvature = np.sum([(block * slopes[rows]) @ block.T for rows, block in blocks], axis=0)
        return prior * self.problem.weight(u) * u, np.linalg.inv(curvature)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        count = len(self.changes)
        return [
            *call_lines(self.call)[1:-1],
            f"Converged in {count} iterations"
            if self.converged
            else f"Ran {count} iterations without convergence",
            "",
            *coefficient_lines(self, digits or current().digits, gap=1),
            "",
            f"Degrees of freedom: {self.frame.n_rows} total; {self.df_residual} residual",
            *omitted_lines(self),
            f"Scale estimate: {format_number(signif(self.last.scale, 3))} ",
        ]


def _mm_options(call: ModelCall) -> dict[str, Any]:
    """What Yohai's (1987) MM-estimate settles. R ignores any other choice of these."""
    if given := [name for name in ("init", "scale_est") if name in call.given]:
        raise RlikeError(f'unused argument ({listed(given)}): method="MM" makes its own')
    if "psi" in call.given and _tuned(OPTIONS | {"psi": call["psi"]}).func is not psi_bisquare:
        warn('method="MM" always uses psi_bisquare, as in R')
    if call["weights"] is not None and "case".startswith(call["wt_method"] or "inv.var"):
        raise RlikeError('case weights are not supported for method="MM"')
    if call["c"] is not None and not as_number(call["c"], "c") > 1.548:
        raise RlikeError("'c' must be at least 1.548, the constant of the S-estimate")
    return {"psi": psi_bisquare}


def _tuned(options: dict[str, Any]) -> partial[Any]:
    """The psi function, with the tuning constants that were given."""
    psi = options["psi"]
    if not callable(psi):
        psi = _PSI[match_arg(str(psi).replace(".", "_"), tuple(_PSI), "psi")]
    constants = {k: as_number(options[k], k, 0) for k in "kabc" if options[k] is not None}
    if unused := sorted(constants.keys() - inspect.signature(psi).parameters):
        raise RlikeError(f"unused argument ({listed(unused)}): 'psi' has no such constant")
    return partial(psi, **constants)


def _evaluated(psi: Callable[..., Any], deriv: int, u: Floats) -> Floats:
    values = as_floats(psi(u, deriv=deriv), "psi", "a function that gives numbers")
    if values.shape != u.shape or not (deriv or values.min() >= 0 or np.isnan(u).any()):
        raise RlikeError("'psi' must give each residual a weight that is not negative")
    return values
