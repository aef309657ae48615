"""R's operators, for every pairing of types."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from rlike.arrays import Bools, Floats
from rlike.errors import RlikeError, warn
from rlike.limits import check_length, check_levels
from rlike.values import coerce
from rlike.values.arithmetic import ARITHMETIC, conform, shaped_like, truth_like
from rlike.values.collation import sort_english
from rlike.values.dates import SECONDS, as_time
from rlike.values.layouts import dressed, is_matrix
from rlike.values.overflow import stays_integer
from rlike.values.records import Frame
from rlike.values.vectors import (
    Coded,
    Factor,
    Logical,
    Matrix,
    Numbers,
    Numeric,
    Record,
    Text,
    Time,
    Value,
    Vector,
)

_COMPARISONS: dict[str, Callable[[Floats, Floats], Bools]] = {
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}
#: What R allows for rounding when it counts the steps in a sequence.
_RANGE_FUZZ = float(np.finfo(np.float32).eps)


def operate(operator: str, *operands: Value) -> Value:
    """Any operator on any values. Arithmetic on a data frame gives a data frame."""
    has_frame = isinstance(operands[0], Frame) or isinstance(operands[-1], Frame)
    if has_frame and operator not in (":", "%in%", "%*%"):
        return _by_column(operator, operands)
    return binary(operator, *operands) if len(operands) == 2 else unary(operator, *operands)


def _by_column(operator: str, operands: Sequence[Value]) -> Value:
    frames = [operand for operand in operands if isinstance(operand, Frame)]
    first = frames[0]
    if (first.height, len(first.names)) != (frames[-1].height, len(frames[-1].names)):
        raise RlikeError(f"‘{operator}’ only defined for equally-sized data frames")
    sides = zip(*(first.spread(operand) for operand in operands), strict=True)
    result = first.plain().with_columns([operate(operator, *side) for side in sides])
    if operator in ARITHMETIC:
        return result
    return truth_like((matrix := coerce.as_matrix(result)).values, matrix)


def unary(operator: str, operand: Value) -> Vector:
    """`-x`, `+x` or `!x`."""
    x = coerce.as_vector(operand)
    if isinstance(x, Factor):
        return _not_meaningful(operator, x)
    if isinstance(x, Text) or (isinstance(x, Time) and not x.is_duration):
        raise RlikeError(f"invalid argument to unary operator: '{operator}' needs numbers")
    if operator == "!":
        return truth_like(1 - _truth(x), x)
    values = -x.values if operator == "-" else x.values
    if isinstance(x, Time):
        return x.with_values(values).named(x.names)
    return shaped_like(values, x, integer=coerce.is_whole(x))


def binary(operator: str, left: Value, right: Value) -> Vector:
    """`left operator right`."""
    x, y = as_operand(left), as_operand(right)
    if (isinstance(x, Time) or isinstance(y, Time)) and operator not in ("%in%", "%*%"):
        if any(isinstance(v, Factor) or len(coerce.flatten(v)) != len(v) for v in (x, y)):
            raise RlikeError(f"Incompatible methods for '{operator}': a date needs a plain vector")
        x, y = coerce.flatten(x), coerce.flatten(y)
    if operator in ARITHMETIC:
        return _arithmetic(operator, x, y)
    if operator in _COMPARISONS:
        return _comparison(operator, x, y)
    if operator in ("&", "|", "&&", "||"):
        return _logic(operator, x, y)
    if operator == ":":
        if isinstance(x, Factor) and isinstance(y, Factor):
            return cross(x, y, ":", first_is_slowest=True)
        return steps_of_one(_first_number(x), _first_number(y))
    if operator == "%in%":
        return _contained(coerce.flatten(x), coerce.flatten(y))
    if operator == "%*%":
        return _matrix_product(x, y)
    raise RlikeError(f'could not find function "{operator}"')


def as_operand(value: Value) -> Vector:
    """A vector, or a data frame as the matrix that arithmetic takes it for."""
    return coerce.as_matrix(value) if isinstance(value, Record) else coerce.as_vector(value)


def _not_meaningful(operator: str, *operands: Vector) -> Logical:
    if any(isinstance(x, Factor) and x.ordered for x in operands):
        warn(f"'{operator}' is not meaningful for ordered factors")
    else:
        warn(f"‘{operator}’ not meaningful for factors")
    return Logical(np.full(max(len(coerce.flatten(x)) for x in operands), np.nan))


def _arithmetic(operator: str, x: Vector, y: Vector) -> Vector:
    if isinstance(x, Factor) or isinstance(y, Factor):
        return _not_meaningful(operator, x, y)
    if isinstance(x, Text) or isinstance(y, Text):
        raise RlikeError(f"non-numeric argument to binary operator: '{operator}' was given text")
    if isinstance(x, Time) or isinstance(y, Time):
        return dressed(_time_arithmetic(operator, x, y), x, y)
    values = ARITHMETIC[operator](*conform(x.values, y.values))
    integer = operator not in ("/", "^") and coerce.is_whole(x) and coerce.is_whole(y)
    if integer and operator == "%/%":
        values[np.isinf(values)] = np.nan
    integer = integer and stays_integer(values, x.values, y.values)
    return shaped_like(values, x, y, integer=integer)


def _time_arithmetic(operator: str, x: Vector, y: Vector) -> Vector:
    times = [v for v in (x, y) if isinstance(v, Time)]
    moments = [time for time in times if not time.is_duration]
    model = (moments or times)[0]
    if len(moments) != 1 and times[0].unit != times[-1].unit:
        model = Time(model.values, "seconds", model.is_duration)
    if len(moments) == 2:
        is_defined = operator == "-"
    elif moments:
        is_defined = operator == "+" or (operator == "-" and model is x)
    else:
        is_defined = operator in ("+", "-") or (operator == "*" and len(times) == 1)
        is_defined |= operator == "/" and isinstance(x, Time)
    if not is_defined:
        kind = "difftime" if not moments else "Date" if model.unit == "days" else "POSIXt"
        raise RlikeError(
            f'{operator} not defined for "{kind}" objects; as.numeric() gives their {model.unit}'
        )
    a, b = (as_time(v, model.unit) for v in (x, y))
    if len(moments) == 1 and len(times) == 2 and model.unit == "days":
        a, b = np.rint(a), np.rint(b)
    values = ARITHMETIC[operator](*conform(a, b))
    if len(moments) == 2:
        return Time(values, "days", True) if model.unit == "days" else duration(values)
    return Numeric(values) if operator == "/" and len(times) == 2 else model.with_values(values)


def duration(seconds: Floats) -> Time:
    """A difftime in the largest unit, up to days, that the shortest of them fills."""
    shortest = np.fmin.reduce(np.abs(seconds), initial=np.inf)
    filled = (u for u in ("days", "hours", "mins") if SECONDS[u] <= shortest < np.inf)
    unit = next(filled, "seconds")
    return Time(seconds / SECONDS[unit], unit, is_duration=True)


def _comparison(operator: str, x: Vector, y: Vector) -> Vector:
    a, b = conform(*_comparable(operator, x, y))
    truth = _COMPARISONS[operator](a, b).astype(float)
    if np.count_nonzero(unknown := np.isnan(np.minimum(a, b))):
        truth[unknown] = np.nan
    if isinstance(x, Factor) or isinstance(y, Factor):
        return Logical(truth.ravel("F"))
    return truth_like(truth, x, y)


def _comparable(operator: str, x: Vector, y: Vector) -> tuple[Floats, Floats]:
    """Numbers that compare as the two vectors do."""
    for time in (x, y):
        if isinstance(time, Time) and not time.is_duration:
            return as_time(x, time.unit), as_time(y, time.unit)
    if isinstance(x, Numbers) and isinstance(y, Numbers):
        return x.values, as_time(y, x.unit) if isinstance(x, Time) else y.values
    factors = [v for v in (x, y) if isinstance(v, Factor)]
    is_equality = operator in ("==", "!=")
    if not is_equality and not all(factor.ordered for factor in factors):
        unknown = _not_meaningful(operator, x, y).values
        return unknown, unknown
    arrange = sorted if is_equality else list
    if len(factors) == 2 and arrange(factors[0].levels) != arrange(factors[1].levels):
        raise RlikeError("level sets of factors are different")
    a, b = _compared_text(x), _compared_text(y)
    if is_equality:
        # Labels that only one side has can equal nothing, so the shorter list is enough.
        order, unlisted = min(a.levels, b.levels, key=len), -1.0
    else:
        ordered = a if factors and factors[0] is x else b
        order = ordered.levels if factors else sort_english({*a.levels, *b.levels})
        unlisted = np.nan
    return _ranks(a, order, unlisted), _ranks(b, order, unlisted)


def _compared_text(value: Vector) -> Text:
    """The level that stands for NA is not missing here, and equals only itself."""
    if isinstance(value, Factor) and value.has_na_level:
        return Text(value.codes, ["\0" if text is None else text for text in value.texts])
    return coerce.as_text(value)


def _ranks(value: Coded, order: Sequence[str], unlisted: float) -> Floats:
    places = coerce.positions(value.levels, order)
    return coerce.by_level(value.codes, [unlisted if place < 0 else place for place in places])


def _truth(x: Numbers) -> Floats:
    return x.values if isinstance(x, Logical) else np.sign(np.abs(x.values))


def _logic(operator: str, x: Vector, y: Vector) -> Vector:
    if isinstance(x, Factor) or isinstance(y, Factor):
        return _not_meaningful(operator, x, y)
    if isinstance(x, Text | Time) or isinstance(y, Text | Time):
        raise RlikeError("operations are possible only for numeric, logical or complex types")
    for length in (len(x), len(y)):
        if len(operator) == 2 and length != 1:
            raise RlikeError(
                f"'length = {length}' in coercion to 'logical(1)'; "
                f"use {operator[0]} to work row by row"
            )
    a, b = conform(_truth(x), _truth(y))
    combine, decisive = (np.minimum, 0.0) if operator[0] == "&" else (np.maximum, 1.0)
    truth = combine(a, b)
    if np.count_nonzero(np.isnan(truth)):
        # One FALSE settles `&` and one TRUE settles `|`, even beside NA.
        truth[(a == decisive) | (b == decisive)] = decisive
    return truth_like(truth, x, y)


def _first_number(value: Vector) -> float:
    numbers = coerce.as_numbers(value)
    if not len(numbers):
        raise RlikeError("argument of length 0 beside ':'")
    if len(numbers) > 1:
        warn(f"numerical expression has {len(numbers)} elements: only the first used")
    return float(numbers[0])


def steps_of_one(start: float, stop: float) -> Numeric:
    """`start:stop`."""
    distance = abs(stop - start)
    if np.isnan(distance):
        raise RlikeError("NA/NaN argument beside ':'")
    check_length(distance + 1, f"{start:g}:{stop:g}")
    steps = np.arange(int(distance + 1 + _RANGE_FUZZ), dtype=float)
    return Numeric(start + steps if stop >= start else start - steps, start == int(start))


def cross(
    first: Factor, second: Factor, separator: str, *, first_is_slowest: bool, drop: bool = False
) -> Factor:
    """The factor that has a level for every pair of levels, or with `drop` for those that occur."""
    if len(first) != len(second):
        raise RlikeError(f"unequal factor lengths: {len(first)} and {len(second)}")
    slow, fast = (first, second) if first_is_slowest else (second, first)
    count = len(fast.levels)
    codes = slow.codes.astype(np.intp) * count + fast.codes
    codes[(slow.codes < 0) | (fast.codes < 0)] = -1
    used = np.unique(codes[codes >= 0]) if drop else None
    check_levels(len(slow.levels) * count if used is None else len(used))
    if used is not None:
        codes = np.where(codes < 0, -1, used.searchsorted(codes))
    wanted = range(len(slow.levels) * count) if used is None else used.tolist()
    pairs = ((slow.levels[k // count], fast.levels[k % count]) for k in wanted)
    step = 1 if first_is_slowest else -1
    labelled = coerce.recode(codes, [separator.join(pair[::step]) for pair in pairs])
    return Factor(labelled.codes, labelled.levels)


def _contained(x: Vector, table: Vector) -> Vector:
    # R matches a date by how it is written.
    has_dates = any(
        isinstance(v, Time) and v.unit == "days" and not v.is_duration for v in (x, table)
    )
    if isinstance(x, Numbers) and isinstance(table, Numbers) and not has_dates:
        found = np.isin(x.values, table.values)
    else:
        x, table = coerce.as_text(x), coerce.as_text(table)
        found = coerce.codes_among(x, coerce.drop_unused_levels(table).levels) >= 0
    if np.count_nonzero(coerce.missing(table)):
        found |= coerce.missing(x)
    return coerce.logical(found)


def _matrix_product(x: Vector, y: Vector) -> Matrix:
    """A vector is a row or a column, whichever fits, and its names go nowhere."""
    left, right = (coerce.as_matrix(v if is_matrix(v) else v.named(None)) for v in (x, y))
    a, b = left.values, right.values
    if not is_matrix(x) and len(a) == len(b):
        a = a.T
    if not is_matrix(y) and (is_matrix(x) or len(a) == 1) and a.shape[1] != len(b):
        b = b.T
    if a.shape[1] != len(b) or not (is_matrix(x) or is_matrix(y) or len(a) == 1):
        raise RlikeError(f"non-conformable arguments: {left.values.shape} and {right.values.shape}")
    check_length(len(a) * b.shape[1], "%*%")
    product = Matrix(a @ b, right.column_names)
    product.row_names = left.row_names
    if left.titles or right.titles:
        product.titles = (left.titles or ("", ""))[0], (right.titles or ("", ""))[1]
    return product
