"""The vocabulary of a case: steps written in R and, where the spelling differs, in Python.

R's data sets are in scope on both sides, and so are `np` and `pd` in Python.
"""

import importlib
import pkgutil
from typing import NamedTuple

from r_reference import cases


class Step(NamedTuple):
    kind: str
    r: str
    py: str
    rtol: float = 1e-8
    words: str | None = None


class Case(NamedTuple):
    id: str
    steps: tuple[Step, ...]


def case(id, *steps):
    return Case(id, steps)


def run(r, py=None):
    """A statement, run for its effect."""
    return Step("run", r, py or r)


def fit(formula, data, function="lm", name="fit", **code):
    """`fit <- lm(formula, data = data, ...)`, where each further argument is R code."""
    r = "".join(f", {argument} = {text}" for argument, text in code.items())
    py = "".join(f", {argument}={text!r}" for argument, text in code.items())
    return run(
        f"{name} <- {function}({formula}, data = {data}{r})",
        f"{name} = {function}({formula!r}, data={data}{py})",
    )


def frame(name, r):
    """A data frame that R makes and both sides then know as `name`."""
    return Step("frame", f"{name} <- {r}", name)


def text(r, py=None):
    """What is printed must match byte for byte."""
    return Step("text", r, py or r)


def value(r, py=None, rtol=1e-8):
    """Labels must match exactly and numbers to `rtol`. A list is compared field by field."""
    return Step("value", r, py or r, rtol)


def panels(r, py=None):
    """Each panel of a plot must hold what R draws in it."""
    return Step("panels", r, py or r)


def error(r, py=None, words=None):
    """R stops, and rlike's error holds R's message, or the part of it given as `words`."""
    return Step("error", r, py or r, words=words)


def topics():
    return [module.name for module in pkgutil.iter_modules(cases.__path__)]


def cases_of(topic):
    return importlib.import_module(f"{cases.__name__}.{topic}").CASES
