"""Local regression (Cleveland, Grosse and Shyu 1992), on scikit-misc's linear smoother.

The library's scaling, robust steps and weighted standard errors are not R's, so those are here.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rlike.arrays import Floats
from rlike.errors import RlikeError, warn
from rlike.numerics.quantiles import median

#: Standard errors take memory, or with weights time, as the square of the rows.
_MOST_ROWS_FOR_ERRORS, _MOST_WEIGHTED_ROWS = 20_000, 5_000


class Smoothing(NamedTuple):
    """The settings, under the library's names. The flags have an item for each predictor."""

    span: float
    degree: int
    parametric: list[bool]
    drop_square: list[bool]
    surface: str = "interpolate"
    statistics: str = "approximate"
    trace_hat: str = "exact"
    cell: float = 0.2

    @property
    def n_local_terms(self) -> int:
        """The number of coefficients of each local polynomial."""
        return math.comb(len(self.parametric) + self.degree, self.degree) - sum(self.drop_square)


class Traces(NamedTuple):
    """What depends on the predictors and weights alone."""

    enp: float
    one_delta: float
    two_delta: float
    trace_hat: float


def _by_column(x: Floats) -> Floats:
    """The library reads a matrix's memory column by column, whatever its shape says."""
    return x.ravel("F").reshape(x.shape)


@dataclass(frozen=True, eq=False)
class Smoother:
    """A linear map from a response to a surface. `x` has a column for each predictor."""

    x: Floats
    weights: Floats
    settings: Smoothing

    def __post_init__(self) -> None:
        near = min(math.floor(len(self.x) * self.settings.span + 1e-5), len(self.x))
        if near < (needed := self.settings.n_local_terms):  # The library would crash.
            raise RlikeError(
                f"span too small: a neighbourhood has {near} rows, for {needed} coefficients"
            )

    def _solved(self, y: Floats, is_exact: bool = False) -> tuple[Any, str | None]:
        """The library's fit, and its complaint of a singularity, which it raises when done."""
        from skmisc.loess import loess

        # Exact traces take time as the square of the rows, and the surface does not need them.
        quick = self.settings._replace(statistics="approximate", trace_hat="approximate")
        settings = (self.settings if is_exact else quick)._asdict()
        engine = loess(_by_column(self.x), y, self.weights, normalize=False, **settings)
        try:
            engine.fit()
        except ValueError as error:
            complaint = error.args[0].decode()
            if not complaint.startswith("Chernobyl"):  # That is of the trace, and not the surface.
                return engine, complaint
        return engine, None

    def fitted(self, y: Floats, *, warns: bool = False) -> Floats:
        """The surface at the rows."""
        engine, complaint = self._solved(y)
        values = np.array(engine.outputs.fitted_values)
        if complaint and ("singularities" in complaint or "condition number" in complaint):
            if warns:
                warn("pseudoinverse used: some neighbourhoods have too few distinct points")
        elif complaint or not np.isfinite(values).all():
            raise RlikeError("zero-width neighborhood or too few distinct points: make span bigger")
        return values

    def predicted(self, y: Floats, new: Floats) -> Floats:
        """The surface at other points."""
        engine, _ = self._solved(y)
        try:
            prediction = engine.predict(_by_column(new))
        except ValueError:
            raise RlikeError(
                "a neighbourhood has too few distinct points: make span bigger"
            ) from None
        return np.array(prediction.values)

    def unscaled_errors(self, new: Floats) -> Floats:
        """The standard errors of the surface at some points, over the residual scale."""
        n_rows = len(self.x)
        engine, complaint = self._solved(np.cos(np.arange(n_rows)))
        is_plain = not complaint and (self.weights == 1).all()
        if n_rows > (most := _MOST_ROWS_FOR_ERRORS if is_plain else _MOST_WEIGHTED_ROWS):
            raise RlikeError(f"standard errors of this loess fit are limited to {most:,} rows")
        if is_plain and engine.outputs.residual_scale > 0:
            prediction = engine.predict(_by_column(new), stderror=True)
            return np.asarray(prediction.stderr / prediction.residual_scale, dtype=float)
        variances = np.zeros(len(new))
        for row in np.flatnonzero(self.weights).tolist():
            variances += self.predicted(np.eye(1, n_rows, row)[0], new) ** 2 / self.weights[row]
        return np.asarray(np.sqrt(variances))

    @cached_property
    def traces(self) -> Traces:
        """The measures of how much it smooths."""
        engine, _ = self._solved(np.zeros(len(self.x)), is_exact=True)
        return Traces(*(float(getattr(engine.outputs, name)) for name in Traces._fields))


class LocalFit:
    """A surface, after `iterations` fits of which all but the first use Tukey's biweight."""

    def __init__(self, smoother: Smoother, y: Floats, iterations: int = 1) -> None:
        self.smoother, self.y = smoother, y
        self.robust: Floats = np.ones(len(y))
        self._last, self.fitted = smoother, smoother.fitted(y, warns=True)
        self._is_robust = iterations > 1
        for _ in range(iterations - 1):
            sizes = np.abs(y - self.fitted)
            if not (reach := 6 * median(sizes)):
                break
            self.robust = np.square(1 - np.square(np.minimum(sizes / reach, 1)))
            self._last = replace(smoother, weights=smoother.weights * self.robust)
            self.fitted = self._last.fitted(y)

    def predicted(self, new: Floats) -> Floats:
        """The surface at other points."""
        return self._last.predicted(self.y, new)

    @cached_property
    def scale(self) -> float:
        """The residual scale. For a robust fit it is that of least squares on pseudo-values."""
        residuals, weights = self.y - self.fitted, self.smoother.weights
        if self._is_robust and (reach := 6 * median(np.abs(residuals) * np.sqrt(weights))):
            slopes = np.sqrt(self.robust) * (1 - 5 * weights * np.square(residuals / reach))
            pseudo = self.fitted + self.robust * residuals / slopes.mean()
            residuals = pseudo - self.smoother.fitted(pseudo)
        df = self.smoother.traces.one_delta
        return math.sqrt(weights.dot(np.square(residuals)) / df) if df > 0 else math.nan


def trimmed_deviations(x: Floats) -> Floats:
    """The standard deviation of each column, without a tenth at each end."""
    trim = math.ceil(len(x) / 10)
    if len(x) < 2 * trim + 2:
        raise RlikeError(f"{len(x)} rows are too few to normalize the predictors")
    deviations: Floats = np.sort(x, axis=0)[trim : len(x) - trim].std(axis=0, ddof=1)
    return deviations
