"""Run the script and the port, each in a process of its own, and collect what they print."""

import ast
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from rlike.arrays import Floats
from rlike.base.looking.last_bits import ROUNDING_DECIDES
from rlike.errors import ABOUT_R
from rlike.porting.documents import DocumentChunk, code_of, is_document
from rlike.rscript import LOCALE, rscript_command

#: Both sides start from this seed, so that a script that sets none can still be compared.
_SEED = "1"
_ROOT = str(Path(__file__).parents[3])
_START = (
    "import sys; sys.path.append(sys.argv[1]);"
    " from rlike.porting.checking.watch import run; run(*sys.argv[2:])"
)
_MOST_ERROR_LINES = 8


class WatchedStatement(NamedTuple):
    """A top-level statement of the script, and what R says of it."""

    line: int
    code: str
    output: str
    #: R's option `digits`.
    digits: int = 7
    #: "seeds", "draws" or "".
    random: str = ""
    #: Its value is "data" (plain numbers, a data frame), a "report" (a summary, a test) or "other".
    kind: str = "other"
    #: The names along its value's sides, joined by spaces. A vector's are those of columns.
    row_labels: str = ""
    column_labels: str = ""
    #: Numbers that its value holds, with all their digits.
    values: Floats = np.empty(0)


class ScriptRun(NamedTuple):
    """The statements that R ran, and why it stopped if it did not finish."""

    statements: list[WatchedStatement]
    stop: str | None


class PortRun(NamedTuple):
    """What the port printed, what rlike warned of, and why it stopped if it did not finish."""

    output: str
    warnings: list[str]
    stop: str | None
    #: How many characters it had printed at each warning that rounding decides a comparison.
    close_calls: Sequence[int] = ()

    @property
    def departures(self) -> list[str]:
        """The warnings that it differs from R, or may."""
        return [text for text in dict.fromkeys(self.warnings) if re.search(ABOUT_R, text)]


def run_script(
    script: Path, chunks: list[DocumentChunk], timeout: float | None, *, is_recoded: bool = False
) -> ScriptRun:
    """Run the R code of a file in that file's folder. If it `is_recoded`, R gets it as UTF-8."""
    code = code_of(chunks)
    with TemporaryDirectory() as scratch:
        folder, runnable = Path(scratch), script
        if is_document(script) or is_recoded:
            runnable = folder / f"{script.stem}.R"
            runnable.write_text(code, encoding="utf-8")
        settings = {
            "R_PROFILE_USER": str(Path(__file__).with_name("watch.R")),
            "RLIKE_PROFILE": os.environ.get("R_PROFILE_USER", ""),
            "RLIKE_FOLDER": scratch,
            "RLIKE_SCRIPT": str(runnable),
            "RLIKE_LOCALE": str(LOCALE),
            "RLIKE_SEED": _SEED,
        }
        output, error = _run(rscript_command(runnable), script.parent, settings, folder, timeout)
        places, facts = _rows(folder / "places"), _rows(folder / "facts")
    statements = list(_statements(code.split("\n"), places, facts, output))
    place = f" at line {statements[-1].line}" if len(facts) < len(places) else ""
    return ScriptRun(statements, error and f"R stopped{place}. {error}")


def _statements(
    lines: list[str], places: list[str], facts: list[str], output: bytes
) -> Iterator[WatchedStatement]:
    start = 0
    # The statement at which R stopped, or quit, has no row of facts.
    for place, row in zip(places, [*facts, None], strict=False):
        first, last = map(int, place.split())
        code = "\n".join(lines[first - 1 : last])
        if row is None:
            yield WatchedStatement(first, code, _text(output[start:]))
            return
        end, digits, random, kind, rows, columns, values = row.split("\t")
        numbers = np.array(values.replace("NA", "nan").split(), dtype=float)
        printed, start = _text(output[start : int(end)]), int(end)
        yield WatchedStatement(
            first, code, printed, int(digits), random, kind, rows, columns, numbers
        )


def run_port(
    port: Path, chunks: list[DocumentChunk], where: Path, timeout: float | None
) -> PortRun:
    """Run the Python code of a file in the folder `where`."""
    with TemporaryDirectory() as scratch:
        folder, runnable = Path(scratch), port
        if is_document(port):
            runnable = folder / "cells.py"
            cells = (cell._replace(text=_as_script(cell.text)) for cell in chunks if cell.is_code)
            runnable.write_text(code_of(cells), encoding="utf-8")
        command = [sys.executable, "-P", "-u", "-c", _START, _ROOT, str(runnable), scratch, _SEED]
        settings = {"MPLBACKEND": "Agg", "PYTHONIOENCODING": "utf-8"}
        output, error = _run(command, where, settings, folder, timeout)
        said = [json.loads(row) for row in _rows(folder / "warnings")]
    close_calls = [len(_text(output[:end])) for text, end in said if ROUNDING_DECIDES in text]
    stop = error and f"The port stopped. {error}"
    return PortRun(_text(output), [text for text, _ in said], stop, close_calls)


def _as_script(cell: str) -> str:
    """A cell without its magics and shell commands, and with its last value shown."""
    for code in (cell, re.sub(r"(?m)^(\s*)[%!].*", r"\1pass", cell)):
        try:
            body = ast.parse(code).body
        except SyntaxError:
            continue
        if not body or not isinstance(last := body[-1], ast.Expr) or code.rstrip().endswith(";"):
            return code
        lines = code.encode().split(b"\n")
        end, column = (last.end_lineno or 0) - 1, last.end_col_offset
        lines[end] = lines[end][:column] + b"))" + lines[end][column:]
        start, column = last.lineno - 1, last.col_offset
        lines[start] = lines[start][:column] + b"_cell_value((" + lines[start][column:]
        return b"\n".join(lines).decode()
    return cell


def _run(
    command: Sequence[str],
    where: Path,
    settings: Mapping[str, str],
    folder: Path,
    timeout: float | None,
) -> tuple[bytes, str | None]:
    """The output, and the error if there was one. Files keep what was printed before a timeout."""
    output, errors = folder / "output", folder / "errors"
    with output.open("wb") as stdout, errors.open("wb") as stderr:
        try:
            status = subprocess.run(
                command,
                cwd=where,
                env={**os.environ, **settings},
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                timeout=timeout,
            ).returncode
        except subprocess.TimeoutExpired:
            return output.read_bytes(), f"It was still running after {timeout:g} seconds."
    return output.read_bytes(), _last_error(_rows(errors), status) if status else None


def _last_error(lines: list[str], status: int) -> str:
    starts = [i for i, line in enumerate(lines) if line.startswith("Error")]
    said = lines[starts[-1] :][:_MOST_ERROR_LINES] if starts else lines[-_MOST_ERROR_LINES:]
    said = [line for line in said if line != "Execution halted"]
    return "\n".join(said).strip() or f"Its exit status was {status}."


def _rows(path: Path) -> list[str]:
    return _text(path.read_bytes()).split("\n")[:-1] if path.exists() else []


def _text(output: bytes) -> str:
    return output.decode(errors="replace").replace("\r\n", "\n")
