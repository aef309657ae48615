"""Quicker imports."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

#: Python 3.12 freezes a few hundred objects of its own.
_FROZEN_AT_START = 1000


@contextmanager
def collector_paused() -> Iterator[None]:
    """Importing makes many objects and no garbage, so looking for some is a tenth of its time."""
    if (
        not gc.isenabled() or gc.get_freeze_count() > _FROZEN_AT_START
    ):  # The program manages the collector.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # With `unfreeze`, this ages every object without scanning it.
        gc.unfreeze()
        gc.enable()
