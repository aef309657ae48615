"""A seeded generator of formulas and frames, to compare with R on what nobody thought of."""

import random

from r_reference.steps import case, fit, frame, text, value

NUMERIC = ["x", "z", "k", "log(z)", "I(x^2)", "sqrt(z)", "scale(x)", "I(x * z)", "pmax(x, 0)"]
BASES = ["poly(z, 2)", "ns(z, 2)", "bs(z, df = 4)", "poly(x, 2, raw = TRUE)", "cbind(x, z)"]
FACTORS = ["a", "b", "o", "s", "t", "factor(k)", "I(x > 0)", "cut(z, 2)", "C(b, contr.sum)"]


def random_side(rng, atoms, depth):
    """A right-hand side that uses every operator of the formula language."""
    if depth == 0 or rng.random() < 0.25:
        return rng.choice(atoms)
    operator = rng.choice(["+", "+", "+", "+", "*", ":", "/", "-", "%in%", "^"])
    left, right = (random_side(rng, atoms, depth - 1) for _ in range(2))
    if operator == "^":
        return f"({left} + {right})^{rng.randint(2, 3)}"
    left, right = (f"({side})" if rng.random() < 0.4 else side for side in (left, right))
    return f"{left} {operator} {right}"


def random_frame(rng, n_rows):
    """R code for a frame with numbers, text, factors, logicals and some missing values."""
    return f"""{{
        set.seed({rng.randrange(10**6)}); n <- {n_rows}
        d <- data.frame(
          y = rnorm(n) * 10^{rng.randint(-3, 4)}, x = rnorm(n), z = rexp(n) + 0.1,
          k = sample(1:3, n, TRUE), a = factor(sample(c("u", "v"), n, TRUE)),
          b = factor(sample(c("lo", "mid", "hi"), n, TRUE), c("lo", "mid", "hi")),
          o = ordered(sample(1:3, n, TRUE), 1:4), s = sample(c("ash", "Elm", "elm"), n, TRUE),
          t = runif(n) < 0.5, w = runif(n) + 0.2, w0 = sample(0:4, n, TRUE))
        for (name in c("y", "x", "a", "s", "t")) if (runif(1) < 0.3) d[sample(n, 2), name] <- NA
        d
    }}"""


def random_case(seed, n_rows=None):
    rng = random.Random(seed)
    atoms = rng.sample(NUMERIC, 3) + rng.sample(BASES, 1) + rng.sample(FACTORS, 4)
    side = random_side(rng, atoms, 2) + rng.choice(["", "", "", " - 1", " + 0", " + offset(x)"])
    arguments = rng.choice(
        [{}, {}, {}, {"weights": "w"}, {"weights": "w0"}, {"subset": "x < 1"}, {"offset": "z"}]
    )
    return case(
        f"seed-{seed}",
        frame("d", random_frame(rng, n_rows or rng.randint(120, 200))),
        fit(f"y ~ {side}", "d", **arguments),
        value("coef(fit)", rtol=1e-7),
        text("summary(fit)"),
        value("hatvalues(fit)", rtol=1e-7),
    )
