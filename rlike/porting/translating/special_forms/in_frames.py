"""Calls whose arguments see a frame's columns."""

from __future__ import annotations

from rlike.porting.translating import (
    passing,
    references,
    results,
    usage,
)
from rlike.porting.translating.code import Code, NotPortable, called
from rlike.porting.translating.context import Context
from rlike.porting.translating.kinds import UNKNOWN, Form, frame_of
from rlike.porting.translating.matching import DOTS, required
from rlike.porting.translating.quoting import Quoter
from rlike.porting.translating.special_forms.registry import form, match_call
from rlike.syntax import tree
from rlike.syntax.rewrite import block_of, call_of
from rlike.syntax.tree import Argument, Call, Literal, Name, Node

#: A name that no script can spell, for the frame that `within` changes.
_THE_FRAME = ""


def own_scope(expr: Node) -> Node:
    """The expression of a `with`, kept from assigning to the variables outside it."""
    return call_of("local", expr) if usage.assigned_in(expr) else expr


@form("with")
def _with(context: Context, call: Call) -> Code:
    data, expr = required(call, "data", "expr")
    with references.columns_in_reach(context, data):
        return context.value(own_scope(expr))


@form("within")
def _within(context: Context, call: Call) -> Code:
    """R adds the new columns in the reverse of the order in which they were made."""
    data, expr = required(call, "data", "expr")
    if isinstance(expr, Call) and expr.function == "rm":
        known = context.value(data).kind.columns or ()
        if not all(isinstance(x, Name) and x.name in known for _, x in expr.arguments):
            raise NotPortable("`rm` inside `within` is ported for columns that are known to exist")
        columns = tree.Unary("-", Call("c", expr.arguments))
        return context.value(Call("subset", (Argument(None, data), Argument("select", columns))))
    if "rm" in usage.called_in(expr):
        raise NotPortable("`within` is ported with `rm` only if that is all that it does")
    own = usage.assigned_in(expr)
    targets = (x.target for x in tree.walk(expr) if isinstance(x, tree.Assign))
    made = dict.fromkeys(name for x in targets if (name := usage.root_name(x)) and name in own)
    with references.columns_in_reach(context, data) as frame:
        result = Name(context.spellings.fresh("changed"))
        context.namespace.kinds[_THE_FRAME], context.namespace.renamed[_THE_FRAME] = (
            frame.kind,
            frame.text,
        )
        steps: list[Node] = [tree.Assign(result, Name(_THE_FRAME))]
        steps += [tree.Assign(tree.Member(result, name), Name(name)) for name in reversed(made)]
        context.spellings.taken.remove(result.name)
        return context.value(call_of("local", block_of(expr, *steps, result)))


@form("transform subset")
def _with_r_text(context: Context, call: Call) -> Code:
    """These take R code that sees the frame's columns, as a formula does."""
    function, matched = match_call(call)
    if not matched or matched[0].parameter != function.leading[0]:
        raise NotPortable(f"`{call.function}` is ported with its data first")
    first, *rest = matched
    if call.function == "transform" and not all(m.name for m in rest):
        raise NotPortable("rlike's `transform` needs a name for each new column")
    whole = context.value(first.value)
    results.refuse_grouped(whole)
    columns = whole.kind.columns
    quoter = Quoter(context, columns, has_data=True, typed=whole.kind.typed_columns)
    texts = [
        context.value(m.value) if m.parameter == "drop" else quoter.quote(m.value) for m in rest
    ]
    if quoter.env:
        raise NotPortable("its R code names a variable that Python has to spell otherwise")
    passed = [passing.Passed(None, whole)]
    for place, (m, text) in enumerate(zip(rest, texts, strict=True)):
        is_condition = place == 0 and m.parameter == "subset"
        passed.append(
            passing.Passed(
                None if is_condition else m.name if m.parameter == DOTS else m.parameter, text
            )
        )
        if m.parameter == "select":
            columns = _selected(m.value, columns)
        elif m.parameter == DOTS and columns is not None and m.name and m.name not in columns:
            columns += (m.name,)
    typed = (name for name in whole.kind.typed_columns if all(m.name != name for m in rest))
    is_frame = whole.kind.within(Form.FRAME) and all(m.parameter != "drop" for m in rest)
    return Code(
        called(function.text, *passing.written(passed)),
        frame_of(columns, typed) if is_frame else UNKNOWN,
    )


def _selected(select: Node, columns: tuple[str, ...] | None) -> tuple[str, ...] | None:
    parts = (
        [x for _, x in select.arguments]
        if isinstance(select, Call) and select.function == "c"
        else [select]
    )
    names = tuple(str(x[0]) for x in parts if isinstance(x, Name | Literal))
    return names if len(names) == len(parts) and set(names) <= set(columns or ()) else None
