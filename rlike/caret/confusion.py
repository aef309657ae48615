"""`confusionMatrix`: predicted classes against the true ones, and measures of their agreement."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.base.tabulating import table as count_table
from rlike.errors import RlikeError, listed, warn
from rlike.models.fields import Abbreviable
from rlike.models.labelled import Series, series, table
from rlike.numerics.distributions import chi_squared_upper_tail
from rlike.printing.layout import aligned, matrix
from rlike.printing.numbers import as_character, format_numbers, format_pvalues, r_round
from rlike.printing.options import summary_digits
from rlike.printing.printable import Printable
from rlike.printing.python_values import value_lines
from rlike.stats.binom_test import binom_test
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.exchange import to_user, to_value
from rlike.values.layouts import layout_of
from rlike.values.naming import name_tuple
from rlike.values.vectors import Factor, Value

_OVERALL = ("Lower", "Upper", "Null", "PValue")
_OF_RETRIEVAL = ("Precision", "Recall", "F1")
_OF_SCREENING = ("Sensitivity", "Specificity", "Pos Pred Value", "Neg Pred Value")
_HIDDEN = {"sens_spec": _OF_RETRIEVAL, "prec_recall": _OF_SCREENING, "everything": ()}


def agreement(counts: Any) -> tuple[float, float]:
    """The share of a square table that is on its diagonal, and Cohen's kappa."""
    shares = counts / counts.sum()
    accuracy, by_chance = np.trace(shares), shares.sum(axis=0) @ shares.sum(axis=1)
    return accuracy, (accuracy - by_chance) / (1 - by_chance)


class Confusion(Printable, Abbreviable):
    """The result of `confusionMatrix`. What R reads with `$` is an attribute of the same name."""

    _FIELDS = ("positive", "table", "overall", "byClass", "mode")

    def __init__(self, counts: RArray, levels: list[str], positive: str | None, mode: str) -> None:
        self.table, self.mode, cells = counts, mode, np.asarray(counts, float)
        self.positive = (positive or levels[0]) if len(levels) == 2 else None
        if self.positive and self.positive not in levels:
            raise RlikeError(f"'positive' must be one of {listed(levels)}")
        n, right, commonest = cells.sum(), np.trace(cells), cells.sum(axis=0).max() / cells.sum()
        (accuracy, kappa), limits = agreement(cells), binom_test(right, n).conf_int
        better = binom_test(right, n, commonest, "greater").p_value
        names = ["Accuracy", "Kappa", *(f"Accuracy{x}" for x in _OVERALL), "McnemarPValue"]
        numbers = [accuracy, kappa, *limits, commonest, better, _symmetry_p_value(cells)]
        self.overall: Series = series(np.array(numbers, float), names)
        measures = _by_class(cells)
        self.byClass: Any = table(
            np.column_stack(list(measures.values())),
            [f"Class: {x}" for x in levels],
            list(measures),
        )
        if self.positive:
            self.byClass = series(
                self.byClass.to_numpy()[levels.index(self.positive)], list(measures)
            )

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        digits, overall = summary_digits(digits), self.overall.tolist()
        accuracy, kappa, low, high, null = (as_character(r_round(x, digits)) for x in overall[:5])
        better, symmetric = format_pvalues([None if x != x else x for x in overall[5:]], digits)
        rows = [
            *(
                ("Accuracy", accuracy),
                ("95% CI", f"({low}, {high})"),
                ("No Information Rate", null),
            ),
            *(("P-Value [Acc > NIR]", better), ("", ""), ("Kappa", kappa), ("", "")),
            ("Mcnemar's Test P-Value", symmetric),
        ]
        lines = ["Confusion Matrix and Statistics", "", *value_lines(self.table, None)]
        shown = self.byClass.T.drop(list(_HIDDEN[self.mode]))
        if not self.positive:
            by_class = value_lines(table(shown.to_numpy(), shown.index, shown.columns), digits)
            lines += ["", "Overall Statistics", *_listing(rows)]
            return [*lines, "", "Statistics by Class:", "", *by_class]
        cells = format_numbers([None if x != x else x for x in shown], digits)
        rows += [("", ""), *zip(shown.index, cells, strict=True), ("", "")]
        return [*lines, *_listing([*rows, ("'Positive' Class", self.positive), ("", "")])]


def _listing(rows: list[tuple[str, str]]) -> list[str]:
    names = aligned([name and f"{name} :" for name, _ in rows], right=True)
    return matrix([""] * len(rows), ["", ""], [names, [text for _, text in rows]], right=False)


def _symmetry_p_value(cells: Floats) -> float:
    """McNemar's test, with a correction for continuity if there are two classes."""
    upper = np.triu_indices(len(cells), 1)
    gaps = np.abs(cells - cells.T)[upper]
    gaps = gaps - (len(cells) == 2 and gaps.any())
    return chi_squared_upper_tail(float((gaps**2 / (cells + cells.T)[upper]).sum()), len(gaps))


def _by_class(cells: Floats) -> dict[str, Floats]:
    """Each class against all the others."""
    n, hits, called, true = cells.sum(), np.diag(cells), cells.sum(axis=1), cells.sum(axis=0)
    rejections = n - called - true + hits
    sensitivity, specificity, precision = hits / true, rejections / (n - true), hits / called
    screening = sensitivity, specificity, precision, rejections / (n - called)
    retrieval = precision, sensitivity, 2 * precision * sensitivity / (precision + sensitivity)
    return {
        **dict(zip(_OF_SCREENING + _OF_RETRIEVAL, screening + retrieval, strict=True)),
        "Prevalence": true / n,
        "Detection Rate": hits / n,
        "Detection Prevalence": called / n,
        "Balanced Accuracy": (sensitivity + specificity) / 2,
    }


def confusionMatrix(
    data: object,
    reference: object = None,
    positive: str | None = None,
    dnn: Sequence[str] = ("Prediction", "Reference"),
    *,
    mode: str = "sens_spec",
) -> Confusion:
    """caret's `confusionMatrix`: predicted classes against the true ones, with their agreement.

    Parameters
    ----------
    data, reference : factor
        The predicted and the true classes. Or `data` is a table, with the predictions as rows.
    positive : str, optional
        Of two classes, the one that counts as a positive result. The default is the first.
    dnn : pair of str
        The titles of the table.
    mode : {"sens_spec", "prec_recall", "everything"}
        Which measures are printed.

    Returns
    -------
    Confusion
        Its fields are `table`, `overall`, `byClass` and `positive`.

    Examples
    --------
    >>> iris = data("iris")
    >>> predicted = predict(lda("Species ~ .", iris)).class_
    >>> rprint(confusionMatrix(predicted, iris.Species).overall[["Accuracy", "Kappa"]])
    Accuracy    Kappa
        0.98     0.97
    """
    if mode not in _HIDDEN:
        raise RlikeError(f"'mode' must be one of {listed(_HIDDEN)}")
    value = to_value(data, "data")
    counts = to_user(value) if reference is None else _tabulated(value, to_value(reference), dnn)
    layout = layout_of(to_value(counts))
    sides = [name_tuple(names) for names in layout.dimnames] if layout else []
    if len(sides) != 2 or sides[0] != sides[1] or len(sides[0] or ()) < 2:
        raise RlikeError("the table must have the same classes in the same order, and at least two")
    with quiet():
        return Confusion(counts, list(sides[0] or ()), positive, mode)


def _tabulated(predicted: Value, true: Value, titles: Sequence[str]) -> RArray:
    if not (isinstance(predicted, Factor) and isinstance(true, Factor)):
        raise RlikeError("`data` and `reference` should be factors with the same levels.")
    if unknown := [level for level in predicted.levels if level not in true.levels]:
        raise RlikeError(f"the data has levels that the reference lacks: {listed(unknown)}")
    if list(predicted.levels) != list(true.levels):
        warn("Levels are not in the same order for reference and data. Refactoring data to match.")
    predicted = Factor(coerce.codes_among(predicted, true.levels), true.levels)
    counts: RArray = count_table(to_user(predicted), to_user(true), dnn=list(titles))
    return counts
