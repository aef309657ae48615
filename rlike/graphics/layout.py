"""How a page is divided among plots, in R's units: lines of text."""

import math
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from rlike.errors import RlikeError, as_count

#: Bottom, left, top and right.
Margins: TypeAlias = tuple[float, ...]
#: The rows and the columns of the grid that one plot covers.
Span: TypeAlias = tuple[slice, slice]

LINE_HEIGHT = 1.2
_R_MARGINS = (5.1, 4.1, 4.1, 2.1)
# In a grid no subtitle is usual, and R's margins would take a third of the page.
_GRID_MARGINS = (4.1, 4.1, 3.4, 2.1)
_MOST_ON_A_PAGE = 9
#: In inches. A larger page would not fit a screen, and a notebook would shrink its text.
_LONGEST_PAGE = 12
# On a small page text shrinks, down to a point, so that the margins take no more than their share.
_SHARE_OF_MARGINS, _LEAST_ZOOM = 0.46, 0.5


class PageLayout(NamedTuple):
    """R's `mfrow`, `mfcol` or `layout`, with `mar`, `oma` and `cex`."""

    rows: int = 1
    columns: int = 1
    by_column: bool = False
    mar: Margins = _R_MARGINS
    oma: Margins = (0, 0, 0, 0)
    #: What `layout` gave: the place of each plot, and the relative sizes of columns and rows.
    spans: tuple[Span, ...] = ()
    widths: tuple[float, ...] = ()
    heights: tuple[float, ...] = ()
    #: What `par(cex=)` gave since the grid was set.
    chosen_cex: float | None = None

    @property
    def cells(self) -> int:
        """How many plots fill a page."""
        return len(self.spans) or self.rows * self.columns

    @property
    def cex(self) -> float:
        """The size of text. Unless it was chosen, R shrinks it in a grid."""
        return self.chosen_cex or self._grid_cex

    @property
    def _grid_cex(self) -> float:
        if max(self.rows, self.columns) > 2:
            return 0.66
        return 0.83 if self.rows == self.columns == 2 else 1

    @property
    def margins(self) -> Margins:
        """Those of each plot: `mar`, unless that is R's default and there is a grid."""
        return _GRID_MARGINS if self.cells > 1 and self.mar == _R_MARGINS else self.mar

    def holding(self, count: int) -> "PageLayout":
        """A near-square grid with room for this many plots, or for a page of them."""
        count = min(count, _MOST_ON_A_PAGE)
        columns = math.ceil(math.sqrt(count))
        return PageLayout(math.ceil(count / columns), columns, mar=self.mar, oma=self.oma)

    def with_grid(self, shape: Any, argument: str) -> "PageLayout":
        """This layout with the user's rows and columns, which only "mfcol" fills by column."""
        if np.shape(shape) != (2,):
            raise RlikeError(f'graphical parameter "{argument}" has the wrong length')
        rows, columns = (as_count(count, argument, least=1) for count in shape)
        return PageLayout(rows, columns, argument == "mfcol", self.mar, self.oma)

    def with_title(self) -> Self:
        """This layout, with room for a title above the whole page."""
        bottom, left, top, right = self.oma
        return self._replace(oma=(bottom, left, max(top, 2), right))

    def natural_size(self) -> tuple[float, float]:
        """A width and height in inches at which each plot is square and its text in scale."""
        if self.cells == 1 or (self.spans and max(self.rows, self.columns) > 3):
            return 7, 7
        side = max(3.5, 4.6 * self._grid_cex)
        side = max(1, min(side, _LONGEST_PAGE / max(self.rows, self.columns)))
        return side * self.columns, side * self.rows

    def span(self, cell: int) -> Span:
        """The place of the `cell`th plot, counted from 0."""
        if self.spans:
            return self.spans[cell]
        row, column = (
            divmod(cell, self.rows)[::-1] if self.by_column else divmod(cell, self.columns)
        )
        return slice(row, row + 1), slice(column, column + 1)

    def zoom(self, width: float, height: float, pointsize: float) -> float:
        """How much everything shrinks on a page of this size in inches."""
        line = LINE_HEIGHT * pointsize * self._grid_cex / 72
        usual = _R_MARGINS if self.cells == 1 else _GRID_MARGINS
        bottom, left, top, right = map(min, self.margins, usual)
        columns, rows = (min(count, self.cells) for count in (self.columns, self.rows))
        share = line * max((left + right) * columns / width, (bottom + top) * rows / height)
        return max(_LEAST_ZOOM, _SHARE_OF_MARGINS / max(share, _SHARE_OF_MARGINS))

    def box(
        self, cell: int, width: float, height: float, size: float
    ) -> tuple[float, float, float, float]:
        """Left, bottom, width and height of a plot, as shares of a page with text of this size."""
        line = LINE_HEIGHT * size / 72
        rows, columns = self.span(cell)
        mar, oma = self.margins, self.oma
        left, wide = _stretch(
            columns, self.widths or (1,) * self.columns, mar[1::2], oma[1::2], line / width
        )
        top, high = _stretch(
            rows, self.heights or (1,) * self.rows, mar[2::-2], oma[2::-2], line / height
        )
        return left, 1 - top - high, wide, high


def _stretch(
    covered: slice, sizes: tuple[float, ...], mar: Margins, oma: Margins, line: float
) -> tuple[float, float]:
    """Where a plot starts in one direction, and its length, as shares of the page."""
    unit = (1 - line * sum(oma)) / sum(sizes)
    start = line * (oma[0] + mar[0]) + unit * sum(sizes[: covered.start])
    return start, unit * sum(sizes[covered]) - line * sum(mar)
