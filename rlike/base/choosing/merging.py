"""R's `merge`."""

from __future__ import annotations

import numpy as np
import pandas as pd

from rlike.arrays import Ints
from rlike.base.arguments import (
    ValueLike,
    VectorLike,
)
from rlike.base.choosing.ordering import sort_key
from rlike.base.choosing.sets import row_identities
from rlike.base.making.binding import stacked_column
from rlike.base.making.frames import framed
from rlike.base.registry import Section
from rlike.base.subscripts import reading
from rlike.errors import RlikeError
from rlike.limits import check_length
from rlike.values import coerce
from rlike.values.records import (
    Frame,
)
from rlike.values.vectors import (
    Factor,
    Value,
    Vector,
)

entry = Section("Data frames")


@entry.public(returns=pd.DataFrame)
def merge(
    x: ValueLike,
    y: ValueLike,
    by: VectorLike | None = None,
    by_x: VectorLike | None = None,
    by_y: VectorLike | None = None,
    all: bool = False,
    all_x: bool | None = None,
    all_y: bool | None = None,
    suffixes: VectorLike | None = None,
) -> Value:
    """R's `merge`: two data frames joined on their key columns, and sorted by those.

    Parameters
    ----------
    x, y : data frames
    by, by_x, by_y : names or positions, optional
        The keys, by default the columns that both have.
    all, all_x, all_y : bool
        Whether to keep rows that have no match. They come last before sorting.
    suffixes : two strings, default ".x" and ".y"
        Added to other names that both have.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> merge(data_frame(k=c(2, 1), a=c(5, 6)), data_frame(k=c(1, 2), b=c(7, 8)))
      k a b
    1 1 6 7
    2 2 5 8
    """
    frames = framed(x), framed(y)
    if by is None:
        by = coerce.text([name for name in frames[0].names if name in frames[1].names])
    chosen = [
        reading.select_columns(by if own is None else own, frame.names)
        for frame, own in zip(frames, (by_x, by_y), strict=True)
    ]
    if len(chosen[0]) != len(chosen[1]):
        raise RlikeError("'by.x' and 'by.y' specify different numbers of columns")
    pairs = zip(*(f.only(js).vectors() for f, js in zip(frames, chosen, strict=True)), strict=True)
    keys = [stacked_column(pair) for pair in pairs]
    keeps = [all if own is None else own for own in (all_x, all_y)]
    rows = _joined_rows(keys, frames[0].height, frames[1].height, keeps)
    names = [frames[0].names[j] for j in chosen[0]]
    columns = [key.take(np.where(rows[0] < 0, frames[0].height + rows[1], rows[0])) for key in keys]
    rests = [
        frame.only([j for j in range(len(frame.names)) if j not in js])
        for frame, js in zip(frames, chosen, strict=True)
    ]
    endings = [".x", ".y"] if suffixes is None else [*coerce.labels(suffixes), "", ""][:2]
    for rest, other, taken, ending in zip(rests, rests[::-1], rows, endings, strict=True):
        names += [name + ending * (name in other.names) for name in rest.names]
        columns += [coerce.pick(column, taken) for column in rest.vectors()]
    return Frame.of(names, columns)


def _joined_rows(keys: list[Vector], m: int, n: int, keeps: list[bool]) -> list[Ints]:
    """The row of each frame in each row of the result, or -1. Keys run over both frames."""
    if not keys:
        check_length(m * n, "merge()")
        return [np.tile(np.arange(m), n), np.arange(n).repeat(m)]
    codes = row_identities(keys)
    left = pd.DataFrame({"key": codes[:m], "x": np.arange(m)})
    right = pd.DataFrame({"key": codes[m:], "y": np.arange(n)})
    found = left.merge(right, how="outer").fillna(-1)
    i, j = (found[side].to_numpy(np.intp) for side in "xy")
    is_kept = ((j >= 0) | keeps[0]) & ((i >= 0) | keeps[1])
    i, j = i[is_kept], j[is_kept]
    # R sorts a factor or several keys as text, unless it has unmatched rows to place.
    if (len(keys) > 1 or isinstance(keys[0], Factor)) and (i >= 0).all() and (j >= 0).all():
        keys = [coerce.text(list(map("\r".join, zip(*map(coerce.labels, keys), strict=True))))]
    source = np.where(i < 0, m + j, i)
    ranking = np.lexsort([i, j, *(sort_key(key)[source] for key in reversed(keys))])
    return [i[ranking], j[ranking]]
