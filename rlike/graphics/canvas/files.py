"""Pages that go to files."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from rlike.graphics.canvas.page import Page, real_fonts
from rlike.graphics.canvas.screen import Paper


class Files(Paper):
    """Pages of one size, each written when it is complete."""

    def __init__(
        self, kind: str, path_of: Callable[[int], Path], onefile: bool, **figure: Any
    ) -> None:
        self.kind, self.path_of, self.onefile, self.figure = kind, path_of, onefile, figure
        self.page: Page | None = None
        self.written = 0
        self.book: Any = None

    def new_page(self, natural_size: tuple[float, float], continued: bool) -> Page:
        """Write the last page and begin another."""
        self._write()
        self.page = Page(**self.figure)
        self.page.is_clear = True
        return self.page

    def holds(self, page: Page) -> bool:
        """Whether the page is yet to be written."""
        return page is self.page

    def close(self) -> None:
        """Write the last page."""
        try:
            self._write()
        finally:
            if self.book is not None:
                with real_fonts():
                    self.book.close()

    def _write(self) -> None:
        page, self.page = self.page, None
        if page is None:
            return
        self.written += 1
        # Given, so that the user's savefig settings do not change the size that was asked for.
        whole: dict[str, Any] = {
            "dpi": page.dpi,
            "facecolor": page.get_facecolor(),
            "bbox_inches": page.bbox_inches,
        }
        if self.kind == "png":
            whole["pil_kwargs"] = {"compress_level": 1}  # Half the time, for a tenth more bytes.
        if not self.onefile:
            page.savefig(self.path_of(self.written), format=self.kind, **whole)
            return
        if self.book is None:
            from matplotlib.backends.backend_pdf import PdfPages

            self.book = PdfPages(self.path_of(1))
        with real_fonts():
            self.book.savefig(page, **whole)
