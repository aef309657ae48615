"""boot's `boot`, `boot.ci` and `cv.glm`."""

from r_reference.steps import case, errors, run, runs, texts, values

BOOT = run("library(boot); set.seed(2)", "set_seed(2)")
MEANS = run(
    "x <- mtcars$mpg; f <- function(d, i) c(m = mean(d[i]), v = var(d[i]) / length(i))",
    "x = mtcars.mpg.to_numpy()\n"
    "f = lambda d, i: dict(m=d[i - 1].mean(), v=d[i - 1].var() / (len(i) - 1))",
)
SLOPES = run(
    "f <- function(d, i, formula) coef(lm(formula, d[i, ]))",
    "f = lambda d, i, formula: coef(lm(formula, d.iloc[i - 1]))",
)
ROWS = run("x <- 1:5; f <- function(d, i) i", "x = np.arange(5); f = lambda d, i: i")


def drawn(arguments):
    return [*runs(f"b <- boot(x, f, 4{arguments})"), *texts("b", "b$t"), *values("runif(1)")]


def folded(formula, arguments="", data="mtcars"):
    return [
        *runs(f"fit <- glm(<<{formula}>>, data = {data}{arguments})"),
        *values(f"cv.glm({data}, fit)$delta", f"cv.glm({data}, fit, K = 4)$delta"),
    ]


CASES = [
    case(
        "streams",
        BOOT,
        ROWS,
        *drawn(""),
        *drawn(", strata = c(2, 1, 2, 3, 3)"),
        *drawn(', sim = "permutation"'),
        *drawn(', sim = "permutation", strata = c(3, 1, 3, 2, 2)'),
        *drawn(', sim = "balanced"'),
        *drawn(', sim = "balanced", strata = c(2, 1, 2, 3, 3)'),
        *drawn(', stype = "f"'),
        *drawn(", weights = c(2, 2, 2, 2, 2)"),
        *runs('b <- boot(x, f, 1, stype = "w", strata = c(2, 1, 2, 1, 2))'),
        *values("b$t", "b$t0"),
        run("f <- function(d, i) runif(1)", "f = lambda d, i: runif(1)"),
        *drawn(""),
        run(
            "f <- function(d) mean(d) + runif(1); g <- function(d, p) rnorm(5, p)",
            "f = lambda d: np.mean(d) + (d is x) + runif(1); g = lambda d, p: rnorm(5, p)",
        ),
        *drawn(', "parametric", ran.gen = g, mle = 3'),
    ),
    case(
        "intervals",
        BOOT,
        MEANS,
        *runs("b <- boot(x, f, R = 999)", "ci <- boot.ci(b, conf = c(0.9, 0.995))"),
        *texts("b", "ci", "ci$normal", "ci$student", "ci$bca"),
        *texts("boot.ci(b, conf = 0.95)", 'boot.ci(b, type = "norm")$normal'),
        *texts('boot.ci(b, type = c("perc", "stud"))', 'boot.ci(b, index = 2, type = "bca")'),
        *texts('boot.ci(b, type = c("norm", "stud", "bca", "basic"), var.t0 = 4)'),
        *texts('boot.ci(b, type = "norm", index = 1, var.t0 = 4)'),
        run(
            "h <- log; k <- exp; slope <- function(t) 1 / t",
            "h, k, slope = np.log, np.exp, lambda t: 1 / t",
        ),
        *texts("boot.ci(b, h = h, hdot = slope)", "boot.ci(b, h = h, hdot = slope, hinv = k)"),
        *values("b$t0", "ci$t0", "ci$basic", "boot.ci(b, h = h, hdot = slope, hinv = k)$t0"),
        *runs("b <- boot(x, f, R = 20)"),
        *texts('boot.ci(b, type = c("basic", "stud", "perc"))'),
        *values('boot.ci(b, 0.5, index = 2, type = "bca")$bca'),
        *values(*(f'boot.ci(boot(x, f, {k}), 0.5, "bca", 2)$bca' for k in (31, 32, 33))),
        *values('boot.ci(boot(x, f, 25, strata = mtcars$cyl), 0.5, "bca", 2)$bca'),
    ),
    case(
        "kinds-of-resample",
        BOOT,
        MEANS,
        *runs("b <- boot(x, f, R = 199, strata = mtcars$cyl)"),
        *values("boot.ci(b)$bca"),
        run("w <- mtcars$carb - 1; g <- mtcars$cyl", "w, g = mtcars.carb - 1, mtcars.cyl"),
        *texts("boot(x, f, 50, weights = w)", "boot(x, f, 50, strata = g, weights = w)"),
        *runs('b <- boot(x, f, R = 199, sim = "balanced")'),
        *values("boot.ci(b)$bca"),
        run("f <- function(d, w) sum(d^2 * w) / sum(d * w)", "f = lambda d, w: d**2 @ w / (d @ w)"),
        *runs('b <- boot(x, f, R = 199, stype = "w")'),
        *values("boot.ci(b)$bca"),
    ),
    case(
        "figures",
        BOOT,
        run("x <- 1:9 - 5; f <- function(d, i, k) mean(d[i]^3) / 7 + k", "x = np.arange(9) - 4"),
        run("NULL", "f = lambda d, i, k: (d[i - 1] ** 3).mean() / 7 + k"),
        *(
            step
            for k in (0, 1, 10, -100, 0.001, 123456)
            for step in (
                *runs(f"b <- boot(x, f, 50, k = {k})"),
                *texts('boot.ci(b, type = "perc")'),
            )
        ),
        *texts("b"),
        run("b <- boot(x, function(d, i) 1.5, 5)", "b = boot(x, lambda d, i: 1.5, 5)"),
        *texts("invisible(boot.ci(b))"),
    ),
    case(
        "refits",
        BOOT,
        SLOPES,
        *runs(
            "b <- boot(data = mtcars, statistic = f, R = 99, formula = <<mpg ~ wt + I(2 * wt)>>)"
        ),
        *texts("b", 'boot.ci(b, type = "bca", index = 2)'),
        *runs("b <- boot(airquality, f, 40, formula = <<Ozone ~ Wind>>)"),
        *values("b$t", "b$t0"),
    ),
    case(
        "cross-validation",
        BOOT,
        run("library(splines)", "pass"),
        *folded("mpg ~ poly(wt, 3) * factor(am) + log(hp)"),
        *folded("mpg ~ poly(wt, 2):hp"),
        *folded("mpg ~ 0 + scale(wt)"),
        *folded("mpg ~ ns(wt, 3)"),
        *folded("mpg ~ I((wt - mean(wt))^2)"),
        *folded("mpg ~ wt + I(2 * wt)"),
        *folded("mpg ~ wt + I(carb == 8)"),
        *folded("mpg ~ wt + offset(qsec)", ", weights = <<carb - 1>>"),
        *folded("carb ~ hp", ", family = poisson"),
        *folded("cbind(gear, carb) ~ hp", ", family = binomial"),
        *folded("Ozone ~ Wind", data="airquality"),
        *runs("fit <- glm(<<mpg ~ wt>>, data = mtcars)"),
        run("cost <- function(y, p) mean(abs(y - p))", "cost = lambda y, p: abs(y - p).mean()"),
        *values("cv.glm(mtcars, fit, cost)$delta", "cv.glm(mtcars, fit, cost, 10)$delta"),
        *values(*(f"cv.glm(mtcars, fit, K = {k})$K" for k in (7, 9, 13, 14, 23, 24))),
        *errors("cv.glm(mtcars, fit, K = 1)"),
        *errors("cv.glm(mtcars, glm(<<mpg ~ factor(carb)>>, data = mtcars))", words="new level"),
    ),
]
