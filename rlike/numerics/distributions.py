"""The tail areas and quantiles that tests and intervals use. Infinite `df` is the normal."""

import math

import numpy as np
from scipy import special

from rlike.arrays import Floats


def two_sided_p(t: Floats, df: float) -> Floats:
    """P(|T| > |t|)."""
    lower = -np.abs(t)
    tail: Floats = special.ndtr(lower) if math.isinf(df) else special.stdtr(df, lower)
    return 2 * tail


def f_upper_tail(f: float, df1: float, df2: float) -> float:
    """P(F > f)."""
    if math.isinf(df2):
        return chi_squared_upper_tail(f * df1, df1)
    return float(special.fdtrc(df1, df2, 0.0 if f < 0 else f))


def chi_squared_upper_tail(x: float, df: float) -> float:
    """P(X > x)."""
    return float(special.chdtrc(df, 0.0 if x < 0 else x))


def t_quantile(p: float, df: float) -> float:
    """R's `qt`."""
    if math.isinf(df):
        return float(special.ndtri(p))
    tail = min(p, 1 - p)
    t = float(special.stdtrit(df, tail))
    if math.isfinite(t):  # Older SciPy stops at nine digits, and Newton's step gives the rest.
        log_density = -(df + 1) / 2 * math.log1p(t * t / df) - special.betaln(df / 2, 0.5)
        t -= float(special.stdtr(df, t) - tail) * math.sqrt(df) / math.exp(log_density)
    return math.copysign(t, p - 0.5)
