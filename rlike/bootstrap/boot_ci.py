"""`boot_ci`: confidence intervals from the replicates of `boot`."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import ndtri

from rlike.arrays import Floats, Ints, quiet
from rlike.bootstrap.boot import Replicates
from rlike.bootstrap.boot_ci_result import KINDS, BootIntervals
from rlike.bootstrap.intervals import corrected_areas, influences, is_constant, limits
from rlike.bootstrap.resamples import Resamples
from rlike.bootstrap.statistics import replicate_of
from rlike.dispatch import call_as_r
from rlike.errors import RlikeError, as_count, check_level, match_arg, warn
from rlike.models.arguments import as_floats, as_size
from rlike.models.shown_call import keeps_call
from rlike.printing.numbers import as_character
from rlike.printing.python_values import rprint
from rlike.values.array import RArray

#: The share of a row's weight by which a derivative is taken.
_STEP = 1e-3


@keeps_call("boot.ci")
def boot_ci(
    boot_out: Replicates,
    conf: float | Sequence[float] = 0.95,
    type: str | Sequence[str] = "all",
    index: int | Sequence[int] | None = None,
    var_t0: float | None = None,
    var_t: object = None,
    t0: float | None = None,
    t: object = None,
    L: object = None,
    h: Callable[[Any], Any] | None = None,
    hdot: Callable[[Any], Any] | None = None,
    hinv: Callable[[Any], Any] | None = None,
) -> BootIntervals | None:
    """boot's `boot.ci`: bootstrap confidence intervals for one statistic.

    Parameters
    ----------
    boot_out : Replicates
        What `boot` gave.
    conf : float or sequence of float
        The levels.
    type : str or sequence of str
        "norm", "basic", "stud", "perc", "bca" or "all".
    index : int or pair of int, optional
        The position of the statistic, from 1, and that of its variance. As in R, these are by
        default the first and the second.
    t0, t, var_t0, var_t : optional
        The statistic, its replicates and their variances, in place of those at `index`.
    L : vector, optional
        The influence of each row, for BCa. By default it is found by regression, by the jackknife
        if there are fewer resamples than rows, or for `stype="w"` by differentiation.
    h, hdot, hinv : function, optional
        A scale to work on, its derivative, and the way back.

    Returns
    -------
    BootIntervals
        `normal`, `basic`, `student`, `percent` and `bca` are matrices with a row for each level,
        whose last two columns are the limits. As in R, equal replicates give a note and None.

    Notes
    -----
    The intervals are those of Davison and Hinkley (1997, chapter 5).

    Examples
    --------
    >>> set_seed(2)
    >>> b = boot(data("mtcars").mpg.to_numpy(), lambda x, i: x[i - 1].mean(), R=999)
    >>> rprint(boot_ci(b, type="norm").normal)
         conf
    [1,] 0.95 17.93087 22.27121
    """
    if not isinstance(boot_out, Replicates):
        raise RlikeError("'boot_out' must be the result of boot. That of Boot has a confint")
    asked = {match_arg(x, (*KINDS, "all"), "type") for x in np.ravel(type).tolist()}
    levels = np.array([check_level(level, "conf") for level in np.ravel(conf).tolist()])
    own, variance = _chosen(boot_out, index, (t0, t), (var_t0, var_t))
    is_finite = np.isfinite(own.replicates)
    if is_constant(finite := own.replicates[is_finite]):
        mean = as_character(float(finite.mean()) if len(finite) else math.nan)
        rprint(f"All values of t are equal to  {mean} \n Cannot calculate confidence intervals")
        return None
    types = [x for x in KINDS if x in asked or "all" in asked]
    if "stud" in types and variance is None:
        warn("bootstrap variances needed for studentized intervals")
        types.remove("stud")
    if boot_out._resamples is None and "bca" in types and L is None:
        raise RlikeError("influence values cannot be found from a parametric bootstrap: omit 'bca'")
    if not (types and len(levels)):
        raise RlikeError("there is no interval to give: see 'type', 'conf' and 'index'")
    if boot_out._resamples and boot_out._resamples.chances is not None:
        warn("as in R, these intervals take no account of the weights that the rows were drawn by")
    with quiet():
        scaled, slopes = own.mapped(h), own.mapped(hdot or np.ones_like)
        influence = None
        if "bca" in types:
            influence = _influence(boot_out, own, L) * slopes.original
        errors = variance and _Statistic(
            np.sqrt(variance.original) * abs(slopes.original),
            np.sqrt(variance.replicates) * abs(slopes.replicates),
        )
        tables = {x: _intervals(x, levels, scaled, errors, influence) for x in types}
        if "norm" in tables and var_t0 is not None:  # It stands for the replicates' variance.
            ends = tables["norm"][:, 1:]
            error = math.sqrt(as_size(float(var_t0), "var_t0")) * abs(slopes.original)
            ends[:] = ends.mean() + np.outer(error * ndtri((1 + levels) / 2), [-1, 1])
        for table in tables.values():
            table[:, -2:] = _applied(hinv, table[:, -2:].ravel()).reshape(-1, 2)
        estimate = RArray(_applied(hinv, np.array([scaled.original])), own.name)
    fields = {
        KINDS[x].field: RArray(
            table,
            own.name if x == "norm" and len(levels) == 1 else None,
            ["conf"] + [""] * (table.shape[1] - 1),
        )
        for x, table in tables.items()
    }
    return BootIntervals(len(finite), estimate, _scales(h, hinv), **fields)


class _Statistic(NamedTuple):
    original: float
    replicates: Floats
    name: list[str] | None = None
    #: Which of the statistic's values it is, unless it was supplied.
    place: int | None = None

    def mapped(self, function: Callable[[Any], Any] | None) -> "_Statistic":
        values = _applied(function, np.append(self.original, self.replicates))
        return _Statistic(values[0], values[1:])


def _applied(function: Callable[[Any], Any] | None, values: Floats) -> Floats:
    if function is None:
        return values
    return np.broadcast_to(as_floats(function(RArray(values)), "h"), values.shape)


def _chosen(
    result: Replicates, index: Any, given: tuple[Any, Any], variances: tuple[Any, Any]
) -> tuple[_Statistic, _Statistic | None]:
    """The statistic, and its variance if that is known."""
    originals, replicates, names = np.asarray(result.t0), np.asarray(result.t), result.t0.names
    numbers = range(1, min(len(originals), 2) + 1) if index is None else np.ravel(index).tolist()
    places = [as_count(number, "index", 1) - 1 for number in numbers]
    if not places or max(places) >= len(originals):
        raise RlikeError(f"index out of bounds: there are {len(originals)} statistics")
    if (given[0] is None) != (given[1] is None):
        raise RlikeError("'t' and 't0' must be supplied together")
    own, *others = (
        _Statistic(originals[j], replicates[:, j], None if names is None else [str(names[j])], j)
        for j in places
    )
    if given[0] is not None:
        own, others = _supplied(*given, "t", result.R), []
    pair = (others[0].original, others[0].replicates) if others else (None, None)
    first, rest = (known if x is None else x for x, known in zip(variances, pair, strict=True))
    return own, None if first is None or rest is None else _supplied(first, rest, "var_t", result.R)


def _supplied(original: object, replicates: object, name: str, count: int) -> _Statistic:
    first, rest = as_floats(original, f"{name}0").ravel(), as_floats(replicates, name).ravel()
    if len(first) != 1 or len(rest) != count:
        raise RlikeError(f"'{name}' must of length {count}, and '{name}0' one number")
    return _Statistic(first[0], rest)


def _influence(result: Replicates, own: _Statistic, given: object) -> Floats:
    if given is not None:
        return as_floats(given, "L").ravel()
    assert result._resamples
    if result.stype == "w" and own.place is not None:
        return _derivatives(result, result._resamples, own.place)
    if result._resamples.n_rows > result.R and own.place is not None:
        return _jackknife(result, result._resamples, own.place)
    if found := influences(own.replicates[:, None], result._resamples):
        return found[0]
    raise RlikeError(
        "estimated adjustment 'a' is NA: BCa intervals need more usable resamples than the"
        f" {result._resamples.n_rows} rows. Raise 'R', or choose another 'type'"
    )


def _value(result: Replicates, selection: Floats | Ints, place: int) -> float:
    values = call_as_r(result.statistic, [result.data, RArray(selection)], result._arguments)
    return float(replicate_of(values, "statistic", len(result.t0))[place])


def _jackknife(result: Replicates, resamples: Resamples, place: int) -> Floats:
    """From the statistic without each row in turn."""
    rows = np.arange(resamples.n_rows)
    others = (rows[rows != k] + 1 if result.stype == "i" else 1 * (rows != k) for k in rows)
    values = np.array([_value(result, each, place) for each in others])
    changes: Floats = (resamples.stratum_sizes - 1) * (np.asarray(result.t0)[place] - values)
    return changes


def _derivatives(result: Replicates, resamples: Resamples, place: int) -> Floats:
    """The infinitesimal jackknife: the statistic's slope as weight moves to each row."""
    even, step = 1 / resamples.stratum_sizes, _STEP / resamples.n_rows
    original, values = np.asarray(result.t0)[place], np.empty(len(even))
    for members in resamples.strata:
        for row in members:
            weights = even.copy()
            weights[members] *= 1 - step
            weights[row] += step
            values[row] = _value(result, weights, place)
    slopes: Floats = (values - original) / step
    return slopes


def _intervals(
    type: str, levels: Floats, own: _Statistic, errors: _Statistic | None, influence: Floats | None
) -> Floats:
    """A row for each level: itself, the two ranks unless the interval is normal, and the limits."""
    areas: Floats = (1 + np.outer(levels, [-1, 1])) / 2
    original, replicates = own.original, own.replicates
    if type == "bca":
        assert influence is not None
        areas = corrected_areas(original, replicates, influence, areas)
        if np.isnan(areas).any():
            raise RlikeError("estimated adjustment 'w' is infinite: t0 is beyond every replicate")
    if type == "stud":
        assert errors
        replicates = (replicates - original) / errors.replicates
        if not np.isfinite(replicates).any():
            raise RlikeError(
                "no variance is positive: unless 'index' says otherwise, the second statistic is"
                " taken for the variance of the first"
            )
        ends = original - errors.original * limits("perc", 0, replicates, areas[:, ::-1])
    else:
        ends = limits(type, original, replicates, areas)
    if type == "norm":
        return np.column_stack([levels, ends])
    ranks = ((np.isfinite(replicates).sum() + 1) * areas).round(2)
    return np.column_stack([levels, ranks[:, ::-1] if type in ("basic", "stud") else ranks, ends])


def _scales(h: object, hinv: object) -> str:
    if hinv:
        return "Calculations on Transformed Scale;  Intervals on Original Scale"
    return f"Calculations and Intervals on {' Transformed' if h else 'Original'} Scale"
