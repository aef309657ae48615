"""Data frames that have a row for each combination, or for each value."""

from __future__ import annotations

import pandas as pd

from rlike.base.arguments import (
    Lazy,
    ValueLike,
)
from rlike.base.making.frames import crossed
from rlike.base.registry import Section
from rlike.errors import RlikeError, warn
from rlike.values import coerce
from rlike.values.combine import concatenate
from rlike.values.records import (
    Frame,
    as_list,
)
from rlike.values.vectors import (
    Factor,
    Record,
    Text,
    Value,
)

entry = Section("Data frames")


@entry.public(returns=pd.DataFrame)
def expand_grid(
    *values: Lazy, KEEP_OUT_ATTRS: bool = False, stringsAsFactors: bool = True, **named: Lazy
) -> Value:
    """R's `expand.grid`: every combination of some values, the first varying fastest.

    Parameters
    ----------
    *values, **named : vectors, or one list of them
    KEEP_OUT_ATTRS : bool
        Only False, since a pandas frame has no such attributes.
    stringsAsFactors : bool
        Whether text becomes a factor, with its levels in order of appearance.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> expand_grid(x=c(1, 2), g="a")
      x g
    1 1 a
    2 2 a
    """
    if KEEP_OUT_ATTRS:
        raise RlikeError("rlike's expand_grid attaches no attributes: leave out 'KEEP_OUT_ATTRS'")
    tags, given = [value.name for value in values], [value.force() for value in values]
    if len(given) == 1 and isinstance(given[0], Record):
        tags, given = [*given[0].names], given[0].fields()
    vectors = [coerce.flatten(value) for value in given]
    vectors = [_in_own_order(v) if isinstance(v, Text) and stringsAsFactors else v for v in vectors]
    return Frame.of([tag or f"Var{k}" for k, tag in enumerate(tags, 1)], crossed(vectors))


def _in_own_order(words: Text) -> Factor:
    recoded = coerce.text(coerce.strings(words))
    return Factor(recoded.codes, recoded.levels)


@entry.public(returns=pd.DataFrame)
def stack(x: ValueLike) -> Value:
    """R's `stack` (package utils): the columns of a frame or a list, one under another.

    Parameters
    ----------
    x : data frame or list with names
        Factors are left out.

    Returns
    -------
    DataFrame with the columns `values` and `ind`

    Examples
    --------
    >>> stack(rlist(a=1, b=2))
      values ind
    1      1   a
    2      2   b
    """
    items = as_list(x)
    pairs = [
        (name, coerce.flatten(v))
        for name, v in zip(items.names, items.fields(), strict=True)
        if not isinstance(v, Factor)
    ]
    if items.tags is None or not pairs:
        raise RlikeError("at least one vector element with a name is required")
    if len(pairs) < len(items):
        warn("non-vector columns will be ignored")
    source = _in_own_order(coerce.text([name for name, _ in pairs]))
    source = source.with_codes(source.codes.repeat([len(vector) for _, vector in pairs]))
    return Frame.of(["values", "ind"], [concatenate([vector for _, vector in pairs]), source])
