"""The predictors of a fit to data in batches, from one pass for means and one for cells."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.batches.fit import BatchedFit
from rlike.batches.measures import Pile, as_keys, each_merged, merged, summed_by_key
from rlike.formulas.frame import ModelFrame
from rlike.limits import check_levels
from rlike.marginal_means.predictors import Predictors, Reduce, predictor_names, value_range
from rlike.models.fit import needs_memory
from rlike.numerics.merging import Moments
from rlike.numerics.orthogonal_polynomials import GaussRule
from rlike.sources.batches.reader import Batch
from rlike.values.coerce import as_factor, as_numbers, codes_among, drop_unused_levels, recode
from rlike.values.vectors import Coded, Factor, Vector


def batch_predictors(fit: BatchedFit, reduce: Reduce) -> Predictors:
    """The method "predictors" for a fit in batches."""
    if callable(reduce) and reduce is not value_range:
        raise needs_memory("a function as 'cov_reduce' (give the values in 'at' instead)")
    frame = fit.frame
    names, as_levels = predictor_names(frame)
    kinds = frame.batches.blank(names).columns
    numbers = {name: x for name, x in kinds.items() if not isinstance(x, Coded)}
    found, has_two_values, offset = _means(fit, list(numbers))
    as_levels |= {name for name in numbers if reduce is False or has_two_values[name]}
    coded = [name for name in kinds if name in as_levels or name not in numbers]
    cells = _cells(fit, coded)
    levels: dict[str, Vector] = {}
    codes = {}
    for name in (name for name in names if name in kinds):
        kind = kinds[name]
        if isinstance(kind, Coded):
            column = recode(
                np.arange(len(cells)), list(cells.index.get_level_values(coded.index(name)))
            )
            if isinstance(kind, Factor):
                factor = drop_unused_levels(kind.with_codes(codes_among(column, kind.levels)))
            else:
                factor = as_factor(column)
            levels[name], codes[name] = (
                factor.with_codes(np.arange(len(factor.levels))),
                factor.codes,
            )
        elif name in coded:
            values = cells.index.get_level_values(coded.index(name)).to_numpy(float)
            distinct, codes[name] = np.unique(values, return_inverse=True)
            levels[name] = kind.with_values(distinct)
        else:
            own = found[name]
            levels[name] = kind.with_values(
                np.array([own.least, own.most] if reduce is value_range else [own.mean])
            )
    return Predictors(levels, codes, cells[0].to_numpy(), offset)


def _means(
    fit: BatchedFit, names: Sequence[str]
) -> tuple[dict[str, Moments], dict[str, bool], float]:
    """The moments of some columns, whether each has at most two values, and the mean offset."""

    def measured(frame: ModelFrame, batch: Batch) -> list[Any]:
        rows = frame.source_rows
        columns = [as_numbers(batch.columns[name])[rows] for name in names]
        offset = np.zeros(len(rows)) if frame.offset_argument is None else frame.offset_argument
        # A rule of three points has fewer only if the column has.
        return [*map(Moments.of, [offset, *columns]), *(GaussRule.of(x, 3) for x in columns)]

    offset, *found = fit.frame.reduce(measured, each_merged, "Means")
    moments, rules = found[: len(names)], found[len(names) :]
    has_two_values = {name: len(rule.points) < 3 for name, rule in zip(names, rules, strict=True)}
    return dict(zip(names, moments, strict=True)), has_two_values, offset.mean


def _cells(fit: BatchedFit, names: Sequence[str]) -> pd.DataFrame:
    """The total weight of each combination of these columns' values."""

    def thinned(table: pd.DataFrame) -> pd.DataFrame:
        table = summed_by_key(table)
        check_levels(len(table))
        return table

    def counted(frame: ModelFrame, batch: Batch) -> Pile:
        keys = as_keys([batch.columns[name] for name in names], frame.source_rows)
        weights = np.ones(frame.n_rows) if frame.weights is None else frame.weights
        return Pile([thinned(pd.DataFrame(weights, keys))], thinned)

    return fit.frame.reduce(counted, merged, "Cells").table() if names else pd.DataFrame([1.0])
