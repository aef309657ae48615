"""What two runs, of a script and of its port, say of each other."""

import re
from collections.abc import Iterator

from rlike.porting.checking.judging import Judge
from rlike.porting.checking.lines import port_lines
from rlike.porting.checking.pairing import paired
from rlike.porting.checking.report import DIFFERENT, NOT_REACHED, Verdict
from rlike.porting.checking.rounding_error import excused
from rlike.porting.checking.running import PortRun, ScriptRun

_OTHER_GENERATORS = re.compile(r"\b(np|numpy)\.random\b|\bimport random\b|\.rvs\(|random_state")
_MOST_WARNINGS = 5


def compare_runs(theirs: ScriptRun, ours: PortRun) -> tuple[list[Verdict], list[str]]:
    """The verdict on each statement that printed, and notes on the whole."""
    lines = port_lines(ours.output)
    passages = paired(theirs.statements, lines)
    judge = Judge(lines, ours.departures)
    close_calls = [len(port_lines(ours.output[:end])) for end in ours.close_calls]
    verdicts = list(excused(judge.verdicts(passages), passages, lines, close_calls))
    if ours.stop:
        for place in reversed(range(len(verdicts))):
            verdict = verdicts[place]
            if passages[place].span or verdict.in_port:
                break
            if verdict.kind == DIFFERENT:
                verdicts[place] = Verdict(verdict.line, verdict.code, NOT_REACHED)
    notes = [] if verdicts or theirs.stop else ["R printed nothing, so nothing was compared."]
    if (extra := judge.unexplained()) and not theirs.stop:
        notes.append(
            f"The port prints numbers that R does not, which were not checked, on {len(extra)}"
            f" of its lines. The first is: {extra[0].text.strip()}"
        )
    if any(verdict.kind == DIFFERENT for verdict in verdicts):
        notes += [f"The port warned: {text}" for text in ours.departures[:_MOST_WARNINGS]]
    return verdicts, notes


def notes_on_draws(theirs: ScriptRun, verdicts: list[Verdict], port_code: str) -> Iterator[str]:
    """What the user should know if the script draws random numbers."""
    first = next((statement for statement in theirs.statements if statement.random), None)
    if first is None:
        return
    if first.random == "draws":
        yield (
            f"Line {first.line} draws random numbers with no set.seed before it. Both sides were"
            " started from one seed, so that rlike's draws are R's. On their own, both print"
            " other numbers each time."
        )
    differs = any(v.kind == DIFFERENT and v.line >= first.line for v in verdicts)
    if differs and _OTHER_GENERATORS.search(port_code):
        yield (
            "The port draws with a generator of Python's, which never gives R's numbers. Use"
            " rlike's set_seed, rnorm, sample and their kin."
        )
