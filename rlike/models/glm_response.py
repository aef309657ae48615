"""The response of a glm, in the forms that each family takes."""

from typing import NamedTuple

import numpy as np

from rlike.arrays import Bools, Floats
from rlike.errors import RlikeError, warn
from rlike.formulas.frame import ModelFrame
from rlike.models.families import Family
from rlike.models.refusals import numeric_response
from rlike.numerics import exponential_families as distributions
from rlike.numerics.negative_binomial import NegativeBinomialResponse
from rlike.values.vectors import Factor, Matrix, Text


class Response(NamedTuple):
    """`y` with its prior weights, which include the `trials` of a two-column binomial."""

    y: Floats
    weights: Floats
    trials: Floats | None = None


def glm_response(frame: ModelFrame, family: Family, has_start: bool) -> Response:
    """Read the response, and refuse values that the family cannot have."""
    weights = np.ones(frame.n_rows) if frame.weights is None else frame.weights
    if isinstance(family.distribution, distributions.BinomialResponse):
        return _binomial(frame, weights, family.family == "binomial")
    y = numeric_response(frame, f"the {family.family} family")
    if y.ndim > 1:
        raise RlikeError(f"the {family.family} family takes one response, not {y.shape[1]}")
    match family.distribution:
        case distributions.PoissonResponse():
            name = "Poisson" if family.family == "poisson" else "quasiPoisson"
            _refuse(frame, y < 0, f"negative values not allowed for the '{name}' family")
            if family.family == "poisson" and not distributions.is_whole(y, 1e-7):
                warn(f"non-integer x = {y[np.abs(y - y.round()).argmax()]:f}")
        case distributions.GammaResponse():
            _refuse(frame, y <= 0, "non-positive values not allowed for the 'Gamma' family")
        case distributions.InverseGaussianResponse():
            _refuse(
                frame, y <= 0, "positive values only are allowed for the 'inverse.gaussian' family"
            )
        case NegativeBinomialResponse():
            _refuse(frame, y < 0, "negative values not allowed for the negative binomial family")
        case distributions.QuasiResponse() if family.varfun != "constant":
            outside = (y < 0) | (y > (family.distribution.upper_bound or np.inf))
            outside |= (y == 0) & (family.varfun == "mu^3")
            _refuse(frame, outside, f"the variance {family.varfun} gives no deviance for such a y")
        case _ if not has_start and family.link in ("log", "inverse"):
            outside = y <= 0 if family.link == "log" else y == 0
            _refuse(frame, outside, "cannot find valid starting values: please specify some")
    return Response(y, weights)


def is_binary(y: Floats) -> bool:
    """Whether every value is 0 or 1."""
    return not np.count_nonzero(y * (y - 1.0))


def _refuse(frame: ModelFrame, is_invalid: Bools, words: str) -> None:
    if is_invalid.any():
        name = frame.terms.variable_names[0]
        raise RlikeError(f"{words}: see '{name}' in {frame.rows_where(is_invalid)}")


def _binomial(frame: ModelFrame, weights: Floats, needs_counts: bool) -> Response:
    value = frame.values[0]
    if isinstance(value, Text):
        name = frame.terms.variable_names[0]
        raise RlikeError(
            f"y values must be 0 <= y <= 1: '{name}' is text."
            f" Write factor({name}), whose first level is failure"
        )
    y = 1.0 * (value.codes > 0) if isinstance(value, Factor) else numeric_response(frame, "")
    if y.ndim == 1:
        if frame.weights is None and is_binary(y):
            return Response(y, weights)
        y = y if weights.all() else np.where(weights > 0, y, 0)
        _refuse(frame, (y < 0) | (y > 1), "y values must be 0 <= y <= 1")
        if needs_counts and not distributions.is_whole(weights * y, 1e-3):
            warn("non-integer #successes in a binomial glm!")
        return Response(y, weights)
    assert isinstance(value, Matrix)
    if y.shape[1] != 2:
        raise RlikeError(
            "for the 'binomial' family, y must be a vector of 0 and 1's or a 2 column matrix"
            " where col 1 is no. successes and col 2 is no. failures"
        )
    _refuse(frame, np.minimum(*y.T) < 0, "negative counts not allowed for the 'binomial' family")
    if needs_counts and not distributions.is_whole(y, 1e-3):
        warn("non-integer counts in a binomial glm!")
    trials = y[:, 0] + y[:, 1]
    return Response(np.where(trials > 0, y[:, 0] / trials, 0), weights * trials, trials)
