"""Matrices, arrays and tables of any mode, seen as cells and a layout."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from rlike.errors import RlikeError
from rlike.values.coerce import flatten
from rlike.values.naming import name_array, name_tuple
from rlike.values.vectors import (
    Layout,
    Logical,
    LogicalMatrix,
    Matrix,
    Numeric,
    Record,
    Text,
    Value,
    Vector,
)

_NO_COUNTS = (Logical, LogicalMatrix, Text)


def plain_layout(dim: Sequence[int]) -> Layout:
    """A layout with no names."""
    return Layout(tuple(dim), (None,) * len(dim))


def layout_of(value: Value) -> Layout | None:
    """The layout of an array. Vectors, lists and data frames have none."""
    if isinstance(value, Matrix):
        columns = None if value.column_names is None else name_array(value.column_names)
        return Layout(value.values.shape, (value.row_names, columns), value.titles, value.is_table)
    return None if value is None or isinstance(value, Record) else value.layout


def is_matrix(value: Value) -> bool:
    """Whether the value is an array of two dimensions, of any mode."""
    return isinstance(value, Matrix) or bool((layout := layout_of(value)) and len(layout.dim) == 2)


def size_of(vector: Vector) -> int:
    """The number of cells."""
    return vector.values.size if isinstance(vector, Matrix) else len(vector)


def shaped(cells: Vector, layout: Layout) -> Vector:
    """The cells in this layout. Numbers in two dimensions make a `Matrix`, as models need.

    One logical column stays a vector underneath, which a model codes as a factor.
    """
    dim = layout.dim
    if 0 in dim:
        layout = layout._replace(
            dimnames=tuple(
                n if size else None for n, size in zip(layout.dimnames, dim, strict=True)
            )
        )
    if not (isinstance(cells, Matrix) and cells.values.shape == dim):
        cells = flatten(cells)
    if len(dim) != 2 or not isinstance(cells, Matrix | Numeric | Logical):
        return cells.laid_out(layout)
    if isinstance(cells, Logical) and dim[1] == 1:
        return cells.laid_out(layout)
    kind = LogicalMatrix if isinstance(cells, Logical | LogicalMatrix) else Matrix
    matrix = kind(cells.values.reshape(dim, order="F"), name_tuple(layout.dimnames[1]))
    matrix.row_names, matrix.titles = layout.dimnames[0], layout.titles
    matrix.is_table = layout.is_table
    matrix.integer = not isinstance(cells, Logical) and cells.integer
    return matrix


def _has_attributes(x: Vector) -> bool:
    return x.names is not None or x.layout is not None or isinstance(x, Matrix)


def dressed(result: Vector, *operands: Vector) -> Vector:
    """A result for each element, with the layout or names of the first operand that has them."""
    operands = tuple(filter(_has_attributes, operands))
    if not operands:
        return result
    size = size_of(result)
    if layouts := [layout for operand in operands if (layout := layout_of(operand))]:
        if layouts[0].dim != layouts[-1].dim:
            raise RlikeError(
                "non-conformable arrays: their dimensions are "
                f"{layouts[0].dim} and {layouts[-1].dim}"
            )
        if math.prod(layouts[0].dim) == size:
            with_names = (each for each in layouts if any(n is not None for n in each.dimnames))
            layout = next(with_names, layouts[0])
            # Only arithmetic keeps a table's class.
            is_table = any(each.is_table for each in layouts) and not isinstance(result, _NO_COUNTS)
            return shaped(result, layout._replace(is_table=is_table))
    for operand in operands:
        if operand.names is not None and len(operand.names) == size:
            return result.named(operand.names)
    return result


def only_along(layout: Layout, axes: Sequence[int]) -> Layout:
    """The layout of these dimensions alone."""
    dim, dimnames = (tuple(part[k] for k in axes) for part in layout[:2])
    titles = layout.titles and tuple(layout.titles[k] for k in axes)
    return Layout(dim, dimnames, titles, layout.is_table)  # type: ignore[arg-type]


def permuted(x: Vector, layout: Layout, axes: list[int]) -> Vector:
    """The array with its dimensions in this order."""
    if isinstance(x, Matrix):
        return shaped(x.with_values(x.values.transpose(axes)), only_along(layout, axes))
    places = np.arange(len(x)).reshape(layout.dim, order="F").transpose(axes).ravel("F")
    return shaped(x.named(None).take(places), only_along(layout, axes))
