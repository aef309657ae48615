"""How a page is divided among plots, in R's units: lines of text."""

import math
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from rlike.errors import RlikeError, as_count

#: Bottom, left, top and right.
Margins: TypeAlias = tuple[float, ...]

LINE_HEIGHT = 1.2
_R_MARGINS = (5.1, 4.1, 4.1, 2.1)
# In a grid no subtitle is usual, and R's margins would take a third of the page.
_GRID_MARGINS = (4.1, 4.1, 3.4, 2.1)
_MOST_ON_A_PAGE = 9


class Layout(NamedTuple):
    """R's `mfrow` or `mfcol`, `mar` and `oma`."""

    rows: int = 1
    columns: int = 1
    by_column: bool = False
    mar: Margins = _R_MARGINS
    oma: Margins = (0, 0, 0, 0)

    @property
    def cells(self) -> int:
        """How many plots fill a page."""
        return self.rows * self.columns

    @property
    def cex(self) -> float:
        """How much R shrinks text in a grid."""
        if max(self.rows, self.columns) > 2:
            return 0.66
        return 0.83 if self.cells == 4 else 1

    def holding(self, count: int) -> Self:
        """A near-square grid with room for this many plots, or for a page of them."""
        count = min(count, _MOST_ON_A_PAGE)
        columns = math.ceil(math.sqrt(count))
        return self._replace(rows=math.ceil(count / columns), columns=columns, by_column=False)

    def with_grid(self, shape: Any, argument: str) -> Self:
        """This layout with the user's rows and columns, which only "mfcol" fills by column."""
        if np.shape(shape) != (2,):
            raise RlikeError(f'graphical parameter "{argument}" has the wrong length')
        rows, columns = (as_count(count, argument, least=1) for count in shape)
        return self._replace(rows=rows, columns=columns, by_column=argument == "mfcol")

    def with_title(self) -> Self:
        """This layout, with room for a title above the whole page."""
        bottom, left, top, right = self.oma
        return self._replace(oma=(bottom, left, max(top, 2), right))

    def natural_size(self) -> tuple[float, float]:
        """A width and height in inches at which each plot is square and its text in scale."""
        side = 7 if self.cells == 1 else max(3.5, 4.6 * self.cex)
        return side * self.columns, side * self.rows

    def position(self, cell: int) -> int:
        """The place of the `cell`th plot, counted along the rows from 1."""
        column, row = divmod(cell, self.rows)
        return 1 + (row * self.columns + column if self.by_column else cell)

    def spacing(self, width: float, height: float, pointsize: float) -> dict[str, float]:
        """The arguments of `subplots_adjust` for a page of this size in inches."""
        line = LINE_HEIGHT * pointsize * self.cex / 72
        mar = _GRID_MARGINS if self.cells > 1 and self.mar == _R_MARGINS else self.mar
        bottom, left, top, right = (line * (a + b) for a, b in zip(mar, self.oma, strict=True))
        across, down = line * (mar[1] + mar[3]), line * (mar[0] + mar[2])
        wide = (width - left - right + across) / self.columns - across
        high = (height - bottom - top + down) / self.rows - down
        if min(wide, high) <= 0:
            raise RlikeError(
                f"figure margins too large: {self.rows} x {self.columns} plots do not fit"
                f" in {width:.3g} x {height:.3g} inches"
            )
        return {
            "left": left / width,
            "right": 1 - right / width,
            "bottom": bottom / height,
            "top": 1 - top / height,
            "wspace": across / wide,
            "hspace": down / high,
        }
