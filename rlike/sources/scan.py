"""R's `scan`."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from rlike.errors import RlikeError, message
from rlike.sources.files import File
from rlike.sources.table_reader import content_of
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.exchange import to_user, to_value
from rlike.values.vectors import Numeric, Text

_QUOTED = "\"[^\"]*\"|'[^']*'"


def scan(
    file: File | None = None,
    what: object = 0.0,
    *,
    sep: str = "",
    skip: int = 0,
    na_strings: str | Sequence[str] = "NA",
    quiet: bool = False,
    text: str | Sequence[str] | None = None,
) -> RArray:
    """R's `scan`: all the values in a file, as one vector.

    Parameters
    ----------
    file : path, URL or open file
    what : a number or a string
        An example of the type to read. A list of types is not available: use `read_table`.
    sep : str
        The character between values, by default any white space. A line's end also parts them.
    skip : int
        How many lines to pass over first.
    na_strings : str or list of str
        The words for a missing value.
    quiet : bool
        Whether to leave out the count of values, which goes to standard error.
    text : str, optional
        The contents, in place of a file.

    Returns
    -------
    RArray

    Examples
    --------
    >>> scan(text="1.5 2 NA", quiet=True)
    [1] 1.5 2.0  NA
    """
    example = to_value(what, "what")
    if not isinstance(example, Numeric | Text):
        raise RlikeError("'what' must be a number or a string: read_table reads several columns")
    lines = [line for line in content_of(file, text, "").splitlines()[skip:] if line.strip()]
    pattern = re.compile(
        rf"""(?:^|{re.escape(sep)})({_QUOTED}|[^{re.escape(sep)}]*)""" if sep else rf"{_QUOTED}|\S+"
    )
    missing = {na_strings} if isinstance(na_strings, str) else set(na_strings)
    words = [word for line in lines for word in pattern.findall(line)]
    if isinstance(example, Text):
        unquoted = (word[1:-1] if re.fullmatch(_QUOTED, word) else word for word in words)
        values: Numeric | Text = coerce.text([None if x in missing else x for x in unquoted])
    else:
        values = Numeric(np.array([_number(word.strip(), missing) for word in words], float))
        values.integer = example.integer and not len(example)
    if not quiet:
        message(f"Read {len(values)} item{'s' * (len(values) != 1)}")
    result: RArray = to_user(values)
    return result


def _number(word: str, missing: set[str]) -> float:
    try:
        return np.nan if word in missing or not word else float(word.replace("_", " "))
    except ValueError:
        raise RlikeError(f"scan() expected 'a real', got '{word}'") from None
