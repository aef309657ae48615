"""The whole QR decomposition in R's layout, for those who ask for `fit.qr` or `fit.effects`."""

from dataclasses import dataclass

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.numerics.model_matrix import ModelMatrix


@dataclass(frozen=True, eq=False)
class Decomposition:
    """R's `qr` object: R on and above the diagonal of `qr`, and the reflectors below it."""

    qr: Floats
    qraux: Floats
    #: The columns in the order of `qr`, counted from 1. Aliased ones come last.
    pivot: Ints
    rank: int

    def qty(self, y: Floats) -> Floats:
        """R's `qr.qty`: Q'y."""
        rotated = np.array(y, dtype=float)
        for j in range(min(self.rank, len(rotated) - 1)):
            reflector = np.append(self.qraux[j], self.qr[j + 1 :, j])
            rotated[j:] -= np.multiply.outer(reflector, reflector @ rotated[j:] / reflector[0])
        return rotated


def decompose(matrix: ModelMatrix, weights: Floats | None, kept: Ints) -> Decomposition:
    """Decompose sqrt(W) X, with the `kept` columns first."""
    order = np.append(kept, np.delete(np.arange(matrix.n_columns), kept))
    columns = matrix.block()[order] * (1 if weights is None else np.sqrt(weights))
    packed, scales = np.linalg.qr(columns.T, mode="raw")
    for j, scale in enumerate(scales):
        if scale == 0 and j + 1 < matrix.n_rows:
            # LAPACK leaves a finished column alone, where R reflects it all the same.
            scales[j] = 2
            packed[j:, j] *= -1
        packed[j, j + 1 :] *= scales[j]
    return Decomposition(packed.T, scales, order + 1, len(kept))
