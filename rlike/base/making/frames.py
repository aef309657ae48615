"""Functions that make data frames."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import (
    Argument,
    Lazy,
    ValueLike,
    VectorLike,
)
from rlike.base.looking.naming import set_rownames
from rlike.base.registry import Section, on_values
from rlike.base.subscripts.reading import select_columns
from rlike.dispatch import generic
from rlike.errors import RlikeError, listed, warn
from rlike.limits import check_length
from rlike.printing.cells import Listed
from rlike.values import coerce
from rlike.values.as_code import as_code
from rlike.values.carrier import NA
from rlike.values.column_names import make_names
from rlike.values.combine import concatenate
from rlike.values.frames import matrix_columns
from rlike.values.layouts import layout_of, plain_layout, shaped
from rlike.values.naming import name_tuple
from rlike.values.records import (
    Column,
    Frame,
    List,
    as_frame,
    as_list,
    count_elements,
    grid_of,
    is_frame,
)
from rlike.values.row_names import as_chosen
from rlike.values.vectors import (
    Factor,
    Layout,
    NameArray,
    Numeric,
    Record,
    Text,
    Value,
    Vector,
)

entry = Section("Data frames")


def _opened(value: Value, tag: str | None, written: Callable[[], str]) -> Frame:
    """The columns that one argument gives. Those of a matrix or a list are named under its tag."""
    layout = layout_of(value)
    if isinstance(value, Record):
        frame = _of_record(value).plain()
    elif layout and layout.is_table:
        frame = _long(coerce.as_vector(value), layout)
    elif layout and len(layout.dim) > 1:
        rows, count = layout.dimnames[0], math.prod(layout.dim[1:])
        names = _column_names(layout) or (numbered(count) if count != 1 else [tag or written()])
        columns = matrix_columns(coerce.as_vector(value), plain_layout((layout.dim[0], count)))
        frame = Frame.of(names, columns, _usable(rows, True))
    else:
        vector = coerce.flatten(value)
        labels = _usable(vector.names, False)
        if isinstance(labels, pd.RangeIndex) and not vector.is_column:
            labels = as_chosen(labels.to_numpy(), labels.name)
        return Frame.of([tag or written()], [vector], labels)
    if tag and len(frame.names) > 1:
        return frame.with_columns(frame.columns, [f"{tag}.{name}" for name in frame.names])
    return frame


def _column_names(layout: Layout) -> list[str] | None:
    """An array's layers stand side by side, under names that join those of its dimensions."""
    if all(names is None for names in layout.dimnames[1:]):
        return None
    along = map(_labels_or_numbers, layout.dimnames[:0:-1], layout.dim[:0:-1])
    return [".".join(parts[::-1]) or f"V{j}" for j, parts in enumerate(product(*along), 1)]


def _labels_or_numbers(names: NameArray | None, count: int) -> Sequence[str]:
    return name_tuple(names) or numbered(count)


def numbered(count: int) -> list[str]:
    """The labels "1" to `count`."""
    return [str(k + 1) for k in range(count)]


def _of_record(x: Record) -> Frame:
    """An item with no name is called after the code that would make it."""
    if is_frame(x):
        return as_frame(x)
    if grid_of(x):
        return _of_list_matrix(as_list(x))
    pairs = zip(x.names, x.fields(), strict=True)
    return side_by_side(
        [_opened(item, name, partial(as_code, item, shows_type=True)) for name, item in pairs]
    )


def _usable(names: NameArray | None, mends: bool) -> pd.Index[Any] | None:
    """Names as row names. Repeated ones are no use, unless they are a matrix's."""
    if names is None or (isinstance(names, pd.Index) and names.is_unique):
        return names
    texts = name_tuple(names) or ()
    if len(set(texts)) == len(texts):
        return pd.Index(texts) if any(texts) else None
    return pd.Index(make_names(texts)) if mends else None


def _long(table: Vector, layout: Layout, response: str = "Freq") -> Frame:
    titles = [
        title or f"Var{k}" for k, title in enumerate(layout.titles or [""] * len(layout.dim), 1)
    ]
    along = [
        Factor(np.arange(size), _labels_or_numbers(names, size))
        for size, names in zip(layout.dim, layout.dimnames, strict=True)
    ]
    return Frame.of([*titles, response], [*crossed(along), coerce.flatten(table)])


def crossed(vectors: Sequence[Vector]) -> list[Vector]:
    """Columns that hold every combination of the vectors, with the first changing fastest."""
    sizes = [len(vector) for vector in vectors]
    check_length(math.prod(sizes), "expand.grid()")
    return [v.take(rows.ravel("F")) for v, rows in zip(vectors, np.indices(sizes), strict=True)]


def side_by_side(parts: Sequence[Frame]) -> Frame:
    """The columns of several frames. Short ones are recycled, and the first row names win."""
    height = max((part.height for part in parts), default=0)
    if any(part.height != height and (not part.height or height % part.height) for part in parts):
        heights = dict.fromkeys(part.height for part in parts)
        raise RlikeError(f"arguments imply differing number of rows: {listed(heights)}")
    columns = [
        column if part.height == height else column.pick(np.arange(height) % part.height)
        for part in parts
        for column in part.columns
    ]
    names = [name for part in parts for name in part.names]
    for part in parts:
        if part.given_row_names() is not None and part.height < height:
            warn("row names were found from a short variable and have been discarded")
            break
        if part.height == height and (part.given_row_names() is not None or not part.is_numbered):
            return Frame(names, columns, height, part.labels, part.is_numbered)
    return Frame(names, columns, height)


def _columns_from(values: Sequence[Argument]) -> Frame:
    """The frame that the arguments of `data.frame` or `cbind` make."""
    given = [(argument, argument.force()) for argument in values]
    return side_by_side(
        [
            _opened(value, argument.name, lambda a=argument, k=k: a.written() or f"V{k}")  # type: ignore[misc]
            for k, (argument, value) in enumerate(given, 1)
            if value is not None
        ]
    )


def framed(x: Value, written: Callable[[], str] = lambda: "x") -> Frame:
    """R's `as.data.frame`. `written` gives the name of a vector's one column."""
    frame, layout = _opened(x, None, written), layout_of(x)
    if isinstance(x, Record) and not (is_frame(x) or grid_of(x)):
        return frame.with_columns(frame.columns, make_names(frame.names))
    if layout and len(layout.dim) > 1 and not (layout.is_table or _column_names(layout)):
        return frame.with_columns(frame.columns, [f"V{j}" for j in numbered(len(frame.names))])
    return frame


def _of_list_matrix(x: List) -> Frame:
    """R makes each column a list. Here it is a vector, so each cell must hold one element."""
    assert x.grid
    if any(isinstance(item, Record) or count_elements(item) != 1 for item in x.fields()):
        raise RlikeError("a matrix of lists would give columns of lists: unlist each list first")
    places = framed(shaped(coerce.whole_numbers(np.arange(len(x))), x.grid))
    rows = (coerce.as_numbers(column).astype(np.intp) for column in places.vectors())
    return places.with_columns([_listed(concatenate(x.pick(each).fields())) for each in rows])


def _listed(cells: Vector) -> Value | Column:
    if not isinstance(cells, Numeric) or cells.integer:
        return cells
    return Column(lambda: np.array(list(map(Listed, cells.values)), dtype=object))


def _with_factors(frame: Frame) -> Frame:
    return frame.with_columns(
        [coerce.as_factor(v) if isinstance(v, Text) else v for v in frame.vectors()]
    )


@entry.public(returns=pd.DataFrame)
def data_frame(
    *values: Lazy,
    row_names: ValueLike = NA,
    check_rows: bool = False,
    check_names: bool = True,
    stringsAsFactors: bool = False,
    **named: Lazy,
) -> Value:
    """R's `data.frame`: a pandas frame whose columns pair by position, with rows labelled from 1.

    Parameters
    ----------
    *values, **named : vectors, matrices, lists or data frames
        Short ones are recycled. The first that has names gives the row names.
    row_names : vector or None, optional
        The names, or the column that holds them. With None the rows are numbered.
    check_rows : bool
        Only False.
    check_names : bool
        Whether to make the column names syntactic and distinct.
    stringsAsFactors : bool

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> data_frame(x=c(1.5, 2), g="a")
        x g
    1 1.5 a
    2 2.0 a
    """
    if check_rows:
        raise RlikeError("rlike's data_frame does not compare row names: leave out 'check_rows'")
    frame = _columns_from(values)
    if row_names is not NA and count_elements(row_names) == 1 and frame.height > 1:
        (place,) = select_columns(row_names, frame.names)
        row_names = frame.columns[place].vector
        frame = frame.only([j for j in range(len(frame.names)) if j != place])
    if check_names:
        frame = frame.with_columns(frame.columns, make_names(frame.names))
    frame = _with_factors(frame) if stringsAsFactors else frame
    return frame if row_names is NA else on_values(set_rownames)(frame, row_names)


@generic
@entry.public(returns=pd.DataFrame)
def as_data_frame(
    x: Lazy,
    row_names: VectorLike | None = None,
    *,
    responseName: str = "Freq",
    stringsAsFactors: bool | None = None,
    nm: str | None = None,
) -> Value:
    """R's `as.data.frame`: a matrix, list or vector as a data frame, or a table in long form.

    Parameters
    ----------
    x : any value
    row_names : vector, optional
    responseName : str
        The name of the column that holds a table's counts.
    stringsAsFactors : bool, optional
        Whether text becomes factors. By default only the labels of a table do.
    nm : str, optional
        The name of a vector's column, by default the argument as it was written.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> as_data_frame(matrix(seq(1, 2), 1))
      V1 V2
    1  1  2
    """
    value = x.force()
    if (layout := layout_of(value)) and layout.is_table:
        frame = _long(coerce.as_vector(value), layout, responseName)
        if stringsAsFactors is False:
            *sides, counts = frame.vectors()
            frame = frame.with_columns([*map(coerce.as_text, sides), counts])
    else:
        frame = framed(value, lambda: nm or x.written() or "x")
    frame = frame.plain()
    frame = _with_factors(frame) if stringsAsFactors and not is_frame(value) else frame
    return frame if row_names is None else on_values(set_rownames)(frame, row_names)
