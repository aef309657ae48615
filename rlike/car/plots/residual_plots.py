"""Residuals against each predictor and the fitted values, with a test of curvature for each."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.car.plots.labelling import Id, named_points
from rlike.car.plots.parts import (
    Layout,
    NumberTable,
    Smooth,
    boxes_panel,
    chosen_terms,
    scatter_panel,
    show_page,
    smoother,
    variable_of,
)
from rlike.errors import RlikeError, listed, match_arg, warn
from rlike.graphics.scene import Curve, Mark, Panel, Points, Rule
from rlike.graphics.style import Setting, Style, style
from rlike.lmtest.resettest import standardised
from rlike.mass.negative_binomial_fit import NegativeBinomialFit
from rlike.models.fit import Fit, needs, offers
from rlike.models.generalised import GeneralisedFit
from rlike.models.influence import Influence
from rlike.models.predict import term_contributions
from rlike.models.printed_frame import with_blanks
from rlike.models.protocols import LeastSquares
from rlike.numerics.distributions import chi_squared_upper_tail, two_sided_p
from rlike.printing.coefficients import coefficient_table
from rlike.printing.echo import invisible
from rlike.printing.printable import console_text
from rlike.stats.auxiliary_regression import Regression
from rlike.stats.htest import warn_of_r
from rlike.stats.term_scope import changed
from rlike.values.array import RArray
from rlike.values.vectors import Matrix, Numeric, Time, Vector

if TYPE_CHECKING:
    from rlike.graphics.device import AxesArgument

_TYPES = ("pearson", "working", "response", "deviance", "rstudent", "rstandard")
_COLUMNS = ("Test stat", "Pr(>|Test stat|)")
_UNTESTED = math.nan, math.nan


class _Axis(NamedTuple):
    """What residuals are plotted against, and the test of its square."""

    name: str
    label: str
    #: Numbers, or a factor.
    values: Floats | Vector
    test: tuple[float, float] = _UNTESTED
    #: Whether it is a number whose square would add nothing to the model.
    is_square_held: bool = False


def residualPlots(
    model: Fit,
    terms: str = "~ .",
    layout: Layout = None,
    ask: bool = False,
    main: str = "",
    fitted: bool = True,
    AsIs: bool = True,
    plot: bool = True,
    tests: bool = True,
    *,
    grid: bool = True,
    ax: AxesArgument = None,
    **options: Any,
) -> NumberTable | None:
    """car's `residualPlots`: residuals against each main effect and against the fitted values.

    It prints a test for each number: the t test of its square, or for a glm the drop in deviance.
    For an lm's fitted values it is Tukey's (1949) test of non-additivity.

    Parameters
    ----------
    model : fit
    terms : str
        A formula such as "~ . - x". "~ 1" leaves only the fitted values. A factor gets box plots.
    fitted, AsIs : bool
        Whether to include the fitted values, and terms such as `I(x^2)`.
    plot, tests : bool
        Whether to draw, and whether to print the tests.
    layout, ask, main, grid, ax
        As for `avPlots`.
    **options
        As for `residualPlot`.

    Returns
    -------
    DataFrame or None
        The statistics and their p-values, if there is anything to test.

    Examples
    --------
    >>> residualPlots(lm("dist ~ speed", data("cars")))
               Test stat Pr(>|Test stat|)
    speed         1.5153           0.1364
    Tukey test    1.5153           0.1297
    """
    fit = needs(model, LeastSquares, "residualPlots")
    own = fit.frame.terms
    chosen = [term for term in chosen_terms(fit, terms) if len(own.terms[term]) == 1]
    axes = [_of_term(fit, term) for term in chosen if AsIs or not own.labels[term].startswith("I(")]
    axes += [_of_fitted(fit)] if fitted else []
    if not axes:
        raise RlikeError("No plots specified: give a main effect, or fitted=True")
    if plot:
        panels, pars = _panels(fit, axes, **options)
        show_page(panels, ax, pars, grid=grid, title=main, layout=layout)
    tested = [axis for axis in axes if axis.name]
    names, numbers = [axis.name for axis in tested], np.array([axis.test for axis in tested])
    if tests and (held := [axis.name for axis in tested if axis.is_square_held]):
        warn_of_r(f"a test for {listed(held)}", "tests a square that the model holds already")
    if np.isnan(numbers).all():
        if tests:
            warn("No possible lack-of-fit tests")
        return None
    if tests:
        _warn_where_r_differs(fit)
        table = coefficient_table(
            names, _COLUMNS, with_blanks(numbers), has_pvalue=True, na_print=""
        )
        print(console_text(table))
    return invisible(NumberTable.holding(numbers, names, _COLUMNS))


def residualPlot(
    model: Fit,
    variable: str = "fitted",
    type: str = "pearson",
    *,
    plot: bool = True,
    grid: bool = True,
    ax: AxesArgument = None,
    **options: Any,
) -> RArray:
    """car's `residualPlot`: residuals against one main effect, or the fitted values.

    Parameters
    ----------
    model : fit
    variable : str
        A term's name, or "fitted".
    type : str
        "pearson", "working", "response", "deviance", "rstudent" or "rstandard".
    linear, quadratic : bool
        Whether to draw a line at zero, and a parabola. A glm has no parabola by default.
    smooth : bool or dict
        Whether to draw a smoother, as a glm has by default. See `crPlots` for the settings.
    id : bool or dict
        Name the two largest residuals. See `qqPlot` for the settings.
    plot, grid, ax, col, col_quad, pch, cex, lwd, **options
        Whether to draw, the look of the points and the parabola, titles and graphical parameters.

    Returns
    -------
    RArray
        The `Test` of curvature and its `Pvalue`, as in `residualPlots`.

    Examples
    --------
    >>> rprint(residualPlot(lm("mpg ~ wt + hp", data("mtcars")), "wt"))
           Test      Pvalue
    3.138302744 0.003978488
    """
    fit = needs(model, LeastSquares, "residualPlot")
    if variable == "fitted":
        axis = _of_fitted(fit)
    else:
        terms = chosen_terms(fit, variable)
        if len(terms) != 1 or len(fit.frame.terms.terms[terms[0]]) > 1:
            raise RlikeError(f"'variable' must be one main effect or \"fitted\", not {variable!r}")
        axis = _of_term(fit, terms[0])
    if plot:
        panels, pars = _panels(fit, [axis], type=type, **options)
        show_page(panels, ax, pars, grid=grid)
    return invisible(RArray(axis.test, ["Test", "Pvalue"]))


def _of_term(fit: LeastSquares, term: int) -> _Axis:
    name, value = fit.frame.terms.labels[term], variable_of(fit, term)
    if isinstance(value, Numeric | Time):
        test = _test_of_term(fit, name, value.values)
        return _Axis(name, name, value.values, test, is_square_held=test is _UNTESTED)
    if not isinstance(value, Matrix):
        return _Axis(name, name, value)
    if name.startswith("poly("):
        return _Axis(name, f"Linear part of {name}", value.values[:, 0])
    return _Axis(name, name, term_contributions(fit, fit.active_matrix, [term + 1]).fit[:, 0])


def _of_fitted(fit: LeastSquares) -> _Axis:
    values = fit.rows.of_active(fit.rows.linear_predictor)
    if not fit.is_linear:
        return _Axis("", "Linear Predictor", values)
    t, _ = _test_of_square(fit, values)
    return _Axis("Tukey test", "Fitted values", values, (t, _two_sided(t, math.inf)))


def _two_sided(t: float, df: float) -> float:
    return float(two_sided_p(np.array([t]), df)[0])


def _test_of_term(fit: LeastSquares, name: str, x: Floats) -> tuple[float, float]:
    """A negative binomial model estimates its theta again, for a likelihood-ratio test."""
    test = _test_of_square(fit, x)
    if test is _UNTESTED or not offers(fit, NegativeBinomialFit):
        return test
    larger = fit.refit(changed(fit.frame.terms, "+", [f"I(({name})^2)"]))
    gain = larger.twice_log_likelihood - fit.twice_log_likelihood
    return gain, chi_squared_upper_tail(gain, 1)


def _test_of_square(fit: LeastSquares, x: Floats) -> tuple[float, float]:
    """No test if the model has the square already, as it has that of a 0/1 predictor."""
    if not np.ptp(x):
        return _UNTESTED
    with quiet():
        # Centring keeps the digits of a year's square, and changes nothing if x is in the model.
        square = (standardised(x) if fit.matrix.intercept and fit.frame.offset is None else x) ** 2
        larger = Regression.of_fit(fit).residuals_on([square])
        if larger.solution.rank == fit.rank or not larger.df_residual:
            return _UNTESTED
        if offers(fit, GeneralisedFit):
            column = np.zeros(fit.frame.n_rows)
            column[slice(None) if fit.rows.active is None else fit.rows.active] = square
            drop = fit.deviance - fit.fit_columns(fit.matrix.beside([column])).point.deviance
            return drop / fit.dispersion, chi_squared_upper_tail(drop / fit.dispersion, 1)
        error = larger.solution.unscaled_errors[-1] * np.sqrt(
            larger.unexplained / larger.df_residual
        )
        t = float(larger.solution.coefficients[-1] / error)
    return t, _two_sided(t, larger.df_residual)


def _warn_where_r_differs(fit: LeastSquares) -> None:
    if not fit.is_linear:
        if not fit.has_fixed_dispersion:
            warn_of_r("other figures", "does not divide the deviance by the dispersion")
    elif fit.active_weights is not None and np.ptp(fit.active_weights):
        warn_of_r("other figures", "does not weight the square that it adds")
    elif not fit.frame.terms.intercept:
        warn_of_r("other figures", "adds an intercept along with the square")


def _panels(
    fit: LeastSquares,
    axes: list[_Axis],
    /,
    *,
    type: str = "pearson",
    linear: bool = True,
    quadratic: bool | None = None,
    smooth: Smooth | None = None,
    id: Id = False,
    col: Setting = "black",
    col_quad: Setting = "blue",
    pch: Setting = 1,
    cex: Setting = 1,
    lwd: Setting = 1,
    **pars: Any,
) -> tuple[list[Panel], dict[str, Any]]:
    """The panels, and the options that are left for the page."""
    type, is_glm = match_arg(type, _TYPES, "type"), not fit.is_linear
    with quiet():
        if type in ("rstudent", "rstandard"):
            y = getattr(Influence(fit), type)()
        else:
            y = fit.rows.of_active(fit.rows.residuals(type))
    ylab, panels = f"{type.capitalize()} residuals", []
    zero = [Rule(0, 0, style(lty=2))] if linear else []
    for axis in axes:
        if not isinstance(x := axis.values, np.ndarray):
            boxes = boxes_panel(x, y, axis.label, ylab)
            panels.append(replace(boxes, marks=[*boxes.marks, *zero]))
            continue
        marks: list[Mark] = [Points(x, y, style(col, pch, cex=cex)), *zero]
        if not is_glm if quadratic is None else quadratic:
            marks += _parabola(x, y, style(col_quad, lwd=lwd))
        marks += smoother(is_glm if smooth is None else smooth, x, y, "magenta")
        marks.append(named_points(id, x, y, fit.active_labels, "r").mark)
        panels.append(scatter_panel(x, y, axis.label, ylab, marks))
    return panels, pars


def _parabola(x: Floats, y: Floats, look: Style) -> list[Curve]:
    x, y = x[np.isfinite(y)], y[np.isfinite(y)]
    if not len(x):
        return []
    parabola, (_, rank, *_) = np.polynomial.Polynomial.fit(x, y, 2, full=True)
    across = np.linspace(x.min(), x.max(), 200)
    return [Curve(across, np.real(parabola(across)), look)] if rank == 3 else []
