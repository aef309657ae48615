"""R's functions for choosing the limits and ticks of a plot."""

from rlike.errors import RlikeError, as_count
from rlike.graphics import ticks
from rlike.graphics.arguments import finite_numbers, finite_range, sample_of
from rlike.values.array import RArray


def _range(x: object) -> ticks.Limits:
    if (limits := finite_range(sample_of(x, "x"))) is None:
        raise RlikeError("'x' has no finite values")
    return limits


def pretty(x: object, n: int = 5) -> RArray:
    """R's `pretty`: round numbers in equal steps that cover the range of `x`.

    Parameters
    ----------
    x : numbers
    n : int
        About how many steps.

    Returns
    -------
    RArray

    Examples
    --------
    >>> pretty([3, 47])
    [1]  0 10 20 30 40 50
    """
    return RArray(ticks.pretty(*_range(x), as_count(n, "n")))


def extendrange(x: object = None, r: object = None, f: object = 0.05) -> RArray:
    """R's `extendrange` (grDevices): the range of `x`, made a little wider.

    Parameters
    ----------
    x : numbers
    r : two numbers, optional
        The range, in place of that of `x`.
    f : one or two numbers
        The share of the range to add below and above.

    Returns
    -------
    RArray

    Examples
    --------
    >>> extendrange([0, 10])
    [1] -0.5 10.5
    """
    shares = finite_numbers(f, "f", most=2)
    return RArray(ticks.extended(_range(x if r is None else r), shares[0], shares[-1]))
