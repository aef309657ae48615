"""A data frame as the package tibble prints it: three digits, and the columns that fit."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from rlike.printing.cells import Elements, of_pandas
from rlike.printing.layout import align_left, align_right, aligned, display_width, widest
from rlike.printing.names import is_syntactic
from rlike.printing.numbers import signif
from rlike.printing.options import current

#: The key of the mark in a DataFrame's `attrs`.
TIBBLE = "tibble"
#: The name of the index of a tibble that has row names in R, which prints only this sign of them.
ROW_NAMES = "*"
_DIGITS = 3
_WIDEST_DECIMAL = 13
_LEAST_TEXT, _LEAST_TITLE = 3, 20
_MOST_ROWS, _ROWS_IF_MORE = 20, 10
_TYPES = {"numeric": "dbl", "integer": "int", "logical": "lgl", "character": "chr", "factor": "fct"}


class _Pillar(NamedTuple):
    """A column, with its cells as they are written when there is room and when there is not."""

    title: str
    kind: str
    roomy: list[str]
    #: None for text, which is cut short instead.
    tight: list[str] | None

    @property
    def most(self) -> int:
        return widest([self.title, self.kind, *self.roomy])

    @property
    def least(self) -> int:
        cells = _LEAST_TEXT if self.tight is None else widest(self.tight)
        title = min(display_width(self.title), _LEAST_TITLE)
        return min(self.most, max(title, len(self.kind), cells))

    def lines(self, room: int) -> list[str]:
        cells = self.roomy if self.tight is None or widest(self.roomy) <= room else self.tight
        texts = [self.title, self.kind, *cells]
        width = min(room, self.most)
        cut = (text if display_width(text) <= width else text[: width - 1] + "…" for text in texts)
        return [(align_left if self.tight is None else align_right)(text, width) for text in cut]


def is_tibble(frame: pd.DataFrame) -> bool:
    """Whether it is so marked, and pandas has not since given it labels that would go unprinted."""
    if TIBBLE not in frame.attrs:
        return False
    is_meant = frame.index.name == ROW_NAMES or ".rownames" in frame.columns
    return is_meant or (frame.index.dtype.kind == "i" and not frame.index.name)


def tibble_lines(frame: pd.DataFrame) -> list[str]:
    """The heading, the first rows of the columns that fit, and a list of what is left out."""
    height, count = frame.shape
    shown = height if height <= _MOST_ROWS else _ROWS_IF_MORE
    pillars = [_pillar(str(name), column, shown) for name, column in frame.items()]
    sign = ROW_NAMES * (frame.index.name == ROW_NAMES)
    margin = aligned(["", sign, *map(str, range(1, shown + 1))], right=True)
    columns = _fitted(pillars, current().width - widest(margin)) if height else []
    lines = [f"# A tibble: {height:,} × {count:,}"]
    lines += map(" ".join, zip(margin, *columns, strict=True)) if columns else []
    if more := height - shown:
        lines.append(f"# ℹ {more:,} more rows")
    if rest := pillars[len(columns) :]:
        what = f"{len(rest)} {'more ' * bool(columns)}variable{'s' * (len(rest) > 1)}:"
        names = [f"{x.title} {x.kind}{',' * (x is not rest[-1])}" for x in rest]
        lines.append(f"# ℹ {what}")
        for name in names:
            fits = display_width(lines[-1] + name) < current().width
            lines[-1:] = [f"{lines[-1]} {name}"] if fits else [lines[-1], f"#   {name}"]
    return lines


def _fitted(pillars: Sequence[_Pillar], room: int) -> list[list[str]]:
    """Each column takes what it wants, if that leaves the least for the later ones that fit."""
    count = 0
    while count < len(pillars) and pillars[count].least < room:
        room -= pillars[count].least + 1
        count += 1
    columns = []
    for pillar in pillars[:count]:
        columns.append(pillar.lines(pillar.least + room))
        room -= display_width(columns[-1][0]) - pillar.least
    return columns


def _pillar(name: str, column: "pd.Series[Any]", shown: int) -> _Pillar:
    title = name if is_syntactic(name) else f"`{name}`"
    mode, items = of_pandas(column.iloc[:shown])
    mode = "numeric" if column.dtype.kind == "f" else mode  # Whole numbers with NA may be either.
    kind = "ord" if getattr(column.dtype, "ordered", False) else _TYPES.get(mode, "date")
    if mode not in ("numeric", "integer"):
        return _Pillar(title, f"<{kind}>", Elements(mode, items).cells(None, quote=False), None)
    decimal = _on_the_point(list(map(_decimal, items)))
    scientific = _scientific(items) if mode == "numeric" else decimal
    roomy = decimal if widest(decimal) <= _WIDEST_DECIMAL else scientific
    return _Pillar(title, f"<{kind}>", roomy, min(roomy, scientific, key=widest))


def _power(x: float) -> int:
    return math.floor(math.log10(abs(x))) if x else 0


def _decimal(x: float | None) -> str:
    """Zeros at the end, or a bare point, show that the number goes on."""
    if x is None or math.isinf(x):
        return "NA" if x is None else f"{x:F}".title()
    places = max(0, _DIGITS - 1 - _power(x))
    text = f"{signif(x, _DIGITS) if places else x:#.{places}f}"
    return text.rstrip("0").rstrip(".") if math.isclose(float(text), x, rel_tol=5e-16) else text


def _on_the_point(texts: Sequence[str]) -> list[str]:
    parts = [text.partition(".") for text in texts]
    wholes = aligned([whole for whole, _, _ in parts], right=True)
    return list(map(str.__add__, wholes, aligned([point + rest for _, point, rest in parts])))


def _scientific(items: Sequence[float | None]) -> list[str]:
    powers = [_power(x) if x and math.isfinite(x) else None for x in items]
    known = [power for power in powers if power is not None]
    width = widest([str(abs(power)) for power in known])
    signs = "+" if min(known, default=0) < 0 else ""
    leads = [
        x if k is None or x is None else x / 10.0**k for x, k in zip(items, powers, strict=True)
    ]
    ends = ["" if k is None else f"e{'-' if k < 0 else signs}{abs(k):{width}}" for k in powers]
    return list(map(str.__add__, _on_the_point(list(map(_decimal, leads))), aligned(ends)))
