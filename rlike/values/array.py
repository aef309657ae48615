"""R's vectors, matrices, factors and lists as Python callers hold them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, completed
from rlike.printing.cells import of_array
from rlike.printing.layout import matrix
from rlike.printing.numbers import format_number
from rlike.printing.printable import Printable, console_text
from rlike.printing.python_values import array_lines, factor_lines, list_lines
from rlike.values import exchange
from rlike.values.carrier import NA, Carrier
from rlike.values.coerce import as_text
from rlike.values.naming import name_list, name_tuple
from rlike.values.vectors import Layout, NameArray, Numeric, Time, Vector


def _operator(symbol: str, ufunc: np.ufunc, is_reflected: bool = False) -> Callable[..., Any]:
    def apply(self: RArray, other: object) -> Any:
        operands = (other, self) if is_reflected else (self, other)
        if type(other) is np.ndarray and _is_for_numpy(self, symbol, other):
            return ufunc(*operands)
        if not exchange.is_operand(other):
            return NotImplemented
        return exchange.operated(symbol, *operands)

    return apply


def _is_for_numpy(ours: RArray, symbol: str, plain: np.ndarray[Any, Any]) -> bool:
    """Whether a plain array has a shape that only NumPy's broadcasting can pair with ours."""
    if symbol == "%*%":
        return plain.ndim > 2
    if ours.ndim == 2 and plain.shape == ours.shape[1:] and 1 not in ours.shape:
        raise RlikeError(
            "a plain array beside a matrix is ambiguous: R(m) runs it down the columns, as R "
            "does, and np.asarray(m) along the rows, as NumPy does"
        )
    return ours.ndim > 1 and plain.ndim > 1 and plain.shape != ours.shape


def _both_ways(symbol: str, ufunc: np.ufunc) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return _operator(symbol, ufunc), _operator(symbol, ufunc, is_reflected=True)


class RArray(Carrier):
    """R's vector or matrix: a NumPy array with R's names, R's operators and R's printed text.

    It pairs by position with anything, pandas included. Its operators recycle, pass on NA and
    keep names as R's do, and `@` is `%*%`. Brackets and NumPy's functions stay Python's, so
    `x[0]` is the first element; `R(x)[1]` indexes as R does.

    Parameters
    ----------
    values : array_like
        The elements, which are copied.
    names, columns : sequence, optional
        The names of the elements or rows, and of the columns.

    Examples
    --------
    >>> x = RArray([1.5, 2, 4], names=["a", "b", "c"])
    >>> x * 2
    a b c
    3 4 8
    """

    # pandas leaves an operator to the operand that ranks higher.
    __pandas_priority__ = 5000
    #: R's other attributes, as `scale` and `poly` leave them. No operation passes them on.
    attributes: dict[str, Any] | None = None

    __add__, __radd__ = _both_ways("+", np.add)
    __sub__, __rsub__ = _both_ways("-", np.subtract)
    __mul__, __rmul__ = _both_ways("*", np.multiply)
    __truediv__, __rtruediv__ = _both_ways("/", np.divide)
    __floordiv__, __rfloordiv__ = _both_ways("%/%", np.floor_divide)
    __mod__, __rmod__ = _both_ways("%%", np.mod)
    __pow__, __rpow__ = _both_ways("^", np.power)
    __matmul__, __rmatmul__ = _both_ways("%*%", np.matmul)
    __and__, __rand__ = _both_ways("&", np.logical_and)
    __or__, __ror__ = _both_ways("|", np.logical_or)
    __eq__, __ne__ = _operator("==", np.equal), _operator("!=", np.not_equal)
    __lt__, __le__ = _operator("<", np.less), _operator("<=", np.less_equal)
    __gt__, __ge__ = _operator(">", np.greater), _operator(">=", np.greater_equal)

    def __neg__(self) -> Any:
        return exchange.operated("-", self)

    def __invert__(self) -> Any:
        return exchange.operated("!", self)

    def __bool__(self) -> bool:
        if self.size != 1:
            problem = "the condition has length > 1" if self.size else "argument is of length zero"
            raise RlikeError(f"{problem}: use any() or all()")
        return bool(item if (item := self.item()) == item else NA)

    def __float__(self) -> float:
        return float(self._only())

    def __int__(self) -> int:
        return int(self._only())

    def __index__(self) -> int:
        if self.ndim:  # NumPy would take one position in an array for a bare one.
            raise TypeError("an array is not an index: use int(x)")
        return int(self)

    def __round__(self, ndigits: int | None = None) -> Any:
        return np.round(self, ndigits or 0).view(RArray).carrying(self.layout)

    def _only(self) -> Any:
        if self.size != 1:
            raise TypeError(f"only one element makes a scalar, and there are {self.size}")
        return self.item()

    def __format__(self, specification: str) -> str:
        return format(self._only(), specification) if specification else str(self)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        """The lines that R's `print` writes."""
        _, dimnames, titles, is_table = self.layout or (None, None, None, False)
        plain = np.atleast_1d(self.view(np.ndarray))
        lines = array_lines(plain, self.mode, digits, dimnames, titles, is_table)
        for name, x in (self.attributes or {}).items():
            tag = f'attr(,"{name}")'
            lines += [
                tag,
                *(list_lines(x, digits, tag) if isinstance(x, RList) else x.lines(digits)),
            ]
        return lines

    def __repr__(self) -> str:
        return console_text(self.lines())

    __str__ = __repr__


class Times(RArray):
    """Dates, times or durations. NumPy's types hold the moment, and `unit` what R counts it in."""

    unit: str | None = None

    def __array_finalize__(self, source: object) -> None:
        self.unit = getattr(source, "unit", None)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        x = exchange.to_value(self)
        if not isinstance(x, Time):
            return super().lines(digits)
        if not x.is_duration:
            shown: Vector = as_text(x) if x.unit == "days" and len(x) else x
            lines: list[str] = RArray.lines(exchange.to_user(shown.named(x.names)), digits)
            return lines
        if len(x) == 1:
            size = None if math.isnan(x.values[0]) else x.values.item()
            return [f"Time difference of {format_number(size, digits)} {x.unit_name}"]
        numbers = exchange.to_user(Numeric(x.values).named(x.names))
        return [f"Time differences in {x.unit_name}", *numbers.lines(digits)]


def _comparison(symbol: str) -> Callable[..., Any]:
    def compare(self: RFactor, other: object) -> Any:
        if not exchange.is_operand(other) or isinstance(other, pd.Series | pd.DataFrame):
            return NotImplemented
        # As a frame's column, it must answer with what pandas can use as a mask.
        truth = exchange.operated(symbol, self, other)
        return exchange.as_column(exchange.to_value(truth)) if truth.mode_with_na else truth

    return compare


class RFactor(pd.Categorical):
    """R's factor: a pandas Categorical that prints and compares as in R. `factor` makes one."""

    #: The names of the elements, which pandas' own operations leave behind.
    element_names: NameArray | None = None

    __eq__, __ne__ = _comparison("=="), _comparison("!=")
    __lt__, __le__, __gt__, __ge__ = map(_comparison, ("<", "<=", ">", ">="))

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        """The lines that R's `print` writes."""
        return factor_lines(self, self.element_names)

    def __repr__(self) -> str:
        return console_text(self.lines())


class RList(Sequence[Any]):
    """R's list: a sequence whose items may have names. `rlist` makes one.

    `x.name` and `x["name"]` read an item by its name, and `x[0]` is the first.
    """

    def __init__(
        self, items: Iterable[Any] = (), names: NameArray | None = None, grid: Layout | None = None
    ) -> None:
        self._items, self._names, self._grid = list(items), names, grid

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    @property
    def has_names(self) -> bool:
        """Whether the items have names, as even an empty list may."""
        return self._names is not None

    def keys(self) -> list[str | None]:
        """The names, so that `dict(x)` and `**x` work."""
        return [] if self._names is None else name_list(self._names)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return RList(self._items[key], None if self._names is None else self._names[key])
        if isinstance(key, str):
            if key not in self.keys():
                raise KeyError(key)
            key = self.keys().index(key)
        return self._items[key]

    def __getattr__(self, name: str) -> Any:
        known = [] if name.startswith("_") else [key for key in self.keys() if key]
        spellings = {key.replace(".", "_"): key for key in reversed(known)}
        return self[spellings[found]] if (found := completed(name, spellings)) else _lacks(name)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        """The lines that R's `print` writes."""
        if self._grid is None:
            return list_lines(self, digits)
        (height, width), (rows, columns) = self._grid[:2]
        texts = [_in_brief(item, digits) for item in self._items]
        cells = [texts[j * height : (j + 1) * height] for j in range(width)]
        return matrix(name_tuple(rows), name_tuple(columns), cells, right=False)

    def __repr__(self) -> str:
        return console_text(self.lines())


def _in_brief(item: object, digits: int | None) -> str:
    """An item as a cell of a matrix: one value in full, and otherwise its type and length."""
    x = exchange.to_user(exchange.to_value(item))
    if isinstance(x, RArray):
        cells = of_array(np.asarray(x).ravel(), x.mode)
        return cells.cells(digits, quote=True)[0] if x.size == 1 else f"{cells.mode},{x.size}"
    if isinstance(x, RFactor):
        return str(x.codes[0] + 1) if len(x) == 1 else f"factor,{len(x)}"
    if isinstance(x, pd.DataFrame):
        return f"data.frame,{x.shape[1]}"
    return "NULL" if x is None else f"list,{len(x)}" if isinstance(x, RList) else "?"


def _lacks(name: str) -> NoReturn:
    raise AttributeError(f"the list has no item '{name}'")


for _kind in (RArray, RFactor, RList):
    Printable.register(_kind)
