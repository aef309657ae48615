"""Sample quantiles, by the nine definitions of Hyndman and Fan (1996)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Floats, Ints, quiet

#: The plotting positions (alpha, beta) for the continuous types.
_PLOTTING_POSITIONS = {4: (0, 1), 5: (0.5, 0.5), 6: (0, 0), 8: (1 / 3, 1 / 3), 9: (3 / 8, 3 / 8)}
QUARTILES = (0, 0.25, 0.5, 0.75, 1)
_FUZZ = 4 * np.finfo(float).eps


def quantiles(values: Floats, probabilities: ArrayLike, kind: int = 7) -> Floats:
    """R's `quantile` of this type. With no values, or a missing one, each is NaN."""
    # A vectorised sort is quicker than NumPy's selection.
    ordered = np.sort(values)
    n = 0 if len(ordered) and np.isnan(ordered[-1]) else len(ordered)
    return quantiles_by_rank(ordered.take, n, probabilities, kind)


def quantiles_by_rank(
    ranked: Callable[[Ints], Floats], n: int, probabilities: ArrayLike, kind: int = 7
) -> Floats:
    """The quantiles of `n` values, given a function from ranks, counted from 0, to values."""
    shares = np.asarray(probabilities, dtype=float)
    if not n:
        return np.full(len(shares), np.nan)
    with quiet():
        below, share = _quantile_places(n, shares, kind)
        rows = below.astype(np.intp)
        low, high = ranked(np.append(rows - 1, rows).clip(0, n - 1)).reshape(2, -1)
        between = np.where(share == 1, high, (1 - share) * low + share * high)
    return np.where(np.isnan(shares), np.nan, np.where((share > 0) & (low != high), between, low))


def quartiles(values: Floats) -> list[float]:
    """The least value, the three quartiles and the greatest."""
    return list(quantiles(values, QUARTILES).tolist())


def median(values: Floats) -> float:
    """The middle value, or the mean of the middle two. With none, or a missing one, it is NaN."""
    ordered, n = np.sort(values), len(values)
    if not n or np.isnan(ordered[-1]):
        return np.nan
    low, high = float(ordered[(n - 1) // 2]), float(ordered[n // 2])
    return low if low == high else low / 2 + high / 2


def five_number_ranks(n: int) -> Ints:
    """Two rows of ranks, counted from 0, whose values average to Tukey's five numbers."""
    hinge = (n + 3) // 2 / 2
    depths = np.array([1, hinge, (n + 1) / 2, n + 1 - hinge, n]) - 1
    return np.array([np.floor(depths), np.ceil(depths)], np.intp)


def _quantile_places(n: int, probabilities: Floats, kind: int) -> tuple[Floats, Floats]:
    """The rank just below each quantile, and the share of the way to the next."""
    if kind == 7:
        share, below = np.modf(1 + (n - 1) * probabilities)
        return below, share
    if kind > 3:
        alpha, beta = _PLOTTING_POSITIONS[kind]
        place = alpha + probabilities * (n + 1 - alpha - beta)
    else:
        place = n * probabilities - (0.5 if kind == 3 else 0)
    fuzz = _FUZZ * np.maximum(place, 1)
    below = np.floor(place + fuzz)
    share = np.where(place - below > fuzz, place - below, 0)
    return below, share if kind > 3 else np.where(share > 0, 1, (0, 0.5, below % 2)[kind - 1])
