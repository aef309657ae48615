# How well do least-squares intervals cover, and what does the bootstrap add?
set.seed(2024)
n <- 30
beta <- c(1, 2)
x <- runif(n, 0, 10)
y <- beta[1] + beta[2] * x + rnorm(n, sd = 3)
fit <- lm(y ~ x)
summary(fit)

# The sampling distribution of the estimates
reps <- 200
estimates <- matrix(NA, reps, 2, dimnames = list(NULL, c("intercept", "slope")))
covered <- logical(reps)
for (i in 1:reps) {
  ysim <- beta[1] + beta[2] * x + rnorm(n, sd = 3)
  m <- lm(ysim ~ x)
  estimates[i, ] <- coef(m)
  ci <- confint(m)[2, ]
  covered[i] <- ci[1] < beta[2] & beta[2] < ci[2]
}
colMeans(estimates)
apply(estimates, 2, sd)
X <- model.matrix(fit)
sqrt(diag(9 * solve(t(X) %*% X)))
mean(covered)
table(covered)
hist(estimates[, "slope"], freq = FALSE, main = "Slopes", xlab = "Estimate")
curve(dnorm(x, 2, sd(estimates[, "slope"])), add = TRUE)

# Coverage when the errors are not what the model assumes
coverage <- function(errors) {
  mean(replicate(reps, {
    ysim <- beta[1] + beta[2] * x + errors()
    ci <- confint(lm(ysim ~ x), "x")
    ci[1] < beta[2] && beta[2] < ci[2]
  }))
}
c(skewed = coverage(function() rexp(n) - 1),
  heavy = coverage(function() rnorm(n) / sqrt(rexp(n))),
  unequal = coverage(function() rnorm(n, sd = x^2 / 10)))

# Power
for (slope in c(0, 0.25, 0.5)) {
  p <- replicate(100, summary(lm(slope * x + rnorm(n, sd = 3) ~ x))$coefficients[2, 4])
  cat(sprintf("slope %.2f: power %.2f\n", slope, mean(p < 0.05)))
}

# Resampling the cases
d <- data.frame(x, y)
slopes <- replicate(reps, {
  rows <- sample(nrow(d), replace = TRUE)
  coef(lm(y ~ x, data = d[rows, ]))[2]
})
sd(slopes)
quantile(slopes, c(0.025, 0.975))

# Resampling the residuals
draws <- t(replicate(reps, {
  ystar <- fitted(fit) + sample(resid(fit), replace = TRUE)
  coef(lm(ystar ~ x))
}))
apply(draws, 2, quantile, c(0.025, 0.975))
confint(fit)

# A permutation test, and car's bootstrap
observed <- summary(fit)$fstatistic[1]
shuffled <- replicate(reps, summary(lm(sample(y) ~ x))$fstatistic[1])
cat("Permutation p-value:", (1 + sum(shuffled >= observed)) / (1 + reps), "\n")
model <- lm(y ~ x, data = d)
boot <- car::Boot(model, R = reps)
summary(boot)
confint(boot, type = "perc")
