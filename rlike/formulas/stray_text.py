"""The guard against a column of numbers that a stray value turned into text."""

import re
from itertools import islice

from rlike.errors import RlikeError
from rlike.syntax.reading import number_pattern
from rlike.values.vectors import Coded

#: Also with decimal commas, thousands separators, a currency sign or a per cent sign.
_NUMBER_AS_TYPED = r"\s*[-+−]?[$€£¥]?([.,' \xa0]?\d)+([eE][-+]?\d+)?\s*[%€]?\s*"
_DECIMAL_COMMA = r"\s*[-+]?[\d.]*,\d+\s*"
_MEANS_MISSING = r"(?i)\s*(#?n/?a|nan|null|missing|[-–?.]+)?\s*"
#: "Many" distinct values when one of them is stray, and when none is (text codes such as "07").
_MANY_WITH_STRAY, _MANY_WITHOUT = 10, 25
_NEARLY_ALL = 0.8
_SAMPLE = 2000


def stray_value(text: Coded) -> str | None:
    """A value that is not a plain number."""
    return next((level for level in text.levels if not _is_number(level)), None)


def _is_number(text: str) -> bool:
    """As R reads it, but not NaN or Inf, which may be what made the column text."""
    return bool(number_pattern().fullmatch(text)) and any(map(str.isdigit, text))


def _is_spoilt(text: Coded) -> bool:
    sample = [level[:40] for level in islice(text.levels, _SAMPLE)]
    others = [level for level in sample if not re.fullmatch(_NUMBER_AS_TYPED, level)]
    if len(sample) - len(others) < 2:
        return False
    is_telling = others or any(re.fullmatch(_DECIMAL_COMMA, x) for x in sample)
    if is_telling and all(re.fullmatch(_MEANS_MISSING, x) for x in others):
        return True
    many = _MANY_WITHOUT if stray_value(text) is None else _MANY_WITH_STRAY
    return len(sample) >= many and len(others) <= (1 - _NEARLY_ALL) * len(sample)


def refuse_numbers_read_as_text(text: Coded, name: str) -> None:
    """R would fit a dummy for each distinct number, which is never what was meant."""
    if not _is_spoilt(text):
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
    if re.fullmatch(_DECIMAL_COMMA, stray):
        return f", such as {stray!r}: for decimal commas, pass dec=',' to read_csv"
    return f", but for {stray!r}: if that means missing, pass it to read_csv in na_strings"
