"""The first and last elements or rows."""

from __future__ import annotations

import math
import sys

import numpy as np

from rlike.base.arguments import (
    ValueLike,
)
from rlike.base.looking.sizes import extents
from rlike.base.registry import Section
from rlike.base.subscripts import reading, results
from rlike.base.subscripts.positions import ALL
from rlike.printing.layout import aligned
from rlike.values import coerce
from rlike.values.layouts import layout_of, shaped
from rlike.values.naming import name_array
from rlike.values.records import (
    count_rows,
)
from rlike.values.vectors import (
    Value,
)

entry = Section("Vectors")


def _rounded_down(count: float) -> int:
    return math.floor(min(max(count, -sys.maxsize), sys.maxsize))


def _part(x: Value, part: slice) -> Value:
    if (grid := results.chosen_rows(x, lambda rows: _part(rows, part))) is not None:
        return grid
    others = [ALL] * (len(extents(x)) - 1)
    rows = coerce.whole_numbers(np.arange(count_rows(x))[part] + 1)
    return results.classed_as(x, reading.subset(x, [rows, *others], drop=False))


@entry.public()
def head(x: ValueLike, n: float = 6) -> Value:
    """R's `head` (package utils): the first n elements or rows, or all but the last -n.

    Parameters
    ----------
    x : vector, list, matrix or data frame
    n : int

    Returns
    -------
    A value of the same kind

    Examples
    --------
    >>> head(seq(1, 9), 2)
    [1] 1 2
    """
    return _part(x, slice(_rounded_down(n)))


@entry.public()
def tail(x: ValueLike, n: float = 6) -> Value:
    """R's `tail` (package utils): the last n elements or rows, or all but the first -n.

    Parameters
    ----------
    x : vector, list, matrix or data frame
    n : int

    Returns
    -------
    A value of the same kind. A matrix's rows are named by their old positions.

    Examples
    --------
    >>> tail(seq(1, 9), 2)
    [1] 8 9
    """
    part = _part(x, slice(_rounded_down(-n), None) if n else slice(0))
    layout = layout_of(part)
    if layout is None or len(layout.dim) != 2 or layout.dimnames[0] is not None:
        return part
    last = count_rows(x)
    labels = aligned([f"[{k + 1},]" for k in range(last - layout.dim[0], last)], right=True)
    dimnames = (name_array(labels), layout.dimnames[1])
    return shaped(coerce.as_vector(part), layout._replace(dimnames=dimnames))
