"""The neighbours of a linear model, all from one small factor for as long as that holds them."""

from __future__ import annotations

import copy
import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple, Self

import numpy as np

from rlike.arrays import Ints, quiet
from rlike.errors import warn
from rlike.formulas.design import Design, plan_design
from rlike.formulas.frame import ModelFrame
from rlike.formulas.terms import expand
from rlike.models.linear import Linear, misfit
from rlike.models.protocols import Factored
from rlike.models.submodels import RANK_TOL, Reduced, Submodel, term_columns
from rlike.stats.anova_cells import Cells, chi_squared_tails, gains
from rlike.stats.neighbours import Criterion, Neighbourhood
from rlike.stats.sums_of_squares import is_nearly_exact
from rlike.stats.term_scope import changed
from rlike.syntax.tree import Tilde


class _Pool(NamedTuple):
    """The factor of the widest design met so far."""

    frame: ModelFrame
    columns: dict[Hashable, Ints]
    reduced: Reduced

    @classmethod
    def solved(cls, fit: Linear, frame: ModelFrame, design: Design) -> _Pool:
        with quiet():
            return cls(frame, _coded_terms(design), Reduced.of(*fit.solved(frame, design)))

    def positions(self, frame: ModelFrame, design: Design) -> Ints | None:
        """Where the design's columns are, if all are here with the same rows and coding."""
        wanted = _coded_terms(design)
        if not (wanted.keys() <= self.columns.keys() and self.frame.has_rows_of(frame)):
            return None
        return np.concatenate([self.columns[term] for term in wanted])


def _coded_terms(design: Design) -> dict[Hashable, Ints]:
    """The columns of the intercept and of each term, under a key that tells how it is coded."""
    names, own = design.terms.variable_labels, term_columns(design)
    columns: dict[Hashable, Ints] = {None: own[0]}
    for term, parts in design.parts.items():
        key = frozenset((names[part.variable], tuple(part.suffixes)) for part in parts)
        columns[key] = own[term + 1]
    return columns


def _is_same(model: Submodel, other: Submodel) -> bool:
    """Whether only rounding parts them. Equal rank is not enough: an aliased column may step in."""
    return model.rank == other.rank and math.isclose(model.deviance, other.deviance)


class LinearNeighbourhood(Neighbourhood):
    """Passes over the rows only for columns, or a set of rows, that it has not met."""

    #: Whether a misfit counts the rows that added terms have no values for.
    counts_lost_rows = False

    def __init__(self, fit: Linear, *, all_cols: bool = True) -> None:
        self._origin, self._all_cols = fit, all_cols
        self._total = fit.response_squares(weighted=True)
        self.design, self.deviance, self.df_residual = fit.design, fit.deviance, fit.df_residual
        self.n_rows, self.nobs = fit.frame.n_rows, fit.n_active
        if fit.call["tol"] == RANK_TOL:
            reduced = Reduced.of(fit.solution, self.deviance)
            self._pool = _Pool(fit.frame, _coded_terms(fit.design), reduced)
        else:
            self._pool = _Pool.solved(fit, fit.frame, fit.design)
        self._reduced = self._pool.reduced

    def _planned(self, formula: Tilde) -> tuple[ModelFrame, Design, Ints]:
        """A formula's frame and design, and the place of its columns in the pool."""
        if frame := self._pool.frame.for_terms(expand(formula)):
            design = plan_design(frame, self._origin.call["contrasts"])
        else:
            frame, design = self._origin.plan(formula)
        positions = self._pool.positions(frame, design)
        if positions is None:
            self._pool = _Pool.solved(self._origin, frame, design)
            positions = np.arange(len(design.assign))
        return frame, design, positions

    def moved(self, formula: Tilde) -> Self:
        other = copy.copy(self)
        frame, other.design, positions = other._planned(formula)
        with quiet():
            other._reduced = other._pool.reduced.select(positions)
        other.n_rows = frame.n_rows
        other.nobs = frame.n_weighted
        other.deviance = max(other._reduced.rss, 0.0)
        other.df_residual = other.nobs - len(other._reduced.kept)
        return other

    def fitted(self) -> Factored:
        origin = self._origin
        return origin if self.design is origin.design else origin.refit(self.terms.formula)

    def aic(self, criterion: Criterion) -> float:
        edf = self.n_rows - self.df_residual
        return misfit(self.deviance, self.n_rows, criterion.scale) + criterion.k * edf

    def deletions(self, labels: Sequence[str], criterion: Criterion) -> dict[str, Cells]:
        reduced, groups = self._reduced, self.own_columns(labels)
        with quiet():
            if not self._all_cols:
                groups = [np.flatnonzero(np.isin(reduced.kept, group)) for group in groups]
                reduced = reduced.select(reduced.kept)
            models = reduced.without_each(groups)
        own = Submodel(self.deviance, self.nobs - self.df_residual)
        return self._columns([own, *models], 1, self.n_rows, criterion)

    def additions(self, labels: Sequence[str], criterion: Criterion) -> dict[str, Cells]:
        frame, design, positions = self._planned(changed(self.terms, "+", labels))
        own, groups = self.combined_columns(design, frame.n_rows, labels)
        with quiet():
            models = self._pool.reduced.with_each(positions[own], [positions[g] for g in groups])
        return self._columns(models, -1, frame.n_rows, criterion)

    def _columns(
        self, models: Sequence[Submodel], sign: int, n_rows: int, criterion: Criterion
    ) -> dict[str, Cells]:
        if is_nearly_exact(self.deviance, self._total):
            warn("attempting model selection on an essentially perfect fit is nonsense")
        scale, k, test = criterion
        n_rows = self.n_rows if self.counts_lost_rows else n_rows
        models = [models[0] if _is_same(model, models[0]) else model for model in models]
        rss = [max(model.deviance, 0.0) for model in models]
        misfits = [misfit(x, n_rows, scale) for x in rss]
        columns: dict[str, Cells] = {
            "Df": gains([model.rank for model in models], -sign),
            "Sum of Sq": gains(rss, sign),
            "RSS": [*rss],
            "Cp" if scale else "AIC": [
                x + k * m.rank for x, m in zip(misfits, models, strict=True)
            ],
        }
        if test == "Chisq":
            columns["Pr(>Chi)"] = chi_squared_tails(gains(misfits, sign), columns["Df"])
        return columns | (self.f_columns(models, columns["Sum of Sq"]) if test == "F" else {})
