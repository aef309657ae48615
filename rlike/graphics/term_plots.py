"""Each term's part in a fit, against the variable that it is made from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Unpack

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.base.evaluate import evaluate
from rlike.errors import RlikeError, match_arg, warn
from rlike.graphics.arguments import label_texts, limits_or
from rlike.graphics.coordinates import Variable
from rlike.graphics.device import show
from rlike.graphics.parameters import Pars
from rlike.graphics.scene import Curve, Mark, Panel, Points, Rug, Scale, Ticks
from rlike.graphics.style import Setting, Style, style
from rlike.graphics.ticks import extended
from rlike.models.arguments import positions_of
from rlike.models.fit import Fit, needs
from rlike.models.predict import term_contributions
from rlike.models.protocols import LeastSquares
from rlike.printing.echo import invisible
from rlike.syntax.deparse import deparse
from rlike.syntax.rewrite import names_in
from rlike.syntax.tree import Index, Member, Name, Node, children
from rlike.values.from_python import to_python
from rlike.values.vectors import Coded, Matrix, Numeric

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from rlike.graphics.device import AxesArgument

_RUG_ROOM, _RUG_LENGTH = 0.07, 0.05


@dataclass
class _Term:
    label: str
    carrier: Variable
    effect: Floats
    errors: Floats | None
    partial: Floats | None

    def __post_init__(self) -> None:
        self.x = self.carrier.numbers
        #: One row for each distinct x, in order.
        self.rows = np.unique(self.x, return_index=True)[1]

    def heights(self) -> Floats:
        """The lowest and highest of all that is drawn."""
        reach = 0 if self.errors is None else 1.05 * 2 * self.errors
        drawn = [self.effect - reach, self.effect + reach, self.partial]
        return np.ravel([limits_or(None, each, "ylim") for each in drawn if each is not None])

    def curve(self, errors: float, look: Style) -> Curve:
        """The effect plus so many standard errors: a line, or a level stroke for each level."""
        x, y = self.x[self.rows], self.effect[self.rows]
        y = y if self.errors is None else y + errors * self.errors[self.rows]
        if isinstance(self.carrier.value, Coded):
            x, y = np.add.outer(x, [-0.4, 0.4, np.nan]).ravel(), np.repeat(y, 3)
        return Curve(x, y, look)

    def table(self) -> pd.DataFrame:
        """What R returns in place of a plot."""
        columns = {"x": to_python(self.carrier.value.take(self.rows)), "y": self.effect[self.rows]}
        if self.errors is not None:
            columns["se"] = self.errors[self.rows]
        return pd.DataFrame(columns, pd.RangeIndex(1, len(self.rows) + 1))


def termplot(
    model: Fit,
    *,
    partial_resid: bool = False,
    rug: bool = False,
    terms: Sequence[str | int] | str | int | None = None,
    se: bool = False,
    xlabs: str | Sequence[str] | None = None,
    ylabs: str | Sequence[str] | None = None,
    main: str | Sequence[str] | None = None,
    col_term: Setting = 2,
    lwd_term: Setting = 1.5,
    col_se: Setting = "orange",
    lty_se: Setting = 2,
    lwd_se: Setting = 1,
    col_res: Setting = "gray",
    cex: Setting = 1,
    pch: Setting = 1,
    col_smth: Setting = "darkred",
    lty_smth: Setting = 2,
    span_smth: float = 2 / 3,
    smooth: Callable[..., object] | None = None,
    ylim: str | Sequence[float] = "common",
    plot: bool = True,
    ax: AxesArgument = None,
    **pars: Unpack[Pars],
) -> Figure | dict[str, pd.DataFrame]:
    """R's `termplot` (stats): each main effect against its variable.

    Parameters
    ----------
    model : fit
    partial_resid, se, rug : bool
        Add the partial residuals, bands of two standard errors, and a rug.
    terms : names or numbers, optional
        Which terms, by default all.
    xlabs, ylabs, main : str or vector of str
        Titles, recycled over the panels.
    col_term, lwd_term, col_se, lty_se, lwd_se, col_res, cex, pch
        The look of the effect, the bands and the residuals.
    smooth, col_smth, lty_smth, span_smth
        `panel_smooth` adds a curve through the residuals, with this look and span.
    ylim : "common", "free" or pair of float
    plot : bool
        Whether to draw.
    ax, **pars
        An Axes for each panel, and graphical parameters.

    Returns
    -------
    Figure or dict of DataFrame
        Without a plot, x, y and se for each term, under the name of its variable, or under its
        own if another term has the same variable.

    Examples
    --------
    >>> termplot(lm("mpg ~ log(wt) + factor(cyl)", data("mtcars")), partial_resid=True, se=True)
    """
    fit = needs(model, LeastSquares, "termplot")
    with quiet():
        found = _terms(fit, terms, se, partial_resid)
    if not plot:
        # R's list may repeat a name, where a dict would lose a table.
        uses = Counter(term.carrier.name for term in found)
        return {
            term.carrier.name if uses[term.carrier.name] == 1 else term.label: term.table()
            for term in found
        }
    is_free = isinstance(ylim, str) and match_arg(ylim, ("common", "free"), "ylim") == "free"
    if not (smooth is None or callable(smooth)):
        raise RlikeError(f"'smooth' must be a function, such as panel_smooth, not {smooth!r}")
    is_smoothed = [bool(smooth) and not isinstance(term.carrier.value, Coded) for term in found]
    heights = np.array([term.heights() for term in found])
    panels = []
    for i, term in enumerate(found):
        given = None if isinstance(ylim, str) else ylim
        up = limits_or(given, heights[i] if is_free else heights, "ylim")
        up = extended(up, _RUG_ROOM * (rug and isinstance(ylim, str)), 0)
        across = _scale(term, _nth(xlabs, i, term.carrier.name))
        marks: list[Mark] = []
        if term.partial is not None and not is_smoothed[i]:
            marks.append(Points(term.x, term.partial, style(col_res, pch, cex=cex)))
        marks.append(term.curve(0, style(col_term, lwd=lwd_term)))
        if se:
            marks += [term.curve(k, style(col_se, lty=lty_se, lwd=lwd_se)) for k in (2, -2)]
        if rug:
            marks.append(Rug(term.x, "bottom", _RUG_LENGTH, style()))
        vertical = Scale(up, _nth(ylabs, i, f"Partial for {term.label}"))
        panels.append(Panel(across, vertical, marks, main=_nth(main, i, "")))

    def add_smooth(i: int) -> None:
        term = found[i]
        if smooth and term.partial is not None and is_smoothed[i]:
            look = {"col": col_res, "pch": pch, "cex": cex, "lty": lty_smth}
            smooth(term.x, term.partial, col_smooth=col_smth, span=span_smth, **look)

    return invisible(show(panels, ax, pars, then=add_smooth))


def _nth(texts: str | Sequence[str] | None, i: int, default: str) -> str:
    given = [] if texts is None else label_texts(texts)
    return given[i % len(given)] if given else default


def _scale(term: _Term, label: str) -> Scale:
    if isinstance(factor := term.carrier.value, Coded):
        count = len(factor.levels)
        return Scale((0.5, count + 0.5), label, Ticks(range(1, count + 1), factor.levels))
    return term.carrier.scale(None, label, "xlim")


def _terms(
    fit: LeastSquares, wanted: Sequence[str | int] | str | int | None, se: bool, partial: bool
) -> list[_Term]:
    expanded = fit.frame.terms
    chosen = fit.design.parts if wanted is None else positions_of(wanted, expanded.labels, "term")
    if any(len(term) > 1 for term in expanded.terms):
        warn("'model' appears to involve interactions: only its main effects are drawn, each alone")
    main_effects = [int(term) for term in chosen if len(expanded.terms[term]) == 1]
    if not main_effects:
        raise RlikeError("there is no term to plot: termplot draws main effects only")
    parts = term_contributions(fit, fit.matrix, [term + 1 for term in main_effects], variances=se)
    return [
        _Term(
            parts.labels[i],
            _carrier(fit, expanded.terms[term][0]),
            parts.fit[:, i],
            None if parts.variances is None else np.sqrt(parts.variances[:, i] * fit.dispersion),
            parts.fit[:, i] + fit.rows.working_residuals if partial else None,
        )
        for i, term in enumerate(main_effects)
    ]


def _carrier(fit: LeastSquares, variable: int) -> Variable:
    """The first variable inside an expression: x for `log(x)` or `poly(x, 2)`."""
    frame = fit.frame
    node: Node = frame.terms.variables[variable]
    while not isinstance(node, Name | Member | Index):
        inner = [child for child in children(node) if names_in(child)]
        if not inner:
            break
        node = inner[0]
    name, value = node.name if isinstance(node, Name) else deparse(node), frame.values[variable]
    if not isinstance(value, Coded):
        raw = evaluate(node, frame.source)
        if isinstance(raw, Numeric) and len(raw) == frame.n_source_rows:
            value = raw.take(frame.source_rows)
    if isinstance(value, Matrix):
        raise RlikeError(f"'{name}' is a matrix, so there is no one variable to plot it against")
    return Variable(value, name)
