"""Plots of components, groups, shares and surfaces."""

from r_reference.cases.prediction_tools import PLS
from r_reference.steps import both, case, panels, run, runs

GRID = run(
    "x <- c(1, 2, 4); y <- 1:4; z <- outer(x, y)",
    "x = np.array([1., 2, 4]); y = np.arange(1., 5); z = np.outer(x, y)",
)
PLOTS = {
    "scree-bars": "plot(p)",
    "scree-lines": 'screeplot(p, 3, "lines")',
    "ridge": "plot(lm.ridge(<<mpg ~ wt + hp>>, mtcars, lambda = c(0, 1, 10)))",
    "validation": 'validationplot(fit, "MSEP")',
    "discriminant": "plot(lda(<<am ~ wt>>, mtcars))",
    "pie": "pie(c(1, 3, 2), clockwise = TRUE)",
    "image": "image(x, y, z)",
    "contour": "contour(x, y, z)",
    "scatter": "scatterplot(<<mpg ~ wt | am>>, mtcars, legend = FALSE)",
    "scatter-plain": "scatterplot(<<mpg ~ wt>>, mtcars, boxplots = FALSE)",
    "subsets": "subsets(best, legend = FALSE)",
}
CASES = [
    case(
        name,
        PLS,
        GRID,
        run("validationplot <- pls::validationplot; regsubsets <- leaps::regsubsets", "pass"),
        *runs(
            "p <- prcomp(mtcars, scale = TRUE)",
            'fit <- pcr(<<mpg ~ wt + hp>>, data = mtcars, validation = "LOO")',
            "best <- regsubsets(<<mpg ~ wt + hp + qsec>>, mtcars)",
        ),
        both(panels, code),
    )
    for name, code in PLOTS.items()
]
