"""The rules by which `density` chooses a bandwidth."""

import math

import numpy as np
from numpy.polynomial.hermite_e import HermiteE

from rlike.arrays import Floats
from rlike.errors import RlikeError, listed
from rlike.numerics.quantiles import quantiles
from rlike.numerics.roots import uniroot

_RULES = ("nrd0", "nrd", "SJ", "SJ-ste", "SJ-dpi")
_BINS = 1000


def bandwidth(sample: Floats, rule: str) -> float:
    """Silverman's (1986) rule of thumb, Scott's (1992), or Sheather and Jones' (1991) method."""
    if (name := rule.lower()) not in map(str.lower, _RULES):
        raise RlikeError(f'unknown bandwidth rule "{rule}": give a number, or {listed(_RULES)}')
    if len(sample) < 2:
        raise RlikeError("need at least 2 points to select a bandwidth automatically")
    (low, high), deviation = quantiles(sample, [0.25, 0.75]), float(sample.std(ddof=1))
    if name.startswith("sj"):
        return _sheather_jones(sample, min(deviation, (high - low) / 1.349), name == "sj-dpi")
    spread = min(deviation, (high - low) / 1.34)
    if name == "nrd0":  # It gives a positive width even if the quartiles coincide.
        spread = spread or deviation or abs(sample[0]) or 1
    return float((0.9 if name == "nrd0" else 1.06) * spread * len(sample) ** -0.2)


def _sheather_jones(sample: Floats, spread: float, is_direct: bool) -> float:
    if not spread > 0:
        raise RlikeError("sample is too sparse to find TD: its quartiles coincide")
    n, (distances, pairs) = len(sample), _distances(sample)

    def roughness(derivative: int, width: float) -> float:
        """The integral of the square of a derivative of the density."""
        u, order = distances / width, 2 * derivative
        total = pairs @ (HermiteE.basis(order)(u) * np.exp(-u * u / 2)) / math.sqrt(2 * math.pi)
        return abs(float(total)) / (n * (n - 1) * width ** (order + 1))

    def best_width(pilot: float) -> float:
        return math.pow(2 * math.sqrt(math.pi) * n * roughness(2, pilot), -1 / 5)

    third = roughness(3, 1.23 * spread * n ** (-1 / 9))
    if is_direct:
        return best_width((2.394 / (n * third)) ** (1 / 7))
    ratio = 1.357 * (roughness(2, 1.24 * spread * n ** (-1 / 7)) / third) ** (1 / 7)

    def excess(width: float) -> float:
        return best_width(ratio * width ** (5 / 7)) - width

    # R's search stops early, so where it starts and how it widens decide all but two digits.
    most = 1.144 * spread * n**-0.2  # Terrell's (1990) bound.
    low, high = most / 10, most
    for turn in range(99):
        if excess(low) * excess(high) <= 0:
            return uniroot(excess, low, high, low / 10)
        low, high = (low / 1.2, high) if turn % 2 else (low, high * 1.2)
    raise RlikeError("no solution in the specified range of bandwidths")


def _distances(sample: Floats) -> tuple[Floats, Floats]:
    """Each distance between bins, and the number of ordered pairs that lie so far apart."""
    step = 1.01 * np.ptp(sample) / _BINS
    bins = np.trunc(sample / step)
    counts = np.bincount((bins - bins.min()).astype(int)).astype(float)
    pairs = np.correlate(counts, counts, "full")[len(counts) - 1 :]
    pairs[1:] *= 2
    return step * np.arange(len(pairs)), pairs
