"""Nonlinear least squares."""

from r_reference.steps import case, errors, run, runs, text, texts, value, values

NEW = run(
    "new <- data.frame(speed = c(3, 30), wt = c(2, NA), cyl = c(8, 4), Temp = c(60, 70))",
    "new = dict(speed=[3, 30], wt=[2, np.nan], cyl=[8, 4], Temp=[60, 70])",
)
CURVES = {
    "power": "<<dist ~ a * speed^b>>, cars, start = list(b = 1, a = 1)",
    "decay": "<<mpg ~ b * exp(-k * wt)>>, mtcars, list(b = 40, k = 0.5)",
    "weights": "<<log(mpg) ~ a - log(wt + b)>>, mtcars, list(a = 4, b = 0), weights = <<carb - 1>>",
    "subset": "<<mpg ~ a / wt^(pi / 4)>>, mtcars, list(a = 1), subset = <<cyl > 4>>",
    "missing": "<<Ozone ~ a * (Temp / 80)^b>>, airquality, list(a = 40, b = 4),"
    " na.action = na.exclude",
    "indexed": "<<mpg ~ a[cyl / 2 - 1] / wt^b>>, mtcars, list(a = c(40, 40, 40), b = 1)",
}
POWER = "<<dist ~ a * speed^b>>, cars, list(a = 1, b = 1)"


def without_tolerance(code):
    """The printed lines but for the achieved tolerance, whose digits depend on the machine."""
    return text(
        f'writeLines(grep("^Achieved", capture.output({code}), value = TRUE, invert = TRUE))',
        f"print(*(x for x in repr({code}).splitlines() if x[:8] != 'Achieved'), sep=chr(10))",
    )


CASES = [
    *(
        case(
            f"nls-{name}",
            NEW,
            *runs(f"fit <- nls({arguments})"),
            without_tolerance("fit"),
            without_tolerance("summary(fit)"),
            value("fit$convInfo$finTol + 1e-4", "fit.convInfo.finTol + 1e-4", rtol=1e-3),
            *values(
                *("summary(fit)$coefficients", "vcov(fit)", "summary(fit, TRUE)$correlation"),
                *("predict(fit)", "predict(fit, new)", "AIC(fit)", "BIC(fit)", "deviance(fit)"),
                *('residuals(fit, "pearson")', "confint.default(fit)"),
                rtol=1e-5,
            ),
            # R miscounts the rows of these two, and a warning says so.
            *[value("suppressMessages(confint(fit))", "confint(fit)", rtol=1e-5)]
            * (name not in ("weights", "missing")),
            *texts("formula(fit)"),
        )
        for name, arguments in CURVES.items()
    ),
    case(
        "nls-compared",
        *runs(
            f"large <- nls({POWER})",
            "small <- nls(<<dist ~ a * speed^2>>, cars, list(a = 1))",
            "three <- nls(<<dist ~ a * speed^b + k>>, cars, list(a = 1, b = 1.5, k = 0))",
        ),
        *texts("anova(small, large, three)", "anova(large, small)", "fitted(small)"),
        *values('deltaMethod(large, "a * b")$SE', rtol=1e-5),
        *values("coef(nls(<<dist ~ size * speed^b>>, cars))", rtol=1e-5),
        *errors("anova(large)"),
    ),
    case(
        "nls-failures",
        *errors(
            f"nls({POWER}, control = list(maxiter = 2))",
            "nls(<<dist ~ a * b * speed>>, cars, list(a = 1, b = 1))",
            "nls(<<dist ~ a / (speed - b)>>, cars, list(a = 1, b = 4))",
        ),
        *runs(f"fit <- nls({POWER}, control = nls.control(maxiter = 2, warnOnly = TRUE))"),
        *texts("fit", "summary(fit, correlation = TRUE)"),
    ),
]
