"""What the classical tests do with Python's data, and properties that hold for any sample."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats

from rlike import (
    Box_test,
    RlikeError,
    bartlett_test,
    binom_test,
    chisq_test,
    cor_test,
    data,
    fisher_test,
    fligner_test,
    kruskal_test,
    ks_test,
    oneway_test,
    p_adjust,
    pairwise_t_test,
    prop_test,
    shapiro_test,
    t_test,
    var_test,
    wilcox_test,
)

mtcars = data("mtcars")


@pytest.mark.parametrize("seed", range(6))
def test_p_values_agree_with_scipy(seed):
    rng = np.random.default_rng(seed)
    x, y, z = (rng.normal(rng.random(), size=rng.integers(5, 40)) for _ in range(3))
    u = rng.normal(size=len(x))
    table = rng.integers(5, 40, (2, 2))
    for ours, theirs in [
        (t_test(x, y), stats.ttest_ind(x, y, equal_var=False)),
        (wilcox_test(x), stats.wilcoxon(x, method="exact")),
        (wilcox_test(x, y), stats.mannwhitneyu(x, y, method="exact")),
        (kruskal_test([x, y, z]), stats.kruskal(x, y, z)),
        (bartlett_test([x, y, z]), stats.bartlett(x, y, z)),
        (fligner_test([x, y, z]), stats.fligner(x, y, z)),
        (cor_test(x, u, method="kendall"), stats.kendalltau(x, u, method="exact")),
        (ks_test(x, stats.norm.cdf), stats.kstest(x, "norm", method="exact")),
        (ks_test(x, y), stats.ks_2samp(x, y, method="exact")),
        (chisq_test(table), stats.chi2_contingency(table)),
        (fisher_test(table), stats.fisher_exact(table)),
        (binom_test(table[0], p=0.4), stats.binomtest(table[0, 0], table[0].sum(), 0.4)),
    ]:
        assert ours.p_value == pytest.approx(theirs.pvalue, rel=1e-7), ours.method


@pytest.mark.parametrize("test", [t_test, var_test, wilcox_test, ks_test])
def test_a_formula_and_vectors_of_any_library_agree(test):
    rng = np.random.default_rng(0)
    d = pd.DataFrame({"y": rng.normal(size=20), "g": ["b", "a"] * 10}).mask(np.eye(20, 2) > 0)
    a, b = d.y[d.g == "a"], d.y[d.g == "b"]
    expected = test("y ~ g", data=d)
    for result in (test(a, b), test(a.tolist(), b.to_numpy()), test(pl.Series(a.to_numpy()), b)):
        assert (result.p_value, *result.statistic) == (expected.p_value, *expected.statistic)


@pytest.mark.parametrize("test", [t_test, var_test, oneway_test, bartlett_test])
def test_a_large_mean_costs_no_accuracy(test):
    shifted = test("I(hp + 1e12) ~ am", data=mtcars).p_value
    assert shifted == pytest.approx(test("hp ~ am", data=mtcars).p_value, rel=1e-5)


def test_inputs_are_left_unchanged():
    x, y = np.random.default_rng(1).random((2, 12))
    counts, g = np.array([[12.0, 7], [5, 9]]), np.arange(12) % 3
    before = [each.copy() for each in (x, y, counts)]
    for test in (t_test, var_test, wilcox_test, ks_test, cor_test):
        test(x, y)
    for test in (kruskal_test, bartlett_test, fligner_test, pairwise_t_test):
        test(x, g)
    Box_test(x), p_adjust(x), fisher_test(counts), prop_test(counts)
    chisq_test(counts).observed[0, 0] = 0
    for now, then in zip((x, y, counts), before, strict=True):
        np.testing.assert_array_equal(now, then)


def test_every_test_has_the_same_fields_and_pickles():
    result = pickle.loads(pickle.dumps(t_test(mtcars.mpg)))
    assert (result.conf_int.conf_level, result.null_value["mean"]) == (0.95, 0)
    plain = shapiro_test(mtcars.mpg)
    assert type(plain) is type(result)
    assert plain.estimate is plain.conf_int is plain.null_value is None
    assert plain.p == plain.p_value


def test_data_line_shows_the_arguments_as_written():
    result = cor_test(np.log(mtcars.mpg), mtcars["wt"])
    assert result.data_name == 'np.log(mtcars.mpg) and mtcars["wt"]'


def test_series_pair_by_position_unless_their_labels_are_shuffled():
    first, second = mtcars.mpg.iloc[:16], mtcars.mpg.iloc[16:]
    expected = t_test(first.to_numpy() - second.to_numpy()).p_value
    assert t_test(first, second, paired=True).p_value == expected
    with pytest.raises(RlikeError, match="same row labels in another order"):
        cor_test(mtcars.mpg, mtcars.wt.sort_values())


def test_a_crosstab_and_a_list_of_rows_are_tables():
    crosstab = pd.crosstab(mtcars.vs, mtcars.am)
    expected = chisq_test(mtcars.vs, mtcars.am).p_value
    assert chisq_test(crosstab).p_value == chisq_test([[12, 6], [7, 7]]).p_value == expected


def test_p_adjust_keeps_an_index():
    p = pd.Series([0.01, 0.2], ["a", "b"])
    pd.testing.assert_series_equal(p_adjust(p, "bonferroni"), 2 * p)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: t_test(mtcars.mpg, subset="am == 1"), "apply to a formula"),
        (lambda: t_test(["a", "b"]), "must be a numeric vector"),
        (lambda: t_test([1, 2, np.inf]), "infinite"),
        (lambda: ks_test(mtcars.mpg, "normal"), "could not find function"),
        (lambda: ks_test([0.1, 0.3], np.exp), "must be a distribution function"),
        (lambda: chisq_test([[1, 2], [3, 4]], p=[0.5, 0.5]), "applies to a vector"),
        (lambda: p_adjust([5, 1]), "from 0 to 1"),
        (lambda: fisher_test(np.full((5, 5), 40)), "simulate_p_value"),
        (lambda: wilcox_test(range(3000), np.arange(3000) + 0.5, exact=True), "exact=False"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(RlikeError, match=message):
        call()
