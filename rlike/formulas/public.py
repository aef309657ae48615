"""Formulas, terms, frames and designs in the forms that users get."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import pandas as pd

from rlike.caller.origin import Origin
from rlike.caller.scope import spellings
from rlike.formulas import terms as expanded
from rlike.formulas.frame import ModelFrame
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Call, Name, Node, Tilde, walk
from rlike.values.from_python import to_python
from rlike.values.language import Language
from rlike.values.marks import mark_invented
from rlike.values.vectors import Matrix


class Formula(Language):
    """Formula text that prints as R prints a formula, and goes wherever text does."""

    #: Where its names are looked up: R's `environment(formula)`.
    origin: Origin | None = None

    @classmethod
    def of(cls, tree: Tilde, origin: Origin | None = None) -> Formula:
        """The text of a tree."""
        formula = cls(deparse(tree))
        formula.origin = origin
        return formula

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the values of the local variables that the formula names."""
        tree = expanded.parse_formula(self)
        return Formula.of, (Tilde(*tree), self.origin and self.origin.with_only(words_in(tree)))

    def _node(self) -> Node:
        return Tilde(*expanded.parse_formula(self))


def words_in(node: Node) -> set[str]:
    """The names of the variables and the functions in an expression, as Python spells them."""
    return {word for x in walk(node) if isinstance(x, Name | Call) for word in spellings(x[0])}


@dataclass(frozen=True, eq=False)
class ModelTerms:
    """An expanded formula. The attributes of R's terms object are fields."""

    formula: Formula
    variables: list[str]
    term_labels: list[str]
    order: list[int]
    intercept: int
    response: int
    #: Positions in `variables`, from 1, of the `offset()` terms.
    offset: list[int] | None

    @classmethod
    def of(cls, terms: expanded.Terms, origin: Origin | None = None) -> ModelTerms:
        """The public form of the engine's terms."""
        return cls(
            Formula.of(terms.formula, origin),
            list(terms.variable_labels),
            list(terms.labels),
            [len(term) for term in terms.terms],
            int(terms.intercept),
            int(terms.has_response),
            [v + 1 for v in terms.offsets] or None,
        )

    @property
    def _language(self) -> Language:
        return self.formula

    @property
    def factors(self) -> pd.DataFrame:
        """Variables by terms: 1 if contrasts code the variable in that term, 2 if dummies do."""
        terms = expanded.expand(Tilde(*expanded.parse_formula(self.formula)), ())
        codes = pd.DataFrame(0, pd.Index(self.variables), pd.Index(self.term_labels))
        for i, label in enumerate(terms.labels):
            for v in terms.terms[i]:
                codes.loc[terms.variable_labels[v], label] = 1 + (v in terms.needs_dummies[i])
        return codes


def frame_table(frame: ModelFrame) -> pd.DataFrame:
    """A model frame as a DataFrame. A matrix takes a column for each of its own."""
    columns = {}
    for name, value in zip(frame.terms.variable_names, frame.values, strict=True):
        if not isinstance(value, Matrix):
            columns[name] = to_python(value)
            continue
        width = value.values.shape[1]
        for j, own in enumerate(value.column_names or [""] * width):
            columns[name if width == 1 else f"{name}.{own or j + 1}"] = value.values[:, j]
    for name, extra in (("(weights)", frame.weights), ("(offset)", frame.offset_argument)):
        if extra is not None:
            columns[name] = extra
    table = pd.DataFrame(columns, frame.labels.view(), copy=True)
    response = frame.values[0] if frame.terms.has_response else None
    if response is None:
        table.attrs["response"] = []
    elif isinstance(response, Matrix):
        table.attrs["response"] = list(response.column_names or [""] * response.values.shape[1])
    return table if frame.is_labelled else mark_invented(table)
