"""What `boot_ci` returns, and R's text for it."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rlike.arrays import Floats
from rlike.models.shown_call import ShownCall
from rlike.printing.numbers import as_character, format_numbers, round_all
from rlike.printing.printable import Printable
from rlike.values.array import RArray


class _Kind(NamedTuple):
    field: str
    heading: str
    #: Its name within a sentence.
    name: str


KINDS = {
    "norm": _Kind("normal", "     Normal        ", "normal"),
    "basic": _Kind("basic", "     Basic         ", "basic"),
    "stud": _Kind("student", "   Studentized     ", "studentized"),
    "perc": _Kind("percent", "    Percentile     ", "percentile"),
    "bca": _Kind("bca", "      BCa          ", "BCa"),
}
#: R calls a limit unstable when it is within this many replicates of an end.
_FEW = 10


@dataclass(eq=False, repr=False)
class BootIntervals(Printable):
    """The result of `boot_ci`. An interval that was not asked for is None.

    Each has a row for each level: the level, the ranks of the replicates that were used (but not
    for `normal`), and the two limits.
    """

    #: The number of finite replicates.
    R: int
    t0: RArray
    _scales: str
    normal: RArray | None = None
    basic: RArray | None = None
    student: RArray | None = None
    percent: RArray | None = None
    bca: RArray | None = None
    call: ShownCall = field(init=False)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        fields = ((kind, getattr(self, kind.field)) for kind in KINDS.values())
        tables = {kind: np.asarray(table) for kind, table in fields if table is not None}
        return [
            "BOOTSTRAP CONFIDENCE INTERVAL CALCULATIONS",
            f"Based on {self.R} bootstrap replicates",
            *("", "CALL : ", *self.call.lines()),
            *("", "Intervals : ", *self._table(tables), self._scales),
            *(note for kind, table in tables.items() for note in self._notes(kind, table)),
        ]

    def _table(self, tables: dict[_Kind, Floats]) -> list[str]:
        kinds, size = list(tables), abs(float(self.t0))
        percents = (100 * tables[kinds[0]][:, 0]).tolist()
        # R shows four figures of the statistic, and pads the limits as if the levels were too.
        decimals = min(max(4 - math.ceil(math.log10(size)), 0), 4) if size else 4
        ends = np.array([table[:, -2:] for table in tables.values()])
        cells = format_numbers(round_all([*ends.ravel().tolist(), *percents], decimals))
        pairs = np.reshape(cells[: ends.size], ends.shape)
        across, lines = 2 if len(kinds) == 4 else 3, list[str]()
        for start in range(0, len(kinds), across):
            shown = slice(start, start + across)
            lines += ["", "Level " + " ".join(kind.heading for kind in kinds[shown])]
            for k, percent in enumerate(percents):
                row = "".join(f"   ({low}, {high} )" for low, high in pairs[shown, k])
                lines.append(f"{as_character(percent)}%{row}  " + " " * (k + 1 < len(percents)))
        return lines[1:]

    def _notes(self, kind: _Kind, table: Floats) -> list[str]:
        if kind.field == "normal":
            return []
        margin = min(table[:, 1:3].min(), self.R + 1 - table[:, 1:3].max())
        extreme = f"Warning : {kind.heading.strip()} Intervals used Extreme Quantiles"
        unstable = f"Some {kind.name} intervals may be unstable"
        return [note for note, most in ((extreme, 1), (unstable, _FEW)) if margin <= most]
