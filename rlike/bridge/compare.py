"""`compare_with_r`: the same model in real R, number by number and line by line."""

import difflib
import warnings
from collections.abc import Iterator
from typing import Any

import pandas as pd

from rlike.bridge.description import has_repeated_labels
from rlike.bridge.differences import is_noise, our_numbers, relative_differences, residual_noise
from rlike.bridge.report import DIFFERENT, ROUNDING, SAME, Comparison
from rlike.bridge.session import as_array, named, refit_in_r
from rlike.bridge.text_rounding import differ_only_in_numbers, rounding_cause
from rlike.errors import RlikeError, RlikeWarning
from rlike.model.fit import Fit, check_fit

_MOST_DIFF_LINES = 60
#: Less noise than this in the residuals does not reach the digits of a summary.
_VISIBLE_NOISE = 1e-6


def compare_with_r(fit: Fit, tolerance: float = 1e-8) -> Comparison:
    """Fit the same model in real R, and compare the two much as R's `all.equal` would.

    R gets the raw columns, the formula and the options, and never rlike's model matrix.
    The report prints as a table, and its `ok` says whether the names, the printed summary and
    the numbers agree, the last to a relative `tolerance`. Needs R and rpy2.
    """
    check_fit(fit, "compare_with_r", several_responses=True)
    if not (isinstance(tolerance, int | float) and 0 <= tolerance < 1):
        raise RlikeError(f"'tolerance' must be a number from 0 up to 1, not {tolerance!r}")
    refit = refit_in_r(fit, wants_answers=True)
    said = [*refit.departures, *(f"R warned: {message}" for message in refit.warnings)]
    if refit.error is not None:
        return Comparison(refit.version, tolerance, notes=(f"R stopped: {refit.error}", *said))
    answers = named(refit.answers)
    theirs = {name: as_array(x) for name, x in named(answers["numbers"]).items()}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RlikeWarning)  # The report has R's, which are the same.
        ours, our_text = our_numbers(fit), _summary_lines(fit)

    noise, largest, verdicts = residual_noise(fit, theirs), {}, {}
    for name in ours:
        differences = relative_differences(name, ours, theirs, fit.rows.y)
        largest[name] = float(differences.max(initial=0))
        is_excused = ours[name].shape == theirs[name].shape and is_noise(
            name, differences, noise, tolerance
        )
        verdicts[name] = _verdict(largest[name] <= tolerance, is_excused)
    numbers_agree = DIFFERENT not in verdicts.values()

    diff = _diff("coefficient names", list(answers["coefficients"]), fit.design.column_names)
    diff += _row_diff(fit, answers["rows"])
    verdicts["names"] = _verdict(not diff, False)

    r_text, cause = list(answers["text"]), None
    if numbers_agree and our_text != r_text:
        cause = rounding_cause(our_text, r_text, theirs["printed"])
    is_blurred = noise.max() > _VISIBLE_NOISE and differ_only_in_numbers(our_text, r_text)
    is_excused = numbers_agree and (cause is not None or is_blurred)
    verdicts["printed summary"] = _verdict(our_text == r_text, is_excused)
    diff += _diff("summary", r_text, our_text)

    notes = list(_notes_on_rows(fit))
    if ROUNDING in verdicts.values():
        notes.append(
            "The fit is so nearly perfect that rounding noise shows in its residuals and in all"
            " that is computed from them, in R as in rlike."
            if cause is None or noise.max() > tolerance
            else f"The summaries differ only by {cause}."
        )
    return Comparison(refit.version, tolerance, largest, verdicts, "\n".join(diff), (*notes, *said))


def _verdict(is_same: bool, is_excused: bool) -> str:
    return SAME if is_same else ROUNDING if is_excused else DIFFERENT


def _summary_lines(fit: Any) -> list[str]:
    return "\n".join(fit.summary().lines()).split("\n")


def _diff(what: str, theirs: Any, ours: Any) -> list[str]:
    titles = f"R's {what}", f"rlike's {what}"
    lines = list(difflib.unified_diff(theirs, list(ours), *titles, n=0, lineterm=""))
    lines = [line for line in lines if not line.startswith("@@")]
    left_out = len(lines) - _MOST_DIFF_LINES
    return lines if left_out <= 0 else [*lines[:_MOST_DIFF_LINES], f"... and {left_out} more lines"]


def _row_diff(fit: Fit, r_rows: Any) -> list[str]:
    """The first difference in row labels. A whole diff of a million rows would not finish."""
    labels = fit.frame.labels
    if len(labels) != len(r_rows):
        return _diff("rows", [f"{len(r_rows)} rows"], [f"{len(labels)} rows"])
    is_numbered = hasattr(r_rows, "memoryview")
    if is_numbered and labels.equals(pd.Index(as_array(r_rows).astype(int))):
        return []
    is_renumbered = has_repeated_labels(fit)
    for theirs, ours in zip(map(str, r_rows), map(str, labels), strict=True):
        if theirs != ours and not (is_renumbered and theirs.startswith(f"{ours}.")):
            return _diff("row labels", [theirs], [ours])
    return []


def _notes_on_rows(fit: Fit) -> Iterator[str]:
    frame = fit.frame
    if frame.n_omitted and frame.na_action == "na.exclude" and fit.rows.active is not None:
        yield (
            "Documented departure: with na.exclude and zero weights together, R misaligns the"
            " diagnostics and rlike aligns them. They are compared on the rows that were fitted."
        )
    if has_repeated_labels(fit):
        yield "R numbers repeated row labels (a, a.1), and rlike keeps them as they are."
    for name, earlier in frame.source.outside.items():
        labels = frame.source.labels
        if isinstance(earlier, Fit) and labels is not None:
            own = earlier.frame.selected_labels
            if len(own) == len(labels) and not own.equals(labels):
                yield (
                    f"The rows of '{name}' are in another order than this fit's. rlike pairs them"
                    " by label, and R by position."
                )
