"""Ridge, principal-component and partial least-squares regression, and caret's resampling."""

from r_reference.cases.multivariate import NEXT_DRAW, printed
from r_reference.steps import case, errors, run, runs, text, value, values

PLS = run(
    "pcr <- pls::pcr; plsr <- pls::plsr; MSEP <- pls::MSEP; RMSEP <- pls::RMSEP;"
    " explvar <- pls::explvar",
    "pass",
)
CARET = run(
    "invisible(suppressMessages(loadNamespace('caret'))); train <- caret::train;"
    " trainControl <- caret::trainControl; createFolds <- caret::createFolds;"
    " confusionMatrix <- caret::confusionMatrix",
    "from rlike.base import factor, table",
)
LATENT = {
    "scaled": ('<<mpg ~ .>>, data = mtcars, scale = TRUE, validation = "CV"', "mtcars"),
    "one-out": ('<<mpg ~ wt + hp + qsec>>, 2, data = mtcars, validation = "LOO"', "mtcars"),
    "factor": ("<<Sepal.Width ~ .>>, data = iris, subset = <<Petal.Width > 0.1>>", "iris"),
    "missing": ('<<Ozone ~ .>>, data = airquality, validation = "CV", segments = 4', "airquality"),
    "wide": ('<<mpg ~ . - vs>>, data = mtcars, subset = <<1:9>>, validation = "LOO"', "mtcars"),
}
RIDGES = {
    "several": "<<Employed ~ .>>, longley, lambda = c(0, 0.003, 0.01, 10)",
    "one": "<<mpg ~ wt + hp + factor(cyl)>>, mtcars, lambda = 2",
    "no-intercept": "<<mpg ~ 0 + wt + hp + qsec>>, mtcars, lambda = c(1, 100)",
    "missing": "<<Ozone ~ .>>, airquality, subset = <<Month > 5>>, lambda = c(0.5, 5)",
}
PLANS = {
    "boot": "",
    "cv": '"cv", 5',
    "many-folds": '"cv", 12',
    "repeated": '"repeatedcv", 3, 2',
    "one-out": '"LOOCV"',
}
TRAINED = {
    "lm": '<<mpg ~ wt * hp + factor(cyl)>>, mtcars, method = "lm"',
    "logistic": '<<factor(am) ~ qsec + mpg>>, mtcars, method = "glm"',
    "gaussian": '<<log(mpg) ~ wt>>, mtcars, method = "glm"',
}

CASES = [
    *(
        case(
            f"{function}-{name}",
            PLS,
            *runs("set.seed(1)", f"fit <- {function}({arguments})"),
            *printed("summary(fit)", "MSEP(fit)", 'RMSEP(fit, "all", ncomp = c(1, 2))'),
            *printed("coef(fit)", "coef(fit, c(1, 2), intercept = TRUE)", "RMSEP(fit)$val"),
            *printed(f"predict(fit, {data}, ncomp = 2)"),
            *values("explvar(fit)", "fit$Xmeans", "fit$ncomp"),
            NEXT_DRAW,
        )
        for function in ("pcr", "plsr")
        for name, (arguments, data) in LATENT.items()
    ),
    *(
        case(
            f"ridge-{name}",
            *runs(f"fit <- lm.ridge({arguments})"),
            *printed("fit", "fit$coef", "fit$GCV", "fit$scales", "fit$kHKB"),
            text("MASS::select(fit)", "select(fit)"),
        )
        for name, arguments in RIDGES.items()
    ),
    *(
        case(
            f"train-{model}-{name}",
            CARET,
            *runs("set.seed(3)"),
            *runs(f"fit <- train({arguments}, trControl = trainControl({plan}))"),
            *printed("fit", "fit$results", "predict(fit, mtcars)"),
            *values("coef(fit$finalModel)"),
            NEXT_DRAW,
        )
        for model, arguments in TRAINED.items()
        for name, plan in PLANS.items()
    ),
    case(
        "folds",
        CARET,
        *runs("set.seed(1)"),
        *printed(
            "createFolds(mtcars$mpg, 4)",
            "createFolds(cars$speed, 3, returnTrain = TRUE)",
            "createFolds(factor(mtcars$carb), 5, list = FALSE)",
            "createFolds(mtcars$am, 3, list = FALSE)",
            "createFolds(faithful$eruptions, list = FALSE)",
        ),
    ),
    case(
        "confusion",
        CARET,
        *runs(
            "two <- confusionMatrix(factor(mtcars$vs), factor(mtcars$am))",
            "three <- confusionMatrix(factor(mtcars$gear - 3), factor(mtcars$cyl / 2 - 2))",
        ),
        *printed("two", "two$overall", "two$byClass", "three", "three$byClass"),
        *printed(
            'confusionMatrix(table(mtcars$vs, mtcars$am), positive = "1", mode = "everything")',
            'confusionMatrix(iris$Species, iris$Species, mode = "prec_recall")',
            "confusionMatrix(factor(mtcars$am), factor(mtcars$am))",
        ),
        *values("confusionMatrix(factor(0 * mtcars$am), factor(mtcars$am))$byClass"),
        *errors("confusionMatrix(mtcars$vs, mtcars$am)"),
    ),
    case(
        "friedman",
        *printed("friedman.test(<<extra ~ group | ID>>, data = sleep)"),
        *values("friedman.test(sleep$extra, sleep$group, sleep$ID)$p.value"),
        value(
            "friedman.test(as.matrix(airquality))$statistic", "friedman_test(airquality).statistic"
        ),
        *errors("friedman.test(<<breaks ~ wool | tension>>, data = warpbreaks)"),
    ),
    case(
        "inverse-response",
        *values(
            "inverseResponsePlot(lm(<<dist ~ speed>>, cars))",
            "invResPlot(lm(<<Ozone ~ Wind + Temp>>, airquality, weights = <<Day>>), c(0.5, 2))",
            rtol=1e-6,
        ),
    ),
]
