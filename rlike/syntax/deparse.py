"""Write a tree as R writes it, down to the spaces and the line breaks."""

from __future__ import annotations

import math
import unicodedata

from rlike.printing.names import is_syntactic
from rlike.printing.numbers import deparse_number
from rlike.syntax import tree
from rlike.syntax.tokens import CONSTANTS, ESCAPES
from rlike.syntax.tree import Argument, Literal, Node

_UNSPACED = frozenset({"/", "^", ":", "%%", "%/%"})
_ESCAPED = {character: "\\" + letter for letter, character in ESCAPES.items()}
_MISSING = {constant.kind: name for name, constant in CONSTANTS.items() if constant.value is None}
_LABEL_CUTOFF = 500


def deparse(node: Node) -> str:
    """The expression on one line."""
    if isinstance(node, tree.Name):
        return quote_name(node.name)
    return Writer(math.inf).lines_of(node)[0]


def deparse_lines(node: Node, cutoff: int = 60) -> list[str]:
    """R's `deparse(node, width.cutoff = cutoff)`."""
    return Writer(cutoff).lines_of(node)


def term_label(node: Node) -> str:
    """How R writes a variable in the names of terms and coefficients.

    It differs from `deparse` in two ways: constants lose their type (`2L` is 2), and a line
    break follows every 500 bytes.
    """
    if isinstance(node, tree.Name):
        return quote_name(node.name)
    return "\n".join(Writer(_LABEL_CUTOFF, shows_types=False).lines_of(node))


def quote_name(name: str) -> str:
    """The name, in back-ticks unless it is syntactic."""
    return name if is_syntactic(name) else _quote(name, "`")


def _quote(text: str, mark: str) -> str:
    return mark + "".join("\\" + c if c == mark else _escape(c) for c in text) + mark


def _escape(character: str) -> str:
    if character in _ESCAPED:
        return _ESCAPED[character]
    if unicodedata.category(character) not in ("Cc", "Cn", "Zl", "Zp"):
        return character
    code = ord(character)
    if code < 0x80:
        return f"\\{code:03o}" if code else character
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{{{code:06x}}}"


class Writer:
    """Breaks a line after a comma or a spaced operator, once it has more bytes than the cutoff."""

    def __init__(self, cutoff: float, *, shows_types: bool = True) -> None:
        self.cutoff = cutoff
        self.shows_types = shows_types
        self.lines: list[list[str]] = [[]]
        self.length = 0
        self.indent = 0

    def lines_of(self, node: Node) -> list[str]:
        self.write(node)
        return ["".join(line) for line in self.lines]

    def put(self, text: str) -> None:
        self.lines[-1].append(text)
        self.length += len(text.encode(errors="replace"))

    def break_if_full(self, indent: int) -> None:
        """Go on at this indentation, on a new line, if this line is past the cutoff."""
        if self.length > self.cutoff:
            self.indent, self.length = indent, 0
            self.lines.append([])
            self.put(" " * (2 * indent + 2 * min(indent, 4)))

    def write(self, node: Node, least: int = 0, following: int = 0) -> None:
        """Write a node where operators must bind at `least`, before an operator at `following`."""
        if _needs_parentheses(node, least, following):
            node = tree.Group(node)
        match node:
            case tree.Name(name):
                self.put(quote_name(name))
            case Literal():
                self.put(self.constant(node))
            case tree.Group(inner):
                self.put("(")
                self.write(inner)
                self.put(")")
            case tree.Block((only,)):  # As plotmath groups.
                self.put("{")
                self.write(only.node)
                self.put("}")
            case tree.Unary(operator, operand):
                self.put(operator)
                self.write(operand, tree.PREFIX_PRECEDENCE[operator] + 1, following)
            case tree.Tilde(left, right) if left is not None:
                self.chain(tree.Chain((left, right), ("~",)), following)
            case tree.Tilde(_, right):
                self.put("~")
                self.write(right, tree.TILDE + 1, following)
            case tree.Chain():
                self.chain(node, following)
            case tree.Call(function, arguments, package):
                colons = ":::" if isinstance(package, tree.InternalPackage) else "::"
                self.put(quote_name(package) + colons if package else "")
                self.put(quote_name(function))
                self.arguments("(", arguments, ")")
            case tree.Index(target, bracket, arguments):
                self.write(target, tree.POSTFIX, tree.POSTFIX)
                self.arguments(bracket, arguments, "]" * len(bracket))
            case tree.Member(target, name):
                self.write(target, tree.POSTFIX, tree.POSTFIX)
                keeps_quotes = isinstance(name, tree.QuotedName) and quote_name(name) != name
                self.put("$" + (_quote(name, '"') if keeps_quotes else quote_name(name)))

    def chain(self, node: tree.Chain, following: int) -> None:
        if not node.operators:
            self.write(node.operands[0], 0, following)
            return
        level, indent = tree.precedence(node.operators[0]), self.indent
        self.write(node.operands[0], level + (level in (tree.POWER, tree.COMPARISON)), level)
        for place, operator in enumerate(node.operators, 1):
            if operator in _UNSPACED:
                self.put(operator)
            else:
                self.put(f" {operator} ")
                self.break_if_full(indent + 1)
            after = following if place == len(node.operators) else level
            self.write(node.operands[place], level + (level != tree.POWER), after)
            self.indent = indent

    def arguments(self, opening: str, arguments: tuple[Argument, ...], closing: str) -> None:
        indent = self.indent
        self.put(opening)
        for place, (name, value) in enumerate(arguments):
            if place:
                self.put(", ")
                self.break_if_full(indent + 1)
            if name is not None:
                self.put(f"{quote_name(name)} = ")
            if value is not None:
                self.write(value)
        self.put(closing)
        self.indent = indent

    def constant(self, node: Literal) -> str:
        value, kind = node
        if value is None:
            return _MISSING[kind] if self.shows_types or kind == "null" else "NA"
        if isinstance(value, str):
            return _quote(value, '"')
        if kind == "logical":
            return "TRUE" if value else "FALSE"
        if kind == "integer":
            return f"{value:.0f}L" if self.shows_types else f"{value:.0f}"
        return "NaN" if math.isnan(value) else deparse_number(value)


def _needs_parentheses(node: Node, least: int, following: int) -> bool:
    """Only ever true in a tree built by hand, since parsing keeps parentheses as nodes."""
    match node:
        case tree.Chain(operands, ()):
            return _needs_parentheses(operands[0], least, following)
        case tree.Chain(_, operators):
            return tree.precedence(operators[0]) < least
        case tree.Tilde(left):
            return (following if left is None else least) > tree.TILDE
        case tree.Unary(operator):
            return following > tree.PREFIX_PRECEDENCE[operator]
        case Literal(value) if isinstance(value, int | float):
            return value < 0 and following > tree.SIGN
    return False
