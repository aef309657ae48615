"""LAPACK's routines with their status checked, where SciPy's checked wrappers are too slow."""

from collections.abc import Callable
from typing import Any

import numpy as np


def checked(routine: Callable[..., tuple[Any, ...]], *arguments: Any, **options: Any) -> list[Any]:
    """The results of a routine in `scipy.linalg.lapack`, without the status that ends them."""
    *results, status = routine(*arguments, **options)
    if status:
        name = getattr(routine, "__name__", "routine")  # Older builds of SciPy give it none.
        raise np.linalg.LinAlgError(f"LAPACK's {name} failed with status {status}")
    return results
