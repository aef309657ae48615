"""The box, axes and titles of a plot, as R draws them."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FixedLocator, NullLocator
from matplotlib.transforms import ScaledTranslation, Transform

from rlike.graphics.canvas.text import LITERAL, cut, fitted, width_of
from rlike.graphics.canvas.tick_labels import RoundNumbers, SpacedLabels
from rlike.graphics.layout import LINE_HEIGHT
from rlike.graphics.parameters import FrameStyle
from rlike.graphics.scene import NO_TICKS, Panel, Scale, Ticks
from rlike.graphics.ticks import axis_extent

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


def draw_frame(ax: Axes, panel: Panel, look: FrameStyle, own_size: float | None) -> None:
    """Set the limits, and draw everything that lies on or outside the box.

    With no size of text the Axes is the user's, and keeps its own size and margins.
    """
    size = own_size or text_size(ax)
    line, lengths = LINE_HEIGHT * size, size_in_points(ax)
    ax.tick_params(
        length=line / 2, width=LINE_WIDTH, pad=line * 0.35, labelsize=size * look.cex_axis
    )
    ax.xaxis.get_offset_text().set_fontsize(size)
    box = look.sides if panel.boxed else []
    for side, spine in ax.spines.items():
        spine.set_linewidth(LINE_WIDTH)
        spine.set_visible(spine.get_visible() and side in box)
    for axis, scale, kind, length, sides in (
        (ax.xaxis, panel.x, look.xaxt, lengths[0], ("bottom", "top")),
        (ax.yaxis, panel.y, look.yaxt, lengths[1], ("left", "right")),
    ):
        is_y = axis is ax.yaxis
        crosswise = look.las in (2, 1 if is_y else 3)
        scale = replace(scale, ticks=NO_TICKS) if kind == "n" else scale
        _set_limits(ax, axis, scale)
        _set_ticks(axis, scale, size * look.cex_axis, length, crosswise)
        side = sides[scale.opposite]
        if side not in box and (panel.boxed or not isinstance(scale.ticks, Ticks)):
            _draw_axis_line(ax, axis, side)
        text, points = fitted(scale.label, size * look.cex_lab, length + 4 * line)
        axis.set_label_text(text, fontsize=points, **LITERAL)
        if own_size:
            _place_label(ax, axis, line, points, size * look.cex_axis * crosswise)
    _draw_titles(ax, panel, size, look.cex_main, room=lengths[0] + 3.5 * line)


def _set_limits(ax: Axes, axis: Axis, scale: Scale) -> None:
    name = "y" if axis is ax.yaxis else "x"
    is_log = scale.log or (axis.get_scale() == "log" and min(scale.limits) > 0)
    if is_log:
        getattr(ax, f"set_{name}scale")("log")
        axis.set_minor_locator(NullLocator())
    getattr(ax, f"set_{name}lim")(axis_extent(scale.limits, is_log))


def _draw_axis_line(ax: Axes, axis: Axis, side: str) -> None:
    """Where there is no box, R still joins the ticks."""
    if len(ticks := axis.get_majorticklocs()):
        ax.spines[side].set(visible=True, bounds=(ticks[0], ticks[-1]))


def _place_label(ax: Axes, axis: Axis, line: float, size: float, crosswise_size: float) -> None:
    """On R's line, or beyond tick labels that stick out, as far as the margin allows.

    Placing it ourselves spares matplotlib from measuring every tick label twice more.
    """
    gap = 2.5 * line
    if crosswise_size:
        texts = axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs()))
        gap = max(gap, line + width_of("\n".join(texts), crosswise_size))
    page = ax.figure.figure
    wide, high = page.get_size_inches() * 72
    if axis is ax.yaxis:
        gap = min(gap, max(page.subplotpars.left * wide - 1.1 * size, 2 * line))
        axis.set_label_coords(0, 0.5, shifted(ax, ax.transAxes, -gap, 0))
    else:
        gap = min(gap, max(page.subplotpars.bottom * high - 1.1 * size, 2 * line))
        axis.set_label_coords(0.5, 0, shifted(ax, ax.transAxes, 0, -gap))


def draw_page_title(ax: Axes, title: str, pointsize: float) -> None:
    """Write above all the plots on the page that holds this one."""
    width, height = np.array(ax.figure.bbox.size) * 72 / ax.figure.dpi
    text, size = fitted(title, 1.15 * pointsize, width - 2 * pointsize)
    ax.figure.suptitle(text, y=1 - 0.7 * pointsize / height, fontsize=size, **LITERAL)


def _draw_titles(ax: Axes, panel: Panel, size: float, cex_main: float, room: float) -> None:
    line = LINE_HEIGHT * size

    def write(text: str, cex: float, y: float, up: float, bold: bool = False) -> None:
        text, points = fitted(text, cex * size, room, bold)
        place = shifted(ax, ax.transAxes, 0, up)
        weight = "bold" if bold else "normal"
        ax.text(0.5, y, text, transform=place, ha="center", size=points, weight=weight, **LITERAL)

    bold = not panel.caption
    title, points = fitted(
        panel.caption or panel.main, (cex_main if bold else 1.2) * size, room, bold
    )
    pad = line * (0.5 if panel.caption or "\n" in title else 1.3)
    weight = "bold" if bold else "normal"
    ax.set_title(title, y=1, pad=pad, fontsize=points, fontweight=weight, **LITERAL)
    if panel.caption and panel.main:
        write(panel.main, cex_main, 1, pad + (1 + title.count("\n")) * 1.3 * points, bold=True)
    if isinstance(panel.x.ticks, Ticks) and panel.x.ticks.heading:
        at, names, heading = panel.x.ticks
        first = size_in_points(ax)[0] * ax.transLimits.transform((at[0], 0))[0]
        overhang = np.clip(width_of(names[0], size) / 2 + 3 - first, 0, 2.5 * line)
        heading, points = fitted(heading, size, 3.8 * line - overhang)
        place = shifted(ax, ax.transAxes, -overhang, -0.85 * line)
        ax.text(0, 0, heading, transform=place, ha="right", va="top", size=points, **LITERAL)
    if panel.sub:
        write(panel.sub, 1, 0, -4.6 * line)


def _set_ticks(axis: Axis, scale: Scale, size: float, length: float, crosswise: bool) -> None:
    ax = axis.axes
    is_y = axis is ax.yaxis
    if is_y != crosswise:
        axis.set_tick_params(labelrotation=90)
    if scale.opposite:
        ax.yaxis.tick_right() if is_y else ax.xaxis.tick_top()
    if isinstance(ticks := scale.ticks, Ticks):
        axis.set_major_locator(FixedLocator(ticks.at))
        if ticks.texts and not crosswise:
            ticks, size = _squeezed(scale, ticks, size, length)
        axis.set_major_formatter(SpacedLabels(axis, size, crosswise, ticks))
        if not ticks.at:
            return
        for tick in axis.get_major_ticks():
            tick.label1.set(size=size, **LITERAL)
    elif ticks == "dates":
        from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

        locator = AutoDateLocator(minticks=3, maxticks=7)  # type: ignore[no-untyped-call]
        axis.set_major_locator(locator)
        axis.set_major_formatter(ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    else:
        axis.set_major_locator(RoundNumbers(axis))
        axis.set_major_formatter(SpacedLabels(axis, size, crosswise, None))
    if is_y and not crosswise:
        # Later ticks are copies of the first.
        for label in (axis.majorTicks[0].label1, axis.majorTicks[0].label2):
            label.set_verticalalignment("center")


def _squeezed(scale: Scale, ticks: Ticks, size: float, length: float) -> tuple[Ticks, float]:
    """The labels, and a size at which all of them show if a little smaller will do."""
    low, high = axis_extent(scale.limits)
    gap = np.diff(ticks.at).min(initial=abs(high - low)) * length / abs(high - low)
    widest = max(width_of(text, size) for text in ticks.texts) + size / 2
    size *= min(1, gap / widest) if gap > 0.65 * widest else 1
    room = max(gap, length / 3)
    return ticks._replace(texts=[cut(text, size, room) for text in ticks.texts]), size
