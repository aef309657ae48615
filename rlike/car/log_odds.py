"""car's `logit`."""

from typing import Any

import numpy as np

from rlike.base.computing.elementary import log
from rlike.base.subscripts import R
from rlike.errors import RlikeError, message, warn
from rlike.values import coerce
from rlike.values.exchange import to_value


def logit(p: object, percents: bool | None = None, adjust: float | None = None) -> Any:
    """car's `logit`: log(p / (1 - p)), of proportions or percentages.

    Parameters
    ----------
    p : numbers
    percents : bool, optional
        By default they are percentages if any is above 1.
    adjust : float, optional
        The proportions are first drawn in to lie between this and one minus it. By default it is
        0.025, with a warning, if any is 0 or 1, and otherwise 0.

    Returns
    -------
    float or RArray

    Examples
    --------
    >>> logit([25, 50], percents=True)
    [1] -1.098612  0.000000
    """
    values = coerce.as_numbers(to_value(p, "p"))
    if percents is None and (percents := bool((values > 1).any())):
        message("Note: largest value of p > 1 so values of p interpreted as percents")
    whole = 100.0 if percents else 1.0
    if ((values < 0) | (values > whole)).any():
        raise RlikeError(f"p must be in the range 0 to {whole:g}")
    if adjust is None and (adjust := 0.025 * np.isin(values, (0, whole)).any()):
        warn("proportions remapped to (0.025, 0.975)")
    share = R(p) / whole
    share = R(share) + (0.5 - R(share)) * 2 * float(adjust or 0)
    return log(R(share) / (1 - R(share)))
