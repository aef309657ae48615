"""Cross-products of a model matrix, with wide groups summed by cell and never expanded."""

from functools import reduce
from typing import NamedTuple

import numpy as np
import scipy
from scipy.linalg import blas

from rlike.arrays import Floats
from rlike.numerics.model_matrix import Blocks, ColumnGroup, ModelMatrix, multiplied

#: The most multiplications for which OpenBLAS takes its kernel for small products.
_SMALL_PRODUCT = 1_000_000
_STRIP_HEIGHT, _MOST_IN_STRIPS = 8, 24


class Responses(NamedTuple):
    """A column for each response, and what to take from each as its rows are read."""

    values: Floats
    shift: Floats | float = 0.0

    def shifted(self, rows: slice) -> Floats:
        """Some rows, as a new array."""
        return self.values[rows] - self.shift


class CrossProducts(NamedTuple):
    """X'WX, X'WY and the diagonal of Y'WY."""

    gram: Floats
    moments: Floats
    response_squares: Floats


def cross_products(
    matrix: ModelMatrix,
    weights: Floats | None,
    shift: Floats | None,
    y: Responses | None = None,
    divisor: Floats | None = None,
) -> CrossProducts:
    """The sums over the rows, for weights of at least 0.

    The narrow columns are first divided, from the right, by the upper triangle `divisor`.
    """
    _, positions, wide = matrix.split
    columns, shift = matrix.narrowed(shift)
    y = y or Responses(np.empty((matrix.n_rows, 0)))
    n_narrow, n_responses = len(positions), y.values.shape[1]

    def of_part(blocks: Blocks) -> list[Floats]:
        narrow, narrow_y = np.zeros((n_narrow, n_narrow)), np.zeros((n_narrow, n_responses))
        squares = np.zeros(n_responses)
        sums = [np.zeros((n_narrow + n_responses + 1, len(group.coding))) for group in wide]
        for rows, block in blocks:
            responses, root = y.shifted(rows), None
            if divisor is not None:
                block = blas.dtrsm(1.0, divisor, block.T, side=1, overwrite_b=True).T
            if weights is not None:
                root = np.sqrt(weights[rows])
                block *= root
                responses *= root[:, None]
            _add_upper_gram(narrow, block)
            narrow_y += block.dot(responses)
            squares += np.einsum("ij,ij->j", responses, responses)
            for group, total in zip(wide, sums, strict=True):
                _add_cell_sums(total, group, rows, root, [*block, *responses.T])
        return [narrow, narrow_y, squares, *sums]

    by_part = zip(*columns.in_parts(of_part, shift), strict=True)
    narrow, narrow_y, squares, *sums = (reduce(np.add, totals) for totals in by_part)
    narrow = np.where(np.tri(n_narrow, dtype=bool), narrow.T, narrow)
    if not wide:
        return CrossProducts(narrow, narrow_y, squares)
    gram, moments = np.empty((matrix.n_columns,) * 2), np.empty((matrix.n_columns, n_responses))
    gram[np.ix_(positions, positions)], moments[positions] = narrow, narrow_y
    decoders = [scipy.sparse.csr_array(group.coding.T) for group in wide]
    for i, (group, decoder, total) in enumerate(zip(wide, decoders, sums, strict=True)):
        moments[group.positions] = decoder @ total[n_narrow:-1].T
        partners = [
            (positions, total[:n_narrow].T),
            (group.positions, total[-1][:, None] * group.coding),
            *(
                (other.positions, (other_decoder @ _cross_table(other, group, weights)).T)
                for other, other_decoder in zip(wide[:i], decoders, strict=False)
            ),
        ]
        for partner, by_cell in partners:
            products = decoder @ by_cell
            gram[np.ix_(group.positions, partner)] = products
            gram[np.ix_(partner, group.positions)] = products.T
    return CrossProducts(gram, moments, squares)


def _add_upper_gram(total: Floats, block: Floats) -> None:
    """Add `block @ block.T` on and above the diagonal. What lies below is not to be read.

    With AVX-512, OpenBLAS has a kernel for small products that is three times as fast as its
    symmetric one. NumPy uses it only if the two sides differ, so each strip meets one row more.
    A large fit gains 20 to 40% there. On older processors it loses a tenth, and more if wider.
    `dot` lets other threads run, which `@` does not when its result is small.
    """
    if not 1 < len(block) <= _MOST_IN_STRIPS:
        total += block.dot(block.T)
        return
    height = min(_STRIP_HEIGHT, (len(block) + 1) // 2, _SMALL_PRODUCT // block.size)
    for top in range(0, len(block), height):
        strip, first = slice(top, top + height), max(top - 1, 0)
        total[strip, first:] += block[strip].dot(block[first:].T)


def _add_cell_sums(
    total: Floats, group: ColumnGroup, rows: slice, root: Floats | None, lines: list[Floats]
) -> None:
    """Add each line's products with the group's cells, then the cells' own squares."""
    cells, n_cells = group.cells[rows], len(group.coding)
    scale = root
    if group.numbers:
        scale = np.multiply(multiplied(group.numbers, rows), 1.0 if root is None else root)
    for sums, line in zip(total, lines, strict=False):
        sums += np.bincount(cells, line if scale is None else line * scale, n_cells)
    total[-1] += np.bincount(cells, None if scale is None else scale * scale, n_cells)


def _cross_table(first: ColumnGroup, second: ColumnGroup, weights: Floats | None) -> Floats:
    numbers = first.numbers + second.numbers + (() if weights is None else (weights,))
    scale = np.asarray(multiplied(numbers, slice(None))) if numbers else None
    shape = len(first.coding), len(second.coding)
    pairs = first.cells * shape[1]
    pairs += second.cells
    return np.bincount(pairs, scale, shape[0] * shape[1]).reshape(shape).astype(float)
