"""R's `function`, as a `def` or a `lambda`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce

from rlike.porting.translating import code as py
from rlike.porting.translating import (
    handlers,
    own_calls,
    references,
    rounding,
    usage,
)
from rlike.porting.translating.code import Code, Line, NotPortable, indented
from rlike.porting.translating.context import Assigned, Context, Returned
from rlike.porting.translating.kinds import (
    NOTHING,
    NULL,
    UNKNOWN,
    DefinedFunction,
    Form,
    Kind,
    Visibility,
    either,
    hull,
)
from rlike.porting.translating.matching import DOTS
from rlike.porting.translating.namespaces import Namespace
from rlike.syntax import tree
from rlike.syntax.rewrite import block_of, call_of
from rlike.syntax.tree import Argument, Block, Call, Function, Name, Node, Statement


def anonymous(
    context: Context,
    node: Function,
    stem: str = "",
    given: Sequence[Kind] = (),
    *,
    is_called: bool = False,
) -> Code:
    """A `lambda` if one expression will do, and otherwise a `def` before the statement.

    `given` is what its first parameters are known to get.
    """
    names = [key for key, _ in node.parameters if key and key != DOTS]
    signature, body, kind = _translated(context, node, dict(zip(names, given, strict=False)))
    stem = stem or (f"for_{context.spellings[names[0]]}" if names else "run")
    assert kind.function
    references.check_use(context, "the function", kind.function.reads)
    match body:
        case [Line(code, "", 0, None)] if code.startswith("return ") and not (
            ":=" in code or is_called
        ):
            text = f"lambda {signature}".rstrip() + ": " + code.removeprefix("return ")
            return Code(text, kind, py.LAMBDA)
    name = context.spellings.fresh(stem)
    context.before += [Line(f"def {name}({signature}):"), *indented(body)]
    return Code(name, kind)


def as_value(context: Context, node: Function) -> Code:
    """A function that is stored, returned or passed on."""
    code = anonymous(context, node)
    assert code.kind.function
    context.handed_on[node] = code.kind.function
    return code


def _translated(
    context: Context, node: Function, given: Mapping[str, Kind], *, is_named: bool = False
) -> tuple[str, list[Line], Kind]:
    names = [name or "" for name, _ in node.parameters]
    body = handlers.with_finally(_with_defaults(node))
    deparsed = {k: text_of(k) for k in _deparsed(body, names)} if is_named else {}
    names += deparsed.values()
    namespace = Namespace(
        context.namespace, usage.assigned_in(body), {k: given.get(k, UNKNOWN) for k in names}
    )
    namespace.assigned.update(names)
    namespace.defaults = {name: x for name, x in node.parameters if name and x}
    opening = [*_declarations(context, body, namespace), *_copies(context, body, namespace)]
    used = {*usage.read_in(body), *usage.called_in(body), *context.survey.volatile}
    used |= set(map(missing_flag, names))
    for unused in namespace.assigned.keys() - used - set(names):
        namespace.renamed[unused] = f"_{context.spellings[unused]}"
    outer = context.returned, context.jumps
    context.returned, context.jumps = (returned := Returned()), None
    try:
        with context.entering(namespace), context.own_lines_before():
            lines = opening + context.run(body, returned)
    finally:
        context.returned, context.jumps = outer
    if lines and lines[-1] in (Line("return"), Line("return None")):
        lines.pop()
    results = [way[0] if way else NULL for way in returned.ways]
    function = DefinedFunction(
        node.parameters,
        replace(reduce(either, results), constant=None, is_unshared=False) if results else UNKNOWN,
        _visibility(returned),
        frozenset(namespace.reads),
        frozenset(usage.assigned_outwards(node) & context.top.assigned.keys()),
        frozenset(k for k in names if namespace.needs_floats and not given.get(k, UNKNOWN).mode),
        tuple(_forced_first(context, body, names)),
        tuple((name, context.spellings[text]) for name, text in deparsed.items()),
    )
    return _signature(context, node, function), lines, Kind(Form.FUNCTION, function=function)


def deparsed_parameter(node: Node) -> str | None:
    """`x` in `deparse(substitute(x))`."""
    match node:
        case Call("deparse", (Argument(_, Call("substitute", (Argument(_, Name(name)),))),)):
            return name
    return None


def text_of(parameter: str) -> str:
    """The further parameter that takes an argument's R code. No script can spell it."""
    return f"{parameter}`text"


def _deparsed(body: Node, parameters: Sequence[str]) -> list[str]:
    """The parameters that are deparsed, and never after an assignment to them."""
    changed, is_intact = set(), {}
    for node in tree.walk(body):
        if isinstance(node, tree.Assign):
            changed.add(usage.root_name(node.target))
        elif (name := deparsed_parameter(node)) and name in parameters:
            is_intact[name] = name not in changed
    return [name for name in is_intact if is_intact[name]]


def _is_constant(default: Node | None) -> bool:
    match default:
        case tree.Literal() | tree.Unary("-", tree.Literal()) | Name("T" | "F"):
            return default != tree.Literal(None, "integer") and default != tree.Literal(
                None, "string"
            )
    return False


def missing_flag(parameter: str) -> str:
    """The variable that notes, before the default is put in, whether an argument was left out."""
    return f"{parameter}`is`missing"


def _is_asked_for(function: Function, parameter: str | None) -> bool:
    question = call_of("missing", Name(parameter or ""))
    return any(isinstance(x, Call) and x == question for x in tree.walk(function.body))


def _late(function: Function) -> dict[str, Node]:
    """The defaults that are None in the signature, and are worked out in the body."""
    defaults = ((name, x) for name, x in function.parameters if name and x)
    return {k: x for k, x in defaults if not _is_constant(x) or _is_asked_for(function, k)}


def _signature(context: Context, node: Function, function: DefinedFunction) -> str:
    texts, is_optional = [], False
    for name, default in node.parameters:
        may_be_missing = _is_asked_for(node, name)
        if name == DOTS:
            texts.append("*args")
            continue
        is_optional |= default is not None or may_be_missing
        shown = context.value(default).text if default and name not in _late(node) else "None"
        texts.append(context.spellings[name or ""] + f"={shown}" * is_optional)
    has_dots = any(name == DOTS for name, _ in node.parameters)
    texts += ["*"] * bool(function.deparsed and not has_dots) + [k for _, k in function.deparsed]
    return ", ".join([*texts, *["**kwargs"] * has_dots])


def _with_defaults(node: Function) -> Node:
    """The body, with each default worked out just before it is first needed, as in R."""
    waiting = _late(node)
    flags = (
        tree.Assign(Name(missing_flag(k)), call_of("is.null", Name(k)))
        for k in waiting
        if _is_asked_for(node, k)
    )
    opening = block_of(*flags).statements
    if not waiting:
        return node.body

    def needed_by(user: Node, line: int) -> Iterator[Statement]:
        for name in (*usage.read_in(user), *sorted(usage.called_in(user))):
            if (default := waiting.pop(name, None)) is not None:
                yield from needed_by(default, line)
                setting = tree.If(
                    call_of("is.null", Name(name)), tree.Assign(Name(name), default), None
                )
                yield Statement(setting, line, "", (), "")

    body = node.body
    block = body if isinstance(body, Block) else block_of(body)
    statements = [x for each in block.statements for x in (*needed_by(each.node, each.line), each)]
    return block._replace(statements=(*opening, *statements))


def _declarations(context: Context, body: Node, namespace: Namespace) -> Iterator[Line]:
    """`global` or `nonlocal` for the targets of `<<-`."""
    reaching = (x for x in usage.in_own_scope(body) if isinstance(x, tree.Assign) and x.reaches_out)
    for name in sorted({usage.root_name(x.target) or "" for x in reaching}):
        if name in namespace.assigned:
            raise NotPortable(f"`{name}` is both a local variable and a target of `<<-`")
        home = next((x for x in context.namespace.outwards() if name in x.assigned), context.top)
        context.top.assigned[name] += home is context.top
        yield Line(
            f"{'global' if home is context.top else 'nonlocal'} {context.python_name(name, home)}"
        )


def _copies(context: Context, body: Node, namespace: Namespace) -> Iterator[Line]:
    """R reads an outer variable until a local takes its name. Python needs two names for that."""
    early = usage.EarlyReads(body)
    defined = {name for x in context.namespace.outwards() for name in x.kinds}
    shadowing = (early.surely | (early.possibly & defined)) & namespace.assigned.keys()
    for name in sorted(shadowing - namespace.kinds.keys()):
        assigned = namespace.assigned.pop(name)
        with context.entering(namespace):
            outer = references.variable(context, name)
        namespace.assigned[name] = assigned + 1
        namespace.renamed[name] = context.spellings.fresh(f"local_{context.spellings[name]}")
        namespace.kinds[name] = outer.kind
        yield Line(f"{namespace.renamed[name]} = {outer.text}")


def _visibility(returned: Returned) -> Visibility:
    others = {way[1] for way in returned.ways if way}
    if others <= {Visibility.INVISIBLE}:
        return Visibility.INVISIBLE
    if others == {Visibility.VISIBLE} and None not in returned.ways:
        return Visibility.VISIBLE
    is_told_by_null = others <= {Visibility.VISIBLE, Visibility.UNLESS_NULL}
    return Visibility.UNLESS_NULL if is_told_by_null else Visibility.VARIES


def _forced_first(context: Context, body: Node, parameters: Sequence[str]) -> list[str]:
    forced: dict[str, None] = {}
    for node in tree.walk(body):
        if isinstance(node, tree.Call) and own_calls.draws(context, node._replace(arguments=())):
            break
        if isinstance(node, Name) and node.name in parameters:
            forced[node.name] = None
    return list(forced)


def define(context: Context, sink: Assigned, node: Function) -> list[Line]:
    """`name <- function(...)`."""
    assert isinstance(sink.target, Name)
    name = sink.target.name
    # A call of itself is taken to be visible, and of any kind.
    pending = DefinedFunction(node.parameters, UNKNOWN, Visibility.VISIBLE)
    python = context.bind(name, Kind(Form.FUNCTION, function=pending))
    is_named = not _is_handed_on(context, name)
    given = _expected(context, name, node) if is_named else {}
    signature, body, kind = _translated(context, node, given, is_named=is_named)
    if kind.function and name in context.survey.read:
        context.handed_on[node] = kind.function
    context.bind(name, rounding.noted(context, kind, node))
    return [Line(f"def {python}({signature}):"), *indented(body)]


def _is_handed_on(context: Context, name: str) -> bool:
    """Whether a function may be called otherwise than by its name."""
    return name in context.survey.read or name in context.survey.in_text or not name[0].isalpha()


def _expected(context: Context, name: str, node: Function) -> dict[str, Kind]:
    """What each parameter gets, if the first pass saw every call."""
    passed, survey = context.first_pass.passed if context.first_pass else None, context.survey
    if passed is None or (name, DOTS) in passed or "missing" in survey.called:
        return {}
    kinds = {}
    for key, default in node.parameters if name in survey.called else ():
        kind = passed.get((name, key or ""), NOTHING)
        if default is not None and _is_constant(default):
            usual = context.value(default).kind
            kind = replace(either(kind, replace(usual, constant=None)), bounds=hull(kind, usual))
        if key and (kind != NOTHING or default is not None):
            kinds[key] = kind
    return kinds
