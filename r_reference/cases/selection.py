"""`drop1`, `add1` and `step`."""

from r_reference.comparison_steps import CARS
from r_reference.steps import both, case, error, errors, runs, text, texts, value, values

CASES = [
    case(
        "single-terms",
        CARS,
        *runs("fit <- lm(<<mpg ~ wt * cyl + hp>>, data = d, weights = <<carb - 1>>)"),
        *texts("drop1(fit)", 'drop1(fit, <<~ .>>, test = "F")', 'drop1(fit, "hp", k = 3)'),
        *texts('drop1(fit, scale = 6, test = "Chisq")', 'add1(fit, <<~ .^2 + qsec>>, test = "F")'),
        *texts('add1(fit, "qsec", test = "Chisq")', 'add1(fit, "wt")'),
        *errors('drop1(fit, "qsec")', "add1(fit)", "add1(fit, <<~ .>>)"),
        *errors("add1(fit, <<~ qsec>>)", words="not included in model"),
    ),
    case(
        "aliased",
        CARS,
        *runs("fit <- lm(<<mpg ~ wt + hp + I(wt + hp) + I(2 * wt) + qsec>>, data = d)"),
        *texts('drop1(fit, test = "F")', "drop1(fit, all.cols = FALSE)", "step(fit)"),
    ),
    case(
        "changed-coding",
        CARS,
        *runs("fit <- lm(<<qsec ~ 0 + factor(am) + cyl + cyl:wt + hp>>, data = d)"),
        *texts("step(fit, k = 12)", 'step(fit, <<~ . + vs>>, k = 9, test = "F")'),
    ),
    case(
        "step",
        CARS,
        *runs("full <- lm(<<mpg ~ .>>, data = d)", "null <- lm(<<mpg ~ 1>>, data = d)"),
        *texts("step(full, steps = 2)", "step(full, scale = 6, trace = 0)", "step(null)"),
        *texts('step(null, formula(full), direction = "forward")'),
        *texts(
            "step(update(null, <<~ qsec>>), list(lower = <<~ qsec>>, upper = <<~ qsec * wt * hp>>))"
        ),
        *texts("summary(step(full, list(lower = <<~ drat>>), trace = 0))"),
        *values("step(full, trace = 0)$anova", "step(full, scale = 6, trace = 0)$anova"),
        text("step(null, list(upper = full), trace = 0)", "step(null, full, trace=0)"),
        text("anova(step(full, trace = 0))", "step(full, trace=0).anova()"),
        value(
            "unlist(step(full, trace = 0, keep = function(fit, aic) list(aic))$keep)",
            "step(full, trace=0, keep=lambda fit, aic: aic).keep",
        ),
        *errors("step(full, list(lower = <<~ wt:hp>>))", "step(full, <<~ wt>>)"),
        both(error, "step(lm(<<mpg ~ wt + hp>>, data = d, subset = <<4:6>>))"),
    ),
    case(
        "missing-values",
        *runs("fit <- lm(<<Ozone ~ Wind>>, data = airquality)"),
        *texts('add1(fit, <<~ . + Solar.R + Temp>>, test = "F")'),
        *texts('add1(glm(<<Ozone ~ Wind>>, poisson, airquality), <<~ . + Solar.R>>, test = "LRT")'),
        *errors("step(fit, <<~ . + Solar.R + Temp>>)"),
        *errors("step(update(fit, <<~ . + Temp + Solar.R>>), k = 20)"),
    ),
    *(
        case(
            family,
            CARS,
            *runs(f"fit <- glm(<<{response} ~ wt + cyl + drat>>, family = {family}, data = d)"),
            *texts(
                *(
                    f'{call}, test = "{test}")'
                    for call in ("drop1(fit", "add1(fit, <<~ . + hp + qsec>>")
                    for test in ("none", "LRT", "Rao", "F")
                )
            ),
            *texts('drop1(fit, scale = 2, test = "Chisq", k = 3)'),
            *(errors if "quasi" in family else texts)("step(fit, <<~ . + hp + qsec>>)"),
        )
        for family, response in [
            ("binomial", "cbind(carb, 9 - carb)"),
            ("quasipoisson", "carb"),
            ("gaussian", "mpg"),
            ("Gamma", "mpg"),
        ]
    ),
]
