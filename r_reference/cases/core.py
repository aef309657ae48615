"""The fit, its printed summary, its accessors and the four diagnostics."""

from r_reference.steps import case, error, fit, frame, run, text, value

DIAGNOSTICS = [
    value("hatvalues(fit)"),
    value("rstandard(fit)"),
    value("rstudent(fit)"),
    value("cooks.distance(fit)"),
]
ACCESSORS = [
    *(value(f"{name}(fit)") for name in ("coef", "resid", "fitted", "sigma", "nobs", "deviance")),
    value("df.residual(fit)", "df_residual(fit)"),
]
PRINTED = [text("fit"), text("summary(fit)")]
EVERYTHING = [*PRINTED, *ACCESSORS, *DIAGNOSTICS]

SMALL = frame(
    "d",
    "data.frame(y = c(3.1, 4.7, NA, 7.9, 6.4, 9.8, 9.1, 12.6, 11.3, 15.2), x = c(1:9, 12),"
    " z = c(5, 3, 8, 1, 9, 2, 2, 7, 4, 6), w = c(1, 2, 1, 0, 3, 1, 2, 0.5, 1, 4),"
    ' g = c("a", "b", "a", "b", "a", "b", "a", "b", "a", "c"), k = 2.5, o = 0)',
)

MODELS = {
    **{f"anscombe-{k}": fit(f"y{k} ~ x{k}", "anscombe") for k in range(1, 5)},
    "row-names": fit("sr ~ .", "LifeCycleSavings"),
    "ill-conditioned": fit("Employed ~ .", "longley"),
    "missing": fit("Ozone ~ Solar.R + Wind", "airquality", subset="Month < 7"),
    "weights": fit("dist ~ speed", "cars", weights="1/speed"),
    "equal-weights": fit("weight ~ height", "women", weights="rep(2, 15)"),
    "zero-weights": fit("mpg ~ wt", "mtcars", weights="carb - 1"),
    "subset-with-missing": fit("Temp ~ Wind", "airquality", subset="Ozone > 90"),
    "no-intercept": fit("weight ~ height - 1", "women"),
    "dummies-for-intercept": fit("weight ~ 0 + group", "PlantGrowth"),
    "intercept-only": fit("weight ~ 1", "women"),
    "empty": fit("weight ~ 0", "women"),
    "aliased": fit("mpg ~ wt + I(2 * wt) + hp", "mtcars"),
    "offsets": fit("mpg ~ wt + offset(-0.03 * hp)", "mtcars", offset="log(qsec)"),
    "wide-scales": fit("I(mpg * 1e+06) ~ I(wt/1e+14) + I(disp * 1e+13)", "mtcars"),
    "long-call": fit(
        "mpg ~ cyl + disp + hp + drat + wt + qsec + vs + am + gear + carb + I(wt^2) + wt:hp",
        "mtcars",
        subset="carb < 8",
        weights="qsec",
    ),
}
SMALL_MODELS = {
    "few-residuals": fit("y ~ x + z + I(x^2)", "d"),
    "leverage-one": fit("z ~ g", "d"),
    "constant-and-zero-columns": fit("y ~ k + o + z", "d"),
    "nothing-kept": fit("y ~ 0 + o", "d"),
    "more-columns-than-rows": fit("y ~ x * z + w", "d", subset="3:6"),
    "saturated": fit("y ~ x", "d", subset="1:2"),
    "zero-response": fit("o ~ x", "d"),
    "zero-weight-and-missing": fit("y ~ x", "d", weights="w"),
    "seconds-kept": fit("y ~ I(1.7e+09 + 100 * x)", "d"),
    "seconds-aliased": fit("y ~ I(1.7e+09 + x)", "d"),
    "logical-response": fit("I(z > 4) ~ x", "d"),
}

CASES = [
    *(case(name, model, *EVERYTHING) for name, model in MODELS.items()),
    *(case(name, SMALL, model, *EVERYTHING) for name, model in SMALL_MODELS.items()),
    case(
        "na-exclude",
        SMALL,
        run(
            "fit <- lm(y ~ log(x), data = d, na.action = na.exclude)",
            'fit = lm("y ~ log(x)", data=d, na_action=na_exclude)',
        ),
        *EVERYTHING,
        value("fit$residuals", "fit.residuals"),
        value("c(fit$na.action)", "fit.na_action"),
        run("fit <- update(fit, weights = z)", 'fit = update(fit, weights="z")'),
        value("weights(fit)"),
        value("rstudent(fit)"),
    ),
    case(
        "components",
        fit("mpg ~ wt + I(2 * wt) + factor(cyl)", "mtcars", weights="hp"),
        run("s <- summary(fit, correlation = TRUE)", "s = summary(fit, correlation=True)"),
        *(
            value(f"fit${name}", f"fit.{name.replace('.', '_')}")
            for name in (
                *("coefficients", "coef", "residuals", "resid", "fitted.values", "fitted"),
                *("rank", "df.residual", "assign", "weights", "xlevels", "effects"),
            )
        ),
        *(
            value(f"s${name}", f"s.{name.replace('.', '_')}")
            for name in (
                *("coefficients", "coef", "sigma", "r.squared", "adj.r.squared", "fstatistic"),
                *("df", "cov.unscaled", "aliased", "residuals", "correlation"),
            )
        ),
        value("unname(fit$qr$qr[, 1:4])", "fit.qr.qr[:, :4]"),
        value("fit$qr$qraux[1:4]", "fit.qr.qraux[:4]"),
        value("fit$qr$pivot", "fit.qr.pivot"),
        text("fit$call", "fit.call"),
        text("s"),
        value("vcov(fit)"),
        value("vcov(fit, complete = FALSE)", "vcov(fit, complete=False)"),
        value("coef(fit, complete = FALSE)", "coef(fit, complete=False)"),
        value("weighted.residuals(fit)", "weighted_residuals(fit)"),
        value('rstandard(fit, type = "predictive")'),
        *(
            value(f'residuals(fit, type = "{type}")')
            for type in ("working", "response", "deviance", "pearson", "partial")
        ),
    ),
    case(
        "abbreviations",
        fit("mpg ~ wt + factor(cyl)", "mtcars", subset='rownames(mtcars) != "Valiant"'),
        value("fit$df", "fit.df"),
        value("fit$fit", "fit.fit"),
        value("summary(fit)$adj.r.sq", "summary(fit).adj_r_sq"),
        value("summary(fit, cor = TRUE)$cor", "summary(fit, cor=True).cor"),
        value("lm.influence(fit)$coef", "lm_influence(fit).coef"),
        value("resid(summary(fit))"),
        value("vcov(summary(fit))"),
        text(
            'predict(fit, new = head(mtcars, 2), se = TRUE, int = "c")',
            'predict(fit, new=mtcars.head(2), se=True, int="c")',
        ),
        text("print(formula(fit))", "rprint(formula(fit))"),
        text("summary(aov(fit))"),
    ),
    case(
        "summary-of-numbers",
        text("summary(airquality$Ozone)", "summary(airquality.Ozone)"),
        text("summary(resid(lm(mpg ~ wt, mtcars)))", 'summary(resid(lm("mpg ~ wt", mtcars)))'),
        text("summary(c(1, 2, Inf))", "summary([1, 2, np.inf])"),
        *(
            text(
                f"summary(sin(1:{n})^9 * 10^{k})",
                f"summary(np.sin(np.arange(1, {n + 1}))**9 * 10.0**{k})",
            )
            for n in (3, 8, 22, 44)
            for k in (-7, -2, 0, 3, 8)
        ),
    ),
    case(
        "print-options",
        fit("mpg ~ wt + hp + disp + qsec + drat", "mtcars"),
        text("print(summary(fit), digits = 6)", "rprint(summary(fit), digits=6)"),
        text("print(fit, digits = 2)", "rprint(fit, digits=2)"),
        text(
            "print(summary(fit), signif.stars = FALSE)", "rprint(summary(fit), signif_stars=False)"
        ),
        run("options(digits = 5, scipen = 10, width = 40)"),
        *PRINTED,
        text("summary(fit, correlation = TRUE)", "summary(fit, correlation=True)"),
    ),
    case(
        "round-degrees-of-freedom",
        run("x <- 1:100002", "x = np.arange(1, 100003)"),
        run("y <- sin(x) + x / 1e6", "y = np.sin(x) + x / 1e6"),
        text("summary(lm(y ~ x))", 'summary(lm("y ~ x"))'),
    ),
    case(
        "infinite-in-a-row-of-zero-weight",
        SMALL,
        fit("y ~ I(1/w)", "d", weights="w"),
        value("coef(fit)"),
        value("coef(summary(fit))"),
    ),
    case(
        "perfect-fit-warns",
        SMALL,
        fit("I(2 * x + 1) ~ x", "d"),
        value("summary(fit)$r.squared", "summary(fit).r_squared"),
    ),
    case(
        "written-arguments",
        run(
            "fit <- lm(breaks ~ wool + tension, warpbreaks, singular.ok = FALSE, tol = 1e-10,"
            ' na.action = "na.fail", contrasts = list(wool = contr.sum, tension = "contr.SAS"))',
            'fit = lm("breaks ~ wool + tension", warpbreaks, singular_ok=False, tol=1e-10,'
            ' na_action="na.fail", contrasts={"wool": contr_sum, "tension": "contr.SAS"})',
        ),
        text("fit"),
    ),
    case(
        "errors",
        SMALL,
        *(
            error(*fit(formula, "d", **arguments)[1:3])
            for formula, arguments in [
                ("y ~ weight", {}),
                ("y ~ log(w)", {}),
                ("log(w) ~ x", {}),
                ("y ~ x", {"weights": "z - 3"}),
                ("y ~ x", {"weights": "z > 3"}),
                ("y ~ x", {"weights": "1:3"}),
                ("y ~ x[-1]", {}),
                ("y ~ x", {"subset": "x > 100"}),
                ("y ~ x", {"subset": "is.na(y)"}),
                ("y ~ g", {"subset": 'g == "a"'}),
                ("y ~ x^z", {}),
                ("y ~ 2 * x", {}),
            ]
        ),
        error("lm(y ~ x, d, na.action = na.fail)", 'lm("y ~ x", d, na_action=na_fail)'),
        error("lm(y ~ k, d, singular.ok = FALSE)", 'lm("y ~ k", d, singular_ok=False)'),
        error("lm(y ~ .)", 'lm("y ~ .")', words="'.' in formula and no 'data' argument"),
    ),
]
