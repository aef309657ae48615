"""Calls that ask about R's session, or wait for a person at it."""

from __future__ import annotations

from rlike.porting.translating.code import Code, NotPortable
from rlike.porting.translating.context import Context
from rlike.porting.translating.matching import required
from rlike.porting.translating.special_forms.registry import form
from rlike.syntax.rewrite import call_of
from rlike.syntax.tree import Argument, Call, Literal


@form("ls objects")
def _variables(context: Context, call: Call) -> Code:
    """The names of a frame's columns, in order."""
    (data,) = required(call, "name")
    if context.value(data).kind.columns is None:
        raise NotPortable(f"`{call.function}` is ported for a data frame whose columns are known")
    return context.value(call_of("sort", call_of("names", data)))


@form("interactive")
def _interactive(context: Context, call: Call) -> Code:
    """A port runs as a script does under `Rscript`."""
    required(call)
    return context.value(Literal(0.0, "logical"))


@form("RNGversion")
def _version_of_draws(context: Context, call: Call) -> Code:
    """Since R 1.7, only the sampler has changed."""
    (version,) = required(call, "vstr")
    text = str(context.value(version).kind.constant)
    numbers = tuple(int(x) for x in text.split(".") if x.isdigit())
    if numbers < (1, 7):
        raise NotPortable("`RNGversion` is ported for a version from 1.7 on, written in the call")
    kind = Literal("Rounding" if numbers < (3, 6) else "Rejection", "string")
    return context.value(Call("RNGkind", (Argument("sample.kind", kind),)))
