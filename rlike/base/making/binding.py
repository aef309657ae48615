"""R's `cbind` and `rbind`, for matrices and for data frames."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.base.arguments import (
    Argument,
    Lazy,
    as_flag,
)
from rlike.base.making.frames import data_frame
from rlike.base.making.stacking import stacked
from rlike.base.registry import Section, on_values
from rlike.base.subscripts.results import classed_as
from rlike.errors import RlikeError, warn
from rlike.values import coerce, layouts
from rlike.values.combine import in_common, restored, stored
from rlike.values.layouts import layout_of, shaped, size_of
from rlike.values.naming import name_array, name_list
from rlike.values.records import (
    Frame,
    List,
    as_list,
    grid_of,
    is_frame,
)
from rlike.values.vectors import (
    Layout,
    Value,
)

entry = Section("Matrices")
_COLUMNS = ("row_names", "check_names", "stringsAsFactors")
_ROWS = ("make_row_names", "stringsAsFactors")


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


def _option(argument: Argument, options: Sequence[str]) -> str | None:
    name = (argument.name or "").replace(".", "_")
    return name if name in options else None


def _options(values: Sequence[Argument], options: Sequence[str]) -> dict[str, Any]:
    """The arguments that are options beside a data frame, and data otherwise, as in R."""
    found = {name: x.force() for x in values if (name := _option(x, options))}
    return {name: x if name == "row_names" else as_flag(x, name) for name, x in found.items()}


@entry.public()
def cbind(*values: Lazy, deparse_level: int = 1, **named: Lazy) -> Value:
    """R's `cbind`: vectors, matrices and data frames joined as columns, by position.

    Parameters
    ----------
    *values, **named : vectors, matrices or data frames
        A keyword, or a variable's name, names its column. A factor gives its codes.
        Beside a data frame, the options of `data_frame` are taken as such.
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
        columns = [argument for argument in values if not _option(argument, _COLUMNS)]
        return on_values(data_frame)(
            *columns, **{"check_names": False} | _options(values, _COLUMNS)
        )
    return _bound(given, 1, bool(deparse_level)) if given else None


@entry.public()
def rbind(*values: Lazy, deparse_level: int = 1, **named: Lazy) -> Value:
    """R's `rbind`: vectors, matrices and data frames joined as rows.

    Parameters
    ----------
    *values, **named : vectors, matrices or data frames
        A keyword, or a variable's name, names its row. Frames match columns by name, and
        beside one `make_row_names=False` numbers the rows.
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
        rows = [(argument.name, value) for argument, value in given if not _option(argument, _ROWS)]
        frame = stacked(rows)
        if not _options(values, _ROWS).get("make_row_names", True):
            frame = Frame(frame.names, frame.columns, frame.height).classed_like(frame)
        return classed_as(given[0][1], frame, "r_stacked")
    return _bound(given, 0, bool(deparse_level)) if given else None
