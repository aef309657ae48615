"""How many of a folder's R scripts port with nothing marked, and print R's text.

    python -m benchmarks.real_scripts FOLDER

Every script is run, in a copy of its own folder, so read the scripts first. One that R does not
finish is left out. The port runs without R on the PATH. Both sides start from one seed.
"""

import argparse
import difflib
import os
import pickle
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any, NamedTuple
from unittest import mock

from rlike import RlikeError, port_script
from rlike.porting.checking.comparing import compare_runs
from rlike.porting.checking.report import DEPARTURE, ROUNDING
from rlike.porting.checking.running import PortRun, ScriptRun, run_port, run_script
from rlike.porting.documents import DocumentChunk, is_document, read_chunks

TIMEOUT = 300
_CALL = re.compile(r"\s*((Call|CALL)\s*:|Fit: \w+\(|\d+: \w+\(formula)")


class Outcome(NamedTuple):
    """What became of one script."""

    #: "same", "rounding", "marked", "stops", "warns" (that it differs from R) or "SILENT".
    verdict: str
    statements: int
    #: Those that are not marked, were run, and print R's text or, like R, nothing.
    reproduced: int


def results(text: str) -> Iterator[str]:
    """The lines but for those that echo code, with the spellings that Python has to change."""
    call: str | None = None
    text = re.sub(rf'"{re.escape(gettempdir())}[^"]*"', "FOLDER", text)  # As `getwd` prints it.
    for line in text.replace("_", ".").replace("NaN", "NA").splitlines():
        if call is not None or _CALL.match(line):
            call = (call or "") + line
            call = None if "(" in call and call.count("(") <= call.count(")") else call
        elif not line.startswith("data:"):
            yield " ".join(line.split()) if "NA" in line else line


def whole_lines(statements: Sequence[Any]) -> Iterator[tuple[int, str]]:
    """Each statement's place and text. A line that `cat` leaves open goes with the next."""
    text = ""
    for place, statement in enumerate(statements):
        text += statement.output
        if text.endswith("\n") or place == len(statements) - 1:
            yield place, text
            text = ""


def judged(theirs: ScriptRun, ours: PortRun, marked_lines: Sequence[int]) -> Outcome:
    """A statement that is not marked must print R's text, whatever became of the others."""
    statements = theirs.statements
    kept = [
        x
        for x in statements
        if not any(0 <= line - x.line <= x.code.count("\n") for line in marked_lines)
    ]
    wanted = [(place, line) for place, text in whole_lines(kept) for line in results(text)]
    printed = list(results(ours.output))
    matcher = difflib.SequenceMatcher(None, [line for _, line in wanted], printed, autojunk=False)
    found = {i for start, _, n in matcher.get_matching_blocks() for i in range(start, start + n)}
    wrong = {place for i, (place, _) in enumerate(wanted) if i not in found}
    # Where a port stops, only what it printed shows how far it came.
    reached = max((wanted[i][0] + 1 for i in found), default=0) if ours.stop else len(kept)
    verdicts, _ = compare_runs(ScriptRun(kept, None), ours)
    excused = {x.line for x in verdicts if x.kind in (ROUNDING, DEPARTURE)}
    # A line that is marked in part may still print, so only then are further lines allowed.
    has_more = len(printed) > len(wanted) and not marked_lines
    if ours.stop:
        verdict = "stops"
    elif has_more or any(kept[place].line not in excused for place in wrong):
        verdict = "warns" if ours.departures else "SILENT"
    else:
        verdict = "marked" if marked_lines else "rounding" if wrong else "same"
    return Outcome(verdict, len(statements), len(set(range(reached)) - wrong))


def in_r(script: Path) -> ScriptRun:
    """What R prints. It is kept beside the script for the next time."""
    kept = script.with_suffix(".r-run")
    if not kept.exists() or kept.stat().st_mtime < script.stat().st_mtime:
        with TemporaryDirectory() as scratch:
            copy = shutil.copytree(script.parent, Path(scratch, "work")) / script.name
            whole = [DocumentChunk(True, copy.read_text("utf-8", "replace"), 1)]
            chunks = read_chunks(copy) if is_document(copy) else whole
            kept.write_bytes(pickle.dumps(run_script(copy, chunks, TIMEOUT)))
    run: ScriptRun = pickle.loads(kept.read_bytes())
    return run


def measured(script: Path, theirs: ScriptRun) -> Outcome:
    """Port the script, and run its port."""
    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(script.parent, Path(scratch, "work"))
        try:
            port = port_script(folder / script.name, overwrite=True)
        except RlikeError:
            return Outcome("marked", len(theirs.statements), 0)
        with mock.patch.dict(os.environ, PATH="", R_HOME=""):
            ours = run_port(port.path, [], folder, TIMEOUT)
    return judged(theirs, ours, [omission.line for omission in port.omissions])


def main() -> None:
    """Print each script's verdict, and then the totals."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    outcomes = []
    for script in sorted(parser.parse_args().folder.resolve().rglob("*")):
        if script.suffix.lower() in (".r", ".rmd", ".qmd") and not (run := in_r(script)).stop:
            outcomes.append(x := measured(script, run))
            print(f"{x.verdict:9}{x.reproduced:4} of {x.statements:<4} {script}", flush=True)
    if not outcomes:
        parser.error("the folder has no script that R runs to its end")
    for verdict, count in Counter(x.verdict for x in outcomes).most_common():
        print(f"{verdict}: {count} of {len(outcomes)} scripts ({count / len(outcomes):.0%})")
    good, total = sum(x.reproduced for x in outcomes), sum(x.statements for x in outcomes)
    print(f"reproduced: {good} of {total} statements ({good / total:.1%})")


if __name__ == "__main__":
    main()
