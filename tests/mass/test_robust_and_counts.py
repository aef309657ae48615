"""What must hold of rlm and glm_nb on any data, and what they refuse."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import rlike
from rlike import RlikeError, RlikeWarning, coef, data, glm, glm_nb, lm, psi_huber, quasi, rlm

cars = data("mtcars")


def sample(n_rows, seed=1):
    rng = np.random.default_rng(seed)
    d = pd.DataFrame({"x": rng.normal(size=n_rows), "g": rng.choice(list("abcdefgh"), n_rows)})
    means = np.exp(1 + d.x / 2)
    return d.assign(
        y=d.x + rng.standard_t(2, n_rows),
        count=rng.negative_binomial(2, 2 / (2 + means)),
        k=rng.integers(1, 4, n_rows),
    )


@pytest.mark.parametrize("n_rows", [61, 9000])
def test_rlm_solves_its_estimating_equations(n_rows):
    fit = rlm("y ~ x + g", sample(n_rows), acc=1e-12, maxit=200)
    residuals = fit.residuals.to_numpy()
    assert_allclose(fit.s, np.median(np.abs(residuals)) / 0.6745, rtol=1e-9)
    pulls = np.clip(residuals / fit.s, -1.345, 1.345)
    assert_allclose(pulls @ rlike.model_matrix(fit).to_numpy(), 0, atol=1e-7)


def test_case_weights_are_repeated_rows():
    d = sample(50)
    repeated = d.loc[d.index.repeat(d.k)]
    counted, plain = rlm("y ~ x", d, "k", wt_method="case"), rlm("y ~ x", repeated)
    tight = [rlike.update(fit, acc=1e-12, maxit=99) for fit in (counted, plain)]
    assert_allclose(*(fit.summary().coefficients for fit in tight), rtol=1e-9)


def test_a_psi_that_holds_nothing_back_gives_least_squares():
    fit = rlm("mpg ~ wt", cars, psi=lambda u, deriv: np.ones_like(u))
    assert_allclose(rlike.vcov(fit), rlike.vcov(lm("mpg ~ wt", cars)))


def test_a_tuning_constant_reaches_the_fit_s_psi():
    assert rlm("mpg ~ wt", cars, k=2).psi(4) == psi_huber(4, k=2) == 0.5


@pytest.mark.parametrize("n_rows", [80, 9000])
def test_glm_nb_is_at_the_peak_of_the_likelihood(n_rows):
    d = sample(n_rows)
    fit = glm_nb("count ~ x + g", d)

    def likelihood(theta):
        return stats.nbinom.logpmf(d["count"], theta, theta / (theta + fit.fitted)).sum()

    below, peak, above = (likelihood(fit.theta + step) for step in (-1e-3, 0, 1e-3))
    assert_allclose(rlike.logLik(fit), peak)
    assert below < peak > above
    assert_allclose(fit.SE_theta, 1e-3 / np.sqrt(2 * peak - below - above), rtol=1e-3)


def test_counts_that_vary_too_little_give_the_poisson_fit():
    with pytest.warns(RlikeWarning, match="iteration limit reached"):
        fit = glm_nb("gear ~ wt", cars)
    assert fit.th_warn == "iteration limit reached"
    assert_allclose(coef(fit), coef(glm("gear ~ wt", "poisson", cars)), rtol=1e-6)


@pytest.mark.parametrize("fitting", [rlm, glm_nb, rlike.loess])
def test_a_fit_passes_between_processes(fitting):
    fit = fitting("hp ~ wt", cars)
    copy = pickle.loads(pickle.dumps(fit))
    assert repr(copy.summary()) == repr(fit.summary())
    assert copy.predict(cars).equals(fit.predict(cars))


@pytest.mark.parametrize(
    "name", ["rstandard", "cooks_distance", "simulate", "step", "drop1", "extractAIC", "stdres"]
)
def test_what_needs_least_squares_refuses_a_robust_fit(name):
    with pytest.raises(RlikeError, match="rlm fit"):
        getattr(rlike, name)(rlm("mpg ~ wt", cars))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: rlm("mpg ~ wt", cars, method="MM", init="lts"), "makes its own"),
        (lambda: rlm("mpg ~ wt", cars.iloc[1:3], method="MM"), "more rows than"),
        (lambda: rlm("mpg ~ wt", cars, method="MM", c=1), "at least 1.548"),
        (lambda: rlm("mpg ~ wt", cars, init=[1]), "a number for each"),
        (lambda: rlm("mpg ~ wt", cars, w=[1, 2]), "32 weights"),
        (lambda: rlm("mpg ~ wt", cars, c=2), "no such constant"),
        (lambda: rlm("mpg ~ wt", cars, maxiter=2), r"unused argument \(maxiter\)"),
        (lambda: rlm("mpg ~ wt", cars, psi=lambda u, deriv: u), "not negative"),
        (lambda: rlm("mpg ~ 0", cars), "at least one coefficient"),
        (lambda: rlm("cbind(mpg, hp) ~ wt", cars), "multiple responses"),
        (lambda: rlm("mpg ~ I(1 / am)", cars), "infinite"),
        (lambda: rlm("mpg ~ wt", cars).plot(which=4), "Cook's distances"),
        (lambda: glm_nb("-hp ~ wt", cars, init_theta=1), "negative values"),
        (lambda: glm_nb("hp ~ wt", cars, init_theta=0), "positive number"),
        (lambda: glm("am ~ wt", quasi("log", "mu^3"), cars), "no deviance"),
        (lambda: rlike.simulate(glm("hp ~ wt", quasi, cars)), "has no distribution"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(RlikeError, match=words):
        call()
