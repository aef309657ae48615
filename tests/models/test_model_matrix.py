"""Where `model_matrix` of a fit does what was asked, and R does not."""

import pytest

from rlike import RlikeWarning, data, lm, model_matrix

mtcars = data("mtcars")


def test_other_contrasts_keep_the_rows_of_the_fit():
    fit, coding = lm("mpg ~ factor(cyl)", mtcars, subset="hp > 100"), {"factor(cyl)": "contr.sum"}
    with pytest.warns(RlikeWarning, match="ignores 'contrasts.arg'"):
        matrix = model_matrix(fit, contrasts_arg=coding)
    assert matrix.equals(model_matrix("~ factor(cyl)", mtcars[mtcars.hp > 100], coding))


def test_new_data_keeps_all_its_rows():
    with pytest.warns(RlikeWarning, match="applies the fit's 'subset'"):
        assert len(model_matrix(lm("mpg ~ wt", mtcars, subset="hp > 100"), mtcars)) == 32
