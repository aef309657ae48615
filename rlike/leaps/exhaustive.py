"""The exhaustive search.

It is the branch and bound of Furnival and Wilson (1974), on their tree of deletions, with the
variables of each node sorted as in Hofmann, Gatu and Kontoghiorghes (2007). Where the variables
matter about equally, few branches are cut, and it is quicker to try every subset by additions.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

import numpy as np

from rlike.arrays import Bools, Floats, Ints
from rlike.leaps.search import (
    FreeColumns,
    Leaders,
    after_dropping,
    backward,
    drop_losses,
    forward,
    leading,
)
from rlike.numerics.factor import invert, triangularise

#: Nodes are expanded together once they hold this many numbers, which bounds the memory.
_BATCH_CELLS = 2**18
#: An aliased column is given this much of a direction of its own, so that there is an inverse.
_NUDGE = 1e-6


class _Deletions(NamedTuple):
    """Subsets with one number of free variables, which are those that may yet be dropped."""

    members: Bools
    scores: Floats
    free: Ints
    #: The row of the inverse factor for each free variable.
    rows: Floats


class _Additions(NamedTuple):
    """Subsets of one size that end in the same variable. Those after it may yet be added."""

    members: Ints
    #: The cross-products of those variables and the response, less their fit to the members.
    products: Floats


Nodes = TypeVar("Nodes", _Deletions, _Additions)


def exhaustive(problem: FreeColumns, leaders: Leaders) -> None:
    """Search every subset, but for the branches that cannot hold a leader."""
    forward(problem, leaders)  # Good leaders from the start cut off most of the tree.
    backward(problem, leaders)
    rows, effects = _inverse(problem)
    count, total = len(rows), problem.y @ problem.y
    # The error of a score from cross-products, which must be small beside a typical leader's.
    slack, typical = 1e-14 * np.linalg.cond(rows) ** 2 * total, min(leaders.largest, count // 2)
    # A number in the tree of deletions costs about as much as a subset in that of additions.
    budget = _BATCH_CELLS + sum(math.comb(count, size) for size in range(leaders.largest + 1))
    root = _Deletions(np.ones((1, count), bool), np.zeros(1), np.arange(count)[None], rows[None])
    for cells in _walk(root, lambda nodes: _expanded(nodes, effects, leaders)):
        if (budget := budget - cells) < 0 and slack < 1e-4 * min(leaders.bounds[typical], total):
            _try_all(problem, leaders, slack)
            return


def _walk(root: Nodes, expand: Callable[[Nodes], Iterable[Nodes]]) -> Iterator[int]:
    """Expand a tree, many nodes of one shape at a time, and give the size of each batch."""

    def shape(nodes: Nodes) -> tuple[int, int]:
        return nodes[-1].shape[1], nodes[0].shape[1]

    waiting, cells = defaultdict(list, {shape(root): [root]}), defaultdict[Any, int](int)
    while waiting:
        full = [key for key in waiting if cells[key] > _BATCH_CELLS]
        key = min(full) if full else max(waiting)
        yield cells.pop(key)
        for children in expand(
            type(root)(*map(np.concatenate, zip(*waiting.pop(key), strict=True)))
        ):
            waiting[shape(children)].append(children)
            cells[shape(children)] += children[-1].size


def _try_all(problem: FreeColumns, leaders: Leaders, slack: float) -> None:
    """Score each subset by cross-products, and again by the factor if within `slack` of a lead."""
    columns, count = np.column_stack(problem[:2]), problem.x.shape[1]

    def expanded(nodes: _Additions) -> Iterator[_Additions]:
        members, products = nodes
        size, first = members.shape[1] + 1, count + 1 - products.shape[1]
        cells = products.transpose(1, 2, 0).copy()  # NumPy is quickest along a long last axis.
        squares = np.einsum("iin->in", cells)
        offer(members, [], first, squares[-1] - np.square(cells[-1, :-1]) / squares[:-1])
        for j in range(count - first - 1 if size < leaders.largest else 0):
            row, ratios = cells[j, j + 1 :], cells[j, j + 1 :] / cells[j, j]
            if size + 1 < leaders.largest:
                rest = cells[j + 1 :, j + 1 :] - ratios[:, None] * row
                added = np.column_stack([members, np.full(len(members), first + j)])
                yield _Additions(added, rest.transpose(2, 0, 1))
            else:  # The last addition needs only the diagonal and the response's row.
                left, moments = (
                    squares[j + 1 :] - ratios * row,
                    cells[-1, j + 1 :] - ratios[-1] * row,
                )
                offer(members, [first + j], first + j + 1, left[-1] - moments[:-1] ** 2 / left[:-1])

    def offer(members: Ints, more: list[int], first: int, scores: Floats) -> None:
        size = members.shape[1] + len(more) + 1
        if scores.min() < leaders.bounds[size] + slack:
            for j, node in np.argwhere(scores < leaders.bounds[size] + slack).tolist():
                if scores[j, node] < leaders.bounds[size] + slack:
                    leading(problem, leaders, [np.array([*members[node], *more, first + j])])

    for _ in _walk(_Additions(np.empty((1, 0), int), (columns.T @ columns)[None]), expanded):
        pass


def _inverse(problem: FreeColumns) -> tuple[Floats, Floats]:
    """The rows of the inverse of the factor, and the effects that go with them."""
    count = problem.x.shape[1]
    nudges = _NUDGE * np.delete(np.eye(count, count + 1), problem.kept, axis=0)
    triangle, effects = triangularise(np.vstack([np.column_stack(problem[:2]), nudges]), 1)
    return invert(triangle), effects[:, 0]


def _expanded(nodes: _Deletions, effects: Floats, leaders: Leaders) -> Iterable[_Deletions]:
    """Offer each node's children, and give those whose own descendants may be leaders.

    Child j lacks the j-th free variable and keeps those before it for good. With the most useful
    first, the largest branches have the worst scores.
    """
    losses, n_free = drop_losses(nodes.rows, effects), nodes.free.shape[1]
    order = np.argsort(-losses, axis=1)
    free = np.take_along_axis(nodes.free, order, axis=1)
    losses = np.take_along_axis(losses, order, axis=1)
    scores = nodes.scores[:, None] + losses
    sizes = nodes.members.sum(axis=1)
    for i, j in np.argwhere(scores < leaders.bounds[sizes - 1, None]).tolist():
        held = np.flatnonzero(nodes.members[i])
        leaders.offer(held[held != free[i, j]].tolist(), scores[i, j])
    # Below child j lie the sizes from that of the fixed variables, plus j, to two under the node's.
    bounds = leaders.bounds[(sizes - n_free)[:, None] + np.arange(n_free - 1)]
    room = bounds - nodes.scores[:, None]
    # To reach each size takes child j's loss, and at least that of the least useful of the rest.
    least = np.cumsum(losses[:, :0:-1], axis=1)[:, ::-1]
    most = np.minimum(room, room * _overlap(nodes.rows)[:, None] - least)
    is_open = losses[:, :-1] < np.maximum.accumulate(most[:, ::-1], axis=1)[:, ::-1]
    for j in np.flatnonzero(is_open.any(axis=0)).tolist():
        parents = np.flatnonzero(is_open[:, j])
        rows, members = nodes.rows[parents[:, None], order[parents, j:]], nodes.members[parents]
        members[np.arange(len(parents)), free[parents, j]] = False
        rest = after_dropping(rows[:, 0], rows[:, 1:])
        yield _Deletions(members, scores[parents, j], free[parents, j + 1 :], rest)


def _overlap(rows: Floats) -> Floats:
    """For each node, a bound on the sum of some variables' losses over their joint loss.

    That is the largest eigenvalue of their estimates' correlations, which a norm bounds cheaply.
    """
    units = rows / np.sqrt(np.einsum("nij,nij->ni", rows, rows))[:, :, None]
    apart = units @ units.swapaxes(1, 2) - np.eye(rows.shape[1])
    squared = apart @ apart
    bound: Floats = 1 + np.einsum("nij,nij->n", squared, squared) ** 0.25
    return bound
