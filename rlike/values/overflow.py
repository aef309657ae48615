"""R's integers end at 2^31 - 1, where its arithmetic gives NA."""

import numpy as np

from rlike.arrays import Floats
from rlike.errors import warn
from rlike.printing.options import current
from rlike.syntax.reading import LARGEST_INTEGER

_IN_R = "NAs produced by integer overflow"


def _is_past(values: Floats) -> bool:
    return bool(np.count_nonzero(np.abs(values) > LARGEST_INTEGER))


def stays_integer(result: Floats, *operands: Floats, warning: str = _IN_R) -> bool:
    """Whether a fresh result of arithmetic on integers is R's integer too.

    Past the end it is a double, with a warning, unless the option `integer_overflow` asks for
    R's NA, which is then written into it. An operand that holds NA may be whole doubles, which
    pandas stores alike, so it never gives NA.
    """
    if not _is_past(result) or any(map(_is_past, operands)):  # R would not hold such an integer.
        return True
    if current().integer_overflow == "NA" and not any(np.isnan(x).any() for x in operands):
        result[np.abs(result) > LARGEST_INTEGER] = np.nan
        warn(warning)
        return True
    warn("integer overflow: R gives NA past 2^31 if these are integers, and rlike the true value")
    return False
