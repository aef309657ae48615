"""Contingency tables."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rlike.arrays import Ints
from rlike.base.arguments import Argument, Lazy, NumbersLike, VectorLike
from rlike.base.registry import PYTHON_ONLY, Section
from rlike.base.summarising.location import present
from rlike.base.tabulating.cells import Named, as_tilde, classifiers, cross, sides_of
from rlike.errors import RlikeError, match_arg
from rlike.limits import check_length
from rlike.syntax.deparse import deparse
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.exchange import to_user
from rlike.values.layouts import plain_layout, shaped
from rlike.values.naming import name_array
from rlike.values.records import Opaque
from rlike.values.vectors import NA_LEVEL, Factor, Layout, Numeric, Record, Value, Vector

entry = Section("Tables")


def _categories(x: Vector, use_na: str, excluded: Sequence[str | None] = ()) -> Factor:
    """The factor whose levels a table shows. Excluded values are missing, and never counted."""
    factor = coerce.as_factor(x)
    levels = [level for level in factor.levels if level not in excluded]
    is_wanted = use_na == "always" or (use_na == "ifany" and coerce.missing(factor).any())
    if is_wanted and not factor.has_na_level:
        places = coerce.positions(factor.levels, levels)
        return Factor(coerce.renumber(factor.codes, places, len(levels)), [*levels, NA_LEVEL])
    return Factor(coerce.codes_among(factor, levels), levels) if excluded else factor


def _title(argument: Argument, deparse_level: int) -> str | None:
    if deparse_level not in (0, 1):
        raise RlikeError("invalid 'deparse.level' argument: rlike takes 0 or 1")
    return argument.variable() if deparse_level else None


def _counts(cells: Ints, layout: Layout) -> Numeric:
    counts = np.bincount(cells + 1, minlength=int(np.prod(layout.dim)) + 1)
    return coerce.whole_numbers(counts[1:])


@entry.public(returns=RArray)
def table(
    *values: Lazy,
    exclude: Lazy = None,
    useNA: str | None = None,
    dnn: VectorLike | None = None,
    deparse_level: int = 1,
    **named: Lazy,
) -> Value:
    """R's `table`: how many rows have each combination of values.

    Parameters
    ----------
    *values, **named : vectors, or one data frame or list
        A keyword, or the name of a plain variable, titles its dimension.
    exclude : vector or None, optional
        Values to leave out. If it is given and lacks NA, missing values are counted.
    useNA : str
        Whether missing values get a place: "no", "ifany" or "always".
    dnn : list of str, optional
        The titles.
    deparse_level : {1, 0}
        With 0, variables' names are not used as titles.

    Returns
    -------
    RArray
        A table of integers, with a dimension for each vector.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> table(am=mtcars.am, cyl=mtcars.cyl)
       cyl
    am   4  6  8
      0  3  4 12
      1  8  3  2
    """
    given = [argument.force() for argument in values]
    if len(given) == 1 and isinstance(given[0], Record):
        variables = [(n or f".{k}", x) for k, (n, x) in enumerate(classifiers(given[0]), 1)]
    else:
        titles = (argument.name or _title(argument, deparse_level) or "" for argument in values)
        variables = list(zip(titles, map(coerce.flatten, given), strict=True))
    if not variables:
        raise RlikeError("nothing to tabulate")
    excluded = [None] if exclude is None else coerce.strings(exclude.force())
    use_na = useNA or ("no" if None in excluded else "ifany")
    use_na = match_arg(use_na, ("no", "ifany", "always"), "useNA")
    labels = [label for label in excluded if label is not None]
    cells, layout = cross([_categories(x, use_na, labels) for _, x in variables], "table()")
    names = [name for name, _ in variables] if dnn is None else coerce.labels(dnn)
    if len(names) != len(variables):
        raise RlikeError(f"'dnn' must have one name for each of the {len(variables)} dimensions")
    return shaped(_counts(cells, layout), layout._replace(titles=tuple(names), is_table=True))


@PYTHON_ONLY.public(returns=RArray)
def xtabs(
    formula: Lazy,
    data: Lazy | None = None,
    subset: Lazy | None = None,
    *,
    na_rm: bool = False,
    addNA: bool = False,
    drop_unused_levels: bool = False,
) -> Value:
    """R's `xtabs`: a contingency table from a formula.

    Parameters
    ----------
    formula : str
        The right side classifies the rows. They are counted, or else the left side is summed.
    data : data frame, optional
    subset : str or vector, optional
        The rows to use. A string is R code.
    na_rm : bool
        Whether to leave NA out of the sums.
    addNA : bool
        Whether missing categories get a place.
    drop_unused_levels : bool
        Whether to leave out the levels that do not occur.

    Returns
    -------
    RArray
        A table.

    Examples
    --------
    >>> xtabs("breaks ~ wool + tension", data("warpbreaks"))
        tension
    wool   L   M   H
       A 401 216 221
       B 254 259 169
    """
    if (tilde := as_tilde(formula)) is None:
        raise RlikeError("'formula' missing or incorrect: write it as a string, such as '~ a + b'")
    responses, groups = sides_of(tilde, data and data.force(), subset)
    if not groups:
        raise RlikeError("nothing to tabulate: the formula's right side has no variables")
    factors = [_categories(x, "ifany" if addNA else "no") for _, x in groups]
    if drop_unused_levels:
        factors = [coerce.drop_unused_levels(factor) for factor in factors]
    cells, layout = cross(factors, "xtabs()")
    titles = tuple(name for name, _ in groups)
    layout = layout._replace(titles=titles, is_table=True)
    plain = to_user(_totals(responses, cells, layout, na_rm))
    result = plain.view(CrossTable).carrying(plain.layout, plain.mode_with_na)
    rows = subset and (subset.given if isinstance(subset.given, str) else subset.written())
    parts = {"formula": deparse(tilde), "data": data and data.written(), "subset": rows}
    result.call = f"xtabs({', '.join(f'{name} = {x}' for name, x in parts.items() if x)})"
    return Opaque(result)


class CrossTable(RArray):
    """The result of `xtabs`: a table whose summary shows the call that made it."""

    call: str | None = None


def _totals(responses: Sequence[Named], cells: Ints, layout: Layout, na_rm: bool) -> Vector:
    if not responses:
        return shaped(_counts(cells, layout), layout)
    size = int(np.prod(layout.dim)) + 1
    sums = []
    for _, x in responses:
        weights = present(x, False, "sum")
        weights = np.where(np.isnan(weights), 0, weights) if na_rm else weights
        sums.append(np.bincount(cells + 1, weights, size)[1:])
    if len(responses) > 1:
        names = name_array(name for name, _ in responses)
        titles = (*(layout.titles or ()), "")
        layout = Layout((*layout.dim, len(names)), (*layout.dimnames, names), titles, is_table=True)
    totals = Numeric(
        np.concatenate(sums, dtype=float), all(coerce.is_whole(x) for _, x in responses)
    )
    return shaped(totals, layout)


@entry.public(returns=RArray)
def tabulate(bin: NumbersLike, nbins: int | None = None) -> Value:
    """R's `tabulate`: how often each of 1, 2, ... occurs.

    Parameters
    ----------
    bin : vector
    nbins : int, optional
        The last number to count, by default the largest.

    Returns
    -------
    RArray

    Examples
    --------
    >>> tabulate([1, 3, 3])
    [1] 1 0 2
    """
    counted = np.trunc(bin[bin >= 1])
    size = counted.max(initial=1) if nbins is None else nbins
    check_length(size, "tabulate()")
    if size < 0:
        raise RlikeError("invalid 'nbins' argument")
    return _counts(counted[counted <= size].astype(np.intp) - 1, plain_layout([int(size)]))
