"""One batch as an ordinary fit, with the coefficients and the totals of the whole.

So the code for residuals, influence, predictions and scores serves batches as it stands.
"""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple, NoReturn

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.formulas.design import Design
from rlike.formulas.frame import ModelFrame
from rlike.models.call import ModelCall
from rlike.models.families import Control, Family
from rlike.models.fit import needs_memory
from rlike.models.generalised import GeneralisedFit
from rlike.models.glm_protocol import glm_problem
from rlike.models.linear import LinearFit, linear_problem
from rlike.models.protocols import LeastSquares
from rlike.numerics.irls import Point, Problem
from rlike.numerics.least_squares import Solution
from rlike.numerics.model_matrix import ModelMatrix


class Predictor(NamedTuple):
    """A linear predictor for any rows, less their offset."""

    columns: Ints
    coefficients: Floats
    shift: Floats
    constant: float = 0.0

    @classmethod
    def of(cls, solution: Solution, columns: Ints) -> Predictor:
        """That of a solution for some columns of the design."""
        kept, coefficients = solution.kept, solution.shifted_coefficients
        return cls(columns[kept], coefficients[kept], solution.shift[kept], float(solution.y_shift))

    @classmethod
    def plain(cls, columns: Ints, coefficients: Floats) -> Predictor:
        """That of coefficients as they stand."""
        return cls(columns, coefficients, np.zeros(len(columns)))

    def holding(self, column: int, value: float) -> Predictor:
        """The same with one more column."""
        at = self.columns.searchsorted(column)
        coefficients, shift = np.insert(self.coefficients, at, value), np.insert(self.shift, at, 0)
        return Predictor(np.insert(self.columns, at, column), coefficients, shift, self.constant)

    def __call__(self, matrix: ModelMatrix) -> Floats:
        return matrix.select(self.columns).times(self.coefficients, self.shift) + self.constant


def point_at(problem: Problem, matrix: ModelMatrix, predictor: Predictor | None) -> Point:
    """Where a predictor puts these rows. None is where the data suggests to begin."""
    return problem.at(
        problem.first_eta() if predictor is None else predictor(matrix) + problem.offset
    )


class LastStep(NamedTuple):
    """What a glm's rows need beyond the solution."""

    family: Family
    control: Control
    #: Where the last step began, which fixed the working weights.
    before: Predictor | None


class Whole(NamedTuple):
    """What a batch must know of the fit to all the rows. It travels to the workers."""

    call: ModelCall
    design: Design
    solution: Solution
    df_residual: int
    deviance: float
    dispersion: float
    #: None for a linear model.
    last_step: LastStep | None = None

    def on(self, frame: ModelFrame) -> LeastSquares:
        """The fit on the rows of a batch. Use inside `quiet()`."""
        return (_GeneralisedPart if self.last_step else _LinearPart)(self, frame)


class _Part(LeastSquares):
    def __init__(self, whole: Whole, frame: ModelFrame) -> None:
        self._whole, self.frame = whole, frame
        self.call, self.design, self.solution = whole.call, whole.design, whole.solution

    @property
    def df_residual(self) -> int:
        return self._whole.df_residual

    @property
    def deviance(self) -> Any:
        return self._whole.deviance

    @property
    def dispersion(self) -> Any:
        return self._whole.dispersion

    def residual_squares(self, type: str) -> Any:
        assert type == "deviance"
        return self._whole.deviance

    @cached_property
    def leverages(self) -> Floats:
        if not self.df_residual:
            return np.ones(self.n_active)
        return self.solution.leverages(self.active_matrix, self.active_weights)

    @property
    def column_means(self) -> NoReturn:
        raise needs_memory("the contribution of each term")

    def scores(self) -> tuple[Floats, float]:
        """Without a glm's dispersion, which is a total and cancels in a sandwich."""
        return LeastSquares.scores(self)


class _LinearPart(_Part, LinearFit, offers=[LinearFit]):
    def __init__(self, whole: Whole, frame: ModelFrame) -> None:
        super().__init__(whole, frame)
        y, target = linear_problem(frame)
        self._keep_rows(y, self.solution.residuals(self.matrix, target))


class _GeneralisedPart(_Part, GeneralisedFit, offers=[GeneralisedFit]):
    def __init__(self, whole: Whole, frame: ModelFrame) -> None:
        super().__init__(whole, frame)
        assert whole.last_step
        self.family, self.control, before = whole.last_step
        self.problem = problem = glm_problem(frame, self.family, self.control, has_start=True)
        _, weights = problem.working_problem(point_at(problem, self.matrix, before))
        self._keep_rows(weights, problem.at(self.solution.predict(self.matrix) + problem.offset))
