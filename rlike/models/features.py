"""The numeric columns that a multivariate method works on, from a matrix or from a formula."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.caller.scope import Scope
from rlike.errors import RlikeError, listed
from rlike.formulas.design import Design, plan_design
from rlike.formulas.frame import ModelFrame, RowArguments, build_frame, terms_for
from rlike.formulas.new_rows import new_rows
from rlike.formulas.per_row import per_row
from rlike.formulas.snapshots import snapshot
from rlike.formulas.terms import parse_formula
from rlike.formulas.variables import Variables
from rlike.models.labelled import series, table
from rlike.models.missing import na_action_name
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.exchange import to_value
from rlike.values.marks import matrix_cells
from rlike.values.records import as_frame, is_frame
from rlike.values.vectors import Matrix, NameArray, Numbers, Record, Value


class Features:
    """A row of numbers for each case, and what is needed to label results for those rows."""

    def __init__(
        self,
        x: Floats,
        names: Sequence[str] | None,
        label: Callable[[Floats, Sequence[str]], Any],
        model: tuple[ModelFrame, Design] | None = None,
    ) -> None:
        self.x, self.names, self.per_row, self._model = x, names, label, model

    @classmethod
    def of_matrix(cls, x: object, argument: str, width: int = 1) -> Features:
        """A matrix or a data frame of numbers. A vector of `width` numbers is one row."""
        value = to_value(x, argument)
        try:
            matrix = coerce.as_matrix(value)
        except RlikeError:
            raise RlikeError(f"'{argument}' must be numeric, in every column") from None
        cells = np.array(matrix.values, float)
        if isinstance(value, Numbers) and value.values.shape == (width,):
            return cls(cells.T, None, _ByPosition(None))
        return cls(cells, matrix.column_names, _ByPosition(matrix.row_names))

    @classmethod
    def of_frame(cls, frame: ModelFrame, *, pads: bool = False) -> Features:
        """The model matrix without its intercept. `pads` puts back what `na_exclude` took."""
        if frame.offset is not None:
            raise RlikeError("the formula has an offset, which this method cannot use")
        design, first = plan_design(frame, None), int(frame.terms.intercept)
        x = design.matrix(frame.values, frame.n_rows).block()[first:].T
        label = partial(padded_rows, frame) if pads else frame.per_row
        return cls(x, design.column_names[first:], label, (frame, design))

    def check_finite(self, argument: str) -> None:
        """Refuse a matrix that is empty, or that has a missing or an infinite value."""
        if not self.x.size:
            raise RlikeError(f"'{argument}' has no {'columns' if len(self.x) else 'rows'}")
        if not (is_finite := np.isfinite(self.x)).all():
            columns = self.columns_where(~is_finite.all(axis=0))
            raise RlikeError(f"infinite or missing values in '{argument}': see column {columns}")

    def columns_where(self, flags: Any) -> str:
        """Some columns by name or by number, for a message."""
        return listed(
            self.names[j] if self.names else j + 1 for j in np.flatnonzero(flags).tolist()
        )

    def like(self, newdata: object) -> Features:
        """The same columns of other rows. Columns that have names on both sides go by name."""
        if newdata is None:
            return self
        is_matrix = isinstance(newdata, np.ndarray) or (
            isinstance(newdata, pd.DataFrame) and matrix_cells(newdata) is not None
        )
        if self._model and not is_matrix:
            with quiet():
                rows = new_rows(*self._model, newdata, None)
            x = rows.matrix.block()[int(self._model[0].terms.intercept) :].T
            return Features(x, self.names, lambda x, columns: rows.per_row(x, columns, None))
        width, value = self.x.shape[1], to_value(newdata, "newdata")
        if self.names and (names := _column_names(value)) and names != tuple(self.names):
            if not (lacking := [name for name in self.names if name not in names]):
                value = _only(value, [names.index(name) for name in self.names])
            elif not self._model:  # A formula renames the columns of a matrix.
                raise RlikeError(f"'newdata' has no column {listed(map(repr, lacking))}")
        new = Features.of_matrix(value, "newdata", width)
        if new.x.shape[1] != width:
            raise RlikeError(
                f"wrong number of variables: 'newdata' has {new.x.shape[1]}, and the fit {width}"
            )
        return new

    def fields_of_formula(self) -> list[str]:
        """The further fields that R's `names` lists if there was a formula."""
        if not self._model:
            return []
        return ["terms", "xlevels", *["na.action"] * bool(self._model[0].n_omitted)]

    def per_column(self, values: Floats, columns: Sequence[str] | None = None) -> Any:
        """A value, or a row of values, for each column."""
        if not self.names:
            return RArray(values.copy(), None, columns)
        return table(values, self.names, columns) if columns else series(values, self.names)


class _ByPosition:
    """Labels results for the rows of a matrix, which pair by position as its own rows do."""

    def __init__(self, names: NameArray | None) -> None:
        self._names = names

    def __call__(self, values: Floats, columns: Sequence[str]) -> RArray:
        return RArray(values.copy(), self._names, columns if values.ndim > 1 else None)


def _column_names(value: Value) -> tuple[str, ...] | None:
    if isinstance(value, Record) and is_frame(value):
        return tuple(as_frame(value).names)
    return value.column_names if isinstance(value, Matrix) else None


def _only(value: Value, columns: list[int]) -> Value:
    if isinstance(value, Record):
        return as_frame(value).only(columns)
    assert isinstance(value, Matrix)
    chosen = Matrix(value.values[:, columns])
    chosen.row_names = value.row_names
    return chosen


def padded_rows(frame: ModelFrame, values: Floats, columns: Sequence[str] = ()) -> Any:
    """A value for each row of the frame, and NaN for each row that `na_exclude` took."""
    if frame.complete is None or frame.na_action != "na.exclude":
        return frame.per_row(values, columns)
    padded = np.full((len(frame.complete), *values.shape[1:]), np.nan)
    padded[frame.complete] = values
    return per_row(padded, frame.selected_labels, columns, is_labelled=frame.is_labelled)


def formula_frame(
    formula: str,
    data: object,
    subset: object,
    na_action: object,
    env: Mapping[str, object] | None,
    *,
    weights: object = None,
    drop_levels: bool = True,
) -> ModelFrame:
    """The model frame of a call that is not kept for fitting again."""
    source, arguments = Variables(data, Scope(env)), RowArguments(*map(snapshot, (subset, weights)))
    with quiet():
        terms, action = terms_for(parse_formula(formula), source), na_action_name(na_action)
        frame = build_frame(terms, source, arguments, action, drop_levels=drop_levels)
    source.detach()
    return frame


def refuse_without_formula(function: str, **arguments: object) -> None:
    """Refuse the arguments that only a formula can use."""
    if given := [name for name, value in arguments.items() if value is not None]:
        raise RlikeError(f"{function} takes '{given[0]}' only with a formula")
