"""What the package maketables asks of a fit, which models hand on as their plug-in attributes."""

import math

import pandas as pd

from rlike.dispatch import method
from rlike.models.fit import offers
from rlike.models.glm_protocol import Generalised
from rlike.models.protocols import Estimates, Likelihood
from rlike.stats.likelihood import AIC, BIC, logLik

#: maketables' name for each of stargazer's statistics that mean the same.
_CODES = {"r2": "rsq", "adj_r2": "adj.rsq", "rmse": "ser", "fvalue": "f"}


@method("maketables_coef_table", Estimates)
def _coefficients(fit: Estimates) -> pd.DataFrame:
    from rlike.side_by_side.columns import column_of

    column = column_of(fit)
    names = ["Intercept" if name == "(Intercept)" else name for name in column.names]
    return pd.DataFrame(column.table, names, ["b", "se", "t", "p"]).iloc[fit.solution.kept]


@method("maketables_stat", Estimates)
def _statistic(fit: Estimates, key: str) -> float | None:
    from rlike.side_by_side.columns import column_of

    statistics = column_of(fit).statistics
    known: dict[str, float] = {"N": fit.nobs, "df_resid": fit.df_residual}
    known |= {name: statistics[code].value for name, code in _CODES.items() if code in statistics}
    if "f" in statistics:
        known["f_pvalue"] = statistics["f"].p
    if offers(fit, Likelihood):
        known |= {"ll": float(logLik(fit)), "aic": AIC(fit), "bic": BIC(fit)}
        known["deviance"] = fit.deviance
    if offers(fit, Generalised):
        known["null_deviance"] = fit.null_deviance
    value = known.get(key, math.nan)
    return None if math.isnan(value) else value
