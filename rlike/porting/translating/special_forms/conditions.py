"""Errors and warnings that are caught inside an expression."""

from __future__ import annotations

from rlike.porting.translating import control, handlers, usage
from rlike.porting.translating.code import Code, NotPortable, called, imported
from rlike.porting.translating.context import Context
from rlike.porting.translating.special_forms.registry import form
from rlike.syntax.rewrite import call_of
from rlike.syntax.tree import Call


@form(" ".join(handlers.NAMES))
def _caught(context: Context, call: Call) -> Code:
    """Python catches with statements, so these go in a function."""
    expr = handlers.clauses(context, call)["expr"]
    if call.function == "suppressWarnings" and "tryCatch" not in context.survey.called:
        return context.value(expr)  # Only standard error can tell.
    if usage.assigned_in(call) or control.may_jump(expr):
        raise NotPortable(f"a `{call.function}` that assigns or jumps is ported as a statement")
    return context.value(call_of("local", call))


@form(handlers.TRY_ERROR)
def _try_error(context: Context, call: Call) -> Code:
    problem, *silent = (context.value(x).text for _, x in call.arguments if x)
    text = called(imported("try_error"), problem, *(f"silent={x}" for x in silent))
    return Code(text, handlers.CONDITION)


@form("on.exit")
def _on_exit(context: Context, call: Call) -> Code:
    raise NotPortable("`on.exit` is ported once in a function, as a statement of its own")
