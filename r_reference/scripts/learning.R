# Classifiers and components, as a course in statistical learning uses them.
library(MASS)
library(class)

set.seed(1)
train <- sample(150, 100)
held.out <- iris[-train, ]
lda.fit <- lda(Species ~ Sepal.Length + Sepal.Width, data = iris, subset = train)
lda.fit
plot(lda.fit)
lda.pred <- predict(lda.fit, held.out)
names(lda.pred)
table(lda.pred$class, held.out$Species)
sum(lda.pred$posterior[, 1] >= 0.5)
lda.pred$posterior[1:3, 2]
lda.pred$class[1:5]
plot(lda(am ~ wt, data = mtcars))
plot(lda(gear + am ~ wt + hp + qsec, data = mtcars))

qda.class <- predict(qda(Species ~ ., data = iris, subset = train), held.out)$class
mean(qda.class == held.out$Species)
table(lda(iris[, 1:4], iris$Species, CV = TRUE)$class)

X <- scale(iris[, 1:2])
for (k in c(1, 4)) {
  knn.pred <- knn(X[train, ], X[-train, ], iris$Species[train], k = k)
  print(table(knn.pred, held.out$Species))
}

pr.out <- prcomp(mtcars[, 1:5], scale. = TRUE)
summary(pr.out)
pr.out$rotation[, 1:2]
head(pr.out$x, 3)
pr.out$sdev^2 / sum(pr.out$sdev^2)
coef(lm(mtcars$qsec ~ pr.out$x[, 1:2]))
screeplot(pr.out, type = "lines")
plot(pr.out)
biplot(pr.out, scale = 0)
prcomp(trees, scale = TRUE, rank = 1)
