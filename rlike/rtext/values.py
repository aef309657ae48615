"""Python's scalars, arrays, Series and DataFrames, printed as their counterparts in R."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_scalar

from rlike.errors import RlikeError
from rlike.rtext.layout import (
    display_width,
    escaped,
    matrix,
    named_vector,
    quoted,
    unnamed_vector,
)
from rlike.rtext.numbers import as_character, format_numbers
from rlike.rtext.options import current

_MODES = {
    "floating": "numeric",
    "mixed-integer-float": "numeric",
    "decimal": "numeric",
    "empty": "numeric",
    "integer": "integer",
    "boolean": "logical",
    "categorical": "factor",
}


class _Vector(NamedTuple):
    """Values of one of R's modes, with None for NA."""

    mode: str
    items: list[Any]

    def cells(self, digits: int | None, quote: bool) -> list[str]:
        if self.mode == "numeric":
            return format_numbers(self.items, digits)
        if not self.is_text:
            return ["NA" if x is None else _label(x) for x in self.items]
        encode, missing = (quoted, "NA") if quote else (escaped, "<NA>")
        return [missing if x is None else encode(_label(x)) for x in self.items]

    @property
    def is_text(self) -> bool:
        return self.mode in ("character", "factor")


def _label(x: object) -> str:
    if isinstance(x, bool | np.bool_):
        return "TRUE" if x else "FALSE"
    if isinstance(x, float):
        return as_character(x)
    return str(x).removesuffix(" 00:00:00") if isinstance(x, pd.Timestamp) else str(x)


def _names(index: Iterable[Any]) -> list[str]:
    return ["<NA>" if pd.isna(name) is True else _label(name) for name in index]


def _from_pandas(values: "pd.Series[Any]") -> _Vector:
    items = [None if gap else x for x, gap in zip(values.tolist(), values.isna(), strict=True)]
    is_text = values.dtype == object and values.isna().all() and len(values)
    return _Vector("character" if is_text else _MODES.get(infer_dtype(values), "character"), items)


def _from_list(items: list[Any]) -> _Vector:
    items = [None if x is pd.NA or x is pd.NaT else x for x in items]
    present = [x for x in items if x is not None]
    for x in present:
        if not is_scalar(x):
            raise RlikeError(f"rprint cannot print a list that holds a {type(x).__name__}")
    mode = _MODES.get(infer_dtype(present, skipna=False), "character")
    return _Vector(mode, items)


def value_lines(x: object, digits: int | None) -> list[str]:
    """The lines that R prints for the counterpart of `x`."""
    if x is None:
        return ["NULL"]
    if isinstance(x, pd.DataFrame):
        return _frame_lines(x, digits)
    if isinstance(x, pd.Series | pd.Categorical | pd.Index):
        series = pd.Series(x)
        names = _names(x.index) if isinstance(x, pd.Series) else None
        lines = _vector_lines(_from_pandas(series), names, digits)
        if isinstance(series.dtype, pd.CategoricalDtype):
            ordered = bool(series.cat.ordered)
            if series.empty:
                lines = ["ordered()" if ordered else "factor()"]
            lines.append(_levels_line(_names(series.cat.categories), ordered))
        return lines
    if isinstance(x, Mapping):
        return _vector_lines(_from_list(list(x.values())), _names(x), digits)
    array = x if isinstance(x, np.ndarray) else np.array(x, dtype=object)
    if array.ndim > 2 or not (array.ndim or is_scalar(array.item())):
        raise RlikeError(
            f"rprint prints results, vectors and matrices, not this {type(x).__name__}"
        )
    whole = _from_list(array.ravel().tolist())
    if array.ndim < 2:
        return _vector_lines(whole, None, digits)
    rows, count = array.shape
    if not count:
        return matrix([f"[{i + 1},]" for i in range(rows)], [], []) if rows else ["<0 x 0 matrix>"]
    columns = [_Vector(whole.mode, whole.items[j::count]).cells(digits, True) for j in range(count)]
    return matrix(None, None, columns, right=not whole.is_text)


def _vector_lines(vector: _Vector, names: list[str] | None, digits: int | None) -> list[str]:
    if not vector.items:
        return [f"{'' if names is None else 'named '}{vector.mode}(0)"]
    cells = vector.cells(digits, quote=vector.mode != "factor")
    return (
        unnamed_vector(cells, not vector.is_text) if names is None else named_vector(names, cells)
    )


def _levels_line(levels: list[str], ordered: bool) -> str:
    levels = [escaped(level) for level in levels]
    separator = " < " if ordered else " "
    room = current().width - len("Levels: ") - len("00 ... ")
    ends = np.cumsum([display_width(level) + len(separator) for level in levels])
    if len(levels) <= 1 or ends[-1] <= room:
        return "Levels: " + separator.join(levels)
    shown = max(1, int(np.sum(ends <= room)))
    first = levels[: max(1, shown - 1)]
    return f"{len(levels)} Levels: " + separator.join([*first, "...", *levels[-1:] * (shown > 1)])


def _frame_lines(frame: pd.DataFrame, digits: int | None) -> list[str]:
    columns = [_from_pandas(column) for _, column in frame.items()]
    if not columns:
        return [f"data frame with 0 columns and {len(frame)} rows"]
    if frame.empty and any(column.is_text for column in columns):
        names = unnamed_vector(_names(frame.columns), right=False)
        return [*names, "<0 rows> (or 0-length row.names)"]
    cells = [column.cells(digits, quote=False) for column in columns]
    return matrix(_names(frame.index), _names(frame.columns), cells)
