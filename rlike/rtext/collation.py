"""R's order of text in an English locale."""

from collections.abc import Iterable

_ORDER = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz"
_RANKS = {ord(c): i for i, c in enumerate(_ORDER)}


def sort_english(strings: Iterable[str]) -> list[str]:
    """Sort as R does under ICU's English collation."""
    return sorted(strings, key=lambda s: (s.lower().translate(_RANKS), s.swapcase()))
