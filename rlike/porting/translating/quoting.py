"""Formulas and the other arguments that rlike takes as R code in quotes."""

from __future__ import annotations

from rlike.base.registry import FUNCTIONS
from rlike.porting.translating import advice, references, results, usage
from rlike.porting.translating.code import Code, NotPortable, string
from rlike.porting.translating.context import RANDOM_STREAM, Context
from rlike.porting.translating.kinds import UNKNOWN, Form, Kind
from rlike.syntax import tree
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Node

_IN_TEXT = Kind(Form.OTHER)


class Quoter:
    """Writes a call's R code as text, and sees that its names will be found."""

    def __init__(
        self,
        context: Context,
        columns: tuple[str, ...] | None,
        has_data: bool,
        typed: tuple[str, ...] = (),
    ) -> None:
        self._context, self._columns, self._has_data = context, columns, has_data
        self._typed_columns = typed
        self._variables: dict[str, Code] = {}
        self._imports = False

    def quote(self, node: Node) -> Code:
        for part in tree.walk(node):
            if isinstance(part, tree.Control):
                raise NotPortable("a formula in rlike cannot hold a function, an `if` or `<-`")
            if isinstance(part, tree.Call):
                self._note_function(part.function, part.package)
        for name in usage.read_in(node):
            if name != "." and name not in (self._columns or ()):
                self._note_variable(name)
        self._context.overflow.note_text(node, self._kind)
        return Code(string(deparse(node)), _IN_TEXT)

    def _kind(self, name: str) -> Kind:
        may_be_column = self._has_data and self._columns is None
        if name in self._variables and not may_be_column:
            kind = self._variables[name].kind
            return kind if not kind.may_hide_double else UNKNOWN
        return Kind(is_typed=name in self._typed_columns)

    def _note_function(self, name: str, package: str | None) -> None:
        kind = self._context.kind_of(name)
        if kind and (kind.function or name not in FUNCTIONS):
            self._note_variable(name)
        elif name in results.DRAWS and (drawing := references.function_named(self._context, name)):
            self._context.rely_on(RANDOM_STREAM)
            self._variables[name], self._imports = Code(drawing.text), True
        elif (
            name not in FUNCTIONS
            and not package
            and (own := references.function_named(self._context, name))
        ):
            self._variables[name], self._imports = Code(own.text), True
        elif name not in FUNCTIONS and name != "Error":
            raise NotPortable(f"in a formula, {advice.lacking(name)}")
        else:
            references.function_named(self._context, name)

    def _note_variable(self, name: str) -> None:
        context = self._context
        may_be_column = self._has_data and self._columns is None
        found = references.known_variable(context, name)
        if found is None and not self._has_data and name not in FUNCTIONS:
            found = references.variable(context, name)
            found = found if context.kind_of(name) else None  # `pi` is the evaluator's to find.
        elif found is None and not may_be_column:
            found = references.data_set(context, name)
        if found:
            self._variables[name] = found
            context.may_pair_by_label |= found.kind.may_be(Form.LABELLED | Form.FRAME)
            context.may_pair_by_label |= found.kind.result is not None

    @property
    def env(self) -> str | None:
        """A dict of the variables, if the text alone would not lead to each of them."""
        is_found = self._context.is_found_by_formulas
        if not self._imports and all(
            is_found(name, code.text) for name, code in self._variables.items()
        ):
            return None
        return "{" + ", ".join(f"{string(k)}: {x.text}" for k, x in self._variables.items()) + "}"
