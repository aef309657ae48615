"""The command `check`: compare what an R script and its port print."""

import argparse
import sys

from rlike.command_line.console import DIFFERS_FROM_R, write
from rlike.porting.checking.check import TIMEOUT, check_port


def parser() -> argparse.ArgumentParser:
    """The arguments of `run`."""
    parser = argparse.ArgumentParser(
        prog="rlike check",
        description="Run an R script and its Python port, and compare what they print.",
        epilog=f"The exit status is 0 if they agree, {DIFFERS_FROM_R} if they differ,"
        " and 1 if R stops.",
    )
    parser.add_argument("script", help="an .R, .Rmd, .qmd or .ipynb file")
    parser.add_argument("port", help="a .py, .ipynb or .qmd file")
    parser.add_argument(
        "--timeout",
        type=float,
        default=TIMEOUT,
        metavar="SECONDS",
        help="stop either side after so long (default: %(default)s)",
    )
    parser.add_argument("--encoding", help="that of the script, if it is not UTF-8")
    return parser


def run(script: str, port: str, timeout: float, encoding: str | None) -> int:
    """Print the report. The exit status is returned."""
    report = check_port(script, port, timeout, encoding=encoding)
    write("\n".join(report.lines()), sys.stdout)
    return DIFFERS_FROM_R if report.differs else int(not report.ok)
