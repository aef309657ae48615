"""emmeans: reference grids, marginal means, contrasts and their adjustments."""

from r_reference.steps import case, errors, frame, run, runs, text, texts, value, values

LIBRARY = run("library(emmeans)", "from rlike.base import as_data_frame")
LOOMS = frame(
    "d",
    "transform(warpbreaks[-c(1:3, 20, 40, 41), ], x = 1:48 %% 7 + 1, b = 1:48 %% 2,"
    " l = 1:48 %% 7 > 2, u = 1:48 %% 5, gap = ifelse(1:48 %% 9 == 0, NA, sqrt(1:48)),"
    " cell = factor(paste(wool, tension, sep = '-')), row.names = NULL)",
)
MODELS = {
    "additive": "lm(<<breaks ~ wool + tension>>, d)",
    "crossed": "aov(<<breaks ~ wool * tension>>, d)",
    "missing": "lm(<<breaks ~ wool + tension * gap + poly(x, 2)>>, d, subset = <<u > 0>>)",
    "weighted": "lm(<<breaks ~ wool + tension + b + l + log(x)>>, d, weights = <<u>>)",
    "aliased": "lm(<<breaks ~ wool + tension + x + I(2 * x)>>, d)",
    "empty-cell": "lm(<<breaks ~ wool * tension>>, d, subset = <<cell != 'B-M'>>)",
    "logged": "lm(<<log(breaks) ~ wool + tension>>, d)",
    "root": "lm(<<sqrt(breaks + 0.5) ~ 0 + wool + ordered(tension)>>, d)",
    "rates": "glm(<<breaks ~ wool + tension + offset(log(x))>>, poisson, d)",
    "offset": "glm(<<breaks ~ wool + tension>>, quasipoisson, d, offset = <<log(x)>>)",
    "logistic": "glm(<<cbind(x, u) ~ wool + tension>>, binomial, d)",
    "probit": 'glm(<<l ~ wool + tension>>, binomial("probit"), d)',
    "as-is": "glm(<<I(breaks > 25) ~ wool + tension>>, binomial, d)",
    "twice": 'glm(<<sqrt(breaks) ~ wool + tension>>, Gamma("log"), d)',
    "negative-binomial": "glm.nb(<<breaks ~ wool + tension + gap>>, d)",
    "gamma": "glm(<<breaks ~ wool + tension>>, Gamma, d)",
    "inverse-gaussian": 'glm(<<breaks ~ wool + tension>>, inverse.gaussian("log"), d)',
    "quasi": 'glm(<<breaks ~ wool + tension>>, quasi("log", "mu"), d)',
}
RESPONSES = (
    *("log(breaks + 1)", "log10(breaks)", "log1p(breaks)", "1/breaks", "I(1/breaks)", "exp(x)"),
    *("2 * sqrt(breaks)", "scale(breaks)", "log(breaks/x)", "breaks/1e7"),
    *("breaks * 1e5", "breaks/100 + 10"),
)
ADJUSTMENTS = ("tukey", "scheffe", "sidak", "bonf", "holm", "fdr", "dunnettx", "none")
METHODS = ("revpairwise", "trt.vs.ctrl", "trt.vs.ctrlk", "poly", "eff", "del.eff", "identity")


def numbers(code, rtol=1e-8):
    """The numeric columns of a summary."""
    return value(
        f"c(as.matrix(Filter(is.numeric, data.frame({code.replace('True', 'TRUE')}))))",
        f"{code}.select_dtypes('number').to_numpy().ravel('F')",
        rtol,
    )


def looms(name, model, *steps):
    return case(name, LIBRARY, LOOMS, *runs(f"fit <- {model}"), *steps)


CASES = [
    *(
        looms(
            name,
            model,
            *runs('e <- emmeans(fit, "tension")', 'r <- emmeans(fit, "tension", type = "resp")'),
            *texts("ref_grid(fit)", "e", "r", "pairs(e)", "pairs(r)", "confint(pairs(r))"),
            *texts("emmeans(fit, <<pairwise ~ tension | wool>>)", "emmeans(fit, <<~ 1>>)"),
            *texts("pairs(emmeans(fit, <<~ wool * tension>>))", "pairs(regrid(e))"),
            *texts('contrast(emmeans(fit, <<~ tension | wool>>), "eff", infer = TRUE)'),
            *(
                step
                for kind in ("proportional", "outer", "cells", "flat")
                for step in texts(f'emmeans(fit, "wool", weights = "{kind}")')
            ),
            *texts('emmeans(fit, "tension", regrid = "response")', 'joint_tests(fit, by = "wool")'),
            text(
                "test(pairs(emmeans(fit, ~ tension | wool)), joint = TRUE)",
                'pairs(emmeans(fit, "~ tension | wool")).test(joint=True)',
            ),
            numbers("summary(r, infer=True)"),
            numbers("summary(pairs(r), infer=True)", 1e-6),
        )
        for name, model in MODELS.items()
    ),
    *(
        looms(
            response,
            f"lm(<<{response} ~ wool>>, d)",
            *texts(
                "emmeans(fit, <<pairwise ~ wool>>)", "emmeans(fit, <<pairwise ~ wool>>, df = 9)"
            ),
            *texts('emmeans(fit, <<pairwise ~ wool>>, type = "response", infer = TRUE)'),
        )
        for response in RESPONSES
    ),
    *(
        looms(
            f"adjust-{adjust}",
            MODELS["crossed" if adjust == "scheffe" else "empty-cell"],
            *runs("e <- emmeans(fit, <<~ tension | wool>>)"),
            *texts(
                f'summary(e, infer = TRUE, adjust = "{adjust}")',
                f'summary(pairs(e), infer = TRUE, adjust = "{adjust}")',
                f'summary(pairs(e), adjust = "{adjust}", by = NULL)',
                f'summary(pairs(e), infer = TRUE, adjust = "{adjust}", side = "<")',
                f'pairs(e, by = "tension", adjust = "{adjust}")',
                f'pairs(e, by = NULL, adjust = "{adjust}", infer = TRUE)',
            ),
        )
        for adjust in ADJUSTMENTS
    ),
    *(
        case(
            f"method-{method}",
            LIBRARY,
            *runs('e <- emmeans(lm(<<log(weight) ~ feed>>, chickwts), "feed")'),
            *texts(f'contrast(e, "{method}")', f'contrast(e, "{method}", type = "response")'),
            numbers(f'summary(contrast(e, "{method}"), infer=True)', 1e-4),
        )
        for method in METHODS
    ),
    looms(
        "arguments",
        MODELS["crossed"],
        *runs("e <- emmeans(fit, <<~ wool * tension>>)", 'm <- emmeans(e, "tension")'),
        *texts(
            'contrast(m, "consec")',
            'contrast(m, "mean_chg", reverse = TRUE)',
            'contrast(m, "trt.vs.ctrl", ref = "M", reverse = TRUE)',
            'contrast(m, "trt.vs.ctrl", ref = c(1, 2))',
            "contrast(m, list(a = c(1, -1, 0), b = c(1, 1, 1)), infer = TRUE, level = 0.9)",
            "pairs(m, exclude = 2)",
            "pairs(m, reverse = TRUE)",
            'pairs(e, simple = "each")',
            'pairs(pairs(e, by = "tension"), by = NULL)',
            'contrast(e, interaction = c("pairwise", "poly"))',
            'emmeans(fit, "wool", weights = c(1, 2, 1), df = 10)',
            'emmeans(fit, "wool", at = list(tension = c("H", "L")))',
            'emmeans(fit, "tension", at = list(tension = c("H", "L")), weights = "prop")',
            'emmeans(fit, "1", by = "wool")',
            'emmeans(fit, c("tension", "wool"), vcov. = vcovHC)',
            'emmeans(fit, <<pairwise ~ tension>>, adjust = "bonf", level = 0.9, infer = TRUE)',
            "emmeans(fit, <<pairwise ~ tension>>)$contrasts",
            "confint(emmeans(fit, <<pairwise ~ tension>>), level = 0.8)",
            "summary(emmeans(fit, <<pairwise ~ tension>>), infer = TRUE)",
            'summary(e, by = "wool", infer = c(FALSE, TRUE), null = 25, delta = 5)',
            'summary(m, infer = TRUE, null = 25, delta = 5, side = ">")',
            'confint(pairs(m), adjust = "none")',
            "as.data.frame(e)",
            'as.data.frame(pairs(e, by = "wool"))',
        ),
        text('test(m, null = 30, side = ">")', 'm.test(null=30, side=">")'),
        text('test(pairs(e, by = "wool"), joint = TRUE)', 'pairs(e, by="wool").test(joint=True)'),
        text("test(m, joint = TRUE)", "m.test(joint=True)"),
        text(
            'emmeans(fit, list(pairwise ~ tension | wool, ~ wool), adjust = "bonf")',
            'emmeans(fit, ["pairwise ~ tension | wool", "~ wool"], adjust="bonf")',
        ),
        *texts("joint_tests(fit)", "joint_tests(e)", "joint_tests(fit, vcov. = vcovHC)"),
        *values("tidy(joint_tests(fit))", rtol=1e-3),
        *values("tidy(m)", "tidy(pairs(m), conf.int = TRUE)", "tidy(confint(m))", rtol=1e-6),
        *values('tidy(pairs(e, by = "tension"))'),
        *errors('emmeans(fit, "foo")', 'contrast(m, "foo")', "contrast(m, list(a = c(1, -1)))"),
        *errors('emmeans(fit, "wool", at = list(tension = "Z"))'),
    ),
    looms(
        "covariates",
        "lm(<<breaks ~ wool * x + factor(u) + b + l>>, d)",
        *texts(
            "emmeans(fit, <<pairwise ~ wool | x>>, at = list(x = c(2, 10.12345)))",
            "emmeans(fit, <<pairwise ~ x * wool>>)",
            "emmeans(fit, <<pairwise ~ u>>, at = list(u = c(1, 3)))",
            "emmeans(fit, <<~ wool | b + l>>)",
            'emmeans(fit, "wool", at = list(b = 0.5, x = c(1, 2)), weights = "cells")',
            'emtrends(fit, <<pairwise ~ wool>>, var = "x")',
        ),
        text('emmeans(fit, "x", cov.reduce = median)', 'emmeans(fit, "x", cov_reduce=np.median)'),
        *texts('emmeans(fit, "x", cov.reduce = FALSE)'),
    ),
    looms(
        "confounded",
        MODELS["empty-cell"],
        *texts("joint_tests(fit)", "joint_tests(lm(<<breaks ~ wool + x + I(2 * x) + u>>, d))"),
    ),
    looms(
        "robust",
        "rlm(<<breaks ~ wool + tension + gap>>, d)",
        *texts("emmeans(fit, <<pairwise ~ tension | wool>>, infer = TRUE)"),
    ),
    case(
        "groups-of-unequal-width",
        LIBRARY,
        *texts(
            "emmeans(lm(<<len ~ supp * factor(dose)>>, ToothGrowth), <<pairwise ~ supp | dose>>)"
        ),
        *texts('emmeans(lm(<<Sepal.Length ~ Species>>, iris), "1", by = "Species")'),
    ),
    looms(
        "curved-trend",
        "lm(<<log(breaks) ~ wool + poly(x, 2)>>, d)",
        *texts('emtrends(fit, "x", var = "x", at = list(x = c(1, 4)))'),
        numbers('summary(emtrends(fit, "wool", var="x"))'),
    ),
    *(
        looms(
            f"nested-{inner}",
            f"lm(<<breaks ~ {terms}>>, d, subset = <<cell != 'B-M'>>)",
            *texts('emmeans(fit, "wool")', f"emmeans(fit, <<pairwise ~ {inner}>>)"),
            *texts("emmeans(fit, <<~ 1>>)", f"emmeans(fit, <<~ {inner} | wool>>)"),
        )
        for inner, terms in {"tension": "wool/tension", "cell": "wool + cell"}.items()
    ),
]
