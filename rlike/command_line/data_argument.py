"""The `data` argument of a command, and the options for reading it."""

import argparse
import re
import warnings
from glob import glob
from pathlib import Path
from typing import Any

import pandas as pd

from rlike.errors import RlikeError, RlikeWarning, did_you_mean
from rlike.sources.bundled import catalogue
from rlike.sources.data_sets import data
from rlike.sources.files import is_url
from rlike.sources.formats import read_frame
from rlike.sources.text_warnings import doubts_about
from rlike.syntax.parse import parse
from rlike.syntax.tree import Call, Name, children
from rlike.values.column_names import make_names

_PARQUET = (".parquet", ".pq")
_AS_CATEGORIES = ("factor", "as.factor", "ordered")


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    """Add `data` and the options, which `load_data` takes by the names that they are given."""
    parser.add_argument(
        "data",
        help="a bundled data set, one such as MASS::Boston, or a file: text, .rds, .RData, "
        "Excel or Stata; or a Parquet file, folder or pattern in quotes, which is read in batches",
    )
    add = parser.add_argument_group("reading a file of text, as read_csv does").add_argument
    add("--no-header", dest="header", action="store_false", help="name the columns V1, V2, ...")
    add(
        "--sep",
        type=_separator,
        help=r"the separator: ',' by default, '\t' for tabs, '' for spaces",
    )
    add("--quote", help="the quoting character, or '' for none")
    add("--comment-char", metavar="MARK", help="what starts a comment; nothing by default")
    add("--dec", help="the decimal mark")
    add("--row-names", type=_column, metavar="COLUMN", help="its name, or its number from 1")
    add("--na-strings", action="append", metavar="TEXT", help="means missing, like NA; may repeat")
    add("--nrows", type=int, metavar="N", help="read only so many rows")
    add("--skip", type=int, metavar="N", help="pass over so many lines before the header")
    add("--no-check-names", dest="check_names", action="store_false", help="keep names as written")
    add("--strip-white", action="store_true", help="trim the spaces round each field")
    add("--file-encoding", dest="fileEncoding", metavar="NAME", help="UTF-8 by default")


def _separator(text: str) -> str:
    return text.replace(r"\t", "\t")


def _column(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def parquet_files(source: str) -> list[str]:
    """The files of a Parquet file, folder or pattern on this machine, or none."""
    path = Path(source)
    if source in catalogue() or is_url(source):
        return []
    matching = [path] if path.exists() else glob(source, recursive=True)
    found = path.rglob("*") if path.is_dir() else matching
    files = (Path(file) for file in found if not Path(file).name.startswith((".", "_")))
    return sorted(str(x) for x in files if x.suffix.lower() in _PARQUET and x.is_file())


def scan_parquet(source: str, files: list[str], options: dict[str, Any]) -> tuple[str, object]:
    """A lazy frame of the files, and the name that the Call line gives it."""
    if options:
        raise RlikeError(f"'{source}' is Parquet, so it takes no options for reading")
    try:
        from pyarrow import ArrowException, dataset
    except ImportError:
        raise RlikeError("reading Parquet needs pyarrow: pip install pyarrow") from None
    path = Path(source)
    stems = (part.partition(".")[0] for part in reversed(path.absolute().parts))
    name = next((stem for stem in stems if stem and not set(stem) & set("*?[")), "data")
    # Inside a folder, a path such as year=2020/ gives its files a column.
    parts = {"partitioning": "hive", "partition_base_dir": str(path)} if path.is_dir() else {}
    try:
        frame = dataset.dataset(files, format="parquet", **parts)
    except (ArrowException, OSError) as problem:
        raise RlikeError(f"cannot read '{source}' as Parquet: {problem}") from None
    return make_names([name])[0], frame


def load_data(source: str, formula: str, options: dict[str, Any]) -> tuple[str, pd.DataFrame]:
    """The data, and the name that the Call line gives it."""
    path = Path(source)
    package, _, name = source.rpartition("::")
    if (source in catalogue() or package) and not (is_url(source) or path.is_file()):
        if options:
            kind = "package's" if package else "bundled"
            raise RlikeError(f"'{source}' is a {kind} data set, so it takes no options for reading")
        if not isinstance(frame := data(name, package or "datasets"), pd.DataFrame):
            raise RlikeError(f"'{source}' is not a data frame")
        return name, frame
    if not (is_url(source) or path.exists()):
        hint = did_you_mean(source, catalogue()) or "; --help lists the data sets"
        raise RlikeError(f"'{source}' is neither a file nor a bundled data set{hint}")
    if "na_strings" in options:
        options["na_strings"] = ["NA", *options["na_strings"]]
    with warnings.catch_warnings():
        # Doubts about a column matter only if the formula uses it, and then they are errors.
        warnings.filterwarnings("ignore", "column '", RlikeWarning)
        frame = read_frame(source, **options)
    used = _names_taken_as_read(formula)
    columns = ((label, x) for label, x in frame.items() if x.dtype != "category")
    for doubt in doubts_about(columns, options.get("dec", "."), blanks=True):
        if used & {doubt.column, "."}:
            raise RlikeError(f"{doubt.message}. If it is meant, write factor({doubt.column})")
    return make_names([path.name.partition(".")[0]])[0], frame


def _names_taken_as_read(formula: str) -> set[str]:
    """The formula's variables, other than those that it declares to be categories."""
    names, pending = set(), [parse(formula)]
    while pending:
        node = pending.pop()
        if isinstance(node, Name):
            names.add(node.name)
        elif not (isinstance(node, Call) and node.function in _AS_CATEGORIES):
            pending += children(node)
    return names


def with_flags(message: str) -> str:
    """The message with read_csv's arguments spelt as options."""
    for pattern, flag in [
        (r"\bna_strings=\['NA', ([^\]]*)\]", r"--na-strings=\1"),
        (r"(it to read_csv in|it to) na_strings", "it with --na-strings"),
        (r"\b(sep|dec|quote|skip|nrows)=(?=['\d])", r"--\1="),
        (r"\bas in encoding='([^']*)'", r"as in --encoding \1"),
        (r"\brow_names=", "--row-names="),
        (r"\bheader=False", "--no-header"),
        (r"\bstrip_white=True", "--strip-white"),
        (r"\bfileEncoding\b", "--file-encoding"),
        (r" to read_csv\b", ""),
    ]:
        message = re.sub(pattern, flag, message)
    return message
