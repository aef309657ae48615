"""Text from C's formats: `sprintf` and `formatC`."""

from __future__ import annotations

import itertools
import math
import operator
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from rlike.base.arguments import ValueLike, VectorLike
from rlike.base.registry import Section
from rlike.base.writing.formatting import marked, without_trailing_zeros
from rlike.errors import RlikeError, warn
from rlike.printing.layout import aligned
from rlike.printing.numbers import format_number
from rlike.values import coerce
from rlike.values.as_code import as_words
from rlike.values.frames import singles_joined
from rlike.values.layouts import dressed
from rlike.values.records import count_elements
from rlike.values.vectors import Record, Text, Value

entry = Section("Types and text")
_CONVERSION = re.compile(
    r"%(?:(\d+)\$)?([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?(.?)", re.DOTALL | re.ASCII
)
_MOST_CHARACTERS = 8192


class _Field:
    """One conversion of a format."""

    def __init__(self, flags: str, width: int, precision: int | None, kind: str) -> None:
        if max(abs(width), precision or 0) > _MOST_CHARACTERS:
            raise RlikeError(f"a field's width and precision are limited to {_MOST_CHARACTERS}")
        self.flags, self.width, self.precision, self.kind = flags, width, precision, kind
        self._layout = f"%{flags}{width or ''}{'' if precision is None else f'.{precision}'}"

    def of_text(self, text: str) -> str:
        return f"{self._layout}s" % text

    def of_number(self, x: float) -> str:
        if math.isfinite(x):
            if self.kind in "dioxX":
                x = int(x) % 2**32 if self.kind in "oxX" and x < 0 else int(x)
            return (self._layout + self.kind) % x
        sign = "+" if "+" in self.flags and x > 0 else " " * (" " in self.flags and not x < 0)
        word = sign + format_number(x if x == x else None)
        return _Field(self.flags, self.width, None, "s").of_text(word)


@lru_cache(maxsize=256)
def _writer(
    flags: str, width: str | float, precision: str | float | None, kind: str
) -> Callable[[Any], str]:
    field = _Field(flags, int(width or 0), None if precision is None else int(precision or 0), kind)
    return field.of_text if kind == "s" else field.of_number


@lru_cache(maxsize=256)
def _pieces(template: str) -> list[str | None]:
    """Literal text, then the five parts of a conversion, then literal text, and so on."""
    return _CONVERSION.split(template)


class _Arguments:
    """The values for a format, each converted at most once for each kind of field."""

    def __init__(self, values: Sequence[Value]) -> None:
        self.values, self._converted = values, dict[tuple[int, str], list[Any]]()

    def elements(self, place: int, rows: Sequence[int], kind: str) -> list[Any]:
        if not 0 <= place < len(self.values):
            raise RlikeError("too few arguments")
        if (place, kind) not in self._converted:
            self._converted[place, kind] = _elements(self.values[place], kind)
        elements = self._converted[place, kind]
        return [elements[row % len(elements)] for row in rows]

    def count_unused(self) -> int:
        return len(self.values) - len({place for place, _ in self._converted})


def _elements(x: Value, kind: str) -> list[Any]:
    if kind == "s":
        return coerce.labels(as_words(x))
    x = singles_joined(x)
    if isinstance(x, Text | Record):
        raise RlikeError(f"invalid format '%{kind}'; use format %s for character objects")
    numbers = coerce.as_numbers(x)
    if kind in "dioxX" and ((np.abs(numbers) >= 2**53) | (numbers % 1 > 0)).any():
        raise RlikeError(
            f"invalid format '%{kind}'; use format %f, %e, %g or %a for numeric objects"
        )
    return numbers.tolist()  # type: ignore[no-any-return]


def _filled(template: str, arguments: _Arguments, rows: Sequence[int]) -> list[str]:
    """The text of each row, made a conversion at a time."""
    pieces: list[Any] = _pieces(template)
    columns, places = [[pieces[0]] * len(rows)], itertools.count()
    for start in range(1, len(pieces), 6):
        place, flags, width, precision, kind, literal = pieces[start : start + 6]
        if kind == "%":
            columns.append(["%" + literal] * len(rows))
            continue
        if not kind or kind not in "dioxXfeEgGs":
            raise RlikeError(f"unrecognised format specification in '{template}'")
        widths, precisions = (
            arguments.elements(next(places), rows, "d") if size == "*" else [size] * len(rows)
            for size in (width, precision)
        )
        writers = map(_writer, itertools.repeat(flags), widths, precisions, itertools.repeat(kind))
        values = arguments.elements(int(place) - 1 if place else next(places), rows, kind)
        columns += [list(map(operator.call, writers, values)), [literal] * len(rows)]
    return list(map("".join, zip(*columns, strict=True)))


@entry.public(reduces=True)
def sprintf(fmt: VectorLike, *values: ValueLike) -> Value:
    """R's `sprintf`: text from a format such as "%5.2f", for each element.

    Parameters
    ----------
    fmt : str or vector
        It takes C's d, i, o, x, f, e, g and s, with flags, `*` and `%1$`.
    *values : vectors
        Shorter ones are recycled. `%d` takes whole numbers of any type, and `%s` anything.

    Returns
    -------
    RArray, or str for one element

    Examples
    --------
    >>> sprintf("%s: %5.1f%%", ["a", "b"], [12.34, NA])
    [1] "a:  12.3%" "b:    NA%"
    """
    if not isinstance(fmt, Text):
        raise RlikeError("'fmt' is not a character vector")
    lengths = [count_elements(x) for x in (fmt, *values)]
    if not all(lengths):
        return coerce.text([])
    if any(max(lengths) % length for length in lengths):
        raise RlikeError("arguments cannot be recycled to the same length")
    templates, arguments = coerce.labels(fmt), _Arguments(values)
    texts = [""] * max(lengths)
    for k, template in enumerate(templates):
        texts[k :: len(templates)] = _filled(
            template, arguments, range(k, len(texts), len(templates))
        )
    if unused := arguments.count_unused():
        warn(f"{unused} argument{'s' * (unused > 1)} not used by format '{templates[0]}'")
    return coerce.text(texts)


@entry.public(reduces=True)
def formatC(
    x: VectorLike,
    digits: int | None = None,
    width: int | None = None,
    format: str | None = None,
    flag: str = "",
    *,
    big_mark: str = "",
    drop0trailing: bool = False,
) -> Value:
    """R's `formatC`: each number as text, in one of C's formats.

    Parameters
    ----------
    x : vector or matrix
    digits : int, optional
        Decimals for "f" and "e", and significant digits for "g" and "fg". By default 4.
    width : int, optional
        The least width, by default one more than `digits`. A negative one aligns on the left.
    format : str, optional
        "d", "f", "e", "E", "g", "G", "fg" or "s". By default integers get "d", and others "g".
    flag : str
        C's flags, such as "0", "-" or "+".
    big_mark : str
        What separates thousands.
    drop0trailing : bool
        Whether to drop the zeros that end the decimals.

    Returns
    -------
    RArray with the shape and names of `x`, or str for one number

    Examples
    --------
    >>> formatC([3.14159, 1234.5], format="f", digits=1, big_mark=",")
    [1] "3.1"     "1,234.5"
    """
    kind = format or ("d" if coerce.is_whole(x) else "g")
    if kind not in ("d", "f", "e", "E", "g", "G", "fg", "s") or set(flag) - set("-+ #0"):
        raise RlikeError("'format' must be one of d, f, e, E, g, G, fg or s, with flags of '-+ #0'")
    if isinstance(x, Text) or kind == "s":
        field = _Field(flag, width or 0, None, "s")
        return dressed(coerce.text([field.of_text(word) for word in coerce.labels(x)]), x)
    width = (0 if digits is None else max(digits, -1) + 1) if width is None else width
    field = _Field(
        flag, width, None if kind == "d" else 4 if digits is None or digits < 0 else digits, kind
    )
    padding, numbers = _Field(flag, width, None, "s"), coerce.as_numbers(x)
    odd = (format_number(z if z == z else None) for z in numbers[~np.isfinite(numbers)].tolist())
    words, texts = iter(aligned(list(odd), right=True)), []
    for number in (np.trunc(numbers) if kind == "d" else numbers).tolist():
        if math.isfinite(number):
            text = _significant(field, number) if kind == "fg" else field.of_number(number)
            text = marked(without_trailing_zeros(text) if drop0trailing else text, big_mark).strip(
                " " * bool(big_mark)
            )
        else:
            text = next(words)
        texts.append(padding.of_text(text))
    return dressed(coerce.text(texts), x)


def _significant(field: _Field, x: float) -> str:
    """Fixed notation with significant digits, and every digit before the point."""
    if x == 0:
        return _Field(field.flags, field.width, None, "d").of_number(x)
    digits = max(field.precision or 0, 1)
    mantissa, _, exponent = f"{x:.{digits - 1}e}".partition("e")
    kept = digits if "#" in field.flags else len(mantissa.lstrip("-").replace(".", "").rstrip("0"))
    decimals = max(kept - 1 - int(exponent), 0)
    return _Field(field.flags, field.width, decimals, "f").of_number(x)
