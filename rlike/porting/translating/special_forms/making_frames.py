"""Calls that name what they make after the R code of their arguments."""

from __future__ import annotations

from rlike.porting.translating import (
    passing,
)
from rlike.porting.translating.code import Code, called, imported, string
from rlike.porting.translating.context import Context
from rlike.porting.translating.kinds import Form, frame_of
from rlike.porting.translating.matching import DOTS, first_argument, required
from rlike.porting.translating.operators import as_double
from rlike.porting.translating.special_forms.registry import form, match_call, plainly
from rlike.syntax import tree
from rlike.syntax.deparse import deparse
from rlike.syntax.rewrite import call_of
from rlike.syntax.tree import Argument, Call, Literal, Name
from rlike.values.column_names import make_names

#: A name that no script can spell, for a function that keeps its argument's R code.
_AS_WRITTEN = "`as.written`"


@form("cbind rbind table")
def _named_by_symbols(context: Context, call: Call) -> Code:
    """R names a column after the variable that it came from, which Python may spell otherwise."""
    arguments: list[Argument] = []
    uses_symbols = all(name != "deparse.level" for name, _ in call.arguments)
    for name, value in call.arguments:
        if uses_symbols and name is None and isinstance(value, Name) and value.name != DOTS:
            code = context.value(value)
            is_needed = code.text != value.name or any(earlier for earlier, _ in arguments)
            if is_needed and not code.kind.may_be(Form.FRAME):
                name = value.name
            elif code.text != value.name:  # A tag would go before a frame's own names.
                value = call_of(_AS_WRITTEN, value)
        arguments.append(Argument(name, value))
    if call.function == "cbind":
        arguments = _written_beside_frames(context, arguments)
    return plainly(context, call._replace(arguments=tuple(arguments)))


def _written_beside_frames(context: Context, arguments: list[Argument]) -> list[Argument]:
    """Beside a data frame, a column with no name takes that of the R code that made it."""
    places = [x for _, x in arguments if isinstance(x, Name | tree.Index) and x != Name(DOTS)]
    frames = [x for x in places if context.value(x).kind.may_be(Form.FRAME)]
    return [
        x
        if x.name or isinstance(x.value, Name | Literal | None) or frames in ([], [x.value])
        else Argument(None, call_of(_AS_WRITTEN, x.value))
        for x in arguments
    ]


@form(_AS_WRITTEN)
def _as_written(context: Context, call: Call) -> Code:
    (node,) = required(call, "x")
    code = context.value(node)
    if code.text == deparse(node) or code.kind.within(Form.FRAME):
        return code
    return Code(called(imported("written_as"), string(deparse(node)), code.text))


@form("as.data.frame")
def _as_data_frame(context: Context, call: Call) -> Code:
    """A vector's column is named after the R code that made it."""
    first = first_argument(call)
    if first and (given := context.value(first)).kind.is_flat and given.text != deparse(first):
        name = Argument("nm", Literal(deparse(first), "string"))
        call = call._replace(arguments=(*call.arguments, name))
    return plainly(context, call)


@form("data.frame")
def _data_frame(context: Context, call: Call) -> Code:
    """A vector with no name takes that of the R code that made it."""
    function, matched = match_call(call)
    if any(m.value == Name(DOTS) for m in matched):
        return plainly(context, call)
    passed, names = [], list[str | None]()
    for parameter, name, value in matched:
        code = as_double(context.value(value)) if parameter == DOTS else context.value(value)
        if parameter != DOTS:
            passed.append(passing.Passed(function.keywords[parameter], code))
            names += [None] * (parameter != "stringsAsFactors")
            continue
        kind = code.kind
        is_vector = kind.is_flat or kind.within(Form.SCALAR)
        if name is None and is_vector:
            (name,) = make_names([deparse(value)])
        elif name is None and code.text != deparse(value) and not kind.within(Form.FRAME):
            (made,) = make_names([deparse(value)])
            code = Code(called(imported("written_as"), string(made), code.text))
        passed.append(passing.Passed(name, code))
        names.append(name if is_vector else None)
    last_bare = max((k for k, x in enumerate(passed) if x.keyword is None), default=0)
    passed[:last_bare] = [
        passing.Passed(None if keyword == code.text else keyword, code)
        for keyword, code in passed[:last_bare]
    ]
    typed = (name for name, x in passed if name and x.kind.has_rs_type and x.kind.may_be_integer)
    columns = tuple(make_names([name or "" for name in names])) if all(names) else None
    return Code(called(function.text, *passing.written(passed)), frame_of(columns, typed))
