"""Values as text of a common layout."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rlike.base.arguments import ValueLike, VectorLike, as_flag, as_integer, as_string
from rlike.base.calendar import format_dates
from rlike.base.registry import Section
from rlike.errors import RlikeError, match_arg
from rlike.printing.layout import display_width, widest
from rlike.printing.numbers import EPSILON, format_numbers, format_pvalues
from rlike.printing.options import as_digits, current
from rlike.values import coerce
from rlike.values.layouts import dressed
from rlike.values.records import Frame, List
from rlike.values.vectors import Coded, Logical, Text, Time, Value, Vector

entry = Section("Types and text")
_FALSE = coerce.logical(False)
_MOST_WIDTH = 10_000


def marked(text: str, mark: str) -> str:
    """A number's text with a mark between its thousands."""
    if not mark:
        return text
    return re.sub(r"\d+", lambda m: re.sub(r"\B(?=(\d{3})+$)", lambda _: mark, m[0]), text, count=1)


def without_trailing_zeros(text: str) -> str:
    """A number's text without the zeros that end its decimals, or else an exponent of zero."""
    return re.sub(r"(\.\d*?[1-9])0+$|\.0+$|e\+00$", r"\1", text)


def number_texts(
    x: Vector, digits: int | None, nsmall: int = 0, scipen: int | None = None
) -> list[str]:
    """Numbers in one notation and with one number of decimals, but not padded."""
    numbers = [z if z == z else None for z in coerce.as_numbers(x).tolist()]
    if coerce.is_whole(x):
        return ["NA" if z is None else str(int(z)) for z in numbers]
    return [text.strip() for text in format_numbers(numbers, digits, nsmall, scipen)]


def _padded(texts: Sequence[str], width: int, justify: str) -> list[str]:
    if justify != "centre" and "".join(texts).isascii():
        return [text.ljust(width) if justify == "left" else text.rjust(width) for text in texts]
    share = {"left": 0, "centre": 0.5, "right": 1}[justify]
    gaps = [width - display_width(text) for text in texts]
    return [
        " " * int(gap * share) + text + " " * (gap - int(gap * share))
        for text, gap in zip(texts, gaps, strict=True)
    ]


@entry.public(reduces=True)
def format(
    x: ValueLike,
    trim: VectorLike = _FALSE,
    digits: int | None = None,
    nsmall: int = 0,
    justify: str = "left",
    width: int | None = None,
    *,
    scientific: VectorLike | None = None,
    big_mark: str = "",
    drop0trailing: bool = False,
    format: str | None = None,
) -> Value:
    """R's `format`: values as text of a common width, or dates in a layout such as "%m".

    Parameters
    ----------
    x : vector, matrix, list or data frame
    trim : bool
        Whether to leave numbers unpadded. For dates, this place takes `format`.
    digits : int, optional
        The significant digits of the number that needs most decimals.
    nsmall : int
        The fewest decimals.
    justify : str
        For text: "left", "right", "centre" or "none".
    width : int, optional
        The least width.
    scientific : bool or int, optional
        Whether to use exponents, or a penalty against them like the option `scipen`.
    big_mark : str
        What separates thousands.
    drop0trailing : bool
        Whether to drop the zeros that end the decimals.
    format : str, optional
        The layout of dates.

    Returns
    -------
    Text with the shape and names of `x`, or str for one value.

    Examples
    --------
    >>> format([1234.5, 2], nsmall=2, big_mark=",")
    [1] "1,234.50" "    2.00"
    """
    if code := coerce.language_of(x):
        return coerce.text(code.lines())
    justify = match_arg(justify, ("left", "right", "centre", "none"), "justify")
    digits = None if digits is None else as_digits(digits)
    if not (0 <= nsmall <= 20 and (width or 0) <= _MOST_WIDTH):
        raise RlikeError(
            f"invalid 'nsmall' or 'width' argument: the limits are 20 and {_MOST_WIDTH}"
        )
    scipen = None if scientific is None else as_integer(scientific, "scientific")
    if isinstance(scientific, Logical):
        scipen = -100 if scipen else 400

    def formatted(vector: Vector, is_trimmed: bool) -> Vector:
        if isinstance(vector, Time) and not vector.is_duration:
            layout = as_string(trim, "format") if isinstance(trim, Text) else format
            dates = coerce.as_text(vector) if layout is None else format_dates(vector, layout)
            return dressed(coerce.as_text(dates), vector)
        if format is not None or isinstance(trim, Text):
            raise RlikeError("a layout in format() takes dates; as.Date() makes them")
        side, texts = justify, []
        if isinstance(vector, Coded):
            texts, is_trimmed = list(map(str, coerce.labels(vector))), justify == "none"
        elif isinstance(coerce.flatten(vector), Logical):
            side, texts = "right", list(map(str, coerce.labels(vector)))
        else:
            side, texts = "right", number_texts(vector, digits, nsmall, scipen)
            texts = list(map(without_trailing_zeros, texts)) if drop0trailing else texts
            unit = f" {vector.unit_name}" if isinstance(vector, Time) else ""
            texts = [marked(text, big_mark) + unit for text in texts]
        if side != "none":
            texts = _padded(texts, max(width or 0, 0 if is_trimmed else widest(texts)), side)
        return dressed(coerce.text(texts), vector)

    is_trimmed = not isinstance(trim, Text) and as_flag(trim, "trim")
    if isinstance(x, Frame):
        justify = "none"
        return x.with_columns([formatted(column, is_trimmed) for column in x.vectors()])
    if isinstance(x, List):
        items = [coerce.labels(formatted(coerce.as_vector(z), True)) for z in x.fields()]
        return coerce.text([", ".join(item) for item in items]).named(x.tags)
    return formatted(coerce.as_vector(x), is_trimmed)


@entry.public(reduces=True)
def format_pval(pv: VectorLike, digits: int | None = None, eps: float = EPSILON) -> Value:
    """R's `format.pval`: p-values as text.

    Parameters
    ----------
    pv : vector
    digits : int, optional
        By default two fewer than those of `options`.
    eps : float
        Smaller values are written as less than this.

    Returns
    -------
    RArray, or str for one value

    Examples
    --------
    >>> format_pval([0.12345, 1e-20], digits=2)
    [1] "0.12"   "<2e-16"
    """
    digits = max(1, current().digits - 2) if digits is None else as_digits(digits)
    return coerce.text(format_pvalues(coerce.as_numbers(pv).tolist(), digits, eps))
