"""The fit, its printed summary and the four diagnostics."""

from r_reference.steps import case, run, text, value

DIAGNOSTICS = [
    value("hatvalues(fit)"),
    value("rstandard(fit)"),
    value("rstudent(fit)"),
    value("cooks.distance(fit)"),
]

CASES = [
    case(
        f"anscombe-{k}",
        run(f"fit <- lm(y{k} ~ x{k}, data = anscombe)", f'fit = lm("y{k} ~ x{k}", data=anscombe)'),
        text("fit"),
        text("summary(fit)"),
        *DIAGNOSTICS,
    )
    for k in range(1, 5)
]
