"""R's conversions between numbers, logicals, text and factors."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlike.arrays import Bools, Floats, Ints
from rlike.errors import RlikeError, warn
from rlike.limits import check_levels
from rlike.printing.numbers import each_as_character
from rlike.syntax.reading import LARGEST_INTEGER, TRUTH, as_number_or_na
from rlike.values.collation import sort_english
from rlike.values.language import Language
from rlike.values.naming import name_tuple, pick_names
from rlike.values.vectors import (
    NA_LEVEL,
    Coded,
    Factor,
    Logical,
    LogicalMatrix,
    Matrix,
    NaLevel,
    Numbers,
    Numeric,
    Record,
    Text,
    Time,
    Value,
    Vector,
)

_Coded = TypeVar("_Coded", bound=Coded)
#: So many values are enough to refuse an identifier at once, however long it is.
_QUICK_LOOK = 1_000_000
_FLAT = (Numeric, Logical, Coded, Time)


def as_vector(value: Value) -> Vector:
    """The value itself, with NULL as an empty vector."""
    if isinstance(value, Record):
        raise RlikeError(
            "'list' object cannot be coerced to a vector: name one column, as in d$x or d[, 1]"
        )
    return Logical(np.empty(0)) if value is None else value


def flatten(value: Value) -> Vector:
    """A matrix as the vector of its columns. Anything else stays as it is."""
    if isinstance(value, _FLAT):
        return value if value.layout is None else value.named(value.names)
    if not isinstance(value, Matrix):
        return as_vector(value)
    cells = value.values.ravel(order="F")
    return Logical(cells) if isinstance(value, LogicalMatrix) else Numeric(cells, value.integer)


def is_whole(value: Value) -> bool:
    """Whether R's arithmetic takes the value for an integer."""
    if isinstance(value, (Numeric, Matrix)):
        return value.integer or isinstance(value, LogicalMatrix)
    return isinstance(value, Logical)


def mode_of(x: Vector) -> str:
    """R's "logical", "integer", "numeric" or "character", for elements that have no class."""
    if isinstance(x, Text | Logical | LogicalMatrix):
        return "character" if isinstance(x, Text) else "logical"
    return "integer" if is_whole(x) else "numeric"


def missing(value: Vector) -> Bools:
    """Which elements are NA."""
    return value.codes < 0 if isinstance(value, Coded) else np.isnan(value.values)


def logical(truth: ArrayLike) -> Logical | LogicalMatrix:
    """Booleans as R's logicals. A matrix of one column is a vector, as it is to a model."""
    values = np.asarray(truth, dtype=float)
    if values.ndim == 2 and values.shape[1] != 1:
        return LogicalMatrix(values)
    return Logical(values.ravel())


def whole_numbers(values: ArrayLike) -> Numeric:
    """An integer vector."""
    return Numeric(np.array(values, dtype=float, ndmin=1), integer=True)


def text(strings: Sequence[str | None]) -> Text:
    """A character vector from Python's strings."""
    return recode(np.arange(len(strings)), strings)


def strings(value: Value) -> list[str | None]:
    """A short vector as Python's strings."""
    if value is None:
        return []
    coded = as_text(value)
    return [coded.levels[code] if code >= 0 else None for code in coded.codes.tolist()]


def labels(value: Value) -> list[str]:
    """A short vector as the names of levels or columns, where R writes NA as "NA"."""
    return [NA_LEVEL if string is None else string for string in strings(value)]


def check_one_kind_of_na(levels: Iterable[str]) -> None:
    """Refuse the text "NA" beside the level that stands for NA, since the two would merge."""
    if len({isinstance(level, NaLevel) for level in levels if level == NA_LEVEL}) > 1:
        raise RlikeError("the text 'NA' and the missing value cannot both be levels in rlike")


def by_level(codes: Ints, results: Iterable[float | None]) -> Floats:
    """Spread one number for each level over the rows."""
    return np.array([*results, math.nan], dtype=float)[codes]


def positions(wanted: Iterable[str | None], among: Sequence[str | None]) -> list[int]:
    """Where each label first occurs, or -1."""
    first = dict(zip(reversed(among), range(len(among) - 1, -1, -1), strict=True))
    return [first.get(label, -1) for label in wanted]


def renumber(codes: Ints, places: Iterable[int], na_place: int = -1) -> Ints:
    """The codes after each level has moved to its new place. By default NA stays NA."""
    return np.array([*places, na_place], dtype=np.intp)[codes]


def codes_among(value: Coded, levels: Sequence[str]) -> Ints:
    """Each row's position among other levels, or -1."""
    return renumber(value.codes, positions(value.levels, levels))


def recode(codes: Ints, names: Sequence[str | None]) -> Text:
    """Text from labels that may repeat or be NA."""
    distinct = [name for name in dict.fromkeys(names) if name is not None]
    if len(distinct) < len(names):
        codes = renumber(codes, positions(names, distinct))
    return Text(codes, distinct)


def as_numbers(value: Value) -> Floats:
    """R's `as.numeric`, which gives a factor's codes and reads text."""
    vector = flatten(value)
    if isinstance(vector, Numbers):
        return vector.values
    if isinstance(vector, Factor):
        return np.where(vector.codes < 0, np.nan, vector.codes + 1.0)
    used = drop_unused_levels(vector)
    numbers = [as_number_or_na(level.strip()) for level in used.levels]
    if None in numbers:
        warn(f"NAs introduced by coercion: {used.levels[numbers.index(None)]!r} is not a number")
    return by_level(used.codes, numbers)


def as_logical(value: Value) -> Floats:
    """R's `as.logical`, as 0, 1 and NaN."""
    vector = flatten(value)
    if isinstance(vector, Coded):
        return by_level(vector.codes, [TRUTH.get(level, math.nan) for level in vector.levels])
    return vector.values if isinstance(vector, Logical) else np.sign(np.abs(vector.values))


def as_characters(value: Value) -> Text:
    """`as_text` for text's own sake: of any number of values, and of a formula its parts."""
    code = language_of(value)
    return as_text(value, is_limited=False) if code is None else text(code.r_words())


def language_of(value: Value) -> Language | None:
    """The R code that a value stands for, as a formula and its terms do."""
    if isinstance(value, Text) and len(value) == 1 and value.codes[0] >= 0:
        found: object = value.levels[value.codes[0]]
    else:
        found = getattr(getattr(value, "__dict__", {}).get("source"), "_language", None)
    return found if isinstance(found, Language) else None


def as_text(value: Value, *, is_limited: bool = True) -> Text:
    """R's `as.character`. The levels that numbers get are in increasing order."""
    vector = flatten(value)
    if isinstance(vector, Factor) and vector.has_na_level:
        return recode(vector.codes, vector.texts)
    if isinstance(vector, Coded):
        return Text(vector.codes, vector.levels)
    if is_limited and len(vector) > _QUICK_LOOK:
        check_levels(len(pd.unique(vector.values[:_QUICK_LOOK])))
    exact = vector.exact if isinstance(vector, Numeric) else None
    found, distinct = pd.factorize(vector.values if exact is None else exact)
    if is_limited:
        check_levels(len(distinct))
    order = distinct.argsort()
    distinct, codes = distinct[order], renumber(found, order.argsort().tolist())
    if isinstance(vector, Time) and not vector.is_duration:
        names = format_times(distinct, vector.unit)
    elif isinstance(vector, Logical):
        names = ["TRUE" if x else "FALSE" for x in distinct]
    elif exact is not None:
        names = [str(x) for x in distinct.tolist()]
    elif is_whole(vector) or _are_codes_with_gaps(codes, distinct):
        names = [f"{x + 0.0:.0f}" for x in distinct.tolist()]
    else:
        names = each_as_character(distinct)
    return recode(codes, names)


def format_times(values: Floats, unit: str) -> list[str]:
    """R's `as.character` of dates, or of times in UTC to the microsecond."""
    if unit == "days":
        days = np.floor(values).astype("int64").astype("M8[D]")
        return [str(day) for day in np.datetime_as_string(days)]
    stamps = np.datetime_as_string(np.rint(values * 1e6).astype("int64").astype("M8[us]"))
    trimmed = (str(stamp).rstrip("0").rstrip(".") for stamp in stamps)
    return [stamp.removesuffix("T00:00:00").replace("T", " ") for stamp in trimmed]


def _are_codes_with_gaps(codes: Ints, distinct: Floats) -> bool:
    """pandas stores integers as floats once one is missing, where R keeps them integers."""
    are_whole = all(x.is_integer() and abs(x) <= LARGEST_INTEGER for x in distinct.tolist())
    return are_whole and bool(codes.min(initial=0) < 0)


def as_factor(value: Value) -> Factor:
    """R's `as.factor`. Text sorts in English order, and a factor is returned as it is."""
    if isinstance(value, Factor):
        return value
    if not isinstance(value, Text):
        labelled = as_text(value)
        return Factor(labelled.codes, labelled.levels)
    used = _used_levels(value)
    check_levels(len(used))
    levels = sort_english(value.levels[code] for code in used.tolist())
    return Factor(codes_among(value, levels), levels)


def _used_levels(value: Coded) -> Ints:
    seen = np.zeros(len(value.levels) + 1, dtype=bool)
    seen[value.codes] = True
    return seen[:-1].nonzero()[0]


def drop_unused_levels(factor: _Coded) -> _Coded:
    """The factor with only the levels that occur, or the same object if they all do."""
    used = _used_levels(factor)
    if len(used) == len(factor.levels):
        return factor
    renumbered = np.full(len(factor.levels) + 1, -1)
    renumbered[used] = np.arange(len(used))
    return factor.with_levels(renumbered[factor.codes], [factor.levels[k] for k in used.tolist()])


def without_contrasts(value: Vector) -> Vector:
    """The value without the contrasts of `C()`, which some of R's functions drop."""
    if not isinstance(value, Factor):
        return value
    return value.with_levels(value.codes, value.levels).named(value.names)


def bare(value: Vector) -> Vector:
    """A factor's codes or a date's number, which is all that R keeps without the class."""
    if isinstance(value, Factor | Time):
        return Numeric(as_numbers(value), isinstance(value, Factor)).named(value.names)
    return value


def unfactored(value: Vector) -> Vector:
    """A factor as its labels. Anything else stays as it is."""
    return as_text(value) if isinstance(value, Factor) else value


def bare_cells(value: Value) -> Vector:
    """The elements as a matrix can hold them: a factor's labels or a date's number, unnamed."""
    return bare(unfactored(flatten(value))).named(None)


def as_matrix(value: Value) -> Matrix:
    """R's `as.matrix`, for numbers only."""
    if isinstance(value, Matrix):
        return value
    if isinstance(value, Record):
        columns, rows, names = value.fields(), value.given_row_names(), tuple(value.names)
    else:
        vector = as_vector(value)
        # A date counts only alone: in a data frame, R would make text of it.
        columns, rows, names = (
            [bare(vector) if isinstance(vector, Time) else value],
            vector.names,
            None,
        )
        if vector.layout and len(vector.layout.dim) == 2:
            rows, names = vector.layout.dimnames[0], name_tuple(vector.layout.dimnames[1])
    numbers = [column.values for column in columns if isinstance(column, Numeric | Logical)]
    if not numbers or len(numbers) < len(columns) or len(set(map(len, numbers))) > 1:
        raise RlikeError("'x' must be numeric: a matrix needs numeric columns of one length")
    matrix = Matrix(np.array(numbers).T, names)
    matrix.row_names, matrix.integer = rows, all(map(is_whole, columns))
    return matrix


def recycle(value: Vector, length: int) -> Vector:
    """The vector repeated or cut to this length."""
    if len(value) == length:
        return value
    if not len(value):
        return pick(value, np.full(length, -1))
    return value.take(np.arange(length) % len(value))


def pick(value: Vector, rows: Ints) -> Vector:
    """The elements or rows at these positions, with NA for -1."""
    absent = rows < 0
    if not np.count_nonzero(absent):
        return value.take(rows)
    names = pick_names(value.names, rows)
    if isinstance(value, Coded):
        return value.with_codes(np.append(value.codes, -1)[rows]).named(names)
    cells = np.full((len(rows), *value.values.shape[1:]), np.nan)
    cells[~absent] = value.values[rows[~absent]]
    picked = value.with_values(cells).named(names)
    if isinstance(value, Numeric) and isinstance(picked, Numeric) and value.exact is not None:
        picked.exact = np.array([*value.exact.tolist(), None], dtype=object)[rows]
    return picked
