"""What R's recorded answers cannot show: Python's types, files, and what formulas may reach."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from rlike import RlikeError, base, cor, data, lm, summary
from rlike.base import RArray, cat, cov, cumsum, do_call, eigen, mean, rbind, solve, table, tapply
from rlike.bridge.callable_names import checked_functions
from rlike.syntax.parse import parse
from rlike.syntax.tree import walk


@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pl.Series])
def test_every_kind_of_vector_is_taken(kind):
    x, g = kind([1.0, 2.0, 6.0]), kind(["a", "b", "b"])
    assert mean(x) == 3
    assert list(tapply(x, g, mean)) == [1, 4]
    assert list(table(g)) == [1, 2]
    assert summary(x)["Median"] == 2
    assert list(x) == [1, 2, 6]


def test_a_series_keeps_its_index_where_rows_stay_in_place():
    x = pd.Series([1.0, 4.0], index=[7, 3])
    for function in (cumsum, base.sqrt, base.round):
        assert function(x).index.equals(x.index)
    assert isinstance(base.diff(x), RArray)


@pytest.mark.parametrize("function", [cor, cov])
def test_cor_and_cov_give_the_same_types(function):
    cars = data("cars")
    assert type(function(cars.speed, cars.dist)) is float
    assert list(function(cars).index) == ["speed", "dist"]
    assert function(base.as_matrix(cars)).columns == ["speed", "dist"]


def test_decompositions_undo_each_other():
    x = np.random.default_rng(0).normal(size=(300, 4))
    s = cov(x)
    values, vectors = eigen(s)
    np.testing.assert_allclose(vectors @ base.diag(values) @ base.t(vectors), s, atol=1e-12)
    np.testing.assert_allclose(base.chol2inv(base.chol(s)), solve(s))
    distances = base.mahalanobis(x, base.colMeans(x), s)
    np.testing.assert_allclose(base.hat(x), 1 / 300 + np.asarray(distances) / 299)


def test_do_call_takes_no_labels_from_the_callers_variables():
    first, second = base.c(1, 2), base.c(3, 4)
    assert do_call(rbind, [first, second]).names is None


def test_cat_writes_and_appends_to_a_file(tmp_path):
    cat("a", 1, file=tmp_path / "out")
    cat("!\n", file=tmp_path / "out", append=True)
    assert (tmp_path / "out").read_text() == "a 1!\n"


@pytest.mark.parametrize("name", ["cat", "writeLines", "do.call"])
def test_the_formula_language_has_nothing_that_writes(name):
    with pytest.raises(RlikeError, match="could not find function"):
        lm(f"dist ~ {name}('a')", data("cars"), env={})


@pytest.mark.parametrize(
    "code", ["sapply(x, other)", "apply(FUN = 'other', x, 1)", "sapply(x, sapply, 'other')"]
)
def test_r_is_handed_no_function_outside_the_table(code):
    assert checked_functions(walk(parse("tapply(x, g, max)")), ()) == {"tapply", "max"}
    with pytest.raises(RlikeError, match="R is not to call it"):
        checked_functions(walk(parse(code)), ())
