"""`aov`, its summaries and `TukeyHSD`."""

from r_reference.comparison_steps import CARS, random_case
from r_reference.steps import case, errors, runs, text, texts, value, values

MODELS = {
    "one-way": "<<weight ~ feed>>, data = chickwts",
    "two-way": "<<breaks ~ wool * tension>>, data = warpbreaks",
    "empty-cell": "<<mpg ~ cyl * factor(gear)>>, data = d",
    "weighted": "<<mpg ~ cyl + factor(am)>>, data = d, weights = <<carb>>",
    "no-intercept": "<<count ~ 0 + spray>>, data = InsectSprays",
    "missing": "<<Ozone ~ factor(Month)>>, data = airquality",
    "many-rows": "<<mag ~ cut(depth, 4)>>, data = quakes",
}
PRINTED = ("fit", "summary(fit)", "summary(fit, intercept = TRUE)")

CASES = [
    *(
        case(
            name,
            CARS,
            *runs(f"fit <- aov({arguments})"),
            *texts(*PRINTED, "summary.lm(fit)", "TukeyHSD(fit)"),
            *texts("TukeyHSD(fit, 1, ordered = TRUE, conf.level = 0.99)"),
            *values("confint(fit)", "tidy(fit)", "glance(fit)", "tidy(TukeyHSD(fit))"),
        )
        for name, arguments in MODELS.items()
    ),
    *(
        case(name, CARS, *runs(f"fit <- aov({arguments})"), *texts(*PRINTED))
        for name, arguments in {
            "mean": "<<mpg ~ 1>>, data = d",
            "empty": "<<mpg ~ 0>>, data = d",
            "saturated": "<<mpg ~ wt + hp>>, data = d, subset = <<4:6>>",
            "several-responses": "<<cbind(mpg, log(hp)) ~ cyl + wt>>, data = d",
            "confounded": "<<yield ~ block + N * P * K>>, data = npk",
        }.items()
    ),
    case(
        "covariate",
        CARS,
        *runs("fit <- aov(<<mpg ~ wt + cyl>>, data = d)"),
        *texts('TukeyHSD(fit, "cyl")', "summary.aov(lm(<<mpg ~ wt + cyl>>, data = d))"),
        value('TukeyHSD(fit, "cyl")$cyl', 'TukeyHSD(fit, "cyl").cyl'),
        *values("TukeyHSD(aov(<<breaks ~ tension>>, data = warpbreaks))$ten"),
        text("summary(fit)[[1]]", "summary(fit)[0]"),
        value('summary(fit)[[1]][["Pr(>F)"]]', 'summary(fit)[0]["Pr(>F)"]'),
        *runs("two <- aov(<<cbind(mpg, hp) ~ cyl>>, data = d)"),
        text("summary(two)[[2]]", "summary(two)[1]"),
        *texts("step(aov(<<breaks ~ wool + tension>>, data = warpbreaks), k = 5)"),
        *errors("TukeyHSD(aov(<<mpg ~ wt>>, data = d))", "TukeyHSD(lm(<<mpg ~ cyl>>, data = d))"),
    ),
    random_case(7, "aov"),
]
