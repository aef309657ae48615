"""Where each variate starts, when each uses a number of uniforms that only it can tell."""

import numpy as np

from rlike.arrays import Ints

_DOUBLINGS = 4


def walk(steps: Ints) -> Ints:
    """The places reached from 0 by moving `steps[i]` on from each, up to the first outside."""
    end = len(steps)
    following = np.arange(end + int(steps.max(initial=1)))
    following[:end] += steps
    # Python visits only every sixteenth place, and arrays fill in those between.
    leap = following
    for _ in range(_DOUBLINGS):
        leap = leap.take(leap)
    place, landings, leap_from = 0, [0], leap.data
    while place < end:
        landings.append(place := leap_from[place])
    rows = [np.array(landings)]
    for _ in range(2**_DOUBLINGS - 1):
        rows.append(following.take(rows[-1]))
    places = np.array(rows).ravel(order="F")
    return places[: places.searchsorted(end) + 1]
