"""Bars, strips, curves, shapes, colours, and the plots of densities, series and comparisons."""

from r_reference.steps import (
    both,
    case,
    error,
    errors,
    panels,
    run,
    runs,
    text,
    texts,
    value,
    values,
)


def drawn(*codes):
    """Plots that are written once. In Python, a comma parts the calls of one plot."""
    steps = [both(panels, code) for code in codes]
    return [step._replace(py=step.py.replace("; ", ", ")) for step in steps]


MATRIX = run(
    'm <- matrix(1:6, 2, dimnames = list(c("a", "b"), c("x", "y", "z")))',
    'm = pd.DataFrame([[1, 3, 5], [2, 4, 6]], ["a", "b"], ["x", "y", "z"])',
)
TEETH = runs("dose <- ToothGrowth$dose", "supp <- ToothGrowth$supp", "y <- ToothGrowth$len")
ERUPTIONS = runs("x <- faithful$eruptions")
KERNELS = ("epanechnikov", "rectangular", "triangular", "biweight", "cosine", "optcosine")

CASES = [
    case(
        "barplot",
        MATRIX,
        run("v <- c(a = 1, b = 3, c = 2)", "v = pd.Series({'a': 1, 'b': 3, 'c': 2})"),
        *drawn(
            "barplot(v)",
            'barplot(v, horiz = TRUE, names.arg = c("p", "q", "r"), xlab = "n", xlim = c(0, 9))',
            "barplot(c(-1, 3), width = c(1, 2), space = 1)",
            "barplot(c(-1, -3), offset = 2)",
            'barplot(c(1, 30), log = "y")',
            "barplot(m)",
            "barplot(m, beside = TRUE)",
            "barplot(m, beside = TRUE, horiz = TRUE, width = c(1, 2), space = c(0.5, 2))",
            "barplot(<<demand ~ Time>>, BOD)",
            "barplot(<<extra ~ group + ID>>, sleep, beside = TRUE)",
        ),
        value(
            "c(barplot(1:4, space = c(1, 2), plot = FALSE))",
            "barplot([1, 2, 3, 4], space=[1, 2], plot=False)",
        ),
        *values("boxplot(c(1, Inf, Inf, Inf), plot = FALSE)$out"),
        *values("barplot(m, plot = FALSE)", "barplot(m, beside = TRUE, plot = FALSE)"),
        both(error, 'barplot(v, names.arg = c("a", "b"))'),
        both(error, "barplot(<<mpg ~ cyl>>, mtcars)", words="duplicated categorical values"),
    ),
    case(
        "factors",
        *TEETH,
        *drawn("plot(supp)", "plot(<<supp ~ len>>, ToothGrowth)"),
        *drawn("plot(<<factor(cyl) ~ factor(am)>>, mtcars)"),
    ),
    case(
        "boxplot",
        *drawn(
            "boxplot(<<len ~ supp>>, ToothGrowth, notch = TRUE, horizontal = TRUE, ylim = c(0, 9))",
            "plot(<<len ~ supp>>, ToothGrowth, notch = TRUE, varwidth = TRUE, outline = FALSE)",
            "boxplot(<<mpg ~ cyl>>, mtcars, varwidth = TRUE, outline = FALSE)",
            'boxplot(<<mpg ~ cyl>>, mtcars, at = c(1, 2, 5), boxwex = 0.3, log = "y")',
        ),
        *texts("boxplot(<<count ~ spray>>, InsectSprays, plot = FALSE)"),
        *texts("boxplot(c(1, 30, 2, 3, 4, -20), plot = FALSE)"),
    ),
    case(
        "hist",
        *ERUPTIONS,
        *drawn("hist(x, labels = TRUE)", "hist(x, nclass = 3); hist(x / 2 + 1, add = TRUE)"),
        *drawn("plot(hist(x, plot = FALSE), FALSE)"),
        *texts("hist(x, plot = FALSE)"),
    ),
    case(
        "stripchart",
        *drawn(
            "stripchart(<<len ~ supp>>, ToothGrowth, vertical = TRUE)",
            "stripchart(<<weight ~ group>>, PlantGrowth)",
            'set.seed(1); stripchart(<<weight ~ group>>, PlantGrowth, method = "jitter")',
            'stripchart(<<len ~ supp>>, ToothGrowth, method = "stack")',
            "stripchart(women)",
        ),
    ),
    case(
        "several-lines",
        MATRIX,
        *TEETH,
        *runs("u <- c(3, 7)"),
        *drawn(
            "matplot(m)",
            'matplot(u, m, type = "lpb", log = "y")',
            "plot(u, u); matlines(u, m)",
            "interaction.plot(dose, supp, y, legend = FALSE)",
            'interaction.plot(supp, dose, y, type = "b", legend = FALSE, ylim = c(0, 30))',
        ),
        *errors("matplot(c(1, 2, 3), m)"),
    ),
    case(
        "curve",
        *runs("b <- c(1, 2)"),
        *drawn(
            "curve(<<x^2>>)",
            "curve(<<sin>>, -1, 4, n = 7)",
            'curve(<<b[1] + b[2] * t>>, xlim = c(1, 50), xname = "t", log = "x")',
            "plot(cars); curve(<<x^2 / 5>>, add = TRUE)",
            'plot(cars, log = "x"); curve(<<x^2 / 5>>, add = TRUE)',
        ),
        *errors("curve(<<2>>)"),
        panels("curve(sqrt, 0, 4, ylab = 'r')", "curve(np.sqrt, 0, 4, ylab='r')"),
    ),
    case(
        "shapes-and-margins",
        *drawn(
            "plot(cars); polygon(c(5, 9, 7, NA, 12, 15, 14), c(1, 1, 50, NA, 3, 3, 60))",
            "plot(cars); rect(c(5, 9), 0, 20, c(40, 50))",
            "plot(cars); arrows(c(5, 9), 0, 20, c(40, 50), code = 3); segments(5, 6, y1 = 90)",
            "plot(cars); grid()",
            "plot(cars); grid(3, NA)",
            'plot(cars, ann = FALSE); title("A", xlab = "B", ylab = "C")',
            'plot(cars, axes = FALSE); axis(1, c(5, 20), c("a", "b")); box()',
            'plot(cars, xaxs = "i", yaxs = "i")',
            "plot(cars, asp = 0.5)",
            'plot(NULL, xlim = c(0, 1), ylim = c(2, 3), xlab = "", ylab = "")',
        ),
        value("{plot(cars); axis(4)}", "(plot(cars), axis(4))[1]"),
        value('{plot(cars, log = "y"); par("usr")}', '(plot(cars, log="y"), par("usr"))[1]'),
    ),
    case(
        "par",
        value(
            '{o <- par(mfrow = 2:3); a <- c(par("mfrow"), par("cex"), par("mai")); par(o); a}',
            '(old := par(mfrow=(2, 3)), [*par("mfrow"), par("cex"), *par("mai")], par(old))[1]',
        ),
    ),
    case(
        "colours",
        *texts(
            "gray(c(0, 0.3, 0.5, 0.85, 1), 0.5)",
            "rgb(c(0, 1), 0.5, 0.3, 0.2)",
            "rgb(c(10, 255), 20.6, 30, maxColorValue = 255)",
            'adjustcolor(c("navy", "gray", "#11223344"), 0.5, red.f = 0.5)',
            "adjustcolor(c(2, 3), offset = c(0.2, 0.2, 0.2, 0))",
            "gray.colors(7)",
            "rainbow(7)",
        ),
        *errors("rgb(2, 0, 0)", "gray(2)"),
    ),
    case(
        "density",
        *ERUPTIONS,
        *runs("ozone <- airquality$Ozone", "w <- faithful$waiting / 19284"),
        *texts("density(x)", 'density(x, bw = 0.2, kernel = "epan")'),
        *texts("density(ozone, adjust = 2, na.rm = TRUE)"),
        *values(
            "density(x, n = 20)$y",
            'density(x, "nrd", n = 700, cut = 0)$y',
            "density(x, 0.1, weights = w, n = 30)$y",
            "density(c(1, 1, 1, 1, 1, 9, Inf), n = 5)$y",
            "density(c(2, 2))$bw",
            *(f'density(x, kernel = "{kernel}", n = 30, cut = 1)$y' for kernel in KERNELS),
        ),
        value(
            "density(x, 0.05, from = 2, to = 3, n = 9)$y", "density(x, 0.05, from_=2, to=3, n=9).y"
        ),
        text("print(density(x, 2), digits = 3)", "rprint(density(x, 2), digits=3)"),
        *drawn("plot(density(x, n = 40))", "hist(x, freq = FALSE); lines(density(x, n = 40))"),
        *errors("density(ozone)", "density(c(1))", "density(x, -1)"),
    ),
    case(
        "acf",
        *ERUPTIONS,
        *runs("ozone <- airquality$Ozone"),
        *texts(
            "acf(x, plot = FALSE)",
            'acf(x, 3, "cov", FALSE)',
            "acf(x, 2, plot = FALSE, demean = FALSE)",
            "pacf(x, plot = FALSE)",
        ),
        *(
            value(f"c({call}, 9, plot = FALSE)$acf)", f"np.ravel({call}, 9, plot=False).acf)")
            for call in ("acf(x", "pacf(x")
        ),
        *drawn("acf(x)", "pacf(x, ci = 0.9)", 'acf(x, 5, "cov")', 'acf(x, ci.type = "ma")'),
        both(error, "acf(ozone)", words="missing values in object"),
    ),
    case(
        "TukeyHSD",
        *drawn("plot(TukeyHSD(aov(<<breaks ~ tension>>, warpbreaks), conf.level = 0.9))"),
    ),
    case(
        "fit",
        *runs("fit <- lm(<<mpg ~ wt>>, mtcars)"),
        *drawn("plot(fit, 3, xlim = c(0, 40))"),
        *drawn("plot(fit, c(1, 3), panel = points)"),
    ),
]
