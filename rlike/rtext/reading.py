"""The numbers and logicals that R reads from text."""

import math
import re
from functools import cache

LARGEST_INTEGER = 2**31 - 1
TRUTH = {
    **dict.fromkeys(("T", "TRUE", "true", "True"), 1.0),
    **dict.fromkeys(("F", "FALSE", "false", "False"), 0.0),
}


@cache
def number_pattern(dec: str = ".") -> re.Pattern[str]:
    """The text that R reads as a number."""
    point = re.escape(dec)
    decimal = rf"(\d+({point}\d*)?|{point}\d+)(e[-+]?\d+)?"
    special = r"0x[\da-f]+(p[-+]?\d{1,2})?|inf(inity)?|(?-i:(?!NA))nan"
    return re.compile(rf"\s*[-+]?({decimal}|{special})\s*", re.ASCII | re.IGNORECASE)


def read_number(text: str, dec: str = ".") -> float:
    """The value of text that fits `number_pattern`."""
    try:
        return float.fromhex(text) if "x" in text.lower() else float(text.replace(dec, "."))
    except OverflowError:
        return -math.inf if text.lstrip().startswith("-") else math.inf
