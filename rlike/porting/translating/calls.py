"""Calls of rlike's functions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeGuard

from rlike.errors import completed
from rlike.porting.translating import code as py
from rlike.porting.translating import references, refusals, results, usage
from rlike.porting.translating.code import Code, NotPortable, called, string
from rlike.porting.translating.context import CURRENT_PLOT, RANDOM_STREAM, Context
from rlike.porting.translating.kinds import (
    UNKNOWN,
    Form,
    Kind,
)
from rlike.porting.translating.library import LibraryFunction
from rlike.porting.translating.matching import DOTS, Matched, match
from rlike.porting.translating.operators import as_double
from rlike.porting.translating.passing import Passed, arranged, with_dots
from rlike.porting.translating.quoting import Quoter
from rlike.porting.translating.usage import names_of
from rlike.stats.strata import StratifiedAov
from rlike.syntax import tree
from rlike.syntax.tree import Argument, Name, Node

#: The keywords of these functions are the names of what they make, so they keep their dots.
NAMING = frozenset({"c", "list", "cbind", "rbind", "data.frame", "expand.grid", "table"})
#: A whole number in these functions' first argument becomes data, and must be a float.
_FROM_DATA = names_of("c rep matrix array rep_len ifelse sum max min pmax pmin abs")
#: These tell an integer from a whole double.
_SHOW_TYPE = names_of("class inherits identical format formatC str")
_COUNTS = names_of(
    "n nrow ncol times each size df length.out lty pch col lwd xlim ylim which which.coef breaks"
)
_PER_ROW = ("subset", "weights", "offset")
_BY_ROW = ("x", "y", "g", "data", "formula", "model", "cluster", "order.by", "omega", "labels", "W")
_FUNCTION_PARAMETERS = ("FUN", "f", "what", "statistic", "cost", "fun", "panel")
_TAKE_NO_FUNCTION = names_of("split inherits scan subsets lowess extendrange")
ADDITIONS = names_of(
    "abline lines points text legend segments arrows polygon rect rug grid title mtext axis"
    " box qqline matlines"
)


def match_library(
    name: str, function: LibraryFunction, arguments: Sequence[Argument]
) -> list[Matched]:
    """The arguments, each with the parameter of the rlike function that takes it."""
    trailing = [key for key in function.keywords if key not in function.leading]
    is_open = function.takes_more_positions or function.takes_any_name
    is_abbreviable = not (is_open or function.is_generic)
    matched = match(
        name,
        [Argument(_as_parameter(key, function), value) for key, value in arguments],
        function.leading,
        trailing,
        has_dots=is_open,
        abbreviable=trailing if is_abbreviable else (),
    )
    for m in matched:
        if m.parameter == DOTS and m.name and function.takes_any_name and function.draws_plot:
            if m.name not in function.may_pass_on:
                raise NotPortable(f"`{name}` has no argument `{m.name}` in rlike")
        elif m.parameter == DOTS and m.name and not function.takes_any_name:
            if not any(key.startswith(m.name) for key in trailing if function.is_generic):
                raise NotPortable(f"`{name}` has no argument `{m.name}` in rlike")
        elif m.parameter == DOTS and not (
            m.name or function.takes_more_positions or m.value == Name(DOTS)
        ):
            raise NotPortable(f"rlike's `{name}` takes fewer arguments by position")
    return [_spelt_out(m, trailing) for m in matched] if function.is_generic else matched


def _spelt_out(matched: Matched, keywords: Sequence[str]) -> Matched:
    """A generic's keyword in full, where all its methods would complete it alike."""
    full = matched.parameter == DOTS and completed(matched.name or "", keywords)
    return matched._replace(parameter=full) if full else matched


def _as_parameter(name: str | None, function: LibraryFunction) -> str | None:
    """A few of R's own parameters have underscores."""
    dotted = name and name.replace("_", ".")
    return dotted if dotted in function.keywords and not function.takes_any_name else name


def library_call(
    context: Context,
    name: str,
    function: LibraryFunction,
    arguments: Sequence[Argument],
    ready: dict[str, Code] | None = None,
    *,
    as_count: bool = False,
) -> Code:
    """A call of an rlike function. `ready` holds arguments that are translated already."""
    matched = match_library(name, function, arguments)
    has_dots = any(m.value == Name(DOTS) for m in matched)
    matched = [m for m in matched if m.value != Name(DOTS)]
    codes, env = _arguments(context, name, function, matched, ready or {})
    codes = (
        codes
        if as_count and name in ("c", "seq", "max", "min")
        else _with_doubles(name, matched, codes)
    )
    pairs = list(zip(matched, codes, strict=True))
    refusals.check(name, pairs)
    # The callers of the script's function then pass floats, as they do for a product.
    context.local.needs_floats |= name in _SHOW_TYPE and any(x.kind.mode is None for x in codes)
    if name in NAMING:
        passed = [Passed(function.keywords.get(m.parameter, m.name), code) for m, code in pairs]
        passed = [
            Passed(None, x.code) if m.parameter in function.leading else x
            for m, x in zip(matched, passed, strict=True)
        ]
    else:
        passed = arranged(pairs, function.leading, function.keywords)
    if env:
        has_data = any(m.parameter == "data" for m in matched)
        if not function.takes("env") and (has_data or "data" not in function.keywords):
            raise NotPortable("its formula names a variable that Python has to spell otherwise")
        passed.append(Passed("env" if function.takes("env") else "data", Code(env)))
    context.may_pair_by_label |= function.module == "rlike" and _may_differ_in_labels(pairs)
    if starts_plot(name, function) and any(_is_addition(m.value) for m in matched if not m.name):
        raise NotPortable("an argument adds to the plot before it is drawn: make that a statement")
    _follow_state(context, name, function, matched)
    kinds = [x.code.kind for x in passed] + [UNKNOWN] * has_dots
    result = function.result(kinds[0].result if kinds else None)
    text = called(function.text, *with_dots(context, passed, has_dots))
    if name == "predict" and not any("se.fit".startswith(m.name or "-") for m in matched):
        return Code(text, Kind(Form.ARRAY | Form.LABELLED, "double"))
    if _is_named_list(tree.Call(name, tuple(arguments))):
        return Code(text, Kind(Form.OTHER, is_named_list=True))
    kind = results.kind_of_call(name, kinds, result)
    context.overflow.note_call(name, kinds)
    given = {m.parameter: code.kind for m, code in pairs}
    if not has_dots and (shape := results.shape_of(name, given)):
        kind = replace(kind, mode="double", shape=shape)
    if _is_draw_of_one(context, name, given):
        is_never_na = all(x.number is not None for x in given.values())
        return Code(f"{text}.item()", Kind(Form.SCALAR, kind.mode, is_never_na=is_never_na))
    if name == "aov" and any("Error" in usage.called_in(m.value) for m in matched):
        kind = Kind(Form.OTHER, result=StratifiedAov)
    elif name in ("lm", "glm", "aov"):
        kind = replace(kind, predictors=refusals.predictors(matched))
    return Code(text, kind)


def _is_draw_of_one(context: Context, name: str, given: dict[str, Kind]) -> bool:
    """Whether a draw that may be repeated is one number, on which Python is quicker."""
    is_repeated = context.jumps is not None or context.local.is_function
    return is_repeated and name in results.DRAW_VECTORS and given.get("n", UNKNOWN).number == 1


def _is_addition(node: Node) -> bool:
    return isinstance(node, tree.Call) and node.function in ADDITIONS


def _may_differ_in_labels(arguments: Sequence[tuple[Matched, Code]]) -> bool:
    """Whether a call may get rows from two places. Formula text and `newdata` are no such place."""
    kinds = [code.kind for m, code in arguments if m.parameter in _BY_ROW]
    pandas = [kind for kind in kinds if kind.may_be(Form.LABELLED | Form.FRAME)]
    return len(pandas) + any(kind.result for kind in kinds) > 1


def _arguments(
    context: Context,
    name: str,
    function: LibraryFunction,
    matched: Sequence[Matched],
    ready: dict[str, Code],
) -> tuple[list[Code], str | None]:
    """Each argument's code, and the `env` that those written as R text need, if any."""
    takes_text = "data" in function.keywords or name == "update"
    has_formula = name == "update" or any(
        m.parameter == "formula" or isinstance(m.value, tree.Tilde) for m in matched
    )

    def is_text(m: Matched) -> bool:
        key = m.name if m.parameter == DOTS else m.parameter
        is_per_row = takes_text and has_formula and key in _PER_ROW
        is_per_row &= (name, key) != ("stripchart", "offset")
        return (isinstance(m.value, tree.Tilde) and name not in ("list", "c", "print")) or (
            is_per_row and m.value != tree.Literal(None, "null")
        )

    data = next((m for m in matched if "data" in (m.parameter, m.name)), None)
    sees_columns = has_formula and name in ("plot", "points", "lines", "text")
    if sees_columns and data is None:
        data = next((m for m in matched[1:2] if m.name is None), None)

    takes_dicts = function.module != "rlike.base" and name not in ("print", "summary", "saveRDS")

    def code(m: Matched) -> Code:
        if not (sees_columns and data and m is not data and usage.read_in(m.value)):
            return ready.get(m.parameter) or (_with_dict if takes_dicts else _argument)(
                context, name, m
            )
        with references.columns_in_reach(context, data.value):
            return _argument(context, name, m)

    codes = {k: code(m) for k, m in enumerate(matched) if not is_text(m) or m.parameter in ready}
    frames = [codes[k].kind for k, m in enumerate(matched) if m is data and k in codes]
    # The parameters of `nls` are, like columns, no variables of the script.
    has_other = name == "nls" or any(not x.kind.within(Form.PLAIN) for x in codes.values())
    frame = frames[0] if frames else UNKNOWN
    quoter = Quoter(context, frame.columns, bool(frames) or has_other, frame.typed_columns)
    texts = [codes.get(k) or quoter.quote(m.value) for k, m in enumerate(matched)]
    return texts, quoter.env


def _argument(context: Context, function: str, matched: Matched) -> Code:
    match matched:
        case Matched(parameter, _, Name(name) | tree.Literal(str(name))) if (
            parameter in _FUNCTION_PARAMETERS and function not in _TAKE_NO_FUNCTION
        ):
            if found := function_value(context, name):
                return found
    is_count = matched.parameter in _COUNTS
    return context.value(matched.value, as_count=is_count or results.gives_doubles(function))


def _is_named_list(node: Node) -> TypeGuard[tree.Call]:
    items = node.arguments if isinstance(node, tree.Call) and node.function == "list" else ()
    return bool(items) and all(name and value for name, value in items)


def _with_dict(context: Context, function: str, matched: Matched) -> Code:
    """Outside rlike.base, an argument that is a named list in R is a dict."""
    if _is_named_list(matched.value):
        items = ((string(k or ""), context.value(x).text) for k, x in matched.value.arguments if x)
        return Code("{" + ", ".join(map(": ".join, items)) + "}", Kind(Form.OTHER))
    match matched.value:  # R has no scalars, so c("a") is "a".
        case tree.Call("c", (Argument(None, tree.Literal(str()) as only),)):
            return context.value(only)
    code = _argument(context, function, matched)
    is_list = code.kind.is_named_list
    return Code(called(py.builtin("dict"), code.text), Kind(Form.OTHER)) if is_list else code


def function_value(context: Context, name: str) -> Code | None:
    """The function of this name, passing over variables as R's `match.fun` does."""
    if is_own_function(context, name):
        return references.known_variable(context, name)
    if name in ("+", "-", "*", "/", "^", "==", "<", ">"):
        return context.value(_of_two(tree.Chain((Name("x"), Name("y")), (name,))))
    if name in ("[", "[["):
        return context.value(_of_two(tree.Index(Name("x"), name, (Argument(None, Name("y")),))))
    function = references.function_named(context, name)
    if function and name in results.DRAWS:
        context.rely_on(RANDOM_STREAM)
    return Code(function.text, Kind(Form.FUNCTION)) if function else None


def _of_two(body: Node) -> tree.Function:
    return tree.Function((Argument("x", None), Argument("y", None)), body)


def is_own_function(context: Context, name: str) -> bool:
    """Whether a call of this name reaches the script's variable, and not R's function."""
    kind = context.kind_of(name)
    if kind is None or not kind.may_be(Form.FUNCTION):
        return False
    return (
        kind.within(Form.FUNCTION)
        or name in context.survey.functions
        or not context.is_r_function(name)
    )


def _with_doubles(function: str, matched: Sequence[Matched], codes: list[Code]) -> list[Code]:
    """One float among a vector's elements makes them all doubles, as they are in R."""
    if function in ("expand.grid", "cbind", "rbind", "list", "identical"):
        return list(map(as_double, codes))
    if function in ("format", "formatC", "str", "round", "signif"):
        return [
            as_double(x) if m.parameter in ("x", "object") else x
            for m, x in zip(matched, codes, strict=True)
        ]
    if function == "seq" and codes and codes[0].kind.may_hide_double:
        return [
            as_double(x) if m.parameter == "by" else x for m, x in zip(matched, codes, strict=True)
        ]
    data = [k for k, m in enumerate(matched) if m.parameter in (DOTS, "x", "data", "yes", "no")]
    if function in _FROM_DATA and not any(codes[k].kind.mode in ("double", "text") for k in data):
        for first in [k for k in data if codes[k].kind.may_hide_double][:1]:
            codes[first] = as_double(codes[first])
    return codes


def _follow_state(
    context: Context, name: str, function: LibraryFunction, matched: Sequence[Matched]
) -> None:
    if name == "set.seed":
        context.restart(RANDOM_STREAM)
    elif name in results.DRAWS:
        context.rely_on(RANDOM_STREAM)
    if name in ADDITIONS or (function.draws_plot and any(m.name == "add" for m in matched)):
        context.rely_on(CURRENT_PLOT)
    elif starts_plot(name, function):
        context.restart(CURRENT_PLOT)


def starts_plot(name: str, function: LibraryFunction) -> bool:
    """Whether what is added after this call goes on a plot of its making."""
    return function.draws_plot and name not in ADDITIONS
