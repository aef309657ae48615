"""Principal components, and regression on components, against their definitions."""

import numpy as np
import pytest

from rlike import MSEP, RlikeError, coef, data, lm, pcr, plsr, prcomp, predict

CARS = data("mtcars")


@pytest.mark.parametrize("fit", [pcr, plsr])
@pytest.mark.parametrize("width", [1, 5, 40])
def test_all_the_components_are_least_squares(fit, width):
    rng = np.random.default_rng(width)
    rows = {"x": rng.normal(size=(60, width)) * np.logspace(0, 4, width), "y": rng.normal(size=60)}
    ours = coef(fit("y ~ x", data=rows), intercept=True)
    np.testing.assert_allclose(np.ravel(ours), coef(lm("y ~ x", rows)), rtol=1e-6)


def test_pcr_is_a_regression_on_the_scores_of_prcomp():
    scores = np.asarray(prcomp(CARS.iloc[:, 1:], scale=True, rank_=3).x)
    by_hand = lm("y ~ scores", {"y": CARS.mpg.to_numpy(), "scores": scores})
    ours = predict(pcr("mpg ~ .", data=CARS, scale=True), ncomp=3)
    np.testing.assert_allclose(np.ravel(ours), by_hand.fitted)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: pcr("mpg ~ wt", 2, data=CARS), "at most 1"),
        (lambda: pcr("mpg ~ wt + vs", data=CARS, subset="vs == 1", scale=True), "constant"),
        (lambda: pcr("cbind(mpg, hp) ~ wt", data=CARS), "multiple responses"),
        (lambda: predict(plsr("mpg ~ wt", data=CARS), ncomp=2), "has 1 comp"),
        (lambda: MSEP(pcr("mpg ~ wt", data=CARS), "CV"), "validation"),
        (lambda: prcomp(CARS, scale=[1, 2]), "each column"),
        (lambda: prcomp(CARS[:7].assign(k=0.1), scale=True), "constant/zero column"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(RlikeError, match=words):
        call()
