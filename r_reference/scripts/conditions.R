# Errors.
root <- function(x) {
  if (x < 0) stop("cannot take ", x, call. = FALSE)
  sqrt(x)
}
tryCatch(root(4), error = function(e) NA)
tryCatch(root(-1), error = function(e) conditionMessage(e))
e <- c(0.5, 1.5)
got <- tryCatch(root(-2), error = function(e) { cat("failed:", e$message, "\n"); return(NULL) })
got; e
sapply(c(1, -1, 9), function(v) tryCatch(root(v), error = function(e) NA))
1 + tryCatch(root(-3), error = function(e) 10)
problem <- tryCatch(root(-4), error = function(e) e)
class(problem); inherits(problem, "error"); conditionMessage(problem)
tryCatch(tryCatch(root(-5), error = function(e) stop("again: ", conditionMessage(e))),
         error = function(e) conditionMessage(e))

tryCatch(1 + "a", error = function(e) cat("not a number\n"), finally = cat("so\n"))

# A handler has its own variables.
failures <- 0; note <- "outer"
results <- numeric(4)
for (i in 1:4) {
  results[i] <- tryCatch({
    centred <- i - 2.5
    root(centred)
  }, error = function(e) {
    note <- "inner"
    failures <<- failures + 1
    NA
  })
}
results; failures; note; centred
for (i in 1:3) tryCatch({ if (i == 2) next; cat("pass", i, "\n") }, finally = cat("done\n"))
tryCatch(3, finally = cat("first\n"))
tryCatch({ x <- 1; stop("no"); x <- 2 }, error = function(e) cat("x is", x, "\n"), finally = cat("end\n"))

# try
r <- try(root(-1), silent = TRUE)
class(r); inherits(r, "try-error")
r <- try(t.test(c(1, 2, 4)), silent = TRUE)
if (!inherits(r, "try-error")) print(r$p.value)
try(root(-1), silent = TRUE); try(root(16))
fit <- try(lm(dist ~ speed, cars[0, ]), silent = TRUE)
if (class(fit) == "try-error") cat("no fit\n")

# Warnings.
tryCatch(as.numeric("a"), warning = function(w) "not a number")
tryCatch(log(-1), warning = function(w) conditionMessage(w), error = function(e) "error")
tryCatch({ warning("R is ", "wary"); 1 }, warning = function(w) conditionMessage(w))
tryCatch(suppressWarnings(as.numeric(c("1", "a"))), warning = function(w) "caught")
tryCatch(sum(suppressWarnings(log(-1:1)), na.rm = TRUE), warning = function(w) "caught")
suppressWarnings(library(stats))
message("to standard error")

# on.exit
briefly <- function(x) {
  old <- options(digits = 3)
  on.exit(options(old))
  if (x < 0) return(cat("negative\n"))
  print(x)
}
briefly(pi); briefly(-1); pi

# An argument's code, a formula's names, and the machine.
describe <- function(x, digits = 2) {
  name <- deparse(substitute(x))
  x <- x[!is.na(x)]
  cat(name, round(mean(x), digits), "\n")
}
describe(airquality$Ozone); describe(e * 2, 0); describe(digits = 1, e)
model <- log(dist) ~ speed + I(speed^2)
all.vars(model); all.vars(y ~ a * b)[-1]; all.vars(formula(lm(mpg ~ wt + hp, mtcars)))
.Machine$double.eps; .Machine$integer.max; sqrt(.Machine$double.eps)
step.up <- Vectorize(function(x, cut.at = 1) if (x > cut.at) x else 0)
step.up(c(0.5, 2, 3)); step.up(2, cut.at = c(1, 3)); outer(1:2, 0:1, step.up)
scaled <- Vectorize(function(k, v) sum(v) * k, "k")
scaled(1:3, c(1, 2))

# The second handler catches what the first raises, but not the reverse.
tryCatch(warning("a"), warning = function(w) stop("b"), error = function(e) conditionMessage(e))
tryCatch(stop("a"), error = function(e) { warning("b"); NA }, warning = function(w) "second")
again <- function(w) stop("again")
1 + tryCatch(warning("a"), warning = again, error = function(e) 2, finally = cat("last\n"))
tryCatch(tryCatch(warning("a"), error = function(e) "first", warning = again),
         error = function(e) "outside")
failed <- try(root(-1), silent = TRUE)
is.character(failed)
