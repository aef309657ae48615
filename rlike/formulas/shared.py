"""Columns of a large frame that a fit reads in place, and the check that they have not changed.

pandas copies a shared column before it writes to it, but code can go round pandas, as
scikit-learn's `copy=False` does. Recomputing the fit's own sums would miss a small change, or one
in a column whose coefficient is 0, so each column is hashed: that takes under half a copy's time.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, overload

import numpy as np
from xxhash import xxh3_128_digest

from rlike.arrays import Floats
from rlike.errors import RlikeError
from rlike.numerics.threads import mapped
from rlike.values.vectors import Coded, Vector


class SharedColumn:
    """Contiguous numbers that are the user's."""

    def __init__(self, name: str, values: Floats, column: object) -> None:
        self.name, self.values = name, values
        self._digest: bytes | None = None
        # pandas copies on write only while it can see that a view is held.
        self._column = column

    def check(self) -> None:
        """Stop if any cell is not what it was at the first check."""
        digest = xxh3_128_digest(self.values.data)
        self._digest = self._digest or digest
        if digest != self._digest:
            raise RlikeError(
                f"the values of '{self.name}' were overwritten after the fit was made. A fit reads"
                " a large frame in place: fit the model again, or fit it to a copy"
            )


def note_contents(columns: Iterable[SharedColumn]) -> None:
    """Give each column that has just been read its first check."""
    mapped(SharedColumn.check, [column for column in columns if column._digest is None])


def behind(value: Vector, shared: dict[int, SharedColumn]) -> list[SharedColumn]:
    """The shared columns, given by the `id` of their values, whose memory a variable is."""
    if isinstance(value, Coded):
        return []
    if id(value.values) in shared:
        return [shared[id(value.values)]]
    return [x for x in shared.values() if np.may_share_memory(x.values, value.values)]


class CheckedValues(Sequence[Vector]):
    """The variables of a model frame. Reading one checks the columns behind it."""

    def __init__(self, values: Sequence[Vector], shared: Iterable[SharedColumn]) -> None:
        self.unchecked = values
        by_id = {id(column.values): column for column in shared}
        self._behind = [behind(value, by_id) for value in values]

    def check(self) -> None:
        """Check them all."""
        mapped(SharedColumn.check, list(dict.fromkeys(chain.from_iterable(self._behind))))

    def __len__(self) -> int:
        return len(self.unchecked)

    @overload
    def __getitem__(self, v: int) -> Vector: ...
    @overload
    def __getitem__(self, v: slice) -> list[Vector]: ...
    def __getitem__(self, v: int | slice) -> Vector | list[Vector]:
        if isinstance(v, slice):
            return [self[i] for i in range(len(self))[v]]
        for column in self._behind[v]:
            column.check()
        return self.unchecked[v]

    def __reduce__(self) -> tuple[Any, ...]:
        self.check()
        return list, (self.unchecked,)
