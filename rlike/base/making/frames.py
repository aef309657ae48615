"""Functions that make data frames."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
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
from rlike.values import coerce
from rlike.values.column_names import make_names
from rlike.values.combine import concatenate
from rlike.values.frames import matrix_columns
from rlike.values.layouts import layout_of, shaped
from rlike.values.naming import name_tuple
from rlike.values.records import (
    Frame,
    List,
    as_frame,
    as_list,
    count_elements,
    grid_of,
    is_frame,
)
from rlike.values.vectors import (
    Factor,
    Layout,
    NameArray,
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
        frame = framed(value)
    elif layout and layout.is_table:
        frame = _long(coerce.as_vector(value), layout)
    elif layout and len(layout.dim) == 2:
        rows, count = layout.dimnames[0], layout.dim[1]
        plain = (
            [tag or written()]
            if count == 1
            else [str(j + 1) if tag else f"X{j + 1}" for j in range(count)]
        )
        names = name_tuple(layout.dimnames[1])
        names = names and tuple(name or f"V{j}" for j, name in enumerate(names, 1))
        frame = Frame.of(
            names or plain, matrix_columns(coerce.as_vector(value), layout), _usable(rows, True)
        )
    else:
        vector = coerce.flatten(value)
        return Frame.of([tag or written()], [vector], _usable(vector.names, False))
    if tag and len(frame.names) > 1:
        return frame.with_columns(frame.columns, [f"{tag}.{name}" for name in frame.names])
    return frame


def _usable(names: NameArray | None, mends: bool) -> pd.Index[Any] | None:
    """Names as row names. Repeated ones are no use, unless they are a matrix's."""
    if names is None or (isinstance(names, pd.Index) and names.is_unique):
        return names
    texts = name_tuple(names) or ()
    if len(set(texts)) == len(texts):
        return pd.Index(texts) if any(texts) else None
    return pd.Index(make_names(texts)) if mends else None


def _long(table: Vector, layout: Layout) -> Frame:
    titles = [
        title or f"Var{k}" for k, title in enumerate(layout.titles or [""] * len(layout.dim), 1)
    ]
    along = [
        Factor(np.arange(size), name_tuple(names) or [str(k + 1) for k in range(size)])
        for size, names in zip(layout.dim, layout.dimnames, strict=True)
    ]
    return Frame.of([*titles, "Freq"], [*_crossed(along), coerce.flatten(table)])


def _crossed(vectors: Sequence[Vector]) -> list[Vector]:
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


def columns_from(values: Sequence[Argument]) -> Frame:
    """The frame that the arguments of `data.frame` or `cbind` make."""
    given = [(argument, argument.force()) for argument in values]
    return side_by_side(
        [
            _opened(value, argument.name, lambda a=argument, k=k: a.written() or f"V{k}")  # type: ignore[misc]
            for k, (argument, value) in enumerate(given, 1)
            if value is not None
        ]
    )


def framed(x: Value) -> Frame:
    """R's `as.data.frame`."""
    if isinstance(x, Record) and is_frame(x):
        return as_frame(x)
    if isinstance(x, Record) and grid_of(x):
        return _of_list_matrix(as_list(x))
    if isinstance(x, Record):
        pairs = enumerate(zip(x.names, x.fields(), strict=True), 1)
        return side_by_side([_opened(item, name, f"V{k}".__str__) for k, (name, item) in pairs])
    frame, layout = _opened(x, None, lambda: "x"), layout_of(x)
    if layout and len(layout.dim) == 2 and layout.dimnames[1] is None and not layout.is_table:
        return frame.with_columns(frame.columns, [f"V{j + 1}" for j in range(layout.dim[1])])
    return frame


def _of_list_matrix(x: List) -> Frame:
    """R makes each column a list. Here it is a vector, so each cell must hold one element."""
    assert x.grid
    if any(isinstance(item, Record) or count_elements(item) != 1 for item in x.fields()):
        raise RlikeError("a matrix of lists would give columns of lists: unlist each list first")
    places = framed(shaped(coerce.whole_numbers(np.arange(len(x))), x.grid))
    rows = (coerce.as_numbers(column).astype(np.intp) for column in places.vectors())
    return places.with_columns([concatenate(x.pick(each).fields()) for each in rows])


def _with_factors(frame: Frame) -> Frame:
    return frame.with_columns(
        [coerce.as_factor(v) if isinstance(v, Text) else v for v in frame.vectors()]
    )


@entry.public(returns=pd.DataFrame)
def data_frame(
    *values: Lazy,
    row_names: VectorLike | None = None,
    check_names: bool = True,
    stringsAsFactors: bool = False,
    **named: Lazy,
) -> Value:
    """R's `data.frame`: a pandas frame whose columns pair by position, with rows labelled from 1.

    Parameters
    ----------
    *values, **named : vectors, matrices, lists or data frames
        Short ones are recycled. The first that has names gives the row names.
    row_names : vector, optional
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
    frame = columns_from(values)
    if row_names is not None and count_elements(row_names) == 1 and frame.height > 1:
        (place,) = select_columns(row_names, frame.names)
        row_names = frame.columns[place].vector
        frame = frame.only([j for j in range(len(frame.names)) if j != place])
    if check_names:
        frame = frame.with_columns(frame.columns, make_names(frame.names))
    frame = _with_factors(frame) if stringsAsFactors else frame
    return frame if row_names is None else on_values(set_rownames)(frame, row_names)


@generic
@entry.public(returns=pd.DataFrame)
def as_data_frame(
    x: ValueLike, row_names: VectorLike | None = None, *, stringsAsFactors: bool = False
) -> Value:
    """R's `as.data.frame`: a matrix, list or vector as a data frame, or a table in long form.

    Parameters
    ----------
    x : any value
    row_names : vector, optional
    stringsAsFactors : bool

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> as_data_frame(matrix(seq(1, 2), 1))
      V1 V2
    1  1  2
    """
    frame = framed(x)
    frame = Frame(frame.names, frame.columns, frame.height) if frame.is_tibble else frame
    frame = _with_factors(frame) if stringsAsFactors else frame
    return frame if row_names is None else on_values(set_rownames)(frame, row_names)


@entry.public(returns=pd.DataFrame)
def expand_grid(*values: Lazy, stringsAsFactors: bool = True, **named: Lazy) -> Value:
    """R's `expand.grid`: every combination of some values, the first varying fastest.

    Parameters
    ----------
    *values, **named : vectors, or one list of them
    stringsAsFactors : bool
        Whether text becomes a factor, with its levels in order of appearance.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> expand_grid(x=c(1, 2), g="a")
      x g
    1 1 a
    2 2 a
    """
    tags, given = [value.name for value in values], [value.force() for value in values]
    if len(given) == 1 and isinstance(given[0], Record):
        tags, given = [*given[0].names], given[0].fields()
    vectors = [coerce.flatten(value) for value in given]
    vectors = [_in_own_order(v) if isinstance(v, Text) and stringsAsFactors else v for v in vectors]
    return Frame.of([tag or f"Var{k}" for k, tag in enumerate(tags, 1)], _crossed(vectors))


def _in_own_order(words: Text) -> Factor:
    recoded = coerce.text(coerce.strings(words))
    return Factor(recoded.codes, recoded.levels)


@entry.public(returns=pd.DataFrame)
def stack(x: ValueLike) -> Value:
    """R's `stack` (package utils): the columns of a frame or a list, one under another.

    Parameters
    ----------
    x : data frame or list with names
        Factors are left out.

    Returns
    -------
    DataFrame with the columns `values` and `ind`

    Examples
    --------
    >>> stack(rlist(a=1, b=2))
      values ind
    1      1   a
    2      2   b
    """
    items = as_list(x)
    pairs = [
        (name, coerce.flatten(v))
        for name, v in zip(items.names, items.fields(), strict=True)
        if not isinstance(v, Factor)
    ]
    if items.tags is None or not pairs:
        raise RlikeError("at least one vector element with a name is required")
    if len(pairs) < len(items):
        warn("non-vector columns will be ignored")
    source = _in_own_order(coerce.text([name for name, _ in pairs]))
    source = source.with_codes(source.codes.repeat([len(vector) for _, vector in pairs]))
    return Frame.of(["values", "ind"], [concatenate([vector for _, vector in pairs]), source])
