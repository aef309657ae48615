"""What supplies pages, and the supplies that go to a window or a notebook."""

import contextlib
import io
import sys
from functools import partial
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase, NonGuiException
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cbook import CallbackRegistry
from matplotlib.figure import Figure

from rlike.graphics.canvas.page import Page


class Paper:
    """A supply of pages. These plain ones are for a thread that may not use pyplot's windows."""

    def new_page(self, natural_size: tuple[float, float], continued: bool) -> Page:
        """A blank page. `continued` says that the one before belongs to the same plot."""
        FigureCanvasAgg(page := Page(natural_size))
        return page

    def holds(self, page: Page) -> bool:
        """Whether drawing on this page would still be seen."""
        return True

    def changed(self, page: Page) -> None:
        """Something has been drawn on the page."""

    def close(self) -> None:
        """No more will be drawn."""


class ScreenPage(Page):
    """A page that a notebook shows once, whether it is asked to or the cell ends."""

    is_unseen = False

    @property
    def number(self) -> int | str:
        """pyplot's number for the window, which a page may have taken over from another."""
        if self.canvas.manager is None:
            raise AttributeError("this figure is no longer in pyplot, so it has no number")
        return self.canvas.manager.num

    @number.setter
    def number(self, number: int | str) -> None:
        """Older versions of pyplot repeat what the window already knows."""

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> None:
        """IPython asks this of whatever it is about to show."""
        from matplotlib import pyplot

        if self.is_unseen:
            self.is_unseen, self.was_shown = False, True
            pyplot.close(self)

    def _repr_png_(self) -> bytes | None:
        """The picture, for a kernel whose backend is plain Agg."""
        if not _shows_pictures() or _backend() != "agg":
            return None
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


class Screen(Paper):
    """pyplot's figures. Like R's window, it holds only the latest plot."""

    def __init__(self) -> None:
        self.pages: list[ScreenPage] = []
        #: The size that the window was given, and what its toolbar and keys listen to.
        self._size = (0.0, 0.0)
        self._listeners = CallbackRegistry()

    def new_page(self, natural_size: tuple[float, float], continued: bool) -> Page:
        """Put the earlier pages away, once they have been seen, and open another."""
        from matplotlib import pyplot

        old = None
        if not continued:
            if self.pages and self.pages[0].canvas.required_interactive_framework:
                old = self.pages.pop(0) if _is_open(self.pages[0]) else None
            self.close()
        if old:
            page = self._in_place_of(old, natural_size)
        else:
            opened = pyplot.figure(figsize=natural_size, FigureClass=ScreenPage)
            assert isinstance(opened, ScreenPage)
            page = opened
            if not self.pages:
                self._size, self._listeners = natural_size, page.canvas.callbacks
        self.pages.append(page)
        return page

    def _in_place_of(self, old: Page, natural_size: tuple[float, float]) -> ScreenPage:
        """A new page in the window of the old, which whoever holds it can still save."""
        from matplotlib import pyplot

        canvas, size = old.canvas, old.get_size_inches()
        page = ScreenPage(tuple(size), old.dpi / canvas.device_pixel_ratio)
        page.set_dpi(old.dpi)
        page.stale_callback, old.stale_callback = old.stale_callback, None
        canvas.figure = page
        page.set_canvas(canvas)
        FigureCanvasAgg(old)
        # matplotlib keeps a window's listeners with the figure that it was opened for.
        for event in FigureCanvasBase.events:
            canvas.callbacks.connect(event, partial(self._listeners.process, event))
        if canvas.toolbar:
            canvas.toolbar.update()
        if natural_size != self._size and np.allclose(size, self._size, atol=0.05):
            page.set_size_inches(natural_size)  # The user has not chosen a size.
            self._size = natural_size
        pyplot.figure(page.number)
        return page

    def holds(self, page: Page) -> bool:
        """A notebook can show a page again, but a closed window is gone."""
        return page in self.pages and (page.was_shown or _is_open(page))

    def changed(self, page: Page) -> None:
        """Show the page now at a prompt, or at the end of the cell in a notebook."""
        if _shows_pictures():
            assert isinstance(page, ScreenPage)
            page.is_unseen = True
            _kernel().events.register("post_execute", self._show_unseen)
        elif (hasattr(sys, "ps1") or sys.flags.interactive) and page.canvas.manager:
            with contextlib.suppress(NonGuiException):
                if not matplotlib.is_interactive():
                    page.canvas.manager.show()
            if page.canvas.required_interactive_framework:
                page.canvas.draw_idle()
                page.canvas.flush_events()

    def close(self) -> None:
        """Take the pages out of pyplot. Whoever holds one can still save it."""
        from matplotlib import pyplot

        self._show_unseen()
        # Closing a notebook's live widget would blank the output of an earlier cell.
        has_windows = any(page.canvas.required_interactive_framework for page in self.pages)
        if _shows_pictures() or not _kernel() or has_windows:
            for page in self.pages:
                pyplot.close(page)
        self.pages = []

    def _show_unseen(self) -> None:
        for page in self.pages:
            if page.is_unseen and self.holds(page):
                sys.modules["IPython.display"].display(page)


def pyplots_place() -> Axes | Figure | None:
    """pyplot's current Axes, or its current figure if that has none, without making either."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    if not (pyplot and pyplot.get_fignums()):
        return None
    figure: Figure = pyplot.gcf()
    return figure.gca() if figure.axes else figure


def _is_open(page: Figure) -> bool:
    """Whether pyplot has the page. Its number is no proof, since numbers are used again."""
    from matplotlib import pyplot

    manager = page.canvas.manager
    if manager is None or not pyplot.fignum_exists(manager.num):
        return False
    current = pyplot.gcf()
    try:
        return pyplot.figure(manager.num) is page
    finally:
        pyplot.figure(current)


def _kernel() -> Any:
    """The IPython shell behind a notebook, or None."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


def _backend() -> str:
    return matplotlib.get_backend().lower()


def _shows_pictures() -> bool:
    """Whether this is a notebook in which plots are still pictures."""
    return _kernel() is not None and (_backend() == "agg" or _backend().endswith("inline"))
