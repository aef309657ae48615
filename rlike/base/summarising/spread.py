"""Variances and covariances."""

from __future__ import annotations

import math

import numpy as np
import pandas as pd

from rlike.arrays import Floats
from rlike.base.arguments import Argument, Given, Lazy, ValueLike, VectorLike
from rlike.base.registry import Section
from rlike.base.summarising.location import present
from rlike.errors import RlikeError, match_arg, warn
from rlike.numerics.association import Measure, by_rule
from rlike.numerics.threads import inner
from rlike.printing.options import current
from rlike.values import coerce
from rlike.values.arithmetic import shaped_like
from rlike.values.array import RArray
from rlike.values.layouts import is_matrix
from rlike.values.marks import mark_matrix
from rlike.values.naming import as_names, name_tuple
from rlike.values.records import List, Opaque, is_frame
from rlike.values.vectors import Logical, Matrix, Numeric, Record, Value, number

entry = Section("Summaries")
_USES = ("all.obs", "complete.obs", "pairwise.complete.obs", "everything", "na.or.complete")


def _variance(values: Floats) -> float:
    n = len(values)
    if n < 2:
        return math.nan
    # Measured from the first value, so that a constant's deviations are exactly zero.
    deviations = values - values[0]
    deviations -= np.add.reduce(deviations) / n
    return float(inner(deviations, deviations)) / (n - 1)


@entry.public(returns=float)
def sd(x: VectorLike, na_rm: bool = False) -> Value:
    """R's `sd`: the standard deviation, with the divisor n - 1.

    Parameters
    ----------
    x : vector
    na_rm : bool
        Whether to drop NA, which otherwise makes the result NA.

    Returns
    -------
    float

    Examples
    --------
    >>> sd([2, 4, 6])
    2.0
    """
    return number(math.sqrt(_variance(present(x, na_rm, "sd"))))


@entry.public(reduces=True)
def var(x: Lazy, y: Lazy | None = None, na_rm: bool = False, use: str | None = None) -> Value:
    """R's `var`: the variance with the divisor n - 1, or the covariances of columns.

    Parameters
    ----------
    x, y, use
        As for `cov`, except that `x` may be one vector alone.
    na_rm : bool
        Whether to drop the rows with NA, unless `use` is given.

    Returns
    -------
    As for `cov`.

    Examples
    --------
    >>> var([2, 4, 6])
    4.0
    """
    if y is None and use is None:
        value = x.force()
        if not (value is None or isinstance(value, Record) or is_matrix(value)):
            return number(_variance(present(value, na_rm, "var")))
    use = use or ("na.or.complete" if na_rm else "everything")
    return association(x, y, use, "pearson", allows_one=True)


@entry.public(reduces=True)
def cov(x: Lazy, y: Lazy | None = None, use: str = "everything", method: str = "pearson") -> Value:
    """R's `cov`: the covariance of two vectors, or of the columns of frames or matrices.

    Parameters
    ----------
    x, y, use, method
        As for `cor`. The divisor is n - 1.

    Returns
    -------
    float, DataFrame or RArray
        Two vectors give a number, data frames a DataFrame, and anything else an RArray.

    Examples
    --------
    >>> rprint(cov(data("cars")))
              speed     dist
    speed  27.95918 109.9469
    dist  109.94694 664.0608
    """
    return association(x, y, use, method)


def association(
    x: Argument,
    y: Argument | None,
    use: str,
    method: str,
    *,
    is_correlation: bool = False,
    allows_one: bool = False,
) -> Value:
    """What `cor`, `cov` and `var` share."""
    method = match_arg(method, ("pearson", "kendall", "spearman"), "method")
    try:
        use = use if use in _USES else match_arg(str(use).replace("_", "."), _USES, "use")
    except RlikeError as wrong:
        raise RlikeError(f"invalid 'use' argument: {wrong}") from None
    given = [each.given for each in (x, y) if isinstance(each, Given)]
    if current().pair_by == "label":
        _check_labels([z.index for z in given if isinstance(z, pd.Series | pd.DataFrame)])
    values = [x.force(), *([] if y is None or (second := y.force()) is None else [second])]
    are_vectors = not any(isinstance(z, Record) or is_matrix(z) for z in values)
    if len(values) == 1 and are_vectors and not allows_one:
        raise RlikeError("supply both 'x' and 'y' or a matrix-like 'x'")
    sides = [_columns(value, name) for value, name in zip(values, "xy", strict=False)]
    left, right = sides[0], sides[-1]
    if len(left) != len(right):
        raise RlikeError(
            f"incompatible dimensions: 'x' has {len(left)} rows, and 'y' has {len(right)}"
        )
    other = right.values.T if len(sides) > 1 else None
    cells, has_constant = by_rule(left.values.T, other, use, Measure(method, is_correlation))
    if has_constant:
        warn("the standard deviation is zero")
    if are_vectors:
        return Numeric(cells.ravel())
    has_frame = any(isinstance(z, pd.DataFrame | dict) or hasattr(z, "schema") for z in given)
    if has_frame and left.column_names and right.column_names:
        labels = _labels(left, given[0]), _labels(right, given[len(sides) - 1])
        return Opaque(mark_matrix(pd.DataFrame(cells, *labels, copy=False)))
    result = Matrix(cells, right.column_names)
    result.row_names = as_names(left.column_names)
    return result


def _check_labels(labels: list[pd.Index]) -> None:
    if len(labels) == 2 and len(labels[0]) == len(labels[1]) and not labels[0].equals(labels[1]):
        raise RlikeError(
            "'x' and 'y' have different row labels, or the same in another order. To pair them by"
            " position, as R does, pass .to_numpy(); to pair them by label, use .reindex() first"
        )


def _labels(side: Matrix, given: object) -> pd.Index:
    return (
        given.columns.view()
        if isinstance(given, pd.DataFrame)
        else pd.Index(side.column_names or ())
    )


def _columns(value: Value, argument: str) -> Matrix:
    if isinstance(value, List) and value.tags is not None:  # A dict of columns.
        names = name_tuple(value.tags) or ()
    elif is_frame(value):
        names = tuple(value.names)
    elif isinstance(value, Numeric | Logical | Matrix):
        return coerce.as_matrix(value)
    else:
        raise RlikeError(f"'{argument}' must be numeric, and it is not")
    columns = []
    for name, column in zip(names, value.fields(), strict=True):
        if not isinstance(column, Numeric | Logical):
            raise RlikeError(f"'{argument}' must be numeric, and {name!r} is not")
        columns.append(column.values)
    if len(set(map(len, columns))) != 1:
        raise RlikeError(f"'{argument}' must have one or more columns, all of one length")
    return Matrix(np.array(columns).T, names)


@entry.public(returns=RArray)
def cov2cor(V: ValueLike) -> Value:
    """R's `cov2cor`: the correlations of a covariance matrix.

    Parameters
    ----------
    V : square matrix

    Returns
    -------
    RArray

    Examples
    --------
    >>> cov2cor(matrix([4, 3, 3, 9], 2))
         [,1] [,2]
    [1,]  1.0  0.5
    [2,]  0.5  1.0
    """
    matrix = coerce.as_matrix(V)
    if len(set(matrix.values.shape)) > 1:
        raise RlikeError("'V' is not a square numeric matrix")
    scales = np.sqrt(1 / matrix.values.diagonal())
    if not np.isfinite(scales).all():
        warn("diag(V) had non-positive or NA entries; the non-finite result may be dubious")
    cells = scales[:, None] * matrix.values * scales
    np.fill_diagonal(cells, 1)
    return shaped_like(cells, matrix)
