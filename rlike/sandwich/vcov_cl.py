"""Covariances that allow correlation within clusters (Zeileis, Köll and Graham 2020)."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import cast

import numpy as np
import pandas as pd

from rlike.arrays import Floats, Ints, quiet
from rlike.batches.choice import is_batched
from rlike.dispatch import unwrapped
from rlike.errors import RlikeError, match_arg, warn
from rlike.models.fit import Fit, needs
from rlike.models.labelled import table
from rlike.models.protocols import LeastSquares, Scores
from rlike.models.side_variables import side_vectors
from rlike.sandwich.clusters import BATCH_CELLS, Clusters, cluster_sums, clusters_of, crossed
from rlike.sandwich.scores import Bread, Sandwich, estimated, independent_meat
from rlike.stats.anova_cells import ratio
from rlike.values.coerce import drop_unused_levels
from rlike.values.vectors import Factor

_TYPES = ("HC", "HC0", "HC1", "HC2", "HC3")
#: The power of I - H, within a cluster, that corrects its residuals (Bell and McCaffrey 2002).
_POWERS = {"HC2": -0.5, "HC3": -1.0}
_SINGULAR = 1e-10
#: For some of the ways, the meat and the number of clusters. None of them is each row by itself.
_MeatOf = Callable[[tuple[int, ...]], tuple[Floats, int]]


def vcovCL(
    x: Fit,
    cluster: object = None,
    type: str | None = None,
    sandwich: bool = True,
    fix: bool = False,
    *,
    cadjust: bool = True,
    multi0: bool = False,
) -> pd.DataFrame:
    """sandwich's `vcovCL`: a covariance of the estimates that allows correlation within clusters.

    Parameters
    ----------
    x : model
        The fit.
    cluster : optional
        Formula text ("~ firm + year"), a vector, or a list, dict or DataFrame of vectors. By
        default each row is a cluster.
    type : str, optional
        "HC0" to "HC3". The default is "HC1" for an lm, and "HC0" for any other model.
    sandwich : bool
        If False, give only the meat.
    fix : bool
        Set negative eigenvalues, which several ways of clustering can give, to zero.
    cadjust : bool
        Multiply by G / (G - 1), for G clusters.
    multi0 : bool
        Take plain HC0 for the intersection of all the ways.

    Returns
    -------
    DataFrame
        The matrix, labelled by coefficient. Aliased coefficients are left out.

    Notes
    -----
    Several ways of clustering are combined as by Cameron, Gelbach and Miller (2011).

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(vcovCL(fit, cluster="~ carb"))
                 (Intercept)           wt            hp
    (Intercept)  5.826242440 -1.905008348  0.0049476369
    wt          -1.905008348  0.692067903 -0.0032330075
    hp           0.004947637 -0.003233008  0.0000423365
    """
    batched = unwrapped(x)
    fit = batched if is_batched(batched) else needs(x, Scores, "vcovCL", several_responses=True)
    is_plain_lm = fit.call.function == "lm" and not fit.has_several_responses
    type = match_arg(type or ("HC1" if is_plain_lm else "HC0"), _TYPES, "type")
    if type in _POWERS:
        needs(fit, LeastSquares, f'vcovCL(type="{type}")')

    def combined(bread: Bread, n_ways: int, meat_of: _MeatOf, scale: float = 1) -> pd.DataFrame:
        meat = np.zeros((bread.size, bread.size))
        # Inclusion and exclusion over the ways (Cameron, Gelbach and Miller 2011).
        for size in range(1, max(n_ways, 1) + 1):
            is_plain = multi0 and size >= n_ways
            for chosen in combinations(range(n_ways), min(size, n_ways)):
                part, n_clusters = meat_of(() if is_plain and size > 1 else chosen)
                if n_clusters < 2:
                    raise RlikeError(
                        "'cluster' puts every row in the same cluster: at least 2 are needed"
                    )
                factor = 1.0 if is_plain else _adjustment(bread, n_clusters, type, cadjust)
                meat -= (-1) ** size * factor * part
        matrix = bread.covariance(meat if sandwich else meat * scale, sandwich)
        return _without_negative_eigenvalues(matrix) if fix else matrix

    if is_batched(fit):
        from rlike.sandwich.in_batches import bread_of, clustered_meats, meat_scale

        n_ways, meats = clustered_meats(fit, cluster)
        with quiet():
            return combined(bread_of(fit), n_ways, meats.__getitem__, meat_scale(fit))
    fit = cast("Scores", fit)
    variables = [] if cluster is None else side_vectors(cluster, fit.frame, "cluster")

    def covariance(scores: Sandwich) -> pd.DataFrame:
        ways = [clusters_of(scores, each) for each in variables]

        def meat_of(chosen: tuple[int, ...]) -> tuple[Floats, int]:
            clusters = crossed([ways[k] for k in chosen] or [Clusters.singletons(scores.n_rows)])
            if clusters.n_clusters < 2:
                return np.empty(0), clusters.n_clusters
            return _meat(scores, clusters, type), clusters.nominal

        return combined(scores, len(ways), meat_of)

    has_unused = any(isinstance(x, Factor) and drop_unused_levels(x) is not x for x in variables)
    is_miscounted = has_unused and bool(cadjust) != (type in _POWERS)
    fit = needs(fit, Scores, "vcovCL", several_responses=True)
    return estimated(fit, covariance, *["counts unused levels as clusters"] * is_miscounted)


def _adjustment(scores: Bread, n_clusters: int, type: str, cadjust: bool) -> float:
    factor = ratio(n_clusters, n_clusters - 1) if cadjust else 1.0
    return (
        factor * ratio(scores.n_rows - 1, scores.n_rows - scores.size) if type == "HC1" else factor
    )


def _meat(scores: Sandwich, clusters: Clusters, type: str) -> Floats:
    power = _POWERS.get(type)
    if clusters.n_clusters == scores.n_rows:
        factors = _corrections(1 - scores.leverages, type) ** 2 if power else 1.0
        meat = independent_meat(scores, factors)
    else:
        meat = np.zeros((scores.size, scores.size))
        for sums in (
            _corrected_sums(scores, clusters, type) if power else cluster_sums(scores, clusters)
        ):
            meat += sums.T @ sums
    return meat * (1 - 1 / clusters.nominal) if power else meat


def _corrected_sums(scores: Sandwich, clusters: Clusters, type: str) -> Iterator[Floats]:
    """Z'(I - ZZ'W)^power r for each cluster, from the smaller of its two cross-products."""
    fit = scores.fit
    solution, weights = fit.solution, scores.weights
    matrix = scores.matrix
    for rows in _equal_batches(clusters, matrix.n_columns):
        z = matrix.block(rows.ravel(), solution.shift).T @ solution.basis
        z = z.reshape(*rows.shape, fit.rank)
        residuals = scores.residuals[0][rows][..., None]
        root = 1.0 if weights is None else np.sqrt(weights[rows])[..., None]
        q = z * root
        q_t, z_t = q.swapaxes(1, 2), z.swapaxes(1, 2)
        if rows.shape[1] > fit.rank:
            pull = _correction_times(q_t @ q, q_t @ (root * residuals), type)
        else:
            pull = q_t @ _correction_times(q @ q_t, root * residuals, type)
        yield (z_t @ (residuals + z @ pull))[..., 0]


def _equal_batches(clusters: Clusters, n_columns: int) -> Iterator[Ints]:
    """The rows of clusters of one size, as a matrix with a row for each cluster."""
    sizes = np.bincount(clusters.codes)
    order, starts = np.argsort(clusters.codes), sizes.cumsum() - sizes
    for size in np.unique(sizes).tolist():
        firsts, step = starts[sizes == size], max(1, BATCH_CELLS // (8 * size * (n_columns + 1)))
        for start in range(0, len(firsts), step):
            yield order[firsts[start : start + step, None] + np.arange(size)]


def _correction_times(hats: Floats, vectors: Floats, type: str) -> Floats:
    """((I - H)^power - I) / H times a vector, for each of a stack of symmetric matrices H."""
    values, axes = np.linalg.eigh(np.nan_to_num(hats))  # Any NaN is in `vectors` too.
    growth = _corrections(1 - values, type)
    ratios = growth if type == "HC3" else growth**2 / (1 + growth)
    product: Floats = axes @ (ratios[..., None] * (axes.swapaxes(1, 2) @ vectors))
    return product


def _corrections(remainders: Floats, type: str) -> Floats:
    if remainders.min(initial=1) < _SINGULAR:
        cause = (
            f"{type} is undefined where a cluster alone determines a coefficient,"
            " as with a dummy for each cluster"
        )
        if type == "HC3" and remainders.ndim > 1:
            raise RlikeError(f"system is computationally singular: {cause}")
        warn(cause)
    return np.where(remainders < _SINGULAR, np.nan, remainders) ** _POWERS[type]


def _without_negative_eigenvalues(covariance: pd.DataFrame) -> pd.DataFrame:
    numbers = covariance.to_numpy()
    if not np.isfinite(numbers).all():
        return covariance
    values, axes = np.linalg.eigh(numbers)
    if (values >= 0).all():
        return covariance
    return table((axes * values.clip(0)) @ axes.T, covariance.index, covariance.columns)
