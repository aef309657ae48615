"""The default command: fit a linear model, and print its summary."""

import argparse
import sys
from pathlib import Path
from typing import Any

import rlike
from rlike.command_line.console import DIFFERS_FROM_R, write
from rlike.command_line.data_argument import (
    add_data_arguments,
    load_data,
    parquet_files,
    scan_parquet,
)
from rlike.errors import ObjectNotFound, RlikeError, listed
from rlike.formulas.variables import Variables
from rlike.sources.bundled import catalogue


def parser() -> argparse.ArgumentParser:
    """The arguments of `run`."""
    parser = argparse.ArgumentParser(
        prog="python -m rlike",
        description="Fit a linear model and print its summary as R does."
        " To write an R script as Python, see: rlike port --help."
        " To compare the two, see: rlike check --help",
        epilog="Bundled data sets: " + ", ".join(catalogue()),
        argument_default=argparse.SUPPRESS,
    )
    parser.add_argument("formula", help='an R formula in quotes, such as "mpg ~ wt + factor(cyl)"')
    add_data_arguments(parser)
    parser.add_argument("--plot", metavar="FILE", help="save plot(fit) as a .png, .pdf or .svg")
    parser.add_argument(
        "--check-r",
        action="store_true",
        help=f"compare with real R, and exit with {DIFFERS_FROM_R} if it differs",
    )
    return parser


def run(
    formula: str, data: str, plot: str | None = None, check_r: bool = False, **options: Any
) -> int:
    """Fit, print and plot. The exit status is returned."""
    files = parquet_files(data)
    is_streamed = files and not (check_r and Path(data).is_file())  # R is sent the rows themselves.
    name, frame = (
        scan_parquet(data, files, options) if is_streamed else load_data(data, formula, options)
    )
    try:
        fit = rlike.lm(formula, data=frame, env={name: frame})
    except ObjectNotFound as problem:
        columns = Variables(frame, None).table
        raise RlikeError(
            f"{problem}\nThe columns are {listed(columns.names if columns else (), 20)}"
        ) from None
    summary = str(rlike.summary(fit))
    if plot is not None:
        figure = rlike.plot(fit)
        try:
            figure.savefig(plot)
        except (OSError, ValueError) as problem:
            raise RlikeError(f"cannot save the plot as '{plot}': {problem}") from None
    write(summary, sys.stdout)
    if not check_r:
        return 0
    report = rlike.compare_with_r(fit)
    write(str(report), sys.stdout)
    return 0 if report.ok else DIFFERS_FROM_R
