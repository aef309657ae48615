"""R's code as a value: a formula, or a part of one."""

from __future__ import annotations

from rlike.errors import RlikeError
from rlike.printing.printable import Printable
from rlike.syntax import tree
from rlike.syntax.deparse import deparse, deparse_lines
from rlike.syntax.parse import parse
from rlike.syntax.tree import Argument, Name, Node


class Language(Printable, str):
    """Text that R holds as a name or a call. A call's elements are its function and arguments."""

    def _node(self) -> Node:
        return parse(self)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return deparse_lines(self._node())

    def _parts(self) -> list[Node]:
        match node := self._node():
            case tree.Tilde(left, right):
                return [Name("~"), *(side for side in (left, right) if side is not None)]
            case tree.Chain((first, last), (operator,)):
                return [Name(operator), first, last]
            case tree.Chain((*earlier, last), (*operators, operator)):
                return [Name(operator), tree.Chain(tuple(earlier), tuple(operators)), last]
            case tree.Unary(operator, operand):
                return [Name(operator), operand]
            case tree.Group(inner):
                return [Name("("), inner]
            case tree.Member(target, name):
                return [Name("$"), target, Name(name)]
            case tree.Call(function, arguments):
                return [Name(function), *(x or Name("") for _, x in arguments)]
            case tree.Index(target, bracket, arguments):
                return [Name(bracket), target, *(x or Name("") for _, x in arguments)]
        return [node]

    def r_words(self) -> list[str]:
        """What R's `as.character` gives: for a formula the tilde, and then each side."""
        return [x.name if isinstance(x, Name) else deparse(x) for x in self._parts()]

    def r_element(self, place: int) -> Language:
        """R's `x[[place + 1]]`."""
        return Language(deparse(self._parts()[place]))

    def r_call(self, places: list[int]) -> Language:
        """R's `x[places + 1]`, which is a call of the first of those elements on the others."""
        parts = self._parts()
        if not places or min(places) < 0:
            raise RlikeError(f"subscript out of bounds: this code has {len(parts)} elements")
        return _Parts.of([parts[k] for k in places])


class _Parts(Language):
    """A call whose function may be any code, as in `(a + b)()`, which formulas cannot parse."""

    _chosen: list[Node]

    @classmethod
    def of(cls, parts: list[Node]) -> Language:
        function, *given = parts
        if function == Name("~") and 0 < len(given) <= 2:
            return Language(deparse(tree.Tilde(given[0] if given[1:] else None, given[-1])))
        callee = tree.Group(function) if isinstance(function, tree.Chain | tree.Unary) else function
        call = cls(
            deparse(callee) + deparse(tree.Call("f", tuple(Argument(None, x) for x in given)))[1:]
        )
        call._chosen = parts
        return call

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return [str.__str__(self)]

    def _parts(self) -> list[Node]:
        return self._chosen
