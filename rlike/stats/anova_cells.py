"""The columns of anova tables, and arithmetic on them that keeps blanks blank."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from rlike.arrays import quiet
from rlike.numerics.distributions import chi_squared_upper_tail, f_upper_tail

#: One column of a table. None is R's NA, which prints as a blank, where NaN prints as "NaN".
Cells = list[float | None]
Columns = dict[str, Sequence[float | None]]


def chi_squared_tails(statistics: Sequence[float | None], dfs: Sequence[float | None]) -> Cells:
    """The p-value of each statistic. There is none without degrees of freedom."""
    pairs = zip(statistics, dfs, strict=True)
    return [chi_squared_upper_tail(x, abs(df)) if df and x is not None else None for x, df in pairs]


def f_tails(
    statistics: Sequence[float | None], dfs: Sequence[float | None], df_error: float
) -> Cells:
    """The p-value of each F statistic."""
    pairs = zip(statistics, dfs, strict=True)
    return [f_upper_tail(f, abs(df), df_error) if df and f is not None else None for f, df in pairs]


def ratio(numerator: float, denominator: float) -> float:
    """Division as in R, where dividing by zero gives Inf or NaN."""
    if denominator:
        return numerator / denominator
    with quiet():
        return float(np.divide(numerator, denominator))


def blank_if_missing(x: float) -> float | None:
    """NaN as R's NA."""
    return x if x == x else None


def falls(values: Sequence[float]) -> Cells:
    """How much less each value is than the one before it."""
    return [None, *(float(before - x) for before, x in pairwise(values))]


def deviance_falls(deviances: Sequence[float], dfs: Sequence[int]) -> Cells:
    """`falls`, but exactly zero between two ways of writing one model."""
    steps = zip(falls(deviances), falls(dfs), deviances, strict=True)
    return [0.0 if x and not df and abs(x) < 1e-12 * size else x for x, df, size in steps]


def gains(values: Sequence[float], sign: int) -> Cells:
    """How much each value but the first exceeds the first (sign 1) or falls short of it (-1)."""
    return [None, *(sign * (x - values[0]) + 0.0 for x in values[1:])]


def not_negative(values: Cells) -> Cells:
    """With zero for a fall in deviance that only rounding or slow convergence made negative."""
    return [x and max(x, 0.0) for x in values]
