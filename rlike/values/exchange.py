"""Any Python object as R's value, and back. What comes back shares nothing that can change."""

from __future__ import annotations

import datetime
import math
import numbers
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pandas as pd

from rlike.arrays import is_within, quiet
from rlike.printing.tibble import is_tibble
from rlike.syntax.reading import LARGEST_INTEGER
from rlike.values import array, marks, operators, records
from rlike.values.carrier import MISSING_NUMBER, NA, Carrier
from rlike.values.coerce import as_vector, flatten
from rlike.values.dates import SECONDS
from rlike.values.from_python import (
    Array,
    categorical_type,
    from_carrier,
    is_vector_like,
    to_python,
    to_vector,
)
from rlike.values.layouts import layout_of, plain_layout, shaped
from rlike.values.naming import as_names, name_tuple, text_index
from rlike.values.pandas_columns import column_at, column_called
from rlike.values.vectors import (
    Coded,
    Factor,
    Layout,
    Logical,
    LogicalMatrix,
    Matrix,
    Numbers,
    Numeric,
    Record,
    Text,
    Time,
    Value,
    Vector,
)

_SCALARS = (float, int, str, np.generic, numbers.Number, datetime.date, datetime.timedelta)
_VALUES = (Numeric, Logical, Matrix, Text, Factor, Time, Record)
_VECTORS = (Numbers, Coded)
_ITEMS = (Numeric, Logical, Text)
_FIRST = np.zeros(1, dtype=np.intp)


@lru_cache(maxsize=256)
def _is_scalar_type(kind: type) -> bool:
    return issubclass(kind, _SCALARS)


def are_scalars(objects: Iterable[object]) -> bool:
    """Whether each is one number, string or date, and not an array of one."""
    return all(map(_is_scalar_type, map(type, objects)))


def is_operand(x: object) -> bool:
    """Whether R's operators take this."""
    return is_vector_like(x) or x is None or x is pd.NA or are_scalars([x])


def operated(symbol: str, *operands: object) -> Any:
    """One of R's operators on Python's objects."""
    with quiet():
        return answer(operators.operate(symbol, *map(to_value, operands)), operands)


def to_value(x: object, name: str = "x") -> Value:
    """R's counterpart of `x`, which may share its memory. A value is returned as it is."""
    if isinstance(x, Carrier):
        return from_carrier(x, name, copy=False)
    if x is NA or x is pd.NA:
        return Logical(np.array([np.nan]))
    if isinstance(x, bool):
        return Logical(np.array([float(x)]))
    if isinstance(x, float) or (isinstance(x, int) and abs(x) <= LARGEST_INTEGER):
        return Numeric(np.array([x], dtype=float), isinstance(x, int))
    if isinstance(x, str):
        return Text(_FIRST, [x])
    if x is None or isinstance(x, _VALUES):
        return x
    if isinstance(x, np.ndarray) and x.dtype.names is None:
        if x.ndim > 1:
            return shaped(_cells(x.ravel("F"), name), plain_layout(x.shape))
        return _cells(x, name)
    if isinstance(x, pd.Series):
        vector = _cells(x, name).named(x.index)
        vector.is_column = x.name is not None or getattr(x.index, "start", None) == 0
        return vector
    if isinstance(x, pd.DataFrame):
        return _from_pandas(x)
    return _from_others(x, name)


def _from_others(x: object, name: str) -> Value:
    if isinstance(x, array.RFactor):
        return _cells(x, name).named(x.element_names)
    if isinstance(x, array.RList):
        return records.List(x._items, x._names, x._grid)
    if type(x) in (list, tuple) or isinstance(x, dict):
        items = list(x.values() if isinstance(x, Mapping) else x)  # type: ignore[call-overload]
        names = as_names(x) if isinstance(x, Mapping) else None
        if _is_one_type(items):
            return to_vector(items, name).named(names)
        return records.List(items, names)
    if isinstance(x, np.ndarray) and x.dtype.names:
        return _from_columns({field: x[field] for field in x.dtype.names})
    if hasattr(type(x), "schema"):  # Spares ordinary values the import of narwhals.
        from rlike.values.foreign import foreign_columns

        if (columns := foreign_columns(x)) is not None:
            return _from_columns(columns)
    is_result = isinstance(x, tuple)
    return _cells(x, name) if is_vector_like(x) and not is_result else records.Opaque(x)


def _is_one_type(items: list[Any]) -> bool:
    """Whether a Python list is a vector. One that holds arrays, or text and numbers, is a list."""
    kinds = set(map(type, items)) - {type(None), type(pd.NA), type(NA)}
    if not all(map(_is_scalar_type, kinds)):
        return False
    if len(set(map(_family, kinds))) < 2:
        return True
    return len({_family(type(x)) for x in items if not pd.isna(x)}) < 2


def _family(kind: type) -> str:
    return "text" if issubclass(kind, str) else "truth" if kind in (bool, np.bool_) else "number"


def _cells(x: object, name: str) -> Vector:
    vector = to_vector(x, name, copy=False)
    if isinstance(vector, Numeric) and not (vector.integer or is_within(vector.values)):
        # pandas stores integers as floats once one is missing, where R keeps them integers.
        gaps = np.isnan(vector.values)
        if 0 < np.count_nonzero(gaps) < len(gaps):
            present = vector.values[~gaps]
            is_whole = (present == np.rint(present)) & (np.abs(present) <= LARGEST_INTEGER)
            vector.integer = bool(is_whole.all())
    return vector


def _from_columns(columns: Mapping[str, object]) -> Value:
    vectors = [_cells(column, name) for name, column in columns.items()]
    return records.Frame.of(list(columns), vectors)


def _from_pandas(frame: pd.DataFrame) -> Value:
    if (cells := marks.matrix_cells(frame)) is not None:
        layout = Layout(cells.shape, marks.matrix_names(frame))
        return shaped(to_vector(cells.ravel("F"), "x", copy=False), layout)
    names = name_tuple(frame.columns) or ()
    columns = [records.Column(partial(column_at, frame, j), name) for j, name in enumerate(names)]
    value = records.Frame(names, columns, len(frame), frame.index, marks.has_invented_labels(frame))
    value.origin, value.is_tibble = frame, is_tibble(frame)
    if value.is_tibble and frame.index.equals(pd.RangeIndex(len(frame))):
        value.labels, value.is_numbered = None, True
    return value


def column_named(x: object, name: str) -> Vector | None:
    """A data frame's one column of just this name, without looking at the others, or None."""
    if not isinstance(x, pd.DataFrame) or marks.matrix_cells(x) is not None:
        return None
    column = column_called(x, name)
    return None if column is None else as_vector(to_value(column, name))


def answer(result: object, arguments: tuple[object, ...]) -> Any:
    """`to_user`, except that a result whose rows are still a Series' own is a Series."""
    names = result.names if isinstance(result, _VECTORS) and not result.layout else None
    if names is not None:
        for argument in arguments:
            if isinstance(argument, pd.Series) and argument.index is names:
                return as_series(result, argument)  # type: ignore[arg-type]
    return to_user(result)


def in_class_of(result: Any, operands: Sequence[object]) -> Any:
    """What arithmetic made of its operands. A log-likelihood or a summary keeps its class in R."""
    if result is MISSING_NUMBER and all(x == x for x in operands if isinstance(x, float)):
        return math.nan  # Nothing was missing, as in 0 / 0.
    for x in operands:
        if type(x) is not float and isinstance(x, (float, dict)) and hasattr(x, "with_numbers"):
            numbers = np.array(result, ndmin=1)
            if numbers.dtype == float and len(numbers) == (len(x) if isinstance(x, dict) else 1):
                return x.with_numbers(lambda old: numbers[: len(old)])  # noqa: B023
    return result


def as_series(vector: Vector, like: pd.Series[Any]) -> pd.Series[Any]:
    """A result for each row of a Series, on its index."""
    return pd.Series(as_column(vector), like.index, name=like.name, copy=False)


def to_user(value: object) -> Any:
    """The Python object for a value: an RArray, RFactor, RList, DataFrame or None."""
    if isinstance(value, Factor):
        return _factor(value)
    if isinstance(value, _VECTORS):
        return _array(value)  # type: ignore[arg-type]
    if isinstance(value, records.List):
        return array.RList(value.items, value.tags, value.grid)
    if isinstance(value, records.Frame):
        return _frame(value)
    return value.source if isinstance(value, Record) else value


def to_item(value: object) -> Any:
    """`to_user`, except that one element with no name is a Python scalar."""
    if not isinstance(value, _ITEMS) or len(value) != 1:
        return to_user(value)
    if value.names is not None or value.layout is not None:
        return to_user(value)
    if isinstance(value, Text):
        code = value.codes[0]
        return value.levels[code] if code >= 0 else to_user(value)
    number = value.values.item()
    if isinstance(value, Logical):
        return bool(number) if number == number else NA
    if number != number:
        return MISSING_NUMBER
    if value.exact is not None:
        return int(value.exact[0])
    return int(number) if value.integer and number.is_integer() else number


def as_item(x: Any) -> Any:
    """A value or a Python object as a list holds it and hands it out: shared with nothing."""
    if isinstance(x, _VALUES):
        return to_item(x)
    if isinstance(x, array.RList | array.RFactor | pd.Series):
        return to_user(to_value(x))
    is_data = isinstance(x, np.ndarray) or type(x) in (pd.DataFrame, list, dict)
    return x.copy() if is_data else x


def _plain(vector: Vector) -> tuple[Any, str | None]:
    """A fresh NumPy array of the elements, and their mode if floats have to stand in for it."""
    if isinstance(vector, (Coded, Time)):
        return to_python(vector), None
    values = vector.values
    is_logical = isinstance(vector, (Logical, LogicalMatrix))
    if not (is_logical or vector.integer):  # type: ignore[union-attr]
        return values.copy("K"), None
    if isinstance(vector, Numeric) and vector.exact is not None:
        return vector.exact.copy(), None
    if is_within(values, 2.0**63) or (np.abs(values) < 2.0**63).all():
        return values.astype(bool if is_logical else np.int64), None
    return values.copy("K"), "logical" if is_logical else "integer"


def _array(vector: Vector) -> array.RArray:
    plain, mode = _plain(vector)
    layout = layout_of(vector)
    if layout is None:
        layout = None if vector.names is None else Layout(plain.shape, (vector.names,))
    elif len(layout.dim) == 1:
        layout = layout._replace(titles=layout.titles or ())  # None would make it a vector.
    elif not isinstance(vector, Matrix):
        plain = plain.reshape(layout.dim, order="F")
    if isinstance(vector, Time):
        times: array.Times = plain.view(array.Times)
        times.unit = vector.unit
        return times.carrying(layout)
    result: array.RArray = plain.view(array.RArray)
    if isinstance(vector, Matrix) and vector.attributes:
        result.attributes = {name: to_user(x) for name, x in vector.attributes.items()}
    return result.carrying(layout, mode)


def _factor(factor: Factor) -> array.RFactor:
    result: Any = array.RFactor.from_codes(
        factor.codes.copy(), dtype=categorical_type(factor), validate=False
    )
    result.element_names = factor.names
    return result  # type: ignore[no-any-return]


def as_column(value: Value) -> Array:
    """A fresh array of the elements, as a pandas column holds them."""
    vector = flatten(value)
    if isinstance(vector, Time):
        vector = _in_a_unit_of_pandas(vector)
    return to_python(vector) if isinstance(vector, Logical | Factor) else _plain(vector)[0]


def _in_a_unit_of_pandas(x: Time) -> Time | Numeric:
    """A column has no unit: it is read as days if they are all whole, and else as seconds."""
    if x.unit == "days" and not x.is_duration:
        return x.with_values(np.floor(x.values))
    are_days = not (x.values * SECONDS[x.unit] % SECONDS["days"] > 0).any()
    is_kept = not x.is_duration or x.unit == ("days" if are_days else "seconds")
    return x if is_kept else Numeric(x.values)


def _frame(frame: records.Frame) -> pd.DataFrame:
    if isinstance(frame, records.PickedRows) and (taken := frame.taken_by_pandas()) is not None:
        return taken
    held = [column.held for column in frame.columns]
    rows, names = frame.row_names.view(), text_index(frame.names)
    if held and all(type(x) is Numeric and not x.integer for x in held):
        block = np.array([x.values for x in held]).T  # pandas is quickest with one block.
        result = pd.DataFrame(block, rows, names, copy=False)
    else:
        arrays = (as_column(x) if isinstance(x, _VALUES) else x.copy() for x in held)
        result = pd.DataFrame(dict(enumerate(arrays)), rows, copy=False)
        result.columns = names
    if frame.is_tibble:
        marks.mark_tibble(result)
    return marks.mark_invented(result) if frame.is_numbered else result
