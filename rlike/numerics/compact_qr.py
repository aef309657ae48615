"""The whole QR decomposition in R's layout, for those who ask for `fit.qr` or `fit.effects`."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.numerics.factor import column_norms, drop_aliased, triangularise
from rlike.numerics.model_matrix import ModelMatrix


@dataclass(frozen=True, eq=False)
class Decomposition:
    """R's `qr` object: R on and above the diagonal of `qr`, and the reflectors below it."""

    qr: Floats
    qraux: Floats
    #: The columns in the order of `qr`, counted from 1. Aliased ones come last.
    pivot: Ints
    rank: int
    row_names: Any = None
    #: In the order of the matrix, and not of `pivot`.
    column_names: tuple[str, ...] | None = None

    def qty(self, y: Floats) -> Floats:
        """R's `qr.qty`: Q'y."""
        return self._reflected(y, 1)

    def qy(self, y: Floats) -> Floats:
        """R's `qr.qy`: Qy."""
        return self._reflected(y, -1)

    def _reflected(self, y: Floats, direction: int) -> Floats:
        rotated = np.array(y, dtype=float)
        for j in range(min(self.rank, len(rotated) - 1))[::direction]:
            reflector = np.append(self.qraux[j], self.qr[j + 1 :, j])
            rotated[j:] -= np.multiply.outer(reflector, reflector @ rotated[j:] / reflector[0])
        return rotated


def decompose(matrix: ModelMatrix, weights: Floats | None, kept: Ints) -> Decomposition:
    """Decompose sqrt(W) X, with the `kept` columns first."""
    return decompose_columns((matrix.block() * (1 if weights is None else weights**0.5)).T, kept)


def independent_columns(cells: Floats, tol: float) -> Ints:
    """Those that the earlier ones leave more than `tol` of their length unexplained."""
    if not cells.size:
        return np.arange(0)
    factor = triangularise(np.array(cells, float, order="F"))
    return drop_aliased(factor, column_norms(factor.triangle), tol)[0]


def decompose_columns(cells: Floats, kept: Ints) -> Decomposition:
    """Decompose a matrix, with the `kept` columns first."""
    order = np.append(kept, np.delete(np.arange(cells.shape[1]), kept))
    packed, scales = np.linalg.qr(cells[:, order], mode="raw")
    for j, scale in enumerate(scales):
        if scale == 0 and j + 1 < len(cells):
            # LAPACK leaves a finished column alone, where R reflects it all the same.
            scales[j] = 2
            packed[j:, j] *= -1
        packed[j, j + 1 :] *= scales[j]
    return Decomposition(packed.T, scales, order + 1, len(kept))
