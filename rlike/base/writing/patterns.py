"""Search, replace and split text by R's regular expressions, on Python's engine."""

from __future__ import annotations

import re
import string
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from rlike.arrays import Bools
from rlike.base.arguments import VectorLike
from rlike.base.registry import Section
from rlike.base.writing.strings import each_string
from rlike.errors import RlikeError
from rlike.values import coerce
from rlike.values.array import RArray, RList
from rlike.values.naming import without_numbering
from rlike.values.records import List
from rlike.values.vectors import Text, Value, Vector

entry = Section("Types and text")
#: Each is a whole alternative, since Python's brackets have no class for letters.
_CLASSES = {
    "alpha": r"[^\W\d_]",
    "alnum": r"[^\W_]",
    "digit": "[0-9]",
    "xdigit": "[0-9A-Fa-f]",
    "space": r"\s",
    "blank": r"[ \t]",
    "punct": f"[{re.escape(string.punctuation)}]",
    "cntrl": r"[\x00-\x1f\x7f]",
    "print": r"[^\x00-\x1f\x7f]",
    "graph": r"[^\x00-\x20\x7f]",
}
_PARTS = re.compile(r"\\.|\[(\^?)(\]?(?:\[:\w+:\]|[^]])*)\]|\$", re.DOTALL)


@lru_cache(maxsize=2)
def _cased(test: str) -> str:
    return "[" + "".join(c for c in map(chr, range(0x2000)) if getattr(c, f"is{test}")()) + "]"


def _in_python(part: re.Match[str]) -> str:
    """One escape, end or pair of brackets of an extended regular expression."""
    if part[2] is None:
        return {r"\<": r"\b(?=\w)", r"\>": r"\b(?<=\w)", "$": r"\Z"}.get(part[0], part[0])
    names = re.findall(r"\[:(\w+):\]", part[2])
    if unknown := set(names) - {*_CLASSES, "upper", "lower"}:
        raise re.error(f"unknown character class {unknown.pop()}")
    options = [_CLASSES.get(name) or _cased(name) for name in names]
    # Inside brackets a backslash is itself, except before the letters of a class.
    if rest := re.sub(r"\\(?![wdsWDS])|[][&~|^]", r"\\\g<0>", re.sub(r"\[:\w+:\]", "", part[2])):
        options.append(f"[{rest}]")
    either = "|".join(options)
    return f"(?:(?!{either}).)" if part[1] else f"(?:{either})"


@lru_cache(maxsize=128)
def _compiled(pattern: str, ignore_case: bool, perl: bool, fixed: bool) -> re.Pattern[str]:
    if fixed:
        return re.compile(re.escape(pattern))
    try:
        if perl:
            translated = _PARTS.sub(lambda m: _in_python(m) if "[:" in m[0] else m[0], pattern)
        else:
            translated = "(?s)" + _PARTS.sub(_in_python, pattern.removeprefix("(?i)"))
        return re.compile(translated, re.IGNORECASE if ignore_case or pattern[:4] == "(?i)" else 0)
    except re.error as problem:
        raise RlikeError(f"invalid regular expression '{pattern}': {problem.msg}") from None


def _found(x: Vector, regex: re.Pattern[str]) -> Bools:
    words = coerce.as_text(x)
    return coerce.by_level(words.codes, (bool(regex.search(w)) for w in words.levels)) == 1  # type: ignore[no-any-return]


@entry.public()
def grepl(
    pattern: str, x: VectorLike, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> Value:
    """R's `grepl`: whether each string holds a match.

    Parameters
    ----------
    pattern : str
        A regular expression. Of two alternatives that both match, the first is taken, as with
        `perl=True`, where R's default takes the longer.
    x : str or vector
    ignore_case : bool
    perl : bool
        Whether the expression is in Perl's dialect.
    fixed : bool
        Whether the pattern is plain text.

    Returns
    -------
    bool or RArray
        NA holds no match.

    Examples
    --------
    >>> grepl("^[[:upper:]]", ["Merc", "fiat"])
    [1]  TRUE FALSE
    """
    return coerce.logical(_found(x, _compiled(pattern, ignore_case, perl, fixed)))


@entry.public(returns=RArray)
def grep(
    pattern: str,
    x: VectorLike,
    ignore_case: bool = False,
    perl: bool = False,
    value: bool = False,
    fixed: bool = False,
    *,
    invert: bool = False,
) -> Value:
    """R's `grep`: the positions of the strings that hold a match.

    Parameters
    ----------
    pattern, x, ignore_case, perl, fixed
        As for `grepl`.
    value : bool
        Whether to give the strings themselves.
    invert : bool
        Whether to choose those with no match.

    Returns
    -------
    RArray
        Positions count from 1.

    Examples
    --------
    >>> grep("a", ["mpg", "am", "gear"])
    [1] 2 3
    """
    words = coerce.as_text(x).named(without_numbering(x).names)
    is_chosen = _found(words, _compiled(pattern, ignore_case, perl, fixed)) != invert
    rows = np.flatnonzero(is_chosen & ~coerce.missing(words))
    return words.take(rows) if value else coerce.whole_numbers(rows + 1)


def _expanded(replacement: str, match: re.Match[str], perl: bool) -> str:
    """The replacement, with `\\1` and, for Perl, the changes of case that follow `\\U` or `\\L`."""
    text, case = "", "E"
    for escaped, plain in re.findall(r"\\(.?)|([^\\]+)", replacement, re.DOTALL):
        if escaped.isdecimal():
            group = (match[int(escaped)] if int(escaped) <= match.re.groups else "") or ""
            text += {"U": group.upper(), "L": group.lower()}.get(case, group)
        elif perl and escaped in ("U", "L", "E"):
            case = escaped
        else:
            text += escaped + plain
    return text


def _replaced(
    x: Vector, regex: re.Pattern[str], replacement: str, perl: bool, fixed: bool, count: int
) -> Vector:
    is_literal = fixed or "\\" not in replacement

    def change(word: str) -> str:
        ends = [-1]

        def new(match: re.Match[str]) -> str:
            # R takes no empty match straight after another match.
            is_passed = not match[0] and match.start() == ends[-1]
            ends.append(match.end())
            if is_passed:
                return ""
            return replacement if is_literal else _expanded(replacement, match, perl)

        return regex.sub(new, word, count)

    return each_string(x, change)


@entry.public()
def sub(
    pattern: str,
    replacement: str,
    x: VectorLike,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Value:
    r"""R's `sub`: replace the first match in each string.

    Parameters
    ----------
    pattern, x, ignore_case, perl, fixed
        As for `grepl`.
    replacement : str
        `\1` stands for the first group in brackets.

    Returns
    -------
    Text with the shape and names of `x`.

    Examples
    --------
    >>> sub("(.*)_(.*)", r"\2 \1", "wt_log")
    'log wt'
    """
    return _replaced(x, _compiled(pattern, ignore_case, perl, fixed), replacement, perl, fixed, 1)


@entry.public()
def gsub(
    pattern: str,
    replacement: str,
    x: VectorLike,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Value:
    """R's `gsub`: replace every match in each string.

    Parameters
    ----------
    pattern, replacement, x, ignore_case, perl, fixed
        As for `sub`.

    Returns
    -------
    Text with the shape and names of `x`.

    Examples
    --------
    >>> gsub("[$,]", "", "$1,234,500")
    '1234500'
    """
    return _replaced(x, _compiled(pattern, ignore_case, perl, fixed), replacement, perl, fixed, 0)


def _parts(word: str, regex: re.Pattern[str]) -> Iterator[str]:
    """Each search starts afresh on what is left, and an empty match cuts off one character."""
    while word:
        match = regex.search(word)
        start, end = match.span() if match else (len(word), len(word))
        yield word[: start if end else 1]
        word = word[end or 1 :]


@entry.public(returns=RList)
def strsplit(x: VectorLike, split: str | None, fixed: bool = False, perl: bool = False) -> Value:
    """R's `strsplit`: the pieces of each string between the matches.

    Parameters
    ----------
    x : str or vector of text
    split : str
        The pattern. "" gives single characters.
    fixed, perl
        As for `grepl`.

    Returns
    -------
    RList
        A vector for each string.

    Examples
    --------
    >>> strsplit("a, b, c", ", ")[0]
    [1] "a" "b" "c"
    """
    if not isinstance(x, Text):
        raise RlikeError("non-character argument")
    regex = _compiled(split or "", False, perl, fixed)
    pieces = ([None] if word is None else list(_parts(word, regex)) for word in coerce.strings(x))
    return List.of(map(coerce.text, pieces), without_numbering(x).names)
