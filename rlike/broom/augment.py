"""broom's `augment`: the data with a fit's values and diagnostics beside each row."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, cast

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.batches.choice import is_batched
from rlike.dispatch import unwrapped
from rlike.errors import ObjectNotFound, RlikeError, match_arg
from rlike.formulas.frame import as_numbers
from rlike.formulas.new_rows import NewVariables
from rlike.formulas.per_row import Columns
from rlike.models.fit import Fit, Model, needs
from rlike.models.influence import Influence
from rlike.models.labelled import PerResponse
from rlike.models.linear import LinearFit
from rlike.models.predict import predict_glm, predict_lm
from rlike.models.protocols import Factored, LeastSquares
from rlike.models.side_variables import in_order_of
from rlike.sources.tables import data_table, lazy_engine
from rlike.values.marks import has_invented_labels, mark_invented, mark_tibble

if TYPE_CHECKING:
    from rlike.batches.prediction import NewBatch


def augment(
    x: Fit,
    data: object = None,
    newdata: object = None,
    se_fit: bool = False,
    interval: str = "none",
    conf_level: float = 0.95,
    *,
    type_predict: str | None = None,
    type_residuals: str | None = None,
) -> PerResponse:
    """broom's `augment`: the data with a fit's values and diagnostics beside each row.

    Parameters
    ----------
    x : model
        The fit.
    data : frame or dict, optional
        The data that was fitted, to keep its other columns. The default is the model frame.
    newdata : frame or dict, optional
        Rows to predict, which get no diagnostics.
    se_fit, interval, conf_level
        Add .se.fit, and for an lm .lower and .upper.
    type_predict, type_residuals : str, optional
        For a glm, "link" or "response", and "deviance" or "pearson".

    Returns
    -------
    DataFrame
        The data, with .fitted, .resid, .hat, .sigma, .cooksd and .std.resid.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(augment(fit)[".hat"].to_numpy()[:3])
    [1] 0.04427691 0.04048669 0.06020097
    """
    if is_batched(unwrapped(x)) or lazy_engine(newdata):
        options: dict[str, Any] = {"type_predict": type_predict, "type_residuals": type_residuals}
        work = partial(augment, se_fit=se_fit, interval=interval, conf_level=conf_level, **options)
        return _in_batches(needs(x, Factored, "augment"), data, newdata, work)
    fit = needs(x, LeastSquares, "augment")
    if fit.is_linear:
        if type_predict or type_residuals:
            raise RlikeError("'type_predict' and 'type_residuals' apply to a glm")
        predicted = predict_lm(fit, newdata, se_fit, interval=interval, level=conf_level)
    else:
        if interval != "none":
            needs(fit, LinearFit, "augment(interval=)")
        scale = match_arg(type_predict or "link", ("link", "response"), "type_predict")
        predicted = predict_glm(fit, newdata, scale, se_fit)
    fits: Any = predicted.fit if se_fit else predicted
    values = np.asarray(fits).reshape(len(fits), math.prod(fits.shape[1:])).T
    added = dict(zip((".fitted", ".lower", ".upper"), values, strict=False))
    if se_fit:
        added[".se.fit"] = np.asarray(predicted.se_fit)
    if newdata is not None:
        table = _as_frame(newdata)
        if fit.is_linear and (y := _new_response(fit, newdata)) is not None:
            added[".resid"] = y - added[".fitted"]
    else:
        kind = match_arg(type_residuals or "deviance", ("deviance", "pearson"), "type_residuals")
        added |= _diagnostics(fit, kind)
        for labels in (fit.row_labels(), fit.frame.labels):  # With and without the excluded rows.
            data = in_order_of(labels, data, fit.frame, "data")
        table = Model(fit).model if data is None else _as_frame(data)
        if len(table) == fit.frame.n_rows < len(fits):
            added = {name: column[fit.frame.complete] for name, column in added.items()}
        elif len(table) != len(fits):
            raise RlikeError(
                f"`data` must be compatible with existing data: it has {len(table)} rows, and the"
                f" fit has {len(fits)}. To keep incomplete rows, fit with na_action=na_exclude"
            )
    columns = _row_names(table.index) | {name: column.array for name, column in table.items()}
    result = mark_tibble(pd.DataFrame(columns | added, table.index))
    given = data if newdata is None else newdata
    if has_invented_labels(fit.frame.source.data if given is None else given):
        return mark_invented(result)
    is_labelled = (
        fit.frame.is_labelled if given is None else isinstance(given, pd.DataFrame | NewVariables)
    )
    if not is_labelled and given is None and fit.frame.source.data is None:
        return mark_invented(result)
    return result if is_labelled else Columns(result)


def _in_batches(fit: Factored, data: object, newdata: object, work: Callable[..., Any]) -> Any:
    """The index of a Dask frame stands for `.rownames`, which one batch cannot decide on."""
    from rlike.batches.prediction import in_memory_part, over_new_batches

    def table(part: LeastSquares, new: NewBatch | None = None) -> pd.DataFrame:
        return pd.DataFrame(work(part, newdata=new)).drop(columns=".rownames", errors="ignore")

    if lazy_engine(newdata):
        result = over_new_batches(fit, newdata, table, "augment", is_whole_table=True)
    elif not is_batched(fit) or data is not None:
        raise RlikeError("for data in batches, give augment the frame as 'newdata', not as 'data'")
    elif newdata is None:
        result = fit.each_table(table, "augment")
    else:
        return work(in_memory_part(fit), newdata=newdata)
    if not isinstance(result, pd.DataFrame):
        return result
    return Columns(pd.DataFrame(_row_names(result.index), result.index).join(result))


def _diagnostics(fit: LeastSquares, kind: str) -> dict[str, Floats]:
    """As in broom, a row of zero weight has zeros, and one that was excluded has R's padding."""
    with quiet():
        influence = Influence(fit)
        measures = influence.hat, influence.sigma, influence.cooks_distance()
        columns = np.column_stack([*measures, influence.rstandard(kind)])
        sigma = np.sqrt(np.divide(fit.deviance, fit.df_residual))
    values = np.tile([0, 0, 0, 0, np.nan], (fit.frame.n_rows, 1))
    values[:, 0] = fit.rows.residuals("response" if fit.is_linear else kind)
    values[slice(None) if fit.rows.active is None else fit.rows.active, 1:] = columns
    names = (".resid", ".hat", ".sigma", ".cooksd", ".std.resid")
    padded = fit.by_row(values, names, fill=np.array([np.nan, 0, sigma, np.nan, np.nan]))
    return dict(zip(names, np.asarray(padded).T, strict=True))


def _new_response(fit: LeastSquares, newdata: object) -> Floats | None:
    frame = fit.frame
    source = NewVariables.of(newdata, frame.source)
    try:
        with quiet():
            response = source.evaluated(frame.terms.variables[0], "response")
    except ObjectNotFound:
        return None
    return as_numbers(response, "offset")


def _as_frame(data: object) -> pd.DataFrame:
    if isinstance(data, NewVariables):
        return cast("NewBatch", data).as_frame()
    frame = (table := data_table(data)).to_pandas()
    return frame if table.index is not None else frame.set_axis(range(1, len(frame) + 1))


def _row_names(labels: pd.Index[Any]) -> dict[Any, Any]:
    """broom adds the labels as a column unless they only count the rows."""
    is_count = any(labels.equals(pd.RangeIndex(start, len(labels) + start)) for start in (0, 1))
    return {} if is_count else {".rownames": labels.to_flat_index().astype(str).array}
