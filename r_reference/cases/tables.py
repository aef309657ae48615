"""`influence_measures`, and broom's `tidy`, `glance` and `augment`."""

from r_reference.comparison_steps import CARS
from r_reference.steps import both, case, errors, frame, python, runs, text, texts, value, values

GAPS = frame("gaps", "airquality[1:25, ]")
SUMMARY = text("invisible(summary(influence.measures(fit)))", "summary(influence_measures(fit))")
MODELS = {
    "lm": "lm(<<log(mpg) ~ wt + hp>>, data = d)",
    "aliased": "lm(<<mpg ~ wt + I(2 * wt) + hp>>, data = d, weights = <<carb>>)",
    "zero-weights": "lm(<<mpg ~ 0 + wt + qsec>>, data = d, weights = <<carb - 1>>)",
    "omitted": "lm(<<Ozone ~ Solar.R + I(Wind^2) + Wind:Temp>>, data = gaps)",
    "glm": "glm(<<carb ~ wt + hp>>, family = poisson, data = d)",
}

CASES = [
    *(
        case(
            name,
            CARS,
            GAPS,
            *runs(f"fit <- {model}"),
            *texts("influence.measures(fit)"),
            SUMMARY,
            *values("influence.measures(fit)$is.inf", "glance(fit)", "augment(fit)"),
            *values(
                "tidy(fit)", "tidy(fit, conf.int = TRUE, conf.level = 0.9, exponentiate = TRUE)"
            ),
            *values("tidy(anova(fit))", "tidy(drop1(fit))"),
        )
        for name, model in MODELS.items()
    ),
    case(
        "excluded",
        GAPS,
        *runs("fit <- lm(<<Ozone ~ Wind>>, data = gaps, na.action = na.exclude)"),
        *texts("influence.measures(fit)"),
        SUMMARY,
        *values("augment(fit, gaps)", "augment(fit, newdata = gaps, se_fit = TRUE)"),
        *errors("augment(lm(<<Ozone ~ Wind>>, data = gaps), gaps)", words="must be compatible"),
    ),
    case(
        "abbreviations",
        *runs("fit <- lm(<<Sepal.Length ~ Species * Petal.Width + I(Sepal.Width + 1)>>, iris)"),
        value("colnames(influence.measures(fit)$infmat)", "influence_measures(fit).infmat.columns"),
    ),
    case("none-influential", *runs("fit <- lm(<<extra ~ group>>, data = sleep)"), SUMMARY),
    case(
        "options",
        CARS,
        *runs("fit <- lm(<<mpg ~ wt + cyl>>, data = d)", "mean <- update(fit, <<~ 1>>)"),
        *runs("odds <- glm(<<am ~ wt>>, family = binomial, data = d)"),
        *values('augment(fit, se_fit = TRUE, interval = "confidence", conf.level = 0.9)'),
        *values('augment(odds, type.predict = "response", type.residuals = "pearson")'),
        *values("tidy(anova(mean, fit))", "glance(mean)", "tidy(summary(fit))"),
        *values("tidy(lm(<<cbind(mpg, hp) ~ wt>>, data = d), conf.int = TRUE)"),
        *values("tidy(coeftest(fit))", "tidy(coeftest(odds), conf.int = TRUE, conf.level = 0.9)"),
        *values('tidy(linearHypothesis(fit, c("2*wt = 1", "cyl6 = cyl8")))'),
        *values('tidy(linearHypothesis(odds, "wt", vcov = vcovHC))'),
        *values(
            "coef(coeftest(fit))", "anova(fit)$Pr", "anova(fit)$Mean", "anova(mean, fit)$Res.Df"
        ),
        *values("influence.measures(fit)$inf", "bptest(fit)$stat", "bptest(fit)$p.val"),
        *values("shapiro.test(resid(fit))$p", "ncvTest(fit)$Chi", "outlierTest(fit)$rs"),
        *(
            # broom warns of the columns that it has no name for.
            value(f"suppressWarnings({both(value, call).r})", python(call))
            for call in (
                'tidy(drop1(odds, test = "Rao"))',
                'tidy(Anova(odds, type = 3, test = "F"))',
                "tidy(anova(lm(<<cbind(mpg, hp) ~ wt>>, data = d)))",
            )
        ),
        *values("tidy(bptest(fit))", "glance(shapiro.test(resid(fit)))"),
    ),
]
