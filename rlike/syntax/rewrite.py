"""Small operations on expression trees: what they name, and what `.` stands for."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from rlike.syntax.tree import (
    Argument,
    Block,
    Call,
    Chain,
    Group,
    Index,
    Member,
    Name,
    Node,
    Statement,
    Unary,
    walk,
)

DOT = Name(".")


@lru_cache(maxsize=256)
def names_in(node: Node) -> frozenset[str]:
    """Every name in an expression, as R's `all.vars` finds them."""
    return frozenset(x.name for x in walk(node) if isinstance(x, Name | Member))


def sum_of(parts: Sequence[Node]) -> Node:
    """`a + b + ...`."""
    return parts[0] if len(parts) == 1 else Chain(tuple(parts), ("+",) * (len(parts) - 1))


def call_of(function: str, *values: Node) -> Call:
    """A call with these values by position."""
    return Call(function, tuple(Argument(None, value) for value in values))


def block_of(*nodes: Node) -> Block:
    """`{ ... }` around expressions that have no place in a script."""
    return Block(tuple(Statement(node, 0, "", (), "") for node in nodes))


def substitute_dot(node: Node, meaning: Node) -> Node:
    """The expression with `meaning` wherever it has `.`."""

    def inside(arguments: tuple[Argument, ...]) -> tuple[Argument, ...]:
        return tuple(Argument(k, v and substitute_dot(v, meaning)) for k, v in arguments)

    match node:
        case Name("."):
            return meaning
        case Group(inner):
            return Group(substitute_dot(inner, meaning))
        case Unary(operator, operand):
            return Unary(operator, substitute_dot(operand, meaning))
        case Chain(operands, operators):
            parts = [substitute_dot(operand, meaning) for operand in operands]
            if operands[0] == DOT and operators[0] == "-" and isinstance(meaning, Chain):
                parts[0] = Group(meaning)  # R writes `. - a` as `(a + b) - a`.
            return Chain(tuple(parts), operators)
        case Call(function, arguments, package):
            return Call(function, inside(arguments), package)
        case Index(target, bracket, arguments):
            return Index(substitute_dot(target, meaning), bracket, inside(arguments))
    return node


def replaced(node: Node, change: Callable[[Node], Node | None]) -> Node:
    """The expression with each part for which `change` gives another, looking no deeper there."""

    def inside(part: Any) -> Any:
        if isinstance(part, Node) and (new := change(part)) is not None:
            return new
        if not isinstance(part, tuple):
            return part
        return getattr(type(part), "_make", tuple)(map(inside, part))

    result: Node = inside(node)
    return result
