"""Variables from outside the model, such as a variance formula's, lined up with its rows."""

import numpy as np
import pandas as pd

from rlike.arrays import Bools, Ints
from rlike.errors import ObjectNotFound, RlikeError
from rlike.formulas.columns import is_vector_like, to_vector
from rlike.formulas.design import plan_design
from rlike.formulas.frame import ModelFrame, RowArguments, build_frame, terms_for
from rlike.formulas.terms import parse_formula
from rlike.formulas.variables import Variables
from rlike.inference.row_order import order_of
from rlike.model.labelled import Labels
from rlike.numerics.model_matrix import ModelMatrix
from rlike.numerics.order import stable_order


def side_matrix(
    formula: str, source: Variables, frame: ModelFrame, argument: str
) -> tuple[ModelMatrix, Bools | None]:
    """A formula's model matrix on the rows of `frame`, and which have no NA (None is all)."""
    try:
        terms = terms_for(parse_formula(formula), source)
        if not terms.variables:
            ones = ModelMatrix.of([], frame.n_rows, intercept=terms.intercept)
            return ones, None
        side = build_frame(terms, source, RowArguments(), "na.omit")
    except ObjectNotFound as missing:
        hint = f". Pass data= for the variables of '{argument}'" if source.table is None else ""
        raise ObjectNotFound(f"{missing}{hint}") from None
    matrix = plan_design(side).matrix(side.values, side.n_rows)
    rows = _matching_rows(frame, side.n_source_rows, source.row_labels, argument)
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


def row_order(order_by: object, source: Variables, frame: ModelFrame) -> Ints:
    """The frame's rows by the size of a vector, or of a formula's last column. NA comes last."""
    if isinstance(order_by, str):
        matrix = complete_side_matrix(order_by, source, frame, "order_by")
        if matrix.n_columns == matrix.intercept:
            raise RlikeError(f"'order_by' names no variable: {order_by!r}")
        return stable_order(matrix.select(np.array([matrix.n_columns - 1])).block()[0])
    if not is_vector_like(order_by) or np.ndim(order_by) != 1:  # type: ignore[arg-type]
        raise RlikeError("'order_by' must be a vector, or a formula such as \"~ year\"")
    vector = to_vector(order_by, "order_by", copy=False)
    labels = order_by.index if isinstance(order_by, pd.Series) else None
    rows = _matching_rows(frame, len(vector), labels, "order_by")
    return order_of(vector if rows is None else vector.take(rows))


def _matching_rows(
    frame: ModelFrame, n_rows: int, labels: "Labels | None", argument: str
) -> Ints | None:
    """Where each row of the frame is among `n_rows` other rows. None is in the same place."""
    own = frame.source.row_labels
    if isinstance(labels, pd.Index) and len(labels) == n_rows:
        if labels.equals(frame.labels):
            return None
        if labels.equals(frame.source.labels_for(frame.n_source_rows)):
            return frame.source_rows
        if own is not None:
            rows = labels.get_indexer(frame.labels) if labels.is_unique else np.array([-1])
            if rows.min() < 0:
                raise RlikeError(
                    f"incompatible dimensions: the index of '{argument}' does not hold each of the"
                    " model's rows once. To pair the rows by position, pass NumPy arrays"
                )
            return rows
    if n_rows == frame.n_rows:
        return None
    if n_rows == frame.n_source_rows:
        return frame.source_rows
    raise RlikeError(
        f"incompatible dimensions: '{argument}' has {n_rows} rows, and the model has {frame.n_rows}"
    )
