"""A user's script, for mypy alone: .ci/run checks it, and an unused `ignore` is an error."""

from typing import TypeAlias, assert_type

import pandas as pd

from rlike import *

Series: TypeAlias = "pd.Series[float]"

fit = lm("mpg ~ wt", data("mtcars"))
logistic = glm("am ~ wt", data("mtcars"), family=binomial)

assert_type(summary(fit).r_squared, float)
assert_type(summary(logistic).null_deviance, float)
assert_type(summary(step(fit)).sigma, float)
assert_type(coef(fit), Series)
assert_type(coef(summary(fit)), pd.DataFrame)
assert_type(resid(fit), Series)
assert_type(rstandard(logistic), Series)
assert_type(predict(fit, {"wt": [3]}), Series)
assert_type(predict(fit, interval="confidence"), pd.DataFrame)
assert_type(predict(logistic, se_fit=True).residual_scale, float)
assert_type(confint(fit), pd.DataFrame)
assert_type(AIC(fit), float)
assert_type(AIC(fit, logistic), pd.DataFrame)
assert_type(fit.summary().adj_r_squared, float)

print(summary(fit).r_sqaured)  # type: ignore[attr-defined]
print(fit.solution)  # type: ignore[attr-defined]
summary(fit, dispersion=2)  # type: ignore[call-overload]
