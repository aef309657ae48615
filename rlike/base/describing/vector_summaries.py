"""R's `summary` of one vector."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable
from typing import Any, Self

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.base.summarising.location import average
from rlike.numerics.quantiles import quantiles
from rlike.printing.layout import named_vector, quoted
from rlike.printing.numbers import format_numbers, zapsmall
from rlike.printing.options import summary_digits
from rlike.printing.printable import Printable
from rlike.values import coerce
from rlike.values.vectors import Factor, Logical, Time

_NAMES = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
_MISSING = "NA's"


class VectorSummary(Printable, dict[str, Any]):
    """A summary under R's names. Being a dict, it is a named vector to `rlike.base`."""

    def cells(self, digits: int | None = None) -> list[str]:
        """The text of each entry."""
        return [str(x) for x in self.values()]

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return named_vector(self, self.cells(digits))


class NumberSummary(VectorSummary):
    """R's `summary` of numbers: "Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.", "NA's"."""

    def __init__(self, values: Floats, quantile_type: int = 7) -> None:
        gaps = np.isnan(values)
        known = values[~gaps] if gaps.any() else values
        numbers = quantiles(known, (0, 0.25, 0.5, 0.75, 1), quantile_type).tolist()
        with quiet():
            numbers.insert(3, average(known))
        self.update(zip(_NAMES, numbers, strict=True))
        if len(known) < len(values):
            self[_MISSING] = len(values) - len(known)

    def _six(self) -> Floats:
        return np.array([self[name] for name in _NAMES])

    def with_numbers(self, change: Callable[[Floats], Floats]) -> Self:
        """The summary after rounding."""
        changed = copy.copy(self)
        changed.update(zip(_NAMES, change(self._six()).tolist(), strict=True))
        return changed

    def _texts(self, digits: int) -> list[str]:
        numbers = self._six().tolist()
        # In R the count of NA takes part in deciding what is negligible.
        sizes = [*filter(math.isfinite, numbers), self.get(_MISSING, 0)]
        zapped = iter(zapsmall(sizes, digits + 4))
        shown = [next(zapped) if math.isfinite(x) else x for x in numbers]
        # Of no values, the mean is NaN and the rest are NA.
        return format_numbers(
            [x if x == x or k == 3 else None for k, x in enumerate(shown)], digits
        )

    def cells(self, digits: int | None = None) -> list[str]:
        return self._texts(summary_digits(digits)) + [str(self.get(_MISSING))] * (_MISSING in self)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        is_blank = _MISSING not in self and math.isnan(self["Min."])
        return named_vector(self, [""] * 6 if is_blank else self.cells(digits))


class TimeSummary(NumberSummary):
    """R's `summary` of dates, times or durations. It holds days or seconds."""

    def __init__(self, x: Time, quantile_type: int = 7) -> None:
        super().__init__(x.values, quantile_type)
        self._unit, self._unit_name, self._is_duration = x.unit, x.unit_name, x.is_duration

    def _texts(self, digits: int) -> list[str]:
        if self._is_duration:
            return [f"{text} {self._unit_name}" for text in super()._texts(digits)]
        texts = [str(x) for x in coerce.labels(Time(np.floor(self._six()), self._unit))]
        has_clock = any(" " in text for text in texts)
        return [f"{x} 00:00:00" if has_clock and len(x) == 10 else x for x in texts]

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        if not self._is_duration:
            return named_vector(self, [x if x == "NA" else quoted(x) for x in self.cells(digits)])
        cells = [cell.removesuffix(f" {self._unit_name}") for cell in self.cells(digits)]
        return [f"Time differences in {self._unit_name}", *named_vector(self, cells)]


def of_logical(x: Logical) -> VectorSummary:
    """How many are FALSE, TRUE and NA. As in R, the counts are text."""
    kinds = {"FALSE": x.values == 0, "TRUE": x.values == 1, _MISSING: np.isnan(x.values)}
    counts = {name: str(n) for name, rows in kinds.items() if (n := np.count_nonzero(rows))}
    return VectorSummary(Mode="logical", **counts)


def level_counts(x: Factor, most: int) -> dict[str, int]:
    """Each level's count. If there are too many, the commonest and then "(Other)"."""
    missing, *counts = np.bincount(x.codes + 1, minlength=len(x.levels) + 1).tolist()
    pairs, room = list(zip(x.levels, counts, strict=True)), most - (missing > 0)
    if len(pairs) > room:
        pairs.sort(key=lambda pair: -pair[1])
        kept = max(room - 1, 0)
        pairs = [*pairs[:kept], ("(Other)", sum(count for _, count in pairs[kept:]))]
    return dict(pairs) | ({_MISSING: missing} if missing else {})
