"""Random splits of the rows into those to fit and those to test on."""

from __future__ import annotations

import math

import numpy as np

from rlike.arrays import Ints
from rlike.base.choosing.sets import identities
from rlike.base.draws.sampling import sample_int
from rlike.base.draws.transformed import runif
from rlike.base.factors.intervals import cut
from rlike.base.groups import rows_by_level
from rlike.base.summarising.location import quantile
from rlike.errors import RlikeError, as_count, warn
from rlike.values import coerce
from rlike.values.array import RArray, RList
from rlike.values.exchange import to_value
from rlike.values.naming import name_array
from rlike.values.records import count_elements
from rlike.values.vectors import Coded, Factor, Record


def createDataPartition(
    y: object, times: int = 1, p: float = 0.5, list: bool = True, groups: int = 5
) -> RList | RArray:
    """caret's `createDataPartition`: a share of the rows, drawn within each class of the response.

    Parameters
    ----------
    y : vector or factor
        Numbers are put in classes between their quantiles.
    times : int
        How many samples to draw.
    p : float
        The share of each class, which is rounded up to whole rows.
    list : bool
        Whether to give a list, or else a matrix with a column for each sample.
    groups : int
        How many quantiles, counting the smallest and the largest value.

    Returns
    -------
    RList or RArray
        The positions of the rows, from 1 and in order.

    Examples
    --------
    >>> set_seed(1)
    >>> createDataPartition(["a", "a", "b", "b"]).Resample1
    [1] 1 4
    """
    response = coerce.flatten(to_value(y, "y"))
    if len(response) < 2 or coerce.missing(response).any():
        raise RlikeError("y must have at least 2 data points, and none may be missing")
    if not 0 < p <= 1:
        raise RlikeError("'p' must be above 0, and at most 1")
    if not isinstance(response, Coded):
        shares = np.linspace(0, 1, max(2, min(as_count(groups, "groups"), len(response))))
        edges = np.unique(quantile(response.values, shares))
        response = coerce.flatten(to_value(cut(response.values, edges, include_lowest=True)))
    classes = [rows for rows in rows_by_level(coerce.as_factor(response)) if len(rows)]
    if any(len(rows) == 1 for rows in classes):
        warn("Some classes have a single record, and these will be selected for the sample")
    samples = []
    for _ in range(count := as_count(times, "times", 1)):
        drawn = (
            rows[np.asarray(sample_int(len(rows), math.ceil(len(rows) * p))) - 1]
            if len(rows) > 1
            else rows
            for rows in classes
        )
        samples.append(np.sort(np.concatenate([*drawn])) + 1)
    names = [f"Resample{k + 1:0{len(str(count))}}" for k in range(count)]
    if list:
        return RList(map(RArray, samples), name_array(names))
    return RArray(np.column_stack(samples), columns=names)


def sample_split(Y: object, SplitRatio: float = 2 / 3) -> RArray:
    """caTools' `sample.split`: TRUE for a share of the elements that have each label.

    Parameters
    ----------
    Y : vector or factor
        If there are more labels than half the elements, or only one, all are drawn from together.
        As in R, a data frame counts as its columns.
    SplitRatio : float
        The share, between 0 and 1.

    Returns
    -------
    RArray of logicals

    Examples
    --------
    >>> set_seed(1)
    >>> sample_split(["a", "a", "b", "b"], 0.5)
    [1]  TRUE FALSE  TRUE FALSE
    """
    labels = to_value(Y, "Y")
    count = count_elements(labels)
    if not 0 < SplitRatio < 1:
        raise RlikeError("'SplitRatio' must be a share between 0 and 1")
    are_apart = isinstance(labels, Record)
    codes = np.arange(count) if are_apart else identities(coerce.as_vector(labels)) - 1
    kinds = int(codes.max(initial=0)) + 1
    parts: list[tuple[Ints, int]]
    if kinds == 1 or 2 * kinds > count:
        parts = [(np.arange(count), int(count * SplitRatio))]
    else:
        groups = rows_by_level(Factor(codes, list(map(str, range(kinds)))))
        parts = [(rows, round(len(rows) * SplitRatio)) for rows in groups]
    chosen = np.zeros(count, bool)
    for rows, wanted in parts:
        chosen[rows[np.argsort(np.asarray(runif(len(rows))))[: max(wanted, 1)]]] = True
    return RArray(chosen)
