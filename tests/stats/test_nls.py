"""Nonlinear least squares, beyond the reference cases."""

import pickle

import numpy as np
import pytest

import rlike
from rlike import RlikeError, RlikeWarning, coef, confint, data, lm, nls, predict

CARS, START = data("cars"), {"a": 1, "b": 1}


@pytest.mark.parametrize("function", ["coef", "vcov", "confint", "AIC", "fitted", "sigma"])
def test_a_straight_line_is_that_of_lm(function):
    curve = nls("dist ~ a + b * speed", CARS, START, weights="1 / speed")
    line, measure = lm("dist ~ speed", CARS, weights="1 / speed"), getattr(rlike, function)
    np.testing.assert_allclose(measure(curve), measure(line), rtol=1e-5)


def test_the_formula_reads_constants_and_functions_of_the_caller():
    def power(x, size, exponent):
        return size * x**exponent

    unit = 10  # noqa: F841
    fit = nls("dist ~ power(speed / unit, a, b)", CARS, START)
    np.testing.assert_allclose(predict(fit, {"speed": [10]}), coef(fit)["a"])


def test_a_fit_pickles():
    fit = nls("dist ~ a * speed^b", CARS, START)
    assert repr(confint(pickle.loads(pickle.dumps(fit)))) == repr(confint(fit))


def test_rows_that_were_not_fitted_do_not_narrow_the_intervals():
    arguments = "Ozone ~ a * (Temp / 80)^b", data("airquality"), {"a": 40, "b": 4}
    with pytest.warns(RlikeWarning, match=r"R gives the limits 36\.96325"):
        padded = confint(nls(*arguments, na_action="na.exclude"))
    np.testing.assert_allclose(padded, [[36.950268, 46.62275], [4.196681, 6.25442]], rtol=1e-6)


def test_the_trace_is_that_of_r(capsys):
    rate = [76, 47, 97, 107, 123, 139, 159, 152, 191, 201, 207, 200]
    rows = {"conc": np.repeat([0.02, 0.06, 0.11, 0.22, 0.56, 1.1], 2), "rate": rate}
    nls("rate ~ Vm * conc / (K + conc)", rows, {"Vm": 200, "K": 0.05}, trace=True)
    assert capsys.readouterr().out.splitlines()[:2] == [
        "1636.586    (5.70e-01): par = (200 0.05)",
        "1205.620    (8.76e-02): par = (211.1572 0.06162713)",
    ]


@pytest.mark.parametrize(
    ("formula", "options", "words"),
    [
        ("dist ~ speed", {"start": None}, "needs a 'start'"),
        ("dist ~ a * speed^b", {"start": [1, 1]}, "needs a 'start'"),
        ("dist ~ a * speed", {}, "'start' has b"),
        ("dist ~ a * speed^b + k", {}, "'k' not found"),
        ("~ dist - a * speed^b", {}, "needs a response"),
        ("dist ~ a * speed^b", {"algorithm": "port"}, "algorithm"),
        ("dist ~ a * speed^b", {"control": {"maxit": 5}}, "not maxit"),
        ("dist ~ a * speed^b", {"subset": "1:2"}, "more rows"),
    ],
)
def test_bad_input_is_named(formula, options, words):
    with pytest.raises(RlikeError, match=words):
        nls(formula, CARS, **{"start": START} | options)


@pytest.mark.parametrize("function", ["hatvalues", "model_matrix", "drop1", "plot", "vcovHC"])
def test_what_is_true_only_of_linear_models_is_refused(function):
    with pytest.raises(RlikeError):
        getattr(rlike, function)(nls("dist ~ a * speed^b", CARS, START))
