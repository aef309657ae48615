# Fuel economy: interactions, polynomials, model comparison, intervals and prediction.
data(mtcars)
mtcars$am <- factor(mtcars$am, levels = c(0, 1), labels = c("automatic", "manual"))
mtcars$cyl <- factor(mtcars$cyl)

# A first look
dim(mtcars)
head(mtcars)
colMeans(mtcars[, c("wt", "hp", "qsec")])
table(mtcars$cyl)
tapply(mtcars$mpg, mtcars$am, mean)
round(cor(mtcars[, c("mpg", "wt", "hp", "disp")]), 2)
pairs(~ mpg + wt + hp + disp, data = mtcars)

# The additive model
additive <- lm(mpg ~ wt + hp + am, data = mtcars)
summary(additive)
confint(additive)
confint(additive, "wt", level = 0.9)

# Does the slope of weight depend on the transmission?
slopes <- update(additive, . ~ . + wt:am)
summary(slopes)
anova(additive, slopes)
b <- coef(slopes)
cat("Slope for manual cars:", b["wt"] + b["wt:ammanual"], "\n")

# Is the effect of horsepower curved?
linear <- lm(mpg ~ wt + hp, data = mtcars)
quadratic <- lm(mpg ~ wt + poly(hp, 2), data = mtcars)
cubic <- lm(mpg ~ wt + poly(hp, 3), data = mtcars)
anova(linear, quadratic, cubic)
round(coef(summary(quadratic)), 4)
coef(lm(mpg ~ wt + hp + I(hp^2), data = mtcars))

# Choosing among the models
AIC(additive, slopes, quadratic)
BIC(additive, slopes, quadratic)
sapply(list(additive, slopes, quadratic), function(m) summary(m)$adj.r.squared)
full <- lm(mpg ~ wt * am + poly(hp, 2) + cyl + qsec, data = mtcars)
drop1(full, test = "F")
best <- step(full)
formula(best)
anova(best)

# The t test and interval for weight, by hand
estimate <- summary(slopes)$coefficients["wt", 1]
se <- summary(slopes)$coefficients["wt", 2]
2 * pt(-abs(estimate / se), df.residual(slopes))
estimate + c(-1, 1) * qt(0.975, df.residual(slopes)) * se

# Prediction
new <- expand.grid(wt = c(2.5, 3.5), hp = 150, am = c("automatic", "manual"))
predict(slopes, new, interval = "confidence")
cbind(new, predict(slopes, new, interval = "prediction"))
predict(slopes, new, se.fit = TRUE)$se.fit

grid <- data.frame(wt = mean(mtcars$wt), hp = seq(50, 340, length.out = 100))
band <- predict(quadratic, grid, interval = "confidence")
plot(mpg ~ hp, data = mtcars, pch = 19, col = am)
lines(grid$hp, band[, "fit"], lwd = 2)
matlines(grid$hp, band[, c("lwr", "upr")], lty = 2, col = "grey40")
legend("topright", levels(mtcars$am), pch = 19, col = 1:2)
