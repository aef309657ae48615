"""R's objects as R stores them, and the Python values that stand for them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.values.array import RList
from rlike.values.exchange import as_column, to_item
from rlike.values.from_python import to_vector
from rlike.values.layouts import shaped
from rlike.values.naming import name_array
from rlike.values.vectors import NA_LEVEL, Factor, Layout, Logical, Numeric, Text, Vector

#: Classes whose numbers mean something other than themselves.
_OWN_TYPES = frozenset({"Date", "POSIXct", "difftime", "integer64"})
_SECONDS = {"secs": 1, "mins": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}

_WORTH_COPYING = 10_000


@dataclass(frozen=True)
class Stored:
    """A vector or a list with its attributes, or the mere type of something that is not data.

    Logicals, integers and doubles are floats with NaN for NA, and text is objects with None.
    """

    type: str
    values: Any = None
    attributes: Mapping[str, "Stored"] = field(default_factory=dict)

    def labels(self, attribute: str) -> list[Any]:
        """The values of an attribute, or none."""
        found = self.attributes.get(attribute)
        return [] if found is None else list(found.values)


def restored(x: Stored) -> Any:
    """A fresh frame, array, factor or list. A lone number or string is Python's own."""
    try:
        return _value(x)
    except RlikeError:
        raise
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as problem:
        raise RlikeError(f"it is damaged: its parts do not fit together ({problem})") from problem


def _value(x: Stored) -> Any:
    if x.type == "NULL":
        return None
    if "data.frame" in x.labels("class"):
        return _frame(x)
    names = name_array(x.labels("names")) if "names" in x.attributes else None
    if x.type == "list":
        grid = _layout(x) if len(x.labels("dim")) == 2 else None
        return RList(map(restored, x.values), names, grid)
    vector = _vector(x)
    return to_item(shaped(vector, _layout(x)) if "dim" in x.attributes else vector.named(names))


def _vector(x: Stored) -> Vector:
    if x.values is None:
        raise RlikeError(f"it holds R's {x.type}, which is not data")
    if "factor" in x.labels("class"):
        return _factor(x)
    if x.type == "logical":
        return Logical(x.values)
    if x.type == "character" and not len(x.values):  # An empty array does not show its type.
        return Text(np.empty(0, np.intp), [])
    if x.type in ("integer", "double") and not _OWN_TYPES.intersection(x.labels("class")):
        return Numeric(x.values, x.type == "integer")
    return to_vector(_column(x), "x")


def _column(x: Stored) -> Any:
    """The values as a column of a frame holds them."""
    classes = x.labels("class")
    if x.type == "list":
        return np.fromiter(map(restored, x.values), object, len(x.values))
    if "integer64" in classes:  # bit64 keeps its integers in the bits of doubles.
        whole = x.values.view(np.int64)
        return pd.arrays.IntegerArray(whole.copy(), whole == np.iinfo(np.int64).min)
    if _OWN_TYPES.intersection(classes):
        return _times(x)
    return x.values.copy() if x.type in ("character", "complex") else as_column(_vector(x))


def _factor(x: Stored) -> Factor:
    levels = [NA_LEVEL if level is None else level for level in x.labels("levels")]
    if len(set(levels)) < len(levels):
        raise RlikeError("factor level is duplicated")
    codes = np.where(np.isnan(x.values), 0, x.values).astype(np.intp) - 1
    contrasts: Any = x.attributes.get("contrasts")
    if contrasts is not None:
        is_name = contrasts.type == "character"
        contrasts = (
            contrasts.values[0] if is_name else shaped(_vector(contrasts), _layout(contrasts))
        )
    return Factor(codes, levels, "ordered" in x.labels("class"), contrasts)


def _layout(x: Stored) -> Layout:
    dim = tuple(map(int, x.labels("dim")))
    dimnames = tuple(axis.values for axis in x.labels("dimnames")) or (None,) * len(dim)
    titles = x.attributes["dimnames"].labels("names") if "dimnames" in x.attributes else []
    return Layout(dim, dimnames, tuple(titles) or None, "table" in x.labels("class"))


def _times(x: Stored) -> Any:
    classes = x.labels("class")
    unit = "days" if "Date" in classes else (x.labels("units") or ["secs"])[0]
    elapsed = (x.values * (_SECONDS[unit] * 1e6)).round().astype("m8[us]")
    if "difftime" in classes:
        return elapsed
    stamps = np.datetime64(0, "us") + elapsed
    if "Date" in classes:
        return stamps
    zone = (x.labels("tzone") or [""])[0] or "UTC"
    try:
        return pd.DatetimeIndex(stamps).tz_localize("UTC").tz_convert(zone).array
    except KeyError:
        raise RlikeError(
            f"its time zone '{zone}' is unknown: in R, give it one of OlsonNames()"
        ) from None


def _frame(x: Stored) -> pd.DataFrame:
    named = [
        pair for item in zip(x.labels("names"), x.values, strict=True) for pair in _flat(*item)
    ]
    columns = {j: column for j, (_, column) in enumerate(named)}
    # In copying, pandas joins the columns of each type, and then takes their rows in one step.
    is_small = all(len(column) <= _WORTH_COPYING for column in columns.values())
    frame = pd.DataFrame(columns, index=_row_labels(x), copy=is_small)
    frame.columns = pd.Index([name for name, _ in named])
    return frame


def _flat(name: str, x: Stored) -> list[tuple[str, Any]]:
    """A column, or the columns of a matrix or a frame within a frame, named as R prints them."""
    if "data.frame" in x.labels("class"):
        return [(f"{name}.{inner}", column.array) for inner, column in _frame(x).items()]
    column, shape = _column(x), x.labels("dim")
    if len(shape) < 2 or shape[1] == 1:
        return [(name, column)]
    height = int(shape[0])
    inner: Any = _layout(x).dimnames[1]
    inner = range(1, len(column) // max(height, 1) + 1) if inner is None else inner
    return [(f"{name}.{s}", column[j * height : (j + 1) * height]) for j, s in enumerate(inner)]


def _row_labels(x: Stored) -> "pd.Index[Any]":
    rows = x.attributes["row.names"]
    is_text, labels = rows.type == "character", rows.values
    if not is_text and len(labels) == 2 and np.isnan(labels[0]):  # R's short form of 1:n.
        return pd.RangeIndex(1, abs(int(labels[1])) + 1)
    if all(label == (str(i) if is_text else i) for i, label in enumerate(labels, 1)):
        return pd.RangeIndex(1, len(labels) + 1)
    index: pd.Index[Any] = pd.Index(list(labels) if is_text else labels.astype(np.int64))
    return index
