"""The table of special forms, and the ordinary call that most of them end in."""

from __future__ import annotations

from collections.abc import Callable

from rlike.porting.translating import (
    advice,
    calls,
    control,
)
from rlike.porting.translating.code import Code, NotPortable
from rlike.porting.translating.context import Context
from rlike.porting.translating.library import LibraryFunction, library_function
from rlike.porting.translating.matching import Matched
from rlike.syntax.tree import Call, Node

SpecialForm = Callable[[Context, Call], Code]
SPECIAL_FORMS: dict[str, SpecialForm] = {"switch": control.switch_expression}


def form(names: str) -> Callable[[SpecialForm], SpecialForm]:
    """Enter a function as the translation of these names of R's."""

    def enter(function: SpecialForm) -> SpecialForm:
        SPECIAL_FORMS.update(dict.fromkeys(names.split(), function))
        return function

    return enter


def match_call(call: Call) -> tuple[LibraryFunction, list[Matched]]:
    """The rlike function, and the arguments with its parameters."""
    function = library_function(call.function)
    if function is None:
        raise NotPortable(advice.lacking(call.function))
    return function, calls.match_library(call.function, function, call.arguments)


def plainly(context: Context, call: Call, ready: dict[str, Code] | None = None) -> Code:
    """The call of the rlike function. `ready` holds arguments that are translated already."""
    return calls.library_call(context, call.function, match_call(call)[0], call.arguments, ready)


def by_parameter(call: Call) -> dict[str, Node]:
    """The arguments, by the parameters of the rlike function that take them."""
    return {m.parameter: m.value for m in match_call(call)[1]}
