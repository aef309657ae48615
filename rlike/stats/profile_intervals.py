"""Profile-likelihood intervals for a glm (Venables and Ripley 2002, section 8.4).

The ends are read off a spline through a coarse grid, as in R, so they carry R's small error too.
"""

import math
from collections.abc import Iterator

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.errors import RlikeError
from rlike.models.glm_protocol import Generalised
from rlike.numerics.cubic_spline import crossings
from rlike.numerics.distributions import t_quantile

_MOST_STEPS = 9
_STEPS_TO_LIMIT = 5


def profile_interval(
    fit: Generalised, column: int, areas: tuple[float, float], test: str
) -> Floats:
    """The ends for one coefficient: NaN if it is aliased, or where the profile is too flat."""
    if column not in fit.solution.kept:
        return np.full(2, np.nan)
    df = math.inf if fit.family.has_fixed_dispersion else fit.frame.n_rows - fit.n_columns
    limit, dispersion = t_quantile(1 - areas[0] / 4, df), fit.dispersion
    if not (math.isfinite(limit) and dispersion > 0):
        raise RlikeError("cannot profile: it needs a level below 1 and some residual variation")
    with quiet():
        below, above = (list(_walk(fit, column, sign, limit, dispersion, test)) for sign in (-1, 1))
        values, roots = np.array([*below[::-1], (fit.solution.coefficients[column], 0), *above]).T
    return crossings(values, roots, [t_quantile(p, math.inf) for p in areas])


def _walk(
    fit: Generalised, column: int, sign: int, limit: float, dispersion: float, test: str
) -> Iterator[tuple[float, float]]:
    """Values of a coefficient on one side, with the signed root of the test statistic at each."""
    kept = fit.solution.kept
    error = fit.solution.unscaled_errors[kept == column].item() * math.sqrt(dispersion)
    held = None
    for count in range(1, _MOST_STEPS + 1):
        value = fit.solution.coefficients[column] + sign * count * limit / _STEPS_TO_LIMIT * error
        held = fit.holding(column, value, held)
        change = held.deviance - fit.deviance
        if test == "Rao":
            change = fit.rao_score(np.arange(fit.n_columns), held, centred=False)
        # Raising a fit's deviance in R shows that it allows the profile to be this much better.
        if not change / dispersion > -1e-3:
            raise RlikeError(
                "profiling has found a better solution, so original fit had not converged"
            )
        root = math.sqrt(max(change, 0) / dispersion)
        yield value, sign * root
        if root >= limit:
            return
