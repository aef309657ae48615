"""The meats of a fit to data in batches, each the sum of its batches' meats."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.arrays import Floats, Ints
from rlike.batches.fit import BatchedFit
from rlike.batches.generalised import BatchedGeneralisedFit
from rlike.batches.measures import Pile, as_keys, each_merged, summed_by_key
from rlike.batches.schema import Schema
from rlike.caller.scope import Scope
from rlike.errors import RlikeError
from rlike.formulas.resumed import Resumed
from rlike.models.fit import offers
from rlike.models.protocols import LeastSquares
from rlike.models.side_variables import side_expressions
from rlike.sandwich.clusters import Clusters, cluster_sums, clusters_of, crossed
from rlike.sandwich.scores import ZERO_WEIGHTS, Bread, Sandwich, independent_meat
from rlike.sources.batches.engine import Result
from rlike.sources.batches.reader import Batch
from rlike.stats.htest import warn_of_r
from rlike.values.vectors import Matrix


def bread_of(fit: BatchedFit) -> Bread:
    """The bread for meats of the batches' scores, with the warnings of any sandwich."""
    fit.warn_if_perfect()
    if fit.n_active < fit.frame.n_rows:
        warn_of_r("another covariance", ZERO_WEIGHTS)
    return Bread(fit, fit.n_active, 1, 1.0)


def meat_scale(fit: BatchedFit) -> float:
    """What puts a meat that is wanted by itself on R's scale: a glm's dispersion, squared."""
    if not (offers(fit, BatchedGeneralisedFit) and fit.family.has_free_dispersion):
        return 1.0
    return (fit.totals.working_weights / fit.totals.score_squares) ** 2


def over_batches(
    fit: BatchedFit,
    work: Callable[[Sandwich], Result],
    merge: Callable[[Result, Result], Result],
    title: str,
) -> Result:
    """One pass over the scores of the batches that have rows of positive weight."""
    [result] = fit.reduce(
        lambda part, _: [work(Sandwich(part))] if part.n_active else [],
        lambda first, second: [merge(*first, *second)] if first and second else first + second,
        title,
    )
    return result


class _Sum(NamedTuple):
    meat: Floats

    def merged(self, other: _Sum) -> _Sum:
        return _Sum(self.meat + other.meat)


def clustered_meats(
    fit: BatchedFit, cluster: object
) -> tuple[int, dict[tuple[int, ...], tuple[Floats, int]]]:
    """The number of ways, and the meat and the number of clusters for each choice among them.

    The choice of none has each row by itself. One pass keeps a sum of scores for each cluster.
    """
    if not isinstance(cluster, str | None):
        raise RlikeError("for data in batches, 'cluster' must be a formula such as \"~ firm\"")
    source = Resumed(fit.frame.source, Scope())
    nodes = () if cluster is None else side_expressions(cluster, source, "cluster")
    recipes = list(map(Schema(source).recipe, nodes))
    ways = range(len(recipes))
    choices = [chosen for size in ways for chosen in combinations(ways, size + 1)]

    def sums(part: LeastSquares, batch: Batch) -> Sequence[Any]:
        if not part.n_active:
            return [_Sum(np.zeros((part.rank,) * 2))] + [Pile([], summed_by_key)] * len(choices)
        scores, piles = Sandwich(part), []
        values = [recipe(batch).take(part.frame.source_rows) for recipe in recipes]
        if any(isinstance(value, Matrix) for value in values):
            raise RlikeError("for data in batches, each variable of 'cluster' must be a vector")
        each = [clusters_of(scores, value) for value in values]
        for chosen in choices:
            clusters = crossed([each[way] for way in chosen])
            rows = _one_row_each(clusters)
            keys = as_keys(
                [values[k] for k in chosen], rows if scores.active is None else scores.active[rows]
            )
            table = pd.DataFrame(np.vstack(list(cluster_sums(scores, clusters))), keys)
            piles.append(Pile([table], summed_by_key))
        return [_Sum(independent_meat(scores)), *piles]

    side = frozenset().union(*(recipe.columns for recipe in recipes))
    plain, *piles = fit.reduce(sums, each_merged, "vcovCL", side)
    meats: dict[tuple[int, ...], tuple[Floats, int]] = {(): (plain.meat, fit.n_active)}
    for chosen, pile in zip(choices, piles, strict=True):
        by_cluster = pile.table().to_numpy()
        meats[chosen] = by_cluster.T @ by_cluster, len(by_cluster)
    return len(recipes), meats


def _one_row_each(clusters: Clusters) -> Ints:
    rows = np.empty(clusters.n_clusters, np.intp)
    rows[clusters.codes] = np.arange(len(clusters.codes))
    return rows
