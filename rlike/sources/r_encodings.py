"""How R's files spell numbers and strings: as bytes in either order, or as lines of text."""

import re
import struct
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

INTEGER_NA = -(2**31)
DOUBLE_NA_BITS = 0x7FF00000000007A2
#: Among the flags of a string.
IS_UTF8, _IS_LATIN1 = 1 << 15, 1 << 14
_ESCAPES = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))


class Decoder(ABC):
    """Reads on through a file. One that ends too soon raises `EOFError`."""

    #: That of the strings which do not say.
    encoding = "UTF-8"

    @abstractmethod
    def numbers(self, dtype: str, count: int) -> NDArray[Any]:
        """The next bytes ("u1"), integers ("i4") or doubles ("f8")."""

    @abstractmethod
    def word(self, size: int) -> bytes:
        """The next string, whose size has been read."""

    def integer(self) -> int:
        """The next integer."""
        return int(self.numbers("i4", 1)[0])

    def string(self) -> str | None:
        """The next element of a character vector."""
        flags, size = self.integer(), self.integer()
        return None if size < 0 else self._decoded(self.word(size), flags)

    def _decoded(self, content: bytes, flags: int) -> str:
        marked = "UTF-8" if flags & IS_UTF8 else "cp1252" if flags & _IS_LATIN1 else None
        return content.decode(marked or self.encoding, "backslashreplace")


class BinaryDecoder(Decoder):
    """`order` is ">" for R's usual format, XDR, and "<" for that of `xdr = FALSE`."""

    def __init__(self, content: bytes, start: int, order: str) -> None:
        self._content, self._place, self._order = content, start, order
        self._two_integers = struct.Struct(order + "ii").unpack_from

    def _passed(self, size: int) -> int:
        start, self._place = self._place, self._place + size
        if not start <= self._place <= len(self._content):
            raise EOFError
        return start

    def numbers(self, dtype: str, count: int) -> NDArray[Any]:
        start = self._passed(count * int(dtype[1]))
        return np.frombuffer(self._content, self._order + dtype, count, start).astype(dtype)

    def word(self, size: int) -> bytes:
        return self._content[self._passed(size) : self._place]

    def string(self) -> str | None:
        flags, size = self._two_integers(self._content, self._passed(8))
        if size < 0:
            return None
        content = self._content[self._passed(size) : self._place]
        return content.decode() if content.isascii() else self._decoded(content, flags)


class TextDecoder(Decoder):
    """The format of `ascii = TRUE`, which has a line for each number and for each string."""

    def __init__(self, content: bytes, start: int) -> None:
        self._lines = iter(content[start:].splitlines())

    def _line(self) -> bytes:
        if (line := next(self._lines, None)) is None:
            raise EOFError
        return line

    def numbers(self, dtype: str, count: int) -> NDArray[Any]:
        lines = [self._line().decode() for _ in range(count)]
        if dtype != "f8":
            base = 16 if dtype == "u1" else 10
            return np.array([INTEGER_NA if x == "NA" else int(x, base) for x in lines], dtype)
        is_na = np.array([x == "NA" for x in lines], bool)
        numbers = np.array([0.0 if x == "NA" else _double(x) for x in lines])
        numbers.view(np.uint64)[is_na] = DOUBLE_NA_BITS
        return numbers

    def word(self, size: int) -> bytes:
        return re.sub(rb"\\(?:([0-7]{1,3})|(.))", _unescaped, self._line())


def _double(text: str) -> float:
    return float.fromhex(text) if "x" in text else float(text)


def _unescaped(match: re.Match[bytes]) -> bytes:
    return bytes([int(match[1], 8) if match[1] else _ESCAPES.get(match[2][0], match[2][0])])
