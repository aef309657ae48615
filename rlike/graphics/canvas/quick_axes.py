"""Axes that draw sooner. Building an object for each tick is a third of a small plot's time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.artist import allow_rasterization
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis, YAxis
from matplotlib.backend_bases import RendererBase

from rlike.graphics.canvas.tick_labels import SpacedLabels


class _OneTickAxis(Axis):
    """Stamps one tick at every place, until someone asks for the ticks or changes their kind."""

    @contextmanager
    def _building_no_ticks(self) -> Iterator[None]:
        """matplotlib builds a list of ticks when it is first read, even if only to restyle it."""
        unbuilt = {"majorTicks", "minorTicks"} - vars(self).keys()
        vars(self).update({name: [] for name in unbuilt})
        try:
            yield
        finally:
            for name in unbuilt:
                vars(self).pop(name, None)

    def set_tick_params(self, *args: Any, **kwargs: Any) -> None:
        with self._building_no_ticks():
            super().set_tick_params(*args, **kwargs)

    def set_clip_path(self, *args: Any, **kwargs: Any) -> None:
        with self._building_no_ticks():
            super().set_clip_path(*args, **kwargs)

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        places = list(self.get_majorticklocs())
        if not self._is_as_we_left_it(has_ticks=bool(places)):
            # For the grid lines of ticks that were built late.
            super().set_clip_path(self.axes.patch)
            super().draw(renderer)
            return
        if places:
            self._stamp(renderer, places)
        self.label.draw(renderer)
        self.stale = False

    def _is_as_we_left_it(self, has_ticks: bool) -> bool:
        is_ours = isinstance(self.get_major_formatter(), SpacedLabels)
        if not (is_ours and self.get_visible()) or len(self.get_minor_locator()()):
            return False
        if not has_ticks:
            return True
        tick, *others = self.majorTicks
        return tick.get_visible() and not (others or tick.gridline.get_visible())

    def _stamp(self, renderer: RendererBase, places: list[float]) -> None:
        low, high = sorted(self.get_view_interval())
        slack = 1e-10 * (high - low)
        in_view = [place for place in places if low - slack <= place <= high + slack]
        tick, is_x = self.majorTicks[0], isinstance(self, XAxis)
        for marks in (tick.tick1line, tick.tick2line):
            x, y = marks.get_data()
            marks.set_data(in_view if is_x else x, y if is_x else in_view)
            marks.draw(renderer)
            marks.set_data(x, y)
        texts = self.get_major_formatter().format_ticks(places)
        for label in (tick.label1, tick.label2):
            for place, text in zip(places, texts, strict=True) if label.get_visible() else ():
                (label.set_x if is_x else label.set_y)(place)
                label.set_text(text)
                label.draw(renderer)


class _XAxis(_OneTickAxis, XAxis):
    pass


class _YAxis(_OneTickAxis, YAxis):
    pass


class QuickAxes(Axes):
    """Ordinary Axes in all but the way that they draw their ticks."""

    def _init_axis(self) -> None:
        """Private, but the hook that matplotlib's guide to custom projections overrides."""
        self.xaxis, self.yaxis = _XAxis(self, clear=False), _YAxis(self, clear=False)
        for side, spine in self.spines.items():
            spine.register_axis(self.xaxis if side in ("bottom", "top") else self.yaxis)

    def clear(self) -> None:
        """Clear the Axes, and place the spines, which is otherwise a side effect of a tick."""
        super().clear()
        for spine in self.spines.values():
            spine.get_position()
