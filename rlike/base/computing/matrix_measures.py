"""Measures of a whole matrix."""

from __future__ import annotations

import numpy as np

from rlike.base.arguments import ValueLike
from rlike.base.computing.matrices import t
from rlike.base.looking.equality import all_equal, isTRUE
from rlike.base.registry import Section, on_values
from rlike.errors import RlikeError
from rlike.printing.numbers import EPSILON
from rlike.values import coerce
from rlike.values.layouts import is_matrix
from rlike.values.vectors import Matrix, Value, number

entry = Section("Matrices")
_ORDERS = {"O": 1, "1": 1, "I": np.inf, "F": "fro", "E": "fro", "2": 2}


@entry.public(returns=float)
def norm(x: ValueLike, type: str = "O") -> Value:
    """R's `norm`: the size of a matrix.

    Parameters
    ----------
    x : matrix
        With type "2" it may be a vector.
    type : str
        By its first letter: "O" or "1", the default, for the largest column sum; "I" for the
        largest row sum; "F" for the Frobenius norm; "M" for the largest cell; "2" for the spectral.

    Returns
    -------
    float

    Examples
    --------
    >>> norm(c(3, 4), "2")
    5.0
    """
    letter = type[:1].upper()
    if letter not in (*_ORDERS, "M"):
        raise RlikeError("invalid 'type' argument: it must be one of O, 1, I, F, E, M and 2")
    if not isinstance(x, Matrix) and letter != "2":
        raise RlikeError("'A' must be a numeric matrix")
    cells = coerce.as_matrix(x).values
    if letter == "M" or not np.isfinite(cells).all():
        return number(np.abs(cells).max(initial=0))
    return number(np.linalg.norm(cells, _ORDERS[letter]))  # type: ignore[call-overload]


@entry.public(returns=bool)
def isSymmetric(object: ValueLike, tol: float = 100 * EPSILON) -> Value:
    """R's `isSymmetric`: whether a matrix equals its transpose, names and all.

    Parameters
    ----------
    object : matrix
    tol : float
        The tolerance of `all_equal`.

    Returns
    -------
    bool

    Examples
    --------
    >>> isSymmetric(diag(2))
    True
    """
    if not is_matrix(object):
        raise RlikeError("isSymmetric takes a matrix")
    return on_values(isTRUE)(on_values(all_equal)(object, on_values(t)(object), tol))
