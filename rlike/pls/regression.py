"""The fits of `pcr` and `plsr`, and their cross-validation."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.arrays import Floats, Ints, quiet
from rlike.base.looking import rownames
from rlike.dispatch import method
from rlike.errors import RlikeError, as_count
from rlike.formulas.frame import ModelFrame
from rlike.models.features import Features
from rlike.models.fields import Abbreviable
from rlike.models.fit_text import omitted_note
from rlike.models.formula_data import one_response
from rlike.models.labelled import labelled_array, series, table
from rlike.models.shown_call import ShownCall
from rlike.numerics.latent_regression import (
    LatentFit,
    covarying_directions,
    fit_latent,
    principal_directions,
)
from rlike.printing.layout import matrix
from rlike.printing.numbers import format_numbers
from rlike.printing.printable import Printable
from rlike.values.array import RArray, RList
from rlike.values.naming import name_array

#: How each method finds its components, and what R calls it and its algorithm.
_METHODS = {
    "svdpc": (principal_directions, "Principal component", "singular value decomposition"),
    "kernelpls": (covarying_directions, "Partial least squares", "kernel"),
}


class ComponentRegression(Printable, Abbreviable):
    """A fit of `pcr` or `plsr`. What R reads with `$` is an attribute of the same name."""

    _FIELDS = (
        *("coefficients", "Xmeans", "Ymeans", "fitted_values", "residuals", "Xvar", "Xtotvar"),
        *("ncomp", "method", "scale", "validation", "call"),
    )
    _ONLY_IN_R = ("scores", "loadings", "loading.weights", "Yloadings", "Yscores", "projection")
    call: ShownCall

    def __init__(
        self,
        frame: ModelFrame,
        method: str,
        ncomp: int | None,
        scale: bool,
        segments: Sequence[Ints],
        kind_of_segments: str,
    ) -> None:
        self._features, self._y = Features.of_frame(frame), one_response(frame, "pls")
        self._features.check_finite("x")
        if not np.isfinite(self._y).all():
            raise RlikeError("infinite values in the response")
        self._n_left_out = frame.n_source_rows - frame.n_rows
        self._response, self._labels = frame.terms.variable_names[0], frame.labels
        self.method, self._is_scaled, (n, width) = method, scale, self._features.x.shape
        self.ncomp = min(n - 1, width) if ncomp is None else as_count(ncomp, "ncomp", 1)
        if self.ncomp > min(n - 1, width):
            raise RlikeError(f"Invalid number of components, ncomp: at most {min(n - 1, width)}")
        self.ncomp = min([self.ncomp, *(n - len(rows) - 1 for rows in segments)])
        if self.ncomp < 1:
            raise RlikeError("there are too few rows for one component")
        self._validated = f"Cross-validated using {len(segments)} {kind_of_segments} segments."
        self._segments, self._held_out = segments, np.empty((n, self.ncomp))
        self._optimism = np.zeros(self.ncomp)
        with quiet():
            self._fit = self._without(np.arange(0))
            self._fitted = self._fit.predicted(self._features.x)
            for rows in segments:
                predicted = self._without(rows).predicted(self._features.x)
                self._held_out[rows] = predicted[rows]
                self._optimism += self._mean_squares(predicted) * len(rows) / n
        self.Xtotvar, self.Ymeans = self._fit.total, self._fit.y_mean

    def _without(self, rows: Ints) -> LatentFit:
        x, y = np.delete(self._features.x, rows, axis=0), np.delete(self._y, rows)
        return fit_latent(x, y, self.ncomp, _METHODS[self.method][0], self._is_scaled)

    def _mean_squares(self, predicted: Floats) -> Floats:
        errors = predicted - self._y[:, None]
        squares: Floats = np.einsum("ij,ij->j", errors, errors) / len(errors)
        return squares

    def mean_squared_errors(self) -> dict[str, Floats]:
        """Each estimate of the error of prediction, for 0, 1, 2, ... components."""
        n, variance = len(self._y), self._y.var()
        fitted = self._mean_squares(self._fitted)
        errors = {"train": np.append(variance, fitted)}
        if self._segments:
            none, held_out = variance * (n / (n - 1)) ** 2, self._mean_squares(self._held_out)
            errors["CV"] = np.append(none, held_out)
            errors["adjCV"] = np.append(none, held_out + fitted - self._optimism)
        return errors

    def counts(self, ncomp: object) -> Ints:
        """Some numbers of components, or by default all."""
        wanted = range(1, self.ncomp + 1) if ncomp is None else np.ravel(np.asarray(ncomp)).tolist()
        counts = np.array([as_count(count, "ncomp", 1) for count in wanted], int)
        if counts.max(initial=0) > self.ncomp:
            raise RlikeError(f"subscript out of bounds: the fit has {self.ncomp} components")
        return counts

    def _by_count(self, values: Floats, rows: Any, ncomp: object = None) -> RArray:
        counts = self.counts(ncomp)
        dimnames = rows, [self._response], count_labels(counts)
        return labelled_array(values[:, None, counts - 1], dimnames)

    @property
    def coefficients(self) -> RArray:
        """By predictor, response and number of components. They apply to the scaled predictors."""
        return self._by_count(self._fit.coefficients, self._features.names)

    @property
    def fitted_values(self) -> RArray:
        """By row, response and number of components."""
        return self._by_count(self._fitted, self._labels)

    @property
    def residuals(self) -> RArray:
        """By row, response and number of components."""
        return self._by_count(self._y[:, None] - self._fitted, self._labels)

    @property
    def Xmeans(self) -> Any:
        """The mean of each scaled predictor."""
        return self._features.per_column(self._fit.x_means)

    @property
    def Xvar(self) -> Any:
        """The predictors' sum of squares that each component accounts for."""
        return series(self._fit.explained, [f"Comp {j + 1}" for j in range(self.ncomp)])

    @property
    def scale(self) -> Any:
        """What each predictor was divided by, or None."""
        return self._features.per_column(self._fit.scales) if self._is_scaled else None

    @property
    def validation(self) -> RList | None:
        """The predictions `pred` of the rows that were left out, and their `PRESS` and `adj`."""
        if not self._segments:
            return None
        labels, squares = [self._response], len(self._y) * self.mean_squared_errors()["CV"]
        fields = {
            "pred": self._by_count(self._held_out, self._labels),
            "PRESS0": series(squares[:1], labels),
            "PRESS": table(squares[None, 1:], labels, count_labels(self.counts(None))),
            "adj": table(self._optimism[None], labels, count_labels(self.counts(None))),
        }
        return RList(fields.values(), name_array(list(fields)))

    def coef(self, ncomp: object = None, *, intercept: bool = False) -> RArray:
        """pls's `coef`: the coefficients with some numbers of components, by default the most."""
        fit, names = self._fit, list(self._features.names or ())
        cells = np.vstack([fit.y_mean - fit.x_means @ fit.coefficients, fit.coefficients])
        rows = slice(not intercept, None)
        counts = self.ncomp if ncomp is None else ncomp
        return self._by_count(cells[rows], ["(Intercept)", *names][rows], counts)

    def predict(self, newdata: object = None, ncomp: object = None) -> RArray:
        """pls's `predict`: an array by row, response and number of components."""
        rows = self._features.like(newdata)
        with quiet():
            values = self._fit.predicted(rows.x)
        return self._by_count(values, rownames(rows.per_row(values[:, :1], ["x"])), ncomp)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        _, name, algorithm = _METHODS[self.method]
        return [
            f"{name} regression, fitted with the {algorithm} algorithm.",
            *[self._validated] * bool(self._segments),
            "Call:",
            " ".join(self.call.lines()),
        ]


@method("summary", ComponentRegression)
class ComponentRegressionSummary(Printable):
    """The text of pls's `summary`. `RMSEP` and `explvar` give its numbers."""

    def __init__(self, fit: ComponentRegression) -> None:
        self._fit = fit

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        fit, digits = self._fit, digits or 4
        (n, width), errors = fit._features.x.shape, fit.mean_squared_errors()
        lines = [
            *(f"Data: \tX dimension: {n} {width} ", f"\tY dimension: {n} 1"),
            *(f"Fit method: {fit.method}", f"Number of components considered: {fit.ncomp}"),
        ]
        labels, fitted = count_labels(range(fit.ncomp + 1)), errors.pop("train")
        if errors:
            roots = table(np.sqrt(list(errors.values())), list(errors), labels)
            lines += ["", "VALIDATION: RMSEP", fit._validated, *spaced_lines(roots, digits), ""]
        shares = np.array([fit._fit.explained.cumsum() / fit.Xtotvar, 1 - fitted[1:] / fitted[0]])
        explained = table(100 * shares, ["X", fit._response], labels[1:])
        lines += ["TRAINING: % variance explained", *spaced_lines(explained, digits)]
        # R counts the rows outside `subset` too.
        return lines + [f"({omitted_note(fit._n_left_out)})"] * (fit._n_left_out > 0)


def count_labels(counts: Iterable[int]) -> list[str]:
    """What pls calls the models with these numbers of components."""
    return [f"{count} comps" if count else "(Intercept)" for count in counts]


def spaced_lines(cells: pd.DataFrame, digits: int) -> list[str]:
    """A matrix with two spaces between its columns."""
    columns = [format_numbers(column, digits) for column in cells.to_numpy().T]
    return matrix(cells.index, cells.columns, columns, gap=2)


method("predict", ComponentRegression)(ComponentRegression.predict)
method("coef", ComponentRegression)(ComponentRegression.coef)
