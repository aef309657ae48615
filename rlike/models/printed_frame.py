"""Results that are matrices or data frames in R, and have a print method of their own."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from rlike.arrays import Floats
from rlike.errors import completed
from rlike.models.labelled import Labels, as_index
from rlike.printing.layout import matrix
from rlike.printing.numbers import format_numbers
from rlike.printing.printable import Printable


class PrintedFrame(Printable, pd.DataFrame):
    """A DataFrame that prints as in R. What is taken from it is plain pandas."""

    @classmethod
    def holding(cls, values: Floats, rows: Labels, columns: Labels) -> Self:
        """A table that takes over `values`."""
        make: Callable[..., Self] = cls
        return make(values, as_index(rows), as_index(columns), copy=False)

    def with_numbers(self, change: Callable[[Floats], Floats]) -> Self:
        """The table after rounding, which leaves its class and heading."""
        return self._like(change(self.to_numpy(float, copy=True)), self)

    def _like(self, values: Floats, labelled: pd.DataFrame) -> Self:
        """A table of this class and heading, with other numbers and another's labels."""
        changed = self.holding(values, labelled.index, labelled.columns)
        for name in self._metadata:
            setattr(changed, name, getattr(self, name))
        return changed

    if not TYPE_CHECKING:  # pandas' own annotations serve.

        def __getattr__(self, name):
            """A column as R's `$` finds it: `Pr` is "Pr(>F)", and `Res_Df` is "Res.Df"."""
            columns = () if name.startswith("_") else self.columns
            spellings = {str(column).replace(".", "_"): column for column in columns}
            spelling = completed(name, spellings)
            return self[spellings[spelling]] if spelling else super().__getattr__(name)

    def _repr_html_(self) -> None:
        """Notebooks show R's text too."""


def lines_with_blanks(table: pd.DataFrame, digits: int | None) -> list[str]:
    """Columns of text or of numbers, in which NaN is left blank."""

    def cells(values: list[Any]) -> list[str]:
        if isinstance(values[0], str):
            return values
        texts = format_numbers([x if x == x else None for x in values], digits)
        return [text if x == x else "" for x, text in zip(values, texts, strict=True)]

    return matrix(table.index, table.columns, [cells(x.tolist()) for _, x in table.items()])


def with_blanks(values: Floats) -> list[list[float | None]]:
    """The columns of a matrix, with NaN as R's NA."""
    return [[x if x == x else None for x in column] for column in values.T.tolist()]
