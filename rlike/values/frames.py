"""Data frames to and from matrices, and the rules for their row names."""

from __future__ import annotations

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, listed
from rlike.printing.numbers import format_numbers
from rlike.values import coerce
from rlike.values.combine import concatenate
from rlike.values.layouts import shaped
from rlike.values.naming import name_array, name_list, without_numbering
from rlike.values.records import Frame, List, as_frame, as_list, count_elements, is_frame
from rlike.values.vectors import Layout, Logical, NameArray, Numeric, Text, Value, Vector


def frame_as_matrix(frame: Frame) -> Vector:
    """R's `as.matrix`. Beside text, factors or dates, numbers are formatted as text."""
    columns = frame.vectors()
    if not all(isinstance(column, Numeric | Logical) for column in columns):
        columns = [_formatted(column) for column in columns]
    dimnames = (frame.given_row_names(), name_array(frame.names))
    return shaped(concatenate(columns), Layout((frame.height, len(columns)), dimnames))


def _formatted(column: Vector) -> Text:
    if not isinstance(column, Numeric):
        return coerce.as_text(column)
    present = ~np.isnan(column.values)
    numbers = [x if x == x else None for x in column.values.tolist()]
    if column.integer:
        texts = ["NA" if x is None else str(int(x)) for x in numbers]
        texts = [text.rjust(max(map(len, texts))) for text in texts]
    else:
        texts = format_numbers(numbers)
    return coerce.text([text if kept else None for text, kept in zip(texts, present, strict=True)])


def matrix_columns(cells: Vector, layout: Layout) -> list[Vector]:
    """The columns of a matrix of any mode."""
    flat, height = coerce.flatten(cells), layout.dim[0]
    return [flat.take(np.arange(height) + j * height) for j in range(layout.dim[1])]


def singles_joined(x: Value) -> Value:
    """A list of single elements, such as a frame's row, as a named vector. Others stay."""
    if not isinstance(x, List | Frame) or any(count_elements(item) != 1 for item in x.fields()):
        return x
    return concatenate(x.fields()).named(as_list(x).tags)


def as_row_names(names: NameArray) -> pd.Index:
    """Names as a frame's index, which must have none missing and none repeated."""
    index = names if isinstance(names, pd.Index) else pd.Index(name_list(names))
    if index.hasnans:
        raise RlikeError("missing values in 'row.names' are not allowed")
    if not index.is_unique:
        repeated = index[index.duplicated()].unique()
        raise RlikeError(f"duplicate 'row.names' are not allowed: {listed(repeated)}")
    return index


def as_array(x: Value) -> Vector:
    """A data frame as its matrix. Any other vector stays as it is."""
    if is_frame(x):
        return frame_as_matrix(as_frame(x))
    return without_numbering(coerce.as_vector(x))
