"""Reading what is to be plotted: vectors, frames and formulas, and what to call them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.arrays import Floats, Ints
from rlike.errors import RlikeError, warn
from rlike.formulas.columns import is_vector_like, to_python, to_vector
from rlike.formulas.frame import RowArguments, as_variable, build_frame, common_length, terms_for
from rlike.formulas.language.coerce import as_factor
from rlike.formulas.language.evaluate import evaluate
from rlike.formulas.language.parse import parse
from rlike.formulas.language.tree import Literal, Tilde
from rlike.formulas.language.values import Coded, Matrix, Numeric, Text, Time, Vector
from rlike.formulas.scope import Scope
from rlike.formulas.tables import as_table
from rlike.formulas.terms import expand, parse_formula
from rlike.formulas.variables import Variables
from rlike.graphics.scene import Scale
from rlike.graphics.style import Setting, Style, is_colour, style
from rlike.graphics.ticks import Limits
from rlike.rtext.numbers import as_character


@dataclass(frozen=True, eq=False)
class Coordinates:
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

    def on_axis(self, axis: str, log: str) -> "Variable":
        """This variable, less what cannot be shown if `log` names its axis."""
        if axis not in log:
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
        self, col: Setting, pch: Setting, lty: Setting, lwd: Setting, cex: Setting, bg: Setting
    ) -> Style:
        """The style of its points, less what a subset left out of a setting for each row."""
        col, bg = (self._looked_up(each, is_colour) for each in (col, bg))
        pch, cex = (self._looked_up(each, lambda text: len(text) < 2) for each in (pch, cex))
        look = style(col, pch, lty, lwd, cex, bg)
        if self.subset is None:
            return look
        rows, n_rows = self.subset
        fields = {name: getattr(look, name) for name in ("col", "bg", "pch", "cex")}
        return look._replace(**{k: v[rows] for k, v in fields.items() if len(v) == n_rows})

    @property
    def numbers(self) -> Floats:
        """Where each entry is drawn. A factor counts its levels from 1."""
        if isinstance(self.value, Coded):
            return np.where(self.value.codes < 0, np.nan, self.value.codes + 1.0)
        return self.value.values

    def scale(self, limits: Any, label: str | None, argument: str) -> Scale:
        """An axis for this variable, with the user's limits and label if there are any."""
        is_date = isinstance(self.value, Time) and not self.value.is_duration
        limits = limits_or(limits, self.numbers, argument)
        if self.log and min(limits) <= 0:
            raise RlikeError(f"Logarithmic axis must have positive limits: see '{argument}'")
        return Scale(
            limits,
            self.name if label is None else str(label),
            "dates" if is_date and getattr(self.value, "unit", None) == "days" else None,
            log=self.log,
        )


def finite_range(values: Floats) -> Limits | None:
    """The smallest and largest of the finite values, if there is one."""
    low, high = values.min(initial=np.inf), values.max(initial=-np.inf)
    if np.isfinite([low, high]).all():
        return float(low), float(high)
    finite = values[np.isfinite(values)]
    return finite_range(finite) if len(finite) else None


def limits_or(given: Any, values: Floats | Sequence[float], argument: str) -> Limits:
    """The user's `xlim` or `ylim`, or else the range of the values."""
    if given is None:
        limits = finite_range(np.asarray(values))
    else:
        ends = numbers_of(given, argument)
        if len(ends) != 2:
            raise RlikeError(f"invalid '{argument}' value: it takes two numbers, not {len(ends)}")
        limits = (ends[0], ends[1]) if np.isfinite(ends).all() else None
    if limits is None:
        raise RlikeError(f"need finite '{argument}' values")
    return limits


def label_texts(labels: Iterable[object]) -> list[str]:
    """Labels as R would write them: 2 and not 2.0, and a date without midnight."""
    return [
        as_character(label) if isinstance(label, float) else str(label).removesuffix(" 00:00:00")
        for label in labels
    ]


def name_of(x: object, fallback: str) -> str:
    """The name of the caller's variable, or else of the Series."""
    own_name = getattr(x, "name", None)
    return Scope().name_of(x) or (own_name if isinstance(own_name, str) and own_name else fallback)


def read(x: object, fallback: str) -> Variable:
    """A vector and its name."""
    name = name_of(x, fallback)
    return Variable(_vector(x, name), name)


def numbers_of(x: object, argument: str) -> Floats:
    """The numbers of a vector that cannot be text or a factor."""
    value = _vector(x, argument)
    if isinstance(value, Coded):
        raise RlikeError(f"'{argument}' must be numeric, not {type(value).__name__.lower()}")
    return value.values


def _vector(x: object, name: str) -> Vector:
    if not is_vector_like(x):
        raise RlikeError(f"invalid type ({type(x).__name__}) for '{name}': expected a vector")
    return _plottable(to_vector(x, name), name)


def _plottable(value: Vector, name: str) -> Vector:
    if isinstance(value, Matrix):
        if value.values.shape[1] != 1:
            raise RlikeError(f"'{name}' has {value.values.shape[1]} columns, where one is needed")
        return Numeric(value.values[:, 0])
    return as_factor(value) if isinstance(value, Text) else value


def columns_of(x: object) -> list[Variable] | None:
    """The columns of a frame, a dict, a matrix or `Coordinates`. None for anything else."""
    if isinstance(x, np.ndarray) and x.ndim == 2:
        x = {f"var {j + 1}": column for j, column in enumerate(x.T)}
    elif not isinstance(x, pd.Series | pd.DataFrame) and hasattr(x, "x") and hasattr(x, "y"):
        x = {"x": x.x, "y": x.y}
    table = as_table(x)
    if table is None:
        return None
    return [Variable(_vector(table[name], name), name) for name in table.names]


def formula_variables(formula: str, data: object, subset: object) -> tuple[list[Variable], bool]:
    """A formula's variables, and whether the first is a response.

    Missing values stay, so that a colour for each row of the data still lines up.
    """
    source = Variables(data, Scope())
    terms = terms_for(parse_formula(formula), source)
    used = sorted({0}.union(*terms.terms) if terms.has_response else set().union(*terms.terms))
    names = [terms.variable_names[v] for v in used]
    values = [
        _plottable(as_variable(evaluate(terms.variables[v], source), name), name)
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


def against_index(y: Variable) -> tuple[Variable, Variable]:
    """The variable, and 1 to n to plot it against."""
    return Variable(Numeric(np.arange(1.0, len(y.value) + 1)), "Index"), y


def xy_pairs(
    x: object, y: object, data: object = None, subset: object = None
) -> list[tuple[Variable, Variable]]:
    """R's `xy.coords`. There is one pair, unless a formula has several predictors."""
    if isinstance(x, str):
        if y is not None and data is not None:
            raise RlikeError("the data was given twice, as the second argument and as 'data'")
        variables, has_response = formula_variables(x, y if data is None else data, subset)
        if len(variables) == 1:
            return [against_index(variables[0])]
        if has_response:
            return [(predictor, variables[0]) for predictor in variables[1:]]
        if len(variables) != 2:
            raise RlikeError(f"{x!r} has no response: write y ~ x, or use pairs()")
        return [(variables[0], variables[1])]
    if data is not None or subset is not None:
        raise RlikeError("'data' and 'subset' go with a formula, such as \"y ~ x\"")
    if y is None:
        columns = columns_of(x) or [read(x, "x")]
        pair = (columns[0], columns[1]) if len(columns) > 1 else against_index(columns[0])
    else:
        pair = read(x, "x"), read(y, "y")
        _warn_if_shuffled(x, y)
    if len(pair[0].value) != len(pair[1].value):
        lengths = " and ".join(str(len(variable.value)) for variable in pair)
        raise RlikeError(f"'x' and 'y' lengths differ: {lengths}")
    return [pair]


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
    if not x.index.equals(y.index) and x.index.isin(y.index).all():
        warn(
            "'x' and 'y' have the same labels in different orders, and are paired by position;"
            " pass .to_numpy() if that is meant"
        )
