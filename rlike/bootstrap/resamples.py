"""The resamples that R's `boot` draws, made again on demand so that they need not be kept."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any, TypeAlias

import numpy as np
from scipy.special import xlogy

from rlike.arrays import Floats, Ints
from rlike.numerics.random import weighted
from rlike.numerics.random.integers import with_replacement, without_replacement
from rlike.numerics.random.stream import Stream

#: A slice, or with strata an array.
Positions: TypeAlias = Any

#: Draws are made about this many at a time, which stay in the processor's cache.
_BLOCK_CELLS = 2**16
#: The most row numbers that are held at once.
_HELD_CELLS = 2**25


class Resamples:
    """`count` draws of `n_rows` rows with replacement, from where the stream now stands.

    R draws the first row of every resample, then the second of every one, and so on. So no
    resample is whole until the last draws are made. It does that for each of the `strata` in
    turn, and draws nothing for a stratum of one row.
    """

    def __init__(
        self,
        stream: Stream,
        n_rows: int,
        count: int,
        strata: Sequence[Ints] | None = None,
        chances: Floats | None = None,
    ) -> None:
        self.n_rows, self.count = n_rows, count
        #: The rows of each stratum.
        self.strata = strata or [np.arange(n_rows)]
        #: Each row's probability within its stratum, if weights were given.
        self.chances = chances
        self._start = deepcopy(stream)
        self._unadvanced: Stream | None = stream

    def by_position(self) -> Iterator[tuple[Positions, Ints]]:
        """Some positions, and the row that each resample (a column) has there.

        The first pass moves the stream on. Later ones draw from a copy of its start.
        """
        stream, self._unadvanced = self._unadvanced or deepcopy(self._start), None
        if len(self.strata) == 1:
            yield from self._within(stream, self.strata[0])
            return
        for members in self.strata:
            if len(members) == 1:
                yield members, np.full((1, self.count), members[0])
                continue
            for positions, rows in self._within(stream, members):
                yield members[positions], members[rows]

    def _within(self, stream: Stream, members: Ints) -> Iterator[tuple[slice, Ints]]:
        """`by_position` for one stratum, whose rows are numbered from 0."""
        size, step = len(members), max(1, _BLOCK_CELLS // self.count)
        for start in range(0, size, step):
            length = min(step, size - start)
            if self.chances is None:
                rows = with_replacement(stream, size, length * self.count)
            else:
                rows = weighted.with_replacement(stream, self.chances[members], length * self.count)
            yield slice(start, start + length), rows.reshape(length, self.count)

    @property
    def stratum_sizes(self) -> Ints:
        """For each row, the size of its stratum."""
        sizes = np.empty(self.n_rows, dtype=int)
        for members in self.strata:
            sizes[members] = len(members)
        return sizes

    def importance(self) -> Floats | None:
        """How much likelier each resample would be, in proportion, if the rows had no weights."""
        if self.chances is None:
            return None
        logs = -xlogy(self.frequencies(), self.chances * self.stratum_sizes).sum(axis=1)
        return np.asarray(np.exp(logs - logs.max()))

    def each(self, wanted: Ints) -> Iterator[Ints]:
        """The rows of each of some resamples."""
        step = max(1, _HELD_CELLS // self.n_rows)
        for start in range(0, len(wanted), step):
            batch = wanted[start : start + step]
            held = np.empty((len(batch), self.n_rows), dtype=np.int32)
            for positions, rows in self.by_position():
                held[:, positions] = rows[:, batch].T
            yield from held

    def frequencies(self) -> Ints:
        """How often each resample (a row) holds each row of the data (a column)."""
        cells = np.empty((self.count, self.n_rows), dtype=np.intp)
        starts = np.arange(self.count) * self.n_rows
        for positions, rows in self.by_position():
            rows += starts
            cells[:, positions] = rows.T
        return np.bincount(cells.ravel(), minlength=cells.size).reshape(cells.shape)


class BalancedResamples(Resamples):
    """One shuffle of `count` copies of the rows, so that each row is drawn equally often."""

    def _within(self, stream: Stream, members: Ints) -> Iterator[tuple[slice, Ints]]:
        size = len(members)
        shuffled = without_replacement(stream, size * self.count, size * self.count) % size
        yield slice(size), shuffled.reshape(self.count, size).T


class Permutations(Resamples):
    """Shuffles of the rows."""

    def _within(self, stream: Stream, members: Ints) -> Iterator[tuple[slice, Ints]]:
        size = len(members)
        shuffles = [without_replacement(stream, size, size) for _ in range(self.count)]
        yield slice(size), np.column_stack(shuffles)
