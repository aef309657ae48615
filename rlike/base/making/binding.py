"""R's `cbind` and `rbind`, for matrices and for data frames."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rlike.base.arguments import (
    Argument,
    Lazy,
)
from rlike.base.making.frames import columns_from, framed
from rlike.base.registry import Section
from rlike.base.subscripts.results import classed_as
from rlike.errors import RlikeError, listed, warn
from rlike.values import coerce, layouts
from rlike.values.combine import concatenate, in_common, restored, stored
from rlike.values.layouts import layout_of, shaped, size_of
from rlike.values.naming import make_unique, name_array, name_list, name_tuple
from rlike.values.records import (
    Frame,
    List,
    as_list,
    count_elements,
    count_rows,
    grid_of,
    is_frame,
)
from rlike.values.vectors import (
    Factor,
    Layout,
    Record,
    Value,
    Vector,
)

entry = Section("Matrices")


def _bound_lists(
    given: Sequence[tuple[Argument, Value]], axis: int, labels_variables: bool
) -> List:
    """A matrix of the lists' items, found by binding their places."""
    items, places = list[object](), list[tuple[Argument, Value]]()
    for argument, value in given:
        own, grid = as_list(value), grid_of(value)
        numbers = coerce.whole_numbers(np.arange(len(own)) + len(items))
        places.append((argument, shaped(numbers, grid) if grid else numbers.named(own.tags)))
        items += own.items
    whole = List(items, None, Layout((len(items),), (None,)))
    return whole.rearranged(lambda _: _bound(places, axis, labels_variables))


def _bound(given: Sequence[tuple[Argument, Value]], axis: int, labels_variables: bool) -> Value:
    """Vectors and matrices joined along an axis: 0 adds rows, and 1 adds columns."""
    if any(isinstance(value, List) for _, value in given):
        return _bound_lists(given, axis, labels_variables)
    vectors = [coerce.as_vector(value) for _, value in given]
    shapes = [layout_of(vector) if layouts.is_matrix(vector) else None for vector in vectors]
    across, word = 1 - axis, ("columns", "rows")[axis]
    sizes = {shape.dim[across] for shape in shapes if shape}
    if len(sizes) > 1:
        raise RlikeError(f"number of {word} of matrices must match: they have {sorted(sizes)}")
    size = max(sizes or map(len, vectors))
    parts, labels, counts = [], list[str | None](), []
    for k, ((argument, _), vector, shape) in enumerate(zip(given, vectors, shapes, strict=True), 1):
        if shape:
            own = shape.dimnames[axis]
            labels += [""] * shape.dim[axis] if own is None else name_list(own)
        elif len(vector) or not size:
            if len(vector) and size % len(vector):
                warn(f"number of {word} of result is not a multiple of vector length (arg {k})")
            labels.append(argument.name or (labels_variables and argument.variable()) or "")
            vector = coerce.recycle(coerce.bare(vector).named(None), size)
        else:
            continue
        parts.append(vector)
        counts.append(shape.dim[axis] if shape else 1)
    # Empty vectors add no cells, but count towards the type.
    empty = [coerce.bare(vector) for vector in vectors if not size_of(vector)]
    parts = list(in_common([*parts, *empty]))[: len(parts)]
    blocks = [
        stored(part).reshape((size, count) if axis else (count, size), order="F")
        for part, count in zip(parts, counts, strict=True)
    ]
    cells = np.concatenate([block.T for block in blocks], across).T
    candidates = [
        shape.dimnames[across] if shape else vector.names
        for shape, vector in zip(shapes, vectors, strict=True)
    ]
    shared = next((names for names in candidates if names is not None and len(names) == size), None)
    dimnames = (shared, name_array(labels) if set(labels) - {""} else None)
    return shaped(
        restored(parts[0], cells.ravel("F")), Layout(cells.shape, dimnames[:: 1 if axis else -1])
    )


def _forced(values: Sequence[Argument], deparse_level: int) -> list[tuple[Argument, Value]]:
    if deparse_level not in (0, 1):
        raise RlikeError("invalid 'deparse.level' argument: rlike takes 0 or 1")
    return [(argument, value) for argument in values if (value := argument.force()) is not None]


@entry.public()
def cbind(*values: Lazy, deparse_level: int = 1, **named: Lazy) -> Value:
    """R's `cbind`: vectors, matrices and data frames joined as columns, by position.

    Parameters
    ----------
    *values, **named : vectors, matrices or data frames
        A keyword, or a variable's name, names its column. A factor gives its codes.
    deparse_level : {1, 0}
        With 0, variables' names are not used.

    Returns
    -------
    RArray, or a DataFrame if any argument is one

    Examples
    --------
    >>> cbind(a=c(1, 2), b=0)
         a b
    [1,] 1 0
    [2,] 2 0
    """
    given = _forced(values, deparse_level)
    if any(is_frame(value) for _, value in given):
        return columns_from(values)
    return _bound(given, 1, bool(deparse_level)) if given else None


@entry.public()
def rbind(*values: Lazy, deparse_level: int = 1, **named: Lazy) -> Value:
    """R's `rbind`: vectors, matrices and data frames joined as rows.

    Parameters
    ----------
    *values, **named : vectors, matrices or data frames
        A keyword, or a variable's name, names its row. Frames match columns by name.
    deparse_level : {1, 0}
        With 0, variables' names are not used.

    Returns
    -------
    RArray, or a DataFrame if any argument is one

    Examples
    --------
    >>> rbind(a=c(1, 2), b=0)
      [,1] [,2]
    a    1    2
    b    0    0
    """
    given = _forced(values, deparse_level)
    if any(is_frame(value) for _, value in given):
        stacked = _stacked([(argument.name, value) for argument, value in given])
        return classed_as(given[0][1], stacked, "r_stacked")
    return _bound(given, 0, bool(deparse_level)) if given else None


def stacked_column(parts: Sequence[Vector]) -> Vector:
    """Columns one under another. A factor on top gains the levels that it needs."""
    if not isinstance(parts[0], Factor):
        return concatenate([coerce.as_text(p) if isinstance(p, Factor) else p for p in parts])
    return concatenate(
        [p if isinstance(p, Factor) else coerce.as_factor(coerce.as_text(p)) for p in parts]
    )


def _stacked(given: Sequence[tuple[str | None, Value]]) -> Frame:
    frames = [framed(value) for _, value in given if is_frame(value)]
    given = [(tag, value) for tag, value in given if count_rows(value)]
    if not given:
        return frames[0]
    filled = [frame for frame in frames if frame.height] or [
        frame for frame in frames if frame.names
    ]
    names = filled[0].names if filled else [f"V{j + 1}" for j in range(count_elements(given[0][1]))]
    parts = [_as_rows(value, names) for _, value in given]
    labels, is_automatic = list[str](), True
    for (tag, _), part in zip(given, parts, strict=True):
        numbers = [str(k + 1) for k in range(part.height)]
        own = list(name_tuple(part.given_row_names()) or numbers)
        is_automatic &= own == numbers and not tag
        if tag:
            own = [f"{tag}.{name}" for name in own] if part.height > 1 else [tag]
        labels += [str(len(labels) + k + 1) for k in range(part.height)] if own == numbers else own
    columns = [
        stacked_column(each) for each in zip(*(part.vectors() for part in parts), strict=True)
    ]
    stacked = Frame.of(names, columns, None if is_automatic else pd.Index(make_unique(labels, "")))
    return stacked.classed_like((filled or frames)[0])


def _as_rows(value: Value, names: Sequence[str]) -> Frame:
    if not (isinstance(value, Record) or layouts.is_matrix(value)):
        value = as_list(coerce.recycle(coerce.flatten(value).named(None), len(names)))
    frame = framed(value)
    if len(frame.names) != len(names):
        raise RlikeError("numbers of columns of arguments do not match")
    if list(frame.names) == list(names) or (isinstance(value, List) and value.tags is None):
        return frame
    if -1 in (places := coerce.positions(names, frame.names)):
        raise RlikeError(f"names do not match previous names: {listed(frame.names)}")
    return frame.only(places)
