"""Reading with `[`, `[[` and `$`."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rlike.arrays import Ints
from rlike.base.subscripts.positions import (
    ALL,
    Subscript,
    as_cells,
    labels_of,
    select_block,
    select_rows,
    wrong_dimensions,
)
from rlike.errors import RlikeError, completed, did_you_mean
from rlike.values import coerce
from rlike.values.exchange import to_value
from rlike.values.frames import frame_as_matrix
from rlike.values.layouts import is_matrix, layout_of, shaped
from rlike.values.naming import name_array, pick_names
from rlike.values.records import Frame, List, Opaque, as_frame, as_list, count_elements
from rlike.values.vectors import Factor, Layout, Record, Text, Value, Vector


def member(target: Value, name: str) -> object:
    """`target$name`: a value, or the Python object that a list or a result holds."""
    if isinstance(target, Opaque):
        return target.member(name)
    if isinstance(target, List):
        full = completed(name, target.names)
        return target.items[target.names.index(full)] if full else None
    if isinstance(target, Record):
        return target.field(name)
    if target is None:
        return None
    raise RlikeError(f"$ operator is invalid for atomic vectors: nothing holds a '{name}'")


def element(target: Value, subscripts: Sequence[Subscript]) -> object:
    """`target[[subscripts]]`: a value, or the Python object that a list or a result holds."""
    check_single(subscripts)
    index = subscripts[-1]
    if target is None:
        return None
    if code := coerce.language_of(target):
        return code.r_element(_only(select_rows(index, len(code.r_words()), list)))
    if not isinstance(target, Record):
        layout = layout_of(target)
        vector = coerce.flatten(target)
        if len(subscripts) == 1:
            rows = select_rows(index, len(vector), labels_of(vector.names))
        elif layout is None:
            raise wrong_dimensions(subscripts)
        else:
            rows = select_block(layout, subscripts)[0]
        return vector.named(None).take(np.array([_only(rows)]))
    if len(subscripts) > 1 and isinstance(target, List) and target.grid:
        return target.items[_only(select_block(target.grid, subscripts)[0])]
    if len(subscripts) > 1:
        return element(to_value(element(target, [index])), subscripts[:-1])
    if isinstance(index, Text) and isinstance(target, Opaque):
        return target.member(coerce.labels(index)[0])
    rows = select_rows(index, count_elements(target), lambda: target.names)
    if isinstance(index, Text) and rows[0] < 0:
        return None
    place = _only(rows)
    if isinstance(target, List):
        return target.items[place]
    if isinstance(target, Frame):
        return target.columns[place].vector
    return member(target, target.names[place])


def check_single(subscripts: Sequence[Subscript]) -> None:
    """Refuse what `[[` does not take."""
    if not subscripts or any(isinstance(s, slice) or count_elements(s) != 1 for s in subscripts):
        raise RlikeError("attempt to select more or less than one element with [[ ]]")


def _only(rows: Ints) -> int:
    if len(rows) != 1:
        raise RlikeError("invalid negative subscript: [[ ]] must select one element")
    if rows[0] < 0:
        raise RlikeError("subscript out of bounds")
    return int(rows[0])


def subset(target: Value, subscripts: Sequence[Subscript], drop: bool | None = None) -> Value:
    """`target[subscripts, drop = drop]`."""
    match target, subscripts:
        case (None, _) | (_, [] | [slice()]):
            return target
        case Text() | Opaque(), [index] if code := coerce.language_of(target):
            return to_value(code.r_call(select_rows(index, len(code.r_words()), list).tolist()))
        case Opaque() as result, [index]:
            names = result.names
            chosen = [names[j] for j in select_columns(index, names)]
            return List.of(map(result.member, chosen), name_array(chosen))
        case List() as items, [index]:
            return items.pick(select_rows(index, len(items), labels_of(items.tags)))
        case List(grid=Layout()) as items, _:
            return items.rearranged(lambda places: subset(places, subscripts, drop))
        case List() | Opaque(), _:
            raise wrong_dimensions(subscripts)
        case Record() as frame, [index] if not isinstance(index, slice) and is_matrix(index):
            return subset(frame_as_matrix(as_frame(frame)), subscripts)
        case Record() as frame, [columns]:
            return _of_frame(as_frame(frame), ALL, columns, drop=False)
        case Record() as frame, [rows, columns]:
            return _of_frame(as_frame(frame), rows, columns, drop)
        case _, [index]:
            return _of_vector(coerce.as_vector(target), index, drop)
    if (layout := layout_of(target)) is None:
        raise wrong_dimensions(subscripts)
    return _of_array(coerce.flatten(target), layout, subscripts, drop=drop is not False)


def _of_vector(target: Vector, index: Subscript, drop: bool | None) -> Vector:
    layout, vector = layout_of(target), coerce.flatten(target)
    rows = select_rows(as_cells(index, layout), len(vector), labels_of(vector.names))
    picked = coerce.pick(vector, rows)
    if layout and len(layout.dim) == 1 and (len(rows) > 1 or drop is False):
        return shaped(picked, layout._replace(dim=(len(rows),), dimnames=(picked.names,)))
    if drop and isinstance(picked, Factor):
        return coerce.drop_unused_levels(picked).named(picked.names)
    return picked


def _of_array(
    cells: Vector, layout: Layout, subscripts: Sequence[Subscript], *, drop: bool
) -> Vector:
    rows, along = select_block(layout, subscripts)
    dimnames = tuple(map(pick_names, layout.dimnames, along))
    part = layout._replace(dim=tuple(map(len, along)), dimnames=dimnames)
    picked = coerce.pick(cells, rows)
    return dropped(picked, part) if drop else shaped(picked, part)


def dropped(cells: Vector, layout: Layout) -> Vector:
    """R's `drop`: the cells in the layout without its dimensions of length one."""
    kept = [k for k, size in enumerate(layout.dim) if size != 1]
    dimnames = tuple(layout.dimnames[k] for k in kept)
    if len(kept) > 1:
        titles = layout.titles and tuple(layout.titles[k] for k in kept)
        dim = tuple(layout.dim[k] for k in kept)
        return shaped(cells, Layout(dim, dimnames, titles, layout.is_table))
    # One cell keeps a name only if there is no doubt which.
    names = [each for each in (dimnames or layout.dimnames) if each is not None and len(each)]
    return cells.named(names[0] if len(names) == 1 else None)


def select_columns(index: Subscript, known: Sequence[str]) -> list[int]:
    """The positions of some columns, which must all exist."""
    chosen = select_rows(index, len(known), lambda: known)
    if (chosen < 0).any():
        name = coerce.labels(index)[chosen.argmin()] if isinstance(index, Text) else None
        cause = (
            f": there is no '{name}'{did_you_mean(name, known)}" if name else f" of {len(known)}"
        )
        raise RlikeError(f"undefined columns selected{cause}")
    return list(chosen.tolist())


def _of_frame(frame: Frame, rows: Subscript, columns: Subscript, drop: bool | None) -> Value:
    if not isinstance(columns, slice):
        frame = frame.only(select_columns(columns, frame.names))
    is_column = (not frame.is_tibble if drop is None else drop) and len(frame.names) == 1
    if not isinstance(rows, slice):
        taken = _frame_rows(frame, rows)
        if is_column:
            return coerce.pick(frame.columns[0].vector, taken)
        frame = frame.pick(taken)
    if is_column:
        return frame.columns[0].vector
    return as_list(frame) if drop and frame.height == 1 else frame


def _frame_rows(frame: Frame, index: Value) -> Ints:
    """A row's name may be cut short."""
    labels = labels_of(frame.row_names)
    rows = select_rows(index, frame.height, labels)
    if isinstance(index, Text) and (rows < 0).any():
        known = [name or "" for name in labels()]
        full = coerce.recode(index.codes, [completed(level, known) for level in index.levels])
        rows = select_rows(full, frame.height, labels)
    return rows
