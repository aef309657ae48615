# Defaults are worked out late, and arguments may be abbreviated.
shrink <- function(x, by = mean(x) / 10, times = 2) {
  x <- x * times
  x - by
}
shrink(c(1, 3))
shrink(c(1, 3), t = 1, b = 0.5)
greet <- function(who, how) if (missing(how)) who else paste(how, who)
greet("you"); greet("you", "hello")
doubled <- function(x, by = 2) if (missing(by)) paste("usual", x * by) else x * by
doubled(4); doubled(4, 2)
Filter(function(k) k > 1, c(a = 1, b = 2)); Filter(Negate(is.na), list(1, NA)); is.function(doubled)
names(Filter(is.numeric, iris)); Filter(is.na, 1:2)
total <- function(x, ...) sum(x, ...)
total(c(1, NA, 4), na.rm = TRUE)

# What is printed, and what is not.
quiet <- function(x) invisible(x)
quiet(1); (quiet(2)); print(quiet(3))
last.assigns <- function() result <- 4
last.assigns(); last.assigns() + 1
sign.of <- function(x) if (x > 0) "plus" else if (x < 0) "minus"
sign.of(1); sign.of(0); print(sign.of(0))
shout <- function(x) print(x * 2)
twice <- shout(21); twice
for (i in 1:2) i

# Scope.
count <- 0
bump <- function() { count <- count + 1; count }
really.bump <- function() count <<- count + 10
bump(); really.bump(); bump(); count
counter <- function() {
  n <- 0
  function() { n <<- n + 1; n }
}
tick <- counter(); invisible(tick()); print(tick())
account <- function(sum = 0) list(add = function(x) sum <<- sum + x, get = function() sum)
mine <- account(); mine$add(5); mine$get()
factorial.of <- function(n) if (n <= 1) 1 else n * factorial.of(n - 1)
factorial.of(20)
`%+%` <- function(a, b) paste(a, b)
"one" %+% "two"
(\(x) x + 1)(2)
local({ hidden <- 5; hidden * 2 })

# Control.
centre <- function(x, how) switch(how, mean = , average = mean(x), median = median(x), NA)
centre(c(1, 2, 9), "average"); centre(c(1, 2, 9), "median"); centre(1, "mode")
k <- 0
repeat {
  k <- k + 1
  if (k %% 2 == 0) next
  if (k > 4) break
  cat("odd", k, "\n")
}
while (k > 0) k <- k - 2
size <- if (k < 0) { note <- "below"; -k } else k
size; note
for (cell in matrix(1:4, 2)) cat(cell, "")
for (column in women[1:2, ]) print(column)
for (level in factor(c("b", "a"))) print(level)
for (i in 1:0) print(i)
c(4, 9) |> sqrt() |> rev()
