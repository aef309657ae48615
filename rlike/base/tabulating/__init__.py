"""Counts and other summaries for each combination of levels."""

from rlike.base.tabulating.aggregating import aggregate
from rlike.base.tabulating.counts import table, tabulate, xtabs
from rlike.base.tabulating.flat_tables import ftable
from rlike.base.tabulating.grouped import by, tapply
from rlike.base.tabulating.margins import (
    addmargins,
    margin_table,
    marginSums,
    prop_table,
    proportions,
)
from rlike.base.tabulating.splitting import split

__all__ = [
    "addmargins",
    "aggregate",
    "by",
    "ftable",
    "marginSums",
    "margin_table",
    "prop_table",
    "proportions",
    "split",
    "table",
    "tabulate",
    "tapply",
    "xtabs",
]
