"""`scale` and `poly`, which learn their constants from the training data."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from rlike.arrays import Floats
from rlike.base.arguments import Lazy, ValueLike, VectorLike, as_flag, as_integer
from rlike.base.registry import Section
from rlike.errors import RlikeError, warn
from rlike.limits import MAX_COLUMNS, MAX_POLYNOMIAL_DEGREE, check_length
from rlike.numerics.orthogonal_polynomials import orthogonal
from rlike.values import coerce
from rlike.values.arithmetic import power
from rlike.values.array import RArray
from rlike.values.naming import as_names, name_array, without_numbering
from rlike.values.records import List
from rlike.values.vectors import Logical, Matrix, Numeric, Record, Text, Value, Vector

entry = Section("Bases")
_TRUE = Logical(np.ones(1))


@entry.public(returns=RArray)
def scale(x: ValueLike, center: VectorLike = _TRUE, scale: VectorLike = _TRUE) -> Value:
    """R's `scale`: centre and scale; in a formula, new data gets the same centre and scale.

    Parameters
    ----------
    x : vector, matrix or data frame
    center, scale : bool or vector
        Whether to subtract each column's mean and then divide by its root mean square, with the
        divisor n - 1; or the numbers to use.

    Returns
    -------
    RArray
        A matrix. `attr(z, "scaled:center")` and `attr(z, "scaled:scale")` are the numbers used.

    Examples
    --------
    >>> scale([1, 2, 3], scale=False)
         [,1]
    [1,]   -1
    [2,]    0
    [3,]    1
    attr(,"scaled:center")
    [1] 2
    """
    matrix = coerce.as_matrix(x if isinstance(x, Record | None) else without_numbering(x))
    names = as_names(matrix.column_names)
    cells = matrix.values
    present = ~np.isnan(cells)
    counts = present.sum(axis=0)
    learnt: dict[str, Value] = {}
    if not isinstance(center, Logical):
        learnt["center"] = center
    elif as_flag(center, "center"):
        totals = cells.sum(axis=0, where=present, dtype=np.longdouble)
        learnt["center"] = Numeric((totals / counts).astype(float)).named(names)
    if "center" in learnt:
        cells = cells - _one_each(learnt["center"], "center", cells)
    if not isinstance(scale, Logical):
        learnt["scale"] = scale
    elif as_flag(scale, "scale"):
        # The last bit must be R's, since it decides which distances are tied in `knn`.
        squares = np.square(cells).sum(axis=0, where=present, dtype=np.longdouble).astype(float)
        learnt["scale"] = Numeric(np.sqrt(squares / np.maximum(counts - 1, 1))).named(names)
    if "scale" in learnt:
        cells = cells / _one_each(learnt["scale"], "scale", cells)
    result = Matrix(cells, matrix.column_names, learnt)
    result.row_names, result.titles = matrix.row_names, matrix.titles
    result.attributes = {f"scaled:{name}": numbers for name, numbers in learnt.items()}
    return result


def _one_each(value: Value, argument: str, cells: Floats) -> Floats:
    numbers = coerce.as_numbers(value)
    if len(numbers) != cells.shape[1]:
        raise RlikeError(f"length of '{argument}' must equal the number of columns of 'x'")
    return numbers


@entry.public(returns=RArray)
def poly(
    x: VectorLike,
    *dots: Lazy,
    degree: int | None = None,
    coefs: ValueLike | None = None,
    raw: bool = False,
    simple: bool = False,
) -> Value:
    """R's `poly`: orthogonal or raw polynomials in one or more variables.

    Parameters
    ----------
    x, *dots : vectors
        One lone number after `x` is the degree.
    degree : int
    coefs : list, optional
        `attr(basis, "coefs")` of an earlier basis in one variable, to extend it to new values.
    raw : bool
        Whether to give plain powers.
    simple : bool
        Whether to leave out the attributes.

    Returns
    -------
    RArray
        A column for each term, with the attributes "coefs" and "degree".

    Examples
    --------
    >>> poly([2, 3], 2, raw=True, simple=True)
         1 2
    [1,] 2 4
    [2,] 3 9
    """
    coefs = _recurrence(coefs) if isinstance(coefs, Record) else coefs
    more = [coerce.as_vector(argument.force()) for argument in dots]
    if len(more) == 1 and len(more[0]) == 1 and _is_degree(x, degree, coefs):
        degree, more = as_integer(more[0], "degree"), []
    basis = _polynomials((x, *more), 1 if degree is None else degree, coefs, raw)
    if simple:
        return Matrix(basis.values, basis.column_names)
    learnt = (basis.learnt or {}).get("coefs")
    degrees = [sum(map(int, name.split("."))) for name in basis.column_names or ()]
    basis.attributes = {
        **({"coefs": _as_r_keeps(learnt)} if isinstance(learnt, Matrix) and not raw else {}),
        "degree": coerce.whole_numbers(degrees),
        "class": coerce.text(["poly", "matrix"]),
    }
    return basis


def _as_r_keeps(recurrences: Matrix) -> List:
    """Each variable's centres, and its polynomials' squared lengths before they are divided."""
    lists = []
    for constants in recurrences.values:
        centres, lengths = np.split(constants, [len(constants) // 2])
        squares = np.append(1, np.cumprod(lengths**2))
        lists.append(List.of([Numeric(centres), Numeric(squares)], name_array(["alpha", "norm2"])))
    return lists[0] if len(lists) == 1 else List.of(lists)


def _recurrence(coefs: Record) -> Matrix:
    centres, squares = (coerce.as_numbers(coefs.field(name)) for name in ("alpha", "norm2"))
    return Matrix(np.append(centres, np.sqrt(squares[1:] / squares[:-1]))[None])


def _is_degree(x: Vector, degree: int | None, coefs: Vector | None) -> bool:
    """Tell the degree from a second variable, when new data has only one row."""
    if isinstance(x, Matrix) or len(x) > 1:
        return True
    return degree is None if coefs is None else len(coefs) == 1


@entry("polym", "poly of several variables")
def polym(
    *values: Vector, degree: int = 1, coefs: Vector | None = None, raw: bool = False
) -> Value:
    """R's `polym`."""
    if coefs is not None:
        warn(
            "R gives other predictions here, because it makes a new basis of the new data for"
            " 'polym'. rlike corrects that, as R does for 'poly'"
        )
    return _polynomials(values, degree, coefs, raw)


def _polynomials(values: Sequence[Vector], degree: int, coefs: Vector | None, raw: bool) -> Matrix:
    variables: list[Floats] = []
    for value in values:
        if isinstance(value, Text):
            raise RlikeError("non-numeric argument to binary operator: poly() was given text")
        variables += (
            list(value.values.T) if isinstance(value, Matrix) else [coerce.as_numbers(value)]
        )
    if len(set(map(len, variables))) != 1:
        raise RlikeError("arguments must have the same length; name the degree: degree = 2")
    _check_size(variables, degree, learns=not raw and coefs is None)
    learnt: dict[str, Value] | None = None
    if raw:
        exponents = np.arange(1.0, degree + 1)[:, None]
        bases = [np.array([power(x, k) if k > 1 else x for k in exponents]) for x in variables]
    elif coefs is None:
        fitted = [orthogonal(x, degree) for x in variables]
        bases = [basis for basis, _ in fitted]
        learnt = {"coefs": Matrix(np.array([recurrence for _, recurrence in fitted]))}
    elif isinstance(coefs, Matrix) and coefs.values.shape == (len(variables), 2 * degree + 1):
        bases = [_recur(x, row) for x, row in zip(variables, coefs.values, strict=True)]
        learnt = {"coefs": coefs}
    else:
        raise RlikeError("'coefs' does not fit this polynomial; predict() supplies it by itself")
    powers = _powers(len(variables), degree)[1:]
    names = tuple(".".join(map(str, each)) for each in powers)
    if len(bases) == 1:
        return Matrix(bases[0].T, names, learnt)
    products = [
        math.prod(b[k - 1] for b, k in zip(bases, each, strict=True) if k) for each in powers
    ]
    return Matrix(np.array(products).T, names, learnt)


def _check_size(variables: Sequence[Floats], degree: int, *, learns: bool) -> None:
    if degree < 1:
        raise RlikeError("'degree' must be at least 1")
    for x in variables if learns else ():
        if not np.isfinite(x).all():
            if np.isnan(x).any():
                raise RlikeError("missing values are not allowed in 'poly'; drop those rows first")
            raise RlikeError("NA/NaN/Inf in 'poly': a value is infinite")
        # The first few values nearly always settle it.
        if len(set(x[:50].tolist())) <= degree and (distinct := len(np.unique(x))) <= degree:
            raise RlikeError(
                f"'degree' must be less than number of unique points, which is {distinct}"
            )
    if degree > MAX_POLYNOMIAL_DEGREE:
        raise RlikeError(f"'degree' is too large: the limit is {MAX_POLYNOMIAL_DEGREE}")
    columns = math.comb(len(variables) + degree, degree) - 1
    if columns > MAX_COLUMNS:
        raise RlikeError(f"too many columns: poly() would make more than {MAX_COLUMNS:,}")
    check_length(columns * len(variables[0]), "poly()")


def _powers(variables: int, degree: int) -> list[tuple[int, ...]]:
    """The exponents that total at most `degree`, with the first variable's changing fastest."""
    powers: list[tuple[int, ...]] = [()]
    for _ in range(variables):
        powers = [(k, *rest) for rest in powers for k in range(degree - sum(rest) + 1)]
    return powers


def _recur(x: Floats, constants: Floats) -> Floats:
    centres, lengths = np.split(constants, [len(constants) // 2])
    rows = [np.zeros(len(x)), np.full(len(x), 1 / lengths[0])]
    for k, centre in enumerate(centres):
        rows.append(((x - centre) * rows[-1] - lengths[k] * rows[-2]) / lengths[k + 1])
    return np.array(rows[2:])
