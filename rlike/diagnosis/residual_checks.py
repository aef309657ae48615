"""The four checks of `diagnose` that test the residuals as a whole. Use inside `quiet()`."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rlike.arrays import Floats
from rlike.car.ncv_test import relative_squares, variance_score
from rlike.diagnosis.examined_fit import (
    LEVEL,
    MILD_LEVEL,
    Subject,
    explained,
    has_middle,
    not_checked,
    p_text,
    quoted_code,
    rounded,
)
from rlike.diagnosis.findings import Finding
from rlike.lmtest import durbin_watson as dw
from rlike.lmtest.resettest import added_f, powers_of, scaled_fitted, standardised
from rlike.numerics.distributions import chi_squared_upper_tail, f_upper_tail
from rlike.numerics.model_matrix import ModelMatrix
from rlike.stats.auxiliary_regression import Regression
from rlike.stats.htest import p_value_of
from rlike.stats.moments import kurtosis, skewness
from rlike.stats.shapiro_test import SHAPIRO_MOST_ROWS, shapiro_wilk
from rlike.values.vectors import Numbers


class _Test(NamedTuple):
    name: str
    statistic: float
    p: float
    #: The call that gives these figures.
    call: str | None = None


def _strongest(check: str, tests: Sequence[_Test | None], look_at: str, unable: str) -> Finding:
    """The finding of the first test to reach the highest level. The tests share each level."""
    made = [test for test in tests if test and not math.isnan(test.p)]
    if not made:
        return not_checked(check, unable)
    levels = [sum(test.p * len(made) < level for level in (LEVEL, MILD_LEVEL)) for test in made]
    best = made[levels.index(level := max(levels))]
    return Finding(
        check=check,
        flagged=level == 2,
        look_closer=level == 1,
        figure=f"{best.name}, {p_text(best.p)}",
        statistic=best.statistic,
        p_value=best.p,
        test=best.call,
        look_at=look_at,
    )


def curvature(subject: Subject) -> Finding:
    """RESET on the fitted values and, if there are several predictors, on their squares."""
    regression, name = subject.regression, subject.name
    powers = powers_of([scaled_fitted(regression)], (2, 3))
    tests = [_reset("RESET", regression, powers)._replace(call=f"resettest({name})")]
    if regression.solution.rank > 2 and (squares := _squares(subject)):
        call = f'resettest({name}, 2, "regressor")'
        tests.append(_reset("RESET (predictors)", regression, squares)._replace(call=call))
    found = _strongest("curvature", tests, subject.panel(1), "too few distinct fitted values")
    meaning = "The mean bends away from the fit"
    meaning += "." if found.test == tests[0].call else f" along a predictor, by {found.test}."
    advice = "A power, a transformation or an interaction is missing. See where:"
    return explained(found, meaning, advice, f"residualPlots({name})")


def _reset(name: str, regression: Regression, extra: Sequence[Floats]) -> _Test:
    """Unlike lmtest's, with the fit's weights and offset, and degrees of freedom from ranks."""
    auxiliary = regression.residuals_on(extra)
    df1 = auxiliary.solution.rank - regression.solution.rank
    df2 = regression.matrix.n_rows - auxiliary.solution.rank
    f = added_f(regression, auxiliary, df1, df2)
    return _Test(f"{name} F = {rounded(round(f, 3))}", f, f_upper_tail(f, df1, df2))


def _squares(subject: Subject) -> list[Floats]:
    """Those of `resettest`. A main effect is centred first, which changes only the rounding."""
    fit, squares = subject.fit, []
    kept = set((fit.design.assign[fit.solution.kept] - 1).tolist())
    used = {part.variable for term in kept - {-1} for part in fit.design.parts[term]}
    for v in sorted(used):
        if isinstance(value := fit.frame.values[v], Numbers):
            is_main = subject.has_intercept and (v,) in fit.frame.terms.terms
            for column in value.values.reshape(fit.frame.n_rows, -1).T:
                x = fit.rows.of_active(column)
                x = np.delete(x, subject.omitted) if subject.omitted else x
                squares.append((standardised(x) if is_main else x) ** 2)
    return squares


def variance(subject: Subject) -> Finding:
    """The score test against the fitted values and, if there are several, all the columns."""
    fit, regression = subject.fit, subject.regression
    residuals, n = regression.weighted_residuals, len(subject.fitted)
    name, every_term = subject.name, quoted_code(f"~ {' + '.join(fit.frame.terms.labels)}")
    models = []
    if fit.rank > subject.has_intercept:
        models.append(("", ModelMatrix.of([subject.fitted], n, intercept=True), f"ncvTest({name})"))
    # The chi-squared law holds only where each coefficient has several rows.
    if subject.has_intercept and 2 < fit.rank <= n / 5:
        models.append((" (predictors)", regression.matrix, f"ncvTest({name}, {every_term})"))
    # The residuals of these are zero by necessity. `ncvTest` counts them, so this is not its test.
    has_exact_rows = subject.leverages.max() == 1
    rows = np.flatnonzero(subject.leverages < 1) if has_exact_rows else None
    relative, tests = relative_squares(residuals if rows is None else residuals[rows]), []
    for variant, matrix, call in models:
        score, df = variance_score(matrix if rows is None else matrix.take(rows), relative)
        p = chi_squared_upper_tail(score, df) if df else math.nan
        figure = f"{'score' if has_exact_rows else 'ncvTest'}{variant} {rounded(round(score, 3))}"
        tests.append(_Test(figure, score, p, None if has_exact_rows else call))
    found = _strongest("variance", tests, subject.panel(3), "the fitted values are constant")
    if not found.level:
        return found
    if found.statistic == tests[0].statistic:
        grows = (subject.fitted - subject.fitted.mean()) @ residuals**2 > 0
        meaning = f"The spread {'grows' if grows else 'shrinks'} as the fitted values rise."
    else:
        meaning = (
            f"The spread changes with the predictors{f', by {found.test}' * bool(found.test)}."
        )
    # HC3 divides by zero at a leverage of one.
    kind = ', type="HC1"' if has_exact_rows else ""
    advice = "The standard errors are off. Robust ones allow for it:"
    return explained(found, meaning, advice, f"coeftest({name}, vcovHC({name}{kind}))")


def normality(subject: Subject) -> Finding:
    """Shapiro-Wilk on the standardized residuals, and beyond its limit Jarque-Bera."""
    fit = subject.fit
    if not fit.is_linear and not fit.rows.y.all():
        return not_checked("normality", "small counts are not normal")
    residuals = subject.regression.weighted_residuals / np.sqrt(1 - subject.leverages)
    residuals = residuals[subject.leverages < 1]
    if np.ptp(residuals) == 0:
        test = None
    elif len(residuals) <= SHAPIRO_MOST_ROWS:
        w, p = shapiro_wilk(residuals)
        test = _Test(f"Shapiro-Wilk {rounded(w)}", w, p, f"shapiro_test(rstandard({subject.name}))")
    else:
        skew, excess = skewness(residuals, type=1), kurtosis(residuals, type=1)
        score = len(residuals) * (skew**2 / 6 + excess**2 / 24)
        test = _Test(f"Jarque-Bera {rounded(score)}", score, chi_squared_upper_tail(score, 2))
    found = _strongest("normality", [test], subject.panel(2), "the residuals are all equal")
    if not found.level:
        return found
    skew, excess = skewness(residuals, type=1), kurtosis(residuals, type=1)
    meaning = f"The residuals have skewness {skew:z.2f} and excess kurtosis {excess:z.2f}."
    if not has_middle(fit.rows.y):
        meaning += " The response has only two values, so a binomial glm suits it better."
    # Boot refuses these fits, or would take minutes over them.
    is_refused = fit.frame.n_omitted or not fit.rank or subject.leverages.max() == 1
    if is_refused or len(residuals) > SHAPIRO_MOST_ROWS:
        advice = "Prediction intervals are off. See the shape:"
        return explained(found, meaning, advice, f"hist(rstandard({subject.name}))")
    call = f'confint(Boot({subject.name}, method="residual"), type="perc")'
    return explained(found, meaning, "Bootstrap intervals do not assume normal errors:", call)


def independence(subject: Subject) -> Finding:
    """The two-sided Durbin-Watson test of the weighted residuals, in the order of the rows."""
    regression, name = subject.regression, subject.name
    statistic = dw.durbin_watson(regression)
    if len(regression.y) < dw.EXACT_BELOW:
        p = p_value_of(*dw.exact_tails(dw.eigenvalues(regression), statistic), "two.sided")
    else:
        p = p_value_of(*dw.normal_tails(regression, statistic), "two.sided")
    call = f'dwtest({name}, alternative="two.sided")' if regression.weights is None else None
    test = _Test(f"Durbin-Watson {rounded(statistic)}", statistic, p, call)
    found = _strongest("independence", [test], f"plot(resid({name}))", "too few rows")
    meaning = f"Neighbouring rows have {'like' if statistic < 2 else 'opposite'} residuals."
    advice = "If the rows are sorted, a term may be missing. If their order is time, allow for it:"
    # Prewhitening is singular where a coefficient rests on one or two rows.
    return explained(found, meaning, advice, f"coeftest({name}, NeweyWest({name}, prewhite=False))")
