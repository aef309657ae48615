"""The fast route to the triangular factor: cross-products and Cholesky, where that is safe."""

import numpy as np
from scipy.linalg import lapack

from rlike.arrays import Floats
from rlike.numerics.factor import Factor, invert, triangularise
from rlike.numerics.model_matrix import Group, ModelMatrix, multiplied

#: Standard errors and hat values err by about 1e-16 times the largest variance inflation.
MAX_INFLATION = 1e5
#: Residuals err by about 1e-16 times the root of (inflation * total / residual sum of squares).
_MAX_RESIDUAL_GROWTH = 1e10
#: Squares below this have begun to underflow.
_SMALLEST_SQUARE = 1e-280
#: A level with less than this share of the weight would make a poor baseline.
_RARE = 1e-4


def cross_products(
    matrix: ModelMatrix, weights: Floats | None, shift: Floats | None, y: Floats
) -> tuple[Floats, Floats]:
    """X'WX and X'WY, for `y` with one column a response (or none) and weights of at least 0."""
    _, positions, wide = matrix.split
    n_narrow, n_responses = len(positions), y.shape[1]
    narrow, narrow_y = np.zeros((n_narrow, n_narrow)), np.zeros((n_narrow, n_responses))
    sums = [np.zeros((n_narrow + n_responses + 1, len(group.coding))) for group in wide]
    for rows, block in matrix.narrow_blocks(shift):
        responses, root = y[rows], None
        if weights is not None:
            root = np.sqrt(weights[rows])
            block *= root
            responses = responses * root[:, None]
        narrow += block @ block.T
        narrow_y += block @ responses
        for group, total in zip(wide, sums, strict=True):
            _add_cell_sums(total, group, rows, root, [*block, *responses.T])
    if not wide:
        return narrow, narrow_y
    from scipy.sparse import csr_array

    gram, moments = np.empty((matrix.n_columns,) * 2), np.empty((matrix.n_columns, n_responses))
    gram[np.ix_(positions, positions)], moments[positions] = narrow, narrow_y
    decoders = [csr_array(group.coding.T) for group in wide]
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
    return gram, moments


def _add_cell_sums(
    total: Floats, group: Group, rows: slice, root: Floats | None, lines: list[Floats]
) -> None:
    """Add each line's products with the group's cells, then the cells' own squares."""
    cells, n_cells = group.cells[rows], len(group.coding)
    scale = root
    if group.numbers:
        scale = np.multiply(multiplied(group.numbers, rows), 1.0 if root is None else root)
    for sums, line in zip(total, lines, strict=False):
        sums += np.bincount(cells, line if scale is None else line * scale, n_cells)
    total[-1] += np.bincount(cells, None if scale is None else scale * scale, n_cells)


def _cross_table(first: Group, second: Group, weights: Floats | None) -> Floats:
    numbers = first.numbers + second.numbers + (() if weights is None else (weights,))
    scale = np.asarray(multiplied(numbers, slice(None))) if numbers else None
    shape = len(first.coding), len(second.coding)
    pairs = first.cells * shape[1]
    pairs += second.cells
    return np.bincount(pairs, scale, shape[0] * shape[1]).reshape(shape).astype(float)


def cholesky_factor(
    matrix: ModelMatrix, weights: Floats | None, shift: Floats, y: Floats
) -> Factor | None:
    """The factor of the shifted columns, or None if this route would lose too many digits."""
    rebased, change = _with_common_baselines(matrix, weights)
    gram, moments = cross_products(rebased, weights, shift, y)
    squares = gram.diagonal()
    live = np.ones(matrix.n_columns, dtype=bool)
    for group in rebased.groups:
        if not group.numbers:  # An empty cell is exactly zero, and no sign of ill-conditioning.
            live[group.positions] = squares[group.positions] != 0
    if not live.all():
        gram, moments, squares = gram[np.ix_(live, live)], moments[live], squares[live]
    if not live.any() or not squares.min() > _SMALLEST_SQUARE:
        return None
    upper, failed = lapack.dpotrf(gram.T, overwrite_a=False)
    if failed:
        return None
    inverse = invert(upper)
    inflation = (squares * np.einsum("ij,ij->i", inverse, inverse)).max()
    effects = inverse.T @ moments
    total = np.einsum("ij,ij->j", y, y if weights is None else y * weights[:, None])
    unexplained = total - np.einsum("ij,ij->j", effects, effects)
    is_accurate = inflation * total <= _MAX_RESIDUAL_GROWTH * unexplained
    if not (inflation <= MAX_INFLATION and is_accurate.all()):
        return None
    triangle = upper
    if not live.all():
        triangle = np.zeros((len(upper), matrix.n_columns))
        triangle[:, live] = upper
    if change is None:
        return Factor(triangle, effects)
    return triangularise(triangle @ change, effects)


def _with_common_baselines(
    matrix: ModelMatrix, weights: Floats | None
) -> tuple[ModelMatrix, Floats | None]:
    """B and M with X = BM, where B codes factors with a rare level against their commonest.

    A rare baseline makes the other dummies nearly sum to the intercept, which inflates
    variances without the data being ill-conditioned.
    """
    groups, change = [], None
    for group in matrix.groups:
        n_cells = len(group.coding)
        if matrix.intercept and not group.numbers and len(group.positions) == n_cells - 1:
            shares = np.bincount(group.cells, weights, n_cells)
            if shares.min() < _RARE * shares.sum():
                common = shares.argmax()
                change = np.eye(matrix.n_columns) if change is None else change
                change[0, group.positions] = group.coding[common]
                others = np.delete(group.coding - group.coding[common], common, axis=0)
                change[np.ix_(group.positions, group.positions)] = others
                group = group._replace(coding=np.delete(np.eye(n_cells), common, axis=1))
        groups.append(group)
    if change is None:
        return matrix, None
    return ModelMatrix(matrix.n_rows, matrix.columns, groups, matrix.intercept), change
