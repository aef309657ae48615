"""The four checks of `diagnose` that single out rows or terms. Use inside `quiet()`."""

from dataclasses import replace

import numpy as np
from scipy import special

from rlike.arrays import Bools, Floats
from rlike.car.outlier_test import find_outliers, first_largest
from rlike.car.vif import inflations, names_by_term
from rlike.diagnosis.examined_fit import (
    LEVEL,
    MILD_LEVEL,
    Subject,
    brief,
    explained,
    not_checked,
    p_text,
    rounded,
    rows_text,
)
from rlike.diagnosis.findings import Finding
from rlike.errors import listed
from rlike.models.fit_names import aliased_names
from rlike.models.influence import Influence
from rlike.models.protocols import LeastSquares
from rlike.numerics.order import largest
from rlike.stats.auxiliary_regression import Regression
from rlike.values.vectors import Matrix

#: Above this a row's own response outweighs all the others in its fitted value (Huber 1981).
#: The margin spares two rows that share a level, whose 0.5 is subject to rounding.
_HIGH_LEVERAGE = 0.5 + 1e-9
_TOTAL_LEVERAGE = 0.99
#: Leaving the row out moves the estimates to about the edge of their 50% confidence region.
#: These are the two contours of `plot(fit, which=5)`.
_HIGH_COOK, _NOTABLE_COOK = 1.0, 0.5
#: A row that moves the estimates out of all but this much of that region needs no test.
_BEYOND_REGION = 0.001
_HIGH_INFLATION, _NOTABLE_INFLATION = 10.0, 5.0


def outliers(subject: Subject) -> Finding:
    """The Bonferroni test of the largest studentized residual."""
    found = find_outliers(subject.fit, MILD_LEVEL)
    if found is None:
        return not_checked("outliers", "too few rows")
    order = np.argsort(-np.abs(found.rstudent), kind="stable")
    t, p = float(found.rstudent[order[0]]), min(float(found.bonferroni[order[0]]), 1.0)
    rows = found.rows[order[found.bonferroni[order] < LEVEL] if p < LEVEL else order]
    labels = subject.labels(rows)
    finding = Finding(
        check="outliers",
        flagged=p < LEVEL,
        look_closer=LEVEL <= p < MILD_LEVEL,
        figure=f"t = {rounded(t)} in row {brief(labels[0], 10)}, {p_text(p)}",
        statistic=t,
        p_value=p,
        test=f"outlierTest({subject.name})",
        rows=labels,
        positions=tuple(rows.tolist()),
        look_at=subject.panel(2),  # Panel 1 labels the largest raw residuals, which may be others.
    )
    return explained(finding, f"The fit to the other rows misses {rows_text(labels)} by far.")


def leverage(subject: Subject) -> Finding:
    """The rows whose predictors lie so far out that they decide their own fitted values."""
    fit, hat, name = subject.fit, subject.leverages, subject.name
    if not fit.df_residual:
        return not_checked("leverage", "no residual degrees of freedom")
    is_notable = is_high = hat > _HIGH_LEVERAGE
    if is_high.any():
        plain, chance = _plain_leverages(subject)
        is_high = is_high & ((plain > max(chance, _HIGH_LEVERAGE)) | (hat > _TOTAL_LEVERAGE))
        is_notable = is_notable & (plain > max(3 * float(plain.mean()), _HIGH_LEVERAGE))
    finding = _worst("leverage", "hat", hat, is_high, is_notable, subject)
    if np.ptp(hat) < 1e-9:
        figure = f"hat = {rounded(hat[0])} in every row"
        return replace(finding, figure=figure, rows=(), positions=())
    rows = list(finding.positions[:3])
    positions = rows if fit.rows.active is None else fit.rows.active[rows].tolist()
    meaning = f"The other rows can hardly contradict {rows_text(finding.rows)}."
    return explained(
        finding, meaning, "Check the values:", f"model_frame({name}).iloc[{positions}]"
    )


def _plain_leverages(subject: Subject) -> tuple[Floats, float]:
    """The hat values, and the most that chance would give any, were the predictors normal.

    Powers and products give ordinary rows high leverage, so each predictor counts only once.
    """
    fit, whole = subject.fit, subject.regression
    columns, seen = [0] * subject.has_intercept, set[str]()
    for term, names in names_by_term(fit).items():
        if not names <= seen:
            own = np.flatnonzero(fit.design.assign == term + 1).tolist()
            value = fit.frame.values[fit.design.parts[term][0].variable]
            is_basis = isinstance(value, Matrix) and value.learnt and len(names) == 1
            columns += own[:1] if is_basis else own
        seen |= names
    hat, rank = subject.leverages, fit.rank
    if len(columns) < whole.matrix.n_columns:
        plain = Regression.of(whole.matrix.select(np.array(columns, int)), whole.y, whole.weights)
        hat, rank = plain.solution.leverages(plain.matrix, plain.weights), plain.solution.rank
    # The hat values of normal predictors follow a beta law, above 1/n if they are centred.
    n, slopes = len(hat), rank - subject.has_intercept
    chance = special.betainccinv(slopes / 2, (n - rank) / 2, LEVEL / n) if slopes else 0
    floor = subject.has_intercept / n
    return hat, floor + (1 - floor) * float(chance)


def influence(subject: Subject) -> Finding:
    """The rows whose Cook's distance is over 1 and beyond chance, or is huge whatever its cause."""
    fit = subject.fit
    distances = Influence(fit).cooks_distance()
    if np.isnan(distances).all():
        return not_checked("influence", "there are no coefficients")
    is_high, most = distances > _HIGH_COOK, float(np.nanmax(distances))
    # The distance is on the scale of F, so this is the share of the confidence region it crosses.
    region = float(special.fdtr(fit.rank, fit.df_residual, most))
    if is_high.any() and region < 1 - _BEYOND_REGION:
        is_high &= _chance_of_distance(fit, most) < LEVEL
    is_notable = distances > _NOTABLE_COOK
    finding = _worst("influence", "Cook's D", distances, is_high, is_notable, subject)
    where = "beyond their 99%" if region > 0.99 else f"to the edge of their {region:.0%}"
    meaning = (
        f"Without {rows_text(finding.rows[:1])}, the estimates move {where} confidence region."
    )
    return explained(finding, meaning)


def _chance_of_distance(fit: LeastSquares, distance: float) -> float:
    """Bonferroni's bound on the chance that normal errors give some row this Cook's distance."""
    hat, df = fit.leverages[fit.leverages < 1], fit.df_residual
    # A squared standardized residual over the degrees of freedom follows a beta law.
    shares = distance * fit.rank * (1 - hat) / (hat * df)
    return float(special.betainc((df - 1) / 2, 0.5, 1 - shares[shares < 1]).sum())


def _worst(
    check: str, measure: str, values: Floats, is_high: Bools, is_notable: Bools, subject: Subject
) -> Finding:
    """The finding of the rows that are at its level, or else of the most extreme row."""
    flagged = bool(is_high.any())
    is_marked = is_high if flagged else is_notable
    count = int(np.count_nonzero(is_marked))
    rows = largest(np.where(is_marked, values, np.nan), count) if count else first_largest(values)
    labels, value = subject.labels(rows), float(values[rows[0]])
    return Finding(
        check=check,
        flagged=flagged,
        look_closer=count > 0 and not flagged,
        figure=f"{measure} = {rounded(value)} in row {brief(labels[0], 14)}",
        statistic=value,
        rows=labels,
        positions=tuple(rows.tolist()),
        look_at=subject.leverage_plot if check == "leverage" else subject.panel(4),
    )


def collinearity(subject: Subject) -> Finding:
    """Aliased columns, or else the largest variance inflation for each column of a predictor."""
    fit, name = subject.fit, subject.name
    if aliased := aliased_names(fit):
        figure = f"aliased: {listed(map(brief, aliased), 1)}"
        finding = Finding(check="collinearity", flagged=True, figure=figure, statistic=np.inf)
        meaning = f"The columns before them determine {listed(aliased, 3)}."
        return explained(finding, meaning, "See which are NA:", f"summary({name})")
    groups = _related_terms(fit)
    if len(groups) < 2 or not subject.has_intercept:
        reason = "fewer than two predictors" if len(groups) < 2 else "there is no intercept"
        return not_checked("collinearity", reason)
    terms, value, df = _most_inflated(fit, groups)
    label = fit.frame.terms.labels[terms[0]]
    finding = Finding(
        check="collinearity",
        flagged=value > _HIGH_INFLATION,
        look_closer=_NOTABLE_INFLATION < value <= _HIGH_INFLATION,
        figure=f"{'VIF' if df == 1 else 'GVIF^(1/Df)'} = {rounded(value)} for {brief(label, 14)}",
        statistic=value,
        look_at=f"avPlots({name})",
    )
    meaning = (
        f"The other predictors make the standard error of {label} {rounded(value**0.5)} times as"
        " large. Predictions are not harmed."
    )
    return explained(finding, meaning, "See the others:", f"vif({name})")


def spare_terms(subject: Subject) -> list[int]:
    """The terms to question in a fit that is flagged for collinearity."""
    fit = subject.fit
    if not aliased_names(fit):
        return _most_inflated(fit, _related_terms(fit))[0]
    empty = set(fit.design.parts) - set((fit.design.assign[fit.solution.kept] - 1).tolist())
    return [term for term in sorted(empty) if not _is_margin(fit, term)]


def _most_inflated(fit: LeastSquares, groups: list[list[int]]) -> tuple[list[int], float, int]:
    """The group of terms, its inflation for each column, and its number of columns."""
    factors, df = inflations(fit, groups)
    per_column = factors ** (1 / df)
    # Of two that inflate each other equally, the later is the one to question.
    worst = int(np.flatnonzero(per_column >= per_column.max() * (1 - 1e-9))[-1])
    return groups[worst], float(per_column[worst]), int(df[worst])


def _related_terms(fit: LeastSquares) -> list[list[int]]:
    """Terms that share a variable, as x, I(x^2) and x:z do, are collinear by design."""
    groups: list[tuple[frozenset[str], list[int]]] = []
    for term, names in names_by_term(fit).items():
        linked = [group for group in groups if group[0] & names]
        members = sorted([term, *(i for _, terms in linked for i in terms)])
        groups = [group for group in groups if not group[0] & names]
        groups.append((names.union(*(shared for shared, _ in linked)), members))
    return sorted(terms for _, terms in groups)


def _is_margin(fit: LeastSquares, term: int) -> bool:
    terms = fit.frame.terms.terms
    return any(set(terms[term]) < set(other) for other in terms)
