"""predict, the deletion diagnostics, update and several responses."""

from r_reference.steps import case, error, fit, frame, run, text, value

DATA = frame(
    "d",
    "data.frame(y = c(3.1, 4.7, NA, 7.9, 6.4, 9.8, 9.1, 12.6, 11.3, 15.2, 8.8, 5.5),"
    " x = c(1:9, 12, 7, 2), z = c(5, 3, 8, 1, 9, 2, 2, 7, 4, 6, 3, 8),"
    ' w = c(1, 2, 1, 0, 3, 1, 2, 0.5, 1, 4, 1, 2), g = rep(c("a", "b", "c"), 4),'
    ' day = as.Date("2024-01-01") + c(0:10 * 3, 50), on = rep(c(TRUE, FALSE), 6))',
)
NEW = frame(
    "new",
    "data.frame(x = c(2.5, NA, 14, 6), z = c(1, 2, 3, 4), w = c(1, 2, 4, 8),"
    ' g = c("c", "a", "a", NA),'
    ' day = as.Date("2024-03-01") + 0:3, on = c(TRUE, TRUE, NA, FALSE), row.names = letters[1:4])',
)
MODELS = {
    "plain": fit("y ~ x + g", "d"),
    "weights": fit("y ~ x + z", "d", weights="z"),
    "zero-weights": fit("y ~ x + z", "d", weights="w"),
    "offsets": fit("y ~ x + offset(z/2)", "d", offset="w"),
    "aliased": fit("y ~ x + I(2 * x) + z", "d"),
    "no-intercept": fit("y ~ 0 + g + x", "d"),
    "learnt-bases": fit("y ~ poly(x, 2) + scale(z)", "d", subset="!is.na(x)"),
    "date-and-logical": fit("y ~ day + on", "d"),
    "na-exclude": run(
        "fit <- lm(y ~ x + g, d, na.action = na.exclude)",
        'fit = lm("y ~ x + g", d, na_action=na_exclude)',
    ),
}


def predicted(arguments=""):
    python = arguments.replace(".", "_").replace("0_", "0.").replace("TRUE", "True")
    return value(f"predict(fit{arguments})", f"predict(fit{python})")


def predictions(name):
    steps = [
        predicted(),
        predicted(", se.fit = TRUE"),
        predicted(', interval = "prediction"'),
        predicted(', type = "terms", se.fit = TRUE'),
    ]
    new = ", new[-2, ]" if name == "learnt-bases" else ", new"
    for arguments in (
        "",
        ', interval = "confidence", level = 0.9',
        ', interval = "prediction", se.fit = TRUE',
        ', interval = "prediction", pred.var = 4',
        ", se.fit = TRUE, scale = 2, df = 7",
        ', type = "terms"',
        ', type = "terms", interval = "confidence"',
    ):
        step = predicted(new + arguments)
        steps.append(step._replace(py=step.py.replace("new[-2, ]", 'new.drop("b")')))
    return steps


INFLUENCE = [
    *(value(f"{name}(fit)") for name in ("dfbeta", "dfbetas", "dffits", "covratio")),
    value("lm.influence(fit)", "lm_influence(fit)"),
]

CASES = [
    *(case(f"predict-{k}", DATA, NEW, model, *predictions(k)) for k, model in MODELS.items()),
    *(case(f"influence-{name}", DATA, model, *INFLUENCE) for name, model in MODELS.items()),
    case("influence-leverage-one", fit("y4 ~ x4", "anscombe"), *INFLUENCE),
    case(
        "influence-printed", DATA, MODELS["plain"], text("lm.influence(fit)", "lm_influence(fit)")
    ),
    case(
        "predict-arguments",
        DATA,
        NEW,
        MODELS["weights"],
        value(
            'predict(fit, new, interval = "prediction", weights = ~w)',
            'predict(fit, new, interval="prediction", weights="w")',
        ),
        value(
            'predict(fit, new, interval = "p", weights = new$z)',
            'predict(fit, new, interval="p", weights=new["z"])',
        ),
        value("predict(fit, new, na.action = na.omit)", "predict(fit, new, na_action=na_omit)"),
        value('predict(fit, new, type = "terms", terms = "z")'),
        value('predict(fit, new, type = "terms", terms = 1)'),
        value("predict(fit, list(x = 3, z = 1))", 'predict(fit, {"x": 3, "z": 1})'),
    ),
    case(
        "predict-not-estimable",
        frame("d", "data.frame(y = c(2.3, 2.9, 4.8, 5.1, 7.4), a = c(1:4, 7), b = 3 * c(1:4, 7))"),
        frame("new", "data.frame(a = c(6, 6), b = c(18, 5))"),
        fit("y ~ a + b", "d"),
        *(
            value(f'predict(fit, new, rankdeficient = "{rule}")')
            for rule in ("warnif", "simple", "non-estim", "NA", "NAwarn")
        ),
        value("predict(fit, new[1, ])", "predict(fit, new.head(1))"),
    ),
    case(
        "predict-errors",
        DATA,
        MODELS["plain"],
        error('predict(fit, list(x = 1, g = "z"))', 'predict(fit, {"x": 1, "g": "z"})'),
        error('predict(fit, list(x = "1", g = "a"))', 'predict(fit, {"x": "1", "g": "a"})'),
        error("predict(fit, list(x = 1, g = 1))", 'predict(fit, {"x": 1, "g": 1})', "was fitted"),
        error('predict(fit, list(g = "a"))', 'predict(fit, {"g": "a"})'),
    ),
    case(
        "update",
        fit("mpg ~ wt * hp + offset(qsec/10)", "mtcars", weights="drat"),
        *(
            text(f"update(fit, {formula})", f"update(fit, {formula!r})")
            for formula in (
                *(". ~ . - wt:hp", "~. + factor(cyl)", "log(.) ~ .", ". ~ . - 1", ". ~ 1"),
                *(". ~ .:am", "disp ~ (. + vs)^2"),
            )
        ),
        text("update(fit, subset = am == 0)", 'update(fit, subset="am == 0")'),
        text("update(fit, weights = NULL)", "update(fit, weights=None)"),
        run("few <- head(mtcars, 12)", "few = mtcars.head(12)"),
        text("update(fit, data = few)", "update(fit, data=few)"),
        run("mtcars$new <- mtcars$disp / 100", 'mtcars["new"] = mtcars["disp"] / 100'),
        text("update(fit, . ~ . + new)", 'update(fit, ". ~ . + new")'),
        fit("Fertility ~ . - Catholic", "swiss"),
        text("formula(fit)"),
        text("update(fit, . ~ . - Education)", 'update(fit, ". ~ . - Education")'),
        text("update(y ~ a * b, ~. - a + c)", 'update("y ~ a * b", "~. - a + c")'),
    ),
    *(
        case(
            f"several-responses-{name}",
            DATA,
            NEW,
            model,
            text("fit"),
            text("summary(fit)"),
            *(
                value(f"{function}(fit)")
                for function in (
                    *("coef", "resid", "fitted", "vcov", "sigma", "deviance"),
                    *("rstandard", "rstudent", "cooks.distance"),
                )
            ),
            value("predict(fit, new)"),
        )
        for name, model in {
            "named": fit("cbind(y, z) ~ x + g", "d"),
            "half-named": fit("cbind(y, log(z)) ~ x", "d"),
            "unnamed": fit("cbind(log(y), log(z)) ~ x", "d"),
            "aliased-with-offset": fit("cbind(a = y, b = z) ~ x + I(x + 1) + offset(w)", "d"),
        }.items()
    ),
]
