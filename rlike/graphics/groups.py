"""Samples that are drawn side by side: from a formula, a frame, a matrix or a list."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from pandas.api.types import is_list_like

from rlike.arrays import Floats
from rlike.base.groups import rows_by_level
from rlike.errors import RlikeError
from rlike.graphics.arguments import label_texts, numbers_of
from rlike.graphics.coordinates import (
    Variable,
    cells_of,
    columns_of,
    complete_rows,
    formula_variables,
    read,
    refuse_data,
)
from rlike.values.array import RList
from rlike.values.coerce import as_factor
from rlike.values.exchange import to_value
from rlike.values.naming import pick_names
from rlike.values.vectors import Factor, NameArray, Numeric, Value


class PlottedSamples(NamedTuple):
    """Some samples, their names unless there is a single unnamed one, and the axes' labels."""

    values: list[Floats]
    names: list[str]
    label: str = ""
    group_label: str = ""
    #: For each sample, the names of its elements if it has any.
    element_names: Sequence[NameArray | None] = ()

    def renamed(self, names: object) -> Self:
        """These samples under the user's names, if there are any."""
        texts = self.names if names is None else label_texts(names)
        if names is not None and len(texts) != len(self.values):
            raise RlikeError(
                f"'at' and 'labels' lengths differ, {len(self.values)} != {len(texts)}"
            )
        return self._replace(names=texts)


def samples_of(x: object, more: Sequence[object], data: object, subset: object) -> PlottedSamples:
    """The samples in the first arguments of `boxplot` or `stripchart`."""
    if not isinstance(x, str):
        refuse_data(data, subset, "y ~ group")
        return _samples([x, *more] if more else x)
    if len(more) + (data is not None) > 1:
        raise RlikeError("a formula takes one data frame")
    variables, has_response = formula_variables(x, more[0] if more else data, subset)
    if not has_response or len(variables) < 2:
        raise RlikeError("'formula' missing or incorrect: write it as \"y ~ group\"")
    response, *factors = complete_rows(variables)
    return split(response, factors)


def _samples(x: object) -> PlottedSamples:
    names = None
    if isinstance(x, np.ndarray) and x.ndim == 2 and x.size:
        cells = cells_of(x, "x")
        x, names = list(cells.values.T), cells.columns
    elif isinstance(x, Mapping | RList):
        names = label_texts(list(x.keys()))
        x = list(x.values() if isinstance(x, Mapping) else x)
    if isinstance(x, list | tuple) and x and (names or any(map(is_list_like, x))):
        return _of_vectors(x, names or label_texts(np.arange(len(x)) + 1))
    if columns := columns_of(x):
        return PlottedSamples(
            [column.numbers for column in columns], [column.name for column in columns]
        )
    return _of_vectors([x], [])


def _of_vectors(vectors: Sequence[object], names: list[str]) -> PlottedSamples:
    numbers = [read(x, "x").numbers for x in vectors]
    return PlottedSamples(numbers, names, element_names=[_own_names(to_value(x)) for x in vectors])


def _own_names(x: Value) -> NameArray | None:
    """A frame's column has no names in R, and nor have the cells of a matrix."""
    return x.names if isinstance(x, Numeric) and not (x.is_column or x.layout) else None


def split(response: Variable, groups: Sequence[Variable]) -> PlottedSamples:
    """The response in each combination of levels, the first varying fastest. No group is NA."""
    factors = [as_factor(group.value) for group in groups]
    shape = [len(factor.levels) for factor in factors]
    if not all(shape):
        raise RlikeError("need finite 'ylim' values: no row has both a response and a group")
    cells = np.ravel_multi_index([factor.codes for factor in factors], shape, order="F")
    names = [".".join(each[::-1]) for each in product(*(f.levels for f in reversed(factors)))]
    numbers = response.numbers
    parts, own = list(rows_by_level(Factor(cells, names))), _own_names(response.value)
    return PlottedSamples(
        [numbers[rows] for rows in parts],
        names,
        response.name,
        " : ".join(group.name for group in groups),
        [pick_names(own, rows) for rows in parts],
    )


def places_of(at: ArrayLike | None, count: int) -> Floats:
    """Where each sample is drawn: at 1, 2 and so on, unless the user has said."""
    places = np.arange(1.0, count + 1) if at is None else numbers_of(at, "at")
    if len(places) != count:
        raise RlikeError(f"'at' must have same length as the groups, {count}, not {len(places)}")
    return places
