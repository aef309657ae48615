"""The fast route to the triangular factor: cross-products and Cholesky, where that is safe."""

from contextlib import suppress

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.numerics.factor import Factor, invert, triangularise
from rlike.numerics.model_matrix import Group, ModelMatrix, multiplied

#: Standard errors and hat values err by about 1e-16 times the largest variance inflation.
MAX_INFLATION = 1e5
#: Residuals err by about 1e-16 times the root of (inflation * total / residual sum of squares).
_MAX_RESIDUAL_GROWTH = 1e10
#: A column with less than this share of its square left is checked for being aliased.
_SEEMS_ALIASED = 1e-9
_SMALL_PRODUCT = 1_000_000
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
        narrow += _gram(block)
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


def _gram(block: Floats) -> Floats:
    """`block @ block.T`.

    OpenBLAS has a kernel for small products of two arrays that is twice as fast as its symmetric
    one, and starts no threads.
    """
    step = _SMALL_PRODUCT // max(len(block), 1) ** 2
    if step < 512:
        return block @ block.T
    other, total = block.copy(), np.zeros((len(block), len(block)))
    for start in range(0, block.shape[1], step):
        total += block[:, start : start + step] @ other[:, start : start + step].T
    return total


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
    matrix: ModelMatrix, weights: Floats | None, shift: Floats, y: Floats, tol: float
) -> Factor | None:
    """The factor of the shifted columns, or None if this route would lose too many digits."""
    rebased, change = _with_common_baselines(matrix, weights)
    gram, moments = cross_products(rebased, weights, shift, y)
    squares = gram.diagonal()
    kept, triangle = _cholesky(gram)
    if not (len(kept) and squares[kept].min() > _SMALLEST_SQUARE):
        return None
    inverse = invert(triangle if len(kept) == len(gram) else triangle[:, kept])
    inflation = (squares[kept] * np.einsum("ij,ij->i", inverse, inverse)).max()
    effects = inverse.T @ moments[kept]
    total = np.einsum("ij,ij->j", y, y if weights is None else y * weights[:, None])
    unexplained = total - np.einsum("ij,ij->j", effects, effects)
    is_accurate = inflation * total <= _MAX_RESIDUAL_GROWTH * unexplained
    if not (inflation <= MAX_INFLATION and is_accurate.all()):
        return None
    if len(kept) < len(gram):
        relations = np.delete(np.eye(len(gram)), kept, axis=1)
        relations[kept] = -inverse @ np.delete(triangle, kept, axis=1)
        lengths = np.sqrt(np.delete(squares, kept))
        if not _hold(relations, lengths, rebased, weights, shift, tol):
            return None
    if change is None:
        return Factor(triangle, effects)
    return triangularise(triangle @ change, effects)


def _cholesky(gram: Floats) -> tuple[Ints, Floats]:
    """The columns that add something to those before them, and a row of the factor for each."""
    least = _SEEMS_ALIASED * gram.diagonal()
    # NumPy's, since SciPy's BLAS threads would fight those that made the cross-products.
    with suppress(np.linalg.LinAlgError):
        triangle = np.linalg.cholesky(gram).T
        if (triangle.diagonal() ** 2 > least).all():
            return np.arange(len(gram)), triangle
    triangle, kept = np.zeros_like(gram), list[int]()
    for j in range(len(gram)):
        above = triangle[: len(kept), j:]
        row = gram[j, j:] - above[:, 0] @ above
        if row[0] > least[j]:
            triangle[len(kept), j:] = row / np.sqrt(row[0])
            kept.append(j)
    return np.array(kept, dtype=int), triangle[: len(kept)]


def _hold(
    relations: Floats,
    lengths: Floats,
    matrix: ModelMatrix,
    weights: Floats | None,
    shift: Floats,
    tol: float,
) -> bool:
    """Whether X times each relation is well under `tol` of the length of its aliased column.

    Cross-products have too few digits to say, so this asks the rows. Four random mixtures of the
    relations stand for them all.
    """
    if not np.isfinite(lengths).all():
        return False
    mixtures = np.random.default_rng(0).normal(size=(len(lengths), 4))
    # A column whose square underflowed is magnified, to tell it from one of zeros.
    mixtures /= np.where(lengths**2 > _SMALLEST_SQUARE, lengths, _SMALLEST_SQUARE)[:, None]
    left = np.square(matrix.times(relations @ mixtures, shift))
    sizes = left.sum(axis=0) if weights is None else weights @ left
    return bool((sizes < (tol / 10) ** 2).all())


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
