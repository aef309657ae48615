"""Fits of some of a model's columns. A linear model needs only its small factor, not its rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.formulas.design import Design
from rlike.numerics.factor import column_norms, drop_aliased, invert, triangularise
from rlike.numerics.least_squares import Solution

#: R refits with `lm`'s default rank tolerance, whatever the fit's own was.
RANK_TOL = 1e-7
#: A column with more than this share in an aliased one takes part in the aliasing.
_ROUNDING = 1e-12


def term_columns(design: Design) -> list[Ints]:
    """The columns of the intercept, if there is one, and then those of each term."""
    starts = design.assign.searchsorted(np.arange(len(design.terms.terms) + 2)).tolist()
    everything = np.arange(len(design.assign))
    return [everything[start:end] for start, end in pairwise(starts)]


class Submodel(NamedTuple):
    """What comparisons need of a fit."""

    #: For a linear model, the weighted residual sum of squares.
    deviance: float
    rank: int
    #: For a glm, where its iteration stopped, in the form that its own methods read.
    outcome: Any = None


@dataclass(frozen=True, eq=False)
class Reduced:
    """A least-squares problem turned to have one row for each column that is not aliased.

    Use inside `quiet()`.
    """

    triangle: Floats
    effects: Floats
    kept: Ints
    #: The length of each column as given, against which R's rank rule judges what is left of it.
    norms: Floats
    rss: float
    #: With aliased columns, the problem with rows for the little that they add. That comes to
    #: matter when such a column takes the place of one that is dropped.
    unranked: Reduced | None = None

    @classmethod
    def of(cls, solution: Solution, rss: float, *, shifted: bool = True) -> Reduced:
        """A solved problem. The shifted factor is more accurate, but must keep any intercept."""
        norms = np.array(column_norms(solution.triangle) if solution.rank else solution.shift * 0)

        def problem(part: Solution, rss: float, unranked: Reduced | None = None) -> Reduced:
            triangle = part.shifted_triangle if shifted else part.triangle
            effects = part.shifted_effects if shifted else part.effects
            return cls(triangle, effects, part.kept, norms, rss, unranked)

        if solution.unranked is None:
            return problem(solution, rss)
        triangle, effects = solution.unranked.triangle, solution.unranked.effects[:, 0]
        forgone = effects - triangle @ solution.shifted_coefficients
        whole = replace(solution, shifted_triangle=triangle, shifted_effects=effects)
        return problem(solution, rss, problem(whole, rss - float(forgone.dot(forgone))))

    @property
    def model(self) -> Submodel:
        """The fit of all the columns."""
        return Submodel(self.rss, len(self.kept))

    def select(self, columns: Ints) -> Reduced:
        """The problem of these columns, in this order."""
        whole = self.unranked or self
        triangle, norms = whole.triangle[:, columns], self.norms[columns]
        part = _reduced(triangle, whole.effects, norms, whole.rss)
        if len(part.kept) == len(columns):
            return part
        return replace(part, unranked=Reduced(triangle, whole.effects, part.kept, norms, whole.rss))

    def without_each(self, groups: Sequence[Ints]) -> list[Submodel]:
        """The fits that each lack one group of columns."""
        rank, everything = len(self.kept), np.arange(len(self.norms))
        # Rows of the inverse span what their columns add to all the others.
        inverse, tied = invert(self.triangle[:, self.kept]), set[int]()
        inverse /= np.abs(inverse).max(axis=1, initial=0)[:, None]
        if rank < len(everything):
            aliased = np.delete(everything, self.kept)
            shares = np.abs(inverse @ self.triangle[:, aliased]) > _ROUNDING * self.norms[aliased]
            tied = {*aliased.tolist(), *self.kept[shares.any(axis=1)].tolist()}
        singly = (np.square(inverse @ self.effects) / np.square(inverse).sum(axis=1)).tolist()

        def without(group: Ints) -> Submodel:
            if tied and not tied.isdisjoint(group.tolist()):  # Another column may take its place.
                return self.select(np.delete(everything, group)).model
            rows = self.kept.searchsorted(group) if tied else group
            loss = singly[rows[0]] if len(rows) == 1 else _explained(inverse[rows].T, self.effects)
            return Submodel(self.rss + loss, rank - len(group))

        return list(map(without, groups))

    def with_each(self, base: Ints, groups: Sequence[Ints]) -> list[Submodel]:
        """The fit of the `base` columns, and then those that each have one group more."""
        added, whole = np.concatenate(groups), self.unranked or self
        # Given no length, the added columns all stay, to be judged one group at a time.
        norms = np.concatenate([self.norms[base], np.zeros(len(added))])
        both = _reduced(whole.triangle[:, np.append(base, added)], whole.effects, norms, whole.rss)
        rank, lengths = int(both.kept.searchsorted(len(base))), self.norms[added]
        left = both.triangle[rank:, len(base) :] / np.where(lengths, lengths, 1)
        residuals, squares = both.effects[rank:], np.square(left).sum(axis=0)
        is_new = squares >= RANK_TOL**2
        slopes = np.where(is_new, residuals @ left / squares, 0)
        singly = (both.rss + np.square(residuals[:, None] - left * slopes).sum(axis=0)).tolist()
        models = [Submodel(both.rss + float(residuals.dot(residuals)), rank)]
        for start, end in pairwise(accumulate(map(len, groups), initial=0)):
            if end - start == 1:
                models.append(Submodel(singly[start], rank + int(is_new[start])))
            else:
                gain = _reduced(left[:, start:end], residuals, np.ones(end - start), both.rss)
                models.append(Submodel(gain.rss, rank + len(gain.kept)))
        return models


def _explained(x: Floats, y: Floats) -> float:
    effects = triangularise(np.column_stack([x, y]), 1).effects[:, 0] if x.size else y[:0]
    return float(effects.dot(effects))


def _reduced(x: Floats, y: Floats, norms: Floats, rss: float) -> Reduced:
    if not x.size:
        return Reduced(x[:0], y[:0], np.arange(0), norms, rss + float(y.dot(y)))
    # With the response as a last column that is never dropped, its remainder is the residual.
    factor = triangularise(np.concatenate([x, y[:, None]], axis=1))
    kept, (triangle, _) = drop_aliased(factor, [*norms.tolist(), 0.0], RANK_TOL)
    rank = int(kept.searchsorted(x.shape[1]))
    remainder = triangle[rank:, -1]
    rss += float(remainder.dot(remainder))
    return Reduced(triangle[:rank, :-1], triangle[:rank, -1], kept[:rank], norms, rss)
