"""R's order of a vector, in which ties keep their places."""

import numpy as np

from rlike.arrays import Floats, Ints

#: NumPy's stable sort is the quicker for up to this many numbers.
_FEW = 1000


def stable_order(*keys: Floats) -> Ints:
    """The order by the first key, with later ones to break its ties. NaN comes last."""
    if len(keys[0]) <= _FEW:
        return keys[0].argsort(kind="stable") if len(keys) == 1 else np.lexsort(keys[::-1])
    order = _by_one_key(keys[-1])
    for key in keys[-2::-1]:
        order = order[_by_one_key(key[order])]
    return order


def _by_one_key(x: Floats) -> Ints:
    """The vectorised sort, which is several times as fast, and then each tie put in order."""
    if (gaps := np.isnan(x)).any():
        known = np.flatnonzero(~gaps)
        return np.append(known[_by_one_key(x[known])], np.flatnonzero(gaps))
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
