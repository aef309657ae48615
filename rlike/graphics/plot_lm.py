"""`plot(fit)`: its arguments, its warnings, and which panels go on the page."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import is_list_like

from rlike.arrays import Ints, quiet
from rlike.batches.choice import is_batched
from rlike.dispatch import method, unwrapped
from rlike.errors import RlikeError, as_count, listed, warn
from rlike.graphics.arguments import (
    finite_numbers,
    label_texts,
    limits_or,
    numbers_of,
    panel_function,
    side_of,
)
from rlike.graphics.device import pen, show
from rlike.graphics.open_devices import current_device
from rlike.graphics.parameters import Pars, Title, check_parameter
from rlike.graphics.scene import Panel, Points
from rlike.graphics.style import Setting, style
from rlike.models.fit import Fit, needs, needs_memory
from rlike.models.protocols import Estimates, Factored, Scores
from rlike.printing.echo import invisible
from rlike.syntax.deparse import deparse

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from rlike.graphics.device import AxesArgument
    from rlike.graphics.observations import Observations

_PANELS = range(1, 7)
_LONGEST_CALL = 75


class FitPars(Pars, total=False):
    """The keywords of `plot_fit`, for the signature of `plot`."""

    sub_caption: Title
    main: Title
    ask: bool
    panel: Callable[..., object] | None
    id_n: int | None
    labels_id: ArrayLike | EllipsisType | None
    cex_id: float
    cex_caption: float
    qqline: bool
    cook_levels: ArrayLike | None
    cook_col: Setting
    cook_lty: Setting
    add_smooth: bool
    iter_smooth: int | None
    label_pos: ArrayLike
    extend_ylim_f: ArrayLike
    xlim: Sequence[float] | None
    ylim: Sequence[float] | None
    col: Setting
    pch: Setting
    lwd: Setting
    cex: Setting
    bg: Setting
    ax: AxesArgument


@method("plot", Estimates)
def plot_fit(
    x: Fit,
    which: ArrayLike = (1, 2, 3, 5),
    caption: str | Sequence[str | None] | None = None,
    *,
    sub_caption: Title = None,
    main: Title = "",
    ask: bool = False,
    panel: Callable[..., object] | None = None,
    id_n: int | None = 3,
    labels_id: ArrayLike | EllipsisType | None = ...,
    cex_id: float = 0.75,
    cex_caption: float = 1,
    qqline: bool = True,
    cook_levels: ArrayLike | None = (0.5, 1.0),
    cook_col: Setting = 8,
    cook_lty: Setting = 2,
    add_smooth: bool = True,
    iter_smooth: int | None = None,
    label_pos: ArrayLike = (4, 2),
    extend_ylim_f: ArrayLike = 0.08,
    xlim: Sequence[float] | None = None,
    ylim: Sequence[float] | None = None,
    col: Setting = ...,
    pch: Setting = ...,
    lwd: Setting = ...,
    cex: Setting = 1,
    bg: Setting = None,
    ax: AxesArgument = None,
    **pars: Unpack[Pars],
) -> Figure:
    """R's `plot.lm` (stats): the diagnostic panels of an lm, a glm or an rlm, on one page.

    Parameters
    ----------
    which : array_like
        Among 1 residuals against fitted values, 2 Q-Q, 3 scale-location, 4 Cook's distances,
        5 residuals against leverage, and 6 Cook's distance against leverage.
    caption, cex_caption, main, sub_caption
        A caption for each of the six, and its size; a title for all; the text in place of the call.
    ask : bool
        Has no effect: nothing ever waits.
    panel : callable, optional
        Draws the points of panels 1, 3, 5 and 6, and any smoother, given x and y.
    id_n, labels_id, cex_id, label_pos, extend_ylim_f
        How many extreme points are named; the names, by default the row labels and with None
        numbers; their size and side; and the room left for them.
    qqline, add_smooth, iter_smooth
        Whether there is a Q-Q line and a `lowess` curve, and that curve's iterations.
    cook_levels, cook_col, cook_lty
        The contours of Cook's distance in panel 5.
    xlim, ylim, col, pch, lwd, cex, bg, **pars
        As for any plot.
    ax : Axes or array of Axes, optional
        One for each panel.

    Returns
    -------
    Figure

    Examples
    --------
    >>> lm("dist ~ speed", data("cars")).plot(which=[1, 2], id_n=5)
    """
    from rlike.graphics.observations import Observations
    from rlike.graphics.panels import Choices, numbered_panel

    fit = unwrapped(x) if is_batched(unwrapped(x)) else needs(x, Scores, "plot")
    if unused := pars.keys() & {"xlab", "ylab", "sub"}:
        raise RlikeError(f"unused argument ({listed(unused)}): a fit takes main and sub_caption")
    numbers = _panel_numbers(which)
    if {4, 6}.intersection(numbers):
        needs(fit, Factored, "plot of Cook's distances")
    with quiet():
        if not is_batched(fit):
            seen = Observations(fit)
        elif labels_id is None or labels_id is ...:
            from rlike.graphics.batch_observations import BatchObservations

            seen = BatchObservations(fit, _label_count(id_n, fit.frame.n_rows))
        else:
            raise needs_memory("'labels_id'")
        choices = Choices(
            points=pen(col, pch, lwd=lwd, cex=cex, bg=bg),
            xlim=None if xlim is None else limits_or(xlim, (), "xlim"),
            id_n=_label_count(id_n, len(seen.residuals)),
            name=_namer(seen, labels_id),
            label_style=style(cex=cex_id),
            label_sides=[side_of(side, "label_pos") for side in _pair(label_pos, "label_pos")],
            qqline=qqline,
            cook_levels=numbers_of([] if cook_levels is None else cook_levels, "cook_levels"),
            cook_style=style(cook_col, lty=cook_lty),
            iter_smooth=(3 * (not seen.is_glm) if iter_smooth is None else iter_smooth)
            if add_smooth and panel is None
            else None,
            room_for_labels=_pair(extend_ylim_f, "extend_ylim_f"),
        )
        if {2, 3, 5, 6}.intersection(numbers):
            _warn_of_leverage_one(seen)
        captions = _captions(caption, len(numbers))
        built = {k: numbered_panel(k, seen, choices, captions) for k in numbers}
    check_parameter("cex", cex_caption)
    titled = partial(replace, main=main, caption_cex=cex_caption)
    drawn: dict[int, Panel] = {number: titled(each) for number, each in built.items() if each}
    then = None
    if panel is not None:
        settings = {"col": col, "pch": pch, "lwd": lwd, "cex": cex, "bg": bg}
        given = {name: x for name, x in settings.items() if x is not ...}
        drawn, then = _left_to(panel_function(panel, given), drawn)
    asked = {**pars, "xlim": xlim, "ylim": ylim}
    return invisible(_show_with_call(list(drawn.values()), fit, sub_caption, ax, asked, then))


def _left_to(
    function: Callable[..., object], drawn: dict[int, Panel]
) -> tuple[dict[int, Panel], Callable[[int], object]]:
    """The panels less the points that the user's function draws, and what draws those."""
    clouds, rest = [], {}
    for number, panel in drawn.items():
        clouds.append([mark for mark in panel.marks if isinstance(mark, Points) and number != 2])
        others = [mark for mark in panel.marks if not isinstance(mark, Points) or number == 2]
        rest[number] = replace(panel, marks=others)
    return rest, lambda i: [function(cloud.x, cloud.y) for cloud in clouds[i]]


def _captions(caption: Title, n_panels: int) -> list[Title] | None:
    """By panel number. A lone caption is for a lone panel, whichever that is."""
    if caption is None:
        return None
    if is_list_like(caption):
        return list(caption)
    return [caption] * (len(_PANELS) if n_panels == 1 else 1)


def _show_with_call(
    drawn: Sequence[Panel],
    fit: Estimates,
    sub_caption: Title,
    ax: AxesArgument,
    pars: Mapping[str, Any],
    then: Callable[[int], object] | None,
) -> Figure:
    """The call goes beneath a lone panel, and above a page that is all this fit's."""
    layout = current_device().layout
    if sub_caption is None and ax is None and (layout.cells == 1 or layout.oma[2] >= 1):
        call = f"{fit.call.function}({deparse(fit.call.formula)})"
        sub_caption = call if len(call) <= _LONGEST_CALL else call[:_LONGEST_CALL] + " ..."
    if len(drawn) == 1 and (ax is not None or layout.cells == 1):
        return show([replace(drawn[0], sub=sub_caption)], ax, pars, then=then)
    return show(drawn, ax, pars, title=sub_caption, then=then)


def _panel_numbers(which: ArrayLike) -> list[int]:
    numbers = set(np.ravel(which).tolist())
    if not numbers or not numbers <= set(_PANELS):
        raise RlikeError(f"'which' must be in 1:6, not {which!r}")
    return sorted(map(int, numbers))


def _label_count(id_n: int | None, n: int) -> int:
    if id_n is not None and not 0 <= finite_numbers(id_n, "id_n")[0] <= n:
        raise RlikeError(f"'id.n' must be in {{1,..,{n}}}, not {id_n}")
    return as_count(id_n or 0, "id_n")


def _pair(values: ArrayLike, argument: str) -> tuple[float, float]:
    numbers = finite_numbers(values, argument, most=2)
    return numbers[0], numbers[-1]


def _namer(
    seen: Observations, labels: ArrayLike | EllipsisType | None
) -> Callable[[Ints], Sequence[str]]:
    """The text for the observations at some positions. Only those few are ever made text."""
    if labels is None:
        return lambda rows: list(map(str, seen.numbers[rows]))
    if isinstance(labels, EllipsisType):
        return lambda rows: label_texts(seen.names[rows])
    frame, given = seen.fit.frame, np.array(labels, dtype=object, ndmin=1)
    if isinstance(labels, pd.Series) and labels.index.is_unique:
        found = labels.index.get_indexer(seen.names)
        if found.min() >= 0:
            return lambda rows: label_texts(given[found[rows]])
    n_residuals = len(seen.fit.by_row(seen.fit.rows.y))
    if len(given) == frame.n_source_rows != n_residuals:
        # R would pair these by position, and so name the wrong rows.
        padded = frame.na_action == "na.exclude" and frame.selected is not None
        given = given[frame.selected if padded else frame.source_rows]
    if len(given) != n_residuals:
        raise RlikeError(f"'labels_id' has {len(given)} labels for {n_residuals} observations")
    return lambda rows: label_texts(given[seen.positions[rows]])


def _warn_of_leverage_one(seen: Observations) -> None:
    rows = np.flatnonzero(seen.hat >= 1)
    if len(rows):
        numbers, names = listed(seen.numbers[rows], 20), listed(label_texts(seen.names[rows]), 20)
        labelled = "" if names == numbers else f" (labelled {names})"
        warn(f"not plotting observations with leverage one:\n  {numbers}{labelled}")
