"""The table of a data frame's statistics, or of its contents."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from rlike.arrays import Floats
from rlike.dispatch import no_method
from rlike.errors import RlikeError
from rlike.numerics.quantiles import quantiles
from rlike.side_by_side.cells import BLANK, Cell, Row, Rule, TextTable, code, plain
from rlike.side_by_side.coefficients import chosen_names
from rlike.side_by_side.settings import Settings, codes, texts
from rlike.values.coerce import strings
from rlike.values.exchange import to_value
from rlike.values.frames import matrix_columns
from rlike.values.layouts import layout_of
from rlike.values.naming import name_tuple
from rlike.values.records import as_frame, is_frame
from rlike.values.vectors import Logical, Numeric, Record, Vector

_STATISTICS: dict[str, tuple[str, Callable[[Floats], float]]] = {
    "n": ("N", len),
    "mean": ("Mean", np.mean),
    "sd": ("St. Dev.", lambda x: float(x.std(ddof=1)) if len(x) > 1 else math.nan),
    "min": ("Min", np.min),
    "p25": ("Pctl(25)", lambda x: quantiles(x, [0.25])[0]),
    "median": ("Median", lambda x: quantiles(x, [0.5])[0]),
    "p75": ("Pctl(75)", lambda x: quantiles(x, [0.75])[0]),
    "max": ("Max", np.max),
}


def summary_table(columns: dict[str, Vector], settings: Settings) -> TextTable:
    """A row of statistics for each numeric column."""
    kinds = (Numeric, Logical) if settings.summary_logical else Numeric
    numeric = {name: x.values for name, x in columns.items() if isinstance(x, kinds)}
    names, keys = chosen_names(list(numeric), settings), _wanted_statistics(settings)
    grid = [[plain("Statistic"), *(plain(_STATISTICS[key][0]) for key in keys)]]
    for name, label in zip(names, _relabelled(names, settings), strict=True):
        x = numeric[name][~np.isnan(numeric[name])]
        is_whole = bool((x == np.rint(x)).all())
        grid.append([label, *(_statistic(key, x, is_whole, settings) for key in keys)])
    return _table(grid, settings, is_summary=True)


def _wanted_statistics(settings: Settings) -> list[str]:
    flags = {"n": settings.nobs, "median": settings.median}
    flags |= dict.fromkeys(("mean", "sd"), settings.mean_sd)
    flags |= dict.fromkeys(("min", "max"), settings.min_max)
    flags |= dict.fromkeys(("p25", "p75"), settings.iqr)
    keys = codes(settings.summary_stat, _STATISTICS, "summary_stat")
    omitted = codes(settings.omit_summary_stat, _STATISTICS, "omit_summary_stat")
    return [k for k in keys or filter(flags.get, _STATISTICS) if k not in omitted]


def _statistic(key: str, x: Floats, is_whole: bool, settings: Settings) -> Cell:
    if not len(x) and key != "n":
        return BLANK
    value = float(_STATISTICS[key][1](x))
    if key == "n" or (is_whole and value.is_integer() and key not in ("mean", "sd")):
        return settings.count(value)
    if is_whole and key not in ("mean", "sd"):
        return replace(settings, digits=1).number(value)
    return settings.number(value)


def contents_table(
    columns: Sequence[Vector],
    names: Sequence[str] | None,
    row_names: Sequence[str] | None,
    settings: Settings,
) -> TextTable:
    """The values themselves."""
    if names is not None:
        shown = chosen_names(names, settings)
        places = [j for name in shown for j, other in enumerate(names) if other == name]
        columns, names = [columns[j] for j in places], [names[j] for j in places]
    grid = [list(row) for row in zip(*(_cells(x, settings) for x in columns), strict=True)]
    has_labels = row_names is not None and settings.rownames
    if row_names is not None and has_labels:
        grid = [[plain(name), *row] for name, row in zip(row_names, grid, strict=True)]
    if names is not None and settings.colnames:
        grid.insert(0, _relabelled([""] * has_labels + list(names), settings))
    has_heading = has_labels if settings.flip else names is not None and settings.colnames
    return _table(grid, settings, is_summary=False, has_heading=has_heading)


def _cells(column: Vector, settings: Settings) -> list[Cell]:
    if not isinstance(column, Numeric):
        return [plain(text or "") for text in strings(column)]
    cells = map(settings.count, column.values.tolist())
    return [replace(cell, latex=f"${cell.latex}$") for cell in cells]


def _relabelled(names: Sequence[str], settings: Settings) -> list[Cell]:
    labels = zip_longest(names, texts(settings.covariate_labels)[: len(names)])
    return [code(name) if label is None else plain(label) for name, label in labels]


def _table(
    grid: list[list[Cell]], settings: Settings, *, is_summary: bool, has_heading: bool = True
) -> TextTable:
    if not grid or not grid[0]:
        raise RlikeError("there is nothing to put in the table")
    rows = [Row(cells) for cells in (zip(*grid, strict=True) if settings.flip else grid)]
    parts: list[Row | Rule] = ["double", *rows, "single"]
    if has_heading:
        is_centred = is_summary and not settings.flip
        parts[1:2] = [Row(rows[0].cells, "caption" if is_centred else "plain"), "single"]
    count = len(rows[0].cells)
    parts += [Row([plain(note or "").over(count)], "note") for note in texts(settings.notes)]
    return TextTable(parts, count, "summary" if is_summary else "contents")


def data_table(x: object, settings: Settings) -> TextTable:
    """The statistics or the contents of a data frame, a matrix or a vector."""
    value = to_value(x)
    if isinstance(value, Record) or value is None:
        if value is None or not is_frame(value):
            raise no_method("stargazer", x)
        frame = as_frame(value)
        columns = frame.vectors()
        if settings.summary is not False:
            return summary_table(dict(zip(frame.names, columns, strict=True)), settings)
        rows = range(1, frame.height + 1) if frame.labels is None else frame.labels
        return contents_table(columns, frame.names, list(map(str, rows)), settings)
    layout = layout_of(value)
    if layout is None or len(layout.dim) == 1:
        names = name_tuple(layout.dimnames[0] if layout else value.names)
        cells = [value.take(np.array([i])) for i in range(len(value))]
        return contents_table(cells, names, None, settings)
    if len(layout.dim) > 2:
        raise RlikeError("stargazer shows arrays of at most two dimensions")
    row_names, names = map(name_tuple, layout.dimnames)
    columns = matrix_columns(value, layout)
    if settings.summary:
        names = names or tuple(f"V{j + 1}" for j in range(len(columns)))
        return summary_table(dict(zip(names, columns, strict=True)), settings)
    return contents_table(columns, names, row_names, settings)
