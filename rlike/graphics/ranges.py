"""R's functions for choosing the limits and ticks of a plot, and the room for its text."""

import numpy as np

from rlike.errors import RlikeError, as_count, match_arg
from rlike.graphics import ticks
from rlike.graphics.arguments import finite_numbers, finite_range, label_texts, positive, sample_of
from rlike.graphics.device import current_plot
from rlike.graphics.open_devices import current_device
from rlike.graphics.settings import par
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


def strwidth(s: object, units: str = "user", cex: float = 1) -> float | RArray:
    """R's `strwidth` (graphics): how wide text would be on the current plot, in rlike's font.

    Parameters
    ----------
    s : text
    units : str
        "user" for those of the x axis, or "inches".
    cex : float
        The size of the text.

    Returns
    -------
    float or RArray

    Examples
    --------
    >>> plot(data("cars"))
    >>> 0 < strwidth("speed") < strwidth("speed", cex=2)
    True
    """
    from matplotlib.textpath import TextPath

    device = current_device()
    size = device.pointsize * device.layout.cex * positive(cex, "cex")
    paths = (TextPath((0, 0), text.replace("$", r"\$"), size) for text in label_texts(s))
    widths = np.array([path.vertices[:, 0].max(initial=0) / 72 for path in paths])
    if match_arg(units, ("user", "inches"), "units") == "user":
        ax, (left, right) = current_plot(), par("usr")[:2]
        widths *= (right - left) * ax.figure.dpi / ax.bbox.width
    return float(widths[0]) if len(widths) == 1 else RArray(widths)
