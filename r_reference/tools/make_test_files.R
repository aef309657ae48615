# Writes the files that tests/sources reads: R's own formats, and a repository with one package.
# From the top of the checkout: Rscript r_reference/tools/make_test_files.R

folder <- normalizePath(file.path("tests", "sources", "made_by_r"))
here <- function(...) file.path(folder, ...)

trial <- data.frame(
  y = c(0.1 + 0.2, NA, -Inf), n = 1:3, gap = c(1L, NA, 3L), ok = c(TRUE, NA, FALSE),
  dose = factor(c("low", NA, "high"), c("low", "none", "high")),
  grade = ordered(c("b", "a", "b"), c("b", "a")),
  note = c(iconv("café", "UTF-8", "latin1"), NA, "NA"), code = as.character(c(1 / 3, NA, 1e5)),
  day = as.Date(c("2020-02-29", NA, "1066-10-14")),
  when = as.POSIXct(c("2020-07-01 12:30", NA, "2021-01-01 00:00"), tz = "Europe/Paris"),
  wait = as.difftime(c(90, NA, 1), units = "mins"), row.names = c("p", "q", "r")
)
trial$z <- scale(1:3)
saveRDS(trial, here("trial.rds"))
saveRDS(cars[c(4, 2), ], here("ascii.rds"), ascii = TRUE, version = 2)

target <- 12.5
named <- c(a = 1L, b = NA)
grid <- matrix(1:4, 2, dimnames = list(NULL, c("u", "v")))
counts <- table(cyl = mtcars$cyl, am = mtcars$am)
nested <- list(label = "x", inner = list(1, NULL))
summed <- C(gl(3, 1), contr.sum)
helper <- function(x) x
fit <- lm(dist ~ speed, cars[1:5, ])
save(target, named, grid, counts, nested, summed, helper, fit, BOD, file = here("workspace.RData"),
     compress = "xz")

compiled <- compiler::cmpfun(function(x, ...) for (i in 1:3) x <- c(x, y ~ x, function(z) z + x))
odd <- list(
  compiled = compiled, generic = mean, primitive = sum, bytes = as.raw(c(1, 171)),
  package = as.environment("package:stats"), pointer = new("externalptr"), code = expression(a + b),
  whole = as.character(c(100000L, NA)), real = as.character(c(1e5, NaN, NA)), down = 3:1,
  sorted = sort(c(b = 2, a = 1)), text = c("a b?\\101\n", "", "é", NA)
)
options(scipen = 100)
odd$fixed <- as.character(c(1e5, 1e-7))
options(scipen = 0)
for (ascii in c(FALSE, TRUE)) {
  save(list = names(odd), envir = list2env(odd), file = here(paste0("odd-", ascii, ".RData")),
       ascii = ascii, compress = TRUE)
}
writeBin(serialize(c(pi, NA, -Inf), NULL, ascii = NA), here("hexadecimal.rds"))
writeBin(serialize(c(pi, NA, -Inf), NULL, xdr = FALSE), here("native.rds"))

setwd(tempdir())
dir.create("toys/data", recursive = TRUE)
writeLines(c("Package: toys", "Version: 1.10-2", "Title: Test Data", "Description: Test data.",
             "License: MIT", "Author: rlike", "Maintainer: rlike <rlike@example.org>"),
           "toys/DESCRIPTION")
writeLines("", "toys/NAMESPACE")
looms <- warpbreaks
save(looms, file = "toys/data/looms.rda", compress = "bzip2")
save(BOD, target, file = "toys/data/both.RData")
writeLines(c("x g", "a 1 up", "b 2 down"), "toys/data/spaced.tab")
writeLines(c("x g", "1 up", "2 down"), gzfile("toys/data/packed.txt.gz"))
writeLines(c("x;g", "1.5;up", "2;down"), "toys/data/semi.csv")
writeLines("coded <- data.frame(x = 1:2)", "toys/data/coded.R")
closeAllConnections()
tools::Rcmd(c("build", "--no-resave-data", "toys"))
file.copy("toys_1.10-2.tar.gz", folder, overwrite = TRUE)
