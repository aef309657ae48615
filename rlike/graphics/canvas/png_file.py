"""Writing a page as a PNG file.

`savefig` has Pillow try four filters on every row, which takes a quarter of a small plot's time.
Line drawings on a plain ground compress as well with none.
"""

import struct
import zlib
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _RGBA, _IN_METRES = 8, 6, 1


def write_png(page: Figure, path: Path) -> None:
    """Draw the page at its own size and resolution, and write it."""
    canvas = FigureCanvasAgg(page)
    canvas.draw()  # type: ignore[no-untyped-call]
    pixels = np.asarray(canvas.buffer_rgba())  # type: ignore[no-untyped-call]
    height, width, _ = pixels.shape
    # Each row starts with the number of its filter.
    rows = np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))
    per_metre = round(page.dpi / 0.0254)
    chunks = (
        b"IHDR" + struct.pack(">2I2B3x", width, height, _BITS, _RGBA),
        b"pHYs" + struct.pack(">2IB", per_metre, per_metre, _IN_METRES),
        b"IDAT" + zlib.compress(rows.data, level=3),
        b"IEND",
    )
    framed = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks)
    path.write_bytes(b"".join([_SIGNATURE, *framed]))
