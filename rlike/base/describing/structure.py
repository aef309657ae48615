"""R's `str`: a line for each part of a value."""

from __future__ import annotations

import math
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from rlike.base.arguments import ValueLike
from rlike.base.registry import PYTHON_ONLY
from rlike.base.writing.formatting import number_texts, without_trailing_zeros
from rlike.errors import RlikeError
from rlike.printing.layout import aligned, display_width, quoted
from rlike.printing.numbers import signif
from rlike.printing.options import current
from rlike.printing.printable import console_text
from rlike.values import coerce
from rlike.values.layouts import layout_of
from rlike.values.naming import name_array, name_list, without_numbering
from rlike.values.records import Frame, List, Opaque
from rlike.values.vectors import (
    Factor,
    Logical,
    NameArray,
    Record,
    Text,
    Time,
    Value,
    Vector,
)

#: The characters after which a factor's levels are cut short.
_ROOM_FOR_LEVELS = 13
_SHORT_MODES = {"logical": "logi", "integer": "int", "numeric": "num", "character": "chr"}


class _Style(NamedTuple):
    vec_len: float
    max_level: float
    list_len: int
    give_attr: bool
    depth: int = 0
    give_length: bool = True

    @property
    def indent(self) -> str:
        return " " + " .." * self.depth

    def inner(self, give_length: bool = True) -> _Style:
        return self._replace(depth=self.depth + 1, give_length=give_length)


def _lines(x: Value, style: _Style) -> list[str]:
    """The first line follows the value's name. The rest are whole."""
    if x is None:
        return [" NULL"]
    if isinstance(x, Opaque):
        return ["function (...)  " if callable(x.source) else f" {type(x.source).__name__}"]
    if isinstance(x, Record):
        return _record_lines(x, style)
    lines = [_vector_line(x, style)]
    for name, value in _attributes(x) if style.give_attr else ():
        first, *rest = _lines(value, style.inner())
        lines += [f'{style.indent}- attr(*, "{name}")={first}', *rest]
    return lines


def structure_lines(x: Value) -> list[str]:
    """What `str` prints for a vector by default."""
    return _lines(x, _Style(vec_len=4, max_level=0, list_len=0, give_attr=True))


def _record_lines(x: Record, style: _Style) -> list[str]:
    count, is_frame = len(x.names), isinstance(x, Frame) and not x.is_tibble
    if isinstance(x, Frame) and x.is_tibble:
        lines = [f"tibble [{x.height:,} × {count:,}] (S3: tbl_df/tbl/data.frame)"]
    elif isinstance(x, Frame):
        variables = f"{count} variable{'s' * (count != 1)}{':' * (count > 0)}"
        lines = [f"'data.frame':\t{x.height} obs. of  {variables}"]
    else:
        lines = [f"List of {count}" if count else " list()"]
    if style.depth >= style.max_level:
        return lines
    inner = style.inner(give_length=not is_frame or style.depth > 0)
    for name, item in list(zip(aligned(x.names), x.fields(), strict=True))[: style.list_len]:
        first, *rest = _lines(item, inner)
        lines += [f"{style.indent}$ {name}:{first}", *rest]
    return lines + [f"{style.indent} [list output truncated]"] * (count > style.list_len)


def _attributes(x: Vector) -> list[tuple[str, Value]]:
    def as_text(names: NameArray | None) -> Value:
        return None if names is None else coerce.text(name_list(names))

    found: list[tuple[str, Value]] = []
    if (layout := layout_of(x)) is None:
        found += [] if x.names is None else [("names", as_text(x.names))]
    elif any(names is not None for names in layout.dimnames):
        titles = layout.titles and name_array(layout.titles)
        found += [("dimnames", List.of(map(as_text, layout.dimnames), titles))]  # type: ignore[arg-type]
    if isinstance(x, Time) and x.is_duration:
        found += [("units", coerce.text([x.unit_name]))]
    return found


def _first(x: Vector, count: float) -> Vector:
    return x.take(np.arange(min(len(x), round(count))))


def _words(x: Vector) -> list[str]:
    return ["NA" if word is None else quoted(word) for word in coerce.strings(x)]


def _extent(x: Vector, style: _Style) -> str:
    if layout := layout_of(x):
        sizes = ", ".join(f"1:{n}" if n > 1 else "1" if n else "0 " for n in layout.dim)
        return f"[{sizes}{'(1d)' * (len(layout.dim) == 1)}] "
    return "" if len(x) == 1 else f"[1:{len(x)}] " if style.give_length else " "


def _vector_line(x: Vector, style: _Style) -> str:
    cells, layout, few = coerce.flatten(x), layout_of(x), style.vec_len
    if isinstance(cells, Factor):
        start, shown = _factor_start(cells), number_texts(coerce.bare(_first(cells, 2.5 * few)), 3)
    elif isinstance(cells, Time) and not cells.is_duration:
        extent = f"[1:{len(x)}]" * style.give_length
        start = f" {'Date' if cells.unit == 'days' else 'POSIXct'}{extent}, format: "
        shown = _words(_first(cells, 2 if style.depth else 5))
    else:
        mode = _SHORT_MODES[coerce.mode_of(cells)]
        own = "'table' " if layout and layout.is_table else "'difftime' " * isinstance(x, Time)
        start = f" {own or 'Named ' * (not layout and x.names is not None)}{mode}"
        if not (len(cells) or layout):
            return start + "(0)" * style.give_length + " "
        start += " " + _extent(x, style)
        shown = _elements(cells, style, current().width - 3 - len(start))
    return start + " ".join(shown) + " ..." * (len(shown) < len(cells))


def _elements(x: Vector, style: _Style, room: int) -> list[str]:
    if isinstance(x, Logical):
        return coerce.labels(_first(x, 1.5 * style.vec_len))
    if isinstance(x, Text):
        if style.depth or style.vec_len != 4:
            return _words(_first(x, style.vec_len))
        words = _words(_first(x, room))
        ends = accumulate(display_width(word) + 1 for word in words)
        return words[: max(1, sum(end < room for end in ends))]
    many = _first(x, 2.5 * style.vec_len)
    sizes = [abs(z) for z in coerce.as_numbers(many).tolist() if z == z and z]
    are_short = all(1e-10 < z < 1e10 and abs(z - signif(z, 3)) <= 9e-16 * z for z in sizes)
    shown = many if are_short or coerce.is_whole(x) else _first(x, 1.25 * style.vec_len)
    return list(map(without_trailing_zeros, number_texts(shown, 3)))


def _factor_start(x: Factor) -> str:
    count, joint = len(x.levels), "<" if x.ordered else ","
    words = ["NA" if level is None else quoted(level) for level in x.texts[:_ROOM_FOR_LEVELS]]
    ends = accumulate(display_width(word) + 1 for word in words)
    shown = words[: sum(end <= _ROOM_FOR_LEVELS for end in ends) + 1]
    levels = joint.join(shown + [".."] * (len(shown) < count))
    kind = "Ord.factor" if x.ordered else "Factor"
    return f" {kind} w/ {count} level{'s' * (count != 1)}{' ' * (count > 0)}{levels}: "


@PYTHON_ONLY.public("str", reduces=True)
def structure_of(
    object: ValueLike,
    max_level: float = math.inf,
    vec_len: float = 4,
    *,
    give_attr: bool = True,
    list_len: int = 99,
) -> Value:
    """R's `str` (package utils): print the type, size and first values of each part.

    Parameters
    ----------
    object : vector, matrix, data frame or list
    max_level : int, optional
        How far to look into lists.
    vec_len : int
        In proportion to this, more or fewer values are shown.
    give_attr : bool
        Whether to show names and dimnames.
    list_len : int
        The most items of a list to show.

    Returns
    -------
    None

    Examples
    --------
    >>> from rlike import base
    >>> base.str(data("cars"))
    'data.frame': 50 obs. of  2 variables:
     $ speed: num  4 4 7 7 8 9 10 10 10 11 ...
     $ dist : num  2 10 4 22 16 10 18 26 34 17 ...
    """
    if isinstance(object, Opaque) and not callable(object.source):
        raise RlikeError(
            f"str() shows data; names() lists a {type(object.source).__name__}'s fields"
        )
    value = object if isinstance(object, Record | None) else without_numbering(object)
    print(console_text(_lines(value, _Style(vec_len, max_level, list_len, give_attr))))
    return None
