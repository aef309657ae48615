"""The porter leaves out only the arguments that R ignores, and says which."""

from pathlib import Path

import pytest

from r_reference.analyses import output_of
from rlike.porting.documents import DocumentChunk
from rlike.porting.translating.fields import IN_R
from rlike.porting.translating.ignored import OF_PLOTS, USED
from rlike.porting.writing import translated


def port_of(code):
    return translated([DocumentChunk(True, code, 1)], Path("script.R"))


def words_from_r(code):
    return set(output_of("Rscript", "--vanilla", "-e", f"cat({code})").split()) - {"..."}


def test_a_comment_names_what_is_left_out():
    text = port_of("fit <- lm(dist ~ speed, cars)\npredict(fit, data = cars)").text
    assert "# R ignores data in this call of predict.\nrprint(predict(fit))" in text


@pytest.mark.parametrize(
    "code",
    [
        "predict(lm(dist ~ speed, cars), verbose = TRUE)",
        "plot(cars, lmitre = 2)",
        "boxplot(cars, whisklty = 2)",
    ],
)
def test_an_argument_that_r_uses_and_rlike_lacks_is_marked(code):
    assert [line for line, _ in port_of(code).omissions] == [1]


@pytest.mark.live_r
def test_the_tables_hold_every_argument_of_rs():
    formals = "unlist(lapply(c({}), function(f) names(formals(getAnywhere(f)$objs[[1]]))))"
    for function, used in USED.items():
        methods = f"intersect(paste0('{function}', c('', '.default', '.formula')), "
        methods += "c(ls(asNamespace('stats')), ls(baseenv())))"
        assert words_from_r(formals.format(methods)) <= set(used.split()), function
    plots = "plot.default plot.formula plot.lm boxplot.default bxp barplot.default hist.default"
    names = ", ".join(map(repr, [*plots.split(), "pairs.default", "text.default", "abline"]))
    assert {x for x in words_from_r(formals.format(names)) if not x.startswith("box")} <= OF_PLOTS


@pytest.mark.live_r
@pytest.mark.parametrize(
    ("kind", "code"),
    [
        ("LinearModel", "step(lm({}, x = TRUE, y = TRUE), trace = 0)"),
        ("AovModel", "aov({})"),
        ("GeneralisedLinearModel", "glm({}, x = TRUE)"),
        ("LinearSummary", "summary(lm({}), TRUE)"),
        ("GlmSummary", "summary(glm({}), correlation = TRUE)"),
    ],
)
def test_the_tables_hold_every_field_of_rs(kind, code):
    model = "Ozone ~ factor(Month) + offset(Wind), data = airquality, weights = Day"
    assert words_from_r(f"names({code.format(model)})") <= IN_R[kind]
