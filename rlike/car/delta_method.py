"""The standard error of a function of the estimates, from its gradient."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from rlike.arrays import Floats, quiet
from rlike.caller.scope import MISSING, Scope
from rlike.car.wald import refuse_aliased
from rlike.errors import RlikeError, as_number, did_you_mean
from rlike.models.arguments import as_floats
from rlike.models.fit import Fit, needs
from rlike.models.printed_frame import PrintedFrame, with_blanks
from rlike.models.protocols import Estimates
from rlike.numerics.distributions import t_quantile, two_sided_p
from rlike.printing.coefficients import coefficient_table
from rlike.stats.given_covariance import Covariance, either_spelling, read_covariance
from rlike.stats.intervals import percent_labels, tail_areas
from rlike.syntax import tree
from rlike.syntax.deparse import deparse
from rlike.syntax.parse import parse

_OPERATORS = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}
#: Those of R's `D`. Each takes complex numbers.
_FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    **{name: getattr(np, name) for name in ("exp", "expm1", "log", "log1p", "log2", "log10")},
    **{name: getattr(np, name) for name in ("sqrt", "sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sin", "cos", "tan")},
    "gamma": special.gamma,
    "lgamma": special.loggamma,
    "pnorm": special.ndtr,
    "dnorm": lambda x: np.exp(-x * x / 2) / math.sqrt(2 * math.pi),
}
#: An imaginary step this small gives a derivative with no error (Squire and Trapp 1998).
_STEP = 1e-100


class DeltaMethod(PrintedFrame):
    """The result of `deltaMethod`: one row, labelled with the function."""

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        columns = with_blanks(self.to_numpy())
        return coefficient_table(self.index, list(self.columns), columns, digits, signif_stars)


def deltaMethod(
    object: "Fit | pd.Series[float] | Mapping[str, float]",
    g_: str,
    vcov_: Covariance = None,
    *,
    vcov: Covariance = None,
    parameterNames: Sequence[str] | None = None,
    func: str | None = None,
    constants: "Mapping[str, float] | pd.Series[float] | None" = None,
    level: float = 0.95,
    rhs: float | None = None,
    singular_ok: bool = False,
) -> DeltaMethod:
    """car's `deltaMethod`: the estimate and standard error of a function of the coefficients.

    Parameters
    ----------
    object : model, Series or dict
        A fit, or named estimates, which need `vcov`.
    g_ : str
        The function, in R's notation, such as "wt / hp" or "-Intercept / `I(x^2)`".
    vcov_, vcov : matrix or function, optional
        The covariance of the estimates, by default that of the fit.
    parameterNames : sequence of str, optional
        Other names for the coefficients, in their order.
    func : str, optional
        The label of the row.
    constants : dict, optional
        Values for other names. Those that it lacks are the caller's variables.
    level : float
        That of the normal interval.
    rhs : float, optional
        A value to test the function against.
    singular_ok : bool
        Whether aliased coefficients are left out, or else refused.

    Returns
    -------
    DataFrame
        "Estimate", "SE" and the ends of the interval. The variance is g'Vg, for the gradient g.

    Examples
    --------
    >>> rprint(deltaMethod(lm("mpg ~ wt + hp", data("mtcars")), "wt/hp"))
          Estimate      SE   2.5 % 97.5 %
    wt/hp  122.048  50.097  23.860 220.24
    """
    names, estimates, covariance = _estimates(object, either_spelling(vcov, vcov_), singular_ok)
    if parameterNames is not None:
        if len(parameterNames) != len(names):
            raise RlikeError(
                f"'parameterNames' must have a name for each of {len(names)} estimates"
            )
        names = list(parameterNames)
    if not isinstance(g_, str):
        raise RlikeError("The argument 'g.' must be a character string")
    node = parse(g_.replace("`(Intercept)`", "Intercept").replace("(Intercept)", "Intercept"))
    names = ["Intercept" if name == "(Intercept)" else name for name in names]
    known, scope = {} if constants is None else _named(constants, "constants"), Scope()

    def at(points: Any) -> Any:
        values = known | dict(zip(names, points, strict=True))
        return _value(
            node, lambda name: values[name] if name in values else _outside(name, scope, names)
        )

    with quiet():
        estimate = float(at(estimates))
        shifted = estimates[:, None] + _STEP * 1j * np.eye(len(names))
        gradient = np.broadcast_to(np.imag(at(shifted)), len(names)) / _STEP
        used = np.flatnonzero(gradient)  # The variance of another coefficient may be NaN.
        error = np.sqrt(gradient[used] @ covariance[np.ix_(used, used)] @ gradient[used])
        error = np.nan if math.isnan(estimate) else error
        areas = tail_areas(level)
        ends = (estimate + error * t_quantile(area, math.inf) for area in areas)
        row = {
            "Estimate": estimate,
            "SE": error,
            **dict(zip(percent_labels(areas), ends, strict=True)),
        }
        if rhs is not None:
            z = np.divide([estimate - as_number(rhs, "rhs")], error)
            row |= {"Hypothesis": rhs, "z value": z[0], "Pr(>|z|)": two_sided_p(z, math.inf)[0]}
    return DeltaMethod.holding(np.array([list(row.values())]), [func or deparse(node)], list(row))


def _named(values: Any, argument: str) -> dict[str, Any]:
    if isinstance(values, Mapping | pd.Series):
        return {str(name): np.float64(as_number(x, argument)) for name, x in values.items()}
    if (names := getattr(values, "names", None)) is None:
        raise RlikeError(f"'{argument}' must be numbers with names, as in a dict or a Series")
    return dict(zip(names, as_floats(values, argument), strict=True))


def _estimates(x: Any, given: Covariance, singular_ok: bool) -> tuple[list[str], Floats, Floats]:
    if isinstance(x, Fit):
        x = needs(x, Estimates, "deltaMethod")
        if not singular_ok:
            refuse_aliased(x, "singular_ok=True leaves them out")
        names, estimates = list(x.kept_names), x.estimates
        if given is None:
            return names, estimates, x.covariance
    else:
        named = _named(x, "object")
        names, estimates = list(named), np.array(list(named.values()))
        if given is None:
            raise RlikeError('argument "vcov." is missing, with no default')
    covered, covariance = read_covariance(x, given, names)
    return [names[j] for j in covered], estimates[covered], covariance


def _outside(name: str, scope: Scope, names: Sequence[str]) -> float:
    if (value := scope.get(name)) is MISSING:
        if name == "pi":
            return math.pi
        raise RlikeError(f"object '{name}' not found{did_you_mean(name, names)}")
    return as_number(np.squeeze(np.asarray(value))[()], name)


def _value(node: tree.Node, look_up: Callable[[str], Any]) -> Any:
    """Arithmetic on real or complex numbers."""
    match node:
        case tree.Name(name):
            return look_up(name)
        case tree.Literal(float() | int() as number, _):
            return float(number)
        case tree.Group(inner) | tree.Unary("+", inner):
            return _value(inner, look_up)
        case tree.Unary("-", operand):
            return -_value(operand, look_up)
        case tree.Chain() if set(node.operators) <= _OPERATORS.keys():
            first, *rest = (_value(operand, look_up) for operand in node.operands)
            steps = zip(node.operators, rest, strict=True)
            return reduce(lambda left, step: _OPERATORS[step[0]](left, step[1]), steps, first)
        case tree.Call(function, ((_, argument),)) if function in _FUNCTIONS and argument:
            return _FUNCTIONS[function](_value(argument, look_up))
    what = f"Function '{node.function}'" if isinstance(node, tree.Call) else f"'{deparse(node)}'"
    raise RlikeError(f"{what} is not in the derivatives table, or not with these arguments")
