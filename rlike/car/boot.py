"""car's `Boot`: the case and residual bootstraps of a fit."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.arrays import Floats, Ints, quiet
from rlike.bootstrap.progress import Progress, progress_bar
from rlike.bootstrap.resamples import Resamples
from rlike.bootstrap.statistics import replicate_of, statistics_of
from rlike.car import boot_refits
from rlike.car.boot_result import Bootstrap
from rlike.errors import RlikeError, as_count, match_arg
from rlike.models.accessors import coef
from rlike.models.fit import Fit, as_model, needs, offers
from rlike.models.labelled import series, table
from rlike.models.linear import LinearFit
from rlike.models.protocols import Scores
from rlike.numerics.random.stream import LOCK, current_stream

_FEW_COLUMNS = 24


def Boot(
    object: Fit,
    f: Callable[[Any], Any] = coef,
    labels: Sequence[str] | str | None = None,
    R: int = 999,
    method: str = "case",
) -> Bootstrap:
    """car's `Boot`: a statistic of a fit for many resamples, which are R's after `set_seed`.

    Parameters
    ----------
    object : model
        The fit.
    f : function
        A function of a fit that gives a number or several. The coefficients of an lm are found in
        one batch, and anything else takes a fit for each resample.
    labels : sequence of str, optional
        Names for the statistics.
    R : int
        The number of resamples.
    method : str
        "case" resamples the rows, and "residual" the residuals of an lm.

    Returns
    -------
    Bootstrap
        `t0` holds the statistics of the fit, and `t` a row of them for each resample. It has a
        `summary`, a `confint` and a `vcov`. A resample whose fit has a lower rank gives NaN, which
        those leave out.

    Notes
    -----
    The methods are those of Davison and Hinkley (1997, chapter 6).

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> set_seed(1)
    >>> rprint(confint(Boot(fit, R=199), type="perc"))
    Bootstrap percent confidence intervals

                    2.5 %      97.5 %
    (Intercept) 32.808899 41.86034875
    wt          -5.258072 -2.46491957
    hp          -0.051478 -0.02061717
    """
    fit = needs(object, Scores, "Boot")
    count, method = as_count(R, "R", 1), match_arg(method, ("case", "residual"), "method")
    if not callable(f):
        raise RlikeError(f"'f' must be a function of a fit, not {f!r:.40}")
    _check(fit, method)
    original, names = statistics_of(f(as_model(fit)), "f")
    columns = _labels(labels, names, len(original))
    with LOCK, progress_bar("Boot") as progress:
        resamples = Resamples(current_stream(), fit.n_active, count)
        values = np.full((count, len(original)), np.nan)
        pending: Ints = np.arange(count)
        if f is coef and _can_batch(fit, method, count):
            pending = _fill_coefficients(values, fit, method, resamples, progress)
        for k, refit in zip(pending, _refits(fit, method, resamples, pending), strict=True):
            if refit.rank == fit.rank:
                values[k] = replicate_of(f(as_model(refit)), "f", len(original))
            progress(1 / count)
    t0 = original if names is None else series(original, names)
    return Bootstrap(t0, table(values, pd.RangeIndex(1, count + 1), columns), resamples)


def _check(fit: Scores, method: str) -> None:
    if fit.frame.n_omitted:
        raise RlikeError(
            "The Boot function in the 'car' package does not allow missing values for lm or glm"
            f" models, and this fit dropped {fit.frame.n_omitted} rows. Refit it to data.dropna()"
        )
    if method == "residual" and not offers(fit, LinearFit):
        raise RlikeError('Residual bootstrap is implemented only for lm: use method="case"')


def _labels(given: Sequence[str] | str | None, names: list[str] | None, length: int) -> list[str]:
    if given is None:
        return names or [f"V{j + 1}" for j in range(length)]
    labels = list(given) if pd.api.types.is_list_like(given) else [str(given)]
    if len(labels) != length:
        raise RlikeError(f"'labels' has {len(labels)} names, and 'f' gives {length} values")
    return labels


def _can_batch(fit: Scores, method: str, count: int) -> bool:
    if not (offers(fit, LinearFit) and fit.rank):
        return False
    # A fit sums a factor by level, which beats products of its columns once there are many.
    # But it would drop a level of no weight, whose coefficient the batch keeps as NA.
    has_many_levels = (
        bool(fit.matrix.split.wide) and _FEW_COLUMNS < fit.rank == fit.matrix.n_columns
    )
    return method == "residual" or not (
        has_many_levels or count * fit.rank**2 > boot_refits.MAX_CELLS
    )


def _fill_coefficients(
    values: Floats,
    fit: Scores,
    method: str,
    resamples: Resamples,
    progress: Progress,
) -> Ints:
    """Fill in what one batch can settle, and return the resamples that need fits of their own."""
    solution, is_doubtful = fit.solution, np.zeros(len(values), dtype=bool)
    with quiet():
        if method == "residual":
            effects = boot_refits.residual_effects(fit, resamples, progress)
        else:
            effects, is_doubtful = boot_refits.case_effects(fit, resamples, progress)
        estimates = solution.coefficients[solution.kept] + effects @ solution.inverse.T
    values[:, solution.kept if values.shape[1] > fit.rank else slice(None)] = estimates
    values[is_doubtful] = np.nan
    progress(-is_doubtful.mean())
    return np.flatnonzero(is_doubtful)


def _refits(fit: Scores, method: str, resamples: Resamples, wanted: Ints) -> Iterator[Scores]:
    pool = boot_refits.residual_pool(fit) if method == "residual" else None
    for rows in resamples.each(wanted):
        with quiet():
            refit = (
                boot_refits.case_refit(fit, rows)
                if pool is None
                else boot_refits.residual_refit(fit, pool[rows])
            )
        yield refit
