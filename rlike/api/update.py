"""`update`: fit again with a changed formula or changed arguments."""

from collections.abc import Mapping
from typing import overload

from rlike.batches.choice import fitted_as
from rlike.caller.scope import Scope
from rlike.errors import RlikeError
from rlike.formulas.public import Formula, words_in
from rlike.formulas.resumed import Resumed
from rlike.formulas.terms import parse_formula, updated
from rlike.formulas.variables import Variables
from rlike.models.fit import Fit, Model, SomeModel, as_model, needs
from rlike.models.protocols import Estimates
from rlike.syntax.rewrite import names_in
from rlike.syntax.tree import Tilde


@overload
def update(object: str, formula: str) -> Formula: ...
@overload
def update(
    object: SomeModel,
    formula: str | None = None,
    *,
    env: Mapping[str, object] | None = None,
    **changes: object,
) -> SomeModel: ...
def update(
    object: Fit | str,
    formula: str | None = None,
    *,
    env: Mapping[str, object] | None = None,
    **changes: object,
) -> Fit | Formula:
    """R's `update`: fit again with a new formula or new arguments.

    As in R, the data and the other variables are read as they are now. Those of a function that
    has returned keep the values that the fit saw.

    Parameters
    ----------
    object
        A fit, or a formula.
    formula
        The new formula, in which `.` is the old side.
    env
        Variables to use before any others outside the data.
    **changes
        New arguments of the fitting function. One set to None is removed.

    Returns
    -------
    A fit of the same kind, or given a formula, the updated formula.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> update(lm("mpg ~ wt", mtcars), ". ~ . + hp").call
    lm(formula = mpg ~ wt + hp, data = mtcars)
    >>> update("y ~ a + b", "log(.) ~ . - b")
    log(y) ~ a
    """
    new = None if formula is None else parse_formula(formula)
    scope = Scope(env)
    if isinstance(object, str):
        if new is None or changes:
            raise RlikeError("update of a formula takes a second formula, and nothing else")
        tree = updated(parse_formula(object), new)
        return Formula.of(tree, getattr(object, "origin", None) or scope.origin(words_in(tree)))
    fit = needs(object, Estimates, "update", several_responses=True)
    call = fit.call.refreshed(scope).with_arguments(scope, **changes)
    tree = Tilde(*call.formula) if new is None else updated(fit.frame.terms.formula, new)
    source = _variables(fit.frame.source, scope, tree, changes, is_new_formula=new is not None)
    model: Model = as_model(fitted_as(type(fit), call.with_formula(tree), source))
    return model


def _variables(
    old: Variables,
    scope: Scope,
    tree: Tilde,
    changes: Mapping[str, object],
    *,
    is_new_formula: bool,
) -> Variables:
    """R runs the old call again in the caller, where only a formula object keeps its origin."""
    if old.is_unpickled and "data" not in changes:
        return Resumed(old, scope)
    is_object = is_new_formula or old.is_formula_object
    data = (
        changes["data"]
        if "data" in changes
        else Resumed(old, scope, checks=False).data_to_refit(names_in(tree))
    )
    source = old.afresh(data, scope, "neither" if is_object else "caller")
    source.is_formula_object = is_object
    return source
