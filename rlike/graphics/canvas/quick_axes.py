"""Axes that draw sooner. Building an object for each tick is a third of a small plot's time."""

from matplotlib.artist import allow_rasterization
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis, YAxis
from matplotlib.backend_bases import RendererBase

from rlike.graphics.canvas.tick_labels import SpacedLabels


class _OneTickAxis(Axis):
    """Stamps one tick at every place, until someone asks for the ticks or changes their kind."""

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        labels = self.get_major_formatter()
        is_untouched = isinstance(labels, SpacedLabels) and len(self.majorTicks) == 1
        if not (is_untouched and self.get_visible()) or len(self.get_minorticklocs()):
            super().draw(renderer)
            return
        tick, places = self.majorTicks[0], list(self.get_majorticklocs())
        low, high = sorted(self.get_view_interval())
        slack = 1e-10 * (high - low)
        for place, text in zip(places, labels.format_ticks(places), strict=True):
            if low - slack <= place <= high + slack:
                tick.update_position(place)
                tick.label1.set_text(text)
                tick.label2.set_text(text)
                tick.draw(renderer)
        self.label.draw(renderer)
        self.stale = False


class _XAxis(_OneTickAxis, XAxis):
    pass


class _YAxis(_OneTickAxis, YAxis):
    pass


class QuickAxes(Axes):
    """Ordinary Axes in all but the way that they draw their ticks."""

    def _init_axis(self) -> None:
        """The hook by which matplotlib's own projections choose their axis classes."""
        self.xaxis, self.yaxis = _XAxis(self, clear=False), _YAxis(self, clear=False)
        for side, spine in self.spines.items():
            spine.register_axis(self.xaxis if side in ("bottom", "top") else self.yaxis)
