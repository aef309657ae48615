"""Likelihood-ratio tests between nested models."""

from collections.abc import Callable
from itertools import pairwise

from rlike.errors import warn
from rlike.lmtest.compared_models import compared_models, heading
from rlike.models.fit import Fit
from rlike.models.protocols import Likelihood
from rlike.numerics.distributions import chi_squared_upper_tail
from rlike.stats.anova_cells import blank_if_missing
from rlike.stats.anova_table import AnovaTable
from rlike.stats.htest import warn_of_r


def lrtest(
    object: Fit | str,
    *others: object,
    name: Callable[..., object] | None = None,
    data: object = None,
) -> AnovaTable:
    """lmtest's `lrtest`: test each model against the one before it, by their likelihoods.

    The statistic is twice the difference of the log-likelihoods. The models must be nested, so
    two with as many parameters get no p-value.

    Parameters
    ----------
    object, *others, name, data
        As in `waldtest`.

    Returns
    -------
    AnovaTable
        A DataFrame with `#Df`, `LogLik`, `Df`, `Chisq` and `Pr(>Chisq)`.

    Examples
    --------
    >>> lrtest(lm("mpg ~ wt", data=data("mtcars")), ". ~ . + hp + qsec")
    Likelihood ratio test
    Model 1: mpg ~ wt
    Model 2: mpg ~ wt + hp + qsec
      #Df  LogLik Df  Chisq Pr(>Chisq)
    1   3 -80.015
    2   5 -73.571  2 12.887   0.001591 **
    ...
    """
    fits = compared_models(object, others, data, Likelihood, "lrtest")
    if len({fit.frame.terms.variable_labels[0] for fit in fits}) > 1:
        warn("the models have different responses, so their likelihoods may not be comparable")
    if not others and fits[0].frame.terms.offsets:
        warn_of_r("another second model", "drops the offset along with the terms")
    values, sizes, _ = zip(*(fit.log_likelihood() for fit in fits), strict=True)
    steps = [after - before for before, after in pairwise(sizes)]
    statistics = [2 * abs(after - before) for before, after in pairwise(values)]
    columns = {
        "#Df": sizes,
        "LogLik": [*map(blank_if_missing, values)],
        "Df": [None, *steps],
        "Chisq": [None, *map(blank_if_missing, statistics)],
        "Pr(>Chisq)": [None, *map(_p_value, statistics, steps)],
    }
    return AnovaTable.of(heading("Likelihood ratio test", fits, name), None, columns)


def _p_value(statistic: float, step: int) -> float | None:
    if step:
        return blank_if_missing(chi_squared_upper_tail(statistic, abs(step)))
    if statistic > 0:
        warn_of_r("p-value < 2.2e-16", "tests models of equal size, which cannot be nested")
    return 1.0 if statistic == 0 else None
