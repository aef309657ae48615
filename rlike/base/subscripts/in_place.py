"""Reading and writing a Python object where it lies, which loops need for speed."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.printing.cells import label_items
from rlike.printing.tibble import is_tibble
from rlike.values.array import RArray, RList
from rlike.values.exchange import as_column, column_named, to_item, to_user
from rlike.values.layouts import layout_of, size_of
from rlike.values.marks import matrix_cells, matrix_names
from rlike.values.naming import name_list, text_index
from rlike.values.records import Frame
from rlike.values.vectors import Layout, NameArray, Record, Value

#: The Python scalars that an array of each type holds without changing its mode.
_HOLDS = {
    np.dtype(float): (float, np.float64, int),
    np.dtype(np.int64): (int,),
    np.dtype(bool): (bool,),
}


def bare_cell(x: Any, key: object) -> Any:
    """The one element that `key` picks from an array or a table, if R gives it without a name."""
    table = None
    if isinstance(x, pd.DataFrame):
        if (cells := matrix_cells(x)) is None:
            return _cell_of_column(x, key)
        table, x = x, cells
    if type(key) is int and type(x) is RArray and x.dtype == object and not x.layout:
        return text if 0 < key <= x.size and type(text := x.T.item(key - 1)) is str else None
    if not _holds_numbers(x):
        return None
    if type(key) is int and x.ndim > 1:
        return x.T.item(key - 1) if 0 < key <= x.size else None
    dimnames: Sequence[NameArray | None] = ()
    if table is not None:
        dimnames = matrix_names(table)
    elif type(x) is RArray and (layout := x.layout):
        dimnames = layout.dimnames
    keys = key if type(key) is tuple else (key,)
    if len(keys) != x.ndim or (dimnames and sum(names is not None for names in dimnames) == 1):
        return None
    index = tuple(map(_position, keys, x.shape, dimnames or repeat(None)))
    return None if None in index else x.item(index)


def _cell_of_column(frame: pd.DataFrame, key: object) -> Any:
    match key:
        case tuple([row, str(name)]) if name and (place := _position(row, len(frame))) is not None:
            column = None if is_tibble(frame) else column_named(frame, name)
            return None if column is None else to_item(column.take(np.array([place])))
    return None


def bare_part(x: Any, key: object) -> RArray | None:
    """A copy of the row, column or elements that `key` picks from an array with no names."""
    if type(x) is not RArray or not _is_bare(x.layout) or not (found := _index(x, key)):
        return None
    part = x.view(np.ndarray)[found[0]]
    return part.copy().view(RArray) if part.ndim == 1 and part.size > 1 else None


def _is_bare(layout: Layout | None) -> bool:
    return not layout or (len(layout.dim) > 1 and all(x is None for x in layout.dimnames))


def plain_place(x: Any, key: object, value: Any) -> tuple[Any, ...] | None:
    """NumPy's index of the cells that `key` picks, if they hold `value` as it is, unrecycled."""
    if not (found := _index(x, key)):
        return None
    index, size = found
    if type(value) in (RArray, pd.Series):
        fits = value.dtype == x.dtype == float and value.shape == (size,)
    else:
        fits = type(value) in _HOLDS[x.dtype]
    return index if fits else None


def _index(x: Any, key: Any) -> tuple[tuple[Any, ...], int] | None:
    """NumPy's index of a cell, a row, a column or some elements that exist, and their number."""
    keys = key if type(key) is tuple else (key,)
    if not _holds_numbers(x) or len(keys) != x.ndim:
        return None
    if type(key) is RArray and key.ndim == 1 and key.dtype == np.int64:
        rows = key.view(np.ndarray) - 1
        # Read as unsigned, a negative position is past the end too.
        is_outside = np.count_nonzero(rows.view(np.uint64) >= len(x))
        return None if is_outside else ((rows,), len(rows))
    index, size = list[int | slice | None](), 1
    for k, extent in zip(keys, x.shape, strict=True):
        is_all = type(k) is slice and k.start is k.stop is k.step is None
        index.append(k if is_all else _position(k, extent))
        size *= extent if is_all else 1
    return None if None in index else ((*index, ...), size)


def put(x: Any, place: tuple[Any, ...], value: Any) -> None:
    """Write at a `plain_place`."""
    cells = x.view(np.ndarray)
    if type(value) not in _HOLDS[x.dtype]:
        value = _cells(value).reshape(cells[place].shape, order="F").copy()  # It may be `x` itself.
    cells[place] = value


def _cells(vector: Any) -> Any:
    return vector.to_numpy() if isinstance(vector, pd.Series) else vector.view(np.ndarray)


def _holds_numbers(x: Any) -> bool:
    is_array = type(x) is np.ndarray or (type(x) is RArray and x.mode_with_na is None)
    return is_array and x.ndim > 0 and x.dtype in _HOLDS


def _position(key: object, extent: int, names: NameArray | None = None) -> int | None:
    if type(key) is str and key and names is not None and key in (known := name_list(names)):
        return known.index(key)
    return key - 1 if type(key) is int and 0 < key <= extent else None


def overwrite(x: Any, new: Value) -> None:
    """Make `x` hold the new value, if an object of its type can."""
    if isinstance(x, RList):
        vars(x).update(vars(to_user(new)))
    elif isinstance(x, pd.DataFrame) and isinstance(new, Frame) and new.height == len(x):
        _overwrite_frame(x, new)
    elif (
        new is None
        or isinstance(new, Record)
        or not hasattr(x, "shape")
        or size_of(new) != x.size
        or (x.ndim > 1 and layout_of(new) is None)
    ):
        raise _cannot(x, "change its length")
    elif isinstance(x, np.ndarray):
        _overwrite_array(x, to_user(new))
    elif isinstance(x, pd.Series | pd.Categorical | pd.DataFrame):
        cells = to_user(new).view(np.ndarray) if x.ndim > 1 else as_column(new)
        if cells.dtype.kind != (x.to_numpy() if x.ndim > 1 else x).dtype.kind:
            raise _cannot(x, "change its type")
        (x if isinstance(x, pd.Categorical) else x.iloc)[:] = cells
    else:
        raise _cannot(x, "change")


def _overwrite_array(x: Any, new: RArray) -> None:
    takes_any_number = x.dtype == float and new.dtype.kind in "fib"
    if x.dtype != new.dtype and not takes_any_number:
        raise _cannot(x, f"change its type from {x.dtype} to {new.mode}")
    np.copyto(x.view(np.ndarray), new.view(np.ndarray))
    if isinstance(x, RArray) and takes_any_number:
        x.mode_with_na = None if (mode := new.mode) == "numeric" else mode


def _overwrite_frame(frame: pd.DataFrame, new: Frame) -> None:
    old = label_items(frame.columns)
    for name in [name for name in old if str(name) not in new.names]:
        del frame[name]
    for j, (name, column) in enumerate(zip(new.names, new.columns, strict=True)):
        if j == frame.shape[1]:
            frame[name] = as_column(column.vector)
        elif column.is_computed:
            frame.isetitem(j, as_column(column.vector))
    if len(old) < len(new.names) and frame.columns.dtype == "str" and frame.columns.name is None:
        frame.columns = text_index(new.names)  # The same names, with their hash table made.


def _cannot(x: object, what: str) -> RlikeError:
    return RlikeError(
        f"a {type(x).__name__} cannot {what} in place: write x = replace(x, at[...], value)"
    )
