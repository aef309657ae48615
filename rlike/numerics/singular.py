"""The principal axes of a tall matrix, and the means that it is centred on."""

import numpy as np

from rlike.arrays import Floats


def right_singular(x: Floats) -> tuple[Floats, Floats]:
    """The singular values, and the right singular vectors as rows, with the signs that R has.

    LAPACK itself starts from the triangular factor of so tall a matrix, so the signs are the same.
    """
    is_tall = len(x) >= 2 * x.shape[1]
    _, sizes, axes = np.linalg.svd(np.linalg.qr(x, "r") if is_tall else x, full_matrices=False)
    return sizes, axes


def reduced(x: Floats, means: Floats, y: Floats) -> tuple[Floats, Floats]:
    """A few rows that have the same sums of squares and products as x - means and y."""
    factor = np.asarray(np.linalg.qr(np.vstack([x.T - means[:, None], y]).T, "r"))
    return factor[:, :-1], factor[:, -1]


def refined_means(x: Floats) -> Floats:
    """The mean of each column, by two passes, so that a constant column centres to exact zeros."""
    rough = x.mean(axis=0)
    means: Floats = rough + (x - rough).mean(axis=0)
    return means
