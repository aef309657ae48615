"""The steps that put one fit through each remedy, and random fits to put through them."""

import random
from functools import partial

from r_reference import steps
from r_reference.steps import both, case, frame, python, run, texts, value

#: Sandwiches and resamples gather more rounding error than a fit does.
values = partial(steps.values, rtol=1e-7)


def warned(code):
    """R's value, where only rlike warns."""
    warning = f"__import__('pytest').warns(RlikeWarning, lambda: {python(code)})"
    return both(value, code)._replace(py=warning)


def fitting(formula, family=None, data="d", **row_arguments):
    """The step that makes `fit`."""
    arguments = [f"<<{formula}>>", *[family] * bool(family), f"data = {data}"]
    arguments += [f"{name.replace('_', '.')} = <<{code}>>" for name, code in row_arguments.items()]
    return both(run, f"fit <- {'glm' if family else 'lm'}({', '.join(arguments)})")


def covariances(group, time):
    return values(
        *(f'vcovHC(fit, "{t}")' for t in ("const", "HC0", "HC1", "HC2", "HC4", "HC4m", "HC5")),
        "vcovHC(fit)",
        "vcovHC(fit, sandwich = FALSE)",
        "vcovCL(fit)",
        'vcovCL(fit, type = "HC3")',
        f"vcovCL(fit, <<~{group}>>)",
        f'vcovCL(fit, d${group}, "HC0", cadjust = FALSE)',
        f'vcovCL(fit, <<~{group}>>, "HC2")',
        f'vcovCL(fit, <<~{group} + k>>, "HC3")',
        f"vcovCL(fit, <<~{group} + k>>, fix = TRUE)",
        f"vcovCL(fit, <<~{group} + k>>, multi0 = TRUE)",
        "NeweyWest(fit)",
        "NeweyWest(fit, prewhite = FALSE)",
        "NeweyWest(fit, 2.5, adjust = TRUE)",
        f"NeweyWest(fit, 1, <<~{time}>>, prewhite = 2, data = d)",
    )


def coefficient_tests(group):
    return [
        *texts("coeftest(fit)", f"coeftest(fit, vcovCL, cluster = <<~{group}>>)"),
        *texts('coeftest(fit, vcov = vcovHC(fit, "HC1"), df = 7)'),
        *values("coefci(fit)", "coefci(fit, c(2, 1), 0.9, vcovHC)"),
    ]


def hypotheses(a, b):
    return texts(
        f'linearHypothesis(fit, "{a} = {b}", singular.ok = TRUE)',
        f'linearHypothesis(fit, c("2*{a} - 0.5 {b} = -3", "{b}"), test = "F", singular.ok = TRUE)',
        f'linearHypothesis(fit, "-{a}", test = "Chisq", vcov = vcovHC, singular.ok = TRUE)',
    )


def tables(is_glm, is_aliased):
    choices = ["", ', test.statistic = "F"'] if is_glm else [""]
    if not is_aliased:
        wald = ', test.statistic = "Wald"'
        choices += [wald, f"{wald}, vcov. = vcovHC"] if is_glm else [', white.adjust = "hc4"']
    calls = [f"Anova(fit, type = {t}, singular.ok = TRUE{c})" for t in (2, 3) for c in choices]
    if is_glm and is_aliased:
        calls.append('Anova(fit, test.statistic = "Wald", vcov. = vcovCL)')
    return texts(*calls)


def bootstrap(method, count):
    return [
        both(run, "set.seed(7)"),
        both(run, f'b <- Boot(fit, R = {count}, method = "{method}")'),
        *texts("b", "summary(b, high.moments = TRUE, extremes = TRUE)", "confint(b)"),
        *texts('confint(b, level = 0.8, type = "norm")', 'confint(b, 2, type = "basic")'),
        *values('confint(b, level = c(0.5, 0.9), type = "perc")', "b$t0", "runif(1)"),
    ]


def random_case(seed, n_rows=None):
    """Every function on one random model of random data."""
    choose = random.Random(seed).choice
    n_rows = n_rows or choose([90, 150, 400])
    family = choose([None] * 4 + ["poisson", "quasibinomial", 'Gamma("log")', "gaussian"])
    response = {"poisson": "count", "quasibinomial": "I(count > 2)"}.get(family, "y")
    alias = choose(["", "", " + I(a - b)"])
    terms = choose(
        ["", " + f", " + a:b", " + f * a", " + poly(t, 2) + f:b", " + f + offset(t / 9)"]
    )
    intercept = choose(["", "", "0 + "])
    is_aliased = alias or (intercept and "f:b" in terms)
    rows = choose([{}, {"weights": "k"}])
    is_linear = not family and not rows and "offset" not in terms
    return case(
        f"random-{seed}",
        run(f"set.seed({seed}); n <- {n_rows}", "pass"),
        frame(
            "d",
            "data.frame(a = rnorm(n, 3), b = rexp(n) * 10, t = runif(n), k = sample(4, n, TRUE),"
            " f = sample(letters[1:3], n, TRUE), g = sample(n %/% 5, n, TRUE),"
            " y = rgamma(n, 4), count = rpois(n, 3))",
        ),
        fitting(f"{response} ~ {intercept}a + b{alias}{terms}", family, **rows),
        *covariances("g", "t"),
        *coefficient_tests("g"),
        *hypotheses("a", "b"),
        *tables(family, is_aliased),
        *bootstrap("case" if family else choose(["case", "residual"]), choose([60, 160])),
        *values(*["boxcox(fit, plotit = FALSE, interp = TRUE)"] * is_linear),
        *values(*["simulate(fit, 2)"] * (family in (None, "gaussian"))),
    )
