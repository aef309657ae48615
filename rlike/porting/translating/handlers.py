"""`try`, `tryCatch`, `on.exit` and `suppressWarnings`, as Python's `try` and `with`."""

from __future__ import annotations

from collections.abc import Iterator

from rlike.base.catching import RCondition
from rlike.porting.translating import control, usage
from rlike.porting.translating.code import Line, NotPortable, called, imported, indented
from rlike.porting.translating.context import Context, Sink, Use
from rlike.porting.translating.kinds import Form, Kind, merged
from rlike.porting.translating.matching import match, parts
from rlike.syntax import tree
from rlike.syntax.rewrite import block_of, call_of
from rlike.syntax.tree import Argument, Assign, Block, Call, Function, Name, Node

NAMES = ("try", "tryCatch", "suppressWarnings")
#: A name that no script can spell, for the handler that `try` stands for.
TRY_ERROR = "`try.error`"
CONDITION = Kind(Form.OTHER, result=RCondition)
_EXCEPTIONS = {"error": "RlikeError", "warning": "RlikeWarning"}
_QUIET = usage.names_of("c cat conditionMessage invisible list message paste paste0 print return")


def clauses(context: Context, call: Call) -> dict[str, Node]:
    """The `expr`, and any of `error`, `warning` and `finally`."""
    if call.function == "try":
        given = parts(call, "expr", "silent")
        silent = [given.pop("silent")] if "silent" in given else []
        problem = _spare(context, "problem")
        value = call_of("invisible", call_of(TRY_ERROR, Name(problem), *silent))
        given["error"] = Function((Argument(problem, None),), value)
    else:
        handlers = (*_EXCEPTIONS, "finally") if call.function == "tryCatch" else ()
        matched = match(call.function, call.arguments, ["expr"], handlers)
        given = {m.parameter: m.value for m in matched}
    if "expr" not in given:
        raise NotPortable(f"`{call.function}` lacks its expression")
    events = [name for name in given if name in _EXCEPTIONS]
    if len(events) == 2 and _may_signal(context, given[events[0]]):
        # In R the second handler also catches what the first raises.
        first = Argument(events[0], given.pop(events[0]))
        given["expr"] = Call("tryCatch", (Argument(None, given["expr"]), first))
    return given


def _may_signal(context: Context, handler: Node) -> bool:
    """Whether a handler does more than report, or give a value that it has at hand."""
    if not isinstance(handler, Function):
        return True
    computes = any(isinstance(x, tree.Chain | tree.Index | tree.If) for x in tree.walk(handler))
    return computes or bool(usage.called_in(handler) - (_QUIET - context.survey.bound))


def statement(context: Context, call: Call, sink: Sink) -> list[Line]:
    """Any of `NAMES`. Each path sends its own value to the sink."""
    given = clauses(context, call)
    expr, local = given["expr"], context.local
    if local.is_function and isinstance(expr, Name) and given.keys() & _EXCEPTIONS.keys():
        raise NotPortable(f"Python works out `{expr.name}` before the call: pass a function for it")
    start = dict(local.kinds)
    lines = context.run(expr, sink)
    if not any(line.code for line in lines) and given.keys() == {"expr"}:
        return lines
    if call.function == "suppressWarnings" or "warning" in given:
        manager = "stopping_at_warnings" if "warning" in given else call.function
        lines = _inside(called(imported(manager)), lines)
    if given.keys() == {"expr"}:
        return lines
    lines, end = [Line("try:"), *indented(lines)], local.kinds
    # The expression may have been left at any point.
    unsure = {k: Kind(lost_at=end[k].lost_at) for k in usage.assigned_in(expr) if k in end}
    for name, exception in _EXCEPTIONS.items():
        if name in given:
            local.kinds = start | unsure
            lines += _handler(context, imported(exception, "rlike"), name, given[name], sink)
            end = merged(end, local.kinds)
    local.kinds = end
    if "finally" in given:
        local.kinds = end | unsure
        lines += [Line("finally:"), *indented(context.run(given["finally"], Use.DISCARDED))]
    return lines


def _inside(manager: str, lines: list[Line]) -> list[Line]:
    """Linters want one `with` in place of two."""
    first, *rest = lines or [Line()]
    if first.code.startswith("with ") and all(line.depth for line in rest):
        return [first._replace(code=first.code.replace("with", f"with {manager},", 1)), *rest]
    return [Line(f"with {manager}:"), *indented(lines)]


def _handler(context: Context, exception: str, event: str, handler: Node, sink: Sink) -> list[Line]:
    """A handler's body stands in the `except` clause, unless it needs a scope of its own."""
    parameter, body = _in_place(handler) or _as_call(context, event, handler)
    local, is_read = context.local, parameter in usage.read_in(body)
    hidden, renamed = local.kinds.get(parameter), local.renamed
    # Python deletes the exception's variable after the clause, so it must be no other's.
    is_free = is_read and not (context.kind_of(parameter) or parameter in local.assigned)
    name = context.python_name(parameter) if is_free else _spare(context, "problem")
    local.kinds[parameter], local.renamed = CONDITION, renamed | {parameter: name}
    try:
        lines = context.run(body, sink)
    finally:
        local.renamed = renamed
    del local.kinds[parameter]
    local.kinds |= {parameter: hidden} if hidden else {}
    noting = f"{name} = " * is_read + called(imported("caught"), name)
    opening = [] if TRY_ERROR in usage.called_in(body) else [Line(noting)]
    return [Line(f"except {exception} as {name}:"), *indented(opening + lines)]


def _spare(context: Context, name: str) -> str:
    """A name of R's that the script does not use, and that Python spells alike."""
    survey, in_use = context.survey, context.local.renamed.values()
    while name in survey.bound or name in survey.read or name in in_use:
        name += "_"
    return context.spellings[name]


def _in_place(handler: Node) -> tuple[str, Node] | None:
    match handler:
        case Function((Argument(str(parameter), None),), body) if parameter != "...":
            body = _without_last_return(body)
            assigns = any(isinstance(x, Assign | tree.For) for x in usage.in_own_scope(body))
            return None if assigns or control.may_jump(body) else (parameter, body)
    return None


def _without_last_return(body: Node) -> Node:
    match body:
        case Call("return", arguments) if len(arguments) < 2:
            return (arguments[0].value if arguments else None) or tree.Literal(None, "null")
        case Block((*others, last)):
            last = last._replace(node=_without_last_return(last.node))
            return body._replace(statements=(*others, last))
    return body


def _as_call(context: Context, event: str, handler: Node) -> tuple[str, Node]:
    parameter = _spare(context, "problem")
    if isinstance(handler, Name):
        return parameter, call_of(handler.name, Name(parameter))
    name = _spare(context, f"on_{event}")
    return parameter, block_of(Assign(Name(name), handler), call_of(name, Name(parameter)))


def with_finally(body: Node) -> Node:
    """A function's body, with what follows its one `on.exit` inside a `tryCatch`."""
    exits = [x for x in usage.in_own_scope(body) if isinstance(x, Call) and x.function == "on.exit"]
    if len(exits) != 1 or not isinstance(body, Block):
        return body
    return body._replace(statements=tuple(_guarded(body.statements, exits[0])))


def _guarded(statements: tuple[tree.Statement, ...], exit: Call) -> Iterator[tree.Statement]:
    for place, each in enumerate(statements, 1):
        if each.node is exit and (expr := parts(exit, "expr", "add", "after").get("expr")):
            rest = Argument(None, Block(statements[place:]))
            yield each._replace(node=Call("tryCatch", (rest, Argument("finally", expr))), source="")
            return
        yield each
