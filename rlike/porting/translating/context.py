"""The state of a translation, through which its parts reach one another."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, TypeAlias

from rlike.caller.scope import spellings
from rlike.porting.translating import usage
from rlike.porting.translating.code import Code, Line, NotPortable
from rlike.porting.translating.kinds import UNKNOWN, DefinedFunction, Kind, Visibility
from rlike.porting.translating.namespaces import Namespace, Spellings
from rlike.porting.translating.overflow import OverflowSwitch
from rlike.porting.translating.surroundings import Surroundings
from rlike.syntax.tree import Block, Node

#: State that statements pass on without naming it. Each is followed as a variable is.
STATES = RANDOM_STREAM, CURRENT_PLOT = "the random numbers", "the plot"


class Use(Enum):
    """What becomes of a statement's value, if it is not stored or returned."""

    DISCARDED = auto()
    #: Printed if it is visible, as at top level.
    SHOWN = auto()


class Assigned(NamedTuple):
    """The value is assigned."""

    target: Node
    reaches_out: bool = False


@dataclass
class Returned:
    """The value is the function's. Each way out is noted, with None for an invisible NULL."""

    ways: list[tuple[Kind, Visibility] | None] = field(default_factory=list)


Sink: TypeAlias = Use | Assigned | Returned


class Attachment(NamedTuple):
    """A frame on R's search path."""

    name: str
    frame: Code
    #: What was known of its variable then, which tells whether that has been assigned since.
    kind_then: Kind | None
    #: The names in the script that are its columns or, if those are not known, that may be.
    names: tuple[str, ...]


class Context(ABC):
    """What is known at the statement in hand."""

    def __init__(
        self,
        script: Block,
        surroundings: Surroundings,
        *,
        is_notebook: bool,
        first_pass: Context | None = None,
    ) -> None:
        #: By function and parameter, what the script's calls pass. A second pass can expect that.
        self.passed: dict[tuple[str, str], Kind] = {}
        self.first_pass = first_pass
        self.known_counters = first_pass.counters if first_pass else set()
        #: The variables that are given a sum, and those that are read as more than a count.
        self.sums: set[str] = set()
        self.shown: set[str] = set()
        self.overflow = OverflowSwitch()
        #: The functions that are used as values, and so may be called under any name.
        self.handed_on: dict[Node, DefinedFunction] = {}
        self.surroundings, self.is_notebook = surroundings, is_notebook
        self.survey = usage.NameSurvey()
        self.spellings = Spellings()
        self.top = self.namespace = Namespace()
        self.take_in(script)
        #: The line of the top-level statement in hand, and the files that it is sourcing.
        self.line = 0
        self.sourcing: list[Path] = []
        #: Whether some formula or test may meet pandas objects with different labels.
        self.may_pair_by_label = False
        self.attachments: tuple[Attachment, ...] = ()
        #: Lines that must go before the statement in hand, and before its top-level statement.
        self.before: list[Line] = []
        self.before_top: list[Line] = []
        #: Where `return` sends its value, and the variables at each jump out of the loop in hand.
        self.returned: Returned | None = None
        self.jumps: list[dict[str, Kind]] | None = None

    def take_in(self, script: Block) -> None:
        """Learn the names of a script, or of a file that it sources."""
        self.survey.add(script)
        self.spellings.add(self.survey.bound)
        self.top.assigned += usage.assigned_in(script)

    @property
    def counters(self) -> set[str]:
        """The sums that only count, as a subscript does, and may stay `int` in a second pass."""
        return self.sums - self.shown - self.survey.in_formulas

    def checkpoint(self) -> Callable[[], None]:
        """A function that undoes what is noted from now on, for a statement that fails."""
        saved = [(x, dict(x.kinds)) for x in self.namespace.outwards()]
        attachments, count = self.attachments, len(self.before_top)

        def undo() -> None:
            for namespace, kinds in saved:
                namespace.kinds = kinds
            self.attachments, self.before_top = attachments, self.before_top[:count]

        return undo

    @abstractmethod
    def is_r_function(self, name: str) -> bool:
        """Whether a call of R's function of this name can be ported."""

    @abstractmethod
    def value(self, node: Node, *, as_count: bool = False) -> Code:
        """An expression. `as_count` says that an integer would do as well as R's double."""

    @abstractmethod
    def run(self, node: Node, sink: Sink) -> list[Line]:
        """The lines that evaluate a node, and send its value to `sink`."""

    @contextmanager
    def entering(self, namespace: Namespace) -> Iterator[None]:
        """Translate inside another namespace."""
        outer, self.namespace = self.namespace, namespace
        try:
            yield
        finally:
            self.namespace = outer

    @contextmanager
    def own_lines_before(self) -> Iterator[list[Line]]:
        """Collect apart what must go before some code."""
        outer, self.before = self.before, []
        try:
            yield self.before
        finally:
            self.before = outer

    @property
    def local(self) -> Namespace:
        """Where an assignment puts its variable."""
        return next(x for x in self.namespace.outwards() if x.frame is None)

    def home_of(self, name: str) -> Namespace | None:
        """The namespace that has the variable, frames aside."""
        local = self.local
        for namespace in self.namespace.outwards():
            # A function runs later than it is defined, so it sees what is assigned further on.
            is_later = namespace is not local and name in namespace.assigned
            if name in namespace.kinds or is_later:
                return namespace
        return None

    def python_name(self, name: str, home: Namespace | None = None) -> str:
        return (home or self.local).renamed.get(name) or self.spellings[name]

    def kind_of(self, name: str) -> Kind | None:
        """What is known of the variable here, if there is one."""
        if (home := self.home_of(name)) is None:
            return None
        kind = home.kinds.get(name, UNKNOWN)
        may_change = home is not self.local and home.assigned[name] > (not kind.is_attached)
        if may_change or name in self.survey.volatile:
            return Kind(lost_at=kind.lost_at, function=kind.function)
        return kind if home is self.local else replace(kind, is_unshared=False)

    def read(self, name: str) -> Code | None:
        """The variable, if there is one. It must not rest on a statement that was left out."""
        if (kind := self.kind_of(name)) is None:
            return None
        home = self.home_of(name)
        if home is self.top:
            self.note_read(name)
        if kind.lost_at:
            raise NotPortable(f"it needs `{name}` from line {kind.lost_at}")
        return Code(self.python_name(name, home), kind)

    def note_read(self, name: str) -> None:
        """Tell the functions in hand that they depend on this top-level variable."""
        for namespace in self.namespace.outwards():
            namespace.reads.add(name)

    def rely_on(self, state: str) -> None:
        """Go on from the random stream or the plot. A function is checked where it is called."""
        kind = self.local.kinds.get(state)
        if kind is None:
            self.note_read(state)
        elif kind.lost_at:
            raise NotPortable(f"it needs {state} after line {kind.lost_at}")

    def restart(self, state: str) -> None:
        self.local.kinds[state] = UNKNOWN

    def bind(self, name: str, kind: Kind) -> str:
        """Note an assignment, and give the variable's spelling."""
        self.local.kinds[name] = kind
        return self.python_name(name)

    def share(self, node: Node) -> None:
        """Note that another name may come to hold the object that this expression gives."""
        kinds = self.local.kinds
        for name in usage.passed_whole(node) & kinds.keys():
            kinds[name] = replace(kinds[name], is_unshared=False)

    def is_found_by_formulas(self, name: str, python: str) -> bool:
        """Whether R's name in formula text leads to this Python variable."""
        found = (x for x in spellings(name) if x == python or x in self.spellings.taken)
        return next(found, None) == python
