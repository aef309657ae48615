"""`density`: kernel density estimates."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Floats
from rlike.base.describing.vector_summaries import NumberSummary
from rlike.caller.scope import Scope
from rlike.errors import RlikeError, as_count, as_number, match_arg, warn
from rlike.printing.layout import matrix, quoted
from rlike.printing.numbers import deparse_number, format_g, format_numbers
from rlike.printing.printable import Printable
from rlike.stats.bandwidth import bandwidth
from rlike.stats.samples import numeric_sample
from rlike.values.array import RArray

#: Each kernel on -1 to 1, or on the whole line for the first, and its variance.
_KERNELS: dict[str, tuple[Callable[[Floats], Floats], float]] = {
    "gaussian": (lambda u: np.exp(-(u**2) / 2) / math.sqrt(2 * math.pi), 1),
    "epanechnikov": (lambda u: 3 / 4 * (1 - u**2), 1 / 5),
    "rectangular": (lambda u: np.full(len(u), 1 / 2), 1 / 3),
    "triangular": (lambda u: 1 - u, 1 / 6),
    "biweight": (lambda u: 15 / 16 * (1 - u**2) ** 2, 1 / 7),
    "cosine": (lambda u: (1 + np.cos(np.pi * u)) / 2, 1 / 3 - 2 / math.pi**2),
    "optcosine": (lambda u: np.pi / 4 * np.cos(np.pi * u / 2), 1 - 8 / math.pi**2),
}
# From R's help page: the fewest points of the grid, and how many bandwidths it reaches beyond.
_FEWEST_POINTS, _EXTENSION = 512, 4
_MOST_POINTS = 2**24


@dataclass(frozen=True, eq=False, repr=False)
class Density(Printable):
    """What R's `density` returns."""

    x: RArray
    y: RArray
    bw: float
    n: int
    data_name: str
    #: The arguments of the call, as R writes them.
    arguments: str

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        width = format_g(self.bw, digits or 4).strip().rjust(0 if digits is None else digits + 1)
        columns = []
        for values in (self.x, self.y):
            numbers = NumberSummary(np.asarray(values))
            cells = format_numbers(list(numbers.values()), 4)
            columns.append(
                [f"{name:<7}:{cell}  " for name, cell in zip(numbers, cells, strict=True)]
            )
        return [
            *("", "Call:", f"\tdensity.default({self.arguments})", ""),
            *(f"Data: {self.data_name} ({self.n} obs.);\tBandwidth 'bw' = {width}", ""),
            *matrix([""] * 6, ["      x", "      y"], columns, right=False),
        ]


def density(
    x: ArrayLike,
    bw: str | float = "nrd0",
    adjust: float = 1,
    kernel: str = "gaussian",
    weights: ArrayLike | None = None,
    *,
    n: int = 512,
    from_: float | None = None,
    to: float | None = None,
    cut: float = 3,
    na_rm: bool = False,
) -> Density:
    """R's `density` (stats): a kernel density estimate, for `plot`, `lines` or `polygon`.

    As in R, the sample is spread linearly over a grid, convolved with the kernel, and read off
    by linear interpolation.

    Parameters
    ----------
    x : array_like
        The sample.
    bw : float or {"nrd0", "nrd", "SJ", "SJ-dpi"}
        The standard deviation of the kernel, or a rule for it. The first two are 0.9 and 1.06 times
        min(sd, IQR / 1.34) n^(-1/5), and the others are those of Sheather and Jones (1991).
    adjust : float
        What to multiply the bandwidth by.
    kernel : str
        "gaussian", "epanechnikov", "rectangular", "triangular", "biweight", "cosine" or
        "optcosine".
    weights : array_like, optional
        The mass of each value. They should sum to 1.
    n, from_, to, cut
        The number of points and their range, by default `cut` bandwidths beyond the data.
    na_rm : bool
        Leave out missing values, which are otherwise an error.

    Returns
    -------
    Density
        `x`, `y`, `bw`, `n` and `data_name`.

    Examples
    --------
    >>> d = density(data("faithful").eruptions)
    >>> round(d.bw, 4)
    0.3348
    >>> plot(d)
    """
    scope = Scope()
    name = scope.name_of(x) or "x"
    given = {"bw": bw, "adjust": adjust, "kernel": kernel, "weights": weights, "n": n}
    given |= {"from": from_, "to": to, "cut": cut, "na.rm": na_rm}
    usual = {"bw": "nrd0", "adjust": 1, "kernel": "gaussian", "n": 512, "cut": 3, "na.rm": False}
    written = [
        f"{argument} = {_written(value, argument, scope)}"
        for argument, value in given.items()
        if value is not None and (argument == "weights" or value != usual.get(argument))
    ]
    sample, masses = _sample(x, weights, na_rm)
    size, is_finite = len(sample), np.isfinite(sample)
    sample, masses = sample[is_finite], masses[is_finite]
    if isinstance(bw, str) and weights is not None and np.ptp(masses):
        warn("Selecting bandwidth *not* using 'weights'")
    width = as_number(adjust, "adjust") * (
        bandwidth(sample, bw) if isinstance(bw, str) else as_number(bw, "bw")
    )
    if not 0 < width < math.inf:
        raise RlikeError("'bw' is not positive." if width <= 0 else "non-finite 'bw'")
    reach = as_number(cut, "cut") * width
    start = sample.min(initial=np.inf) - reach if from_ is None else as_number(from_, "from_")
    end = sample.max(initial=-np.inf) + reach if to is None else as_number(to, "to")
    if not -math.inf < start <= end < math.inf:
        raise RlikeError("'from' and 'to' must be finite, and in that order")
    if (count := as_count(n, "n", least=1)) > _MOST_POINTS:
        raise RlikeError(f"'n' is {count}, and the most is {_MOST_POINTS}")
    steps = 2 ** math.ceil(math.log2(max(count, _FEWEST_POINTS)))
    grid = np.linspace(start - _EXTENSION * width, end + _EXTENSION * width, steps)
    heights = _smoothed(
        _binned(sample, masses, grid), grid, match_arg(kernel, tuple(_KERNELS), "kernel"), width
    )
    at = np.linspace(start, end, count)
    arguments = ", ".join([f"x = {name}", *written])
    return Density(RArray(at), RArray(np.interp(at, grid, heights)), width, size, name, arguments)


def _written(value: object, argument: str, scope: Scope) -> str:
    if isinstance(value, bool | np.bool_):
        return str(value).upper()
    if isinstance(value, str):
        return quoted(value)
    return (
        deparse_number(float(value))
        if isinstance(value, int | float)
        else scope.name_of(value) or argument
    )


def _sample(x: object, weights: object, na_rm: bool) -> tuple[Floats, Floats]:
    """The values that are not missing, and the mass of each."""
    values = numeric_sample(x)
    is_known = ~np.isnan(values)
    if not (na_rm or is_known.all()):
        raise RlikeError("'x' contains missing values: pass na_rm=True to leave them out")
    if weights is None:
        return values[is_known], np.ones(is_known.sum()) / max(is_known.sum(), 1)
    masses = numeric_sample(weights, "weights")
    if len(masses) != len(values):
        raise RlikeError("'x' and 'weights' have unequal length")
    if not ((masses[is_known] >= 0) & np.isfinite(masses[is_known])).all():
        raise RlikeError("'weights' must all be finite, and must not be negative")
    if math.isclose(masses.sum(), 1, rel_tol=1.5e-8):
        return values[is_known], masses[is_known] / masses[is_known].sum()
    if not math.isclose(masses[is_known].sum(), 1, rel_tol=1.5e-8):
        warn("sum(weights) != 1  -- will not get true density")
    return values[is_known], masses[is_known]


def _binned(sample: Floats, masses: Floats, grid: Floats) -> Floats:
    """Each mass, shared between the two points of the grid around it."""
    places = (sample - grid[0]) / ((grid[-1] - grid[0]) / (len(grid) - 1)) + 1
    near = (places >= 0) & (places < len(grid) + 1)
    shares, below = np.modf(places[near])
    bins = below.astype(np.intp)
    total = np.bincount(bins, masses[near] * (1 - shares), len(grid) + 2)
    total += np.bincount(bins + 1, masses[near] * shares, len(grid) + 2)
    return np.asarray(total[1:-1], dtype=float)


def _smoothed(masses: Floats, grid: Floats, kernel: str, width: float) -> Floats:
    shape, variance = _KERNELS[kernel]
    scale, count = width / math.sqrt(variance), len(grid)
    u = (
        np.abs(np.fft.fftfreq(2 * count, 1 / (2 * count)))
        * (grid[-1] - grid[0])
        / (count - 1)
        / scale
    )
    heights = shape(u) * ((u < 1) | (kernel == "gaussian")) / scale
    smooth: Floats = np.fft.irfft(np.fft.rfft(masses, 2 * count) * np.fft.rfft(heights))[:count]
    return smooth.clip(0)
