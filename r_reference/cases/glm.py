"""glm: every family with every link that R documents for it, and the forms of response."""

from r_reference.steps import case, error, frame, run, text, value

DATA = frame(
    "d",
    "{ set.seed(7); x <- round(runif(20, 1, 3), 2); n <- sample(4:9, 20, TRUE);"
    ' data.frame(x, n, g = rep(c("a", "b"), 10), k = rbinom(20, n, 0.15 * x),'
    " count = rpois(20, 3 * x), size = round(rgamma(20, 20, 10 / x), 2),"
    " w = rep(c(1, 2, 0, 1, 3), 4), yes = runif(20) < x / 4, gap = c(NA, x[-1])) }",
)
LINKS = {
    ("gaussian", "size"): ("identity", "log", "inverse"),
    ("binomial", "cbind(k, n - k)"): ("logit", "probit", "cauchit", "log", "cloglog"),
    ("quasibinomial", "cbind(k, n - k)"): ("logit", "probit", "cauchit", "log", "cloglog"),
    ("poisson", "count"): ("log", "identity", "sqrt"),
    ("quasipoisson", "count"): ("log", "identity", "sqrt"),
    ("Gamma", "size"): ("inverse", "identity", "log"),
    ("inverse.gaussian", "size"): ("1/mu^2", "inverse", "identity", "log"),
}


def glm(formula, family, r="", py=None):
    return run(
        f"fit <- glm({formula}, family = {family}, data = d{r})",
        f"fit = glm({formula!r}, family={family.replace('e.g', 'e_g')}, data=d{py or r})",
    )


BASICS = [
    text("fit"),
    text("summary(fit)"),
    value("coef(summary(fit))"),
    value("rstudent(fit)"),
    value(
        'predict(fit, d[2:4, ], type = "response", se.fit = TRUE)',
        'predict(fit, d.iloc[1:4], type="response", se_fit=True)',
    ),
]
EVERYTHING = [
    *BASICS,
    *(
        value(f"{name}(fit)")
        for name in (
            *("resid", "fitted", "predict", "vcov", "weights", "deviance", "nobs", "sigma"),
            *("hatvalues", "rstandard", "cooks.distance", "dfbetas", "dffits"),
        )
    ),
    *(
        value(f'residuals(fit, type = "{type}")')
        for type in ("pearson", "working", "response", "partial")
    ),
    value('rstandard(fit, type = "pearson")'),
    value('predict(fit, type = "terms")'),
    *(
        value(f"fit${name}", f"fit.{name.replace('.', '_')}")
        for name in ("aic", "null.deviance", "df.null", "iter", "weights", "prior.weights", "y")
    ),
]
FORMS = {
    "logical": glm("yes ~ x", "binomial"),
    "factor": glm("factor(g) ~ x", '"binomial"'),
    "shares": glm("k/n ~ x", "binomial()", ", weights = n", ', weights="n"'),
    "counts-with-weights": glm("cbind(k, n - k) ~ x", "binomial", ", weights = n", ', weights="n"'),
    "zero-weights": glm("size ~ x + g", "Gamma", ", weights = w", ', weights="w"'),
    "offset": glm("count ~ x + offset(log(n))", "poisson"),
    "no-intercept": glm("count ~ 0 + x", "quasipoisson", ", offset = log(n)", ', offset="log(n)"'),
    "aliased": glm("count ~ x + I(2 * x) + g", "poisson"),
    "na-exclude": glm(
        "yes ~ gap", "binomial", ", na.action = na.exclude", ", na_action=na_exclude"
    ),
}
AWKWARD = {
    "start": glm("count ~ x", "poisson", ", start = c(0, 1)", ", start=[0, 1]"),
    "not-converged": glm(
        "count ~ x",
        "poisson",
        ", control = glm.control(maxit = 2)",
        ", control=glm_control(maxit=2)",
    ),
    "control-list": glm(
        "yes ~ x", "binomial", ", control = list(epsilon = 0.01)", ', control={"epsilon": 0.01}'
    ),
    "step-halving": glm(
        "yes ~ x", 'binomial(link = "log")', ", start = c(-4, 0.1)", ", start=[-4, 0.1]"
    ),
    "non-integer-successes": glm("k/n ~ x", "binomial"),
    "non-integer-counts": glm("size ~ x", "poisson"),
    "infinite-null-deviance": glm("count ~ 0 + x", 'poisson(link = "identity")'),
    "intercept-only": glm("count ~ 1", "poisson"),
    "empty": glm("count ~ 0 + offset(x)", "poisson"),
}

CASES = [
    *(
        case(f"{family}-{link}", DATA, glm(f"{y} ~ x + g", f'{family}(link = "{link}")'), *BASICS)
        for (family, y), links in LINKS.items()
        for link in links
    ),
    *(case(name, DATA, model, *EVERYTHING) for name, model in FORMS.items()),
    *(
        case(name, DATA, model, text("fit"), text("summary(fit)"))
        for name, model in AWKWARD.items()
    ),
    case(
        "separation",
        DATA,
        glm("I(x > 2) ~ x", "binomial"),
        value("fit$iter", "fit.iter"),
        value("fit$converged", "fit.converged"),
    ),
    case(
        "summary-arguments",
        DATA,
        glm("size ~ x + g", "Gamma"),
        text("summary(fit, dispersion = 1)"),
        text("predict(fit, d[1:2, ], se.fit = TRUE)", "predict(fit, d[:2], se_fit=True)"),
        text("summary(fit, correlation = TRUE)", "summary(fit, correlation=True)"),
        text("fit$family", "fit.family"),
        text(
            "update(fit, . ~ . - g, family = gaussian)", 'update(fit, ". ~ . - g", family=gaussian)'
        ),
    ),
    case(
        "errors",
        DATA,
        *(
            error(*glm(formula, family)[1:3])
            for formula, family in [
                ("count ~ x", "binomial"),
                ("g ~ x", "binomial"),
                ("cbind(k, n, n) ~ x", "binomial"),
                ("I(count - 5) ~ x", "poisson"),
                ("I(count - 5) ~ x", "quasipoisson"),
                ("w ~ x", "Gamma"),
                ("w ~ x", "inverse.gaussian"),
                ("w ~ x", 'gaussian(link = "log")'),
                ("count ~ log(w)", "poisson"),
                ("count ~ 0", 'poisson(link = "identity")'),
                ("size ~ 0", "Gamma"),
                ("I(x > 2) ~ x", 'binomial(link = "log")'),
            ]
        ),
        error(*glm("count ~ x", "poisson", ", start = 1", ", start=[1]")[1:3], "should equal 2"),
    ),
]
