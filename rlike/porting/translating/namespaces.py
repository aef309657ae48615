"""The script's variables: where each lives, what is known of it and how Python spells it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rlike.porting.translating.code import Code, identifier
from rlike.porting.translating.kinds import Kind
from rlike.syntax.tree import Node

#: What every port imports too often to qualify, what stands for `...`, and the letters that
#: linters take for digits.
_RESERVED = frozenset(
    {
        "R",
        "at",
        "rlike",
        "builtins",
        "math",
        "os",
        "sys",
        "pathlib",
        "args",
        "kwargs",
        "l",
        "I",
        "O",
    }
)


class Spellings:
    """One Python name for each of R's, the same throughout the script."""

    def __init__(self) -> None:
        self._python: dict[str, str] = {}
        self.taken: set[str] = set()

    def add(self, names: Iterable[str]) -> None:
        # A name that Python can keep goes first, so that `r.sq` yields to `r_sq`.
        for name in sorted(names, key=lambda name: (identifier(name) != name, name)):
            self[name]

    def __getitem__(self, name: str) -> str:
        if name not in self._python:
            spelt = identifier(name)
            while spelt in self.taken or spelt in _RESERVED:
                spelt += "_"
            self._python[name] = spelt
            self.taken.add(spelt)
        return self._python[name]

    def fresh(self, stem: str) -> str:
        """A name that the script does not use, for something that only the port needs."""
        spelt, count = stem, 1
        while spelt in self.taken:
            count += 1
            spelt = f"{stem}_{count}"
        self.taken.add(spelt)
        return spelt

    def forget_fresh(self, kept: set[str]) -> None:
        """Free the fresh names of a translation that was thrown away."""
        self.taken = kept | set(self._python.values())


@dataclass
class Namespace:
    """The top level, a function's body, or the columns of a frame inside `with`."""

    outer: Namespace | None = None
    #: How many places assign each of its variables.
    assigned: Counter[str] = field(default_factory=Counter)
    #: The variables that have been assigned so far.
    kinds: dict[str, Kind] = field(default_factory=dict)
    #: Locals that Python cannot give their usual spelling.
    renamed: dict[str, str] = field(default_factory=dict)
    #: What the function has been seen to do: see `DefinedFunction`.
    reads: set[str] = field(default_factory=set)
    needs_floats: bool = False
    #: A function's defaults, as written.
    defaults: dict[str, Node] = field(default_factory=dict)
    #: The frame whose columns these are.
    frame: Code | None = None

    @property
    def is_function(self) -> bool:
        return self.outer is not None and self.frame is None

    def outwards(self) -> Iterator[Namespace]:
        """This namespace and those around it."""
        namespace: Namespace | None = self
        while namespace:
            yield namespace
            namespace = namespace.outer
