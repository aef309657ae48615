"""R's graphics devices: which are open in each thread, and the page that each is on."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from rlike.errors import RlikeError
from rlike.graphics.layout import PageLayout
from rlike.graphics.parameters import Parameters

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from rlike.graphics.canvas.page import Page
    from rlike.graphics.canvas.screen import Paper


#: matplotlib's fonts are shared, so one thread draws at a time.
DRAWING = threading.RLock()


@dataclass(eq=False)
class Device:
    """Somewhere to draw. `paper` is made on first use, since it needs matplotlib."""

    #: None is the screen.
    make_file: Callable[[], Paper] | None = None
    pointsize: float = 12
    #: R's name for it. Under Rscript, the screen is a PDF.
    name: str = "pdf"
    #: The screen counts as open once it has been used.
    is_open: bool = False
    #: A size in inches for every page, in place of that which suits its layout.
    size: tuple[float, float] | None = None
    layout: PageLayout = PageLayout()  # noqa: RUF009
    pars: Parameters = Parameters()  # noqa: RUF009
    paper: Paper | None = None
    page: Page | None = None
    #: The cell of the last plot, and whether the page takes more.
    cell: int = 0
    has_room: bool = False
    #: R's `par(new = TRUE)`: the next plot lies over the last.
    overlays: bool = False

    def has_page(self) -> bool:
        """Whether there is a page that can still be drawn on."""
        return bool(self.paper and self.page and self.paper.holds(self.page))

    def next_axes(self, layout: PageLayout, look: Parameters, continued: bool) -> Axes:
        """The next free cell, on a new page if need be."""
        self.paper = self.paper or (self.make_file or _screen)()
        is_over, self.overlays = self.overlays and self.has_page(), False
        if is_over:
            self.cell %= layout.cells
        elif self.has_room and self.page and self.has_page() and not self.page.was_shown:
            self.cell += 1
        else:
            self.page = self.paper.new_page(self.size or layout.natural_size(), continued)
            self.cell = 0
            self.page.tint(look.bg)
        assert self.page
        self.has_room = self.cell + 1 < layout.cells
        return self.page.add_plot(layout, self.cell, self.pointsize, is_over)

    def changed(self, ax: Axes) -> None:
        """See that the user is shown what has been drawn."""
        if self.paper and self.page and self.page is ax.figure and self.has_page():
            self.paper.changed(self.page)

    def close(self) -> None:
        """Finish the last page."""
        if self.paper:
            with DRAWING:
                self.paper.close()


def _screen() -> Paper:
    from rlike.graphics.canvas.screen import Paper, Screen

    return Screen() if threading.current_thread() is threading.main_thread() else Paper()


class _Desk(threading.local):
    """What one thread is drawing on."""

    def __init__(self) -> None:
        self.screen = Device()
        #: On each device: the plot that additions go to, and where pyplot stood then.
        self.plots: WeakKeyDictionary[Device, tuple[Axes, object]] = WeakKeyDictionary()


desk = _Desk()
#: Each device that was opened by name, and the thread that opened it.
_opened: list[tuple[Device, threading.Thread]] = []


def device_stack() -> list[Device]:
    """The devices that this thread may draw on. The last is the current one."""
    for thread in (threading.current_thread(), threading.main_thread()):
        mine = thread is threading.current_thread()
        found = [device for device, opener in list(_opened) if opener is thread]
        if found := [device for device in found if mine or device.make_file]:
            return [desk.screen, *found]
    return [desk.screen]


def current_device() -> Device:
    """The last device that this thread opened, or else the main thread's file, or the screen."""
    device = device_stack()[-1]
    device.is_open = True
    return device


def open_device(device: Device) -> None:
    """Make a device the current one."""
    device.is_open = True
    with DRAWING:
        _opened.append((device, threading.current_thread()))


def close_device() -> list[str]:
    """Finish the current device, and name those that are still open, ending with the next."""
    *others, device = device_stack()
    if not device.is_open:
        raise RlikeError("cannot shut down device 1 (the null device): no device is open")
    if device is desk.screen:
        desk.screen = Device()
    with DRAWING:
        _opened[:] = [entry for entry in _opened if entry[0] is not device]
    device.close()
    return [other.name for other in others if other.is_open]


def finish_files() -> None:
    """Write every file that is still open, in any thread."""
    while _opened:
        if (device := _opened.pop()[0]).make_file:
            device.close()
