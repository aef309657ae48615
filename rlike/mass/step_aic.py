"""MASS's `stepAIC`, `dropterm` and `addterm`: R's `step`, `drop1` and `add1`, in MASS's words."""

from collections.abc import Callable

import numpy as np

from rlike.errors import RlikeError
from rlike.mass.neighbours import mass_neighbourhood
from rlike.models.fit import Fit, SomeModel
from rlike.models.fit_names import formula_text
from rlike.models.printed_frame import lines_with_blanks
from rlike.printing.printable import Printable
from rlike.stats.anova_cells import Cells
from rlike.stats.anova_table import AnovaTable
from rlike.stats.drop1_add1 import TermScope, additions, deletions
from rlike.stats.step import Dialect, StepPath, StepScope, stepwise

_HEADINGS = {"Pr(>F)": "Pr(F)", "Pr(>Chi)": "Pr(Chi)"}


class StepAICPath(Printable, StepPath):
    """The steps taken, R's `fit$anova`, which prints with the first and last models."""

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return [
            *("Stepwise Model Path ", "Analysis of Deviance Table"),
            *("", "Initial Model:", *formula_text(self._start).split("\n")),
            *("", "Final Model:", *formula_text(self._fit).split("\n")),
            *("", "", *lines_with_blanks(self, digits)),
        ]

    def _repr_html_(self) -> None:
        """Notebooks show R's text too."""


def _renamed(columns: dict[str, Cells]) -> dict[str, Cells]:
    headings = _HEADINGS | ({"F value": "F Value"} if "RSS" in columns else {})
    return {headings.get(name, name): cells for name, cells in columns.items()}


def stepAIC(
    object: SomeModel,
    scope: StepScope = None,
    scale: float = 0,
    direction: str | None = None,
    trace: int = 1,
    keep: Callable[[SomeModel, float], object] | None = None,
    steps: int = 1000,
    *,
    k: float = 2,
    test: str = "none",
) -> SomeModel:
    """MASS's `stepAIC`: drop or add the term that lowers AIC most, until none does.

    Parameters
    ----------
    object, scope, scale, direction, trace, keep, steps, k, test
        As for `step`.

    Returns
    -------
    model
        The chosen fit, whose `anova` holds the steps taken. It is the one that `step` chooses,
        except that each `glm_nb` on the way estimates its own theta.

    Examples
    --------
    >>> formula(stepAIC(lm("mpg ~ .", data("mtcars")), trace=False))
    mpg ~ wt + qsec + am
    """
    dialect = Dialect("stepAIC", _renamed, StepAICPath, mass_neighbourhood)
    chosen = stepwise(object, scope, scale, direction, trace, keep, steps, k, test, dialect)
    path = vars(chosen)["anova"]
    path["Df"] = path["Df"].abs()
    return chosen


def dropterm(
    object: Fit,
    scope: TermScope = None,
    scale: float = 0,
    test: str = "none",
    k: float = 2,
    sorted: bool = False,
) -> AnovaTable:
    """MASS's `dropterm`: the fit without each term in turn.

    Parameters
    ----------
    object, scope, scale, test, k
        As for `drop1`.
    sorted : bool
        Put the rows in order of AIC.

    Returns
    -------
    AnovaTable
        The table of `drop1`, with MASS's names for the columns.

    Examples
    --------
    >>> dropterm(lm("mpg ~ wt + hp", data("mtcars")), sorted=True)
    Single term deletions

    Model:
    mpg ~ wt + hp
           Df Sum of Sq    RSS    AIC
    <none>              195.05 63.840
    hp      1    83.274 278.32 73.217
    wt      1   252.627 447.67 88.427
    """
    return _reworded(
        deletions(mass_neighbourhood(object, "dropterm"), scope, scale, test, k), sorted
    )


def addterm(
    object: Fit,
    scope: TermScope = None,
    scale: float = 0,
    test: str = "none",
    k: float = 2,
    sorted: bool = False,
) -> AnovaTable:
    """MASS's `addterm`: the fit with each further term in turn.

    Parameters
    ----------
    object, scope, scale, test, k
        As for `add1`.
    sorted : bool
        Put the rows in order of AIC.

    Returns
    -------
    AnovaTable
        The table of `add1`, with MASS's names for the columns.

    Examples
    --------
    >>> addterm(lm("mpg ~ wt", data("mtcars")), "~ . + hp")
    Single term additions

    Model:
    mpg ~ wt
           Df Sum of Sq    RSS    AIC
    <none>              278.32 73.217
    hp      1    83.274 195.05 63.840
    """
    return _reworded(
        additions(mass_neighbourhood(object, "addterm"), scope, scale, test, k), sorted
    )


def _reworded(table: AnovaTable, is_sorted: bool) -> AnovaTable:
    columns, order = _renamed(table.cells()), list(range(len(table)))
    if is_sorted:
        if not (scores := columns.get("Cp") or columns.get("AIC")):
            raise RlikeError("AIC is not defined for this model, so the terms cannot be sorted")
        order = np.argsort(np.array(scores, dtype=float).round(9), kind="stable").tolist()
    ranked = {name: [cells[i] for i in order] for name, cells in columns.items()}
    return AnovaTable.of(table.heading, table.index[order].tolist(), ranked)
