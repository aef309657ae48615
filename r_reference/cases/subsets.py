"""leaps' `regsubsets`, and MASS's `stepAIC`, `dropterm` and `addterm`."""

from r_reference.steps import case, errors, frame, run, runs, texts, value, values

LEAPS = run("library(leaps)", "pass")
MEASURES = [f"summary(r)${field}" for field in ("rsq", "rss", "adjr2", "cp", "bic")]


def searched(call):
    return [*runs(f"r <- regsubsets({call})"), *texts("summary(r)"), *values(*MEASURES)]


CASES = [
    case(
        "exhaustive",
        LEAPS,
        *searched("<<mpg ~ .>>, mtcars"),
        *texts("r", "summary(r)$which", "coef(r, c(1, 2))", "r$xnames"),
        *values(
            "coef(r, 3)",
            "vcov(r, 2)",
            "r$nullrss",
            "r$sserr",
            "r$np",
            "r$nn",
            "summary(r, df = 20)$cp",
        ),
        *errors("coef(r, 9)", "regsubsets(<<mpg ~ .>>, mtcars, force.in = 1, force.out = 1)"),
        *errors("regsubsets(<<mpg ~ .>>, mtcars, nbest = 41)", words="will be S L O W"),
        *searched("<<mpg ~ .>>, data = mtcars, nvmax = NULL, nbest = 3"),
        *texts("summary(r, all.best = FALSE, matrix.logical = TRUE)"),
        *searched("<<Employed ~ . + I(Year^2)>>, data = longley, nbest = 2"),
    ),
    case(
        "equally-useful",
        LEAPS,
        run(
            "set.seed(1); x <- matrix(rnorm(200 * 24), 200) + rnorm(200);"
            " y <- rowSums(x) + rnorm(200)",
            "set_seed(1); x = np.asarray(rnorm(200 * 24)).reshape(24, 200)"
            " + np.asarray(rnorm(200));"
            " x = x.T; y = x.sum(axis=1) + np.asarray(rnorm(200))",
        ),
        *searched("x, y, nbest = 2"),
        *searched("x, y, nvmax = 7, force.in = 3"),
    ),
    case(
        "stepwise",
        LEAPS,
        *searched('<<mpg ~ .>>, data = mtcars, method = "forward", nvmax = 10'),
        *searched('<<mpg ~ .>>, data = mtcars, method = "backward"'),
        *searched('<<mpg ~ .>>, data = mtcars, nbest = 3, method = "forward"'),
        *searched('<<mpg ~ .>>, data = mtcars, nbest = 3, method = "backward"'),
    ),
    case(
        "forced",
        LEAPS,
        *searched('<<mpg ~ .>>, mtcars, force.in = c(6, 3), force.out = "wt", nbest = 2'),
        *values("coef(r, 2)"),
        *searched('<<mpg ~ .>>, mtcars, force.in = "am", method = "backward", nvmax = 4'),
        *searched('<<mpg ~ wt + hp + am>>, mtcars, force.out = 1, method = "forward"'),
        *runs("r <- regsubsets(<<mpg ~ wt + hp + qsec>>, mtcars, intercept = FALSE)"),
        *values(*MEASURES, "coef(r, 2)"),
        *texts("summary(r)$which"),
    ),
    case(
        "rows",
        LEAPS,
        *searched("<<Ozone ~ Wind * Temp + Solar.R + factor(Month)>>, data = airquality"),
        run("w <- mtcars$carb - 1", "w = mtcars.carb - 1"),
        *searched("<<mpg ~ wt + hp + qsec>>, mtcars, weights = w"),
        *values("coef(r, 2)", "vcov(r, 2)"),
        *searched("<<mpg ~ wt + hp + qsec>>, mtcars, subset = <<cyl > 4>>"),
    ),
    case(
        "matrix",
        LEAPS,
        frame("x", "mtcars[, 2:7]"),
        *searched("x = x, y = mtcars$mpg"),
        run("m <- unname(as.matrix(x))", "m = x.to_numpy()"),
        *searched("m, mtcars$mpg, mtcars$carb"),
    ),
    case(
        "aliased",
        LEAPS,
        frame("d", "transform(mtcars, z = wt + hp / 50)"),
        *searched("<<Sepal.Length ~ .>>, iris, subset = <<1:100>>"),
        *runs("r <- regsubsets(<<mpg ~ wt + hp + z + qsec + am>>, d, nvmax = 2)"),
        *texts("r"),
        *values(*MEASURES),
        *searched('<<mpg ~ wt + hp + z + qsec + am>>, d, method = "backward"'),
        frame("few", "mtcars[1:7, ]"),
        value(
            'summary(regsubsets(mpg ~ ., few, method = "forward"))$rsq',
            'summary(regsubsets("mpg ~ .", few, method="forward")).rsq',
        ),
    ),
    case(
        "single-terms",
        *runs("fit <- lm(<<mpg ~ wt + hp + I(2 * wt) + qsec>>, mtcars, weights = <<carb>>)"),
        *texts('dropterm(fit, test = "F", sorted = TRUE)', 'dropterm(fit, <<~ hp>>, 6, "Chisq")'),
        *texts('addterm(fit, <<~ . + am + drat>>, test = "F")', 'addterm(fit, "am", k = 3)'),
        *runs("fit <- glm(<<carb ~ wt + hp + qsec>>, poisson, mtcars)"),
        *texts('dropterm(fit, test = "Chisq")', 'dropterm(fit, test = "F", k = 3)'),
        *texts('addterm(fit, <<~ .^2>>, test = "Chisq", sorted = TRUE)'),
        *runs("fit <- glm(<<mpg ~ wt + hp>>, Gamma, mtcars)"),
        *texts('dropterm(fit, test = "Chisq")', 'addterm(fit, <<~ . + am>>, test = "F")'),
        *runs("fit <- lm(<<Ozone ~ Wind>>, airquality)"),
        *texts('addterm(fit, <<~ . + Solar.R + Temp>>, test = "F")'),
        *texts('addterm(fit, "Solar.R", test = "Chisq")', 'addterm(fit, "Solar.R", 500)'),
    ),
    case(
        "stepAIC",
        *runs("fit <- lm(<<mpg ~ wt + hp + I(2 * wt) + qsec>>, mtcars, weights = <<carb>>)"),
        *texts("stepAIC(fit)$anova", 'stepAIC(fit, <<~ . + am>>, scale = 6, test = "F")$anova'),
        *runs("fit <- lm(<<mpg ~ .>>, mtcars)"),
        *texts('stepAIC(fit, direction = "both", k = 3, trace = FALSE)$anova'),
        *texts('stepAIC(glm(<<carb ~ wt + hp + qsec>>, poisson, mtcars), test = "Chisq")$anova'),
        *texts("stepAIC(aov(<<yield ~ N * P * K + block>>, npk))$anova"),
        *errors("stepAIC(glm(<<carb ~ wt>>, quasipoisson, mtcars))"),
        *errors("stepAIC(lm(<<Ozone ~ Wind>>, airquality), <<~ . + Solar.R>>, trace = 0)"),
    ),
]
