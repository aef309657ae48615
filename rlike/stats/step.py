"""`step`: choose a model by AIC, one term at a time."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, as_count, as_number, match_arg
from rlike.models.fit import Fit, Model, SomeModel, as_model
from rlike.models.protocols import Factored
from rlike.printing.anova_table import anova_table
from rlike.printing.numbers import format_number, r_round
from rlike.printing.printable import console_text
from rlike.stats import term_scope
from rlike.stats.anova import anova
from rlike.stats.anova_cells import Cells
from rlike.stats.anova_table import AnovaTable
from rlike.stats.drop1_add1 import as_criterion, neighbourhood
from rlike.stats.neighbours import Criterion, Neighbourhood
from rlike.stats.term_scope import TermSets
from rlike.syntax.deparse import deparse_lines

StepScope: TypeAlias = Fit | str | Mapping[str, Fit | str | None] | None


class StepPath(pd.DataFrame):
    """The steps taken, R's `fit$anova`. Calling it is still the fit's `anova` method."""

    _metadata = ["_start", "_fit"]  # noqa: RUF012
    _start: Factored
    _fit: Factored

    def __call__(self, *others: Model, **arguments: Any) -> AnovaTable:
        """R's `anova` of the chosen model."""
        return anova(self._fit, *others, **arguments)


class Dialect(NamedTuple):
    """What differs between R's `step` and MASS's `stepAIC`."""

    function: str = "step"
    #: Gives the columns of each step's table their headings.
    renamed: Callable[[dict[str, Cells]], dict[str, Cells]] = dict
    path: type[StepPath] = StepPath
    neighbourhood: Callable[[Fit, str], Neighbourhood] = neighbourhood


class _StepTaken(NamedTuple):
    change: str
    df_residual: int
    deviance: float
    aic: float


def step(
    object: SomeModel,
    scope: StepScope = None,
    scale: float = 0,
    direction: str | None = None,
    trace: int = 1,
    keep: Callable[[SomeModel, float], object] | None = None,
    steps: int = 1000,
    k: float = 2,
    *,
    test: str = "none",
) -> SomeModel:
    """R's `step`: drop or add the term that lowers AIC most, until none does.

    Parameters
    ----------
    object : model
        The fit to start from.
    scope : str, model or dict, optional
        The largest model, as a formula or a fit, or a dict of "lower" and "upper".
    scale, test
        As for `drop1`.
    direction : str, optional
        "both", "backward" or "forward". The default is both, or backward with no scope.
    trace : int
        0 prints nothing.
    keep : function, optional
        It is called with each model on the way and its AIC.
    steps : int
        The most steps to take.
    k : float
        The penalty for each parameter, which is log(n) for BIC.

    Returns
    -------
    model
        The chosen fit. Its `anova` holds the steps taken, and its `keep` lists the values of
        `keep`.

    Examples
    --------
    >>> formula(step(lm("mpg ~ .", data("mtcars")), trace=0))
    mpg ~ wt + qsec + am
    """
    return stepwise(object, scope, scale, direction, trace, keep, steps, k, test, Dialect())


def stepwise(
    start: SomeModel,
    scope: StepScope,
    scale: float,
    direction: str | None,
    trace: int,
    keep: Callable[[SomeModel, float], object] | None,
    steps: int,
    k: float,
    test: str,
    dialect: Dialect,
) -> SomeModel:
    """The search of `step`."""
    near = dialect.neighbourhood(start, dialect.function)
    criterion = as_criterion(fit := near.fitted(), scale, k, test)
    default = "backward" if scope is None else "both"
    way = match_arg(direction or default, ("both", "backward", "forward"), "direction")
    (lower, upper), nobs = _bounds(fit, scope), near.nobs
    if not (keep is None or callable(keep)):
        raise RlikeError(f"'keep' must be a function of a fit and its AIC, not {keep!r:.40}")
    path: list[_StepTaken] = []
    kept: list[Any] = []

    def record(change: str, aic: float) -> None:
        path.append(_StepTaken(change, near.df_residual + nobs - near.n_rows, near.deviance, aic))
        if keep:
            kept.append(keep(as_model(near.fitted()), aic))

    aic = near.aic(criterion)
    if math.isnan(aic) or aic == -math.inf:
        fault = "not defined" if math.isnan(aic) else "-infinity"
        raise RlikeError(f"AIC is {fault} for this model, so '{dialect.function}' cannot proceed")
    if trace:
        _announce("Start", aic, near)
    record("", aic)
    for _ in range(as_count(min(as_number(steps, "steps"), 2**31), "steps")):
        change = _best_change(near, lower, upper, way, criterion, dialect if trace else None)
        if change is None:
            break
        near = near.moved(term_scope.changed(near.terms, change[0], [change[2:]]))
        if near.nobs != nobs:
            raise RlikeError(
                "number of rows in use has changed: remove missing values?"
                f" The step '{change}' takes it from {nobs} to {near.nobs}"
            )
        aic = near.aic(criterion)
        if trace:
            _announce("\nStep", aic, near)
        # Dropping an aliased term leaves AIC level but for rounding, and R goes on from there.
        if aic > path[-1].aic and not math.isclose(aic, path[-1].aic, abs_tol=1e-9):
            break
        record(change, aic)
    chosen = copy.copy(near.fitted())
    chosen.call = chosen.call.with_formula(near.terms.formula)
    is_cp = criterion.scale and fit.is_linear and len(path) > 1
    model: SomeModel = as_model(chosen)
    table = dialect.path(_path_columns(path, "Cp" if is_cp else "AIC"), range(1, len(path) + 1))
    table._start, table._fit = fit, chosen
    vars(model).update(anova=table, keep=kept or None)
    return model


def _bounds(fit: Factored, scope: StepScope) -> tuple[TermSets, TermSets]:
    if scope is None:
        return {}, term_scope.term_sets(fit.frame.terms)
    bounds = scope if isinstance(scope, Mapping) else {"upper": scope}
    if not bounds.keys() <= {"lower", "upper"}:
        raise RlikeError(f"'scope' may hold only 'lower' and 'upper', not {list(bounds)}")
    lower, upper = (
        {} if bound is None else term_scope.scope_terms(fit, bound)
        for bound in (bounds.get("lower"), bounds.get("upper"))
    )
    return lower, upper


def _announce(stage: str, aic: float, near: Neighbourhood) -> None:
    formula = deparse_lines(near.terms.formula)
    print(f"{stage}:  AIC={format_number(r_round(aic, 2))}", *formula, "", sep="\n")


def _best_change(
    near: Neighbourhood,
    lower: TermSets,
    upper: TermSets,
    direction: str,
    criterion: Criterion,
    trace: Dialect | None,
) -> str | None:
    """The change, such as "- x", that gives the lowest AIC, or None if no change does."""
    own = term_scope.term_sets(near.terms)
    leaving, joining = term_scope.droppable(own, lower), term_scope.addable(own, upper)
    rows, columns = ["<none>"], dict[str, Cells]()
    if leaving and direction != "forward":
        rows += (f"- {label}" for label in leaving)
        columns = near.deletions(leaving, criterion)
        if idle := [row for row, df in zip(rows, columns["Df"], strict=True) if df == 0]:
            return idle[-1]
    if joining and direction != "backward":
        rows += (f"+ {label}" for label in joining)
        added = near.additions(joining, criterion)
        columns = {name: columns.get(name, x[:1]) + x[1:] for name, x in added.items()}
    if not columns:
        return None
    scores = np.array(columns.get("Cp") or columns["AIC"], dtype=float)
    scores = scores.round(9)  # So that rounding error does not choose between equal models.
    order = [i for i in np.argsort(scores, kind="stable").tolist() if columns["Df"][i] != 0]
    if trace:
        columns = trace.renamed(columns)
        ranked = ([cells[i] for i in order] for cells in columns.values())
        print(console_text(anova_table([rows[i] for i in order], list(columns), ranked)))
    return rows[order[0]] if order[0] else None


def _path_columns(path: Sequence[_StepTaken], criterion: str) -> dict[str, Any]:
    changes, dfs, deviances, aics = zip(*path, strict=True)
    return {
        "Step": changes,
        "Df": np.diff(dfs, prepend=np.nan),
        "Deviance": np.abs(np.diff(deviances, prepend=np.nan)),
        "Resid. Df": np.array(dfs),
        "Resid. Dev": np.array(deviances),
        criterion: np.array(aics),
    }
