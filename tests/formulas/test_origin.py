"""A fit and a formula remember where they were written, and never read another variable."""

import copy
import gc
import io
import pdb
import pickle
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import rlike
from rlike import (
    NeweyWest,
    RlikeError,
    add1,
    as_formula,
    coef,
    deviance,
    formula,
    lm,
    ncvTest,
    predict,
    step,
    update,
    vcovCL,
)
from rlike.base import R

# The formulas use variables that the linter cannot see used.
# ruff: noqa: F841

cars = rlike.data("mtcars")
HP = cars.hp.to_numpy()
WANT = lm("mpg ~ wt + hp", cars)
# Decoys: no test may read these.
z, k, d = np.cos(np.arange(32)), 4, cars.head(9)


def rss_with_z(fit):
    return add1(fit, "~ . + z").RSS["z"]


def fit_elsewhere(formula):
    return lm(formula, cars)


@pytest.mark.parametrize(
    "later",
    [
        lambda fit: add1(fit, "~ . + hp").RSS,
        lambda fit: coef(step(fit, "~ . + hp", trace=0)),
        lambda fit: vcovCL(fit, cluster="~ cyl"),
        lambda fit: ncvTest(fit, "~ hp").p,
        lambda fit: NeweyWest(fit, order_by="~ qsec"),
        lambda fit: coef(update(fit, "~ . + hp")),
    ],
)
def test_further_columns_come_from_the_frame_that_now_has_the_name(later):
    d = cars
    fit = lm("mpg ~ wt", d)
    old = later(fit)
    d = d.assign(hp=np.log(d.hp), cyl=d.gear, qsec=d.disp)
    assert_allclose(later(fit), later(lm("mpg ~ wt", d)))
    assert not np.allclose(later(fit), old, equal_nan=True)


def test_a_frame_recoded_in_fitted_and_further_columns_is_refused():
    d = cars
    fit = lm("mpg ~ wt", d)
    d = d.assign(wt=np.log(d.wt), hp=np.log(d.hp))
    with pytest.raises(RlikeError, match="'wt' changed after the fit"):
        add1(fit, "~ . + hp")
    assert_allclose(vcovCL(fit, cluster="~ cyl"), vcovCL(fit, cluster=cars.cyl))


def test_a_choice_of_rows_follows_its_frame():
    d = cars
    fit = lm("mpg ~ wt", d[d.cyl > 4].dropna())
    computed = lm("mpg ~ wt", d.assign(hp=d.qsec))
    d = d.assign(hp=np.log(d.hp))
    want = lm("mpg ~ wt + hp", d[d.cyl > 4])
    assert add1(fit, "~ . + hp").RSS["hp"] == pytest.approx(deviance(want))
    assert_allclose(coef(update(fit, "~ . + hp")), coef(want))
    assert_allclose(coef(update(computed, "~ . + hp")), coef(lm("mpg ~ wt + qsec", d)))
    d = d.assign(wt=d.wt * 2)
    with pytest.raises(RlikeError, match="cannot be computed again: pass it in data="):
        update(fit)


def test_update_reads_a_frame_that_has_lost_a_column_it_no_longer_needs():
    d = cars
    fit = lm("mpg ~ wt", d)
    d = d[["mpg", "hp"]].head(20)
    assert_allclose(coef(update(fit, ". ~ hp")), [32.79787561, -0.09300937], rtol=1e-7)  # R's.


def test_update_never_refits_a_choice_of_rows_that_is_out_of_date():
    d = cars
    fit = lm("mpg ~ wt + qsec", d[d.hp > 100])
    repeated = lm("mpg ~ wt", R(d)[[1, 1, 3, 4], :])
    assert_allclose(coef(update(repeated)), coef(repeated))
    d = cars.drop("Valiant")
    with pytest.raises(RlikeError, match="the rows changed after the fit"):
        update(fit)
    d = cars.drop(columns="qsec").assign(wt=np.log(cars.wt))
    with pytest.raises(RlikeError, match="'wt' changed after the fit"):
        update(fit, "~ . - qsec")


def test_a_deep_copy_keeps_the_data():
    assert_allclose(coef(update(copy.deepcopy(lm("mpg ~ wt", cars)), "~ . + hp")), coef(WANT))


def test_the_debugger_sees_the_function_that_it_stopped_in():
    k, printed = 2, io.StringIO()
    debugger = pdb.Pdb(stdout=printed)
    debugger.reset()
    debugger.setup(sys._getframe(), None)
    debugger.onecmd('p [lm("mpg ~ poly(wt, k)", cars).rank for _ in "a"]')
    assert printed.getvalue() == "[3]\n"


def test_a_name_reused_for_other_data_leaves_each_fit_its_own():
    fits = []
    for _, d in cars.groupby("am"):
        fits.append(lm("mpg ~ wt", d))
    want = deviance(lm("mpg ~ wt + hp", cars, subset="am == 0"))
    assert add1(fits[0], "~ . + hp").RSS["hp"] == pytest.approx(want)


def test_a_frame_assigned_again_before_its_function_returned_is_refused():
    def make():
        d = cars
        fit = lm("mpg ~ wt", d)
        d = d.assign(hp=np.log(d.hp))
        return fit

    with pytest.raises(RlikeError, match="'d' was assigned again after the fit"):
        add1(make(), "~ . + hp")


def test_a_fit_outlives_its_function():
    def make():
        d, k = cars, 1
        return lm("mpg ~ poly(wt, k, raw = TRUE)", d)

    assert_allclose(coef(update(make(), "~ . + hp")), coef(WANT))
    assert_allclose(coef(step(make(), "~ . + hp", trace=0)), coef(WANT))
    assert lm(formula(make()), cars).rank == 2


def test_a_global_never_stands_in_for_a_local_of_the_fitter():
    def make():
        z = HP
        fit = lm("mpg ~ wt", cars)
        assert rss_with_z(fit) == pytest.approx(deviance(WANT))
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(rss_with_z, fit).result() == pytest.approx(deviance(WANT))
        return fit

    with pytest.raises(RlikeError, match="'z' belongs to"):
        rss_with_z(make())


def test_a_later_run_of_the_function_does_not_stand_in():
    fits = []

    def run():
        z = HP + len(fits)
        fits.append(lm("mpg ~ wt", cars))
        return rss_with_z(fits[0])

    run()
    with pytest.raises(RlikeError, match="'z' belongs to"):
        run()


def test_a_closure_of_an_earlier_run_is_refused():
    saved = []

    def make(k):
        saved.append(lambda: lm("mpg ~ poly(wt, k)", cars).rank)
        return saved[0]() if len(saved) > 1 else None

    make(1)
    with pytest.raises(RlikeError, match="'k' belongs to"):
        make(3)


def test_one_name_for_two_variables_is_refused():
    def extend(fit):
        z = HP
        return update(fit, "~ . + z")

    fit = eval('lm("mpg ~ wt", cars)', globals())
    with pytest.raises(RlikeError, match="'z' is one variable here and another"):
        extend(fit)


def test_env_stays_with_the_fit():
    fit = lm("mpg ~ wt", cars, env={"z": HP})
    assert rss_with_z(fit) == pytest.approx(deviance(WANT))
    assert_allclose(coef(update(lm("mpg ~ wt", cars), "~ . + z", env={"z": HP})), coef(WANT))


def test_a_formula_keeps_where_it_was_made():
    def make(k):
        def bend(x):
            return x**2

        return as_formula("mpg ~ poly(bend(wt), k)")

    assert fit_elsewhere(make(2)).rank == 3
    assert fit_elsewhere(update(make(2), "~ . + hp")).rank == 4
    assert [fit_elsewhere(f).rank for f in [as_formula("mpg ~ poly(wt, k)") for k in (1, 2)]] == [
        2,
        3,
    ]
    k = 1
    here = as_formula("mpg ~ poly(wt, k)")
    k = 3
    assert fit_elsewhere(here).rank == fit_elsewhere(pickle.loads(pickle.dumps(here))).rank == 4


def test_update_reads_variables_as_they_are_now():
    d, w, k = cars, np.ones(32), 1
    fit = lm("mpg ~ poly(wt, k)", d, weights=w)
    d, w, k = cars.tail(20), np.arange(1, 21), 2
    assert_allclose(coef(update(fit)), coef(lm("mpg ~ poly(wt, k)", d, weights=w)))
    assert fit.rank == 2


def test_ordinary_r_inside_functions_and_loops():
    def errors(d):
        for held_out in (np.arange(1, 9), np.arange(9, 17)):
            fit = lm("mpg ~ wt", data=d, subset="-held.out")
            chosen = step(update(fit, ". ~ . + qsec"), "~ . + hp", trace=0)
            rest = d.drop(d.index[held_out - 1])
            yield predict(chosen, d), predict(lm(formula(chosen), rest), d)

    for got, want in errors(cars):
        assert_allclose(got, want)


def test_lambdas_pipes_and_comprehensions():
    k = 2
    assert cars.pipe((lm, "data"), "mpg ~ poly(wt, k)").rank == 3
    assert cars.pipe(lambda d: lm("mpg ~ poly(wt, k)", d)).rank == 3
    fits = [lm(f"mpg ~ {x}", cars) for x in ("wt", "hp")]
    assert update(fits[0], "~ poly(., k)").rank == 3
    assert sum(lm("mpg ~ poly(wt, k)", cars).rank for _ in "ab") == 6


def test_a_comprehension_typed_at_a_debugger_or_timed():
    def run(line, local_ns):
        return eval(line, globals(), local_ns)

    assert run('[lm("mpg ~ poly(wt, k)", cars).rank for _ in "a"]', {"k": 2}) == [3]


def test_nothing_keeps_a_large_local_alive():
    def make():
        large, k = np.zeros(3), 2
        made = lm("mpg ~ poly(wt, k)", cars), lm("mpg ~ wt", cars, env=locals())
        return made, as_formula("mpg ~ poly(wt, k)"), update(made[0]), weakref.ref(large)

    gc.disable()
    try:
        *_kept, large = make()
        assert large() is None
    finally:
        gc.enable()


def test_a_pickle_holds_only_what_the_model_read():
    d = cars.assign(ssn="SECRET")
    fits = [lm("mpg ~ wt", d), lm("d$mpg ~ d$wt"), lm("mpg ~ wt", d.to_dict("list"))]
    fits += [rlike.glm("am ~ wt", rlike.binomial, d), step(fits[0], "~ . + hp", trace=0)]
    for fit in fits:
        dumped = pickle.dumps((fit, rlike.summary(fit), formula(fit)))
        assert b"SECRET" not in dumped
        assert_allclose(coef(update(pickle.loads(dumped)[0])), coef(fit))
    back, hp = pickle.loads(pickle.dumps(fits[0])), z
    with pytest.raises(RlikeError, match=r"holds only the columns that it read.*data="):
        update(back, "~ . + hp")
    assert_allclose(coef(update(back, "~ . + hp", data=d)), coef(WANT))
    assert update(back, "~ 1").rank == len(rlike.drop1(back)) - 1


def test_a_constant_in_a_dict_goes_with_every_row():
    assert_allclose(
        predict(WANT, {"wt": [2, 3], "hp": 110}), predict(WANT, {"wt": [2, 3], "hp": [110, 110]})
    )
    by_group = lm("mpg ~ wt + factor(cyl)", cars)
    assert len(predict(by_group, {"wt": [2, 3], "cyl": 6})) == 2
    given = {"y": cars.mpg, "x": cars.wt, "n": 3, "k": 2}
    fit = lm("y ~ poly(x, k) + offset(log(n))", given, weights="n")
    assert_allclose(coef(fit), coef(lm("mpg ~ poly(wt, 2)", cars)) - [np.log(3), 0, 0])
    with pytest.raises(RlikeError, match="variable lengths differ"):
        lm("y ~ mean(x)", given)


def test_a_frame_used_as_one_term_is_matched_by_name():
    X, y = cars[["wt", "hp"]], cars.mpg
    new = pd.DataFrame({"other": [0], "hp": [110], "wt": [3]})
    for fit in (lm("y ~ X"), lm("y ~ X", {"y": y, "X": X})):
        assert_allclose(predict(fit, {"X": new}), predict(WANT, new))
        with pytest.raises(RlikeError, match="'X' in 'newdata' has no column 'hp'"):
            predict(fit, {"X": new[["wt", "other"]]})
