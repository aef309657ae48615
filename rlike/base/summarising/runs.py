"""Runs of equal values."""

from __future__ import annotations

import numpy as np

from rlike.base.arguments import VectorLike
from rlike.base.choosing.sets import identities
from rlike.base.describing.structure import structure_lines
from rlike.base.registry import PYTHON_ONLY
from rlike.errors import RlikeError
from rlike.values import coerce
from rlike.values.array import RList
from rlike.values.exchange import to_user, to_value
from rlike.values.naming import name_array, name_tuple
from rlike.values.records import Opaque
from rlike.values.vectors import Logical, Numeric, Text, Value


class Runs(RList):
    """The result of `rle`."""

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        lines = ["Run Length Encoding"]
        for name, item in zip(("lengths", "values "), self, strict=True):
            first, *rest = structure_lines(to_value(item))
            lines += [f"  {name}:{first}", *rest]
        return lines


@PYTHON_ONLY.public(returns=Runs)
def rle(x: VectorLike) -> Value:
    """R's `rle`: the length and the value of each run of equal elements.

    Parameters
    ----------
    x : numbers, logicals or text
        Each NA is a run of its own.

    Returns
    -------
    Runs
        A list of `lengths` and `values`.

    Examples
    --------
    >>> rle(c(True, True, False)).lengths
    [1] 2 1
    """
    if not isinstance(x, Numeric | Logical | Text) or x.layout:
        raise RlikeError("'x' must be a vector of an atomic type")
    ends = np.flatnonzero(np.diff(identities(x), append=-1).astype(bool) | coerce.missing(x))
    lengths = coerce.whole_numbers(np.diff(ends, prepend=-1))
    if (names := name_tuple(x.names)) is not None:  # R names a run after the element that follows.
        lengths = lengths.named(name_array((*names, "")[k + 1] for k in ends))
    return Opaque(
        Runs([to_user(lengths), to_user(x.take(ends))], name_array(["lengths", "values"]))
    )
