"""The nodes of a parsed R expression."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias


class Name(NamedTuple):
    """A variable, without its back-ticks."""

    name: str


class Literal(NamedTuple):
    """A constant. `kind` is "double", "integer", "logical", "string" or "null"; None is NA."""

    value: float | str | None
    kind: str


class Group(NamedTuple):
    """`(inner)`. R keeps parentheses in the tree, and so in the names of columns."""

    inner: Node


class Unary(NamedTuple):
    """`-x`, `+x` or `!x`."""

    operator: str
    operand: Node


class Chain(NamedTuple):
    """A run of binary operators of one precedence, applied from the left.

    `a + b - c` is one flat node, so that the depth of a tree does not grow with the number
    of terms. `^` groups from the right and always has two operands.
    """

    operands: tuple[Node, ...]
    operators: tuple[str, ...]


class Argument(NamedTuple):
    """`name = value` in a call or in brackets. The empty one in `x[, 1]` has no value."""

    name: str | None
    value: Node | None


class Call(NamedTuple):
    """`function(arguments)` or `package::function(arguments)`."""

    function: str
    arguments: tuple[Argument, ...]
    package: str | None = None


class Index(NamedTuple):
    """`target[arguments]` when `bracket` is "[", `target[[arguments]]` when it is "[["."""

    target: Node
    bracket: str
    arguments: tuple[Argument, ...]


class Member(NamedTuple):
    """`target$name`."""

    target: Node
    name: str


class Tilde(NamedTuple):
    """`left ~ right`, or the one-sided `~right`."""

    left: Node | None
    right: Node


Node: TypeAlias = Name | Literal | Group | Unary | Chain | Call | Index | Member | Tilde
