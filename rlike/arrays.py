"""The array types that every layer passes around, and quiet arithmetic on them."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]


def is_within(values: Floats, limit: float = math.inf) -> bool:
    """Whether the vector's length is under `limit`, so that no element is NaN or that large.

    It takes one pass and no temporary, which makes it a quick first look.
    """
    flat = values.ravel("K")
    return math.sqrt(np.vdot(flat, flat)) < limit


def quiet() -> np.errstate:
    """A context in which arithmetic gives NaN and Inf silently, as it does in R."""
    return np.errstate(all="ignore")
