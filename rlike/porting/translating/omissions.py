"""A statement that is not ported: its marked comment, and what is lost with it."""

from __future__ import annotations

from rlike.porting.translating import advice, calls, results, usage
from rlike.porting.translating.code import Line, Omission
from rlike.porting.translating.context import CURRENT_PLOT, RANDOM_STREAM, Context
from rlike.porting.translating.kinds import Form, Kind
from rlike.porting.translating.library import library_function, of_faraway
from rlike.porting.translating.matching import first_argument
from rlike.syntax import tree
from rlike.syntax.tree import Node, Statement

MARK = "# NOT PORTED"


def marked(context: Context, statement: Statement, reason: str) -> list[Line]:
    """The statement as a comment. Whatever it would have set is noted as lost."""
    place = f"{context.sourcing[-1].name}: " if context.sourcing else ""
    line = context.line if context.sourcing else statement.line
    for name in _effects(context, statement.node):
        is_function = name in context.survey.functions
        lost = Kind(Form.FUNCTION if is_function else Form.ANY, lost_at=line)
        (context.local if name in context.local.assigned else context.top).kinds[name] = lost
    omission = Omission(line, place + " ".join(reason.split()))
    heading = Line(comment=f"{MARK} (line {line}): {omission.reason}", omission=omission)
    return [
        heading,
        *(Line(comment=f"# {text}".rstrip()) for text in statement.source.splitlines()),
    ]


def can_stand_alone(context: Context, node: Node) -> bool:
    """Whether the code around a statement computes the same without it."""
    jumps = {"return", "break", "next", "stop", "stopifnot"}
    return not (_effects(context, node) - {CURRENT_PLOT} or usage.called_in(node) & jumps)


def _effects(context: Context, node: Node) -> set[str]:
    names = set(usage.assigned_in(node))
    if isinstance(node, tree.Assign) and isinstance(node.value, tree.Function):
        return names
    names |= usage.assigned_outwards(node) | _named_by_directives(context, node)
    unknown = set()
    for name in usage.called_in(node) | set(usage.read_in(node)):
        kind = context.kind_of(name)
        if kind and kind.function:
            names |= kind.function.writes | (kind.function.reads & {RANDOM_STREAM})
        elif kind and kind.lost_at and kind.within(Form.FUNCTION):
            unknown.add(name)
            names |= context.survey.changed_by_calls
    for name in usage.called_in(node):
        function = library_function(name) or of_faraway(name)
        if function and calls.starts_plot(name, function):
            names.add(CURRENT_PLOT)
        if not (
            context.is_r_function(name) or advice.is_known_elsewhere(name) or context.kind_of(name)
        ):
            unknown.add(name)
    if unknown and not isinstance(node, tree.Assign):
        names.add(CURRENT_PLOT)
    may_draw = unknown or usage.called_in(node) & {*results.DRAWS, "set.seed"}
    if may_draw:
        names.add(RANDOM_STREAM)
    # Without a seed, no two runs draw the same numbers anyway.
    return names if "set.seed" in context.survey.called else names - {RANDOM_STREAM}


def _named_by_directives(context: Context, node: Node) -> set[str]:
    """What `data`, `assign` and their kin would have set."""
    names: set[str] = set()
    for call in (x for x in tree.walk(node) if isinstance(x, tree.Call)):
        first = first_argument(call)
        if call.function in ("data", "assign", "rm") and isinstance(
            first, tree.Name | tree.Literal
        ):
            names.add(str(first[0]))
        elif call.function in ("attach", "detach"):
            names |= {name for name, kind in context.top.kinds.items() if kind.is_attached}
        elif call.function in ("load", "source", "eval", "assign", "list2env"):
            names |= set(context.top.kinds)  # Any variable may have been overwritten.
    return names
