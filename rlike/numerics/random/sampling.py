"""sample and sample_int: R's arguments, its checks and its choice of method."""

import math
from collections.abc import Iterator, Mapping, MappingView, Set
from typing import Any, overload

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from rlike.arrays import Floats, Ints
from rlike.errors import RlikeError
from rlike.numerics.random import integers, weighted
from rlike.numerics.random.arguments import as_numbers, truncated_count
from rlike.numerics.random.stream import LOCK, current_stream

_LARGEST_POPULATION = 4.5e15
_LARGEST_POOL = 1e7


@overload
def sample(
    x: pd.DataFrame, size: float | None = ..., replace: bool = ..., prob: ArrayLike | None = ...
) -> pd.DataFrame: ...
@overload
def sample(
    x: "pd.Series[Any]", size: float | None = ..., replace: bool = ..., prob: ArrayLike | None = ...
) -> NDArray[Any] | pd.Categorical: ...
@overload
def sample(
    x: pd.Categorical, size: float | None = ..., replace: bool = ..., prob: ArrayLike | None = ...
) -> pd.Categorical: ...
@overload
def sample(
    x: ArrayLike, size: float | None = ..., replace: bool = ..., prob: ArrayLike | None = ...
) -> NDArray[Any]: ...
def sample(
    x: object, size: float | None = None, replace: bool = False, prob: ArrayLike | None = None
) -> object:
    """R's `sample`: the very items of `x` that R picks, or a shuffle if no `size` is given.

    As in R, a single number stands for the integers from 1 up to it, and a data frame's items are
    its columns. A Categorical keeps its levels. A Series loses its labels, by which pandas would
    undo the shuffle.
    """
    if isinstance(x, pd.DataFrame):
        return x.iloc[:, sample_int(x.shape[1], size, replace, prob) - 1]
    if isinstance(x, pd.Series) and x.dtype == "category":
        x = x.array
    if isinstance(x, pd.Categorical):
        return x[sample_int(len(x), size, replace, prob) - 1]
    if isinstance(x, Set | Mapping | MappingView | Iterator):
        raise RlikeError(f"cannot sample from a {type(x).__name__}: make a list of it first")
    items = np.asarray(x).ravel(order="F")
    if len(items) == 1 and items.dtype.kind in "iuf" and 1 <= items[0] < math.inf:
        return sample_int(items.item(), size, replace, prob)
    return items[sample_int(len(items), size, replace, prob) - 1]


def sample_int(
    n: float, size: float | None = None, replace: bool = False, prob: ArrayLike | None = None
) -> Ints:
    """R's `sample.int`: the very integers from 1 to `n` that R picks."""
    population = truncated_count(n, "n")
    count = population if size is None else truncated_count(size, "size")
    if replace not in (True, False):
        raise RlikeError(f"invalid 'replace' argument: {replace!r} is neither True nor False")
    if population > _LARGEST_POPULATION or (count and not population):
        raise RlikeError(f"invalid first argument: cannot draw from {population} items")
    if count > population and not replace:
        raise RlikeError(
            "cannot take a sample larger than the population when 'replace = FALSE': "
            f"{count} from {population} needs replace=True"
        )
    with LOCK:
        stream = current_stream()
        if prob is not None:
            draw = weighted.with_replacement if replace else weighted.without_replacement
            positions = draw(
                stream, _probabilities(prob, population, 0 if replace else count), count
            )
        elif replace or count < 2:
            positions = integers.with_replacement(stream, population, count)
        elif population > _LARGEST_POOL and count <= population / 2:
            positions = integers.without_repeats(stream, population, count)
        else:
            positions = integers.without_replacement(stream, population, count)
    positions += 1
    return positions


@np.errstate(all="ignore")
def _probabilities(prob: ArrayLike, population: int, distinct: int) -> Floats:
    weights = as_numbers(prob, "prob")
    if len(weights) != population:
        raise RlikeError(
            f"incorrect number of probabilities: {len(weights)} for {population} items"
        )
    if not np.isfinite(weights).all():
        raise RlikeError("NA in probability vector: every 'prob' must be finite")
    if (weights < 0).any():
        raise RlikeError(f"negative probability: 'prob' holds {weights.min():g}")
    if (positive := np.count_nonzero(weights)) < max(distinct, 1):
        raise RlikeError(f"too few positive probabilities: {positive} of 'prob' are above zero")
    # A running total, since NumPy's pairwise sum rounds differently from R's.
    probabilities: Floats = weights / weights.cumsum()[-1]
    return probabilities
