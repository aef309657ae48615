"""The samples that a classical test is given: vectors, a list of them, or a formula on data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from rlike.arrays import Floats, Ints
from rlike.base.factors import interaction
from rlike.base.groups import rows_by_level
from rlike.base.registry import on_values
from rlike.caller.scope import Scope
from rlike.errors import RlikeError, warn
from rlike.formulas.frame import ModelFrame, RowArguments
from rlike.formulas.terms import parse_formula
from rlike.formulas.variables import Variables
from rlike.models.formula_data import formula_frame
from rlike.numerics.threads import inner
from rlike.printing.numbers import deparse_number
from rlike.printing.options import pairs_by_label
from rlike.syntax.tree import Call
from rlike.values.coerce import as_factor, as_numbers, drop_unused_levels, flatten
from rlike.values.from_python import is_vector_like, to_vector
from rlike.values.vectors import Factor, Logical, Matrix, Numeric, Vector

Env: TypeAlias = Mapping[str, object] | None


class RowChoice(NamedTuple):
    """The arguments that go with a formula."""

    data: object = None
    subset: object = None
    na_action: object = None
    env: Env = None

    def frame(self, formula: str, second: object = None) -> ModelFrame:
        """The formula's variables. As in R, the test's `second` argument may be the data."""
        if second is not None and self.data is not None:
            raise RlikeError("a formula takes its variables from 'data', and no second sample")
        source = Variables(self.data if second is None else second, Scope(self.env))
        parsed = parse_formula(formula)
        if isinstance(parsed.left, Call) and parsed.left.function == "Pair":
            parsed = parsed._replace(left=parsed.left._replace(function="cbind"))
        return formula_frame(parsed, source, RowArguments(self.subset), self.na_action)

    def refuse(self) -> None:
        """For a test of vectors, where R would ignore these arguments."""
        if self.subset is not None or self.na_action is not None:
            raise RlikeError("'subset' and 'na_action' apply to a formula, and not to vectors")
        if self.data is not None:
            warn("'data' applies to a formula, and has no effect on a test of vectors")


class Samples(NamedTuple):
    """One sample or two, with no missing values."""

    x: Floats
    y: Floats | None
    name: str
    paired: bool = False
    #: The levels that a formula split the response by.
    levels: Sequence[str] | None = None


class Groups(NamedTuple):
    """A response with no missing values, in groups that are not empty."""

    y: Floats
    codes: Ints
    levels: Sequence[str]
    name: str

    @classmethod
    def of(cls, y: Floats, by: Vector, name: str) -> "Groups":
        factor = as_factor(flatten(by))
        if not (known := (factor.codes >= 0) & ~np.isnan(y)).all():
            y, factor = y[known], factor.take(np.flatnonzero(known))
        factor = drop_unused_levels(factor)
        return cls(y, factor.codes, factor.levels, name)

    @classmethod
    def of_frame(cls, frame: ModelFrame, name: str) -> "Groups":
        """The response in each combination of the other variables."""
        response, *others = frame.values
        by = (
            others[0] if len(others) == 1 else as_factor(on_values(interaction)(*others, drop=True))
        )
        if isinstance(response, Matrix) and response.values.shape[1] > 1:
            raise RlikeError("the response must be one column of numbers")
        return cls.of(as_sample(response, frame.terms.variable_names[0]), by, name)

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.codes)

    def split(self) -> list[Floats]:
        """The values of each group, in their order."""
        return [self.y[rows] for rows in rows_by_level(Factor(self.codes, self.levels))]

    def distances(self, center: Callable[[Floats], float]) -> Floats:
        """How far each value is from the center of its group."""
        centers = np.array([center(part) for part in self.split()], dtype=float).ravel()
        distances: Floats = np.abs(self.y - centers[self.codes])
        return distances

    def moments(self) -> tuple[Ints, Floats, Floats]:
        """Each group's size, mean, and sum of squares about that mean."""
        sizes, shifted = self.sizes, self.y - self.y[0]
        means = np.bincount(self.codes, shifted) / sizes
        shifted -= means[self.codes]
        return sizes, means + self.y[0], np.bincount(self.codes, shifted**2).astype(float)


def name_of(argument: object, otherwise: str) -> str:
    """An argument of the user's call as the `data:` line shows it."""
    if isinstance(argument, int | float):
        otherwise = deparse_number(argument)
    return Scope().name_of(argument) or otherwise


def read_vector(x: object, argument: str) -> Vector:
    """A vector of any kind. A matrix is read down its columns."""
    if not is_vector_like(x):
        raise RlikeError(f"'{argument}' must be a vector, not a {type(x).__name__}{_hint(x)}")
    return flatten(to_vector(x, argument, copy=False))


def as_sample(vector: Vector, argument: str) -> Floats:
    """The numbers of a vector, with NaN for NA."""
    if not isinstance(vector, Numeric | Logical | Matrix):
        raise RlikeError(
            f"'{argument}' must be a numeric vector, not {type(vector).__name__.lower()}"
        )
    return vector.values.ravel()


def read_sample(x: object, argument: str) -> Floats:
    """The numbers of an argument, with NaN for NA."""
    return as_sample(read_vector(x, argument), argument)


def numeric_sample(x: object, argument: str = "x") -> Floats:
    """The same for a function that refuses logicals."""
    is_frame = hasattr(type(x), "columns") and not isinstance(x, np.ndarray)
    vector = read_vector(x, argument) if is_vector_like(x) and not is_frame else None
    if not isinstance(vector, Numeric | Matrix):
        raise RlikeError(
            f"is.numeric(x) is not TRUE: argument '{argument}' must be numeric{_hint(x)}"
        )
    return vector.values.ravel()


def _hint(x: object) -> str:
    return ": pass resid(fit) for a fit's residuals" * hasattr(x, "residuals")


def present(x: Floats) -> Floats:
    """The values that are not missing."""
    missing = np.isnan(x)
    return x[~missing] if missing.any() else x


def read_pair(x: object, y: object, first: str = "x", second: str = "y") -> tuple[Vector, Vector]:
    """Two vectors that pair by position, unless their labels show that to be a mistake."""
    left, right = read_vector(x, first), read_vector(y, second)
    both = f"'{first}' and '{second}'"
    if len(left) != len(right):
        raise RlikeError(f"{both} must have the same length, not {len(left)} and {len(right)}")
    is_labelled = pairs_by_label() and isinstance(x, pd.Series) and isinstance(y, pd.Series)
    labels: list[Any] = [getattr(z, "index", None) for z in (x, y)]
    if is_labelled and not labels[0].equals(labels[1]) and labels[0].isin(labels[1]).all():
        raise RlikeError(
            f"{both} have the same row labels in another order. To pair them by position, as R"
            " does, pass .to_numpy(); to pair them by label, use .reindex() first"
        )
    return left, right


def complete_pairs(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The pairs in which neither value is missing."""
    missing = np.isnan(x) | np.isnan(y)
    return (x[~missing], y[~missing]) if missing.any() else (x, y)


def read_samples(x: object, y: object, rows: RowChoice, paired: bool = False) -> Samples:
    """The samples of `x` and `y`, or of `y ~ group`, `y ~ 1` or `Pair(x, y) ~ 1`."""
    if isinstance(x, str):
        if paired:
            raise RlikeError("cannot use 'paired' in formula method: write \"Pair(x, y) ~ 1\"")
        return _of_formula(rows.frame(x, y))
    rows.refuse()
    if y is None:
        if paired:
            raise RlikeError("'y' is missing for paired test")
        return Samples(present(read_sample(x, "x")), None, name_of(x, "x"))
    name = f"{name_of(x, 'x')} and {name_of(y, 'y')}"
    if not paired:
        return Samples(present(read_sample(x, "x")), present(read_sample(y, "y")), name)
    left, right = read_pair(x, y)
    return Samples(*complete_pairs(as_sample(left, "x"), as_sample(right, "y")), name, paired=True)


def _of_formula(frame: ModelFrame) -> Samples:
    names = frame.terms.variable_names
    if not frame.terms.has_response or len(names) > 2:
        raise RlikeError('\'formula\' missing or incorrect: write "y ~ group" or "y ~ 1"')
    response = frame.values[0]
    if len(names) == 1 and isinstance(response, Matrix) and response.values.shape[1] == 2:
        x, y = response.values.T
        return Samples(x, y, names[0].replace("cbind", "Pair", 1), paired=True)
    if len(names) == 1:
        return Samples(as_sample(response, names[0]), None, names[0])
    groups = Groups.of_frame(frame, " by ".join(names))
    if len(groups.levels) != 2:
        raise RlikeError(
            f"grouping factor must have exactly 2 levels, and '{names[1]}' has {len(groups.levels)}"
        )
    x, y = groups.split()
    return Samples(x, y, groups.name, levels=groups.levels)


def read_groups(x: object, g: object, rows: RowChoice, *, by_rank: bool = False) -> Groups:
    """Two or more groups, from `x` and `g`, a list of samples, or `y ~ group`."""

    def response(y: Vector) -> Vector:
        return Numeric(as_numbers(y)) if by_rank and isinstance(y, Factor) and y.ordered else y

    if isinstance(x, str):
        frame = rows.frame(x, g)
        if not frame.terms.has_response or len(frame.values) != 2:
            raise RlikeError(
                "'formula' should be of the form response ~ group."
                ' For several factors, write "y ~ interaction(a, b)"'
            )
        frame = replace(frame, values=[response(frame.values[0]), frame.values[1]])
        groups = Groups.of_frame(frame, " by ".join(frame.terms.variable_names))
    else:
        rows.refuse()
        groups = _of_vectors(x, g, response)
    if len(groups.levels) < 2:
        raise RlikeError("all observations are in the same group")
    return groups


def _of_vectors(x: Any, g: object, response: Callable[[Vector], Vector]) -> Groups:
    parts = [x[key] for key in x] if isinstance(x, Mapping | pd.DataFrame) else x
    if not (isinstance(parts, list | tuple) and parts and pd.api.types.is_list_like(parts[0])):
        if g is None:
            raise RlikeError('argument "g" is missing: pass the groups, or a list of samples')
        values, by = read_pair(x, g, "x", "g")
        name = f"{name_of(x, 'x')} and {name_of(g, 'g')}"
        return Groups.of(as_sample(response(values), "x"), by, name)
    if g is not None:
        warn("'x' is a list, so ignoring argument 'g'")
    samples = [present(read_sample(part, "x")) for part in parts]
    if not all(map(len, samples)):
        raise RlikeError("all groups must contain data")
    codes = np.repeat(np.arange(len(samples)), list(map(len, samples)))
    by = Factor(codes, [str(k + 1) for k in range(len(samples))])
    return Groups.of(np.concatenate(samples), by, name_of(x, "x"))


def mean_and_squares(x: Floats) -> tuple[float, float]:
    """The mean, and the sum of squares about it. Use inside `quiet()`."""
    centred = x - (rough := x.sum() / len(x))
    rest = centred.sum() / len(x)
    return float(rough + rest), max(float(inner(centred, centred) - len(x) * rest * rest), 0.0)
