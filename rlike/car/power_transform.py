"""The powers that bring responses nearest to normal (Box and Cox 1964; Velilla 1993)."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import chdtr

from rlike.arrays import Floats, quiet
from rlike.caller.scope import Scope
from rlike.car.power_families import box_cox, column_names, yeo_johnson
from rlike.dispatch import method
from rlike.errors import RlikeError, match_arg, warn
from rlike.formulas.design import plan_design
from rlike.formulas.frame import ModelFrame, RowArguments
from rlike.formulas.variables import Variables
from rlike.models.arguments import as_floats
from rlike.models.fields import Abbreviable
from rlike.models.fit import Fit, needs
from rlike.models.formula_data import formula_frame
from rlike.models.labelled import Series, series, table
from rlike.models.linear import LinearFit
from rlike.models.printed_frame import PrintedFrame
from rlike.models.refusals import check_frame, numeric_response
from rlike.numerics.factorising import NotFinite
from rlike.numerics.least_squares import solve
from rlike.numerics.model_matrix import ModelMatrix
from rlike.numerics.threads import inner
from rlike.printing.layout import matrix, named_vector, numeric_matrix
from rlike.printing.numbers import (
    as_character,
    format_number,
    format_numbers,
    format_pvalues,
    r_round,
    round_all,
)
from rlike.printing.options import current
from rlike.printing.printable import Printable
from rlike.values.vectors import Matrix

_FAMILIES = {"bcPower": box_cox, "yjPower": yeo_johnson}
#: The first of these within the Wald interval is the rounded power.
_CONVENIENT = (1, 0, -1, 0.5, 0.33, -0.5, -0.33, 2, -2)
#: The step of the differences that R's `optim` takes, on which its last digits depend.
_STEP = 1e-3


class TransformTest(PrintedFrame):
    """The result of `testTransform`."""

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        ((statistic, df, p),) = self.to_numpy().tolist()
        p_text = format_pvalues([p], max(1, current().digits - 2))
        cells = [[format_number(statistic, digits)], [format_number(df)], p_text]
        return matrix(self.index, self.columns, cells)


class PowerTransform(Printable, Abbreviable):
    """The result of `powerTransform`."""

    _FIELDS = ("value", "hessian", "start", "lambda_", "roundlam", "invHess", "family")

    def __init__(
        self, x: ModelMatrix, y: Floats, weights: Floats | None, names: Sequence[str], family: str
    ) -> None:
        from scipy.optimize import fmin_l_bfgs_b, fminbound

        self._x, self._y, self._weights, self._names, self.family = x, y, weights, names, family
        tolerance = sys.float_info.epsilon**0.25
        self.start = np.array(
            [
                fminbound(lambda power, j=j: self._misfit([power], [j]), -3, 3, xtol=tolerance)
                for j in range(len(names))
            ]
        )
        misfit: Any = self._misfit
        gradient: Any = self._gradient
        self._powers, self.value, outcome = fmin_l_bfgs_b(
            misfit, self.start, gradient, m=5, pgtol=0, maxiter=100
        )
        if outcome["warnflag"] == 1:
            warn("Convergence failure: the search for the powers took too many steps")

    def _misfit(self, powers: Any, columns: Sequence[int] | None = None) -> float:
        """Minus the profile log-likelihood, less a constant."""
        transform, ys = _FAMILIES[self.family], self._y.T if columns is None else self._y.T[columns]
        z = np.column_stack([transform(y, p, True) for y, p in zip(ys, powers, strict=True)])
        residuals = solve(self._x, z, self._weights).residuals(self._x, z)
        if self._weights is not None:
            residuals *= np.sqrt(self._weights)[:, None]
        residuals -= residuals.mean(axis=0)  # As in R. It matters with weights or no intercept.
        products = [[inner(a, b) for b in residuals.T] for a in residuals.T]
        return float(len(z) / 2 * np.linalg.slogdet(np.divide(products, len(z)))[1])

    def _gradient(self, powers: Floats) -> Floats:
        return _differences(self._misfit, powers)

    @cached_property
    def hessian(self) -> Floats:
        """The observed information."""
        with quiet():
            hessian = _differences(self._gradient, self._powers)
        return (hessian + hessian.T) / 2

    @property
    def invHess(self) -> Floats:
        """The covariance of the powers, without labels."""
        return np.asarray(np.linalg.inv(self.hessian))

    @property
    def vcov(self) -> pd.DataFrame:
        """The covariance of the powers."""
        return table(self.invHess, self._names, self._names)

    @property
    def lambda_(self) -> Series:
        """The estimates."""
        return series(self._powers, self._names)

    coefficients = lambda_

    @property
    def roundlam(self) -> Series:
        """A convenient power within each Wald interval, or else the estimate."""
        rounded = [
            next((x for x in _CONVENIENT if abs(x - power) <= reach), power)
            for power, reach in zip(self._powers, self._reach, strict=True)
        ]
        return series(np.array(rounded, dtype=float), self._names)

    @property
    def _reach(self) -> Floats:
        with quiet():
            return np.asarray(1.96 * np.sqrt(self.invHess.diagonal()))

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        heading = f"Estimated transformation parameter{'s' * (len(self._names) > 1)} "
        return [heading, *named_vector(self._names, format_numbers(self._powers, digits))]


@method("coef", PowerTransform)
def _coef(found: PowerTransform, round: bool = False) -> Series:
    return found.roundlam if round else found.lambda_


def _differences(function: Callable[[Floats], Any], at: Floats) -> Floats:
    steps = _STEP * np.eye(len(at))
    return np.array([(function(at + step) - function(at - step)) / (2 * _STEP) for step in steps])


@method("summary", PowerTransform)
class PowerTransformSummary(Printable):
    """car's summary: `result` has the estimates, and `tests` the likelihood-ratio tests."""

    def __init__(self, found: PowerTransform) -> None:
        powers, self.family = found._powers, found.family
        rounded = [r_round(x, 2) for x in found.roundlam]
        columns = np.array([powers, rounded, powers - found._reach, powers + found._reach])
        headings = ("Est Power", "Rounded Pwr", "Wald Lwr Bnd", "Wald Upr Bnd")
        self.result = table(columns.T, found._names, headings)
        self._tests = [
            testTransform(found, x) for x in ((0, 1) if self.family == "bcPower" else [0])
        ]
        self.tests = pd.concat(self._tests)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        is_single = len(self.result) == 1
        columns = [round_all(x, 4 if digits is None else digits) for x in self.result.to_numpy().T]
        goal = "Transformation to Normality" if is_single else "Transformations to Multinormality"
        subject = "transformation parameter is" if is_single else "transformation parameters are"
        claim = f"Likelihood ratio test that {subject} equal to 0"
        lines = [
            f"{self.family} {goal} ",
            *numeric_matrix(self.result.index, self.result.columns, columns),
            "",
        ]
        if self.family != "bcPower":
            claim = claim if is_single else claim.replace("that", "that all")
            return [*lines, f" {claim}", *self._tests[0].lines()]
        none = "transformation is" if is_single else "transformations are"
        return [
            *lines,
            claim,
            " (log transformation)" if is_single else " (all log transformations)",
            *self._tests[0].lines(),
            "",
            f"Likelihood ratio test that no {none} needed",
            *self._tests[1].lines(),
        ]


def powerTransform(
    object: Fit | str | ArrayLike,
    data: object = None,
    subset: object = None,
    weights: object = None,
    na_action: object = None,
    family: str = "bcPower",
    *,
    env: Mapping[str, object] | None = None,
) -> PowerTransform:
    """car's `powerTransform`: the powers that make some responses most nearly normal.

    Parameters
    ----------
    object : model, formula, vector, matrix or DataFrame
        An lm or its formula, of one response or several, or else the variables themselves.
    data, subset, weights, na_action, env
        For a formula, as for `lm`.
    family : str
        "bcPower" for positive numbers, or "yjPower".

    Returns
    -------
    PowerTransform
        `lambda_`, which `coef` gives, holds the estimates, and `roundlam` convenient powers near
        them. `summary` adds intervals and tests.

    Notes
    -----
    The powers minimise the determinant of the residuals' covariance, on the scale of
    `bcPower(y, lambda_, jacobian_adjusted=True)`.

    Examples
    --------
    >>> rprint(powerTransform(lm("mpg ~ wt", data("mtcars"))))
    Estimated transformation parameter
            Y1
    -0.2080187
    """
    family, scope = match_arg(family, tuple(_FAMILIES), "family"), Scope(env)
    rows = RowArguments(subset, weights)
    if not isinstance(object, str) and any(x is not None for x in (data, *rows, na_action)):
        raise RlikeError("'data', 'subset', 'weights' and 'na_action' apply only to a formula")
    with quiet():
        if isinstance(object, str):
            frame = formula_frame(object, Variables(data, scope), rows, na_action)
            x = plan_design(frame, None).matrix(frame.values, frame.n_rows)
            problem = _of_frame(frame, x)
        elif isinstance(object, Fit):
            fit = needs(object, LinearFit, "powerTransform", several_responses=True)
            problem = _of_frame(fit.frame, fit.matrix)
        else:
            problem = _of_variables(object, scope)
        try:
            found = PowerTransform(*problem, family)
        except NotFinite:
            found = None
    if found is None or not np.isfinite(found.value):
        raise RlikeError("no power is best: a variable is infinite, constant or fitted exactly")
    return found


_Problem = tuple[ModelMatrix, Floats, Floats | None, Sequence[str]]


def _numbered(names: Sequence[str] | None, count: int) -> list[str]:
    return [name or f"Y{j + 1}" for j, name in enumerate(names or [""] * count)]


def _of_frame(frame: ModelFrame, x: ModelMatrix) -> _Problem:
    check_frame(frame)
    if frame.offset is not None:
        raise RlikeError("'powerTransform' takes no offset, which R ignores: `boxcox` takes one")
    y, response = (
        numeric_response(frame, "powerTransform").reshape(frame.n_rows, -1),
        frame.values[0],
    )
    names = response.column_names if isinstance(response, Matrix) else None
    return x, y.copy(), frame.weights, _numbered(names, y.shape[1])


def _of_variables(given: ArrayLike, scope: Scope) -> _Problem:
    y = np.atleast_1d(as_floats(given, "object", "a fit, a formula or numbers"))
    names = [scope.written(given).text or ""] if y.ndim == 1 else column_names(given)
    y = y.reshape(len(y), -1)
    if len(y := y[~np.isnan(y).any(axis=1)]) < 2:
        raise RlikeError("'powerTransform' needs at least 2 complete rows")
    return ModelMatrix.of([], len(y), intercept=True), y, None, _numbered(names, y.shape[1])


def testTransform(object: PowerTransform, lambda_: ArrayLike = 1) -> TransformTest:
    """car's `testTransform`: the likelihood-ratio test of some powers.

    Parameters
    ----------
    object : PowerTransform
        The result of `powerTransform`.
    lambda_ : float or sequence
        One power for all the responses, or one for each.

    Returns
    -------
    DataFrame
        The statistic "LRT", its "df" and "pval".

    Examples
    --------
    >>> rprint(testTransform(powerTransform("mpg ~ wt", data("mtcars")), 0.5))
                                 LRT df     pval
    LR test, lambda = (0.5) 3.698974  1 0.054446
    """
    if not isinstance(object, PowerTransform):
        raise RlikeError("'testTransform' takes the result of powerTransform")
    powers, count = as_floats(lambda_, "lambda").ravel(), len(object._names)
    if len(powers) not in (1, count):
        raise RlikeError(f"'lambda' has {len(powers)} powers, for {count} responses")
    powers = np.resize(powers, count)
    with quiet():
        statistic = 2 * (object._misfit(powers) - object.value)
    label = f"LR test, lambda = ({' '.join(as_character(r_round(x, 2)) for x in powers.tolist())})"
    row = np.array([[statistic, count, 1 - chdtr(count, max(statistic, 0))]])
    return TransformTest.holding(row, [label], ("LRT", "df", "pval"))


testTransform.__test__ = False  # type: ignore[attr-defined]  # Or pytest would collect it from users' files.
