"""Positions drawn with unequal probabilities, counted from 0."""

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.numerics.random.integers import each_with_uniform
from rlike.numerics.random.stream import Stream

# R takes the alias method for more than this many items of a tenth of the mean weight or more.
_ALIAS_ITEMS = 200


def with_replacement(stream: Stream, prob: Floats, count: int) -> Ints:
    """Independent positions, for probabilities that sum to one."""
    if np.count_nonzero(len(prob) * prob > 0.1) > _ALIAS_ITEMS:
        limits, aliases = _alias_table(prob)
        cells, uniforms = each_with_uniform(stream, len(prob), count)
        return np.where(uniforms < limits[cells], cells, aliases[cells])
    order = _likeliest_first(prob)
    return order[np.cumsum(prob[order])[:-1].searchsorted(stream.take(count))]


def without_replacement(stream: Stream, prob: Floats, count: int) -> Ints:
    """Distinct positions, each drawn in proportion to the probabilities that remain."""
    order = _likeliest_first(prob)
    masses, total = prob[order], 1.0
    running, left = masses.cumsum(), np.ones(len(prob), dtype=bool)
    doubt = 2 * len(prob) * np.finfo(float).eps
    picks = []
    for uniform in stream.take(count).tolist():
        target = total * uniform
        pick, beyond = running.searchsorted((target - doubt, target + doubt)).tolist()
        # Taking each pick off the running totals is quick, but rounds differently from adding
        # up afresh as R does. So add up afresh whenever rounding could decide.
        if pick != beyond or pick == len(prob) or not left[pick]:
            remaining = np.flatnonzero(left)
            pick = remaining[masses[remaining[:-1]].cumsum().searchsorted(target)]
        picks.append(pick)
        left[pick] = False
        total -= masses[pick]
        running[pick:] -= masses[pick]
    return order[picks]


def _likeliest_first(prob: Floats) -> Ints:
    """R leaves ties in the order that a heapsort does, and the draws depend on it."""
    order = np.argsort(-prob)
    if np.diff(prob[order]).all():
        return order
    weights, heap = prob.tolist(), list(range(len(prob)))

    def sink(item: int, hole: int, size: int) -> None:
        while (child := 2 * hole + 1) < size:
            if child + 1 < size and weights[heap[child]] > weights[heap[child + 1]]:
                child += 1
            if weights[item] <= weights[heap[child]]:
                break
            heap[hole], hole = heap[child], child
        heap[hole] = item

    for parent in reversed(range(len(heap) // 2)):
        sink(heap[parent], parent, len(heap))
    for end in reversed(range(1, len(heap))):
        item, heap[end] = heap[end], heap[0]
        sink(item, 0, end)
    return np.array(heap, dtype=np.int64)


def _alias_table(prob: Floats) -> tuple[Floats, Ints]:
    """Walker's table (Ripley, 1987): cell k is item k's up to its limit, and then its alias's."""
    n = len(prob)
    scaled = n * prob
    poor, rich = np.flatnonzero(scaled < 1).tolist(), np.flatnonzero(scaled >= 1).tolist()
    shares, aliases = scaled.tolist(), list(range(n))
    # An item that has given away too much joins the end of the queue that this loop is reading.
    for item in poor:
        if not rich:
            break
        donor = aliases[item] = rich[-1]
        shares[donor] += shares[item] - 1
        if shares[donor] < 1:
            poor.append(rich.pop())
    return np.array(shares), np.array(aliases, dtype=np.int64)
