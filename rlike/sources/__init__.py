"""Where data comes from: the frames of each library, files and data sets."""

from rlike.sources.csv_readers import read_csv, read_csv2, read_delim, read_delim2
from rlike.sources.data_sets import data
from rlike.sources.r_files import load, readRDS, saveRDS
from rlike.sources.scan import scan
from rlike.sources.table_reader import read_table
from rlike.sources.table_writer import write_csv, write_csv2, write_table

__all__ = [
    "data",
    "load",
    "readRDS",
    "read_csv",
    "read_csv2",
    "read_delim",
    "read_delim2",
    "read_table",
    "saveRDS",
    "scan",
    "write_csv",
    "write_csv2",
    "write_table",
]
