"""Factors, their levels and their contrasts."""

from rlike.base.factors.intervals import cut
from rlike.base.factors.leveling import (
    contrasts,
    droplevels,
    levels,
    nlevels,
    relevel,
    reorder,
    set_contrasts,
    set_levels,
)
from rlike.base.factors.making import as_factor, as_ordered, factor, gl, interaction, ordered

__all__ = [
    "as_factor",
    "as_ordered",
    "contrasts",
    "cut",
    "droplevels",
    "factor",
    "gl",
    "interaction",
    "levels",
    "nlevels",
    "ordered",
    "relevel",
    "reorder",
    "set_contrasts",
    "set_levels",
]
