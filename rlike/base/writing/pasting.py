"""Join values as text, and write them out."""

from __future__ import annotations

import itertools
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from rlike.base.arguments import Given, Lazy, ValueLike, VectorLike, as_number
from rlike.base.registry import PYTHON_ONLY, Section
from rlike.errors import RlikeError
from rlike.printing.numbers import format_number
from rlike.printing.options import current
from rlike.printing.printable import console_text
from rlike.printing.python_values import text_lines
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.as_code import as_words
from rlike.values.exchange import to_user
from rlike.values.records import Opaque, as_list, count_elements
from rlike.values.vectors import Logical, Numeric, Record, Text, Value

entry = Section("Types and text")
_SPACE, _FALSE = coerce.text([" "]), coerce.logical(False)


def _pasted(values: Sequence[Value], sep: str, collapse: str | None) -> Text:
    parts = [as_words(value) for value in values]
    length = max(map(len, parts), default=0)
    codes, labels = np.zeros(length, dtype=np.intp), [""]
    for place, part in enumerate(parts if length else ()):
        words, joint = ["NA", *part.levels] if len(part) else [""], sep if place else ""
        if len(part) < 2:
            ending = joint + words[part.codes[0] + 1 if len(part) else 0]
            labels = [label + ending for label in labels]
            continue
        codes, pairs = pd.factorize(codes * len(words) + np.resize(part.codes, length) + 1)
        labels = [labels[p // len(words)] + joint + words[p % len(words)] for p in pairs.tolist()]
    if collapse is None:
        return coerce.recode(codes, labels)
    return coerce.text([collapse.join(labels[code] for code in codes.tolist())])


@entry.public(reduces=True)
def paste(*values: ValueLike, sep: str = " ", collapse: str | None = None) -> Value:
    """R's `paste`: join values as text, row by row.

    Parameters
    ----------
    *values : vectors
        Shorter ones are recycled. Numbers get 15 significant digits, and NA is written "NA".
    sep : str
        What goes between the values of a row.
    collapse : str, optional
        What joins the rows into one string.

    Returns
    -------
    RArray, or str for one row

    Examples
    --------
    >>> paste("x", [1, 2], sep="", collapse=" + ")
    'x1 + x2'
    """
    return _pasted(values, sep, collapse)


@entry.public(reduces=True)
def paste0(*values: ValueLike, collapse: str | None = None) -> Value:
    """R's `paste0`: paste with nothing between.

    Parameters
    ----------
    *values, collapse
        As for `paste`.

    Returns
    -------
    RArray, or str for one row

    Examples
    --------
    >>> paste0("x", [1, 2])
    [1] "x1" "x2"
    """
    return _pasted(values, "", collapse)


def _write(text: str, file: Given | None, append: bool) -> None:
    target = "" if file is None else file.given
    if isinstance(target, str | os.PathLike) and target != "":
        try:
            with Path(target).expanduser().open("a" if append else "w", encoding="utf-8") as opened:
                opened.write(text)
        except OSError as problem:
            raise RlikeError(f"cannot open file '{target}': {problem.strerror}") from None
    elif hasattr(stream := target or sys.stdout, "write"):
        stream.write(console_text([text], stream))  # type: ignore[arg-type]
    else:
        raise RlikeError(f"invalid connection: {target!r:.40} is not a path or an open file")


def _shown(value: Value) -> list[str]:
    """What `cat` writes for each element: numbers as they print, and a factor's codes."""
    if isinstance(value, Opaque):
        raise RlikeError(
            f"a {type(value.source).__name__} cannot be handled by 'cat': use rprint()"
        )
    if isinstance(value, Record):
        items = as_list(value).fields()
        if any(isinstance(item, Record) or count_elements(item) != 1 for item in items):
            raise RlikeError("argument (type 'list') cannot be handled by 'cat'")
        return [word for item in items for word in _shown(item)]
    x = coerce.bare(coerce.flatten(value))
    if not isinstance(x, Numeric):
        return coerce.labels(x)
    write = "{:.0f}".format if x.integer else format_number
    return [write(number + 0.0) if number == number else "NA" for number in x.values.tolist()]


@PYTHON_ONLY.public(reduces=True)
def cat(
    *values: ValueLike,
    file: Lazy | None = None,
    sep: VectorLike = _SPACE,
    fill: VectorLike = _FALSE,
    append: bool = False,
) -> Value:
    r"""R's `cat`: write values one after another.

    Parameters
    ----------
    *values : vectors
        Numbers get the digits of `options`, and a factor gives its codes.
    file : path or open file, optional
    sep : str or vector
        What goes between the values. If it holds a line break, so does the end.
    fill : bool or int
        Whether to break and end the lines, or the width to break them at.
    append : bool
        Whether to add to the file.

    Returns
    -------
    None

    Examples
    --------
    >>> cat("slope:", 1 / 3, 1e5, True, "\n")
    slope: 0.3333333 1e+05 TRUE
    """
    if not isinstance(sep, Text) or not len(sep):
        raise RlikeError("invalid 'sep' specification")
    joints = coerce.labels(sep)
    limit = as_number(fill, "fill") * (current().width if isinstance(fill, Logical) else 1)
    pieces, used, separators = [], 0, itertools.cycle(joints)
    for place, value in enumerate(values):
        words = _shown(value)
        if place and value is not None and not words:
            pieces.append(next(separators))
        for k, word in enumerate(words):
            joint = next(separators) if place or k else ""
            is_full = used and limit > 0 and used + len(word) + len(joint) > limit
            pieces += [joint, "\n" if is_full else "", word]
            used = (0 if is_full else used) + len(word) + len(joint or joints[0])
    if (limit > 0 and used) or any("\n" in joint for joint in joints):
        pieces.append("\n")
    _write("".join(pieces), file, append)
    return None


@PYTHON_ONLY.public(reduces=True)
def writeLines(text: VectorLike, con: Lazy | None = None, sep: str = "\n") -> Value:
    """R's `writeLines`: write each string on a line of its own.

    Parameters
    ----------
    text : str or vector of text
    con : path or open file, optional
    sep : str
        What ends each line.

    Returns
    -------
    None

    Examples
    --------
    >>> writeLines(["a", "b"])
    a
    b
    """
    if not isinstance(text, Text):
        raise RlikeError("can only write character objects")
    _write("".join(line + sep for line in coerce.labels(text)), con, append=False)
    return None


class Unquoted(RArray):
    """The result of `noquote`: text that prints without quotes."""

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        if self.mode != "character" or not self.size or self.ndim > 2:
            return super().lines(digits)
        return text_lines(self)


@PYTHON_ONLY.public(returns=RArray)
def noquote(obj: VectorLike) -> Value:
    """R's `noquote`: text that prints without its quotes.

    Parameters
    ----------
    obj : vector or matrix

    Returns
    -------
    RArray

    Examples
    --------
    >>> noquote(["a", "b"])
    [1] a b
    """
    if not isinstance(obj, Text):
        return obj  # type: ignore[no-any-return]
    plain = to_user(obj)
    return Opaque(plain.view(Unquoted).carrying(plain.layout))
