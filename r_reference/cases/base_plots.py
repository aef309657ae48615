"""The plots that surround a fit: data, lines, histograms, Q-Q, terms and added variables."""

from r_reference.cases.plots import MAY, fit, glm
from r_reference.steps import case, error, panels, run, value

WAITING = run("x <- faithful$waiting", "x = faithful.waiting")
SCATTER = "plot(weight ~ height, women)", 'plot("weight ~ height", women)'


def over_scatter(r, py):
    return panels(f"{SCATTER[0]}; {r}", f"{SCATTER[1]}, {py}")


def counted(r, py=None):
    return value(
        f'unclass(hist(x, {r}, plot = FALSE))[c("breaks", "counts", "density", "mids")]',
        f"hist(x, {py or r}, plot=False)",
    )


CASES = [
    case(
        "vectors",
        run("u <- women$height", "u = women.height"),
        run("v <- women$weight", "v = women.weight.to_numpy()"),
        panels("plot(u, v)"),
        panels("plot(v)"),
        *(panels(f"plot(u, v, type='{kind}')") for kind in "lbohsn"),
        panels(
            "plot(u, v, xlim = c(80, 50), ylim = c(0, 200), main = '$a$', xlab = 'b', pch = 1:3)",
            "plot(u, v, xlim=(80, 50), ylim=(0, 200), main='$a$', xlab='b', pch=[1, 2, 3])",
        ),
        panels("plot(women)"),
        error("plot(u, 1:3)", "plot(u, [1, 2, 3])"),
        error("plot(u, type='x')", words="invalid plot type 'x'"),
        error("plot(u, col='reed')"),
        error("plot(NA + u)", "plot(np.nan + u)", words="need finite 'ylim' values"),
    ),
    case(
        "formulas",
        MAY,
        panels("plot(log(Ozone) ~ Wind + Temp, may)", 'plot("log(Ozone) ~ Wind + Temp", may)'),
        panels(
            "plot(mpg ~ wt, data = mtcars, subset = cyl == 4)",
            'plot("mpg ~ wt", data=mtcars, subset="cyl == 4")',
        ),
        panels("plot(weight ~ group, PlantGrowth)", 'plot("weight ~ group", PlantGrowth)'),
    ),
    case(
        "additions",
        fit("weight ~ height", "women"),
        over_scatter("abline(fit)", "abline(fit)"),
        over_scatter("abline(10, 2, h = c(120, 130), v = 60)", "abline(10, 2, h=[120, 130], v=60)"),
        over_scatter("abline(coef(fit))", "abline(coef(fit))"),
        over_scatter(
            "abline(lm(weight ~ 0 + height, women))", 'abline(lm("weight ~ 0 + height", women))'
        ),
        over_scatter("abline(lm(mpg ~ wt + hp, mtcars))", 'abline(lm("mpg ~ wt + hp", mtcars))'),
        error("plot(women); abline(1:3)", "plot(women), abline([1, 2, 3])"),
        over_scatter("text(60:61, 140, c(TRUE, FALSE))", "text([60, 61], 140, [True, False])"),
        over_scatter("lines(lowess(women))", "lines(lowess(women))"),
        over_scatter("points(60:61, 140:141)", "points([60, 61], [140, 141])"),
        over_scatter(
            "legend('top', c('_a', '$b$'), lty = 1, bty = 'n')",
            "legend('top', ['_a', '$b$'], lty=1, bty='n')",
        ),
    ),
    case(
        "hist",
        WAITING,
        panels("hist(x)"),
        panels("hist(x, breaks = c(40, 60, 100))", "hist(x, breaks=[40, 60, 100])"),
        panels("hist(x, probability = TRUE)", "hist(x, probability=True)"),
        panels("hist(x, c(40, 60, 100), TRUE)", "hist(x, [40, 60, 100], True)"),
        *map(counted, ("30", "1", "'FD'", "'Scott'")),
        counted("right = FALSE", "right=False"),
        counted("c(43, 70, 96)", "[43, 70, 96]"),
        error("hist(x, c(50, 100))", "hist(x, [50, 100])"),
    ),
    case(
        "hist-edges",
        run("x <- c(0, 1, 1, 2, 3, 5)", "x = [0, 1, 1, 2, 3, 5]"),
        counted("include.lowest = FALSE", "include_lowest=False"),
        counted("c(0, 2, 2, 5)", "[0, 2, 2, 5]"),
        counted("c(0, 2, Inf)", "[0, 2, np.inf]"),
        counted("c(-1, 2, 5), include.lowest = FALSE", "[-1, 2, 5], include_lowest=False"),
        error("hist(x, c(0, 2, Inf))", "hist(x, [0, 2, np.inf])"),
        error("hist(x, c(0, 5), include.lowest = FALSE)", "hist(x, [0, 5], include_lowest=False)"),
        run("x <- matrix(1000 + 1:50 / 70, 2)", "x = 1000 + np.arange(1, 51).reshape(2, 25) / 70"),
        counted("'FD'"),
    ),
    case(
        "text-and-missing-groups",
        run(
            "d <- data.frame(y = c(1, 3, 9, NA), s = c('1', '20', NA, '3'), k = c(1, 1, 2, 3))",
            "d = {'y': [1, 3, 9, None], 's': ['1', '20', None, '3'], 'k': [1, 1, 2, 3]}",
        ),
        panels("plot(y ~ s, d)", "plot('y ~ s', d)"),
        value("lowess(c('1', '20', '3'), c(1, 3, 2))", "lowess(['1', '20', '3'], [1, 3, 2])"),
        panels("plot(y ~ factor(s), d)", "plot('y ~ factor(s)', d)"),
        panels("boxplot(y ~ k, d)", "boxplot('y ~ k', d)"),
        panels("boxplot(y ~ s, d, subset = k < 3)", "boxplot('y ~ s', d, subset='k < 3')"),
        run("Index <- 1:3", "Index = [1, 2, 3]"),
        run("g <- factor(c('a', 'b', 'a'))", "g = pd.Categorical(['a', 'b', 'a'])"),
        panels("plot(Index, g)"),
    ),
    case(
        "quantiles",
        MAY,
        panels("qqnorm(may$Ozone); qqline(may$Ozone)", "qqnorm(may.Ozone), qqline(may.Ozone)"),
        panels(
            "qqnorm(may$Wind, datax = TRUE); qqline(may$Wind, TRUE)",
            "qqnorm(may.Wind, datax=True), qqline(may.Wind, True)",
        ),
        value("qqnorm(may$Ozone, plot.it = FALSE)", "qqnorm(may.Ozone, plot_it=False)"),
        value("qqnorm(c(3, 1, 3, 2), plot.it = FALSE)", "qqnorm([3, 1, 3, 2], plot_it=False)"),
    ),
    case(
        "boxplot",
        panels(
            "boxplot(len ~ supp * dose, ToothGrowth)", 'boxplot("len ~ supp * dose", ToothGrowth)'
        ),
        panels("boxplot(airquality[1:3])", "boxplot(airquality.iloc[:, :3])"),
        panels("boxplot(list(1:3, 2:9))", "boxplot([[1, 2, 3], range(2, 10)])"),
        panels("boxplot(unname(as.matrix(cars)))", "boxplot(cars.to_numpy())"),
        panels("boxplot(cars$dist, range = 1)", "boxplot(cars.dist, range=1)"),
    ),
    case(
        "termplot",
        fit(
            "mpg ~ log(wt) + factor(cyl) + poly(hp, 2)",
            "mtcars",
            ", weights = qsec",
            ', weights="qsec"',
        ),
        panels(
            "termplot(fit, partial.resid = TRUE, se = TRUE, smooth = panel.smooth)",
            "termplot(fit, partial_resid=True, se=True, smooth=panel_smooth)",
        ),
        panels(
            "termplot(fit, terms = 2:3, ylim = 'free')", "termplot(fit, terms=[2, 3], ylim='free')"
        ),
        value("termplot(fit, se = TRUE, plot = FALSE)", "termplot(fit, se=True, plot=False)"),
    ),
    case(
        "termplot-one-variable-twice",
        fit("mpg ~ wt + I(wt^2) + hp", "mtcars"),
        *(
            value(f"termplot(fit, plot = FALSE)[[{i}]]", f"termplot(fit, plot=False)[{name!r}]")
            for i, name in enumerate(["wt", "I(wt^2)", "hp"], 1)
        ),
    ),
    case(
        "termplot-missing-and-glm",
        MAY,
        glm("Ozone ~ sqrt(Wind)", "may", "poisson"),
        panels(
            "termplot(fit, partial.resid = TRUE, se = TRUE)",
            "termplot(fit, partial_resid=True, se=True)",
        ),
    ),
    case(
        "termplot-interaction", fit("mpg ~ wt * hp", "mtcars"), panels("termplot(fit, ylim='free')")
    ),
    case(
        "avPlots",
        fit("mpg ~ wt + factor(cyl)", "mtcars"),
        panels("avPlots(fit)"),
        panels("avPlots(fit, ~ . - factor(cyl), TRUE)", 'avPlots(fit, "~ . - factor(cyl)", True)'),
    ),
    case(
        "avPlots-weighted",
        fit("mpg ~ 0 + wt + hp", "mtcars", ", weights = qsec", ', weights="qsec"'),
        panels("avPlots(fit)"),
    ),
    case("avPlots-glm", glm("carb ~ wt + hp", "mtcars", "poisson"), panels("avPlots(fit)")),
]
