"""The surface that `loess` returns, with its predictions and its summary."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import numpy as np
import pandas as pd

from rlike.arrays import Floats
from rlike.dispatch import method
from rlike.errors import RlikeError, as_count, as_number, listed, match_arg
from rlike.formulas.design import plan_design
from rlike.formulas.frame import ModelFrame
from rlike.formulas.new_rows import new_rows
from rlike.formulas.variables import Variables
from rlike.models.arguments import as_floats, positions_of
from rlike.models.call import ModelCall
from rlike.models.features import padded_rows
from rlike.models.fields import Abbreviable
from rlike.models.formula_data import formula_frame, one_response
from rlike.models.labelled import Series, series
from rlike.models.predict import Prediction
from rlike.printing.numbers import format_number, r_round, signif
from rlike.printing.options import summary_digits
from rlike.printing.printable import Printable
from rlike.sources.tables import as_table
from rlike.values.array import RArray
from rlike.values.vectors import Numbers

if TYPE_CHECKING:
    from rlike.numerics.local_regression import Smoothing

Predictors: TypeAlias = Sequence[str | int | bool] | str | int | bool | None
_CHOICES = {
    "surface": ("interpolate", "direct"),
    "statistics": ("approximate", "exact"),
    "trace_hat": ("exact", "approximate"),
}


def _shown(path: str, doc: str) -> Any:
    return property(attrgetter(f"_fit.{path}"), doc=doc)


class Loess(Printable, Abbreviable):
    """A surface as `loess` returns it. What R reads with `$` is an attribute of the same name."""

    _FIELDS = (
        *("n", "fitted", "residuals", "enp", "s", "one_delta", "two_delta", "trace_hat"),
        *("divisor", "robust", "call", "xnames", "x", "y", "weights"),
    )

    def __init__(self, call: ModelCall, source: Variables) -> None:
        from rlike.numerics.local_regression import LocalFit, Smoother, trimmed_deviations

        self.call = call
        frame = formula_frame(call.formula, source, call.row_arguments, call["na_action"])
        source.detach(call.sources.get("data"))
        y = one_response(frame, "loess").astype(float)
        self._frame, self.n = frame, frame.n_rows
        self._used = sorted({v for term in frame.terms.terms for v in term})
        self.xnames = [frame.terms.variable_names[v] for v in self._used]
        self._x = x = _predictors(frame, self._used, y)
        self._family = match_arg(call["family"] or "gaussian", ("gaussian", "symmetric"), "family")
        self._is_normalized = call["normalize"] is None or bool(call["normalize"])
        is_scaled = self._is_normalized and x.shape[1] > 1
        self._divisor = trimmed_deviations(x) if is_scaled else np.ones(x.shape[1])
        if not (self._divisor > 0).all():
            raise RlikeError("a predictor is nearly constant, so it cannot be normalized")
        weights = np.ones(self.n) if frame.weights is None else frame.weights.astype(float)
        self._settings = _settings(call, self.xnames)
        self._iterations = as_count(call.given.get("iterations", 4), "iterations", 1)
        smoother = Smoother(x / self._divisor, weights, self._settings)
        self._fit = LocalFit(smoother, y, self._iterations if self._family == "symmetric" else 1)

    @property
    def fitted(self) -> RArray:
        """The surface at each row that was fitted."""
        return RArray(self._fit.fitted)

    @property
    def fitted_values(self) -> RArray:
        """What `fitted` gives, which has a place for each row that `na_exclude` took."""
        return RArray(padded_rows(self._frame, self._fit.fitted))

    @property
    def residuals(self) -> Series:
        """The response less the surface."""
        return self._frame.per_row(self._fit.y - self._fit.fitted)

    s: float = _shown("scale", "The residual standard error.")
    enp: float = _shown("smoother.traces.enp", "The equivalent number of parameters.")
    trace_hat: float = _shown("smoother.traces.trace_hat", "The trace of the smoother matrix L.")
    one_delta: float = _shown("smoother.traces.one_delta", "The trace of (I - L)(I - L)'.")
    two_delta: float = _shown("smoother.traces.two_delta", "The trace of that matrix squared.")

    @property
    def divisor(self) -> Series:
        """What each predictor was divided by."""
        return series(self._divisor, self.xnames)

    @property
    def robust(self) -> RArray:
        """The robustness weights of the last fit."""
        return RArray(self._fit.robust)

    @property
    def weights(self) -> RArray:
        """The weights that were given, or else ones."""
        return RArray(self._fit.smoother.weights)

    @property
    def x(self) -> pd.DataFrame:
        """The predictors."""
        return cast("pd.DataFrame", self._frame.per_row(self._x, self.xnames))

    @property
    def y(self) -> Series:
        """The response."""
        return self._frame.per_row(self._fit.y)

    def predict(self, newdata: object = None, se: bool = False) -> Any:
        """R's `predict.loess`: the surface at new rows, or with `se` a `Prediction`.

        `newdata` is a frame, or the predictors' values as a vector or a matrix. An interpolated
        surface is NaN outside the range of the data.
        """
        if newdata is None and not se:
            return self.fitted_values
        x, labelled = self._new_points(newdata)
        inside = np.isfinite(x).all(axis=1)
        if self._settings.surface == "interpolate":
            inside &= ((x >= self._x.min(axis=0)) & (x <= self._x.max(axis=0))).all(axis=1)
        points, (values, errors) = x[inside] / self._divisor, np.full((2, len(x)), np.nan)
        if len(points):
            values[inside] = self._fit.predicted(points)
            if se:
                errors[inside] = self.s * self._fit.smoother.unscaled_errors(points)
        if not se:
            return labelled(values)
        df = self.one_delta**2 / self.two_delta if self.two_delta else np.nan
        return LoessPrediction(labelled(values), labelled(errors), df, self.s)

    def _new_points(self, newdata: object) -> tuple[Floats, Any]:
        if newdata is None:
            return self._x, self._frame.per_row
        if isinstance(newdata, pd.Series | np.ndarray) or as_table(newdata) is None:
            x = as_floats(newdata, "newdata", "a frame, a vector or a matrix")
            x = x.reshape(-1, 1) if x.ndim < 2 else x
            if x.shape[1:] != (len(self.xnames),):
                raise RlikeError(f"'newdata' must have a column for each of {listed(self.xnames)}")
            return x, RArray
        new = new_rows(self._frame, plan_design(self._frame, None), newdata, None)
        x = np.column_stack([_numbers(new.values[v]) for v in self._used])
        return x, lambda values: new.per_row(values, (), None)

    def summary(self) -> LoessSummary:
        """R's `summary.loess`: the fit with its settings."""
        return LoessSummary(self)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        digits = summary_digits(digits)
        scale = "Standard Error" if self._family == "gaussian" else "Scale Estimate"
        return [
            "Call:",
            *self.call.lines(),
            "",
            f"Number of Observations: {self.n} ",
            f"Equivalent Number of Parameters: {format_number(r_round(self.enp, 2))} ",
            f"Residual {scale}: {format_number(signif(self.s, digits))} ",
        ]


class LoessPrediction(Prediction):
    """Predictions with their standard errors."""

    _FIELDS = ("fit", "se_fit", "residual_scale", "df")  # type: ignore[assignment]


@method("summary", Loess)
class LoessSummary(Printable):
    """R's `summary.loess`, which has the fields of the fit."""

    def __init__(self, fit: Loess) -> None:
        self._fit = fit

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._fit, name)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        fit, settings = self._fit, self._fit._settings
        iterations = f"\t    iterations = {fit._iterations}" * (fit._family != "gaussian")
        cell = f"\t  cell = {format_number(settings.cell)}" * (settings.surface == "interpolate")
        trace = format_number(r_round(fit.trace_hat, 2))
        return [
            *fit.lines(digits),
            f"Trace of smoother matrix: {trace}  ({settings.trace_hat})",
            "",
            "Control settings:",
            f"  span     :  {format_number(settings.span)} ",
            f"  degree   :  {settings.degree} ",
            f"  family   :  {fit._family}{iterations}",
            f"  surface  :  {settings.surface}{cell}",
            f"  normalize:  {str(fit._is_normalized).upper()}",
            f" parametric:  {' '.join(map(str, settings.parametric)).upper()}",
            f"drop.square:  {' '.join(map(str, settings.drop_square)).upper()} ",
        ]


method("predict", Loess)(Loess.predict)


@method("residuals", Loess)
def _residuals(fit: Loess) -> Any:
    return padded_rows(fit._frame, np.asarray(fit.residuals))


def _numbers(value: object) -> Floats:
    if not isinstance(value, Numbers) or value.values.size != len(value):
        raise RlikeError("predictors must all be numeric, with one column each")
    return value.values.ravel().astype(float)


def _predictors(frame: ModelFrame, used: Sequence[int], y: Floats) -> Floats:
    if not 1 <= len(used) <= 4:
        raise RlikeError(f"only 1-4 predictors are allowed, and the formula has {len(used)}")
    if frame.offset is not None:
        raise RlikeError("'loess' takes no offset: subtract it from the response")
    x = np.column_stack([_numbers(frame.values[v]) for v in used])
    if (
        is_bad := ~np.isfinite(x.sum(axis=1) + y + (0 if frame.weights is None else frame.weights))
    ).any():
        raise RlikeError(f"NA/NaN/Inf in the variables of 'loess': see {frame.rows_where(is_bad)}")
    return x


def _flags(chosen: Predictors, names: Sequence[str], argument: str) -> list[bool]:
    items = np.array(False if chosen is None else chosen, dtype=object, ndmin=1).tolist()
    if all(isinstance(item, bool) for item in items):
        if len(items) not in (1, len(names)):
            raise RlikeError(f"'{argument}' has {len(items)} values for {len(names)} predictors")
        return list(np.resize(items, len(names)).tolist())
    positions = positions_of(items, names, "predictor")
    return [j in positions for j in range(len(names))]


def _settings(call: ModelCall, names: Sequence[str]) -> Smoothing:
    from rlike.numerics.local_regression import Smoothing

    if (degree := call.given.get("degree", 2)) not in (0, 1, 2):
        raise RlikeError("'degree' must be 0, 1 or 2")
    parametric, dropped = (_flags(call[k], names, k) for k in ("parametric", "drop_square"))
    if all(parametric):
        raise RlikeError("specified parametric for all predictors")
    if any(dropped) and (degree < 2 or len(names) == 1):
        raise RlikeError("'drop_square' needs degree=2 and more than one predictor")
    span, cell = (as_number(call.given.get(k, x), k) for k, x in (("span", 0.75), ("cell", 0.2)))
    choices: Any = {k: match_arg(call[k] or among[0], among, k) for k, among in _CHOICES.items()}
    settings = Smoothing(span, int(degree), parametric, dropped, **choices, cell=cell)
    if call["enp_target"] is not None:
        if call["span"] is not None:
            raise RlikeError("give 'span' or 'enp_target', and not both")
        target = as_number(call["enp_target"], "enp_target", 1)
        settings = settings._replace(span=1.2 * settings.n_local_terms / target)
    if not (0 < settings.span < np.inf and 0 < cell < np.inf):
        raise RlikeError("'span' and 'cell' must be positive numbers")
    if settings.span > 1:
        raise RlikeError(
            f"a span above 1 is not supported, and this one is {format_number(settings.span)}:"
            " span=1 is the smoothest"
        )
    return settings
