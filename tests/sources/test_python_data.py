"""Python data that R has no word for gives the fit of the plain data that it stands for."""

import datetime
import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal, assert_series_equal

import rlike
from rlike import RlikeError, coef, lm, predict

Y = [3.1, 4.7, 4.2, 7.9, 6.4, 9.8, 9.1, 12.6]
WITH_GAP = [1, 2, None, 4, 5, 7, 7, 9]
FLAGS = [True, False, None, True, False, False, True, True]
WORDS = ["b", "a", None, "c", "a", "b", "c", "a"]
DAYS = [None if k is None else datetime.date(2024, 1, 1 + 3 * k) for k in WITH_GAP]


def fit_of(x, formula="y ~ x"):
    return lm(formula, pd.DataFrame({"y": Y, "x": x}))


def assert_same_fit(got, want):
    assert_series_equal(coef(got), coef(want), rtol=1e-12)
    assert got.df_residual == want.df_residual


@pytest.fixture
def cars():
    return rlike.data("mtcars")


@pytest.mark.parametrize(
    "x",
    [
        *(pd.array(WITH_GAP, t) for t in ("Int64", "UInt8", "Float32", "int16[pyarrow]")),
        pd.arrays.ArrowExtensionArray(pa.array(np.array(WITH_GAP, float))),  # NaN, not null
        pd.Series(WITH_GAP, dtype=object),
        pd.Series([pd.NA if k is None else Decimal(k) for k in WITH_GAP]),
        pd.Series([1, 2.0, None, Decimal(4), 5, 7, 7, 9]),
        pd.arrays.SparseArray(np.array(WITH_GAP, float)),
        np.array(WITH_GAP, "float32"),
    ],
)
def test_numbers_of_any_type(x):
    assert_same_fit(fit_of(x), fit_of(np.array(WITH_GAP, float)))


@pytest.mark.parametrize("x", [FLAGS, pd.array(FLAGS, "boolean"), pd.array(FLAGS, "bool[pyarrow]")])
def test_logicals_of_any_type(x):
    plain = lm("y ~ x", {"y": np.delete(Y, 2), "x": np.delete(FLAGS, 2).astype(bool)})
    assert_same_fit(fit_of(x), plain)
    assert list(coef(plain).index) == ["(Intercept)", "xTRUE"]


@pytest.mark.parametrize(
    "x",
    [
        pd.Series(WORDS, dtype=object),
        *(pd.array(WORDS, t) for t in ("string[python]", "string[pyarrow]")),
        pd.array(WORDS, pd.ArrowDtype(pa.string())),
        pd.Categorical(WORDS, ["a", "unused", "b", "c"]),
    ],
)
def test_text_of_any_type(x):
    plain = lm("y ~ x", {"y": np.delete(Y, 2), "x": np.delete(WORDS, 2).astype(str)})
    assert_same_fit(fit_of(x), plain)


@pytest.mark.parametrize("x", [[1, "a"] * 4, [True, 2] * 4, [1j] * 8, [b"a", b"b"] * 4])
def test_mixtures_and_odd_types_are_refused(x):
    with pytest.raises(RlikeError, match=r"invalid type .* variable 'x'"):
        fit_of(x)


@pytest.mark.filterwarnings("ignore:integer overflow")
@pytest.mark.parametrize("dtype", ["int8", "uint8", "int64", "float32"])
def test_arithmetic_is_in_double_precision(dtype):
    x = np.array([100, 3, 120, 7, 90, 11, 60, 127])
    formula = "y ~ I(x * x * x * x * x * x * x * x * x * x) + I(x - 101)"
    assert_same_fit(fit_of(x.astype(dtype), formula), fit_of(x.astype(float), formula))


@pytest.mark.parametrize(
    "x",
    [
        DAYS,
        *(pd.to_datetime(DAYS).as_unit(unit) for unit in ("s", "ms", "us", "ns")),
        pd.array(DAYS, "date32[pyarrow]"),
    ],
)
def test_calendar_dates_count_days(x):
    days = [day and (day - datetime.date(1970, 1, 1)).days for day in DAYS]
    assert_same_fit(fit_of(x), fit_of(days))


@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
def test_times_count_seconds_and_the_unit_is_fixed_at_the_fit(zone):
    times = pd.date_range("2024-01-01", periods=8, freq="12h", tz=zone)
    seconds = [time.timestamp() for time in times]
    fit = fit_of(times)
    assert_same_fit(fit, fit_of(seconds))
    midnights = pd.DataFrame({"x": times[::2]})
    assert_allclose(predict(fit, midnights), fit.fitted_values[::2])


def test_a_fit_to_days_predicts_within_a_day():
    fit = fit_of(pd.date_range("2024-01-01", periods=8))
    noon = predict(fit, {"x": [datetime.datetime(2024, 1, 1, 12)]})
    assert noon.item() == pytest.approx(fit.fitted_values[:2].mean())


@pytest.mark.parametrize("formula", ["y ~ factor(x)", "y ~ as.character(x)"])
def test_codes_that_a_gap_made_float_keep_whole_names(formula):
    fit = fit_of([1, 2, None, 1, 2, 100000, 100000, 1], formula)
    assert {name.rpartition(")")[2] for name in coef(fit).index} == {"", "2", "100000"}


def test_categories_keep_their_order():
    x = pd.Categorical([3.0, 1.0, None, 2.0, 3.0, 1.0, 2.0, 2.0], [3.0, 1.0, 2.0])
    assert list(coef(fit_of(x)).index) == ["(Intercept)", "x1", "x2"]
    assert list(coef(fit_of(x.as_ordered())).index) == ["(Intercept)", "x.L", "x.Q"]


@pytest.mark.parametrize("make", [dict, pl.DataFrame, pa.table])
def test_frames_without_an_index(make):
    columns = {"y": Y, "x": WITH_GAP, "on": FLAGS, "g": WORDS, "day": DAYS[::-1]}
    for formula in ("y ~ x + on + g", "y ~ day"):
        fit = lm(formula, make(columns))
        plain = lm(formula, pd.DataFrame(columns, index=range(1, 9)))
        assert_same_fit(fit, plain)
        np.testing.assert_allclose(predict(fit, make(columns)), predict(plain, columns))
        assert fit.residuals.names == list(map(str, plain.residuals.index))


def test_polars_and_arrow_categories():
    want = fit_of(pd.Categorical(WORDS, ["c", "b", "a"]))
    enum = pl.Series(WORDS, dtype=pl.Enum(["c", "b", "a"]))
    assert_same_fit(lm("y ~ x", pl.DataFrame({"y": Y, "x": enum})), want)
    assert_same_fit(lm("y ~ x", pa.Table.from_pandas(want.model)), want)
    unordered = pl.Series(WORDS, dtype=pl.Categorical)
    assert_same_fit(lm("y ~ x", pl.DataFrame({"y": Y, "x": unordered})), fit_of(WORDS))


def test_series_in_another_order_are_aligned(cars):
    shuffled = cars.sample(frac=1, random_state=0)
    power = shuffled["hp"]  # noqa: F841
    fit = lm("mpg ~ power", cars, shuffled["cyl"] > 4, shuffled["wt"], offset=shuffled["qsec"])
    want = lm("mpg ~ hp", cars, "cyl > 4", "wt", offset="qsec")
    assert_series_equal(fit.residuals, want.residuals)
    assert_series_equal(lm("cars$mpg ~ shuffled$hp").residuals, lm("mpg ~ hp", cars).residuals)
    in_dict = lm("y ~ x", {"y": cars["mpg"], "x": shuffled["hp"]})
    assert_series_equal(in_dict.residuals, lm("mpg ~ hp", cars).residuals)


def test_series_that_cannot_be_aligned_are_refused(cars):
    with pytest.raises(RlikeError, match="index of 'weights' does not match"):
        lm("mpg ~ hp", cars, weights=cars["wt"].reset_index(drop=True))
    repeated = cars.set_index("cyl")
    with pytest.raises(RlikeError, match="repeated labels"):
        lm("mpg ~ hp", repeated, weights=repeated["wt"].sort_index())


@pytest.mark.parametrize(
    "index",
    [
        pd.Index([5, 5, 1, 1, 9, 9, 0, 0]),
        pd.date_range("2024-01-01", periods=8)[::-1],
        pd.MultiIndex.from_product([["b", "a"], range(4)]),
    ],
)
def test_any_index_is_put_back(index):
    d = pd.DataFrame({"y": Y, "x": np.array(WITH_GAP, float)}, index)
    fit = lm("y ~ x", d, weights=d["y"], na_action=rlike.na_exclude)
    plain = lm("y ~ x", d.reset_index(drop=True), weights="y", na_action=rlike.na_exclude)
    assert_series_equal(rlike.rstudent(fit), rlike.rstudent(plain).set_axis(index))
    assert fit.residuals.index.equals(index.delete(2))


def test_odd_column_names(cars):
    d = cars[["mpg", "wt", "hp", "disp", "qsec", "drat"]]
    odd = d.set_axis(["lambda", "a.b", "C", "I", 0, "T"], axis=1)
    fit = lm("lambda ~ a.b + C + I(I) + `0` + T", odd)
    assert_allclose(coef(fit), coef(lm("mpg ~ .", d)))
    assert list(coef(lm("lambda ~ .", odd)).index[1:]) == ["a.b", "C", "I", "`0`", "T"]


def test_duplicate_names_matter_only_when_used(cars):
    d = cars[["mpg", "wt", "hp", "disp"]].set_axis(["mpg", "wt", "x", "x"], axis=1)
    assert_same_fit(lm("mpg ~ wt", d), lm("mpg ~ wt", cars))
    for formula in ("mpg ~ x", "mpg ~ ."):
        with pytest.raises(RlikeError, match="duplicated name 'x'"):
            lm(formula, d)


def everything(fit):
    return pd.concat([rlike.model_frame(fit), rlike.hatvalues(fit), rlike.fitted(fit)], axis=1)


@pytest.mark.parametrize("n", [20, 400_000])
def test_changing_the_data_changes_nothing(n):
    values = np.random.default_rng(0).normal(size=(n, 3))
    d = pd.DataFrame(values, columns=["y", "x", "z"])
    outside, weights = values[:, 0] ** 2, np.ones(n)
    fit = lm("y ~ x + outside + d$z", d, weights=weights)
    before = everything(lm("y ~ x + outside + d$z", d.copy(), weights=weights.copy()))
    d.iloc[0, :] = 1e6
    d["x"] *= 2
    outside[:], weights[0] = 0, 50
    assert_frame_equal(everything(fit), before)


def test_polars_does_not_share_the_array_it_was_made_from():
    x = np.arange(8.0)
    fit = lm("y ~ x", pl.DataFrame({"y": Y, "x": x}))
    x[0] = 99
    assert fit.model["x"].iloc[0] == 0


def test_changing_a_result_changes_neither_the_fit_nor_the_data(cars):
    untouched = cars.copy()
    fit = lm("mpg ~ wt", cars, weights="hp")
    text = str(rlike.summary(fit))
    for result in (fit.coef, fit.resid, fit.weights, fit.model, rlike.hatvalues(fit)):
        result.iloc[:] = 0
        result.index.name = "renamed"
    assert str(rlike.summary(fit)) == text
    assert rlike.hatvalues(fit).sum() == pytest.approx(2)
    assert fit.coef.index.name is None
    assert_frame_equal(cars, untouched)


@pytest.mark.parametrize("function", [rlike.lm, rlike.glm])
def test_a_pickled_fit_is_whole(cars, function):
    degree = 2  # noqa: F841
    fit = function("mpg ~ poly(wt, degree) + factor(cyl)", data=cars, weights="hp")
    copy = pickle.loads(pickle.dumps(fit))
    assert str(rlike.summary(copy)) == str(rlike.summary(fit))
    assert_series_equal(predict(copy, cars.head()), predict(fit, cars.head()))
    assert_same_fit(rlike.update(copy, "~ . + qsec", data=cars), rlike.update(fit, "~ . + qsec"))


def test_na_exclude_and_zero_weights_stay_aligned():
    d = pd.DataFrame({"y": Y, "x": np.array(WITH_GAP, float), "w": [0, 1, 1, 2, 0, 1, 3, 1]})
    got = rlike.rstandard(lm("y ~ x", d, weights="w", na_action=rlike.na_exclude))
    want = rlike.rstandard(lm("y ~ x", d.drop([0, 2, 4]), weights="w"))
    assert_series_equal(got, want.reindex([1, 2, 3, 5, 6, 7]))


def test_integers_wider_than_numpys_are_numbers():
    wide = pl.DataFrame({"y": [1, 2, 4], "x": pl.Series([1, 2, 3], dtype=pl.Int128)})
    assert_allclose(lm("y ~ x", wide).coefficients, [-2 / 3, 1.5])
