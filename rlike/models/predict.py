"""Predictions, their standard errors and their intervals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.arrays import Bools, Floats, quiet
from rlike.caller.scope import Scope
from rlike.errors import RlikeError, as_number, check_level, listed, match_arg, warn
from rlike.formulas.frame import as_numbers, as_variable
from rlike.formulas.kept_rows import row_argument
from rlike.formulas.new_rows import NewRows, new_rows
from rlike.formulas.resumed import Resumed
from rlike.formulas.snapshots import snapshot
from rlike.models.arguments import positions_of
from rlike.models.fields import FieldList
from rlike.models.fit import Fit, needs
from rlike.models.generalised import GeneralisedFit
from rlike.models.labelled import Labels, PerResponse, Series
from rlike.models.missing import na_action_name
from rlike.models.protocols import Estimates, Rows
from rlike.numerics.distributions import t_quantile
from rlike.numerics.model_matrix import ModelMatrix
from rlike.values.array import RArray

_RANK_DEFICIENT = ("warnif", "simple", "non-estim", "NA", "NAwarn")


@dataclass(frozen=True, repr=False)
class Prediction(FieldList):
    """Predictions with their standard errors. `lwr` and `upr` are for intervals of terms."""

    _FIELDS = ("fit", "se_fit", "lwr", "upr", "df", "residual_scale")
    fit: Series | Any
    se_fit: Series | Any
    #: None for a glm.
    df: float | None
    residual_scale: float
    lwr: pd.DataFrame | None = None
    upr: pd.DataFrame | None = None
    #: R leaves `se.fit` without names for one row, and for the rows of an unweighted fit.
    _is_bare: bool = False

    def __getitem__(self, name: str) -> Any:
        """An item of R's list."""
        item = super().__getitem__(name)
        return RArray(np.asarray(item)) if name == "se.fit" and self._is_bare else item


class TermContributions(NamedTuple):
    """A column for each term, centred on the fitted rows when there is an intercept."""

    labels: Sequence[str]
    fit: Floats
    #: Variances over the dispersion, or None if they were not asked for.
    variances: Floats | None
    constant: float


class Target:
    """The rows to predict for: new data, or else those that the model was fitted to."""

    def __init__(self, fit: Rows, newdata: object, na_action: object = None) -> None:
        self.fit = fit
        self.new: NewRows | None = None
        self._shown: Bools | None = None
        if newdata is None:
            self.matrix, self.offset = fit.matrix, fit.frame.offset
            return
        self.new = new = new_rows(fit.frame, fit.design, newdata, fit.call.row_arguments.offset)
        self.matrix, self.offset = new.matrix, new.offset
        if na_action is not None and new.incomplete is not None:
            if na_action_name(na_action) == "na.fail":
                raise RlikeError(
                    f"missing values in object: rows {listed(new.labels[new.incomplete])}"
                )
            self._shown = ~new.incomplete

    def linear_predictor(self, rankdeficient: str = "warnif", tol: float = 1e-6) -> Floats:
        """Xb plus the offset, with R's treatment of rows that an aliased fit cannot estimate."""
        rule = match_arg(str(rankdeficient).replace("_", "-"), _RANK_DEFICIENT, "rankdeficient")
        if self.new is None:
            return self.fit.rows.linear_predictor
        values = self.fit.solution.predict(self.matrix)
        values = values if self.offset is None else (values.T + self.offset).T
        if self.fit.rank == self.matrix.n_columns:
            return values
        if rule == "simple":
            warn("prediction from a rank-deficient fit may be misleading")
        elif (doubtful := _not_estimable(self.fit, self.matrix, tol)).any():
            rows = listed(self.new.labels[doubtful])
            if rule.startswith("NA"):
                values[doubtful] = np.nan
            if rule == "NAwarn":
                warn(f"prediction from rank-deficient fit: NAs produced for rows {rows}")
            elif rule == "warnif":
                warn(f"prediction from rank-deficient fit has doubtful cases: rows {rows}")
        return values

    def labelled(self, values: Floats, columns: Labels | None = None) -> PerResponse:
        """A row for each row of the data."""
        if self.new is None:
            return self.fit.by_row(values, columns)
        return self.new.per_row(values, self.fit.column_labels(columns), self._shown)

    def numbers(self, argument: object, name: str) -> Floats:
        """One number for all rows or one for each, from R text or Python data."""
        frame = self.fit.frame
        source = frame.source if self.new is None else self.new.source
        argument = argument.lstrip("~ ") if isinstance(argument, str) else snapshot(argument)
        value = row_argument(argument, name, Resumed(source, Scope()))
        numbers = as_numbers(as_variable(value, name), name)
        if self.new is None and len(numbers) == frame.n_source_rows:
            numbers = numbers[frame.source_rows]
        if len(numbers) not in (1, self.matrix.n_rows):
            raise RlikeError(f"'{name}' has {len(numbers)} values for {self.matrix.n_rows} rows")
        return numbers


def _not_estimable(fit: Rows, matrix: ModelMatrix, tol: float) -> Bools:
    """Rows with a part outside the span of the fitted rows."""
    null_space = np.linalg.qr(fit.solution.relations)[0]
    doubtful = np.empty(matrix.n_rows, dtype=bool)
    for rows, block in matrix.blocks():
        outside = np.linalg.norm(null_space.T @ block, axis=0)
        doubtful[rows] = outside > tol * np.linalg.norm(block, axis=0)
    return doubtful


def term_contributions(
    fit: Rows,
    matrix: ModelMatrix,
    terms: Sequence[str | int] | str | int | None = None,
    *,
    variances: bool = False,
) -> TermContributions:
    """Each term's part in the linear predictor of the rows of `matrix`."""
    solution, labels = fit.solution, fit.frame.terms.labels
    means = fit.column_means if fit.frame.terms.intercept else np.zeros(matrix.n_columns)
    chosen = (
        list(fit.design.parts) if terms is None else positions_of(terms, labels, "term").tolist()
    )
    owners = fit.design.assign[solution.kept] - 1
    values, spreads = np.zeros((2, len(chosen), matrix.n_rows))
    for i, term in enumerate(chosen):
        if not len(columns := solution.kept[owners == term]):
            continue
        root = np.linalg.qr(solution.inverse[owners == term].T, mode="r") if variances else None
        for rows, block in matrix.select(columns).blocks():
            block -= means[columns, None]
            values[i, rows] = solution.coefficients[columns].dot(block)
            if root is not None:
                spreads[i, rows] = np.square(np.dot(root, block)).sum(axis=0)
    names, constant = [labels[t] for t in chosen], float(means @ solution.coefficients)
    return TermContributions(names, values.T, spreads.T if variances else None, constant)


def predict_lm(
    object: Fit,
    newdata: object = None,
    se_fit: bool = False,
    scale: float | None = None,
    df: float = math.inf,
    interval: str = "none",
    level: float = 0.95,
    type: str = "response",
    terms: Sequence[str | int] | str | int | None = None,
    na_action: object = None,
    pred_var: object = None,
    weights: object = None,
    rankdeficient: str = "warnif",
    tol: float = 1e-6,
) -> Series | Any:
    """R's `predict.lm`: predictions for `newdata`, or for the rows that were fitted.

    Gives a Series; with an `interval` ("confidence" or "prediction") a DataFrame of fit, lwr and
    upr; with `type="terms"` a column for each term; and with `se_fit` a `Prediction` of those.
    `weights` or `pred_var` set the variance of a new observation.
    """
    object = needs(object, Rows, "predict", several_responses=True)
    interval = match_arg(interval, ("none", "confidence", "prediction"), "interval")
    by_term = match_arg(type, ("response", "terms"), "type") == "terms"
    needs_errors = se_fit or interval != "none"
    if needs_errors or by_term:
        needs(object, Estimates, "predict with se_fit, an interval or terms")
    with quiet():
        target = Target(object, newdata, na_action)
        values, columns = target.linear_predictor(rankdeficient, tol), None
        if by_term:
            columns, values, spreads, constant = term_contributions(
                object, target.matrix, terms, variances=needs_errors
            )
        fit = target.labelled(values, columns)
        if by_term:
            fit.attrs["constant"] = constant
        if not needs_errors:
            return fit
        if scale is None:
            variance, df = object.dispersion, object.df_residual
        else:
            variance = as_number(scale, "scale") ** 2
        spreads = spreads if by_term else object.solution.unscaled_variances(target.matrix)
        assert spreads is not None
        spreads *= variance
        bounds = []
        if interval != "none":
            is_new = interval == "prediction"
            noise = _new_variance(target, variance, pred_var, weights) if is_new else 0
            half = t_quantile((1 + check_level(level)) / 2, df) * np.sqrt(spreads.T + noise).T
            if by_term:
                bounds = [target.labelled(values + sign * half, columns) for sign in (-1, 1)]
            else:
                table = np.array([values, values - half, values + half]).T
                fit = target.labelled(table, ("fit", "lwr", "upr"))
        if not (se_fit or by_term):
            return fit
        errors = target.labelled(np.sqrt(spreads), columns)
    is_plain = newdata is None and object.rows.working_weights is None
    is_bare = not by_term and (len(errors) == 1 or is_plain)
    found = Prediction(fit, errors, df, math.sqrt(variance), *bounds)
    return replace(found, _is_bare=is_bare)


def _new_variance(
    target: Target, variance: float, pred_var: object, weights: object
) -> Floats | float:
    """The variance of one more observation at each row, with R's warnings about the guess."""
    fitted_weights = target.fit.rows.prior_weights
    if target.new is None:
        warn("predictions on current data refer to _future_ responses")
    if pred_var is not None:
        return target.numbers(pred_var, "pred_var")
    if weights is not None:
        return variance / target.numbers(weights, "weights")
    if fitted_weights is None:
        return variance
    if target.new is None:
        warn("assuming prediction variance inversely proportional to weights used for fitting")
        return variance / fitted_weights
    warn("Assuming constant prediction variance even though model fit is weighted")
    return variance


def predict_glm(
    object: Fit,
    newdata: object = None,
    type: str = "link",
    se_fit: bool = False,
    dispersion: float | None = None,
    terms: Sequence[str | int] | str | int | None = None,
    na_action: object = None,
) -> Series | Any:
    """R's `predict.glm`: predictions on the "link" or "response" scale, or by "terms".

    With `se_fit` it gives a `Prediction`.
    """
    object = needs(object, GeneralisedFit, "predict")
    type = match_arg(type, ("link", "response", "terms"), "type")
    scale = None
    if se_fit:
        known = object.dispersion if dispersion is None else as_number(dispersion, "dispersion", 0)
        scale = math.sqrt(known)
    kind = "terms" if type == "terms" else "response"
    on_link: Any = predict_lm(
        object, newdata, se_fit, scale, type=kind, terms=terms, na_action=na_action
    )
    on_link = replace(on_link, df=None) if se_fit else on_link
    if type != "response":
        return on_link
    family = object.family
    if not se_fit:
        return family.linkinv(on_link)
    errors = on_link.se_fit * np.abs(np.asarray(family.mu_eta(on_link.fit)))
    return replace(on_link, fit=family.linkinv(on_link.fit), se_fit=errors, _is_bare=False)
