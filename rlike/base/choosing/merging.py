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
from rlike.base.making.frames import framed
from rlike.base.making.stacking import stacked_column
from rlike.base.registry import Section
from rlike.base.subscripts import reading
from rlike.errors import RlikeError
from rlike.limits import check_length
from rlike.values import coerce
from rlike.values.carrier import NA
from rlike.values.naming import name_list
from rlike.values.records import (
    Frame,
)
from rlike.values.vectors import (
    Factor,
    Numeric,
    Text,
    Value,
    Vector,
)

entry = Section("Data frames")


@entry.public(returns=pd.DataFrame)
def merge(
    x: ValueLike,
    y: ValueLike,
    by: VectorLike = NA,
    by_x: VectorLike | None = None,
    by_y: VectorLike | None = None,
    all: bool = False,
    all_x: bool | None = None,
    all_y: bool | None = None,
    sort: bool = True,
    suffixes: VectorLike | None = None,
) -> Value:
    """R's `merge`: two data frames joined on their key columns, and sorted by those.

    Parameters
    ----------
    x, y : data frames
    by, by_x, by_y : names or positions, optional
        The keys, by default the columns that both have. 0 or "row.names" means the row names,
        and None no key, which gives every pair of rows.
    all, all_x, all_y : bool
        Whether to keep rows that have no match. They come last before sorting.
    sort : bool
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
    if by is NA:
        by = coerce.text([name for name in frames[0].names if name in frames[1].names])
    left, left_rest = _keys_and_rest(frames[0], by if by_x is None else by_x)
    right, right_rest = _keys_and_rest(frames[1], by if by_y is None else by_y)
    if len(left.names) != len(right.names):
        raise RlikeError("'by.x' and 'by.y' specify different numbers of columns")
    keys = [stacked_column(pair) for pair in zip(left.vectors(), right.vectors(), strict=True)]
    keeps = [all if own is None else own for own in (all_x, all_y)]
    i, j = _joined_rows(keys, left.height, right.height, keeps)
    sources = keys if (i < 0).any() else left.vectors()
    columns = [key.take(np.where(i < 0, left.height + j, i)) for key in sources]
    ranking = _by_keys(columns, i, j) if sort and keys else np.arange(len(i))
    columns = [column.take(ranking) for column in columns]
    for rest, rows in ((left_rest, i), (right_rest, j)):
        columns += [coerce.pick(column, rows[ranking]) for column in rest.vectors()]
    first, second = (".x", ".y") if suffixes is None else [*coerce.labels(suffixes), "", ""][:2]
    names = [*left.names, *(name + first * (name in right_rest.names) for name in left_rest.names)]
    names += [
        name + second * (name in (*left.names, *left_rest.names)) for name in right_rest.names
    ]
    return Frame.of(names, columns)


def _keys_and_rest(frame: Frame, by: Vector) -> tuple[Frame, Frame]:
    """The key columns, and the others."""
    if isinstance(by, Text):
        spelt = coerce.strings(by)
        uses_labels = "row.names" in spelt
        by = coerce.text(["Row.names" if name == "row.names" else name for name in spelt])
    elif uses_labels := isinstance(by, Numeric) and 0 in by.values:
        by = Numeric(coerce.as_numbers(by) + 1)
    if uses_labels:
        labels = coerce.text(name_list(frame.row_names))
        frame = frame.with_columns([labels, *frame.columns], ["Row.names", *frame.names])
    chosen = reading.select_columns(by, frame.names)
    return frame.only(chosen), frame.only([j for j in range(len(frame.names)) if j not in chosen])


def _joined_rows(keys: list[Vector], m: int, n: int, keeps: list[bool]) -> tuple[Ints, Ints]:
    """The row of each frame in each row of the result, or -1. Keys run over both frames."""
    if not keys:
        check_length(m * n, "merge()")
        return np.tile(np.arange(m), n), np.arange(n).repeat(m)
    codes = row_identities(keys)
    is_shared = np.isin(codes, np.intersect1d(codes[:m], codes[m:]))
    groups = np.where(is_shared, codes + 1, 0)
    left, right = _shell_order(groups[:m]), _shell_order(groups[m:])
    ours, theirs = groups[left], groups[m + right]
    starts = theirs.searchsorted(ours)
    counts = np.where(ours > 0, theirs.searchsorted(ours, "right") - starts, 0)
    check_length(counts.sum(), "merge()")
    places = np.arange(counts.sum()) + (starts + counts - counts.cumsum()).repeat(counts)
    only_left, only_right = left[(ours == 0) & keeps[0]], right[(theirs == 0) & keeps[1]]
    return (
        np.concatenate([left.repeat(counts), only_left, np.full(len(only_right), -1)]),
        np.concatenate([right[places], np.full(len(only_left), -1), only_right]),
    )


def _shell_order(groups: Ints) -> Ints:
    """The order that Shell's sort gives, with Knuth's gaps 1, 4, 13 and so on.

    R's output shows that rows with one key come in this order, and not in that of the data.
    """
    count, gap = len(groups), 1
    while gap <= count // 9:
        gap = 3 * gap + 1
    rows, padded = np.arange(count), np.append(groups, groups.max(initial=0) + 1)
    padded = padded.astype(np.min_scalar_type(padded[-1]))  # NumPy sorts these by radix.
    while gap:
        chains = np.append(rows, np.full(-count % gap, count)).reshape(-1, gap)
        ranking = padded[chains].argsort(axis=0, kind="stable")
        rows, gap = np.take_along_axis(chains, ranking, 0).ravel()[:count], gap // 3
    return rows


def _by_keys(keys: list[Vector], i: Ints, j: Ints) -> Ints:
    """R sorts a factor or several keys as text, unless it has unmatched rows to place."""
    if (len(keys) > 1 or isinstance(keys[0], Factor)) and (i >= 0).all() and (j >= 0).all():
        keys = [coerce.text(list(map("\r".join, zip(*map(coerce.labels, keys), strict=True))))]
    return np.lexsort([sort_key(key) for key in reversed(keys)])
