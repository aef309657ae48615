# What real scripts were seen to need, beyond the models themselves.
d <- mtcars
d$g <- factor(d$cyl)
fit <- lm(mpg ~ wt + g, d)
logit_fit <- glm(am ~ wt, binomial, d)
s <- summary(fit)

# Formulas that read results
aggregate(abs(resid(fit)) ~ d$g, FUN = mean)
coef(lm(s$residuals^2 ~ d$wt))
coef(lm(resid(logit_fit, type = "pearson") ~ predict(logit_fit, type = "response")))
coef(lm(residuals(logit_fit, "response") ~ hp, d))

# Formulas taken apart
fit$terms[[2]]
terms(fit)[[3]]
f <- log(y) ~ a + b * c - d
f[[2]][[2]]
f[3]
f[-2]
as.character(f[[3]])
as.character(f[2])
length(f)
response <- function(model) as.character(formula(model)[[2]])
mean(d[[response(fit)]])
sides <- function(x) length(x)
sides(~a)

# Arguments that R ignores
coef(summary(logit_fit, maxsum = 10))
predict(logit_fit, data.frame(wt = 3), level = 0.9, interval = "confidence")
head(predict(fit, data = d[1:2, ]), 3)
cor.test(d$wt, d$mpg, conf.int = TRUE)$estimate
plot(d$wt, d$mpg, color = "red", panel.first = grid(), ylab = expression({R^2}[a]))
abline(h = 20, pch = 2, type = "l")
hist(d$mpg, cex = 0.7)
plot(~ mpg + wt + hp, d)
stripchart(mpg ~ g, d, method = "stack", offset = 1)

# Tibbles
library(broom)
library(MASS)
table_of_fit <- tidy(fit, conf.int = TRUE)
table_of_fit
table_of_fit[2, 5]
table_of_fit[-1, ]$p.value
subset(table_of_fit, p.value < 0.001, c(term, estimate))
as.data.frame(table_of_fit[2:3, 1:2])
table_of_fit$sign <- table_of_fit$estimate > 0
table_of_fit[, c(1, 8)]
rbind(glance(fit), glance(lm(mpg ~ 1 + hp, d)))
lapply(list(a = logit_fit), glance)
augment(fit)
tidy(anova(fit))
tidy(aov(mpg ~ g, d))
tidy(t.test(mpg ~ am, d))
tidy(cor.test(d$wt, d$mpg))
tidy(TukeyHSD(aov(mpg ~ g, d)))
tidy(anova(lm(mpg ~ wt, d), fit))

# Looking at values
stem(d$mpg)
stem(resid(fit), scale = 2)
stem(faithful$eruptions, width = 20)
summary(c(2.461e-10, 2.47e-7, 2.4e-6, 0.03, NA))
attributes(fit)
attributes(d$g)
attributes(cars)$row.names[1:3]
attributes(scale(matrix(c(1, 2, 4, 8), 2)))
typeof(d$g)
typeof(5)
mode(fit)
is.integer(1:2)
ls(cars)
boxplot.stats(c(d$hp, NA))
boxplot.stats(resid(fit))$out
rle(c(1, 1, 2.5, NA, NA))
rle(sign(resid(fit))[1:4])
norm(vcov(fit), "F")
isSymmetric(vcov(fit))
pretty(d$hp)
extendrange(d$hp, f = 0.1)

# Tables
ftable(Titanic, row.vars = 1:2)
ftable(Survived ~ Sex + Class, Titanic)
ftable(vs ~ cyl + am, data = d)
ftable(prop.table(table(a = d$cyl, b = d$am)))
ftable(d$cyl, d$am)
aperm(table(d$am, d$vs, dnn = c("am", "vs")), c("vs", "am"))
measures <- sapply(list(a = fit, b = logit_fit), function(m) list(n = nobs(m), aic = AIC(m)))
as.data.frame(t(measures))

# Making values
g <- d$g
contrasts(g) <- contr.sum
contrasts(g)
within(head(cars, 2), rm(dist))
splines::bs(1:4, df = 4)
splines::ns(1:4, df = 2)
data.frame(x = I(1:2))
days <- as.Date(c("3/2/2021", "28/2/2021"), format = "%d/%m/%Y")
days
as.numeric(days[2] - days[1])
format(days, "%b %Y")
scan(text = "1 2.5\n NA 4")
scan(text = "a,'b c',,d", what = "", sep = ",")
read.table(textConnection("a b\n1 2"), header = TRUE)
basename("a/b.csv")
file.exists("no such file")
heat.colors(8)
colorRampPalette(c("red", "blue"))(4)
col2rgb(c("red", "steelblue"))
rgb(t(col2rgb(c("red", "steelblue"))), alpha = 128, maxColorValue = 255)

# The sampler of R before 3.6
set.seed(1, sample.kind = "Rounding")
sample(10)
sample(1000, 4, replace = TRUE)
sum(sample(1000, 500) * (1:500))
sample(300, 4, replace = TRUE, prob = 1:300)
RNGversion("4.0.0")
set.seed(1)
sample(10)

# Fields, labels and designs
shapiro.test(d$mpg)$p
fit$r.squared
logit_fit$family$linkinv(0)
glm(am ~ ., binomial, d[c("am", "wt")])$formula
summary(aov(mpg ~ g, d))[1]
coef(lm(studres(fit) ~ qnorm(ppoints(32))))
plot(d$wt, d$mpg, lwd = "2", main = bquote(R^2 == .(round(summary(fit)$r.squared, 2))))
text(3, 20, substitute(n == size, list(size = nrow(d))))
matpoints(d$wt, cbind(d$mpg, d$qsec))
car::influencePlot(fit, id.method = "identify")
replications(~ . - yield, npk)
replications(~ N * P, npk[-1, ])
dummy.coef(lm(breaks ~ wool * tension, warpbreaks))
dummy.coef(lm(mpg ~ wt * g, d, contrasts = list(g = "contr.sum")))
dummy.coef(fit)$g
plot(d$wt, d$mpg, abline(lm(mpg ~ wt, d)), data = d)
scatter.smooth(x = d$wt, y = d$mpg, main = "Weight")
text(3, 20, "r", cex = 0.8 / strwidth("r"))
t.test(d$mpg, mu = 20, data = d)$p.value
coef(step(fit, data = d, trace = 0))
best <- boxcox(fit, lamda = 1:2, main = "Powers")
best$x[which.max(best$y)]
formulas <- c(mpg ~ wt)
length(formulas)
c(formulas, mpg ~ hp)[2]
deparse(f)
deparse(formula(fit)[[2]])
deparse(formula(lm(mpg ~ cyl * disp * hp + drat * wt * qsec + vs * am + gear * carb + I(wt^2), d)))
sink("kept.txt")
print(1:3)
sink()
scan("kept.txt", "", quiet = TRUE)
summary(d$mpg, na.rm = TRUE)
summary(aov(mpg ~ g, d), digits = 3)
drop1(fit, data = d)
plot(d$wt, d$mpg, add = TRUE)
plot(d$g, names = c("few", "some", "many"))
character <- "a variable"
scan(text = "a b", what = "character")
options(digits = 5)
faraway::sumary(logit_fit)
faraway::sumary(lm(Fertility ~ Education + Catholic, swiss))
kappa(model.matrix(fit))
kappa(fit)
kappa(cor(d[1:7]))
kappa(cor(d[1:7]), exact = TRUE)
kappa(fit, exact = TRUE)
kappa(longley)
toeplitz(0.5^(0:2))
dnbinom(0:3, size = 1.5, mu = 2)
dnbinom(c(0, 40), 3, 0.2, log = TRUE)
pnbinom(c(0, 5), 2, mu = 3, lower.tail = FALSE)
car::logit(c(a = 0.2, b = 0.9))
car::logit(c(0, 40, 100))
boot::inv.logit(0.3)
options(digits = 7)
data.frame(tidy(fit)[1:2])
class(glance(fit))
str(tidy(fit))
tidy(fit)[2, "estimate"]
transform(tidy(fit)[1:2], twice = 2 * estimate)
do.call(rbind, lapply(split(d, d$g), function(rows) glance(lm(mpg ~ wt, rows))[1:3]))
tidy(var.test(mpg ~ am, d))
weight <- d$wt
head(augment(lm(sqrt(weight) ~ weight)), 2)
