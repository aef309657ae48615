"""R's legends."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from rlike.graphics.canvas.measures import LINE_WIDTH, background, ink, text_size
from rlike.graphics.canvas.symbols import hatch, line_properties, marker_properties
from rlike.graphics.canvas.text import lettering
from rlike.graphics.parameters import Parameters
from rlike.graphics.scene import Key

#: matplotlib's name for each of R's places, row by row from the bottom left.
_LOCATIONS = {
    row + column or "center": f"{up} {across}".replace("center center", "center")
    for row, up in (("bottom", "lower"), ("", "center"), ("top", "upper"))
    for column, across in (("left", "left"), ("", "center"), ("right", "right"))
}


def draw_key(ax: Axes, key: Key, look: Parameters) -> Legend:
    """Add a legend. R adds a second where matplotlib would replace the first."""
    size, entries = text_size(ax) * key.text_style.cex[0], range(len(key.texts))
    if earlier := ax.get_legend():
        ax.add_artist(earlier).set_clip_on(False)
    has_lines = any(dashes is not None for dashes in key.style.dashes)
    length, across, down = key.spacing
    legend = ax.legend(
        [_handle(key, i, size) for i in entries],
        [" "] * len(entries),  # matplotlib hides a label that starts with an underscore
        fontsize=size,
        title=key.title,
        title_fontsize=size,
        ncols=key.columns,
        frameon=key.framed,
        fancybox=False,
        facecolor=background(ax),
        edgecolor=ink(ax, look.fg),
        framealpha=1,
        borderaxespad=0,
        labelspacing=1.2 * down - 0.95,
        handlelength=2 * length if has_lines else 0.8,
        handletextpad=0.5 * across,
        **_place(ax, key),
    )
    frame = legend.get_frame()
    frame.set(linewidth=LINE_WIDTH, alpha=None)
    if key.box:
        outline = line_properties(key.box)
        frame.set(edgecolor=outline.pop("color"), **outline)
        if key.box.bg[0, 3]:
            frame.set_facecolor(tuple(key.box.bg[0]))
    title_colour = tuple((key.title_style or key.text_style).col[0])
    legend.get_title().set(color=title_colour, **lettering(key.title or "", look.family, key.font))
    for i, (label, text) in enumerate(zip(legend.get_texts(), key.texts, strict=True)):
        colour = tuple(key.text_style.entry(i).col[0])
        label.set(text=text, color=colour, **lettering(text, look.family, key.font))
    return legend


def _handle(key: Key, i: int, size: float) -> Any:
    style = key.style.entry(i)
    line = Line2D([], [], **line_properties(style), **marker_properties(style, size))
    if not key.fills:
        return line
    fill = key.fills.entry(i)
    outline = Patch(facecolor="none", edgecolor=tuple(fill.col[0]), linewidth=LINE_WIDTH)
    inside = hatch(key.shading, i, fill.bg[0]) if key.shading else {"facecolor": tuple(fill.bg[0])}
    return Patch(linewidth=0, **inside), outline, line


def _place(ax: Axes, key: Key) -> dict[str, Any]:
    if isinstance(key.where, str):
        across, up = key.inset
        inside = across, up, 1 - 2 * across, 1 - 2 * up
        return {"loc": _LOCATIONS[key.where], "bbox_to_anchor": inside}
    across, up = (min(max(round(2 * share), 0), 2) for share in key.anchor)
    corner = list(_LOCATIONS.values())[3 * up + across]
    return {"loc": corner, "bbox_to_anchor": key.where, "bbox_transform": ax.transData}
