"""Functions that make vectors, lists, matrices and data frames, or change a value's type."""

from rlike.base.making.arrays import array, as_table, col, data_matrix, row
from rlike.base.making.binding import cbind, rbind
from rlike.base.making.conversions import (
    as_character,
    as_Date,
    as_integer,
    as_logical,
    as_numeric,
    as_vector,
)
from rlike.base.making.frames import as_data_frame, data_frame
from rlike.base.making.long_frames import expand_grid, stack
from rlike.base.making.matrices import as_matrix, matrix
from rlike.base.making.sequences import rep, rep_len, seq, seq_along, seq_len
from rlike.base.making.vectors import c, character, integer, logical, numeric, rlist, unlist, vector

__all__ = [
    "array",
    "as_Date",
    "as_character",
    "as_data_frame",
    "as_integer",
    "as_logical",
    "as_matrix",
    "as_numeric",
    "as_table",
    "as_vector",
    "c",
    "cbind",
    "character",
    "col",
    "data_frame",
    "data_matrix",
    "expand_grid",
    "integer",
    "logical",
    "matrix",
    "numeric",
    "rbind",
    "rep",
    "rep_len",
    "rlist",
    "row",
    "seq",
    "seq_along",
    "seq_len",
    "stack",
    "unlist",
    "vector",
]
