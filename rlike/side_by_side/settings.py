"""The arguments of `stargazer`, and the way that they have numbers written."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypeAlias

from rlike.errors import RlikeError, as_count, check_level, did_you_mean, listed, match_arg
from rlike.printing.numbers import r_round
from rlike.side_by_side.cells import MINUS, Cell, plain
from rlike.values.coerce import flatten, strings
from rlike.values.exchange import to_value

Texts: TypeAlias = str | Sequence[str | None] | None
Terms: TypeAlias = str | int | Sequence[str] | Sequence[int] | None
Apply: TypeAlias = Callable[[float], float] | None

_FONT_SIZES = (
    *("tiny", "scriptsize", "footnotesize", "small", "normalsize"),
    *("large", "Large", "LARGE", "huge", "Huge"),
)
#: What the arguments that are LaTeX, and not text, may hold.
_LATEX = {
    "label": r"[^\\{}%#\n]*",
    "table_placement": r"[!htbpH]*",
    "column_sep_width": r"-?[0-9.]+ ?[a-z]{2}",
    "float_env": r"(sideways)?table\*?",
}
#: R takes a number this small for zero, and does not look for its first digit.
_ZERO = 1.5e-8


@dataclass(frozen=True)
class Settings:
    """R's names and defaults."""

    title: str = ""
    style: str = "default"
    summary: bool | None = None
    column_labels: Texts = None
    column_separate: int | Sequence[int] | None = None
    covariate_labels: Texts = None
    dep_var_caption: str | None = None
    dep_var_labels: Texts = None
    dep_var_labels_include: bool = True
    align: bool = False
    coef: Any = None
    se: Any = None
    t: Any = None
    p: Any = None
    t_auto: bool = True
    p_auto: bool = True
    ci: bool | Sequence[bool] = False
    ci_custom: Any = None
    ci_level: float = 0.95
    ci_separator: str = ", "
    add_lines: Iterable[Any] | Mapping[str, Any] = ()
    apply_coef: Apply = None
    apply_se: Apply = None
    apply_t: Apply = None
    apply_p: Apply = None
    apply_ci: Apply = None
    colnames: bool = True
    column_sep_width: str = "5pt"
    decimal_mark: str = "."
    df: bool = True
    digit_separator: str = ","
    digits: int = 3
    digits_extra: int = 2
    flip: bool = False
    float_: bool = True
    float_env: str = "table"
    font_size: str | None = None
    header: bool = True
    initial_zero: bool = True
    intercept_bottom: bool = True
    intercept_top: bool = False
    keep: Terms = None
    keep_stat: Texts = None
    label: str = ""
    model_names: bool | None = None
    model_numbers: bool | None = None
    multicolumn: bool = True
    no_space: bool | None = None
    notes: Texts = None
    notes_align: str = "r"
    notes_append: bool = True
    notes_label: str | None = None
    object_names: bool = False
    omit: Terms = None
    omit_labels: Texts = None
    omit_stat: Texts = None
    omit_summary_stat: Texts = None
    omit_table_layout: str = ""
    omit_yes_no: Sequence[str] = ("Yes", "No")
    order: Terms = None
    report: str = "vc*s"
    rownames: bool = True
    single_row: bool = False
    star_char: str | Sequence[str] = "*"
    star_cutoffs: float | Sequence[float] = (0.1, 0.05, 0.01)
    table_placement: str = "!htbp"
    summary_logical: bool = True
    summary_stat: Texts = None
    nobs: bool = True
    mean_sd: bool = True
    min_max: bool = True
    median: bool = False
    iqr: bool = False

    @classmethod
    def of(cls, arguments: Mapping[str, Any]) -> Settings:
        """None leaves an argument at its default."""
        known = {field.name.rstrip("_"): field.name for field in fields(cls)}
        for name in arguments:
            if name not in known:
                raise RlikeError(
                    f"unused argument ({name}) to stargazer{did_you_mean(name, known)}"
                )
        return cls(**{known[name]: x for name, x in arguments.items() if x is not None})

    def __post_init__(self) -> None:
        if self.style != "default":
            raise RlikeError(f"the only 'style' is \"default\", not {self.style!r}")
        for name in ("digits", "digits_extra"):
            object.__setattr__(self, name, as_count(getattr(self, name), name))
        check_level(self.ci_level, "ci_level")
        match_arg(self.notes_align, ("l", "c", "r"), "notes_align")
        if self.font_size not in (None, *_FONT_SIZES):
            raise RlikeError(f"'font_size' must be one of {listed(_FONT_SIZES, 10)}")
        letters = {"report": r"v?([cstp]\*?)+", "omit_table_layout": "[ldmc#boasn]*"}
        for name, pattern in (_LATEX | letters).items():
            if not re.fullmatch(pattern, str(getattr(self, name))):
                raise RlikeError(f"invalid '{name}' argument: {getattr(self, name)!r}")

    def number(self, x: float, *, round_up: bool = False, trim: bool = False) -> Cell:
        """With `digits` decimals, or a few more if it would round to zero. NaN is blank."""
        if math.isnan(x):
            return plain("")
        size, decimals = abs(x), self.digits
        most = decimals + (self.digits_extra if size > _ZERO and decimals else 0)
        while decimals < most and not r_round(size, decimals):
            decimals += 1
        rounded = r_round(size, decimals)
        if round_up and size > max(rounded, 1e-6):
            rounded += 10.0**-decimals
        if 1 < rounded < math.inf:  # R shows seven significant digits, and zeros after them.
            rounded = round(rounded, max(0, 6 - math.floor(math.log10(rounded))))
        whole, _, fraction = f"{rounded:,.{decimals}f}".replace("inf", "Inf").partition(".")
        fraction = fraction.rstrip("0") if trim else fraction
        if whole == "0" and fraction and not self.initial_zero:
            whole = ""
        digits = whole.replace(",", self.digit_separator) + self.decimal_mark * bool(fraction)
        return (MINUS if x < 0 else plain("")) + plain(digits + fraction)

    def count(self, x: float) -> Cell:
        """A whole number without decimals, and any other as usual."""
        return self.number(x, trim=math.isfinite(x) and abs(x - round(x)) < _ZERO)


def texts(given: object) -> list[str | None]:
    """An argument that is a character vector in R. NA is None."""
    if isinstance(given, list | tuple):
        return [text for part in given for text in texts(part) or [None]]
    return [] if given is None else strings(flatten(to_value(given)))


def codes(given: Texts, known: Iterable[str], argument: str) -> list[str]:
    """Names of statistics, which may have underscores for R's dots."""
    chosen = [str(code).lower().replace("_", ".") for code in texts(given)]
    if unknown := [code for code in chosen if code not in known]:
        raise RlikeError(f"Unknown statistic in '{argument}' argument: {listed(unknown)}")
    return chosen
