"""Ridge regression, for any number of penalties at once."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Floats, quiet
from rlike.dispatch import method, no_method
from rlike.errors import RlikeError
from rlike.formulas.frame import ModelFrame
from rlike.graphics.matrix_plots import matplot
from rlike.models.arguments import as_floats
from rlike.models.features import Features, formula_frame
from rlike.models.fields import Abbreviable
from rlike.models.formula_data import one_response
from rlike.models.labelled import Series, series, table
from rlike.numerics.singular import reduced, refined_means
from rlike.printing.numbers import format_number, format_numbers
from rlike.printing.printable import Printable
from rlike.printing.python_values import value_lines
from rlike.values.array import RArray

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Ridge(Printable, Abbreviable):
    """The fits of `lm_ridge`. What R reads with `$` is an attribute of the same name."""

    _FIELDS = ("coef", "scales", "Inter", "lambda_", "ym", "xm", "GCV", "kHKB", "kLW")

    def __init__(self, frame: ModelFrame, penalties: Floats) -> None:
        features, y = Features.of_frame(frame), one_response(frame, "lm_ridge")
        features.check_finite("x")
        (n, width), self._names = features.x.shape, list(features.names or ())
        self.Inter, self.lambda_ = int(frame.terms.intercept), RArray(penalties)
        self._means, self._y_mean = refined_means(features.x) * self.Inter, y.mean() * self.Inter
        x, target = reduced(features.x, self._means, y - self._y_mean)
        self._scales = np.linalg.norm(x, axis=0) / np.sqrt(n)
        if not (self._scales.all() and np.isfinite(y).all()):
            raise RlikeError(
                "infinite or missing values: a predictor is constant, or y is infinite"
            )
        x = x / self._scales
        left, sizes, right = np.linalg.svd(x, full_matrices=False)
        along, shrunk = target @ left, sizes[:, None] / (sizes[:, None] ** 2 + penalties)
        self._coefficients: Floats = right.T @ (shrunk * along[:, None])
        squares = np.square(target[:, None] - x @ self._coefficients).sum(axis=0)
        self._labels = format_numbers(penalties)
        self.GCV: Series = series(squares / (n - sizes @ shrunk) ** 2, self._labels)
        variance = np.square(target - left @ along).sum() / np.float64(n - width - self.Inter)
        self.kHKB = float((width - 2) * variance / np.square(along / sizes).sum())
        self.kLW = float((width - 2) * variance * n / np.square(along).sum())
        self.scales: Series = series(self._scales, self._names)
        self.xm = series(self._means, self._names) if self.Inter else np.nan
        self.ym = float(self._y_mean) if self.Inter else np.nan

    @property
    def coef(self) -> Any:
        """The coefficients of the scaled predictors, with a column for each penalty."""
        if len(self._labels) == 1:
            return series(self._coefficients[:, 0], self._names)
        return table(self._coefficients, self._names, self._labels)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return value_lines(_on_original_scale(self), digits)


@method("coef", Ridge)
def _on_original_scale(fit: Ridge) -> Any:
    slopes, kept = fit._coefficients.T / fit._scales, slice(1 - fit.Inter, None)
    cells = np.column_stack([fit._y_mean - slopes @ fit._means, slopes])[:, kept]
    names = ["", *fit._names][kept]
    return series(cells[0], names) if len(cells) == 1 else table(cells, fit._labels, names)


@method("names", Ridge)
def _names(fit: Ridge) -> list[str]:
    return [name.rstrip("_") for name in fit._FIELDS]


@method("plot", Ridge)
def _plot_trace(x: Ridge, **options: Any) -> Figure:
    titles: dict[str, Any] = {"xlab": "x$lambda", "ylab": "t(x$coef)", "type": "l"}
    return matplot(x.lambda_, x._coefficients.T, **titles | options)


def lm_ridge(
    formula: str,
    data: object = None,
    subset: object = None,
    na_action: object = None,
    lambda_: ArrayLike = 0,
    *,
    env: Mapping[str, object] | None = None,
) -> Ridge:
    """MASS's `lm.ridge`: ridge regression.

    Parameters
    ----------
    formula, data, subset, na_action, env
        As for `lm`.
    lambda_ : float or vector
        The penalties on the squared coefficients of predictors that have mean square 1.

    Returns
    -------
    Ridge
        `coef(fit)` gives the coefficients on the data's scale, and the field `coef` those of the
        scaled predictors. Its other fields are `scales`, `xm`, `ym`, `lambda_`, `GCV`, `kHKB` and
        `kLW`. `select` and `plot` take it.

    Examples
    --------
    >>> lm_ridge("mpg ~ wt + hp", data("mtcars"), lambda_=[0, 10])
                       wt          hp
     0 37.22727 -3.877831 -0.03177295
    10 34.21414 -2.999283 -0.03050068
    """
    penalties = np.array(as_floats(lambda_, "lambda_")).ravel()
    if not penalties.size or not np.isfinite(penalties).all():
        raise RlikeError("'lambda_' must be one or more finite numbers")
    frame = formula_frame(formula, data, subset, na_action, env, drop_levels=False)
    with quiet():
        return Ridge(frame, penalties)


def select(obj: Ridge) -> None:
    """MASS's `select`: print three choices of the penalty of a ridge regression.

    They are those of Hoerl, Kennard and Baldwin, of Lawless and Wang, and of generalised
    cross-validation.

    Parameters
    ----------
    obj : Ridge

    Examples
    --------
    >>> select(lm_ridge("Employed ~ .", data("longley"), lambda_=[0, 0.003, 0.01]))
    modified HKB estimator is 0.004275357
    modified L-W estimator is 0.03229531
    smallest value of GCV  at 0.003
    """
    if not isinstance(obj, Ridge):
        raise no_method("select", obj, ": it needs the result of lm_ridge")
    best = float(np.asarray(obj.lambda_)[np.nanargmin(obj.GCV)])
    print(f"modified HKB estimator is {format_number(obj.kHKB)} ")
    print(f"modified L-W estimator is {format_number(obj.kLW)} ")
    print(f"smallest value of GCV  at {format_number(best)} ")
