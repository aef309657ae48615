"""One element of an array in a loop, by NumPy's own subscript where that is sure to be R's."""

from __future__ import annotations

from collections.abc import Sequence

from rlike.porting.translating import code as py
from rlike.porting.translating.code import Code
from rlike.porting.translating.kinds import Form, Kind


def are_single(array: Kind, subscripts: Sequence[Code]) -> bool:
    """Whether the subscripts pick one number, which has no name."""
    return len(array.shape) == len(subscripts) and all(
        x.kind.within(Form.SCALAR) and x.kind.span[0] >= 1 for x in subscripts
    )


def from_zero(array: Kind, subscripts: Sequence[Code]) -> str | None:
    """Python's index of the element, if it is surely inside the array."""
    if not are_single(array, subscripts):
        return None
    for extent, (_, kind, _) in zip(array.shape, subscripts, strict=True):
        if not (kind.is_int and kind.span[1] <= extent):
            return None
    return ", ".join(map(_less_one, subscripts))


def _less_one(position: Code) -> str:
    if position.text.isdigit():
        return str(int(position.text) - 1)
    *rest, sign, last = ["", *position.text.rsplit(" ", 2)]
    if position.level != py.SUM or not last.isdigit() or sign not in ("+", "-"):
        return f"{position.at(py.SUM)} - 1"
    shift = int(sign + last) - 1
    return rest[-1] + (f" {'+' if shift > 0 else '-'} {abs(shift)}" if shift else "")
