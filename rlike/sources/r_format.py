"""R's own files, as "Serialization Formats" in the manual R Internals lays them out.

Data is kept. Code and environments are read only to find what follows them, and are never run.
The rdata library reads these files too, but takes over thirty times as long as R over text.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from rlike.arrays import Floats
from rlike.errors import RlikeError
from rlike.limits import check_length
from rlike.printing.numbers import NO_EXPONENTS, each_as_character
from rlike.sources.files import File, open_bytes
from rlike.sources.r_encodings import (
    DOUBLE_NA_BITS,
    INTEGER_NA,
    BinaryDecoder,
    Decoder,
    TextDecoder,
)
from rlike.sources.r_objects import Stored

#: The low byte of an item's flags is its type.
DATA_TYPES = {
    10: "logical",
    13: "integer",
    14: "double",
    15: "complex",
    16: "character",
    19: "list",
}
SYMBOL, PAIR, STRING, NULL = 1, 2, 9, 254
HAS_CLASS, HAS_ATTRIBUTES, HAS_TAG = 1 << 8, 1 << 9, 1 << 10
_CLOSURE, _ENVIRONMENT, _PROMISE, _CALL, _SPECIAL, _BUILTIN = range(3, 9)
_DOTS, _EXPRESSIONS, _BYTECODE, _POINTER, _WEAK_REFERENCE, _RAW, _S4 = 17, *range(20, 26)
_COMPACT, _PAIR_WITH_ATTRIBUTES, _CALL_WITH_ATTRIBUTES = 238, 239, 240
_REPEAT, _FIRST_OF_REPEATS, _REFERENCE = 243, 244, 255
_MADE_OF_PAIRS = (PAIR, _CLOSURE, _PROMISE, _CALL, _DOTS)
#: Environments that are saved as their names, and what is saved as its type alone.
_BY_NAME, _CONSTANTS = (247, 248, 249), (241, 242, 250, 251, 252, 253)
_CALLS_IN_BYTECODE = (PAIR, _CALL, _PAIR_WITH_ATTRIBUTES, _CALL_WITH_ATTRIBUTES, _FIRST_OF_REPEATS)
_NOT_DATA = {
    **dict.fromkeys((_CLOSURE, _SPECIAL, _BUILTIN), "function"),
    _CALL: "formula or call",
    _RAW: "raw vector",
    _S4: "S4 object",
}
_CODE = "environment or code"
_ZSTD = b"\x28\xb5\x2f\xfd"

Result = TypeVar("Result")


def read_object(file: File) -> Stored:
    """The object in an .rds file."""
    return _read(file, _Reader.item, is_workspace=False)


def read_workspace(file: File) -> dict[str, Stored]:
    """The objects in an .RData file, by name."""
    return _read(file, _Reader.by_name, is_workspace=True)


def _read(file: File, part: Callable[["_Reader"], Result], is_workspace: bool) -> Result:
    with open_bytes(file) as stream:
        content = stream.read()
    if content.startswith(_ZSTD):
        raise RlikeError(
            f"cannot read '{file}': it is compressed with zstd. Save it with xz or gzip"
        )
    start = re.match(rb"(RD[ABX][23]\r?\n)?([ABX])\r?\n", content)
    if not start or bool(start[1]) != is_workspace:
        mend = "an .rds file: use readRDS" if is_workspace else "an R workspace: use load"
        cause = mend if start else "not one of R's data files"
        raise RlikeError(f"unknown input format: '{file}' is {cause}")
    decoder: Decoder
    if start[2] == b"A":
        decoder = TextDecoder(content, start.end())
    else:
        decoder = BinaryDecoder(content, start.end(), ">" if start[2] == b"X" else "<")
    try:
        return part(_Reader(decoder))
    except EOFError:
        raise RlikeError(f"cannot read '{file}': it is cut short, or damaged") from None
    except RlikeError as problem:
        raise RlikeError(f"cannot read '{file}': {problem}") from None
    except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError) as problem:
        raise RlikeError(
            f"cannot read '{file}': it is damaged, or holds more than data ({problem})"
        ) from problem


@dataclass(frozen=True)
class _Symbol(Stored):
    name: str = ""


class _Reader:
    def __init__(self, decoder: Decoder) -> None:
        self._decoder, self._integer = decoder, decoder.integer
        #: The symbols and environments so far, which later items name by number.
        self._known: list[Stored] = []
        version, *_ = decoder.numbers("i4", 3).tolist()
        if version not in (2, 3):
            raise ValueError(f"its format is version {version}")
        if version == 3:
            decoder.encoding = decoder.word(self._integer()).decode()

    def by_name(self) -> dict[str, Stored]:
        """The tagged items of a list of pairs, such as attributes."""
        return {tag.name: x for tag, x in self._pairs(self._integer()) if isinstance(tag, _Symbol)}

    def item(self, flags: int | None = None) -> Stored:
        """The next object, whose flags may have been read."""
        flags = self._integer() if flags is None else flags
        kind = flags & 0xFF
        if kind == NULL:
            return Stored("NULL")
        if kind == _REFERENCE:
            return self._known[(flags >> 8 or self._integer()) - 1]
        if kind == SYMBOL:
            self._known.append(_Symbol(_CODE, name=self._decoder.string() or ""))
            return self._known[-1]
        if kind == _COMPACT:
            return self._expanded()
        if kind not in DATA_TYPES:
            self._pass_over(flags)
            return Stored(_NOT_DATA.get(kind, _CODE))
        values = self._values(DATA_TYPES[kind], self._integer())
        found = Stored(DATA_TYPES[kind], values, self.by_name() if flags & HAS_ATTRIBUTES else {})
        if found.type == "double" and "integer64" not in found.labels("class"):
            _quieten(values)
        return found

    def _values(self, kind: str, count: int) -> Any:
        decoder = self._decoder
        if count < 0:
            raise ValueError("a vector is too long")
        if kind == "list":
            return [self.item() for _ in range(count)]
        if kind == "character":
            return np.array([decoder.string() for _ in range(count)], dtype=object)
        if kind == "complex":
            return decoder.numbers("f8", 2 * count).view(complex)
        if kind == "double":
            return decoder.numbers("f8", count)
        whole = decoder.numbers("i4", count)
        return np.where(whole == INTEGER_NA, np.nan, whole != 0 if kind == "logical" else whole)

    def _pairs(self, flags: int) -> list[tuple[Stored | None, Stored]]:
        """The tags and items of a chain of pairs, and then whatever ends it."""
        pairs: list[tuple[Stored | None, Stored]] = []
        while flags & 0xFF in _MADE_OF_PAIRS:
            if flags & HAS_ATTRIBUTES:
                self.item()
            pairs.append((self.item() if flags & HAS_TAG else None, self.item()))
            flags = self._integer()
        return [*pairs, (None, self.item(flags))]

    def _expanded(self) -> Stored:
        """A vector that R keeps in a compact form, such as 1:n or `as.character(x)`."""
        (_, form), *_ = self._pairs(self._integer())
        inner, *settings = (x for _, x in self._pairs(self._integer()))
        attributes, name = self.by_name(), getattr(form, "name", "")
        if name in ("compact_intseq", "compact_realseq"):
            count, first, step = inner.values
            check_length(count, "a sequence in it")
            kind = "integer" if name == "compact_intseq" else "double"
            return Stored(kind, first + step * np.arange(count), attributes)
        if name == "deferred_string":
            return Stored("character", _as_text(inner, int(settings[0].values[0])), attributes)
        if name.startswith("wrap_"):
            return replace(inner, attributes=attributes)
        return Stored(f"'{name}' vector")

    def _pass_over(self, flags: int) -> None:
        kind, decoder = flags & 0xFF, self._decoder
        if kind in (_ENVIRONMENT, _POINTER, _WEAK_REFERENCE, *_BY_NAME):
            self._known.append(Stored(_CODE))
        if kind in _MADE_OF_PAIRS:
            self._pairs(flags)
            return
        if kind == _ENVIRONMENT:  # Its lock, parent, frame, table and attributes.
            self._integer()
            self._values("list", 4)
        elif kind in _BY_NAME:
            self._values("character", int(decoder.numbers("i4", 2)[1]))
        elif kind in (_EXPRESSIONS, _POINTER):
            self._values("list", 2 if kind == _POINTER else self._integer())
        elif kind in (_SPECIAL, _BUILTIN):
            decoder.word(self._integer())
        elif kind == _RAW:
            decoder.numbers("u1", self._integer())
        elif kind == _BYTECODE:
            self._integer()
            self._pass_over_constant(_BYTECODE)
        elif kind not in (_S4, _WEAK_REFERENCE, *_CONSTANTS):
            raise ValueError(f"it has an item of type {kind}")
        if flags & HAS_ATTRIBUTES:
            self.item()

    def _pass_over_constant(self, kind: int) -> None:
        """In bytecode each part has its type before it, and calls have their own layout."""
        while kind in _CALLS_IN_BYTECODE:
            if kind == _FIRST_OF_REPEATS:
                kind = int(self._decoder.numbers("i4", 2)[1])
            self._values("list", 1 if kind in (PAIR, _CALL) else 2)
            self._pass_over_constant(self._integer())
            kind = self._integer()
        if kind == _REPEAT:
            self._integer()
            return
        self.item()
        for _ in range(self._integer() if kind == _BYTECODE else 0):
            self._pass_over_constant(self._integer())


def _quieten(values: Floats) -> None:
    """R's NA is a signalling NaN, of which NumPy would warn in every sum. NaN gets a minus sign."""
    gaps = np.flatnonzero(np.isnan(values))
    is_na = values[gaps].view(np.uint64) % 2**32 == DOUBLE_NA_BITS % 2**32
    values[gaps] = np.where(is_na, np.nan, -np.nan)


def _as_text(numbers: Stored, scipen: int) -> Any:
    values = numbers.values
    texts = each_as_character(values, NO_EXPONENTS if numbers.type == "integer" else scipen)
    cells = np.array(texts, object)
    cells[np.isnan(values) & ~np.signbit(values)] = None
    return cells
