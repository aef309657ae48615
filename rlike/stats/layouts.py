"""What an experiment's design and its fit say of each level: `replications` and `dummy.coef`."""

from __future__ import annotations

from functools import reduce
from itertools import product
from typing import Any

import numpy as np

from rlike.base.arguments import Given
from rlike.base.registry import on_values
from rlike.base.tabulating.cells import sides_of
from rlike.base.tabulating.counts import table
from rlike.errors import RlikeError, warn
from rlike.formulas.terms import expand, parse_formula
from rlike.models.accessors import coef
from rlike.models.fit import Fit, needs
from rlike.models.protocols import Rows
from rlike.printing.layout import matrix
from rlike.printing.numbers import format_numbers
from rlike.syntax.tree import Tilde
from rlike.values import coerce
from rlike.values.array import RArray, RList
from rlike.values.exchange import to_user, to_value
from rlike.values.naming import name_array
from rlike.values.vectors import Coded, Record


def replications(formula: str, data: object) -> RArray | RList:
    """R's `replications`: how many rows each cell of each term has.

    Parameters
    ----------
    formula : str
        Its response is passed over, and so is any term that is not made of factors.
    data : data frame

    Returns
    -------
    RArray or RList
        A number for each term if the design is balanced. Otherwise it is a list, with a table for
        each term whose cells differ.

    Examples
    --------
    >>> replications("~ wool * tension", data("warpbreaks"))
            wool      tension wool:tension
              27           18            9
    """
    frame = to_value(data, "data")
    if not isinstance(frame, Record):
        raise RlikeError("'data' must be a data frame")
    terms, counts = expand(parse_formula(formula), tuple(frame.names)), {}
    for label, term in zip(terms.labels, terms.terms, strict=True):
        sides = (sides_of(Tilde(None, terms.variables[v]), frame, None) for v in term)
        variables = [Given(*pair) for side in sides for pair in side.groups]
        if not all(isinstance(x.given, Coded) for x in variables):
            warn(f"non-factors ignored: {label}")
            continue
        cells = to_user(on_values(table)(*variables))
        counts[label] = cells if np.ptp(np.asarray(cells)) else int(cells.flat[0])
    if all(isinstance(x, int) for x in counts.values()):
        return RArray(list(counts.values()), list(counts))
    return RList(counts.values(), name_array(counts))


class FullCoefficients(RList):
    """The result of `dummy_coef`."""

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        labels, rows = [], []
        for term, values in zip(self.keys(), self, strict=True):
            written = [list(values.names)] * (len(values) > 1)
            written.append(format_numbers(np.asarray(values), digits))
            labels += [f"{term}:   ", ""][: len(written)]
            rows += written
        width = max(map(len, rows))
        columns = [[row[j] if j < len(row) else "" for row in rows] for j in range(width)]
        return ["Full coefficients are ", *matrix(labels, [""] * width, columns)]


def dummy_coef(object: Fit) -> FullCoefficients:
    """R's `dummy.coef`: a coefficient for every level of each factor, whatever the contrasts.

    Parameters
    ----------
    object : lm, aov or glm
        Its terms must be made of factors and single numeric columns.

    Returns
    -------
    FullCoefficients
        A list with a named vector for each term. An aliased coefficient counts as 0.

    Examples
    --------
    >>> dummy_coef(lm("breaks ~ wool", data("warpbreaks"))).wool
            A         B
     0.000000 -5.777778
    """
    fit = needs(object, Rows, "dummy.coef")
    design, estimates = fit.design, np.nan_to_num(np.asarray(coef(fit), float))
    found = (
        {"(Intercept)": RArray(estimates[:1], ["(Intercept)"])} if design.terms.intercept else {}
    )
    for term, parts in design.parts.items():
        if any(part.coding is None and len(part.suffixes) > 1 for part in parts):
            raise RlikeError("dummy_coef takes no term of several numeric columns, as poly() is")
        factors = [part for part in parts if part.coding is not None][::-1]
        codings: list[Any] = [np.ones((1, 1)), *(part.coding for part in factors)]
        coding = reduce(np.kron, codings)
        levels = (coerce.as_factor(fit.frame.values[part.variable]).levels for part in factors)
        label = design.terms.labels[term]
        names = [":".join(backwards[::-1]) or label for backwards in product(*levels)]
        found[label] = RArray(coding @ estimates[design.assign == term + 1], names)
    return FullCoefficients(found.values(), name_array(found))
