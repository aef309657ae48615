"""What runs in the port's own process: the port, with rlike's warnings written down."""

import json
import runpy
import sys
import traceback
import warnings
from pathlib import Path

from rlike.errors import RlikeWarning
from rlike.numerics.random.stream import set_seed


def run(port: str, folder: str, seed: str) -> None:
    """Run the file as `python port` would. If it raises, exit with the line and the error."""

    def write_down(message: Warning | str, category: type[Warning], *_: object) -> None:
        if issubclass(category, RlikeWarning):
            with Path(folder, "warnings").open("a", encoding="utf-8") as file:
                print(json.dumps([str(message), Path(folder, "output").stat().st_size]), file=file)

    warnings.showwarning = write_down  # type: ignore[assignment]
    set_seed(int(seed))
    sys.argv = [port]
    sys.path.insert(0, str(Path(port).parent))
    try:
        runpy.run_path(port, {"display": display, "_cell_value": _cell_value}, "__main__")
    except Exception as problem:
        frames = traceback.extract_tb(problem.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == port]
        place = f" at line {lines[0]}" if lines else ""
        sys.exit(f"Error{place}: {''.join(traceback.format_exception_only(problem))}")


def display(*values: object) -> None:
    """A notebook's `display`, as text."""
    for value in values:
        print(repr(value))


def _cell_value(value: object) -> None:
    """Show a cell's last value, unless it is such as a figure, which has no text to compare."""
    if value is not None and not repr(value).startswith(("<", "[<", "Text(")):
        display(value)
