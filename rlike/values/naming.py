"""R's names. A pandas index stands in for them until their text is needed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, overload

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rlike.arrays import Ints
from rlike.printing.cells import label_texts
from rlike.values.vectors import NA_LEVEL, NaLevel, NameArray, Vector, taken_names


def name_array(names: Iterable[str | None]) -> NDArray[np.object_]:
    """Strings as names. The level that stands for NA is a missing name."""
    return np.array([None if type(name) is NaLevel else name for name in names], dtype=object)


def as_names(labels: Iterable[Any] | None) -> NameArray | None:
    """Labels of any type as names."""
    if labels is None or isinstance(labels, pd.Index):
        return labels
    if isinstance(labels, range):
        return pd.RangeIndex.from_range(labels)
    return name_array(label_texts(labels))


def counted_from_one(count: int) -> pd.Index[Any]:
    """R's automatic row names."""
    return pd.RangeIndex.from_range(range(1, count + 1))


@lru_cache(maxsize=64)
def _shared_index(names: tuple[str, ...]) -> pd.Index[Any]:
    """Making an index of text, and its hash table, takes longer than a small fit."""
    return pd.Index(names, dtype=str)


def text_index(names: Iterable[str]) -> pd.Index[Any]:
    """The names as an index of their own, so that renaming them touches nothing else."""
    shared = _shared_index(tuple(names))
    # pandas 2 keeps text as objects, and lets `.values` be written to.
    return shared.copy(deep=True) if isinstance(shared.dtype, np.dtype) else shared.view()


def name_list(names: NameArray) -> list[str | None]:
    """The names as strings, with None for NA."""
    return label_texts(names) if isinstance(names, pd.Index) else list(names.tolist())


def name_tuple(names: NameArray | None) -> tuple[str, ...] | None:
    """The names as the columns of a `Matrix` have them."""
    if names is None:
        return None
    return tuple(NA_LEVEL if name is None else name for name in name_list(names))


@overload
def pick_names(names: NameArray, rows: Ints) -> NameArray: ...
@overload
def pick_names(names: NameArray | None, rows: Ints) -> NameArray | None: ...
def pick_names(names: NameArray | None, rows: Ints) -> NameArray | None:
    """The names at these positions, with NA for -1."""
    if names is None:
        return None
    if not np.count_nonzero(rows < 0):
        return taken_names(names, rows)
    picked = np.full(len(rows), None, dtype=object)
    picked[rows >= 0] = name_list(names.take(rows[rows >= 0]))
    return picked


def make_unique(names: Sequence[str], separator: str = ".") -> list[str]:
    """R's `make.unique`: the second "a" is "a.1", unless that is taken."""
    taken, counts, unique = set(names), dict[str, int](), []
    for name in names:
        new = name
        if name in counts:
            while new in taken:
                counts[name] += 1
                new = f"{name}{separator}{counts[name]}"
            taken.add(new)
        counts.setdefault(name, 0)
        unique.append(new)
    return unique


def without_numbering(x: Vector) -> Vector:
    """The vector without names that only number a frame's rows, which R's `d$x` lacks."""
    return x.named(None) if x.is_column and isinstance(x.names, pd.RangeIndex) else x
