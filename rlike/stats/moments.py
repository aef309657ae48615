"""The skewness and the kurtosis of a sample."""

import math

from rlike.arrays import quiet
from rlike.errors import RlikeError
from rlike.numerics.threads import inner
from rlike.stats.samples import numeric_sample, present


def skewness(x: object, na_rm: bool = False, type: int = 3) -> float:
    """e1071's `skewness`, in the three definitions of Joanes and Gill (1998).

    Parameters
    ----------
    x : vector
        The values.
    na_rm : bool
        Whether to leave out missing values.
    type : int
        With m_r the r-th central moment (divisor n) and s the standard deviation (divisor n - 1):
        type 1 is m_3 / m_2^1.5, as in scipy and R's moments package; type 2 is that times sqrt(n(n
        - 1)) / (n - 2), as in pandas, SAS and SPSS; type 3 is m_3 / s^3.

    Returns
    -------
    float
        The skewness, which is 0 for a symmetric law.

    Examples
    --------
    >>> rprint(skewness(data("mtcars")["mpg"]))
    [1] 0.610655
    """
    n, g = _standard_moment(x, 3, na_rm, type)
    if type == 2:
        return g * math.sqrt(n * (n - 1)) / (n - 2)
    return g if type == 1 or not n else g * math.pow(1 - 1 / n, 1.5)


def kurtosis(x: object, na_rm: bool = False, type: int = 3) -> float:
    """e1071's `kurtosis`, in the three definitions of Joanes and Gill (1998).

    Parameters
    ----------
    x : vector
        The values.
    na_rm : bool
        Whether to leave out missing values.
    type : int
        In the notation of `skewness`: type 1 is g = m_4 / m_2^2 - 3, as in scipy (R's moments
        package gives g + 3); type 2 is ((n + 1)g + 6)(n - 1) / ((n - 2)(n - 3)), as in pandas, SAS
        and SPSS; type 3 is m_4 / s^4 - 3.

    Returns
    -------
    float
        The excess kurtosis, which is 0 for a normal law.

    Examples
    --------
    >>> rprint(kurtosis(data("mtcars")["mpg"]))
    [1] -0.372766
    """
    n, ratio = _standard_moment(x, 4, na_rm, type)
    if type == 2:
        return ((n + 1) * (ratio - 3) + 6) * (n - 1) / ((n - 2) * (n - 3))
    return (ratio if type == 1 or not n else ratio * (1 - 1 / n) ** 2) - 3


def _standard_moment(x: object, order: int, na_rm: bool, type: int) -> tuple[int, float]:
    """The size of the sample, and its third or fourth central moment in units of sqrt(m_2)."""
    if type not in (1, 2, 3):
        raise RlikeError(f"Invalid 'type' argument: it is 1, 2 or 3, not {type!r}")
    sample = present(numeric_sample(x)) if na_rm else numeric_sample(x)
    n = len(sample)
    if type == 2 and n < order:
        raise RlikeError(f"Need at least {order} complete observations.")
    if not n:
        return n, math.nan
    with quiet():
        centred = sample - sample[0]  # Exact zeros if the sample is constant.
        centred -= centred.sum() / n
        squares = centred * centred
        moment = inner(squares, centred if order == 3 else squares) / n
        return n, float(moment / (squares.sum() / n) ** (order / 2))
