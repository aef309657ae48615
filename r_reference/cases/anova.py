"""Tables that compare models, likelihoods and confidence intervals."""

from r_reference.comparison_steps import CARS, random_case
from r_reference.steps import both, case, error, errors, runs, text, texts, value, values

LINEAR = runs("small <- lm(<<mpg ~ wt>>, data = d)", "fit <- lm(<<mpg ~ wt * cyl + hp>>, data = d)")
TESTS = ['"F"', '"Chisq"', '"LRT"', '"Rao"', '"Cp"']
ODD_MODELS = {
    "empty": "lm(<<mpg ~ 0>>, data = d)",
    "no-intercept": "lm(<<mpg ~ 0 + cyl + wt>>, data = d)",
    "aliased": "lm(<<mpg ~ wt + I(2 * wt) + hp + I(hp/3 - wt) + qsec>>, data = d)",
    "saturated": "lm(<<mpg ~ wt + hp>>, data = d, subset = <<4:6>>)",
    "zero-weights": "lm(<<mpg ~ wt + cyl + offset(qsec/9)>>, data = d, weights = <<carb - 1>>)",
    "excluded": "lm(<<Ozone ~ Wind + Temp>>, data = airquality, na.action = na.exclude)",
    "glm-empty": "glm(<<carb ~ 0>>, family = poisson, data = d)",
    "glm-aliased": "glm(<<carb ~ wt + I(2 * wt) + hp>>, family = poisson, data = d)",
}

CASES = [
    case(
        "lm",
        CARS,
        *LINEAR,
        *texts("anova(fit)", "anova(fit, small)", "anova(small, fit, scale = 3)"),
        *texts(*(f"anova(small, fit, test = {test})" for test in [*TESTS, "NULL"])),
        *texts("anova(fit, lm(<<hp ~ wt>>, data = d))", "logLik(fit)", "logLik(fit, REML = TRUE)"),
        *values("anova(fit)", "AIC(fit, k = 3)", "AIC(small, fit)", "BIC(small, fit)"),
        *values("BIC(logLik(fit))", "extractAIC(fit, scale = 4)", "confint.default(fit)"),
        *values('confint(fit, "wt", level = 0.999)', "confint(fit, -1)", "confint(fit, 2, 0.683)"),
        value("AIC(fit, lm(hp ~ wt, data = d))", 'AIC(fit, lm("hp ~ wt", data=d))'),
        value("as.numeric(logLik(fit)) + 1", "logLik(fit) + 1"),
        text("print(anova(fit), digits = 3)", "rprint(anova(fit), digits=3)"),
        *errors("anova(small, update(fit, subset = <<hp > 70>>))"),
    ),
    *(
        case(
            name,
            CARS,
            *runs(f"fit <- {model}"),
            *texts("anova(fit)", "logLik(fit)"),
            *values("confint(fit)", "BIC(fit)", "extractAIC(fit)"),
            *(
                errors("alias(fit)", words="'qr' component")
                if "empty" in name
                else texts("alias(fit)")
            ),
        )
        for name, model in ODD_MODELS.items()
    ),
    *(
        case(
            family,
            CARS,
            *runs(f"fit <- glm(<<{response} ~ wt + hp>>, family = {family}, data = d)"),
            *runs("small <- update(fit, <<~ wt>>)"),
            *texts("anova(fit)", "anova(small, fit)", "anova(fit, dispersion = 2)", "logLik(fit)"),
            *texts("anova(fit, test = FALSE)", "alias(fit, partial = TRUE)"),
            *texts(*(f"anova({x}, test = {t})" for x in ("fit", "fit, small") for t in TESTS)),
            *values("confint(fit)", 'confint(fit, "wt", 0.8, test = "Rao")'),
            *values("confint.default(fit)", "AIC(small, fit)", "extractAIC(fit, k = 3)"),
        )
        for family, response in [("binomial", "vs"), ("quasipoisson", "carb"), ("Gamma", "mpg")]
    ),
    case(
        "several-responses",
        CARS,
        *runs("fit <- lm(<<cbind(mpg, hp, qsec) ~ wt + cyl>>, data = d)"),
        *runs("small <- update(fit, <<~ wt>>)"),
        *texts(
            *(
                f'anova({models}, test = "{test}")'
                for models in ("fit", "small, fit")
                for test in ("Pillai", "Wilks", "Hotelling-Lawley", "Roy")
            )
        ),
        *values("confint(fit)", "extractAIC(fit)"),
        *errors("logLik(fit)", "drop1(fit)", "add1(fit, <<~ . + vs>>)"),
        *errors("anova(update(fit, weights = <<carb>>))"),
        both(error, "anova(lm(<<cbind(mpg, 2 * mpg) ~ wt>>, data = d))"),
    ),
    *(random_case(seed, kind) for kind, seed in [("lm", 3), ("lm", 4), ("glm", 2), ("glm", 9)]),
]
