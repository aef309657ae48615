"""`ref_grid`: a prediction for every combination of the predictors' levels."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from rlike.arrays import Floats, Ints, quiet
from rlike.dispatch import use_method
from rlike.errors import RlikeError, as_number, did_you_mean, listed, message
from rlike.formulas.new_rows import new_rows
from rlike.limits import MAX_LENGTH
from rlike.marginal_means.grid import Coefficients, EmmGrid, Options, as_grid
from rlike.marginal_means.predictors import Predictors, Reduce
from rlike.marginal_means.scales import scale_of
from rlike.models.fit import Fit, as_model, needs, offers
from rlike.models.protocols import Estimates, Factored
from rlike.stats.given_covariance import Covariance, kept_covariance
from rlike.values.coerce import labels, missing, positions
from rlike.values.from_python import to_python, to_vector
from rlike.values.vectors import Coded, Factor, Matrix, Numeric, Vector


def ref_grid(
    object: Fit,
    at: Mapping[str, Any] | None = None,
    cov_reduce: Reduce = True,
    *,
    offset: float | None = None,
    vcov_: Covariance = None,
    nesting: bool | None = True,
    **options: Unpack[Options],
) -> EmmGrid:
    """emmeans' `ref_grid`: predictions at every level of each factor, with covariates held fixed.

    Parameters
    ----------
    object : model
    at : dict, optional
        The values to use for some predictors. Other covariates are at their means, except that one
        with only two values is treated as a factor.
    cov_reduce : function or bool
        What gives the values of a covariate, in place of its mean. False keeps them all.
    offset : float, optional
        The offset of every prediction. By default it is the model's, at the grid's values.
    vcov_ : matrix or function, optional
        The covariance of the coefficients, such as `vcovHC`.
    nesting : bool or None
        Whether to look for factors that are nested in others, and leave out the cells that
        cannot occur. None does not.
    **options
        As for `emmeans`.

    Returns
    -------
    EmmGrid
        It prints as its `summary`. `linfct` has a row of the model matrix for each prediction.

    Examples
    --------
    >>> ref_grid(lm("mpg ~ wt + am", data("mtcars")))
       wt am prediction    SE df
     3.22  0       20.1 0.833 29
     3.22  1       20.1 1.070 29
    <BLANKLINE>
    """
    fit = needs(object, Estimates, "ref_grid")
    found: Predictors = use_method("predictors", fit, cov_reduce)
    levels = dict(found.levels)
    for name, wanted in (at or {}).items():
        if name not in levels:
            hint = did_you_mean(name, levels)
            raise RlikeError(f"'at' names {name}, which is not a predictor of the model{hint}")
        levels[name] = _chosen(wanted, levels[name], name)
    sizes = [len(x) for x in levels.values()]
    if (n_rows := math.prod(sizes)) * (len(fit.design.column_names) + len(sizes)) > MAX_LENGTH // 4:
        raise RlikeError(
            f"the reference grid would have {n_rows:,} rows: choose fewer levels with 'at'"
        )
    strides = np.cumprod([1, *sizes])
    codes = {name: np.arange(n_rows) // strides[k] % sizes[k] for k, name in enumerate(levels)}
    nests = _nesting(fit, found) if nesting else {}
    possible = np.ones(n_rows, bool)
    for name, outer in nests.items():
        possible &= _counts(found._replace(weights=None), [name, *outer], levels, codes, n_rows) > 0
    counts = _counts(found, list(found.codes), levels, codes, n_rows)[possible]
    codes = {name: x[possible] for name, x in codes.items()}
    linfct, added = functions_at(fit, {k: x.take(codes[k]) for k, x in levels.items()})
    added = added + found.offset if offset is None else as_number(offset, "offset")
    values = linfct[:, fit.solution.kept] @ fit.estimates + added
    if found.offset:
        levels[".static.offset."] = Numeric(np.array([found.offset]))
        codes[".static.offset."] = np.zeros(len(values), int)
    coefficients = _coefficients(fit, vcov_)
    grid = EmmGrid(levels, codes, linfct, values, counts, coefficients, scale_of(fit), nests)
    return grid.with_options(options)


def functions_at(fit: Estimates, columns: Mapping[str, Vector]) -> tuple[Floats, Floats | float]:
    """The model matrix at these values of the predictors, and the formula's offset."""
    if not columns:
        return np.ones((1, len(fit.design.column_names))), 0.0
    data = {name: to_python(x) for name, x in columns.items()}
    with quiet():
        new = new_rows(fit.frame, fit.design, data, None)
    linfct = new.matrix.block().T
    if not np.isfinite(linfct).all():
        raise RlikeError("a term of the model is missing or infinite in the reference grid")
    return linfct, 0.0 if new.offset is None else new.offset


def _chosen(wanted: object, levels: Vector, name: str) -> Vector:
    unit = getattr(levels, "unit", None)
    given = to_vector([wanted] if np.ndim(wanted) == 0 else wanted, name, time_unit=unit)  # type: ignore[arg-type]
    if not len(given) or missing(given).any():
        raise RlikeError(f"'at' must give {name} at least one value, and none that is missing")
    if not isinstance(levels, Factor):
        if isinstance(given, Coded) or isinstance(given, Matrix) != isinstance(levels, Matrix):
            raise RlikeError(f"'at' must give {name} values of the type that it was fitted with")
        return given
    if unknown := [x for x in labels(given) if x not in levels.levels]:
        raise RlikeError(f"factor {name} has new level{'s' * (len(unknown) > 1)} {listed(unknown)}")
    return levels.with_codes(np.array(positions(labels(given), levels.levels)))


def _counts(
    found: Predictors,
    names: Sequence[str],
    levels: Mapping[str, Vector],
    codes: Mapping[str, Ints],
    n_rows: int,
) -> Floats:
    """The weight of the data at each row's levels of `names`, where the data has those."""
    n_data = len(next(iter(found.codes.values()), ()))
    in_data, in_grid, size = np.zeros(n_data, np.intp), np.zeros(n_rows, np.intp), 1
    for name in names:
        places = np.array(positions(labels(levels[name]), labels(found.levels[name])))
        if places.min() >= 0:
            # The data's other levels share one more place.
            shown, places = np.unique(places, return_inverse=True)
            renumbered = np.full(len(found.levels[name]), len(shown))
            renumbered[shown] = np.arange(len(shown))
            width = len(shown) + (len(shown) < len(renumbered))
            in_data += size * renumbered[found.codes[name]]
            in_grid += size * places[codes[name]]
            size *= width
    if not n_data:
        return np.ones(n_rows)
    return np.bincount(in_data, found.weights, size)[in_grid].astype(float)


def _nesting(fit: Estimates, found: Predictors) -> dict[str, list[str]]:
    """A factor is nested in one that is in all of its terms, or that its levels determine."""
    factors = [name for name in found.codes if len(found.levels[name]) > 1]
    terms = fit.frame.terms.term_names

    def is_within(inner: str, outer: str) -> bool:
        if all(outer in term for term in terms if inner in term):
            return True
        homes = np.zeros(len(found.levels[inner]), np.intp)
        homes[found.codes[inner]] = found.codes[outer]
        return bool((homes[found.codes[inner]] == found.codes[outer]).all())

    within = {(a, b) for a in factors for b in factors if a != b and is_within(a, b)}
    nests = {
        a: outer
        for a in factors
        if (outer := [b for b in factors if (a, b) in within and (b, a) not in within])
    }
    if nests:
        crossed = {a: b[0] if len(b) == 1 else f"({'*'.join(b)})" for a, b in nests.items()}
        shown = ", ".join(f"{a} %in% {b}" for a, b in crossed.items())
        message(f"NOTE: A nesting structure was detected in the fitted model:\n    {shown}")
    return nests


def _coefficients(fit: Estimates, vcov: Covariance) -> Coefficients:
    solution, covariance = fit.solution, kept_covariance(fit, vcov)
    lengths = np.linalg.norm(solution.triangle, axis=0)
    lengths[lengths == 0] = 1
    null_space = np.linalg.qr(solution.relations * lengths[:, None])[0]
    interactions = [term for term in fit.frame.terms.term_names if len(term) > 1]
    return Coefficients(solution.kept, covariance, _df(fit), lengths, null_space, interactions)


def _df(fit: Estimates) -> float:
    """emmeans takes t for the gaussian and Gamma families alone, and for an rlm has no figure."""
    is_normal = offers(fit, Factored) and fit.family.family not in ("gaussian", "Gamma")
    return math.inf if is_normal else as_model(fit).df_residual


def regrid(object: EmmGrid) -> EmmGrid:
    """emmeans' `regrid`: move estimates to the scale of the response, by the delta method.

    Parameters
    ----------
    object : EmmGrid

    Returns
    -------
    EmmGrid
        Its averages and contrasts are those of the back-transformed estimates.

    Examples
    --------
    >>> pairs(regrid(emmeans(lm("log(breaks) ~ wool", data("warpbreaks")), "wool")))
     contrast estimate   SE df t.ratio p.value
     A - B        3.89 3.04 52   1.281  0.2057
    <BLANKLINE>
    """
    grid = as_grid(object, "regrid")
    if grid.scale is None:
        return grid
    if grid.scale.link is None:
        raise RlikeError(f"the inverse of the response's {grid.scale.name}() is unknown")
    with quiet():
        values, slopes = grid.scale.back(grid.values)
    linfct = grid.linfct * slopes[:, None]
    return replace(grid, linfct=linfct, values=values, scale=None, heading=grid.scale.heading)
