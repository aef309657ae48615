"""Which elements a subscript means. Positions count from 1, and negative ones leave some out."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np

from rlike.arrays import Ints
from rlike.errors import RlikeError
from rlike.limits import check_length
from rlike.values import coerce
from rlike.values.layouts import layout_of
from rlike.values.naming import name_list
from rlike.values.vectors import Layout, Logical, NameArray, Numeric, Record, Text, Value

#: The empty subscript of `x[, 1]`.
ALL = slice(None)
Subscript = Value | slice
#: Gives the names, and is called only if the subscript is text.
Labels = Callable[[], Sequence[str | None]]


def labels_of(names: NameArray | None) -> Labels:
    """The names that a subscript can match, which the empty one is not."""
    return lambda: () if names is None else [name or None for name in name_list(names)]


def select_rows(index: Subscript, n: int, labels: Labels) -> Ints:
    """The positions, from 0, that `x[index]` takes of `n` elements, with -1 where it gives NA."""
    if isinstance(index, slice):
        return np.arange(n)
    if isinstance(index, Text):
        return coerce.renumber(index.codes, coerce.positions(index.levels, labels()))
    rows = _unbounded(index, n)
    rows[rows >= n] = -1
    return rows


def _unbounded(index: Value, n: int) -> Ints:
    """For numbers or logicals. Positions may lie past the end."""
    if isinstance(index, Record):
        raise RlikeError("invalid subscript type 'list'")
    vector = coerce.flatten(index)
    if isinstance(vector, Logical):
        wanted = coerce.as_numbers(coerce.recycle(vector, n) if 0 < len(vector) < n else vector)
        rows = wanted.nonzero()[0]
        rows[np.isnan(wanted[rows])] = -1
        return rows
    numbers = coerce.as_numbers(vector)
    if len(numbers) and numbers.min() >= 1 and numbers.max() <= n:
        return numbers.astype(np.intp) - 1
    numbers = np.trunc(numbers)
    numbers = numbers[numbers != 0]
    numbers[np.isinf(numbers)] = np.nan
    if not (negative := np.count_nonzero(numbers < 0)):
        return np.asarray(np.fmax(np.minimum(numbers, 2.0**62) - 1, -1), dtype=np.intp)
    if negative < len(numbers):
        raise RlikeError("only 0's may be mixed with negative subscripts")
    kept = np.ones(n, dtype=bool)
    kept[(-numbers[numbers >= -n] - 1).astype(np.intp)] = False
    return kept.nonzero()[0]


def select_or_add(index: Subscript, n: int, labels: Labels) -> tuple[Ints, list[str | None]]:
    """The positions that `x[index] <- ` writes to, and the name of each element that it adds."""
    if isinstance(index, slice):
        return np.arange(n), []
    if not isinstance(index, Text):
        rows = _unbounded(index, n)
        is_mask = isinstance(index, Logical)
        length = max(len(index) if is_mask else 0, rows.max(initial=-1) + 1)  # type: ignore[arg-type]
        check_length(length, "the subscript")
        return rows, [""] * (length - n)
    rows, added, places = select_rows(index, n, labels), list[str | None](), dict[str, int]()
    wanted = coerce.strings(index)
    for k in np.flatnonzero(rows < 0).tolist():
        name, end = wanted[k], n + len(added)
        rows[k] = places.setdefault(name, end) if name else end
        if rows[k] == end:
            added.append(name)
    return rows, added


def select_within(index: Subscript, n: int, names: NameArray | None) -> Ints:
    """`select_rows` along one dimension of an array, which has no cells past its end."""
    if isinstance(index, Logical) and len(index) > n:
        raise RlikeError("(subscript) logical subscript too long")
    rows, added = select_or_add(index, n, labels_of(names))
    if added:
        cause = f"there is no '{added[0]}'" if added[0] else f"there are {n}"
        raise RlikeError(f"subscript out of bounds: {cause}")
    return rows


def select_block(layout: Layout, subscripts: Sequence[Subscript]) -> tuple[Ints, list[Ints]]:
    """The cells at every combination of the subscripts, and the positions along each dimension."""
    if len(subscripts) != len(layout.dim):
        raise wrong_dimensions(subscripts)
    along = list(map(select_within, subscripts, layout.dim, layout.dimnames))
    cells = np.zeros(1, dtype=np.intp)
    # One NA makes the sum negative, whatever the other dimensions add.
    stride, absent = 1, -math.prod(layout.dim) - 1
    for rows, size in zip(along, layout.dim, strict=True):
        cells = (np.where(rows < 0, absent, rows * stride)[:, None] + cells).ravel()
        stride *= size
    return np.maximum(cells, -1), along


def as_cells(index: Subscript, layout: Layout | None) -> Subscript:
    """A matrix with a column for each dimension, as the positions of the cells that it lists."""
    own = None if layout is None or isinstance(index, slice) else layout_of(index)
    if (
        layout is None
        or own is None
        or isinstance(index, slice)
        or own.dim[1:] != (len(layout.dim),)
    ):
        return index
    flat, count = coerce.flatten(index), own.dim[0]
    if isinstance(flat, Logical):
        return flat
    cells, stride, is_chosen = np.ones(count), 1, np.ones(count, dtype=bool)
    for k, (size, names) in enumerate(zip(layout.dim, layout.dimnames, strict=True)):
        column = flat.take(np.arange(count) + k * count)
        if isinstance(column, Text):
            places = select_within(column, size, names) + 1.0
        else:
            places = np.trunc(coerce.as_numbers(column))
        if (places < 0).any():
            raise RlikeError("negative values are not allowed in a matrix subscript")
        if (places > size).any():
            raise RlikeError(f"subscript out of bounds: there are {size}")
        is_chosen &= (places != 0) | np.isnan(cells)
        cells += (places - 1) * stride
        stride *= size
    return Numeric(cells[is_chosen])


def wrong_dimensions(subscripts: Sequence[Subscript]) -> RlikeError:
    """The refusal of too many subscripts, or too few."""
    return RlikeError(f"incorrect number of dimensions: {len(subscripts)} subscripts were given")
