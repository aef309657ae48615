"""Functions that reorder or drop an array's dimensions."""

from __future__ import annotations

import numpy as np

from rlike.base.arguments import ValueLike, VectorLike
from rlike.base.registry import Section
from rlike.base.subscripts.reading import dropped
from rlike.errors import RlikeError
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.frames import as_array
from rlike.values.layouts import (
    layout_of,
    permuted,
    shaped,
)
from rlike.values.records import List
from rlike.values.vectors import (
    Layout,
    Text,
    Value,
)

entry = Section("Matrices")


@entry.public(returns=RArray)
def t(x: ValueLike) -> Value:
    """R's `t`: the transpose.

    Parameters
    ----------
    x : matrix, data frame or vector
        A vector counts as a column.

    Returns
    -------
    RArray

    Examples
    --------
    >>> t(c(a=1, b=2))
         a b
    [1,] 1 2
    """
    if isinstance(x, List) and (grid := x.grid):
        return x.rearranged(lambda places: permuted(places, grid, [1, 0]))
    cells = as_array(x)
    layout = layout_of(cells) or Layout((len(cells),), (cells.names,))
    if len(layout.dim) > 2 or x is None:
        raise RlikeError("argument is not a matrix")
    if len(layout.dim) == 2:
        return permuted(cells, layout, [1, 0])
    titles = layout.titles and ("", *layout.titles)
    return shaped(cells, Layout((1, len(cells)), (None, cells.names), titles, layout.is_table))


@entry.public(reduces=True)
def drop(x: ValueLike) -> Value:
    """R's `drop`: an array without its dimensions of length one.

    Parameters
    ----------
    x : matrix or array

    Returns
    -------
    RArray, or a number for one cell with no name

    Examples
    --------
    >>> drop(matrix([1, 2, 3]))
    [1] 1 2 3
    """
    layout = layout_of(x)
    return dropped(coerce.flatten(x), layout) if layout and 1 in layout.dim else x


@entry.public()
def aperm(a: ValueLike, perm: VectorLike | None = None) -> Value:
    """R's `aperm`: an array with its dimensions in another order.

    Parameters
    ----------
    a : array or table
    perm : numbers or names, optional
        By default the order is reversed.

    Returns
    -------
    RArray

    Examples
    --------
    >>> dim(aperm(array(0, c(2, 3, 4)), c(3, 1, 2)))
    [1] 4 2 3
    """
    if (layout := layout_of(a)) is None:
        raise RlikeError("invalid first argument, must be an array")
    every = list(range(len(layout.dim)))
    if perm is None:
        axes = every[::-1]
    elif isinstance(perm, Text):
        axes = coerce.positions(coerce.labels(perm), layout.titles or ())
    else:
        axes = [int(k) - 1 for k in np.nan_to_num(coerce.as_numbers(perm))]
    if sorted(axes) != every:
        raise RlikeError("invalid 'perm' argument: it must name each dimension once")
    return permuted(coerce.as_vector(a), layout, axes)
