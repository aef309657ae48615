"""The array types that every layer passes around, and quiet arithmetic on them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]


def quiet() -> np.errstate:
    """A context in which arithmetic gives NaN and Inf silently, as it does in R."""
    return np.errstate(all="ignore")
