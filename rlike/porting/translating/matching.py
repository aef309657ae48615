"""R's matching of a call's arguments to parameters, done ahead of time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rlike.porting.translating.code import NotPortable
from rlike.syntax.tree import Argument, Call, Name, Node

DOTS = "..."


class Matched(NamedTuple):
    """An argument as it was written, and the parameter that takes it, which may be `...`."""

    parameter: str
    name: str | None
    value: Node


def match(
    function: str,
    arguments: Sequence[Argument],
    leading: Sequence[str],
    trailing: Sequence[str] = (),
    *,
    has_dots: bool = False,
    abbreviable: Sequence[str] = (),
) -> list[Matched]:
    """By whole name, then by the start of a name, then by position, in the order written.

    Only `leading` parameters are matched by position. Of the `trailing` ones, which follow `...`
    in R, only the `abbreviable` may be abbreviated.
    """
    exact = {name for name, _ in arguments if name in leading or name in trailing}
    open_to_starts = [p for p in (*leading, *abbreviable) if p not in exact]

    def by_name(name: str) -> str:
        starts = [name] if name in exact else [p for p in open_to_starts if p.startswith(name)]
        if len(starts) > 1:
            raise NotPortable(f"`{name}` could be any of several arguments of `{function}`")
        if not starts and not has_dots:
            raise NotPortable(f"`{function}` has no argument `{name}` in rlike")
        return starts[0] if starts else DOTS

    named = [name and by_name(name) for name, _ in arguments]
    chosen = [p for p in named if p and p != DOTS]
    if len(set(chosen)) < len(chosen):
        raise NotPortable(f"an argument of `{function}` is given twice")
    free = [p for p in leading if p not in named]
    matched = []
    for parameter, (name, value) in zip(named, arguments, strict=True):
        if value == Name(DOTS):
            parameter, free = DOTS, []
        elif not parameter:
            if not (free or has_dots or value is None):
                raise NotPortable(f"rlike's `{function}` takes fewer arguments by position")
            parameter = free.pop(0) if free else DOTS
        if value is not None:
            matched.append(Matched(parameter, name, value))
    return matched


def first_argument(call: Call) -> Node | None:
    """The argument that is written first, whatever its name."""
    return call.arguments[0].value if call.arguments else None


def parts(call: Call, *parameters: str) -> dict[str, Node]:
    """The arguments of a call that takes just these."""
    return {m.parameter: m.value for m in match(call.function, call.arguments, parameters)}


def required(call: Call, *parameters: str) -> list[Node]:
    """The arguments of a call that needs just these."""
    given = parts(call, *parameters)
    if missing := [name for name in parameters if name not in given]:
        raise NotPortable(f"`{call.function}` lacks its argument `{missing[0]}`")
    return [given[name] for name in parameters]
