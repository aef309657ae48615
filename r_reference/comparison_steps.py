"""Seeded random models, and the comparisons and tables to ask of them."""

import random

from r_reference.steps import both, case, frame, run, texts, values

CARS = frame("d", "transform(mtcars, cyl = factor(cyl))")
DATA = """{{
  set.seed({seed}); n <- {n}
  draw <- function(levels) factor(sample(rep_len(levels, n + 3))[1:n])
  d <- data.frame(a = draw(c("lo", "mid", "top")), b = draw(c("p", "q")), g = draw(letters[1:4]),
                  x = rnorm(n), z = runif(n, 1, 9), u = rnorm(n, 50, 10), o = runif(n) / 3,
                  w = sample(1:4, n, TRUE), w0 = sample(0:5, n, TRUE))
  d <- within(d, {{
    twice <- 2 * x + z / 3
    gap <- replace(rnorm(n), sample(n, 2), NA)
    eta <- x / 2 + (a == "mid") / 2 + z / 10 * (b == "q")
    y <- 5 + 3 * eta + rnorm(n); y2 <- u / 5 + eta + rnorm(n)
    count <- rpois(n, exp(1 + eta / 2)); hits <- rbinom(n, 12, plogis(eta - 0.5))
    size <- rgamma(n, 8, 8 / exp(1 + eta / 3))
  }})
  d[sample(n, {missing}), c("y", "count", "hits", "size")] <- NA
  d
}}"""
TERMS = ["a", "b", "g", "x", "z", "u", "a*b", "a*x", "b/w", "x*z", "poly(o, 2)"]
TERMS += ["log(z)", "gap", "I(z > 5)", "b*g"]
FAMILIES = {
    "poisson": "count",
    "quasipoisson": "count",
    "binomial": "cbind(hits, 12 - hits)",
    "quasibinomial": "cbind(hits, 12 - hits)",
    "Gamma": "size",
    "gaussian": "y",
}


def random_case(seed, kind):
    """A case for "lm", "glm", "aov" or "mlm"."""
    rng = random.Random(seed)
    pool = TERMS if kind != "aov" else ["a", "b", "g", "a*b", "b*g", "a/b", "x"]
    pool = rng.sample(pool, 6)
    first, second, more = (" + ".join(pool[i : i + rng.randint(1, 2)]) for i in (0, 2, 4))
    second += rng.choice(["", "", "", " + x + z + twice + I(u^3)"]) * (kind != "aov")
    family = rng.choice(list(FAMILIES))
    left = {"glm": FAMILIES[family], "mlm": "cbind(y, y2)"}.get(kind, "y")
    extra = rng.choice(["", "", "", " - 1"]) + rng.choice(["", "", "", " + offset(o)"])
    if kind == "mlm" or (kind == "glm" and family == "Gamma"):
        extra = extra.removesuffix(" + offset(o)") * (kind == "mlm")  # Gamma would not start.
    arguments = f", family = {family}" * (kind == "glm") + ", data = d"
    # R misaligns the diagnostics when zero weights meet na.exclude.
    weighted, exclude = ", weights = <<w>>", ", na.action = na.exclude"
    arguments += rng.choice(["", "", weighted, exclude, weighted + exclude, ", weights = <<w0>>"])
    function = "lm" if kind == "mlm" else kind
    fits = {"small": first, "fit": f"{first} + {second}"}
    steps = [
        frame("d", DATA.format(seed=seed, n=rng.choice([30, 45, 70]), missing=rng.choice([0, 2]))),
        *(
            both(run, f"{name} <- {function}(<<{left} ~ {right}{extra}>>{arguments})")
            for name, right in fits.items()
        ),
    ]
    printed, numbers = _questions(rng, kind, more, "offset" in extra)
    return case(f"{kind}-{seed}", *steps, *texts(*printed), *values(*numbers, rtol=1e-7))


def _questions(rng, kind, more, has_offset):
    def test(*names):
        return f'test = "{rng.choice(names)}"'

    if kind == "mlm":
        name = test("Pillai", "Wilks", "Hotelling-Lawley", "Roy")
        printed = [f"anova(fit, {name})", f"anova(small, fit, {name})", "summary.aov(fit)"]
        return printed, ["confint(fit)", "tidy(fit)"]
    if kind == "aov":
        tukey = f"TukeyHSD(fit, ordered = {rng.choice(['TRUE', 'FALSE'])}, conf.level = 0.9)"
        printed = ["fit", "summary(fit)", "TukeyHSD(fit)", tukey, "alias(fit)", "drop1(fit)"]
        return printed, ["confint(fit)", "tidy(fit)", "glance(fit)", "tidy(TukeyHSD(fit))"]
    single = ("F", "Chisq", "Rao", "LRT") if kind == "glm" else ("F", "Chisq", "none")
    # With an offset, R's add1 gives another score than its drop1 and anova do.
    adding = [name for name in single if name != "Rao" or not has_offset]
    options = rng.choice(["", "", ", k = 3.5", ", scale = 1.5"])
    direction = rng.choice(["both", "both", "forward", "backward"])
    printed = [
        "anova(fit)",
        "anova(small, fit)",
        f"anova(fit, {test('Chisq', 'Rao', 'F', 'Cp')})",
        f"anova(fit, small, fit, {test('Chisq', 'Rao', 'F', 'Cp')})",
        f"drop1(fit, {test(*single)}{options})",
        f"drop1(fit, <<~ .>>, {test(*single)})",
        f"add1(fit, <<~ . + {more}>>, {test(*adding)}{options})",
        f"add1(small, <<~ .^2 + {more}>>, {test(*adding)})",
        f"step(fit{options})",
        f'step(small, <<~ (. + {more})^2>>, direction = "{direction}"{options})',
        "logLik(fit)",
        "alias(fit)",
        "invisible(summary(influence.measures(fit)))",
    ]
    numbers = ["AIC(small, fit)", "BIC(fit)", "extractAIC(fit, k = 3)", "confint(small)"]
    numbers += ["confint.default(fit)", "tidy(fit)", "glance(fit)", "anova(fit)"]
    numbers += ["influence.measures(small)$infmat"]
    numbers += [f"step(fit, list(lower = <<~ 1>>, upper = <<~ . + {more}>>), trace = 0)$anova"]
    numbers += [
        'confint(small, level = 0.8, test = "Rao")' if kind == "glm" else "logLik(fit, TRUE)"
    ]
    return printed, numbers
