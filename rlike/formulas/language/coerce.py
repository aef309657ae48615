"""R's conversions between numbers, logicals, text and factors."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlike.arrays import Bools, Floats, Ints
from rlike.errors import RlikeError, warn
from rlike.formulas.language.dates import format_times
from rlike.formulas.language.limits import check_levels
from rlike.formulas.language.values import (
    Coded,
    Factor,
    Logical,
    LogicalMatrix,
    Matrix,
    Numbers,
    Numeric,
    Record,
    Text,
    Time,
    Value,
    Vector,
)
from rlike.rtext.collation import sort_english
from rlike.rtext.numbers import as_character
from rlike.rtext.reading import TRUTH, number_pattern, read_number

_Coded = TypeVar("_Coded", bound=Coded)
#: So many values are enough to refuse an identifier at once, however long it is.
_QUICK_LOOK = 1_000_000


def as_vector(value: Value) -> Vector:
    """The value itself, with NULL as an empty vector."""
    if isinstance(value, Record):
        raise RlikeError(
            "'list' object cannot be coerced to a vector: name one column, as in d$x or d[, 1]"
        )
    return Logical(np.empty(0)) if value is None else value


def flatten(value: Value) -> Vector:
    """A matrix as the vector of its columns. Anything else stays as it is."""
    if not isinstance(value, Matrix):
        return as_vector(value)
    cells = value.values.ravel(order="F")
    return Logical(cells) if isinstance(value, LogicalMatrix) else Numeric(cells)


def is_whole(value: Value) -> bool:
    """Whether R's arithmetic takes the value for an integer."""
    return isinstance(value, Logical) or (isinstance(value, Numeric) and value.integer)


def missing(value: Vector) -> Bools:
    """Which elements are NA."""
    return value.codes < 0 if isinstance(value, Coded) else np.isnan(value.values)


def logical(truth: ArrayLike, unknown: Bools | None = None) -> Logical | LogicalMatrix:
    """Booleans as R's logicals. A matrix of one column is a vector, as it is to a model."""
    values = np.array(truth, dtype=float, ndmin=1)
    if unknown is not None:
        values[unknown] = np.nan
    if values.ndim == 2 and values.shape[1] != 1:
        return LogicalMatrix(values)
    return Logical(values.ravel())


def whole_numbers(values: ArrayLike) -> Numeric:
    """An integer vector."""
    return Numeric(np.array(values, dtype=float, ndmin=1), integer=True)


def text(strings: Sequence[str | None]) -> Text:
    """A character vector from Python's strings."""
    return recode(np.arange(len(strings)), strings)


def strings(value: Value) -> list[str | None]:
    """A short vector as Python's strings."""
    coded = as_text(value)
    return [coded.levels[code] if code >= 0 else None for code in coded.codes.tolist()]


def by_level(codes: Ints, results: ArrayLike, otherwise: float = math.nan) -> Floats:
    """Spread one number for each level over the rows."""
    return np.append(np.asarray(results, dtype=float), otherwise)[codes]


def positions(labels: Sequence[str | None], among: Sequence[str | None]) -> Ints:
    """Where each label first occurs, or -1."""
    first = dict(zip(reversed(among), range(len(among) - 1, -1, -1), strict=True))
    return np.array([first.get(label, -1) for label in labels], dtype=np.intp)


def codes_among(value: Coded, levels: Sequence[str]) -> Ints:
    """Each row's position among other levels, or -1."""
    return np.append(positions(value.levels, levels), -1)[value.codes]


def recode(codes: Ints, labels: Sequence[str | None]) -> Text:
    """Text from labels that may repeat or be NA."""
    distinct = [label for label in dict.fromkeys(labels) if label is not None]
    if len(distinct) < len(labels):
        codes = np.append(positions(labels, distinct), -1)[codes]
    return Text(codes, distinct)


def as_numbers(value: Value) -> Floats:
    """R's `as.numeric`, which gives a factor's codes and reads text."""
    vector = flatten(value)
    if isinstance(vector, Numbers):
        return vector.values
    if isinstance(vector, Factor):
        return np.where(vector.codes < 0, np.nan, vector.codes + 1.0)
    used = drop_unused_levels(vector)
    numbers = [_read_number(level.strip()) for level in used.levels]
    if None in numbers:
        warn(f"NAs introduced by coercion: {used.levels[numbers.index(None)]!r} is not a number")
    return by_level(used.codes, np.array(numbers, dtype=float))


def _read_number(word: str) -> float | None:
    if number_pattern().fullmatch(word):
        return read_number(word)
    return math.nan if word in ("", "NA") else None


def as_logical(value: Value) -> Floats:
    """R's `as.logical`, as 0, 1 and NaN."""
    vector = flatten(value)
    if isinstance(vector, Coded):
        return by_level(vector.codes, [TRUTH.get(level, math.nan) for level in vector.levels])
    return vector.values if isinstance(vector, Logical) else np.sign(np.abs(vector.values))


def as_text(value: Value) -> Text:
    """R's `as.character`. The levels that numbers get are in increasing order."""
    vector = flatten(value)
    if isinstance(vector, Coded):
        return Text(vector.codes, vector.levels)
    if len(vector) > _QUICK_LOOK:
        check_levels(len(pd.unique(vector.values[:_QUICK_LOOK])))
    codes, distinct = pd.factorize(vector.values)
    check_levels(len(distinct))
    order = np.argsort(distinct)
    distinct, codes = distinct[order], np.append(np.argsort(order), -1)[codes]
    if isinstance(vector, Time) and not vector.is_duration:
        labels = format_times(distinct, vector.unit)
    elif isinstance(vector, Logical):
        labels = ["TRUE" if x else "FALSE" for x in distinct]
    elif is_whole(vector) or _are_codes_with_gaps(codes, distinct):
        labels = [f"{x + 0.0:.0f}" for x in distinct.tolist()]
    else:
        labels = [as_character(x) for x in distinct.tolist()]
    return recode(codes, labels)


def _are_codes_with_gaps(codes: Ints, distinct: Floats) -> bool:
    """pandas stores integers as floats once one is missing, where R keeps them integers."""
    has_gaps = codes.min(initial=0) < 0
    return bool(has_gaps and ((distinct == distinct.round()) & (np.abs(distinct) < 2**31)).all())


def as_factor(value: Value) -> Factor:
    """R's `as.factor`. Text sorts in English order, and a factor is returned as it is."""
    if isinstance(value, Factor):
        return value
    if not isinstance(value, Text):
        labelled = as_text(value)
        return Factor(labelled.codes, labelled.levels)
    used = _used_levels(value)
    check_levels(len(used))
    levels = sort_english(value.levels[code] for code in used.tolist())
    return Factor(codes_among(value, levels), levels)


def _used_levels(value: Coded) -> Ints:
    seen = np.zeros(len(value.levels) + 1, dtype=bool)
    seen[value.codes] = True
    return np.flatnonzero(seen[:-1])


def drop_unused_levels(factor: _Coded) -> _Coded:
    """The factor with only the levels that occur, or the same object if they all do.

    As in R, contrasts do not survive the loss of a level.
    """
    used = _used_levels(factor)
    if len(used) == len(factor.levels):
        return factor
    renumbered = np.full(len(factor.levels) + 1, -1)
    renumbered[used] = np.arange(len(used))
    levels = [factor.levels[code] for code in used.tolist()]
    dropped = replace(factor, codes=renumbered[factor.codes], levels=levels)
    if isinstance(dropped, Factor):
        dropped.contrasts = None
    return dropped


def as_matrix(value: Value) -> Matrix:
    """R's `as.matrix`, for numbers only."""
    if isinstance(value, Matrix):
        return value
    if isinstance(value, Time):  # Only alone: in a data frame, R would make text of it.
        return Matrix(value.values[:, None])
    names = tuple(value.names) if isinstance(value, Record) else None
    columns = [value.field(name) for name in value.names] if isinstance(value, Record) else [value]
    numbers = [column.values for column in columns if isinstance(column, Numeric | Logical)]
    if not numbers or len(numbers) < len(columns) or len(set(map(len, numbers))) > 1:
        raise RlikeError("'x' must be numeric: a matrix needs numeric columns of one length")
    return Matrix(np.array(numbers).T, names)


def concatenate(values: Sequence[Value]) -> Vector:
    """R's `c`: the values end to end, as the most general type among them."""
    parts = [flatten(value) for value in values if value is not None] or [as_vector(None)]
    first = parts[0]
    factors = [part for part in parts if isinstance(part, Factor)]
    if len(factors) == len(parts):
        ordered = all(f.ordered and list(f.levels) == list(factors[0].levels) for f in factors)
        return Factor(*_join(factors), ordered)
    parts = [whole_numbers(as_numbers(p)) if isinstance(p, Factor) else p for p in parts]
    if any(isinstance(part, Text) for part in parts):
        return Text(*_join([as_text(part) for part in parts]))
    joined = np.concatenate([as_numbers(part) for part in parts])
    if isinstance(first, Time):
        return replace(first, values=joined)
    if all(isinstance(part, Logical) for part in parts):
        return Logical(joined)
    return Numeric(joined, all(map(is_whole, parts)))


def _join(parts: Sequence[Coded]) -> tuple[Ints, list[str]]:
    place: dict[str, int] = {}
    codes = [
        np.array([*(place.setdefault(level, len(place)) for level in part.levels), -1])[part.codes]
        for part in parts
    ]
    return np.concatenate(codes), list(place)


def recycle(value: Vector, length: int) -> Vector:
    """The vector repeated or cut to this length."""
    if len(value) == length:
        return value
    if not len(value):
        return pick(value, np.full(length, -1))
    return value.take(np.arange(length) % len(value))


def pick(value: Vector, rows: Ints) -> Vector:
    """The elements or rows at these positions, with NA for -1."""
    absent = rows < 0
    if not absent.any():
        return value.take(rows)
    if isinstance(value, Coded):
        return replace(value, codes=np.append(value.codes, -1)[rows])
    picked = np.full((len(rows), *value.values.shape[1:]), np.nan)
    picked[~absent] = value.values[rows[~absent]]
    return replace(value, values=picked)
