"""Measures of a whole matrix."""

from __future__ import annotations

import numpy as np
from scipy.linalg import solve_triangular

from rlike.arrays import Floats
from rlike.base.arguments import ValueLike
from rlike.base.computing.factorising import qr
from rlike.base.computing.matrices import t
from rlike.base.looking.equality import all_equal, isTRUE
from rlike.base.registry import Section, on_values
from rlike.errors import RlikeError
from rlike.printing.numbers import EPSILON
from rlike.values import coerce
from rlike.values.layouts import is_matrix
from rlike.values.records import Opaque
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
    if letter == "M" or not (cells.size and np.isfinite(cells).all()):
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


@entry.public(returns=float)
def kappa(z: ValueLike, exact: bool = False) -> Value:
    """R's `kappa`: a matrix's condition number or, by default, a quick estimate of it.

    The estimate is that of Cline, Moler, Stewart and Wilkinson (1979), for the triangular factor.

    Parameters
    ----------
    z : matrix, data frame or fit
        For a fit it is that of the model matrix.
    exact : bool
        Whether to give the ratio of the largest singular value to the smallest that is not zero.

    Returns
    -------
    float

    Examples
    --------
    >>> kappa(diag(c(1, 4)), exact=True)
    4.0
    """
    if isinstance(z, Opaque):
        packed = coerce.as_matrix(Opaque(z.member("qr")).field("qr")).values
    else:
        packed = coerce.as_matrix(z).values
        if not (exact or packed.shape[0] >= packed.shape[1]):
            packed = packed.T
        if not (packed.size and np.isfinite(packed).all()):
            raise RlikeError("NA/NaN/Inf in the matrix, or no cells at all")
        packed = packed if exact else np.asarray(qr(packed).qr)
    upper = packed if exact and not isinstance(z, Opaque) else np.triu(packed[: packed.shape[1]])
    if not exact:
        return number(_estimated_condition(upper))
    sizes = np.linalg.svd(upper, compute_uv=False)
    return number(sizes[0] / sizes[sizes > 0].min(initial=np.inf))


def _estimated_condition(upper: Floats) -> float:
    """Solve with the transpose for signs that make the answer grow, and then with the factor."""
    if not upper.diagonal().all():
        return np.inf
    grown = np.zeros(len(upper))
    for k, row in enumerate(upper):
        pending = grown[k]
        sign = -1.0 if pending > 0 else 1.0
        tops = np.array([sign, -sign]) - pending
        ahead = grown[k + 1 :] + np.outer(tops / row[k], row[k + 1 :])
        best = int((np.abs(tops) + np.abs(ahead).sum(axis=1)).argmax()) if ahead.size else 0
        grown[k], grown[k + 1 :] = tops[best] / row[k], ahead[best]
    growth = np.abs(solve_triangular(upper, grown)).sum() / np.abs(grown).sum()
    return float(np.abs(upper).sum(axis=0).max() * growth)
