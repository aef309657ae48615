"""The tests, tables and searches of a course, each on a fit with every common complication."""

from r_reference.corrections import corrected, reported
from r_reference.remedy_steps import warned
from r_reference.steps import both, case, errors, frame, run, runs, text, texts, value, values

CARS = frame(
    "d",
    "transform(mtcars, g = factor(cyl), a = factor(am), m = replace(hp, c(2, 7), NA),"
    " z = replace(carb, c(3, 9), 0), wt2 = 2 * wt, count = round(disp))",
)
EMMEANS = run("library(emmeans)", "pass")
#: What follows `y ~ wt * a` in a call.
COMPLICATIONS = {
    "missing": " + m>>, data = d",
    "weights": ">>, data = d, weights = <<gear>>",
    "zero-weights": ">>, data = d, weights = <<z>>",
    "aliased": " + qsec + I(2 * qsec)>>, data = d",
    "offset": " + offset(log(qsec))>>, data = d",
    "no-intercept": " - 1>>, data = d",
}
DROPTERM = 'dropterm(fit, test = "Chisq")'


def on_any_fit(name):
    return [
        *texts('lrtest(fit, "wt:a")', "outlierTest(fit)"),
        *texts('addterm(fit, <<~ . + drat>>, test = "Chisq")'),
        *texts("stepAIC(fit, k = 4)" + "$anova" * (name != "aliased")),
        *texts('deltaMethod(fit, "wt^2", singular.ok = TRUE)'),
        *texts('emtrends(fit, <<pairwise ~ a>>, var = "wt")', "joint_tests(fit)"),
        *texts('waldtest(fit, "wt:a", test = "Chisq")')[: name != "aliased"],
        text("invisible(compareCoefs(fit))", "(compareCoefs(fit), None)[1]"),
    ]


CASES = [
    *(
        case(
            f"{model}-{name}",
            CARS,
            EMMEANS,
            *runs(f"fit <- {model}(<<{y} ~ wt * a{rest}{family})"),
            *on_any_fit(name),
            *texts('dropterm(fit, test = "F")' if model == "lm" else DROPTERM),
        )
        for model, y, family in [("lm", "mpg", ""), ("glm", "hp", ", family = poisson")]
        for name, rest in COMPLICATIONS.items()
    ),
    *(
        case(
            f"glm.nb-{name}",
            CARS,
            EMMEANS,
            *runs(f"fit <- glm.nb(<<count ~ wt * a{rest})"),
            *on_any_fit(name),
            *texts(DROPTERM),
        )
        for name, rest in COMPLICATIONS.items()
        if name not in ("missing", "zero-weights")
    ),
    case(
        "curvature",
        *runs("fit <- glm.nb(<<hp ~ wt + qsec>>, data = mtcars)"),
        *values("residualPlots(fit)", rtol=1e-6),
        corrected(
            "coef(summary(lm(mpg ~ 0 + wt + I(wt^2), mtcars)))[2, 3]",
            "residualPlots(lm(<<mpg ~ 0 + wt>>, mtcars))$values[0, 0]",
        ),
    ),
    case(
        "ordinal-response",
        CARS,
        *texts("kruskal.test(<<ordered(carb) ~ g>>, d)"),
        value(
            "kruskal.test(cut(d$m, 4, ordered = TRUE), d$a)$p.value",
            "kruskal_test(pd.cut(d.m, 4), d.a).p_value",
        ),
    ),
    case(
        "glm.nb-lost-rows",
        CARS,
        *runs("fit <- glm.nb(<<count ~ wt + m>>, data = d)"),
        *errors("dropterm(fit)", "addterm(update(fit, <<. ~ wt>>), <<~ . + m>>)"),
    ),
    *(
        case(
            f"families-{name}",
            CARS,
            *runs(f'fit <- glm(<<carb ~ wt * a{rest}, family = quasi("log", "mu"))'),
            *texts("summary(fit)", 'anova(fit, test = "F")'),
            *runs(f'fit <- glm(<<carb ~ wt * a{rest}, family = Gamma("log"))'),
            *values("simulate(fit, 2, seed = 1)")[: name != "zero-weights"],
            *runs(f"fit <- glm(<<carb ~ wt * a{rest}, family = poisson)"),
            *values("simulate(fit, 2, seed = 1)"),
        )
        for name, rest in COMPLICATIONS.items()
    ),
    *(
        case(
            f"several-responses-{name}",
            CARS,
            *runs(f"fit <- lm(<<cbind(mpg, drat) ~ wt * a{COMPLICATIONS[name]})"),
            *texts("Anova(fit)", "Anova(fit, type = 3)"),
            *values("vcovCL(fit, <<~ carb>>)"),
        )
        for name in ("missing", "weights", "no-intercept")
    ),
    case(
        "checks",
        CARS,
        *runs("gappy <- lm(<<mpg ~ wt + m>>, d)", "twice <- lm(<<mpg ~ wt + wt2>>, d)"),
        *runs("weighted <- lm(<<mpg ~ wt>>, d, weights = <<gear>>)", "set.seed(1)"),
        *texts("resettest(gappy, vcov = vcovHC)", "durbinWatsonTest(twice, reps = 100)"),
        *values("stdres(twice)"),
        run("NULL", "from rlike.sandwich import sandwich"),
        *values("sandwich(twice)", "sandwich(gappy)", "sandwich(weighted, adjust = TRUE)"),
        *texts("summary(powerTransform(<<mpg ~ wt>>, d, weights = <<z>>))"),
        corrected(
            "gqtest(I(mpg * sqrt(gear)) ~ 0 + sqrt(gear) + I(wt * sqrt(gear)), data = d)$p.value",
            "gqtest(weighted)$p.value",
        ),
        reported("gqtest(weighted)"),
        corrected(
            'drop1(weighted, test = "Chisq")[["Pr(>Chi)"]]',
            'dropterm(weighted, test = "Chisq")["Pr(Chi)"]$values',
        ),
        warned("durbinWatsonTest(lm(<<mpg ~ wt + offset(qsec)>>, d), reps = 10)$dw"),
    ),
    # Each half of these data lacks a level, so its fit has a column that is all zero or aliased.
    case(
        "gqtest-of-sorted-factors",
        *runs("fit <- lm(<<weight ~ group>>, PlantGrowth)"),
        corrected(
            "var.test(update(fit, subset = 16:30), update(fit, subset = 1:15),"
            " alternative = 'greater')$p.value",
            "gqtest(fit)$p.value",
        ),
        reported("gqtest(fit)"),
    ),
    case(
        "rlm",
        CARS,
        *runs("fit <- rlm(<<mpg ~ wt + hp>>, data = d)", "set.seed(1)"),
        *texts("outlierTest(fit)", "waldtest(fit)", 'waldtest(fit, 1, test = "Chisq")'),
        *texts("summary(Boot(fit, R = 20))"),
    ),
    *(
        case(
            f"rlm-search-{name}",
            CARS,
            *(
                step
                for start in ('method = "MM"', 'init = "lts"')
                for step in (
                    *runs("set.seed(1)", f"fit <- rlm({arguments}, {start})"),
                    both(text, "summary(fit)"),
                    *values("coef(fit)", "fit$s", "runif(1)"),
                )
            ),
        )
        for name, arguments in {
            "every-sample": "<<mpg ~ wt + hp>>, data = d",
            "missing": "<<mpg ~ wt + m + g>>, data = d",
            "weights": "<<mpg ~ wt + hp + qsec>>, data = d, weights = <<z>>, maxit = 50",
            "offset": "<<mpg ~ 0 + wt + qsec + offset(drat)>>, data = d",
            "singular-samples": "<<breaks ~ wool + tension>>, data = warpbreaks",
            "several-batches": "<<mag ~ .>>, data = quakes",
        }.items()
    ),
    case(
        "bandwidths",
        both(run, "set.seed(1)"),
        *(
            both(value, f'density({x}, "{rule}")$bw')
            for x in ("precip", "quakes$lat", "rnorm(50)", "runif(3000)", "rbinom(900, 4, 0.5)")
            for rule in ("SJ", "SJ-dpi")
        ),
        *errors('density(c(1, 1, 1, 1, 1, 9), "SJ")'),
    ),
]
