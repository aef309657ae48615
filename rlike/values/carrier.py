"""How a NumPy array holds R's names and NA, and keeps them true under NumPy's own operations."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from rlike.errors import RlikeError
from rlike.printing.cells import mode_of_array
from rlike.values.naming import as_names, name_list
from rlike.values.vectors import Layout


class _LogicalNA(float):
    def __repr__(self) -> str:
        return "NA"

    def __bool__(self) -> bool:
        raise RlikeError(
            "missing value where TRUE/FALSE needed: unlike & and |, `and` and `or` stop at NA"
        )

    def __reduce__(self) -> str:
        return "NA"


#: R's `NA`: a NaN that takes the type of what it joins. Any other NaN is a missing number.
NA: float = _LogicalNA("nan")


class _MissingNumber(float):
    def __repr__(self) -> str:
        return "NA"


#: A missing number that stands alone. It is NaN in every way, but prints as R's does.
MISSING_NUMBER: float = _MissingNumber("nan")


class Carrier(np.ndarray[Any, np.dtype[Any]]):
    """An array with names. An operation that might move its elements leaves the names behind."""

    _layout: Layout | None = None
    #: "logical" or "integer", where floats stand in for those so that they can hold NA.
    mode_with_na: str | None = None

    def __new__(
        cls,
        values: ArrayLike,
        names: Iterable[Any] | None = None,
        columns: Iterable[Any] | None = None,
    ) -> Self:
        plain = np.array(values, ndmin=1)
        array = (plain.astype(object) if plain.dtype.kind == "U" else plain).view(cls)
        if names is not None or columns is not None:
            dimnames = (as_names(names), as_names(columns))[: 1 if columns is None else 2]
            dimnames += (None,) * (array.ndim - len(dimnames))
            counts = [None if each is None else len(each) for each in dimnames]
            if len(counts) > array.ndim or any(
                count not in (None, size) for count, size in zip(counts, array.shape, strict=True)
            ):
                raise RlikeError(f"the names do not fit an array of shape {array.shape}")
            array._layout = Layout(array.shape, dimnames)
        return array

    def carrying(self, layout: Layout | None, mode_with_na: str | None = None) -> Self:
        """This array, after giving it R's attributes."""
        self._layout, self.mode_with_na = layout, mode_with_na
        return self

    @property
    def layout(self) -> Layout | None:
        """The names in every dimension."""
        layout = self._layout
        return layout if layout is None or layout.dim == self.shape else None

    @property
    def names(self) -> list[str | None] | None:
        """The names of a vector's elements or of a matrix's rows, or None."""
        return self._names_along(0)

    @property
    def columns(self) -> list[str | None] | None:
        """The names of a matrix's columns, or None."""
        return self._names_along(1) if self.ndim > 1 else None

    def _names_along(self, axis: int) -> list[str | None] | None:
        names = self.layout.dimnames[axis] if self.layout else None
        return None if names is None else name_list(names)

    @property
    def mode(self) -> str:
        """R's type: "logical", "integer", "numeric" or "character"."""
        if self.mode_with_na is None:
            return mode_of_array(self.view(np.ndarray))
        # NumPy's own assignment may have put in what the mode cannot hold.
        plain = self.view(np.ndarray)
        held = np.rint(plain.clip(0, 1) if self.mode_with_na == "logical" else plain)
        return "numeric" if ((held != plain) & (plain == plain)).any() else self.mode_with_na

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str) and self.ndim == 1:
            if key not in (names := self.names or []):
                raise KeyError(key)
            key = names.index(key)
        part = super().__getitem__(key)
        if isinstance(part, Carrier):
            layout = self.layout and _layout_of_part(self.layout, key, part.shape)
            part.carrying(layout, self.mode_with_na)
        return part

    def __iter__(self) -> Iterator[Any]:
        if self.ndim > 1 or self.dtype.kind in "mM":
            return (self[k] for k in range(len(self)))
        items: list[Any] = self.tolist()
        if self.mode_with_na is None or (mode := self.mode) == "numeric":
            return iter(items)
        if mode == "logical":
            return (bool(x) if x == x else NA for x in items)
        return (int(x) if x == x else x for x in items)

    def copy(self, order: Any = "K") -> Self:
        return super().copy(order).carrying(self.layout, self.mode_with_na)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Self:
        plain = copy.deepcopy(self.view(np.ndarray), memo)
        return plain.view(type(self)).carrying(self.layout, self.mode_with_na)

    @property
    def T(self) -> Self:
        layout = self.layout
        if layout:
            titles = layout.titles and layout.titles[::-1]
            layout = Layout(layout.dim[::-1], layout.dimnames[::-1], titles, layout.is_table)
        return super().T.carrying(layout, self.mode_with_na)

    def sort(self, *args: Any, **kwargs: Any) -> None:
        self._layout = None
        self.view(np.ndarray).sort(*args, **kwargs)

    def __array_ufunc__(self, ufunc: np.ufunc, method: Any, *inputs: Any, **kwargs: Any) -> Any:
        """NumPy's functions follow NumPy's rules. Those that work on each element keep names."""
        if ufunc in (np.bitwise_or, np.bitwise_and):  # To NumPy, a comparison with NaN is false.
            inputs = tuple(_plain(x) == 1 if _is_logical_with_na(x) else x for x in inputs)
        result = getattr(ufunc, method)(*_plain(inputs), **_plain(kwargs))
        if out := kwargs.get("out"):
            return out[0] if len(out) == 1 else out
        if method == "__call__" and ufunc.signature is None and type(result) is np.ndarray:
            return result.view(type(self)).carrying(self.layout)
        return result

    def __array_function__(
        self, func: Callable[..., Any], types: Any, args: Iterable[Any], kwargs: Mapping[str, Any]
    ) -> Any:
        """The rest of NumPy is written for its own operators, so it gets plain arrays."""
        plain = tuple(np.ndarray if issubclass(kind, Carrier) else kind for kind in types)
        return self.view(np.ndarray).__array_function__(func, plain, _plain(args), _plain(kwargs))

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return type(self), (self.view(np.ndarray),), vars(self)

    def __setstate__(self, state: Any) -> None:
        vars(self).update(state)


def _is_logical_with_na(x: object) -> bool:
    return isinstance(x, Carrier) and x.mode_with_na == "logical"


def _plain(x: Any) -> Any:
    if type(x) in (list, tuple):
        return type(x)(map(_plain, x))
    if type(x) is dict:
        return {key: _plain(value) for key, value in x.items()}
    return x.view(np.ndarray) if isinstance(x, Carrier) else x


def _layout_of_part(layout: Layout, key: Any, shape: tuple[int, ...]) -> Layout | None:
    """The names that go with `array[key]`, where each dimension is indexed by itself."""
    keys = key if isinstance(key, tuple) else (key,)
    lists = [k for k in keys if not isinstance(k, slice | int | np.integer) or isinstance(k, bool)]
    if lists and (len(lists) > 1 or len(layout.dim) > 2 or np.ndim(lists[0]) != 1):
        return None
    keys += (slice(None),) * (len(layout.dim) - len(keys))
    dimnames = tuple(
        names if names is None else names[_plain(k)]
        for names, k in zip(layout.dimnames, keys, strict=True)
        if not isinstance(k, int | np.integer)
    )
    return Layout(shape, dimnames)
