"""The solver: its two routes against each other, and both against exact arithmetic."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import rlike
from rlike import lm
from rlike.numerics import factorising
from rlike.numerics.cholesky import MAX_INFLATION
from rlike.numerics.cross_products import Responses, cross_products
from rlike.numerics.factor import invert
from rlike.numerics.model_matrix import ModelMatrix

N = 9000


def frame(seed):
    rng = np.random.default_rng(seed)
    d = pd.DataFrame(rng.normal(size=(N, 3)), columns=["u", "v", "noise"])
    d["big"] = 1e9 + 1e4 * rng.normal(size=N)
    d["tiny"] = 1e-12 * rng.normal(size=N)
    d["g"] = pd.Categorical(rng.integers(0, 12, N))
    d["h"] = pd.Categorical(rng.integers(0, 30, N))
    d["few"] = pd.Categorical(rng.integers(0, 3, N))
    d["w"] = rng.exponential(size=N) * (rng.random(N) < 0.95)
    d["y"] = 5 + d.u - 2 * d.v + d.g.cat.codes + rng.normal(size=N)
    return d


def results(fit):
    table = rlike.summary(fit).coefficients
    return table["Estimate"], table["Std. Error"], rlike.hatvalues(fit), rlike.resid(fit)


def assert_routes_agree(monkeypatch, formula, data, *, is_fast, **arguments):
    fit = rlike.lm(formula, data, **arguments)
    assert fit._inner.solution.by_cholesky == is_fast
    monkeypatch.setattr(factorising, "cholesky_factor", lambda *_: None)
    estimates, errors, hat, residuals = results(rlike.lm(formula, data, **arguments))
    got = results(fit)
    assert (abs(got[0] - estimates) <= 1e-10 * (abs(estimates) + errors)).all()
    assert_allclose(got[1], errors, rtol=1e-10)
    assert_allclose(got[2], hat, rtol=1e-10)
    assert_allclose(got[3], residuals, rtol=0, atol=1e-10 * residuals.std())


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize(
    "formula",
    [
        "y ~ u + v + big + tiny",
        "y ~ 0 + u + g",
        "y ~ u + g + h + few",
        "y ~ u * g + v:h",
        "y ~ poly(u, 2):g + C(h, contr.helmert)",
        "y ~ g * few + ordered(h)",
        "y ~ u + v + I(u - v) + I(0 * u) + tiny",
        "y ~ u + factor(as.integer(h) %% 7) + g:few + h",
    ],
)
def test_fast_route_agrees_with_qr(monkeypatch, formula, weights):
    assert_routes_agree(monkeypatch, formula, frame(1), is_fast=True, weights=weights)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("share", [0.01, 0.9, 1.1, 100])
def test_routes_agree_on_both_sides_of_the_guard(monkeypatch, seed, share):
    d = frame(seed)
    d["near"] = d.u + d.noise / np.sqrt(share * MAX_INFLATION)
    assert_routes_agree(monkeypatch, "y ~ u + near + v + few", d, is_fast=share < 1)


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize(
    ("formula", "is_fast"),
    [
        ("y ~ year + I(year^2) + h", True),
        ("y ~ h + year * few + u", True),
        ("y ~ 0 + h + year + I(year^2)", False),
        ("y ~ year + I(year^2) + factor(as.integer(h) %% 7) + h", True),
        ("y ~ year * h", True),
        ("y ~ h / year + year:g + g", True),
        ("y ~ 0 + h + h:year + u", True),
        ("y ~ year * C(h, contr.sum)", True),
        ("y ~ year:h", False),
        ("y ~ (year + I(year^2)) * h", False),
    ],
)
def test_collinear_numbers_beside_a_large_factor(monkeypatch, formula, is_fast, weights):
    d = frame(6)
    d["year"] = 2000 + (3 * d.noise).round()
    assert_routes_agree(monkeypatch, formula, d, is_fast=is_fast, weights=weights)


@pytest.mark.parametrize("left", [1e-5, 2e-7, 5e-8, 1e-10])
def test_a_nearly_aliased_column_is_judged_by_the_rows(monkeypatch, left):
    d = frame(5)
    d["near"] = d.u + left * d.noise
    assert rlike.lm("y ~ u + near + g", d).rank == 13 + (left > 1e-7)
    assert_routes_agree(monkeypatch, "y ~ u + near + g", d, is_fast=left < 1e-8)


def test_rare_baseline_and_empty_cells_stay_on_the_fast_route(monkeypatch):
    rng = np.random.default_rng(0)
    n = 200_000
    d = pd.DataFrame({"g": rng.integers(1, 6, n), "x": rng.normal(size=n), "y": rng.normal(size=n)})
    d.loc[:1, "g"] = 0
    d["a"], d["b"] = rng.integers(0, 3, n), rng.integers(0, 3, n)
    d.loc[(d.a == 2) & (d.b == 2), "b"] = 1
    assert_routes_agree(
        monkeypatch, "y ~ x + I(g > 2) + factor(g) + factor(a) * factor(b)", d, is_fast=True
    )


@pytest.mark.parametrize("formula", ["y ~ factor(g) + x", "y ~ factor(g) + x + I(x + y/1e6)"])
def test_leverages_by_cell_survive_a_baseline_of_tiny_weight(formula):
    i = np.arange(12_000)
    d = {"y": np.sin(i), "x": np.cos(i), "g": np.where(i, i % 29 + 1, 0)}
    root = np.where(i, 1, 1e-4)
    fit = rlike.lm(formula, d, weights=root**2)
    q = np.linalg.qr(np.asarray(rlike.model_matrix(fit)) * root[:, None])[0]
    assert_allclose(rlike.hatvalues(fit), np.square(q).sum(axis=1), rtol=1e-7)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    "formula", ["y ~ 0 + g + u + h", "y ~ t + I(t^2) + g + h", "y ~ t * g + h"]
)
def test_routes_agree_on_levels_of_very_unequal_size(monkeypatch, formula, seed):
    d, rng = frame(seed), np.random.default_rng(seed)
    for name in "gh":
        shares = rng.dirichlet(np.full(15, 0.3)) + 1e-3
        d[name] = pd.Categorical(rng.choice(15, N, p=shares / shares.sum()))
    d["t"] = 2000 + 30 * d.noise
    assert_routes_agree(monkeypatch, formula, d, is_fast=True)


def test_errors_of_many_predictions_keep_their_digits(monkeypatch):
    d = frame(7).assign(year=lambda d: 2000 + d.noise)
    new = d.assign(year=d.year.where(d.index % 2 == 0, 0), h=d.h.where(d.index > 0))
    got = rlike.predict(rlike.lm("y ~ year * h", d), new, se_fit=True).se_fit
    monkeypatch.setattr(factorising, "cholesky_factor", lambda *_: None)
    want = rlike.predict(rlike.lm("y ~ year * h", d), new, se_fit=True).se_fit
    assert_allclose(got, want, rtol=1e-10)


def test_blocks_give_the_dense_answer():
    d = frame(2)
    fit = rlike.lm("y ~ u * g + h + I(u + v) + v", d, weights="w")
    assert fit.coefficients.index[fit.coefficients.isna()].tolist() == ["v"]
    root = np.sqrt(d.w.to_numpy())
    x = rlike.model_matrix(fit).drop(columns="v").to_numpy() * root[:, None]
    assert_allclose(fit.coefficients.dropna(), np.linalg.lstsq(x, d.y * root, rcond=None)[0], 1e-8)
    assert_allclose(rlike.hatvalues(fit), np.square(np.linalg.qr(x)[0]).sum(axis=1)[root > 0], 1e-9)


@pytest.mark.parametrize("width", [1, 2, 3, 8, 9, 16, 17, 31, 40, 41])
def test_cross_products_of_any_width_are_the_dense_ones(width):
    x = np.random.default_rng(width).integers(-9, 9, (width, N)).astype(float)
    matrix = ModelMatrix.of(x, N, intercept=False)
    gram, moments, _ = cross_products(matrix, None, None, Responses(x[:1].T))
    np.testing.assert_array_equal(gram, x @ x.T)
    np.testing.assert_array_equal(moments, x @ x[:1].T)


def test_leverage_one_is_exact_on_the_fast_route():
    d = frame(3)
    d["alone"] = np.arange(N) == 17
    fit = rlike.lm("y ~ u + v + h + alone", d)
    assert fit._inner.solution.by_cholesky
    assert rlike.hatvalues(fit)[17] == 1
    assert rlike.rstudent(fit).isna().tolist() == d.alone.tolist()


def exact_solution(x, y, w=None):
    """The normal equations in rational arithmetic."""
    exact = np.vectorize(Fraction, otypes=[object])
    x, y = exact(x), exact(y)
    weighted = x.T if w is None else x.T * exact(w)
    system = np.column_stack([weighted @ x, weighted @ y])
    for j in range(len(system)):
        system[j] /= system[j, j]
        others = np.arange(len(system)) != j
        system[others] -= np.outer(system[others, j], system[j])
    return system[:, -1].astype(float)


@pytest.mark.skipif(np.finfo(np.longdouble).eps > 1e-18, reason="no extended precision here")
@pytest.mark.parametrize("seed", range(3))
def test_ill_conditioned_polynomial_is_refined(seed):
    x = np.arange(21.0)
    y = np.polyval(np.ones(6), x) + np.random.default_rng(seed).integers(-1000, 1000, 21)
    fit = rlike.lm("y ~ poly(x, 5, raw = TRUE)")
    assert_allclose(fit.coefficients, exact_solution(np.vander(x, 6, True), y), rtol=1e-12)


def test_heavy_rows_keep_their_digits_beside_large_light_ones():
    x = np.logspace(-6, 9, 40)
    y = 3e-6 + 2 * x + x * np.random.default_rng(0).normal(size=40)
    want = exact_solution(np.vander(x, 2, True), y, 1 / x**2)
    assert_allclose(rlike.lm("y ~ x", weights="1/x^2").coefficients, want, rtol=1e-11)


@pytest.mark.parametrize("n", [20, N])
@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_units_of_a_predictor_do_not_matter(n, scale):
    d = frame(4).head(n)
    plain, scaled = (rlike.summary(rlike.lm("y ~ u + v", x)) for x in (d, d.assign(u=d.u * scale)))
    assert_allclose(scaled.coefficients["t value"], plain.coefficients["t value"], rtol=1e-9)


@pytest.mark.parametrize("seed", range(20))
def test_a_column_is_aliased_when_those_before_it_span_it(seed):
    rng = np.random.default_rng(seed)
    x = rng.integers(-3, 4, (rng.integers(3, 12), 3)) @ rng.integers(-1, 2, (3, 8)) * 1.0
    x[:, rng.integers(8)] = rng.normal(size=len(x))
    ranks = [0, *(np.linalg.matrix_rank(x[:, : j + 1]) for j in range(8))]
    fit = rlike.lm("y ~ 0 + x", {"y": rng.normal(size=len(x)), "x": x})
    assert fit.coefficients.notna().tolist() == (np.diff(ranks) == 1).tolist()


@pytest.mark.parametrize("formula", ["y ~ year * h", "y ~ year + I(year^2) + h", "y ~ u + h"])
def test_robust_errors_keep_their_digits_on_the_fast_route(monkeypatch, formula):
    d = frame(8).assign(year=lambda d: 2000 + d.noise)
    fit = rlike.lm(formula, d)
    assert fit._inner.solution.by_cholesky
    got = np.diag(rlike.vcovHC(fit))
    monkeypatch.setattr(factorising, "cholesky_factor", lambda *_: None)
    assert_allclose(got, np.diag(rlike.vcovHC(rlike.lm(formula, d))), rtol=1e-10)


@pytest.mark.parametrize("dose", [0, 1e-9, 1e-6, 1e-3])
@pytest.mark.parametrize("control", [0, 2, 29])
def test_a_control_group_with_no_dose(monkeypatch, control, dose):
    d = frame(9)
    d["x"] = np.where(d.h == control, dose * d.noise, 100 + 3 * d.noise)
    got = rlike.drop1(rlike.lm("y ~ x * h + u", d))
    monkeypatch.setattr(factorising, "cholesky_factor", lambda *_: None)
    assert_allclose(got.to_frame(), rlike.drop1(rlike.lm("y ~ x * h + u", d)).to_frame(), 1e-9)


def test_a_failed_lapack_routine_raises():
    with pytest.raises(np.linalg.LinAlgError, match="failed with status 2"):
        invert(np.array([[1.0, 1.0], [0.0, 0.0]]))


def test_crossed_factors_take_memory_in_proportion_to_the_matrix():
    rng, rows, levels = np.random.default_rng(1), 120, 60
    d = {name: rng.permutation(rows) % levels for name in "gh"} | {"y": rng.normal(size=rows)}
    tracemalloc.start()
    lm("y ~ factor(g) * factor(h)", d)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * (8 * rows * levels**2)
