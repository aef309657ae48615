"""A figure whose margins are lines of text, as R's are, whatever its size becomes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from rlike.errors import RlikeError
from rlike.graphics.canvas.text import fitted
from rlike.graphics.layout import LINE_HEIGHT, PageLayout
from rlike.graphics.open_devices import DRAWING
from rlike.graphics.parameters import Colour
from rlike.graphics.scene import Math
from rlike.graphics.style import style


@contextmanager
def real_fonts() -> Iterator[None]:
    """Embed TrueType in place of matplotlib's Type 3 fonts, which publishers reject."""
    # All threads share the settings.
    with DRAWING, matplotlib.rc_context({"pdf.fonttype": 42, "ps.fonttype": 42}):
        yield


def _as_usual(properties: dict[str, Any]) -> dict[str, Any]:
    """The user's text is read as matplotlib reads it, though ours was literal."""
    usual = matplotlib.rcParams
    return {"parse_math": usual["text.parse_math"], "usetex": usual["text.usetex"], **properties}


class Plot(Axes):
    """Axes in one cell of a page."""

    #: The layout, the cell and the size of text before any zoom.
    place: tuple[PageLayout, int, float]
    #: Places the names of points again, after a change of size.
    retypeset: Callable[[], None] | None = None

    def set_xlabel(self, xlabel: str, *more: Any, **properties: Any) -> Text:
        """As for any Axes."""
        return super().set_xlabel(xlabel, *more, **_as_usual(properties))

    def set_ylabel(self, ylabel: str, *more: Any, **properties: Any) -> Text:
        """As for any Axes."""
        return super().set_ylabel(ylabel, *more, **_as_usual(properties))

    def set_title(self, label: str, *more: Any, **properties: Any) -> Text:
        """As for any Axes."""
        return super().set_title(label, *more, **_as_usual(properties))


class Page(Figure):
    """A figure that lays out its plots again when it is resized."""

    #: Whether a notebook has shown it, after which plots go on another.
    was_shown = False
    #: Whether its plots have no colour of their own, so that the page's shows through.
    is_clear = False
    #: The title above all the plots.
    heading: Text | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.zoom, self._plots = 1.0, list[Plot]()
        #: By how much each title has been shrunk to fit.
        self._squeezes: dict[Text, float] = {}
        kwargs["layout"] = "none"
        super().__init__(*args, **kwargs)
        self._scaling = Affine2D()
        self.zoomed_inches = self._scaling + self.dpi_scale_trans

    def tint(self, colour: Colour) -> None:
        """Take the colour of `par(bg=)`, unless it is transparent."""
        if (rgba := style(colour).col[0])[3]:
            self.set_facecolor(tuple(rgba))
            self.is_clear = True

    def add_plot(self, layout: PageLayout, cell: int, pointsize: float, is_over: bool) -> Plot:
        """Axes for one cell of a layout."""
        width, height = self.get_size_inches()
        if not self._plots:
            self._set_zoom(layout.zoom(width, height, pointsize))
        size = pointsize * layout.cex * self.zoom
        if min(layout.box(cell, width, height, size)[2:]) <= 0:
            raise RlikeError(
                f"figure margins too large: {layout.rows} x {layout.columns} plots do not fit"
                f" in {width:.3g} x {height:.3g} inches"
            )
        grid = self._plots[-1].get_gridspec() if self._plots else None
        if grid is None or grid.get_geometry() != layout[:2]:
            ratios = {
                "width_ratios": layout.widths or None,
                "height_ratios": layout.heights or None,
            }
            grid = self.add_gridspec(layout.rows, layout.columns, **ratios)
        colour = "none" if self.is_clear or is_over else None
        ax = self.add_subplot(grid[layout.span(cell)], axes_class=Plot, facecolor=colour)
        assert isinstance(ax, Plot)
        ax.place = layout, cell, pointsize
        ax.xaxis.get_offset_text().set_fontsize(size)
        self._plots.append(ax)
        self._position(ax)
        return ax

    def suptitle(self, t: str, **properties: Any) -> Text:
        """As for any figure."""
        return super().suptitle(t, **_as_usual(properties))

    def savefig(self, fname: Any, **options: Any) -> None:
        """As for any figure. The user's own `PdfPages` embeds its fonts later, in its own way."""
        with nullcontext() if hasattr(fname, "savefig") else real_fonts():
            super().savefig(fname, **options)

    def set_size_inches(self, w: Any, h: float | None = None, forward: bool = True) -> None:
        """As for any figure, and then see that the margins still hold their text."""
        before = self.get_size_inches()
        super().set_size_inches(w, h, forward)
        width, height = after = self.get_size_inches()
        plots = [ax for ax in self._plots if ax in self.axes]
        if not plots or np.array_equal(before, after) or not after.all():
            return
        layout, _, pointsize = plots[0].place
        zoom = layout.zoom(width, height, pointsize)
        _scale(self, zoom / self.zoom)
        self._set_zoom(zoom)
        for ax in plots:
            self._position(ax)
            wide, high = np.array(ax.bbox.size) * 72 / self.dpi
            spare = 3 * LINE_HEIGHT * pointsize * layout.cex * zoom
            for title, room in ((ax.title, wide), (ax.xaxis.label, wide), (ax.yaxis.label, high)):
                self._squeeze(title, room + spare)
            if ax.retypeset:
                ax.retypeset()
        if self.heading:
            self._squeeze(self.heading, 72 * width - pointsize)

    def _set_zoom(self, zoom: float) -> None:
        self.zoom = zoom
        self._scaling.clear().scale(zoom)

    def _position(self, ax: Plot) -> None:
        layout, cell, pointsize = ax.place
        width, height = self.get_size_inches()
        left, bottom, *sides = layout.box(cell, width, height, pointsize * layout.cex * self.zoom)
        ax.set_position((left, bottom, max(sides[0], 0.01), max(sides[1], 0.01)))
        ax.set_in_layout(True)

    def _squeeze(self, title: Text, room: float) -> None:
        text, size = title.get_text(), float(title.get_fontsize()) / self._squeezes.get(title, 1)
        text = Math(text) if title.get_parse_math() and text.count("$") > 1 else text
        smaller = fitted(text, size, room, title.get_fontweight() == "bold")[1]
        title.set_fontsize(smaller)
        self._squeezes[title] = smaller / size


def _scale(page: Page, ratio: float) -> None:
    """Multiply the size of every text, symbol and tick."""
    if ratio == 1:
        return
    for ax in page.findobj(Axes):
        for axis in (ax.xaxis, ax.yaxis):
            axis.labelpad *= ratio
    sizes = {text: float(text.get_fontsize()) for text in page.findobj(Text)}
    for line in set(page.findobj(Line2D)):
        line.set_markersize(line.get_markersize() * ratio)
    for dots in page.findobj(PathCollection):
        dots.set_sizes(dots.get_sizes() * ratio**2)
    for ax in page.findobj(Axes):
        for axis in (ax.xaxis, ax.yaxis):
            now = axis.get_tick_params()
            lengths = {name: now.get(name) for name in ("length", "pad")}
            axis.set_tick_params(**{name: x * ratio for name, x in lengths.items() if x})
    for text, size in sizes.items():
        text.set_fontsize(size * ratio)
