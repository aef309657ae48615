"""`subsets`: the fit of each of the best subsets, against its size."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd

from rlike.base.looking import colnames
from rlike.car.plots.parts import scatter_panel
from rlike.dispatch import no_method
from rlike.errors import RlikeError, as_count, match_arg
from rlike.graphics.arguments import label_texts
from rlike.graphics.device import show
from rlike.graphics.legends import legend as add_legend
from rlike.graphics.parameters import TitledPars
from rlike.graphics.scene import Words
from rlike.graphics.style import style
from rlike.leaps.subsets import Subsets
from rlike.printing.abbreviate import abbreviate

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def subsets(
    object: Subsets,
    names: Any = None,
    abbrev: int = 1,
    min_size: int = 1,
    max_size: int | None = None,
    legend: Any = "topright",
    statistic: str = "bic",
    *,
    cex_subsets: float = 1,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> pd.DataFrame | None:
    """car's `subsets`: plot a measure of fit of each subset that `regsubsets` found.

    Parameters
    ----------
    object : Subsets
    names, abbrev
        A short name for each predictor, or else the least length of their abbreviations.
    min_size, max_size : int
        The range of sizes to show.
    legend : str, pair of numbers or False
        Where the short names are explained. R's default is to wait for a click.
    statistic : {"bic", "cp", "adjr2", "rsq", "rss"}
    cex_subsets, ax, **pars
        The size of the labels, and the arguments of `plot`.

    Returns
    -------
    DataFrame or None
        The short names, if there is no legend.

    Examples
    --------
    >>> rprint(subsets(regsubsets("mpg ~ wt + hp + qsec", data("mtcars")), legend=False))
         Abbreviation
    wt              w
    hp              h
    qsec            q
    """
    if not isinstance(object, Subsets):
        raise no_method("subsets", object, ": it needs the result of regsubsets")
    statistic = match_arg(statistic, ("bic", "cp", "adjr2", "rsq", "rss"), "statistic")
    summary, first = object.summary(), int(object.intercept)
    full, chosen = (
        label_texts(colnames(summary.which))[first:],
        np.asarray(summary.which)[:, first:],
    )
    short = abbreviate(full, as_count(abbrev, "abbrev", 1)) if names is None else label_texts(names)
    if len(short) != len(full):
        raise RlikeError(f"'names' must name each of the {len(full)} predictors")
    least, most = as_count(min_size, "min_size"), as_count(max_size or len(full), "max_size")
    sizes, heights = chosen.sum(axis=1), np.asarray(getattr(summary, statistic))
    shown = np.flatnonzero((sizes >= least) & (sizes <= most))
    marks = [
        Words(
            sizes[[i]].astype(float),
            heights[[i]],
            ["-".join(np.compress(chosen[i], short))],
            style(cex=cex_subsets),
            adj=(0 if sizes[i] == least else 1 if sizes[i] == most else 0.5, 0.5),
        )
        for i in shown
    ]
    across = np.array([least, most], float)
    panel = scatter_panel(across, heights[shown], "Subset Size", f"Statistic: {statistic}", marks)
    show([panel], ax, pars)
    if legend is False:
        return pd.DataFrame({"Abbreviation": short}, full)
    x, y = (legend, None) if isinstance(legend, str) else legend
    add_legend(x, y, list(map(": ".join, zip(short, full, strict=True))), ax=ax)
    return None
