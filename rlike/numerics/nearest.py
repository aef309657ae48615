"""The votes of each point's nearest neighbours."""

from bisect import bisect_right

import numpy as np

from rlike.arrays import Floats, Ints

#: In R's output, a squared distance this close to the kth can count as equal to it.
_NEARLY = 1 + 1e-4


def neighbours_votes(train: Floats, classes: Ints, n_classes: int, test: Floats, k: int) -> Floats:
    """For each row of `test`, how many of its k nearest rows, ties included, are of each class."""
    from scipy.spatial import KDTree

    distances, rows = map(np.asarray, KDTree(train, balanced_tree=False).query(test, k + 1))
    cells = classes[rows[:, :k]] + n_classes * np.arange(len(test))[:, None]
    votes = np.bincount(cells.ravel(), minlength=len(test) * n_classes).reshape(-1, n_classes)
    columns = np.ascontiguousarray(train.T)
    for i in np.flatnonzero(distances[:, k] <= distances[:, k - 1] * _NEARLY):
        # Which distances are equal depends on the order of this sum, which is R's.
        squares = np.square(columns - test[i, :, None]).sum(axis=0)
        votes[i] = np.bincount(classes[_voters(squares, k)], minlength=n_classes)
    return votes.astype(float)


def _voters(squares: Floats, k: int) -> Ints:
    """The rows that vote, where others are about as near as the kth.

    Exact ties always vote. R's output shows that near ties vote only if they fit in a list of the
    nearest rows so far, which has k - 1 spare places and gains one whenever an exact tie needs it.
    """
    kth = np.partition(squares, k - 1)[k - 1]
    close = np.flatnonzero(squares <= kth * _NEARLY)
    if squares[close].max() == kth:
        return close
    nearest: list[float] = []
    rows: list[int] = []
    places, reach, start = 2 * k - 1, np.inf, 0
    while start < len(squares):  # Ever longer stretches, since ever fewer rows are within reach.
        stretch = start + np.flatnonzero(squares[start : 2 * start + k] <= reach)
        for row, square in zip(stretch.tolist(), squares[stretch].tolist(), strict=True):
            if square <= reach:
                rows.insert(at := bisect_right(nearest, square), row)
                nearest.insert(at, square)
                places += len(nearest) > places and nearest[places] <= nearest[k - 1]
                del nearest[places:], rows[places:]
                reach = nearest[k - 1] * _NEARLY if len(nearest) >= k else reach
        start = 2 * start + k
    return np.array(rows[: bisect_right(nearest, reach)])
