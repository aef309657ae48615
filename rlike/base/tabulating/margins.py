"""The margins of a table, and its proportions."""

from __future__ import annotations

import numpy as np

from rlike.base.applying.arrays import array_and_layout, margins_of, slices
from rlike.base.applying.results import value_of
from rlike.base.arguments import Lazy, ValueLike, VectorLike
from rlike.base.registry import PYTHON_ONLY, Section, any_function, on_values
from rlike.base.summarising import totals
from rlike.base.summarising.rows_and_columns import numeric_array
from rlike.errors import RlikeError
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.layouts import only_along, shaped
from rlike.values.naming import name_array, name_list
from rlike.values.operators import operate
from rlike.values.vectors import Layout, Numeric, Value

entry = Section("Tables")


def _summed_over(layout: Layout, axes: list[int]) -> tuple[int, ...]:
    return tuple(k for k in range(len(layout.dim)) if k not in axes)


@entry.public("margin.table marginSums", reduces=True)
def margin_table(x: ValueLike, margin: VectorLike | None = None) -> Value:
    """R's `margin.table` and `marginSums`: a table summed over its other dimensions.

    Parameters
    ----------
    x : table or array
    margin : int, str or vector, optional
        The dimensions to keep. With none, the result is the total.

    Returns
    -------
    RArray, or a number

    Examples
    --------
    >>> margin_table(xtabs("~ am + cyl", data("mtcars")), 2)
    cyl
     4  6  8
    11  7 14
    """
    if margin is None or not len(margin):
        return on_values(totals.sum)(x)
    cells, layout = numeric_array(x)
    axes = margins_of(margin, layout, "margin")
    sums = cells.sum(_summed_over(layout, axes)).transpose(np.argsort(np.argsort(axes)))
    return shaped(Numeric(sums.ravel("F"), coerce.is_whole(x)), only_along(layout, axes))


@entry.public("prop.table proportions")
def prop_table(x: ValueLike, margin: VectorLike | None = None) -> Value:
    """R's `prop.table` and `proportions`: each cell as a share of a total.

    Parameters
    ----------
    x : table, array or vector
    margin : int, str or vector, optional
        With 1 each row sums to one, with 2 each column, and by default the whole.

    Returns
    -------
    RArray

    Examples
    --------
    >>> prop_table(table(g=["a", "b", "b", "b"]))
    g
       a    b
    0.25 0.75
    """
    if margin is None or not len(margin):
        return operate("/", x, on_values(totals.sum)(x))
    cells, layout = numeric_array(x)
    sums = cells.sum(_summed_over(layout, margins_of(margin, layout, "margin")), keepdims=True)
    return shaped(Numeric((cells / sums).ravel("F")), layout)


marginSums, proportions = margin_table, prop_table


@PYTHON_ONLY.public(returns=RArray)
def addmargins(A: ValueLike, margin: VectorLike | None = None, FUN: Lazy | None = None) -> Value:
    """R's `addmargins`: a table with its sums beside it.

    Parameters
    ----------
    A : table or array
    margin : int, str or vector, optional
        The dimensions that gain a place, by default all: 1 adds a row, and 2 a column.
    FUN : function, optional
        One to use for `sum`. Its name labels the new places.

    Returns
    -------
    RArray

    Examples
    --------
    >>> addmargins(table(g=["a", "b", "b"]))
    g
      a   b Sum
      1   2   3
    """
    cells, layout = array_and_layout(A)
    axes = range(len(layout.dim)) if margin is None else margins_of(margin, layout, "margin")
    function = any_function("sum" if FUN is None else FUN.given)
    label = "Sum" if FUN is None else str(getattr(FUN.given, "__name__", FUN.given))
    if FUN is not None and len(axes) > 1:
        print("Margins computed over dimensions\nin the following order:")
        for place, axis in enumerate(axes, 1):
            print(f"{place}: {layout.titles[axis] if layout.titles else ''}")
    for axis in axes:
        lines = slices(cells, layout, _summed_over(layout, [axis]))
        added = np.concatenate([[], *(coerce.as_numbers(value_of(function(z))) for z in lines)])
        if len(added) != len(lines):
            raise RlikeError("'FUN' must give one number")
        old, names = numeric_array(cells)[0], layout.dimnames[axis]
        edge = added.reshape((*old.shape[:axis], 1, *old.shape[axis + 1 :]), order="F")
        new = np.concatenate([old, edge], axis)
        dimnames = list(layout.dimnames)
        labels = [""] * layout.dim[axis] if names is None else name_list(names)
        dimnames[axis] = name_array([*labels, label])
        layout = layout._replace(dim=new.shape, dimnames=tuple(dimnames))
        cells = shaped(Numeric(new.ravel("F")), layout)
    return cells
