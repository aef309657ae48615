"""Random expressions, written and computed by rlike and by a live R."""

import random

import pytest

from rlike.formulas.language.deparse import deparse_lines, term_label
from rlike.formulas.language.parse import parse

pytestmark = pytest.mark.live_r

NAMES = ["x", "wt", "Sepal.Length", "a_rather_long_variable_name", "größe", "身長", "`a b`", "`2é`"]
CONSTANTS = ["1", "2.50", "1e5", "1e-4", "3L", "TRUE", "NA", "NA_real_", "NULL", "'é\\n'", '"b"']
OPERATORS = ["+", "+", "-", "*", "/", "^", "**", ":", "%in%", "%%", "%/%", "%*%", "&", "||", "~"]


def random_source(rng, depth):
    def inner():
        return random_source(rng, depth - rng.randint(1, 2))

    def arguments():
        prefixes = rng.choices(["", "", "n = ", "`a b` = "], k=rng.randint(1, 4))
        return ", ".join(prefix + inner() for prefix in prefixes)

    if depth <= 0:
        return rng.choice(NAMES * 2 + CONSTANTS)
    shapes = [
        lambda: f"{inner()} {rng.choice(OPERATORS)} {inner()}",
        lambda: " + ".join(inner() for _ in range(rng.randint(2, 5))),
        lambda: (
            f"({inner()} {rng.choice(['<', '==', '>=', '!=', '|', '&&'])} x)"
            if rng.random() < 0.3
            else f"({inner()})"
        ),
        lambda: rng.choice("--+!~") + inner(),
        lambda: f"{rng.choice(['log', 'stats::poly', '`f g`', 'é'])}({arguments()})",
        lambda: f"{rng.choice(NAMES)}[{rng.choice(['', ', '])}{arguments()}]",
        lambda: f"d[[{inner()}]]${rng.choice(NAMES)}",
    ]
    return rng.choices(shapes, [5, 2, 1, 1, 3, 1, 1])[0]()


@pytest.mark.parametrize("cutoff", [20, 60, 70, 500])
def test_lines_break_where_r_breaks_them(cutoff):
    from rpy2 import robjects

    in_r = robjects.r("function(text, cutoff) deparse(str2lang(text), cutoff)")
    rng = random.Random(cutoff)
    for _ in range(750):
        source = f"lm(formula = y ~ {random_source(rng, rng.randint(1, 6))}, data = d)"
        assert deparse_lines(parse(source), cutoff) == list(in_r(source, cutoff)), source


def test_terms_are_labelled_as_in_r():
    from rpy2 import robjects

    in_r = robjects.r("function(text) labels(terms(reformulate(text)))")
    rng = random.Random(1)
    for _ in range(300):
        source = f"I({random_source(rng, rng.randint(1, 8))})"
        assert term_label(parse(source)) == in_r(source)[0], source
