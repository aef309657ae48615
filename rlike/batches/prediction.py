"""`predict` where the fit, the new data or both are in batches."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rlike.arrays import quiet
from rlike.batches.fit import BatchedFit, as_users_get_it
from rlike.batches.parts import LastStep, Whole
from rlike.batches.recipes import Recipe
from rlike.batches.schema import Schema
from rlike.caller.scope import Scope
from rlike.errors import ObjectNotFound, RlikeError, held_warnings
from rlike.formulas.frame import ModelFrame
from rlike.formulas.new_rows import NewVariables
from rlike.formulas.variables import Variables
from rlike.models.fit import offers
from rlike.models.glm_protocol import Generalised
from rlike.models.predict import Prediction
from rlike.models.protocols import Factored, LeastSquares
from rlike.sources.batches.kinds import NO_ROWS
from rlike.sources.batches.reader import Batch
from rlike.sources.tables import lazy_engine
from rlike.syntax.deparse import deparse
from rlike.syntax.parse import parse
from rlike.syntax.tree import Node
from rlike.values.from_python import to_python
from rlike.values.vectors import Matrix, Value, Vector


class NewBatch(NewVariables):
    """A batch of new data, whose variables come from recipes that saw all of it."""

    def __init__(self, recipes: Mapping[str, Recipe], batch: Batch) -> None:
        Variables.__init__(self, pd.DataFrame(index=batch.labels), None)
        self._recipes, self._batch = recipes, batch

    def as_frame(self) -> pd.DataFrame:
        """The columns that were read."""
        columns = {name: to_python(x) for name, x in self._batch.columns.items()}
        return pd.DataFrame(columns, self._batch.labels)

    def evaluated(self, node: Node, name: str, learnt: Mapping[str, Value] | None = None) -> Vector:
        if (text := deparse(node)) not in self._recipes:
            raise ObjectNotFound(f"object '{text}' not found")
        return self._recipes[text](self._batch)


def without_rows(fit: Factored) -> tuple[Whole, ModelFrame]:
    """All of a fit that predictions read. It is small enough to travel."""
    if offers(fit, BatchedFit):
        return fit.whole, fit.frame.blank()
    last_step = LastStep(fit.family, fit.control, None) if offers(fit, Generalised) else None
    with held_warnings():
        totals = fit.df_residual, fit.deviance, fit.dispersion
    frame = fit.frame
    values = [value.take(NO_ROWS) for value in frame.unchecked_values]
    weights = None if frame.weights is None else np.empty(0)
    source = Variables(None, None)
    blank = ModelFrame(frame.terms, values, weights, None, None, source, 0, None, None, "na.omit")
    return Whole(fit.call, fit.design, fit.solution, *totals, last_step), blank


def over_new_batches(
    fit: Factored,
    newdata: object,
    work: Callable[[LeastSquares, NewBatch], Any],
    title: str,
    *,
    is_whole_table: bool = False,
) -> Any:
    """The pandas result of `work` for each batch of lazy new data, end to end.

    With `is_whole_table`, every column is read, and the response too if the data has it.
    """
    source = fit.frame.source.carried_to(Variables(newdata, Scope()))
    assert source.batches
    source.scope, schema, terms = None, Schema(source), fit.frame.terms
    nodes = zip(terms.variables, fit.frame.unchecked_values, strict=True)
    learnt = {node: x.learnt if isinstance(x, Matrix) else None for node, x in nodes}
    if isinstance(offset := fit.call.row_arguments.offset, str):
        learnt.setdefault(parse(offset), None)
    recipes = {deparse(node): schema.recipe(node, x) for node, x in list(learnt.items())[1:]}
    columns: Collection[str] = frozenset().union(*(x.columns for x in recipes.values()))
    if is_whole_table:
        columns = source.batches.names
        with suppress(ObjectNotFound):
            recipes[deparse(terms.variables[0])] = schema.recipe(terms.variables[0])
    whole, blank = without_rows(fit)
    return source.batches.map(
        columns or source.batches.names[:1],
        lambda batch: work(whole.on(blank), NewBatch(recipes, batch)),
        title,
    )


def in_memory_part(fit: BatchedFit) -> LeastSquares:
    """The fit with none of its rows, to predict for new data that is in memory."""
    whole, blank = without_rows(fit)
    with quiet():
        return whole.on(replace(blank, source=fit.frame.source))


def predicted(
    fit: Factored, newdata: object, predict: Callable[..., Any], arguments: Mapping[str, object]
) -> Any:
    """What `predict` gives, given these of its arguments, for a fit or new data in batches."""
    if offers(fit, BatchedFit) and not (newdata is None or lazy_engine(newdata)):
        return predict(in_memory_part(fit), newdata)
    for name in ("weights", "pred_var"):
        if not isinstance(arguments.get(name), int | float | None):
            raise RlikeError(f"for data in batches, '{name}' must be one number")
    # The first call is for no rows, and shows what kind of result the others give.
    shapes: list[Any] = []

    def table(part: LeastSquares, new: NewBatch | None = None) -> Any:
        result = predict(part, new)
        shapes[:] = shapes or [result]
        if not isinstance(result, Prediction):
            return result
        return (
            pd.DataFrame(result.fit).rename(columns={0: "fit"}).assign(se_fit=result.se_fit.array)
        )

    if offers(fit, BatchedFit) and newdata is None:
        tables = fit.each_table(table, "predict")
    else:
        tables = over_new_batches(fit, newdata, table, "predict")
    if not isinstance(shape := shapes[0], Prediction):
        return as_users_get_it(tables)
    fits = tables[list(shape.fit.columns) if isinstance(shape.fit, pd.DataFrame) else "fit"]
    return replace(shape, fit=as_users_get_it(fits), se_fit=as_users_get_it(tables["se_fit"]))
