"""`model.frame` of a fit with other arguments, and the parts that models are made of."""

from r_reference.steps import case, error, run, text, value

FIT = run(
    "fit <- lm(mpg ~ poly(wt, 2) + factor(cyl), mtcars, subset = hp > 100, weights = qsec)",
    'fit = lm("mpg ~ poly(wt, 2) + factor(cyl)", mtcars, subset="hp > 100", weights="qsec")',
)

CASES = [
    case(
        "new-data",
        FIT,
        value(
            "unname(model.frame(fit, data = mtcars[1:7, ])[[2]][, 2])",
            "model_frame(fit, mtcars[:7]).iloc[:, 2].to_numpy()",
        ),
        value(
            "levels(model.frame(fit, data = mtcars[1:2, ])[[3]])",
            'list(model_frame(fit, mtcars[:2])["factor(cyl)"].cat.categories)',
        ),
        error(
            "model.frame(fit, data = transform(mtcars, cyl = 5))",
            "model_frame(fit, mtcars.assign(cyl=5))",
        ),
    ),
    case(
        "other-arguments",
        FIT,
        value(
            "nrow(model.frame(fit, na.action = na.fail))",
            "len(model_frame(fit, na_action=na_fail))",
        ),
        value(
            'model.frame(fit, subset = 1:10)[["(weights)"]]',
            'model_frame(fit, subset="1:10")["(weights)"].to_numpy()',
        ),
    ),
    case(
        "response",
        text(
            "model.response(model.frame(cbind(mpg, hp) ~ wt, mtcars[1:3, ]))",
            'rprint(model_response(model_frame("cbind(mpg, hp) ~ wt", mtcars[:3])))',
        ),
        text(
            "model.response(model.frame(~wt, mtcars))",
            'rprint(model_response(model_frame("~ wt", mtcars)))',
        ),
    ),
    case(
        "levels-of-contrasts",
        run("NULL", "from rlike.base import c"),
        text("contr.treatment(c(1, 2.5, 3))", "rprint(contr_treatment(c(1, 2.5, 3)))"),
        text("contr.treatment(c(TRUE, FALSE))", "rprint(contr_treatment([True, False]))"),
        text("contr.sum(c(3))", "rprint(contr_sum(c(3)))"),
    ),
    case(
        "functions-of-a-family",
        run("NULL", "from rlike.base import R"),
        value("binomial()$linkinv(c(-1, 2))", "R(binomial()).linkinv([-1, 2])"),
        value("Gamma()$mu.eta(2)", "R(Gamma()).mu_eta(2)"),
    ),
]
