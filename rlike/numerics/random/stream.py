"""R's one stream of uniforms: the Mersenne Twister (Matsumoto and Nishimura, 1998), seeded as in R.

Rejection methods cannot know how many uniforms they will use, so they look ahead with `peek` and
then `skip` what they used. Whoever draws holds `LOCK`, which keeps one call's draws together.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import SupportsFloat

import numpy as np
from numpy.typing import NDArray

from rlike.arrays import Floats
from rlike.errors import RlikeError

LOCK = threading.RLock()
# Long draws go a block at a time, so that their working arrays stay in the processor's cache.
BLOCK = 1 << 15

_STATE_WORDS = 624
_DISCARDED_WORDS = 51
_IN_PLACE_OF_ZERO = 0.5 / (2**32 - 1)


class Stream:
    """Uniforms in (0, 1), each made of one 32-bit word."""

    def __init__(self, seed: int | None) -> None:
        self._generator = np.random.Generator(np.random.MT19937(0))
        self.restart(seed)

    def restart(self, seed: int | None) -> None:
        """R fills the twister from the congruential generator 69069 x + 1."""
        start = int.from_bytes(os.urandom(4)) if seed is None else seed % 2**32
        multipliers, increments = _congruential_leaps()
        words = multipliers * np.uint32(start) + increments
        state = {"key": words.tolist(), "pos": _STATE_WORDS}
        self._generator.bit_generator.state = {"bit_generator": "MT19937", "state": state}
        self._ahead: Floats = np.empty(0)
        self._used = 0

    def peek(self, count: int) -> Floats:
        """The next uniforms, left in the stream. They must not be written to."""
        left = len(self._ahead) - self._used
        if count > left:
            needed = max(count - left, _STATE_WORDS)
            words = self._generator.integers(2**32, size=needed, dtype=np.uint32)
            fresh = words * 2.0**-32
            if not words.min():
                fresh[words == 0] = _IN_PLACE_OF_ZERO
            self._ahead = np.concatenate([self._ahead[self._used :], fresh]) if left else fresh
            self._used = 0
        return self._ahead[self._used : self._used + count]

    def skip(self, count: int) -> None:
        """Use up uniforms that `peek` has shown."""
        self._used += int(count)

    def take(self, count: int) -> Floats:
        uniforms = self.peek(count)
        self._used += len(uniforms)
        return uniforms

    def take_one(self) -> float:
        if self._used == len(self._ahead):
            self.peek(1)
        self._used += 1
        return self._ahead.item(self._used - 1)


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


def set_seed(
    seed: SupportsFloat | None,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: str | None = None,
) -> None:
    """R's `set.seed`: start the stream where R starts it. `None` starts it unpredictably.

    Only R's default kinds are available. NumPy's and Python's own generators are left alone.
    """
    for argument, asked, available in [
        ("kind", kind, "Mersenne-Twister"),
        ("normal_kind", normal_kind, "Inversion"),
        ("sample_kind", sample_kind, "Rejection"),
    ]:
        if asked not in (None, "default", available):
            raise RlikeError(
                f"{argument}={asked!r} is not available: rlike has only R's default, '{available}'"
            )
    with LOCK:
        current_stream().restart(None if seed is None else _as_seed(seed))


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
        try:
            yield
        finally:
            _current = before
