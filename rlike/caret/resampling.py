"""The sets of rows that `train` fits to, drawn as R draws them."""

from typing import Any

import numpy as np

from rlike.arrays import Ints
from rlike.base.draws import sample, sample_int
from rlike.base.factors import cut
from rlike.errors import RlikeError, as_count
from rlike.numerics.quantiles import quantiles
from rlike.values import coerce
from rlike.values.array import RArray, RList
from rlike.values.exchange import to_value
from rlike.values.naming import name_array
from rlike.values.vectors import Numeric, Vector

_METHODS = ("boot", "cv", "repeatedcv", "LOOCV")


class Resampling:
    """A plan of resampling, as `trainControl` returns it."""

    def __init__(self, method: str, number: int, repeats: int) -> None:
        self.method, self.number, self.repeats = method, number, repeats

    def __repr__(self) -> str:
        return f"trainControl({self.method!r}, {self.number}, {self.repeats})"

    @property
    def title(self) -> str:
        """What caret calls it."""
        return {
            "boot": f"Bootstrapped ({self.number} reps)",
            "cv": f"Cross-Validated ({self.number} fold)",
            "repeatedcv": f"Cross-Validated ({self.number} fold, repeated {self.repeats} times)",
            "LOOCV": "Leave-One-Out Cross-Validation",
        }[self.method]

    def samples(self, y: Vector) -> dict[str, Ints]:
        """The rows to fit to in each resample, by its name."""
        n = len(y)
        if self.method == "boot":
            draws = (np.sort(sample_int(n, replace=True)) - 1 for _ in range(self.number))
            return _numbered("Resample", list(map(np.asarray, draws)))
        if self.method != "repeatedcv":
            return _training_rows(_folds(y, n if self.method == "LOOCV" else self.number))
        repeats = [_training_rows(_folds(y, self.number)) for _ in range(self.repeats)]
        return {
            f"{fold}.{repeat}": rows
            for repeat, folds in _numbered("Rep", repeats).items()
            for fold, rows in folds.items()
        }


def _numbered(prefix: str, items: list[Any]) -> dict[str, Any]:
    return {f"{prefix}{i:0{len(str(len(items)))}}": x for i, x in enumerate(items, 1)}


def _training_rows(folds: Ints) -> dict[str, Ints]:
    return _numbered("Fold", [np.flatnonzero(folds != fold) for fold in np.unique(folds)])


def _folds(y: Vector, k: int) -> Ints:
    """The fold of each row. Each stratum is dealt out evenly, and any rows left over at random."""
    if k >= len(y):
        return np.arange(1, len(y) + 1)
    strata, folds = _strata(y, k), np.zeros(len(y), int)
    for stratum in np.unique(strata):
        rounds, spare = divmod(size := int(np.count_nonzero(strata == stratum)), k)
        dealt = np.append(np.tile(np.arange(1, k + 1), rounds), sample_int(k, spare))
        folds[strata == stratum] = np.asarray(sample(dealt, size)) if rounds else dealt
    return folds


def _strata(y: Vector, k: int) -> Ints:
    """A factor's levels. Numbers are cut into as many as four equal groups, as k allows.

    R's draws show that it takes the strata in the alphabetical order of their labels.
    """
    if coerce.missing(y).any():
        raise RlikeError("'y' has missing values")
    if isinstance(y, Numeric):
        breaks = np.unique(quantiles(y.values, np.linspace(0, 1, min(max(len(y) // k, 2), 5))))
        if len(breaks) > 1:
            y = coerce.as_vector(to_value(cut(y.values, breaks, include_lowest=True)))
    return coerce.as_factor(coerce.as_text(y)).codes


def createFolds(y: object, k: int = 10, list: bool = True, returnTrain: bool = False) -> Any:
    """caret's `createFolds`: R's own random folds, each with about the same spread of `y`.

    Parameters
    ----------
    y : vector
        Numbers or classes.
    k : int
        The number of folds.
    list, returnTrain : bool
        Whether to give the rows of each fold, and whether then to give the other rows instead.

    Returns
    -------
    RList or RArray
        Row numbers from 1 for each fold, or without `list` the fold of each row.

    Examples
    --------
    >>> set_seed(1)
    >>> createFolds(data("women").weight, 3, list=False)
     [1] 1 2 3 1 1 3 1 2 1 3 2 2 3 1 2
    """
    folds = _folds(coerce.flatten(to_value(y, "y")), as_count(k, "k", 1))
    if not list:
        return RArray(folds)
    rows = [np.flatnonzero((folds == fold) != bool(returnTrain)) + 1 for fold in np.unique(folds)]
    return RList(map(RArray, rows), name_array([*_numbered("Fold", rows)]))


def trainControl(method: str = "boot", number: int | None = None, repeats: int = 1) -> Resampling:
    """caret's `trainControl`: how `train` is to resample.

    Parameters
    ----------
    method : {"boot", "cv", "repeatedcv", "LOOCV"}
    number : int, optional
        The number of folds, which is 10 by default, or of bootstrap samples, which is 25.
    repeats : int
        How often "repeatedcv" draws new folds.

    Returns
    -------
    Resampling

    Examples
    --------
    >>> trainControl("cv").title
    'Cross-Validated (10 fold)'
    """
    if method not in _METHODS:
        raise RlikeError(f"'method' must be one of {', '.join(_METHODS)}, not {method!r}")
    number = (25 if method == "boot" else 10) if number is None else number
    least = 1 if method in ("boot", "LOOCV") else 2
    return Resampling(method, as_count(number, "number", least), as_count(repeats, "repeats", 1))
