"""Copies of the user's data that later changes do not reach, and whether there were any."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from rlike.caller.scope import MISSING
from rlike.formulas.records import TableRecord, is_result
from rlike.sources.tables import as_table, data_table
from rlike.values.from_python import is_vector_like, to_python, to_vector
from rlike.values.vectors import Coded, Record, Value


def is_data(x: object) -> bool:
    """Whether a formula can use this as a variable."""
    if x is MISSING or isinstance(x, type):
        return False
    return x is None or is_vector_like(x) or is_result(x) or as_table(x) is not None


def snapshot(x: Any) -> object:
    """A copy that later changes to `x` do not reach."""
    if callable(x) or isinstance(x, str | int | float):
        return x
    if isinstance(x, pd.Series | pd.DataFrame | np.ndarray | pd.api.extensions.ExtensionArray):
        return x.copy()
    if isinstance(x, list | tuple):
        return [snapshot(item) for item in x] if x and np.ndim(x[0]) else list(x)
    if table := as_table(x):
        return {name: snapshot(table[name]) for name in table.names}
    if hasattr(x, "__array__") and np.ndim(x):  # polars and Arrow may share a NumPy array's memory.
        return to_python(to_vector(x, "x"))
    return x


class _LeftOut:
    """Holds the place of a column that a pickle does not have. Reading it is an error."""

    def __repr__(self) -> str:
        return "<left out of the pickled fit>"


def only_columns(x: object, wanted: Collection[str]) -> object:
    """A frame or a dict with the values of these columns alone."""
    table, left_out = data_table(x), _LeftOut()
    columns = {name: table[name] if name in wanted else left_out for name in table.names}
    return columns if table.index is None else pd.DataFrame(columns, table.index)


def is_same(old: Value, new: Value) -> bool:
    """Whether a variable still holds what it did."""
    if isinstance(old, Record) and isinstance(new, Record):
        if isinstance(old, TableRecord):
            return all(is_same(old.field(name), new.field(name)) for name in list(old.fields_read))
        return True
    if old is None or new is None or isinstance(old, Record) or isinstance(new, Record):
        return old is new
    if isinstance(old, Coded) and isinstance(new, Coded):
        return list(old.levels) == list(new.levels) and np.array_equal(old.codes, new.codes)
    if isinstance(old, Coded) or isinstance(new, Coded):
        return False
    return np.array_equal(old.values, new.values, equal_nan=True)
