"""sample and sample_int: R's arguments, its checks and its choice of method."""

import math
from collections.abc import Iterator, Mapping, MappingView, Set
from numbers import Real
from typing import Any, overload

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from pandas.api.types import infer_dtype, is_scalar

from rlike.arrays import Floats, Ints
from rlike.errors import RlikeError
from rlike.numerics.random import integers, weighted
from rlike.numerics.random.arguments import always, as_numbers, truncated_count
from rlike.numerics.random.stream import LOCK, current_stream

_LARGEST_POPULATION = 4.5e15
_LARGEST_POOL = 1e7
_UNINDEXED = (Set, Mapping, MappingView, Iterator)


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
    its columns. A list of lists is R's list, not a matrix. A Categorical keeps its levels. A
    Series loses its labels, by which pandas would undo the shuffle.
    """
    if isinstance(x, pd.DataFrame):
        return x.iloc[:, sample_int(x.shape[1], size, replace, prob) - 1]
    items = _items(x)
    if len(items) == 1 and isinstance(items, np.ndarray):
        n = items.item() if items.dtype.kind in "iufO" else None
        if isinstance(n, Real) and not isinstance(n, bool) and 1 <= float(n) < math.inf:
            return sample_int(float(n), size, replace, prob)
    return items[sample_int(len(items), size, replace, prob) - 1]


def _items(x: Any) -> NDArray[Any] | pd.Categorical:
    if isinstance(getattr(x, "dtype", None), pd.CategoricalDtype):
        factor: pd.Categorical = pd.Categorical(x)
        return factor
    if isinstance(x, (list, tuple)) and infer_dtype(x, skipna=False) in ("mixed", "mixed-integer"):
        # NumPy would run inner lists together, and beside text it would make text of NaN.
        return np.fromiter(x, dtype=object)
    items = np.asarray(x).ravel(order="F")
    if items.dtype == object and (x is None or isinstance(x, _UNINDEXED)):
        raise RlikeError(f"cannot sample from a {type(x).__name__}: make a list of it first")
    return items


def sample_int(
    n: float, size: float | None = None, replace: bool = False, prob: ArrayLike | None = None
) -> Ints:
    """R's `sample.int`: the very integers from 1 to `n` that R picks."""
    population = truncated_count(n, "n")
    count = population if size is None else truncated_count(size, "size")
    if not (is_scalar(replace) and replace in {True, False}):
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
    if not always(np.isfinite(weights)):
        raise RlikeError("NA in probability vector: every 'prob' must be finite")
    if not always(weights >= 0):
        raise RlikeError(f"negative probability: 'prob' holds {weights.min():g}")
    if (positive := np.count_nonzero(weights)) < max(distinct, 1):
        raise RlikeError(f"too few positive probabilities: {positive} of 'prob' are above zero")
    # A running total, since NumPy's pairwise sum rounds differently from R's.
    probabilities: Floats = weights / weights.cumsum()[-1]
    return probabilities
