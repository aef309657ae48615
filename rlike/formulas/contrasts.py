"""R's contrast functions, and the ways of telling a model how to code a factor."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence, Sized
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlike.arrays import Floats
from rlike.base import codings
from rlike.errors import RlikeError, as_count
from rlike.values.coerce import labels
from rlike.values.exchange import to_value
from rlike.values.marks import mark_matrix
from rlike.values.vectors import Matrix, Numeric

Levels: TypeAlias = float | Iterable[object]
ContrastSpec: TypeAlias = str | Matrix | ArrayLike | pd.DataFrame | Callable[..., object]


class _LevelCount(int):
    """What a user's function is given: a count, which still names the levels if passed on."""

    levels: Sequence[str]


def _levels(n: Levels) -> Sequence[str]:
    if isinstance(n, _LevelCount):
        return n.levels
    if isinstance(n, Iterable):
        given = to_value(n if isinstance(n, Sized) else list(n))
        if not (isinstance(given, Numeric) and len(given) == 1):
            return labels(given)
        n = given.values[0]
    return codings.numbered(as_count(n, "n"))


def _table(coding: Matrix, rows: Sequence[str] | None) -> pd.DataFrame:
    """Where R's matrix has no row or column names, the frame keeps pandas' own range."""
    index, columns = (None if x is None else list(x) for x in (rows, coding.column_names))
    return mark_matrix(pd.DataFrame(coding.values, index=index, columns=columns, copy=True))


def contr_treatment(n: Levels, base: int = 1, contrasts: bool = True) -> pd.DataFrame:
    """R's `contr.treatment`: contrast each level with a baseline.

    Parameters
    ----------
    n : int or list of str
        The number of levels, or their names.
    base : int
        The position of the baseline, from 1.
    contrasts : bool
        If False, there is a column for every level.

    Returns
    -------
    DataFrame
        The coding, with a row for each level.

    Examples
    --------
    >>> rprint(contr_treatment(3, base=2))
      1 3
    1 1 0
    2 0 0
    3 0 1
    """
    levels = _levels(n)
    return _table(codings.treatment(levels, as_count(base, "base"), contrasts), levels)


def contr_SAS(n: Levels, contrasts: bool = True) -> pd.DataFrame:
    """R's `contr.SAS`: contrast each level with the last.

    Parameters
    ----------
    n : int or list of str
        The number of levels, or their names.
    contrasts : bool
        If False, there is a column for every level.

    Returns
    -------
    DataFrame
        The coding, with a row for each level.

    Examples
    --------
    >>> rprint(contr_SAS(3))
      1 2
    1 1 0
    2 0 1
    3 0 0
    """
    levels = _levels(n)
    return _table(codings.sas(levels, contrasts), levels)


def contr_sum(n: Levels, contrasts: bool = True) -> pd.DataFrame:
    """R's `contr.sum`: contrasts whose effects sum to zero.

    Parameters
    ----------
    n : int or list of str
        The number of levels, or their names.
    contrasts : bool
        If False, there is a column for every level.

    Returns
    -------
    DataFrame
        The coding, with a row for each level.

    Examples
    --------
    >>> rprint(contr_sum(3))
      [,1] [,2]
    1    1    0
    2    0    1
    3   -1   -1
    """
    levels = _levels(n)
    return _table(codings.sum_to_zero(levels, contrasts), levels)


def contr_helmert(n: Levels, contrasts: bool = True) -> pd.DataFrame:
    """R's `contr.helmert`: contrast each level with the mean of those before it.

    Parameters
    ----------
    n : int or list of str
        The number of levels, or their names.
    contrasts : bool
        If False, there is a column for every level.

    Returns
    -------
    DataFrame
        The coding, with a row for each level.

    Examples
    --------
    >>> rprint(contr_helmert(3))
      [,1] [,2]
    1   -1   -1
    2    1   -1
    3    0    2
    """
    levels = _levels(n)
    return _table(codings.helmert(levels, contrasts), levels)


def contr_poly(n: Levels, scores: ArrayLike | None = None, contrasts: bool = True) -> pd.DataFrame:
    """R's `contr.poly`: orthogonal polynomials, which are the default for an ordered factor.

    Parameters
    ----------
    n : int or list of str
        The number of levels, or their names.
    scores : vector, optional
        The place of each level on a scale. By default they are 1 to n.
    contrasts : bool
        If False, there is a column for every level.

    Returns
    -------
    DataFrame
        The coding, with a row for each level.

    Examples
    --------
    >>> rprint(contr_poly(3).round(4))
              .L      .Q
    [1,] -0.7071  0.4082
    [2,]  0.0000 -0.8165
    [3,]  0.7071  0.4082
    """
    points = None if scores is None else _numbers(scores, "'scores'").ravel()
    return _table(codings.polynomial(_levels(n), points, contrasts), None)


def contrast_matrix(spec: ContrastSpec, levels: Sequence[str]) -> Matrix:
    """The coding of a factor, with a row for each level and a coefficient's suffix on each column.

    As in R's `lm(contrasts =)`, a matrix is used as it is, however few its columns. A single
    vector, or what a function returns, is completed with orthogonal columns.
    """
    if isinstance(spec, str):
        return codings.by_name(spec, levels)
    if not callable(spec):
        coding = as_coding(spec)
        is_matrix = isinstance(spec, Matrix) or np.ndim(spec) == 2
        columns = coding.values.shape[1] if is_matrix else len(levels) - 1
        return codings.resized(coding, len(levels), columns)
    if spec in (contr_treatment, contr_SAS, contr_sum, contr_helmert, contr_poly):
        return codings.by_name(spec.__name__.replace("_", "."), levels)
    count = _LevelCount(len(levels))
    count.levels = levels
    return codings.resized(as_coding(spec(count)), len(levels), len(levels) - 1)


def as_coding(spec: object) -> Matrix:
    """Numbers as a contrast matrix, with a frame's column names unless they only count."""
    if isinstance(spec, Matrix):
        return spec
    cells = _numbers(spec, "contrasts")
    if cells.ndim not in (1, 2):
        raise RlikeError("numeric contrasts or contrast name expected: give a matrix")
    if isinstance(spec, pd.DataFrame) and not isinstance(spec.columns, pd.RangeIndex):
        return Matrix(cells, tuple(map(str, spec.columns)))
    return Matrix(cells[:, None] if cells.ndim == 1 else cells)


def _numbers(values: object, what: str) -> Floats:
    try:
        return np.array(values, dtype=float)
    except (TypeError, ValueError):
        raise RlikeError(f"numeric {what} expected, not {values!r}") from None
