"""The command `port`: write an R script as Python."""

import argparse
import sys

from rlike.command_line.console import PARTLY_PORTED, write
from rlike.porting import port_script


def parser() -> argparse.ArgumentParser:
    """The arguments of `run`."""
    parser = argparse.ArgumentParser(
        prog="rlike port",
        description="Write an R script as Python, without running it.",
        epilog=f"The exit status is 0 if all of it is ported, {PARTLY_PORTED} if some statements"
        " are marked instead, and 1 after an error.",
    )
    parser.add_argument("script", help="an .R, .Rmd or .qmd file")
    parser.add_argument(
        "-o", "--output", help="a .py or .ipynb file (default: the script's name with .py)"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace files that exist")
    parser.add_argument("--encoding", help="that of the script, if it is not UTF-8")
    return parser


def run(script: str, output: str | None, overwrite: bool, encoding: str | None) -> int:
    """Write the port and say what it leaves out. The exit status is returned."""
    port = port_script(script, output, overwrite=overwrite, encoding=encoding)
    write("\n".join(port.lines()), sys.stderr)
    return PARTLY_PORTED if port.omissions else 0
