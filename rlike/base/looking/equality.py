"""R's `all.equal`."""

from __future__ import annotations

import numpy as np

from rlike.base.arguments import (
    ValueLike,
)
from rlike.base.looking.naming import dimnames, names
from rlike.base.looking.sizes import extents
from rlike.base.registry import Section, on_values
from rlike.printing.numbers import format_number
from rlike.values import coerce
from rlike.values.combine import in_common, stored
from rlike.values.records import (
    as_list,
    count_elements,
)
from rlike.values.vectors import (
    Coded,
    Factor,
    Logical,
    LogicalMatrix,
    Numbers,
    Record,
    Text,
    Value,
    Vector,
)

entry = Section("Vectors")


@entry.public(reduces=True)
def all_equal(
    target: ValueLike,
    current: ValueLike,
    tolerance: float = 1.5e-8,
    *,
    check_attributes: bool = True,
    check_names: bool = True,
) -> Value:
    """R's `all.equal`: TRUE if two values are nearly equal, and otherwise how they differ.

    Vectors are described in R's words. Differences of type and of dimensions are put more briefly.

    Parameters
    ----------
    target, current : any values
    tolerance : float
        The mean relative difference, among the numbers that differ, that counts as none.
    check_attributes, check_names : bool
        Whether to compare dimensions and names.

    Returns
    -------
    True, or text. Text is true to Python, so test the result with `isTRUE`.

    Examples
    --------
    >>> all_equal(1, 1.1)
    'Mean relative difference: 0.1'
    """
    found = _differences(
        target, current, tolerance, check_attributes, check_attributes and check_names
    )
    return coerce.text(found) if found else coerce.logical(True)


@entry.public(returns=bool)
def isTRUE(x: ValueLike) -> Value:
    """R's `isTRUE`: whether a value is one TRUE.

    Parameters
    ----------
    x : any value

    Returns
    -------
    bool

    Examples
    --------
    >>> isTRUE(all_equal(1, 2))
    False
    """
    return coerce.logical(isinstance(x, Logical) and x.values.tolist() == [1])


def _mode(x: Value) -> str:
    kinds = {
        Record: "list",
        Factor: "factor",
        Text: "character",
        Logical: "logical",
        LogicalMatrix: "logical",
        Numbers: "numeric",
    }
    return next((mode for kind, mode in kinds.items() if isinstance(x, kind)), "NULL")


def _differences(
    a: Value, b: Value, tolerance: float, attributes: bool, by_name: bool
) -> list[str]:
    mode = _mode(a)
    if mode != _mode(b):
        return [f"Modes: {mode}, {_mode(b)}", f"target is {mode}, current is {_mode(b)}"]
    found = _of_names(on_values(names)(a), on_values(names)(b)) if by_name else []
    if attributes and extents(a) != extents(b):
        found.append("Attributes: < Component “dim” differs >")
    elif attributes and _differences_of_labels(a, b):
        found.append(
            f"Attributes: < Component “{'levels' if mode == 'factor' else 'dimnames'}” differs >"
        )
    if count_elements(a) != count_elements(b):
        lengths = f"({count_elements(a)}, {count_elements(b)})"
        return [
            *found,
            f"Numeric: lengths {lengths} differ"
            if mode == "numeric"
            else f"Lengths {lengths} differ",
        ]
    if not (isinstance(a, Record) and isinstance(b, Record)):
        return found + _of_elements(coerce.flatten(a), coerce.flatten(b), tolerance)
    for k, (name, x, y) in enumerate(zip(a.names, a.fields(), b.fields(), strict=True), 1):
        inner = _differences(x, y, tolerance, attributes, by_name)
        found += [f"Component {f'“{name}”' if name else k}: {line}" for line in inner]
    return found


def _differences_of_labels(a: Value, b: Value) -> bool:
    if isinstance(a, Factor) and isinstance(b, Factor):
        return list(a.levels) != list(b.levels)
    ours, theirs = (
        list(map(coerce.strings, as_list(on_values(dimnames)(x)).fields())) for x in (a, b)
    )
    return ours != theirs


def _of_names(a: Value, b: Value) -> list[str]:
    if a is None or b is None:
        has, lacks = ("current", "target") if a is None else ("target", "current")
        return [] if a is b else [f"names for {has} but not for {lacks}"]
    return [f"Names: {line}" for line in _differences(a, b, 0, False, False)]


def _of_elements(a: Vector, b: Vector, tolerance: float) -> list[str]:
    gaps, other_gaps = coerce.missing(a), coerce.missing(b)
    if (gaps != other_gaps).any():
        return [f"'is.NA' value mismatch: {other_gaps.sum()} in current {gaps.sum()} in target"]
    x, y = map(stored, in_common([a, b]))
    differs = (x != y) & ~gaps
    if not (count := int(differs.sum())):
        return []
    if isinstance(a, Coded | Logical):
        what = "string" if isinstance(a, Coded) else "element"
        return [f"{count} {what} mismatch{'es' * (count > 1)}"]
    distance, size = np.abs(x - y)[differs].mean(), np.abs(x[differs]).mean()
    kind = "relative" if tolerance < size < np.inf else "absolute"
    distance /= size if kind == "relative" else 1
    return [] if distance <= tolerance else [f"Mean {kind} difference: {format_number(distance)}"]


@entry.public(returns=bool)
def isFALSE(x: ValueLike) -> Value:
    """R's `isFALSE`: whether a value is one FALSE.

    Parameters
    ----------
    x : any value

    Returns
    -------
    bool

    Examples
    --------
    >>> isFALSE(NA)
    False
    """
    return coerce.logical(isinstance(x, Logical) and x.values.tolist() == [0])
