"""`lm` on data in batches: one pass for the levels, one for the factor, and one for quartiles."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.batches.fit import BatchedFit
from rlike.batches.frame import BatchFrame
from rlike.batches.measures import exact_quantiles, merged, sampled_rows
from rlike.batches.parts import Whole
from rlike.formulas.design import Design
from rlike.formulas.frame import ModelFrame
from rlike.formulas.variables import Variables
from rlike.models.call import ModelCall
from rlike.models.fit import needs_memory
from rlike.models.linear import Linear, linear_problem
from rlike.models.protocols import InBatches
from rlike.models.refusals import check_singular, check_weighted, naming_bad_values
from rlike.models.submodels import RANK_TOL
from rlike.numerics.factorising import without_zero_weights
from rlike.numerics.least_squares import Solution, refined_if_cheap
from rlike.numerics.merging import PartialFactor
from rlike.numerics.model_matrix import ModelMatrix
from rlike.numerics.order_statistics import likely_brackets
from rlike.numerics.quantiles import QUARTILES
from rlike.numerics.threads import inner
from rlike.sources.batches.kinds import joined
from rlike.sources.batches.reader import Batch
from rlike.values.vectors import Numeric, Vector

#: The size of the random sample that tells where to look for the residuals' quartiles.
SAMPLE_ROWS, _SAMPLE_CELLS = 2**16, 2**21


class _Sums(NamedTuple):
    """What the pass that solves the model finds in some rows."""

    factor: PartialFactor
    #: Of the response's squares, plain and weighted, and of the weights' logarithms.
    totals: Floats
    #: Some rows of each batch: the variables, the response less the offset, and the weights.
    sample: list[list[Vector]]

    @classmethod
    def of(cls, design: Design, share: float, frame: ModelFrame, batch: Batch) -> _Sums:
        y, target = linear_problem(frame)
        if y.ndim > 1:
            raise needs_memory("a matrix of responses")
        with naming_bad_values(frame):
            factor = PartialFactor.of(
                design.matrix(frame.values, frame.n_rows), target, frame.weights
            )
        rows = sampled_rows(batch, frame.n_rows, share)
        weights: Floats
        if frame.weights is None:
            totals, weights = [inner(y, y)] * 2 + [0], np.ones(len(rows))
        else:
            own, active = frame.weights[frame.weights > 0], y[frame.weights > 0]
            totals = [inner(y, y), inner(active, active * own), np.log(own).sum()]
            weights = frame.weights[rows]
        used = {part.variable for parts in design.parts.values() for part in parts}
        sample = [
            x.take(rows) if v in used else Numeric(rows[:0] * 1.0)
            for v, x in enumerate(frame.values)
        ]
        return cls(factor, np.array(totals), [[*sample, Numeric(target[rows]), Numeric(weights)]])

    def merged(self, other: _Sums) -> _Sums:
        factor = self.factor.merged(other.factor)
        return _Sums(factor, self.totals + other.totals, self.sample + other.sample)

    def sampled_problem(self, design: Design) -> tuple[ModelMatrix, Floats, Floats]:
        *values, y, weights = map(joined, zip(*self.sample, strict=True))
        assert isinstance(y, Numeric) and isinstance(weights, Numeric)
        return design.matrix(values, len(y)), y.values, weights.values


class BatchedLinearFit(Linear, BatchedFit, offers=[Linear, BatchedFit, InBatches]):
    """The batches' factors are merged, and then solved as that of a frame in memory is."""

    def __init__(self, call: ModelCall, source: Variables) -> None:
        tol = self.tolerance(call)
        with quiet():
            super().__init__(call, source)
            check_weighted(self.frame)
            size = min(SAMPLE_ROWS, _SAMPLE_CELLS // len(self.frame.terms.variables))
            sums = _summed(self.frame, self.design, size / self.frame.n_rows)
            self.solution, rss = sums.factor.solved(tol)
            matrix, y, weights = sums.sampled_problem(self.design)
            if len(y) == self.frame.n_rows:
                problem = without_zero_weights(matrix, y, weights)
                self.solution = refined_if_cheap(self.solution, *problem)
            self._sample = self.solution.residuals(matrix, y) * np.sqrt(weights)
            if self.solution.is_refined:
                rss = float(np.square(self._sample[weights > 0]).sum())
        check_singular(self.solution, self.design, call["singular_ok"])
        self._rss = rss if self.df_residual else 0.0
        self._squares, self._weighted_squares, self._log_weights = sums.totals.tolist()

    @property
    def whole(self) -> Whole:
        totals = self.df_residual, self.deviance, self.dispersion
        return Whole(self.call, self.design, self.solution, *totals)

    @property
    def nobs(self) -> int:
        return self.frame.n_weighted

    n_active = nobs

    @property
    def deviance(self) -> float:
        return self._rss

    def residual_squares(self, type: str) -> float:
        return self._rss

    @property
    def log_weights(self) -> float:
        return float(self._log_weights)

    def response_squares(self, *, weighted: bool) -> float:
        return float(self._weighted_squares if weighted else self._squares)

    def residual_quartiles(self) -> list[float]:
        return self._quartiles

    @cached_property
    def _quartiles(self) -> list[float]:
        whole, framing, n_rows = self.whole, self.frame.framing, self.frame.n_rows

        def residuals(batch: Batch) -> Floats:
            return whole.on(framing.frame(batch)).rows.residuals("pearson")

        guess = partial(likely_brackets, self._sample[~np.isnan(self._sample)], n=n_rows)
        columns = framing.columns
        return list(
            exact_quantiles(self.frame.batches, columns, residuals, n_rows, QUARTILES, guess)
        )

    def listed_residuals(self) -> tuple[pd.Index[Any], Floats]:
        parts: Sequence[pd.Series[float]] = self.reduce(
            lambda part, _: [pd.Series(part.rows.residuals("pearson"), part.frame.labels)],
            operator.add,
            "Residuals",
        )
        residuals = pd.concat(parts)
        return residuals.index, residuals.to_numpy()

    def solved(self, frame: ModelFrame, design: Design) -> tuple[Solution, float]:
        assert isinstance(frame, BatchFrame)
        with quiet():
            solution, rss = _summed(frame, design, 0).factor.solved(RANK_TOL)
        return solution, rss if frame.n_weighted > solution.rank else 0.0


def _summed(frame: BatchFrame, design: Design, share: float) -> _Sums:
    return frame.reduce(partial(_Sums.of, design, share), merged, "Fitting")
