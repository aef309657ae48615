"""The model frame: a formula's variables, after the subset and the incomplete rows have gone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Sized
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd

from rlike.arrays import Bools, Floats, Ints
from rlike.base.evaluate import evaluate
from rlike.errors import RlikeError, listed_rows, warn
from rlike.formulas.kept_rows import complete_rows, refuse_missing, row_argument, subset_rows
from rlike.formulas.per_row import per_row
from rlike.formulas.shared import CheckedValues, note_contents
from rlike.formulas.stray_text import refuse_numbers_read_as_text
from rlike.formulas.terms import Placed, Terms, expand
from rlike.formulas.variables import Variables
from rlike.limits import MAX_LEVELS
from rlike.syntax.parse import parse
from rlike.syntax.rewrite import names_in
from rlike.syntax.tree import Index, Member, Name, Node, Tilde
from rlike.values.coerce import as_factor, as_matrix, drop_unused_levels
from rlike.values.vectors import (
    Coded,
    Factor,
    Logical,
    Matrix,
    Numeric,
    Record,
    Text,
    Value,
    Vector,
)


class RowArguments(NamedTuple):
    """The arguments with a value for each row: R text, or a snapshot of Python data."""

    subset: object = None
    weights: object = None
    offset: object = None


@dataclass(eq=False)
class ModelFrame:
    """The values that a model is fitted to, and the rows of the data that they came from."""

    terms: Terms
    #: One for each of `terms.variables`. Text predictors have become factors.
    values: Sequence[Vector]
    weights: Floats | None
    #: The `offset` argument plus every `offset()` term.
    offset: Floats | None
    #: The `offset` argument alone.
    offset_argument: Floats | None
    source: Variables
    n_source_rows: int
    #: The positions that `subset` chose, with -1 for NA. None is all.
    selected: Ints | None
    #: Which of the selected rows have no missing value. None is all.
    complete: Bools | None
    na_action: str

    def __post_init__(self) -> None:
        self.n_rows = self.n_source_rows if self.selected is None else len(self.selected)
        if self.complete is not None:
            self.n_rows = int(np.count_nonzero(self.complete))

    def guard(self) -> None:
        """From now on, check a shared column whenever it is read. Copy the few that fits keep."""
        if not self.source.shared:
            return
        values = list(self.values)
        if self.terms.has_response and not isinstance(values[0], Coded):
            values[0] = deepcopy(values[0])
        self.values = CheckedValues(values, self.source.shared)
        self.weights, self.offset, self.offset_argument = deepcopy(
            (self.weights, self.offset, self.offset_argument)
        )

    def check(self) -> None:
        """Stop if a shared column has been overwritten."""
        if isinstance(self.values, CheckedValues):
            self.values.check()

    @property
    def unchecked_values(self) -> Sequence[Vector]:
        """`values`, for code that reads only their types and levels, or that has just checked."""
        return self.values.unchecked if isinstance(self.values, CheckedValues) else self.values

    @property
    def n_omitted(self) -> int:
        """The number of rows dropped for a missing value."""
        return 0 if self.complete is None else len(self.complete) - self.n_rows

    @property
    def n_weighted(self) -> int:
        """The number of rows whose weight is not zero."""
        return self.n_rows if self.weights is None else int(np.count_nonzero(self.weights))

    @property
    def has_unequal_weights(self) -> bool:
        """Whether there are weights, and they are not all the same."""
        return self.weights is not None and bool(self.weights.min() != self.weights.max())

    def has_rows_of(self, other: ModelFrame) -> bool:
        """Whether another frame, of some of the same variables, has lost the same rows."""
        ours, theirs = self.complete, other.complete
        return ours is theirs or np.array_equal(np.asarray(ours), np.asarray(theirs))

    def has_offset_of(self, other: ModelFrame) -> bool:
        """Whether another frame of the same rows has the same offset, or none."""
        ours, theirs = (0.0 if x is None else x for x in (self.offset, other.offset))
        return bool(np.allclose(ours, theirs))

    def for_terms(self, terms: Terms) -> ModelFrame | None:
        """The frame of other terms, if that needs no other variable and no other rows."""
        known = dict(zip(self.terms.variable_labels, self.values, strict=True))
        if self.n_omitted or not known.keys() >= set(terms.variable_labels):
            return None
        return replace(self, terms=terms, values=[known[v] for v in terms.variable_labels])

    @cached_property
    def selected_labels(self) -> pd.Index[Any]:
        """The labels of the selected rows, incomplete ones included."""
        labels = self.source.labels_for(self.n_source_rows)
        if self.selected is None:
            return labels
        if self.selected.min(initial=0) >= 0:
            return labels.take(self.selected)
        unknown = self.selected < 0
        names = labels.to_numpy(dtype=object)[self.selected]
        names[unknown] = [f"NA.{k}" if k else "NA" for k in range(unknown.sum())]
        return pd.Index(names, tupleize_cols=False)

    @cached_property
    def labels(self) -> pd.Index[Any]:
        """The labels of the frame's rows."""
        if self.complete is None:
            return self.selected_labels
        return self.source.labels_for(self.n_source_rows).take(self.source_rows)

    @property
    def is_labelled(self) -> bool:
        """Whether the data came with its labels."""
        return self.source.is_labelled(self.n_source_rows)

    def per_row(
        self, values: Floats, columns: pd.Index[Any] | Sequence[str] = (), *, copy: bool = True
    ) -> pd.Series[float]:
        """A value for each row of the frame, as users get it. Checkers see the usual type."""
        result = per_row(values, self.labels, columns, is_labelled=self.is_labelled, copy=copy)
        return cast("pd.Series[float]", result)

    @property
    def source_rows(self) -> Ints:
        """The position in the data of each row of the frame."""
        rows = np.arange(self.n_source_rows) if self.selected is None else self.selected
        return rows if self.complete is None else rows[self.complete]

    def rows_where(self, flags: Bools) -> str:
        """Some rows by label, for a message."""
        return listed_rows(self.labels[flags])


def terms_for(formula: Tilde, source: Variables) -> Terms:
    """The terms of a formula, with `.` taken from the data.

    A formula that knows where it was made has `source` look there.
    """
    if isinstance(formula, Placed):
        source.enter(formula.origin)
        formula = Tilde(*formula)
    has_dot = source.table is not None and "." in names_in(formula.right)
    return expand(formula, source.table.names if source.table and has_dot else None)


def build_frame(
    terms: Terms,
    source: Variables,
    arguments: RowArguments,
    na_action: str,
    *,
    drop_levels: bool = True,
    learnt: Mapping[int, Mapping[str, Value] | None] = {},
) -> ModelFrame:
    """Evaluate every variable on all the rows, then take the subset and drop incomplete rows.

    `learnt` has what an earlier fit found for some variables, such as the knots of a spline.
    """
    names, n_variables = list(terms.variable_names), len(terms.variables)
    values = [
        as_variable(evaluate(node, source, learnt.get(v)), names[v])
        for v, node in enumerate(terms.variables)
    ]
    nodes: list[Node | None] = list(terms.variables)
    for name, argument in (("(weights)", arguments.weights), ("(offset)", arguments.offset)):
        if argument is not None and (extra := row_argument(argument, name, source)) is not None:
            names.append(name)
            nodes.append(parse(argument) if isinstance(argument, str) else None)
            values.append(as_variable(extra, name))
    n_rows = common_length(recycle(values, nodes, source), names, source)
    coded = [v for v in range(n_variables) if isinstance(values[v], Coded)]
    for v in sorted(set(coded).intersection(chain(*terms.terms))) if coded else ():
        check_text(values[v], v, terms)
    selected = subset_rows(arguments.subset, source, n_rows)
    if source.shared:
        note_contents(source.shared)
    complete, rows, gaps = complete_rows(values, names, selected)
    refuse_missing(gaps, na_action, n_rows, n_rows if rows is None else len(rows))
    if rows is not None:
        values = [value.take(rows) for value in values]
    for v in coded:
        values[v] = with_levels(values[v], v, terms, drop_levels)
    return assembled(terms, values, names, source, n_rows, selected, complete, na_action)


def assembled(
    terms: Terms,
    values: list[Vector],
    names: Sequence[str],
    source: Variables,
    n_source_rows: int,
    selected: Ints | None,
    complete: Bools | None,
    na_action: str,
) -> ModelFrame:
    """The frame of values that end with any weights and offset, as `names` tells."""
    n_variables = len(terms.variables)
    argument = as_numbers(values.pop(), "offset") if "(offset)" in names[n_variables:] else None
    weights = as_numbers(values.pop(), "weights") if len(values) > n_variables else None
    offset = total_offset(terms, values, argument)
    rows = n_source_rows, selected, complete
    return ModelFrame(terms, values, weights, offset, argument, source, *rows, na_action)


def check_text(value: Vector, v: int, terms: Terms) -> None:
    """Refuse a column of text that was surely meant to be numbers."""
    is_as_read = isinstance(terms.variables[v], Name | Member | Index)
    if isinstance(value, Text) and is_as_read:
        refuse_numbers_read_as_text(value, terms.variable_names[v])


def as_variable(value: Value, name: str) -> Vector:
    """A value that can be a column of the frame. A data frame of numbers counts as a matrix."""
    if value is None:
        raise RlikeError(f"invalid type (NULL) for variable '{name}'")
    if not isinstance(value, Record):
        return value
    if isinstance(value.source, pd.DataFrame):
        with suppress(RlikeError):
            return as_matrix(value)
    raise RlikeError(f"invalid type (list) for variable '{name}'")


def as_numbers(value: Vector, argument: str) -> Floats:
    """The numbers of weights or of an offset."""
    if isinstance(value, Matrix) and value.values.shape[1] == 1:
        return value.values[:, 0]
    if not isinstance(value, Numeric) and not (isinstance(value, Logical) and argument == "offset"):
        raise RlikeError(
            f"'{argument}' must be a numeric vector, not {type(value).__name__.lower()}"
        )
    return value.values


def total_offset(terms: Terms, values: Sequence[Vector], argument: Floats | None) -> Floats | None:
    """The `offset` argument and the `offset()` terms, added up."""
    for v in terms.offsets:
        numbers = as_numbers(values[v], "offset")
        argument = numbers if argument is None else argument + numbers
    return argument


def recycle(values: list[Vector], nodes: Sequence[Node | None], source: Variables) -> list[Vector]:
    """Repeat, in place, each variable that is made of a dict's constants."""
    table = source.table
    short = [v for v, value in enumerate(values) if len(value) == 1]
    if not (short and table and (constants := table.constants())):
        return values
    others = (table[name] for name in table.names if name not in constants)
    lengths = [len(x) for x in values if len(x) != 1] or [
        len(x) for x in others if isinstance(x, Sized)
    ]
    for v in short if lengths else ():
        if (node := nodes[v]) and not names_in(node).isdisjoint(constants):
            values[v] = values[v].take(np.zeros(lengths[0], dtype=np.intp))
    return values


def common_length(values: Sequence[Vector], names: Sequence[str], source: Variables) -> int:
    """The number of rows, which every variable must have."""
    if not values:
        first = source.table and source.table.names and source.value(source.table.names[0])
        return len(first) if isinstance(first, Vector) else 0
    n_rows = len(values[0])
    for value, name in zip(values, names, strict=True):
        if len(value) != n_rows:
            raise RlikeError(
                f"variable lengths differ (found for '{name}'): it has {len(value)} values,"
                f" and '{names[0]}' has {n_rows}"
            )
    return n_rows


def with_levels(value: Vector, v: int, terms: Terms, drop_levels: bool = True) -> Vector:
    """A variable's values on the frame's rows, with the levels that the model gives it."""
    if v < terms.has_response and not isinstance(value, Factor):
        return value
    if isinstance(value, Text):
        if len(value.levels) > MAX_LEVELS:
            used = drop_unused_levels(Factor(value.codes, value.levels))
            if len(used.levels) > MAX_LEVELS:
                return used  # Too many to sort or to fit, but `. - id` names such a column.
        return as_factor(value)
    if not isinstance(value, Factor) or not drop_levels:
        return value
    used = drop_unused_levels(value)
    if used is not value and value.contrasts is not None:
        warn(f"contrasts dropped from factor {terms.variable_names[v]} due to missing levels")
    return used
