"""The table of some models: headings, coefficients, statistics and notes."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise, zip_longest

import numpy as np

from rlike.errors import RlikeError, as_count
from rlike.printing.numbers import as_character
from rlike.side_by_side import coefficients
from rlike.side_by_side.cells import BLANK, Cell, Row, Rule, TextTable, code, italic, plain, raised
from rlike.side_by_side.columns import ModelColumn, Statistic
from rlike.side_by_side.settings import Settings, codes, texts

_STATISTICS = {
    "n": plain("Observations"),
    "rsq": plain("R") + raised("2"),
    "adj.rsq": plain("Adjusted R") + raised("2"),
    "ll": plain("Log Likelihood"),
    "theta": Cell("theta", r"$\theta$", "theta"),
    "aic": plain("Akaike Inf. Crit."),
    "ser": plain("Residual Std. Error"),
    "f": plain("F Statistic"),
}
_NOTE = italic("Note:") + Cell("", " ", "")
#: stargazer shows these only for other models, or in other styles.
_OTHER_CODES = (
    *("bic", "chi2", "logrank", "lr", "max.rsq", "null.dev", "res.dev", "scale", "sigma2"),
    *("ubre", "wald"),
)


def model_table(
    columns: Sequence[ModelColumn], written: Sequence[str], settings: Settings
) -> TextTable:
    """`written` are the models as the caller wrote them."""
    names, hidden = coefficients.all_names(columns, settings), settings.omit_table_layout
    parts: list[Row | Rule] = ["double", *_headings(columns, written, settings), "single"]
    parts += [*_coefficient_rows(columns, names, settings), "single"]
    if settings.omit_labels is not None and "o" not in hidden:
        parts += [*_omitted_rows(columns, names, settings), "single"]
    if "a" not in hidden:
        given = settings.add_lines
        lines = given.values() if isinstance(given, Mapping) else given
        parts += [Row(_filled(texts(line), len(columns) + 1)) for line in lines]
    if "s" not in hidden:
        parts += _statistic_rows(columns, settings)
    parts.append("double")
    if "n" not in hidden:
        label = _NOTE if settings.notes_label is None else plain(settings.notes_label)
        notes = [_legend(settings)] * (settings.notes_append or settings.notes is None)
        notes += [plain(note or "") for note in texts(settings.notes)]
        parts += [
            Row([BLANK if k else label, note.over(len(columns))], "note")
            for k, note in enumerate(notes)
        ]
    return TextTable(parts, len(columns) + 1, "models")


def _filled(given: Sequence[str | None], count: int) -> list[Cell]:
    return ([plain(text or "") for text in given] + [BLANK] * count)[:count]


def _headings(
    columns: Sequence[ModelColumn], written: Sequence[str], settings: Settings
) -> list[Row | Rule]:
    count, hidden, rows = len(columns), settings.omit_table_layout, list[Row | Rule]()

    def runs(keys: Sequence[object]) -> list[tuple[ModelColumn, int]]:
        """The first column and the length of each run of equal keys."""
        groups = groupby(range(count), keys.__getitem__ if settings.multicolumn else None)
        return [(columns[run[0]], len(run)) for run in (list(group) for _, group in groups)]

    if settings.dep_var_caption != "" and "l" not in hidden:
        own = settings.dep_var_caption
        caption = italic("Dependent variable:") if own is None else plain(own)
        rows += [Row([BLANK, caption.over(count)], "caption"), "partial"]
    if settings.dep_var_labels_include and "d" not in hidden:
        responses = runs([column.response for column in columns])
        labels = zip_longest(responses, texts(settings.dep_var_labels)[: len(responses)])
        cells = [(_response(c) if x is None else plain(x)).over(n) for (c, n), x in labels]
        rows.append(Row([BLANK, *cells], "spaced heading"))
    if _wanted(settings.model_names, len({c.kind for c in columns}) > 1) and "m" not in hidden:
        kinds = runs([(column.response, column.kind) for column in columns])
        for line in range(max(len(column.kind) for column in columns)):
            cells = [italic((*column.kind, "")[line]).over(n) for column, n in kinds]
            rows.append(Row([BLANK, *cells], "plain" if line else "spaced heading"))
    if settings.column_labels is not None and "c" not in hidden:
        rows.append(Row([BLANK, *_column_labels(count, settings)]))
    if _wanted(settings.model_numbers, count > 1) and "#" not in hidden:
        rows.append(Row([BLANK, *(plain(f"({k + 1})") for k in range(count))], "numbers"))
    if settings.object_names and "b" not in hidden:
        rows.append(Row([BLANK, *map(plain, written)], "numbers"))
    return rows


def _response(column: ModelColumn) -> Cell:
    return code(column.response) if column.response else Cell("", " ", "")


def _wanted(choice: bool | None, default: bool) -> bool:
    return default if choice is None else choice


def _column_labels(count: int, settings: Settings) -> list[Cell]:
    given = () if settings.column_separate is None else np.atleast_1d(settings.column_separate)
    spans, cells = [as_count(span, "column_separate", 1) for span in given], []
    for label, span in zip(
        _filled(texts(settings.column_labels), count), spans + [1] * count, strict=False
    ):
        if count > 0:
            cells.append(label.over(min(span, count)))
        count -= span
    return cells


def _coefficient_rows(
    columns: Sequence[ModelColumn], names: Sequence[str], settings: Settings
) -> list[Row]:
    numbers = [coefficients.numbers_of(column, k, settings) for k, column in enumerate(columns)]
    intervals = [coefficients.has_interval(k, settings) for k in range(len(columns))]
    shown = coefficients.chosen_names(names, settings)
    rows = []
    for name, own in zip_longest(shown, texts(settings.covariate_labels)[: len(shown)]):
        label = (
            code(coefficients.shown_name(name).removesuffix("TRUE")) if own is None else plain(own)
        )
        stacks = [
            _stack(x.get(name), ci, settings) for x, ci in zip(numbers, intervals, strict=True)
        ]
        first, *others = zip(*stacks, strict=True)
        rows.append(Row([label if "v" in settings.report else BLANK, *first], "term"))
        rows += [Row([BLANK, *cells], "below") for cells in others]
        if not _wanted(settings.no_space, settings.single_row):
            rows.append(Row([BLANK] * (len(columns) + 1), "gap"))
    return rows


def _stack(numbers: Sequence[float] | None, as_interval: bool, settings: Settings) -> list[Cell]:
    """The cells of one coefficient of one model, as `report` lists them."""
    b, se, t, p, lower, upper = numbers or [math.nan] * 6
    number, cells = settings.number, list[Cell]()
    for letter in settings.report.lstrip("v"):
        if letter == "*":
            cells[-1] += _stars(p, settings) if cells[-1].text else BLANK
            continue
        if math.isnan(b + {"c": b, "s": lower if as_interval else se, "t": t, "p": p}[letter]):
            cell = BLANK
        elif letter == "s":
            inner = number(lower) + settings.ci_separator + number(upper) if as_interval else None
            cell = plain("(") + (inner or number(se)) + ")"
        elif letter == "c":
            cell = number(b)
        else:
            cell = plain(f"{letter} = ") + (
                number(t) if letter == "t" else number(p, round_up=True)
            )
        if letter == "s" and settings.single_row and cells:
            cells[-1] += plain(" ") + cell if cell.text else BLANK
        else:
            cells.append(cell)
    return cells


def _star_marks(settings: Settings) -> list[tuple[float, str]]:
    cutoffs = np.atleast_1d(np.asarray(settings.star_cutoffs, float)).tolist()
    marks = [str(mark) for mark in texts(settings.star_char)]
    marks += [marks[0] * (k + 1) for k in range(len(marks), len(cutoffs))]
    known = [(x, mark) for x, mark in zip(cutoffs, marks, strict=False) if not math.isnan(x)]
    if any(a[0] < b[0] for a, b in pairwise(known)):
        raise RlikeError("The elements of 'star_cutoffs' must be in weakly decreasing order.")
    return known


def _stars(p: float, settings: Settings) -> Cell:
    earned = [mark for cutoff, mark in _star_marks(settings) if p < cutoff]
    return raised(earned[-1] if earned else "")


def _legend(settings: Settings) -> Cell:
    legend = BLANK
    for cutoff, mark in _star_marks(settings):
        level = as_character(cutoff).replace(".", settings.decimal_mark)
        legend += (
            plain("; " if legend.text else "") + raised(mark) + Cell("p<", "p$<$", "p<") + level
        )
    return legend


def _omitted_rows(
    columns: Sequence[ModelColumn], names: Sequence[str], settings: Settings
) -> list[Row]:
    """Whether each model has any of the coefficients that each of `omit` leaves out."""
    labels, groups = texts(settings.omit_labels), coefficients.matches(settings.omit, names)
    if len(labels) != len(groups):
        raise RlikeError("Arguments 'omit_labels' and 'omit' must have the same length.")
    yes, no = _filled(texts(settings.omit_yes_no), 2)
    return [
        Row([plain(label or ""), *(no if set(group).isdisjoint(c.names) else yes for c in columns)])
        for label, group in zip(labels, groups, strict=True)
    ]


def _statistic_rows(columns: Sequence[ModelColumn], settings: Settings) -> list[Row]:
    known = ("all", *_STATISTICS, *_OTHER_CODES)
    kept = codes("all" if settings.keep_stat is None else settings.keep_stat, known, "keep_stat")
    omitted = codes(settings.omit_stat, known, "omit_stat")
    rows = []
    for key, label in _STATISTICS.items():
        found = [column.statistics.get(key, Statistic(math.nan)) for column in columns]
        dfs = [_df(x, settings) for x in found if not math.isnan(x.value)]
        if dfs and {key, "all"} & {*kept} and not {key, "all"} & {*omitted}:
            # Degrees of freedom that several models share are written once, in the label.
            is_shared = len(dfs) > 1 and len(set(dfs)) == 1
            cells = [_statistic(x, key, not is_shared, settings) for x in found]
            rows.append(Row([label + dfs[0] if is_shared else label, *cells]))
    return rows


def _df(statistic: Statistic, settings: Settings) -> str:
    shown = "; ".join(f"{df:.15g}" for df in statistic.df)
    return f" (df = {shown})" if shown and settings.df else ""


def _statistic(statistic: Statistic, key: str, with_df: bool, settings: Settings) -> Cell:
    value, _, p, error = statistic
    if math.isnan(value):
        return BLANK
    cell = (settings.count(value) if key == "n" else settings.number(value)) + _stars(p, settings)
    if not math.isnan(error):
        cell += Cell(" (", "  (", " (") + settings.number(error) + ")"
    return cell + _df(statistic, settings) if with_df else cell
