"""What is timed: the headline work against every peer, and each function against R."""

from typing import NamedTuple

from benchmarks.contenders import Job


class Work(NamedTuple):
    name: str
    #: The arguments of `frames.columns`.
    data: tuple
    jobs: dict
    #: The least speed-up over some contenders. "peers" is the fastest of all the others.
    targets: dict
    most_megabytes: float | None = None
    #: How long each contender goes on repeating its job.
    seconds: float = 0.5
    #: The peers that have come nearest, where the others take long to lose. None is all.
    rivals: tuple | None = None


def additive(n_predictors, first=1):
    return " + ".join(f"x{j}" for j in range(first, n_predictors + 1))


def coefficient_table(
    name, data, formula, times_r, megabytes=None, *, weights=False, from_polars=False, rivals=None
):
    """From formula and frame to estimates and standard errors. Slopes are compared."""
    r, py = (", weights = w", ", weights='w'") if weights else ("", "")
    in_python = formula.replace("log(", "np.log(")
    statsmodels = "wls({!r}, d, weights=d.w)" if weights else "ols({!r}, d)"
    absorbed = formula.replace(" + a + b", " | a + b")
    jobs = {
        "R": Job(f"coef(summary(lm({formula}, d{r})))", "result['x1', 1:2]"),
        "rlike": Job(f"coef(summary(lm({formula!r}, d{py})))", "result.loc['x1'][:2]"),
        "statsmodels": Job(
            f"(f := smf.{statsmodels.format(in_python)}.fit()).params, f.bse, f.pvalues",
            "[column['x1'] for column in result[:2]]",
        ),
        "fixest": Job(
            f"coeftable(feols({absorbed}, d, vcov = 'iid'{', weights = ~w' * weights}))",
            "result['x1', 1:2]",
        ),
        "pyfixest": Job(
            f"pf.feols({absorbed!r}, d, vcov='iid'{py}).tidy()", "result.loc['x1'][:2]"
        ),
        "hea": Job(
            f"(f := lm({formula!r}, d{', weights=w' * weights})).bhat, f.se_bhat, f.p_values",
            "[column['x1'][0] for column in result[:2]]",
            "w = d['w'].to_numpy()" * weights,
        ),
    }
    if len(data) == 2:  # It has no formulas, so it takes part where the columns are the terms.
        columns = ", ".join(f"'x{j + 1}'" for j in range(data[1]))
        report = f"d.select(pds.lin_reg_report({columns}, target='y', add_bias=True))"
        jobs["polars-ds"] = Job(report, "[result.item(0, 0)[k] for k in ('beta', 'std_err')]")
    if from_polars:
        convert = "import polars; e = polars.from_pandas(d)"
        jobs["rlike"] = jobs["rlike"]._replace(
            code=f"coef(summary(lm({formula!r}, e)))", setup=convert
        )
        jobs = {who: jobs[who] for who in ("rlike", "polars-ds")}
    return Work(name, data, jobs, {"R": times_r, "peers": 2}, megabytes, rivals=rivals)


def plotting(n_rows, targets):
    fit = f"y ~ {additive(3)}"
    jobs = {
        "R": Job(
            "{ png('R.png', 700, 700); par(mfrow = c(2, 2)); plot(fit); dev.off() }",
            "",
            f"fit <- lm({fit}, d)",
        ),
        "rlike": Job(
            "png('rlike.png', 700, 700), plot(fit), dev_off()", "", f"fit = lm({fit!r}, d)"
        ),
    }
    if "lmdiag" in targets:
        prepare = f"plt.close('all'); fit = smf.ols({fit!r}, d).fit()"
        jobs["lmdiag"] = Job("lmdiag.plot(fit).savefig('lmdiag.png')", "", prepare)
    return Work(f"plot(fit) to PNG, {n_rows:,} rows", (n_rows, 3), jobs, targets)


def logistic(n_rows, n_predictors, targets, rivals=None):
    formula = f"y ~ {additive(n_predictors)}"
    jobs = {
        "R": Job(f"coef(glm({formula}, binomial, d))"),
        "rlike": Job(f"coef(glm({formula!r}, binomial, d))"),
        "statsmodels": Job(f"smf.logit({formula!r}, d).fit(disp=0).params"),
        "fixest": Job(f"coef(feglm({formula}, d, binomial))"),
        "pyfixest": Job(f"pf.feglm({formula!r}, d, family='logit').coef()"),
        "hea": Job(f"glm({formula!r}, d, family=family.Binomial()).bhat", "result.to_numpy()"),
    }
    name = f"logistic regression, {n_rows:,} × {n_predictors}"
    return Work(
        name, (n_rows, n_predictors, "binary"), jobs, {"peers": 2, **targets}, rivals=rivals
    )


def on_fit(name, data, r, py, targets, answers=("result", "result"), **peers):
    """An operation on a fit that is already made."""
    formula = f"y ~ {additive(data[1])}"
    prepare = {
        "R": f"fit <- lm({formula}, d)",
        "statsmodels": f"fit = smf.ols({formula!r}, d).fit()",
    }
    jobs = {"R": Job(r, answers[0]), "rlike": Job(py, answers[1]), **peers}
    jobs = {
        who: job._replace(prepare=prepare.get(who, f"fit = lm({formula!r}, d)"))
        for who, job in jobs.items()
    }
    return Work(name, data, jobs, targets)


MILLION = 1_000_000
FIVE = f"y ~ {additive(5)}"
TWENTY = f"y ~ {additive(20)}"
WITH_FACTORS = f"y ~ {additive(5)} + a + b"
FOUR = "hatvalues(fit), rstandard(fit), rstudent(fit), cooks.distance(fit)"

HEADLINE = [
    coefficient_table("32 rows, coefficient table", (32, 2), "y ~ x1 + x2", 2),
    Work(
        "32 rows, printed summary",
        (32, 2),
        {
            "R": Job("print(summary(lm(y ~ x1 + x2, d)))", ""),
            "rlike": Job("print(summary(lm('y ~ x1 + x2', d)))", ""),
            "statsmodels": Job("print(smf.ols('y ~ x1 + x2', d).fit().summary())", ""),
            "fixest": Job("print(summary(feols(y ~ x1 + x2, d)))", ""),
            "pyfixest": Job("pf.feols('y ~ x1 + x2', d).summary()", ""),
            "hea": Job("print(lm('y ~ x1 + x2', d).summary())", ""),
        },
        {"R": 3, "peers": 2},
    ),
    coefficient_table("10,000 × 10", (10_000, 10), f"y ~ {additive(10)}", 5),
    coefficient_table(
        "1,000,000 × 20", (MILLION, 20), TWENTY, 8, 40, rivals=("polars-ds", "fixest")
    ),
    coefficient_table(
        "the same with weights, missing values, log and interaction",
        (MILLION, 20, "extras missing"),
        f"{TWENTY} + log(w) + x2:x3",
        6,
        weights=True,
        rivals=("hea", "fixest"),
    ),
    coefficient_table(
        "1,000,000 rows, 5 numeric, factors of 50 and 200 levels",
        (MILLION, 5, "factors"),
        WITH_FACTORS,
        100,
        60,
        rivals=("fixest", "pyfixest"),
    ),
    coefficient_table(
        "the same with rare baselines",
        (MILLION, 5, "rare factors"),
        WITH_FACTORS,
        100,
        60,
        rivals=("fixest", "pyfixest"),
    ),
    coefficient_table("5,000,000 × 5", (5 * MILLION, 5), FIVE, 2, rivals=("polars-ds",)),
    coefficient_table(
        "200,000 × 100", (200_000, 100), f"y ~ {additive(100)}", 2, rivals=("polars-ds",)
    ),
    *(
        coefficient_table(
            f"{n:,} × {p} from polars", (n, p), f"y ~ {additive(p)}", 2, from_polars=True
        )
        for n, p in ((MILLION, 20), (5 * MILLION, 5), (200_000, 100))
    ),
    coefficient_table(
        "20,000 × 1,000",
        (20_000, 1000),
        f"y ~ {additive(1000)}",
        6,
        rivals=("pyfixest", "polars-ds"),
    ),
    on_fit(
        "the four diagnostics, 1,000,000 × 20",
        (MILLION, 20),
        f"list({FOUR})",
        FOUR,
        {"R": 6, "peers": 2},
        ("lapply(result, head, 5)", "[x for values in result for x in values[:5]]"),
        # statsmodels refits for each row's rstudent, so the closed form is written out for it.
        statsmodels=Job(
            "(i := fit.get_influence()).hat_matrix_diag, (r := i.resid_studentized_internal),"
            " r * np.sqrt((fit.df_resid - 1) / (fit.df_resid - r * r)), i.cooks_distance[0]",
            "[x for values in result for x in values[:5]]",
        ),
    ),
    Work(
        "lowess, 100,000 points",
        (100_000, 1),
        {
            "R": Job("lowess(d$x1, d$y)", "result$y[1:9 * 1e4]"),
            "rlike": Job("lowess(d.x1, d.y)", "result.y[9999:90000:10000]"),
            "statsmodels": Job("sm.nonparametric.lowess(d.y, d.x1, delta=0.01 * np.ptp(d.x1))", ""),
        },
        {"R": 2, "peers": 2},
    ),
    plotting(MILLION, {"R": 25}),
    plotting(100, {"lmdiag": 1.3}),
    on_fit(
        "step, 5,000 × 40",
        (5000, 40),
        *("step(fit, trace = 0)", "step(fit, trace=0)", {"R": 50}, ("coef(result)",) * 2),
    ),
    on_fit(
        "drop1, 5,000 × 40",
        *((5000, 40), "drop1(fit)", "drop1(fit)", {"R": 20}, ("result$AIC", "result['AIC']")),
    ),
    on_fit(
        "Boot, 2,000 refits of 1,000 × 5",
        (1000, 5),
        *("{ set.seed(1); Boot(fit, R = 2000) }", "set_seed(1) or Boot(fit, R=2000)"),
        *({"R": 50}, ("result$t[1:5, ]", "np.asarray(result.t)[:5]")),
    ),
    Work(
        "leave-one-out cv_glm, 2,000 × 5",
        (2000, 5),
        {
            "R": Job("boot::cv.glm(d, fit)", "result$delta", f"fit <- glm({FIVE}, data = d)"),
            "rlike": Job("cv_glm(d, fit)", "result.delta", f"fit = glm({FIVE!r}, data=d)"),
        },
        {"R": 100},
    ),
    Work(
        "boot of 1,000 lm refits, 2,000 × 5",
        (2000, 5),
        {
            "R": Job(
                "{ set.seed(1); boot::boot(d, f, 1000) }",
                "result$t[1:5, ]",
                f"f <- function(d, i) coef(lm({FIVE}, d[i, ]))",
            ),
            "rlike": Job(
                "set_seed(1) or boot(d, f, 1000)",
                "np.asarray(result.t)[:5]",
                f"from rlike.base import R; f = lambda d, i: coef(lm({FIVE!r}, R(d)[i, :]))",
            ),
        },
        {"R": 3},
    ),
    Work(
        "exhaustive regsubsets, 2,000 × 30",
        (2000, 30),
        {
            "R": Job(f"summary(leaps::regsubsets(y ~ {additive(30)}, d))", "result$rss"),
            "rlike": Job(f"summary(regsubsets('y ~ {additive(30)}', d))", "result.rss"),
        },
        {"R": 1},
    ),
    Work(
        "200,000 responses on 30 × 3",
        (30, 2),
        {
            "R": Job(
                "coef(lm(Y ~ x1 + x2, d))", "result[, 1:3]", setup="Y <- matrix(sin(1:6e6), 30)"
            ),
            "rlike": Job(
                "coef(lm('Y ~ x1 + x2', d))",
                "result.iloc[:, :3]",
                setup="Y = np.sin(np.arange(1.0, 6e6 + 1)).reshape(30, -1, order='F')",
            ),
        },
        {"R": 1},
    ),
    Work(
        "rlm and summary, 500,000 × 10",
        (500_000, 10),
        {
            "R": Job("summary(MASS::rlm(y ~ ., d))", "coef(result)[, 2]"),
            "rlike": Job("summary(rlm('y ~ .', d))", "coef(result).iloc[:, 1]"),
        },
        {"R": 5},
    ),
    logistic(32, 2, {"R": 2}),
    logistic(MILLION, 20, {"R": 6, "statsmodels": 2}, ("pyfixest", "statsmodels")),
]

START_UP = {
    "R": "summary(lm(mpg ~ wt, mtcars))",
    "rlike": "from rlike import *; print(summary(lm('mpg ~ wt', data('mtcars'))))",
    "fixest": "library(fixest); summary(feols(mpg ~ wt, mtcars))",
    "statsmodels": "import statsmodels.formula.api as smf;"
    " print(smf.ols('y ~ x', {'y': [1, 3, 2, 5] * 8, 'x': [*range(32)]}).fit().summary())",
}
LIBRARIES, MOST_START_UP_OVER_LIBRARIES = "import pandas, scipy.special, scipy.linalg", 1.5


def shape(name, data, formula, convert=""):
    """A fit of data that the solver was not tuned on. `convert` makes the frame `e` from `d`."""
    jobs = {
        "R": Job(f"coef(summary(lm({formula}, d)))", "result[, 1:2]"),
        "rlike": Job(
            f"coef(summary(lm({formula!r}, e)))",
            "result.iloc[:, :2]",
            setup=f"e = {convert or 'd'}",
        ),
    }
    return Work(f"{name}, {data[0]:,} rows", data, jobs, {"R": 2}, seconds=0.2)


TEN = f"y ~ {additive(10)}"
SHAPES = [
    work
    for n in (200, 300_000)
    for work in (
        shape("correlated, badly scaled columns", (n, 10, "awkward"), TEN),
        shape("an aliased column", (n, 10), f"{TEN} + I(x1 + x2)"),
        shape("splines and polynomials", (n, 10), "y ~ ns(x1, 5) + bs(x2, 6) + poly(x3, 3)"),
        shape("a small factor by numbers", (n, 10, "extras"), "y ~ g * (x1 + x2) + factor(yes)"),
        shape(
            "nested factors",
            (n, 2, "extras factors"),
            "y ~ x1 + factor(as.integer(a) %% 7) + g + a",
        ),
        shape(
            "a year and its square beside a factor",
            (n, 2, "factors"),
            "y ~ I(x1 + 2000) + I((x1 + 2000)^2) + a",
        ),
        shape("a 50-level text factor by a number", (n, 2, "text factors"), "y ~ a * x1"),
        shape("a 50-level factor by a year", (n, 2, "factors"), "y ~ a * I(x1 + 2000)"),
        shape(
            "a row-major array",
            *((n, 10), TEN),
            "frames.DataFrame(np.ascontiguousarray(d), columns=d.columns, copy=False)",
        ),
        shape("nullable dtypes", (n, 10, "missing"), TEN, "d.convert_dtypes()"),
        shape("polars", (n, 10, "extras"), f"{TEN} + g", "__import__('polars').from_pandas(d)"),
    )
]

GROWTH = [
    Work(
        f"summary and rstudent, {n:,} × 10 with a factor",
        (n, 10, "extras"),
        {"rlike": Job(f"str(summary(fit := lm('{TEN} + g', d))), rstudent(fit)", "")},
        {},
        n * 100e-6,
    )
    for n in (MILLION, 3 * MILLION, 10 * MILLION)
]
