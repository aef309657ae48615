"""The largest score of each row, with ties settled by R's own draws."""

import numpy as np

from rlike.arrays import Bools, Floats, Ints
from rlike.numerics.random.stream import LOCK, current_stream


def winners(scores: Floats, tolerance: Floats | float, may_tie: Bools | bool = True) -> Ints:
    """The column of each row's largest score, as R's `max.col` finds it.

    R's draws show a scan from the left. Each score within `tolerance` of the best so far uses up a
    uniform, even if a better one follows, and the kth of a tie wins with probability 1 / k.
    """
    n, width = scores.shape
    best, winner, size = scores[:, 0].copy(), np.zeros(n, np.intp), np.ones(n)
    allowed = np.broadcast_to(may_tie, scores.shape)
    leads, sizes = np.zeros((n, width), bool), np.zeros((n, width))
    for j in range(1, width):
        leads[:, j] = is_better = scores[:, j] > best + tolerance
        is_tied = ~is_better & (scores[:, j] >= best - tolerance) & allowed[:, j]
        best, size = np.where(is_better, scores[:, j], best), np.where(is_better, 1, size + is_tied)
        sizes[:, j] = size * is_tied
    if count := np.count_nonzero(ties := sizes > 0):
        with LOCK:
            leads[ties] = current_stream().take(int(count)) * sizes[ties] < 1
    for j in range(1, width):
        winner[leads[:, j]] = j
    return winner
