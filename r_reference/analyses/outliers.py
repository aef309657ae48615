# Outliers in the savings data, and a transformation for the cherry trees.
import numpy as np
import pandas as pd
from scipy import stats

from rlike import *

savings = data("LifeCycleSavings")
fit = lm("sr ~ pop15 + pop75 + dpi + ddpi", data=savings)
rprint(summary(fit))
par(mfrow=[2, 2])
plot(fit)
par(mfrow=[1, 1])

# Leverage
n = len(savings)
p = len(coef(fit))
h = hatvalues(fit)
rprint(h.sum())
rprint(h[h > 2 * p / n])
plot(h, type="h", ylab="Leverage")
abline(h=2 * p / n, lty=2)

# Outliers
jack = rstudent(fit)
rprint(jack[[abs(jack).idxmax()]])
rprint(stats.t.ppf(0.05 / (2 * n), n - p - 1))
rprint(outlierTest(fit))
qqnorm(jack)
qqline(jack)

# Influence
cook = cooks.distance(fit)
rprint(cook.sort_values(ascending=False).head(3))
rprint(pd.Series(np.arange(1, n + 1), cook.index)[cook > 4 / n])
rprint(round(dfbetas(fit).loc[["Japan", "Libya"]], 3))
rprint(summary(influence_measures(fit)))
figure = plot(h, jack, xlab="Leverage", ylab="Studentized residual")
for country in h.index[cook > 4 / n]:
    figure.axes[0].text(h[country], jack[country], country, ha="right")
without = update(fit, subset="cook < max(cook)")
rprint(pd.DataFrame({"all": coef(fit), "without": coef(without)}))
avPlots(fit)

# The assumptions
e = residuals(fit)
rprint(shapiro_test(e))
rprint(bptest(fit))
rprint(ncvTest(fit))
rprint(dwtest(fit))
rprint(vif(fit))
rprint(coeftest(fit, vcov=vcovHC(fit, type="HC3")))

# Volume is not linear in girth and height
trees = data("trees")
raw = lm("Volume ~ Girth + Height", data=trees)
rprint([resid(raw).min(), resid(raw).max()])
plot(fitted(raw), resid(raw))
abline(h=0)
lines(lowess(fitted(raw), resid(raw)), col="red")
rprint(resettest(raw))

bc = boxcox(raw, lambda_=np.linspace(-0.5, 1, 31))
lambda_ = bc.x[bc.y.argmax()]
rprint(lambda_)
inside = bc.x[bc.y > bc.y.max() - stats.chi2.ppf(0.95, 1) / 2]
rprint([inside.min(), inside.max()])

root = lm("Volume^(1/3) ~ Girth + Height", data=trees)
logs = lm("log(Volume) ~ log(Girth) + log(Height)", data=trees)
rprint(summary(root))
rprint(summary(logs))
rprint(linearHypothesis(logs, ["log(Girth) = 2", "log(Height) = 1"]))
plot(logs, which=1)
rprint(np.exp(predict(logs, {"Girth": 15, "Height": 80}, interval="prediction")))
