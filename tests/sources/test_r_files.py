"""readRDS and load on files that R wrote, and saveRDS."""

import gzip
import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from rlike import RlikeError, RlikeWarning, coef, data, lm, load, readRDS, saveRDS
from rlike.base import R
from rlike.rscript import run_rscript
from rlike.sources.formats import read_header
from rlike.sources.table_reader import read_table

MADE_BY_R = Path(__file__).parent / "made_by_r"
WHEN = pd.to_datetime(["2020-07-01 12:30", None, "2021-01-01 00:00"]).as_unit("us")
TRIAL = pd.DataFrame(
    {
        "y": [0.1 + 0.2, np.nan, -np.inf],
        "n": [1, 2, 3],
        "gap": [1, np.nan, 3],
        "ok": pd.array([True, None, False]),
        "dose": pd.Categorical(["low", None, "high"], ["low", "none", "high"]),
        "grade": pd.Categorical(["b", "a", "b"], ["b", "a"], ordered=True),
        "note": ["café", None, "NA"],
        "code": ["0.333333333333333", None, "1e+05"],
        "day": np.array(["2020-02-29", "NaT", "1066-10-14"], "M8[us]"),
        "when": WHEN.tz_localize("Europe/Paris").array,
        "wait": np.array([90, "NaT", 1], "m8[m]").astype("m8[us]"),
        "z": [-1.0, 0, 1],
    },
    index=["p", "q", "r"],
)


@pytest.fixture(scope="module")
def workspace():
    with pytest.warns(RlikeWarning) as caught:
        objects = load(MADE_BY_R / "workspace.RData")
    assert [str(each.message).split("'")[1] for each in caught] == ["helper", "fit"]
    return objects


@pytest.mark.filterwarnings("error")
def test_a_frame_keeps_its_types_levels_and_row_names():
    trial = readRDS(MADE_BY_R / "trial.rds")
    assert_frame_equal(trial, TRIAL, check_exact=True)
    assert np.isnan(trial.y.to_numpy() + 1)[1]


def test_an_old_file_of_text_with_row_numbers():
    assert readRDS(MADE_BY_R / "ascii.rds").dist.to_dict() == {4: 22, 2: 10}


def test_a_workspace_holds_each_kind_of_object(workspace):
    assert type(workspace["target"]) is float
    assert repr(workspace["named"]).split() == ["a", "b", "1", "NA"]
    assert (workspace["grid"].tolist(), workspace["grid"].columns) == ([[1, 3], [2, 4]], ["u", "v"])
    assert repr(workspace["counts"]).split()[:7] == ["am", "cyl", "0", "1", "4", "3", "8"]
    assert workspace["nested"]["label"] == "x"
    assert_frame_equal(workspace["BOD"], data("BOD"))


@pytest.mark.parametrize("name", ["odd-FALSE.RData", "odd-TRUE.RData"])
def test_code_is_passed_over_and_compact_vectors_are_expanded(name):
    with pytest.warns(RlikeWarning) as caught:
        objects = load(MADE_BY_R / name)
    left_out = ["compiled", "generic", "primitive", "bytes", "package", "pointer", "code"]
    assert [str(each.message).split("'")[1] for each in caught] == left_out
    assert {key: [None if pd.isna(x) else x for x in xs] for key, xs in objects.items()} == {
        "whole": ["100000", None],
        "real": ["1e+05", "NaN", None],
        "down": [3, 2, 1],
        "sorted": [1, 2],
        "text": ["a b?\\101\n", "", "é", None],
        "fixed": ["100000", "0.0000001"],
    }
    assert list(objects["sorted"].names) == ["a", "b"]


@pytest.mark.parametrize("name", ["hexadecimal.rds", "native.rds"])
def test_the_rarer_spellings_of_numbers(name):
    np.testing.assert_array_equal(readRDS(MADE_BY_R / name), [np.pi, np.nan, -np.inf])


def test_a_factor_keeps_its_contrasts(workspace):
    fit = lm("y ~ g", {"y": [1, 2, 6], "g": workspace["summed"]})
    assert coef(fit).to_dict() == pytest.approx({"(Intercept)": 3, "g1": -2, "g2": -1})


def test_what_is_saved_comes_back(workspace, tmp_path):
    path = tmp_path / "x.rds"
    identifiers = pd.DataFrame({"id": pd.array([2**60 + 1, None], "Int64")})
    for frame in (TRIAL, TRIAL[:0].set_axis(range(1, 1)).iloc[:, :2], identifiers):
        saveRDS(frame, path)
        assert_frame_equal(readRDS(path), frame, check_exact=True)
    for value in [*workspace.values(), *map(data, data().index)]:
        saveRDS(value, path)
        if isinstance(value, pd.DataFrame):
            assert_frame_equal(readRDS(path), value, check_exact=True)
        else:
            assert repr(readRDS(path)) == repr(value)


@pytest.mark.live_r
def test_r_reads_what_is_saved(tmp_path):
    names = ["esoph", "state.x77", "Titanic", "precip", "state.region", "state.center", "mtcars"]
    for name in names:
        saveRDS(data(name), tmp_path / name)
    script = tmp_path / "same.R"
    script.write_text("for (n in commandArgs(TRUE)) cat(identical(readRDS(n), get(n)), '')")
    assert run_rscript(script, *names, cwd=tmp_path).stdout.split() == ["TRUE"] * len(names)


@pytest.mark.parametrize(
    ("reader", "name", "words"),
    [
        (readRDS, "workspace.RData", "use load"),
        (load, "trial.rds", "use readRDS"),
        (read_table, "trial.rds", "use readRDS"),
        (load, "toys_1.10-2.tar.gz", "not one of R's data files"),
        (readRDS, "absent.rds", "cannot open file"),
    ],
)
def test_the_wrong_file_is_named_as_such(reader, name, words):
    with pytest.raises(RlikeError, match=words):
        reader(MADE_BY_R / name)


def test_a_file_that_is_cut_short_is_refused(tmp_path):
    for name in ("trial.rds", "ascii.rds"):
        (tmp_path / name).write_bytes((MADE_BY_R / name).read_bytes()[:-30])
        with pytest.raises(RlikeError, match="cannot"):
            readRDS(tmp_path / name)


def test_a_damaged_file_raises_no_error_but_ours():
    whole = gzip.decompress((MADE_BY_R / "trial.rds").read_bytes())
    random, refused = np.random.default_rng(1), 0
    for place in random.integers(len(whole), size=300):
        damaged = bytearray(whole)
        damaged[place] = random.choice([0, 1, 13, 16, 19, 65, 254])
        try:
            with np.errstate(all="ignore"):
                readRDS(io.BytesIO(damaged))
        except RlikeError:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("long.rds", "too long a vector"),  # saveRDS(1:1e10, "long.rds")
        ("zone.rds", "time zone 'PST'"),  # saveRDS(.POSIXct(0, "PST"), "zone.rds")
        ("zstd.rds", "with zstd"),  # saveRDS(1, "zstd.rds", compress = "zstd")
    ],
)
def test_a_sound_file_that_cannot_be_read_says_why(name, words):
    with pytest.raises(RlikeError, match=words):
        readRDS(MADE_BY_R / name)


def test_empty_text_and_a_matrix_of_items_keep_their_types():
    # saveRDS(list(character(), matrix(list(1, 2, 3, "a"), 2)), "shapes.rds")
    text, items = readRDS(MADE_BY_R / "shapes.rds")
    assert repr(text) == "character(0)"
    assert R(items)[1, 2][0] == 3


def test_a_fit_is_not_saved_and_the_file_is_kept(tmp_path):
    (tmp_path / "x.rds").write_text("old")
    with pytest.raises(RlikeError, match="only data"):
        saveRDS(lm("dist ~ speed", data("cars")), tmp_path / "x.rds")
    assert (tmp_path / "x.rds").read_text() == "old"


def test_a_header_is_read_without_the_rest(tmp_path):
    path = tmp_path / "long.txt"
    path.write_text("# note\nid 'a b'\n" + "".join(f"{i} 2\n" for i in range(9)) + "1 2 3\n")
    assert read_header(path, read_table, header=True, row_names=1) == ["a.b"]
