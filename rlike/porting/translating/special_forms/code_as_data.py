"""The few uses of R code as data whose answer can be had: an argument's text, a formula's names."""

from __future__ import annotations

from rlike.formulas.public import Formula, ModelTerms
from rlike.porting.translating import functions
from rlike.porting.translating.code import Code, NotPortable, called, imported
from rlike.porting.translating.context import Context
from rlike.porting.translating.kinds import Form, Kind
from rlike.porting.translating.matching import first_argument, required
from rlike.porting.translating.special_forms.registry import form
from rlike.syntax.rewrite import call_of
from rlike.syntax.tree import Call, Index, Node


@form("deparse")
def _deparse(context: Context, call: Call) -> Code:
    """The callers of the function pass the text of the argument."""
    code = first_argument(call) if len(call.arguments) == 1 else None
    name = functions.deparsed_parameter(call)
    if code and not name and _is_of_formula(context, code):
        return context.value(call_of("format", code))
    if not (text := name and context.read(functions.text_of(name))):
        raise NotPortable(
            "`deparse` is ported for a formula, and as `deparse(substitute(x))` of a parameter"
            " that is not yet changed, in a function that is only called by name"
        )
    return text._replace(kind=Kind(Form.SCALAR, "text", is_never_na=True))


def _is_of_formula(context: Context, node: Node) -> bool:
    while isinstance(node, Index):
        node = node.target
    return context.value(node).kind.result in (Formula, ModelTerms)


@form("all.vars")
def _all_vars(context: Context, call: Call) -> Code:
    (expr,) = required(call, "expr")
    text = called(imported("all_vars"), context.value(expr).text)
    return Code(text, Kind(Form.ARRAY, "text", is_flat=True))
