"""Which names a piece of R reads, calls and assigns, found without translating it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from rlike.syntax import tree
from rlike.syntax.tree import Assign, Call, For, Function, Name, Node

#: Functions that run an argument in a scope of its own.
_WITH_OWN_SCOPE = frozenset({"replicate", "with", "within", "local", "curve"})
#: Functions that keep no hold on their arguments, and that loops call on the vector they fill.
_ONLY_LOOK = frozenset({"length", "nrow", "ncol", "seq_along", "min", "max", "sum", "mean"})


def names_of(text: str) -> frozenset[str]:
    """A set of R's names, written with spaces between them."""
    return frozenset(text.split())


def root_name(target: Node) -> str | None:
    """The variable that an assignment changes: `d` in `names(d$x)[2] <- v`."""
    match target:
        case Name(name):
            return name
        case tree.Index(inner) | tree.Member(inner):
            return root_name(inner)
        case Call(_, (tree.Argument(_, first), *_)) if first is not None:
            return root_name(first)
    return None


def in_own_scope(node: Node) -> Iterator[Node]:
    """The expressions that run in the same scope as this one, and when it does."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if not _opens_scope(node):
            pending += tree.children(node)


def _opens_scope(node: Node) -> bool:
    is_call = isinstance(node, Call) and node.function in _WITH_OWN_SCOPE
    return is_call or isinstance(node, Function)


def assigned_in(node: Node) -> Counter[str]:
    """How many places assign each variable of the node's own scope."""
    names = (
        x.variable if isinstance(x, For) else root_name(x.target)
        for x in in_own_scope(node)
        if isinstance(x, For) or (isinstance(x, Assign) and not x.reaches_out)
    )
    return Counter(name for name in names if name)


def assigned_outwards(node: Node, enclosing: Collection[str] = ()) -> set[str]:
    """The top-level variables that `<<-` assigns, at any depth."""
    names: set[str] = set()
    if isinstance(node, Function):
        enclosing = {*enclosing, *assigned_in(node.body), *(k or "" for k, _ in node.parameters)}
    elif isinstance(node, Assign) and node.reaches_out:
        names = {root_name(node.target) or ""} - {"", *enclosing}
    return names.union(*(assigned_outwards(child, enclosing) for child in tree.children(node)))


def read_in(node: Node) -> list[str]:
    """The variables that are read at any depth, in formulas too, in order of first use."""
    names: dict[str, None] = {}
    pending = [node]
    while pending:
        match node := pending.pop():
            case Name(name):
                names[name] = None
            case Assign(Name(), value):
                pending.append(value)
            case _:
                pending += reversed(tree.children(node))
    return list(names)


def lent_in(node: Node, redefined: Collection[str]) -> set[str]:
    """The variables whose own object may be kept by something. A subscript gives a copy."""
    match node:
        case Name(name):
            return {name}
        case Assign(Name(), value):
            return lent_in(value, redefined)
    parts = list(tree.children(node))
    if isinstance(node, tree.Index) and isinstance(node.target, Name):
        parts.remove(node.target)
    elif isinstance(node, Call) and node.function in _ONLY_LOOK and node.function not in redefined:
        parts = [part for part in parts if not isinstance(part, Name)]
    return {name for part in parts for name in lent_in(part, redefined)}


def called_in(node: Node) -> set[str]:
    """The functions that are called by name, at any depth."""
    return {x.function for x in tree.walk(node) if isinstance(x, Call)}


def passed_whole(node: Node) -> set[str]:
    """The variables whose own object an expression may give, and not a copy or a part."""
    match node:
        case Name(name):
            return {name}
        case Call("invisible" | "identity" | "force" | "print" | "switch" | "with" | "local"):
            return set(read_in(node))
        case tree.Group() | tree.If() | tree.Block() | Assign():
            return {name for child in tree.children(node) for name in passed_whole(child)}
    return set()


@dataclass
class NameSurvey:
    """What a script does with each name anywhere, whatever the scope."""

    bound: set[str] = field(default_factory=set)
    #: In order of first use.
    read: dict[str, None] = field(default_factory=dict)
    read_before_set: set[str] = field(default_factory=set)
    in_formulas: set[str] = field(default_factory=set)
    #: Names that code inside a formula or a string may call.
    in_text: set[str] = field(default_factory=set)
    #: Names that some function reads from the scopes around it.
    read_by_functions: set[str] = field(default_factory=set)
    called: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)
    #: The items of the lists that it makes, by their names.
    items: dict[str, list[Node]] = field(default_factory=dict)
    #: The targets of `<<-`, which a call may change at any time, and those at top level.
    volatile: set[str] = field(default_factory=set)
    changed_by_calls: set[str] = field(default_factory=set)

    def add(self, script: Node) -> None:
        self.read |= dict.fromkeys(read_in(script))
        self.called |= called_in(script)
        self.read_before_set |= EarlyReads(script).surely
        self.changed_by_calls |= assigned_outwards(script)
        for node in tree.walk(script):
            if isinstance(node, Assign) and node.reaches_out:
                self.volatile.add(root_name(node.target) or "")
            match node:
                case Function(parameters, body):
                    own = {name for name, _ in parameters if name and name != "..."}
                    early = EarlyReads(body)
                    defaults = (name for _, x in parameters if x for name in read_in(x))
                    self.read_by_functions |= {*early.surely, *early.possibly, *defaults} - own
                    self.bound |= own
                case tree.Tilde():
                    self.in_formulas.update(read_in(node))
                    self.in_text |= called_in(node)
                case tree.Literal(str(text)):
                    self.in_text.update(re.findall(r"[\w.]+", text))
                case Call(function, arguments):
                    quoted = function in ("subset", "transform", "bquote")
                    for key, value in arguments:
                        if key and value and function == "list":
                            self.items.setdefault(key, []).append(value)
                        if value and (quoted or key in ("subset", "weights", "offset")):
                            self.in_text |= called_in(value)
                case For(name) | Assign(Name(name)):
                    self.bound.add(name)
                    if isinstance(node, Assign) and isinstance(node.value, Function):
                        self.functions.add(name)


class EarlyReads:
    """The variables that a function's body reads before it has assigned them."""

    def __init__(self, body: Node) -> None:
        #: Read with no assignment before it, and read where one may have been skipped.
        self.surely: set[str] = set()
        self.possibly: set[str] = set()
        self._seen: set[str] = set()
        self._visit(body, set())

    def _visit(self, node: Node, certain: set[str]) -> set[str]:
        """Follow the order of evaluation, and add to `certain` what is assigned on every path."""
        match node:
            case Name(name) if name not in certain:
                (self.possibly if name in self._seen else self.surely).add(name)
            case Assign(target, value, False):
                self._visit(value, certain)
                if not isinstance(target, Name):
                    self._visit(target, certain)
                self._assign(root_name(target) or "", certain)
            case tree.If(test, yes, no):
                self._visit(test, certain)
                after = self._visit(yes, set(certain))
                certain |= after & self._visit(no, set(certain)) if no else set()
            case For(variable, values, body):
                self._assign(variable, self._visit(values, certain))
                self._visit(body, set(certain))
            case tree.While(test, body) if test is not None:
                self._visit(body, set(self._visit(test, certain)))
            case Function() | tree.Tilde():
                pass
            case _:
                for child in tree.children(node):
                    self._visit(child, certain)
        return certain

    def _assign(self, name: str, certain: set[str]) -> None:
        certain.add(name)
        self._seen.add(name)
