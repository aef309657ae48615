"""write_table and write_csv: a table as text, as R writes it."""

import math
import sys
from collections.abc import Iterable, Sequence
from typing import IO, Any, TypedDict, Unpack

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, as_count, match_arg, warn
from rlike.printing.numbers import NO_EXPONENTS, each_as_character
from rlike.sources.files import Location, open_to_write
from rlike.values.coerce import as_text, flatten
from rlike.values.exchange import to_value
from rlike.values.from_python import to_vector
from rlike.values.layouts import layout_of
from rlike.values.naming import name_list
from rlike.values.records import Column, Frame
from rlike.values.vectors import Coded, Numeric, Record, Vector

Names = bool | Iterable[str]


def write_table(
    x: Any,
    file: Location | IO[str] = "",
    append: bool = False,
    quote: bool | Sequence[int] = True,
    sep: str = " ",
    eol: str = "\n",
    na: str = "NA",
    dec: str = ".",
    row_names: Names = True,
    col_names: Names | float = True,
    qmethod: str = "escape",
    fileEncoding: str = "",
) -> None:
    """R's `write.table`: write a frame, a matrix or a vector as text.

    Numbers have 15 significant digits, and the order of levels is lost. `saveRDS` keeps both.

    Parameters
    ----------
    x : frame, matrix, table or vector
    file : path or open file
        "" prints the table.
    append : bool
        Add to the end of the file.
    quote : bool or sequence of int
        Put quotes round names and text, or round names and the text in these columns, from 1.
    sep, eol, na, dec : str
        What separates fields, ends a line, stands for a missing value and marks decimals.
    row_names, col_names : bool or sequence of str
        Whether to write the names, or the names to write. `col_names=NA` also heads the row
        names with a blank.
    qmethod : {"escape", "double"}
        How a quote within quotes is written.
    fileEncoding : str
        UTF-8 by default.

    Examples
    --------
    >>> write_table(data("sleep").head(2))
    "extra" "group" "ID"
    "1" 0.7 "1" "1"
    "2" -1.6 "1" "2"
    """
    own_rows, own_columns, vectors = _parts(x)
    inner = '\\"' if match_arg(qmethod, ("escape", "double"), "qmethod") == "escape" else '""'

    def quoted(texts: Iterable[str], is_wanted: bool = quote is not False) -> list[str]:
        return [f'"{t.replace(chr(34), inner)}"' for t in texts] if is_wanted else list(texts)

    is_quoted = _quoted_columns(quote, len(vectors))
    columns = []
    for vector, is_wanted in zip(vectors, is_quoted, strict=True):
        if isinstance(vector, Numeric) and vector.exact is None:
            columns.append(_numbers(vector, na, dec))
        else:
            text = as_text(vector)
            levels = quoted(text.levels, is_wanted and isinstance(vector, Coded))
            columns.append(np.array([*levels, na], dtype=object)[text.codes].tolist())
    has_corner = isinstance(col_names, float) and math.isnan(col_names)
    rows = _chosen(row_names, own_rows, "row.names")
    header = _chosen(has_corner or col_names, own_columns, "col.names")
    if has_corner and rows is None:
        raise RlikeError("'col.names = NA' makes no sense when 'row.names = FALSE'")
    lines = list(
        map(sep.join, zip(*([] if rows is None else [quoted(rows)]), *columns, strict=True))
    )
    if header is not None:
        lines.insert(0, sep.join(quoted([""] * has_corner + header)))
        if append:
            warn("appending column names to file")
    _write(eol.join([*lines, ""]), file, append, fileEncoding or "UTF-8")


class CsvArguments(TypedDict, total=False):
    """The arguments that `write_csv` passes on to `write_table`."""

    quote: bool | Sequence[int]
    eol: str
    na: str
    fileEncoding: str


def write_csv(
    x: Any,
    file: Location | IO[str] = "",
    *,
    row_names: Names = True,
    **arguments: Unpack[CsvArguments],
) -> None:
    """R's `write.csv`: write a table with commas between its fields.

    Parameters
    ----------
    x, file, row_names, quote, eol, na, fileEncoding
        As for `write_table`.

    Examples
    --------
    >>> write_csv(data("BOD").head(2))
    "","Time","demand"
    "1",1,8.3
    "2",2,10.3
    """
    write_table(x, file, sep=",", **_csv_layout(row_names), **arguments)


def write_csv2(
    x: Any,
    file: Location | IO[str] = "",
    *,
    row_names: Names = True,
    **arguments: Unpack[CsvArguments],
) -> None:
    """R's `write.csv2`: write a table with semicolons between its fields, and decimal commas.

    Parameters
    ----------
    x, file, row_names, quote, eol, na, fileEncoding
        As for `write_table`.

    Examples
    --------
    >>> write_csv2(data("BOD").head(1), row_names=False)
    "Time";"demand"
    1;8,3
    """
    write_table(x, file, sep=";", dec=",", **_csv_layout(row_names), **arguments)


def _csv_layout(row_names: Names) -> dict[str, Any]:
    col_names = True if row_names is False else np.nan
    return {"row_names": row_names, "col_names": col_names, "qmethod": "double"}


def _parts(x: object) -> tuple[Sequence[Any], Sequence[Any], list[Vector]]:
    """The row names, the column names and the columns."""
    if isinstance(x, dict):
        frame = pd.DataFrame(x)
        x = frame.set_axis(range(1, len(frame) + 1))
    value = to_value(x)
    if isinstance(value, Frame):
        return name_list(value.row_names), value.names, list(map(_on_own_clock, value.columns))
    if value is None or isinstance(value, Record):
        raise RlikeError(f"'x' must be a frame, a matrix or a vector, not a {type(x).__name__}")
    layout, cells = layout_of(value), flatten(value)
    if layout is None:
        return _labels(value.names, len(cells), ""), ["x"], [cells]
    if len(layout.dim) != 2:
        raise RlikeError("only an array of two ways can be written: use as_data_frame first")
    (height, width), (rows, columns) = layout.dim, layout.dimnames
    vectors = [cells.take(np.arange(height) + j * height) for j in range(width)]
    return _labels(rows, height, ""), _labels(columns, width, "V"), vectors


def _on_own_clock(column: Column) -> Vector:
    """R writes a time as it is in its own zone, and a vector knows only UTC."""
    if getattr(column.held, "tz", None) is None:
        return column.vector
    return to_vector(column.held.tz_localize(None), "x")


def _labels(names: Any, count: int, prefix: str) -> Sequence[Any]:
    return [f"{prefix}{i + 1}" for i in range(count)] if names is None else name_list(names)


def _quoted_columns(quote: bool | Sequence[int], count: int) -> list[bool]:
    if isinstance(quote, bool):
        return [quote] * count
    numbers = {as_count(number, "quote", least=1) for number in np.atleast_1d(quote)}
    if max(numbers, default=0) > count:
        raise RlikeError(f"invalid numbers in 'quote': there are only {count} columns")
    return [j + 1 in numbers for j in range(count)]


def _chosen(choice: Any, own: Sequence[Any], argument: str) -> list[str] | None:
    if choice is False:
        return None
    names = own if choice is True else np.atleast_1d(choice).tolist()
    if len(names) != len(own):
        raise RlikeError(f"invalid '{argument}' specification: {len(names)} names for {len(own)}")
    return ["NA" if name is None else str(name) for name in names]


def _numbers(vector: Numeric, na: str, dec: str) -> list[str]:
    texts = each_as_character(vector.values, NO_EXPONENTS if vector.integer else None)
    if dec != ".":
        texts = [text.replace(".", dec) for text in texts]
    return [na if text == "NaN" else text for text in texts]


def _write(text: str, file: Location | IO[str], append: bool, encoding: str) -> None:
    if file == "" or hasattr(file, "write"):
        stream: Any = file or sys.stdout
        stream.write(text)
        return
    try:
        text.encode(encoding)  # Before the file is emptied.
    except (UnicodeError, LookupError) as problem:
        raise RlikeError(f"cannot write the table as {encoding}: {problem}") from None
    with open_to_write(file, "a" if append else "w", encoding=encoding, newline="") as stream:
        stream.write(text)
