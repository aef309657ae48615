"""Reading what is to be plotted: vectors, frames and formulas, and what to call them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.arrays import Floats, Ints
from rlike.base.evaluate import evaluate
from rlike.caller.scope import Scope
from rlike.errors import RlikeError, warn
from rlike.formulas.frame import RowArguments, as_variable, build_frame, common_length, terms_for
from rlike.formulas.terms import expand, parse_formula
from rlike.formulas.variables import Variables
from rlike.graphics.arguments import (
    label_texts,
    limits_or,
    log_axes,
    name_of,
    one_column,
    sample_of,
    vector_of,
)
from rlike.graphics.device import pen
from rlike.graphics.parameters import Title
from rlike.graphics.results import Drawn
from rlike.graphics.scene import Scale
from rlike.graphics.style import Setting, Style, is_colour
from rlike.printing.options import pairs_by_label
from rlike.sources.tables import as_table
from rlike.syntax.parse import parse
from rlike.syntax.reading import number_pattern, read_number
from rlike.syntax.tree import Literal, Tilde
from rlike.values.array import RArray
from rlike.values.coerce import as_factor, as_numbers, by_level, missing
from rlike.values.from_python import to_python
from rlike.values.vectors import Coded, Numeric, Text, Time, Vector


@dataclass(frozen=True, eq=False, repr=False)
class Coordinates(Drawn):
    """R's `list(x = , y = )`, which `plot`, `lines` and `points` accept."""

    x: "Floats | pd.Series[float]"
    y: "Floats | pd.Series[float]"


class Variable(NamedTuple):
    """A vector, and the name for its axis."""

    value: Vector
    name: str
    #: The rows that a subset kept, and how many there were before.
    subset: tuple[Ints, int] | None = None
    #: Where a formula found it.
    source: Variables | None = None
    log: bool = False
    #: Whether it only counts the entries of a vector that was given alone.
    is_index: bool = False

    def on_axis(self, axis: str, log: str) -> "Variable":
        """This variable, less what cannot be shown if `log` names its axis."""
        if not log_axes(log)[axis == "y"]:
            return self
        if isinstance(self.value, Coded):
            raise RlikeError(f"'{self.name}' is a factor, so its axis cannot be logarithmic")
        numbers = self.numbers
        if count := int(np.count_nonzero(numbers <= 0)):
            warn(f"{count} {axis} value{'s' * (count > 1)} <= 0 omitted from logarithmic plot")
        return self._replace(value=Numeric(np.where(numbers > 0, numbers, np.nan)), log=True)

    def _looked_up(self, setting: Setting, is_literal: Callable[[str], bool]) -> Any:
        """Beside a formula, text such as "factor(cyl)" is R code, unless it is a setting itself."""
        if self.source is None or not isinstance(setting, str) or is_literal(setting):
            return setting
        try:
            return to_python(as_variable(evaluate(parse(setting), self.source), setting))
        except RlikeError:
            if is_literal is is_colour and setting.isalnum():
                return setting  # Most likely a misspelt colour, which `style` reports.
            raise

    def style(
        self,
        col: Setting = ...,
        pch: Setting = ...,
        lty: Setting = ...,
        lwd: Setting = ...,
        cex: Setting = 1,
        bg: Setting = None,
    ) -> Style:
        """The style of its points, less what a subset left out of a setting for each row."""
        col, bg = (self._looked_up(each, is_colour) for each in (col, bg))
        pch, cex = (self._looked_up(each, lambda text: len(text) < 2) for each in (pch, cex))
        look = pen(col, pch, lty, lwd, cex, bg)
        if self.subset is None:
            return look
        rows, n_rows = self.subset
        fields = {name: getattr(look, name) for name in ("col", "bg", "pch", "cex")}
        return look._replace(**{k: v[rows] for k, v in fields.items() if len(v) == n_rows})

    @property
    def numbers(self) -> Floats:
        """Where each entry is drawn. A factor counts its levels from 1."""
        return as_numbers(self.as_coordinate().value)

    def as_coordinate(self) -> "Variable":
        """Text is read as numbers if it all can be, as in R, and otherwise as a factor."""
        if not isinstance(self.value, Text):
            return self
        factor = as_factor(self.value)
        if not all(map(number_pattern().fullmatch, factor.levels)):
            return self._replace(value=factor)
        numbers = list(map(read_number, factor.levels))
        return self._replace(value=Numeric(by_level(factor.codes, numbers)))

    def scale(self, limits: Any, label: Title, argument: str) -> Scale:
        """An axis for this variable, with the user's limits and label if there are any."""
        is_date = isinstance(self.value, Time) and not self.value.is_duration
        return Scale(
            limits_or(limits, self.numbers, argument),
            self.name if label is None else label,
            "dates" if is_date and getattr(self.value, "unit", None) == "days" else None,
            log=self.log,
        )


def read(x: object, fallback: str) -> Variable:
    """A vector and its name."""
    name = name_of(x, fallback)
    if isinstance(x, np.ndarray) and x.ndim == 2:
        return Variable(Numeric(sample_of(x, name)), name)
    return Variable(vector_of(x, name), name)


def recycled(**coordinates: Any) -> list[Floats]:
    """Some vectors or matrices, each repeated to the length of the longest."""
    vectors = [
        sample_of(value, name)
        if np.ndim(value) > 1
        else Variable(vector_of(value, name), name).numbers
        for name, value in coordinates.items()
    ]
    if len({len(vector) > 0 for vector in vectors}) > 1:
        raise RlikeError("cannot mix zero-length and non-zero-length coordinates")
    return [np.resize(vector, max(map(len, vectors))) for vector in vectors]


def complete_rows(variables: Sequence[Variable]) -> list[Variable]:
    """The variables, less the rows where any is missing, which set neither groups nor limits."""
    rows = np.flatnonzero(~np.logical_or.reduce([missing(each.value) for each in variables]))
    return [each._replace(value=each.value.take(rows)) for each in variables]


class NamedCells(NamedTuple):
    """A matrix, or a vector as one column, with whatever names it has."""

    values: Floats
    rows: list[str] | None
    columns: list[str] | None
    is_vector: bool


def cells_of(x: object, argument: str) -> NamedCells:
    """The numbers and names of a vector, a matrix, a table or a frame."""
    if isinstance(x, Mapping) and all(np.ndim(value) == 0 for value in x.values()):
        x = pd.Series(x)
    rows, columns = (x.names, x.columns) if isinstance(x, RArray) else (None, None)
    if isinstance(x, pd.Series | pd.DataFrame) and not isinstance(x.index, pd.RangeIndex):
        rows = list(x.index)
    if table := as_table(x):
        values = np.column_stack([read(table[name], name).numbers for name in table.names])
        names = label_texts(x.columns if isinstance(x, pd.DataFrame) else table.names)
        return NamedCells(values, label_texts(rows or ()) or None, names, False)
    array: Any = x
    if np.ndim(array) > 2:
        raise RlikeError(f"'{argument}' must be a vector or a matrix")
    if is_vector := np.ndim(array) < 2:
        values = Variable(vector_of(x, argument), argument).numbers[:, None]
    else:
        values = sample_of(np.asarray(x), argument).reshape(np.shape(array), order="F")
    down, across = (label_texts(names) if names else None for names in (rows, columns))
    return NamedCells(values, down, across, is_vector)


def columns_of(x: object) -> list[Variable] | None:
    """The columns of a frame, a dict, a matrix or `Coordinates`. None for anything else."""
    if isinstance(x, np.ndarray) and x.ndim == 2:
        cells = cells_of(x, "x")
        names = cells.columns or [f"var {j + 1}" for j in range(x.shape[1])]
        return [
            Variable(Numeric(column), name)
            for column, name in zip(cells.values.T, names, strict=True)
        ]
    if not isinstance(x, pd.Series | pd.DataFrame) and hasattr(x, "x") and hasattr(x, "y"):
        x = {"x": x.x, "y": x.y}
    table = as_table(x)
    if table is None:
        return None
    return [Variable(vector_of(table[name], name), name) for name in table.names]


def formula_variables(formula: str, data: object, subset: object) -> tuple[list[Variable], bool]:
    """A formula's variables, and whether the first is a response.

    Missing values stay, so that a colour for each row of the data still lines up.
    """
    source = Variables(data, Scope())
    terms = terms_for(parse_formula(formula), source)
    used = sorted({0}.union(*terms.terms) if terms.has_response else set().union(*terms.terms))
    names = [terms.variable_names[v] for v in used]
    values = [
        one_column(as_variable(evaluate(terms.variables[v], source), name), name)
        for v, name in zip(used, names, strict=True)
    ]
    if not values:
        raise RlikeError(f"{formula!r} has no variable to plot")
    n_rows = common_length(values, names, source)
    variables = [Variable(*pair, source=source) for pair in zip(values, names, strict=True)]
    if subset is not None:
        first_alone = expand(Tilde(terms.variables[used[0]], Literal(1.0, "double")))
        rows = build_frame(first_alone, source, RowArguments(subset), "na.omit").source_rows
        variables = [v._replace(value=v.value.take(rows), subset=(rows, n_rows)) for v in variables]
    return variables, terms.has_response


def refuse_data(data: object, subset: object, example: str) -> None:
    """Stop if these were given without a formula."""
    if data is not None or subset is not None:
        raise RlikeError(f"'data' and 'subset' go with a formula, such as \"{example}\"")


def _against_index(y: Variable) -> tuple[Variable, Variable]:
    return Variable(Numeric(np.arange(1.0, len(y.value) + 1)), "Index", is_index=True), y


def xy_pairs(
    x: object, y: object, data: object = None, subset: object = None
) -> list[tuple[Variable, Variable]]:
    """R's `xy.coords`. There is one pair, unless a formula has several predictors."""
    if isinstance(x, str):
        if y is not None and data is not None:
            raise RlikeError("the data was given twice, as the second argument and as 'data'")
        variables, has_response = formula_variables(x, y if data is None else data, subset)
        variables = [variable.as_coordinate() for variable in variables]
        if len(variables) == 1:
            return [_against_index(variables[0])]
        if has_response:
            return [(predictor, variables[0]) for predictor in variables[1:]]
        if len(variables) != 2:
            raise RlikeError(f"{x!r} has no response: write y ~ x, or use pairs()")
        return [(variables[0], variables[1])]
    refuse_data(data, subset, "y ~ x")
    if y is None:
        columns = columns_of(x) or [read(x, "x")]
        pair = (columns[0], columns[1]) if len(columns) > 1 else _against_index(columns[0])
    else:
        pair = read(x, "x"), read(y, "y")
        _warn_if_shuffled(x, y)
    if len(pair[0].value) != len(pair[1].value):
        lengths = " and ".join(str(len(variable.value)) for variable in pair)
        raise RlikeError(f"'x' and 'y' lengths differ: {lengths}")
    return [(pair[0].as_coordinate(), pair[1].as_coordinate())]


def xy_pair(
    x: object, y: object, data: object = None, subset: object = None
) -> tuple[Variable, Variable]:
    """As `xy_pairs`, where there is room for only one."""
    pair, *others = xy_pairs(x, y, data, subset)
    if others:
        raise RlikeError("cannot handle more than one 'x' coordinate")
    return pair


def _warn_if_shuffled(x: object, y: object) -> None:
    if not (isinstance(x, pd.Series) and isinstance(y, pd.Series) and len(x) == len(y)):
        return
    if pairs_by_label() and not x.index.equals(y.index) and x.index.isin(y.index).all():
        warn(
            "'x' and 'y' have the same labels in different orders, and are paired by position;"
            " pass .to_numpy() if that is meant"
        )
