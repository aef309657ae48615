"""The `vcov` argument of the tests: a matrix, or a function of the fit that gives one."""

import math
import sys
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlike.arrays import Floats
from rlike.errors import RlikeError, listed
from rlike.models.arguments import as_floats
from rlike.models.fit import as_model
from rlike.models.protocols import Estimates
from rlike.numerics.distributions import chi_squared_upper_tail, f_upper_tail

Covariance: TypeAlias = ArrayLike | Callable[..., ArrayLike] | None

_SINGULAR = 4 * sys.float_info.epsilon


def either_spelling(vcov: Covariance, vcov_: Covariance) -> Covariance:
    """R's name is `vcov.`, and most scripts shorten it to `vcov`."""
    if vcov is not None and vcov_ is not None:
        raise RlikeError("'vcov' and 'vcov_' are the same argument: give only one")
    return vcov_ if vcov is None else vcov


def read_covariance(
    fit: object, given: Covariance, names: Sequence[str], **arguments: object
) -> tuple[list[int], Floats]:
    """The positions in `names` that the matrix covers, and the matrix in their order.

    A matrix with labels is matched by name. One without must cover all the names.
    """
    if arguments and not callable(given):
        raise RlikeError(
            f"unused argument ({listed(arguments)}): further arguments go to a 'vcov' function"
        )
    matrix = (
        given(as_model(fit) if isinstance(fit, Estimates) else fit, **arguments)
        if callable(given)
        else given
    )
    numbers = as_floats(matrix, "vcov", "a matrix or a function")
    if numbers.ndim != 2 or len(numbers) != len(numbers.T):
        raise RlikeError(f"'vcov' must be a square matrix, and its shape is {numbers.shape}")
    if isinstance(matrix, pd.DataFrame) and not isinstance(matrix.columns, pd.RangeIndex):
        columns = matrix.columns.tolist()
        rows = columns if isinstance(matrix.index, pd.RangeIndex) else matrix.index.tolist()
        if not rows == columns == list(names):
            return _by_name(numbers, rows, columns, names)
    if len(numbers) != len(names):
        raise RlikeError(
            f"non-conformable arguments: 'vcov' has {len(numbers)} rows and no labels,"
            f" and there are {len(names)} coefficients"
        )
    return list(range(len(names))), numbers


def kept_covariance(fit: Estimates, given: Covariance) -> Floats:
    """The matrix for all the coefficients that are not aliased. By default it is the fit's own."""
    if given is None:
        return fit.covariance
    names = fit.kept_names
    covered, numbers = read_covariance(fit, given, names)
    if len(covered) < len(names):
        lacking = listed(np.delete(np.array(names), covered))
        raise RlikeError(f"non-conformable arguments: 'vcov' has no row for {lacking}")
    return numbers


def wald_statistic(values: Floats, covariance: Floats) -> float:
    """v' C^-1 v, judged singular or not whatever the units. Use inside `quiet()`."""
    if not len(values):
        return 0.0
    if not np.isfinite(covariance).all():
        return math.nan
    scale = np.sqrt(np.abs(covariance.diagonal()))
    if scale.all():
        spread, axes = np.linalg.eigh(covariance / scale / scale[:, None])
        if np.abs(spread).min() > _SINGULAR * np.abs(spread).max():
            return float((np.square((values / scale) @ axes) / spread).sum())
    raise RlikeError(
        "system is computationally singular: a hypothesis is empty or follows from the others,"
        " or the covariance matrix has too low a rank to test them together"
    )


def wald_test(statistic: float, df: int, test: str, df_error: float) -> tuple[float, float]:
    """A Wald statistic as "F" or "Chisq", and its p-value."""
    if test == "F":
        return statistic / df, f_upper_tail(statistic / df, df, df_error)
    return statistic, chi_squared_upper_tail(statistic, df)


def _by_name(
    numbers: Floats, rows: list[str], columns: list[str], names: Sequence[str]
) -> tuple[list[int], Floats]:
    row_of, column_of = ({name: i for i, name in enumerate(axis)} for axis in (rows, columns))
    covered = [j for j, name in enumerate(names) if name in row_of and name in column_of]
    if names and not covered:
        raise RlikeError(f"'vcov' is labelled {listed(columns)}, and names no coefficient")
    down, across = ([place[names[j]] for j in covered] for place in (row_of, column_of))
    return covered, numbers[np.ix_(down, across)]
