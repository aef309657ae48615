"""Discriminant analysis, nearest neighbours and principal components."""

from r_reference.steps import case, error, errors, run, runs, text, texts, value, values

MATRICES = run(
    "x <- as.matrix(iris[, 1:4]); g <- iris$Species; rows <- seq(1, 150, 7); knn <- class::knn",
    "from rlike.base import R, as_matrix, attr, names, seq, unname;"
    " x = as_matrix(iris.iloc[:, :4]); g = iris.Species; rows = seq(1, 150, 7)",
)
NEXT_DRAW = value("runif(1)")
CLASSIFIERS = {
    "iris": ("<<Species ~ .>>, data = iris", "iris"),
    "two-groups": ("<<am ~ wt + log(hp)>>, data = mtcars, subset = <<qsec > 16>>", "mtcars"),
    "prior": ("<<cyl ~ wt + qsec>>, data = mtcars, prior = c(0.2, 0.3, 0.5)", "mtcars"),
    "mle": ('<<Species ~ Sepal.Width>>, data = iris, method = "mle"', "iris"),
    "factor": ("<<tension ~ breaks + wool>>, data = warpbreaks", "warpbreaks"),
    "missing": ("<<Month ~ Ozone + Wind>>, data = airquality", "airquality"),
}
COMPONENTS = {
    "plain": "mtcars",
    "scaled": "trees, scale = TRUE",
    "uncentred": "cars, center = FALSE, scale = c(2, 30)",
    "tolerance": "mtcars, tol = 0.01",
    "formula": "<<~ Ozone + log(Wind) + Temp>>, airquality, scale = TRUE, na.action = na.exclude",
}


def printed(*codes):
    """As `texts`, for results that may be pandas' own."""
    return [step._replace(py=f"rprint({step.py})") for step in texts(*codes)]


def classifier(function, name, arguments, data):
    return case(
        f"{function}-{name}",
        *runs(f"fit <- {function}({arguments})", "set.seed(1)"),
        run(f"p <- suppressWarnings(predict(fit, {data}))", f"p = predict(fit, {data})"),
        *printed("fit", "fit$counts", "fit$scaling"),
        text("p$class", "p.class_"),
        *values("p$posterior", "predict(fit)$posterior"),
        *values(*(("p$x", "fit$svd") if function == "lda" else ("fit$ldet",))),
        *values(f"{function}({arguments}, CV = TRUE)$posterior"),
        NEXT_DRAW,
    )


CASES = [
    *(classifier(f, name, *how) for f in ("lda", "qda") for name, how in CLASSIFIERS.items()),
    case(
        "lda-matrix",
        MATRICES,
        *runs("fit <- lda(x, grouping = g)", "bare <- lda(unname(x), grouping = g)"),
        *printed("fit", "bare$means", "bare$scaling", "names(fit)", "predict(fit, c(6, 3, 5, 2))"),
        text("predict(fit, x[rows, ], dimen = 1)", "predict(fit, R(x)[rows, :], dimen=1)"),
        *values("predict(fit, prior = c(0.1, 0.1, 0.8))$posterior", "coef(fit)"),
    ),
    case(
        "lda-awkward",
        *values("lda(<<am ~ wt + I(2 * wt)>>, mtcars)$scaling"),
        *printed("lda(<<Species ~ .>>, data = iris, subset = <<1:100>>)"),
        *errors("lda(<<am ~ wt + I(0 * wt)>>, mtcars)", words="appears to be constant within"),
        *errors(
            "lda(<<am ~ wt>>, mtcars, prior = c(1, 1))",
            "lda(<<cyl ~ wt>>, mtcars, prior = c(0.5, 0.5))",
            "qda(<<am ~ wt + I(2 * wt)>>, mtcars)",
            "qda(<<carb ~ wt>>, mtcars)",
        ),
    ),
    *(
        case(
            f"knn-{k}-{least}",
            MATRICES,
            run("x <- x[, 1:2]", "x = R(x)[:, [1, 2]]"),
            *runs("set.seed(2)", f"voted <- knn(x, x + 0.05, g, {k}, {least}, prob = TRUE)"),
            *printed("voted"),
            *values('attr(voted, "prob")'),
            NEXT_DRAW,
        )
        for k, least in ((1, 0), (2, 0), (4, 0), (7, 5), (200, 0))
    ),
    case("knn-refusals", MATRICES, error("knn(x, cars, g)")),
    *(
        case(
            f"prcomp-{name}",
            *runs(f"p <- prcomp({arguments})"),
            *printed("p", "summary(p)", "summary(p)$importance", "p$center", "p$scale", "p$x"),
        )
        for name, arguments in COMPONENTS.items()
    ),
    case(
        "prcomp-new-rows",
        run(
            "p <- prcomp(mtcars[c(6, 1, 4)], rank. = 2)",
            "p = prcomp(mtcars.iloc[:, [5, 0, 3]], rank_=2)",
        ),
        *printed("summary(p)", "predict(p, mtcars)"),
        *errors("prcomp(<<~ .>>, iris)", "prcomp(<<mpg ~ wt>>, mtcars)", "prcomp(airquality)"),
    ),
]
