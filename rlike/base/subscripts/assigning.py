"""`[<-`, `[[<-` and `$<-`. Each gives a new value, which may be longer or of another type."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rlike.arrays import Ints
from rlike.base.subscripts.positions import (
    ALL,
    Subscript,
    as_cells,
    labels_of,
    select_block,
    select_or_add,
    wrong_dimensions,
)
from rlike.base.subscripts.reading import check_single, element
from rlike.errors import RlikeError, warn
from rlike.values import coerce
from rlike.values.combine import in_common, restored, stored
from rlike.values.exchange import as_item, to_value
from rlike.values.layouts import is_matrix, layout_of, shaped, size_of
from rlike.values.naming import make_unique, name_array, name_list
from rlike.values.records import (
    Column,
    Frame,
    List,
    Opaque,
    as_frame,
    as_list,
    count_elements,
    count_rows,
    is_frame,
)
from rlike.values.vectors import Factor, Logical, NameArray, Record, Text, Value, Vector


def assigned(target: Value, subscripts: Sequence[Subscript], value: Value) -> Value:
    """`target[subscripts] <- value`."""
    if isinstance(target, Frame):
        return _in_frame(target, subscripts, value)
    if isinstance(target, Record) or isinstance(value, Record):
        if len(subscripts) != 1:
            raise wrong_dimensions(subscripts)
        items = None if value is None else as_list(value).items
        return _in_list(_as_changeable(target), subscripts[0], items)
    if target is None and value is None:
        return None
    new, layout = coerce.flatten(value), layout_of(target)
    vector = (
        coerce.bare(new).take(np.arange(0)).named(None)
        if target is None
        else coerce.flatten(target)
    )
    if len(subscripts) == 1:
        index = as_cells(subscripts[0], layout)
        rows, added = select_or_add(index, len(vector), labels_of(vector.names))
        has_names = isinstance(index, Text)
    elif layout is None:
        raise RlikeError(f"incorrect number of subscripts: a vector was given {len(subscripts)}")
    else:
        rows, added, has_names = select_block(layout, subscripts)[0], [], False
    _check_fit(rows, len(new), is_strict=len(subscripts) > 1)
    cells = written(vector, rows, new, len(added))
    if layout and not added:
        return shaped(cells, layout)
    return cells.named(_more_names(vector.names, len(vector), added, has_names))


def _check_fit(rows: Ints, count: int, *, is_strict: bool) -> None:
    if not len(rows):
        return
    if not count:
        raise RlikeError("replacement has length zero")
    if count > 1 and rows.min() < 0:
        raise RlikeError("NAs are not allowed in subscripted assignments")
    if len(rows) % count:
        problem = "number of items to replace is not a multiple of replacement length"
        if is_strict:
            raise RlikeError(f"{problem}: {len(rows)} and {count}")
        warn(problem)


def written(vector: Vector, rows: Ints, new: Vector, growth: int = 0) -> Vector:
    """The elements, without names, after `new` is recycled over these positions."""
    if isinstance(vector, Factor):
        labels = coerce.as_text(new)
        new = vector.with_codes(coerce.codes_among(labels, vector.levels))
        if (coerce.missing(new) & ~coerce.missing(labels)).any():
            warn("invalid factor level, NA generated")
    else:
        vector, new = in_common([vector, new])
    old = stored(vector)
    gap = np.nan if old.dtype.kind == "f" else -1
    cells = np.concatenate([old, np.full(growth, gap, old.dtype)]) if growth else old.copy()
    rows = rows[rows >= 0]
    cells[rows] = stored(new if len(new) == 1 else coerce.recycle(new, len(rows)))
    return restored(vector, cells)


def _more_names(
    names: NameArray | None, count: int, added: list[str | None], is_by_name: bool
) -> NameArray | None:
    if not added or (names is None and not is_by_name):
        return names
    return name_array([*([""] * count if names is None else name_list(names)), *added])


def _as_changeable(target: Value) -> List:
    if isinstance(target, Opaque):
        raise RlikeError(f"a {type(target.source).__name__} cannot be changed: copy its fields")
    return as_list(target)


def _in_list(target: List, index: Subscript, new: Sequence[object] | None) -> List:
    """None for `new` removes the items."""
    rows, added = select_or_add(index, len(target), labels_of(target.tags))
    items = [*target.items, *[None] * len(added)]
    tags = _more_names(target.tags, len(target), added, isinstance(index, Text))
    if new is None:
        return List(items, tags).pick(np.setdiff1d(np.arange(len(items)), rows))
    _check_fit(rows, len(new), is_strict=False)
    for k, row in enumerate(rows[rows >= 0].tolist()):
        items[row] = new[k % len(new)]
    return List(items, tags)


def assigned_element(target: Value, subscripts: Sequence[Subscript], new: object) -> Value:
    """`target[[subscripts]] <- new`, where `new` is a value or a Python object."""
    check_single(subscripts)
    if isinstance(target, Frame):
        if len(subscripts) == 1:
            return _in_frame(target, subscripts, None if new is None else List([new]))
        column = assigned_element(to_value(element(target, subscripts[1:])), subscripts[:1], new)
        return assigned_element(target, subscripts[1:], column)
    if target is None or isinstance(target, Record) or isinstance(to_value(new), Record):
        if len(subscripts) != 1:
            raise wrong_dimensions(subscripts)
        items = None if new is None else [as_item(new)]
        return _in_list(_as_changeable(target), subscripts[0], items)
    if count_elements(value := to_value(new)) > 1:
        raise RlikeError("more elements supplied than there are to replace")
    return assigned(target, subscripts, value)


def assigned_member(target: Value, name: str, new: object) -> Value:
    """`target$name <- new`."""
    if target is not None and not isinstance(target, Record):
        if size_of(target):
            warn("Coercing LHS to a list")
        target = as_list(target)
    return assigned_element(target, [coerce.text([name])], new)


def _in_frame(frame: Frame, subscripts: Sequence[Subscript], value: Value) -> Frame:
    match subscripts:
        case [index] if not isinstance(index, slice) and is_matrix(index):
            return _in_cells(frame, coerce.flatten(index), coerce.flatten(value))
        case [columns]:
            rows: Subscript = ALL
        case [rows, columns]:
            pass
        case _:
            raise wrong_dimensions(subscripts)
    chosen, new_names = select_or_add(columns, len(frame.names), lambda: frame.names)
    places, new_rows = select_or_add(rows, frame.height, labels_of(frame.row_names))
    distinct = set(chosen.tolist())
    if min(distinct, default=0) < 0 or np.count_nonzero(places < 0):
        raise RlikeError("missing values are not allowed in subscripted assignments of data frames")
    if not distinct:
        return frame
    if isinstance(rows, slice) and not frame.height and frame.names and _longest(value) > 1:
        raise RlikeError(f"replacement has {_longest(value)} rows, data has 0")
    if value is None and isinstance(rows, slice):
        return frame.only([j for j in range(len(frame.names)) if j not in distinct])
    if sum(j >= len(frame.names) for j in distinct) < len(new_names):
        raise RlikeError("new columns would leave holes after existing columns")
    names = [*frame.names]
    if new_names and isinstance(value, Record):
        offered = dict(zip(chosen.tolist(), value.names, strict=False))
        new_names = [name or offered.get(j) for j, name in enumerate(new_names, len(names))]
    names += [name or f"V{j}" for j, name in enumerate(new_names, len(names) + 1)]
    if new_rows and is_frame(value) and count_rows(value) == len(new_rows) == len(places):
        new_rows = _rows_named_by(as_frame(value), frame, new_rows)
    frame = _with_more_rows(frame, new_rows)
    held = [*frame.columns, *[Column.of(Logical(np.full(frame.height, np.nan)))] * len(new_names)]
    for j, part in zip(chosen.tolist(), _by_column(value, len(places), len(chosen)), strict=True):
        if isinstance(rows, slice):
            held[j] = Column.of(
                part if len(part) == len(places) else coerce.recycle(part, len(places))
            )
        elif len(places):
            is_new = j >= len(frame.names)
            old = coerce.pick(part, np.full(frame.height, -1)) if is_new else held[j].vector
            held[j] = Column.of(written(old, places, part))
    return frame.with_columns(held, names)


def _longest(value: Value) -> int:
    return max(
        map(count_elements, value.fields() if isinstance(value, Record) else [value]), default=0
    )


def _by_column(value: Value, height: int, width: int) -> list[Vector]:
    """What goes in each of `width` columns."""
    if isinstance(value, Record):
        given = [coerce.as_vector(part) for part in as_list(value).fields()]
        if any(size_of(part) != len(part) for part in given):
            raise RlikeError("a pandas column cannot hold a matrix: join it with cbind(d, m)")
        parts = [coerce.flatten(given[j % len(given)]) for j in range(width)] if given else []
        count, room = max(map(len, parts), default=0), height
    else:
        cells = coerce.flatten(value)
        count, room = len(cells), height * width
        if width > 1 and count:
            cells = coerce.recycle(coerce.unfactored(cells), room)
            parts = [cells.take(np.arange(height) + j * height) for j in range(width)]
        else:
            parts = [cells] * width
    if len(parts) < width or (room and (not count or room % count)):
        raise RlikeError(f"replacement has {count} rows, data has {room}")
    return parts


def _rows_named_by(value: Frame, frame: Frame, added: list[str | None]) -> list[str | None]:
    """Rows that are added by position keep the names they had, unless those are taken."""
    taken = set(name_list(frame.row_names))
    pairs = enumerate(zip(added, name_list(value.row_names), strict=True), frame.height + 1)
    return [name or (None if own in taken or own == str(k) else own) for k, (name, own) in pairs]


def _with_more_rows(frame: Frame, added: list[str | None]) -> Frame:
    if not added:
        return frame
    height = frame.height + len(added)
    rows = np.append(np.arange(frame.height), np.full(len(added), -1))
    labels = None
    if any(added) or frame.given_row_names() is not None:
        new = [name or str(k) for k, name in enumerate(added, frame.height + 1)]
        labels = pd.Index(make_unique([*map(str, name_list(frame.row_names)), *new]), dtype=str)
    columns = [column.pick(rows) for column in frame.columns]
    return Frame(frame.names, columns, height, labels, frame.is_numbered or labels is None)


def _in_cells(frame: Frame, mask: Vector, new: Vector) -> Frame:
    """`frame[is.na(frame)] <- 0` and the like."""
    if not isinstance(mask, Logical) or len(mask) != frame.height * len(frame.names):
        raise RlikeError("unsupported matrix index in replacement: give a logical one of its shape")
    chosen = (mask.values == 1).reshape(len(frame.names), frame.height)
    if not len(new) or np.count_nonzero(chosen) % len(new):
        raise RlikeError("'value' is the wrong length")
    held, used = list(frame.columns), 0
    for j, rows in enumerate(map(np.flatnonzero, chosen)):
        if len(rows):
            part = new.take((np.arange(len(rows)) + used) % len(new))
            held[j], used = Column.of(written(held[j].vector, rows, part)), used + len(rows)
    return frame.with_columns(held)
