"""Where a formula's names get their values: the data first, then the caller's scope."""

from __future__ import annotations

import copy
from collections.abc import Callable
from functools import partial
from typing import Any, Self, TypeVar

import pandas as pd

from rlike.caller.origin import Origin
from rlike.caller.scope import MISSING, OutOfReach, Precedence, Scope, spellings
from rlike.caller.written import Written
from rlike.errors import ObjectNotFound, RlikeError, did_you_mean, listed
from rlike.formulas.records import FitRecord, Fitted, ResultRecord, TableRecord, is_result
from rlike.formulas.shared import SharedColumn
from rlike.formulas.snapshots import is_data, only_columns, snapshot
from rlike.formulas.user_functions import UserFunction
from rlike.printing.options import pairs_by_label
from rlike.sources.batches import as_batches
from rlike.sources.tables import Table, as_table, data_table
from rlike.values.from_python import is_vector_like, to_vector
from rlike.values.marks import has_invented_labels
from rlike.values.naming import counted_from_one
from rlike.values.pandas_columns import column_called
from rlike.values.vectors import Coded, Matrix, Time, Value, Vector


class Variables:
    """Looks names up, and keeps a copy of what each one held.

    Once `scope` is let go, this is a fit's snapshot of its data.
    """

    def __init__(self, data: object, scope: Scope | None) -> None:
        self.data = data
        self.scope = scope
        #: For a lazy frame, whose columns `table` only names.
        self.batches = as_batches(data)
        columns = dict.fromkeys(self.batches.names) if self.batches else data
        self.table = None if data is None else data_table(columns)
        #: The row labels that every Series is aligned on: the data's, or else the first seen.
        self.labels = self.table.index if self.table else None
        #: The columns of the data that were read.
        self.columns: dict[str, Vector] = {}
        #: Copies of the variables that were read from the scope.
        self.outside: dict[str, object] = {}
        self.functions: dict[str, UserFunction] = {}
        self._is_labelled = data is None or self.labels is not None
        self._is_numbered = has_invented_labels(data)
        #: The labels that Series of other lengths are aligned on.
        self._other_labels: dict[int, pd.Index[Any]] = {}
        self._time_units: dict[str, str] = {}
        #: The columns that are read in place, and not copied.
        self.shared: list[SharedColumn] = []
        #: The columns that were read of each frame in `outside`.
        self._fields: dict[str, set[str]] = {}
        #: What an earlier fit read, for names that can no longer be looked up.
        self._fallback: dict[str, object] = {}
        self._old_functions: dict[str, UserFunction] = {}
        #: Whether the formula brought its own origin, as `as_formula` gives it.
        self.is_formula_object = False
        self.is_unpickled = False
        # `detach` sets these.
        self.origin: Origin | None = None
        self.data_argument: Written | None = None
        #: The frame's other columns as they were at the fit, where keeping them is cheap.
        self.as_fitted: pd.DataFrame | dict[str, object] | None = None

    @property
    def row_labels(self) -> pd.Index[Any] | None:
        """The labels that results carry, unless the data has none."""
        return self.labels if self._is_labelled else None

    def labels_for(self, n_rows: int) -> pd.Index[Any]:
        """The labels of the variables of this length, or 1..n if they have none."""
        for labels in (self.row_labels, self._other_labels.get(n_rows)):
            if labels is not None and len(labels) == n_rows:
                return labels
        return counted_from_one(n_rows)

    def is_labelled(self, n_rows: int) -> bool:
        """Whether `labels_for` gives labels that the data came with."""
        if self.row_labels is not None and len(self.row_labels) == n_rows:
            return not self._is_numbered
        return n_rows in self._other_labels

    def value(self, name: str) -> Value:
        """The variable of this name."""
        if name in self.columns:
            return self.columns[name]
        table = self.table
        frame = table.source if table else None
        if table and isinstance(frame, pd.DataFrame) and not table.is_shareable:
            array = column_called(frame, name) if table.index is self.labels else None
            if array is not None:
                self.columns[name] = self._vector(array, name, copy=True)
                return self.columns[name]
        if table and name in table:
            return self._column(table, name)
        if name not in self.outside:
            self.outside[name] = self._from_scope(name)
        value = self.read(self.outside[name], name)
        if isinstance(value, TableRecord):
            value.fields_read = self._fields.setdefault(name, set())
        return value

    def _from_scope(self, name: str) -> object:
        try:
            found = self.scope.get(name) if self.scope else MISSING
        except OutOfReach:
            if name not in self._fallback:
                raise
            found = MISSING
        if is_data(found):
            return snapshot(found)
        if name in self._fallback:
            return self._fallback[name]
        raise self._not_found(name, found)

    def function(self, name: str, *, is_r_function: bool) -> Callable[..., Value] | None:
        """The user's function of this name, wrapped to take and return values."""
        known = self.functions.get(name)
        if not (known and known.function):
            known = known or self._old_functions.get(name)
            found = self.scope.function(name, own_only=is_r_function) if self.scope else None
            if known and not found:
                found = known.function or known.found_again(self.scope)
            if found is None and known:
                raise RlikeError(
                    f'could not find function "{name}": it did not pickle with the fit'
                )
            if found is None:
                return None
            known = self.functions[name] = copy.copy(known) or UserFunction(name, found)
            known.function = found
        return partial(known, self.read)

    def read(self, x: object, name: str) -> Value:
        """The value of an object that will not change, lined up with the other variables."""
        if x is None:
            return None
        if isinstance(x, Fitted):
            return FitRecord(x, name, self.read)
        if table := as_table(x):
            return TableRecord(table, name, self.read)
        if not is_vector_like(x) and is_result(x):
            return ResultRecord(x, name, self.read)
        return self._vector(self._aligned(x, name), name, copy=False)

    def _column(self, table: Table, name: str) -> Vector:
        if self.batches:
            raise RlikeError(
                f"'{name}' is a column of a lazy frame, which only lm and glm read in batches:"
                " collect() or compute() it first"
            )
        column = table[name]
        if table.index is None or table.index is not self.labels:
            self._is_labelled |= isinstance(column, pd.Series)
            column = self._aligned(column, name)
        if isinstance(column, pd.DataFrame):
            matrix = to_vector(column.to_numpy(), name)
            assert isinstance(matrix, Matrix)
            self.columns[name] = Matrix(matrix.values, tuple(map(str, column.columns)))
        elif table.is_shareable:
            self.columns[name] = self._in_place(column, name)
        else:
            self.columns[name] = self._vector(column, name, copy=True)
        return self.columns[name]

    def _in_place(self, column: object, name: str) -> Vector:
        vector = self._vector(column, name, copy=False)
        if isinstance(vector, Coded) or (
            vector.values.flags.owndata and vector.values.flags.writeable
        ):
            return vector
        if not vector.values.flags.c_contiguous:
            return self._vector(column, name, copy=True)
        self.shared.append(SharedColumn(name, vector.values, column))
        return vector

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
        if not pairs_by_label():
            # As in R, only a response that is no frame's column gives the rows its names.
            is_first = not self.columns and len(self.outside) == 1 and name in self.outside
            self.labels = x.index if is_first and self.data is None else self.labels
            return x
        if self.labels is None:
            self.labels = x.index
        labels = self.labels
        if len(x) != len(labels):
            labels = self._other_labels.setdefault(len(x), x.index)
        if x.index.equals(labels):
            return x
        positions = x.index.get_indexer(labels) if x.index.is_unique and labels.is_unique else None
        if positions is not None and positions.min() >= 0:
            return x.iloc[positions]
        cause = "repeated labels in another order"
        if positions is not None:
            cause = f"no row labelled {listed(labels[positions < 0])}"
        raise RlikeError(
            f"the index of '{name}' does not match the other variables': it has {cause}."
            " To pair the rows by position, pass its .to_numpy()"
        )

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

    def enter(self, origin: Origin) -> None:
        """Look names up where a formula was made, before trying the caller."""
        self.scope = self.scope and self.scope.within(origin, "origin")
        self.is_formula_object = True

    def detach(self, data_argument: Written | None = None) -> None:
        """Let go of the caller's scope, and remember where it was."""
        self.data_argument = data_argument
        self.as_fitted = self.table.spare_columns(len(self.columns)) if self.table else None
        self._let_go()

    def _let_go(self) -> None:
        if self.scope:
            self.origin = self.scope.origin()
        self.scope, self._fallback, self._old_functions = None, {}, {}

    @property
    def formula_origin(self) -> Origin | None:
        """The origin for a formula that leaves the fit, with the values that were read."""
        functions = {name: x.function for name, x in self.functions.items() if x.function}
        read = {k: x for name, x in (self.outside | functions).items() for k in spellings(name)}
        return self.origin and self.origin.keeping(read)

    def carried_to(self, other: Other) -> Other:
        """Give other data what was read from the scope, and where the formula was written."""
        other.scope = other.scope and other.scope.within(self.origin)
        other.outside, other._fields = dict(self.outside), copy.deepcopy(self._fields)
        other.functions, other._time_units = dict(self.functions), dict(self._time_units)
        if self.batches:
            other._time_units |= self.batches.time_units
        if other.batches and other.batches is not self.batches:
            other.batches.time_units = other._time_units
        return other

    def afresh(self, data: object, scope: Scope | None, precedence: Precedence) -> Variables:
        """Variables to read anew. One that can no longer be had keeps the value that was read."""
        known = [*self.outside, *self.functions]
        again = Variables(data, scope and scope.within(self.origin, precedence, known))
        again._fallback, again._fields = self.outside, copy.deepcopy(self._fields)
        again._old_functions, again.is_formula_object = self.functions, self.is_formula_object
        return again

    def __copy__(self) -> Self:
        same = object.__new__(type(self))
        vars(same).update(vars(self))
        return same

    def __deepcopy__(self, memo: object) -> Self:
        """A copy in this process may keep the data, which a pickle leaves behind."""
        return copy.copy(self)

    def __getstate__(self) -> dict[str, object]:
        """Only what was read."""
        for column in self.shared:
            column.check()
        names = None if self.table is None else [x for x in self.table.names if x in self.columns]
        data = None if names is None else dict.fromkeys([*names, *self.columns])
        outside = {
            name: only_columns(x, self._fields[name]) if name in self._fields else x
            for name, x in self.outside.items()
        }
        kept: dict[str, object] = {
            "data": data,
            "table": as_table(data),
            "outside": outside,
            "is_unpickled": True,
        }
        kept["origin"] = self.origin and self.origin.with_only(())
        return vars(self) | kept | {"shared": [], "as_fitted": None, "data_argument": None}


Other = TypeVar("Other", bound=Variables)
