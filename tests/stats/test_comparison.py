"""What comparisons promise beyond R's answers: Python's side of them, and the departures."""

import pickle

import numpy as np
import pandas as pd
import pytest

from rlike import (
    AIC,
    RlikeError,
    RlikeWarning,
    TukeyHSD,
    add1,
    anova,
    aov,
    augment,
    binomial,
    confint,
    data,
    deviance,
    drop1,
    glm,
    influence_measures,
    lm,
    logLik,
    poisson,
    step,
    summary,
    summary_aov,
    tidy,
    update,
)
from rlike.models import linear

mtcars = data("mtcars")


def test_an_anova_table_is_a_data_frame_that_keeps_its_text():
    table = anova(lm("mpg ~ wt + hp", mtcars))
    assert table["Pr(>F)"].isna().tolist() == [False, False, True]
    assert table.Df.tolist() == [1, 1, 29]
    for plain in (pd.DataFrame(table), table.to_frame(), table.iloc[:]):
        assert type(plain) is pd.DataFrame
        assert plain.loc["hp", "Sum Sq"] == table.loc["hp", "Sum Sq"]
    assert repr(pickle.loads(pickle.dumps(table))) == str(table) == repr(table)


def test_results_survive_pickling():
    fit = aov("breaks ~ wool + tension", data("warpbreaks"))
    for result in (fit, summary(fit), logLik(fit), TukeyHSD(fit), influence_measures(fit)):
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    chosen = pickle.loads(pickle.dumps(step(fit, k=5, trace=0)))
    assert chosen.anova["Step"].tolist() == ["", "- wool"]
    assert chosen.anova().index.tolist() == ["tension", "Residuals"]


def test_step_leaves_its_argument_alone():
    fit = lm("mpg ~ wt + hp", mtcars)
    assert isinstance(step(fit, trace=0).anova, pd.DataFrame)
    assert "anova" not in vars(fit)


@pytest.mark.parametrize("seed", range(20))
def test_a_submodel_is_the_fit_of_its_columns(seed):
    rng = np.random.default_rng(seed)
    n = rng.choice([4, 30, 5000])
    frame = pd.DataFrame(rng.normal(100, 1, (n, 5)), columns=list("yabcd")).eval("e = a - 2 * b")
    weights = rng.integers(0, 3, n) + (np.arange(n) < 3)
    fit = lm("y ~ a + b + e + c + d", frame, weights=weights)
    columns = np.flatnonzero(rng.random(6) < 0.6)
    terms = np.array(["1", *"abecd"])[columns]
    direct = lm(" + ".join(["y ~ 0", *terms]), frame, weights=weights)
    model = fit._inner.submodel(columns)
    assert model.rank == direct.rank
    assert model.deviance == pytest.approx(deviance(direct), rel=1e-8, abs=1e-12)


@pytest.mark.parametrize("seed", range(20))
def test_single_terms_are_refits_whatever_is_aliased(seed):
    rng = np.random.default_rng(seed)
    n = rng.choice([9, 40])
    frame = pd.DataFrame(rng.normal(10, 1, (n, 5)), columns=list("yabcd")).eval("e = a - 2 * b")
    frame["g"], frame["zero"] = rng.permutation(np.resize(list("pqr"), n)), 0.0
    terms = rng.permutation([*"abcdeg", "zero", 'I(g == "q")', "poly(c, 2)"]).tolist()
    own, others = terms[:6], terms[6:]
    fit = lm(f"y ~ {' + '.join(own)}", frame)
    for table, sign in ((drop1(fit, own), "-"), (add1(fit, others), "+")):
        refits = [update(fit, f"~ . {sign} {term}") for term in table.index[1:]]
        assert table["Df"].tolist()[1:] == [abs(refit.rank - fit.rank) for refit in refits]
        assert table["RSS"].tolist()[1:] == pytest.approx(list(map(deviance, refits)), abs=1e-9)


def test_step_passes_over_the_rows_once(monkeypatch):
    solve, widths = linear.solve, []

    def counted(matrix, *arguments):
        widths.append(matrix.n_columns)
        return solve(matrix, *arguments)

    monkeypatch.setattr(linear, "solve", counted)
    assert len(step(lm("mpg ~ 1", mtcars), lm("mpg ~ .", mtcars), trace=0).anova) == 4
    assert widths == [1, 11, 11, 4]  # The two fits, the search, and the chosen model.


def test_add1_keeps_an_interaction_whose_label_turns_round():
    fit = lm("mpg ~ wt:hp + hp", mtcars)
    larger = lm("mpg ~ wt:hp + hp + qsec", mtcars)
    assert add1(fit, "qsec")["RSS"].tolist() == pytest.approx([deviance(fit), deviance(larger)])
    assert drop1(fit, "~ .").index.tolist() == ["<none>", "hp", "wt:hp"]


def test_a_model_of_only_an_offset_keeps_it():
    # R's deviance(lm(mpg ~ 0 + offset(qsec), mtcars)), where its drop1 gives sum(mpg^2).
    table = drop1(lm("mpg ~ 0 + wt + offset(qsec)", mtcars))
    assert table.loc["wt", "RSS"] == pytest.approx(1106.3002)


def test_the_score_of_add1_is_that_of_drop1_with_an_offset():
    small = glm("carb ~ wt + offset(log(gear))", poisson, mtcars)
    added = add1(small, "hp", test="Rao").loc["hp", "Rao score"]
    dropped = drop1(update(small, "~ . + hp"), test="Rao").loc["hp", "Rao score"]
    assert added == pytest.approx(dropped)


def test_tukey_passes_over_a_covariate():
    fit = aov("mpg ~ wt + factor(cyl)", mtcars)
    with pytest.warns(RlikeWarning, match="non-factors ignored: wt"):
        assert list(TukeyHSD(fit)) == ["factor(cyl)"]


def test_anova_says_that_it_leaves_out_an_lm():
    with pytest.warns(RlikeWarning, match="linear models are left out"):
        anova(glm("mpg ~ wt", data=mtcars), lm("mpg ~ wt + hp", mtcars))


def test_augment_lines_up_with_the_data():
    frame = mtcars.reset_index(drop=True)
    table = augment(lm("mpg ~ wt", frame))
    assert ".rownames" not in table
    assert table.index.equals(frame.index)
    fit = lm("mpg ~ wt", frame)
    pd.testing.assert_frame_equal(augment(fit, frame.sort_values("hp")), augment(fit, frame))
    columns = {name: frame[name].to_numpy() for name in ("mpg", "wt")}
    assert augment(lm("mpg ~ wt", columns), columns)[".hat"].tolist() == table[".hat"].tolist()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda fit: aov("mpg ~ wt * Error(cyl)", mtcars), r"one such term"),
        (lambda fit: anova(fit, "F"), "it needs a fit"),
        (lambda fit: anova(fit, dispersion=2), "unused argument"),
        (lambda fit: anova(fit, fit, test="t"), "'test' should be one of"),
        (lambda fit: confint(fit, "wgt"), "did you mean 'wt'"),
        (lambda fit: confint(fit, 0), "numbers count from 1"),
        (lambda fit: confint(fit, level=95), "between 0 and 1"),
        (lambda fit: confint(fit, type="bca"), "unused argument"),
        (lambda fit: drop1(fit, "wgt"), "did you mean 'wt'"),
        (lambda fit: drop1(fit, 1), "formula or some term labels"),
        (lambda fit: add1(fit, "hp * qsec"), "not a single term"),
        (lambda fit: add1(fit, "~ . + horsepower"), "'horsepower' not found"),
        (lambda fit: step(fit, {"uper": "~ ."}), "only 'lower' and 'upper'"),
        (lambda fit: step(fit, k=-1), "'k' must be a number"),
        (lambda fit: step(fit, keep=True), "'keep' must be a function"),
        (lambda fit: step(fit, steps=None), "'steps' argument"),
        (lambda fit: AIC(fit, 2.0), "it needs a fit"),
        (lambda fit: TukeyHSD(aov("mpg ~ factor(cyl)", mtcars), "cyl"), "specified no factors"),
        (lambda fit: summary_aov(glm("am ~ wt", binomial, mtcars)), "linear models only"),
        (lambda fit: tidy(mtcars), "No `tidy"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(RlikeError, match=words):
        call(lm("mpg ~ wt", mtcars))
