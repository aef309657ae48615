"""car's plots, where R's answer is wrong or there is none. r_reference holds the rest to R."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import rlike
from rlike import RlikeError, RlikeWarning, coef, data, glm, lm, summary, update

mtcars = data("mtcars")
PLOTS = ["qqPlot", "residualPlots", "crPlots", "influencePlot", "influenceIndexPlot"]


@pytest.fixture(autouse=True)
def closed_figures():
    yield
    plt.close("all")


def test_a_weighted_test_of_curvature_is_the_t_test_of_the_square():
    fit = lm("mpg ~ wt + hp", mtcars, weights="carb")
    with pytest.warns(RlikeWarning, match="does not weight the square"):
        tests = rlike.residualPlots(fit, plot=False)
    square = np.asarray(coef(summary(update(fit, ". ~ . + I(wt^2)"))))[-1]
    assert tests.loc["wt"].tolist() == pytest.approx(square[2:])


def test_a_glm_test_does_not_depend_on_the_units_of_the_response():
    fits = (glm(f"{y} ~ wt + hp", "gaussian", mtcars) for y in ("mpg", "I(100 * mpg)"))
    small, large = (rlike.residualPlot(fit, "wt", plot=False) for fit in fits)
    assert list(small) == pytest.approx(list(large))


def test_a_square_that_the_model_holds_is_not_tested():
    with pytest.warns(rlike.RlikeWarning, match="R gives a test for am, wt here"):
        tests = rlike.residualPlots(lm("mpg ~ am + wt + I(wt^2)", mtcars), plot=False)
    assert tests["Test stat"].isna().tolist() == [True, True, False, False]


@pytest.mark.parametrize("name", PLOTS)
def test_rows_of_no_weight_or_with_gaps_are_as_if_absent(name):
    air = data("airquality")
    padded = lm("Ozone ~ Wind", air, weights="1 * (Month > 5)", na_action="na_exclude")
    labelled = []
    for fit in (padded, lm("Ozone ~ Wind", air[air.Month > 5].dropna(subset="Ozone"))):
        getattr(rlike, name)(fit, id=True)
        labelled.append({t.get_text() for ax in plt.gcf().axes for t in ax.texts})
    assert "117" in labelled[0]
    assert labelled[0] == labelled[1]


def test_a_crowd_is_thinned_and_keeps_its_extreme_row():
    x, y = np.random.default_rng(0).normal(size=(2, 60_000))
    y[123] = 30
    fit = lm("y ~ x", {"x": x, "y": y})
    assert 124 in rlike.influencePlot(fit).index
    assert max(len(each.get_offsets()) for each in plt.gca().collections) <= 2000
    assert 124 in list(rlike.qqPlot(fit, reps=3))
    assert len(plt.gca().collections[-1].get_paths()[0]) < 5000


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("qqPlot", {"envelope": 95}, "between 0 and 1"),
        ("qqPlot", {"id": {"number": 3}}, "'id'"),
        ("residualPlots", {"terms": "~ qsec"}, "not a term of the model"),
        ("residualPlots", {"groups": "cyl"}, "groups"),
        ("crPlots", {"smooth": {"smoother": "gamLine"}}, "'smooth'"),
        ("influenceIndexPlot", {"vars": "dfbeta"}, "'vars'"),
        ("confidenceEllipse", {"which_coef": [2, 2]}, "singular"),
        ("confidenceEllipse", {"which_coef": [0, 1]}, "count from 1"),
    ],
)
def test_bad_arguments_are_named(name, options, words):
    with pytest.raises(RlikeError, match=words):
        getattr(rlike, name)(lm("mpg ~ wt + hp", mtcars), **options)
