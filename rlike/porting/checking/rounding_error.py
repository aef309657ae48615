"""Differences that are rounding error magnified, as in a perfect fit or an `==`."""

import math
import re
from collections.abc import Iterator, Sequence

from rlike.porting.checking.lines import PrintedLine, port_lines, read_lines
from rlike.porting.checking.numbers import Number, PortNumbers
from rlike.porting.checking.pairing import Passage
from rlike.porting.checking.report import DIFFERENT, ROUNDING, Verdict

#: In a table of tests, a row ends with an estimate or a sum of squares and three more numbers.
_EFFECT, _ERROR, _STATISTIC = -4, -3, -2
#: No measured data give a t value beyond this, or an F value beyond its square.
_PERFECT = 1e11
#: A row of this table starts with its label, Res.Df, the RSS, Df and the change in the RSS.
_COMPARES_FITS = re.compile(r"RSS +Df +Sum of Sq|Resid\. Dev +Df +Deviance")
_RSS, _CHANGE = 2, 4
_TRUTHS = re.compile(r"\b(TRUE|FALSE|True|False)\b")
_BRANCHES_ON_EQUALITY = re.compile(r"(?s)\s*(if|(cat|print)\(.*\bif).*(==|!=|identical)")


def excused(
    verdicts: Sequence[Verdict],
    passages: Sequence[Passage],
    port: Sequence[PrintedLine],
    close_calls: Sequence[int],
) -> Iterator[Verdict]:
    """The verdicts, with these differences as rounding.

    `close_calls` has how many lines the port had printed at each warning that rounding decides.
    """
    truths = [place for place, line in enumerate(port) if _TRUTHS.search(line.text)]
    answers = {next((k for k in truths if k >= place), -1) for place in close_calls}
    for verdict, passage in zip(verdicts, passages, strict=True):
        region, reason = passage.region, ""
        is_answer = not answers.isdisjoint(region) and _differ_in_truths(verdict)
        is_branch = _BRANCHES_ON_EQUALITY.match(verdict.code) and any(
            region.start <= place < max(region.stop, region.start + 1) for place in close_calls
        )
        if verdict.kind == DIFFERENT and (is_answer or is_branch):
            reason = "it compares two numbers that differ only by rounding error"
        elif verdict.kind == DIFFERENT and _is_of_perfect_fit(verdict, passage):
            reason = "the fit is perfect, so its residuals and tests are rounding error"
        elif verdict.kind == DIFFERENT and _is_of_equal_fits(verdict, passage):
            reason = "the two fits are equally good, and their difference is rounding error"
        elif verdict.kind == DIFFERENT and _is_of_zero_estimates(verdict, passage):
            reason = "the estimates that differ are zero but for rounding error"
        yield verdict._replace(kind=ROUNDING, reason=reason) if reason else verdict


def _differ_in_truths(verdict: Verdict) -> bool:
    theirs, ours = (
        [line.key for line in read_lines(_TRUTHS.sub("truth", "\n".join(lines)))]
        for lines in (verdict.in_r, verdict.in_port)
    )
    return bool(theirs) and theirs == ours


def _is_of_perfect_fit(verdict: Verdict, passage: Passage) -> bool:
    """Whether some test is enormous on both sides, and all that differs follows from that."""
    column = re.search(r"\b([tF]) value +Pr\(", passage.statement.output)
    if not column:
        return False
    effects = [abs(line.numbers[_EFFECT].value) for line in passage.lines if _is_row(line)]
    tiny = max(effects, default=0) / _PERFECT
    huge = _PERFECT ** (1 + (column[1] == "F"))
    is_perfect = False
    for r, pairs in _changed_numbers(verdict):
        if _is_row(r) and _are_below(pairs[_EFFECT], tiny):
            continue  # A zero over a zero.
        place = _STATISTIC if _is_row(r) else 0 if r.text.startswith("F-statistic") else None
        if place is not None and all(_size(number) > huge for number in pairs[place]):
            is_perfect = True
            del pairs[place]
            del pairs[-1]  # Its p-value.
        if not all(_agree(a, b) or _are_below((a, b), tiny) for a, b in pairs):
            return False
    return is_perfect


def _is_of_equal_fits(verdict: Verdict, passage: Passage) -> bool:
    """Whether all that differs in a comparison of fits is a change lost in the RSS beside it."""
    rows = _changed_numbers(verdict) if _COMPARES_FITS.search(passage.statement.output) else []
    return bool(rows) and all(
        _agree(a, b) or (place == _CHANGE and _are_below((a, b), r.numbers[_RSS].value * 1e-13))
        for r, pairs in rows
        for place, (a, b) in enumerate(pairs)
    )


def _is_of_zero_estimates(verdict: Verdict, passage: Passage) -> bool:
    """Whether all that differs is estimates that are lost beside their standard errors."""
    has_table = re.search(r"Estimate +Std\. Error +[tz] value", passage.statement.output)
    rows = _changed_numbers(verdict) if has_table else []
    for r, pairs in rows:
        if _is_row(r) and _are_below(pairs[_EFFECT], r.numbers[_ERROR].value / _PERFECT):
            del pairs[_EFFECT]
    return bool(rows) and all(_agree(a, b) for _, pairs in rows for a, b in pairs)


def _changed_numbers(verdict: Verdict) -> list[tuple[PrintedLine, list[tuple[Number, Number]]]]:
    """R's lines that differ, with each number beside the port's, if the two have one layout."""
    theirs, ours = read_lines("\n".join(verdict.in_r)), port_lines("\n".join(verdict.in_port))
    if list(map(_shape, theirs)) != list(map(_shape, ours)):
        return []
    both = zip(theirs, ours, strict=True)
    return [(r, list(zip(r.numbers, port.numbers, strict=True))) for r, port in both]


def _agree(r: Number, port: Number) -> bool:
    return bool(PortNumbers([port]).agreeing_with(r).all())


def _shape(line: PrintedLine) -> tuple[tuple[str, ...], int]:
    return line.words, len(line.numbers)


def _is_row(line: PrintedLine) -> bool:
    return bool(line.words) and len(line.numbers) >= -_EFFECT and not line.is_prose


def _size(number: Number) -> float:
    return math.inf if number.text.lstrip("-") == "Inf" else abs(number.value)


def _are_below(numbers: Sequence[Number], limit: float) -> bool:
    return all(not number.word and abs(number.value) <= limit for number in numbers)
