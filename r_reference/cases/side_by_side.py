"""stargazer: models side by side, and tables of data, as text, LaTeX and HTML."""

import re

from r_reference.steps import case, frame, python, run, runs, text

LIBRARY = run("library(stargazer)", "from rlike.base import diag, sqrt, exp")
CARS = frame(
    "d", "transform(mtcars, a_b = hp * 1e4, gap = ifelse(carb == 3, NA, drat), u = carb - 1)"
)
FITS = runs(
    "a <- lm(<<mpg ~ wt>>, d)",
    "b <- lm(<<mpg ~ hp * wt + factor(cyl)>>, d)",
    "g <- glm(<<am ~ wt>>, binomial, d)",
)
ALL = ("text", "latex", "html")


def tables(*calls, types=("text",)):
    """Python takes a list where R has `list(...)` with no names, written here as `[...]`."""
    steps = []
    for call in calls:
        for kind in types:
            code = f'stargazer({call}, type = "{kind}", header = FALSE)'
            in_r = re.sub(r"<<|>>", "", code).replace("[", "list(").replace("]", ")")
            steps.append(text(f"invisible(suppressWarnings({in_r}))", f"{python(code)} and None"))
    return steps


def cars(name, *steps):
    return case(name, LIBRARY, CARS, *FITS, *steps)


CASES = [
    cars("plain", *tables("a", "a, b", "[a, b, g]", "g, g", types=ALL)),
    cars(
        "awkward-fits",
        *runs(
            "m <- lm(<<log(mpg) ~ a_b + wt + I(2 * wt) + gap>>, d, weights = <<u>>)",
            "big <- lm(<<a_b ~ I(wt^2) + log(qsec)>>, d)",
            "flat <- lm(<<log(mpg) ~ 1>>, d)",
            "bare <- lm(<<mpg ~ am + wt - 1>>, d)",
            "truth <- lm(<<mpg ~ I(wt > 3) * qsec>>, d)",
            "w <- glm(<<carb ~ wt + gap>>, poisson, d, weights = <<u>>)",
        ),
        *tables("m, big, flat", "a, b, bare", "w", "flat", types=("text", "latex")),
        *tables("truth", 'truth, omit = "TRUE"', "coef(summary(a))", "anova(a, b)"),
        *tables('a, star.char = c("+", "*", "**"), notes = "+ p<0.1", notes.append = FALSE'),
        *tables("big", types=("html",)),
    ),
    cars(
        "kinds",
        *runs(
            "r <- rlm(<<mpg ~ wt + gap>>, d)",
            "n <- glm.nb(<<hp ~ wt>>, d)",
            "k <- coeftest(b, vcov = vcovHC)",
            "q <- glm(<<carb ~ wt>>, quasipoisson, d)",
            "m <- glm(<<carb ~ wt>>, Gamma, d)",
            "i <- glm(<<carb ~ wt>>, inverse.gaussian, d)",
            "o <- glm(<<mpg ~ qsec>>, gaussian, d)",
            'p <- glm(<<am ~ wt>>, binomial("probit"), d)',
        ),
        *tables("a, r, n, k", types=ALL),
        *tables('o, p, q, m, i, report = "vc*stp"', "k", "k, k", "r", "n, n"),
    ),
    cars(
        "headings",
        *tables(
            'a, b, g, title = "T", column.labels = c("A", "B"), column.separate = c(2, 1)',
            'a, g, add.lines = [c("FE", "Yes", "No"), c("x", 1.5)], notes = c("one", "two")',
            'a, b, dep.var.caption = "Cap", dep.var.labels = "Miles", covariate.labels = "x"',
            'a, b, dep.var.caption = "", model.numbers = FALSE, column.labels = "only"',
            'a, a, multicolumn = FALSE, model.names = TRUE, dep.var.labels = "x", df = FALSE',
            "a, b, dep.var.labels.include = FALSE, object.names = TRUE",
            'a, b, notes = "mine", notes.append = FALSE, notes.align = "l", notes.label = "N"',
            'a, b, omit.table.layout = "sn"',
            types=ALL,
        ),
        *tables(
            f'a, b, g, dep.var.labels = "{"long " * 12}label"',
            f'a, a, g, notes = "{"wide " * 18}note"',
        ),
        *tables(
            f'a, b, g, a, column.labels = c("{"long " * 9}one", "b"), column.separate = c(2, 2)'
        ),
    ),
    cars(
        "layout",
        *tables(
            "a, b, no.space = TRUE",
            "a, b, single.row = TRUE",
            "a, b, ci = TRUE, ci.level = 0.9, single.row = TRUE, no.space = TRUE",
            'a, b, omit.stat = "all"',
            'b, a, omit = "factor", omit.labels = "Cylinders", keep.stat = c("n", "adj.rsq")',
            'a, g, report = "vct*", star.cutoffs = c(0.05, 0.01, 0.001)',
            types=ALL,
        ),
        *tables(
            'a, g, align = TRUE, font.size = "small", label = "tab:a_b", table.placement = "H"',
            'a, b, align = TRUE, single.row = TRUE, column.sep.width = "1pt"',
            "a, b, align = TRUE, ci = TRUE",
            'a, float = FALSE, font.size = "tiny"',
            types=("latex",),
        ),
    ),
    cars(
        "choosing",
        *tables(
            'a, b, order = c("cyl", "^wt$"), intercept.bottom = FALSE',
            'a, b, order = c("Constant", "hp"), omit = "cyl", covariate.labels = c("C", "H")',
            'a, b, keep = c("wt", "Con"), omit.stat = c("f", "ser")',
            "b, keep = c(1, 3)",
            "b, order = c(3, 1)",
            "b, omit = 2",
        ),
    ),
    cars(
        "numbers",
        *runs("e <- sqrt(diag(vcovHC(b)))", "ends <- confint(a)"),
        *tables(
            'a, b, se = [NULL, e], report = "vc*stp"',
            "a, b, se = [c(1, 20), e], ci = c(FALSE, TRUE), digits = 2",
            'g, apply.coef = exp, report = "vc*stp"',
            "g, apply.coef = exp, t.auto = FALSE, p.auto = FALSE, ci = TRUE",
            'g, coef = [c(1, 2)], p.auto = FALSE, report = "vc*tp"',
            'a, t = [c(1, 2)], report = "vc*tp"',
            'a, se = [c(20, 3)], t.auto = FALSE, report = "vc*tp"',
            'a, se = [c(20, 3)], t = [c(1, 2)], report = "vc*tp"',
            "a, ci.custom = [ends]",
            'a, b, digits = 1, initial.zero = FALSE, decimal.mark = ",", digit.separator = ""',
            "b, digits = 0",
            "b, digits = 5, digits.extra = 0",
            'b, p = [c(1e-9, 1e-7, 1.2e-6, 4e-6, 6e-4, 0.0011)], report = "vc*p"',
            "b, coef = [c(0, -1e-9, 4e-6, -4.4e-4, 123456789.123, 2.0005)]",
        ),
    ),
    case(
        "data",
        LIBRARY,
        frame("x", "data.frame(a_b = c(1.5, -2000, NA), i = 1:3, l = 1:3 > 1, f = letters[1:3])"),
        *runs("r <- cor(trees)", "b <- coef(lm(<<Girth ~ Height>>, trees))"),
        *tables("x", "x, summary = FALSE", "r", "b", 'x, flip = TRUE, notes = "n"', types=ALL),
        *tables(
            "airquality, median = TRUE, iqr = TRUE",
            'mtcars, digits = 1, title = "Cars", keep = c("p", "cyl"), covariate.labels = "M"',
            'mtcars, summary.stat = c("sd", "n", "p75"), digits = 2',
            'trees, omit.summary.stat = "n", min.max = FALSE',
            "x, summary = FALSE, rownames = FALSE",
            "r, flip = TRUE, digits = 1",
            'x, summary = FALSE, covariate.labels = c("A", "B")',
            "trees, women",
        ),
    ),
]
