"""`if`, `switch` and the loops, as statements."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from rlike.limits import MAX_LENGTH
from rlike.porting.translating import code as py
from rlike.porting.translating import references, usage
from rlike.porting.translating.code import (
    Code,
    Line,
    NotPortable,
    builtin,
    called,
    imported,
    indented,
)
from rlike.porting.translating.context import Assigned, Context, Returned, Sink, Use
from rlike.porting.translating.kinds import COUNT, UNKNOWN, Form, Kind, either, hull, merged
from rlike.porting.translating.operators import condition
from rlike.syntax import tree
from rlike.syntax.rewrite import call_of
from rlike.syntax.tree import Argument, Call, Chain, For, If, Literal, Node, While

INVISIBLE_NULL = call_of("invisible")
_NUMBER = Kind(Form.SCALAR, is_never_na=True)


def _branches(context: Context, bodies: Sequence[Node], sink: Sink) -> list[list[Line]]:
    """Each body from the same start. Afterwards, what holds on every path is known."""
    local, attachments = context.local, context.attachments
    start, ends, translated = local.kinds, [], []
    for body in bodies:
        local.kinds = dict(start)
        translated.append(context.run(body, sink))
        ends.append(local.kinds)
        if context.attachments != attachments:
            raise NotPortable("a frame is attached on one path only")
    local.kinds = ends[0]
    for end in ends[1:]:
        local.kinds = merged(local.kinds, end)
    return translated


def if_statement(context: Context, node: If, sink: Sink) -> list[Line]:
    """`if`, with `else if` as `elif`."""
    if (inner := _lone_if(node.yes)) and node.no is None:
        both = Chain((tree.Group(node.test), tree.Group(inner.test)), ("&&",))
        return if_statement(context, If(both, inner.yes, None), sink)
    test = condition(context, node.test)
    yes, no = _branches(context, [node.yes, node.no or INVISIBLE_NULL], sink)
    lines = [Line(f"if {test.text}:"), *indented(yes)]
    if isinstance(node.no, If) and no[0].code.startswith("if "):
        return [*lines, no[0]._replace(code=f"el{no[0].code}"), *no[1:]]
    return [*lines, Line("else:"), *indented(no)] if no else lines


def _lone_if(body: Node) -> If | None:
    """The `if` with no `else` and no comments that is all of a body."""
    match body:
        case If(no=None):
            return body
        case tree.Block((tree.Statement(only, above=(), beside=""),), ()):
            return _lone_if(only)
    return None


def if_expression(context: Context, node: If) -> Code:
    """`yes if test else no`."""
    test = condition(context, node.test)
    yes, no = context.value(node.yes), context.value(node.no or Literal(None, "null"))
    text = f"{yes.at(py.OR)} if {test.at(py.OR)} else {no.at(py.CHOICE)}"
    return Code(text, replace(either(yes.kind, no.kind), is_unshared=False), py.CHOICE)


def cases_of(call: Call) -> tuple[Node, list[tuple[list[Literal], Node]]]:
    """What `switch` looks at, and each alternative with its labels. The default has none."""
    if not call.arguments or (subject := call.arguments[0].value) is None:
        raise NotPortable("`switch` lacks its first argument")
    alternatives = call.arguments[1:]
    if not any(name for name, _ in alternatives):
        numbered = enumerate(alternatives, 1)
        return subject, [([Literal(float(k), "double")], x) for k, (_, x) in numbered if x]
    cases: list[tuple[list[Literal], Node]] = []
    labels: list[Literal] = []
    for name, value in alternatives:
        labels += [Literal(name, "string")] if name else []
        if value is not None:
            cases.append((labels if name else [], value))
            labels = []
    return subject, sorted(cases, key=lambda case: not case[0])


def switch_statement(context: Context, call: Call, sink: Sink) -> list[Line]:
    """`switch`, as `match`."""
    subject, cases = cases_of(call)
    looked_at = context.value(subject, as_count=True)
    if all(labels for labels, _ in cases):
        cases.append(([], INVISIBLE_NULL))
    bodies = _branches(context, [body for _, body in cases], sink)
    is_text = any(isinstance(label.value, str) for labels, _ in cases for label in labels)
    is_whole = looked_at.kind.is_int
    text = looked_at.text if is_text or is_whole else called(builtin("int"), looked_at.text)
    lines = [Line(f"match {text}:")]
    for (labels, _), body in zip(cases, bodies, strict=True):
        pattern = " | ".join(context.value(label).text for label in labels) or "_"
        lines += indented([Line(f"case {pattern}:"), *indented(body)]) if body or labels else []
    return lines


def switch_expression(context: Context, call: Call) -> Code:
    """`switch` inside an expression, as a chain of choices."""
    subject, cases = cases_of(call)
    if not isinstance(subject, tree.Name):
        raise NotPortable("inside an expression, `switch` must look at a variable")
    choice: Node = Literal(None, "null")
    for labels, value in reversed(cases):
        tests = tuple(Chain((subject, label), ("==",)) for label in labels)
        test = tests[0] if len(tests) == 1 else Chain(tests, ("||",) * (len(tests) - 1))
        choice = If(test, value, choice) if labels else value
    return context.value(choice)


def _loop(context: Context, once: Callable[[], list[Line]], sink: Sink) -> list[Line]:
    """Translate a loop again until what is assumed at its start also holds at its end."""
    local, outer_jumps = context.local, context.jumps
    taken, attachments = set(context.spellings.taken), context.attachments
    try:
        while True:
            start, context.jumps = dict(local.kinds), []
            lines = once()
            for end in (*context.jumps, start):
                local.kinds = merged(end, local.kinds)
            if context.attachments != attachments:
                raise NotPortable("a frame stays attached after a pass of the loop")
            if all(local.kinds[name] == kind for name, kind in start.items()):
                break
            context.spellings.forget_fresh(taken)
    finally:
        context.jumps = outer_jumps
    return lines + (
        context.run(INVISIBLE_NULL, sink) if isinstance(sink, Assigned | Returned) else []
    )


def _expect_assignments(context: Context, loop: For | While) -> None:
    """A pass may read what only a later statement of the pass before it has assigned."""
    for name in usage.EarlyReads(loop).surely & usage.assigned_in(loop).keys():
        if context.kind_of(name) is None and not references.data_set(context, name):
            context.bind(name, UNKNOWN)


def for_loop(context: Context, node: For, sink: Sink) -> list[Line]:
    """`for`."""
    values, element = _iterable(context, node.values)

    def once() -> list[Line]:
        variable = context.bind(node.variable, element)
        body = context.run(node.body, Use.DISCARDED)
        return [Line(f"for {variable} in {values}:"), *indented(body)]

    _expect_assignments(context, node)
    return _loop(context, once, sink)


def _iterable(context: Context, node: Node) -> tuple[str, Kind]:
    match node:
        case tree.Group(inner):
            return _iterable(context, inner)
        case Chain((first, last), (":",)):
            start, stop = (context.value(end, as_count=True) for end in (first, last))
            counter = replace(COUNT, bounds=hull(start.kind, stop.kind))
            if start.kind.is_int and stop.kind.is_int and start.kind.span[1] <= stop.kind.span[0]:
                return _range(start.text, stop), counter
            values = called(imported("seq"), start.text, stop.text)
            return values, counter if start.kind.mode in ("whole", "integer") else _NUMBER
        case Call("seq_len", (Argument(_, size),)) if size:
            count = context.value(size, as_count=True)
            counter = replace(COUNT, bounds=(1, min(count.kind.span[1], MAX_LENGTH)))
            is_plain = count.kind.is_int and count.kind.span[0] >= 0
            return _range("1", count) if is_plain else context.value(node).text, counter
        case Call("seq_along", (Argument(_, _),)):
            return context.value(node).text, replace(COUNT, bounds=(1, MAX_LENGTH))
    code = context.value(node)
    context.share(node)
    if code.kind.is_flat and (code.kind.mode not in (None, "text") or _has_no_gaps(node)):
        return code.text, Kind(Form.SCALAR, code.kind.mode)
    return called(imported("each"), code.text), Kind(Form.PLAIN) if code.kind.within(
        Form.PLAIN
    ) else UNKNOWN


def _has_no_gaps(node: Node) -> bool:
    """An array of text hands out NA as None, so only text that has none is looped over bare."""
    match node:
        case Call("c", arguments):
            return all(isinstance(x, tree.Literal) and x.value is not None for _, x in arguments)
    return isinstance(node, Call) and node.function in ("names", "colnames", "rownames", "levels")


def _range(first: str, last: Code) -> str:
    past = str(int(last.text) + 1) if last.text.isdigit() else f"{last.at(py.SUM)} + 1"
    return called(builtin("range"), *[first] * (first != "0"), past)


def while_loop(context: Context, node: While, sink: Sink) -> list[Line]:
    """`while` and `repeat`."""

    def once() -> list[Line]:
        with context.own_lines_before() as before:
            test = condition(context, node.test).text if node.test else "True"
        return [*before, Line(f"while {test}:"), *indented(context.run(node.body, Use.DISCARDED))]

    _expect_assignments(context, node)
    return _loop(context, once, sink)


def may_jump(node: Node) -> bool:
    """Whether it holds a `return`, a `break` or a `next` of its own."""
    calls = (x.function for x in usage.in_own_scope(node) if isinstance(x, Call))
    return any(name in ("return", "break", "next") for name in calls)


def jump(context: Context, call: Call) -> list[Line]:
    """`break` or `next`."""
    if context.jumps is None:
        raise NotPortable(f"`{call.function}` is outside a loop")
    context.jumps.append(dict(context.local.kinds))
    return [Line("break" if call.function == "break" else "continue")]
