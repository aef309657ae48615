"""Equally likely positions below `n`, counted from 0, by R's rejection sampling.

A candidate is made of the top 16 bits of each of a few uniforms, cut down to the bits that `n`
needs. One that is too large is thrown away.
"""

import math
from collections.abc import Iterable

import numpy as np
import pandas as pd

from rlike.arrays import Floats, Ints
from rlike.errors import RlikeError
from rlike.numerics.random.stream import BLOCK, Stream
from rlike.numerics.random.walk import walk

_FEW = 8
# Below this a shuffle changes its number of bits too often for arrays to pay.
_SHORT_SHUFFLE = 256


def with_replacement(stream: Stream, n: int, count: int) -> Ints:
    """Independent positions."""
    if stream.rounds:
        return _rounded(stream, np.full(count, n))
    if count <= _FEW:
        return np.array(_each_below(stream, [n] * count), dtype=np.int64)
    words, blocks = _words(_bits(n)), []
    while count:
        tries = min(2 * count + _FEW, BLOCK)
        (places, values, end), start = stream.prepared(tries, words, _accepted, n)
        first = int(places.searchsorted(start))
        blocks.append(values[first : first + count])
        count -= len(blocks[-1])
        stream.skip(
            words * ((end if count else places.item(first + len(blocks[-1]) - 1) + 1) - start)
        )
    return np.concatenate(blocks) if len(blocks) > 1 else blocks[0].copy()


def _rounded(stream: Stream, limits: Ints) -> Ints:
    """R's sampler before version 3.6, which multiplies one uniform by each limit."""
    if limits.max(initial=0) >= 2**31:
        raise RlikeError("sample_kind='Rounding' draws from fewer than 2^31 items")
    return (stream.take(len(limits)) * limits).astype(np.int64)


def _accepted(uniforms: Floats, n: int) -> tuple[Ints, Ints, int]:
    """Which candidates are below `n`, their values, and how many candidates there are."""
    candidates = _candidates(uniforms, _bits(n))
    places = np.flatnonzero(candidates < n)
    return places, candidates[places], len(candidates)


def each_with_uniform(stream: Stream, n: int, count: int) -> tuple[Ints, Floats]:
    """Independent positions, and the uniform that is drawn after each."""
    if stream.rounds:  # One uniform gives both.
        uniforms, wholes = np.modf(stream.take(count) * n)
        return wholes.astype(np.int64), uniforms
    positions, uniforms = np.empty(count, dtype=np.int64), np.empty(count)
    bits, done = _bits(n), 0
    words = _words(bits)
    while done < count:
        span = min((2 * words + 1) * (count - done), BLOCK)
        candidates = _peek_candidates(stream, bits, span, stride=1)
        fits = candidates < n
        starts = walk(words + fits.view(np.int8))
        kept = starts[:-1].compress(fits[starts[:-1]])[: count - done]
        block = slice(done, done := done + len(kept))
        used = stream.take(int(kept[-1] + words + 1 if done == count else starts[-1]))
        positions[block], uniforms[block] = candidates[kept], used[kept + words]
    return positions, uniforms


def without_repeats(stream: Stream, n: int, count: int) -> Ints:
    """Distinct positions, by drawing again after a repeat: R's way with few out of very many."""
    positions: Ints = np.empty(0, dtype=np.int64)
    while len(positions) < count:
        more = with_replacement(stream, n, count - len(positions))
        positions = pd.unique(np.concatenate([positions, more]))
    return positions


def without_replacement(stream: Stream, n: int, count: int) -> Ints:
    """Distinct positions, by picking from a pool whose last item then fills the gap."""
    if stream.rounds and count:
        return _items_picked(_rounded(stream, n - np.arange(count)), n)
    if count > _SHORT_SHUFFLE:
        return _items_picked(_shrinking_picks(stream, n, count), n)
    items = []
    moved: dict[int, int] = {}
    pools = range(n, n - count, -1)
    for left, pick in zip(pools, _each_below(stream, pools), strict=True):
        items.append(moved.get(pick, pick))
        moved[pick] = moved.get(left - 1, left - 1)
    return np.array(items, dtype=np.int64)


def _bits(n: int) -> int:
    return math.ceil(math.log2(max(n, 1)))


def _words(bits: int) -> int:
    return bits // 16 + 1


def _each_below(stream: Stream, limits: Iterable[int]) -> list[int]:
    uniforms, positions, most = iter(stream), [], 0
    for limit in limits:
        if not most // 2 < limit <= most:
            bits = _bits(limit)
            most, further_words = 1 << bits, range(_words(bits) - 1)
        for uniform in uniforms:
            candidate = int(uniform * 65536)
            for _ in further_words:
                candidate = candidate << 16 | int(next(uniforms) * 65536)
            if (candidate := candidate % most) < limit:
                positions.append(candidate)
                break
    return positions


def _peek_candidates(stream: Stream, bits: int, count: int, stride: int | None = None) -> Ints:
    words = _words(bits)
    return _candidates(stream.peek((stride or words) * (count - 1) + words), bits, stride)


def _candidates(uniforms: Floats, bits: int, stride: int | None = None) -> Ints:
    """The candidates that start `stride` uniforms apart, by default one after the other."""
    words = _words(bits)
    stride = stride or words
    count = (len(uniforms) - words) // stride + 1
    pieces = (uniforms * 65536).astype(np.int32)
    candidates = pieces[::stride][:count].astype(np.int64)
    for word in range(1, words):
        candidates <<= 16
        candidates |= pieces[word::stride][:count]
    candidates &= (1 << bits) - 1
    return candidates


def _shrinking_picks(stream: Stream, n: int, count: int) -> Ints:
    """A position below n, one below n - 1, and so on."""
    picks = np.empty(count, dtype=np.int64)
    done = 0
    while done < count and (left := n - done) > _SHORT_SHUFFLE:
        bits = _bits(left)
        wanted = min(count - done, left - 2 ** (bits - 1))
        candidates = _peek_candidates(stream, bits, min(2 * wanted, 16 * math.isqrt(left), BLOCK))
        # Whether a candidate is kept depends on how many were kept before it. Each pass settles
        # more of them, and few are near enough to the limit to be in doubt.
        fits = candidates < left - len(candidates)
        doubtful = np.flatnonzero(~fits & (candidates < left))
        room = left - np.cumsum(fits)[doubtful] - candidates[doubtful]
        guess = room > 0
        while not np.array_equal(guess, better := room > np.cumsum(guess) - guess):
            guess = better
        fits[doubtful] = guess
        kept = np.flatnonzero(fits)[:wanted]
        picks[done : done + len(kept)] = candidates[kept]
        stream.skip(_words(bits) * (kept[-1] + 1 if len(kept) == wanted else len(candidates)))
        done += len(kept)
    picks[done:] = _each_below(stream, range(n - done, n - count, -1))
    return picks


def _items_picked(picks: Ints, n: int) -> Ints:
    """What each pick finds in its slot, given that step k refills it from slot n - 1 - k."""
    count = len(picks)
    # Narrow integers, since this is read and written all over the place.
    origin: Ints = np.arange(count, dtype=np.int32 if count < 2**31 else np.int64)
    # Steps grouped by slot, in order. Sorting both as one number is much the quickest way.
    shift = count.bit_length()
    if n << shift < 2**63:
        slots: Ints = picks << shift
        slots |= origin
        slots.sort()
        steps: Ints = slots & (1 << shift) - 1
        slots >>= shift
    else:
        steps = np.argsort(picks, kind="stable")
        slots = picks[steps]
    repeated = slots[1:] == slots[:-1]

    # The item that a step moves was put in its slot by an earlier step, and so on back to a step
    # that moved an item which had never been disturbed.
    last = np.flatnonzero(np.append(~repeated, True) & (slots >= n - count))
    origin[n - 1 - slots[last]] = steps[last]
    again = np.flatnonzero(repeated)
    movers: Ints = origin.take(steps[again]).astype(np.int64)
    unsettled = np.flatnonzero(origin.take(movers) != movers)
    while len(unsettled):
        movers[unsettled] = earlier = origin[movers[unsettled]]
        unsettled = unsettled.compress(origin[earlier] != earlier)
    picks[steps[again + 1]] = n - 1 - movers
    return picks
