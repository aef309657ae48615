"""R's `summary_emm`: the estimates as a DataFrame, and its text."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from rlike.arrays import Floats, Ints, quiet
from rlike.models.printed_frame import PrintedFrame
from rlike.printing.layout import aligned, matrix
from rlike.printing.numbers import format_numbers, r_round, signif, zapsmall
from rlike.printing.options import current
from rlike.values.coerce import labels
from rlike.values.from_python import to_python
from rlike.values.marks import mark_invented
from rlike.values.vectors import Coded, Logical, Numeric, Vector

_RATIOS = ("t.ratio", "z.ratio", "F.ratio")
#: The ratios at which R shows a fourth digit, and takes an estimate for exact, found by bisection.
_FOURTH_DIGIT, _EXACT = 390.727, 8.003e8


class TableLayout(NamedTuple):
    """What the text needs beside the numbers."""

    variables: Mapping[str, Vector]
    numbers: Mapping[str, Floats]
    by: Sequence[str]
    groups: Sequence[Ints]
    notes: Sequence[str]
    #: Whether to show all digits, and not just those that the standard errors warrant.
    is_precise: bool = False
    #: A mark for each row, which a note explains.
    flags: Sequence[str] = ()


class EmmSummary(PrintedFrame):
    """A row for each estimate. One that is not estimable is NaN, and prints as "nonEst"."""

    _metadata = ["_layout"]  # noqa: RUF012
    _layout: TableLayout

    @classmethod
    def of(cls, layout: TableLayout) -> Self:
        """The table with these columns."""
        columns: dict[str, Any] = {k: to_python(x) for k, x in layout.variables.items()}
        make: Callable[..., Self] = cls
        table = make(columns | dict(layout.numbers))
        table.index += 1
        mark_invented(table)
        table._layout = layout
        return table

    def r_part(self, part: pd.DataFrame) -> pd.DataFrame:
        """What R's `[` makes of a part: with every column it keeps the class, but no groups."""
        rows, layout = self.index.get_indexer(part.index), self._layout
        if not (part.columns.equals(self.columns) and len(rows) and rows.min() >= 0):
            return part
        return self.of(
            layout._replace(
                variables={name: x.take(rows) for name, x in layout.variables.items()},
                numbers={name: x[rows] for name, x in layout.numbers.items()},
                by=(),
                groups=[np.arange(len(rows))],
                flags=[layout.flags[int(row)] for row in rows] if layout.flags else (),
            )
        )

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        variables, numbers, by, groups, notes, is_precise, flags = self._layout
        digits = digits or (current().digits if is_precise else _warranted_digits(numbers))
        cells = {name: _level_cells(x, digits) for name, x in variables.items()}
        cells |= {k: _number_cells(k, x, digits, is_precise) for k, x in numbers.items()}
        if "SE" in numbers:
            estimates = next(iter(numbers))
            cells[estimates] = ["nonEst" if x == "NA" else x for x in cells[estimates]]
        columns = {
            name: aligned([name, *x], not isinstance(variables.get(name), Coded | Logical))
            for name, x in cells.items()
            if name not in by
        }
        if flags:
            columns["note"] = aligned(["note", *flags])
        lines = []
        for rows in groups:
            if by:
                lines.append(", ".join(f"{name} = {cells[name][rows[0]]}" for name in by) + ":")
            shown = [[column[i + 1] for i in rows] for column in columns.values()]
            lines += [*matrix([""] * len(rows), [x[0] for x in columns.values()], shown), ""]
        return [*lines, *(f"{line} " for line in notes)]


def _warranted_digits(numbers: Mapping[str, Floats]) -> int:
    """Three, and one more for each tenfold by which an estimate outgrows its standard error."""
    if "SE" not in numbers:
        return 3
    with quiet():
        ratios = np.abs(next(iter(numbers.values()))) / numbers["SE"]
    largest = ratios[ratios < _EXACT].max(initial=0)
    return max(3, 4 + math.floor(math.log10((largest + 2) / _FOURTH_DIGIT)))


def _level_cells(levels: Vector, digits: int) -> list[str]:
    if isinstance(levels, Numeric):
        return format_numbers(levels.values, digits)
    return aligned(labels(levels), right=True) if isinstance(levels, Logical) else labels(levels)


def _number_cells(name: str, values: Floats, digits: int, is_precise: bool) -> list[str]:
    known = [x for x in values.tolist() if x == x]
    if name == "p.value":
        cells = ["<0.0001" if x < 1e-4 else f"{x:.4f}" for x in (r_round(p, 7) for p in known)]
    elif name in _RATIOS:
        cells = [f"{r_round(x, 3) + 0:.3f}".replace("inf", "Inf") for x in known]
    elif name == "Chisq":
        cells = format_numbers([r_round(x, 3) for x in known])
    elif name == "SE":
        cells = format_numbers(known if is_precise else [signif(x, 3) for x in known], digits)
    elif name.startswith("df"):
        cells = format_numbers([r_round(x, 2) for x in known], digits)
    else:
        cells = format_numbers(zapsmall(known), digits)
    each = iter(cells)
    return [next(each) if x == x else "NA" for x in values.tolist()]
