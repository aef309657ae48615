"""Where R's integers may overflow, and the option that gives R's NA there.

An `int` in the port may stand for one of R's doubles, which never overflow. So the option is on
only for statements in which all arithmetic on integers is surely on R's. Elsewhere rlike warns.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rlike.porting.translating import usage
from rlike.porting.translating.code import Line, imported
from rlike.porting.translating.kinds import COUNT, UNKNOWN, Kind
from rlike.syntax import tree
from rlike.syntax.reading import LARGEST_INTEGER
from rlike.syntax.tree import Call, Chain, Node

#: These do arithmetic in the type of their arguments.
_KEEP_INTEGERS = usage.names_of("cumsum diff weighted.mean sweep outer")


def may_overflow(left: Kind, right: Kind, span: tuple[float, float]) -> bool:
    """Whether a sum or a product in this span may be of integers, and too large for one."""
    return left.may_be_integer and right.may_be_integer and max(map(abs, span)) > LARGEST_INTEGER


@dataclass
class OverflowSwitch:
    """Follows the option from one top-level statement to the next."""

    is_on: bool = False
    #: What the statement in hand has shown so far.
    is_wanted: bool = False
    is_unsafe: bool = False
    #: Whether any function of the script is unsafe, which its callers then are too.
    has_unsafe_function: bool = False

    def note(self, *operands: Kind, is_likely: bool) -> None:
        """Note arithmetic that may overflow. A sum is not likely enough to be worth a line."""
        is_sure = all(kind.has_rs_type for kind in operands)
        self.is_wanted |= is_sure and is_likely
        self.is_unsafe |= not is_sure

    def note_call(self, function: str, arguments: list[Kind]) -> None:
        if function in _KEEP_INTEGERS and all(kind.may_be_integer for kind in arguments[:1]):
            self.note(*arguments, is_likely=function != "diff")

    def note_text(self, node: Node, kind_of: Callable[[str], Kind]) -> None:
        """Note the arithmetic of a formula, or of other R code in quotes."""
        for part in _computed(node):
            is_sum = isinstance(part, Chain) and part.operators[0] in "+-*"
            if is_sum or (isinstance(part, Call) and part.function in _KEEP_INTEGERS):
                kinds = [_kind_in_text(x, kind_of) for x in tree.children(part)]
                if all(kind.may_be_integer for kind in kinds[:2]):
                    self.note(
                        *kinds, is_likely=not isinstance(part, Chain) or "*" in part.operators
                    )

    def before(self, statement: Node, functions: set[str]) -> list[Line]:
        """The line that sets the option for the statement just translated, if it must change."""
        is_wanted, is_unsafe = self.is_wanted, self.is_unsafe
        self.is_wanted = self.is_unsafe = False
        read = set(usage.read_in(statement))
        is_unsafe |= bool(read & _KEEP_INTEGERS)  # As in `tapply(x, g, cumsum)`.
        is_unsafe |= self.has_unsafe_function and bool(
            (read | usage.called_in(statement)) & functions
        )
        defines = any(isinstance(x, tree.Function) for x in tree.walk(statement))
        self.has_unsafe_function |= is_unsafe and defines
        was_on, self.is_on = self.is_on, (self.is_on or is_wanted) and not is_unsafe
        if was_on == self.is_on:
            return []
        value, why = ("NA", "as in R") if self.is_on else ("warn", "R may have doubles here")
        return [Line(f'{imported("options", "rlike")}(integer_overflow="{value}")', f"# {why}")]


def _computed(node: Node) -> Iterator[Node]:
    """The parts that are evaluated. Outside its calls, a formula's operators join terms."""
    if not isinstance(node, tree.Tilde):
        return tree.walk(node)
    return (x for call in tree.walk(node) if isinstance(call, Call) for x in tree.walk(call))


def _kind_in_text(node: Node, kind_of: Callable[[str], Kind]) -> Kind:
    """R code in quotes keeps R's types, so only its variables can be in doubt."""
    match node:
        case tree.Literal(_, "double") | Chain(_, ("/" | "^",)):
            return Kind(mode="double")
        case tree.Name(name):
            return kind_of(name)
    return COUNT if all(kind_of(name).has_rs_type for name in usage.read_in(node)) else UNKNOWN
