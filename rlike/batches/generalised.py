"""`glm` on data in batches: each iteration is one pass, which also prepares the next step."""

from __future__ import annotations

import copy
import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple, Self

import numpy as np

from rlike.arrays import Floats, Ints, quiet
from rlike.batches.fit import BatchedFit
from rlike.batches.frame import BatchFrame
from rlike.batches.measures import each_merged, merged
from rlike.batches.parts import LastStep, Predictor, Whole, point_at
from rlike.errors import RlikeError
from rlike.formulas.design import Design
from rlike.formulas.frame import ModelFrame
from rlike.formulas.variables import Variables
from rlike.models.call import ModelCall
from rlike.models.families import Family
from rlike.models.generalised import GeneralisedFit
from rlike.models.glm_protocol import SCORE_TOL, Generalised, glm_problem
from rlike.models.protocols import InBatches, LeastSquares
from rlike.models.refusals import check_singular, check_weighted, naming_bad_values
from rlike.models.submodels import Submodel
from rlike.numerics.irls import Ending, Overall, Problem, Search
from rlike.numerics.least_squares import Solution
from rlike.numerics.merging import PartialFactor
from rlike.numerics.model_matrix import ModelMatrix
from rlike.numerics.threads import inner
from rlike.sources.batches.reader import Batch
from rlike.syntax.tree import Tilde


class _Visit(NamedTuple):
    """A point of the search, as some rows see it."""

    predictor: Predictor | None
    deviance: float
    is_valid: bool
    suits_link: bool
    least_mean: float
    most_mean: float
    #: That of the next step, or why there is none. It matters only if the step is taken.
    factor: PartialFactor | RlikeError

    def merged(self, other: _Visit) -> _Visit:
        first, second = self.factor, other.factor
        if isinstance(first, PartialFactor):
            first = first.merged(second) if isinstance(second, PartialFactor) else second
        return _Visit(
            self.predictor,
            self.deviance + other.deviance,
            self.is_valid and other.is_valid,
            self.suits_link and other.suits_link,
            min(self.least_mean, other.least_mean),
            max(self.most_mean, other.most_mean),
            first,
        )


class _Model(NamedTuple):
    """A glm of some of a design's columns, for any rows. It travels to the workers."""

    design: Design
    family: Family
    control: Mapping[str, float]
    columns: Ints
    #: A further column, and the value at which its coefficient is held.
    held: tuple[int, float] | None = None
    #: Whether to begin from a binomial's shares, as R's refits do, and not from its counts.
    from_shares: bool = False

    def problem(self, frame: ModelFrame, *, has_start: bool = True) -> tuple[Problem, ModelMatrix]:
        problem = glm_problem(frame, self.family, self.control, has_start=has_start)
        matrix = self.design.matrix(frame.values, frame.n_rows)
        return replace(problem, trials=None) if self.from_shares else problem, matrix

    def visit(self, predictor: Predictor | None, frame: ModelFrame, batch: Batch) -> _Visit:
        problem, matrix = self.problem(frame, has_start=predictor is not None)
        point = point_at(problem, matrix, predictor)
        y, weights = problem.working_problem(point)
        if self.held:
            y -= self.held[1] * matrix.select(np.array([self.held[0]])).block()[0]
        factor: PartialFactor | RlikeError
        try:
            with naming_bad_values(frame):
                factor = PartialFactor.of(matrix.select(self.columns), y, weights)
        except RlikeError as fault:
            factor = fault
        is_valid = not frame.n_rows or problem.is_valid(point)
        suits_link = is_valid or problem.link.is_valid(point.eta)
        ends = point.mu.min(initial=math.inf), point.mu.max(initial=-math.inf)
        return _Visit(predictor, point.deviance, is_valid, suits_link, *ends, factor)

    def score(self, end: Ending[_Visit], frame: ModelFrame, batch: Batch) -> list[PartialFactor]:
        """The regressions of another model's working residuals on these columns, and on a mean."""
        problem, matrix = self.problem(frame)
        _, weights = problem.working_problem(point_at(problem, matrix, end.before.predictor))
        residuals = problem.working_residuals(point_at(problem, matrix, end.point.predictor))
        both = matrix.select(self.columns), ModelMatrix.of([], frame.n_rows, intercept=True)
        return [PartialFactor.of(columns, residuals, weights) for columns in both]


class _Passes(Search[_Visit]):
    def __init__(self, frame: BatchFrame, model: _Model) -> None:
        super().__init__(len(model.columns), model.control["epsilon"], int(model.control["maxit"]))
        self._frame, self._model, self._count = frame, model, 0

    def visit(self, predictor: Predictor | None) -> _Visit:
        self._count += 1
        work = partial(self._model.visit, predictor)
        return self._frame.reduce(work, merged, f"Iteration {self._count}")

    def step(self, point: _Visit, last: Solution | None) -> Solution:
        if isinstance(point.factor, RlikeError):
            raise point.factor
        return point.factor.solved(self.tol)[0]

    def after(self, solution: Solution) -> _Visit:
        predictor, held = Predictor.of(solution, self._model.columns), self._model.held
        return self.visit(predictor.holding(*held) if held else predictor)

    def is_valid(self, point: _Visit) -> bool:
        return point.is_valid

    def suits_link(self, point: _Visit) -> bool:
        return point.suits_link


class Totals(NamedTuple):
    """Sums over the rows at the end of the search."""

    nobs: float
    n_active: float
    weights: float
    weighted_y: float
    working_weights: float
    working_squares: float
    score_squares: float
    pearson_squares: float
    #: The rows of a binomial that have more than one trial.
    n_repeated: float

    @staticmethod
    def of(part: GeneralisedFit) -> Floats:
        """Those of one batch, as an array to add up."""
        problem, rows = part.problem, part.rows
        scores, pearson = rows.of_active(part.scores()[0]), rows.residuals("pearson")
        counts = part.nobs, part.n_active, problem.weights.sum(), inner(problem.weights, problem.y)
        squares = part.working_squares(), inner(scores, scores), inner(pearson, pearson)
        n_repeated = 0 if problem.trials is None else np.count_nonzero(problem.trials > 1)
        return np.array([*counts, rows.working_weights.sum(), *squares, n_repeated])


class BatchedGeneralisedFit(Generalised, BatchedFit, offers=[Generalised, BatchedFit, InBatches]):
    """The same search as in memory, with the factor of each step merged from the batches'."""

    def __init__(self, call: ModelCall, source: Variables) -> None:
        self._configure(call)
        with quiet():
            super().__init__(call, source)
            check_weighted(self.frame)
            start, columns = self._start(call["start"]), np.arange(self.n_columns)
            first = None if start is None else Predictor.plain(columns, start)
            self._end = end = self._search(self._model(columns), first, start)
        self.solution, _, _, self.iter, self.converged, self.boundary = end
        check_singular(self.solution, self.design, call["singular_ok"])
        # The totals are not known yet, and their own pass reads none of them.
        self._whole = Whole(
            call,
            self.design,
            self.solution,
            self.frame.n_weighted - self.rank,
            self.deviance,
            math.nan,
            LastStep(self.family, self.control, end.before.predictor),
        )
        self.totals = Totals(*self._added_up(Totals.of, "Totals"))

    def _model(self, columns: Ints) -> _Model:
        return _Model(self.design, self.family, self.control, columns)

    def _search(
        self, model: _Model, first: Predictor | None, start: Floats | None = None
    ) -> Ending[_Visit]:
        """Iterate from a predictor, whose coefficients may be `start`, or else from the data."""
        search = _Passes(self.frame, model)
        if not len(model.columns):
            start = np.empty(0)
            first = Predictor.plain(model.columns, start)
            first = first.holding(*model.held) if model.held else first
        with quiet():
            end = search.run(search.visit(first), start)
        self._warn_of(end, end.point.least_mean, end.point.most_mean)
        return end

    def _added_up(self, work: Callable[[GeneralisedFit], Floats | float], title: str) -> Floats:
        def on_part(part: LeastSquares, batch: Batch) -> Floats:
            assert isinstance(part, GeneralisedFit)
            return np.atleast_1d(work(part))

        return self.reduce(on_part, operator.add, title)

    @property
    def whole(self) -> Whole:
        if "totals" not in vars(self):
            return self._whole
        return self._whole._replace(df_residual=self.df_residual, dispersion=self._dispersion)

    @cached_property
    def _dispersion(self) -> float:
        return self.dispersion

    @property
    def nobs(self) -> int:
        return int(self.totals.nobs)

    @property
    def n_active(self) -> int:
        return int(self.totals.n_active)

    @property
    def deviance(self) -> float:
        return self._end.point.deviance

    def working_squares(self) -> float:
        return float(self.totals.working_squares)

    def residual_squares(self, type: str) -> float:
        return float(self.totals.pearson_squares) if type == "pearson" else self.deviance

    def constant_deviance(self) -> tuple[float, bool]:
        has_intercept = self.frame.terms.intercept
        if has_intercept and self.frame.offsets:
            end = self._search(self._model(np.arange(1)), self._end.point.predictor)
            return end.point.deviance, end.converged
        return self._closing_sums[0], True

    def fitted_log_likelihood(self) -> float:
        return self._closing_sums[1]

    @cached_property
    def _closing_sums(self) -> list[float]:
        """The deviance with no more than a mean, and the log-likelihood."""
        totals, deviance, n_rows = self.totals, self.deviance, self.frame.n_rows
        has_intercept, is_quasi = self.frame.terms.intercept, self.family.is_quasi

        def sums(part: GeneralisedFit) -> Floats:
            problem, size = part.problem, part.frame.n_rows
            if has_intercept:
                null = problem.deviance(np.full(size, totals.weighted_y / totals.weights))
            else:
                null = problem.at(np.zeros(size) + problem.offset).deviance
            if is_quasi or not size:
                return np.array([null, 0])
            whole = Overall(deviance, n_rows, totals.weights, totals.n_repeated > 0)
            return np.array([null, problem.log_likelihood(part.rows.fitted, whole)])

        return list(self._added_up(sums, "Likelihood").tolist())

    def _submodel(self, model: _Model, first: Predictor | None) -> Submodel:
        end = self._search(model, first)
        return Submodel(end.point.deviance, end.solution.rank, end)

    def submodel(self, columns: Ints) -> Submodel:
        return self._submodel(self._model(columns)._replace(from_shares=True), None)

    def holding(self, column: int, value: float, last: Submodel | None) -> Submodel:
        kept, end = self.solution.kept, last.outcome if last else self._end
        model = self._model(kept[kept != column])._replace(held=(column, value))
        return self._submodel(model, end.point.predictor)

    def rao_score(self, columns: Ints, smaller: Submodel, *, centred: bool) -> float:
        factors = partial(self._model(columns)._replace(from_shares=True).score, smaller.outcome)
        with quiet():
            both = self.frame.reduce(factors, each_merged, "Score")
            larger, mean = (factor.solved(SCORE_TOL)[0].effects for factor in both)
        return float(larger.dot(larger) - centred * mean.dot(mean))

    def unsolved(self, formula: Tilde) -> Self:
        wide = copy.copy(self)
        frame, wide.design = self.plan(formula)
        assert isinstance(frame, BatchFrame)
        wide.frame = frame
        return wide
