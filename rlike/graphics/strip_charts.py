"""`stripchart`: the points of each of some samples along a line."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlike.arrays import Floats
from rlike.base.draws.transformed import runif
from rlike.errors import match_arg
from rlike.graphics import device
from rlike.graphics.arguments import finite_numbers, log_axes, spanning
from rlike.graphics.groups import places_of, samples_of
from rlike.graphics.open_devices import DRAWING
from rlike.graphics.parameters import Title, TitledPars
from rlike.graphics.scene import Mark, Panel, Points, Scale, Ticks
from rlike.graphics.style import Setting
from rlike.printing.echo import invisible

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def stripchart(
    x: object,
    data: object = None,
    *,
    subset: object = None,
    method: str = "overplot",
    jitter: float = 0.1,
    offset: float = 1 / 3,
    vertical: bool = False,
    group_names: object = None,
    add: bool = False,
    at: ArrayLike | None = None,
    dlab: Title = None,
    glab: Title = "",
    log: str = "",
    pch: Setting = 0,
    col: Setting = ...,
    cex: Setting = 1,
    bg: Setting = None,
    lwd: Setting = ...,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> Figure:
    """R's `stripchart` (graphics): a row of points for each of some small samples.

    Parameters
    ----------
    x : str, vector, list of vectors or frame
        The samples, or a formula such as "y ~ group" and its `data` and `subset`.
    data, subset
        For a formula, as in `lm`.
    method : {"overplot", "jitter", "stack"}
        What to do with equal values. "jitter" draws from R's random stream, as R does.
    jitter, offset : float
        How far points are jittered, and how many lines apart they are stacked.
    vertical, add : bool
        Draw upright strips; draw over the current plot.
    group_names, at, dlab, glab
        The name and place of each strip, and the labels of the data and of the groups.
    log : str
        "x" for a logarithmic axis, or "y" if `vertical`.
    pch, col, cex, bg, lwd
        The look of the points, with an entry for each group.
    ax, **pars
        The Axes, and titles, limits and graphical parameters.

    Returns
    -------
    Figure

    Examples
    --------
    >>> stripchart("weight ~ group", data("PlantGrowth"), vertical=True, method="jitter", pch=16)
    """
    samples = samples_of(x, (), data, subset).renamed(group_names)
    method = match_arg(method, ("overplot", "jitter", "stack"), "method")
    spread, step = finite_numbers(jitter, "jitter")[0], finite_numbers(offset, "offset")[0]
    look, places = device.pen(col, pch, 1, lwd, cex, bg), places_of(at, len(samples.values))
    room = {"overplot": (0, 0), "jitter": (-2 * spread, 2 * spread), "stack": (0, 0.5)}[method]
    limits = (1 + room[0], len(places) + room[1]) if len(places) > 1 else (1, 1)
    values, is_log = np.concatenate(samples.values), any(log_axes(log))
    across = Scale(limits, glab, Ticks(places[: len(samples.names)].tolist(), samples.names))
    up = spanning(values, "y", samples.label if dlab is None else dlab, log=is_log)
    panel = Panel(across, up, [])
    with DRAWING:
        figure = device.show_or_add(panel if vertical else panel.flipped(), add, ax, pars)
        # How high a stack grows depends on the size of the plot.
        step *= device.window("x" if vertical else "y", ax).line
        marks: list[Mark] = []
        for i, (place, sample) in enumerate(zip(places, samples.values, strict=True)):
            aside: Floats = np.zeros(len(sample))
            if method == "jitter":
                aside = np.asarray(runif(len(sample), -spread, spread))
            elif method == "stack":
                aside = step * pd.Series(sample).groupby(sample).cumcount().to_numpy(float)
            x, y = (place + aside, sample) if vertical else (sample, place + aside)
            marks.append(Points(x, y, look.entry(i)))
        device.add(marks, ax)
    return invisible(figure)
