"""Which coefficients a table shows, in what order, and with whose numbers."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from rlike.arrays import Floats, quiet
from rlike.errors import RlikeError, listed
from rlike.numerics.distributions import two_sided_p
from rlike.side_by_side.columns import ModelColumn
from rlike.side_by_side.settings import Apply, Settings, Terms
from rlike.values.coerce import as_numbers
from rlike.values.exchange import to_value

INTERCEPT = "(Intercept)"


def shown_name(name: str) -> str:
    """The name that patterns are matched against."""
    return "Constant" if name == INTERCEPT else name


def all_names(columns: Sequence[ModelColumn], settings: Settings) -> list[str]:
    """Every model's coefficients. A new one goes before the next that is already there."""
    names: list[str] = []
    for column in columns:
        waiting: list[str] = []
        known = set(names)
        for name in column.names:
            if name in known and waiting:
                at = names.index(name)
                names[at:at], waiting = waiting, []
            elif name not in known and name != INTERCEPT:
                waiting.append(name)
        names += waiting
    if not any(INTERCEPT in column.names for column in columns):
        return names
    is_last = settings.intercept_bottom and not settings.intercept_top
    return [*names, INTERCEPT] if is_last else [INTERCEPT, *names]


def matches(terms: Terms, names: Sequence[str]) -> list[list[str]]:
    """The names that each regular expression, or each number from 1, picks out."""
    found = []
    for term in () if terms is None else np.atleast_1d(terms).tolist():
        if not isinstance(term, str):
            if term < 1:
                raise RlikeError(f"coefficients are numbered from 1, so there is no {term}")
            found.append(list(names[int(term) - 1 : int(term)]))
            continue
        try:
            found.append([name for name in names if re.search(term, shown_name(name))])
        except re.error as problem:
            raise RlikeError(f"invalid regular expression '{term}': {problem}") from problem
    return found


def chosen_names(names: Sequence[str], settings: Settings) -> list[str]:
    """After `order`, `keep` and `omit`."""
    first, kept, omitted = (
        [name for group in matches(terms, names) for name in group]
        for terms in (settings.order, settings.keep, settings.omit)
    )
    wanted = set(names if settings.keep is None else kept).difference(omitted)
    return [name for name in dict.fromkeys([*first, *names]) if name in wanted]


def numbers_of(column: ModelColumn, k: int, settings: Settings) -> dict[str, list[float]]:
    """For each name of model `k`: estimate, error, ratio, p-value and the ends of its interval."""

    def final(argument: str, own: Floats) -> tuple[Floats, bool]:
        given, function = _own(settings, argument, k), getattr(settings, f"apply_{argument}")
        values = own if given is None else _lined_up(given, column, argument)
        return _applied(function, values), given is not None or function is not None

    b, se, t, p = column.table.T
    with quiet():
        (b, is_new_b), (se, is_new_se) = final("coef", b), final("se", se)
        is_stale = is_new_b or is_new_se
        t, _ = final("t", b / se if is_stale and settings.t_auto else t)
        p, _ = final("p", two_sided_p(b / se, math.inf) if is_stale and settings.p_auto else p)
        width = special.ndtri((1 + settings.ci_level) / 2) * se
        ends: list[Floats] = [b - width, b + width]
    if (custom := _own(settings, "ci_custom", k)) is not None:
        if np.ndim(custom) != 2 or np.shape(custom)[1] != 2:
            raise RlikeError("each of 'ci_custom' must be a matrix with two columns")
        ends = [_lined_up(end, column, "ci_custom") for _, end in pd.DataFrame(custom).items()]
    table = np.column_stack([b, se, t, p, *(_applied(settings.apply_ci, end) for end in ends)])
    return dict(zip(column.names, table.tolist(), strict=True))


def has_interval(k: int, settings: Settings) -> bool:
    """Whether model `k` shows intervals in place of standard errors."""
    flags = np.atleast_1d(settings.ci)
    return bool(flags[min(k, len(flags) - 1)]) or _own(settings, "ci_custom", k) is not None


def _own(settings: Settings, argument: str, k: int) -> Any:
    """Model `k`'s part of an argument that is a list."""
    given = getattr(settings, argument)
    if given is None:
        return None
    if isinstance(given, pd.Series | pd.DataFrame | np.ndarray | str):
        raise RlikeError(f"Argument '{argument}' must be a list, with an element for each model")
    parts = list(given.values() if isinstance(given, Mapping) else given)
    return parts[k] if k < len(parts) else None


def _lined_up(given: object, column: ModelColumn, argument: str) -> Floats:
    """By name if it has names, and otherwise in the order of the model's coefficients."""
    if isinstance(given, pd.Series) and pd.api.types.is_integer_dtype(given.index):
        given = given.to_numpy()
    value = to_value(given, argument)
    numbers, names = as_numbers(value), getattr(value, "names", None)
    if names is not None:
        by_name = dict(zip(names, numbers, strict=True))
        if by_name.keys().isdisjoint(column.names):
            raise RlikeError(f"'{argument}' names no coefficient of its model: {listed(by_name)}")
        return np.array([by_name.get(name, math.nan) for name in column.names])
    if len(numbers) == len(column.names):
        return numbers
    is_estimated, full = ~np.isnan(column.table[:, 0]), np.full(len(column.names), math.nan)
    if len(numbers) != is_estimated.sum():
        raise RlikeError(
            f"'{argument}' has {len(numbers)} values for a model with {len(full)} coefficients"
        )
    full[is_estimated] = numbers
    return full


def _applied(function: Apply, values: Floats) -> Floats:
    return values if function is None else np.array([function(x) for x in values], float)
