"""Calls that make text."""

from __future__ import annotations

from rlike.porting.translating.code import Code
from rlike.porting.translating.context import Context
from rlike.porting.translating.matching import required
from rlike.porting.translating.special_forms.registry import form
from rlike.syntax.tree import Argument, Call, Literal


@form("toString")
def _to_string(context: Context, call: Call) -> Code:
    (x,) = required(call, "x")
    comma = Argument("collapse", Literal(", ", "string"))
    return context.value(Call("paste", (Argument(None, x), comma)))
