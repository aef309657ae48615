"""The graphical parameters of the box, axes and titles, which `par` and every plot accept."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, NamedTuple, Self, TypedDict

from rlike.errors import RlikeError, did_you_mean

_BOXES = {
    "o": "bottom left top right",
    "l": "bottom left",
    "7": "top right",
    "c": "bottom left top",
    "[": "bottom left top",
    "]": "bottom top right",
    "u": "bottom left right",
    "n": "",
}
_CHOICES: dict[str, tuple[object, ...]] = {
    "las": (0, 1, 2, 3),
    "bty": (*_BOXES, *"OLCU"),
    "xaxt": ("s", "n"),
    "yaxt": ("s", "n"),
}


class Pars(TypedDict, total=False):
    """What R's plots take through `...`."""

    las: int
    bty: str
    xaxt: str
    yaxt: str
    cex_axis: float
    cex_lab: float
    cex_main: float


class FrameStyle(NamedTuple):
    """The value of each of `Pars`."""

    las: int = 0
    bty: str = "o"
    xaxt: str = "s"
    yaxt: str = "s"
    cex_axis: float = 1
    cex_lab: float = 1
    cex_main: float = 1.2

    @property
    def sides(self) -> list[str]:
        """The sides of the box that are drawn."""
        return _BOXES[self.bty.lower()].split()

    def updated(self, pars: Mapping[str, Any]) -> Self:
        """This style with some parameters changed, once they have been checked."""
        for name, value in pars.items():
            if name not in self._fields:
                raise RlikeError(
                    f'unused argument ({name}): "{name}" is not a graphical parameter'
                    f" in rlike{did_you_mean(name, self._fields)}"
                )
            if name in _CHOICES:
                is_valid = isinstance(value, str | Real) and value in _CHOICES[name]
            else:
                is_valid = isinstance(value, Real) and 0 < float(value) < math.inf
            if not is_valid:
                raise RlikeError(
                    f'invalid value specified for graphical parameter "{name}": {value!r}'
                )
        return self._replace(**pars)
