"""Functions that read or change a factor's levels and contrasts."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rlike.base import codings
from rlike.base.arguments import (
    FunctionLike,
    ValueLike,
    VectorLike,
    as_integer,
    as_string,
)
from rlike.base.factors.making import factor
from rlike.base.groups import by_group
from rlike.base.registry import Section, on_values
from rlike.errors import RlikeError, did_you_mean, listed
from rlike.printing.options import current
from rlike.values import coerce
from rlike.values.array import RArray, RFactor
from rlike.values.carrier import NA
from rlike.values.exchange import to_value
from rlike.values.naming import name_array
from rlike.values.records import (
    Opaque,
    as_frame,
    count_elements,
    is_frame,
)
from rlike.values.vectors import (
    Factor,
    Logical,
    Matrix,
    NaLevel,
    Numbers,
    Record,
    Text,
    Value,
    Vector,
)

entry = Section("Factors")


@entry.public(returns=RArray)
def levels(x: VectorLike) -> Value:
    """R's `levels`: the levels of a factor.

    Parameters
    ----------
    x : factor

    Returns
    -------
    RArray, or None for any other vector

    Examples
    --------
    >>> levels(gl(2, 1))
    [1] "1" "2"
    """
    return coerce.text(x.texts) if isinstance(x, Factor) else None


@entry.public(returns=int)
def nlevels(x: VectorLike) -> Value:
    """R's `nlevels`: the number of levels of a factor.

    Parameters
    ----------
    x : factor

    Returns
    -------
    int

    Examples
    --------
    >>> nlevels(gl(2, 3))
    2
    """
    return coerce.whole_numbers(len(x.levels) if isinstance(x, Factor) else 0)


@entry("addNA", "Make the missing values a level")
def add_na(x: Vector, ifany: bool = False) -> Value:
    """R's `addNA`."""
    source = coerce.as_factor(x)
    if ifany and not coerce.missing(source).any():
        return source
    return on_values(factor)(
        source, coerce.text([*dict.fromkeys([*source.texts, None])]), exclude=None
    )


def rearranged(x: Factor, order: Sequence[int], ordered: bool) -> Factor:
    """The factor with its levels in another order."""
    levels = [x.levels[k] for k in order]
    return Factor(coerce.codes_among(x, levels), levels, ordered).named(x.names)


@entry.public(returns=RFactor)
def relevel(x: VectorLike, ref: VectorLike) -> Value:
    """R's `relevel` (package stats): a factor with one level made the baseline.

    Parameters
    ----------
    x : unordered factor
    ref : str or int
        The level, or its position from 1.

    Returns
    -------
    RFactor

    Examples
    --------
    >>> relevel(gl(2, 1), "2")
    [1] 1 2
    Levels: 2 1
    """
    if not isinstance(x, Factor):
        raise RlikeError("'relevel' only for (unordered) factors: write relevel(factor(x), ...)")
    if x.ordered:
        raise RlikeError("'relevel' only for unordered factors")
    if len(ref) != 1:
        raise RlikeError("'ref' must be of length one")
    if isinstance(ref, Text):
        name = coerce.labels(ref)[0]
        if name not in x.texts:
            spelling = did_you_mean(name, x.levels) or f": they are {listed(x.levels)}"
            raise RlikeError(f"'ref' must be an existing level, and '{name}' is not{spelling}")
        first = list(x.levels).index(name)
    elif not 0 <= (first := as_integer(ref, "ref") - 1) < len(x.levels):
        raise RlikeError(f"ref = {first + 1} must be in 1L:{len(x.levels)}")
    return rearranged(x, [first, *(k for k in range(len(x.levels)) if k != first)], False)


@entry.public()
def droplevels(x: ValueLike, exclude: ValueLike = NA) -> Value:
    """R's `droplevels`: a factor or a data frame without the levels that do not occur.

    Parameters
    ----------
    x : factor or data frame
    exclude : vector, optional
        More levels to drop. By default one that stands for NA is kept.

    Returns
    -------
    A value of the same kind

    Examples
    --------
    >>> droplevels(R(gl(2, 1))[2])
    [1] 2
    Levels: 2
    """
    if is_frame(x):
        frame, drop = as_frame(x), on_values(droplevels)
        return frame.with_columns(
            [drop(v, exclude) if isinstance(v, Factor) else v for v in frame.vectors()]
        )
    if not isinstance(x, Factor):
        raise RlikeError("no applicable method for 'droplevels': it needs a factor")
    return on_values(factor)(x, exclude=None if exclude is NA and x.has_na_level else exclude)


@entry.public("levels<-", returns=RFactor)
def set_levels(x: VectorLike, value: ValueLike) -> Value:
    """R's `levels<-`: a copy with its levels renamed in order. Levels of one name become one.

    Parameters
    ----------
    x : factor
    value : vector, or a list of new name = old levels

    Returns
    -------
    RFactor

    Examples
    --------
    >>> set_levels(gl(3, 1), c("a", "b", "a"))
    [1] a b a
    Levels: a b
    """
    if not isinstance(x, Factor):
        raise RlikeError("only a factor has levels to set: write factor(x) first")
    if isinstance(value, Record):
        new = {
            old: name
            for name, olds in zip(value.names, value.fields(), strict=True)
            for old in coerce.labels(olds)
        }
        places = coerce.positions(map(new.get, x.levels), value.names)
        renamed = coerce.recode(coerce.renumber(x.codes, places), value.names)
    elif count_elements(value) < len(x.levels):
        raise RlikeError("number of levels differs")
    else:
        renamed = coerce.recode(x.codes, coerce.strings(value))
    return Factor(renamed.codes, renamed.levels, x.ordered).named(x.names)


@entry.public(returns=RFactor)
def reorder(
    x: VectorLike,
    X: VectorLike,
    FUN: FunctionLike | None = None,
    *,
    order: bool = False,
    decreasing: bool = False,
    na_rm: bool | None = None,
) -> Value:
    """R's `reorder` (package stats): the levels sorted by a summary of another variable.

    Parameters
    ----------
    x : factor or vector
    X : vector
    FUN : function, default `mean`
    order : bool
        Whether to make the factor ordered.
    decreasing : bool
    na_rm : bool, optional
        Passed to `FUN`.

    Returns
    -------
    RFactor, without R's attribute "scores"

    Examples
    --------
    >>> reorder(c("a", "b"), c(9, 1))
    [1] a b
    Levels: b a
    """
    groups, values = coerce.as_factor(x).named(x.names), coerce.flatten(X)
    options = {} if na_rm is None else {"na_rm": na_rm}
    scores = np.full(len(groups.levels), np.nan)
    for level, _, result in by_group(FUN, values, groups, **options):
        if not isinstance(result, Numbers) or len(result) != 1:
            raise RlikeError("'FUN' must give one number for each level")
        scores[level] = result.values[0]
    ranking = np.argsort(-scores if decreasing else scores, kind="stable").tolist()
    ranking = [k for k in ranking if not isinstance(groups.levels[k], NaLevel)]  # As in R.
    return rearranged(groups, ranking, order or groups.ordered)


@entry.public(returns=RArray)
def contrasts(x: VectorLike) -> Value:
    """R's `contrasts` (package stats): the matrix that codes a factor in a model.

    Parameters
    ----------
    x : factor or logical vector

    Returns
    -------
    RArray, with a row for each level

    Examples
    --------
    >>> contrasts(gl(2, 1))
      2
    1 0
    2 1
    """
    source = _codable(x)
    choice = current().contrasts[source.ordered] if source.contrasts is None else source.contrasts
    coding = codings.CODINGS[choice](source.levels) if isinstance(choice, str) else choice
    result = Matrix(coding.values, coding.column_names)
    if coding.column_names == codings.numbered(coding.values.shape[1]) and choice is coding:
        result.column_names = None
    result.row_names = None if choice == "contr.poly" else name_array(source.levels)
    return result


def _codable(x: Vector) -> Factor:
    source = on_values(factor)(x, coerce.logical([0, 1])) if isinstance(x, Logical) else x
    if not isinstance(source, Factor) or len(source.levels) < 2:
        raise RlikeError("contrasts apply only to factors, with 2 or more levels")
    return source


@entry.public("contrasts<-", returns=RFactor)
def set_contrasts(x: VectorLike, value: ValueLike, how_many: int | None = None) -> Value:
    """R's `contrasts<-` (package stats): a copy of a factor that carries its own contrasts.

    Models use them, also when the factor is a column of a frame, until its levels change.

    Parameters
    ----------
    x : factor
    value : matrix, a name such as "contr.sum", a function such as `contr_sum`, or None
    how_many : int, optional
        The number of columns, by default one fewer than the levels.

    Returns
    -------
    RFactor

    Examples
    --------
    >>> contrasts(set_contrasts(gl(2, 1), "contr.sum"))
      [,1]
    1    1
    2   -1
    """
    source = _codable(x)
    count = len(source.levels)
    choice: str | Matrix | None = None
    if isinstance(value, Opaque) and callable(value.source):
        value = to_value(value.source(count))
    if isinstance(value, Text):
        choice = codings.coding_name(as_string(value, "value"))
    elif value is not None:
        choice = codings.resized(coerce.as_matrix(value), count, how_many or count - 1)
    return Factor(source.codes, source.levels, source.ordered, choice).named(source.names)
