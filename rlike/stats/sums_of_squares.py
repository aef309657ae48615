"""The sums of squares that models are compared by."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from rlike.arrays import Floats, Ints, quiet
from rlike.models.protocols import Estimates
from rlike.stats.anova_cells import Cells, f_tails, ratio


class Squares(NamedTuple):
    """What a term adds or the residuals hold: a sum of squares, a deviance or a Wald statistic."""

    size: float
    df: float


def term_effects(fit: Estimates) -> dict[str, Ints]:
    """For the intercept and each term that is not wholly aliased, the positions of its effects."""
    owners = fit.design.assign[fit.solution.kept].tolist()
    labels = ("(Intercept)", *fit.frame.terms.labels)
    positions: dict[str, list[int]] = {}
    for position, term in enumerate(owners):
        positions.setdefault(labels[term], []).append(position)
    return {label: np.array(own) for label, own in positions.items()}


def term_squares(fit: Estimates, effects: Floats, intercept: bool = False) -> dict[str, Squares]:
    """What each term adds to those before it."""
    with quiet():
        return {
            term: Squares(float(effects[own].dot(effects[own])), len(own))
            for term, own in term_effects(fit).items()
            if intercept or term != "(Intercept)"
        }


def sequential_columns(terms: Iterable[Squares], residual: Squares | None) -> dict[str, Cells]:
    """A row for each term. Any residuals get the last, and the terms are tested against them."""
    rows = [*terms, *([residual] if residual else [])]
    sums, dfs = [row.size for row in rows], [row.df for row in rows]
    means = [size / df if df else math.nan for size, df in rows]
    columns: dict[str, Cells] = {"Df": [*dfs], "Sum Sq": [*sums], "Mean Sq": [*means]}
    if residual is None:
        return columns
    ratios: Cells = [*(ratio(mean, means[-1]) for mean in means[:-1]), None]
    return columns | {"F value": ratios, "Pr(>F)": f_tails(ratios, dfs, residual.df)}


def is_nearly_exact(rss: float, total: float) -> bool:
    """R's rule for residuals too small to compare models by."""
    return rss < 1e-10 * total
