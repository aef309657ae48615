"""An .rds file, in format 2 of "Serialization Formats" in the manual R Internals."""

import gzip
import struct
from collections.abc import Iterator

import numpy as np

from rlike.sources.files import Location, open_to_write
from rlike.sources.r_encodings import DOUBLE_NA_BITS, INTEGER_NA, IS_UTF8
from rlike.sources.r_format import (
    DATA_TYPES,
    HAS_ATTRIBUTES,
    HAS_CLASS,
    HAS_TAG,
    NULL,
    PAIR,
    STRING,
    SYMBOL,
)
from rlike.sources.r_objects import Stored

_TYPES = {name: code for code, name in DATA_TYPES.items()}
#: The format, the version of R that wrote it (4.0.0), and the oldest that can read it (2.3.0).
_VERSIONS = (2, 0x40000, 0x20300)


def write_rds(x: Stored, file: Location) -> None:
    """Write an object with all of its attributes."""
    content = rds_bytes(x)
    with open_to_write(file, "wb") as stream:
        stream.write(content)


def rds_bytes(x: Stored) -> bytes:
    """The content of the object's file."""
    content = b"".join([b"X\n", _words(*_VERSIONS), *_parts(x)])
    return gzip.compress(content, compresslevel=1, mtime=0)


def is_writable(x: Stored) -> bool:
    """Whether the object is data all through."""
    inner = [*x.attributes.values(), *(x.values if x.type == "list" else ())]
    return (x.type == "NULL" or x.type in _TYPES) and all(map(is_writable, inner))


def _parts(x: Stored) -> Iterator[bytes]:
    if x.type == "NULL":
        yield _words(NULL)
        return
    flags = HAS_ATTRIBUTES * bool(x.attributes) | HAS_CLASS * ("class" in x.attributes)
    yield _words(_TYPES[x.type] | flags, len(x.values))
    if x.type == "list":
        for item in x.values:
            yield from _parts(item)
    elif x.type == "character":
        yield from map(_string, x.values)
    else:
        yield _numbers(x)
    for name, attribute in x.attributes.items():
        yield _words(PAIR | HAS_TAG, SYMBOL) + _string(name)
        yield from _parts(attribute)
    if x.attributes:
        yield _words(NULL)


def _numbers(x: Stored) -> bytes:
    is_missing = np.isnan(x.values)
    if x.type in ("logical", "integer"):
        return np.where(is_missing, INTEGER_NA, x.values).astype(">i4").tobytes()
    numbers = np.array(x.values, dtype=x.values.dtype.newbyteorder(">"))
    if x.type == "double" and "integer64" not in x.labels("class"):
        numbers.view(">u8")[is_missing] = DOUBLE_NA_BITS
    return numbers.tobytes()


def _string(text: str | None) -> bytes:
    if text is None:
        return _words(STRING, -1)
    content = text.encode()
    return _words(STRING | IS_UTF8, len(content)) + content


def _words(*numbers: int) -> bytes:
    return struct.pack(f">{len(numbers)}i", *numbers)
