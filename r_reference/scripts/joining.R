d <- data.frame(x = c(2.5, -1, 0.5, 7), n = 1:4, g = factor(c("lo", "hi", "hi", "lo")))
fit <- lm(mpg ~ wt, mtcars)
m <- matrix(1:4, 2, dimnames = list(c("a", "b"), c("u", "v")))

# merge: the order of rows with one key, row names as keys, and names that clash.
merge(mtcars[c("mpg", "cyl")], data.frame(cyl = c(8, 4, 6), v = 1:3))$mpg
merge(mtcars[c(1, 2, 9)], aggregate(wt ~ cyl + am, mtcars, mean))$mpg
merge(data.frame(k = c(1, 1, 2), a = 1:3), data.frame(k = c(1, 1, 2), b = 4:6))
set.seed(1)
left <- data.frame(k = sample(6, 45, TRUE), i = 1:45)
right <- data.frame(k = sample(2:8, 12, TRUE), j = 1:12)
both <- merge(left, right, all = TRUE, sort = FALSE)
paste(both$i, both$j)
merge(left, right, all.x = TRUE)$i
merge(mtcars[1:3, 1:2], mtcars[2:4, 3:4], by = 0)
merge(mtcars[1:3, 1:2], data.frame(k = "Datsun 710", v = 1), by.x = "row.names", by.y = "k")
merge(d[1:2], data.frame(k = 4:3, n = 1:2), by.x = "n", by.y = "k")

# data.frame and as.data.frame: what the columns and rows are called.
data.frame(b = coef(fit), row.names = NULL)
as.data.frame(coef(fit))
as.data.frame(d$x)
as.data.frame(as.list(coef(fit)))
as.data.frame(list(1:2, 1.5, "a", NA_real_))
as.data.frame(array(1:8, c(2, 2, 2), list(NULL, c("p", "q"), NULL)))
str(as.data.frame(table(g = d$g), responseName = "n", stringsAsFactors = FALSE))
expand.grid(a = 1:2, KEEP.OUT.ATTRS = FALSE)

# Beside a frame, cbind and rbind take options, and name by other rules.
f <- d[1:2, 1:2]
cbind(f, matrix(1:4, 2))
cbind(k = 1, f)
cbind(f, k = "a", stringsAsFactors = TRUE)$k
cbind(f, b = coef(fit), row.names = NULL)
rbind(k = f, f)
rbind(f, k = c(1, 2))
rbind(d[3:4, 1:2], f, f)
rbind(d[3:4, 1:2], f, make.row.names = FALSE, stringsAsFactors = FALSE)
rbind(d[1:2, 2:3], list(1, "new"))
rbind(data.frame(a = ordered(1:2)), data.frame(a = ordered(3)))$a
none <- data.frame(a = numeric(), b = numeric())
rbind(none, c(1.5, -2))
rbind(none, list(p = 1, q = "u"))
rbind(none, m)

# Groups.
split(d, ~ g)
interaction(d[2:3], drop = TRUE)
tapply(d$x, list(d$g, d$n > 2), range)
means <- by(d$x, list(g = d$g), mean)
means
round(means)
c(means)
means[1]
table(d$g, deparse.level = 0)

# Lists as vectors.
as.character(list(1, "a", 1:2, c(0.5, NA)))
as.integer(d[1, 1:2])
sort(NULL)
nchar(c(TRUE, NA))

# New rows and columns bring their names.
z <- d[1:2, 1:2]
z[3, ] <- mtcars[1, 1:2]
z[, 3] <- data.frame(q = 1:3)
z
merge(f, f, by = NULL)
levels(merge(d, data.frame(g = factor(c("lo", "other"))))$g)
apply(m, 1, function(row) NULL)

# The level that stands for NA.
factor(c("u", NA), exclude = NULL)
data.frame(f = factor(c("u", NA), exclude = NULL))
