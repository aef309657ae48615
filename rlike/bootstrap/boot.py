"""`boot`: any statistic of any data, for many resamples."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from rlike.arrays import Floats, Ints
from rlike.bootstrap.progress import progress_bar
from rlike.bootstrap.resamples import BalancedResamples, Permutations, Resamples
from rlike.bootstrap.statistics import boot_lines, replicate_of, statistics_of
from rlike.dispatch import call_as_r
from rlike.errors import RlikeError, as_count, match_arg
from rlike.models.arguments import as_floats
from rlike.models.shown_call import ShownCall, keeps_call
from rlike.numerics.random.stream import LOCK, current_stream
from rlike.printing.printable import Printable
from rlike.sources.tables import as_table
from rlike.stats.htest import warn_of_r
from rlike.values.array import RArray
from rlike.values.coerce import as_factor
from rlike.values.from_python import to_vector

_PLANS = {"ordinary": Resamples, "balanced": BalancedResamples, "permutation": Permutations}
_TITLES = {
    "ordinary": "ORDINARY NONPARAMETRIC BOOTSTRAP",
    "balanced": "BALANCED BOOTSTRAP",
    "permutation": "DATA PERMUTATION",
    "parametric": "PARAMETRIC BOOTSTRAP",
}
#: R's other arguments, which would otherwise be passed on to the statistic.
_LACKING = ("L", "m", "simple", "cl")


@dataclass(eq=False, repr=False)
class Replicates(Printable):
    """The result of `boot`."""

    #: The statistics of the data.
    t0: RArray
    #: Their replicates, with a row for each resample.
    t: RArray
    R: int
    data: Any
    statistic: Callable[..., Any]
    sim: str
    stype: str
    #: None for a parametric bootstrap.
    _resamples: Resamples | None
    #: What else the statistic gets.
    _arguments: dict[str, Any]
    call: ShownCall = field(init=False)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        importance = self._resamples.importance() if self._resamples else None
        title = _TITLES[self.sim] if importance is None else "WEIGHTED BOOTSTRAP"
        if self._resamples and len(self._resamples.strata) > 1:
            title = f"STRATIFIED {title.removeprefix('ORDINARY NONPARAMETRIC ')}"
        originals, replicates = np.asarray(self.t0), np.asarray(self.t)
        return boot_lines(title, self.call.lines(), originals, replicates, digits, importance)


@keeps_call("boot")
def boot(
    data: Any,
    statistic: Callable[..., Any],
    R: int,
    sim: str = "ordinary",
    stype: str = "i",
    strata: object = None,
    *,
    weights: object = None,
    ran_gen: Callable[[Any, Any], Any] | None = None,
    mle: object = None,
    parallel: str = "no",
    ncpus: int = 1,
    **arguments: Any,
) -> Replicates:
    """boot's `boot`: a statistic for many resamples, which are R's after `set_seed`.

    Parameters
    ----------
    data : frame, matrix or vector
        Its rows are resampled.
    statistic : function
        It gets the data and the rows of a resample, and gives a number or several. The rows count
        from 1, as `R(d)[i, :]` and `subset="i"` take them.
    R : int
        The number of resamples.
    sim : str
        "ordinary", "balanced", "permutation" or "parametric".
    stype : str
        What the statistic gets: "i" for rows, "f" for their frequencies or "w" for their weights.
    strata : vector, optional
        Groups to resample within.
    weights : vector, optional
        For an ordinary bootstrap, draw each row in proportion to its weight. This is importance
        sampling: the printed bias and standard error are weighted back to equal chances.
    ran_gen, mle
        For a parametric bootstrap, `ran_gen(data, mle)` makes the data that the statistic gets.
    parallel, ncpus
        Taken as in R, where they do not change the resamples. The work is done in this process.
    **arguments
        Passed on to the statistic.

    Returns
    -------
    Replicates
        `t0` holds the statistics of the data, and `t` a row of them for each resample. It has a
        `plot`, and `boot_ci` gives its intervals.

    Notes
    -----
    The methods are those of Davison and Hinkley (1997).

    Examples
    --------
    >>> set_seed(1)
    >>> b = boot(data("mtcars"), lambda d, i: coef(lm("mpg ~ wt", d, subset="i")), R=200)
    >>> rprint(b.t0)
    (Intercept)          wt
      37.285126   -5.344472
    >>> b.t.shape
    (200, 2)
    """
    count, n_rows = as_count(R, "R", 1), rows_in(data)
    sim, stype = match_arg(sim, tuple(_TITLES), "sim"), match_arg(stype, ("i", "f", "w"), "stype")
    match_arg(parallel, ("no", "multicore", "snow"), "parallel")
    as_count(ncpus, "ncpus", 1)
    if lacking := [name for name in _LACKING if name in arguments]:
        raise RlikeError(f"boot's argument '{lacking[0]}' is not available")
    if not callable(statistic):
        raise RlikeError(f"'statistic' must be a function, not {statistic!r:.40}")
    if not n_rows:
        raise RlikeError("no data in call to 'boot'")
    if weights is not None and sim != "ordinary":
        raise RlikeError("'weights' is available only with sim=\"ordinary\"")
    with LOCK, progress_bar("boot") as progress:
        if sim == "parametric":
            resamples = None
            made = (data if ran_gen is None else ran_gen(data, mle) for _ in range(count))
            results = (call_as_r(statistic, [each], arguments) for each in chain([data], made))
        else:
            groups = _strata(strata, n_rows)
            chances = None if weights is None else _chances(weights, groups, n_rows)
            resamples = _PLANS[sim](current_stream(), n_rows, count, groups, chances)
            results = (
                call_as_r(statistic, [data, x], arguments) for x in _selections(resamples, stype)
            )
        original, names = statistics_of(next(results), "statistic")
        values = np.empty((count, len(original)))
        for k, result in enumerate(results):
            values[k] = replicate_of(result, "statistic", len(original))
            progress(1 / count)
    t0 = RArray(original, names)
    return Replicates(t0, RArray(values), count, data, statistic, sim, stype, resamples, arguments)


def rows_in(data: Any) -> int:
    """R's `NROW`."""
    if not isinstance(data, pd.DataFrame) and (table := as_table(data)) is not None:
        data = table[table.names[0]] if table.names else ()
    if isinstance(data, str) or not hasattr(data, "__len__"):
        raise RlikeError(f"'data' must be a frame, a matrix or a vector, not {data!r:.40}")
    return len(data)


def _strata(strata: object, n_rows: int) -> list[Ints]:
    if strata is None:
        return [np.arange(n_rows)]
    codes = as_factor(to_vector(strata, "strata")).codes
    if len(codes) != n_rows or (codes < 0).any():
        raise RlikeError(f"'strata' must name a group for each of the {n_rows} rows, with no NA")
    return [np.flatnonzero(codes == code) for code in np.unique(codes)]


def _chances(weights: object, strata: list[Ints], n_rows: int) -> Floats:
    """The weights, scaled to a sum of 1 in each stratum."""
    chances = as_floats(weights, "weights").copy()
    if chances.shape != (n_rows,) or not (np.isfinite(chances) & (chances >= 0)).all():
        raise RlikeError(f"'weights' must be a number of at least 0 for each of the {n_rows} rows")
    for members in strata:
        if not chances[members].any():
            raise RlikeError("'weights' must be positive for some row of each stratum")
        chances[members] /= chances[members].sum()
    return chances


def _selections(resamples: Resamples, stype: str) -> Iterator[RArray]:
    """The statistic's second argument: for the data, and then for each resample."""
    drawn, n_rows = resamples.each(np.arange(resamples.count)), resamples.n_rows
    sizes = resamples.stratum_sizes
    if stype == "w" and resamples.count > 1 and np.ptp(sizes):
        warn_of_r("other replicates", "divides some frequencies by the size of the wrong stratum")
    # Every resample is drawn before the statistic, which may draw too, is first called.
    for rows in chain([np.arange(n_rows), next(drawn)], drawn):
        if stype == "i":
            yield np.add(rows, 1, dtype=np.int64).view(RArray)
        else:
            counts = np.bincount(rows, minlength=n_rows)
            yield RArray(counts if stype == "f" else counts / sizes)
