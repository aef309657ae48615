"""Each public function that works through its input, beside R's, on 32 rows and on many.

Accessors and the likes of `is.null` do the same work at any size, and are left out. Of a group
that shares its code, such as `sin` and `cos`, one stands for all.
"""

import re

from benchmarks.contenders import Job
from benchmarks.work import Work
from rlike import base

MANY = 200_000
FORMULA = "y ~ x1 + x2 + x3 + x4 + g"
_IN_BASE = {*base.__all__, "format", "max", "round", "sum"}
_WORDS = {"TRUE": "True", "FALSE": "False", "lambda": "lambda_"}


def spelt(r):
    """Simple R code in Python. A formula must be the whole of an argument, with no brackets."""

    def word(match):
        name = match[0]
        if name.startswith("'"):
            return name
        name = _WORDS.get(name, name.replace(".", "_"))
        is_keyword = re.match(r" = ", match.string[match.end() :])
        return f"base.{name}" if name in _IN_BASE and not is_keyword else name

    code = re.sub(r"\w+::", "", re.sub(r"(?<=[( ])((?:\w+ )?~[^,)]+)", r"'\1'", r))
    code = re.sub(r"'[^']*'|(?<![\w$])[A-Za-z][\w.]*", word, code)
    return code.replace("$", ".").replace(" = ", "=")


def both(r, py=None):
    return r, py or spelt(r)


#: Made once, for the functions whose code names them.
INPUTS = {
    "x": both("d$x1", "base.R(d).x1"),
    "z": both("d$x2", "base.R(d).x2"),
    "positive": both("d$positive", "base.R(d).positive"),
    "share": both("ppoints(n)"),
    "k": both("as.integer(abs(d$x1) * 100)", "base.as_integer(abs(base.R(d).x1) * 100)"),
    "group": both("d$g", "base.R(d).g"),
    "m": both("as.matrix(d[1:6])", "base.as_matrix(d.iloc[:, :6])"),
    "numbers": both("d[1:4]", "d.iloc[:, :4]"),
    "words": both(
        "paste0('item ', round(d$x1 * 1e4))", "base.paste0('item ', (d.x1 * 1e4).round())"
    ),
    "square": both(
        "(p <- floor(sqrt(n))) * diag(p) + cos(outer(1:p, 1:p))",
        "(p := int(n**0.5)) * np.eye(p) + np.cos(np.outer(i := np.arange(1, p + 1), i))",
    ),
    "keyed": both(
        "data.frame(id = rev(seq_len(n)), a = d$y)",
        "base.data_frame(id=base.rev(base.seq_len(n)), a=d.y)",
    ),
    "csv": both("write.csv(d, 'd.csv', row.names = FALSE)", "d.to_csv('d.csv', index=False)"),
    "csv2": both("write.csv2(d, 'd.csv2')"),
    "spaced": both("write.table(d, 'spaced')"),
    "tabbed": both(r"write.table(d, 'tabbed', sep = '\t')"),
    "rds": both("saveRDS(d, 'd.rds')"),
    "texts": both("saveRDS(paste('item', seq_len(n)), 'texts')"),
}
#: Made afresh for each run, since a fit keeps what it has worked out.
FITS = {
    "fit": both(f"lm({FORMULA}, d)"),
    "small": both("lm(y ~ x1, d)"),
    "logit": both("glm(yes ~ x1 + x2 + g, binomial, d)"),
    "oneway": both("aov(y ~ g, d)"),
    "skewed": both("lm(positive ~ x1 + x2, d)"),
}


def function(r, py=None, answer=("result", "result"), rows=MANY):
    """`answer` is what the two sides must agree on."""
    code = both(r, py)
    named = set(re.findall(r"(?<![\w$])\w+", re.sub(r"(\w+ )?~[^,)]+", "", r)))
    starts = "n <- nrow(d)", "from rlike import base; n = len(d)"
    firsts = "head(as.numeric(unlist({})), 20)", "np.asarray({}, float).ravel('F')[:20]"

    def job(side):
        def making(objects):
            return [f"{name} = {made[side]}" for name, made in objects.items() if name in named]

        checked = firsts[side].format(answer[side]) if answer else ""
        setup = [starts[side], *making(INPUTS)]
        return Job(code[side], checked, "; ".join(making(FITS)), "; ".join(setup))

    jobs = {"R": job(0), "rlike": job(1)}
    return [
        Work(f"{code[1]}, {n:,} rows", (n, 5, "extras"), jobs, {"R": 1}, seconds=0.03)
        for n in (32, rows)
    ]


def each(*calls, **options):
    return [work for call in calls for work in function(call, **options)]


def part(r):
    return f"result${r}", f"result.{r.replace('.', '_').replace('$', '.')}"


def column(name):
    return f"na.omit(result[[{name!r}]])", f"result[{name!r}].dropna()"


def drawn(r, py=None, rows=50_000):
    py = py or spelt(r).replace(";", ",")
    return function(
        f"{{ png('R.png'); {r}; dev.off() }}", f"png('a.png'), {py}, dev_off()", None, rows
    )


def seeded(r, py=None, **options):
    return function(f"{{ set.seed(1); {r} }}", f"set_seed(1) or {py or spelt(r)}", **options)


STATISTIC, COEFFICIENTS = part("statistic"), part("coefficients")
LENGTHS = "nchar(result)", "base.nchar(result)"
CODES = "as.integer(result)", "base.as_integer(result)"

ON_FITS = [
    *each(
        "fitted(fit)", "vcov(fit)", "confint(fit)", "model.matrix(fit)", "weighted.residuals(fit)"
    ),
    *function("model.frame(y ~ log(w) + x1, d)", "model_frame('y ~ log(w) + x1', d)"),
    *each("residuals(fit, type = 'partial')", "predict(fit, d)", "predict(fit, type = 'terms')"),
    *function("predict(fit, d, interval = 'prediction')"),
    *each("update(fit, ~ . - x2)", "step(fit)", "MASS::stepAIC(fit)", answer=COEFFICIENTS),
    *function("lsfit(x, z)", answer=COEFFICIENTS),
    *each("anova(fit)", "Anova(fit)", answer=column("F value")),
    *each("anova(small, fit)", "waldtest(small, fit)", answer=column("F")),
    *each("drop1(fit)", "add1(small, ~ . + x2 + g)", "drop1(logit)", answer=column("AIC")),
    *each("logLik(fit)", "AIC(fit)", "extractAIC(fit)"),
    *function("alias(fit)", answer=None),
    *each("rstudent(fit)", "dfbeta(fit)", "dfbetas(fit)", "dffits(fit)", "covratio(fit)"),
    *function("lm.influence(fit)", answer=part("sigma")),
    *function("influence.measures(fit)", answer=part("infmat")),
    *each("print(summary(aov(y ~ g + x1, d)))", "model.tables(oneway)", answer=None),
    *function("TukeyHSD(oneway)", answer=("result$g[, 1]", "result['g']['diff']")),
    *function("tidy(fit)", answer=column("std.error")),
    *function("glance(fit)", answer=column("AIC")),
    *function("augment(fit)", answer=column(".cooksd")),
    *each(
        "bptest(fit)",
        "dwtest(fit)",
        "bgtest(fit)",
        "resettest(fit)",
        "gqtest(fit)",
        answer=STATISTIC,
    ),
    *function("ncvTest(fit)", answer=part("ChiSquare")),
    *function("lrtest(small, fit)", answer=column("Chisq")),
    *function("durbinWatsonTest(fit)", answer=part("dw"), rows=2000),
    *function("outlierTest(fit)", answer=part("rstudent")),
    *function(
        "list(resettest(fit), ncvTest(fit), dwtest(fit), outlierTest(fit), vif(fit))",
        "diagnose(fit)",
        None,
    ),
    *each("vif(fit)", "vcovHC(fit)", "vcovCL(fit, cluster = ~g)", "NeweyWest(fit)", "hccm(fit)"),
    *function("coeftest(fit)", answer=("result[, 2]", "result['Std. Error']")),
    *each("coefci(fit)", "MASS::studres(fit)", "simulate(fit, seed = 1)"),
    *function("linearHypothesis(fit, 'x1 = x2')", "linearHypothesis(fit, 'x1 = x2')", column("F")),
    *function("deltaMethod(fit, 'x1 / x2')", answer=part("SE")),
    *function("boxcox(skewed, plotit = FALSE)", answer=part("y")),
    *each("coef(powerTransform(skewed))", "confint(logit)", rows=50_000),
    *function(
        "lm.gls(y ~ x1, d, W = diag(n) + 1 / n)",
        "lm_gls('y ~ x1', d, W=np.eye(n) + 1 / n)",
        COEFFICIENTS,
        2000,
    ),
    *function("Boot(small, R = 20)", answer=part("t0"), rows=50_000),
    *function("print(summary(logit))", answer=None),
    *each("predict(logit, d, type = 'response')", "rstudent(logit)"),
    *function("anova(logit)", answer=column("Deviance")),
    *function("summary(emmeans::emmeans(fit, 'g'))", answer=column("emmean")),
    *function("summary(pairs(emmeans::emmeans(fit, 'g')))", answer=column("estimate")),
    *function("stargazer::stargazer(small, fit, type = 'text')", answer=None),
    *function("fitted(loess(y ~ x1, d))", rows=5000),
    *function(
        "coef(MASS::glm.nb(round(positive^2) ~ x1, d))",
        "coef(glm_nb('round(positive^2) ~ x1', d))",
        rows=50_000,
    ),
]

TESTS = [
    *function("shapiro.test(x)", answer=STATISTIC, rows=5000),
    *function("mean((x - mean(x))^3) / sd(x)^3", "skewness(x)"),
    *function("mean((x - mean(x))^4) / sd(x)^4 - 3", "kurtosis(x)"),
    *function("leveneTest(y ~ g, d)", answer=column("F value")),
    *each(
        *("t.test(x, z)", "t.test(y ~ yes, d)", "var.test(x, z)", "oneway.test(y ~ g, d)"),
        *("bartlett.test(x, group)", "fligner.test(x, group)", "kruskal.test(x, group)"),
        *("wilcox.test(x, z)", "cor.test(x, z)", "ks.test(x, z)", "Box.test(x, 10)"),
        *("chisq.test(group, d$yes)", "prop.test(n / 4, n)", "binom.test(n / 4, n)"),
        answer=STATISTIC,
    ),
    *function("cor.test(x, z, method = 'kendall')", answer=STATISTIC, rows=5000),
    *function("fisher.test(x > 0, d$yes)", answer=part("estimate")),
    *function(
        "pairwise.t.test(x, group)", answer=("result$p.value[1]", "result.p_value.iloc[0, 0]")
    ),
    *each("p.adjust(share)", "bcPower(positive, 0.5)", "yjPower(x, 0.5)"),
    *each("lowess(x, z)", "density(x)", answer=part("y")),
    *each("acf(x, plot = FALSE)", "pacf(x, plot = FALSE)", answer=part("acf")),
]

DRAWS = [
    work
    for call in (
        *("runif(n)", "rnorm(n)", "rexp(n)", "rlnorm(n)", "rlogis(n)", "rweibull(n, 2)"),
        *("rbinom(n, 10, 0.3)", "rbinom(n, 1, share)", "rbinom(n, 500, share)"),
        *("rgamma(n, 2)", "rgamma(n, 0.5)", "rchisq(n, 7)", "rt(n, 4)", "rf(n, 3, 20)"),
        *("rpois(n, 3)", "rpois(n, 40)", "rpois(n, positive)", "rgeom(n, 0.2)"),
        *("rnbinom(n, 3, 0.4)", "rbeta(n, 2, 5)", "jitter(x)"),
        *("sample(n)", "sample(n, replace = TRUE)", "sample(n, replace = TRUE, prob = positive)"),
        *("sample(n, 30, prob = positive)", "sample(n, 30, prob = k + 1)"),
    )
    for work in seeded(call)
] + seeded("MASS::mvrnorm(n, 1:2, diag(2) + 1)", "mvrnorm(n, [1, 2], np.eye(2) + 1)")

DISTRIBUTIONS = [
    *each("dnorm(x)", "pnorm(x)", "qnorm(share)", "dt(x, 10)", "pt(x, 10)", "plogis(x)"),
    *each(
        "dgamma(positive, 2)", "pchisq(positive, 3)", "pf(positive, 3, 20)", "dbeta(share, 2, 5)"
    ),
    *each("dbinom(k, 500, 0.2)", "pbinom(k, 500, 0.2)", "dpois(k, 80)", "ppois(k, 80)"),
    *each(
        *("qt(share, 10)", "qchisq(share, 3)", "qf(share, 3, 20)", "qbeta(share, 2, 5)"),
        *("qbinom(share, 500, 0.2)", "qpois(share, 80)", "pt(x, 10, ncp = 1)"),
        rows=50_000,
    ),
    *function("ptukey(positive, 3, 20)", rows=2000),
]

VECTORS = [
    *each("mean(x)", "sum(x)", "sd(x)", "median(x)", "quantile(x)", "mad(x)", "fivenum(x)"),
    *each("max(x)", "which.max(x)", "weighted.mean(x, positive)", "cumsum(x)", "cummax(x)"),
    *each("sqrt(positive)", "log(positive)", "round(x, 2)", "signif(x, 3)", "lgamma(positive)"),
    *each("diff(x)", "pmax(x, z)", "ifelse(x > 0, x, z)", "which(x > 0)", "is.na(x)", "rev(x)"),
    *each("sort(x)", "order(x)", "order(group, x)", "rank(x)", "unique(k)", "duplicated(k)"),
    *each("match(k, rev(k))", "is.element(k, rev(k))", "union(k, k + 1)", "setdiff(k, 2 * k)"),
    *each("findInterval(x, quantile(z))", "tabulate(k)", "rep(x, 3)", "seq(0, 1, length.out = n)"),
    *each("c(x, z)", "all.equal(x, x + 1e-12)", "identical(x, x + 0)"),
    *each("factor(k)", "factor(words)", "cut(x, 10)", "interaction(group, k > 50)", answer=CODES),
    *each("relevel(group, 'b')", "reorder(group, x)", "droplevels(group)", answer=CODES),
    *function("sapply(x, function(v) v * 2)", "base.sapply(x, lambda v: v * 2)"),
    *function("mapply(function(a, b) a + b, x, z)", "base.mapply(lambda a, b: a + b, x, z)"),
]

TEXT = [
    *each(
        *("paste(words, k)", "as.character(x)", "format(x)", "formatC(x, format = 'f')"),
        *("sprintf('%5.2f %s', x, words)", "toupper(words)", "substr(words, 2, 7)"),
        *("trimws(words)", "gsub('[0-4]', '', words)", "sort(words)", "unique(words)"),
        answer=LENGTHS,
    ),
    *each("nchar(words)", "grepl('12', words)"),
    *each("strsplit(words, ' ')", "cat(x)", "summary(d)", answer=None),
    *function("print(d)", "rprint(d)", None, 5000),
]

TABLES = [
    *each("table(group, d$yes)", "table(k)", "xtabs(~ g + yes, d)", "tapply(x, group, mean)"),
    *each("tapply(x, k, median)", "ave(x, group)", "sapply(numbers, sd)", "complete.cases(d)"),
    *function("aggregate(y ~ g, d, mean)", answer=column("y")),
    *each("split(d, group)", "by(numbers, group, colMeans)", answer=None),
    *each("rbind(d, d)", "na.omit(d)", "cbind(d, extra = x)", answer=column("y")),
    *function("unique(d)", answer=column("y"), rows=50_000),
    *function("subset(d, x1 > 0)", "base.subset(d, 'x1 > 0')", column("y")),
    *function("transform(d, a = x1 * x2)", "base.transform(d, a='x1 * x2')", column("a")),
    *function("d[order(x), ]", "base.R(d)[base.order(x), :]", column("y")),
    *function("merge(keyed, keyed, by = 'id')", answer=column("a.x")),
    *each(
        "data.frame(a = x, b = group)", "expand.grid(a = x, b = levels(group))", answer=column("a")
    ),
    *function("stack(numbers)", answer=column("values")),
]

MATRICES = [
    *each("cor(m)", "cov(numbers)", "cor(x, z, method = 'spearman')", "colMeans(numbers)"),
    *each("rowSums(m)", "scale(m)", "t(m)", "crossprod(m)", "cbind(x, z)", "as.matrix(numbers)"),
    *each("apply(m, 2, sd)", "apply(m, 1, max)", "sweep(m, 2, colMeans(m))", "hat(m)"),
    *each("mahalanobis(m, colMeans(m), cov(m))", "qr.solve(m, x + z)", "outer(x, colMeans(m))"),
    *each("solve(square)", "chol(square)", "det(square / nrow(square))", "MASS::ginv(square)"),
    *function("eigen(square)", answer=part("values")),
    *function("svd(m)", answer=part("d")),
]

FILES = [
    *each(
        *("read.csv('d.csv')", "read.csv2('d.csv2')", "read.table('spaced')"),
        "read.delim('tabbed')",
        answer=column("x1"),
        rows=50_000,
    ),
    *function("readRDS('d.rds')", answer=column("x1")),
    *function("readRDS('texts')", answer=LENGTHS),
    *each("write.csv(d, 'out')", "saveRDS(d, 'out')", answer=None, rows=50_000),
    *function("saveRDS(words, 'out')", answer=None),
]

LEARNING = [
    *each("lda(g ~ x1 + x2 + x3, d)", "qda(g ~ x1 + x2 + x3, d)", answer=part("means")),
    *function("predict(lda(m, group))", answer=part("posterior")),
    *function("class::knn(numbers, numbers + 0.1, group, 1)", answer=CODES, rows=10_000),
    *function("prcomp(m)", answer=part("x")),
    *function(
        "coef(nls(positive ~ a * exp(b * y + k * x1), d, list(a = 2, b = 0, k = 0),"
        " list(scaleOffset = 1)))",
        "coef(nls('positive ~ a * exp(b * y + k * x1)', d, dict(a=2, b=0, k=0),"
        " dict(scaleOffset=1)))",
    ),
    *function(f"lm.ridge({FORMULA}, d, lambda = seq(0, 10))", answer=part("GCV")),
    *(
        work
        for name in ("pcr", "plsr")
        for work in seeded(
            f"pls::{name}({FORMULA}, data = d, validation = 'CV')", answer=part("validation$PRESS")
        )
    ),
    *seeded(
        f"caret::train({FORMULA}, d, method = 'lm', trControl = caret::trainControl('cv'))",
        answer=part("results$RMSE"),
        rows=50_000,
    ),
    *seeded("caret::createFolds(x, list = FALSE)"),
    *function("caret::confusionMatrix(group, rev(group))", answer=part("table")),
    *function("friedman.test(m)", answer=STATISTIC, rows=20_000),
]

PLOTS = (
    [
        work
        for call in (
            *(
                "plot(y ~ x1, d); abline(small)",
                "plot(x, type = 'l')",
                "hist(x)",
                "boxplot(y ~ g, d)",
            ),
            *("barplot(table(group))", "qqnorm(x); qqline(x)", "avPlots(small)", "qqPlot(x)"),
            "pie(table(group))",
            "mosaicplot(~ g + yes, d)",
            "termplot(small, partial.resid = TRUE)",
        )
        for work in drawn(call)
    ]
    + [
        work
        for call in (
            "scatterplot(y ~ x1, d)",
            "scatterplotMatrix(numbers)",
            "mmps(small)",
            "invResPlot(skewed)",
            "image(square)",
            "contour(square)",
            "pairs(numbers)",
            "crPlots(small)",
            "residualPlots(small)",
            "influencePlot(small)",
        )
        for work in drawn(call, rows=5000)
    ]
    + drawn("biplot(prcomp(m))", rows=200)
)

FUNCTIONS = [
    *(*ON_FITS, *TESTS, *DRAWS, *DISTRIBUTIONS, *VECTORS),
    *(*TEXT, *TABLES, *MATRICES, *FILES, *LEARNING, *PLOTS),
]
