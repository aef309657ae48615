"""The rows under the header, split into fields by pandas."""

import csv
import io
from collections.abc import Sequence
from typing import Any

import pandas as pd

from rlike.datasets.fields import Column
from rlike.datasets.layout import Source, too_many_fields, unclosed_quote
from rlike.rtext.reading import LARGEST_INTEGER, number_pattern

# From 3.1 pandas always rounds exactly, and warns of this option.
_ROUNDS_EXACTLY = tuple(map(int, pd.__version__.split(".")[:2])) >= (3, 1)
_EXACT_FLOATS = {} if _ROUNDS_EXACTLY else {"float_precision": "round_trip"}


class Body:
    """The columns of a file by position, as numbers or as the text that was written."""

    def __init__(self, source: Source, start: int, width: int, nrows: int, strip: bool) -> None:
        self.width = width
        self._source, self._nrows, self._strip = source, nrows, strip
        rows = "".join(source.text.split("\n", start)[start:])
        # pandas takes its width from the first row, and would make an index of any surplus.
        self._bytes = ((source.sep or " ").join("0" * width) + "\n" + rows).encode()

    def numbers(self, na_strings: list[str], dec: str) -> dict[int, Column]:
        """The columns that pandas reads as numbers just as R would, which is the quick way."""
        missing = ["", *na_strings]
        table = self._read(na_values=missing, keep_default_na=False, **_EXACT_FLOATS)
        # pandas takes a point beside any other decimal mark, and matches -99 with -99.0.
        by_value = any(map(number_pattern().fullmatch, na_strings))
        columns: dict[int, Column] = {}
        for j in range(self.width):
            values = table[j].to_numpy()[1:]
            if not len(values):
                break
            if values.dtype.kind == "i":
                fits = values.min() >= -LARGEST_INTEGER and values.max() <= LARGEST_INTEGER
                columns[j] = values.astype(int if fits else float)
            elif values.dtype.kind == "f" and dec == ".":
                gaps = pd.isna(values)
                if not (gaps.any() if by_value else gaps.all()):
                    columns[j] = values.copy()
        return columns

    def text(self, positions: Sequence[int]) -> dict[int, "pd.Series[str]"]:
        if not positions:
            return {}
        table = self._read(dtype=object, na_filter=False, usecols=positions).iloc[1:]
        return {j: table[j].str.strip(" \t") if self._strip else table[j] for j in positions}

    def _read(self, **options: Any) -> pd.DataFrame:
        source = self._source
        try:
            table: pd.DataFrame = pd.read_csv(
                io.BytesIO(self._bytes),
                header=None,
                sep=source.sep or r"\s+",
                quotechar=source.quote or '"',
                quoting=csv.QUOTE_MINIMAL if source.quote else csv.QUOTE_NONE,
                skipinitialspace=self._strip,
                nrows=self._nrows + 1 if self._nrows > 0 else None,
                low_memory=False,
                **options,
            )
        except pd.errors.ParserError as problem:
            if "EOF inside string" in str(problem):
                raise unclosed_quote(f"on line {source.lines(most=None)[-1].number}") from None
            raise too_many_fields(source, self.width) from None
        return table
