"""R's one stream of uniforms: the Mersenne Twister (Matsumoto and Nishimura, 1998), seeded as in R.

Rejection methods cannot know how many uniforms they will use, so they look ahead with `peek` and
then `skip` what they used. Whoever draws holds `LOCK`, which keeps one call's draws together.
"""

import os
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, SupportsFloat, TypeVar

import numpy as np
from numpy.typing import NDArray

from rlike.arrays import Floats
from rlike.errors import RlikeError, match_arg

LOCK = threading.RLock()
# Long draws go a block at a time, so that their working arrays stay in the processor's cache.
BLOCK = 1 << 15

_STATE_WORDS = 624
# The look-ahead grows to this length, so that many short draws share the cost of making it.
_LOOK_AHEAD = 8192
_DISCARDED_WORDS = 51
# What R gives for a word of zero, which is not quite half of 1 / (2^32 - 1).
_IN_PLACE_OF_ZERO = 1.1641532185403984e-10
# The last bit of this double is worth 2^-32.
_CARRIER = np.array(2.0**20)
_CARRIER_BITS = _CARRIER.view(np.uint64)

_T = TypeVar("_T")


class Stream:
    """Uniforms in (0, 1), each made of one 32-bit word."""

    #: Whether positions are drawn by rounding, as they were before R 3.6. A new seed keeps this.
    rounds = False

    def __init__(self, seed: int | None) -> None:
        self._twister = np.random.MT19937(0)
        self.restart(seed)

    def restart(self, seed: int | None) -> None:
        """R fills the twister from the congruential generator 69069 x + 1."""
        start = int.from_bytes(os.urandom(4)) if seed is None else seed % 2**32
        multipliers, increments = _congruential_leaps()
        words = multipliers * np.uint32(start) + increments
        key = words.tolist()  # NumPy reads a list much more quickly than an array here.
        self._twister.state = {"bit_generator": "MT19937", "state": {"key": key, "pos": len(key)}}
        self._ahead: Floats = np.empty(0)
        self._used = self._used_before = 0
        self._prepared: dict[Hashable, tuple[int, Any]] = {}

    @property
    def position(self) -> int:
        """How many uniforms have been used since the start."""
        return self._used_before + self._used

    def peek(self, count: int) -> Floats:
        """The next uniforms, left in the stream. They must not be written to."""
        left = len(self._ahead) - self._used
        if count > left:
            least = min(max(2 * len(self._ahead), _STATE_WORDS), _LOOK_AHEAD)
            fresh = _as_uniforms(self._twister.random_raw(max(count - left, least)))
            self._ahead = np.concatenate([self._ahead[self._used :], fresh]) if left else fresh
            self._used, self._used_before = 0, self.position
            self._prepared.clear()
        return self._ahead[self._used : self._used + count]

    def prepared(
        self, groups: int, size: int, make: Callable[..., _T], *arguments: Hashable
    ) -> tuple[_T, int]:
        """`make(uniforms, *arguments)` of the look-ahead, and how many of its groups are used up.

        It covers at least `groups` more groups of `size` uniforms, and serves later calls too.
        """
        if groups * size > len(self._ahead) - self._used:
            self.peek(groups * size)
        key = make, arguments, self._used % size
        if (found := self._prepared.get(key)) is None:
            end = len(self._ahead) - (len(self._ahead) - self._used) % size
            found = self._prepared[key] = (
                self._used,
                make(self._ahead[self._used : end], *arguments),
            )
        return found[1], (self._used - found[0]) // size

    def skip(self, count: int) -> None:
        """Use up uniforms that `peek` has shown."""
        self._used += int(count)

    def take(self, count: int) -> Floats:
        """The next uniforms, for the caller to keep."""
        uniforms = self.peek(count)
        self._used += len(uniforms)
        return uniforms if count == len(self._ahead) else uniforms.copy()

    def __iter__(self) -> Iterator[float]:
        """Take uniforms one at a time. The iterator is spoilt once any are taken another way."""
        while True:
            self.peek(1)
            for uniform in self._ahead.data[self._used :]:
                self._used += 1
                yield uniform


def _as_uniforms(words: NDArray[np.uint64]) -> Floats:
    """Each word over 2^32, worked out in the same memory."""
    has_zero = np.count_nonzero(words) < len(words)
    words |= _CARRIER_BITS
    uniforms = words.view(np.float64)
    uniforms -= _CARRIER
    return np.maximum(uniforms, _IN_PLACE_OF_ZERO) if has_zero else uniforms


@cache
def _congruential_leaps() -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """Each word of the state is the seed times a multiplier, plus an increment, modulo 2^32."""
    steps = np.array([1] + [69069] * (_DISCARDED_WORDS + _STATE_WORDS))
    powers = steps.cumprod(dtype=np.uint32)
    return powers[-_STATE_WORDS:], powers[:-1].cumsum(dtype=np.uint32)[-_STATE_WORDS:]


_current: Stream | None = None


def current_stream() -> Stream:
    """The stream to draw from while `LOCK` is held. Until it is seeded, it starts anywhere."""
    global _current
    if _current is None:
        _current = Stream(None)
    return _current


def _part_from_parent() -> None:
    """As with R's `mclapply`, a forked worker starts anywhere, even if its parent was seeded."""
    global _current
    _current = None
    LOCK.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=LOCK.acquire, after_in_parent=LOCK.release, after_in_child=_part_from_parent
    )


def set_seed(
    seed: SupportsFloat | None,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: str | None = None,
) -> None:
    """R's `set.seed`: start the random stream where R starts it.

    NumPy's and Python's own generators are left alone. A forked worker starts unpredictably, as
    with R's `mclapply`, so call `set_seed` inside each task that must be repeatable.

    Parameters
    ----------
    seed : int or None
        `None` starts the stream unpredictably.
    kind, normal_kind, sample_kind : str, optional
        Only R's defaults: "Mersenne-Twister", "Inversion" and "Rejection".

    Examples
    --------
    >>> set_seed(1)
    >>> runif(3)
    [1] 0.2655087 0.3721239 0.5728534
    """
    start = None if seed is None else _as_seed(seed)
    with LOCK:
        RNGkind(kind, normal_kind, sample_kind)
        current_stream().restart(start)


def RNGkind(
    kind: str | None = None, normal_kind: str | None = None, sample_kind: str | None = None
) -> None:
    """R's `RNGkind`: choose how `sample` draws. The choice lasts through later seeds.

    Parameters
    ----------
    kind, normal_kind : str, optional
        Only R's defaults are available, "Mersenne-Twister" and "Inversion".
    sample_kind : str, optional
        "Rejection", the default, or "Rounding" for the draws of R before version 3.6.

    Examples
    --------
    >>> RNGkind(sample_kind="Rejection")
    """
    for argument, asked, available in [
        ("kind", kind, "Mersenne-Twister"),
        ("normal_kind", normal_kind, "Inversion"),
    ]:
        if asked not in (None, "default", available):
            raise RlikeError(
                f"{argument}={asked!r} is not available: rlike has only R's default, '{available}'"
            )
    if sample_kind is not None:
        chosen = match_arg(sample_kind, ("Rejection", "Rounding", "default"), "sample_kind")
        with LOCK:
            current_stream().rounds = chosen == "Rounding"


def _as_seed(seed: SupportsFloat) -> int:
    try:
        if abs(number := float(seed)) < 2**31:
            return int(number)
    except (TypeError, ValueError, OverflowError):
        pass
    raise RlikeError(f"supplied seed is not a valid integer: {seed!r} is not within ±2147483647")


@contextmanager
def seeded(seed: SupportsFloat | None) -> Iterator[None]:
    """Draw from `seed` inside the block, then go on with the stream as it was.

    With `None` the block simply draws from the stream. Other threads wait for it either way.
    """
    global _current
    with LOCK:
        before = current_stream()
        if seed is not None:
            _current = Stream(_as_seed(seed))
            _current.rounds = before.rounds
        try:
            yield
        finally:
            _current = before
