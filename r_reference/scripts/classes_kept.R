x <- c(2.5, -1, 0.5, 2.5, 7, 3)
g <- factor(c("lo", "hi", "hi", "lo", "mid", "lo"))
fit <- lm(dist ~ speed, cars)

# A log-likelihood and a summary keep their class.
pchisq(2 * (logLik(fit) - logLik(lm(dist ~ 1, cars))), 1, lower.tail = FALSE)
exp(logLik(fit))
summary(x) / 7

# The result of tapply is an array.
means <- tapply(x, g, mean)
rownames(means)
nrow(means)
class(means)
str(means)
means * table(g)

# What becomes of a table's class and titles.
counts <- table(g)
diff(counts)
ifelse(counts > 1, "a", "b")
both <- table(cyl = mtcars$cyl, am = mtcars$am)
crossprod(both)
both %*% 1:2
summary(xtabs(~ cyl + am, mtcars, subset = mpg > 15))
head(array(1:8, c(2, 2, 2)), 1)
tapply(x, g:g, sum)

# Residuals are named even where their names only count.
head(rowSums(data.frame(r = resid(fit), k = 1)), 2)

# A row of a frame is a list, and do.call passes on its names.
d <- data.frame(x = x, n = 1:6)
which.min(d[1, ])
sprintf("%.2f", d[1, ])
do.call(paste, c(d, sep = "-"))
do.call(pmax, d)

for (word in c("u", NA)) print(paste(word))
r <- cor(mtcars)
identical(r, t(r))
str(c(1.5, 123456.789, 1e10))
sprintf("%x", -1L)
formatC("a", digits = 5)
