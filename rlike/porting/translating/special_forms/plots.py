"""Plots whose arguments are R code: `curve` and plotmath."""

from __future__ import annotations

from functools import partial

from rlike.graphics.settings import AllPars
from rlike.porting.translating import (
    advice,
    calls,
    functions,
    subscripts,
)
from rlike.porting.translating.code import Code, Line, NotPortable, called, imported, string
from rlike.porting.translating.context import Context
from rlike.porting.translating.kinds import Form, Kind
from rlike.porting.translating.library import r_name
from rlike.porting.translating.matching import parts
from rlike.porting.translating.special_forms.registry import by_parameter, form, plainly
from rlike.syntax import tree
from rlike.syntax.deparse import deparse
from rlike.syntax.rewrite import call_of, replaced
from rlike.syntax.tree import Argument, Call, Function, Literal, Name, Node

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
    if call.function == "bquote":
        nodes = [replaced(node, partial(_with_value_ready, context)) for node in nodes]
    for inner in (x for node in nodes for x in tree.walk(node)):
        is_group = isinstance(inner, tree.Block) and len(inner.statements) == 1
        if isinstance(inner, tree.Control) and not is_group:
            raise NotPortable("the label holds more than plotmath")
    return Code(called(imported(call.function, "rlike"), *(string(deparse(x)) for x in nodes)))


def _with_value_ready(context: Context, node: Node) -> Node | None:
    """What `.()` holds becomes a variable of Python's, unless it is one."""
    match node:
        case Call(".", (Argument(_, inner),)) if inner:
            name = context.value(inner).text
            if not name.isidentifier():
                name, value = context.spellings.fresh("in_label"), name
                context.before.append(Line(f"{name} = {value}"))
            return call_of(".", Name(name))
    return None


@form("substitute")
def _substitute(context: Context, call: Call) -> Code:
    """With a list of values, it is how a label gets its numbers."""
    given = parts(call, "expr", "env")
    expr, values = given.get("expr"), given.get("env")
    if not (expr and isinstance(values, Call) and values.function == "list"):
        raise NotPortable(advice.lacking("substitute"))
    meanings: dict[Node, Node] = {Name(k): call_of(".", x) for k, x in values.arguments if k and x}
    return context.value(
        call_of(
            "bquote", replaced(expr, lambda x: meanings.get(x) if isinstance(x, Name) else None)
        )
    )


@form("plot")
def _plot(context: Context, call: Call) -> Code:
    """R evaluates `panel.first` once the axes are set up, and so too a call in `type`'s place."""
    if any(name == "lab" for name, _ in call.arguments):  # It is not short for `labels`.
        raise NotPortable("`plot` has no argument `lab` in rlike")
    match [x for x in call.arguments if x.name in (None, "type")]:
        case [Argument(None, x), Argument(None, _), Argument(None, Call(name)) as third] if (
            name in calls.ADDITIONS and not isinstance(x, tree.Tilde)
        ):
            first = third._replace(name="panel.first")
            call = call._replace(
                arguments=tuple(first if x is third else x for x in call.arguments)
            )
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
