"""Functions that reduce vectors and matrices to a few numbers, or accumulate along them."""

from rlike.base.summarising.location import IQR, fivenum, mad, mean, median, quantile, weighted_mean
from rlike.base.summarising.rows_and_columns import colMeans, colSums, rowMeans, rowSums
from rlike.base.summarising.running import cummax, cummin, cumprod, cumsum, diff
from rlike.base.summarising.runs import rle
from rlike.base.summarising.spread import cov, cov2cor, sd, var
from rlike.base.summarising.totals import prod

__all__ = [
    "IQR",
    "colMeans",
    "colSums",
    "cov",
    "cov2cor",
    "cummax",
    "cummin",
    "cumprod",
    "cumsum",
    "diff",
    "fivenum",
    "mad",
    "mean",
    "median",
    "prod",
    "quantile",
    "rle",
    "rowMeans",
    "rowSums",
    "sd",
    "var",
    "weighted_mean",
]
