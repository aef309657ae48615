"""Work on long columns, shared among the processor's cores.

The work is cut the same way however many threads there are, and the results are kept in order, so
no sum depends on their number.
"""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from rlike.arrays import Floats, quiet

if TYPE_CHECKING:
    from threadpoolctl import ThreadpoolController

#: Fewer rows than this take less time than a thread takes to start.
WORTH_A_THREAD = 25_000
#: BLAS shares a longer inner product among its threads, and so rounds it by their number.
LONGEST_FOR_BLAS = 10_000

Item = TypeVar("Item")
Result = TypeVar("Result")


@cache
def _blas() -> "ThreadpoolController":
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


class _Cores:
    """Holds BLAS to one thread while any map runs, since its threads would fight ours."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._n_maps = 0
        self._limit: Any = None

    @contextmanager
    def taken(self) -> Iterator[int]:
        """As many threads as BLAS was allowed, or one if another map has the cores."""
        with self._lock:
            count = 1
            if not self._n_maps:
                allowed = [library["num_threads"] for library in _blas().info()]
                count = min(allowed, default=os.cpu_count() or 1)
                self._limit = _blas().limit(limits=1)
            self._n_maps += 1
        try:
            yield count
        finally:
            with self._lock:
                self._n_maps -= 1
                if not self._n_maps:
                    self._limit.restore_original_limits()


_cores = _Cores()
if hasattr(os, "register_at_fork"):  # A child has none of the threads that may hold the lock.
    os.register_at_fork(after_in_child=lambda: _Cores.__init__(_cores))


def mapped(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """The function of each item. It should spend its time in NumPy, which frees other threads."""
    if len(items) < 2:
        return list(map(function, items))

    def quietly(item: Item) -> Result:
        with quiet():  # NumPy keeps this setting for each thread.
            return function(item)

    with _cores.taken() as count:
        if count == 1:
            return list(map(quietly, items))
        with ThreadPoolExecutor(min(count, len(items))) as pool:
            return list(pool.map(quietly, items))


def spans(rows: range, size: int) -> list[slice]:
    """The rows, cut into runs of about one length that is at most `size`."""
    count = -(-len(rows) // size)
    ends = [rows.start + len(rows) * k // max(count, 1) for k in range(count + 1)]
    return list(map(slice, ends, ends[1:]))


def rowwise(function: Callable[..., tuple[Any, ...]], *columns: Floats) -> tuple[Any, ...]:
    """`function(*columns)`, where each result is a number for each row, or else a sum over them.

    Rows run along the last axis. Long columns go in pieces, so that the function's temporary
    arrays stay in the cache.
    """
    n_rows = columns[0].shape[-1]
    if n_rows < 2 * WORTH_A_THREAD:
        return function(*columns)
    with quiet():
        samples = function(*(column[..., :1] for column in columns))
    wholes = [np.empty((*x.shape[:-1], n_rows)) if np.ndim(x) else None for x in samples]

    def of_piece(rows: slice) -> list[float]:
        results, sums = function(*(column[..., rows] for column in columns)), []
        for whole, found in zip(wholes, results, strict=True):
            if whole is None:
                sums.append(found)
            else:
                whole[..., rows] = found
        return sums

    totals = map(sum, zip(*mapped(of_piece, spans(range(n_rows), WORTH_A_THREAD)), strict=True))
    return tuple(next(totals) if whole is None else whole for whole in wholes)


def inner(first: Floats, second: Floats) -> np.float64:
    """The sum of the products of two columns."""
    if len(first) <= LONGEST_FOR_BLAS:
        return first.dot(second)  # type: ignore[no-any-return]
    end = len(first) - len(first) % LONGEST_FOR_BLAS
    pieces = first[:end].reshape(-1, 1, LONGEST_FOR_BLAS) @ second[:end].reshape(
        -1, LONGEST_FOR_BLAS, 1
    )
    return np.float64(pieces.sum() + first[end:].dot(second[end:]))
