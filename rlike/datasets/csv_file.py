"""read_csv: pandas's reader, with R's conventions."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd

from rlike.datasets import layout
from rlike.datasets.body import Body
from rlike.datasets.doubts import doubts_about, refuse_totals
from rlike.datasets.fields import CLASSES, convert
from rlike.datasets.names import make_names
from rlike.errors import RlikeError, as_count, did_you_mean, match_arg, warn


def read_csv(
    file: str | os.PathLike[str] | IO[str] | IO[bytes],
    header: bool = True,
    sep: str = ",",
    quote: str = '"',
    dec: str = ".",
    *,
    row_names: int | str | None = None,
    na_strings: str | Sequence[str] = "NA",
    colClasses: Mapping[str, str] | None = None,
    nrows: int = -1,
    skip: int = 0,
    check_names: bool = True,
    strip_white: bool = False,
    stringsAsFactors: bool = False,
    fileEncoding: str = "UTF-8",
) -> pd.DataFrame:
    """R's `read.csv`: a table from a path or an open file, with R's names, types and row labels.

    `sep=""` splits at white space. `row_names` is a column's name, or its number from 1.
    `colClasses` gives some columns a class by name: "character", "factor", "numeric", "integer"
    or "logical".

    A wrong separator, a title line or a totals row is an error, and a column that seems to be
    text by accident is a warning. Each names the argument that mends it.
    """
    _check_marks(sep, quote, dec)
    missing = _as_strings(na_strings)
    skip, nrows = as_count(skip, "skip"), as_count(nrows, "nrows", least=-1)
    text = _read_text(file, fileEncoding).split("\n", skip)[skip:]
    source = layout.Source("".join(text), skip, sep, quote)
    names, width, start = _heading(source, header, missing, nrows)
    names = make_names(names) if check_names else names
    # A column before the named ones holds the row names.
    labels = ["row.names"] * (width - len(names)) + names
    body = Body(source, start, width, nrows, strip_white)
    classes = {}
    if width > len(names):
        if row_names is None and body.text([width - 1])[width - 1].str.strip().eq("").all():
            warn("every row ends in a separator, which is ignored: for row names, pass row_names=1")
            labels = names
        elif row_names is None:
            row_names, classes = 1, {0: "character"}
    classes |= _declared_classes(colClasses or {}, labels)

    columns = body.numbers(missing, dec)
    rest = [j for j in range(len(labels)) if j not in columns or j in classes]
    text_class = "factor" if stringsAsFactors else "character"
    for j, column in body.text(rest).items():
        columns[j] = convert(column, labels[j], classes.get(j), missing, dec, text_class)

    frame = pd.DataFrame({j: columns[j] for j in range(len(labels))}, copy=False)
    frame.index, frame.columns = pd.RangeIndex(1, len(frame) + 1), pd.Index(labels)
    if nrows <= 0:
        refuse_totals(frame)
    frame = _without_empty_rows(frame, body)
    if row_names is not None:
        frame = _with_row_names(frame, row_names)
    for doubt in doubts_about(frame.drop(columns=list(colClasses or ()), errors="ignore"), dec):
        warn(f"{doubt.message}. If it is meant, name it in colClasses")
    return frame


def _check_marks(sep: str, quote: str, dec: str) -> None:
    for argument, mark, shortest in [("sep", sep, 0), ("quote", quote, 0), ("dec", dec, 1)]:
        if not (isinstance(mark, str) and shortest <= len(mark) <= 1 and mark.isascii()) or (
            mark.isalnum() or mark in ("\n", "\r")
        ):
            raise RlikeError(f"invalid '{argument}' value: must be one byte, a mark, not {mark!r}")
    if quote and quote == sep:
        raise RlikeError(f"invalid 'sep' value: {sep!r} is also the quote")


def _as_strings(na_strings: str | Sequence[str]) -> list[str]:
    return [str(marker) for marker in np.array(na_strings, dtype=object).ravel()]


def _read_text(file: str | os.PathLike[str] | IO[str] | IO[bytes], encoding: str) -> str:
    hint = "pass its fileEncoding, such as 'cp1252' or 'UTF-16', or save it as a UTF-8 CSV file"
    try:
        if isinstance(file, str | os.PathLike):
            text: str | bytes = Path(file).expanduser().read_bytes()
        else:
            text = file.read()
        if isinstance(text, bytes):
            text = text.decode(encoding.removesuffix("-BOM") or "UTF-8")
    except OSError as problem:
        raise RlikeError(f"cannot open file '{file}': {problem.strerror or problem}") from problem
    except UnicodeError as problem:
        raise RlikeError(f"the file is not {encoding} text: {hint}") from problem
    except LookupError as problem:
        raise RlikeError(f"unknown fileEncoding {encoding!r}") from problem
    if "\0" in text:
        raise RlikeError(f"the file appears to contain embedded nulls: {hint}")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _heading(
    source: layout.Source, header: bool, missing: list[str], nrows: int
) -> tuple[list[str], int, int]:
    """The column names, how many fields a row may have, and how many lines come before the rows."""
    lines = source.lines()
    if not lines:
        raise RlikeError("no lines available in input")
    layout.check_separator(source)
    # R judges the width from five lines.
    widths = [len(line.fields) for line in lines[: 5 if nrows <= 0 else min(5, nrows + header)]]
    if not header:
        return [f"V{j + 1}" for j in range(max(widths))], max(widths), 0
    layout.check_header(source, missing)
    names = [name.strip(" \t") for name in lines[0].fields]
    # A line that is too long by itself has a stray separator, not a row name.
    has_row_names = len(widths) > 1 and min(widths[1:]) == len(names) + 1
    start = lines[0].number - source.skipped + sum(name.count("\n") for name in names)
    return names, len(names) + has_row_names, start


def _declared_classes(colClasses: Mapping[str, str], labels: list[str]) -> dict[int, str]:
    if not isinstance(colClasses, Mapping):
        raise RlikeError("'colClasses' must map names to classes, as in {'id': 'character'}")
    return {
        _position(name, labels, "colClasses"): match_arg(kind, CLASSES, "colClasses")
        for name, kind in colClasses.items()
    }


def _position(name: str, labels: list[str], argument: str) -> int:
    if name not in labels:
        raise RlikeError(f"invalid '{argument}': no column '{name}'{did_you_mean(name, labels)}")
    return labels.index(name)


def _without_empty_rows(frame: pd.DataFrame, body: Body) -> pd.DataFrame:
    """Drop rows of separators alone, which is how a spreadsheet saves a blank row."""
    if frame.shape[1] < 2 or not frame.select_dtypes("number").isna().all(axis=1).any():
        return frame
    texts = body.text(list(range(body.width))).values()
    filled = np.any([column.str.strip() != "" for column in texts], axis=0)
    return frame if filled.all() else frame[filled]


def _with_row_names(frame: pd.DataFrame, row_names: int | str) -> pd.DataFrame:
    if isinstance(row_names, str):
        position = _position(row_names, list(frame.columns), "row_names")
    elif (position := as_count(row_names, "row_names", least=1) - 1) >= frame.shape[1]:
        raise RlikeError(f"invalid 'row_names': there are only {frame.shape[1]} columns")
    index = pd.Index(frame.iloc[:, position].to_numpy())
    if index.hasnans:
        raise RlikeError("missing values in 'row.names' are not allowed")
    if index.has_duplicates:
        raise RlikeError(
            f"duplicate 'row.names' are not allowed: '{index[index.duplicated()][0]}' is repeated. "
            "A header with one field fewer than the rows makes the first column the row names"
        )
    others = [j for j in range(frame.shape[1]) if j != position]
    return frame.take(others, axis=1).set_axis(index)
