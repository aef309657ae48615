"""Robust locally weighted regression (Cleveland 1979), with the conventions of R's `lowess`.

A line is fitted at each of a few anchors, about `delta` apart, and the rest is interpolated.
Between the points where some anchor's window starts, flattens or ends, every tricube weight is
one polynomial in x. A long run of points can therefore be replaced, exactly, by a dozen nodes,
and the work is one pass over the data for each iteration, however many anchors there are.
"""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.numerics.quantiles import median

# Tricube and biweight are taken as 1 within this share of their reach, and as 0 beyond that one.
_NEAR, _FAR = 0.001, 0.999
# The tricube has degree 9, and a local line needs its products with x and x^2.
_NODES = 12
_ANCHORS_AT_ONCE = 256
_CACHED_POINTS = 8192


def smooth_sorted(x: Floats, y: Floats, span: float, iterations: int, delta: float) -> Floats:
    """The smoothed value at each of the finite, ascending `x`."""
    if len(x) < 2:
        return y.copy()
    anchors = anchors_of(x, delta)
    centres = x[anchors]
    # Bisecting R's output shows a further neighbour from 1e-7 short of a whole number.
    reach = _reach(x, centres, neighbours=max(2, min(len(x), int(span * len(x) + 1e-7))))
    batches = [slice(i, i + _ANCHORS_AT_ONCE) for i in range(0, len(anchors), _ANCHORS_AT_ONCE)]

    def windows() -> Iterable[_Windows]:
        return (_Windows(x, anchors[batch], reach[batch]) for batch in batches)

    kept = list(windows()) if len(batches) == 1 else None
    robustness, rounding = np.ones(len(x)), 1e-14 * float(max(y.max(), -y.min()))
    for remaining in range(iterations, -1, -1):
        at_anchors = np.concatenate([each.fit(y, robustness) for each in kept or windows()])
        fitted: Floats = np.interp(x, centres, at_anchors)
        if not remaining or not _reweigh(robustness, y, fitted, rounding):
            break
    return fitted


def anchors_of(x: Floats, delta: float) -> Ints:
    """Each anchor is the last point within `delta` of the one before, or else the next new x."""
    anchors, places = [0], x.data
    here, end = places[0], places[-1]
    while here < end:
        anchor = bisect_right(places, here + delta, anchors[-1]) - 1
        anchors.append(anchor + (places[anchor] == here))
        here = places[anchors[-1]]
    return np.array(anchors)


def _reach(x: Floats, centres: Floats, neighbours: int) -> Floats:
    """The distance from each centre to the farthest of its nearest neighbours."""
    firsts, lasts = x[: len(x) - neighbours + 1], x[neighbours - 1 :]
    balanced = np.searchsorted(firsts / 2 + lasts / 2, centres)
    either_side = np.array([np.maximum(balanced - 1, 0), np.minimum(balanced, len(firsts) - 1)])
    reach = np.maximum(centres - firsts[either_side], lasts[either_side] - centres)
    nearer: Floats = np.minimum(reach[0], reach[1])
    return nearer


def _reweigh(robustness: Floats, y: Floats, fitted: Floats, rounding: float) -> bool:
    """Set Tukey's biweights in place. False if the residuals' median is as good as zero."""
    size = np.abs(np.subtract(y, fitted, out=robustness), out=robustness)
    cutoff = 6 * median(size)
    # Residuals that are all rounding error would give weights that follow the processor.
    is_rounding = cutoff <= 6 * rounding and size.max() <= rounding
    # Bisecting R's output shows that it stops reweighting at this share of the mean residual.
    if is_rounding or cutoff < 1e-7 * size.sum() / len(size):
        return False
    near, far = size <= _NEAR * cutoff, size > _FAR * cutoff
    size /= cutoff
    np.square(np.subtract(1, np.square(size, out=size), out=size), out=size)
    robustness[near], robustness[far] = 1, 0
    return True


class _Windows:
    """The tricube weights of some anchors, ready to be applied to any robustness weights."""

    def __init__(self, x: Floats, anchors: Ints, reach: Floats) -> None:
        centres, reach = x[anchors, None], reach[:, None]
        shares = np.array([_FAR, _NEAR])
        starts = np.searchsorted(x, centres - reach * shares, "left")
        ends = np.searchsorted(x, centres + reach * shares, "right")
        self.anchors, self.rows = anchors, slice(starts.min(), ends.max())
        points = x[self.rows]
        self.runs = None
        if len(points) > _NODES * (starts.size + ends.size):
            self.runs = _Runs(points, np.append(starts, ends) - self.rows.start)
        offset = self.runs.nodes_less(centres) if self.runs else points - centres
        distance = np.abs(offset)
        near, far = distance <= _NEAR * reach, distance > _FAR * reach
        # In units of the range of x, so that no square overflows.
        offset /= (x[-1] - x[0]) or 1
        np.minimum(distance, reach, out=distance)
        distance /= np.where(reach > 0, reach, 1)
        weight = 1 - distance * distance * distance
        self.kernels = np.empty((3, *weight.shape))
        np.multiply(weight * weight, weight, out=self.kernels[0])
        self.kernels[0][near], self.kernels[0][far] = 1, 0
        np.multiply(self.kernels[0], offset, out=self.kernels[1])
        np.multiply(self.kernels[1], offset, out=self.kernels[2])

    def fit(self, y: Floats, robustness: Floats) -> Floats:
        """The height of each local line, or the local mean where x has too little spread."""
        weights, heights = robustness[self.rows], y[self.rows]
        if self.runs:
            masses = self.runs.masses(weights, heights)
        else:
            masses = np.array([weights, weights * heights])
        # A small product for each anchor: one large one would wait on BLAS's threads.
        sums = (self.kernels.swapaxes(0, 1) @ masses.T).reshape(-1, 6).T
        has_weight = sums[0] > 0
        mean_y, mean_x, mean_xy, mean_xx = sums[1:5] / np.where(has_weight, sums[0], 1)
        variance = mean_xx - mean_x * mean_x
        slope = (mean_xy - mean_x * mean_y) / np.where(variance > _NEAR**2, variance, np.inf)
        return np.where(has_weight, mean_y - slope * mean_x, y[self.anchors])


@cache
def _quadrature() -> tuple[Floats, Floats]:
    """Chebyshev nodes, and the matrix that turns power sums into masses at those nodes."""
    nodes = np.cos(np.pi * (np.arange(_NODES) + 0.5) / _NODES)
    return nodes, np.linalg.inv(np.vander(nodes, increasing=True))


class _Runs:
    """Runs of points, each stood in for by nodes that give every polynomial the same sum."""

    def __init__(self, x: Floats, cuts: Ints) -> None:
        edges = np.union1d(cuts, np.arange(0, len(x), _CACHED_POINTS))
        self.edges: list[int] = edges.tolist()
        first, last, lengths = x[edges[:-1]], x[edges[1:] - 1], np.diff(edges)
        self.middle, self.radius = first / 2 + last / 2, last / 2 - first / 2
        self.local_x = x - np.repeat(self.middle, lengths)
        self.local_x /= np.repeat(np.where(self.radius > 0, self.radius, 1), lengths)

    def nodes_less(self, centres: Floats) -> Floats:
        spread = np.outer(self.radius, _quadrature()[0]).ravel()
        offset: Floats = np.repeat(self.middle, _NODES) - centres
        offset += spread
        return offset

    def masses(self, weights: Floats, y: Floats) -> Floats:
        """What each node carries of the weights, and of the weights times y."""
        power_sums = np.empty((len(self.middle), 2, _NODES))
        powers, loads = np.ones((_NODES, _CACHED_POINTS)), np.empty((2, _CACHED_POINTS))
        for run, (start, end) in enumerate(pairwise(self.edges)):
            at = start % _CACHED_POINTS
            if at == 0:
                rows = slice(start, start + _CACHED_POINTS)
                local_x = self.local_x[rows]
                size = len(local_x)
                for degree in range(1, _NODES):
                    np.multiply(powers[degree - 1, :size], local_x, out=powers[degree, :size])
                loads[0, :size] = weights[rows]
                np.multiply(weights[rows], y[rows], out=loads[1, :size])
            part = slice(at, at + end - start)
            np.matmul(loads[:, part], powers[:, part].T, out=power_sums[run])
        masses: Floats = power_sums.transpose(1, 0, 2) @ _quadrature()[1]
        return masses.reshape(2, -1)
