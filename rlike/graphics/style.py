"""R's graphical parameters col, bg, pch, lty, lwd and cex, checked and turned into numbers."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from numbers import Real
from pathlib import Path
from types import EllipsisType
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlike.arrays import Floats, Ints
from rlike.errors import RlikeError, did_you_mean

#: One setting, or one for each point. A factor stands for its codes, and `...` for `par`'s value.
Setting: TypeAlias = ArrayLike | pd.Categorical | Sequence[float | str | None] | EllipsisType | None
#: Lengths of dashes and gaps in line widths. Empty is solid, and None is no line.
Dashes: TypeAlias = tuple[int, ...] | None

NO_SYMBOL = -1

_PALETTE = ("black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "gray62")
_TRANSPARENT = (1.0, 1.0, 1.0, 0.0)
_LINE_TYPES = {
    "solid": "",
    "dashed": "44",
    "dotted": "13",
    "dotdash": "1343",
    "longdash": "73",
    "twodash": "2262",
}


class Style(NamedTuple):
    """How to draw. Points recycle each field, and a line takes the first entry."""

    #: Rows of red, green, blue and alpha.
    col: Floats
    bg: Floats
    #: R's symbols 0 to 25, or the code of a character.
    pch: Ints
    cex: Floats
    dashes: Sequence[Dashes]
    lwd: Floats

    def entry(self, i: int) -> "Style":
        """The style of the `i`th of several things, recycling as R does."""
        return Style._make(field[i % len(field) :][:1] for field in self)

    def take(self, order: Ints) -> "Style":
        """The style of some of several things, in this order."""
        return Style._make(
            [field[i % len(field)] for i in order]
            if isinstance(field, Sequence)
            else field[order % len(field)]
            for field in self
        )


def style(
    col: Setting = 1,
    pch: Setting = 1,
    lty: Setting = 1,
    lwd: Setting = 1,
    cex: Setting = 1,
    bg: Setting = None,
) -> Style:
    """The style that these arguments mean in R. None is R's NA: nothing is drawn."""
    types, codes = _distinct(lty, "lty")
    return Style(
        col=_each(col, "col", _colour),
        bg=_each(bg, "bg", _colour),
        pch=_each(pch, "pch", _symbol),
        cex=_each(cex, "cex", _size),
        dashes=[_dashes(types[code]) for code in codes],
        lwd=_each(lwd, "lwd", _size),
    )


def is_missing(setting: object) -> bool:
    """Whether an argument is R's NULL or NA."""
    return setting is None or (isinstance(setting, float) and setting != setting)


def _distinct(setting: Setting, argument: str) -> tuple[list[Any], Ints]:
    """The values that occur, and which of them each entry is."""
    if setting is None or isinstance(setting, str | Real | np.bool_):
        return [None if is_missing(setting) else setting], np.zeros(1, dtype=int)
    vector: Any = setting
    if isinstance(vector, np.ndarray):
        vector = np.asarray(vector).ravel(order="F")
    if np.ndim(vector) != 1 or not np.size(vector):
        raise RlikeError(f"invalid '{argument}' argument: give one value or a vector of them")
    entries = pd.Series(vector, copy=False)
    if isinstance(entries.dtype, pd.CategoricalDtype):
        codes = entries.cat.codes.to_numpy()
        values: list[Any] = list(range(1, len(entries.cat.categories) + 1))
    else:
        codes, found = pd.factorize(entries)
        values = found.tolist()
    return [*values, None], codes


def _each(setting: Setting, argument: str, read: Callable[[Any], object]) -> Any:
    values, codes = _distinct(setting, argument)
    try:
        return np.array([read(value) for value in values])[codes]
    except RlikeError:
        raise
    except (TypeError, ValueError, OverflowError):
        raise RlikeError(f"invalid '{argument}' argument: {values[0]!r}") from None


@cache
def _named_colours() -> dict[str, str]:
    lines = Path(__file__).with_name("colours.csv").read_text(encoding="ascii").split()
    return dict(line.split(",") for line in lines[1:])


def is_colour(text: str) -> bool:
    """Whether `col` would take this text."""
    try:
        return bool(_colour(text))
    except RlikeError:
        return False


def _colour(value: float | str | None) -> tuple[float, ...]:
    if value in (None, "NA", "transparent", "0", 0):
        return _TRANSPARENT
    if not isinstance(value, str) or value.isdecimal():
        assert value is not None
        if int(value) < 0:
            raise RlikeError(f"numerical color values must be >= 0, found {value}")
        return _colour(_PALETTE[(int(value) - 1) % len(_PALETTE)])
    name = value.lower().replace(" ", "").replace("grey", "gray")
    code = _named_colours().get(name, name)
    if not re.fullmatch(r"#([0-9a-fA-F]{3,4}){1,2}", code) or len(code) == 8:
        hint = did_you_mean(name, _named_colours()) or "; to colour by group, pass a Categorical"
        raise RlikeError(f"invalid color name '{value}'{hint}")
    digits = code[1:] if len(code) > 5 else "".join(2 * digit for digit in code[1:])
    return tuple(byte / 255 for byte in bytes.fromhex(digits.ljust(8, "f")))


def _symbol(value: float | str | None) -> int:
    if value is None or value == "":
        return NO_SYMBOL
    code = ord(value[0]) if isinstance(value, str) else int(value)
    if not (0 <= code <= 25 or 32 <= code <= 0x10FFFF):
        raise RlikeError(f"unimplemented pch value '{value}'")
    return NO_SYMBOL if chr(code) == " " else code


def _size(value: float | str | None) -> float:
    return 0.0 if value is None else max(0.0, float(value))


def _dashes(value: float | str | None) -> Dashes:
    if value in (None, 0, "blank"):
        return None
    if isinstance(value, str) and value in set("0123456"):
        return _dashes(int(value))  # R's c(1, "dashed") is text.
    if isinstance(value, Real) and 1 <= float(value) < np.inf:
        value = list(_LINE_TYPES)[(int(value) - 1) % len(_LINE_TYPES)]
    pattern = _LINE_TYPES.get(value, value) if isinstance(value, str) else "invalid"
    if not re.fullmatch(r"([1-9a-fA-F]{2}){0,4}", pattern):
        raise RlikeError(
            f"invalid line type {value!r}: give 0 to 6, a name such as 'dashed',"
            " or 2, 4, 6 or 8 hexadecimal digits"
        )
    return tuple(int(digit, 16) for digit in pattern)
