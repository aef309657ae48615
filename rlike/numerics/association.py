"""Covariances and correlations, with R's rules for missing values. Each row is a variable."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rlike.arrays import Bools, Floats
from rlike.errors import RlikeError
from rlike.numerics.ranks import mid_ranks
from rlike.numerics.threads import LONGEST_FOR_BLAS

#: Up to this many rows, comparing every pair of them is the quickest way to Kendall's tau.
_FEW_ROWS = 200
_BLOCK_CELLS = 2**16


class Measure(NamedTuple):
    """Pearson's, Spearman's or Kendall's covariance or correlation."""

    method: str
    is_correlation: bool

    def of(self, x: Floats, y: Floats | None) -> tuple[Floats, bool]:
        """The matrix, with NaN where a value is missing, and whether a constant left NaN too."""
        sides = [x] if y is None else [x, y]
        if x.shape[1] < 2 or not all(map(len, sides)):
            return np.full((len(x), len(sides[-1])), np.nan), False
        if self.method != "pearson":
            sides = [np.array([_ranks(column) for column in side]) for side in sides]
        if self.is_correlation:
            return _correlations(sides, self.method)
        return _covariances(sides, self.method), False


def by_rule(x: Floats, y: Floats | None, use: str, measure: Measure) -> tuple[Floats, bool]:
    """The measure of `x` with `y` or itself, under one of R's rules for missing values."""
    if use == "pairwise.complete.obs":
        return _pairwise(x, y, measure)
    if use != "everything":
        gaps = np.isnan(x).any(axis=0)
        if y is not None:
            gaps |= np.isnan(y).any(axis=0)
        if use == "all.obs" and gaps.any():
            raise RlikeError("missing observations in cov/cor")
        if use != "na.or.complete" and gaps.all():
            raise RlikeError("no complete element pairs")
        if gaps.any():
            x, y = x.compress(~gaps, axis=1), None if y is None else y.compress(~gaps, axis=1)
    r, constant = measure.of(x, y)
    if y is not None or x.shape[1] < 2 or not measure.is_correlation:
        return r, constant
    np.fill_diagonal(r, 1)
    return r, constant and len(r) > 1


def _pairwise(x: Floats, y: Floats | None, measure: Measure) -> tuple[Floats, bool]:
    other = x if y is None else y
    x_known, y_known = ~np.isnan(x), ~np.isnan(other)
    if x_known.all() and y_known.all():
        return measure.of(x, y)
    r, has_constant = np.empty((len(x), len(other))), False
    # Columns with the same rows missing, as the complete ones have, are taken together.
    y_groups = _same_gaps(y_known)
    for i, left in enumerate(_same_gaps(x_known)):
        for right in y_groups[i if y is None else 0 :]:
            rows = np.flatnonzero(x_known[left[0]] & y_known[right[0]])
            pair = (np.array([z[j][rows] for j in js]) for z, js in ((x, left), (other, right)))
            block, constant = measure.of(next(pair), next(pair))
            r[np.ix_(left, right)] = block
            if y is None:
                r[np.ix_(right, left)] = block.T
            has_constant |= constant
    return r, has_constant


def _same_gaps(known: Bools) -> list[list[int]]:
    groups: dict[bytes, list[int]] = {}
    for j, pattern in enumerate(np.packbits(known, axis=1)):
        groups.setdefault(pattern.tobytes(), []).append(j)
    return list(groups.values())


def _covariances(sides: Sequence[Floats], method: str) -> Floats:
    n = sides[0].shape[1]
    if method != "kendall":
        products: Floats = _centred_products(sides)[0] / (n - 1)
        return products
    # Concordant less discordant pairs, each counted twice: tau-b without its denominator.
    untied = [np.array([_untied_pairs(column) for column in side]) for side in sides]
    sizes = np.sqrt(np.outer(untied[0], untied[-1]))
    return np.where(sizes == 0, 0, np.rint(_correlations(sides, method)[0] * sizes))


def _untied_pairs(ranks: Floats) -> float:
    ties = mid_ranks(ranks)[1]
    return float(len(ranks) * (len(ranks) - 1) - ties @ (ties - 1))


def _correlations(sides: Sequence[Floats], method: str) -> tuple[Floats, bool]:
    n = sides[0].shape[1]
    if method == "kendall" and n <= _FEW_ROWS:
        sides = [_pair_signs(side) for side in sides]
    products, x_squares, y_squares = _centred_products(sides)
    r = products / (np.sqrt(x_squares)[:, None] * np.sqrt(y_squares))  # Exactly symmetric.
    if method == "kendall" and n > _FEW_ROWS:
        _fill_with_tau(r, sides)
    np.minimum(np.maximum(r, -1, out=r), 1, out=r)
    if len(sides) == 1:
        r.flat[:: len(r) + 1] = r.diagonal().round()
    return r, not (x_squares.all() and y_squares.all())


def _centred_products(sides: Sequence[Floats]) -> tuple[Floats, Floats, Floats]:
    """The sums of products of the two sides, or of the one with itself, and each's squares."""
    n = sides[0].shape[1]
    size = min(max(4096, _BLOCK_CELLS // len(sides[0])), LONGEST_FOR_BLAS)
    shifts = [_rough_means(side) for side in sides]
    products = np.zeros((len(sides[0]), len(sides[-1])))
    sums, squares = ([np.zeros(len(side)) for side in sides] for _ in range(2))
    for start in range(0, n, size):
        blocks = [z[:, start : start + size] - m for z, m in zip(sides, shifts, strict=True)]
        products += blocks[0] @ blocks[-1].T
        for block, total, own in zip(blocks, sums, squares, strict=True):
            total += block.sum(axis=1)
            if len(sides) > 1:
                own += (block[:, None, :] @ block[:, :, None]).ravel()
    products -= sums[0][:, None] * (sums[-1] / n)
    if len(sides) == 1:
        return products, products.diagonal(), products.diagonal()
    return products, squares[0] - sums[0] ** 2 / n, squares[1] - sums[1] ** 2 / n


def _rough_means(columns: Floats) -> Floats:
    """Measured from the first row, so that a constant's deviations are exactly zero."""
    first, sample = columns[:, :1], columns[:, :: 1 + columns.shape[1] // 1024]
    means: Floats = first + (sample - first).sum(axis=1, keepdims=True) / sample.shape[1]
    return means


def _ranks(column: Floats) -> Floats:
    return np.full(len(column), np.nan) if np.isnan(column).any() else mid_ranks(column)[0]


def _pair_signs(columns: Floats) -> Floats:
    """Which is the greater of every two rows. Kendall's tau-b is the correlation of these."""
    signs: Floats = np.sign(columns[:, :, None] - columns[:, None, :])
    return signs.reshape(len(columns), -1)


def _fill_with_tau(r: Floats, sides: Sequence[Floats]) -> None:
    """Put Kendall's tau-b wherever `r` is defined, by a method that sorts the rows."""
    from scipy.stats import kendalltau

    is_square = len(sides) == 1
    for i, j in np.argwhere(~np.isnan(r)):
        if not is_square or i < j:
            r[i, j] = kendalltau(sides[0][i], sides[-1][j], method="asymptotic").statistic
        elif i > j:
            r[i, j] = r[j, i]
