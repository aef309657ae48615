"""The diagnostic panels, and the smoother in them."""

from r_reference.steps import case, error, frame, panels, run, value


def fit(formula, data, r="", py=None, function="lm"):
    return run(
        f"fit <- {function}({formula}, data = {data}{r})",
        f'fit = {function}("{formula}", data={data}{r if py is None else py})',
    )


def glm(formula, data, family, r="", py=""):
    return fit(formula, data, f", family = {family}{r}", f", family={family}{py}", "glm")


def only(*which):
    return panels(f"plot(fit, which = c{(*which, which[0])})", f"plot(fit, which={list(which)})")


SIX = panels("plot(fit, which = 1:6)", "plot(fit, which=range(1, 7))")
MAY = frame("may", "airquality[1:31, ]")

CASES = [
    *(case(f"anscombe-{k}", fit(f"y{k} ~ x{k}", "anscombe"), only(1, 2, 3)) for k in (1, 2, 3, 4)),
    case("six", fit("mpg ~ wt + hp", "mtcars"), SIX),
    case(
        "weighted",
        frame("d", "transform(mtcars, w = replace(1 / disp, c(2, 17), 0))"),
        fit("mpg ~ wt + offset(am)", "d", ", weights = w", ', weights="w"'),
        SIX,
        panels("plot(fit, 4, labels.id = NULL)", "plot(fit, 4, labels_id=None)"),
        panels("plot(fit, 4, labels.id = d$hp)", "plot(fit, 4, labels_id=d.hp.to_numpy())"),
    ),
    case("aliased", fit("mpg ~ wt + I(2 * wt) + hp", "mtcars"), only(5, 6)),
    case("na-omit", MAY, fit("Ozone ~ Wind + Temp", "may"), only(1, 4)),
    case(
        "na-exclude",
        MAY,
        fit("Ozone ~ Wind + Temp", "may", ", na.action = na.exclude", ", na_action=na_exclude"),
        SIX,
    ),
    case("leverage-one", fit("mpg ~ wt + factor(carb)", "mtcars"), *map(only, range(1, 7))),
    case("constant-leverage", fit("yield ~ N * P + K", "npk"), only(5)),
    case("constant-leverage-one-way", fit("weight ~ group", "PlantGrowth"), only(1, 5)),
    case("no-fifth-panel", fit("weight ~ 1", "PlantGrowth"), only(1, 4, 5)),
    case(
        "options",
        fit("weight ~ height", "women"),
        panels("plot(fit, which = c(5, 4), id.n = 0)", "plot(fit, which=[5, 4], id_n=0)"),
        panels("plot(fit, 2, id.n = 6, qqline = FALSE)", "plot(fit, 2, id_n=6, qqline=False)"),
        panels("plot(fit, 5, cook.levels = 0.2)", "plot(fit, 5, cook_levels=0.2)"),
        panels("plot(fit, 1, iter.smooth = 0)", "plot(fit, 1, iter_smooth=0)"),
        panels("plot(fit, 1, extend.ylim.f = c(.3, 0))", "plot(fit, 1, extend_ylim_f=[0.3, 0])"),
        panels("plot(fit, 2:3, caption = letters)", "plot(fit, [2, 3], caption=list('abcdef'))"),
        error("plot(fit, which = 7)", "plot(fit, which=7)"),
        error("plot(fit, id.n = 16)", "plot(fit, id_n=16)"),
    ),
    case("poisson", glm("carb ~ wt", "mtcars", "poisson"), SIX),
    case("binomial", glm("am ~ wt", "mtcars", "binomial"), panels("plot(fit)")),
    case(
        "binomial-counts",
        glm("cbind(carb, gear) ~ wt", "mtcars", "binomial"),
        only(1, 2, 3),
    ),
    case(
        "gamma-weighted",
        glm("Volume ~ Height", "trees", "Gamma", ", weights = Girth", ', weights="Girth"'),
        panels("plot(fit)"),
    ),
    case(
        "lowess",
        value("lowess(cars)"),
        value("lowess(cars$dist, f = 0.2)", "lowess(cars.dist, f=0.2)"),
        value("lowess(cars, iter = 0, delta = 4)", "lowess(cars, iter=0, delta=4)"),
        value("lowess(mtcars$cyl, mtcars$mpg, 0.1)", "lowess(mtcars.cyl, mtcars.mpg, 0.1)"),
        value("lowess(rep(0:1, each = 10), f = 0.3)", "lowess([0] * 10 + [1] * 10, f=0.3)"),
        value("lowess(c(1:9, 50, 11:20))", "lowess([*range(1, 10), 50, *range(11, 21)])"),
        value("lowess(c(2, 2, 2), c(1, 5, 6))", "lowess([2, 2, 2], [1, 5, 6])"),
        value("lowess(c(2, 1), c(3, 7))", "lowess([2, 1], [3, 7])"),
        value("lowess(4)"),
        error("lowess(cars, f = 0)", "lowess(cars, f=0)"),
        error("lowess(cars, iter = -1)", "lowess(cars, iter=-1)"),
        error("lowess(cars, delta = -1)", "lowess(cars, delta=-1)"),
        error("lowess(1:3, 1:4)", "lowess([1, 2, 3], [1, 2, 3, 4])"),
    ),
]
