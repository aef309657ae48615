"""`TukeyHSD`: every difference between the means of a term, with family-wise intervals."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from rlike.arrays import quiet
from rlike.errors import RlikeError, check_level, completed, did_you_mean, listed, warn
from rlike.formulas.terms import Term
from rlike.models.arguments import positions_of
from rlike.models.call import ModelCall
from rlike.models.fields import NamedParts
from rlike.models.fit import Fit
from rlike.models.labelled import table
from rlike.models.protocols import LeastSquares
from rlike.numerics.studentized_range import ptukey, qtukey
from rlike.printing.layout import numeric_matrix
from rlike.printing.numbers import format_number, round_all
from rlike.printing.options import current
from rlike.stats.term_cells import analysis_of_variance, cells_of, estimated_terms
from rlike.syntax.deparse import deparse, quote_name
from rlike.values.vectors import Coded

_COLUMNS = ("diff", "lwr", "upr", "p adj")


class TukeyComparisons(NamedParts[pd.DataFrame]):
    """A DataFrame for each term, as `result["tension"]` or `result.tension`."""

    def __init__(
        self, tables: dict[str, pd.DataFrame], call: ModelCall, conf_level: float, ordered: bool
    ) -> None:
        self._parts, self._call, self.conf_level, self.ordered = tables, call, conf_level, ordered

    def __getattr__(self, name: str) -> pd.DataFrame:
        term = None if name.startswith("_") else completed(name, self._parts)
        if term is None:
            raise AttributeError(f"the comparisons have no term '{name}'")
        return self._parts[term]

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        digits = current().digits if digits is None else digits
        lines = [
            "  Tukey multiple comparisons of means",
            f"    {format_number(100.0 * self.conf_level)}% family-wise confidence level",
            *["    factor levels have been ordered"] * self.ordered,
            "",
            f"Fit: {deparse(self._call.node)}",
            "",
        ]
        for term, pairs in self._parts.items():
            values = pairs.to_numpy().T
            # The difference from an empty cell is NA.
            *ends, tails = np.where(np.isnan(values[0]), np.array(None), values).tolist()
            body = numeric_matrix(pairs.index, _COLUMNS, [*ends, round_all(tails, digits)], digits)
            lines += [f"${quote_name(term)}", *body, ""]
        return lines


def TukeyHSD(
    x: Fit,
    which: Sequence[str | int] | str | int | None = None,
    ordered: bool = False,
    conf_level: float = 0.95,
) -> TukeyComparisons:
    """R's `TukeyHSD`: Tukey's honest significant differences between the means of each term.

    Parameters
    ----------
    x : AovModel
        A fit from `aov`.
    which : optional
        The terms, by name or by number from 1. By default, all that are made of factors.
    ordered : bool
        Sort the levels by their means first, so that no difference is negative.
    conf_level : float
        The family-wise confidence level.

    Returns
    -------
    TukeyComparisons
        A mapping from each term to a DataFrame with the columns diff, lwr, upr and "p adj".

    Notes
    -----
    The intervals come from the studentized range, with Kramer's (1956) rule for unequal groups.

    Examples
    --------
    >>> rprint(TukeyHSD(aov("mpg ~ factor(am)", data("mtcars")))["factor(am)"]["diff"].iloc[0])
    [1] 7.244939
    """
    fit = analysis_of_variance(x, "TukeyHSD")
    check_level(conf_level, "conf_level")
    terms = _factor_terms(fit, which)
    if fit.df_residual < 2:
        warn("NaNs produced: the studentized range needs 2 residual degrees of freedom")
    with quiet():
        tables = {
            label: _comparisons(fit, term, ordered, conf_level) for label, term in terms.items()
        }
    return TukeyComparisons(tables, fit.call, conf_level, bool(ordered))


def _factor_terms(
    fit: LeastSquares, which: Sequence[str | int] | str | int | None
) -> dict[str, Term]:
    everything, values = estimated_terms(fit), fit.frame.values
    factors = {k: t for k, t in everything.items() if all(isinstance(values[v], Coded) for v in t)}
    if not factors:
        raise RlikeError("no factors in the fitted model: write factor(x) for a numeric code")
    if others := [label for label in everything if label not in factors]:
        warn(f"non-factors ignored: {listed(others)}")
    if which is None:
        return factors
    names = list(everything)
    wanted = [
        item if isinstance(item, str) else names[positions_of(item, names, "term")[0]]
        for item in np.array(which, dtype=object, ndmin=1).tolist()
    ]
    if strays := [label for label in wanted if label not in factors]:
        cause = f"{listed(strays)}{did_you_mean(strays[0], factors)}"
        if len(strays) == len(wanted):
            raise RlikeError(f"'which' specified no factors: {cause}")
        warn(f"'which' specified some non-factors which will be dropped: {cause}")
    return {label: factors[label] for label in wanted if label in factors}


def _comparisons(fit: LeastSquares, term: Term, ordered: bool, conf_level: float) -> pd.DataFrame:
    _, levels, means, sizes = cells_of(fit, term)
    names = [":".join(backwards[::-1]) for backwards in product(*levels[::-1])]
    order = np.argsort(means, kind="stable") if ordered else np.arange(len(names))
    first, second = (order[side] for side in np.triu_indices(len(names), 1))
    differences, residuals = means[second] - means[first], fit.rows.working_residuals
    differences[np.abs(differences) < 1e-14 * np.nanmax(np.abs(means))] = 0  # Equal means.
    variance = np.divide(residuals.dot(residuals), fit.df_residual)
    errors = np.sqrt(variance / 2 * (1 / sizes[first] + 1 / sizes[second]))
    reach = qtukey(conf_level, len(names), fit.df_residual) * errors
    tails = 1 - ptukey(np.abs(differences) / errors, len(names), fit.df_residual)
    rows = [f"{names[j]}-{names[i]}" for i, j in zip(first.tolist(), second.tolist(), strict=True)]
    values = np.array([differences, differences - reach, differences + reach, tails])
    return table(values.T, rows, _COLUMNS)
