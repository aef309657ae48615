"""Turning a panel's marks into artists."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D

from rlike.arrays import Floats, Ints
from rlike.graphics import scene
from rlike.graphics.canvas import frame, thinning
from rlike.graphics.canvas.labels import Typesetter
from rlike.graphics.canvas.legend import draw_key
from rlike.graphics.canvas.measures import (
    LINE_WIDTH,
    background,
    ink,
    is_dark,
    lightened,
    size_in_points,
    text_size,
)
from rlike.graphics.canvas.symbols import (
    edge_and_face,
    hatch,
    line_properties,
    marker_properties,
    symbol,
)
from rlike.graphics.canvas.text import fitted, is_bold, lettering
from rlike.graphics.parameters import Parameters
from rlike.graphics.style import Style

# As on paper, what is drawn later lies on top.
_LAYER = 2
_CAPS = {"round": "round", "butt": "butt", "square": "projecting"}


def draw_marks(ax: Axes, marks: Iterable[scene.Mark], look: Parameters) -> list[Artist]:
    """Draw the marks in order. On a dark ground, black is drawn as white."""
    names = Typesetter(ax, look)
    artists: list[Artist] = []
    for mark in map(_for_the_dark, marks) if is_dark(ax) else marks:
        drawn = _draw(ax, mark, look)
        _finish_ends(drawn, "butt" if getattr(mark, "is_cut", False) else _CAPS[look.line_end])
        artists += [*drawn, *names.note(mark, drawn)]
    if not look.clips:
        for artist in artists:
            artist.set_clip_on(False)
    return artists


def _finish_ends(artists: list[Artist], cap: str) -> None:
    """Only of solid lines: the lengths of dashes already allow for their ends."""
    for artist in artists:
        if isinstance(artist, Line2D):
            artist.set(solid_capstyle=cap)
        elif isinstance(artist, LineCollection):
            kinds: Any = artist.get_linestyle()
            artist.set(capstyle="butt" if any(dashes for _, dashes in kinds) else cap)


def _for_the_dark(mark: Any) -> Any:
    styles = {name: part for name, part in mark._asdict().items() if isinstance(part, Style)}
    return mark._replace(**{k: v._replace(col=lightened(v.col)) for k, v in styles.items()})


def _draw(ax: Axes, mark: scene.Mark, look: Parameters) -> list[Artist]:
    match mark:
        case scene.Points():
            return _points(ax, mark)
        case scene.Curve():
            return _curve(ax, mark)
        case scene.Spikes():
            return [_spikes(ax, mark)]
        case scene.Segments():
            return [_segments(ax, mark)]
        case scene.Arrows():
            return [ax.add_collection(_Arrowheads(ax, mark), autolim=False)]
        case scene.Rug():
            return [_rug(ax, mark)]
        case scene.Rule():
            # Not `add_line`, which would let a line that leaves the plot widen its limits.
            return [ax.add_artist(_Rule(ax, mark))]
        case scene.Boxes(left, right, bottom, top, style, shading):
            corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
            return _polygons(ax, list(corners.transpose(2, 0, 1)), style, shading)
        case scene.Polygons():
            return _polygons(ax, *mark)
        case scene.Heading():
            return [_heading(ax, mark, look)]
        case scene.Key():
            return [draw_key(ax, mark, look)]
        case scene.MarginText():
            return [frame.draw_margin_text(ax, mark, look)]
        case scene.Titles():
            return frame.draw_titles(ax, mark, look)
        case scene.Ruler():
            return [frame.draw_ruler(ax, mark, look)]
        case scene.Border():
            return frame.draw_border(ax, mark, look)
    return []  # The rest is text that `Typesetter` places.


def _recycled(values: Floats | Ints, rows: Ints) -> Any:
    return values[rows % len(values)]


def _finite(x: Floats, y: Floats) -> tuple[Floats, Floats, Ints]:
    rows = np.flatnonzero(np.isfinite(x) & np.isfinite(y))
    return (x, y, rows) if len(rows) == len(x) else (x[rows], y[rows], rows)


def _points(ax: Axes, points: scene.Points) -> list[Artist]:
    style, size = points.style, text_size(ax)
    x, y, rows = _finite(points.x, points.y)
    shared: dict[str, Any] = {"rasterized": len(x) > thinning.MANY, "zorder": _LAYER}
    if points.hides_line:
        ax.add_line(
            Line2D(x, y, marker="o", ms=size, mew=0, color=background(ax), ls="none", **shared)
        )
    if max(map(len, (style.col, style.bg, style.pch, style.cex))) == 1:
        shared |= {"linestyle": "none", **marker_properties(style, size)}
        if len(x) > scene.CROWD and not ax.get_autoscale_on():
            return [ax.add_line(thinning.Cloud(ax, x, y, **shared))]
        return [ax.add_line(Line2D(x, y, **shared))]
    seen = np.arange(len(x)) if ax.get_autoscale_on() else thinning.one_a_pixel(ax, x, y)
    symbols = _recycled(style.pch, rows[seen])
    artists: list[Artist] = []
    for pch in np.unique(symbols).tolist():
        these = seen[symbols == pch]
        col, bg, cex = (_recycled(field, rows[these]) for field in (style.col, style.bg, style.cex))
        marker, share = symbol(pch)
        artists.append(ax.scatter(x[these], y[these], (share * size * cex) ** 2, marker=marker))
        edge, face = edge_and_face(pch, col, bg)
        artists[-1].set(edgecolor=edge, facecolor=face, lw=LINE_WIDTH * style.lwd[0], **shared)
    return artists


def _curve(ax: Axes, curve: scene.Curve) -> list[Artist]:
    drawstyle = f"steps-{curve.steps}" if curve.steps else "default"
    properties = {"drawstyle": drawstyle, "marker": "none", **line_properties(curve.style)}
    # Agg overflows on one path that crosses the plot very many times.
    starts = range(0, max(1, len(curve.x) - 1), scene.CROWD)
    pieces = [slice(start, start + scene.CROWD + 1) for start in starts]
    return [
        ax.add_line(Line2D(curve.x[p], curve.y[p], zorder=_LAYER, **properties)) for p in pieces
    ]


def _spikes(ax: Axes, spikes: scene.Spikes) -> Artist:
    x, y, rows = _finite(spikes.x, spikes.y)
    seen = np.arange(len(x)) if ax.get_autoscale_on() else thinning.column_extremes(ax, x, y)
    ends = np.column_stack([x[seen], np.zeros(len(seen)), x[seen], y[seen]])
    look = spikes.style.entry(0)
    look = look._replace(col=_recycled(spikes.style.col, rows[seen])) if len(seen) else look
    return _segments(ax, scene.Segments(ends, look))


def _strokes(style: Style, count: int) -> dict[str, Any]:
    """The arguments that give the lines of a collection this style."""
    count = max(1, min(count, math.lcm(len(style.dashes), len(style.lwd))))
    kinds = [line_properties(style.entry(i)) for i in range(count)]
    return {
        "edgecolors": style.col,
        "linewidths": [kind["linewidth"] * (kind["linestyle"] != "none") for kind in kinds],
        "linestyles": ["-" if kind["linestyle"] == "none" else kind["linestyle"] for kind in kinds],
        "zorder": _LAYER,
    }


def _segments(ax: Axes, segments: scene.Segments) -> Artist:
    ends, style = segments
    lines = LineCollection(list(ends.reshape(-1, 2, 2)), **_strokes(style, len(ends)))
    lines.set_rasterized(len(ends) > thinning.MANY)
    return ax.add_collection(lines)


class _Arrowheads(LineCollection):
    """Heads that keep their length and angle on the page, whatever the view becomes."""

    def __init__(self, ax: Axes, arrows: scene.Arrows) -> None:
        super().__init__([], **_strokes(arrows.style, len(arrows.ends)))
        self._arrows = arrows
        self._aim(ax)

    @np.errstate(all="ignore")
    def _aim(self, ax: Axes) -> None:
        ends, _, length, angle = self._arrows
        tail, tip = (ax.transData.transform(ends[:, at : at + 2]) @ (1, 1j) for at in (0, 2))
        back = (tail - tip) / np.abs(tail - tip) * length * ax.figure.dpi
        turn = np.exp(1j * np.radians(angle))
        heads = np.column_stack([tip + back * turn, tip, tip + back / turn]).ravel()
        corners = ax.transData.inverted().transform(np.column_stack([heads.real, heads.imag]))
        self.set_segments(list(corners.reshape(-1, 3, 2)))

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        assert isinstance(self.axes, Axes)
        self._aim(self.axes)
        super().draw(renderer)


def _rug(ax: Axes, rug: scene.Rug) -> Artist:
    is_y, edge = rug.side in ("left", "right"), float(rug.side in ("top", "right"))
    at = rug.at[thinning.one_a_step(ax.yaxis if is_y else ax.xaxis, rug.at)]
    along = np.repeat(at, 3)
    across = np.tile([edge, edge + rug.size * (1 - 2 * edge), np.nan], len(at))
    line = Line2D(*((across, along) if is_y else (along, across)), **line_properties(rug.style))
    line.set(transform=ax.get_yaxis_transform() if is_y else ax.get_xaxis_transform())
    line.set(zorder=_LAYER, marker="none", clip_on=rug.size > 0)
    return ax.add_artist(line)


class _Rule(Line2D):
    """A line that spans the plot, whatever its limits and scales become."""

    def __init__(self, ax: Axes, rule: scene.Rule) -> None:
        super().__init__([], [], marker="none", zorder=_LAYER, **line_properties(rule.style))
        self._rule = rule
        self._logs = [rule.in_logs and axis.get_scale() == "log" for axis in (ax.xaxis, ax.yaxis)]
        self._span(ax)

    @np.errstate(all="ignore")
    def _span(self, ax: Axes) -> None:
        intercept, slope = self._rule.intercept, self._rule.slope
        if slope is None:
            self.set_data([intercept, intercept], ax.get_ylim())
            return
        x = np.array(ax.get_xlim())
        if not ax.get_xscale() == ax.get_yscale() == "linear":
            scale = ax.xaxis.get_transform()
            start, end = scale.transform(x)
            x = scale.inverted().transform(np.linspace(start, end, 201))
        y = intercept + slope * (np.log10(x) if self._logs[0] else x)
        self.set_data(x, 10**y if self._logs[1] else y)

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        assert isinstance(self.axes, Axes)
        self._span(self.axes)
        super().draw(renderer)


def _polygons(
    ax: Axes, corners: Sequence[Floats], style: Style, shading: scene.Shading | None
) -> list[Artist]:
    outlines = _strokes(style, len(corners))
    if shading is None:
        return [ax.add_collection(PolyCollection(corners, facecolors=style.bg, **outlines))]
    drawn: list[Artist] = []
    for i, shape in enumerate(corners):
        fill = PolyCollection([shape], linewidths=0, zorder=_LAYER)
        fill.set(**hatch(shading, i, style.entry(i).bg[0]))
        drawn.append(ax.add_collection(fill))
    return [*drawn, ax.add_collection(PolyCollection(corners, facecolors="none", **outlines))]


def _heading(ax: Axes, heading: scene.Heading, look: Parameters) -> Artist:
    room, bold = 0.9 * size_in_points(ax)[0], is_bold(heading.font)
    size = min(fitted(text, 2 * text_size(ax), room, bold)[1] for text in heading.among)
    text, size = fitted(
        heading.text, heading.cex * text_size(ax) if heading.cex else size, room, bold
    )
    centred = {"ha": "center", "va": "center", **lettering(text, look.family, heading.font)}
    written = ax.text(0.5, heading.height, text, transform=ax.transAxes, size=size, **centred)
    written.set_color(ink(ax, "black"))
    return written
