"""Python's arrays and Series as R's vectors, and back."""

import datetime
import numbers
from decimal import Decimal
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rlike.arrays import Floats, is_within
from rlike.errors import RlikeError, listed
from rlike.printing.cells import label_items
from rlike.printing.numbers import as_character
from rlike.printing.python_values import array_lines
from rlike.values.carrier import Carrier
from rlike.values.dates import SECONDS
from rlike.values.layouts import plain_layout, shaped
from rlike.values.vectors import Coded, Factor, Logical, Matrix, Numeric, Text, Time, Vector

Array: TypeAlias = "NDArray[Any] | pd.api.extensions.ExtensionArray"

_LARGEST_EXACT = 2**53
_MOST_CACHED_LEVELS = 100
_SCALARS = (numbers.Real, Decimal, str, np.generic, datetime.date, datetime.timedelta)
_SEQUENCES = (*_SCALARS, list, tuple, range)
_ARROW_ENCODINGS = ("dictionary", "run_end_encoded", "string_view")
_NUMBER_KINDS = ("floating", "integer", "mixed-integer-float", "decimal", "integer-na")


def is_vector_like(x: object) -> bool:
    """Whether `to_vector` is the way to read this."""
    return _is_vector_type(type(x))  # type: ignore[arg-type]


@lru_cache(maxsize=256)
def _is_vector_type(kind: type) -> bool:
    return hasattr(kind, "__array__") or issubclass(kind, _SEQUENCES)


def to_vector(x: Any, name: str, *, copy: bool = True, time_unit: str | None = None) -> Vector:
    """The R vector or matrix with the values of `x`.

    Without `copy`, float64 data is shared. `time_unit` forces dates into "days" or "seconds".
    """
    if isinstance(x, Carrier):
        return from_carrier(x, name, copy=copy, time_unit=time_unit)
    array = _as_array(x)
    if not isinstance(array, np.ndarray):
        return _from_extension(array, name, time_unit)
    if array.ndim == 2:
        return _matrix(array, name, copy)
    if array.ndim > 2:
        raise RlikeError(f"invalid type (array of {array.ndim} dimensions) for variable '{name}'")
    return _from_array(array, name, copy, time_unit)


def _from_array(array: NDArray[Any], name: str, copy: bool, time_unit: str | None) -> Vector:
    match array.dtype.kind:
        case "f":
            return Numeric(array.astype(float, copy=copy))
        case "i" | "u":
            return _integers(array.astype(float), array)
        case "b":
            return Logical(array.astype(float))
        case "M" | "m":
            return _time(pd.Index(array), time_unit)
        case "O" | "U" | "T":
            return _from_objects(array.astype(object, copy=False), name, time_unit)
    raise RlikeError(f"invalid type ({array.dtype}) for variable '{name}'")


def from_carrier(x: Carrier, name: str, *, copy: bool, time_unit: str | None = None) -> Vector:
    """`to_vector` of an array that holds R's names and modes."""
    plain = x.view(np.ndarray)
    if plain.dtype.kind not in "fib" and x.mode == "character":
        cells: Vector = _text(plain.ravel("F"))
    elif plain.dtype.kind == "f" and plain.ndim == 2 and x.mode_with_na is None:
        cells = Matrix(plain.astype(float, copy=copy))
    else:
        if time_unit is None and plain.dtype.kind in "mM":
            time_unit = getattr(x, "unit", None)
        cells = _from_array(plain if plain.ndim == 1 else plain.ravel("F"), name, copy, time_unit)
    if x.mode_with_na is not None and isinstance(cells, Numeric):
        cells = (
            Logical(cells.values)
            if x.mode == "logical"
            else Numeric(cells.values, x.mode == "integer")
        )
    layout = x.layout
    if layout is None:
        is_shaped = x.ndim < 2 or isinstance(cells, Matrix)
        return cells if is_shaped else shaped(cells, plain_layout(x.shape))
    is_vector = x.ndim == 1 and layout.titles is None and not layout.is_table
    if is_vector:
        return cells.named(layout.dimnames[0])
    return shaped(cells, layout._replace(titles=None) if layout.titles == () else layout)


def _integers(values: Floats, given: Any) -> Numeric:
    vector = Numeric(values, integer=True)
    if not is_within(values, _LARGEST_EXACT) and (np.abs(values) >= _LARGEST_EXACT).any():
        is_plain = type(given) is np.ndarray and given.dtype != object
        vector.exact = np.array(given, dtype=None if is_plain else object)
        if not is_plain:
            vector.exact[np.isnan(values)] = None
    return vector


def _as_array(x: Any) -> Array:
    if type(x) is np.ndarray and x.ndim:
        return x
    if isinstance(x, pd.Series | pd.Index):
        return x.to_numpy() if isinstance(x.dtype, np.dtype) else x.array
    if isinstance(x, pd.api.extensions.ExtensionArray):
        return np.asarray(x) if isinstance(x, pd.arrays.NumpyExtensionArray) and _is_plain(x) else x
    if isinstance(x, np.ma.MaskedArray):
        if x.dtype.kind in "mM":
            return np.asarray(x.filled(np.array(["NaT"], x.dtype)[0]))
        return np.array(x.tolist(), dtype=object)  # Masked values become None.
    if isinstance(x, range | np.ndarray | np.generic) or (type(x) in (int, float) and x == x):
        return np.atleast_1d(np.asarray(x))
    if isinstance(x, (*_SCALARS, list, tuple)):
        return np.array(x, dtype=object, ndmin=1)  # NumPy would turn [1, "a"] into text.
    from rlike.values.foreign import foreign_array

    return foreign_array(x)


def _is_plain(x: pd.api.extensions.ExtensionArray) -> bool:
    return not isinstance(x, pd.arrays.StringArray)


def _from_extension(array: Any, name: str, time_unit: str | None) -> Vector:
    if isinstance(array, pd.Categorical):
        levels = _level_names(array.categories, name)
        own = array.categories.name
        contrasts = (
            own.contrasts if isinstance(own, OwnContrasts) and own.levels == levels else None
        )
        return Factor(array.codes.astype(np.intp), levels, bool(array.ordered), contrasts)
    dtype = array.dtype
    if isinstance(dtype, pd.ArrowDtype) and str(dtype).startswith(_ARROW_ENCODINGS):
        return to_vector(array.__arrow_array__(), name, time_unit=time_unit)
    if dtype.kind in "fiub":
        values = np.array(array.to_numpy(dtype=float, na_value=np.nan))
        if dtype.kind in "iu":
            return _integers(values, array)
        return Logical(values) if dtype.kind == "b" else Numeric(values)
    if dtype.kind in "Mm":
        convert = pd.DatetimeIndex if dtype.kind == "M" else pd.TimedeltaIndex
        return _time(convert(array), time_unit)
    if dtype.type is str:
        return _text(array)
    return _from_objects(np.asarray(array, dtype=object), name, time_unit)


def _from_objects(array: NDArray[np.object_], name: str, time_unit: str | None) -> Vector:
    kind = pd.api.types.infer_dtype(array, skipna=True)
    if kind == "string":
        return _text(array)
    present = ~pd.isna(array)
    found = array[present]
    kind = pd.api.types.infer_dtype(found)
    if kind == "string":
        return _text(array)
    if kind in ("date", "datetime", "datetime64"):
        if any(getattr(x, "tzinfo", None) for x in found):
            return _time(pd.to_datetime(array.tolist(), utc=True), time_unit)
        stamps = np.full(len(array), "NaT", "M8[us]")  # pandas 2 would stop at the year 2262.
        stamps[present] = found
        return _time(pd.Index(stamps), time_unit)
    if kind in ("timedelta", "timedelta64"):
        return _time(pd.to_timedelta(array), time_unit)
    if kind not in (*_NUMBER_KINDS, "boolean", "empty"):
        examples = {type(x): x for x in found}
        if bool in examples or not all(issubclass(t, numbers.Real | Decimal) for t in examples):
            what = "mixes types" if len(examples) > 1 else "is not of numbers, text or dates"
            shown = listed(f"{x!r:.40} ({t.__name__})" for t, x in examples.items())
            raise RlikeError(f"invalid type (list) for variable '{name}': it {what}: {shown}")
    values = np.full(len(array), np.nan)
    try:
        values[present] = found.astype(float)
    except OverflowError:
        raise RlikeError(f"'{name}' holds a whole number too large for a double") from None
    if kind == "integer":
        return _integers(values, array)
    return Logical(values) if kind in ("boolean", "empty") else Numeric(values)


def _text(array: Any) -> Text:
    codes, strings = pd.factorize(array)
    return Text(codes, strings.tolist())


def _level_names(categories: "pd.Index[Any]", name: str) -> tuple[str, ...]:
    names = tuple(map(_level_name, label_items(categories)))
    if len(set(names)) < len(names):
        raise RlikeError(f"factor level is duplicated: two categories of '{name}' read the same")
    return names


def _level_name(category: object) -> str:
    if isinstance(category, str):
        return category
    if isinstance(category, bool):
        return "TRUE" if category else "FALSE"
    if isinstance(category, float):
        is_code = category.is_integer() and abs(category) < 2**31
        return str(int(category)) if is_code else as_character(category)
    return str(category).removesuffix(" 00:00:00")


def _time(index: "pd.Index[Any]", unit: str | None) -> Time:
    """Calendar dates count days, as R's Date does, and times count seconds, as POSIXct does."""
    is_aware = False
    if isinstance(index, pd.DatetimeIndex) and index.tz is not None:
        index, is_aware = index.tz_convert(None), True
    stamps = index.to_numpy()
    is_duration = stamps.dtype.kind == "m"
    elapsed = stamps if is_duration else stamps - np.datetime64(0, "s")
    seconds: Floats = elapsed / np.timedelta64(1, "s")
    is_calendar = not is_aware and not (np.fmod(seconds, SECONDS["days"]) ** 2 > 0).any()
    unit = unit or ("days" if is_calendar else "seconds")
    return Time(seconds / SECONDS[unit], unit, is_duration)


def _matrix(array: NDArray[Any], name: str, copy: bool) -> Matrix:
    if array.dtype.kind in "fiub":
        return Matrix(array.astype(float, copy=copy))
    cells = to_vector(array.ravel(), name)
    if not isinstance(cells, Numeric | Logical):
        raise RlikeError(f"invalid type for variable '{name}': a matrix must hold numbers")
    return Matrix(cells.values.reshape(array.shape))


class OwnContrasts:
    """A factor's contrasts. As the name of its categories, they go wherever pandas takes it."""

    def __init__(self, levels: tuple[str, ...], contrasts: str | Matrix) -> None:
        self.levels, self.contrasts = levels, contrasts

    def __repr__(self) -> str:
        return "contrasts"

    def lines(self) -> list[str]:
        """The attribute, as R prints it under the factor."""
        if isinstance(own := self.contrasts, str):
            return ['attr(,"contrasts")', f"[1] {own}"]
        is_numbered = all(name == str(j) for j, name in enumerate(own.column_names or (), 1))
        names = [self.levels, None if is_numbered else own.column_names]
        return ['attr(,"contrasts")', *array_lines(own.values, None, None, names)]


def categorical_type(factor: Factor) -> pd.CategoricalDtype:
    """The pandas type that holds a factor's levels, order and contrasts."""
    levels = tuple(factor.levels)
    if factor.contrasts is None and not factor.has_na_level and len(levels) <= _MOST_CACHED_LEVELS:
        return _plain_type(levels, factor.ordered)
    own = None if factor.contrasts is None else OwnContrasts(levels, factor.contrasts)
    index = pd.Index(list(levels), dtype=object if factor.has_na_level else str, name=own)
    return pd.CategoricalDtype(index, factor.ordered)


@lru_cache(maxsize=64)
def _plain_type(levels: tuple[str, ...], ordered: bool) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(pd.Index(list(levels), dtype=str), ordered)


def to_python(vector: Vector) -> Array:
    """A fresh array of the values, as a pandas column would hold them."""
    if isinstance(vector, Factor):
        return pd.Categorical.from_codes(vector.codes.copy(), dtype=categorical_type(vector))
    if isinstance(vector, Coded):
        return np.array([*vector.levels, None], dtype=object)[vector.codes]
    values = vector.values
    if isinstance(vector, Time):
        microseconds = values * (1e6 * SECONDS[vector.unit])
        return microseconds.round().astype("m8[us]" if vector.is_duration else "M8[us]")
    if isinstance(vector, Logical):
        truth, is_missing = values == 1, np.isnan(values)
        return pd.arrays.BooleanArray(truth, is_missing) if is_missing.any() else truth
    return values.copy()
