"""`diagnose`: every check of a linear model on one screen, with the remedy that clears most."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rlike.arrays import quiet
from rlike.caller.scope import Scope
from rlike.models.fit import Fit, needs
from rlike.models.linear import LinearFit
from rlike.syntax.deparse import deparse

if TYPE_CHECKING:
    from rlike.diagnosis.report import Diagnosis


def diagnose(fit: Fit) -> Diagnosis:
    """Check an lm fit for the eight usual faults, and try their remedies. R has no counterpart.

    A check is flagged on strong evidence, such as p < 0.01, and marked "look closer" on a hint,
    such as p < 0.05. If any is marked, the usual changes to the model are fitted and checked in
    turn. docs/diagnostics.md gives the rules. It does not replace the plots.

    Parameters
    ----------
    fit : lm fit

    Returns
    -------
    Diagnosis
        It prints as one screen. It has a `Finding` for each of `curvature`, `variance`,
        `normality`, `independence`, `outliers`, `leverage`, `influence` and `collinearity`, and
        `to_frame()` gives those as a table. `flagged` and `look_closer` name the checks at each
        level. `remedy` is the change that clears most, or None, and `tried` has all the changes.

    Examples
    --------
    >>> fit = lm("Volume ~ Girth + Height", data("trees"))
    >>> result = diagnose(fit)
    >>> result.flagged
    ['curvature']
    >>> result.remedy.call
    'update(fit, "log(Volume) ~ log(Girth) + log(Height)")'
    """
    from rlike.diagnosis.examination import examine
    from rlike.diagnosis.examined_fit import Subject
    from rlike.diagnosis.remedies import advise
    from rlike.diagnosis.report import Diagnosis

    fit = needs(fit, LinearFit, "diagnose")
    with quiet():
        subject = Subject.of(fit, Scope().name_of(fit) or "fit")
        findings, remedy, tried = advise(subject, examine(subject))
    title = f"Diagnosis of {deparse(fit.call.formula)} on {fit.n_active:,} rows"
    return Diagnosis(title, fit.n_active, **findings, remedy=remedy, tried=tried)
