"""R's `summary` of plain data: vectors, data frames, matrices, tables and lists."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np
from scipy import special

from rlike.arrays import quiet
from rlike.base.computing.rounding import signif
from rlike.base.describing.vector_summaries import (
    NumberSummary,
    TimeSummary,
    VectorSummary,
    level_counts,
    of_logical,
)
from rlike.base.making.frames import framed
from rlike.base.summarising.rows_and_columns import numeric_array
from rlike.dispatch import method, no_method
from rlike.errors import RlikeError, as_count
from rlike.printing import layout
from rlike.printing.numbers import format_number, format_pvalues, zapsmall
from rlike.printing.options import as_digits, summary_digits
from rlike.printing.printable import Printable
from rlike.values import coerce
from rlike.values.exchange import to_user, to_value
from rlike.values.layouts import is_matrix, layout_of
from rlike.values.naming import name_array
from rlike.values.records import List, Opaque, as_frame, count_elements, is_frame
from rlike.values.vectors import Factor, Logical, Record, Text, Time, Value, Vector


class FrameSummary(Printable):
    """R's `summary` of a data frame. `s["x"]` is the summary of the column `x`."""

    def __init__(
        self, names: Sequence[str], columns: Sequence[VectorSummary], digits: int | None
    ) -> None:
        self._names, self._columns, self._digits = list(names), columns, digits

    def keys(self) -> list[str]:
        """The names of the columns."""
        return list(self._names)

    def __getitem__(self, name: str) -> VectorSummary:
        return dict(zip(self._names, self._columns, strict=True))[name]

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        if not self._columns:
            return ["< table of extent 0 x 0 >"]
        height, headings, columns = max(map(len, self._columns)), [], []
        for name, column in zip(self._names, self._columns, strict=True):
            labels, cells = layout.aligned(list(column)), column.cells(digits or self._digits)
            are_counts = all(isinstance(x, int) for x in column.values())
            pairs = zip(labels, layout.aligned(cells, right=are_counts), strict=True)
            texts = [layout.escaped(f"{label}:{cell}  ") for label, cell in pairs]
            columns.append(texts + [""] * (height - len(texts)))
            indent = math.floor(layout.widest(labels) - layout.display_width(name) / 2)
            headings.append(" " * indent + name)
        return layout.matrix([""] * height, headings, columns, right=False)


class ListSummary(Printable):
    """R's `summary` of a list: the length, class and mode of each item."""

    def __init__(self, items: List) -> None:
        self._names = None if items.tags is None else items.names
        self._rows = [_kind_of(item, "-none-") for item in items.fields()]

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        lengths, *others = ([row[name] for row in self._rows] for name in _KIND)
        columns = [layout.aligned(lengths, right=True), *others]
        return layout.matrix(self._names, _KIND, columns, right=False)


_KIND = ("Length", "Class", "Mode")


def _kind_of(x: Value, no_class: str | None = None) -> VectorSummary:
    own, mode = None, "numeric"
    if isinstance(x, Opaque):
        own, mode = (None, "function") if callable(x.source) else (type(x.source).__name__, "list")
    elif isinstance(x, Record):
        own, mode = "data.frame" if is_frame(x) else None, "list"
    elif isinstance(x, Factor):
        own = "ordered" if x.ordered else "factor"
    elif isinstance(x, Time):
        own = "difftime" if x.is_duration else "Date" if x.unit == "days" else "POSIXct"
    elif x is None or isinstance(coerce.flatten(x), Text | Logical):
        mode = "NULL" if x is None else "character" if isinstance(x, Text) else "logical"
    length = 1 if mode == "function" else count_elements(x)
    return VectorSummary(zip(_KIND, (str(length), own or no_class or mode, mode), strict=True))


class TableSummary(Printable):
    """R's `summary` of a table: `n_cases`, `n_vars` and Pearson's test of independence."""

    def __init__(self, table: Vector, call: str | None = None) -> None:
        counts, self._call = numeric_array(table)[0], call
        self.n_cases, self.n_vars = float(counts.sum()), counts.ndim
        axes = set(range(counts.ndim))
        shares = [counts.sum(tuple(axes - {k}), keepdims=True) / self.n_cases for k in axes]
        expected = self.n_cases * reduce(np.multiply, shares)
        self.statistic = float(((counts - expected) ** 2 / expected).sum())
        self.parameter = counts.size - 1 - sum(size - 1 for size in counts.shape)
        self.p_value = float(special.chdtrc(self.parameter, self.statistic))
        self.approx_ok = bool((expected >= 5).all())

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        digits = summary_digits(digits)
        lines = [f"Call: {self._call}"] * bool(self._call and self.n_vars > 1) + [
            f"Number of cases in table: {format_number(self.n_cases)} ",
            f"Number of factors: {self.n_vars} ",
        ]
        if self.n_vars > 1:
            statistic = format_number(zapsmall([self.statistic], digits)[0])
            p = format_pvalues([self.p_value], digits, 0)[0]
            lines += [
                "Test for independence of all factors:",
                f"\tChisq = {statistic}, df = {self.parameter}, p-value = {p}",
            ]
            lines += ["\tChi-squared approximation may be incorrect"] * (not self.approx_ok)
        return lines


def _of_vector(x: Vector | None, maxsum: int, quantile_type: int) -> VectorSummary:
    if isinstance(x, Factor):
        return VectorSummary(level_counts(x, maxsum))
    if isinstance(x, Logical):
        return of_logical(x)
    if isinstance(x, Time):
        return TimeSummary(x, quantile_type)
    if x is None or isinstance(x, Text):
        return _kind_of(x)
    return NumberSummary(x.values.ravel(), quantile_type)


@method("summary", object)
def _of_data(
    x: object, maxsum: int | None = None, digits: int | None = None, quantile_type: int = 7
) -> Printable:
    value = to_value(x, "object")
    if isinstance(value, Opaque):
        raise no_method("summary", x)
    if isinstance(value, List):
        return ListSummary(value)
    digits = None if digits is None else as_digits(digits)
    most = None if maxsum is None else as_count(maxsum, "maxsum", 1)
    if quantile_type not in range(1, 10):
        raise RlikeError("'quantile.type' must be a whole number from 1 to 9")
    if (shape := layout_of(value)) and shape.is_table:
        with quiet():
            return TableSummary(coerce.as_vector(value), getattr(x, "call", None))
    if isinstance(value, Record) or is_matrix(value):
        frame = as_frame(value) if isinstance(value, Record) else framed(value)
        columns = [_of_vector(column, most or 7, quantile_type) for column in frame.vectors()]
        return FrameSummary(frame.names, columns, digits)
    result = _of_vector(value, most or 100, quantile_type)
    if isinstance(value, Factor):
        return to_user(coerce.whole_numbers(list(result.values())).named(name_array(result)))  # type: ignore[no-any-return]
    return signif(result, digits) if digits and type(result) is NumberSummary else result
