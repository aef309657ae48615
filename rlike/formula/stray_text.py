"""The guard against a column of numbers that a stray value turned into text."""

import re
from itertools import islice

from rlike.errors import RlikeError
from rlike.formula.language.values import Coded

_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*")
#: Also with decimal commas, thousands separators, a currency sign or a per cent sign.
_NUMBER_AS_TYPED = re.compile(r"\s*[-+−]?[$€£¥]?([.,' \xa0]?\d)+([eE][-+]?\d+)?\s*[%€]?\s*")
#: "Many" distinct values when one of them is stray, and when none is (text codes such as "07").
_MANY_WITH_STRAY, _MANY_WITHOUT = 10, 25
_NEARLY_ALL = 0.8
_SAMPLE = 2000


def stray_value(text: Coded) -> str | None:
    """A value that is not a plain number."""
    return next((level for level in text.levels if not _NUMBER.fullmatch(level)), None)


def refuse_numbers_read_as_text(text: Coded, name: str) -> None:
    """R would fit a dummy for each distinct number, which is never what was meant."""
    if len(text.levels) < _MANY_WITH_STRAY:
        return
    sample = [level[:40] for level in islice(text.levels, _SAMPLE)]
    if sum(bool(_NUMBER_AS_TYPED.fullmatch(level)) for level in sample) < _NEARLY_ALL * len(sample):
        return
    stray = stray_value(text)
    if stray is None and len(text.levels) < _MANY_WITHOUT:
        return
    raise RlikeError(
        f"'{name}' is text with {len(text.levels):,} distinct values, nearly all of them numbers"
        f"{how_to_mend(text)}. If they are categories, write factor({name})"
    )


def how_to_mend(text: Coded) -> str:
    """A clause that names a stray value and the way to read the column as numbers."""
    stray = stray_value(text)
    if stray is None:
        return f", such as {text.levels[0]!r}: use as.numeric()" if text.levels else ""
    if re.fullmatch(r"\s*[-+]?[\d.]*,\d+\s*", stray):
        return f", such as {stray!r}: for decimal commas, pass dec=',' to read_csv"
    return f", but for {stray!r}: if that means missing, pass it to read_csv in na_strings"
