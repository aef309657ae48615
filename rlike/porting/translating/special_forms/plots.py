"""Plots whose arguments are R code: `curve` and plotmath."""

from __future__ import annotations

from rlike.graphics.settings import AllPars
from rlike.porting.translating import (
    calls,
    functions,
    subscripts,
)
from rlike.porting.translating.code import Code, NotPortable, called, imported, string
from rlike.porting.translating.context import Context
from rlike.porting.translating.kinds import Form, Kind
from rlike.porting.translating.library import r_name
from rlike.porting.translating.quoting import Quoter
from rlike.porting.translating.special_forms.registry import by_parameter, form, plainly
from rlike.syntax import tree
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Argument, Call, Function, Literal, Name

_PARAMETERS = ("no.readonly", "xlog", "ylog", *map(r_name, AllPars.__annotations__))
_DOUBLES = Kind(Form.ARRAY, "double", is_flat=True)


@form("curve")
def _curve(context: Context, call: Call) -> Code:
    given = by_parameter(call)
    expr, variable = given.get("expr"), subscripts.literal_strings(given.get("xname")) or ("x",)
    if expr is None:
        raise NotPortable("`curve` lacks its expression")
    if isinstance(expr, Name) and expr.name != variable[0]:
        drawn = calls.function_value(context, expr.name) or context.value(expr)
    else:
        drawn = functions.anonymous(
            context, Function((Argument(variable[0], None),), expr), "height", [_DOUBLES]
        )
    if "ylab" not in given and "add" not in given and not isinstance(expr, Name):
        call = call._replace(
            arguments=(*call.arguments, Argument("ylab", Literal(deparse(expr), "string")))
        )
    return plainly(context, call, {"expr": drawn})


@form("expression bquote")
def _plotmath(context: Context, call: Call) -> Code:
    nodes = [x for _, x in call.arguments if x]
    for inner in (x for node in nodes for x in tree.walk(node)):
        is_group = isinstance(inner, tree.Block) and len(inner.statements) == 1
        if isinstance(inner, tree.Control) and not is_group:
            raise NotPortable("the label holds more than plotmath")
        if isinstance(inner, Call) and inner.function == "." and inner.arguments[0].value:
            quoter = Quoter(context, None, has_data=False)
            quoter.quote(inner.arguments[0].value)
            if quoter.env:
                raise NotPortable("the label names a variable that Python has to spell otherwise")
    return Code(called(imported(call.function, "rlike"), *(string(deparse(x)) for x in nodes)))


@form("plot")
def _plot(context: Context, call: Call) -> Code:
    """R evaluates `panel.first` once the axes are set up."""
    arguments = (
        x._replace(value=Function((), x.value))
        if x.name == "panel.first" and isinstance(x.value, Call | tree.Block)
        else x
        for x in call.arguments
    )
    return plainly(context, call._replace(arguments=tuple(arguments)))


@form("par")
def _par(context: Context, call: Call) -> Code:
    """The function takes any name, so one that it lacks would stop the port."""
    for name, value in call.arguments:
        asked = name or (value.value if isinstance(value, Literal) else None)
        if isinstance(asked, str) and not any(x.startswith(asked) for x in _PARAMETERS):
            raise NotPortable(f"`par` has no argument `{asked}` in rlike")
    return plainly(context, call)
