"""The Bonferroni test of each row as an outlier."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.arrays import Floats, Ints, quiet
from rlike.errors import RlikeError, as_count, as_number
from rlike.models.fields import Abbreviable
from rlike.models.fit import Fit, needs
from rlike.models.influence import Influence
from rlike.models.labelled import Series, series
from rlike.models.protocols import Scores
from rlike.models.side_variables import in_order_of
from rlike.numerics.distributions import t_quantile, two_sided_p
from rlike.printing.layout import numeric_matrix
from rlike.printing.numbers import format_number, signif
from rlike.printing.printable import Printable


@dataclass(frozen=True, repr=False, eq=False)
class OutlierTest(Printable, Abbreviable):
    """The result of `outlierTest`. If `signif` is False, it holds only the most extreme row."""

    _FIELDS = ("rstudent", "p", "bonf_p", "signif", "cutoff")

    _labels: "pd.Index[Any]"
    #: A row for each of `rstudent`, `p` and `bonf_p`.
    _numbers: Floats
    signif: bool
    cutoff: float

    @property
    def rstudent(self) -> Series:
        """The studentized residuals of the rows reported."""
        return series(self._numbers[0], self._labels)

    @property
    def p(self) -> Series:
        """Their two-sided p-values."""
        return series(self._numbers[1], self._labels)

    @property
    def bonf_p(self) -> Series:
        """`p` times the number of rows. Above 1 it prints as NA."""
        return series(self._numbers[2], self._labels)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        digits = 5 if digits is None else digits
        columns: list[Sequence[float | None]] = [
            self.rstudent.tolist(),
            [signif(p, digits) for p in self.p],
            [None if p > 1 else signif(p, digits) for p in self.bonf_p],
        ]
        headings = ["rstudent", "unadjusted p-value", "Bonferroni p"]
        preface = [
            f"No Studentized residuals with Bonferroni p < {format_number(self.cutoff, 15)}",
            "Largest |rstudent|:",
        ]
        return preface * (not self.signif) + numeric_matrix(self._labels, headings, columns)


class Outliers(NamedTuple):
    """The rows that pass a cutoff or, if `any_pass` is False, the one that comes nearest."""

    #: Positions among the rows of positive weight, in increasing order.
    rows: Ints
    rstudent: Floats
    p: Floats
    bonferroni: Floats
    any_pass: bool


def outlierTest(
    model: Fit,
    cutoff: float = 0.05,
    n_max: float = 10,
    order: bool = True,
    labels: Sequence[object] | None = None,
) -> OutlierTest:
    """car's `outlierTest`: the rows whose studentized residuals are too large to be chance.

    Parameters
    ----------
    model : model
        The fit.
    cutoff : float
        Report the rows whose p-value, times the number of rows, is at most this.
    n_max : int
        Report at most this many. It and `cutoff` may be `math.inf`.
    order : bool
        Put the most extreme first.
    labels : sequence, optional
        A name for each value of `rstudent(model)`.

    Returns
    -------
    OutlierTest
        Its fields are `rstudent`, `p`, `bonf_p`, `cutoff` and `signif`. If `signif` is False, it
        holds only the most extreme row.

    Notes
    -----
    The p-values are from the t distribution, or for a fit by `glm` from the normal.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> outlierTest(fit)
    No Studentized residuals with Bonferroni p < 0.05
    Largest |rstudent|:
                   rstudent unadjusted p-value Bonferroni p
    Toyota Corolla 2.605152            0.01454      0.46528
    """
    fit = needs(model, Scores, "outlierTest")
    most = None if n_max == math.inf else as_count(n_max, "n_max", 1)
    if not as_number(cutoff, "cutoff") >= 0:
        raise RlikeError(f"'cutoff' must be at least 0, not {cutoff!r}")
    with quiet():
        found = find_outliers(fit, cutoff)
    if found is None:
        raise RlikeError("no row has a studentized residual: too few rows, or a perfect fit")
    shown = (np.argsort(found.p, kind="stable") if order else np.arange(len(found.p)))[:most]
    names = fit.active_labels if labels is None else _given_labels(fit, labels)
    numbers = np.array([found.rstudent, found.p, found.bonferroni])[:, shown]
    return OutlierTest(names.take(found.rows[shown]), numbers, found.any_pass, cutoff)


def outlier_df(fit: Scores) -> float:
    """car takes the normal for a fit by `glm` itself, and t for any other, such as `glm_nb`'s."""
    return math.inf if fit.call.function == "glm" else fit.df_residual - 1


def find_outliers(fit: Scores, cutoff: float) -> Outliers | None:
    """The rows whose Bonferroni p-value is at most `cutoff`. None if no row can be tested."""
    df = outlier_df(fit)
    if df < 1:
        return None
    influence = Influence(fit)
    t = influence.rstudent()
    undefined = np.flatnonzero(np.isnan(t))
    if len(undefined) and fit.is_linear:
        # The one row that misses an otherwise exact fit is infinitely far out, whether the
        # variance without it rounds to zero or to less.
        alone = undefined[influence.hat[undefined] < 1]
        t[alone] = influence.residuals()[alone] * np.inf
        undefined = np.flatnonzero(np.isnan(t))
    n = len(t) - len(undefined)
    if not n:
        return None
    size = np.abs(t)
    size[undefined] = -1
    # Tail areas are slow, so they are taken only of the rows that could pass.
    least = -t_quantile(min(max(cutoff / n, 1e-100), 1) / 2, df) * (1 - 1e-6) - 1e-9
    worst = first_largest(size)
    rows = np.flatnonzero(size >= min(least, size[worst[0]]))
    p = two_sided_p(t[rows], df)
    passing = np.flatnonzero(n * p <= cutoff)
    chosen = passing if len(passing) else rows.searchsorted(worst)
    return Outliers(rows[chosen], t[rows[chosen]], p[chosen], n * p[chosen], len(passing) > 0)


def first_largest(sizes: Floats) -> Ints:
    """Where the largest size is. Of those equal but for rounding, as by symmetry, the first."""
    return np.flatnonzero(sizes >= np.fmax.reduce(sizes) * (1 - 1e-12))[:1]


def _given_labels(fit: Scores, labels: Sequence[object]) -> "pd.Index[Any]":
    """The caller's labels, without those of the rows that `na_exclude` puts back."""
    is_active = np.asarray(fit.by_row(np.ones(fit.n_active), active=True, fill=0)) == 1
    rows = fit.row_labels(active=True)
    given = np.array(in_order_of(rows, labels, fit.frame, "labels"), object, ndmin=1)
    if len(given) != len(is_active):
        raise RlikeError(f"'labels' has {len(given)} names for {len(is_active)} residuals")
    names: pd.Index[Any] = pd.Index(given[is_active])
    return names
