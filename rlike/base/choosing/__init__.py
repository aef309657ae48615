"""Functions that choose, order and match elements and rows."""

from rlike.base.choosing.conditions import ifelse, pmax, pmin, which, which_max, which_min, xor
from rlike.base.choosing.frames import subset, transform
from rlike.base.choosing.merging import merge
from rlike.base.choosing.ordering import order, rank, rev, sort
from rlike.base.choosing.placing import append, findInterval, ppoints
from rlike.base.choosing.sets import (
    anyDuplicated,
    duplicated,
    intersect,
    is_element,
    match,
    setdiff,
    setequal,
    union,
    unique,
)

__all__ = [
    "anyDuplicated",
    "append",
    "duplicated",
    "findInterval",
    "ifelse",
    "intersect",
    "is_element",
    "match",
    "merge",
    "order",
    "pmax",
    "pmin",
    "ppoints",
    "rank",
    "rev",
    "setdiff",
    "setequal",
    "sort",
    "subset",
    "transform",
    "union",
    "unique",
    "which",
    "which_max",
    "which_min",
    "xor",
]
