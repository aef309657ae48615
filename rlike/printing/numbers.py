"""How R rounds numbers and writes them. None stands for NA, and a float nan for NaN."""

import sys
from collections.abc import Iterable
from functools import cache
from math import ceil, copysign, floor, frexp, inf, isfinite, log10
from typing import overload

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.printing.options import current

Numbers = Iterable[float | None]

EPSILON = sys.float_info.epsilon
#: A `scipen` under which every number is written in full.
NO_EXPONENTS = 400
_FEW = 16
_SCIENTIFIC = tuple(f"%.{max(digits - 1, 0)}e" for digits in range(23))
_LOG10_2 = log10(2)
_LARGEST_EXPONENT = sys.float_info.max_10_exp


def as_floats(values: Numbers) -> list[float | None]:
    """Python floats, which are quicker than NumPy's one at a time and never warn."""
    return [x if x is None else float(x) for x in values]


def is_missing(x: float | None) -> bool:
    """R's `is.na`, which is true of NaN too."""
    return x is None or x != x


def _non_finite(x: float | None) -> str:
    return "NA" if x is None else "Inf" if x == inf else "-Inf" if x == -inf else "NaN"


def _significant(size: float, digits: int) -> tuple[int, int]:
    """How many of `digits` digits a positive number needs, and its power of ten."""
    mantissa, _, exponent = (_SCIENTIFIC[digits] % size).partition("e")
    power = int(exponent)
    shift = digits - 1 - power
    if 22 < abs(shift) <= 27 and digits <= 15:
        from fractions import Fraction

        # R scales by a double here, and these powers of ten are inexact enough to tip a tie.
        scale = Fraction(float(10 ** abs(shift)))
        whole = str(round(Fraction(size) * (scale if shift > 0 else 1 / scale)))
        return len(whole.rstrip("0")), len(whole) - 1 - shift
    return len(mantissa.rstrip("0")) - 1 or 1, power


def _notation(finite: list[float], digits: int, nsmall: int, scipen: int) -> tuple[int, str]:
    """The width and the printf conversion that suit every one of the numbers."""
    before_point = most_digits = exponent_digits = 1
    decimals = sign = 0
    for x in finite:
        if not x:
            continue
        needed, power = _significant(abs(x), digits)
        whole = power + 1 if power > 0 else 1
        # 99999.2 to three digits is 1e+05, but written out it still has only five.
        if (
            needed == 1
            and 0 < power <= 27
            and abs(x) < 10**power - 0.5 / 10 ** max(digits - power, 0)
        ):
            whole -= 1
        if x < 0:
            sign = 1
            whole += 1
        if whole > before_point:
            before_point = whole
        if needed - power - 1 > decimals:
            decimals = needed - power - 1
        if needed > most_digits:
            most_digits = needed
        if not -100 < power < 100:
            exponent_digits = 2
    scientific_width = sign + most_digits + (most_digits > 1) + 3 + exponent_digits
    if before_point + decimals + (decimals > 0) > scientific_width + scipen:
        return scientific_width, f".{most_digits - 1}e"
    if nsmall > decimals:
        decimals = nsmall
    return before_point + decimals + (decimals > 0), f".{decimals}f"


def format_numbers(
    values: Numbers, digits: int | None = None, nsmall: int = 0, scipen: int | None = None
) -> list[str]:
    """R's `format`: one notation, one number of decimals and one width for all the values."""
    settings = current()
    numbers = as_floats(values)
    finite = [x for x in numbers if x is not None and isfinite(x)]
    digits = settings.digits if digits is None else digits
    width, conversion = _notation(
        finite, digits, nsmall, settings.scipen if scipen is None else scipen
    )
    if len(finite) == len(numbers):
        template = f"%{width}{conversion}"
        return [template % (x + 0.0) for x in finite]  # Adding zero turns -0.0 into 0.0.
    words = [None if x is not None and isfinite(x) else _non_finite(x) for x in numbers]
    width = max(width if finite else 0, *(len(word) for word in words if word))
    return [
        word.rjust(width) if word else format(x or 0.0, f"{width}{conversion}")
        for x, word in zip(numbers, words, strict=True)
    ]


def format_number(
    x: float | None, digits: int | None = None, nsmall: int = 0, scipen: int | None = None
) -> str:
    """R's `format` of one number, which is also what `cat` prints."""
    if x is None or not isfinite(x):
        return _non_finite(x)
    settings = current()
    x = float(x) + 0.0
    digits = settings.digits if digits is None else digits
    width, conversion = _notation(
        [x], digits, nsmall, settings.scipen if scipen is None else scipen
    )
    return f"%{width}{conversion}" % x


def deparse_number(x: float | None) -> str:
    """A double as R's `deparse` writes it."""
    return format_number(x, 15)


def as_character(x: float | None, scipen: int | None = None) -> str:
    """R's `as.character` of a double, as in factor levels and `paste`."""
    scipen = current().scipen if scipen is None else scipen
    if x and abs(x) < 100_000 and x == int(x) and scipen >= 0:  # None is shorter as a power of ten.
        return str(int(x))
    mantissa, e, exponent = format_number(x, 15, 0, scipen).partition("e")
    return (mantissa.rstrip("0").rstrip(".") or "0") + e + exponent if e else mantissa


def each_as_character(values: Floats, scipen: int | None = None) -> list[str]:
    """`as_character` of each."""
    scipen = current().scipen if scipen is None else scipen
    if len(values) <= _FEW or scipen < 0:
        return [as_character(x, scipen) for x in values.tolist()]
    # C's format is R's wherever neither would use an exponent. Adding zero drops its sign.
    texts, size = list(map("%.15g".__mod__, (values + 0.0).tolist())), np.abs(values)
    with quiet():
        is_round = (size >= 99_999) & (np.rint(size) % 10_000 == 0)
    for i in np.flatnonzero(is_round | ~((size == 0) | (size >= 1e-3) & (size < 1e14))):
        texts[i] = as_character(values.item(i), scipen)
    return texts


def format_g(x: float | None, digits: int) -> str:
    """R's `formatC(x, digits=digits)`, which pads to one more than `digits`."""
    text = f"{x:.{digits}g}" if x is not None and isfinite(x) else _non_finite(x)
    return text.rjust(digits + 1)


def format_pvalues(values: Numbers, digits: int, eps: float = EPSILON) -> list[str]:
    """R's `format.pval`: small values in a notation of their own, and `< eps` for the tiniest."""
    cells: list[str] = []
    ordinary: dict[int, float] = {}
    small: dict[int, float] = {}
    tiny = []
    least_power = -4 if digits > 1 else -3
    for i, p in enumerate(values):
        cells.append("NA")
        if p is None or p != p:
            continue
        if p < eps:
            tiny.append(i)
        else:
            (ordinary if p > 0 and log10(p) >= least_power else small)[i] = p
    width = 0
    for group in (ordinary, small):
        if group:
            for i, cell in zip(group, format_numbers(group.values(), digits), strict=True):
                cells[i] = cell
                width = max(width, len(cell))
    if tiny:
        bound = _upper_bound(eps, max(1, digits - 2), width)
        for i in tiny:
            cells[i] = bound
    return cells


def _upper_bound(eps: float, digits: int, width: int) -> str:
    """`< eps`, shortened to suit the width of the other p-values, if there are any."""
    if width and digits + 6 > width:
        digits = max(1, width - 7)
    return ("<" if digits == 1 and width <= 6 else "< ") + format_number(eps, digits)


@cache
def _power_of_ten(exponent: int) -> float:
    """By repeated squaring: beyond 1e22, R's rounding shows the error that this leaves."""
    power, square = 1.0, 10.0
    for bit in reversed(f"{exponent:b}"):
        if bit == "1":
            power *= square
        square *= square
    return power


def r_round(x: float, digits: int = 0) -> float:
    """R's `round`: the nearer of the two candidates as doubles, and the even one in a tie."""
    size = abs(float(x))
    if not 0 < size < inf:
        return float(x)
    if not 0 < abs(digits) <= _LARGEST_EXPONENT:
        return round(float(x), digits)
    if digits + (frexp(size)[1] - 0.5) * _LOG10_2 > sys.float_info.dig:
        return float(x)
    scale = _power_of_ten(digits) if digits > 0 else 1 / _power_of_ten(-digits)
    steps = floor(size * scale)
    below, above = steps / scale, ceil(size * scale) / scale
    down, up = size - below, above - size
    return copysign(below if down < up or (down == up and steps % 2 == 0) else above, x)


def round_all(values: Numbers, digits: int) -> list[float | None]:
    """`r_round` of each value that is not NA."""
    return [x if x is None else r_round(x, digits) for x in values]


def signif(x: float, digits: int = 6) -> float:
    """R's `signif`."""
    x = float(x)
    if not x or not isfinite(x) or digits > 22:
        return x
    decimals = max(digits, 1) - 1 - floor(log10(abs(x)))
    if abs(decimals) > _LARGEST_EXPONENT:
        return round(x, decimals)
    scale = _power_of_ten(abs(decimals))
    return round(x * scale) / scale if decimals > 0 else round(x / scale) * scale


@overload
def zapsmall(values: Iterable[float], digits: int | None = None) -> list[float]: ...
@overload
def zapsmall(values: Numbers, digits: int | None = None) -> list[float | None]: ...
def zapsmall(values: Numbers, digits: int | None = None) -> list[float] | list[float | None]:
    """R's `zapsmall`: round so that values negligible beside the largest become zero."""
    numbers = as_floats(values)
    digits = current().digits if digits is None else digits
    largest = max([abs(x) for x in numbers if x is not None and x == x], default=0)
    if largest:
        digits = floor(max(0, digits - log10(largest)) + 0.5)
    return round_all(numbers, digits)
