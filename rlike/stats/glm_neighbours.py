"""The neighbours of a generalised linear model, each fitted afresh."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from rlike.arrays import Ints
from rlike.errors import warn
from rlike.models.glm_protocol import Generalised
from rlike.models.linear import misfit
from rlike.models.submodels import Submodel
from rlike.stats.anova_cells import Cells, chi_squared_tails, gains, not_negative, ratio
from rlike.stats.neighbours import Criterion, Neighbourhood
from rlike.stats.term_scope import changed
from rlike.syntax.tree import Tilde


class GlmNeighbourhood(Neighbourhood):
    """R's `drop1.glm` and `add1.glm`."""

    def __init__(self, fit: Generalised) -> None:
        self._fit = fit
        self.design, self.deviance, self.df_residual = fit.design, fit.deviance, fit.df_residual
        self.n_rows, self.nobs = fit.frame.n_rows, fit.nobs

    def moved(self, formula: Tilde) -> Self:
        return type(self)(self._fit.refit(formula))

    def fitted(self) -> Generalised:
        return self._fit

    def aic(self, criterion: Criterion) -> float:
        return self._fit.extract_aic(0, criterion.k)[1]

    def deletions(self, labels: Sequence[str], criterion: Criterion) -> dict[str, Cells]:
        fit, everything = self._fit, np.arange(self._fit.n_columns)
        models = [fit.submodel(np.delete(everything, own)) for own in self.own_columns(labels)]
        scores = [
            fit.rao_score(everything, model, centred=True)
            for model in models
            if criterion.test == "Rao"
        ]
        own = Submodel(fit.deviance, fit.rank)
        return self._columns([own, *models], 1, self.n_rows, criterion, scores)

    def additions(self, labels: Sequence[str], criterion: Criterion) -> dict[str, Cells]:
        wide = self._fit.unsolved(changed(self.terms, "+", labels))
        own, groups = self.combined_columns(wide.design, wide.frame.n_rows, labels)
        larger: list[Ints] = [np.union1d(own, group) for group in groups]
        models = [wide.submodel(columns) for columns in (own, *larger)]
        scores = [
            wide.rao_score(columns, models[0], centred=True)
            for columns in larger
            if criterion.test == "Rao"
        ]
        return self._columns(models, -1, wide.frame.n_rows, criterion, scores)

    def _columns(
        self,
        models: Sequence[Submodel],
        sign: int,
        n_rows: int,
        criterion: Criterion,
        scores: Sequence[float],
    ) -> dict[str, Cells]:
        fit, (scale, k, test) = self._fit, criterion
        dispersion, family = scale or fit.dispersion, fit.family.family
        deviances = [model.deviance for model in models]
        misfits = [
            misfit(x, n_rows, scale) if family == "gaussian" else ratio(x, dispersion)
            for x in deviances
        ]
        dfs = gains([model.rank for model in models], -sign)
        columns: dict[str, Cells] = {"Df": dfs, "Deviance": [*deviances]}
        penalised = [x + k * model.rank for x, model in zip(misfits, models, strict=True)]
        shift = self.aic(criterion) - penalised[0]
        if not math.isnan(shift):
            columns["AIC"] = [x + shift for x in penalised]
        if test == "F":
            if fit.family.has_fixed_dispersion:
                assumed = f"'quasi{family}'" if sign > 0 else f"quasi{family}"
                warn(f"F test assumes {assumed} family")
            return columns | self.f_columns(models, not_negative(gains(deviances, sign)))
        if test == "none":
            return columns
        if test == "Rao":
            name = "Rao score" if dispersion == 1 else "scaled Rao sc."
            statistics = not_negative([None, *(ratio(x, dispersion) for x in scores)])
        else:
            name = "LRT" if dispersion == 1 else "scaled dev."
            statistics = not_negative(gains(misfits, sign))
        return columns | {name: statistics, "Pr(>Chi)": chi_squared_tails(statistics, dfs)}
