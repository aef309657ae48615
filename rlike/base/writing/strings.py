"""Functions that work on each string alone."""

from __future__ import annotations

from collections.abc import Callable
from operator import itemgetter

import numpy as np

from rlike.arrays import Floats
from rlike.base.arguments import NumbersLike, VectorLike
from rlike.base.registry import PYTHON_ONLY, Section
from rlike.errors import RlikeError, match_arg
from rlike.limits import check_length
from rlike.values import coerce
from rlike.values.layouts import dressed, size_of
from rlike.values.vectors import Factor, Logical, Numeric, Text, Value, Vector

entry = Section("Types and text")


def each_string(x: Vector, change: Callable[[str], str]) -> Vector:
    """The text changed, with its shape and names. NA stays NA."""
    words = coerce.as_text(x)
    changed = coerce.recode(words.codes, [change(word) for word in words.levels])
    return dressed(changed, x) if isinstance(x, Text) else changed


@entry.public()
def nchar(x: VectorLike) -> Value:
    """R's `nchar`: the number of characters.

    Parameters
    ----------
    x : str or vector

    Returns
    -------
    int or RArray

    Examples
    --------
    >>> nchar(["one", "three"])
    [1] 3 5
    """
    if isinstance(x, Factor):
        raise RlikeError("nchar() requires a character vector")
    words = coerce.as_text(x)
    return dressed(Numeric(coerce.by_level(words.codes, map(len, words.levels)), True), x)


def _cut_out(x: Vector, starts: Floats, stops: Floats, length: int) -> Vector:
    if length and not (len(starts) and len(stops)):
        raise RlikeError("invalid substring arguments")

    def span(start: float, stop: float) -> slice:
        return slice(int(max(min(start, 2**31), 1)) - 1, int(min(max(stop, 0), 2**31)))

    if len(starts) == len(stops) == 1 and not np.isnan(starts + stops):
        return each_string(x, itemgetter(span(starts[0], stops[0])))
    words = coerce.strings(coerce.recycle(coerce.flatten(x), length))
    rows = zip(words, *(np.resize(z, length).tolist() for z in (starts, stops)), strict=True)
    parts = [None if w is None or np.isnan(a + b) else w[span(a, b)] for w, a, b in rows]
    return dressed(coerce.text(parts), x)


@entry.public()
def substr(x: VectorLike, start: NumbersLike, stop: NumbersLike) -> Value:
    """R's `substr`: the characters from start to stop.

    Parameters
    ----------
    x : str or vector
    start, stop : int or vector
        Counted from 1, and both included.

    Returns
    -------
    Text with the shape and names of `x`.

    Examples
    --------
    >>> substr("regression", 3, 7)
    'gress'
    """
    return _cut_out(x, start, stop, size_of(x))


@entry.public(reduces=True)
def substring(text: VectorLike, first: NumbersLike, last: NumbersLike | None = None) -> Value:
    """R's `substring`: `substr` to the end, with the text recycled too.

    Parameters
    ----------
    text : str or vector
    first, last : int or vector

    Returns
    -------
    RArray, or str for one

    Examples
    --------
    >>> substring("abc", [1, 2])
    [1] "abc" "bc"
    """
    last = np.array([np.inf]) if last is None else last
    return _cut_out(text, first, last, size_of(text) and max(size_of(text), len(first), len(last)))


@entry.public()
def toupper(x: VectorLike) -> Value:
    """R's `toupper`: text in upper case.

    Parameters
    ----------
    x : str or vector

    Returns
    -------
    Text with the shape and names of `x`.

    Examples
    --------
    >>> toupper("mpg")
    'MPG'
    """
    return each_string(x, _upper)


def _upper(word: str) -> str:
    """R changes each letter alone, and never makes two letters of one."""
    return (
        word.upper() if word.isascii() else "".join(c if c.upper()[1:] else c.upper() for c in word)
    )


@entry.public()
def tolower(x: VectorLike) -> Value:
    """R's `tolower`: text in lower case.

    Parameters
    ----------
    x : str or vector

    Returns
    -------
    Text with the shape and names of `x`.

    Examples
    --------
    >>> tolower("MPG")
    'mpg'
    """
    return each_string(x, _lower)


def _lower(word: str) -> str:
    return word.lower() if word.isascii() else "".join(letter.lower()[0] for letter in word)


@entry.public()
def trimws(x: VectorLike, which: str = "both") -> Value:
    """R's `trimws`: text without the white space at its ends.

    Parameters
    ----------
    x : str or vector
    which : str
        "both", "left" or "right".

    Returns
    -------
    Text with the shape and names of `x`.

    Examples
    --------
    >>> trimws("  a b ")
    'a b'
    """
    ways = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}
    strip = ways[match_arg(which, list(ways), "which")]
    return each_string(x, lambda word: strip(word, " \t\r\n"))


@PYTHON_ONLY.public()
def strrep(x: VectorLike, times: NumbersLike) -> Value:
    """R's `strrep`: each string repeated.

    Parameters
    ----------
    x : str or vector
    times : int or vector

    Returns
    -------
    RArray, or str for one

    Examples
    --------
    >>> strrep("-", 5)
    '-----'
    """
    if (times < 0).any():
        raise RlikeError("invalid 'times' value")
    length = max(size_of(x), len(times)) if size_of(x) and len(times) else 0
    words = coerce.strings(coerce.recycle(coerce.flatten(x), length))
    pairs = list(zip(words, np.resize(times, length).tolist(), strict=True))
    check_length(sum(len(word or "") * n for word, n in pairs if n == n), "strrep()")
    repeated = coerce.text([None if w is None or n != n else w * int(n) for w, n in pairs])
    return repeated.named(x.names if size_of(x) == length else None)


def _at_one_end(x: Vector, ends: Vector, test: Callable[[str, str], bool]) -> Value:
    if not (isinstance(x, Text) and isinstance(ends, Text)):
        raise RlikeError("non-character object(s)")
    count = len(x) and len(ends) and max(len(x), len(ends))
    pairs = zip(*(coerce.strings(coerce.recycle(v, count)) for v in (x, ends)), strict=True)
    return Logical(
        np.array([np.nan if a is None or b is None else test(a, b) for a, b in pairs], float)
    )


@entry.public()
def startsWith(x: VectorLike, prefix: VectorLike) -> Value:
    """R's `startsWith`: whether each string begins with the prefix.

    Parameters
    ----------
    x, prefix : text

    Returns
    -------
    RArray of logicals, or a bool

    Examples
    --------
    >>> startsWith(c("x1", "y"), "x")
    [1]  TRUE FALSE
    """
    return _at_one_end(x, prefix, str.startswith)


@entry.public()
def endsWith(x: VectorLike, suffix: VectorLike) -> Value:
    """R's `endsWith`: whether each string ends with the suffix.

    Parameters
    ----------
    x, suffix : text

    Returns
    -------
    RArray of logicals, or a bool

    Examples
    --------
    >>> endsWith("a.csv", ".csv")
    True
    """
    return _at_one_end(x, suffix, str.endswith)
