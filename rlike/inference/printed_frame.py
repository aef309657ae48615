"""Results that are matrices or data frames in R, and have a print method of their own."""

from collections.abc import Callable
from typing import Self

import pandas as pd

from rlike.arrays import Floats
from rlike.model.labelled import Labels, as_index
from rlike.rtext.printing import Printable


class PrintedFrame(Printable, pd.DataFrame):
    """A DataFrame that prints as in R. What is taken from it is plain pandas."""

    @classmethod
    def holding(cls, values: Floats, rows: Labels, columns: Labels) -> Self:
        """A table that takes over `values`."""
        make: Callable[..., Self] = cls
        return make(values, as_index(rows), as_index(columns), copy=False)

    def _repr_html_(self) -> None:
        """Notebooks show R's text too."""


def with_blanks(values: Floats) -> list[list[float | None]]:
    """The columns of a matrix, with NaN as R's NA."""
    return [[x if x == x else None for x in column] for column in values.T.tolist()]
