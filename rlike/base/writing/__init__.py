"""Functions that make, change and write text."""

from rlike.base.writing.diverting import sink
from rlike.base.writing.formatting import format_pval
from rlike.base.writing.markdown import kable
from rlike.base.writing.pasting import cat, noquote, paste, paste0, writeLines
from rlike.base.writing.patterns import grep, grepl, gsub, strsplit, sub
from rlike.base.writing.strings import (
    endsWith,
    nchar,
    startsWith,
    strrep,
    substr,
    substring,
    tolower,
    toupper,
    trimws,
)
from rlike.base.writing.templates import formatC, sprintf

__all__ = [
    "cat",
    "endsWith",
    "formatC",
    "format_pval",
    "grep",
    "grepl",
    "gsub",
    "kable",
    "nchar",
    "noquote",
    "paste",
    "paste0",
    "sink",
    "sprintf",
    "startsWith",
    "strrep",
    "strsplit",
    "sub",
    "substr",
    "substring",
    "tolower",
    "toupper",
    "trimws",
    "writeLines",
]
