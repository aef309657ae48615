"""`emmeans` and `emtrends`: averages over a reference grid."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rlike.dispatch import use_method
from rlike.errors import RlikeError, match_arg
from rlike.marginal_means.averaging import Weights, averaged
from rlike.marginal_means.contrasts import FAMILY_ARGUMENTS, Method, contrast
from rlike.marginal_means.families import family_title
from rlike.marginal_means.grid import EmmGrid, EmmList, Names, as_grid
from rlike.marginal_means.predictors import ordered_names, value_range
from rlike.marginal_means.reference_grid import functions_at, ref_grid, regrid
from rlike.models.fit import Fit, needs
from rlike.models.protocols import Estimates
from rlike.syntax.deparse import deparse
from rlike.syntax.parse import parse
from rlike.syntax.tree import Chain, Tilde
from rlike.values.vectors import Numeric

_GRID_ARGUMENTS = ("at", "cov_reduce", "offset", "vcov_", "nesting")


def emmeans(
    object: Fit | EmmGrid,
    specs: str | Sequence[str],
    by: Names = None,
    *,
    contr: Method | None = None,
    weights: Weights = None,
    **arguments: Any,
) -> Any:
    """emmeans' `emmeans`: estimated marginal means, which are averages of a model's predictions.

    Parameters
    ----------
    object : model or EmmGrid
        A fit of `lm`, `aov`, `glm`, `rlm` or `glm_nb`, or a grid to average further.
    specs : str or list of str
        The predictors to keep, by name or as a formula: "~ a * b", "~ a | b" for groups by `b`,
        "~ 1" for the grand mean, or "pairwise ~ a" for the means and their contrasts. A list of
        formulas gives a list of results.
    by : str or list of str, optional
        The predictors whose levels make groups.
    contr : str or dict, optional
        A method of `contrast`, as on the left of the formula.
    weights : str or numbers
        For the levels averaged over: "equal" (the default), "proportional", "outer", "cells",
        "flat", or a number for each combination of them.
    at, cov_reduce, offset, vcov_, nesting
        As for `ref_grid`.
    regrid : str, optional
        "response" takes the predictions to that scale before they are averaged.
    type : str
        "response" takes estimates back through the link or the transformation of the response.
    infer : bool or two bools
        Whether to show intervals, and tests.
    level, df : float
        The confidence level, and degrees of freedom in place of the model's.
    adjust : str
        "tukey", "scheffe", "sidak", "dunnettx", "mvt", or a method of `p_adjust`. Each group is a
        family.
    null, side, delta
        The value under the null hypothesis, on the linear scale; "<" or ">" for one side; and the
        threshold of a test of equivalence.

    Returns
    -------
    EmmGrid, or with contrasts a list that has `emmeans` and `contrasts`
        Pass it to `pairs`, `contrast`, `confint`, `tidy` or `summary`. `summary` gives a DataFrame,
        and takes `by` and the arguments from `type` on.

    References
    ----------
    Searle, Speed and Milliken (1980), The American Statistician 34, 216-221.

    Examples
    --------
    >>> emmeans(lm("breaks ~ wool + tension", data("warpbreaks")), "~ tension")
     tension emmean   SE df lower.CL upper.CL
     L         36.4 2.74 50     30.9     41.9
     M         26.4 2.74 50     20.9     31.9
     H         21.7 2.74 50     16.2     27.2
    <BLANKLINE>
    Results are averaged over the levels of: wool
    Confidence level used: 0.95
    """
    grid = _headed(object, "emmean", arguments)
    return _means(grid, specs, by, contr, weights, arguments, "emmeans")


def lsmeans(
    object: Fit | EmmGrid,
    specs: str | Sequence[str],
    by: Names = None,
    *,
    contr: Method | None = None,
    weights: Weights = None,
    **arguments: Any,
) -> Any:
    """emmeans' `lsmeans`: `emmeans` under its older name, which also heads the estimates.

    Parameters
    ----------
    object, specs, by, contr, weights, **arguments
        As for `emmeans`.

    Returns
    -------
    EmmGrid, or with contrasts a list that has `lsmeans` and `contrasts`

    Examples
    --------
    >>> list(summary(lsmeans(lm("breaks ~ wool", data("warpbreaks")), "~ wool")))[:2]
    ['wool', 'lsmean']
    """
    grid = _headed(object, "lsmean", arguments)
    return _means(grid, specs, by, contr, weights, arguments, "lsmeans")


def _headed(object: Fit | EmmGrid, heading: str, arguments: dict[str, Any]) -> EmmGrid:
    if isinstance(object, EmmGrid | EmmList):
        grid = as_grid(object, "emmeans")
    else:
        grid = ref_grid(needs(object, Estimates, "emmeans"), **_taken(arguments, _GRID_ARGUMENTS))
    if match_arg(arguments.pop("regrid", "none"), ("response", "none"), "regrid") == "response":
        grid = regrid(grid)
    return replace(grid, heading=heading) if grid.heading == "prediction" else grid


def emtrends(
    object: Fit,
    specs: str | Sequence[str],
    var: str,
    delta_var: float | None = None,
    *,
    by: Names = None,
    weights: Weights = None,
    **arguments: Any,
) -> Any:
    """emmeans' `emtrends`: marginal means of the slope of the linear predictor in a covariate.

    Parameters
    ----------
    object, specs, by, weights, **arguments
        As for `emmeans`.
    var : str
        The covariate.
    delta_var : float, optional
        The step of the difference quotient. The default is a thousandth of the covariate's range.

    Returns
    -------
    As for `emmeans`. The parts of a list are `emtrends` and `contrasts`.

    Examples
    --------
    >>> emtrends(lm("mpg ~ wt * factor(am)", data("mtcars")), "am", var="wt")
     am wt.trend    SE df lower.CL upper.CL
      0    -3.79 0.786 28     -5.4    -2.18
      1    -9.08 1.210 28    -11.6    -6.60
    <BLANKLINE>
    Confidence level used: 0.95
    """
    fit = needs(object, Estimates, "emtrends")
    grid = ref_grid(fit, **_taken(arguments, _GRID_ARGUMENTS))
    columns = {name: x.take(grid.codes[name]) for name, x in grid.levels.items()}
    if not isinstance(x := columns[grid.named(var)[0]], Numeric):
        raise RlikeError(f"'var' must be a numeric predictor, and {var} is not")
    if delta_var is None:
        ends = use_method("predictors", fit, value_range).levels[var]
        delta_var = np.ptp(ends.values) / 1000
    if not delta_var:
        raise RlikeError("'delta_var' must not be 0")
    here, offset = functions_at(fit, columns)
    there, moved = functions_at(fit, columns | {var: Numeric(x.values + delta_var)})
    linfct = (there - here) / delta_var
    values = linfct[:, fit.solution.kept] @ fit.estimates + (moved - offset) / delta_var
    # An interaction with the covariate is what a trend is for.
    others = [term - {var} for term in grid.coefficients.interactions if var in term]
    coefficients = grid.coefficients._replace(interactions=others)
    grid = replace(grid, linfct=linfct, values=values, coefficients=coefficients)
    grid = replace(grid, scale=None, heading=f"{var}.trend")
    return _means(grid, specs, by, arguments.pop("contr", None), weights, arguments, "emtrends")


def _taken(arguments: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    """Remove those arguments that have these names, and return them."""
    if "vcov" in arguments:
        arguments["vcov_"] = arguments.pop("vcov")
    return {name: arguments.pop(name) for name in names if name in arguments}


def _means(
    grid: EmmGrid,
    specs: str | Sequence[str],
    by: Names,
    method: Method | None,
    weights: Weights,
    arguments: dict[str, Any],
    title: str,
) -> EmmGrid | EmmList[EmmGrid]:
    if not isinstance(specs, str) and any("~" in str(each) for each in specs):
        parts: dict[str, EmmGrid] = {}
        for each in map(str, specs):
            found = _means(grid, each, by, method, weights, dict(arguments), title)
            parts |= _titled(found, _read_formula(each)[0] if "~" in each else None, title)
        return EmmList(parts) if len(parts) > 1 else next(iter(parts.values()))
    if not isinstance(specs, str) and len(specs) == 1:
        specs = specs[0]
    if isinstance(specs, str) and "~" in specs:
        left, specs, groups = _read_formula(specs)
        method, by = left or method, groups or by
    by = grid.named(by)
    is_overall = isinstance(specs, str) and specs == "1"
    kept = [name for name in grid.named(None if is_overall else specs) if name not in by]
    for_family = _taken(arguments, ("adjust", *FAMILY_ARGUMENTS)) if method else {}
    means = averaged(grid, kept, by, weights).with_options(arguments)
    if not method:
        return means
    return EmmList({title: means, "contrasts": contrast(means, method, **for_family | arguments)})


def _titled(
    found: EmmGrid | EmmList[EmmGrid], method: str | None, title: str
) -> dict[str, EmmGrid]:
    """One of a list of specifications, under the names and headings that R gives it there."""
    means = as_grid(found, title)
    subject = ", ".join(name for name in means.levels if name not in means.by)
    subject += f" | {', '.join(means.by)}" * bool(means.by)
    parts = {f"{title} of {subject}": means}
    if isinstance(found, EmmList):
        made, heading = found[1], {"contrast": str(len(means.by) + 1)}
        parts[f"{family_title(method) if method else 'contrasts'} of {subject}"] = replace(
            made,
            levels={heading.get(name, name): x for name, x in made.levels.items()},
            codes={heading.get(name, name): x for name, x in made.codes.items()},
        )
    return parts


def _read_formula(specs: str) -> tuple[str | None, list[str], list[str]]:
    """The method of contrasts, the variables and the groups of "pairwise ~ a | b"."""
    formula = parse(specs)
    if not isinstance(formula, Tilde):
        raise RlikeError(f"'specs' must be names or a formula, not {specs!r}")
    left, right = formula.left and deparse(formula.left), formula.right
    if isinstance(right, Chain) and right.operators[0] == "|":
        first, *rest = map(ordered_names, right.operands)
        return left, first, [name for names in rest for name in names]
    return left, ordered_names(right), []
