"""Where a formula's names get their values: the data first, then the caller's scope."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import ObjectNotFound, RlikeError, did_you_mean, listed
from rlike.formulas.columns import is_vector_like, to_python, to_vector
from rlike.formulas.language.values import Coded, Matrix, Numeric, Record, Time, Value, Vector
from rlike.formulas.records import FitRecord, Fitted, TableRecord
from rlike.formulas.scope import MISSING, Scope
from rlike.formulas.tables import Table, as_table, data_table, is_shareable


class Variables:
    """Looks names up, and keeps a copy of what each one held.

    Once `scope` is let go, this is a fit's snapshot of its data.
    """

    def __init__(self, data: object, scope: Scope | None) -> None:
        self.data = data
        self.scope = scope
        self.table = None if data is None else data_table(data)
        #: The row labels that every Series is aligned on: the data's, or else the first seen.
        self.labels = self.table.index if self.table else None
        #: The columns of the data that were read.
        self.columns: dict[str, Vector] = {}
        #: Copies of the variables that were read from the scope.
        self.outside: dict[str, object] = {}
        self.functions: dict[str, Callable[..., object]] = {}
        self._is_labelled = data is None or self.labels is not None
        self._time_units: dict[str, str] = {}
        # pandas copies on write only while it can see that a view is held.
        self._views: list[object] = []

    @property
    def row_labels(self) -> pd.Index[Any] | None:
        """The labels that results carry, unless the data has none."""
        return self.labels if self._is_labelled else None

    def value(self, name: str) -> Value:
        """The variable of this name."""
        if name in self.columns:
            return self.columns[name]
        table = self.table
        if table and table.index is self.labels and not table.is_shareable:
            array = table.array(name)
            if array is not None:
                self.columns[name] = self._vector(array, name, copy=True)
                return self.columns[name]
        if table and name in table:
            return self._column(table, name)
        if name not in self.outside:
            found = self.scope.get(name) if self.scope else MISSING
            if found is MISSING or not _is_data(found):
                raise self._not_found(name, found)
            self.outside[name] = snapshot(found)
        return self.read(self.outside[name], name)

    def function(self, name: str, *, is_r_function: bool) -> Callable[..., Value] | None:
        """The user's function of this name, wrapped to take and return values."""
        if name not in self.functions:
            found = self.scope.function(name, own_only=is_r_function) if self.scope else None
            if found is None:
                return None
            self.functions[name] = found
        return partial(self._call, name)

    def read(self, x: object, name: str) -> Value:
        """The value of an object that will not change, lined up with the other variables."""
        if x is None:
            return None
        if isinstance(x, Fitted):
            return FitRecord(x, name, self.read)
        if table := as_table(x):
            return TableRecord(table, name, self.read)
        return self._vector(self._aligned(x, name), name, copy=False)

    def _column(self, table: Table, name: str) -> Vector:
        column = table[name]
        if table.index is None or table.index is not self.labels:
            self._is_labelled |= isinstance(column, pd.Series)
            column = self._aligned(column, name)
        if table.is_shareable:
            self._views.append(column)
        if isinstance(column, pd.DataFrame):
            matrix = to_vector(column.to_numpy(), name)
            assert isinstance(matrix, Matrix)
            self.columns[name] = Matrix(matrix.values, tuple(map(str, column.columns)))
        else:
            self.columns[name] = self._vector(column, name, copy=not table.is_shareable)
        return self.columns[name]

    def _vector(self, x: object, name: str, *, copy: bool) -> Vector:
        if not is_vector_like(x):
            raise RlikeError(f"invalid type ({type(x).__name__}) for variable '{name}'")
        vector = to_vector(x, name, copy=copy, time_unit=self._time_units.get(name))
        if isinstance(vector, Time):
            self._time_units[name] = vector.unit
        return vector

    def _aligned(self, x: object, name: str) -> object:
        """A Series in the order of the other rows. Pairing by position would be silently wrong."""
        if not isinstance(x, pd.Series | pd.DataFrame):
            return x
        if self.labels is None or (self.data is None and len(self.labels) < len(x)):
            self.labels = x.index
        if len(x) != len(self.labels) or x.index.equals(self.labels):
            return x
        is_unique = x.index.is_unique and self.labels.is_unique
        positions = x.index.get_indexer(self.labels) if is_unique else None
        if positions is not None and positions.min() >= 0:
            return x.iloc[positions]
        cause = "repeated labels in another order"
        if positions is not None:
            cause = f"no row labelled {listed(self.labels[positions < 0])}"
        raise RlikeError(
            f"the index of '{name}' does not match the other variables': it has {cause}."
            " To pair the rows by position, pass its .to_numpy()"
        )

    def _call(self, name: str, /, *arguments: Value, **keywords: Value) -> Value:
        named = {key.replace(".", "_"): _for_python(value) for key, value in keywords.items()}
        result = self.functions[name](*map(_for_python, arguments), **named)
        is_positional = isinstance(result, pd.Series | pd.DataFrame) and not any(
            isinstance(value, Record) for value in (*arguments, *keywords.values())
        )
        if is_positional and isinstance(getattr(result, "index", None), pd.RangeIndex):
            # The function saw bare arrays, so a default index means their positions.
            result = result.array if isinstance(result, pd.Series) else result
            if isinstance(result, pd.DataFrame):
                return Matrix(result.to_numpy(float, copy=True), tuple(map(str, result.columns)))
        if not _is_data(result) or result is None:
            raise RlikeError(f"invalid type ({type(result).__name__}) returned by {name}()")
        return self.read(snapshot(result), f"{name}()")

    def _not_found(self, name: str, found: object) -> ObjectNotFound:
        known = [
            *(self.table.names if self.table else ()),
            *(self.scope.names() if self.scope else ()),
        ]
        hint = did_you_mean(name, [other for other in known if other != name])
        if not hint and found is not MISSING and not callable(found):
            hint = f": the caller's '{name}' is a {type(found).__name__}, not data"
        if not hint and self.table:
            hint = f"; the data has {listed(self.table.names, 12) or 'no columns'}"
        return ObjectNotFound(f"object '{name}' not found{hint}")

    def detach(self) -> None:
        """Let go of the caller's scope."""
        self.scope = None

    def resumed(self, scope: Scope | None, afresh: Collection[str] = ()) -> Variables:
        """These variables again, with the data and `scope` to supply those not yet read."""
        again = self.on(self.data, scope, afresh)
        again.columns, again._views = dict(self.columns), list(self._views)
        again._time_units = dict(self._time_units)
        again.labels, again._is_labelled = self.labels, self._is_labelled
        return again

    def on(self, data: object, scope: Scope | None, afresh: Collection[str] = ()) -> Variables:
        """Other data, with what was read from the scope unless it is named in `afresh`."""
        other = Variables(data, scope)
        stale = {name for name in afresh if scope and _is_data(scope.get(name))}
        other.outside = {name: x for name, x in self.outside.items() if name not in stale}
        other.functions = dict(self.functions)
        return other

    def for_prediction(self, newdata: object, n_rows: int, scope: Scope | None) -> Variables:
        """New rows. Of a fit to `n_rows` rows, only the constants carry over."""
        new = _NewVariables(data_table(newdata, "newdata").source, scope)
        new.functions, new._time_units = dict(self.functions), self._time_units.copy()
        new.outside = {k: x for k, x in self.outside.items() if _length(x) < max(n_rows, 2)}
        return new

    def changed(self, scope: Scope) -> list[str]:
        """The variables that now hold other values than they did, in the data or in `scope`."""
        now = Variables(self.data, scope)
        now._time_units = dict(self._time_units)
        changed = []
        for name in (*self.columns, *self.outside):
            try:
                if not _is_same(self.value(name), now.value(name)):
                    changed.append(name)
            except RlikeError:
                continue  # Out of scope here, which is no change.
        return changed

    def __getstate__(self) -> dict[str, object]:
        """Lambdas do not pickle, so they are looked up again where they are next needed."""
        functions = {name: f for name, f in self.functions.items() if _pickles(f)}
        return {**vars(self), "functions": functions, "_views": []}


class _NewVariables(Variables):
    """Never falls back on the rows that the model was fitted to, nor on any in the scope."""

    def value(self, name: str) -> Value:
        assert self.table
        if name not in self.table and name not in self.outside:
            hint = did_you_mean(name, self.table.names)
            if self.scope and as_table(self.scope.get(name)):
                hint = f'. Write the formula without "{name}$", and fit with data={name}'
            raise ObjectNotFound(f"object '{name}' not found: 'newdata' has no such column{hint}")
        return super().value(name)


def snapshot(x: Any) -> object:
    """A copy that later changes to `x` do not reach."""
    if isinstance(x, pd.Series | pd.DataFrame):
        return x.copy(deep=not is_shareable(x))
    if isinstance(x, np.ndarray | pd.api.extensions.ExtensionArray):
        return x.copy()
    if isinstance(x, list | tuple):
        return [snapshot(item) for item in x] if x and np.ndim(x[0]) else list(x)
    if table := as_table(x):
        return {name: snapshot(table[name]) for name in table.names}
    if hasattr(x, "__array__") and np.ndim(x):  # polars and Arrow may share a NumPy array's memory.
        return to_python(to_vector(x, "x"))
    return x


def _is_data(x: object) -> bool:
    if x is MISSING or isinstance(x, type):
        return False
    return x is None or isinstance(x, Fitted) or is_vector_like(x) or as_table(x) is not None


def _length(x: object) -> float:
    if isinstance(x, Mapping):
        return max(map(_length, x.values()), default=0)
    if isinstance(x, Fitted):
        return np.inf
    return len(x) if np.ndim(x) else 1  # type: ignore[arg-type]


def _for_python(value: Value) -> object:
    if value is None or isinstance(value, Record):
        return value and snapshot(value.source)
    array = to_python(value)
    if array.shape != (1,) or not isinstance(array, np.ndarray):
        return array
    scalar = array.item()
    return int(scalar) if isinstance(value, Numeric) and scalar.is_integer() else scalar


def _is_same(old: Value, new: Value) -> bool:
    if isinstance(old, Record) and isinstance(new, Record):
        if isinstance(old.source, pd.DataFrame):
            return all(_is_same(old.field(name), new.field(name)) for name in old.names)
        return True
    if old is None or new is None or isinstance(old, Record) or isinstance(new, Record):
        return old is new
    if isinstance(old, Coded) and isinstance(new, Coded):
        return old.levels == new.levels and np.array_equal(old.codes, new.codes)
    if isinstance(old, Coded) or isinstance(new, Coded):
        return False
    return np.array_equal(old.values, new.values, equal_nan=True)


def _pickles(function: object) -> bool:
    try:
        pickle.dumps(function)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True
