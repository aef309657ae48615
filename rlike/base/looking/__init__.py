"""Functions that look at a value: its size, names, type, gaps and ends."""

from rlike.base.looking.classes import as_list, class_, identical, inherits, is_list, is_vector
from rlike.base.looking.ends import head, tail
from rlike.base.looking.equality import all_equal, isTRUE
from rlike.base.looking.kinds import (
    is_character,
    is_data_frame,
    is_factor,
    is_logical,
    is_matrix,
    is_null,
    is_numeric,
)
from rlike.base.looking.last_bits import inexact
from rlike.base.looking.missing import anyNA, complete_cases, is_finite, is_infinite, is_na
from rlike.base.looking.naming import (
    colnames,
    dimnames,
    names,
    row_names,
    rownames,
    set_colnames,
    set_dimnames,
    set_names,
    set_rownames,
    setNames,
    unname,
)
from rlike.base.looking.sizes import NCOL, NROW, dim, length, ncol, nrow, set_dim

__all__ = [
    "NCOL",
    "NROW",
    "all_equal",
    "anyNA",
    "as_list",
    "class_",
    "colnames",
    "complete_cases",
    "dim",
    "dimnames",
    "head",
    "identical",
    "inexact",
    "inherits",
    "isTRUE",
    "is_character",
    "is_data_frame",
    "is_factor",
    "is_finite",
    "is_infinite",
    "is_list",
    "is_logical",
    "is_matrix",
    "is_na",
    "is_null",
    "is_numeric",
    "is_vector",
    "length",
    "names",
    "ncol",
    "nrow",
    "row_names",
    "rownames",
    "setNames",
    "set_colnames",
    "set_dim",
    "set_dimnames",
    "set_names",
    "set_rownames",
    "tail",
    "unname",
]
