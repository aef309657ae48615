"""Linear and quadratic discriminant analysis, from a formula or from a matrix."""

from collections.abc import Mapping
from typing import Any

from rlike.errors import RlikeError, match_arg
from rlike.mass.discriminants import Discriminant, LinearDiscriminant, QuadraticDiscriminant
from rlike.mass.groups import as_groups
from rlike.models.arguments import as_size
from rlike.models.features import Features, formula_frame, refuse_without_formula
from rlike.models.refusals import check_rows
from rlike.models.shown_call import keeps_call
from rlike.values.exchange import to_value
from rlike.values.vectors import Factor


@keeps_call("lda", as_typed=True)
def lda(
    x: object = None,
    grouping: object = None,
    prior: object = None,
    tol: float = 1e-4,
    method: str = "moment",
    CV: bool = False,
    *,
    formula: str | None = None,
    data: object = None,
    subset: object = None,
    na_action: object = None,
    env: Mapping[str, object] | None = None,
) -> LinearDiscriminant:
    """MASS's `lda`: linear discriminant analysis.

    Parameters
    ----------
    x, grouping
        A formula such as `"group ~ a + b"` and its data. Or else a matrix or a frame of numbers,
        and the group of each row.
    prior : vector, optional
        The probability of each group, in the order of the levels. The default is their shares.
    tol : float
        A variable with a smaller standard deviation within groups counts as constant.
    method : {"moment", "mle"}
        Whether the covariance is unbiased, or divides by the number of rows.
    CV : bool
        Return the `class` and the `posterior` of each row when it is left out, and not a fit.
    formula, data, subset, na_action, env
        As for `lm`.

    Returns
    -------
    LinearDiscriminant
        Its fields are `prior`, `counts`, `means`, `scaling`, `lev`, `svd` and `N`. `plot` takes
        it. `predict(fit, newdata, prior, dimen)` gives a list of `class_`, `posterior` and the
        scores `x`, and settles ties by R's own random draws.

    Notes
    -----
    The method is that of Venables and Ripley (2002, section 12.1). The sign of a discriminant is
    arbitrary, and is LAPACK's choice, as it is in R.

    Examples
    --------
    >>> from rlike.base import table
    >>> iris = data("iris")
    >>> fit = lda("Species ~ .", iris)
    >>> table(predict(fit).class_, iris.Species)
                 setosa versicolor virginica
      setosa         50          0         0
      versicolor      0         48         1
      virginica       0          2        49
    """
    rows = _rows("lda", x, grouping, formula, data, subset, na_action, env)
    fit = LinearDiscriminant(*rows, prior, _is_mle(method), as_size(tol, "tol"))
    return _fit_or_validation(fit, CV)  # type: ignore[no-any-return]


@keeps_call("qda", as_typed=True)
def qda(
    x: object = None,
    grouping: object = None,
    prior: object = None,
    method: str = "moment",
    CV: bool = False,
    *,
    formula: str | None = None,
    data: object = None,
    subset: object = None,
    na_action: object = None,
    env: Mapping[str, object] | None = None,
) -> QuadraticDiscriminant:
    """MASS's `qda`: quadratic discriminant analysis, in which each group has its own covariance.

    Parameters
    ----------
    x, grouping, prior, method, CV, formula, data, subset, na_action, env
        As for `lda`.

    Returns
    -------
    QuadraticDiscriminant
        Its fields are `prior`, `counts`, `means`, `scaling`, `ldet`, `lev` and `N`.
        `predict(fit, newdata, prior)` gives a list of `class_` and `posterior`.

    Examples
    --------
    >>> fit = qda("am ~ wt + hp", data("mtcars"))
    >>> predict(fit, {"wt": [2, 4], "hp": [100, 200]}).class_
    [1] 1 0
    Levels: 0 1
    """
    rows = _rows("qda", x, grouping, formula, data, subset, na_action, env)
    fit = QuadraticDiscriminant(*rows, prior, _is_mle(method))
    return _fit_or_validation(fit, CV)  # type: ignore[no-any-return]


def _is_mle(method: str) -> bool:
    return match_arg(method, ("moment", "mle"), "method") == "mle"


def _fit_or_validation(fit: Discriminant, validates: bool) -> Any:
    return fit.cross_validated() if validates else fit


def _rows(
    function: str,
    x: object,
    grouping: object,
    formula: str | None,
    data: object,
    subset: object,
    na_action: object,
    env: Mapping[str, object] | None,
) -> tuple[Features, Factor]:
    if isinstance(x, str) and formula is None:
        formula, x, grouping = x, grouping, None
    if formula is None:
        refuse_without_formula(function, data=data, subset=subset, na_action=na_action)
        features, groups = Features.of_matrix(x, "x"), to_value(grouping, "grouping")
    elif grouping is not None or (x is not None and data is not None):
        raise RlikeError(f"{function} takes a formula and its data, or a matrix and its groups")
    else:
        data = x if data is None else data
        frame = formula_frame(formula, data, subset, na_action, env, drop_levels=False)
        check_rows(frame)
        features, groups = Features.of_frame(frame), frame.values[0]
    features.check_finite("x")
    return features, as_groups(groups, "grouping", len(features.x))
