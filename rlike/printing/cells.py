"""The elements of Python's arrays and Series, as the cells that R prints for them."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rlike.printing.layout import escaped, quoted
from rlike.printing.numbers import as_character, format_numbers

_MODES = {"b": "logical", "i": "integer", "u": "integer", "f": "numeric", "M": "time", "m": "time"}
_MIDNIGHT = " 00:00:00"
_DAY = timedelta(days=1)


class Listed(float):
    """A number in a column that is a list in R, where each is formatted by itself."""


class NaLevel(str):
    """The level that stands for NA. A model writes it "NA", but as text it is missing."""


class Elements(NamedTuple):
    """Values of one of R's modes, with None for NA."""

    mode: str
    items: list[Any]

    def cells(self, digits: int | None, quote: bool) -> list[str]:
        if self.items and type(self.items[0]) is Listed:
            return [format_numbers([x], digits)[0] for x in self.items]
        if self.mode == "numeric":
            return format_numbers(self.items, digits)
        if self.mode in ("days", "secs"):
            return [f"{text} {self.mode}" for text in format_numbers(self.items, digits)]
        texts = _texts(self.items)
        if not self.is_text:
            return ["NA" if text is None else text for text in texts]
        encode, missing = (quoted, "NA") if quote else (escaped, "<NA>")
        return [missing if text is None else encode(text) for text in texts]

    @property
    def is_text(self) -> bool:
        return self.mode in ("character", "factor", "time")


def _text(x: object) -> str:
    if isinstance(x, bool | np.bool_):
        return "TRUE" if x else "FALSE"
    return as_character(x) if isinstance(x, float) else str(x)


def _texts(items: list[Any]) -> list[str | None]:
    """Each item as text. Times that are all at midnight are dates."""
    texts = [x if x is None or type(x) is str else _text(x) for x in items]
    has_times = any(issubclass(kind, datetime) for kind in set(map(type, items)))
    if has_times and all(text is None or text.endswith(_MIDNIGHT) for text in texts):
        return [text and text.removesuffix(_MIDNIGHT) for text in texts]
    return texts


def label_items(labels: Iterable[Any]) -> list[Any]:
    """Labels as Python's objects. pandas would read text from Arrow one string at a time."""
    is_text = isinstance(labels, pd.Index) and isinstance(labels.dtype, pd.StringDtype)
    if is_text and isinstance(texts := labels.array, pd.arrays.ArrowStringArray):  # type: ignore[attr-defined]
        return list(texts.__arrow_array__().to_pylist())
    return labels.tolist() if isinstance(labels, pd.Index | np.ndarray) else list(labels)


def label_texts(labels: Iterable[Any]) -> list[str | None]:
    """Labels of any type as text, with None for NA."""
    items = label_items(labels)
    if set(map(type, items)) <= {str}:
        return items
    is_missing: Callable[[Any], object] = pd.isna  # Of a tuple, it gives no truth value.
    items = [None if type(x) is NaLevel else x for x in items]
    return _texts(
        [x if type(x) in (str, int) or is_missing(x) is not True else None for x in items]
    )


def of_pandas(values: "pd.Series[Any]") -> Elements:
    """The elements of a column. Whole numbers with a gap were integers before pandas had them."""
    items = [None if gap else x for x, gap in zip(values.tolist(), values.isna(), strict=True)]
    if isinstance(values.dtype, pd.CategoricalDtype):
        return Elements("factor", [None if type(x) is NaLevel else x for x in items])
    if values.dtype.kind == "m":
        are_days = all(x is None or not x % _DAY for x in items)
        unit, size = ("days", _DAY) if are_days else ("secs", timedelta(seconds=1))
        return Elements(unit, [x if x is None else x / size for x in items])
    present = [x for x in items if x is not None]
    if values.dtype == object and present:
        return Elements(_mode_of(items), items)
    mode = _MODES.get(values.dtype.kind, "character")
    has_gaps = mode == "numeric" and 0 < len(present) < len(items)
    if has_gaps and all(x.is_integer() and abs(x) < 2**31 for x in present):
        return Elements("integer", [x if x is None else int(x) for x in items])
    return Elements(mode, items)


def of_array(array: NDArray[Any], mode: str | None = None) -> Elements:
    """The elements down the columns. NaN is NA if R's mode is given, and otherwise itself."""
    flat = array.ravel("F")
    if array.dtype.kind in "mM":
        return of_pandas(pd.Series(flat))
    if mode is None and array.dtype != object:
        return Elements(mode_of_array(flat), flat.tolist())
    if mode is None:
        return _of_list(flat.tolist())
    convert: Any = {"logical": bool, "integer": int}.get(mode, lambda x: x)
    pairs = zip(flat.tolist(), pd.isna(flat).tolist(), strict=True)
    return Elements(mode, [None if gap else convert(x) for x, gap in pairs])


def _of_list(items: list[Any]) -> Elements:
    """As R's `c` would join them. Among text, NaN is pandas's mark for NA."""
    mode = _mode_of([None if x is pd.NA else x for x in items])
    is_gap = [
        pd.isna(x) and not (mode == "numeric" and type(x) in (float, np.float64)) for x in items
    ]
    return Elements(mode, [None if gap else x for x, gap in zip(items, is_gap, strict=True)])


def mode_of_array(array: NDArray[Any]) -> str:
    """R's name for the type of the elements."""
    if array.dtype != object:
        return _MODES.get(array.dtype.kind, "character")
    first = next((x for x in array.flat if not pd.isna(x)), "")
    return "character" if isinstance(first, str) else _mode_of(array.ravel().tolist())


def _mode_of(items: list[Any]) -> str:
    types = set(map(type, items)) - {type(None)}
    if types and types <= {bool, np.bool_}:
        return "logical"
    if types and bool not in types and all(issubclass(kind, Integral) for kind in types):
        return "integer"
    is_numeric = all(issubclass(kind, Real | Decimal | np.bool_) for kind in types)
    return "numeric" if is_numeric else "character"
