# Outliers in the savings data, and a transformation for the cherry trees.
library(car)
library(lmtest)
library(MASS)

savings <- LifeCycleSavings
fit <- lm(sr ~ pop15 + pop75 + dpi + ddpi, data = savings)
summary(fit)
par(mfrow = c(2, 2))
plot(fit)
par(mfrow = c(1, 1))

# Leverage
n <- nrow(savings)
p <- length(coef(fit))
h <- hatvalues(fit)
sum(h)
h[h > 2 * p / n]
plot(h, type = "h", ylab = "Leverage")
abline(h = 2 * p / n, lty = 2)

# Outliers
jack <- rstudent(fit)
jack[which.max(abs(jack))]
qt(0.05 / (2 * n), n - p - 1)
outlierTest(fit)
qqnorm(jack)
qqline(jack)

# Influence
cook <- cooks.distance(fit)
head(sort(cook, decreasing = TRUE), 3)
which(cook > 4 / n)
round(dfbetas(fit)[c("Japan", "Libya"), ], 3)
summary(influence.measures(fit))
plot(h, jack, xlab = "Leverage", ylab = "Studentized residual")
text(h[cook > 4 / n], jack[cook > 4 / n], names(h)[cook > 4 / n], pos = 2)
without <- update(fit, subset = cook < max(cook))
cbind(all = coef(fit), without = coef(without))
avPlots(fit)

# The assumptions
e <- residuals(fit)
shapiro.test(e)
bptest(fit)
ncvTest(fit)
dwtest(fit)
vif(fit)
coeftest(fit, vcov = sandwich::vcovHC(fit, type = "HC3"))

# Volume is not linear in girth and height
raw <- lm(Volume ~ Girth + Height, data = trees)
range(resid(raw))
plot(fitted(raw), resid(raw))
abline(h = 0)
lines(lowess(fitted(raw), resid(raw)), col = "red")
resettest(raw)

bc <- boxcox(raw, lambda = seq(-0.5, 1, by = 0.05))
lambda <- bc$x[which.max(bc$y)]
lambda
range(bc$x[bc$y > max(bc$y) - qchisq(0.95, 1) / 2])

root <- lm(Volume^(1/3) ~ Girth + Height, data = trees)
logs <- lm(log(Volume) ~ log(Girth) + log(Height), data = trees)
summary(root)
summary(logs)
linearHypothesis(logs, c("log(Girth) = 2", "log(Height) = 1"))
plot(logs, which = 1)
exp(predict(logs, data.frame(Girth = 15, Height = 80), interval = "prediction"))
