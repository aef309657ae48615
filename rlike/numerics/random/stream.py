"""R's one stream of uniforms: the Mersenne Twister (Matsumoto and Nishimura, 1998), seeded as in R.

Rejection methods cannot know how many uniforms they will use, so they look ahead with `peek` and
then `skip` what they used. Whoever draws holds `LOCK`, which keeps one call's draws together.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import SupportsFloat

import numpy as np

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
        self._twister = np.random.RandomState(None if seed is None else 0)
        if seed is not None:
            state = np.array(_initial_state(seed), dtype=np.uint32)
            self._twister.set_state(("MT19937", state, _STATE_WORDS, 0, 0.0))
        self._ahead: Floats = np.empty(0)

    def peek(self, count: int) -> Floats:
        """The next uniforms, left in the stream. They must not be written to."""
        if count > len(self._ahead):
            needed = max(count - len(self._ahead), _STATE_WORDS)
            fresh = self._twister.randint(2**32, size=needed, dtype=np.uint32) * 2.0**-32
            np.maximum(fresh, _IN_PLACE_OF_ZERO, out=fresh)
            self._ahead = np.concatenate([self._ahead, fresh]) if len(self._ahead) else fresh
        return self._ahead[:count]

    def skip(self, count: int) -> None:
        """Use up uniforms that `peek` has shown."""
        self._ahead = self._ahead[count:]

    def take(self, count: int) -> Floats:
        uniforms = self.peek(count)
        self.skip(count)
        return uniforms

    def take_one(self) -> float:
        return self.take(1).item()


def _initial_state(seed: int) -> list[int]:
    """R fills the twister from the congruential generator 69069 x + 1."""
    words = []
    for _ in range(_DISCARDED_WORDS + _STATE_WORDS):
        seed = (69069 * seed + 1) % 2**32
        words.append(seed)
    return words[_DISCARDED_WORDS:]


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
    global _current
    for argument, asked, available in [
        ("kind", kind, "Mersenne-Twister"),
        ("normal_kind", normal_kind, "Inversion"),
        ("sample_kind", sample_kind, "Rejection"),
    ]:
        if asked not in (None, "default", available):
            raise RlikeError(
                f"{argument}={asked!r} is not available: rlike has only R's default, '{available}'"
            )
    stream = Stream(None if seed is None else _as_seed(seed))
    with LOCK:
        _current = stream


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
            set_seed(seed)
        try:
            yield
        finally:
            _current = before
