"""Functions that make factors."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rlike.arrays import Ints
from rlike.base.arguments import (
    ValueLike,
    VectorLike,
)
from rlike.base.registry import Section, on_values
from rlike.errors import RlikeError
from rlike.limits import check_length, check_levels
from rlike.values import coerce
from rlike.values.array import RFactor
from rlike.values.carrier import NA
from rlike.values.operators import cross
from rlike.values.vectors import (
    NA_LEVEL,
    Factor,
    Logical,
    Numbers,
    Record,
    Value,
    Vector,
)

entry = Section("Factors")


def labelled(codes: Ints, labels: Sequence[str], ordered: bool) -> Factor:
    """A factor in which levels that have the same label are one."""
    coerce.check_one_kind_of_na(labels)
    merged = coerce.recode(codes, labels)
    return Factor(merged.codes, merged.levels, ordered)


def _spelt_like(x: Vector, levels: Value) -> list[str | None]:
    """Levels as text. Beside a logical or integer `x` numbers match by value, so 1 is TRUE."""
    levels = coerce.flatten(levels)
    written = coerce.strings(levels)
    if not (isinstance(x, Numbers) and coerce.is_whole(x) and isinstance(levels, Numbers)):
        return written
    values = levels.values
    fits = np.isin(values, (0, 1)) if isinstance(x, Logical) else values == np.floor(values)
    as_x = coerce.strings(x.with_values(values))
    return [new if fit else old for old, new, fit in zip(written, as_x, fits, strict=True)]


@entry.public(returns=RFactor)
def factor(
    x: VectorLike,
    levels: VectorLike | None = None,
    labels: VectorLike | None = None,
    exclude: ValueLike = NA,
    ordered: bool | None = None,
) -> Factor:
    """R's `factor`: a factor, with chosen levels and labels.

    Parameters
    ----------
    x : vector or factor
    levels : vector, optional
        By default the values that occur, sorted as R sorts.
    labels : vector, optional
        What to call the levels.
    exclude : vector or None, default NA
        Values that are no level.
    ordered : bool, optional

    Returns
    -------
    RFactor, or a Series for a Series

    Examples
    --------
    >>> factor(c("b", "a", "b"))
    [1] b a b
    Levels: a b
    """
    if ordered is None:
        ordered = isinstance(x, Factor) and x.ordered
    source = coerce.as_factor(x)
    excluded = {None} if exclude is NA else set(_spelt_like(x, exclude))
    if levels is not None:
        wanted, keys = coerce.strings(levels), _spelt_like(x, levels)
    else:
        wanted = (coerce.drop_unused_levels(source) if source is x else source).texts
        if None not in excluded and None not in wanted and coerce.missing(source).any():
            wanted.append(None)
        keys = wanted
    wanted = [level for level, key in zip(wanted, keys, strict=True) if key not in excluded]
    keys = [key for key in keys if key not in excluded]
    codes = source.codes
    if keys != source.texts or None in keys:
        codes = np.array(coerce.positions([*source.texts, None], keys))[codes]
    return labelled(codes, _level_names(wanted, labels), ordered).named(x.names)


def _level_names(levels: list[str | None], labels: Vector | None) -> list[str]:
    if labels is None:
        if len(set(levels)) < len(levels):
            repeated = next(k for k, at in enumerate(coerce.positions(levels, levels)) if at != k)
            raise RlikeError(f"factor level [{repeated + 1}] is duplicated")
        return [NA_LEVEL if level is None else level for level in levels]
    names = coerce.labels(labels)
    if len(names) == len(levels):
        return names
    if len(names) != 1:
        raise RlikeError(f"invalid 'labels'; length {len(names)} should be 1 or {len(levels)}")
    return [f"{names[0]}{k + 1}" for k in range(len(levels))]


@entry.public(returns=RFactor)
def ordered(
    x: VectorLike,
    levels: VectorLike | None = None,
    labels: VectorLike | None = None,
    exclude: ValueLike = NA,
) -> Value:
    """R's `ordered`: an ordered factor, which gets polynomial contrasts.

    Parameters
    ----------
    x, levels, labels, exclude
        As for `factor`.

    Returns
    -------
    RFactor

    Examples
    --------
    >>> ordered(c(2, 1))
    [1] 2 1
    Levels: 1 < 2
    """
    return on_values(factor)(x, levels, labels, exclude, ordered=True)


@entry.public(returns=RFactor)
def as_factor(x: VectorLike) -> Value:
    """R's `as.factor`: a factor with a level for each distinct value.

    Parameters
    ----------
    x : vector
        A factor stays as it is.

    Returns
    -------
    RFactor

    Examples
    --------
    >>> as_factor(c(2, 1))
    [1] 2 1
    Levels: 1 2
    """
    return coerce.as_factor(x).named(x.names)


@entry.public()
def as_ordered(x: VectorLike) -> Value:
    """R's `as.ordered`: an ordered factor with a level for each distinct value.

    Parameters
    ----------
    x : vector or factor

    Returns
    -------
    RFactor

    Examples
    --------
    >>> as_ordered(c("b", "a"))
    [1] b a
    Levels: a < b
    """
    return x if isinstance(x, Factor) and x.ordered else on_values(factor)(x, ordered=True)


@entry.public(returns=RFactor)
def interaction(
    *values: ValueLike, drop: bool = False, sep: str = ".", lex_order: bool = False
) -> Factor:
    """R's `interaction`: one factor with a level for each combination.

    Parameters
    ----------
    *values : factors or vectors
    drop : bool
        Whether to leave out combinations that do not occur.
    sep : str
    lex_order : bool
        Whether the first factor varies slowest.

    Returns
    -------
    RFactor

    Examples
    --------
    >>> interaction(c("a", "b"), c(1, 2), drop=True)
    [1] a.1 b.2
    Levels: a.1 b.2
    """
    if len(values) == 1 and isinstance(values[0], Record):
        values = tuple(values[0].fields())
    if not values:
        raise RlikeError("No factors specified")

    def tidy(crossed: Factor) -> Factor:
        return coerce.drop_unused_levels(crossed) if drop else crossed

    result, *others = (tidy(coerce.as_factor(value)) for value in values)
    for other in others:
        result = tidy(cross(result, other, sep, first_is_slowest=lex_order, drop=drop))
    return Factor(result.codes, result.levels)


@entry.public(returns=RFactor)
def gl(
    n: int,
    k: int,
    length: int | None = None,
    labels: VectorLike | None = None,
    ordered: bool = False,
) -> Value:
    """R's `gl`: a factor of n levels, each repeated k times.

    Parameters
    ----------
    n, k : int
    length : int, default n * k
    labels : vector, optional
    ordered : bool

    Returns
    -------
    RFactor

    Examples
    --------
    >>> gl(2, 2, labels=c("a", "b"))
    [1] a a b b
    Levels: a b
    """
    length = n * k if length is None else length
    check_length(max(length, k), "gl()")
    check_levels(n)
    if min(n, k, length + 1) < 1 or (labels is not None and len(labels) < n):
        raise RlikeError("invalid arguments to gl(): it needs positive counts and n labels")
    names = [str(j + 1) for j in range(n)] if labels is None else coerce.labels(labels)
    return labelled(np.arange(length) // k % n, names, ordered)
