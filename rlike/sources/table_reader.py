"""read_table: the one reader of tables of text, with R's conventions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from types import EllipsisType
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, as_count, warn
from rlike.sources import text_warnings
from rlike.sources.column_choices import (
    AsIs,
    ColClasses,
    RowNames,
    declared_classes,
    kept_as_text,
    one_or_many,
    take_row_names,
)
from rlike.sources.column_types import Column, convert
from rlike.sources.files import File, read_text
from rlike.sources.text_lines import TableText, TextRecord, table_text
from rlike.values.column_names import make_names

if TYPE_CHECKING:
    from rlike.sources.text_rows import Body

#: R judges how many columns there are from so many lines.
LINES_EXAMINED = 5


def read_table(
    file: File | None = None,
    header: bool | None = None,
    sep: str = "",
    quote: str = "\"'",
    dec: str = ".",
    *,
    row_names: RowNames | EllipsisType = ...,
    col_names: Iterable[str] | None = None,
    as_is: AsIs | None = None,
    na_strings: str | Iterable[str] | None = "NA",
    colClasses: ColClasses | None = None,
    nrows: int = -1,
    skip: int = 0,
    check_names: bool = True,
    fill: bool | None = None,
    strip_white: bool = False,
    blank_lines_skip: bool = True,
    comment_char: str = "#",
    stringsAsFactors: bool = False,
    fileEncoding: str = "",
    encoding: str = "unknown",
    text: str | Sequence[str] | None = None,
) -> pd.DataFrame:
    """R's `read.table`: a table of text, with R's names, types and row labels.

    Parameters
    ----------
    file : path, URL or open file
        It may be compressed with gzip, bzip2 or xz.
    header : bool
        Whether the first line holds the names. By default it does only if it is one field short,
        and the first column then holds the row names.
    sep, quote, dec : str
        The separator ("" for any white space), the quoting characters and the decimal mark.
    row_names : str, int, sequence or None
        The column of row names, by name or by number from 1, or the names themselves. None
        numbers the rows.
    col_names : sequence of str
        Names in place of the header's, or of V1, V2 and so on.
    as_is : bool, or sequence of bools, names or numbers
        The text columns that are not to be factors.
    na_strings : str or sequence of str
        What means missing.
    colClasses : str, sequence or mapping by name
        "character", "factor", "numeric", "integer", "logical", "Date", "POSIXct", "NULL" to leave
        a column out, or None to let its values decide. A sequence is recycled.
    nrows, skip : int
        The most rows to read, and the lines to pass over first.
    check_names : bool
        Make the names syntactic and unique.
    fill : bool
        Pad short rows, which are otherwise an error. The default is `not blank_lines_skip`.
    strip_white, blank_lines_skip : bool
        Trim the spaces round each field, and pass over blank lines.
    comment_char : str
        What starts a comment, or "" for nothing.
    stringsAsFactors : bool
        Make text columns categorical.
    fileEncoding, encoding : str
        The encoding, which is never guessed. It is UTF-8 unless one of them says otherwise.
    text : str or sequence of lines
        The table itself, in place of `file`.

    Returns
    -------
    DataFrame
        Numbered rows count from 1. A table that seems to be misread draws a warning, which names
        the argument that mends it.

    Examples
    --------
    >>> rprint(read_table(header=True, text='''
    ...     site      depth  # in metres
    ...     'Old Mill'  2.5
    ...     Weir         NA'''))
          site depth
    1 Old Mill   2.5
    2     Weir    NA
    """
    from rlike.sources.text_rows import Body

    if not isinstance(header, bool | np.bool_ | None):
        # To pandas 0 means that there is a header, and to R that there is none.
        raise RlikeError(f"invalid 'header' argument: {header!r} is neither True nor False")
    _check_marks(sep, quote, dec, comment_char)
    most_rows = max(as_count(nrows, "nrows", least=-1), 0)
    content = content_of(file, text, fileEncoding or encoding)
    source = table_text(content, as_count(skip, "skip"), sep, quote, comment_char, blank_lines_skip)
    names, width, rows = _heading(source, header, col_names, most_rows)
    names = make_names(names) if check_names else names
    body = Body(rows, width, most_rows or None, dec, strip_white, _as_strings(na_strings))
    if not (not blank_lines_skip if fill is None else fill) and body.has_blank_end():
        body.check_lengths(fill=False)

    labels = ["row.names"] * (width - len(names)) + names
    if width > len(names) and row_names is ... and body.text([width - 1])[width - 1].is_blank.all():
        warn("every row ends in a separator, which is ignored: for row names, pass row_names=1")
        labels = names
    classes = declared_classes(colClasses, labels)
    if len(labels) > len(names):
        classes[0] = "character"
        row_names = 1 if row_names is ... else row_names
    is_text = kept_as_text(not stringsAsFactors if as_is is None else as_is, labels)
    columns = _columns(body, labels, classes, is_text)

    text_warnings.check_rows(list(columns.values()), whole=not most_rows)
    index = take_row_names(None if row_names is ... else row_names, columns, labels)
    undeclared = ((labels[j], column) for j, column in columns.items() if j not in classes)
    for doubt in text_warnings.doubts_about(undeclared, dec):
        warn(f"{doubt.message}. If it is meant, name it in colClasses")
    frame = pd.DataFrame(columns, index=index, copy=False)
    frame.columns = pd.Index([labels[j] for j in columns])
    return frame


def _check_marks(sep: str, quote: str, dec: str, comment: str) -> None:
    marks = [("sep", sep, (0, 1)), ("dec", dec, (1,)), ("comment_char", comment, (0, 1))]
    for argument, mark, lengths in [*marks, ("quote", quote, range(9))]:
        if not (isinstance(mark, str) and len(mark) in lengths and mark.isascii()) or any(
            character.isalnum() or character in "\n\r" for character in mark
        ):
            raise RlikeError(f"invalid '{argument}' value: must be one byte, a mark, not {mark!r}")
    if sep and sep in quote + comment:
        raise RlikeError(f"invalid 'sep' value: {sep!r} is also a quote or starts a comment")


def _as_strings(values: Any) -> list[str]:
    return [] if values is None else list(map(str, one_or_many(values)))


def content_of(file: File | None, text: str | Sequence[str] | None, encoding: str) -> str:
    """What is to be read, from whichever of the two was given."""
    if (file is None) == (text is None):
        raise RlikeError("give either 'file' or 'text'")
    if file is not None:
        return read_text(file, encoding)
    return "\n".join(_as_strings(text)).replace("\r\n", "\n")


def _heading(
    source: TableText, header: bool | None, col_names: Iterable[str] | None, most_rows: int
) -> tuple[list[str], int, TableText]:
    """The column names, how many fields a row has, and the text of the rows."""
    count = min(LINES_EXAMINED, most_rows + bool(header)) if most_rows else LINES_EXAMINED
    lines = list(islice(source.lines(), count))
    if not lines and col_names is None:
        raise RlikeError("no lines available in input")
    first, *rest = lines = lines or [TextRecord(0, [], 0)]
    text_warnings.check_separator(lines, source.sep)
    widths = [len(line.fields) for line in rest]
    # A line that is too long by itself has a stray separator, not a row name.
    has_row_names = header is not False and min(widths, default=0) == len(first.fields) + 1
    if header or has_row_names:
        text_warnings.check_header(first, rest)
        names = [name.strip(" \t") for name in first.fields]
        skipped = source.skipped + source.text.count("\n", 0, first.end)
        source = source._replace(text=source.text[first.end :], skipped=skipped)
    else:
        names = [f"V{j + 1}" for j in range(max([len(first.fields), *widths]))]
    if col_names is not None:
        given = _as_strings(col_names)
        if len(given) < len(names):
            raise RlikeError(
                f"more columns than column names: col_names has {len(given)}, not {len(names)}"
            )
        has_row_names, names = has_row_names and len(given) == len(names), given
    return names, len(names) + has_row_names, source


def _columns(
    body: Body, labels: list[str], classes: dict[int, str], is_text: list[bool]
) -> dict[int, Column]:
    """The columns that are wanted, by their position in the file."""
    wanted = [j for j in range(len(labels)) if classes.get(j) != "NULL"]
    columns: dict[int, Column] = {}
    for j, numbers in body.numbers().items():
        if j not in classes or classes[j] == "numeric":
            columns[j] = numbers.astype(float, copy=False) if j in classes else numbers
    for j, fields in body.text([j for j in wanted if j not in columns]).items():
        fallback = "character" if is_text[j] else "factor"
        columns[j] = convert(fields, labels[j], classes.get(j), body.na_strings, body.dec, fallback)
    return {j: columns[j] for j in wanted}
