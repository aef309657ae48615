"""caret's resampling, beyond the reference cases."""

import numpy as np
import pytest

from rlike import RlikeError, createFolds, data, lm, rstandard, set_seed, train, trainControl

CARS = data("mtcars")


@pytest.mark.parametrize("k", [2, 5, 31, 40])
def test_folds_hold_each_row_once(k):
    set_seed(k)
    assert sorted(np.concatenate(list(createFolds(CARS.mpg, k)))) == list(range(1, 33))


def test_leaving_one_out_gives_the_predictive_residuals():
    results = train("mpg ~ wt * hp", CARS, method="lm", trControl=trainControl("LOOCV")).results
    errors = rstandard(lm("mpg ~ wt * hp", CARS), type="predictive")
    assert results.RMSE.item() == pytest.approx(np.sqrt(np.mean(errors**2)))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: train("mpg ~ wt", CARS, method="rf"), "only the methods lm and glm"),
        (lambda: train("factor(cyl) ~ wt", CARS, method="glm"), "two classes"),
        (lambda: train("Ozone ~ Wind", data("airquality"), method="lm"), "missing values"),
        (lambda: trainControl("timeslice"), "must be one of"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(RlikeError, match=words):
        call()
