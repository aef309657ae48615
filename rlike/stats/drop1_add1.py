"""`drop1` and `add1`: every model that differs from a fit by one term."""

from collections.abc import Sequence
from typing import TypeAlias

from rlike.errors import RlikeError, did_you_mean, match_arg
from rlike.models.arguments import as_size
from rlike.models.fit import Fit, needs, offers
from rlike.models.fit_names import formula_text
from rlike.models.glm_protocol import Generalised
from rlike.models.linear import Linear
from rlike.models.protocols import Factored
from rlike.printing.numbers import format_number
from rlike.stats.anova_cells import Cells
from rlike.stats.anova_table import AnovaTable
from rlike.stats.glm_neighbours import GlmNeighbourhood
from rlike.stats.linear_neighbours import LinearNeighbourhood
from rlike.stats.neighbours import Criterion, Neighbourhood
from rlike.stats.term_scope import addable, droppable, scope_terms, term_sets

#: A formula, a fit for its formula, or some term labels.
TermScope: TypeAlias = Fit | str | Sequence[str] | None


def drop1(
    object: Fit,
    scope: TermScope = None,
    scale: float = 0,
    *,
    all_cols: bool = True,
    test: str = "none",
    k: float = 2,
) -> AnovaTable:
    """R's `drop1`: the fit without each term in turn.

    Parameters
    ----------
    object : model
        The fit.
    scope : str, sequence of str or model, optional
        A formula or some term labels. By default, each term that no interaction contains.
    scale : float
        A known residual variance, which for an lm gives Mallows' Cp in place of AIC.
    all_cols : bool
        For an lm, False keeps an aliased column from standing in for a dropped one.
    test : str
        "none", "Chisq" or "F", and for a glm also "LRT" or "Rao".
    k : float
        The penalty for each parameter.

    Returns
    -------
    AnovaTable
        A DataFrame with a `heading`, which prints as in R.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> drop1(fit)
    Single term deletions

    Model:
    mpg ~ wt + hp
           Df Sum of Sq    RSS    AIC
    <none>              195.05 63.840
    wt      1   252.627 447.67 88.427
    hp      1    83.274 278.32 73.217
    """
    return deletions(neighbourhood(object, "drop1", all_cols=all_cols), scope, scale, test, k)


def deletions(
    near: Neighbourhood, scope: TermScope, scale: float, test: str, k: float
) -> AnovaTable:
    """The table of `drop1`."""
    fit = near.fitted()
    criterion, own = as_criterion(fit, scale, k, test), term_sets(near.terms)
    if scope is None:
        labels = droppable(own, {})
    elif isinstance(scope, Fit) or (isinstance(scope, str) and "~" in scope):
        by_variables = {term: label for label, term in own.items()}
        labels = [by_variables.get(t, label) for label, t in scope_terms(fit, scope).items()]
    else:
        labels = _labels(scope)
    for label in labels:
        if label not in own:
            raise RlikeError(
                "scope is not a subset of term labels:"
                f" the model has no term '{label}'{did_you_mean(label, own)}"
            )
    return _table("deletions", fit, labels, near.deletions(labels, criterion), criterion)


def add1(
    object: Fit,
    scope: TermScope = None,
    scale: float = 0,
    test: str = "none",
    *,
    k: float = 2,
) -> AnovaTable:
    """R's `add1`: the fit with each further term in turn.

    Parameters
    ----------
    object : model
        The fit.
    scope : str, sequence of str or model
        Some term labels, or a formula such as "~ . + hp" or "~ .^2", of which the terms are tried
        whose margins are in the model.
    scale, test, k
        As for `drop1`.

    Returns
    -------
    AnovaTable
        A DataFrame with a `heading`, which prints as in R.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> add1(fit, "~ . + qsec")
    Single term additions

    Model:
    mpg ~ wt + hp
           Df Sum of Sq    RSS    AIC
    <none>              195.05 63.840
    qsec    1    8.9885 186.06 64.331
    """
    return additions(neighbourhood(object, "add1"), scope, scale, test, k)


def additions(
    near: Neighbourhood, scope: TermScope, scale: float, test: str, k: float
) -> AnovaTable:
    """The table of `add1`."""
    fit = near.fitted()
    criterion = as_criterion(fit, scale, k, test)
    if scope is None:
        raise RlikeError('no terms in scope: give one, such as "~ . + x"')
    if isinstance(scope, Fit) or (isinstance(scope, str) and "~" in scope):
        labels = addable(term_sets(near.terms), scope_terms(fit, scope))
    else:
        labels = _labels(scope)
    if not labels:
        raise RlikeError("no terms in scope for adding to object: the model has them all")
    return _table("additions", fit, labels, near.additions(labels, criterion), criterion)


def neighbourhood(object: Fit, function: str, *, all_cols: bool = True) -> Neighbourhood:
    """The neighbourhood that suits the kind of fit."""
    fit = needs(object, Factored, function, several_responses=True)
    if fit.has_several_responses:
        method = "'add1' method implemented" if function == "add1" else "'drop1' method"
        raise RlikeError(f'no {method} for "mlm" models: fit one response at a time')
    if offers(fit, Generalised) and all_cols:
        return GlmNeighbourhood(fit)
    linear = needs(fit, Linear, function if all_cols else f"{function}(all_cols=False)")
    return LinearNeighbourhood(linear, all_cols=all_cols)


def as_criterion(fit: Factored, scale: float | None, k: float, test: str) -> Criterion:
    """The arguments, checked."""
    test = match_arg(test, fit.term_tests, "test")
    return Criterion(as_size(scale or 0, "scale"), as_size(k, "k"), test)


def _labels(scope: str | Sequence[str]) -> list[str]:
    labels = [scope] if isinstance(scope, str) or not hasattr(scope, "__iter__") else list(scope)
    if not all(isinstance(label, str) for label in labels):
        raise RlikeError(f"'scope' must be a formula or some term labels, not {scope!r}")
    return list(map(str, labels))


def _table(
    kind: str,
    fit: Factored,
    labels: Sequence[str],
    columns: dict[str, Cells],
    criterion: Criterion,
) -> AnovaTable:
    heading = [f"Single term {kind}", "\nModel:", formula_text(fit)]
    if criterion.scale:
        heading.append(f"\nscale:  {format_number(criterion.scale)} \n")
    return AnovaTable.of(heading, ["<none>", *labels], columns)
