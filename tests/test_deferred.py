"""A function that loads on first use behaves as the function itself."""

import inspect
import pickle
import pydoc
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import cloudpickle
import pytest

import rlike
from rlike.deferred import Deferred

ROOT = Path(__file__).parents[1]
DEFERRED = [name for name in rlike.__all__ if type(getattr(rlike, name)) is Deferred]


def own_function(name):
    return getattr(import_module(getattr(rlike, name)._module), name)


@pytest.mark.parametrize("name", DEFERRED)
def test_help_and_the_signature_are_the_functions_own(name):
    function = own_function(name)
    fresh = Deferred(function.__module__, function.__module__, name)
    assert pydoc.render_doc(fresh) == pydoc.render_doc(function)
    assert inspect.signature(fresh) == inspect.signature(function)
    assert inspect.getsource(fresh) == inspect.getsource(function)


def test_a_method_is_the_function_bound():
    fit = rlike.lm("mpg ~ wt", rlike.data("mtcars"))
    assert fit.anova.__func__ is own_function("anova")
    assert fit.anova.__self__ is fit


@pytest.mark.parametrize("pickler", [pickle, cloudpickle])
def test_it_pickles_by_name_for_other_processes(pickler):
    functions = [getattr(rlike, name) for name in DEFERRED]
    assert pickle.loads(pickler.dumps(functions)) == functions


def test_the_package_imports_from_a_zip_file(tmp_path):
    archive = shutil.make_archive(tmp_path / "zipped", "zip", ROOT, "rlike")
    script = f"import sys; sys.path.insert(0, {archive!r}); import rlike; rlike.rnorm(1)"
    script += "; assert 'zipped' in rlike.__file__"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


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
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
