"""The box, axes and titles of a plot, as R draws them."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FixedLocator, Formatter, Locator
from matplotlib.transforms import ScaledTranslation, Transform

from rlike.graphics.canvas.text import LITERAL, cut, fitted, width_of
from rlike.graphics.layout import LINE_HEIGHT
from rlike.graphics.scene import Panel, Scale, Ticks
from rlike.graphics.ticks import axis_extent, axis_ticks
from rlike.rtext.numbers import format_numbers

#: R's `lwd = 1`, in points.
LINE_WIDTH = 0.75


def text_size(ax: Axes) -> float:
    """The size in points of ordinary text in this plot, which scales all else."""
    # Of the texts that follow the tick labels' size, this one is never shrunk to fit.
    return float(ax.xaxis.get_offset_text().get_fontsize())


def size_in_points(ax: Axes) -> tuple[float, float]:
    """The width and height of the box."""
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi


def shifted(ax: Axes, transform: Transform, right: float, up: float) -> Transform:
    """The transform, moved by some points."""
    return transform + ScaledTranslation(right / 72, up / 72, ax.figure.dpi_scale_trans)


def draw_frame(ax: Axes, panel: Panel, size: float | None) -> None:
    """Set the limits, and draw everything that lies on or outside the box.

    With no text `size` the Axes is the user's, and keeps its own size and margins.
    """
    if size:
        ax.xaxis.get_offset_text().set_fontsize(size)
        # Placing these ourselves spares matplotlib from measuring every tick label twice more.
        gap = -2.5 * LINE_HEIGHT * size
        ax.xaxis.set_label_coords(0.5, 0, shifted(ax, ax.transAxes, 0, gap))
        ax.yaxis.set_label_coords(0, 0.5, shifted(ax, ax.transAxes, gap, 0))
    size = text_size(ax)
    line = LINE_HEIGHT * size
    width, height = size_in_points(ax)
    ax.set_xlim(axis_extent(panel.x.limits))
    ax.set_ylim(axis_extent(panel.y.limits))
    ax.tick_params(length=line / 2, width=LINE_WIDTH, pad=line * 0.35, labelsize=size)
    _set_ticks(ax, ax.xaxis, panel.x, width)
    _set_ticks(ax, ax.yaxis, panel.y, height)
    for side, spine in ax.spines.items():
        spine.set_linewidth(LINE_WIDTH)
        if not panel.boxed:
            axis, scale = (ax.xaxis, panel.x) if side == "bottom" else (ax.yaxis, panel.y)
            spine.set_visible(side in ("bottom", "left") and not isinstance(scale.ticks, Ticks))
            if spine.get_visible():
                ticks = axis.get_majorticklocs()
                spine.set_bounds(ticks[0], ticks[-1])
    for axis, label, room in ((ax.xaxis, panel.x.label, width), (ax.yaxis, panel.y.label, height)):
        text, points = fitted(label, size, room + 4 * line)
        axis.set_label_text(text, fontsize=points, **LITERAL)
    _draw_titles(ax, panel, size, room=width + 3.5 * line)


def draw_page_title(ax: Axes, title: str, pointsize: float) -> None:
    """Write above all the plots on the page that holds this one."""
    width, height = np.array(ax.figure.bbox.size) * 72 / ax.figure.dpi
    text, size = fitted(title, 1.15 * pointsize, width - 2 * pointsize)
    ax.figure.suptitle(text, y=1 - 0.7 * pointsize / height, fontsize=size, **LITERAL)


def _draw_titles(ax: Axes, panel: Panel, size: float, room: float) -> None:
    line = LINE_HEIGHT * size

    def write(text: str, cex: float, y: float, up: float, bold: bool = False) -> None:
        text, points = fitted(text, cex * size, room, bold)
        place = shifted(ax, ax.transAxes, 0, up)
        weight = "bold" if bold else "normal"
        ax.text(0.5, y, text, transform=place, ha="center", size=points, weight=weight, **LITERAL)

    bold = not panel.caption
    title, points = fitted(panel.caption or panel.main, 1.2 * size, room, bold)
    pad = line * (0.5 if panel.caption or "\n" in title else 1.3)
    weight = "bold" if bold else "normal"
    ax.set_title(title, y=1, pad=pad, fontsize=points, fontweight=weight, **LITERAL)
    if panel.caption and panel.main:
        write(panel.main, 1.2, 1, pad + (1 + title.count("\n")) * 1.3 * points, bold=True)
    if isinstance(panel.x.ticks, Ticks) and panel.x.ticks.heading:
        at, names, heading = panel.x.ticks
        first = size_in_points(ax)[0] * ax.transLimits.transform((at[0], 0))[0]
        overhang = np.clip(width_of(names[0], size) / 2 + 3 - first, 0, 2.5 * line)
        heading, points = fitted(heading, size, 3.8 * line - overhang)
        place = shifted(ax, ax.transAxes, -overhang, -0.85 * line)
        ax.text(0, 0, heading, transform=place, ha="right", va="top", size=points, **LITERAL)
    if panel.sub:
        write(panel.sub, 1, 0, -4.6 * line)


def _set_ticks(ax: Axes, axis: Axis, scale: Scale, length: float) -> None:
    upright = axis is ax.yaxis
    if upright:
        axis.set_tick_params(labelrotation=90)
    if scale.opposite:
        ax.yaxis.tick_right() if upright else ax.xaxis.tick_top()
    if isinstance(scale.ticks, Ticks):
        axis.set_major_locator(FixedLocator(scale.ticks.at))
        ticks, size = _squeezed(scale, scale.ticks, text_size(ax), length)
        axis.set_major_formatter(SpacedLabels(axis, size, ticks))
        for tick in axis.get_major_ticks():
            tick.label1.set(size=size, **LITERAL)
    elif scale.ticks == "dates":
        from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

        locator = AutoDateLocator(minticks=3, maxticks=7)  # type: ignore[no-untyped-call]
        axis.set_major_locator(locator)
        axis.set_major_formatter(ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    else:
        axis.set_major_locator(_RoundNumbers())
        axis.set_major_formatter(SpacedLabels(axis, text_size(ax)))
    if upright:
        # Later ticks are copies of the first.
        for label in (axis.majorTicks[0].label1, axis.majorTicks[0].label2):
            label.set_verticalalignment("center")


def _squeezed(scale: Scale, ticks: Ticks, size: float, length: float) -> tuple[Ticks, float]:
    """The labels, and a size at which all of them show if a little smaller will do."""
    if not ticks.texts:
        return ticks, size
    low, high = axis_extent(scale.limits)
    gap = np.diff(ticks.at).min(initial=abs(high - low)) * length / abs(high - low)
    widest = max(width_of(text, size) for text in ticks.texts) + size / 2
    size *= min(1, gap / widest) if gap > 0.65 * widest else 1
    room = max(gap, length / 3)
    return ticks._replace(texts=[cut(text, size, room) for text in ticks.texts]), size


class _RoundNumbers(Locator):
    def __call__(self) -> Sequence[float]:
        assert self.axis
        return self.tick_values(*self.axis.get_view_interval())

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        return list(axis_ticks(vmin, vmax))


class SpacedLabels(Formatter):
    """R's text for each tick, left out where it would run into the one before."""

    def __init__(self, axis: Axis, size: float, ticks: Ticks | None = None) -> None:
        self.owner, self.size, self.ticks = axis, size, ticks

    def __call__(self, x: float, pos: int | None = None) -> str:
        return format_numbers([x])[0]

    def format_ticks(self, values: list[float]) -> list[str]:
        texts = self.ticks.texts if self.ticks else _distinct_numbers(values)
        low, high = sorted(self.owner.get_view_interval())
        slack = 1e-10 * (high - low)
        length = size_in_points(self.owner.axes)[self.owner is self.owner.axes.yaxis]
        shown, reached = [], -np.inf
        for value, text in zip(values, texts, strict=True):
            middle, half = value * length / (high - low), width_of(text, self.size) / 2
            fits = middle - half >= reached and low - slack <= value <= high + slack
            shown.append(text if fits else "")
            reached = middle + half + self.size / 2 if fits else reached
        return shown


def _distinct_numbers(values: Sequence[float]) -> list[str]:
    """Seven digits as in R, or more if the ticks would otherwise read alike."""
    for digits in (7, 10, 15):
        texts = [text.strip() for text in format_numbers(values, digits)]
        if len(set(texts)) == len(texts):
            break
    return texts
