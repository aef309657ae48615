"""Drawing on the current device: new plots, and additions to the plot that was begun last."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.arguments import finite_numbers, limits_or, title_text
from rlike.graphics.layout import LINE_HEIGHT, PageLayout
from rlike.graphics.open_devices import DRAWING, Device, current_device, desk
from rlike.graphics.parameters import TextPars, Title, TitledPars
from rlike.graphics.scene import NO_TICKS, Mark, Panel, Scale, Ticks
from rlike.graphics.style import Setting, Style, is_missing, style
from rlike.graphics.ticks import Limits
from rlike.printing.echo import invisible

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from numpy.typing import NDArray

    #: One Axes for each panel, such as `plt.subplots` returns.
    AxesArgument: TypeAlias = Axes | Sequence[Axes] | NDArray[np.object_] | None
    #: What an addition returns: its artist, or a list if there is not just one.
    Added: TypeAlias = Artist | list[Artist]


def pen(
    col: Setting = ...,
    pch: Setting = ...,
    lty: Setting = ...,
    lwd: Setting = ...,
    cex: Setting = 1,
    bg: Setting = None,
) -> Style:
    """As `style`, where `...` stands for what `par` has set."""
    usual, given = current_device().pars, {"col": col, "pch": pch, "lty": lty, "lwd": lwd}
    chosen = {name: getattr(usual, name) if x is ... else x for name, x in given.items()}
    return style(**chosen, cex=cex, bg=bg)


def show(
    panels: Sequence[Panel],
    ax: AxesArgument = None,
    pars: Mapping[str, Any] | None = None,
    *,
    title: Title = "",
    layout: PageLayout | None = None,
    then: Callable[[int], object] | None = None,
) -> Figure:
    """Draw the panels, in `ax` or on the current device, and return the last figure.

    `pars` holds any of `TitledPars`. With a `layout` the panels take pages of their own, as
    several do unless `par` has laid out a grid. `then` is called with each panel's position,
    while that is the current plot.
    """
    from rlike.graphics.canvas.frame import draw_frame, draw_page_title
    from rlike.graphics.canvas.marks import draw_marks
    from rlike.graphics.canvas.page import Page

    device, pars = current_device(), dict(pars or {})
    if "font" in pars:
        pars.setdefault("font_axis", pars.pop("font"))
    own = {name: pars.pop(name) for name in _OF_A_PANEL if name in pars}
    look, panels = device.pars.updated(pars), [_as_asked(panel, **own) for panel in panels]
    if not panels:
        return Page()  # Still a figure, so that a caller can go on to save it.
    if layout is None and device.layout.cells == 1 and len(panels) > 1:
        layout = device.layout.holding(len(panels))
    is_apart = layout is not None and ax is None
    layout, title = layout or device.layout, title_text(title)
    layout = layout.with_title() if title else layout
    given = None if ax is None else _axes_list(ax, len(panels))
    with DRAWING:
        device.has_room &= not is_apart
        try:
            for i, panel in enumerate(panels):
                axes = given[i] if given else device.next_axes(layout, look, continued=i > 0)
                draw_frame(axes, panel, look)
                draw_marks(axes, panel.marks, look)
                _make_current(device, axes)
                if then:
                    then(i)
                if i == len(panels) - 1 or not (given or device.has_room):
                    if title:
                        draw_page_title(axes, title, device.pointsize, look)
                    device.changed(axes)
        finally:
            device.has_room &= not is_apart
    return axes.figure.figure


_OF_A_PANEL = TitledPars.__optional_keys__ - TextPars.__optional_keys__


def _as_asked(panel: Panel, axes: bool = True, asp: float | None = None, **own: Any) -> Panel:
    """The panel with the user's titles, limits and box in place of its own, and titles as text."""
    own = {name: value for name, value in own.items() if value is not None}

    def scale(usual: Scale, name: str) -> Scale:
        limits = limits_or(own.get(f"{name}lim", usual.limits), (), f"{name}lim")
        if usual.log and min(limits) <= 0:
            raise RlikeError(f"Logarithmic axis must have positive limits: see '{name}lim'")
        label = title_text(own.get(f"{name}lab", usual.label))
        ticks = _even_ticks(own[f"{name}axp"]) if f"{name}axp" in own else usual.ticks
        return replace(usual, limits=limits, label=label, ticks=ticks if axes else NO_TICKS)

    return replace(
        panel,
        x=scale(panel.x, "x"),
        y=scale(panel.y, "y"),
        main=title_text(own.get("main", panel.main)),
        sub=title_text(own.get("sub", panel.sub)),
        caption=title_text(panel.caption),
        boxed=own.get("frame_plot", own.get("frame", panel.boxed and axes)),
        aspect=panel.aspect if is_missing(asp) else finite_numbers(asp, "asp")[0],
    )


def _even_ticks(axp: object) -> Ticks:
    """R's `xaxp`: the first tick, the last, and the number of steps between them."""
    if len(numbers := finite_numbers(axp, "xaxp", most=3)) != 3 or not 1 <= numbers[2] <= 1000:
        raise RlikeError("'xaxp' and 'yaxp' take the first tick, the last, and 1 to 1000 steps")
    return Ticks(np.linspace(numbers[0], numbers[1], int(numbers[2]) + 1).tolist())


def _make_current(device: Device, ax: Axes) -> None:
    desk.plots[device] = ax, _in_pyplot(device)


def _in_pyplot(device: Device) -> Any:
    """pyplot's current Axes, or its current figure if that is empty. Files do not follow it."""
    from rlike.graphics.canvas.screen import pyplots_place

    is_main = threading.current_thread() is threading.main_thread()
    return pyplots_place() if is_main and not device.make_file else None


def _find_plot(ax: Axes | None) -> Axes | None:
    from matplotlib.axes import Axes

    if ax is not None:
        return _axes_list(ax, 1)[0]
    device = current_device()
    (ours, before), now = desk.plots.get(device, (None, None)), _in_pyplot(device)
    if now is not None and now is not before:
        return now if isinstance(now, Axes) else None
    return None if ours and ours.figure is device.page and not device.has_page() else ours


def current_plot(ax: Axes | None = None) -> Axes:
    """`ax`, or else the plot that was begun last, whether by rlike or by pyplot."""
    if (found := _find_plot(ax)) is None:
        raise RlikeError("plot.new has not been called yet: draw a plot first, or pass ax=")
    return found


class Window(NamedTuple):
    """What a plot shows along one axis."""

    extent: Limits
    log: bool
    ticks: Sequence[float]
    #: The height of a line of text, in the axis' units if it is not logarithmic.
    line: float


def window(name: str, ax: Axes | None = None) -> Window:
    """The "x" or "y" axis of `ax` or of the current plot."""
    from rlike.graphics.canvas.measures import size_in_points, text_size
    from rlike.graphics.canvas.rulers import round_ticks

    axis = getattr(ax := current_plot(ax), f"{name}axis")
    low, high = map(float, axis.get_view_interval())
    line = (high - low) * LINE_HEIGHT * text_size(ax) / size_in_points(ax)[name == "y"]
    return Window((low, high), axis.get_scale() == "log", round_ticks(axis).tolist(), line)


def change_units(x: Limits, y: Limits) -> None:
    """R's `par(usr=)`: additions go by other limits, and what has been drawn stays."""
    from rlike.graphics.canvas.frame import overlay

    with DRAWING:
        _make_current(current_device(), overlay(current_plot(), x, y))


def add(
    marks: Sequence[Mark], ax: Axes | None, pars: Mapping[str, Any] | None = None
) -> list[Artist]:
    """Draw the marks in `ax`, or over the current plot."""
    from rlike.graphics.canvas.marks import draw_marks

    device = current_device()
    look = device.pars.updated(pars or {})
    with DRAWING:
        axes = current_plot(ax)
        artists = draw_marks(axes, marks, look)
        axes.autoscale_view()
        _make_current(device, axes)
        device.changed(axes)
    return artists


def added(marks: Sequence[Mark], ax: Axes | None, pars: Mapping[str, Any] | None = None) -> Added:
    """As `add`, for a public function to return."""
    artists = add(marks, ax, pars)
    return invisible(artists[0] if len(artists) == 1 else artists)


def show_or_add(panel: Panel, is_added: bool, ax: Axes | None, pars: Mapping[str, Any]) -> Figure:
    """R's `add = TRUE` draws only a panel's marks, over the current plot."""
    if not is_added:
        return show([panel], ax, pars)
    add(panel.marks, ax, {name: x for name, x in pars.items() if name not in _OF_A_PANEL})
    return current_plot(ax).figure.figure


def _axes_list(ax: object, needed: int) -> list[Axes]:
    from matplotlib.axes import Axes

    axes = np.array(ax, dtype=object).ravel().tolist()
    if not all(isinstance(each, Axes) for each in axes):
        raise RlikeError(f"'ax' must be matplotlib Axes, not {type(ax).__name__}")
    if len(axes) < needed:
        raise RlikeError(f"'ax' holds {len(axes)} Axes, and there are {needed} panels to draw")
    return list(axes)
