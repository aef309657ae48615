"""How well each number of components predicts, as a table and as a plot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.dispatch import method, no_method
from rlike.errors import RlikeError, match_arg
from rlike.graphics.legends import legend
from rlike.graphics.matrix_plots import matplot
from rlike.models.fields import Abbreviable
from rlike.models.labelled import labelled_array, table
from rlike.pls.regression import ComponentRegression, count_labels, spaced_lines
from rlike.printing.echo import invisible
from rlike.printing.layout import named_vector
from rlike.printing.numbers import format_numbers
from rlike.printing.printable import Printable
from rlike.values.array import RArray

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class PredictionErrors(Printable, Abbreviable):
    """pls's "mvrVal". Its `val` is an array by estimate, response and number of components."""

    _FIELDS = ("val", "type", "comps")

    def __init__(
        self,
        fit: ComponentRegression,
        type: str,
        estimate: str | Sequence[str] | None,
        ncomp: object,
        intercept: bool,
    ) -> None:
        if not isinstance(fit, ComponentRegression):
            raise no_method(type, fit, ": it needs a fit of pcr or plsr")
        errors = fit.mean_squared_errors()
        usual = ["CV", "adjCV"] if "CV" in errors else ["train"]
        asked = usual if estimate is None else np.ravel(estimate).tolist()
        if "CV" not in errors and asked not in (["train"], ["all"]):
            raise RlikeError("`object' has no `validation' component: fit it with validation='CV'")
        asked = list(errors) if asked == ["all"] else asked
        self._estimates = [match_arg(name, list(errors), "estimate") for name in asked]
        counts = np.append([0] * intercept, fit.counts(ncomp)).astype(int)
        squares = np.array([errors[name][counts] for name in self._estimates])
        self._cells, self._response = (
            np.sqrt(squares) if type == "RMSEP" else squares,
            fit._response,
        )
        self.type, self.comps, self._labels = (
            type,
            RArray(counts.astype(float)),
            count_labels(counts),
        )
        dimnames = self._estimates, [self._response], self._labels
        self.val = labelled_array(self._cells[:, None], dimnames, ("estimate", "response", "model"))

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        if len(self._estimates) == 1:
            return named_vector(self._labels, format_numbers(self._cells[0], digits or 4), gap=2)
        return spaced_lines(table(self._cells, self._estimates, self._labels), digits or 4)


@method("plot", PredictionErrors)
def _plot_errors(x: PredictionErrors, *, legendpos: str | None = None, **options: Any) -> Figure:
    titles: dict[str, Any] = {
        "main": x._response,
        "xlab": "number of components",
        "ylab": x.type,
        "type": "l",
    }
    figure = matplot(x.comps, x._cells.T, **titles | options)
    if legendpos:
        lines = {name: options.get(name, [1, 2, 3]) for name in ("col", "lty")}
        legend(legendpos, legend=x._estimates, ax=options.get("ax"), **lines)
    return figure


def MSEP(
    object: ComponentRegression,
    estimate: str | Sequence[str] | None = None,
    *,
    ncomp: object = None,
    intercept: bool = True,
) -> PredictionErrors:
    """pls's `MSEP`: the mean squared error of prediction with each number of components.

    Parameters
    ----------
    object : ComponentRegression
    estimate : str or list of str, optional
        Any of "train", "CV" and "adjCV", or "all". By default, the last two if there are any.
    ncomp : int or list of int, optional
        Which numbers of components.
    intercept : bool
        Whether to include the model with none.

    Returns
    -------
    PredictionErrors
        Its fields are `val`, `type` and `comps`. `plot` takes it.

    Examples
    --------
    >>> MSEP(pcr("mpg ~ wt + hp", data=data("mtcars")))
    (Intercept)      1 comps      2 comps
         35.189       13.987        6.095
    """
    return PredictionErrors(object, "MSEP", estimate, ncomp, intercept)


def RMSEP(
    object: ComponentRegression,
    estimate: str | Sequence[str] | None = None,
    *,
    ncomp: object = None,
    intercept: bool = True,
) -> PredictionErrors:
    """pls's `RMSEP`: the square root of `MSEP`.

    Parameters
    ----------
    object, estimate, ncomp, intercept
        As for `MSEP`.

    Returns
    -------
    PredictionErrors

    Examples
    --------
    >>> RMSEP(pcr("mpg ~ wt + hp", data=data("mtcars")))
    (Intercept)      1 comps      2 comps
          5.932        3.740        2.469
    """
    return PredictionErrors(object, "RMSEP", estimate, ncomp, intercept)


def validationplot(
    object: ComponentRegression,
    val_type: str = "RMSEP",
    estimate: str | Sequence[str] | None = None,
    *,
    ncomp: object = None,
    intercept: bool = True,
    ax: Axes | None = None,
    **options: Any,
) -> Figure:
    """pls's `validationplot`: the error of prediction against the number of components.

    Parameters
    ----------
    object, estimate, ncomp, intercept
        As for `MSEP`.
    val_type : {"RMSEP", "MSEP"}
    ax, **options
        `legendpos`, such as "topright", and the arguments of `matplot`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> validationplot(pcr("mpg ~ .", data=data("mtcars"), scale=True, validation="LOO"))
    """
    type = match_arg(val_type, ("RMSEP", "MSEP"), "val_type")
    errors = PredictionErrors(object, type, estimate, ncomp, intercept)
    return invisible(_plot_errors(errors, ax=ax, **options))
