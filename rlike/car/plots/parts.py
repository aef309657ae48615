"""What car's plots share: the choice of terms, the grid, lines, smoothers and pages."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from rlike.arrays import Floats, Ints, quiet
from rlike.car.plots.labelling import settings_of
from rlike.errors import RlikeError, did_you_mean, warn
from rlike.graphics.arguments import label_texts, limits_or, positive
from rlike.graphics.box_plots import box_panel, box_statistics, usual_look
from rlike.graphics.coordinates import Variable
from rlike.graphics.device import show
from rlike.graphics.groups import split
from rlike.graphics.layout import PageLayout
from rlike.graphics.open_devices import current_device
from rlike.graphics.scene import CROWD, NO_TICKS, Curve, Mark, Panel, Scale
from rlike.graphics.smoothing import smooth_curve
from rlike.graphics.style import Setting, is_missing, style
from rlike.graphics.ticks import axis_extent, axis_ticks, log_ticks
from rlike.mass.rlm import rlm
from rlike.models.printed_frame import PrintedFrame
from rlike.models.protocols import LeastSquares
from rlike.stats.loess import loess
from rlike.stats.term_scope import scope_terms, term_sets
from rlike.values.array import RArray, RList
from rlike.values.vectors import Numeric, Vector

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from rlike.graphics.device import AxesArgument

Layout: TypeAlias = Sequence[int] | float | None
Smooth: TypeAlias = bool | Mapping[str, Any] | RList
_FEWEST_TO_SMOOTH = 3


class NumberTable(PrintedFrame):
    """Numbers with named rows and columns, which print as R's do."""

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return RArray(self.to_numpy(), label_texts(self.index), list(self.columns)).lines(digits)


def chosen_terms(fit: LeastSquares, terms: str) -> list[int]:
    """The positions of the terms that a formula such as "~ . - x", or one term's name, picks."""
    if not isinstance(terms, str):
        raise RlikeError(f"'terms' must be a formula such as '~ a + b', not {terms!r}")
    own, asked = (
        term_sets(fit.frame.terms),
        scope_terms(fit, terms if "~" in terms else f"~ {terms}"),
    )
    if strays := [label for label, term in asked.items() if term not in own.values()]:
        raise RlikeError(f"'{strays[0]}' is not a term of the model{did_you_mean(strays[0], own)}")
    return [list(own.values()).index(term) for term in asked.values()]


def variable_of(fit: LeastSquares, term: int) -> Vector:
    """The values of a main effect, in the rows of positive weight."""
    value = fit.frame.values[fit.frame.terms.terms[term][0]]
    return value if fit.rows.active is None else value.take(fit.rows.active)


def places_in_data(fit: LeastSquares) -> Ints:
    """The number of each row of positive weight, from 1, counting those with missing values."""
    complete = fit.frame.complete
    places = np.arange(fit.frame.n_rows) if complete is None else np.flatnonzero(complete)
    return 1 + (places if fit.rows.active is None else places[fit.rows.active])


def straight_line(x: Floats, y: Floats, weights: Floats | None = None) -> tuple[float, float]:
    """The intercept and slope of least squares."""
    mean_x, mean_y = np.average(x, weights=weights), np.average(y, weights=weights)
    pull = (x - mean_x) * (1 if weights is None else weights)
    with quiet():
        slope = pull @ (y - mean_y) / (pull @ (x - mean_x))
    return float(mean_y - slope * mean_x), float(slope)


def huber_line(x: Floats, y: Floats) -> tuple[float, float]:
    """The intercept and slope of Huber's M-estimate."""
    intercept, slope = np.asarray(rlm("y ~ x", {"x": x, "y": y}).coefficients)
    return float(intercept), float(slope)


def smoother(smooth: Smooth, x: Floats, y: Floats, col: Setting) -> list[Curve]:
    """The curve that car's `smooth` asks for, if any."""
    usual = {"span": 2 / 3, "col_smooth": col, "lty_smooth": 1, "lwd_smooth": 2}
    if (settings := settings_of(smooth, usual, "smooth")) is None:
        return []
    look = style(settings["col_smooth"], lty=settings["lty_smooth"], lwd=settings["lwd_smooth"])
    span, rows = positive(settings["span"], "span"), np.isfinite(x + y)
    x, y = x[rows], y[rows]
    if len(x) > CROWD:  # The two all but agree here, and lowess is far quicker.
        return [smooth_curve(x, y, look, span)]
    if len(np.unique(x)) < _FEWEST_TO_SMOOTH:
        return []
    across = np.linspace(x.min(), x.max(), 50)
    try:
        curve = loess("y ~ x", {"x": x, "y": y}, span=span, degree=1, family="symmetric")
        return [Curve(across, np.asarray(curve.predict({"x": across})), look)]
    except RlikeError as error:
        warn(f"could not fit smooth: {error}")
        return []


def scatter_panel(x: Floats, y: Floats, xlab: str, ylab: str, marks: Sequence[Mark]) -> Panel:
    """A panel whose limits hold these places."""
    across, up = limits_or(None, x, "xlim"), limits_or(None, y, "ylim")
    return Panel(Scale(across, xlab), Scale(up, ylab), marks)


def boxes_panel(groups: Vector, y: Floats, xlab: str, ylab: str) -> Panel:
    """A box plot for each level of a factor."""
    samples = split(Variable(Numeric(y), ylab), [Variable(groups, xlab)])
    return box_panel(samples, box_statistics(samples), usual_look(style(bg="lightgray")))


def show_page(
    panels: Sequence[Panel],
    ax: AxesArgument,
    pars: Mapping[str, Any],
    *,
    grid: bool,
    title: str | None = None,
    layout: Layout | PageLayout = None,
) -> Figure:
    """Draw the panels. Several take a page of their own, unless `layout` is R's NA."""
    panels = [_with_grid(panel, pars) if grid else panel for panel in panels]
    page = None
    if isinstance(layout, PageLayout):
        page = layout
    elif layout is None and len(panels) > 1:
        page = current_device().layout.holding(len(panels))
    elif not is_missing(layout):
        page = PageLayout().with_grid(layout, "layout")
    if len(panels) == 1 and title:
        return show([replace(panels[0], caption=title)], ax, pars, layout=page)
    return show(panels, ax, pars, title=title, layout=page)


def _with_grid(panel: Panel, pars: Mapping[str, Any]) -> Panel:
    """The grid is one broken line, which is far quicker to draw than a line for each tick."""
    if panel.x.ticks not in (None, NO_TICKS):  # Box plots.
        return panel
    left, right = axis_extent(limits_or(pars.get("xlim"), panel.x.limits, "xlim"), panel.x.log)
    bottom, top = axis_extent(limits_or(pars.get("ylim"), panel.y.limits, "ylim"), panel.y.log)
    gap, ticks = (np.nan, np.nan), log_ticks if panel.x.log else axis_ticks
    strokes = [((x, bottom), (x, top), gap) for x in ticks(left, right)]
    strokes += [((left, y), (right, y), gap) for y in ticks(bottom, top)]
    x, y = np.reshape(strokes, (-1, 2)).T
    return replace(panel, marks=[Curve(x, y, style("lightgray")), *panel.marks])
