"""psych's `describe`."""

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.base.making.frames import framed
from rlike.base.summarising.location import mad, mean, median
from rlike.base.summarising.spread import sd
from rlike.printing.numbers import round_all
from rlike.printing.printable import Printable
from rlike.printing.python_values import value_lines
from rlike.stats.moments import kurtosis, skewness
from rlike.values import coerce
from rlike.values.exchange import to_value
from rlike.values.layouts import is_matrix
from rlike.values.vectors import Coded, Logical, Record, Vector


class Description(Printable, pd.DataFrame):
    """The result of `describe`: a data frame that prints to two decimals."""

    def r_part(self, part: pd.DataFrame) -> "Description":
        """Rows or columns that R's subscripts chose, which keep the class."""
        return Description(part)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        places = 2 if digits is None else digits
        rounded = {name: round_all(x.to_numpy(float), places) for name, x in self.items()}
        return value_lines(pd.DataFrame(rounded, self.index), None)


def describe(x: object, *, trim: float = 0.1, type: int = 3) -> Description:
    """psych's `describe`: a row of descriptive statistics for each variable.

    Parameters
    ----------
    x : data frame, matrix or vector
        Missing values are left out. Text and factors count as their codes, and get a star.
        As in R, logicals are only counted.
    trim : float
        The share that the trimmed mean leaves out at each end.
    type : int
        As for `skewness`.

    Returns
    -------
    DataFrame
        vars, n, mean, sd, median, trimmed, mad, min, max, range, skew, kurtosis and se.

    Examples
    --------
    >>> describe(data("cars"))["median"].tolist()
    [15.0, 36.0]
    """
    value = to_value(x)
    frame = framed(value)
    rows, labels = [], []
    for place, (name, column) in enumerate(zip(frame.names, frame.vectors(), strict=True), 1):
        with quiet():
            known = _numbers(column)
            counted = known[:0] if isinstance(column, Logical) else known
            rows.append({"vars": place, "n": len(known), **_statistics(counted, trim, type)})
        is_named = isinstance(value, Record) or (is_matrix(value) and name != f"V{place}")
        is_starred = isinstance(column, Coded) and len(frame.names) > 1
        labels.append((name if is_named else f"X{place}") + "*" * is_starred)
    return Description(pd.DataFrame(rows, labels, dtype=float))


def _numbers(column: Vector) -> Floats:
    numbers = coerce.as_numbers(coerce.as_factor(column) if isinstance(column, Coded) else column)
    return numbers[~np.isnan(numbers)]


def _statistics(x: Floats, trim: float, type: int) -> dict[str, float]:
    low, high, spread = x.min(initial=np.inf), x.max(initial=-np.inf), np.float64(sd(x))
    return {
        "mean": mean(x),
        "sd": spread,
        "median": median(x),
        "trimmed": mean(x, trim),
        "mad": mad(x),
        "min": low,
        "max": high,
        "range": high - low,
        "skew": skewness(x, type=type),
        "kurtosis": kurtosis(x, type=type),
        "se": spread / np.sqrt(len(x)),
    }
