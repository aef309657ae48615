"""The columns of a design: how factors are coded, what each column is called, what it holds."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.base.codings import treatment
from rlike.errors import RlikeError, listed, warn
from rlike.formulas.contrasts import contrast_matrix
from rlike.formulas.frame import ModelFrame
from rlike.formulas.kept_rows import missing_rows
from rlike.formulas.terms import Term, Terms
from rlike.limits import MAX_COLUMNS
from rlike.numerics.model_matrix import ColumnGroup, ColumnRecipe, ModelMatrix
from rlike.printing.options import current
from rlike.values.vectors import Coded, Factor, Logical, Matrix, Numeric, Vector

_LOGICAL_LEVELS = ("FALSE", "TRUE")


class Part(NamedTuple):
    """One variable's share in a term."""

    variable: int
    #: What each of its columns adds to the variable's label.
    suffixes: Sequence[str]
    #: For a factor, its row of contrasts or dummies for each level.
    coding: Floats | None = None


@dataclass(eq=False)
class Design:
    """All that turns the variables of a frame into columns, for these rows or for new ones."""

    terms: Terms
    #: The parts of each term that has columns, by the term's position in `terms.terms`.
    parts: Mapping[int, Sequence[Part]]
    #: The contrasts of each factor by its name, as a name such as "contr.sum" or as given.
    contrasts: Mapping[str, object]

    @cached_property
    def column_names(self) -> tuple[str, ...]:
        """R's names for the coefficients."""
        labels = self.terms.variable_labels
        names = ["(Intercept)"] * self.terms.intercept
        for parts in self.parts.values():
            pieces = [[labels[part.variable] + s for s in part.suffixes] for part in parts]
            # The first variable varies fastest.
            names += (":".join(backwards[::-1]) for backwards in product(*pieces[::-1]))
        return tuple(names)

    @cached_property
    def assign(self) -> Ints:
        """For each column, its term counted from 1, and 0 for the intercept."""
        owners = [0] * self.terms.intercept
        for term, parts in self.parts.items():
            owners += [term + 1] * math.prod(len(part.suffixes) for part in parts)
        return np.array(owners, dtype=int)

    def matrix(
        self, values: Sequence[Vector], n_rows: int, *, has_missing: bool = False
    ) -> ModelMatrix:
        """The model matrix of values whose factors have the levels of the fit."""
        columns: list[ColumnRecipe] = [ColumnRecipe(0, ())] * self.terms.intercept
        groups: list[ColumnGroup] = []
        start = len(columns)
        for parts in self.parts.values():
            value = values[parts[0].variable]
            if len(parts) == 1 and isinstance(value, Numeric) and parts[0].coding is None:
                columns.append(ColumnRecipe(start, (value.values,)))
                start += 1
            else:
                start += _add_term(parts, values, start, columns, groups, has_missing)
        return ModelMatrix(n_rows, columns, groups, self.terms.intercept)


def _numbers(value: Vector) -> Sequence[Floats]:
    assert not isinstance(value, Coded)
    return list(value.values.T) if isinstance(value, Matrix) else (value.values,)


def _codes(value: Vector) -> Ints:
    return value.codes if isinstance(value, Coded) else value.values.astype(np.intp)


def _add_term(
    parts: Sequence[Part],
    values: Sequence[Vector],
    start: int,
    columns: list[ColumnRecipe],
    groups: list[ColumnGroup],
    has_missing: bool,
) -> int:
    """Add a recipe for each choice of numeric columns in the term, and return its width."""
    # A part of one column needs no axis, and NumPy allows only so many.
    shape = [width for part in parts if (width := len(part.suffixes)) != 1]
    positions = np.arange(start, start + math.prod(shape)).reshape(shape, order="F")
    cells, codings, blanks = None, [], []
    for part in reversed(parts):
        if part.coding is not None:
            codes = _codes(values[part.variable])
            if has_missing and (gap := missing_rows(values[part.variable])) is not None:
                codes = np.where(gap, 0, codes)
                blanks.append(np.where(gap, np.nan, 1.0))
            cells = codes if cells is None else cells * len(part.coding) + codes
            codings.append(part.coding)
    cells, coding = (None, None) if cells is None else _crossed(cells, codings)
    choices: list[Sequence[tuple[int | slice, Floats | None]]] = [
        list(enumerate(_numbers(values[part.variable])))
        if part.coding is None
        else [(slice(None), None)]
        for part in parts
    ]
    for choice in product(*choices):
        where = positions[
            tuple(j for (j, _), part in zip(choice, parts, strict=True) if len(part.suffixes) != 1)
        ]
        numbers = (*(x for _, x in choice if x is not None), *blanks)
        if cells is None or coding is None:
            columns.append(ColumnRecipe(int(where), numbers))
        else:
            groups.append(ColumnGroup(where.ravel(order="F"), numbers, cells, coding))
    return positions.size


def _crossed(cells: Ints, codings: Sequence[Floats]) -> tuple[Ints, Floats]:
    """The cells of crossed factors, and a row of columns for each. The last varies fastest."""
    sizes = [len(coding) for coding in codings]
    if len(codings) == 1 or math.prod(sizes) <= len(cells):
        return cells, reduce(np.kron, codings)
    # A row for every possible cell would be larger than the model matrix itself.
    met, cells = np.unique(cells, return_inverse=True)
    crossed = np.ones((len(met), 1))
    for coding, levels in zip(codings, np.unravel_index(met, sizes), strict=True):
        width = crossed.shape[1] * coding.shape[1]
        crossed = (crossed[:, :, None] * coding[levels, None, :]).reshape(len(met), width)
    return cells, crossed


def plan_design(frame: ModelFrame, contrasts: Mapping[str, object] | None = None) -> Design:
    """Choose contrasts or dummies for each factor in each term, by R's rule."""
    terms, values = frame.terms, frame.unchecked_values
    if not contrasts and set(map(type, values)) <= {Numeric} and (0,) not in terms.terms:
        return _numeric_design(terms)
    levels = {
        v: value.levels if isinstance(value, Coded) else _LOGICAL_LEVELS
        for v, value in enumerate(values)
        if isinstance(value, Coded | Logical) and v >= terms.has_response
    }
    chosen = _chosen_contrasts(frame, levels, contrasts or {})
    used = {i: term for i, term in enumerate(terms.terms) if not _is_response(term, terms)}
    dummies = _dummy_coded(terms, used, levels)
    _refuse_too_wide(frame, used, levels, dummies)
    coded: dict[tuple[int, bool], Part] = {}
    for i, term in used.items():
        for v in term:
            key = v, (i, v) in dummies
            if key not in coded:
                coded[key] = _part(v, values[v], levels.get(v), None if key[1] else chosen.get(v))
    parts = {i: [coded[v, (i, v) in dummies] for v in term] for i, term in used.items()}
    return Design(terms, parts, {terms.variable_names[v]: spec for v, spec in chosen.items()})


@lru_cache(maxsize=64)
def _numeric_design(terms: Terms) -> Design:
    """With only numeric vectors, the design does not depend on the data."""
    parts = {i: [Part(v, ("",)) for v in term] for i, term in enumerate(terms.terms)}
    return Design(terms, parts, {})


def _is_response(term: Term, terms: Terms) -> bool:
    if term == (0,) and terms.has_response:
        warn("the response appeared on the right-hand side and was dropped")
        return True
    return False


def _part(v: int, value: Vector, levels: Sequence[str] | None, contrasts: Any) -> Part:
    if isinstance(value, Matrix) and value.values.shape[1] != 1:
        return Part(v, _suffixes(value))
    if levels is None:
        return Part(v, ("",))
    if contrasts is None:
        return Part(v, levels, treatment(levels, contrasts=False).values)
    matrix = contrast_matrix(contrasts, tuple(levels))
    return Part(v, _suffixes(matrix), matrix.values)


def _suffixes(matrix: Matrix) -> Sequence[str]:
    return matrix.column_names or [str(j + 1) for j in range(matrix.values.shape[1])]


def _chosen_contrasts(
    frame: ModelFrame, levels: Mapping[int, Sequence[str]], given: Mapping[str, object]
) -> dict[int, object]:
    names = frame.terms.variable_names
    if not isinstance(given, Mapping):
        raise RlikeError("invalid 'contrasts.arg' argument: expected a dict, by factor name")
    for name in given:
        if name not in names:
            warn(f"variable '{name}' is absent, its contrast will be ignored")
        elif names.index(name) not in levels:
            raise RlikeError(f"contrasts apply only to factors, and '{name}' is not one")
    chosen = {}
    for v, own in levels.items():
        if len(own) < 2:
            raise RlikeError(
                "contrasts can be applied only to factors with 2 or more levels:"
                f" '{names[v]}' has only {listed(map(repr, own)) or 'missing values'}"
            )
        value = frame.unchecked_values[v]
        default = current().contrasts[isinstance(value, Factor) and value.ordered]
        attached = value.contrasts if isinstance(value, Factor) else None
        chosen[v] = given.get(names[v], default if attached is None else attached)
    return chosen


def _dummy_coded(
    terms: Terms, used: Mapping[int, Term], levels: Mapping[int, Sequence[str]]
) -> set[tuple[int, int]]:
    """The terms and factors that get a column for every level."""
    factors = [(i, v) for i, term in used.items() for v in term if v in levels]
    dummies = {(i, v) for i, v in factors if v in terms.needs_dummies[i]}
    # With no intercept, the first factor stands in for it.
    return dummies if terms.intercept else dummies.union(factors[:1])


def _refuse_too_wide(
    frame: ModelFrame,
    used: Mapping[int, Term],
    levels: Mapping[int, Sequence[str]],
    dummies: set[tuple[int, int]],
) -> None:
    def width(i: int, v: int) -> int:
        value = frame.unchecked_values[v]
        if v in levels:
            return len(levels[v]) - ((i, v) not in dummies)
        return value.values.shape[1] if isinstance(value, Matrix) else 1

    widths = {i: math.prod([width(i, v) for v in term]) for i, term in used.items()}
    cells = {
        i: math.prod([len(levels[v]) for v in term if v in levels]) for i, term in used.items()
    }
    total = sum(widths.values())
    if total > MAX_COLUMNS or max(cells.values(), default=0) > 4 * MAX_COLUMNS:
        widest = max(used, key=lambda i: max(widths[i], cells[i]))
        size = f"{cells[widest]:,} levels" if cells[widest] > 1 else f"{widths[widest]:,} columns"
        raise RlikeError(
            f"the model is too wide: it has {total:,} columns, and the limit is {MAX_COLUMNS:,}."
            f" The largest term is '{frame.terms.labels[widest]}', with {size}"
        )
