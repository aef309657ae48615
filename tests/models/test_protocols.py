"""What each kind of fit offers, what it refuses, and what it shows of itself."""

import pickle
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import rlike
from rlike import RlikeError, anova, coef, data, glm, lm, lm_gls, summary
from rlike.dispatch import method
from rlike.formulas.resumed import Resumed
from rlike.models.linear import LinearFit
from rlike.models.protocols import Scores

cars = data("mtcars")
NEED_LEAST_SQUARES = "anova drop1 step rstandard cooks_distance augment predict"
NEED_A_LIKELIHOOD = "logLik AIC BIC extractAIC deviance"
NEED_A_METHOD = "summary glance"


class Unannounced(LinearFit):
    pass


class Robust(LinearFit, offers=[Scores]):
    pass


def as_kind(kind):
    fit = lm("mpg ~ wt + hp", cars)._inner
    return rlike.LinearModel(kind(fit.call, Resumed(fit.frame.source, None)))


@pytest.mark.parametrize(
    "name", f"{NEED_LEAST_SQUARES} {NEED_A_LIKELIHOOD} {NEED_A_METHOD}".split()
)
def test_a_fit_gets_only_what_it_offers(name):
    for model in (as_kind(Unannounced), as_kind(Robust), lm_gls("mpg ~ wt + hp", cars, np.eye(32))):
        with pytest.raises(RlikeError, match=r"applies to .* only|no applicable method|no plot of"):
            getattr(rlike, name)(model)


@pytest.mark.parametrize("name", ["vif", "Anova"])
def test_what_needs_the_factor_of_the_design_is_refused_without_it(name):
    with pytest.raises(RlikeError, match="applies to models like those of lm, glm and rlm only"):
        getattr(rlike, name)(lm_gls("mpg ~ wt + hp", cars, np.eye(32)))


@pytest.mark.parametrize("name", ["hatvalues", "rstudent", "plot", "vcovHC", "Boot"])
def test_what_needs_scores_is_refused_without_them(name):
    with pytest.raises(RlikeError, match="applies to models with estimating functions only"):
        getattr(rlike, name)(lm_gls("mpg ~ wt + hp", cars, np.eye(32)))


def test_a_subclass_offers_nothing_until_it_says_so():
    with pytest.raises(RlikeError, match="'vcov' applies to models with estimates"):
        rlike.vcov(as_kind(Unannounced))
    assert rlike.vcovHC(as_kind(Robust)).equals(rlike.vcovHC(lm("mpg ~ wt + hp", cars)))


def test_a_generic_is_open_to_a_new_class():
    class Sample:
        pass

    method("summary", Sample)(lambda x, digits=1: digits)
    assert summary(Sample(), dig=3) == 3
    with pytest.raises(RlikeError, match=r"unused argument \(digts\).*'digits'"):
        summary(Sample(), digts=3)


@pytest.mark.parametrize("inverse", [False, True])
def test_gls_is_least_squares_on_the_whitened_rows(inverse):
    covariance = 0.6 ** np.abs(np.subtract.outer(range(32), range(32)))
    W = covariance if inverse else np.linalg.inv(covariance)
    fit = lm_gls("mpg ~ wt + I(2 * wt) + hp", cars, W, inverse=inverse)
    columns = cars.assign(one=1.0)[["mpg", "one", "wt", "hp"]]
    white = pd.DataFrame(
        np.linalg.solve(np.linalg.cholesky(covariance), columns), columns=list(columns)
    )
    plain = lm("mpg ~ 0 + one + wt + I(2 * wt) + hp", white)
    for name in ["coef", "vcov", "confint", "coeftest", "sigma", "nobs", "df_residual"]:
        assert_allclose(getattr(rlike, name)(fit), getattr(rlike, name)(plain), err_msg=name)
    assert_allclose(*(rlike.tidy(x, conf_int=True).iloc[:, 1:] for x in (fit, plain)))
    tests = (rlike.linearHypothesis(x, "wt = hp", singular_ok=True).F.iloc[1] for x in (fit, plain))
    assert_allclose(*tests)
    assert_allclose(rlike.fitted(fit) + rlike.resid(fit), cars.mpg)
    assert rlike.formula(rlike.update(fit, ". ~ wt")) == "mpg ~ wt"
    assert str(pickle.loads(pickle.dumps(fit))) == str(fit)


def test_functions_of_the_users_are_given_models():
    fit, seen = lm("mpg ~ wt + qsec + drat", cars), []
    rlike.coeftest(fit, lambda x: seen.append(x) or x.vcov())
    rlike.Anova(fit, vcov=lambda x: seen.append(x) or x.vcov())
    rlike.Boot(fit, lambda x: seen.append(x) or x.coef, R=2)
    rlike.step(fit, trace=0, keep=lambda x, aic: seen.append(x))
    assert {type(x) for x in seen} == {rlike.LinearModel}


@pytest.mark.parametrize(
    ("name", "ours"),
    [
        ("params", "coef"),
        ("pvalues", "summary"),
        ("conf_int", "confint"),
        ("rsquared", "r_squared"),
    ],
)
def test_statsmodels_attributes_lead_to_ours(name, ours):
    with pytest.raises(AttributeError, match=f"statsmodels.*{ours}"):
        getattr(lm("mpg ~ wt", cars), name)


def test_statsmodels_calls_lead_to_ours():
    fit = lm("mpg ~ wt", cars)
    with pytest.raises(RlikeError, match="already fitted"):
        fit.fit()
    with pytest.raises(RlikeError, match=r"Anova\(fit, type=2\)"):
        anova(fit, typ=2)
    abbreviated = fit.fit
    assert abbreviated.equals(fit.fitted_values)


def test_the_data_may_come_before_a_named_family():
    fit = glm("am ~ wt", cars, family=rlike.binomial)
    assert str(fit) == str(glm("am ~ wt", rlike.binomial, cars))
    assert "data = cars" in str(fit)


def test_writing_to_the_labels_of_one_result_spares_the_next():
    fit = lm("mpg ~ wt", cars)
    with suppress(ValueError):  # pandas 3 refuses.
        coef(summary(fit)).columns.values[0] = "b"
        coef(fit).index.values[0] = "a"
    assert (coef(summary(fit)).columns[0], coef(fit).index[0]) == ("Estimate", "(Intercept)")


def test_a_fit_that_is_not_least_squares_shows_no_sums_of_squares():
    assert "RSS" not in rlike.linearHypothesis(as_kind(Robust), "wt = 0").columns
    with pytest.raises(RlikeError, match="linear models only"):
        rlike.linearHypothesis(as_kind(Robust), "wt = 0", white_adjust=True)


def test_a_glm_has_both_the_method_formula_and_the_field():
    fit = rlike.glm("am ~ .", rlike.binomial, rlike.data("mtcars")[["am", "wt"]])
    assert (fit.formula(), rlike.base.R(fit).formula) == ("am ~ wt", "am ~ .")
