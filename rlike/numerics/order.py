"""R's order of a vector, in which ties keep their places."""

import numpy as np

from rlike.arrays import Floats, Ints


def stable_order(x: Floats) -> Ints:
    """As `argsort(kind="stable")` of numbers without NaN, but faster on long input."""
    order = np.argsort(x)
    ordered = x[order]
    rises = ordered[1:] != ordered[:-1]
    if rises.all():
        return order
    run_offset = np.concatenate([[0], np.cumsum(rises)]) * len(x)
    stable: Ints = np.sort(run_offset + order) - run_offset
    return stable


def largest(x: Floats, count: int) -> Ints:
    """Where the `count` largest numbers are, in order, earlier ties first and without NaN."""
    known = x[~np.isnan(x)]
    count = min(count, len(known))
    if count == 0:
        return np.array([], dtype=np.intp)
    known.partition(-count)
    candidates = np.flatnonzero(x >= known[-count])
    return candidates[np.argsort(-x[candidates], kind="stable")[:count]]
