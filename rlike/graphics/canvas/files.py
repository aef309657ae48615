"""Pages that go to files."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure


class Files:
    """Pages of one size, each written when it is complete."""

    def __init__(
        self, kind: str, path_of: Callable[[int], Path], onefile: bool, **figure: Any
    ) -> None:
        self.kind, self.path_of, self.onefile, self.figure = kind, path_of, onefile, figure
        self.page: Figure | None = None
        self.written = 0
        self.book: Any = None

    def new_page(self, natural_size: tuple[float, float], continued: bool) -> Figure:
        """Write the last page and begin another."""
        self._write()
        self.page = Figure(**self.figure)
        self.page.set_layout_engine("none")
        return self.page

    def holds(self, page: Figure) -> bool:
        """Whether the page is yet to be written."""
        return page is self.page

    def changed(self, page: Figure) -> None:
        """Nothing to do until the page is complete."""

    def close(self) -> None:
        """Write the last page."""
        try:
            self._write()
        finally:
            if self.book is not None:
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
        self.book.savefig(page, **whole)
