"""Options, the printing protocol, and properties of R's number formats."""

import io
import sys
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlike import RlikeError, getOption, options, rprint
from rlike.printing.coefficients import signif_codes
from rlike.printing.layout import display_width, numeric_matrix
from rlike.printing.numbers import (
    as_character,
    each_as_character,
    format_numbers,
    r_round,
    signif,
    zapsmall,
)
from rlike.printing.printable import Printable

finite = st.floats(allow_nan=False, allow_infinity=False)


@dataclass(frozen=True, repr=False)
class Legend(Printable):
    title: str

    def lines(self, digits=None, signif_stars=None):
        return [f"{self.title} {digits} {signif_stars}", *signif_codes()]


def contr_sum():
    pass


def test_options_returns_what_restores_it():
    before = options()
    old = options(digits=3, width=1e2)
    assert old == {"digits": 7, "width": 80}
    assert (getOption("digits"), getOption("width")) == (3, 100)
    changed = options(old)
    assert options() == before
    options(**changed)
    assert getOption("digits") == 3


def test_options_are_read_by_either_spelling():
    options({"show.signif.stars": False}, na_action="na_exclude")
    assert getOption("show_signif_stars") is False
    assert getOption("na.action") == "na.exclude"
    assert getOption("nothing", 4) == 4


@pytest.mark.parametrize(
    "contrasts",
    [
        ["contr.sum", "contr.poly"],
        (contr_sum, "contr_poly"),
        {"ordered": "contr.poly", "unordered": "contr.sum"},
    ],
)
def test_contrasts_are_stored_as_dotted_names(contrasts):
    options(contrasts=contrasts)
    assert getOption("contrasts") == ("contr.sum", "contr.poly")


@pytest.mark.parametrize(
    "bad",
    [
        {"width": "80"},
        {"width": np.array([80, 90])},
        {"show_signif_stars": pd.NA},
        {"contrasts": iter(["contr.sum", "contr.poly"])},
        {"scipen": float("nan")},
        {"show_signif_stars": "no"},
        {"contrasts": ["contr.sum", "contr.polly"]},
        {"contrasts": contr_sum},
        {"na_action": "drop"},
        {"digts": 3},
    ],
)
def test_a_bad_option_changes_nothing(bad):
    before = options()
    with pytest.raises(RlikeError, match=next(iter(bad))):
        options({"digits": 3, **bad})
    assert options() == before


def test_printable_shows_its_lines(capsys):
    assert repr(Legend("a")) == str(Legend("a")) == "\n".join(Legend("a").lines())
    rprint(Legend("a"), digits=3, signif_stars=False)
    assert capsys.readouterr().out.startswith("a 3 False\n---\n")


@pytest.mark.parametrize(("encoding", "stars"), [("ascii", "'***'"), ("cp1252", "‘***’")])
def test_quotes_suit_the_console(monkeypatch, encoding, stars):
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), encoding))
    print(Legend("a"))
    rprint(Legend("a"))
    console.seek(0)
    assert console.read().count(stars) == 2


@pytest.mark.parametrize("x", [object(), {1, 2}])
def test_rprint_refuses_what_has_no_counterpart(x):
    with pytest.raises(RlikeError, match="rprint"):
        rprint(x)


@pytest.mark.parametrize("arguments", [{"digits": 23}, {"signif_stars": False}])
def test_rprint_refuses_bad_arguments(arguments):
    with pytest.raises(RlikeError, match=next(iter(arguments))):
        rprint(1.5, **arguments)


@pytest.mark.parametrize("dtype", ["float32", "Float64", "float64[pyarrow]", "object"])
def test_every_kind_of_pandas_gap_is_na(capsys, dtype):
    rprint(pd.Series([1.5, None], ["a", "b"], dtype))
    assert capsys.readouterr().out == "  a   b \n1.5  NA \n"


@given(st.lists(st.floats(-1e300, 1e300), min_size=1), st.integers(1, 15))
def test_formatted_numbers_keep_their_digits(values, digits):
    cells = format_numbers(np.array(values), digits)
    assert len(set(map(len, cells))) == 1
    assert list(map(float, cells)) == pytest.approx(values, rel=5.2 * 10.0**-digits, abs=1e-320)


@given(finite, st.integers(-330, 330))
def test_rounding_is_symmetric(x, digits):
    assert r_round(-x, digits) == -r_round(x, digits)
    assert signif(-x, digits) == -signif(x, digits)
    assert zapsmall([x, None], 7)[1] is None


@given(st.integers(30, 120), st.lists(st.floats(), min_size=1, max_size=30))
def test_a_matrix_stays_within_the_width(width, row):
    options(width=width)
    lines = numeric_matrix(["体重"], ["키"] * len(row), [[x] for x in row])
    assert max(map(display_width, lines)) < width
    assert "".join(lines).count("키") == len(row)


def test_a_prompt_echoes_the_options_only_when_none_is_set(capsys):
    for code, is_echoed in [("options(digits=3)", False), ("options()", True)]:
        exec(compile(code, "<stdin>", "single"), {"options": options})
        assert ("digits" in capsys.readouterr().out) == is_echoed


@pytest.mark.parametrize("scipen", [-2, 0, 3, 400])
def test_many_numbers_are_written_as_each_is(scipen):
    random = np.random.default_rng(0)
    digits = np.append(random.normal(size=1000), random.integers(0, 200, 1000))
    edges = [99999.99999999999, 1e-3, np.nan, np.inf, -0.0]
    values = np.append(digits * 10.0 ** random.integers(-6, 18, 2000), edges)
    assert each_as_character(values, scipen) == [as_character(x, scipen) for x in values.tolist()]
