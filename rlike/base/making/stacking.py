"""Data frames one under another, as `rbind` puts them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, compress
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.making.frames import framed, numbered
from rlike.errors import RlikeError, listed, warn
from rlike.printing.tibble import ROW_NAMES
from rlike.values import coerce, layouts
from rlike.values.combine import concatenate
from rlike.values.naming import make_unique, name_array, name_tuple
from rlike.values.records import (
    Frame,
    List,
    as_frame,
    as_list,
    count_elements,
    count_rows,
    is_frame,
)
from rlike.values.vectors import (
    Coded,
    Factor,
    Record,
    Value,
    Vector,
)

_Tagged = tuple[str | None, Value]


def stacked_column(parts: Sequence[Vector], adds_levels: Sequence[bool] | None = None) -> Vector:
    """Columns one under another. A factor on top gains the levels of text and of other factors.

    `adds_levels` says which parts may bring levels, by default all.
    """
    first = parts[0]
    if not isinstance(first, Factor):
        return concatenate([coerce.unfactored(p) for p in parts])
    sources = parts if adds_levels is None else compress(parts, adds_levels)
    each = (coerce.as_factor(part).levels for part in sources if isinstance(part, Coded))
    levels = list(dict.fromkeys([*first.levels, *chain.from_iterable(each)]))
    is_ordered = all(part.ordered for part in parts if isinstance(part, Factor))
    cells = concatenate(
        [part if isinstance(part, Factor) else coerce.as_factor(part) for part in parts]
    )
    assert isinstance(cells, Factor)
    codes = coerce.codes_among(cells, levels)
    if (codes < 0).sum() > (cells.codes < 0).sum():
        warn("invalid factor level, NA generated")
    return Factor(codes, levels, is_ordered)


def stacked(given: Sequence[_Tagged]) -> Frame:
    """Frames, matrices, lists and vectors as rows, each with its tag."""
    frames = [as_frame(value) for _, value in given if is_frame(value)]
    given = [(tag, value) for tag, value in given if count_rows(value)]
    if not given:
        return frames[0]
    tables = [value for _, value in given if _is_table(value)]
    model = framed(tables[0] if tables else _without_a_frame([value for _, value in given]))
    if not tables and not any(isinstance(value, List) for _, value in given):
        return model
    parts = [_as_rows(value, model.names) for _, value in given]
    adds_levels = [_is_table(value) for _, value in given]
    columns = [
        stacked_column(each, adds_levels)
        for each in zip(*(part.vectors() for part in parts), strict=True)
    ]
    like = next((frame for frame in frames if frame.height), frames[0])
    labels = _row_names(given, parts)
    labels = labels.rename(ROW_NAMES) if like.is_tibble and labels is not None else labels
    return Frame.of(model.names, columns, labels).classed_like(like)


def _is_table(value: Value) -> bool:
    return is_frame(value) or layouts.is_matrix(value)


def _without_a_frame(rows: Sequence[Value]) -> Value:
    """R forgets a frame that has no rows, and with it the names of its columns."""
    if lists := [row for row in rows if isinstance(row, List)]:
        return lists[0]
    width = count_elements(rows[0])
    cells = concatenate([coerce.recycle(coerce.flatten(row), width) for row in rows])
    return List.of(cells.take(np.arange(j, len(cells), width)) for j in range(width))


def _row_names(given: Sequence[_Tagged], parts: Sequence[Frame]) -> pd.Index[Any] | None:
    """Rows are numbered on until a part that is no vector has a tag or row names."""
    if not any(tag for tag, _ in given) and all(x.given_row_names() is None for x in parts):
        return None
    labels, is_automatic = list[str](), True
    for (tag, value), part in zip(given, parts, strict=True):
        numbers = numbered(part.height)
        own = list(name_tuple(part.given_row_names()) or numbers)
        if isinstance(value, Record) or _is_table(value):
            is_automatic &= own == numbers and not tag
        if tag:
            own = [f"{tag}.{name}" for name in own] if part.height > 1 else [tag]
        elif is_automatic or not _is_table(value):
            own = [str(len(labels) + k + 1) for k in range(part.height)]
        labels += own
    return None if is_automatic else pd.Index(make_unique(labels, ""))


def _as_rows(value: Value, names: Sequence[str]) -> Frame:
    if not (isinstance(value, Record) or layouts.is_matrix(value)):
        value = as_list(coerce.recycle(coerce.flatten(value).named(None), len(names)))
    is_by_place = isinstance(value, List) and not all(value.names)
    if isinstance(value, List) and is_by_place:
        value = List(value.items, name_array(numbered(len(value))))
    frame = framed(value)
    if len(frame.names) != len(names):
        raise RlikeError("numbers of columns of arguments do not match")
    own = frame.names
    if isinstance(value, List) and len(value) == len(names) and set(value.names) == set(names):
        own = value.names  # `framed` has made these syntactic.
    if is_by_place or list(own) == list(names):
        return frame
    if -1 in (places := coerce.positions(names, own)):
        raise RlikeError(f"names do not match previous names: {listed(own)}")
    return frame.only(places)
