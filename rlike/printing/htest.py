"""The text of a classical test, R's class "htest"."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from rlike.printing.layout import named_vector, strwrap
from rlike.printing.numbers import format_number, format_numbers, format_pvalues
from rlike.printing.options import current

#: Numbers under R's names. None is NA.
Named: TypeAlias = Mapping[str, float | None]

_RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}


class Limits(NamedTuple):
    """A confidence interval."""

    low: float | None
    high: float | None
    level: float


class Findings(NamedTuple):
    """Everything that a test prints."""

    method: str
    data_name: str
    p_value: float | None
    statistic: Named | None = None
    parameter: Named | None = None
    alternative: str | None = None
    null_value: Named | None = None
    conf_int: Limits | None = None
    estimate: Named | None = None


def htest_lines(test: Findings, digits: int | None = None) -> list[str]:
    """R's `print.htest`."""
    digits = current().digits if digits is None else digits
    lines = ["", *strwrap(test.method, prefix="\t"), "", f"data:  {test.data_name}"]
    lines += [*strwrap(figures(test, digits)), *_alternative(test, digits)]
    if test.conf_int:
        low, high, level = test.conf_int
        lines.append(f"{format_number(100 * level)} percent confidence interval:")
        lines.append(" " + " ".join(format_numbers([low, high], digits)))
    if test.estimate:
        lines += ["sample estimates:", *_vector(test.estimate, digits)]
    return [*lines, ""]


def figures(test: Findings, digits: int) -> str:
    """The statistic, its parameters and the p-value, as in "t = 2.1, df = 9, p-value = 0.06"."""
    parts = []
    for named in filter(None, (test.statistic, test.parameter)):
        cells = format_numbers(named.values(), max(1, digits - 2))
        parts += [f"{name} = {cell.lstrip()}" for name, cell in zip(named, cells, strict=True)]
    (p_value,) = format_pvalues([test.p_value], max(1, digits - 3))
    return ", ".join([*parts, f"p-value {'= ' * (p_value[0] != '<')}{p_value}"])


def _alternative(test: Findings, digits: int) -> list[str]:
    if not test.alternative:
        return []
    if test.null_value and len(test.null_value) == 1:
        ((name, value),) = test.null_value.items()
        claim = f"true {name} is {_RELATIONS[test.alternative]} {format_number(value)}"
        return [f"alternative hypothesis: {claim}"]
    values = ["null values:", *_vector(test.null_value, digits)] if test.null_value else []
    return [f"alternative hypothesis: {test.alternative}", *values]


def _vector(named: Named, digits: int) -> list[str]:
    return named_vector(named, format_numbers(named.values(), digits))
