"""The arguments of read_table that pick out columns: colClasses, as_is and row_names."""

from collections.abc import Iterable, Mapping
from itertools import cycle, islice
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, as_count, did_you_mean, match_arg, warn
from rlike.sources.column_types import CLASSES, Column

ColClasses: TypeAlias = str | Iterable[str | float | None] | Mapping[str, str]
AsIs: TypeAlias = bool | int | str | Iterable[bool | int | str]
RowNames: TypeAlias = int | str | Iterable[int | str] | None


def declared_classes(colClasses: ColClasses | None, labels: list[str]) -> dict[int, str]:
    """The class of each column that has been given one, by position."""
    classes = one_or_many(colClasses.values() if isinstance(colClasses, Mapping) else colClasses)
    names = colClasses if isinstance(colClasses, Mapping) else getattr(colClasses, "names", None)
    if names is None:
        if len(classes) > len(labels):
            raise RlikeError(f"'colClasses' has {len(classes)} classes for {len(labels)} columns")
        chosen = dict(enumerate(islice(cycle(classes), len(labels))))
    else:
        named = dict(zip(names, classes, strict=True))
        for name in named.keys() - labels:
            warn(f"not all columns named in 'colClasses' exist: {_no_column(name, labels)}")
        chosen = {j: named.get(label) for j, label in enumerate(labels)}
    return {
        j: match_arg("numeric" if kind == "double" else kind, CLASSES, "colClasses")
        for j, kind in chosen.items()
        if not pd.isna(kind)
    }


def kept_as_text(as_is: AsIs, labels: list[str]) -> list[bool]:
    """For each column, whether text is to stay text and not become a factor."""
    choices = one_or_many(as_is)
    if choices and all(isinstance(choice, bool | np.bool_) for choice in choices):
        return list(islice(cycle(choices), len(labels)))
    positions = {_position(choice, labels, "as_is") for choice in choices}
    return [j in positions for j in range(len(labels))]


def take_row_names(
    row_names: RowNames, columns: dict[int, Column], labels: list[str]
) -> "pd.Index[Any]":
    """The row labels. A column that supplies them is removed from `columns`."""
    n_rows = len(next(iter(columns.values()), ()))
    if row_names is None:
        return pd.RangeIndex(1, n_rows + 1)
    given = one_or_many(row_names)
    index: pd.Index[Any] = pd.Index(given)
    if len(given) == 1:
        position = _position(given[0], [labels[j] for j in columns], "row_names")
        index = pd.Index(np.asarray(columns.pop(list(columns)[position])))
    elif len(index) != n_rows:
        raise RlikeError(f"invalid 'row.names' length: {len(given)} names for {n_rows} rows")
    if index.hasnans:
        raise RlikeError("missing values in 'row.names' are not allowed")
    if index.has_duplicates:
        raise RlikeError(
            f"duplicate 'row.names' are not allowed: '{index[index.duplicated()][0]}' is repeated. "
            "A header with one field fewer than the rows makes the first column the row names"
        )
    return index


def one_or_many(values: Any) -> list[Any]:
    """The items of an argument that may be a single value."""
    return (
        list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    )


def _position(column: Any, labels: list[str], argument: str) -> int:
    if isinstance(column, str):
        if column not in labels:
            raise RlikeError(f"invalid '{argument}': {_no_column(column, labels)}")
        return labels.index(column)
    if (number := as_count(column, argument, least=1)) > len(labels):
        raise RlikeError(f"invalid '{argument}': there are only {len(labels)} columns")
    return number - 1


def _no_column(name: object, labels: list[str]) -> str:
    return f"no column {name!r}{did_you_mean(str(name), labels)}"
