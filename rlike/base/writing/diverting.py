"""R's `sink`, which sends what is printed to a file."""

from __future__ import annotations

import atexit
import os
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

from rlike.errors import RlikeError, warn

_diversions: list[ExitStack] = []


def sink(file: str | os.PathLike[str] | None = None, append: bool = False) -> None:
    """R's `sink`: send standard output to a file or, with no file, end the latest such diversion.

    Parameters
    ----------
    file : path, optional
    append : bool
        Whether to add to what the file holds.

    Examples
    --------
    >>> sink("results.txt"); rprint(1.5); sink()
    >>> scan("results.txt", "", quiet=True)
    [1] "[1]" "1.5"
    """
    if file is None:
        return _diversions.pop().close() if _diversions else warn("no sink to remove")
    with ExitStack() as stack:
        try:
            path = Path(file).expanduser()
            opened = stack.enter_context(path.open("a" if append else "w", encoding="utf-8"))
        except OSError as problem:
            raise RlikeError(f"cannot open file '{file}': {problem.strerror}") from None
        stack.enter_context(redirect_stdout(opened))
        _diversions.append(stack.pop_all())
    return None


@atexit.register
def _end_all() -> None:
    while _diversions:
        sink()
