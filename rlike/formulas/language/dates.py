"""Dates and times to and from text. Times are read and written in UTC."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from datetime import datetime

import numpy as np

from rlike.arrays import Floats
from rlike.errors import RlikeError

SECONDS = {"seconds": 1, "mins": 60, "hours": 3600, "days": 86400, "weeks": 604800}
_EPOCH = datetime(1970, 1, 1)
_STANDARD = r"\s*(\d{1,4})[-/](\d\d?)[-/](\d\d?)(?:[ T](\d\d?):(\d\d)(?::(\d\d))?)?"


def format_times(values: Floats, unit: str) -> list[str]:
    """R's `as.character` of dates or times."""
    stamps = np.floor(values * SECONDS[unit]).astype("int64").astype("datetime64[s]")
    written = np.datetime_as_string(stamps, unit="D" if unit == "days" else "s")
    return [str(stamp).removesuffix("T00:00:00").replace("T", " ") for stamp in written]


def read_times(words: Sequence[str], unit: str, layout: str | None = None) -> list[float]:
    """Days or seconds since 1970, with NaN for text that does not fit the layout."""
    seconds = [_read_time(word, layout) for word in words]
    if layout is None and words and all(map(math.isnan, seconds)):
        raise RlikeError(
            f"character string is not in a standard unambiguous format: {words[0]!r} "
            "is not written like 2020-12-31"
        )
    return [second // SECONDS[unit] for second in seconds]


def _read_time(word: str, layout: str | None) -> float:
    try:
        if layout is not None:
            moment = datetime.strptime(word, layout.replace("%F", "%Y-%m-%d"))
        elif match := re.match(_STANDARD, word):
            year, month, day, hour, minute, second = map(int, match.groups("0"))
            moment = datetime(year, month, day, hour, minute, second)
        else:
            return math.nan
    except (ValueError, re.error):
        return math.nan
    return (moment.replace(tzinfo=None) - _EPOCH).total_seconds()
