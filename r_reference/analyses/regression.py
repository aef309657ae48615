# Fuel economy: interactions, polynomials, model comparison, intervals and prediction.
import numpy as np
import pandas as pd
from scipy import stats

from rlike import *

mtcars = data("mtcars")
mtcars["am"] = pd.Categorical(mtcars.am, [0, 1]).rename_categories(["automatic", "manual"])
mtcars["cyl"] = pd.Categorical(mtcars.cyl)

# A first look
rprint(mtcars.shape)
rprint(mtcars.head(6))
rprint(mtcars[["wt", "hp", "qsec"]].mean())
print()
rprint(mtcars.cyl.value_counts(sort=False))
rprint(mtcars.mpg.groupby(mtcars.am, observed=False).mean())
rprint(round(cor(mtcars[["mpg", "wt", "hp", "disp"]]), 2))
pairs("~ mpg + wt + hp + disp", data=mtcars)

# The additive model
additive = lm("mpg ~ wt + hp + am", data=mtcars)
rprint(summary(additive))
rprint(confint(additive))
rprint(confint(additive, "wt", level=0.9))

# Does the slope of weight depend on the transmission?
slopes = update(additive, ". ~ . + wt:am")
rprint(summary(slopes))
rprint(anova(additive, slopes))
b = coef(slopes)
print("Slope for manual cars:", f"{b['wt'] + b['wt:ammanual']:.7g}", "")

# Is the effect of horsepower curved?
linear = lm("mpg ~ wt + hp", data=mtcars)
quadratic = lm("mpg ~ wt + poly(hp, 2)", data=mtcars)
cubic = lm("mpg ~ wt + poly(hp, 3)", data=mtcars)
rprint(anova(linear, quadratic, cubic))
rprint(round(coef(summary(quadratic)), 4))
rprint(coef(lm("mpg ~ wt + hp + I(hp^2)", data=mtcars)))

# Choosing among the models
rprint(AIC(additive, slopes, quadratic))
rprint(BIC(additive, slopes, quadratic))
rprint([summary(m).adj_r_squared for m in [additive, slopes, quadratic]])
full = lm("mpg ~ wt * am + poly(hp, 2) + cyl + qsec", data=mtcars)
rprint(drop1(full, test="F"))
best = step(full)
print(formula(best))
rprint(anova(best))

# The t test and interval for weight, by hand
estimate = summary(slopes).coefficients.loc["wt", "Estimate"]
se = summary(slopes).coefficients.loc["wt", "Std. Error"]
rprint(2 * stats.t.cdf(-abs(estimate / se), df_residual(slopes)))
rprint(estimate + np.array([-1, 1]) * stats.t.ppf(0.975, df_residual(slopes)) * se)

# Prediction
new = pd.DataFrame(
    [(wt, 150, am) for am in ["automatic", "manual"] for wt in [2.5, 3.5]],
    columns=["wt", "hp", "am"],
    index=range(1, 5),
)
rprint(predict(slopes, new, interval="confidence"))
rprint(new.join(predict(slopes, new, interval="prediction")))
rprint(predict(slopes, new, se_fit=True).se_fit)

grid = pd.DataFrame({"wt": mtcars.wt.mean(), "hp": np.linspace(50, 340, 100)})
band = predict(quadratic, grid, interval="confidence")
plot("mpg ~ hp", data=mtcars, pch=19, col=mtcars.am)
lines(grid.hp, band["fit"], lwd=2)
for limit in ["lwr", "upr"]:
    lines(grid.hp, band[limit], lty=2, col="grey40")
legend("topright", mtcars.am.cat.categories, pch=19, col=[1, 2])
