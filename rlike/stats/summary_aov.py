"""How a linear model prints, and is summarised, when it is read as an analysis of variance."""

from __future__ import annotations

import math
import sys
from collections.abc import Mapping, Sequence
from typing import Any, Self, cast

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.dispatch import method
from rlike.models.fields import NamedParts
from rlike.models.fit import Fit, needs
from rlike.models.fit_text import omitted_note
from rlike.models.linear import Linear, LinearFit
from rlike.models.protocols import LeastSquares
from rlike.models.summary import LinearSummary, linear_summary
from rlike.printing.layout import align_left, matrix, widest
from rlike.printing.numbers import format_number, format_numbers, zapsmall
from rlike.printing.options import summary_digits
from rlike.stats.anova_table import AnovaTable
from rlike.stats.sums_of_squares import Squares, sequential_columns, term_effects, term_squares
from rlike.syntax.tree import Name
from rlike.values.array import RList


class AovFit(LinearFit, offers=[LinearFit]):
    """A linear fit that prints, and is summarised, as an analysis of variance."""

    KIND = "fits from aov"
    shows_aliased = False

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return _aov_lines(self)


def _aov_lines(fit: LeastSquares) -> list[str]:
    """R's `print.aov`."""
    terms = {term: own for term, own in term_effects(fit).items() if term != "(Intercept)"}
    rss = np.atleast_1d(fit.deviance)
    effects = fit.solution.effects.reshape(fit.rank, len(rss))
    sums = {term: (np.square(effects[own]).sum(axis=0), len(own)) for term, own in terms.items()}
    if fit.df_residual:
        sums["Residuals"] = rss, fit.df_residual
    responses = fit.response_names or [f"resp {j + 1}" for j in range(len(rss))]
    rows = ["Sum of Squares"] if len(rss) == 1 else responses
    first, *rest = fit.call.lines()
    balanced = is_balanced(fit.solution.triangle[:, fit.solution.kept])
    table = term_lines(sums, rows, fit.matrix.n_columns, fit.rank, balanced)
    return ["Call:", f"   {first}", *rest, "", *table, *(_omitted(fit) if terms else ())]


def term_lines(
    sums: Mapping[str, tuple[Floats, float]],
    rows: Sequence[str],
    n_columns: int,
    rank: int,
    balanced: bool,
) -> list[str]:
    """The table of terms. Each has a sum of squares for each row, and degrees of freedom."""
    cells = iter(format_numbers(zapsmall([x for squares, _ in sums.values() for x in squares])))
    columns = [[*(next(cells) for _ in rows), str(df)] for _, df in sums.values()]
    lines = ["Terms:", *matrix([*rows, "Deg. of Freedom"], sums, columns), ""]
    if "Residuals" in sums:
        rss, df = sums["Residuals"]
        errors = " ".join(format_number(math.sqrt(x / df)) for x in rss)
        lines.append(f"Residual standard error{'s' * (len(rss) > 1)}: {errors}")
    if sums.keys() <= {"Residuals"}:
        return lines
    if n_aliased := n_columns - rank:
        lines.append(f"{n_aliased} out of {n_columns} effects not estimable")
    return [*lines, f"Estimated effects {'are balanced' if balanced else 'may be unbalanced'}"]


def is_balanced(triangle: Floats) -> bool:
    """Whether the columns that this is the triangular factor of are orthogonal."""
    sizes = np.abs(triangle)
    return bool(np.triu(sizes, 1).sum() <= math.sqrt(sys.float_info.epsilon) * sizes.trace())


def _omitted(fit: LeastSquares) -> list[str]:
    return [omitted_note(fit.frame.n_omitted)] if fit.frame.n_omitted else []


class AovTable(AnovaTable):
    """The table of one response, as R's `summary.aov` holds it."""

    _metadata = [*AnovaTable._metadata, "_margin"]  # noqa: RUF012
    _margin: int

    @classmethod
    def of_fit(cls, fit: LeastSquares, intercept: bool) -> Self:
        """The sequential table, with no tests if the fit has no residual degrees of freedom."""
        sums = term_squares(fit, fit.solution.effects, intercept)
        sums |= {"Residuals": Squares(fit.deviance, fit.df_residual)} if fit.df_residual else {}
        # R pads the names before it leaves the intercept out.
        return cls.of_sums(sums, "(Intercept)" * fit.frame.terms.intercept)

    @classmethod
    def of_sums(cls, sums: Mapping[str, Squares], hidden: str = "") -> Self:
        """The same from each term's sum of squares, and any "Residuals"."""
        terms = dict(sums)
        residual = terms.pop("Residuals", None)
        table = cls.of((), list(sums), sequential_columns(terms.values(), residual))
        table._margin = widest([*sums, hidden])
        return table

    def _row_names(self) -> list[str]:
        return [align_left(row, self._margin) for row in self.index]


class AovSummary(AovTable):
    """R's `summary.aov` of one response. It is the table, and item 0 is R's `[[1]]`."""

    _metadata = [*AovTable._metadata, "_notes"]  # noqa: RUF012
    _notes: Sequence[str] = ()

    @classmethod
    def of_fit(cls, fit: LeastSquares, intercept: bool) -> Self:
        """The table, with a note of the rows that the fit left out."""
        summary = super().of_fit(fit, intercept)
        summary._notes = _omitted(fit)
        return summary

    def __getitem__(self, key: Any) -> Any:
        if not (isinstance(key, int) and key == 0):
            return super().__getitem__(key)
        table = AovTable.of((), self.index.tolist(), self.cells())
        table._margin = self._margin
        return table

    #: R's `x[1]` is the whole of it.
    _IS_ONE_ITEM = True

    def r_list(self) -> RList:
        """What R's subscripts see: a list of the one table."""
        return RList([self[0]])

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return [*super().lines(summary_digits(digits), signif_stars), *self._notes]


class AovSummaries(NamedParts[AovTable]):
    """R's `summary.aov` of several responses, by keys such as "Response mpg" or by position."""

    _PREFIX = "Response "

    def __init__(self, fit: LinearFit, intercept: bool) -> None:
        self._notes = _omitted(fit)
        self._parts = {
            f"Response {name or j + 1}": AovTable.of_fit(fit.for_response(j, Name(name)), intercept)
            for j, name in enumerate(fit.response_names or [""] * fit.rows.y.shape[1])
        }

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        # R passes neither argument on to the tables of several responses.
        parts = ([f" {key} :", *table.lines(), ""] for key, table in self._parts.items())
        return [line for part in parts for line in part] + self._notes


@method("summary", AovFit)
def summary_aov(object: Fit, intercept: bool = False) -> AovSummary:
    """R's `summary.aov`: the analysis of variance table of an `aov` or an `lm` fit.

    Parameters
    ----------
    object : model
        The fit.
    intercept : bool
        Add a row for the intercept.

    Returns
    -------
    AovSummary
        A DataFrame that prints as in R. Several responses give a mapping of one for each.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(summary_aov(fit), signif_stars=False)
                Df Sum Sq Mean Sq F value   Pr(>F)
    wt           1  847.7   847.7  126.04 4.49e-12
    hp           1   83.3    83.3   12.38  0.00145
    Residuals   29  195.0     6.7
    """
    fit = needs(object, LinearFit, "summary_aov", several_responses=True)
    with quiet():
        summarise = AovSummaries if fit.has_several_responses else AovSummary.of_fit
        return cast("AovSummary", summarise(fit, intercept))


def summary_lm(object: Fit, correlation: bool = False) -> LinearSummary:
    """R's `summary.lm`: the coefficient table, R squared and F test of an `lm` or an `aov` fit.

    Parameters
    ----------
    object : model
        The fit.
    correlation : bool
        Add the correlations of the estimates.

    Returns
    -------
    LinearSummary
        `summary` lists its fields. Several responses give a mapping of one for each.

    Examples
    --------
    >>> rprint(summary_lm(aov("mpg ~ factor(cyl)", data("mtcars"))).r_squared)
    [1] 0.7324601
    """
    fit = needs(object, Linear, "summary_lm", several_responses=True)
    return linear_summary(fit, correlation)
