"""knitr's `kable`."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import cycle

import numpy as np

from rlike.base.arguments import NumbersLike, ValueLike, VectorLike
from rlike.base.making.frames import framed
from rlike.base.registry import PYTHON_ONLY
from rlike.errors import RlikeError, match_arg
from rlike.printing.layout import align_left, display_width, widest
from rlike.printing.numbers import format_numbers, round_all
from rlike.printing.options import current
from rlike.printing.printable import Printable
from rlike.values import coerce
from rlike.values.frames import matrix_columns
from rlike.values.layouts import layout_of
from rlike.values.naming import name_list, name_tuple
from rlike.values.records import Opaque, as_frame, is_frame
from rlike.values.vectors import NameArray, Numeric, Record, Value, Vector


@dataclass(frozen=True, repr=False)
class MarkdownTable(Printable):
    """The result of `kable`. A notebook shows it as a table."""

    text: tuple[str, ...]

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return ["", "", *self.text]

    def _repr_markdown_(self) -> str:
        return "\n".join(self.text).replace("<", "&lt;")


@PYTHON_ONLY.public(returns=MarkdownTable)
def kable(
    x: ValueLike,
    format: str = "pipe",
    digits: NumbersLike | None = None,
    row_names: bool | None = None,
    col_names: VectorLike | None = None,
    align: VectorLike | None = None,
    caption: str | None = None,
) -> Value:
    """knitr's `kable`: a data frame or a matrix as a Markdown table.

    Parameters
    ----------
    x : data frame, matrix, table or vector
    format : str
        "pipe", or its other name "markdown".
    digits : int or vector, optional
        The decimals to round each column to, by default the option `digits`.
    row_names : bool, optional
        By default they are shown unless they only count the rows.
    col_names : text, optional
    align : text, optional
        "l", "c" or "r" for each column, as a vector or in one string. Numbers go to the right.
    caption : str, optional

    Returns
    -------
    MarkdownTable

    Examples
    --------
    >>> kable(head(data("cars"), 1))
    | speed| dist|
    |-----:|----:|
    |     4|    2|
    """
    match_arg(format, ("pipe", "markdown"), "format")
    columns, headings, labels = _parts(x)
    headings = headings if col_names is None else coerce.labels(col_names)
    if not columns or len(headings) != len(columns):
        raise RlikeError("kable needs some columns, and a name for each")
    counting = [str(k + 1) for k in range(len(columns[0]))]
    rows = counting if labels is None else [name or "" for name in name_list(labels)]
    places = np.resize(current().digits if digits is None else digits, len(columns)).astype(int)
    usual = ("r" if isinstance(column, Numeric) else "l" for column in columns)
    sides = "".join(usual if align is None else coerce.labels(align))
    if not sides or set(sides) - set("lcr"):
        raise RlikeError("'align' must be a character vector of possible values 'l', 'r', and 'c'")
    written = [
        _column(heading, _cells(column, int(place)), side)
        for heading, column, place, side in zip(headings, columns, places, cycle(sides))
    ]
    if rows != counting if row_names is None else row_names:
        written.insert(0, _column("", rows, "l"))
    lines = [f"|{'|'.join(row)}|" for row in zip(*written, strict=True)]
    return Opaque(MarkdownTable((*([f"Table: {caption}", ""] if caption else ()), *lines)))


def _parts(x: Value) -> tuple[list[Vector], list[str], NameArray | None]:
    """The columns, their names, and those of the rows."""
    if is_frame(x):
        frame = as_frame(x)
        return frame.vectors(), list(frame.names), frame.given_row_names()
    layout = layout_of(x)
    if isinstance(x, Record) or (layout and len(layout.dim) > 2):
        raise RlikeError("kable takes a data frame, a matrix, a table or a vector")
    if layout is None or len(layout.dim) == 1:
        return _parts(framed(x))
    headings = list(name_tuple(layout.dimnames[1]) or [""] * layout.dim[1])
    return matrix_columns(coerce.as_vector(x), layout), headings, layout.dimnames[0]


def _cells(column: Vector, decimals: int) -> list[str]:
    if not isinstance(column, Numeric):
        return coerce.labels(column)
    numbers = [x if x == x else None for x in column.values.tolist()]
    return [text.strip() for text in format_numbers(round_all(numbers, decimals))]


def _column(heading: str, cells: list[str], side: str) -> list[str]:
    """The heading, the rule under it and the cells, all of one width."""
    texts = [text.replace("|", "&#124;") for text in (heading, *cells)]
    width = max(widest(texts) + 1 + (side == "c"), 3)
    before = {"l": 0, "c": 0.5, "r": 1}[side]
    first, *rest = (
        align_left(" " * int((width - display_width(x)) * before) + x, width) for x in texts
    )
    return [
        first,
        ("-" if side == "r" else ":") + "-" * (width - 2) + ("-" if side == "l" else ":"),
        *rest,
    ]
