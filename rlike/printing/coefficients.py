"""The table of estimates, tests, p-values and stars that R's `printCoefmat` prints."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import floor, inf, log10

from rlike.printing.layout import aligned, matrix, strwrap
from rlike.printing.numbers import (
    Numbers,
    as_character,
    as_floats,
    format_numbers,
    format_pvalues,
    round_all,
    zapsmall,
)
from rlike.printing.options import RSettings, current

Column = list[float | None]

_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."), (1, " "))
_LEGEND_TITLE = "Signif. codes:  "


def coefficient_table(
    row_names: Iterable[object],
    column_names: Sequence[str],
    columns: Iterable[Numbers],
    digits: int | None = None,
    signif_stars: bool | None = None,
    *,
    cs_ind: Sequence[int] | None = None,
    tst_ind: Sequence[int] | None = None,
    zap_ind: Sequence[int] = (),
    has_pvalue: bool | None = None,
    na_print: str = "NA",
) -> list[str]:
    """R's `printCoefmat`, with columns counted from zero.

    `cs_ind` are the estimates and standard errors, which share their decimals, `tst_ind` the test
    statistics, and `zap_ind` the columns whose negligible values are shown as zero.
    """
    numbers = [as_floats(column) for column in columns]
    digits = max(3, current().digits - 2) if digits is None else digits
    if has_pvalue is None:
        has_pvalue = len(numbers) >= 4 and column_names[-1].startswith(("Pr(", "p-v"))
    test_digits = max(1, min(5, digits - 1))
    estimate_count = len(numbers) - has_pvalue - (1 if tst_ind is None else len(tst_ind))
    cs_ind = range(estimate_count) if cs_ind is None else cs_ind
    tst_ind = [estimate_count] if tst_ind is None else tst_ind
    for j in zap_ind:
        numbers[j] = zapsmall(numbers[j], digits)

    body = numbers[:-1] if has_pvalue else numbers
    cells = _body_cells(body, cs_ind, tst_ind, digits, test_digits)
    if has_pvalue:
        cells.append(format_pvalues(numbers[-1], test_digits))
    for column, texts in zip(numbers, cells, strict=True):
        for i, x in enumerate(column):
            if x is None or x != x:
                texts[i] = na_print if x is None else "NaN"

    if signif_stars is None:
        signif_stars = current().show_signif_stars
    if not (signif_stars and has_pvalue and any(p is not None and p < 0.1 for p in numbers[-1])):
        return matrix(row_names, column_names, cells)
    cells.append(aligned([_stars(p) for p in numbers[-1]]))
    return matrix(row_names, [*column_names, ""], cells) + signif_codes()


def _body_cells(
    columns: list[Column],
    cs_ind: Sequence[int],
    tst_ind: Sequence[int],
    digits: int,
    test_digits: int,
) -> list[list[str]]:
    cells: list[list[str]] = [[] for _ in columns]
    rows = len(columns[0]) if columns else 0

    def format_together(indices: Sequence[int], decimals: int) -> None:
        rounded = round_all([x for j in indices for x in columns[j]], decimals)
        texts = format_numbers(rounded, digits)
        for k, j in enumerate(indices):
            cells[j] = texts[k * rows : (k + 1) * rows]

    sizes = [abs(x) for j in cs_ind for x in columns[j] if x and abs(x) < inf]
    format_together(cs_ind, max(1, digits - 1 - floor(log10(min(sizes, default=1)))))
    format_together(tst_ind, test_digits)
    for j, column in enumerate(columns):
        cells[j] = cells[j] or format_numbers(column, digits)

    if not any(x is not None and abs(x) < inf for j in cs_ind for x in columns[j]):
        for j in cs_ind:
            cells[j] = [""] * rows

    # A value that is not zero must not look like zero, unless it is a test statistic.
    vanished = [
        (j, i)
        for j, column in enumerate(columns)
        if j not in tst_ind
        for i, x in enumerate(column)
        if x and abs(x) < 1 and not float(cells[j][i])
    ]
    if vanished:
        texts = format_numbers([columns[j][i] for j, i in vanished], max(1, digits - 1))
        for (j, i), text in zip(vanished, texts, strict=True):
            cells[j][i] = text
    return cells


def _stars(p: float | None) -> str:
    return next((stars for limit, stars in _STARS if p is not None and p <= limit), " ")


def signif_codes() -> list[str]:
    """The rule and the legend that follow a table with stars."""
    return list(_legend(current()))


@lru_cache(maxsize=1)
def _legend(settings: RSettings) -> list[str]:
    """Beside its title if it fits there, else under it, and else wrapped and indented."""
    width = settings.width
    legend = as_character(0) + "".join(f" ‘{stars}’ {as_character(p)}" for p, stars in _STARS)
    if len(_LEGEND_TITLE + legend) <= width:
        return ["---", _LEGEND_TITLE + legend]
    pieces = [legend] if len(legend) <= width else strwrap(legend, width - 2, prefix="  ")
    return ["---", _LEGEND_TITLE, *pieces]


def correlation_table(
    names: Sequence[str], correlations: Iterable[Numbers], digits: int, decimals: int = 2
) -> list[str]:
    """The lower triangle that R prints under "Correlation of Coefficients:", given the rows."""
    count = len(names)
    cells = format_numbers(
        round_all([r for row in correlations for r in row], decimals), digits, nsmall=2
    )
    columns = [
        [cells[i * count + j] if i > j else "" for i in range(1, count)] for j in range(count - 1)
    ]
    return matrix(names[1:], names[:-1], columns, right=False)
