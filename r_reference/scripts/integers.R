# R's integers overflow, and its doubles do not.
x <- 46340:46342
x * x
cumsum(c(2e9, 2e9)); sum(x * 46000L); x * 100000; x^2; 100000 * x / 2
big <- 1073741823:1073741825
cumsum(big); sum(big)
n <- length(1:50000)
n * n; n * (n - 1); n * sum(x)
.Machine$integer.max + 1L; .Machine$integer.max + 1
y <- c(2, 1, 5, 3, 4); z <- 46338:46342
nobs(lm(y ~ I(z * z))); nobs(lm(y ~ I(z^2)))
d <- data.frame(k = z, y)
d$k * d$k; transform(d, square = k * k)$square; nobs(lm(y ~ I(k * k), d))
squared <- function(v) v * v
squared(50000); squared(seq(50000, 50002, by = 2))
sapply(1:2, function(k) 50000) * sapply(1:2, function(k) 50000)

# A double that is reached by addition prints as one.
steps <- 0
for (i in 1:4) steps <- steps + 25000
steps; paste(steps); cat(n + 50000, "\n")
added <- function(a, b) a + b
added(50000, 50000); added(50000L, 50000L)
sum(50000, 50000); sum(sapply(1:2, function(k) 50000)); max(2L, 50000) * 2L
product <- 1
for (k in 1:15) product <- product * k
product
ratio <- function(a, b) a %/% b
ratio(5, 0); ratio(5L, 0L); mapply(ratio, c(5, -5), 0)

# Loops whose subscripts are surely inside their arrays, and some that are not.
set.seed(1)
walk <- numeric(6); shocks <- rnorm(6)
for (t in 2:6) walk[t] <- 0.5 * walk[t - 1] + shocks[t] + rnorm(1)
walk
for (t in 1:7) walk[t + 1] <- walk[t - 1 + 1] + shocks[t]
walk
for (t in 0:1) print(shocks[t])
cells <- matrix(0, 2, 3)
for (i in 1:2) for (j in seq_len(3)) cells[i, j] <- i / j + (i == j)
cells
before <- cells
for (i in 1:2) cells[i, 1] <- before[3 - i, 3]
before; cells
last <- 1; seen <- 0
while (last < 4) { seen <- seen + shocks[last]; last <- last + 1 }
seen
