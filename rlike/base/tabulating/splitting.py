"""R's `split`."""

from __future__ import annotations

from rlike.base.arguments import (
    Given,
    Lazy,
    ValueLike,
)
from rlike.base.factors.making import interaction
from rlike.base.groups import rows_by_level
from rlike.base.registry import Section, on_values
from rlike.base.subscripts import reading
from rlike.base.subscripts.positions import ALL
from rlike.base.tabulating.cells import as_tilde, classifiers, sides_of
from rlike.errors import warn
from rlike.values import coerce
from rlike.values.array import RList
from rlike.values.naming import name_array
from rlike.values.records import (
    List,
    count_elements,
    count_rows,
    is_frame,
)
from rlike.values.vectors import (
    Factor,
    Value,
)

entry = Section("Data frames")


@entry.public(returns=RList)
def split(x: ValueLike, f: Lazy, drop: bool = False, sep: str = ".") -> Value:
    """R's `split`: the elements or rows of each group.

    Parameters
    ----------
    x : vector, list or data frame
    f : factor, vector or list of them
        For a data frame, it may be a formula such as "~ g".
    drop : bool
        Whether to leave out empty groups.
    sep : str
        What joins the levels of several factors.

    Returns
    -------
    RList, named by level

    Examples
    --------
    >>> split(c(5, 6, 7), c("a", "b", "a")).a
    [1] 5 7
    """
    formula = as_tilde(f) if isinstance(f, Given) and is_frame(x) else None
    parts = sides_of(formula, x, None).groups if formula else classifiers(f.force())
    groups = on_values(interaction)(*(part for _, part in parts), drop=drop, sep=sep)
    assert isinstance(groups, Factor)
    count = count_rows(x) if is_frame(x) else count_elements(x)
    if count and (not len(groups) or count % len(groups)):
        warn("data length is not a multiple of split variable")
    across = [ALL] * is_frame(x)
    pieces = (
        reading.subset(x, [coerce.whole_numbers(rows + 1), *across], False if across else None)
        for rows in rows_by_level(coerce.as_factor(coerce.recycle(groups, count)))
    )
    return List.of(pieces, name_array(groups.levels))
