"""Large fits share their rows among threads, and no result depends on how many there are."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from threadpoolctl import threadpool_info, threadpool_limits

from rlike import (
    AIC,
    binomial,
    coef,
    cooks_distance,
    deviance,
    glm,
    hatvalues,
    lm,
    resid,
    rlm,
    rstandard,
    rstudent,
    vcovHC,
)

N = 120_001
X = np.random.default_rng(1).normal(3, 2, (N, 4))
DATA = {"y": X @ [1, 2, 0, 1], "a": X[:, 0], "b": X[:, 1], "g": (np.arange(N) % 9).astype(str)}


def results(_=None):
    fit = lm("y ~ a + b + g", DATA)
    return np.concatenate([coef(fit), resid(fit), hatvalues(fit), np.ravel(vcovHC(fit))])


def more_results():
    data = DATA | {"y": DATA["y"] + X[:, 2], "yes": X[:, 0] > X[:, 2]}
    fits = [lm("y ~ a + b", data), lm("y ~ a * g", data), glm("yes ~ a + g", binomial, data)]
    functions = (rstudent, rstandard, cooks_distance, coef, deviance, AIC, vcovHC)
    found = [function(fit) for fit in fits for function in functions]
    return np.concatenate([np.ravel(x) for x in (*found, coef(rlm("y ~ a + b", data)))])


def blas_threads():
    return [library["num_threads"] for library in threadpool_info()]


def test_the_parts_hold_every_row_once():
    design = np.column_stack([np.ones(N), X[:, :2]])
    wanted, *_ = np.linalg.lstsq(design, DATA["y"], rcond=None)
    fit = lm("y ~ a + b", DATA)
    assert_allclose(coef(fit), wanted, rtol=1e-10)
    assert_allclose(np.asarray(resid(fit)), DATA["y"] - design @ wanted, atol=1e-10)
    assert np.sum(hatvalues(fit)) == pytest.approx(3)


@pytest.mark.parametrize("weights", [None, np.abs(X[:, 3])])
def test_diagnostics_in_pieces_are_those_of_the_formulas_whichever_is_read_first(weights):
    y, w = DATA["y"] + X[:, 2], np.ones(N) if weights is None else weights
    first, second = (lm("y ~ a + b + offset(a)", DATA | {"y": y}, weights=weights) for _ in "12")
    q = np.linalg.qr(np.column_stack([np.ones(N), X[:, :2]]) * np.sqrt(w)[:, None])[0]
    hat, e = np.square(q).sum(axis=1), y * np.sqrt(w) - q @ (q.T @ (y * np.sqrt(w)))
    left_out = (e @ e - e**2 / (1 - hat)) / (N - 4)
    assert_allclose(np.asarray(rstudent(first)), e / np.sqrt(left_out * (1 - hat)), atol=1e-10)
    assert_array_equal(resid(second), resid(first))
    assert_array_equal(hatvalues(second), hatvalues(first))


def test_diagnostics_of_several_long_responses_are_those_of_each():
    both = lm("cbind(y, b) ~ a", DATA)
    for function in (rstandard, rstudent, cooks_distance):
        alone = np.asarray(function(lm("b ~ a", DATA)))
        assert_allclose(np.asarray(function(both))[:, 1], alone, atol=1e-10)


@pytest.mark.parametrize(("results", "count"), [(results, 2), (results, 5), (more_results, 3)])
def test_every_bit_is_the_same_for_any_number_of_threads(results, count):
    with threadpool_limits(1):
        wanted = results()
    with threadpool_limits(count):
        assert_array_equal(results(), wanted)


def test_the_callers_own_threads_get_the_same_and_blas_is_left_as_it_was():
    wanted = results()
    with threadpool_limits(3):
        with ThreadPoolExecutor(4) as pool:
            for found in pool.map(results, range(6)):
                assert_array_equal(found, wanted)
        assert set(blas_threads()) == {3}


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_forked_workers_get_the_same():
    wanted = results()
    with multiprocessing.get_context("fork").Pool(2) as pool:
        for found in pool.map(results, range(2)):
            assert_array_equal(found, wanted)


@pytest.mark.parametrize("noise", [1, 0.1, 1e-3, 1e-6])
def test_the_residual_sum_of_squares_keeps_its_digits_however_close_the_fit(noise):
    y = 1e4 + X[:, 0] - 2 * X[:, 1] + noise * X[:, 2]
    fit = lm("y ~ a + b", DATA | {"y": y}, weights=np.abs(X[:, 3]))
    wanted = np.abs(X[:, 3]) @ np.square(np.asarray(resid(fit)))
    assert deviance(fit) == pytest.approx(wanted, rel=1e-11)
