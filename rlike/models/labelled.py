"""Arrays as the pandas objects that users get. Each is a copy, and theirs to change."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import pandas as pd

from rlike.arrays import Floats
from rlike.values.array import RArray
from rlike.values.marks import mark_matrix
from rlike.values.naming import as_names, text_index
from rlike.values.vectors import Layout

Labels: TypeAlias = "pd.Index[Any] | Sequence[str]"
Series: TypeAlias = "pd.Series[float]"
#: A result whose type depends on the number of responses, such as a Series or a DataFrame.
#: That is known only when the program runs, and a union would make ordinary use fail type checks.
PerResponse: TypeAlias = Any


def as_index(labels: Labels) -> "pd.Index[Any]":
    """The labels as an index of their own, so that renaming them touches nothing else."""
    return labels.view() if isinstance(labels, pd.Index) else text_index(labels)


def series(values: Floats, labels: Labels) -> Series:
    """A named vector."""
    return pd.Series(values.copy(), as_index(labels), copy=False)


def table(values: Floats, rows: Labels, columns: Labels) -> pd.DataFrame:
    """A matrix with dimnames."""
    return mark_matrix(
        pd.DataFrame(values.copy("K"), as_index(rows), as_index(columns), copy=False)
    )


def labelled(values: Floats, rows: Labels, columns: Labels) -> PerResponse:
    """A `series` of a vector, and a `table` of a matrix."""
    return series(values, rows) if values.ndim == 1 else table(values, rows, columns)


def labelled_array(
    cells: Floats, dimnames: Sequence[Iterable[Any] | None], titles: tuple[str, ...] | None = None
) -> RArray:
    """An array of any number of dimensions, with dimnames."""
    layout = Layout(cells.shape, tuple(map(as_names, dimnames)), titles)
    return RArray(cells).carrying(layout)
