"""Variables from outside the model, such as clusters or times, lined up with its rows."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
import pandas as pd

from rlike.arrays import Bools, Floats, Ints
from rlike.base.choosing.ordering import sort_key
from rlike.base.evaluate import evaluate
from rlike.caller.scope import Scope
from rlike.errors import ObjectNotFound, RlikeError
from rlike.formulas.design import plan_design
from rlike.formulas.frame import ModelFrame, RowArguments, as_variable, build_frame, terms_for
from rlike.formulas.resumed import Resumed
from rlike.formulas.terms import Terms, parse_formula
from rlike.formulas.variables import Variables
from rlike.numerics.model_matrix import ModelMatrix
from rlike.numerics.order import stable_order
from rlike.printing.options import pairs_by_label
from rlike.syntax.tree import Node
from rlike.values.vectors import Matrix, Numeric, Record, Value, Vector

Given = TypeVar("Given")

LAST_COLUMN = "orders the rows by only the last column of the model matrix of 'order_by'"


def side_matrix(
    formula: str, source: Variables, frame: ModelFrame, argument: str
) -> tuple[ModelMatrix, Bools | None]:
    """A formula's model matrix on the rows of `frame`, and which have no NA (None is all)."""
    try:
        terms = side_terms(formula, source, argument)
        if not terms.variables:
            return ModelMatrix.of([], frame.n_rows, intercept=terms.intercept), None
        side = build_frame(terms, source, RowArguments(), "na.omit")
    except ObjectNotFound as missing:
        hint = f". Pass data= for the variables of '{argument}'" if source.table is None else ""
        raise ObjectNotFound(f"{missing}{hint}") from None
    matrix = plan_design(side).matrix(side.values, side.n_rows)
    rows = _matching_rows(frame, side.n_source_rows, source, argument)
    if rows is None:
        return matrix, side.complete
    if side.complete is None:
        return matrix.take(rows), None
    known = side.complete[rows]
    return matrix.take((side.complete.cumsum() - 1)[rows[known]]), None if known.all() else known


def complete_side_matrix(
    formula: str, source: Variables, frame: ModelFrame, argument: str
) -> ModelMatrix:
    """`side_matrix`, where every row of `frame` is needed."""
    matrix, known = side_matrix(formula, source, frame, argument)
    if known is not None:
        rows = frame.rows_where(~known)
        raise RlikeError(f"incompatible dimensions: '{argument}' has a missing value in {rows}")
    return matrix


def side_expressions(formula: str, source: Variables, argument: str) -> Sequence[Node]:
    """The variables of a one-sided formula."""
    terms = side_terms(formula, source, argument)
    if terms.has_response or not terms.variables:
        raise RlikeError(f"'{argument}' needs a formula such as \"~ z\", not {formula!r}")
    return terms.variables


def side_vectors(given: object, frame: ModelFrame, argument: str) -> list[Vector]:
    """The variables of formula text, a vector, or several vectors, on the rows of `frame`.

    As in sandwich, a vector may hold the incomplete rows, but not those outside the subset.
    """
    if isinstance(given, str):
        source: Variables = Resumed(frame.source, Scope())
        nodes = side_expressions(given, source, argument)
        columns = [x for node in nodes for x in _columns(evaluate(node, source), argument)]
        return [_on_rows(column, source, frame, argument) for column in columns]
    parts = list(given.values()) if isinstance(given, Mapping) else given
    is_several = isinstance(parts, list | tuple) and parts and pd.api.types.is_list_like(parts[0])
    vectors = []
    for part in cast("list[object]", parts) if is_several else [parts]:
        source = Variables(None, None)
        for column in _columns(source.read(part, argument), argument):
            if len(column) not in (frame.n_rows, frame.n_rows + frame.n_omitted):
                hint = '. A formula such as "~ z" follows the subset' * (frame.selected is not None)
                raise RlikeError(
                    f"number of observations in '{argument}' and 'estfun()' do not match:"
                    f" it has {len(column)}, and the fit has {frame.n_rows}{hint}"
                )
            vectors.append(_on_rows(column, source, frame, argument))
    return vectors


class RowOrder(NamedTuple):
    """Positions from 0 that put a frame's rows in order."""

    rows: Ints
    #: R's order, which is the very same array unless `LAST_COLUMN` makes it wrong.
    in_r: Ints

    def among(self, active: Ints | None) -> Ints:
        """The same order of some of the rows, as positions among them."""
        return self.rows if active is None else self.rows.argsort()[active].argsort()


def row_order(order_by: object, source: Variables, frame: ModelFrame) -> RowOrder:
    """The order of a vector, or of a formula's variables, the first foremost. NA comes last."""
    if not isinstance(order_by, str):
        source = Variables(None, None)
        value = source.read(order_by, "order_by")
        if value is None or len(columns := _columns(value, "order_by")) != 1:
            raise RlikeError("'order_by' must be a vector, or a formula such as \"~ year\"")
        rows = stable_order(_sort_key(columns[0], source, frame))
        return RowOrder(rows, rows)
    matrix = complete_side_matrix(order_by, source, frame, "order_by")
    if matrix.n_columns == matrix.intercept:
        raise RlikeError(f"'order_by' names no variable: {order_by!r}")
    rows = in_r = stable_order(matrix.select(np.array([matrix.n_columns - 1])).block()[0])
    if matrix.n_columns > matrix.intercept + 1:
        terms = side_terms(order_by, source, "order_by")
        variables = terms.variables[terms.has_response :]
        columns = [x for v in variables for x in _columns(evaluate(v, source), "order_by")]
        rows = stable_order(*(_sort_key(column, source, frame) for column in columns))
    return RowOrder(in_r if np.array_equal(rows, in_r) else rows, in_r)


def _sort_key(column: Vector, source: Variables, frame: ModelFrame) -> Floats:
    return sort_key(_on_rows(column, source, frame, "order_by"))


def in_order_of(labels: "pd.Index[Any]", given: Given, frame: ModelFrame, argument: str) -> Given:
    """A Series or DataFrame with a row for each of some of the frame's labels, in their order.

    Anything else is left as it is, and so is everything if the fit's data had no labels.
    """
    if not isinstance(given, pd.Series | pd.DataFrame) or frame.source.row_labels is None:
        return given
    if len(given) != len(labels) or given.index.equals(labels) or not pairs_by_label():
        return given
    return cast("Given", given.iloc[_by_label(labels, given.index, argument)])


def side_terms(formula: str, source: Variables, argument: str) -> Terms:
    """The terms of formula text that was given as an argument."""
    if isinstance(formula, str) and "~" not in formula:
        raise RlikeError(f"'{argument}' as text must be a formula: write \"~ {formula}\"")
    return terms_for(parse_formula(formula), source)


def _columns(value: Value, argument: str) -> list[Vector]:
    if isinstance(value, Record):
        return [as_variable(value.field(name), argument) for name in value.names]
    if isinstance(value, Matrix):
        return [Numeric(column) for column in value.values.T]
    return [as_variable(value, argument)]


def _on_rows(vector: Vector, source: Variables, frame: ModelFrame, argument: str) -> Vector:
    rows = _matching_rows(frame, len(vector), source, argument)
    return vector if rows is None else vector.take(rows)


def _matching_rows(frame: ModelFrame, n_rows: int, source: Variables, argument: str) -> Ints | None:
    """Where each row of the frame is among `n_rows` read from `source`. None is in place."""
    labels = source.row_labels
    if labels is not None and (len(labels) != n_rows or not pairs_by_label()):
        labels = None
    # The rows may be the data's, the subset's or the frame's. Without labels their number tells
    # which, unless a subset only changes their order: then a table's are the data's.
    is_data = n_rows == frame.n_source_rows and (n_rows != frame.n_rows or bool(source.table))
    if labels is not None and labels.equals(frame.source.labels_for(frame.n_source_rows)):
        is_data = True
    elif labels is not None and frame.source.row_labels is not None:
        if not (labels.equals(frame.labels) or labels.equals(frame.selected_labels)):
            return _by_label(frame.labels, labels, argument)
        is_data = False
    if is_data:
        return None if frame.selected is None and frame.complete is None else frame.source_rows
    if n_rows == frame.n_rows:
        return None
    if frame.complete is not None and n_rows == len(frame.complete):
        return np.flatnonzero(frame.complete)
    raise RlikeError(
        f"incompatible dimensions: '{argument}' has {n_rows} rows, and the model has {frame.n_rows}"
    )


def _by_label(wanted: "pd.Index[Any]", labels: "pd.Index[Any]", argument: str) -> Ints:
    rows = labels.get_indexer(wanted) if labels.is_unique else np.array([-1])
    if rows.min() < 0:
        raise RlikeError(
            f"incompatible dimensions: the index of '{argument}' does not hold each of the"
            " model's rows once. To pair the rows by position, pass NumPy arrays"
        )
    return rows
