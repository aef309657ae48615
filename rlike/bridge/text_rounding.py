"""Whether two printed summaries of the same numbers differ only by rounding error."""

import re
from decimal import Decimal

import numpy as np

from rlike.arrays import Floats

_NUMBER = r"-?\d+(\.\d*)?(e[-+]\d+)?"
_MARKS = ("<", "***", "**", "*", ".", "---", "NaN", "NA", "Inf", "-Inf")
_NEGLIGIBLE = 1e-10


def differ_only_in_numbers(ours: list[str], theirs: list[str]) -> bool:
    """Whether the words are the same, whatever the numbers and their stars."""
    return _words(ours) == _words(theirs)


def rounding_cause(ours: list[str], theirs: list[str], printed: Floats) -> str | None:
    """Why the texts differ, if rounding explains all of it. `printed` holds R's full values."""
    mine, other = _tokens(ours), _tokens(theirs)
    if len(mine) != len(other):
        return None
    pairs = [(a, b) for a, b in zip(mine, other, strict=True) if a != b]
    if not pairs or not all(re.fullmatch(_NUMBER, token) for pair in pairs for token in pair):
        return None
    printed = printed[np.isfinite(printed)]
    zero = _NEGLIGIBLE * np.abs(printed).max(initial=0)
    numbers = [(Decimal(a), Decimal(b)) for a, b in pairs]
    rest = [(a, b) for a, b in numbers if not _is_tie(a, b, printed)]
    if not rest:
        return "a tie in the last printed digit, which rounding error decides"
    # Noise in place of a zero also changes how the rest of its column is written.
    if (np.abs(printed) <= zero).any() and all(
        max(abs(a), abs(b)) <= zero or _is_rewritten(a, b) for a, b in rest
    ):
        return "a number that is zero but for rounding error"
    return None


def _is_tie(a: Decimal, b: Decimal, printed: Floats) -> bool:
    is_near = np.isclose(printed, float(a + b) / 2, rtol=_NEGLIGIBLE, atol=0)
    return abs(a - b) == min(_unit(a), _unit(b)) and bool(is_near.any())


def _is_rewritten(a: Decimal, b: Decimal) -> bool:
    return a == b or (_unit(a) != _unit(b) and abs(a - b) <= max(_unit(a), _unit(b)) / 2)


def _unit(number: Decimal) -> Decimal:
    """The value of the last digit."""
    return Decimal(1).scaleb(number.as_tuple().exponent)  # type: ignore[arg-type]


def _tokens(lines: list[str]) -> list[str]:
    text = re.sub(r"(?<=Residuals:\n).*?(?=\n\n)", _unwrapped, "\n".join(lines), flags=re.DOTALL)
    return re.findall(r"[<,]|[^\s<,]+", text)


def _unwrapped(residuals: re.Match[str]) -> str:
    """All the labels and then all the values, since wider numbers wrap sooner."""
    lines = residuals[0].split("\n")
    return "\n".join([*lines[::2], *lines[1::2]])


def _words(lines: list[str]) -> list[str]:
    body, _, legend = "\n".join(lines).partition("Signif. codes:")
    parts = [body, *re.split(r"[‘'] [’'] 1", legend)[1:]]
    return [t for t in _tokens(parts) if t not in _MARKS and not re.fullmatch(_NUMBER, t)]
