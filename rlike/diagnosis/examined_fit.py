"""The fit that `diagnose` examines, and the phrases in which its checks speak of it."""

from __future__ import annotations

import json
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.diagnosis.findings import Finding
from rlike.models.protocols import LeastSquares
from rlike.printing.numbers import format_number, format_pvalues, signif
from rlike.stats.auxiliary_regression import Regression

#: The p-values under which a check is flagged, and under which it is worth a closer look.
LEVEL, MILD_LEVEL = 0.01, 0.05
PERFECT = "the fit is perfect"
#: Residuals under this share of the fitted values, in squares, are rounding error.
_ROUNDING = 1e-28
FEWEST_DF = 3


@dataclass(eq=False)
class Subject:
    """A fit, and the variable that the suggested calls know it by."""

    fit: LeastSquares
    name: str
    #: The rest are over the rows of positive weight.
    regression: Regression
    fitted: Floats
    leverages: Floats
    #: The rows that the last three leave out.
    omitted: tuple[int, ...] = ()

    @classmethod
    def of(cls, fit: LeastSquares, name: str) -> Subject:
        """The whole fit."""
        fitted, regression = fit.rows.of_active(fit.rows.linear_predictor), Regression.of_fit(fit)
        if not fit.is_linear:  # A count model is checked by its last reweighting.
            regression = replace(regression, y=fitted + regression.residuals)
        return cls(fit, name, regression, fitted, fit.leverages)

    def without(self, omitted: tuple[int, ...]) -> Subject:
        """The same model, fitted to all the rows but these."""
        whole = self.regression
        rows = np.delete(np.arange(len(whole.y)), omitted)
        weights = None if whole.weights is None else whole.weights[rows]
        rest = Regression.of(whole.matrix.take(rows), whole.y[rows], weights)
        fitted = (self.fitted + whole.residuals)[rows] - rest.residuals
        hat = rest.solution.leverages(rest.matrix, weights)
        return replace(self, regression=rest, fitted=fitted, leverages=hat, omitted=omitted)

    @property
    def obstacle(self) -> str | None:
        """Why the residuals can say nothing, if they cannot."""
        regression = self.regression
        df = regression.matrix.n_rows - regression.solution.rank
        if df < FEWEST_DF:
            return "too few rows" if df else "no residual degrees of freedom"
        size = regression.squares(self.fitted)
        is_perfect = regression.squares(regression.residuals) <= _ROUNDING * size
        return PERFECT if is_perfect else None

    @property
    def has_intercept(self) -> bool:
        """Whether the formula has an intercept."""
        return self.fit.matrix.intercept

    @property
    def leverage_plot(self) -> str:
        """The call that labels the rows of highest leverage, as panel 5 may not."""
        return f'infIndexPlot({self.name}, "hat")'

    @property
    def row_numbers(self) -> Ints:
        """Where each row of positive weight is in the data, from 1, as `subset` counts."""
        rows, active = self.fit.frame.source_rows, self.fit.rows.active
        return 1 + (rows if active is None else rows[active])

    def labels(self, rows: Ints) -> tuple[Hashable, ...]:
        """The labels of some rows of positive weight."""
        return tuple(self.fit.active_labels.take(rows).tolist())

    def panel(self, which: int) -> str:
        """The call that draws one diagnostic panel."""
        return f"plot({self.name}, which={which})"


def has_middle(x: Floats) -> bool:
    """Whether there are more than two values."""
    return bool(((x > x.min()) & (x < x.max())).any())


def not_checked(check: str, reason: str) -> Finding:
    """The finding of a check that could not be made."""
    return Finding(check=check, figure=f"not checked: {reason}")


def explained(
    finding: Finding, meaning: str, advice: str | None = None, call: str | None = None
) -> Finding:
    """The finding, with what it means if it is marked, and if flagged how to live with it."""
    if finding.flagged:
        return replace(finding, meaning=meaning, advice=advice, try_next=call)
    return replace(finding, meaning=meaning) if finding.look_closer else finding


def rows_text(labels: Sequence[Hashable]) -> str:
    """The first two rows by name, which is as many as every plot labels."""
    names = [brief(label, 40) for label in labels[:2]]
    names += [f"{len(labels) - 2:,} more"] if len(labels) > 2 else []
    return f"row{'s' * (len(labels) > 1)} {in_words(names)}"


def in_words(items: Sequence[str]) -> str:
    """A list such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def rounded(x: float) -> str:
    """A number to three digits."""
    return format_number(signif(x, 3), 3)


def p_text(p: float) -> str:
    """A p-value to two digits, with its sign of equality or inequality."""
    (text,) = format_pvalues([p], 2, 1e-16)
    return f"p < {text.lstrip('< ')}" if text[0] == "<" else f"p = {text}"


def brief(label: object, most: int = 18) -> str:
    """A label cut to fit its column."""
    text = str(label).removesuffix(" 00:00:00")
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted_code(code: str) -> str:
    """R code as a Python string literal."""
    return json.dumps(code, ensure_ascii=False)
