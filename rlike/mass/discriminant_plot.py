"""The rows of a discriminant analysis, drawn on its discriminants."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.dispatch import method
from rlike.errors import as_count
from rlike.graphics.additions import text
from rlike.graphics.arguments import limits_or
from rlike.graphics.device import show
from rlike.graphics.layout import PageLayout
from rlike.graphics.pairs import pairs
from rlike.graphics.parameters import TitledPars
from rlike.graphics.scene import Boxes, Panel, Scale, Words
from rlike.graphics.style import Setting, style
from rlike.graphics.ticks import pretty
from rlike.mass.discriminants import LinearDiscriminant
from rlike.values.array import RArray

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from rlike.graphics.device import AxesArgument


@method("plot", LinearDiscriminant)
def plot_discriminants(
    fit: LinearDiscriminant,
    *,
    cex: Setting = 0.7,
    dimen: int | None = None,
    col: Setting = ...,
    ax: AxesArgument = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """MASS's `plot.lda`: a histogram for each group, or each row's group at its scores."""
    scores, codes, groups = fit.scores_by_group()
    scores = scores[:, : None if dimen is None else as_count(dimen, "dimen", 1)]
    if scores.shape[1] == 1:
        panels = _histograms(scores[:, 0], codes, groups, 5 if col is ... else col)
        return show(panels, ax, pars, layout=PageLayout(len(groups)))
    names, col = [groups[code] for code in codes], 1 if col is ... else col
    axes = [f"LD{j + 1}" for j in range(scores.shape[1])]
    if len(axes) > 2:
        return pairs(  # type: ignore[no-any-return]
            RArray(scores, None, axes),
            panel=lambda x, y: text(x, y, names, cex=cex, col=col),
            ax=ax,
            **pars,
        )
    across, up = (Scale(limits_or(None, scores[:, j], "xlim"), axes[j]) for j in range(2))
    words = Words(scores[:, 0], scores[:, 1], names, style(col, cex=cex))
    return show([Panel(across, up, [words], aspect=1)], ax, pars)


def _histograms(scores: Floats, codes: Ints, groups: list[str], col: Setting) -> list[Panel]:
    """On common scales. R's bins are round ones, moved left by a thousandth of their width."""
    round_edges = pretty(scores.min(), scores.max(), 25)
    width = round_edges[1] - round_edges[0]
    first, last = (np.array([scores.min(), scores.max()]) + width / 1000) / width
    edges = width * np.arange(np.floor(first), np.ceil(last) + 1) - width / 1000
    heights = [np.histogram(scores[codes == j], edges, density=True)[0] for j in range(len(groups))]
    return [
        Panel(
            Scale((edges[0], edges[-1]), f"group {group}"),
            Scale((0, np.max(heights))),
            [Boxes(edges[:-1], edges[1:], np.zeros(len(height)), height, style(bg=col))],
            boxed=False,
        )
        for group, height in zip(groups, heights, strict=True)
    ]
