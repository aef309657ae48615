"""A plot's arguments as numbers, limits and labels."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from rlike.arrays import Floats
from rlike.caller.scope import Scope
from rlike.errors import RlikeError
from rlike.graphics.scene import SIDES, Math, Scale, Side
from rlike.graphics.style import is_missing
from rlike.graphics.ticks import Limits
from rlike.printing.numbers import as_character
from rlike.values.from_python import is_vector_like, to_vector
from rlike.values.vectors import Coded, Matrix, Numeric, Vector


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
        limits = finite_range(np.asarray(values, dtype=float))
    else:
        ends = numbers_of(given, argument)
        if len(ends) != 2:
            raise RlikeError(f"invalid '{argument}' value: it takes two numbers, not {len(ends)}")
        limits = (ends[0], ends[1]) if np.isfinite(ends).all() else None
    if limits is None:
        raise RlikeError(f"need finite '{argument}' values")
    return limits


def spanning(
    values: Floats, axis: str, label: object = "", *, log: bool = False, given: Any = None
) -> Scale:
    """The "x" or "y" axis that shows the values, unless the user's limits are `given`."""
    shown = values[values > 0] if log else values
    return Scale(limits_or(given, shown, f"{axis}lim"), label, log=log)


def label_texts(labels: Any) -> list[str]:
    """Labels as R would write them: 2 and not 2.0, and a date without midnight."""
    if isinstance(labels, np.ndarray):
        labels = np.asarray(labels).ravel(order="F")
    return list(map(_label_text, labels if is_list_like(labels) else [labels]))


def title_text(title: object) -> str:
    """A title or an axis label. As in R, each element of a vector takes a line."""
    if is_missing(title):
        return ""
    lines = label_texts(title)
    return lines[0] if lines and isinstance(lines[0], Math) else "\n".join(lines)


def _label_text(label: object) -> str:
    if isinstance(label, str):
        return label if isinstance(label, Math) else str(label)
    if isinstance(label, bool | np.bool_):
        return str(label).upper()
    return as_character(label) if isinstance(label, float) else str(label).removesuffix(" 00:00:00")


def name_of(x: object, fallback: str) -> str:
    """An argument as the user wrote it, or else the name of the Series or of its parameter."""
    own = x.name if isinstance(x, pd.Series) and isinstance(x.name, str) else None
    return Scope().name_of(x) or own or fallback


def side_of(side: object, argument: str = "side") -> Side:
    """The side that R's 1 to 4 stand for."""
    if not isinstance(side, Real) or float(side) not in SIDES:
        raise RlikeError(f"invalid '{argument}' value: it must be in 1:4, not {side!r}")
    return SIDES[float(side)]


def log_axes(log: object) -> tuple[bool, bool]:
    """Whether R's `log` makes the x axis logarithmic, and the y axis."""
    if not isinstance(log, str) or log not in ("", "x", "y", "xy", "yx"):
        raise RlikeError(f'invalid "log={log}" specification: it takes "x", "y" or "xy"')
    return "x" in log, "y" in log


def panel_function(function: object, settings: Mapping[str, object]) -> Callable[..., object]:
    """The user's function for drawing a panel, with those of the settings that it takes."""
    if not callable(function):
        raise RlikeError(f"'panel' must be a function, such as panel_smooth, not {function!r}")
    takes = inspect.signature(function).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in takes.values())
    return partial(function, **{k: v for k, v in settings.items() if takes_any or k in takes})


def vector_of(x: object, argument: str) -> Vector:
    """The R vector with the values of `x`."""
    return one_column(_value_of(x, argument), argument)


def numbers_of(x: object, argument: str) -> Floats:
    """The numbers of a vector that cannot be text or a factor."""
    return _numeric(vector_of(x, argument), argument)


def sample_of(x: object, argument: str) -> Floats:
    """As `numbers_of`, but of all the columns of a matrix, and perhaps the user's own array."""
    return _numeric(_value_of(x, argument, copy=False), argument).ravel(order="F")


def finite_numbers(x: object, argument: str, most: int = 1) -> list[float]:
    """One number, or up to `most` of them."""
    numbers: list[float] = numbers_of(x, argument).tolist()
    if not (0 < len(numbers) <= most and all(map(math.isfinite, numbers))):
        wanted = "one number" if most == 1 else f"1 to {most} numbers"
        raise RlikeError(f"invalid '{argument}' argument: it takes {wanted}, not {x!r}")
    return numbers


def _numeric(value: Vector, argument: str) -> Floats:
    if isinstance(value, Coded):
        raise RlikeError(f"'{argument}' must be numeric, not {type(value).__name__.lower()}")
    return value.values


def _value_of(x: object, name: str, copy: bool = True) -> Vector:
    if isinstance(x, np.ndarray) and x.ndim > 2 and x.size == len(x):
        x = np.asarray(x).ravel()  # As `acf` gives.
    if not is_vector_like(x):
        raise RlikeError(f"invalid type ({type(x).__name__}) for '{name}': expected a vector")
    return to_vector(x, name, copy=copy)


def one_column(value: Vector, name: str) -> Vector:
    """The value, or the column of a matrix that has only one."""
    if isinstance(value, Matrix):
        if value.values.shape[1] != 1:
            raise RlikeError(f"'{name}' has {value.values.shape[1]} columns, where one is needed")
        return Numeric(value.values[:, 0])
    return value


def positive(value: float, argument: str) -> float:
    """One positive number."""
    if not (isinstance(value, int | float | np.number) and 0 < value < math.inf):
        raise RlikeError(f"invalid '{argument}' argument: {value!r} is not a positive number")
    return value
