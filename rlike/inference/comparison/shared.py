"""What the tables that compare models have in common."""

from collections.abc import Sequence

import numpy as np

from rlike.arrays import Floats, Ints, quiet
from rlike.errors import RlikeError, warn
from rlike.formulas.language.deparse import deparse_lines
from rlike.inference.anova_table import Cells
from rlike.model.fit import Fit
from rlike.numerics.distributions import chi_squared_upper_tail, f_upper_tail
from rlike.numerics.least_squares import solve
from rlike.numerics.model_matrix import ModelMatrix


def chi_squared_tails(statistics: Cells, dfs: Cells) -> Cells:
    """The p-value of each statistic. There is none without degrees of freedom."""
    pairs = zip(statistics, dfs, strict=True)
    return [chi_squared_upper_tail(x, abs(df)) if df and x is not None else None for x, df in pairs]


def f_tails(statistics: Cells, dfs: Cells, df_error: float) -> Cells:
    """The p-value of each F statistic."""
    pairs = zip(statistics, dfs, strict=True)
    return [f_upper_tail(f, abs(df), df_error) if df and f is not None else None for f, df in pairs]


def ratio(numerator: float, denominator: float) -> float:
    """Division as in R, where dividing by zero gives Inf or NaN."""
    if denominator:
        return numerator / denominator
    with quiet():
        return float(np.divide(numerator, denominator))


def falls(values: Sequence[float]) -> Cells:
    """How much less each value is than the one before it."""
    return [None, *(-np.diff(values) + 0.0).tolist()]


def deviance_falls(deviances: Sequence[float], dfs: Sequence[int]) -> Cells:
    """`falls`, but exactly zero between two ways of writing one model."""
    steps = zip(falls(deviances), falls(dfs), deviances, strict=True)
    return [0.0 if x and not df and abs(x) < 1e-12 * size else x for x, df, size in steps]


def refuse_weighted_responses(fit: Fit) -> None:
    """Stop where R does."""
    if fit.rows.y.ndim > 1 and fit.rows.prior_weights is not None:
        raise RlikeError("'mlm' objects with weights are not supported: fit one response at a time")


def term_effects(fit: Fit) -> dict[str, Ints]:
    """For the intercept and each term that is not wholly aliased, the positions of its effects."""
    owners = fit.design.assign[fit.solution.kept]
    labels = ("(Intercept)", *fit.frame.terms.labels)
    terms, starts, counts = np.unique(owners, return_index=True, return_counts=True)
    return {labels[t]: np.arange(a, a + n) for t, a, n in zip(terms, starts, counts, strict=True)}


def total_squares(fit: Fit) -> float:
    """The weighted sum of the squares of the response."""
    y, weights = fit.rows.of_active(fit.rows.y), fit.active_weights
    with quiet():
        return float(y.dot(y if weights is None else y * weights))


def is_nearly_exact(rss: float, total: float) -> bool:
    """R's rule for residuals too small to compare models by."""
    return rss < 1e-10 * total


def rao_score(matrix: ModelMatrix, residuals: Floats, weights: Floats, *, centred: bool) -> float:
    """What a larger model's columns explain of a smaller one's working residuals."""
    with quiet():
        effects = solve(matrix, residuals, weights, 1e-11).effects
        active = weights > 0
        of_mean = weights[active].dot(residuals[active]) ** 2 / weights.sum() if centred else 0.0
        return float(effects.dot(effects) - of_mean)


def formula_text(fit: Fit) -> str:
    """The formula, broken into lines as R breaks it."""
    return "\n".join(deparse_lines(fit.frame.terms.formula))


def models_heading(fits: Sequence[Fit]) -> list[str]:
    """A numbered line for each model."""
    width = len(str(len(fits)))
    return [f"Model {i:{width}}: {formula_text(fit)}" for i, fit in enumerate(fits, 1)]


def comparable(fits: Sequence[Fit]) -> list[Fit]:
    """The models of the first one's response, which must all have as many rows."""
    responses = [fit.frame.terms.variable_labels[0] for fit in fits]
    if others := [f'"{name}"' for name in responses if name != responses[0]]:
        named = others[0] if len(others) == 1 else f"c({', '.join(others)})"
        warn(f"models with response ‘{named}’ removed because response differs from model 1")
    kept = [fit for fit, name in zip(fits, responses, strict=True) if name == responses[0]]
    sizes = [fit.frame.n_rows for fit in kept]
    if len(set(sizes)) > 1:
        raise RlikeError(
            "models were not all fitted to the same size of dataset: they have"
            f" {', '.join(map(str, sizes))} rows. Drop the incomplete rows first, then fit each"
        )
    return kept


def check_number(value: object, argument: str) -> float:
    """A scale, a dispersion or a penalty."""
    if not (isinstance(value, int | float | np.number) and 0 <= float(value) < np.inf):
        raise RlikeError(f"'{argument}' must be a number that is not negative, not {value!r}")
    return float(value)
