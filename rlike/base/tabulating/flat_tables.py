"""R's `ftable`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from rlike.base.applying.arrays import margins_of
from rlike.base.arguments import Given, Lazy, VectorLike
from rlike.base.registry import PYTHON_ONLY, on_values
from rlike.base.tabulating.cells import as_tilde, sides_of
from rlike.base.tabulating.counts import table
from rlike.errors import RlikeError
from rlike.printing.cells import of_array
from rlike.printing.layout import aligned
from rlike.printing.printable import Printable
from rlike.syntax import tree
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.exchange import to_user
from rlike.values.layouts import layout_of
from rlike.values.naming import name_tuple
from rlike.values.records import Opaque
from rlike.values.vectors import Value

_Variables = Sequence[tuple[str, Sequence[str]]]


@dataclass(frozen=True, repr=False)
class FlatTable(Printable):
    """The result of `ftable`: its `cells`, and the name and levels of each variable."""

    cells: RArray
    row_vars: _Variables
    col_vars: _Variables

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        height, above = len(self.cells), [""] * len(self.col_vars)
        margin = [
            aligned([*above, name, *labels])
            for (name, _), labels in zip(self.row_vars, _nested(self.row_vars), strict=True)
        ]
        margin.append(aligned([*(name for name, _ in self.col_vars), *[""] * (height + 1)]))
        texts = aligned(of_array(np.asarray(self.cells)).cells(digits, quote=False), right=True)
        columns = [
            aligned([*headings, "", *texts[j * height : (j + 1) * height]], right=True)
            for j, headings in enumerate(zip(*_nested(self.col_vars), strict=True))
        ]
        return list(map(" ".join, zip(*margin, *columns, strict=True)))


def _nested(variables: _Variables) -> list[list[str]]:
    """Each variable's labels down the combinations, written only where its level changes."""
    places = list(product(*(range(len(levels)) for _, levels in variables)))
    return [
        ["" if any(place[k + 1 :]) else levels[place[k]] for place in places]
        for k, (_, levels) in enumerate(variables)
    ]


@PYTHON_ONLY.public(returns=FlatTable)
def ftable(
    *values: Lazy,
    data: Lazy | None = None,
    row_vars: VectorLike | None = None,
    col_vars: VectorLike | None = None,
    **named: Lazy,
) -> Value:
    """R's `ftable` (package stats): a table of several factors, printed in two dimensions.

    Parameters
    ----------
    *values, **named : a table, a data frame, several vectors, or a formula
        A formula such as "a ~ b + c" has the variables of the columns on its left.
    data : table or data frame, optional
        What the formula's variables are in. It may also follow the formula.
    row_vars, col_vars : numbers or names, optional
        By default the last variable makes the columns. One that is in neither is summed over.

    Returns
    -------
    FlatTable
        `cells` is the matrix, and `row_vars` and `col_vars` hold the names and levels.

    Examples
    --------
    >>> ftable("vs ~ am + gear", subset(data("mtcars"), "gear < 5"))
            vs  0  1
    am gear
    0  3       12  3
       4        0  4
    1  3        0  0
       4        2  6
    """
    if values and (formula := as_tilde(values[0])):
        source = next((x.force() for x in (data, *values[1:]) if x), None)
        counts, row_vars, col_vars = _by_formula(formula, source)
    elif len(values) == 1 and layout_of(values[0].force()):
        counts = values[0].force()
    else:
        counts = on_values(table)(*values)
    layout = layout_of(counts)
    if layout is None or len(layout.dim) < 2 or any(x is None for x in layout.dimnames):
        raise RlikeError("ftable needs two or more variables, each with named levels")
    every = range(len(layout.dim))
    rows, columns = (x and margins_of(x, layout, "ftable") for x in (row_vars, col_vars))
    columns = columns or ([k for k in every if k not in rows] if rows else [every[-1]])
    rows = rows or [k for k in every if k not in columns]
    if not (rows and columns) or {*rows} & {*columns}:
        raise RlikeError("ftable needs some variables for the rows, and others for the columns")
    rest = [k for k in every if k not in (*rows, *columns)]
    shape = [math.prod(layout.dim[k] for k in side) for side in (rows, columns, rest)]
    cells = np.asarray(to_user(counts)).transpose(*rows, *columns, *rest).reshape(shape).sum(2)
    titles = layout.titles or [""] * len(every)
    sides = (
        [(titles[k], name_tuple(layout.dimnames[k]) or ()) for k in x] for x in (rows, columns)
    )
    return Opaque(FlatTable(RArray(cells), *sides))


def _by_formula(formula: tree.Tilde, source: Value) -> tuple[Value, Value, Value]:
    """The table, and the names of its variables for the rows and for the columns."""
    rows, columns = (
        [x.name for x in tree.walk(side) if isinstance(x, tree.Name) and x.name != "."]
        if side
        else []
        for side in (formula.right, formula.left)
    )
    if not layout_of(source):
        both = tree.Chain((formula.left or tree.Name("."), formula.right), ("+",))
        variables = sides_of(tree.Tilde(None, both), source, None).groups
        source = on_values(table)(*(Given(*pair) for pair in variables))
    return source, coerce.text(rows) if rows else None, coerce.text(columns) if columns else None
