"""Random calls and subscripts print what live R prints."""

import re

import pytest

from r_reference import random_calls
from rlike import base


@pytest.mark.live_r
def test_random_calls_agree_with_r():
    assert "\n\n".join(random_calls.disagreements(count=10, seed=1)) == ""


@pytest.mark.parametrize(
    "package",
    [
        base.applying,
        base.choosing,
        base.factors,
        base.looking,
        base.making,
        base.summarising,
        base.tabulating,
        base.writing,
    ],
)
def test_every_function_has_a_template(package):
    used = set(re.findall(r"(\w+)\(", " ".join(random_calls.calls(1, 0).values())))
    assert set(package.__all__) - used <= {
        "set_names",
        "row_names",
        "replicate",
        "kable",
        "sink",
        "inexact",
    }
