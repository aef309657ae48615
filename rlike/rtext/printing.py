"""Results that print as R prints them, and `rprint`."""

import sys
from abc import ABC, abstractmethod
from typing import TextIO

from rlike.errors import RlikeError
from rlike.rtext.options import as_digits
from rlike.rtext.values import value_lines

_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Printable(ABC):
    """A result whose `repr` and `str` are R's text without its last newline."""

    __slots__ = ()

    @abstractmethod
    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        """The lines that R's `print` writes."""

    def __repr__(self) -> str:
        return console_text(self.lines())


def console_text(lines: list[str], stream: TextIO | None = None) -> str:
    """Join lines, with plain quotes where the console has no curly ones, as R does."""
    text = "\n".join(lines)
    try:
        "‘’“”".encode(getattr(stream or sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return text.translate(_PLAIN_QUOTES)
    return text


def rprint(x: object, digits: int | None = None, signif_stars: bool | None = None) -> None:
    """Print as R's `print` does.

    A Series or dict is a named vector, an array or list an unnamed vector or matrix, and a
    DataFrame a matrix if it holds only numbers, otherwise a data frame. NaN in pandas is NA.
    """
    digits = None if digits is None else as_digits(digits)
    if isinstance(x, Printable):
        lines = x.lines(digits, signif_stars)
    elif signif_stars is None:
        lines = value_lines(x, digits)
    else:
        raise RlikeError(f"'signif_stars' does not apply to a {type(x).__name__}")
    print(console_text(lines))
