"""How Python spells R's subscripts and operators: `R(x)[...]`, `replace` and `at`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rlike.arrays import quiet
from rlike.base.arguments import as_number
from rlike.base.subscripts import assigning, in_place, reading, results
from rlike.base.subscripts.positions import ALL, Subscript
from rlike.dispatch import has_method, use_method
from rlike.errors import RlikeError
from rlike.values import coerce
from rlike.values.array import RArray, RList
from rlike.values.carrier import MISSING_NUMBER
from rlike.values.exchange import (
    are_scalars,
    as_item,
    column_named,
    in_class_of,
    to_item,
    to_user,
    to_value,
)
from rlike.values.naming import name_array
from rlike.values.operators import operate, steps_of_one
from rlike.values.records import Frame, List, Opaque
from rlike.values.vectors import Text, Value

#: One of `[`, `[[` and `$`, and what Python gave it.
_Step = tuple[str, Any]


def _operator(symbol: str, is_reflected: bool = False) -> Callable[..., Any]:
    def apply(*operands: object) -> Any:
        given = [x._held if isinstance(x, R) else x for x in operands]
        with quiet():
            result = operate(symbol, *map(to_value, given[::-1] if is_reflected else given))
        return in_class_of((to_item if are_scalars(given) else to_user)(result), given)

    return apply


def _both_ways(symbol: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return _operator(symbol), _operator(symbol, is_reflected=True)


class R:
    """R's `[`, `[[`, `$` and operators (package base), for any value or result.

    `R(x)[i]` and `R(d)[rows, columns]` count from 1, and take negative positions, logicals, names
    and matrices. `2:5` includes both ends, and `:` is an empty subscript. `R(x)[[i]]` is `x[[i]]`,
    and `R(d).name` is `d$name`. Each gives a copy. `R(a) + b`, `R(a) > b` and the other operators
    recycle, pair by position and pass on NA, whatever `a` and `b` are.

    Assigning to any of these forms changes `x` in place. An array cannot grow or change its type in
    place, so that is an error, and `replace` does it.

    Parameters
    ----------
    x : object
        A vector, factor, matrix, list or data frame, or a result such as a fit.
    drop : bool, optional
        R's `drop` argument of `[`.

    Examples
    --------
    >>> x = c(a=10.0, b=20, c=30)
    >>> R(x)[-1]
     b  c
    20 30
    >>> R(x)[x > 15] = 0
    >>> R(x)[["b"]]
    0.0
    >>> R(data("cars"))[2:3, "dist"]
    [1] 10  4
    """

    __slots__ = ("_drop", "_held")
    _held: Any
    _drop: bool | None
    # NumPy and pandas then leave their operators to ours.
    __array_ufunc__ = None
    __pandas_priority__ = 6000
    # Without this, Python would iterate by reading NA past the end for ever.
    __iter__ = None

    def __init__(self, x: object, drop: bool | None = None) -> None:
        object.__setattr__(self, "_held", x._held if isinstance(x, R) else x)
        object.__setattr__(self, "_drop", drop)

    def __getitem__(self, key: Any) -> Any:
        x = self._held
        if self._drop is None and (cell := in_place.bare_cell(x, key)) is not None:
            return MISSING_NUMBER if type(cell) is float and cell != cell else cell
        if self._drop is None and (bare := in_place.bare_part(x, key)) is not None:
            return bare
        kind, key = _step(key)
        x = getattr(x, "_language", x) if isinstance(key, int | RArray) else x
        if (
            kind == "["
            and type(key) is int
            and key == 1
            and getattr(type(x), "_IS_ONE_ITEM", False)
        ):
            return x
        if kind == "[[" and hasattr(type(x), "r_list"):
            x = x.r_list()
        if not hasattr(type(x), "__getitem__") and isinstance(result := to_value(x), Opaque):
            return _of_result(result, kind, key)
        if kind == "[[":
            return as_item(_read(to_value(x), (kind, key)))
        part = reading.subset(to_value(x), _subscripts(key), self._drop)
        if isinstance(part, Frame) and hasattr(type(x), "r_part"):
            return x.r_part(to_user(part))
        if code := coerce.language_of(part):
            return code
        keys = key if isinstance(key, tuple) else (key,)
        is_one = are_scalars(keys) and not any(isinstance(k, int | float) and k < 0 for k in keys)
        return to_item(part) if is_one else to_user(part)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if hasattr(type(x := self._held), "r_field") and (own := x.r_field(name)) is not None:
            return own
        if (column := column_named(x, name)) is not None:
            return to_user(column)
        value = to_value(x)
        found = _read(value, ("$", name))
        return to_user(found) if isinstance(value, Frame) else as_item(found)

    def __setitem__(self, key: Any, value: object) -> None:
        x = self._held
        if place := in_place.plain_place(x, key, value):
            in_place.put(x, place, value)
        else:
            in_place.overwrite(x, _replaced(to_value(x), [_step(key)], value))

    def __setattr__(self, name: str, value: object) -> None:
        in_place.overwrite(self._held, _replaced(to_value(self._held), [("$", name)], value))

    def __repr__(self) -> str:
        return repr(self._held)

    __add__, __radd__ = _both_ways("+")
    __sub__, __rsub__ = _both_ways("-")
    __mul__, __rmul__ = _both_ways("*")
    __truediv__, __rtruediv__ = _both_ways("/")
    __floordiv__, __rfloordiv__ = _both_ways("%/%")
    __mod__, __rmod__ = _both_ways("%%")
    __pow__, __rpow__ = _both_ways("^")
    __matmul__, __rmatmul__ = _both_ways("%*%")
    __and__, __rand__ = _both_ways("&")
    __or__, __ror__ = _both_ways("|")
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(
        _operator, ("==", "!=", "<", "<=", ">", ">=")
    )
    __neg__, __pos__, __invert__ = map(_operator, "-+!")


def _of_result(result: Opaque, kind: str, key: Any) -> Any:
    """Fields of a result. They go by position only where R's order is known."""
    wanted = _subscripts(key)
    if kind == "[" and (grid := results.chosen_rows(result, lambda x: reading.subset(x, wanted))):
        return grid.source
    if isinstance(wanted[0], Text):
        names = coerce.labels(wanted[0])
    elif has_method("names", result.source):
        names = coerce.labels(
            reading.subset(coerce.text(use_method("names", result.source)), wanted)
        )
    else:
        raise RlikeError(f"the fields of a {type(result.source).__name__} go by name only")
    items = [as_item(result.member(name)) for name in names]
    return items[0] if kind == "[[" and len(items) == 1 else RList(items, name_array(names))


class ValuePart:
    """A part of a value, for `replace`: `at[2, :]`, `at[["name"]]`, `at.x` or `at.x[3]`."""

    __iter__ = None

    def __init__(self, steps: Sequence[_Step] = ()) -> None:
        self._steps = steps

    def __getitem__(self, key: Any) -> ValuePart:
        return ValuePart([*self._steps, _step(key)])

    def __getattr__(self, name: str) -> ValuePart:
        if name.startswith("_"):
            raise AttributeError(name)
        return ValuePart([*self._steps, ("$", name)])


at = ValuePart()


def replace(x: Any, list: Any, values: Any, *, copy: bool = True) -> Any:
    """R's `replace` (package base), and every assignment to a part: a changed copy of `x`.

    The copy may be longer than `x`, or of another type, as in R.

    Parameters
    ----------
    x : object
        A vector, factor, matrix, list or data frame, or None.
    list : subscript or place
        One subscript, or a place written with `at`: `at[i, j]`, `at[[i]]`, `at.name`, or several
        in a row, so that `d = replace(d, at.y[2], 0)` is R's `d$y[2] <- 0`.
    values : object
        What goes there. None removes a column or an item.
    copy : bool
        False lets the result reuse the memory of `x`, which must then be used no more. A loop that
        fills a long vector needs that, so as not to copy it for each element.

    Returns
    -------
    A value of the same kind as `x`.

    Examples
    --------
    >>> replace(c(1, 2), 4, 2.5)
    [1] 1.0 2.0  NA 2.5
    >>> R(replace(data("cars"), at.dist[2], 0))[1:3, "dist"]
    [1] 2 0 4
    """
    steps = list._steps if isinstance(list, ValuePart) else [("[", list)]
    is_one_step = type(x) is RArray and len(steps) == 1 and steps[0][0] == "["
    if is_one_step and (place := in_place.plain_place(x, steps[0][1], values)):
        x = x.copy() if copy else x
        in_place.put(x, place, values)
        return x
    return to_user(_replaced(to_value(x), steps, values))


def _step(key: Any) -> _Step:
    """A list of one is what Python makes of a second pair of brackets."""
    return ("[[", key[0]) if type(key) is list and len(key) == 1 else ("[", key)


def _subscripts(key: Any) -> list[Subscript]:
    return [_subscript(k) for k in (key if isinstance(key, tuple) else (key,))]


def _subscript(key: Any) -> Subscript:
    if not isinstance(key, slice):
        return to_value(key._held if isinstance(key, R) else key, "subscript")
    if key.start is None and key.stop is None and key.step is None:
        return ALL
    if key.start is None or key.stop is None or key.step is not None:
        raise RlikeError("R's ':' needs both its ends and has no step: write seq(from, to, by)")
    return steps_of_one(as_number(to_value(key.start), "from"), as_number(to_value(key.stop), "to"))


def _spelt(name: str, target: Value, *, is_whole: bool = False) -> str:
    """Python writes the dots of R's names as underscores."""
    known = target.names if isinstance(target, Frame | List) and "_" in name else ()
    if name in known:
        return name
    fits = str.__eq__ if is_whole else str.startswith
    return next((k[: len(name)] for k in known if fits(k.replace(".", "_"), name)), name)


def _read(target: Value, step: _Step) -> object:
    kind, key = step
    if kind == "$":
        return reading.member(target, _spelt(key, target))
    return (reading.element if kind == "[[" else reading.subset)(target, _subscripts(key))


def _replaced(target: Value, steps: Sequence[_Step], new: object) -> Value:
    if not steps:
        raise RlikeError("'at' needs a subscript, as in at[1] or at.name")
    (kind, key), *inner = steps
    if inner:
        new = _replaced(to_value(_read(target, steps[0])), inner, new)
    if kind == "$":
        return assigning.assigned_member(target, _spelt(key, target, is_whole=True), new)
    if kind == "[[":
        return assigning.assigned_element(target, _subscripts(key), new)
    return assigning.assigned(target, _subscripts(key), to_value(new))
