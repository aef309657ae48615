# Choosing a model for prediction, with pls, MASS, leaps, car and caret.
library(pls)
library(MASS)
library(leaps)
library(car)
suppressMessages(library(caret))

set.seed(1)
train <- sample(32, 24)
x <- model.matrix(mpg ~ ., mtcars)[, -1]
y <- mtcars$mpg
pcr.fit <- pcr(mpg ~ ., data = mtcars, subset = train, scale = TRUE, validation = "CV")
summary(pcr.fit)
validationplot(pcr.fit, val.type = "MSEP")
pcr.pred <- predict(pcr.fit, x[-train, ], ncomp = 3)
mean((pcr.pred - y[-train])^2)
pls.fit <- plsr(y ~ x, scale = TRUE, ncomp = 2)
mean((mtcars[, "mpg"] - predict(pls.fit, x, ncomp = 2))^2)
which.min(MSEP(pcr.fit)$val[1, 1, ])

ridge <- lm.ridge(mpg ~ ., data = mtcars, lambda = seq(0, 20, 0.5))
plot(ridge)
select(ridge)
coef(ridge)[which.min(ridge$GCV), ]
ridge$lambda[which.min(ridge$GCV)]

best <- regsubsets(mpg ~ wt + hp + qsec + drat, data = mtcars, nbest = 2)
subsets(best, statistic = "cp", legend = FALSE)
abline(1, 1)
subsets(best, legend = "topright")
fit <- lm(mpg ~ wt + poly(hp, 2) + factor(am), data = mtcars)
marginalModelPlots(fit)
round(inverseResponsePlot(fit), 3)

five <- trainControl(method = "cv", number = 5)
f <- mpg ~ wt + hp
model <- train(f, data = mtcars, trControl = five, method = "lm")
print(model)
model$results$RMSE
summary(model)$r.squared
mtcars$gearbox <- factor(mtcars$am, labels = c("automatic", "manual"))
logistic <- train(gearbox ~ mpg, data = mtcars, method = "glm", family = "binomial", trControl = five)
head(predict(logistic, mtcars, type = "prob"), 3)
agreement <- confusionMatrix(predict(logistic, mtcars), mtcars$gearbox, positive = "manual")
agreement
agreement$overall["Accuracy"]
