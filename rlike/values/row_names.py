"""The row names of some rows of a data frame, which must stay distinct when rows are repeated."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rlike.arrays import Bools, Ints
from rlike.values.naming import make_unique, name_list
from rlike.values.vectors import NameArray

#: Rows 1 to n that were chosen have those numbers as names in R, and this type tells them apart.
CHOSEN = np.int32
#: Spelling "17.2" afresh for each row of each resample would take longer than fitting it.
_REMEMBERED_ROWS, _REMEMBERED_COPIES = 1 << 14, 12


def distinct_row_names(picked: NameArray, rows: Ints, labels: pd.Index[Any]) -> pd.Index[Any]:
    """Row names from what was `picked` at these `rows` of `labels`. The second "a" is "a.1"."""
    if isinstance(picked, pd.Index):
        are_numbers = isinstance(picked.dtype, np.dtype) and picked.dtype.kind in "iu"
        # Positions are quicker to compare than text, and an index remembers whether it is unique.
        if not _has_repeats(rows) and (labels.is_unique or picked.is_unique):
            return as_chosen(picked.to_numpy(), picked.name) if are_numbers else picked
        if are_numbers and labels.is_unique:
            names = _with_suffixes(picked.to_numpy(), _earlier_copies(rows))
            return pd.Index(names, dtype=object, copy=False)
    texts = ["NA" if text is None else text for text in name_list(picked)]
    return pd.Index(make_unique(texts), dtype=object)


def _narrowed(rows: Ints) -> Ints:
    """NumPy sorts narrow integers several times as fast."""
    return rows.astype(np.min_scalar_type(rows.max(initial=0)))


def _has_repeats(rows: Ints) -> bool:
    ordered = np.sort(_narrowed(rows))
    return bool(np.count_nonzero(ordered[1:] == ordered[:-1]))


def as_chosen(numbers: Ints, title: object) -> pd.Index[Any]:
    """Numbers that count as names, which a RangeIndex, or 1 to n, otherwise would not."""
    is_automatic = not np.count_nonzero(numbers != np.arange(1, len(numbers) + 1))
    return pd.Index(numbers.astype(CHOSEN) if is_automatic else numbers, name=title, copy=False)


def _earlier_copies(rows: Ints) -> Ints:
    """How often each position has come before."""
    order = _narrowed(rows).argsort(kind="stable")
    counts = np.bincount(rows)
    copies = np.empty_like(order)
    copies[order] = np.arange(len(rows)) - (counts.cumsum() - counts).take(rows.take(order))
    return copies


def _with_suffixes(numbers: Ints, copies: Ints) -> NDArray[np.object_]:
    """No number has a suffix already, so a row's is the count of its earlier copies."""
    if numbers.min() < 0 or numbers.max() >= _REMEMBERED_ROWS or copies.max() >= _REMEMBERED_COPIES:
        return _spelt(numbers, copies)
    names, is_spelt = _remembered()
    places = copies * _REMEMBERED_ROWS + numbers.astype(np.intp, copy=False)
    if not (is_known := is_spelt.take(places)).all():
        new = np.flatnonzero(~is_known)
        names[places[new]] = _spelt(numbers[new], copies[new])
        is_spelt[places[new]] = True
    return names.take(places)


def _spelt(numbers: Ints, copies: Ints) -> NDArray[np.object_]:
    pairs = zip(numbers.tolist(), copies.tolist(), strict=True)
    return np.array([f"{n}.{copy}" if copy else f"{n}" for n, copy in pairs], dtype=object)


@cache
def _remembered() -> tuple[NDArray[np.object_], Bools]:
    size = _REMEMBERED_ROWS * _REMEMBERED_COPIES
    return np.empty(size, dtype=object), np.zeros(size, dtype=bool)
