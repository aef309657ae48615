"""Calls that evaluate an argument many times, or not at all."""

from __future__ import annotations

from rlike.porting.translating import (
    functions,
    own_calls,
    usage,
)
from rlike.porting.translating.code import Code, NotPortable
from rlike.porting.translating.context import Context
from rlike.porting.translating.kinds import Form, Kind
from rlike.porting.translating.matching import parts
from rlike.porting.translating.special_forms.registry import by_parameter, form, plainly
from rlike.syntax.tree import Call, Function


@form("replicate")
def _replicate(context: Context, call: Call) -> Code:
    expr = parts(call, "n", "expr", "simplify").get("expr")
    if expr is None:
        raise NotPortable("`replicate` lacks its expression")
    once = functions.anonymous(context, Function((), expr), "one_run")
    return plainly(context, call, {"expr": once})


@form("sapply lapply apply outer")
def _applied(context: Context, call: Call) -> Code:
    """A function that is written in place can be told what it gets."""
    given = by_parameter(call)
    if not isinstance(function := given.get("FUN"), Function) or "X" not in given:
        return plainly(context, call)
    ready = {key: context.value(x) for key, x in given.items() if key in ("X", "Y")}
    is_known = call.function == "apply" or all(x.kind.within(Form.PLAIN) for x in ready.values())
    kinds = [Kind(Form.PLAIN, x.kind.mode) for x in ready.values() if is_known]
    ready["FUN"] = functions.anonymous(context, function, "", kinds)
    return plainly(context, call, ready)


@form("ifelse")
def _ifelse(context: Context, call: Call) -> Code:
    """R skips a branch that no row takes, which matters if it draws or recurses."""
    ready = {
        name: functions.anonymous(context, Function((), branch), "branch")
        for name, branch in parts(call, "test", "yes", "no").items()
        if name != "test"
        and (own_calls.draws(context, branch) or usage.called_in(branch) & context.survey.functions)
    }
    return plainly(context, call, ready)
