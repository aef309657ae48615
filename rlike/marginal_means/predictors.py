"""All that a reference grid needs to know of the rows that a model was fitted to."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.dispatch import method
from rlike.errors import RlikeError
from rlike.formulas.frame import ModelFrame
from rlike.models.protocols import InBatches, Rows
from rlike.syntax.rewrite import names_in
from rlike.syntax.tree import Name, Node, walk
from rlike.values.coerce import as_factor, as_numbers, drop_unused_levels
from rlike.values.from_python import to_vector
from rlike.values.vectors import Coded, Factor, Logical, Matrix, Numeric, Record, Time, Vector

if TYPE_CHECKING:
    from rlike.batches.fit import BatchedFit

Reduce = Callable[[Any], Any] | bool


class Predictors(NamedTuple):
    """What the method "predictors" gives. A fit that keeps no rows registers its own."""

    #: The levels of each factor, and the mean of each covariate, by the variable's name.
    levels: Mapping[str, Vector]
    #: For those with levels, the level of each row or cell of the data.
    codes: Mapping[str, Ints]
    #: The weight of each of those rows or cells. None is 1.
    weights: Floats | None
    #: The mean of the fit's `offset` argument.
    offset: float


@method("predictors", Rows)
def _of_rows(fit: Rows, reduce: Reduce) -> Predictors:
    frame = fit.frame
    frame.check()
    names, as_levels = predictor_names(frame)
    has_all_rows = frame.selected is None and frame.complete is None
    rows = None if has_all_rows else frame.source_rows
    levels: dict[str, Vector] = {}
    codes: dict[str, Ints] = {}
    for name in names:
        value = frame.source.value(name)
        if isinstance(value, Record):
            raise RlikeError(
                f'a reference grid needs plain variables: write the formula without "{name}$",'
                f" and fit with data={name}"
            )
        if value is None or len(value) != frame.n_source_rows:
            continue  # A constant, such as the knots of a spline.
        value = value if rows is None else value.take(rows)
        if isinstance(value, Coded):
            factor = drop_unused_levels(as_factor(value))
            levels[name] = factor.with_codes(np.arange(len(factor.levels)))
            codes[name] = factor.codes
        elif isinstance(value, Matrix):
            levels[name] = value.with_values(value.values.mean(axis=0, keepdims=True))
        elif name in as_levels or reduce is False or _has_two_values(value.values):
            distinct, codes[name] = np.unique(value.values, return_inverse=True)
            levels[name] = value.take(np.zeros(len(distinct), int)).with_values(distinct)
        else:
            levels[name] = _reduced(value, reduce)
    offset = 0.0 if frame.offset_argument is None else float(frame.offset_argument.mean())
    return Predictors(levels, codes, fit.rows.prior_weights, offset)


@method("predictors", InBatches)
def _of_batches(fit: BatchedFit, reduce: Reduce) -> Predictors:
    from rlike.marginal_means.in_batches import batch_predictors

    return batch_predictors(fit, reduce)


def predictor_names(frame: ModelFrame) -> tuple[list[str], set[str]]:
    """The variables that the predictors are made of, and those among them that make factors."""
    terms = frame.terms
    used = sorted({v for term in terms.terms for v in term}.union(terms.offsets) - {0})
    # A number in `factor(cyl)` has levels.
    coded = [v for v in used if isinstance(frame.unchecked_values[v], Factor)]
    as_levels = set().union(*(names_in(terms.variables[v]) for v in coded))
    return list(
        dict.fromkeys(name for v in used for name in ordered_names(terms.variables[v]))
    ), as_levels


def value_range(x: Floats) -> list[float]:
    """A covariate reduced to its range."""
    return [x.min(), x.max()]


def ordered_names(node: Node) -> list[str]:
    """The variables in an expression, from left to right."""
    return [part.name for part in walk(node) if isinstance(part, Name)]


def _has_two_values(x: Floats) -> bool:
    """At most, as an indicator does."""
    return bool(((x == x.min()) | (x == x.max())).all())


def _reduced(value: Numeric | Logical | Time, reduce: Reduce) -> Vector:
    given = reduce(value.values.copy()) if callable(reduce) else value.values.mean()
    numbers = as_numbers(to_vector(np.atleast_1d(given), "cov_reduce"))
    return value.take(np.zeros(len(numbers), int)).with_values(numbers)
