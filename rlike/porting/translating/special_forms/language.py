"""R's own machinery: visibility, NULL, packages, arguments, scopes and classes."""

from __future__ import annotations

from rlike.formulas.public import Formula
from rlike.porting.translating import (
    calls,
    functions,
    own_calls,
    references,
    rounding,
)
from rlike.porting.translating import code as py
from rlike.porting.translating.code import Code, NotPortable, called, imported
from rlike.porting.translating.context import Context
from rlike.porting.translating.kinds import TRUTH, Form, Kind
from rlike.porting.translating.library import library_function
from rlike.porting.translating.matching import first_argument, parts, required
from rlike.porting.translating.operators import as_double
from rlike.porting.translating.special_forms.registry import by_parameter, form, plainly
from rlike.syntax import tree
from rlike.syntax.deparse import deparse
from rlike.syntax.rewrite import call_of
from rlike.syntax.tree import Call, Function, Literal, Name

#: These give their argument's value, and change only what goes to standard error.
TRANSPARENT = frozenset({"suppressMessages", "suppressPackageStartupMessages"})


@form(" ".join([*TRANSPARENT, "invisible", "force", "identity"]))
def _transparent(context: Context, call: Call) -> Code:
    first = first_argument(call)
    return context.value(first or Literal(None, "null"))


@form("is.null missing")
def _is_null(context: Context, call: Call) -> Code:
    (x,) = required(call, "x")
    is_asking = call.function == "missing" and isinstance(x, Name)
    if is_asking and (flag := context.read(functions.missing_flag(deparse(x)))):
        return flag
    return Code(f"{context.value(x).at(py.BIT_OR)} is None", TRUTH, py.COMPARISON)


@form("::")
def _of_package(context: Context, call: Call) -> Code:
    package, name = (deparse(x) for _, x in call.arguments if x)
    if function := references.function_named(context, name, package):
        return Code(function.text, Kind(Form.FUNCTION))
    for found in context.surroundings.data_sets(name, package, as_topic=False):
        return references.loading(context, found)
    raise NotPortable(references.not_found(context, f"rlike has no `{package}::{name}`"))


@form("print")
def _print(context: Context, call: Call) -> Code:
    """Inside an expression, where its value is wanted."""
    if (first := first_argument(call)) is None:
        raise NotPortable("`print` lacks its argument")
    if isinstance(first, Name | Literal):
        return Code(
            f"{printed(context, call).text} or {context.value(first).at(py.AND)}", level=py.OR
        )
    name, shown = context.spellings.fresh("shown"), context.value(first)
    text = plainly(context, call, {"x": Code(f"{name} := {shown.text}")}).text
    return Code(f"{text} or {name}", shown.kind, py.OR)


def printed(context: Context, call: Call, value: Code | None = None) -> Code:
    """`print` for its effect alone."""
    return plainly(context, call, value and {"x": value})


@form("match.arg")
def _match_arg(context: Context, call: Call) -> Code:
    """The choices are by default those that the function's signature lists."""
    given = parts(call, "arg", "choices")
    arg = given.get("arg")
    if isinstance(arg, Name) and "choices" not in given and arg.name in context.local.defaults:
        call = call_of("match.arg", arg, context.local.defaults[arg.name])
    elif "choices" not in given:
        raise NotPortable("`match.arg` is ported for a parameter whose default lists the choices")
    return plainly(context, call)._replace(kind=Kind(Form.SCALAR, "text", is_never_na=True))


@form("identical")
def _identical(context: Context, call: Call) -> Code:
    sides = [(x, as_double(context.value(x))) for x in required(call, "x", "y")]
    if guard := rounding.guarded(context, *sides):
        return Code(called(f"{guard}.identical", sides[1][1].text), TRUTH)
    return plainly(context, call, {"x": sides[0][1], "y": sides[1][1]})


@form("local")
def _local(context: Context, call: Call) -> Code:
    (expr,) = required(call, "expr")
    return own_calls.own_call(
        context,
        functions.anonymous(context, Function((), expr), "block", is_called=True),
        (),
    )


@form("class inherits typeof is.integer")
def _of_class(context: Context, call: Call) -> Code:
    """A whole number may be an `int` in the port where it is a double in R."""
    given = by_parameter(call).get("x")
    if given is None:
        raise NotPortable(f"`{call.function}` lacks its argument")
    x = as_double(context.value(given))
    if by_parameter(call).get("what") == Literal("try-error", "string"):
        return Code(called(py.builtin("isinstance"), x.text, imported("TryError")), TRUTH)
    if x.kind.result is Formula:
        raise NotPortable("a formula is text in rlike, and has the class of text")
    is_column = isinstance(given, tree.Index) and context.value(given.target).kind.within(
        Form.FRAME
    )
    may_be_int = x.kind.within(Form.PLAIN) and x.kind.may_be(Form.SCALAR) and x.kind.mode is None
    if may_be_int and not is_column:
        raise NotPortable("the port does not keep R's integers and doubles apart here")
    return plainly(context, call, {"x": x})


@form("predict")
def _predict(context: Context, call: Call) -> Code:
    """leaps has no method for best subsets, so scripts bring their own."""
    method, first = "predict.regsubsets", first_argument(call)
    if not (first and calls.is_own_function(context, method)):
        return plainly(context, call)
    subsets, result = library_function("regsubsets"), context.value(first).kind.result
    if (subsets and result is subsets.result(None)) or any(k == "id" for k, _ in call.arguments):
        return own_calls.own_call(context, references.variable(context, method), call.arguments)
    if result is None:
        raise NotPortable(f"it is not known whether this `predict` means the script's `{method}`")
    return plainly(context, call)
