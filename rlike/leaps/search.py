"""The best subsets so far of each size, and the stepwise searches for them."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.models.submodels import RANK_TOL
from rlike.numerics.factor import invert, triangularise

Subset: TypeAlias = tuple[int, ...]

#: Sums of squares that agree to this many decimals of the total tie, and the first found stays.
_DECIMALS = 11


class FreeColumns(NamedTuple):
    """Least squares on a small factor, with what is forced in taken out.

    Each column had length 1 before that. The `kept` ones are triangular, and span the others.
    """

    x: Floats
    y: Floats
    kept: Ints


class Leaders:
    """The best subsets so far of each size. Scores are sums of squares, less that of all."""

    def __init__(self, problem: FreeColumns, largest: int, count: int) -> None:
        self.largest, self._count = largest, count
        self._total = float(problem.y @ problem.y) or 1.0
        self._scores: list[dict[Subset, float]] = [{} for _ in range(largest + 1)]
        #: By size, the score that a subset must beat. None is wanted of the other sizes.
        self.bounds = np.full(problem.x.shape[1] + 1, -np.inf)
        self.bounds[1 : largest + 1] = np.inf

    def offer(self, members: Iterable[int], score: float) -> None:
        """Keep a subset if it is among the best."""
        subset = tuple(sorted(members))
        if not score < self.bounds[len(subset)]:
            return
        scores = self._scores[len(subset)]
        scores.setdefault(subset, round(score / self._total, _DECIMALS))
        if len(scores) > self._count:
            del scores[max(reversed(scores), key=scores.__getitem__)]
        if len(scores) == self._count:
            self.bounds[len(subset)] = (max(scores.values()) - 10.0**-_DECIMALS) * self._total

    def ranked(self) -> list[Subset]:
        """By size, and then from the best."""
        return [x for scores in self._scores for x in sorted(scores, key=scores.__getitem__)]


def leading(problem: FreeColumns, leaders: Leaders, orders: Iterable[Ints]) -> list[int]:
    """Offer the first variable of each order, the first two, and so on.

    Gives the sizes whose best subset that changes.
    """
    before = {len(subset): subset for subset in reversed(leaders.ranked())}
    for order in orders:
        order = order[: min(leaders.largest, len(problem.y))]
        triangle, effects = triangularise(np.column_stack([problem.x[:, order], problem.y]), 1)
        scores = problem.y @ problem.y - np.square(effects[:, 0]).cumsum()
        is_sound = np.logical_and.accumulate(np.abs(triangle.diagonal()) > RANK_TOL)
        for size, score in enumerate(scores[is_sound].tolist(), 1):
            leaders.offer(order[:size].tolist(), score)
    after = {len(subset): subset for subset in reversed(leaders.ranked())}
    return sorted(size for size in after if after[size] != before.get(size))


def forward(problem: FreeColumns, leaders: Leaders) -> list[Ints]:
    """Add the best variable at each step. Every one that is tried is a candidate.

    Gives the one order of the variables that it works in.
    """
    x, y, chosen = problem.x.copy(), problem.y.copy(), list[int]()
    while len(chosen) < leaders.largest:
        squares = np.square(x).sum(axis=0)
        usable = np.flatnonzero(squares > RANK_TOL**2)
        if not len(usable):
            break
        total = y @ y
        scores = total - np.square(y @ x[:, usable]) / squares[usable]
        for j, score in zip(usable.tolist(), scores.tolist(), strict=True):
            leaders.offer([*chosen, j], score)
        chosen.append(best := int(usable[(scores / total).round(_DECIMALS).argmin()]))
        unit = x[:, best] / np.sqrt(squares[best])
        x -= np.outer(unit, unit @ x)
        y -= unit * (unit @ y)
    return [np.arange(x.shape[1])]


def backward(problem: FreeColumns, leaders: Leaders) -> list[Ints]:
    """Drop the least useful variable at each step, starting from those that are not aliased.

    Gives the variables that are left at each step.
    """
    members, score, orders = problem.kept, 0.0, []
    rows = invert(problem.x[:, members])
    while len(members):
        leaders.offer(members.tolist(), score)
        orders.append(members)
        losses = drop_losses(rows, problem.y)
        worst = int(losses.argmin())
        score += losses[worst]
        rows = after_dropping(rows[None, worst], np.delete(rows, worst, axis=0)[None])[0]
        members = np.delete(members, worst)
    return orders


def drop_losses(rows: Floats, effects: Floats) -> Floats:
    """What dropping each variable adds to the residual sum of squares."""
    losses: Floats = np.square(rows @ effects) / np.einsum("...i,...i", rows, rows)
    return losses


def after_dropping(dropped: Floats, others: Floats) -> Floats:
    """For each of several inverses, the other rows once a variable has gone."""
    scaled = dropped / np.einsum("ni,ni->n", dropped, dropped)[:, None]
    rows: Floats = others - (others @ scaled[:, :, None]) * dropped[:, None, :]
    return rows
