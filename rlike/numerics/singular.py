"""The singular value decomposition of a tall matrix, where only its small half is wanted."""

import numpy as np

from rlike.arrays import Floats


def right_singular(x: Floats) -> tuple[Floats, Floats]:
    """The singular values, and the right singular vectors as rows, with the signs that R has.

    LAPACK itself starts from the triangular factor of so tall a matrix, so the signs are the same.
    """
    is_tall = len(x) >= 2 * x.shape[1]
    _, sizes, axes = np.linalg.svd(np.linalg.qr(x, "r") if is_tall else x, full_matrices=False)
    return sizes, axes
