"""Turning a panel's marks into artists."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from rlike.arrays import Floats, Ints
from rlike.graphics import scene
from rlike.graphics.canvas import thinning
from rlike.graphics.canvas.frame import LINE_WIDTH, size_in_points, text_size
from rlike.graphics.canvas.labels import Box, Typesetter
from rlike.graphics.canvas.symbols import edge_and_face, line_properties, marker_properties, symbol
from rlike.graphics.canvas.text import LITERAL, fitted, width_of

# As on paper, what is drawn later lies on top.
_LAYER = 2
_CORNERS = {"top": "upper ", "bottom": "lower "}


def draw_marks(ax: Axes, marks: Iterable[scene.Mark]) -> list[Artist]:
    """Draw the marks in order."""
    typesetter = Typesetter(ax)
    artists: list[Artist] = []
    for mark in marks:
        match mark:
            case scene.Points():
                artists += _points(ax, mark)
                if artists and isinstance(drawn := artists[-1], Line2D):
                    typesetter.avoid_points(np.asarray(drawn.get_xydata()))
            case scene.Curve():
                artists += _curve(ax, mark)
            case scene.Spikes():
                artists.append(_spikes(ax, mark))
            case scene.Segments():
                artists.append(_segments(ax, mark))
            case scene.Rule():
                # Not `add_line`, which would let a line that leaves the plot widen its limits.
                artists.append(ax.add_artist(_Rule(ax, mark)))
            case scene.Boxes():
                artists.append(_boxes(ax, mark))
            case scene.Labels():
                artists += typesetter.name_points(mark)
            case scene.Words():
                artists += typesetter.write_words(mark)
            case scene.EdgeNotes():
                artists += typesetter.note_edge(mark)
            case scene.Heading():
                artists.append(_heading(ax, mark))
            case scene.Key():
                artists.append(_key(ax, mark))
                if mark.where == "bottomleft":
                    size = text_size(ax) * mark.text_style.cex[0]
                    width = width_of("\n".join(mark.texts), size) + 3 * size
                    typesetter.taken.append(Box(0, 0, width, 1.7 * size * len(mark.texts)))
    return artists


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
        halo: dict[str, Any] = {
            "marker": "o",
            "ms": size,
            "mew": 0,
            "color": ax.get_facecolor(),
            "ls": "none",
        }
        ax.add_line(Line2D(x, y, **halo, **shared))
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
    properties = {
        "drawstyle": drawstyle,
        "marker": "none",
        "solid_capstyle": "butt",
        **line_properties(curve.style),
    }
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
    look = spikes.style.entry(0)._replace(col=_recycled(spikes.style.col, rows[seen]))
    return _segments(ax, scene.Segments(ends, look))


def _segments(ax: Axes, segments: scene.Segments) -> Artist:
    ends, style = segments
    count = min(len(ends), math.lcm(len(style.dashes), len(style.lwd)))
    kinds = [line_properties(style.entry(i)) for i in range(count)]
    lines = LineCollection(
        list(ends.reshape(-1, 2, 2)),
        colors=style.col,
        linewidths=[kind["linewidth"] * (kind["linestyle"] != "none") for kind in kinds],
        linestyles=["-" if kind["linestyle"] == "none" else kind["linestyle"] for kind in kinds],
        zorder=_LAYER,
        rasterized=len(ends) > thinning.MANY,
    )
    return ax.add_collection(lines)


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


def _boxes(ax: Axes, boxes: scene.Boxes) -> Artist:
    left, right, bottom, top, style = boxes
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    return ax.add_collection(
        PolyCollection(
            list(corners.transpose(2, 0, 1)),
            facecolors=style.bg,
            edgecolors=style.col,
            linewidths=LINE_WIDTH * style.lwd,
            zorder=_LAYER,
        )
    )


def _heading(ax: Axes, heading: scene.Heading) -> Artist:
    room = 0.9 * size_in_points(ax)[0]
    size = fitted("\n".join(heading.among), 2 * text_size(ax), room)[1]
    text, size = fitted(heading.text, size, room)
    centred = {"ha": "center", "va": "center", **LITERAL}
    return ax.text(0.5, 0.5, text, transform=ax.transAxes, size=size, **centred)


def _key(ax: Axes, key: scene.Key) -> Legend:
    size = text_size(ax) * key.text_style.cex[0]
    entries = range(len(key.texts))
    handles: list[Artist] = [
        Line2D([], [], **line_properties(style), **marker_properties(style, size))
        for style in map(key.style.entry, entries)
    ]
    if key.fills:
        faces = _recycled(key.fills.bg, np.array(entries))
        handles = [Patch(facecolor=tuple(face), edgecolor="k", lw=LINE_WIDTH) for face in faces]
    place: dict[str, Any]
    if isinstance(key.where, str):
        across, up = key.inset
        place = {
            "loc": _location(key.where),
            "bbox_to_anchor": (across, up, 1 - 2 * across, 1 - 2 * up),
        }
    else:
        place = {"loc": "upper left", "bbox_to_anchor": key.where, "bbox_transform": ax.transData}
    # R adds a second legend where matplotlib would replace the first.
    if earlier := ax.get_legend():
        ax.add_artist(earlier).set_clip_on(False)
    has_lines = any(dashes is not None for dashes in key.style.dashes)
    legend = ax.legend(
        handles,
        [" "] * len(handles),  # matplotlib hides a label that starts with an underscore
        fontsize=size,
        title=key.title,
        title_fontsize=size,
        ncols=key.columns,
        frameon=key.framed,
        fancybox=False,
        edgecolor="black",
        framealpha=1,
        borderaxespad=0,
        labelspacing=0.25,
        handlelength=2 if has_lines else 0.8,
        handletextpad=0.5,
        **place,
    )
    legend.get_frame().set_linewidth(LINE_WIDTH)
    legend.get_title().set(**LITERAL)
    colours = _recycled(key.text_style.col, np.array(entries))
    for label, text, colour in zip(legend.get_texts(), key.texts, colours, strict=True):
        label.set(text=text, color=tuple(colour), **LITERAL)
    return legend


def _location(keyword: str) -> str:
    """matplotlib's name for a place such as "topleft"."""
    for prefix, name in _CORNERS.items():
        if keyword.startswith(prefix):
            return name + (keyword.removeprefix(prefix) or "center")
    return keyword if keyword == "center" else f"center {keyword}"
