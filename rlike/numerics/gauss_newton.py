"""Nonlinear least squares by Gauss-Newton steps, as in Bates and Watts (1988, section 2.2)."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.linalg import blas

from rlike.arrays import Floats
from rlike.errors import RlikeError

_STEP = math.sqrt(np.finfo(float).eps)
_SINGULAR = 1e-7


class StoppingRule(NamedTuple):
    """The settings of R's `nls.control`."""

    maxiter: int = 50
    tol: float = 1e-5
    minFactor: float = 1 / 1024
    warnOnly: bool = False
    scaleOffset: float = 0


class Linearised:
    """A curve at some parameters: its weighted residuals, and the next step from there."""

    def __init__(
        self, curve: Callable[[Floats], Floats], y: Floats, roots: Floats, parameters: Floats
    ) -> None:
        self.curve, self.y, self.roots, self.parameters = curve, y, roots, parameters
        self.fitted = self._values(parameters)
        self.residuals = roots * (y - self.fitted)
        self.deviance = float(np.square(self.residuals).sum(dtype=np.longdouble))

    def _values(self, parameters: Floats) -> Floats:
        if not np.isfinite(values := self.curve(parameters)).all():
            raise RlikeError(
                "Missing value or an infinity produced when evaluating the model, with the"
                f" parameters at {', '.join(f'{x:g}' for x in parameters)}: try another start"
            )
        return values

    def at(self, parameters: Floats) -> "Linearised":
        """The same curve at other parameters."""
        return Linearised(self.curve, self.y, self.roots, parameters)

    def gradient(self) -> Floats:
        """The weighted derivatives by forward differences, with a row for each parameter."""
        sizes = np.where(self.parameters == 0, 1, np.abs(self.parameters)) * _STEP
        moved = [self._values(shifted) for shifted in self.parameters + np.diag(sizes)]
        rows: Floats = (np.array(moved) - self.fitted) / sizes[:, None] * self.roots
        return rows

    def step(self, scale_offset: float) -> tuple[Floats, float] | None:
        """The increment and the relative offset, or None if the gradient is singular.

        Forward differences magnify rounding, and R prints the offset to digits that depend on it.
        So this does LINPACK's Householder QR operation by operation, as R's `qr` does.
        """
        columns, rotated = self.gradient(), self.residuals.copy()
        lengths, count = [blas.dnrm2(column) for column in columns], len(columns)
        for j, column in enumerate(columns):
            length = math.copysign(blas.dnrm2(column[j:]), column[j])
            if abs(length) <= _SINGULAR * lengths[j]:
                return None
            reflector = column[j:] * (1 / length)
            reflector[0] += 1
            for other in (*columns[j + 1 :, j:], rotated[j:]):
                blas.daxpy(reflector, other, a=-blas.ddot(reflector, other) / reflector[0])
            column[j] = -length
        squares = np.square(rotated).astype(np.longdouble)
        unexplained = float(squares[count:].sum()) + (len(rotated) - count) * scale_offset**2
        offset = float(np.sqrt(np.float64(squares[:count].sum()) / unexplained))
        increment = rotated[:count]
        for j in reversed(range(count)):
            increment[j] /= columns[j, j]
            if j:
                blas.daxpy(columns[j, :j], increment[:j], a=-increment[j])
        return increment, offset


class Descent(NamedTuple):
    """Where the iterations ended. `failure` says why, unless they converged."""

    end: Linearised
    iterations: int
    offset: float
    failure: str = ""


def descend(
    point: Linearised, rule: StoppingRule, report: Callable[[Linearised, float], None] | None = None
) -> Descent:
    """Take steps, halving each until the deviance falls. The next starts twice as long."""
    factor, offset = 1.0, math.nan
    for iteration in range(rule.maxiter + 1):
        if (step := point.step(rule.scaleOffset)) is None:
            if not iteration:
                raise RlikeError("singular gradient matrix at initial parameter estimates")
            return Descent(point, iteration, offset, "singular gradient")
        if report:
            report(point, step[1])
        if iteration == rule.maxiter:
            break
        increment, offset = step
        if offset <= rule.tol:
            return Descent(point, iteration, offset)
        while (trial := point.at(point.parameters + factor * increment)).deviance > point.deviance:
            if (factor := factor / 2) < rule.minFactor:
                failure = f"step factor {factor:g} reduced below 'minFactor' of {rule.minFactor:g}"
                return Descent(point, iteration, offset, failure)
        point, factor = trial, min(2 * factor, 1)
    failure = f"number of iterations exceeded maximum of {rule.maxiter}"
    return Descent(point, rule.maxiter, offset, failure)
