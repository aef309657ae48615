"""broom's `tidy` and `glance`: a result as a DataFrame of its parts, or of one row."""

import math
import re
from collections.abc import Mapping
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.car.durbin_watson_test import DurbinWatsonTest
from rlike.car.levene_test import LeveneTable
from rlike.car.linear_hypothesis import HypothesisTable
from rlike.dispatch import method, set_arguments, use_method
from rlike.errors import RlikeError
from rlike.lmtest.coeftest import CoefficientTests, coeftest
from rlike.mass.robust_fit import RobustFit
from rlike.models.fit import Fit, needs
from rlike.models.glm_protocol import Generalised
from rlike.models.linear import Linear
from rlike.models.protocols import Estimates, Likelihood, Rows
from rlike.models.summary import CoefficientSummary, LinearSummary, response_titles
from rlike.numerics.distributions import f_upper_tail
from rlike.stats.anova_table import AnovaTable
from rlike.stats.confint import confint
from rlike.stats.htest import HTest
from rlike.stats.likelihood import AIC, BIC, logLik
from rlike.stats.pairwise_t_test import PairwiseTests
from rlike.stats.summary_aov import AovFit, summary_aov
from rlike.stats.tukey_hsd import TukeyComparisons
from rlike.values.column_names import make_names
from rlike.values.marks import mark_tibble

_COEFFICIENT_COLUMNS = ("estimate", "std.error", "statistic", "p.value")
_TUKEY_COLUMNS = ("estimate", "conf.low", "conf.high", "adj.p.value")
_WITH_INTEGER_DF = ("Pearson's", "Kruskal", "F test", "1-sample")
_PARAMETERS = {"num df": "num.df", "denom df": "den.df"}
#: broom's name for each column of an anova table. Others go through R's `make.names`.
_ANOVA_COLUMNS = {
    own: name
    for name, spellings in {
        "df": ("Df",),
        "sumsq": ("Sum Sq", "Sum of Sq"),
        "meansq": ("Mean Sq",),
        "rss": ("RSS",),
        "deviance": ("Deviance",),
        "df.residual": ("Res.Df", "Resid. Df"),
        "residual.deviance": ("Resid. Dev",),
        "statistic": ("F", "F value", "Chisq", "LR Chisq"),
        "p.value": ("Pr(>F)", "Pr(>Chi)", "Pr(>Chisq)"),
    }.items()
    for own in spellings
}


def tidy(
    x: object,
    conf_int: bool = False,
    conf_level: float = 0.95,
    exponentiate: bool = False,
    *,
    intercept: bool = False,
) -> pd.DataFrame:
    """broom's `tidy`: a row for each coefficient of a fit, or for each row of a table.

    Parameters
    ----------
    x : model or result
        A fit or its summary, an anova table, a test, or the result of `TukeyHSD`, `coeftest` or
        `linearHypothesis`. An `aov` fit gives its analysis of variance.
    conf_int, conf_level
        Whether to add the intervals of `confint`, and their level.
    exponentiate : bool
        Give odds or rate ratios.
    intercept : bool
        For an `aov` fit, add a row for the intercept.

    Returns
    -------
    DataFrame
        For a fit the columns are term, estimate, std.error, statistic and p.value, and with
        intervals conf.low and conf.high.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(tidy(fit)["estimate"].to_numpy())
    [1] 37.22727012 -3.87783074 -0.03177295
    """
    given = {"conf_int": conf_int, "conf_level": conf_level, "exponentiate": exponentiate}
    table: pd.DataFrame = use_method("tidy", x, **set_arguments(tidy, **given, intercept=intercept))
    return mark_tibble(table)


@method("tidy", object)
def _refuse(x: object, **_: object) -> NoReturn:
    raise RlikeError(f"No `tidy()` method for objects of class <{type(x).__name__}>")


@method("tidy", Estimates)
def _of_estimates(fit: Estimates, **options: Any) -> pd.DataFrame:
    return _coefficients(fit, coeftest(fit).to_numpy(), **options)


@method("tidy", Linear, Generalised)
def _of_fit(fit: Linear | Generalised, **options: Any) -> pd.DataFrame:
    summary = use_method("summary", fit)
    if not fit.has_several_responses:
        return _coefficients(fit, fit.with_aliased(summary._table), **options)
    parts = zip(
        response_titles(needs(fit, Rows, "tidy", several_responses=True)),
        summary.values(),
        strict=True,
    )
    tables = {name: _of_summary(part, **options) for name, part in parts}
    return pd.concat(tables, names=["response"]).reset_index(0).reset_index(drop=True)


@method("tidy", RobustFit)
def _of_robust_fit(fit: RobustFit, **options: Any) -> pd.DataFrame:
    return _of_estimates(fit, **options).drop(columns="p.value")


@method("tidy", CoefficientSummary)
def _of_summary(summary: CoefficientSummary, **options: Any) -> pd.DataFrame:
    fit = summary._fit
    table = _coefficients(fit, fit.with_aliased(summary._table), **options)
    return table.take(fit.solution.kept).reset_index(drop=True)


@method("tidy", AovFit)
def _of_aov(fit: AovFit, intercept: bool = False) -> pd.DataFrame:
    return _of_anova(summary_aov(needs(fit, AovFit, "tidy"), intercept))


def _coefficients(
    fit: Estimates,
    tests: Floats,
    conf_int: bool = False,
    conf_level: float = 0.95,
    exponentiate: bool = False,
    intercept: bool = False,
) -> pd.DataFrame:
    if intercept:
        raise RlikeError("unused argument (intercept): it applies to an aov fit")
    names = fit.design.column_names
    numbers: dict[str, Floats] = dict(zip(_COEFFICIENT_COLUMNS, tests.T, strict=True))
    if conf_int:
        ends = np.reshape(confint(fit, level=conf_level).to_numpy(), (-1, 2))
        ends = ends if len(ends) == len(names) else fit.with_aliased(ends)
        numbers["conf.low"], numbers["conf.high"] = ends.T
    if exponentiate:
        with quiet():
            numbers |= {k: np.exp(x) for k, x in numbers.items() if k.startswith(("est", "conf"))}
    return pd.DataFrame({"term": np.array(names, dtype=object), **numbers})


@method("tidy", CoefficientTests)
def _of_coefficient_tests(
    tests: CoefficientTests, conf_int: bool = False, conf_level: float = 0.95
) -> pd.DataFrame:
    numbers = dict(zip(_COEFFICIENT_COLUMNS, tests.to_numpy().T, strict=True))
    if conf_int:
        numbers["conf.low"], numbers["conf.high"] = tests.confint(level=conf_level).to_numpy().T
    return pd.DataFrame({"term": tests.index.tolist(), **numbers})


@method("tidy", HypothesisTable)
def _of_hypotheses(table: HypothesisTable) -> pd.DataFrame:
    """A row for each restriction, on which the joint test is repeated."""
    *model, statistic, p_value = table.to_numpy()[1]
    values, errors = table._gaps, table._errors
    columns: dict[str, object] = {
        "term": np.resize([text.partition(" =")[0] for text in table._equations], len(errors)),
        "null.value": table._constants,
        **dict(zip(_COEFFICIENT_COLUMNS, (values, errors, statistic, p_value), strict=True)),
    }
    columns |= {_ANOVA_COLUMNS[name]: x for name, x in zip(table.columns, model, strict=False)}
    return pd.DataFrame(columns)


@method("tidy", AnovaTable)
def _of_anova(table: AnovaTable) -> pd.DataFrame:
    models = re.findall(r"^Model +\d+: (.*(?:\n    .*)*)", "\n".join(table.heading), re.MULTILINE)
    terms = [" ".join(model.split()) for model in models] or list(map(str, table.index))
    names = make_names([_ANOVA_COLUMNS.get(name, name) for name in table.columns])
    frame = pd.DataFrame({"term": terms} | dict(zip(names, table.to_numpy(float).T, strict=True)))
    is_sequential = not models and ("meansq" in names or "residual.deviance" in names)
    if is_sequential and "".join(table.heading).startswith("Analysis of"):  # R has integers here.
        counts = frame.filter(["df", "df.residual"]).dropna(axis=1)
        return frame.astype(dict.fromkeys(counts, int))
    return frame


@method("tidy", TukeyComparisons)
def _of_tukey(result: TukeyComparisons) -> pd.DataFrame:
    terms, contrasts = zip(*((k, row) for k, t in result.items() for row in t.index), strict=True)
    numbers = np.vstack([pairs.to_numpy() for pairs in result.values()]).T
    labels = {"term": terms, "contrast": contrasts, "null.value": 0.0}
    return pd.DataFrame(labels | dict(zip(_TUKEY_COLUMNS, numbers, strict=True)))


@method("tidy", HTest)
@method("glance", HTest)
def _of_test(test: HTest) -> pd.DataFrame:
    found = test.findings
    estimates = list((found.estimate or {}).values())
    row: dict[str, object] = {}
    if len(estimates) == 1:
        row["estimate"] = estimates[0]
    elif estimates:
        if found.method.endswith("t-test"):
            row["estimate"] = test.estimate.iloc[0] - test.estimate.iloc[1]
        row |= {f"estimate{k}": x for k, x in enumerate(estimates, 1)}
    parameters = {} if found.parameter is None else test.parameter.to_dict()
    if found.method.strip().startswith(_WITH_INTEGER_DF):
        parameters = {name: int(df) if df == df else df for name, df in parameters.items()}
    if len(parameters) > 1:
        row |= {_PARAMETERS.get(str(name), str(name)): x for name, x in parameters.items()}
    if found.statistic:
        row["statistic"] = float(test.statistic.item())
    row["p.value"] = test.p_value
    if len(parameters) == 1:
        (row["parameter"],) = parameters.values()
    if found.conf_int:
        row["conf.low"], row["conf.high"], _ = found.conf_int
    row["method"] = found.method.strip()
    return _one_row(row | ({"alternative": test.alternative} if test.alternative else {}))


@method("tidy", PairwiseTests)
def _of_pairwise_tests(tests: PairwiseTests) -> pd.DataFrame:
    p = tests.p_value
    later, earlier = np.nonzero(p.notna().to_numpy())
    groups = {"group1": p.index[later], "group2": p.columns[earlier]}
    return pd.DataFrame(groups | {"p.value": p.to_numpy()[later, earlier]})


@method("tidy", LeveneTable)
def _of_levene_test(table: LeveneTable) -> pd.DataFrame:
    (df, f, p_value), (df_residual, *_) = table.to_numpy().tolist()
    counts = {"df": int(df), "df.residual": int(df_residual)}
    return _one_row({"statistic": f, "p.value": p_value, **counts})


@method("tidy", DurbinWatsonTest)
@method("glance", DurbinWatsonTest)
def _of_durbin_watson_test(test: DurbinWatsonTest) -> pd.DataFrame:
    numbers = {"statistic": test.dw, "p.value": test.p, "autocorrelation": test.r}
    table = pd.DataFrame({name: np.array(x) for name, x in numbers.items() if x is not None})
    return table.assign(method="Durbin-Watson Test", alternative=test.alternative)


def glance(x: Fit | HTest) -> pd.DataFrame:
    """broom's `glance`: the measures of a whole fit, or the findings of a test, in one row.

    Parameters
    ----------
    x : model or test
        The fit or the test.

    Returns
    -------
    DataFrame
        A fit has logLik, AIC, BIC, deviance, df.residual and nobs. An lm adds r.squared,
        adj.r.squared, sigma, statistic, p.value and df, and a glm null.deviance and df.null.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(glance(fit)["r.squared"].to_numpy())
    [1] 0.8267855
    """
    row: pd.DataFrame = use_method("glance", x)
    return mark_tibble(row)


def _measures(fit: Likelihood) -> dict[str, float]:
    likelihood = logLik(needs(fit, Likelihood, "glance"))
    criteria = {"logLik": float(likelihood), "AIC": AIC(likelihood), "BIC": BIC(likelihood)}
    return criteria | {"deviance": fit.deviance, "df.residual": fit.df_residual, "nobs": fit.nobs}


@method("glance", Generalised)
def _glance_glm(fit: Generalised) -> pd.DataFrame:
    return _one_row({"null.deviance": fit.null_deviance, "df.null": fit.df_null} | _measures(fit))


@method("glance", RobustFit)
def _glance_rlm(fit: RobustFit) -> pd.DataFrame:
    measures = _measures(fit)
    del measures["df.residual"]
    return _one_row({"sigma": fit.residual_scale, "converged": fit.converged} | measures)


@method("glance", AovFit)
def _glance_aov(fit: AovFit) -> pd.DataFrame:
    measures = _measures(fit)
    del measures["df.residual"]
    return _one_row(measures | {"r.squared": LinearSummary(fit).r_squared})


@method("glance", Linear)
def _glance_lm(fit: Linear) -> pd.DataFrame:
    measures, summary = _measures(fit), LinearSummary(fit)
    share, adjusted, f = summary._explained
    df = summary._df_model or math.nan
    explained = {"r.squared": share, "adj.r.squared": adjusted, "sigma": summary.sigma}
    test = {"statistic": f, "p.value": f_upper_tail(f, df, fit.df_residual), "df": float(df)}
    return _one_row(explained | test | measures)


def _one_row(row: Mapping[str, object]) -> pd.DataFrame:
    return pd.DataFrame({name: np.array([x]) for name, x in row.items()}, copy=False)
