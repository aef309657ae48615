"""Quicker imports."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

#: Python 3.12 freezes a few hundred objects of its own.
_FROZEN_AT_START = 1000
_NEVER = 10**9


@contextmanager
def young_collections_only() -> Iterator[None]:
    """Importing makes many objects and no garbage, so scanning them again is a tenth of its time.

    One early scan does pay: it stops tracking the tuples that each later one would visit.
    """
    if gc.get_freeze_count() > _FROZEN_AT_START:  # The program manages the collector.
        yield
        return
    thresholds = gc.get_threshold()
    gc.set_threshold(thresholds[0], _NEVER)
    try:
        yield
    finally:
        gc.freeze()  # With `unfreeze`, this ages every object without scanning it.
        gc.unfreeze()
        gc.set_threshold(*thresholds)
