"""The result that R gives the class "anova": a DataFrame with a heading, which prints as in R."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Self

import numpy as np
import pandas as pd

from rlike.models.printed_frame import PrintedFrame
from rlike.printing.anova_table import anova_table
from rlike.stats.anova_cells import Cells


class AnovaTable(PrintedFrame):
    """A DataFrame that prints as R prints an anova table."""

    _metadata = ["heading", "_undefined"]  # noqa: RUF012
    #: R's "heading" attribute: each item starts a line, and may hold line breaks of its own.
    heading: tuple[str, ...] = ()
    #: The row position and column name of each NaN that is not NA.
    _undefined: frozenset[tuple[int, str]] = frozenset()

    @classmethod
    def of(
        cls,
        heading: Iterable[str],
        rows: Sequence[str] | None,
        columns: Mapping[str, Sequence[float | None]],
    ) -> Self:
        """A table of these columns. Rows with no names are numbered from 1."""
        numbers = np.array(list(columns.values()), dtype=float).T
        index = pd.RangeIndex(1, len(numbers) + 1) if rows is None else rows
        table = cls.holding(numbers, index, list(columns))
        table.heading = tuple(heading)
        table._undefined = frozenset(
            (i, name) for name, cells in columns.items() for i, x in enumerate(cells) if x != x
        )
        return table

    def r_part(self, part: pd.DataFrame) -> pd.DataFrame:
        """What R's `[` makes of a part: it keeps the class, and with every column the heading."""
        table = self._like(part.to_numpy(float, copy=True), part)
        table.heading = self.heading if part.columns.equals(self.columns) else ()
        table._undefined = frozenset()
        return table

    def r_stacked(self, rows: pd.DataFrame) -> pd.DataFrame:
        """What R's `rbind` makes of this table and the rows under it."""
        return self.r_part(rows) if len(rows.select_dtypes(exclude="number").columns) == 0 else rows

    def to_frame(self) -> pd.DataFrame:
        """The numbers as a plain DataFrame, with NaN for a blank."""
        return pd.DataFrame(self, copy=True)

    def cells(self) -> dict[str, Cells]:
        """The columns, with None for a blank."""
        named = zip(map(str, self.columns), self.to_numpy(float).T.tolist(), strict=True)
        return {
            name: [
                None if math.isnan(x) and (i, name) not in self._undefined else x
                for i, x in enumerate(column)
            ]
            for name, column in named
        }

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        cells = self.cells()
        body = anova_table(
            self._row_names(), list(cells), cells.values(), digits=digits, signif_stars=signif_stars
        )
        return [*(line for part in self.heading for line in part.split("\n")), *body]

    def _row_names(self) -> Iterable[object]:
        return self.index
