"""The vocabulary of a case: steps written in R and, where the spelling differs, in Python.

R's data sets are in scope on both sides, and so are `np` and `pd` in Python.

Most steps need writing only once: `both` and the plurals (`texts`, `values` and so on) derive the
Python from the R, in which whatever Python takes as text stands between `<<` and `>>`.
"""

import importlib
import pkgutil
import re
from typing import NamedTuple

from r_reference import cases

#: Text that is R in both languages: what stands between angle brackets, or in quotes.
_VERBATIM = re.compile(r'(<<.*?>>|"[^"]*")')
#: The porting rules, in the order in which they apply.
_SPELLINGS = {
    r"^invisible": "",
    r"(?<=[a-z])\.(?![0-9])": "_",
    r"\blambda\b": "lambda_",
    r"\bTRUE\b": "True",
    r"\bFALSE\b": "False",
    r"\bNULL\b": "None",
    r"\bNA\b": "np.nan",
    r"\bInf\b": "np.inf",
    r"\bc\(([^()]*)\)": r"[\1]",
    r"\blist\(": "dict(",
    r" <- ": " = ",
    r"\$": ".",
}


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


def python(code):
    """R code in Python's spelling."""
    parts = _VERBATIM.split(code)
    bare = "{}".join(parts[::2])
    for pattern, spelling in _SPELLINGS.items():
        bare = re.sub(pattern, spelling, bare)
    return bare.format(*(repr(x[2:-2]) if x.startswith("<<") else x for x in parts[1::2]))


def both(kind, code, **options):
    """A step of this kind, written once: `both(text, "drop1(fit, <<~ .>>, all.cols = TRUE)")`."""
    return kind(re.sub("<<|>>", "", code), python(code), **options)


def _several(kind):
    return lambda *codes, **options: [both(kind, code, **options) for code in codes]


runs, texts, values, errors = map(_several, (run, text, value, error))


def topics():
    return [module.name for module in pkgutil.iter_modules(cases.__path__)]


def cases_of(topic):
    return importlib.import_module(f"{cases.__name__}.{topic}").CASES
