"""Quantile-comparison plots, with an envelope that shows how far chance alone would stray."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from scipy.special import ndtri

from rlike import base
from rlike.arrays import Bools, Floats, Ints, quiet
from rlike.base.choosing.placing import plotting_positions
from rlike.base.draws import rnorm
from rlike.car.plots.labelling import Id, Named, named_points, settings_of
from rlike.car.plots.parts import Layout, huber_line, places_in_data, scatter_panel, show_page
from rlike.errors import RlikeError, as_count, as_number, match_arg
from rlike.graphics.arguments import label_texts, limits_or, name_of
from rlike.graphics.colours import adjustcolor
from rlike.graphics.coordinates import Variable, formula_variables, read, refuse_data
from rlike.graphics.scene import Curve, Mark, Panel, Points, Polygons, Rule
from rlike.graphics.style import Setting, Style, style
from rlike.models.fit import Fit, Model, needs
from rlike.models.influence import Influence
from rlike.models.linear import LinearFit
from rlike.models.protocols import LeastSquares
from rlike.numerics.order import stable_order
from rlike.numerics.quantiles import quantiles
from rlike.printing.echo import invisible
from rlike.stats.auxiliary_regression import Regression
from rlike.values.array import RArray, RList
from rlike.values.coerce import as_factor

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from rlike.graphics.device import AxesArgument

Envelope: TypeAlias = bool | float | Mapping[str, Any] | RList
#: Given some ranks, from 0, and two probabilities: a row of quantiles for each probability.
Simulation: TypeAlias = Callable[[Ints, Floats], Floats]
_PARAMETERS = (
    *("df", "df1", "df2", "ncp", "mean", "sd", "rate", "shape", "scale", "location", "meanlog"),
    *("sdlog", "min", "max", "size", "prob", "lambda_", "shape1", "shape2"),
)
#: An envelope has corners at no more than about this many ranks from each end.
_CORNERS = 1000


class _Law(NamedTuple):
    """A distribution, by the root of R's name for it."""

    name: str
    parameters: Mapping[str, object]

    def __call__(self, prefix: str, values: ArrayLike) -> Floats:
        if (function := getattr(base, prefix + self.name, None)) is None:
            raise RlikeError(f"there is no distribution '{self.name}', with a q{self.name}")
        return np.asarray(function(values, **self.parameters), float)


@dataclass(frozen=True)
class _Comparison:
    """How samples are compared with a distribution."""

    law: _Law
    line: str
    envelope: Mapping[str, Any]
    id: Id
    points: Style
    lines: Style

    def panel(
        self, sample: Floats, names: pd.Index[Any], simulation: Simulation | None = None
    ) -> tuple[Panel, Named]:
        """The panel, and the named points by their places in the sample."""
        rows = np.flatnonzero(np.isfinite(sample))
        if len(rows) < 2:
            raise RlikeError("qqPlot needs at least two finite values")
        rows = rows[stable_order(sample[rows])]
        y, shares = sample[rows], plotting_positions(len(rows))
        z = self.law("q", shares)
        if not np.isfinite(z).all():
            raise RlikeError(f"the parameters of distribution '{self.law.name}' are not valid")
        intercept, slope = huber_line(z, y) if self.line == "robust" else self._quartile_line(y)
        marks: list[Mark] = [Points(z, y, self.points)]
        if self.envelope["style"] != "none":
            ranks, tail = _ranks(len(y)), (1 - self.envelope["level"]) / 2
            tails = np.array([tail, 1 - tail])
            if simulation:
                bounds = simulation(ranks, tails)
            else:
                p, at = shares[ranks], z[ranks]
                with quiet():
                    errors = slope * np.sqrt(p * (1 - p) / len(y)) / self.law("d", at)
                bounds = intercept + slope * at + np.outer(ndtri(tails), errors)
            marks += self._band(z[ranks], *bounds)
        if self.line != "none":
            marks.append(Rule(intercept, slope, self.lines))
        across = np.full(len(sample), np.nan)
        across[rows] = z
        named = named_points(self.id, across, sample, names, "y")
        return scatter_panel(z, y, "", "", [*marks, named.mark]), named

    def _quartile_line(self, y: Floats) -> tuple[float, float]:
        across, up = self.law("q", [0.25, 0.75]), quantiles(y, [0.25, 0.75])
        with quiet():
            slope = (up[1] - up[0]) / (across[1] - across[0])
            return up[0] - slope * across[0], slope

    def _band(self, z: Floats, lower: Floats, upper: Floats) -> list[Mark]:
        col = self.envelope["col"]
        if self.envelope["style"] == "lines":
            dashed = style(col, lty=2)._replace(lwd=self.lines.lwd)
            return [Curve(z, upper, dashed), Curve(z, lower, dashed)]
        corners = np.column_stack([np.r_[z, z[::-1]], np.r_[upper, lower[::-1]]])
        fill = adjustcolor(col, self.envelope["alpha"])
        return [Polygons([corners], style(col if self.envelope["border"] else None, bg=fill))]


def _ranks(n: int) -> Ints:
    """All the ranks of a small sample. Of a large one, more in the tails, where the curve is."""
    if n <= 2 * _CORNERS:
        return np.arange(n)
    half = np.geomspace(1, n / 2, _CORNERS).astype(int)
    return np.union1d(half - 1, n - half)


def _envelope(given: Envelope, col: Setting) -> dict[str, Any]:
    usual = {"level": 0.95, "style": "filled", "col": col, "alpha": 0.15, "border": True}
    changes = given if isinstance(given, bool | np.bool_ | Mapping | RList) else {"level": given}
    settings = settings_of(changes, usual, "envelope") or usual | {"style": "none"}
    if not 0 < as_number(settings["level"], "envelope") < 1:
        raise RlikeError(f"the level of 'envelope' must be between 0 and 1, not {given!r}")
    return settings | {"style": match_arg(settings["style"], ("filled", "lines", "none"), "style")}


def qqPlot(
    x: Fit | ArrayLike | str,
    distribution: str | None = None,
    groups: object = None,
    layout: Layout = None,
    *,
    data: object = None,
    subset: object = None,
    line: str | None = None,
    envelope: Envelope = True,
    simulate: bool = True,
    reps: int = 100,
    id: Id = True,
    glab: str | None = None,
    col: Setting = "black",
    col_lines: Setting = "blue",
    lwd: Setting = 2,
    pch: Setting = 1,
    cex: Setting = 1,
    grid: bool = True,
    ax: AxesArgument = None,
    **options: Any,
) -> RArray | None:
    """car's `qqPlot`: a sample, or a fit's studentized residuals, against a distribution.

    Parameters
    ----------
    x : lm fit, array_like or str
        A formula is "~ y", or "y ~ group" for a panel a group.
    data, subset
        The formula's data, and the rows to use.
    distribution : str
        The root of its name, as "chisq" is of `qchisq`. By default "norm", or "t" for a fit.
    groups, glab, layout
        A factor that splits a sample, its name, and the rows and columns of the page.
    line : str
        "quartiles", "robust" (by `rlm`, the default for a fit) or "none".
    envelope : bool, float or dict
        The pointwise band: its level, or any of `level`, `style` ("filled", "lines" or "none"),
        `col`, `alpha` and `border`. It comes from the standard errors of the order statistics.
    simulate, reps
        For a fit, take the band from this many simulated responses instead (Atkinson 1985).
    id : bool or dict
        Name the two most extreme points. The settings are `n`, `labels`, `cex`, `col`, `location`
        and `method`. A method is "x" or "y" for the distance from the mean, "r" for the size of
        y, "mahal", a size for each point, the names or numbers of points, or a list of methods.
    col, col_lines, lwd, pch, cex, grid, ax
        As for `avPlots`.
    **options
        The distribution's parameters, such as `df`; titles, limits and graphical parameters.

    Returns
    -------
    RArray or None
        The numbers of the named points, from 1, under their names. None with groups.

    Examples
    --------
    >>> qqPlot(lm("mpg ~ wt + hp", data("mtcars")))
    Chrysler Imperial    Toyota Corolla
                   17                20
    """
    parameters = {name: options.pop(name) for name in _PARAMETERS if name in options}
    is_fit = isinstance(x, Model)
    lines = ("robust", "quartiles", "none")
    comparison = _Comparison(
        _Law(distribution or "norm", parameters),
        match_arg(line or lines[not is_fit], lines, "line"),
        _envelope(envelope, col_lines),
        id,
        style(col, pch, cex=cex),
        style(col_lines, lwd=lwd),
    )
    if not isinstance(x, str):
        refuse_data(data, subset, "y ~ group")
    if isinstance(x, Model):
        if groups is not None or parameters:
            raise RlikeError("qqPlot of a fit takes no groups, and no parameters of a distribution")
        name = match_arg(distribution or "t", ("t", "norm"), "distribution")
        labels = {"xlab": f"{name} Quantiles", "ylab": f"Studentized Residuals({name_of(x, 'x')})"}
        panels, found = _of_fit(x, comparison, name, as_count(reps, "reps", 1) if simulate else 0)
    else:
        sample, names, by = _sample(x, groups, data, subset)
        labels = {"xlab": f"{comparison.law.name} quantiles", "ylab": sample.name}
        if by is None:
            panel, named = comparison.panel(sample.numbers, names)
            panels, found = [panel], _numbered(named.rows + 1, named.names)
        else:
            panels = _of_groups(
                comparison, sample.numbers, names, by._replace(name=glab or by.name)
            )
            found = None
    show_page(panels, ax, labels | options, grid=grid, layout=layout)
    return invisible(None) if found is None else found


def _numbered(places: Ints, names: pd.Index[Any]) -> RArray | None:
    """R leaves out names that only repeat the numbers."""
    if not len(places):
        return None
    texts = label_texts(names)
    return RArray(places, None if texts == label_texts(places) else texts)


def _of_fit(
    model: Fit, comparison: _Comparison, law: str, reps: int
) -> tuple[list[Panel], RArray | None]:
    if not needs(model, LeastSquares, "qqPlot").is_linear:
        raise RlikeError("QQ plot for studentized residuals not available for glm")
    fit = needs(model, LinearFit, "qqPlot")
    if fit.df_residual < 2:
        raise RlikeError("qqPlot needs at least two residual degrees of freedom")
    parameters = {"df": fit.df_residual - 1} if law == "t" else {}
    with quiet():
        residuals = Influence(fit).rstudent()
    simulation = partial(_simulated, fit, np.isfinite(residuals), reps) if reps else None
    comparison = replace(comparison, law=_Law(law, parameters))
    panel, named = comparison.panel(residuals, fit.active_labels, simulation)
    order = named.rows.argsort()
    return [panel], _numbered(places_in_data(fit)[named.rows[order]], named.names[order])


def _simulated(fit: LinearFit, is_drawn: Bools, reps: int, ranks: Ints, tails: Floats) -> Floats:
    """Studentized residuals do not depend on the coefficients or on sigma, so errors suffice."""
    matrix, weights, remainder = fit.active_matrix, fit.active_weights, 1 - fit.leverages[is_drawn]
    ordered = np.empty((len(ranks), reps))
    for i in range(reps):
        errors = np.asarray(rnorm(fit.n_active)) / (1 if weights is None else np.sqrt(weights))
        with quiet():
            e = Regression.of(matrix, errors, weights).weighted_residuals[is_drawn]
            variances = (e @ e - e * e / remainder) / (fit.df_residual - 1)
            ordered[:, i] = np.sort(e / np.sqrt(variances * remainder))[ranks]
    return np.quantile(ordered, tails, axis=1)


def _sample(
    x: object, groups: object, data: object, subset: object
) -> tuple[Variable, pd.Index[Any], Variable | None]:
    """The values, their names and their groups."""
    by = None if groups is None else read(groups, "groups")
    if not isinstance(x, str):
        sample = read(x, "x")
        return sample, _names(x, len(sample.value)), by
    (sample, *others), has_response = formula_variables(x, data, subset)
    if len(others) != has_response:
        raise RlikeError(f"qqPlot takes a formula such as '~ y' or 'y ~ group', not {x!r}")
    rows, count = sample.subset or (slice(None), len(sample.value))
    return sample, _names(data, count)[rows], others[0] if others else by


def _names(x: object, count: int) -> pd.Index[Any]:
    if isinstance(x, pd.Series | pd.DataFrame) and len(x) == count:
        return x.index
    return pd.Index(x.names) if isinstance(x, RArray) and x.names else pd.RangeIndex(1, count + 1)


def _of_groups(
    comparison: _Comparison, sample: Floats, names: pd.Index[Any], groups: Variable
) -> list[Panel]:
    factor, limits = as_factor(groups.value), limits_or(None, sample, "ylim")
    if len(factor) != len(sample):
        raise RlikeError(f"'groups' has {len(factor)} values for a sample of {len(sample)}")
    panels = []
    for code, level in enumerate(factor.levels):
        if (is_member := factor.codes == code).any():
            panel, _ = comparison.panel(np.where(is_member, sample, np.nan), names)
            up = replace(panel.y, limits=limits)
            panels.append(replace(panel, y=up, main=f"{groups.name} = {level}"))
    return panels
