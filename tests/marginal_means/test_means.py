"""What marginal means must satisfy whatever the data, and what they refuse."""

import pickle

import numpy as np
import pytest
from scipy import stats

from rlike import (
    Anova,
    RlikeError,
    TukeyHSD,
    aov,
    contrast,
    data,
    emmeans,
    joint_tests,
    lm,
    pairs,
    summary,
)

LOOMS = data("warpbreaks")


@pytest.mark.parametrize("coding", ["contr.treatment", "contr.sum", "contr.helmert"])
def test_cell_weights_give_the_raw_means_under_any_coding(coding):
    d = LOOMS.sample(45, random_state=1)
    fit = lm("breaks ~ wool * tension", d, contrasts={"tension": coding})
    means = summary(emmeans(fit, "tension", weights="cells"))
    np.testing.assert_allclose(means.emmean, d.groupby("tension", observed=True).breaks.mean())


def test_the_multivariate_t_of_balanced_pairs_is_tukeys_method():
    means = emmeans(lm("count ~ spray", data("InsectSprays")), "spray")
    exact = TukeyHSD(aov("count ~ spray", data("InsectSprays")))["spray"]["p adj"]
    np.testing.assert_allclose(summary(pairs(means), adjust="mvt")["p.value"], exact, atol=3e-4)


def test_one_side_of_the_multivariate_t_is_dunnetts_test():
    d = data("PlantGrowth")
    control, *treated = (group.to_numpy() for _, group in d.groupby("group", observed=True).weight)
    exact = stats.dunnett(*treated, control=control, alternative="greater", random_state=1).pvalue
    ours = contrast(emmeans(lm("weight ~ group", d), "group"), "dunnett", adjust="mvt", side=">")
    np.testing.assert_allclose(summary(ours)["p.value"], exact, atol=1e-3)


def test_an_empty_cell_is_not_estimable_beside_a_huge_covariate():
    d = data("mtcars").assign(wt=lambda d: d.wt * 1e9)
    means = summary(emmeans(lm("mpg ~ factor(cyl) * factor(gear) + wt", d), "cyl"))
    assert means.emmean.isna().tolist() == [False, False, True]


def test_means_pickle():
    means = emmeans(lm("log(breaks) ~ tension", LOOMS), "pairwise ~ tension", type="response")
    assert repr(pickle.loads(pickle.dumps(means))) == repr(means)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"at": {"tensoin": "L"}}, "not a predictor"),
        ({"ajdust": "none"}, "unused argument"),
        ({"weights": [1, 2]}, "need 3"),
        ({"level": 95}, "level"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(RlikeError, match=words):
        summary(emmeans(lm("breaks ~ wool + tension", LOOMS), "wool", **arguments))


@pytest.mark.parametrize("unit", [1e-9, 1, 1e12])
def test_joint_tests_are_those_of_type_three_in_any_units(unit):
    cars = data("mtcars")
    cars["power"] = cars.hp * unit
    sums = {"factor(cyl)": "contr.sum", "factor(am)": "contr.sum"}
    formula = "mpg ~ factor(cyl) * factor(am) + power"
    expected = Anova(lm(formula, cars, contrasts=sums), type=3)["F value"]
    found = joint_tests(lm(formula, cars))["F.ratio"]
    np.testing.assert_allclose(found, expected.iloc[1:-1], rtol=1e-7)


def test_joint_tests_refuse_nested_predictors():
    with pytest.raises(RlikeError, match="needs crossed predictors"):
        joint_tests(lm("mpg ~ factor(cyl) / wt", data("mtcars")))
