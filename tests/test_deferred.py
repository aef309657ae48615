"""A function that loads on first use behaves as the function itself."""

import inspect
import pickle
import pydoc
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import rlike
from rlike.deferred import Deferred

DEFERRED = [name for name in rlike.__all__ if type(getattr(rlike, name)) is Deferred]


def own_function(name):
    return getattr(import_module(getattr(rlike, name).__module__), name)


@pytest.mark.parametrize("name", DEFERRED)
def test_help_and_the_signature_are_the_functions_own(name):
    function = own_function(name)
    fresh = Deferred(function.__module__, name)
    assert pydoc.render_doc(fresh) == pydoc.render_doc(function)
    assert inspect.signature(fresh) == inspect.signature(function)
    assert inspect.getsource(fresh) == inspect.getsource(function)


def test_a_method_is_the_function_bound():
    fit = rlike.lm("mpg ~ wt", rlike.data("mtcars"))
    assert fit.anova.__func__ is own_function("anova")
    assert fit.anova.__self__ is fit


def test_it_pickles_for_other_processes():
    assert pickle.loads(pickle.dumps(rlike.vcovHC)).__wrapped__ is own_function("vcovHC")


def test_many_threads_may_make_the_first_call():
    script = """
from concurrent.futures import ThreadPoolExecutor
from rlike import *
fit = lm("mpg ~ wt + hp", data("mtcars"))
jobs = [anova, drop1, vif, bptest, vcovHC, Anova, tidy, diagnose, dwtest, confint] * 2
with ThreadPoolExecutor(len(jobs)) as pool:
    results = list(pool.map(lambda job: str(job(fit)), jobs))
assert results == [str(job(fit)) for job in jobs]
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[1], check=True)
