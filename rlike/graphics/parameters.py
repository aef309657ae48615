"""R's graphical parameters, which `par` sets and every plot accepts for itself."""

import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple, Self, TypeAlias, TypedDict

import numpy as np

from rlike.errors import RlikeError, did_you_mean
from rlike.graphics.style import Setting, is_missing, style

#: A title or an axis label as the user gave it: text, a vector of lines, or an `expression`.
Title: TypeAlias = Any
Colour: TypeAlias = str | int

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
_LINE_ENDS = ("round", "butt", "square")
# What R accepts, to no effect, where a function has no use for it: `abline(h = 0, cex = 2)`.
_WITHOUT_EFFECT = {"cex", "pch", "main", "sub", "xlab", "ylab", "xlim", "ylim"}


class BasicPars(TypedDict, total=False):
    """`TextPars`, for the functions that have an `adj` of their own."""

    las: int
    bty: str
    xaxt: str
    yaxt: str
    xaxs: str
    yaxs: str
    mgp: Sequence[float]
    tcl: float
    tck: float | None
    ann: bool
    xpd: bool | None
    pty: str
    lend: int | str
    family: str
    fg: Colour
    cex_axis: float
    cex_lab: float
    cex_main: float
    cex_sub: float
    col_axis: Colour
    col_lab: Colour
    col_main: Colour
    col_sub: Colour
    font_axis: int
    font_lab: int
    font_main: int
    font_sub: int


class TextPars(BasicPars, total=False):
    """The parameters of titles, axes and the box, which additions such as `title` take too."""

    adj: float


class Pars(TextPars, total=False):
    """What R's plots take through `...`."""

    axes: bool
    frame_plot: bool
    frame: bool
    asp: float | None
    xaxp: Sequence[float] | None
    yaxp: Sequence[float] | None
    font: int


class TitledPars(Pars, total=False):
    """`Pars`, with the titles and limits that replace a plot's own."""

    main: Title
    sub: Title
    xlab: Title
    ylab: Title
    xlim: Sequence[float] | None
    ylim: Sequence[float] | None


class Parameters(NamedTuple):
    """The value of each parameter, apart from those of the layout."""

    las: int = 0
    bty: str = "o"
    xaxt: str = "s"
    yaxt: str = "s"
    xaxs: str = "r"
    yaxs: str = "r"
    mgp: Sequence[float] = (3, 1, 0)
    tcl: float = -0.5
    tck: float | None = None
    ann: bool = True
    xpd: bool | None = False
    pty: str = "m"
    lend: int | str = "round"
    adj: float = 0.5
    family: str = ""
    fg: Colour = "black"
    cex_axis: float = 1
    cex_lab: float = 1
    cex_main: float = 1.2
    cex_sub: float = 1
    col_axis: Colour = "black"
    col_lab: Colour = "black"
    col_main: Colour = "black"
    col_sub: Colour = "black"
    font_axis: int = 1
    font_lab: int = 1
    font_main: int = 2
    font_sub: int = 1
    # The rest are set only by `par`.
    font: int = 1
    col: Setting = "black"
    pch: Setting = 1
    lty: Setting = "solid"
    lwd: Setting = 1
    bg: Colour = "transparent"
    ask: bool = False

    @property
    def sides(self) -> list[str]:
        """The sides of the box that are drawn."""
        return _BOXES[self.bty.lower()].split()

    @property
    def line_end(self) -> str:
        """The name of `lend`."""
        return self.lend if isinstance(self.lend, str) else _LINE_ENDS[int(self.lend)]

    @property
    def clips(self) -> bool:
        """Whether marks stop at the box. R's `xpd = NA` is None or NaN."""
        return self.xpd is not None and not self.xpd

    def updated(self, pars: Mapping[str, Any], known: type = TextPars) -> Self:
        """These parameters with some changed, once they have been checked."""
        idle = _WITHOUT_EFFECT - known.__annotations__.keys()
        pars = {name: value for name, value in pars.items() if name not in idle}
        for name, value in pars.items():
            if name not in known.__annotations__:
                raise RlikeError(
                    f'unused argument ({name}): "{name}" is not a graphical parameter'
                    f" that this function takes{did_you_mean(name, known.__annotations__)}"
                )
            check_parameter(name, value)
        return self._replace(**pars)


def check_parameter(name: str, value: object) -> None:
    """Stop unless a parameter such as "cex_axis" can have this value."""
    if not _CHECKS[name.partition("_")[0]](value):
        raise RlikeError(f'invalid value specified for graphical parameter "{name}": {value!r}')


def _among(*choices: object) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, str | Real | np.bool_) and value in choices


def is_number(value: Any) -> bool:
    """Whether this is one finite number."""
    return isinstance(value, Real) and math.isfinite(value)


def _is_one(argument: str) -> Callable[[Any], bool]:
    return lambda value: np.ndim(value) == 0 and bool(style(**{argument: value}))


_is_flag = _among(True, False)
_CHECKS: dict[str, Callable[[Any], bool]] = {
    "las": _among(0, 1, 2, 3),
    "bty": _among(*_BOXES, *"OLCU"),
    **dict.fromkeys(("xaxt", "yaxt"), _among("s", "l", "t", "n")),
    **dict.fromkeys(("xaxs", "yaxs"), _among("r", "i")),
    "mgp": lambda value: np.shape(value) == (3,) and all(map(is_number, value)),
    "tcl": is_number,
    "tck": lambda value: is_missing(value) or is_number(value),
    **dict.fromkeys(("ann", "ask", "new"), _is_flag),
    "xpd": lambda value: is_missing(value) or _is_flag(value),
    "lend": _among(*range(len(_LINE_ENDS)), *_LINE_ENDS),
    "adj": lambda value: is_number(value) and 0 <= value <= 1,
    "pty": _among("m", "s"),
    "family": lambda value: isinstance(value, str),
    "cex": lambda value: is_number(value) and value > 0,
    "font": _among(1, 2, 3, 4),
    **dict.fromkeys(("col", "fg", "bg"), _is_one("col")),
    **{name: _is_one(name) for name in ("pch", "lty", "lwd")},
}
