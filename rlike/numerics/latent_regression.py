"""Regression on the first few of some orthogonal combinations of the predictors."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from rlike.arrays import Floats
from rlike.errors import RlikeError
from rlike.numerics.singular import reduced, refined_means

#: From centred x and y, and a number of components, to a column of weights for each.
Directions: TypeAlias = Callable[[Floats, Floats, int], Floats]


class LatentFit(NamedTuple):
    """Fits with 1, 2, ... components. The means and coefficients are those of x / scales."""

    scales: Floats
    x_means: Floats
    y_mean: float
    coefficients: Floats
    #: The sum of squares of x that each component accounts for, and the total.
    explained: Floats
    total: float

    def predicted(self, x: Floats) -> Floats:
        """A column for each number of components."""
        values: Floats = (x / self.scales - self.x_means) @ self.coefficients + self.y_mean
        return values


def principal_directions(x: Floats, y: Floats, count: int) -> Floats:
    """Those of greatest variance."""
    axes: Floats = np.linalg.svd(x, full_matrices=False)[2][:count].T
    return axes


def covarying_directions(x: Floats, y: Floats, count: int) -> Floats:
    """Those of partial least squares: each covaries most with what the earlier ones leave of y."""
    directions, scores = np.zeros((x.shape[1], count)), np.zeros((len(x), count))
    for j in range(count):
        direction = x.T @ (y - scores @ (y @ scores))
        for _ in range(2):  # A second pass removes what rounding left of the earlier components.
            direction -= directions @ (x @ direction @ scores)
        directions[:, j] = direction / np.linalg.norm(x @ direction)
        scores[:, j] = x @ directions[:, j]
    return directions


def fit_latent(x: Floats, y: Floats, count: int, choose: Directions, scales_x: bool) -> LatentFit:
    """All the work is done on the small triangular factor of the centred columns."""
    means, y_mean = refined_means(x), float(y.mean())
    small, target = reduced(x, means, y - y_mean)
    scales = (
        np.linalg.norm(small, axis=0) / np.sqrt(len(y) - 1) if scales_x else np.ones(len(means))
    )
    if not np.isfinite(small := small / scales).all():
        raise RlikeError("a predictor is constant in the rows of a fit, so it cannot be scaled")
    directions = choose(small, target, count)
    scores = small @ directions
    squares = np.square(scores).sum(axis=0)
    coefficients = np.cumsum(directions * (target @ scores / squares), axis=1)
    explained = np.square(small.T @ scores).sum(axis=0) / squares
    return LatentFit(
        scales, means / scales, y_mean, coefficients, explained, np.square(small).sum()
    )
