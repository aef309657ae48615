"""Discriminant analysis, nearest neighbours and ridge regression, against their definitions."""

import pickle

import numpy as np
import pandas as pd
import pytest

from rlike import RlikeError, coef, data, knn, lda, lm, lm_ridge, predict, qda, select
from rlike.base import attr

IRIS = data("iris")
NUMBERS = IRIS.iloc[:, :4]
each_classifier = pytest.mark.parametrize("classify", [lda, qda])


def groups_of(seed):
    rng = np.random.default_rng(seed)
    g = np.arange(30) % 3
    return rng.normal(size=(30, 2)) + rng.normal(size=(3, 2))[g], g


@each_classifier
@pytest.mark.parametrize("seed", range(3))
def test_cross_validation_is_a_fit_without_each_row(classify, seed):
    (x, g), prior = groups_of(seed), [0.2, 0.3, 0.5]
    fits = (classify(np.delete(x, i, 0), np.delete(g, i), prior) for i in range(len(g)))
    one_by_one = [np.ravel(predict(fit, row).posterior) for fit, row in zip(fits, x, strict=True)]
    np.testing.assert_allclose(classify(x, g, prior, CV=True).posterior, one_by_one)


@each_classifier
def test_new_columns_go_by_name(classify):
    fit = classify(NUMBERS, IRIS.Species)
    np.testing.assert_allclose(predict(fit, IRIS.iloc[:, ::-1]).posterior, predict(fit).posterior)
    with pytest.raises(RlikeError, match=r"no column 'Sepal\.Length'"):
        predict(fit, NUMBERS.rename(columns={"Sepal.Length": "other"}))


@each_classifier
@pytest.mark.parametrize("by_formula", [True, False])
def test_a_fit_is_a_snapshot_that_pickles(classify, by_formula):
    x, g = groups_of(0)
    fit = classify("g ~ x", {"g": g, "x": x}) if by_formula else classify(x, g)
    before, x[:] = np.array(predict(fit).posterior), 0
    np.testing.assert_array_equal(predict(pickle.loads(pickle.dumps(fit))).posterior, before)


@pytest.mark.parametrize("k", [1, 2, 5])
def test_all_the_rows_as_near_as_the_kth_vote(k):
    rng = np.random.default_rng(k)
    known, new, g = rng.integers(6, size=(80, 2)), rng.integers(6, size=(20, 2)), np.arange(80) % 2
    squares = np.square(new[:, None] - known).sum(axis=2)
    voters = squares <= np.sort(squares)[:, [k - 1]]
    shares = voters @ g / voters.sum(axis=1)
    voted = knn(known, new, g, k, prob=True)
    np.testing.assert_allclose(attr(voted, "prob"), np.maximum(shares, 1 - shares))
    assert (voted.codes == (shares > 0.5))[shares != 0.5].all()


def test_no_penalty_is_least_squares():
    cars, formula = data("mtcars"), "mpg ~ wt * factor(am)"
    np.testing.assert_allclose(coef(lm_ridge(formula, cars)), coef(lm(formula, cars)))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: lda(IRIS, IRIS.Species), "'x' must be numeric"),
        (lambda: lda(NUMBERS, IRIS.Species[:5]), "has 5 values"),
        (lambda: lda(NUMBERS), "has 0 values"),
        (lambda: lda(NUMBERS, [1] * 150), "two groups"),
        (lambda: lda(NUMBERS, IRIS.Species, subset=[1, 2]), "only with a formula"),
        (lambda: lda("~ Sepal.Width", IRIS), "no response"),
        (lambda: lda("Species ~ 1", IRIS), "no columns"),
        (lambda: lda("Species ~ .", IRIS, method="t"), "method"),
        (lambda: knn(NUMBERS, NUMBERS * np.nan, IRIS.Species), "missing values in 'test'"),
        (lambda: knn(NUMBERS, NUMBERS, IRIS.Species, 0), "'k'"),
        (lambda: lm_ridge("Sepal.Width ~ .", IRIS, lambda_=[]), "lambda"),
        (lambda: select(pd.DataFrame()), "result of lm_ridge"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(RlikeError, match=words):
        call()
