"""Bring vectors of several types to one, as R's `c` does."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rlike.errors import RlikeError
from rlike.values.coerce import (
    as_numbers,
    as_text,
    as_vector,
    bare,
    check_one_kind_of_na,
    flatten,
    is_whole,
    renumber,
)
from rlike.values.dates import as_date, as_time
from rlike.values.vectors import (
    NA_LEVEL,
    Coded,
    Factor,
    Logical,
    NaLevel,
    Numeric,
    Text,
    Time,
    Value,
    Vector,
)


def in_common(values: Sequence[Vector]) -> Sequence[Vector]:
    """The vectors as the one type that R's `c` gives them, with the same levels or unit."""
    parts: list[Any] = [flatten(value) for value in values]
    first, kinds = parts[0], set(map(type, parts))
    if kinds == {Factor}:
        check_one_kind_of_na(level for factor in parts for level in factor.levels)
        ordered = all(f.ordered and list(f.levels) == list(first.levels) for f in parts)
        return [Factor(each.codes, each.levels, ordered) for each in _with_all_levels(parts)]
    if isinstance(first, Time):
        return _as_times(first, parts)
    if Factor in kinds or Time in kinds:
        parts = [bare(part) for part in parts]
    if Text in kinds:
        return _with_all_levels([as_text(part) for part in parts])
    if kinds == {Logical}:
        return parts
    integer = all(map(is_whole, parts))
    return [Numeric(part.values, integer) for part in parts]


def _with_all_levels(parts: Sequence[Coded]) -> list[Text]:
    levels = list(dict.fromkeys(level for part in parts for level in part.levels))
    place = {level: k for k, level in enumerate(levels)}
    # Missing values join a level that stands for NA.
    na_place = place[NA_LEVEL] if NaLevel in map(type, levels) else -1
    return [
        Text(renumber(part.codes, map(place.__getitem__, part.levels), na_place), levels)
        for part in parts
    ]


def _as_times(first: Time, parts: Sequence[Vector]) -> list[Time]:
    """Dates and times take the unit of the first. Durations in several units become seconds."""
    times = [part for part in parts if isinstance(part, Time)]
    if any(time.is_duration != first.is_duration for time in times):
        raise RlikeError("do not know how to convert between dates and durations")
    if first.is_duration:
        unit = first.unit if all(time.unit == first.unit for time in times) else "seconds"
        parts = [Numeric(as_numbers(p)) if isinstance(p, Coded) else p for p in parts]
        return [Time(as_time(part, unit), unit, is_duration=True) for part in parts]
    return [
        as_date(p) if first.unit == "days" else Time(as_time(p, "seconds"), "seconds")
        for p in parts
    ]


def stored(value: Vector) -> NDArray[Any]:
    """The codes or the numbers."""
    return value.codes if isinstance(value, Coded) else value.values


def distinguishing(value: Vector) -> NDArray[Any]:
    """`stored`, but with integers that are too large for doubles kept apart."""
    return value.exact if isinstance(value, Numeric) and value.exact is not None else stored(value)


def restored(like: Vector, array: NDArray[Any]) -> Vector:
    """The reverse of `stored`: a vector of the same type that holds other codes or numbers."""
    return like.with_codes(array) if isinstance(like, Coded) else like.with_values(array)


def concatenate(values: Sequence[Value]) -> Vector:
    """R's `c`: the values end to end, as the most general type among them."""
    parts = in_common([as_vector(v) for v in values if v is not None] or [as_vector(None)])
    whole = restored(parts[0], np.concatenate([stored(part) for part in parts]))
    if (
        isinstance(whole, Numeric)
        and whole.integer
        and any(getattr(v, "exact", None) is not None for v in values)
    ):
        given = (distinguishing(bare(flatten(v))).tolist() for v in values if v is not None)
        whole.exact = np.array(
            [int(x) if x == x and x is not None else None for part in given for x in part],
            dtype=object,
        )
    return whole
