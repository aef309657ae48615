"""Calls of the script's own functions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rlike.porting.translating import code as py
from rlike.porting.translating import results, rounding, usage
from rlike.porting.translating.code import Code, NotPortable, called, string
from rlike.porting.translating.context import RANDOM_STREAM, Context
from rlike.porting.translating.kinds import (
    NOTHING,
    UNKNOWN,
    DefinedFunction,
    Kind,
    either,
    hull,
)
from rlike.porting.translating.matching import DOTS, Matched, match
from rlike.porting.translating.operators import as_double
from rlike.porting.translating.passing import Passed, arranged, with_dots
from rlike.syntax.deparse import deparse_lines
from rlike.syntax.tree import Argument, Name, Node


def own_call(context: Context, callee: Code, arguments: Sequence[Argument], name: str = "") -> Code:
    """A call of a function of the script's, or of one that is not known until it runs."""
    function = callee.kind.function
    has_dots = any(value == Name(DOTS) for _, value in arguments)
    names = [key or "" for key, _ in function.parameters] if function else [DOTS]
    split = names.index(DOTS) if DOTS in names else len(names)
    leading, trailing = names[:split], names[split + 1 :]
    matched = match(callee.text, arguments, leading, trailing, has_dots=DOTS in names)
    matched = [m for m in matched if m.value != Name(DOTS)]
    if function:
        _check_order_of_draws(context, function, matched)
        are_named = [m.name is not None for m in matched if m.parameter == DOTS]
        if are_named != sorted(are_named):
            raise NotPortable("Python would reorder the arguments for `...`: put the named last")
    pairs = [(m, context.value(m.value)) for m in matched]
    for m, code in pairs:
        context.share(m.value)
        kind = Kind(code.kind.form, code.kind.mode, None, code.kind.is_never_na, code.kind.is_flat)
        kind = rounding.noted(context, replace(kind, is_typed=code.kind.is_typed), m.value)
        earlier = context.passed.get((name, m.parameter), NOTHING)
        bounds = hull(earlier, code.kind)
        context.passed[name, m.parameter] = replace(either(earlier, kind), bounds=bounds)
    if has_dots or not function:
        context.passed[name, DOTS] = UNKNOWN
    if function and function.needs_floats:
        pairs = [(m, as_double(x) if m.parameter in function.needs_floats else x) for m, x in pairs]
        context.local.needs_floats = True
    python = {key: context.spellings[key] for key in (*leading, *trailing)}
    passed = arranged(pairs, leading, python)
    passed += _as_written(context, function, matched) if function else ()
    texts = with_dots(context, passed, has_dots)
    return Code(called(callee.at(py.ATOM), *texts), function.result if function else UNKNOWN)


def _as_written(
    context: Context, function: DefinedFunction, matched: Sequence[Matched]
) -> Iterator[Passed]:
    """The text of each argument that the function deparses. `%>%` would pass on just a dot."""
    given = {m.parameter: m.value for m in matched}
    may_be_piped = not {"magrittr", "dplyr", "tidyverse"}.isdisjoint(context.surroundings.packages)
    for parameter, keyword in function.deparsed:
        lines = deparse_lines(given[parameter]) if parameter in given else []
        if len(lines) != 1 or may_be_piped:
            raise NotPortable(f"the text that R would deparse for `{parameter}` is not known")
        text = given[parameter][0] if isinstance(given[parameter], Name) else lines[0]
        yield Passed(keyword, Code(string(str(text))))


def draws(context: Context, node: Node) -> bool:
    """Whether evaluating the node is seen to take random numbers."""
    kinds = (context.kind_of(name) for name in usage.called_in(node))
    functions = (kind.function for kind in kinds if kind and kind.function)
    return bool(usage.called_in(node) & results.DRAWS) or any(
        RANDOM_STREAM in f.reads for f in functions
    )


def _check_order_of_draws(
    context: Context, function: DefinedFunction, matched: Sequence[Matched]
) -> None:
    """R evaluates an argument when the function first uses it, and Python before the call."""
    drawing = [m.parameter for m in matched if draws(context, m.value)]
    is_in_order = drawing == [name for name in function.forced_first if name in drawing]
    if len(drawing) + (RANDOM_STREAM in function.reads) > 1 and not is_in_order:
        raise NotPortable("R would draw for its arguments in another order: assign them first")
