"""What an editor or IPython offers after a dot."""

import inspect
import tomllib
from pathlib import Path

import jedi
import pytest

import rlike
from rlike import base

PROJECT = jedi.Project(Path(__file__).parents[1])
START = 'import rlike\nfrom rlike import *\nfit = lm("y ~ x")\nlogit = glm("y ~ x")\n'
INTERNALS = {"frame", "design", "solution", "rows", "matrix", "by_row", "lines", "refit", "problem"}


def script(code):
    return jedi.Script(START + code, project=PROJECT, environment=jedi.InterpreterEnvironment())


def completions(code):
    return {found.name for found in script(code).complete() if not found.name.startswith("_")}


@pytest.mark.parametrize("code", ["rlike.", ""])
def test_every_public_name_is_seen(code):
    assert set(rlike.__all__) <= completions(code)


@pytest.mark.parametrize("code", ["from rlike import base\nbase.", "from rlike.base import *\n"])
def test_every_name_of_base_is_seen(code):
    assert set(base.__all__) <= completions(code)


@pytest.mark.parametrize("name", ["sqrt", "as_data_frame", "qt", "tapply", "t_test", "pairs"])
def test_signatures_are_seen_through_decorators(name):
    seen, *_ = script(f"from rlike.base import *\n{name}(").get_signatures()
    function = getattr(base, name, None) or getattr(rlike, name)
    assert [p.name for p in seen.params] == list(inspect.signature(function).parameters)


@pytest.mark.parametrize(
    ("code", "field"),
    [
        ("summary(fit).", "r_squared"),
        ("fit.summary().", "r_squared"),
        ("summary(logit).", "null_deviance"),
        ("summary(update(fit, '. ~ 1')).", "r_squared"),
        ("coef(fit).", "idxmax"),
        ("rstandard(fit).", "idxmax"),
        ("predict(fit, {}).", "idxmax"),
        ("predict(fit, {}, se_fit=True).", "residual_scale"),
    ],
)
def test_results_have_types(code, field):
    assert field in completions(code)


@pytest.mark.parametrize(("name", "make"), [("fit", rlike.lm), ("logit", rlike.glm)])
def test_a_fit_offers_what_users_may_call_and_no_internals(name, make):
    model = make("mpg ~ wt", data=rlike.data("mtcars"))
    offered = {each for each in dir(model) if not each.startswith("_")}
    assert offered == completions(f"{name}.")
    assert {"summary", "predict", *model._FIELDS} <= offered
    assert not offered & INTERNALS


def test_the_version_is_the_projects():
    project = tomllib.loads((PROJECT.path / "pyproject.toml").read_text("utf-8"))["project"]
    assert rlike.__version__ == project["version"]
