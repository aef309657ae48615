"""Fits of some of a model's columns. A linear model needs only its small factor, not its rows."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from rlike.arrays import Floats, Ints, quiet
from rlike.model.fit import Fit
from rlike.model.generalised import GeneralisedFit
from rlike.numerics.factor import Factor, column_norms, drop_aliased, invert, triangularise
from rlike.numerics.irls import Outcome
from rlike.numerics.least_squares import Solution

#: R refits with `lm`'s default rank tolerance, whatever the fit's own was.
RANK_TOL = 1e-7


class Submodel(NamedTuple):
    """What comparisons need of a fit."""

    #: For a linear model, the weighted residual sum of squares.
    deviance: float
    rank: int
    #: For a glm, where its iteration stopped.
    outcome: Outcome | None = None

    def working(self, fit: GeneralisedFit) -> tuple[Floats, Floats]:
        """The working residuals and weights of a submodel of this glm."""
        assert self.outcome
        with quiet():
            return fit.problem.working_residuals(self.outcome.point), self.outcome.working_weights


def submodel(fit: Fit, columns: Ints) -> Submodel:
    """The fit's response, weights and offset on some of its columns, in increasing order."""
    if isinstance(fit, GeneralisedFit):
        if fit.problem.trials is not None:
            # R refits the shares and their weights, which start a little apart from the counts.
            fit = copy.copy(fit)
            fit.problem = replace(fit.problem, trials=None)
        outcome = fit.fit_columns(fit.matrix.select(columns))
        return Submodel(outcome.point.deviance, outcome.solution.rank, outcome)
    is_shifted = fit.matrix.intercept and 0 in columns[:1]
    with quiet():
        return Reduced.of(fit.solution, fit._deviance(), shifted=is_shifted).select(columns).model


@dataclass(frozen=True, eq=False)
class Reduced:
    """A least-squares problem turned to have one row for each column that is not aliased."""

    triangle: Floats
    effects: Floats
    kept: Ints
    #: The length of each column as given, against which R's rank rule judges what is left of it.
    norms: Floats
    rss: float

    @classmethod
    def of(cls, solution: Solution, rss: float, *, shifted: bool = True) -> Reduced:
        """A solved problem. The shifted factor is more accurate, but must keep any intercept."""
        norms = np.array(column_norms(solution.triangle) if solution.rank else solution.shift * 0)
        if shifted:
            return cls(
                solution.shifted_triangle, solution.shifted_effects, solution.kept, norms, rss
            )
        return cls(solution.triangle, solution.effects, solution.kept, norms, rss)

    @property
    def model(self) -> Submodel:
        """The fit of all the columns."""
        return Submodel(self.rss, len(self.kept))

    def select(self, columns: Ints) -> Reduced:
        """The problem of these columns, in this order."""
        return _reduced(self.triangle[:, columns], self.effects, self.norms[columns], self.rss)

    def without_each(self, groups: Sequence[Ints]) -> list[Submodel]:
        """The fits that each lack one group of columns."""
        rank, n_columns = self.triangle.shape
        if rank < n_columns:
            return [self.select(np.delete(np.arange(n_columns), group)).model for group in groups]
        # Rows of the inverse span what their columns add to all the others.
        inverse = invert(self.triangle)
        inverse = inverse / np.abs(inverse).max(axis=1, initial=0)[:, None]
        singly = (np.square(inverse @ self.effects) / np.square(inverse).sum(axis=1)).tolist()
        losses = [
            singly[group[0]] if len(group) == 1 else _explained(inverse[group].T, self.effects)
            for group in groups
        ]
        return [
            Submodel(self.rss + loss, rank - len(group))
            for group, loss in zip(groups, losses, strict=True)
        ]

    def with_each(self, base: Ints, groups: Sequence[Ints]) -> list[Submodel]:
        """The fit of the `base` columns, and then those that each have one group more."""
        own = self.select(base)
        kept = base[own.kept]
        rest = np.column_stack([self.triangle, self.effects])
        if len(kept):
            rest = _rotated(self.triangle[:, kept], rest)[len(kept) :]
        left, residuals = rest[:, :-1] / np.where(self.norms, self.norms, 1), rest[:, -1]
        squares = np.square(left).sum(axis=0)
        is_new = squares >= RANK_TOL**2
        slopes = np.divide(residuals @ left, squares, out=np.zeros_like(squares), where=is_new)
        singly = (self.rss + np.square(residuals[:, None] - left * slopes).sum(axis=0)).tolist()
        models = [
            Submodel(singly[group[0]], int(is_new[group[0]]))
            if len(group) == 1
            else _reduced(left[:, group], residuals, np.ones(len(group)), self.rss).model
            for group in groups
        ]
        return [own.model, *(Submodel(model.deviance, model.rank + len(kept)) for model in models)]


def _rotated(x: Floats, y: Floats) -> Floats:
    """Every row of Q'y, for the QR decomposition of `x`."""
    size = min(x.shape)
    packed, reflectors, _ = lapack.dgeqrt(min(size, 32), x)
    rotated: Floats = lapack.dgemqrt(packed[:, :size], reflectors, y, trans="T")[0]
    return rotated


def _explained(x: Floats, y: Floats) -> float:
    effects = triangularise(x, y[:, None].copy()).effects[:, 0] if x.size else y[:0]
    return float(effects.dot(effects))


def _reduced(x: Floats, y: Floats, norms: Floats, rss: float) -> Reduced:
    if not x.size:
        return Reduced(x[:0], y[:0], np.arange(0), norms, rss + float(y.dot(y)))
    # With the response as a last column that is never dropped, its remainder is the residual.
    joined = np.zeros((max(len(x), x.shape[1] + 1), x.shape[1] + 1), order="F")
    joined[: len(x), :-1], joined[: len(x), -1] = x, y
    triangle = np.triu(lapack.dgeqrf(joined, overwrite_a=True)[0][: x.shape[1] + 1])
    kept, (triangle, _) = drop_aliased(Factor(triangle, triangle[:, :0]), [*norms, 0.0], RANK_TOL)
    kept = kept[kept < x.shape[1]]
    remainder = triangle[len(kept) :, -1]
    rss += float(remainder.dot(remainder))
    return Reduced(triangle[: len(kept), :-1], triangle[: len(kept), -1], kept, norms, rss)
