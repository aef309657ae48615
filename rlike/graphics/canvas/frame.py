"""The box, axes and titles of a plot, and whatever else lies in its margins."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.text import Text
from matplotlib.transforms import Transform, blended_transform_factory

from rlike.graphics.canvas.measures import (
    LINE_WIDTH,
    ink,
    shifted,
    size_in_points,
    text_size,
    zoom_of,
)
from rlike.graphics.canvas.page import Page, Plot
from rlike.graphics.canvas.rulers import is_crosswise, join_ticks, set_ticks
from rlike.graphics.canvas.symbols import line_properties
from rlike.graphics.canvas.text import fitted, is_bold, lettering, width_of
from rlike.graphics.layout import LINE_HEIGHT
from rlike.graphics.parameters import Parameters
from rlike.graphics.scene import (
    NO_TICKS,
    SIDES,
    Border,
    MarginText,
    Panel,
    Ruler,
    Ticks,
    Titles,
)
from rlike.graphics.ticks import Limits, axis_extent, extended

# matplotlib's own default cannot be pickled.
_SAME_UNITS: Any = np.positive, np.positive


def draw_frame(ax: Axes, panel: Panel, look: Parameters) -> None:
    """Set the limits, and draw everything that lies on or outside the box."""
    colour = ink(ax, look.fg)
    if look.pty == "s":
        ax.set_box_aspect(1)
        ax.apply_aspect()
    _set_limits(ax, panel, look)
    box = look.sides if panel.boxed else []
    for name, spine in ax.spines.items():
        spine.set(
            linewidth=LINE_WIDTH, edgecolor=colour, visible=spine.get_visible() and name in box
        )
    for axis, scale, kind in ((ax.xaxis, panel.x, look.xaxt), (ax.yaxis, panel.y, look.yaxt)):
        side = SIDES[1 + (axis is ax.yaxis) + 2 * scale.opposite]
        ticks = NO_TICKS if kind == "n" else scale.ticks
        reach = set_ticks(ax, axis, side, ticks, look)
        if side not in box and (not isinstance(ticks, Ticks) or ticks.lined):
            join_ticks(axis, side)
        _place_label(ax, axis, 0 if scale.opposite else reach, look)
    if look.ann:
        main = "" if panel.caption else panel.main
        draw_titles(ax, Titles(main, panel.sub, panel.x.label, panel.y.label), look)
    if panel.caption:
        _draw_caption(ax, panel, look)
    if isinstance(panel.x.ticks, Ticks) and panel.x.ticks.heading:
        _draw_heading(ax, panel.x.ticks, look)


def _set_limits(ax: Axes, panel: Panel, look: Parameters) -> None:
    extents = []
    for name, scale, kind in (("x", panel.x, look.xaxs), ("y", panel.y, look.yaxs)):
        was_log = getattr(ax, f"get_{name}scale")() == "log"
        if is_log := scale.log or (was_log and min(scale.limits) > 0):
            getattr(ax, f"set_{name}scale")("log")
        is_tight = (scale.tight or kind == "i") and scale.limits[0] != scale.limits[1]
        extents.append(scale.limits if is_tight else axis_extent(scale.limits, is_log))
    if panel.aspect and panel.aspect > 0 and not (panel.x.log or panel.y.log):
        # As in R, the box keeps its shape and one axis shows more.
        units = np.abs(np.diff(extents)).ravel() * (1, panel.aspect) / size_in_points(ax)
        more = (units.max() / units - 1) / 2
        extents = [extended(ends, share, share) for ends, share in zip(extents, more, strict=True)]
        ax.set_aspect(panel.aspect)
    ax.set_xlim(extents[0])
    ax.set_ylim(extents[1])


def _place_label(ax: Axes, axis: Axis, reach: float, look: Parameters) -> None:
    """On R's line, or beyond tick labels that stick out, as far as the page allows.

    In the user's own Axes it stays where matplotlib puts it.
    """
    if not isinstance(ax, Plot):
        return
    size, line = text_size(ax) * look.cex_lab, LINE_HEIGHT * text_size(ax)
    margin = (ax.bbox.x0 if axis is ax.yaxis else ax.bbox.y0) * 72 / ax.figure.dpi
    gap = max((look.mgp[0] - 0.5) * line, reach + 0.15 * line)
    axis.labelpad = min(gap, max(margin - 1.15 * size, line)) - reach


def _write_title(
    ax: Axes, place: Text, text: str, kind: str, room: float, look: Parameters
) -> Text:
    """Fill a title with the size, colour and font of its kind: "main", "lab" or "sub"."""
    cex, colour, font = (getattr(look, f"{part}_{kind}") for part in ("cex", "col", "font"))
    room += 3.5 * LINE_HEIGHT * text_size(ax)
    text, size = fitted(text, cex * text_size(ax), room, is_bold(font))
    place.set(text=text, size=size, color=ink(ax, colour), **lettering(text, look.family, font))
    if look.adj != 0.5:
        (place.set_y if place is ax.yaxis.label else place.set_x)(look.adj)
        place.set(ha=_alignment(look.adj))
    return place


def _alignment(adj: float) -> str:
    return ("left", "center", "right")[int(np.clip(round(2 * adj), 0, 2))]


def _above(ax: Axes, title: Text, y: float, lines: float) -> Text:
    title.set(transform=shifted(ax, ax.transAxes, 0, lines * LINE_HEIGHT * text_size(ax)))
    title.set(position=(0.5, y), ha="center")
    return title


def _title(ax: Axes, lines: float) -> Text:
    """The Axes' own title, so many lines above the box."""
    return _above(ax, ax.set_title("", y=1), 1, lines)


def draw_titles(ax: Axes, titles: Titles, look: Parameters) -> list[Artist]:
    """Write those titles that are not empty."""
    (width, height), written = size_in_points(ax), list[Artist]()
    if titles.main:
        # Half way up the margin, which is lower where that is narrow.
        top = ax.place[0].margins[2] if isinstance(ax, Plot) else 4.1
        lines = np.clip(top / 2 - 0.4 - 0.6 * titles.main.count("\n"), 0.3, 1.7)
        place = _above(ax, ax.text(0, 0, ""), 1, 2.1) if ax.get_title() else _title(ax, lines)
        written.append(_write_title(ax, place, titles.main, "main", width, look))
    if titles.sub:
        place = _above(ax, ax.text(0, 0, ""), 0, -look.mgp[0] - 1.6)
        written.append(_write_title(ax, place, titles.sub, "sub", width, look))
    for axis, text, room in ((ax.xaxis, titles.xlab, width), (ax.yaxis, titles.ylab, height)):
        if text:
            written.append(_write_title(ax, axis.label, text, "lab", room, look))
    return written


def _draw_caption(ax: Axes, panel: Panel, look: Parameters) -> None:
    """A plain title close to the box, with any main title above it."""
    width = size_in_points(ax)[0]
    plain = look._replace(cex_main=1.2 * panel.caption_cex, font_main=1, col_main="black", adj=0.5)
    caption = _write_title(ax, _title(ax, 0.5), panel.caption, "main", width, plain)
    if panel.main and look.ann:
        height = (1 + panel.caption.count("\n")) * 1.1 * float(caption.get_fontsize())
        place = _above(ax, ax.text(0, 0, ""), 1, 0.5 + height / text_size(ax))
        _write_title(ax, place, panel.main, "main", width, look)


def _draw_heading(ax: Axes, ticks: Ticks, look: Parameters) -> None:
    size, line = text_size(ax), LINE_HEIGHT * text_size(ax)
    first = size_in_points(ax)[0] * ax.transLimits.transform((ticks.at[0], 0))[0]
    overhang = np.clip(width_of(ticks.texts[0], size) / 2 + 3 - first, 0, 2.5 * line)
    heading, size = fitted(ticks.heading, size, 3.8 * line - overhang)
    text = ax.text(
        0, 0, heading, ha="right", va="top", size=size, **lettering(heading, look.family)
    )
    text.set(transform=shifted(ax, ax.transAxes, -overhang, -0.85 * line), color=ink(ax, "black"))


def draw_page_title(ax: Axes, title: str, pointsize: float, look: Parameters) -> None:
    """Write above all the plots on the page that holds this one."""
    page, pointsize = ax.figure, pointsize * zoom_of(ax)
    text, size = fitted(title, 1.15 * pointsize, page.bbox.width * 72 / page.dpi - 2 * pointsize)
    heading = page.suptitle(text, fontsize=size, color=ink(ax, look.col_main))
    heading.set(**lettering(text, look.family))
    if isinstance(page, Page):
        heading.set(y=1, transform=shifted(ax, page.transFigure, 0, -0.7 * pointsize))
        page.heading = heading


def draw_margin_text(ax: Axes, note: MarginText, look: Parameters) -> Text:
    """R's `mtext`."""
    side, line = note.side, LINE_HEIGHT * text_size(ax)
    is_y, is_far = side in ("left", "right"), side in ("top", "right")
    # R does not shrink `mtext` in a grid.
    size = text_size(ax) / (ax.place[0].cex if note.is_mtext and isinstance(ax, Plot) else 1)
    crosswise = note.is_mtext and is_crosswise(side, look.las)
    adj = 0.5 if note.adj is None else note.adj
    along = note.at if note.at is not None else 0.5 if crosswise else adj
    out = note.line + 0.2
    base: Transform = ax.transAxes
    if note.outer:
        base = ax.figure.transSubfigure
        out -= ax.place[0].oma[list(SIDES.values()).index(side)] if isinstance(ax, Plot) else 1.5
    elif note.at is not None:
        base = blended_transform_factory(*(base, ax.transData)[:: 1 if is_y else -1])
    out *= line * (1 if is_far else -1)
    is_upright = is_y == crosswise
    if crosswise:
        ha, va = "left" if is_far else "right", "center"
    else:
        ha = _alignment(adj)
        va = "bottom" if side in ("top", "left") else "top"
    return ax.text(
        *((float(is_far), along) if is_y else (along, float(is_far))),
        note.text,
        transform=shifted(ax, base, *((out, 0) if is_y else (0, out))),
        size=size * note.style.cex[0],
        color=tuple(note.style.col[0]),
        rotation=0 if is_upright else 90,
        rotation_mode="anchor",
        ha=ha,
        va=va,
        **lettering(note.text, look.family, note.font),
    )


def draw_ruler(ax: Axes, ruler: Ruler, look: Parameters) -> Axis:
    """R's `axis`. It is the Axes' own if that is free, and otherwise a secondary one."""
    side = ruler.side
    is_y, is_far = side in ("left", "right"), side in ("top", "right")
    axis: Axis = ax.yaxis if is_y else ax.xaxis
    is_moved = bool(ruler.line) or ruler.position is not None
    if is_far or is_moved or len(axis.get_majorticklocs()):
        place = float(is_far)
        if ruler.position is not None:
            to_shares = ax.transScale + ax.transLimits
            place = to_shares.transform((ruler.position, ruler.position))[int(not is_y)]
        line = LINE_HEIGHT * text_size(ax) / size_in_points(ax)[not is_y]
        place += ruler.line * (line if is_far else -line)
        beside = (ax.secondary_yaxis if is_y else ax.secondary_xaxis)(place, functions=_SAME_UNITS)
        beside.set_alignment(side)
        beside.apply_aspect()
        axis = beside.yaxis if is_y else beside.xaxis
        beside.spines[side].set_visible(False)
    reach = set_ticks(ax, axis, side, ruler.ticks, look if ruler.lined else look._replace(tcl=0))
    axis.set_tick_params(color=tuple(ruler.style.col[0]), width=LINE_WIDTH * ruler.style.lwd[0])
    if not ruler.labelled:
        axis.set_tick_params(label1On=False, label2On=False)
    if ruler.lined and not axis.axes.spines[side].get_visible():
        join_ticks(axis, side)
        axis.axes.spines[side].set(**line_properties(ruler.style))
    if axis.axes is ax:
        _place_label(ax, axis, reach * ruler.labelled, look)
    return axis


def draw_border(ax: Axes, border: Border, look: Parameters) -> list[Artist]:
    """R's `box`."""
    for side in look.sides:
        ends = ax.get_ylim() if side in ("left", "right") else ax.get_xlim()
        if ax.spines[side].get_bounds():
            ax.spines[side].set_bounds(*ends)
        ax.spines[side].set(visible=True, **line_properties(border.style))
    return [ax.spines[side] for side in look.sides]


def overlay(ax: Axes, x: Limits, y: Limits) -> Axes:
    """Axes with no frame that lie exactly over these, with other limits."""
    over = ax.inset_axes((0, 0, 1, 1), xlim=x, ylim=y, facecolor=ax.get_facecolor())
    over.set_axis_off()
    over.xaxis.get_offset_text().set_fontsize(text_size(ax))
    return over
