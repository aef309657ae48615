"""What Python callers rely on: positions, no aliasing, true signatures and carried contrasts."""

import builtins
import inspect
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

from rlike import RlikeError, base, coef, contr_sum, data, lm, options, rprint, vcovCL
from rlike.base import NA, R, RArray, at, c, factor, matrix, rep, replace, rlist
from rlike.values.from_python import to_vector


def test_the_star_import_shadows_no_builtin():
    assert not set(base.__all__) & set(vars(builtins))


def test_help_shows_the_true_signature():
    signature = inspect.signature(base.rep)
    assert list(signature.parameters) == ["x", "times", "length_out", "each"]
    assert signature.return_annotation == "RArray"


def test_an_unknown_argument_is_refused():
    with pytest.raises(RlikeError, match="did you mean 'each'"):
        rep(1, eahc=2)


@pytest.mark.parametrize("make", [list, tuple, np.array, pd.Series, pl.Series, RArray])
def test_any_column_is_taken_and_left_alone(make):
    given = make([3.0, 1.0, 2.0])
    assert base.sort(given).tolist() == [1, 2, 3]
    assert replace(given, 2, 9.0).tolist() == [3, 9, 2]
    base.head(given)[0] = 0
    assert list(given) == [3, 1, 2]


def test_arrays_pair_by_position_with_pandas_on_either_side():
    x, series = RArray([1.0, 2.0], names=["1", "0"]), pd.Series([10.0, 20.0], index=[1, 0])
    assert (x + series).tolist() == (series + x).tolist() == [11, 22]
    assert (series + x).index.tolist() == [1, 0]
    assert (pd.DataFrame({"a": series, "b": series}) - x).b.tolist() == [9, 18]


def test_names_and_na_survive_pickling_and_slicing():
    truth = pickle.loads(pickle.dumps(c(a=1.0, b=NA, d=3.0) > 2))[1:]
    assert (truth.names, list(truth)) == (["b", "d"], [NA, True])


def test_a_plain_array_along_a_matrix_is_refused_as_ambiguous():
    m = matrix(c(1.0, 2, 3, 4), 2)
    with pytest.raises(RlikeError, match="ambiguous"):
        m - m.mean(axis=0)
    assert (R(m) - m.mean(axis=0)).tolist() == [[-0.5, 1.5], [-1.5, 0.5]]


def test_assignment_in_place_fills_a_blank_vector_with_any_number():
    flags, numbers = rep(NA, 2), rep(NA, 2)
    for i in (1, 2):
        R(flags)[i], R(numbers)[i] = i > 1, i / 2
    assert (repr(flags), repr(numbers)) == ("[1] FALSE  TRUE", "[1] 0.5 1.0")


@pytest.mark.parametrize(("place", "value"), [(3, 1), (1, 2.5), (1, "a")])
def test_what_an_array_cannot_hold_is_left_to_replace(place, value):
    x = c(1, 2)
    with pytest.raises(RlikeError, match="replace"):
        R(x)[place] = value
    assert x.tolist() == [1, 2]
    assert R(replace(x, place, value))[place] == value


def test_frames_and_lists_change_in_place_and_share_nothing():
    d, kept = base.data_frame(x=c(1.0, 2.0)), rlist()
    R(kept)[[1]] = d
    R(d)[2, "x"] = 5
    R(d).g = "a"
    assert d.to_dict("list") == {"x": [1, 5], "g": ["a", "a"]}
    assert R(replace(kept, at[[1]].x[1], 0))[[1]].x.tolist() == [0, 2]
    assert kept[0].to_dict("list") == {"x": [1, 2]}


def test_a_column_carries_its_contrasts_into_a_model():
    d = data("warpbreaks")
    d["tension"] = base.set_contrasts(d.tension, contr_sum(3))
    found = coef(lm("breaks ~ tension", data=pickle.loads(pickle.dumps(d))))
    assert found.round(6).to_dict() == {
        "(Intercept)": 28.148148,
        "tension1": 8.240741,
        "tension2": -1.759259,
    }


@pytest.mark.parametrize("make", [list, np.array, lambda x: pd.array([*x, None], "Int64")])
def test_large_identifiers_stay_apart(make):
    ids = [2**53, 2**53 + 1]
    assert base.levels(factor(make(ids))).tolist() == [str(k) for k in ids]


def test_masked_dates_count_days():
    days = np.ma.array(np.array(["1970-01-03", "1970-01-09"], "M8[ns]"), mask=[False, True])
    np.testing.assert_array_equal(to_vector(days, "x").values, [2, np.nan])


def test_interaction_counts_its_levels_after_the_drop():
    assert base.nlevels(base.interaction(range(999), range(999), drop=True)) == 999


def test_printing_stops_at_max_print(capsys):
    old = options(max_print=3)
    try:
        rprint(np.arange(8))
    finally:
        options(old)
    assert capsys.readouterr().out == (
        "[1] 0 1 2\n [ reached 'max' / getOption(\"max.print\") -- omitted 5 entries ]\n"
    )


@pytest.mark.parametrize("rows", [slice(1, 50), c(2, 2)])
def test_chosen_rows_are_a_copy(rows):
    cars = data("cars")
    chosen = R(cars)[rows, :]
    chosen.iloc[0, 0] = -1
    assert cars.equals(data("cars"))


def test_large_identifiers_stay_apart_as_clusters_and_keys():
    fit, small = lm("dist ~ speed", data=data("cars")), np.arange(50) % 5
    large = small + 2**60
    np.testing.assert_allclose(vcovCL(fit, cluster=large), vcovCL(fit, cluster=small))
    assert base.match(large, large).tolist() == (small + 1).tolist()


@pytest.mark.parametrize("rows", [[3, 1], [2, 2, 1], [0, 2], [-1, -2], [2, 5], [2], []])
def test_integers_and_doubles_pick_the_same_elements(rows):
    whole, doubles = (RArray(np.array(rows, dtype=kind)) for kind in (np.int64, float))
    for x in (c(1.5, NA, 3), c(4, 5, 6), c(True, False, True), c(a=1.5, b=2, c=3)):
        assert repr(R(x)[whole]) == repr(R(x)[doubles])
        for new in (7.5, 7, True):
            assert repr(replace(x, at[whole], new)) == repr(replace(x, at[doubles], new))


def test_a_vector_can_be_shuffled_into_itself():
    x = c(1.5, 2.5, 3.5)
    R(x)[c(3, 1, 2)] = x
    assert x.tolist() == [2.5, 3.5, 1.5]


def test_parts_and_columns_share_nothing_with_their_source():
    m = matrix(c(1.5, 2, 3, 4), 2)
    column = R(m)[:, 1]
    d = base.data_frame(x=column, y=column)
    column[0] = 0
    R(d).x[1] = 0
    assert R(m)[:, 1].tolist() == d.x.tolist() == [1.5, 2]


def test_a_missing_number_prints_as_na_and_an_undefined_one_as_nan(capsys):
    gappy = base.c(1.5, base.NA)
    for x in (base.mean(gappy), base.R(gappy)[2], base.sqrt(base.sd(1)), base.R(0) / 0):
        assert np.isnan(x)
        rprint(x)
    assert capsys.readouterr().out.split()[1::2] == ["NA", "NA", "NA", "NaN"]
