"""Signs that a table was read without complaint, but not as its author meant."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.rtext.reading import number_pattern

_LAST_ROWS = 4
_TOTAL = r"(?i)\W*((grand|sub)\W?)?(totals?|totale|totaal|gesamt|summe|合计|合計)\W*"
_SUMMARY = r"(?i)\W*(sum|mean|average|avg|overall|all|total\b.*)\W*"
_MARKER = r"(?i)\s*(n/?a|n\.a\.?|nan|null|missing|\\N|<NA>|#N/A|#[A-Z/0]+[!?]|[-–—?.*]{1,3})\s*"
# With a currency, a per cent sign, grouped digits, a typographer's minus or a spreadsheet's guard.
_DECORATED = r"""[\s('="<>]*[-+−]?[$€£¥]?\s?[-−]?([.,'’_\s]?\d)+\s*[-%€$)"]?\s*"""
_DISTINCT_EXAMINED = 2000


class Doubt(NamedTuple):
    column: str
    message: str


@np.errstate(all="ignore")
def refuse_totals(frame: pd.DataFrame) -> None:
    """Refuse a row near the end that sums or averages the rows above it."""
    numbers = frame.select_dtypes("number")
    words = frame.select_dtypes(exclude=["number", "bool", "boolean"])
    if numbers.empty:
        return
    first = max(len(frame) - _LAST_ROWS, 2)
    above = numbers.iloc[:first]
    sums, counts = above.sum().to_numpy(float), above.count().to_numpy(float)
    for position, row in enumerate(numbers.iloc[first:].to_numpy(float), first):
        labels = [x for x in (frame.index[position], *words.iloc[position]) if isinstance(x, str)]
        label = next((x for x in labels if re.fullmatch(_SUMMARY, x)), None)
        total = next((x for x in labels if re.fullmatch(_TOTAL, x)), None)
        known = ~np.isnan(row) & (row != 0)
        exact = abs(row / sums - 1) < 1e-9
        near = (abs(row / sums - 1) < 0.01) | (abs(row * counts / sums - 1) < 0.01)
        sums, counts = sums + np.nan_to_num(row), counts + ~np.isnan(row)
        named = total or (label if near[known].sum() > known.sum() / 2 else None)
        if named and (words.iloc[:position] == named).any(axis=None):
            continue
        if named or (position > 3 and known.sum() > 1 and exact[known].all()):
            raise RlikeError(
                f"row {position + 1}{f' ({named!r})' if named else ''} looks like a total of the "
                f"rows above it: pass nrows={position} to stop before it, "
                f"or nrows={len(frame)} to keep it"
            )


def doubts_about(frame: pd.DataFrame, dec: str, blanks: bool = False) -> Iterator[Doubt]:
    """What is suspicious in each text column. With `blanks`, an empty field among words is too."""
    for name, column in frame.select_dtypes(exclude=["number", "bool", "boolean"]).items():
        if reason := _reason(column, dec, blanks):
            yield Doubt(str(name), f"column '{name}' {reason}")


def _reason(column: "pd.Series[Any]", dec: str, blanks: bool) -> str | None:
    distinct = [x for x in column.unique()[:_DISTINCT_EXAMINED] if isinstance(x, str)]
    filled = [value for value in distinct if value.strip()]
    markers = [value for value in filled if re.fullmatch(_MARKER, value)]
    values = [value for value in filled if value not in markers]
    strays = [value for value in values if not number_pattern(dec).fullmatch(value)]
    other_dec = "," if dec == "." else "."
    if strays and all(map(number_pattern(other_dec).fullmatch, values)):
        return (
            f"was read as text because of {strays[0]!r}: if {other_dec!r} is its decimal mark, "
            f"pass dec={other_dec!r}, and if it groups thousands, take it out of the file"
        )
    # Among words, a dash or a dot is as likely to be a category as a gap.
    marker = next((m for m in markers if not strays or len(m.strip()) > 1), None)
    if not marker and strays and all(re.fullmatch(_DECORATED, stray) for stray in strays):
        return f"was read as text because of {strays[0]!r}: write plain numbers in the file"
    if stray := marker or (strays[0] if len(strays) == 1 and len(values) > 2 else None):
        units = "; if its row is a second header, delete it" if stray == distinct[0] else ""
        mend = f"pass na_strings={['NA', stray]}"
        return f"holds {stray!r} as text: if that means missing, {mend}{units}"
    spellings: dict[str, str] = {}
    for value in values:
        twin = spellings.setdefault(unicodedata.normalize("NFC", " ".join(value.split())), value)
        if twin.strip(" \t") != value.strip(" \t"):
            return f"holds both {twin!a} and {value!a}, which look alike: use one spelling"
        if twin != value:
            return f"holds both {twin!r} and {value!r}: to trim fields, pass strip_white=True"
    if blanks and len(filled) < len(distinct):
        blank = next(value for value in distinct if not value.strip())
        return f"has empty fields: if they mean missing, pass na_strings={['NA', blank]}"
    return None
