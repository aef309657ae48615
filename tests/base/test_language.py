"""The parser, the deparser and the evaluator, apart from any model."""

import copy
import pickle
import re
import warnings
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from r_reference.cases import expressions
from rlike import limits, options
from rlike.base.evaluate import evaluate
from rlike.base.registry import FUNCTIONS
from rlike.base.subscripts.positions import select_rows
from rlike.errors import ObjectNotFound, RlikeError, RlikeWarning
from rlike.formulas.contrasts import contrast_matrix
from rlike.syntax import tree
from rlike.syntax.deparse import deparse, deparse_lines, quote_name, term_label
from rlike.syntax.parse import parse
from rlike.values import coerce
from rlike.values.vectors import Factor, Numeric, Record, Text, Time


class Variables(dict):
    def value(self, name):
        if name not in self:
            raise ObjectNotFound(f"object '{name}' not found")
        return self[name]

    def function(self, name, *, is_r_function):
        return self.get(name) if callable(self.get(name)) else None


def compute(text, **variables):
    return evaluate(parse(text), Variables(variables))


@pytest.mark.parametrize(
    ("source", "written"),
    [
        ("y~a+b*c/d:e^2", "y ~ a + b * c/d:e^2"),
        ("a**b%in%c%%d", "a^b %in% c%%d"),
        ("y ~ a # first\n\n + b", "y ~ a + b"),
        ("f('a'=1e5,100000L,.50,0x10,1e-3,1e-4)", "f(a = 1e+05, 100000L, 0.5, 16, 0.001, 1e-04)"),
        ("x[,1]+x[[ 'a\\n\\u00e9' ]]", 'x[, 1] + x[["a\\né"]]'),
        ("`a b`+`c`+d$'e f'+d$'g'+größe+`m²`", '`a b` + c + d$"e f" + d$g + größe + `m²`'),
        ("~ - -a|!b", "~--a | !b"),
    ],
)
def test_source_is_written_as_r_writes_it(source, written):
    assert deparse(parse(source)) == written


def test_long_calls_break_as_in_r():
    call = parse("lm(formula=mpg~cyl+disp+hp+drat+wt+qsec+vs+am+gear+carb,data=mtcars)")
    assert deparse_lines(call) == [
        "lm(formula = mpg ~ cyl + disp + hp + drat + wt + qsec + vs + ",
        "    am + gear + carb, data = mtcars)",
    ]


def test_term_labels_drop_types_and_break_after_500_bytes():
    assert term_label(parse("f(2L, NA_real_)")) == "f(2, NA)"
    label = term_label(parse(f"I({'+'.join('x' * 300)})"))
    assert [line.count("x") for line in label.split("\n    ")] == [125, 125, 50]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("y ~ a b", "unexpected symbol\n  y ~ a b\n        ^"),
        ("y ~ a +\n  2b", "unexpected symbol\n    2b\n     ^"),
        ("y ~ log(x", "unexpected end of input"),
        ("y ~ x)", "unexpected ')'"),
        ("1 < x < 2", "unexpected '<'"),
        ("x == 'a", "unexpected INCOMPLETE_STRING"),
        ("'\\q'", "'\\q' is an unrecognized escape"),
        ("y ~ a − b", "unexpected input"),
        ("a and b", "R writes 'and' as &"),
        ("not a", "R writes 'not' as !"),
        ("I(x<-1)", "put a space before its sign"),
        ("True", "R writes it TRUE"),
        ("np.log(1)", "write log()"),
        ("Error(block)", "error strata"),
        ("os::system('ls')", "there is no package called ‘os’"),
        ("sum(1, narm = TRUE)", "unused argument (narm = TRUE)"),
        ("factor(1, l = 1)", "matches multiple formal arguments"),
        ("bs(1:3, knots = 2, Boundary.knots = 1:2, warn = FALSE)", "cannot extrapolate"),
        ("log()", 'argument "x" is missing'),
    ],
)
def test_mistakes_are_named(source, words):
    with pytest.raises(RlikeError, match=re.escape(words)):
        compute(source)


NESTINGS = {
    "parentheses": lambda n: "(" * n + "1" + ")" * n,
    "calls": lambda n: "abs(" * n + "1" + ")" * n,
    "lazy calls": lambda n: "ifelse(TRUE, " * n + "1" + ", 0)" * n,
    "signs": lambda n: "+ " * n + "1",
    "powers": lambda n: "1^" * n + "1",
    "indexes": lambda n: "1" + "[1]" * n,
    "subscripts": lambda n: "1[" * n + "1" + "]" * n,
}


@pytest.mark.parametrize("nest", NESTINGS.values(), ids=NESTINGS)
def test_nesting_works_up_to_the_limit_and_is_refused_past_it(nest):
    deepest = parse(nest(limits.MAX_DEPTH - 1))
    assert evaluate(deepest, Variables()).values.tolist() == [1]
    copies = {parse(deparse(deepest)), pickle.loads(pickle.dumps(deepest)), copy.deepcopy(deepest)}
    assert copies == {deepest}
    for depth in (limits.MAX_DEPTH, 50_000):
        with pytest.raises(RlikeError, match="nested too deeply"):
            parse(nest(depth))


def test_the_number_of_terms_adds_no_depth():
    source = " + ".join(["1"] * 5000)
    assert deparse(parse(source)) == source
    assert compute(source).values.tolist() == [5000]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("1:1e12", "too long"),
        ("rep(1:2, 1e12)", "too long"),
        ("rep(1, each = 1e12)", "too long"),
        ("seq(0, 1, 1e-12)", "too long"),
        ("seq(0, 1, length.out = 1e12)", "too long"),
        ("gl(2, 1e12)", "too long"),
        ("matrix(1, 1e6, 1e6)", "too long"),
        ("bs(1:9, df = 1e6)", "too long"),
        ("poly(1:9, 1e9, raw = TRUE)", "'degree' is too large"),
        ("poly(1:9, 1:9, 1:9, 1:9, degree = 99, raw = TRUE)", "too many columns"),
        ("cut(1:9, 1e9)", "too many levels"),
        ("factor(1:1e6)", "too many levels"),
        ("interaction(1:9999, 1:9999)", "too many levels"),
        ("contr.sum(1e9)", "too many columns"),
    ],
)
def test_huge_results_are_refused(source, words):
    with pytest.raises(RlikeError, match=words):
        compute(source)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("ns(1:9, df = 2.5)", "whole number"),
        ("cut(as.Date(1:9), 3)", "as.numeric"),
        ("cut(as.Date(1:9), 'week', right = TRUE)", "right = FALSE"),
        ("format(as.Date(1:9), '%Z')", "invalid 'format'"),
        ("format(1:9, '%m')", "takes dates"),
        ("as.Date('2020', '%Y')", "needs a year, a month and a day"),
        ("as.Date('2020-01-02 00', '%F %U')", "does not read %U"),
        ("factor(c('NA', NA), exclude = NULL)", "cannot both be levels"),
        ("bs(1:9, knots = 11:14)", "past the right boundary"),
    ],
)
def test_forms_that_might_not_give_rs_answer_are_refused(source, words):
    with pytest.raises(RlikeError, match=words):
        compute(source)


NAMES = st.text(min_size=1, max_size=4)
LEAVES = st.one_of(
    NAMES.map(tree.Name),
    st.builds(tree.Literal, st.text(max_size=4), st.just("string")),
    st.builds(tree.Literal, st.sampled_from([0.0, 2.5, 1e5, 1e-300]), st.just("double")),
)
OPERATORS = st.sampled_from(["+", "-", "*", "/", "^", ":", "%in%", "<", "&", "|"])


def branches(inner):
    arguments = st.lists(st.builds(tree.Argument, st.none() | NAMES, inner), max_size=2).map(tuple)
    return st.one_of(
        st.builds(tree.Chain, st.tuples(inner, inner), st.tuples(OPERATORS)),
        st.builds(tree.Unary, st.sampled_from("-+!"), inner),
        st.builds(tree.Tilde, st.none() | inner, inner),
        st.builds(tree.Call, NAMES, arguments, st.none()),
        st.builds(tree.Index, inner, st.sampled_from(["[", "[["]), arguments),
        st.builds(tree.Member, inner, NAMES),
    )


def meaning(node):
    """The tree without its parentheses, and with every chain split into pairs."""
    if isinstance(node, tree.Group):
        return meaning(node.inner)
    if isinstance(node, tree.Chain) and len(node.operands) > 2:
        head = tree.Chain(node.operands[:-1], node.operators[:-1])
        node = tree.Chain((head, node.operands[-1]), node.operators[-1:])
    return (type(node), *map(meaning, node)) if isinstance(node, tuple) else node


@settings(max_examples=200)
@given(st.recursive(LEAVES, branches, max_leaves=8))
def test_a_tree_built_by_hand_keeps_its_meaning_when_written_and_read(node):
    read = parse(deparse(node))
    assert meaning(read) == meaning(node)
    assert parse("\n".join(deparse_lines(read, 20))) == read


@given(NAMES)
def test_any_name_can_be_quoted(name):
    assert parse(quote_name(name)) == tree.Name(name)


PIECES = st.sampled_from([*"xy12.eL+-*/^:~!&|<=()[]$,'\"`%\\# \né", "NA", "log(", "%in%", "::"])


@settings(max_examples=400)
@given(st.text() | st.lists(PIECES, max_size=8).map("".join))
def test_any_string_gives_a_tree_or_our_error(source):
    try:
        written = deparse(parse(source))
    except RlikeError:
        return
    assert deparse(parse(written)) == written


ODD_ARGUMENTS = """
    1:4 c(2.5,NA,Inf,-1) 0 2 -1 1e300 NA NULL TRUE 'a' c('b',NA) factor(c(1,NA,2,2)) gl(2,2)[0]
    cbind(1:4,4:1) cbind(1:4,4:1)[,0] as.Date(1:4)
""".split()  # noqa: SIM905


@pytest.mark.parametrize("name", FUNCTIONS)
def test_any_arguments_give_a_value_or_our_error(name):
    rng = np.random.default_rng(0)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", RlikeWarning)
        for count in rng.integers(1, 4, size=40):
            try:
                result = compute(f"{name}({', '.join(rng.choice(ODD_ARGUMENTS, count))})")
            except RlikeError:
                continue
            assert isinstance(result, Record | None) or len(coerce.missing(result)) == len(result)


def test_every_function_is_described_and_checked_against_r():
    cases = Path(expressions.__file__).read_text(encoding="utf-8")
    for_formulas = {name for name, function in FUNCTIONS.items() if not function.is_public}
    assert for_formulas <= set(re.findall(r"([\w.]+)\(", cases))
    assert all(function.group and function.description for function in FUNCTIONS.values())


def test_powers_are_correctly_rounded():
    x = np.random.default_rng(0).uniform(-9, -3, 82).round(9)
    exact = [float(Fraction(value) ** 10) for value in x]
    assert compute("x^10", x=Numeric(x)).values.tolist() == exact


def test_times_within_one_second_are_different_levels():
    times = Time(1577923200 + np.array([0, 0.5, 1.25, 60]), "seconds")
    clocks = ["", " 00:00:00.5", " 00:00:01.25", " 00:01:00"]
    assert compute("factor(t)", t=times).levels == [f"2020-01-02{clock}" for clock in clocks]


@pytest.mark.parametrize("written", ["2020-01-02 00:00:01.25", "2020/1/2T0:00:01.25"])
def test_a_time_is_compared_with_all_of_the_text(written):
    times = Time(1577923200 + np.array([0, 1, 1.25]), "seconds")
    assert compute(f"t == '{written}'", t=times).values.tolist() == [0, 0, 1]


def test_whole_numbers_overflow_only_if_that_is_asked_for():
    with pytest.warns(RlikeWarning, match="R gives NA past 2"):
        assert compute("100000L * 100000L").values.tolist() == [1e10]
    old = options(integer_overflow="NA")
    try:
        with pytest.warns(RlikeWarning, match="NAs produced by integer overflow"):
            assert np.isnan(compute("c(1L, 100000L) * 100000L").values).tolist() == [False, True]
        with pytest.warns(RlikeWarning, match="R gives NA past 2"):
            assert compute("c(100000L, NA) * 100000L").values[0] == 1e10
    finally:
        options(old)


def test_a_name_gives_the_variable_itself_and_masks_a_constant():
    mine = Numeric(np.zeros(2))
    assert compute("pi", pi=mine) is mine


def test_the_users_function_comes_first_unless_a_package_is_named():
    def log(x, na_rm):
        return na_rm

    assert compute("log(1, na.rm = 7)", log=log).values.tolist() == [7]
    assert compute("base::log(1)", log=log).values.tolist() == [0]


@pytest.mark.parametrize("call", ["poly(x, z, degree = 2)", "scale(x)", "ns(x, 3)", "bs(x, 5)"])
def test_what_was_learnt_gives_each_row_its_training_values(call):
    x, z = np.random.default_rng(0).normal(size=(2, 20))
    basis = compute(call, x=Numeric(x), z=Numeric(z))
    row = evaluate(parse(call), Variables(x=Numeric(x[:1]), z=Numeric(z[:1])), basis.learnt)
    np.testing.assert_allclose(row.values, basis.values[:1], atol=1e-14)


@pytest.mark.parametrize(
    ("index", "rows"),
    [
        ("c(TRUE, NA, FALSE)", [0, -1, 3]),
        ("c(4, 0, 1.9, 5, NA)", [3, 0, -1, -1]),
        ("-c(1, 0, 9)", [1, 2, 3]),
        ("c('c', 'z', 'a')", [2, -1, 0]),
    ],
)
def test_rows_are_selected_as_in_r(index, rows):
    assert select_rows(compute(index), 4, lambda: "abcd").tolist() == rows


def test_text_becomes_a_factor_of_its_used_levels_in_english_order():
    factor = coerce.as_factor(Text(np.array([0, 3, -1, 1]), ["Oak", "elm", "unused", "Éa"]))
    assert (factor.levels, factor.codes.tolist()) == (["Éa", "elm", "Oak"], [2, 0, -1, 1])
    assert coerce.drop_unused_levels(factor) is factor


def test_contrasts_go_with_an_unused_level():
    factor = Factor(np.array([2, 0]), ["a", "b", "c"], contrasts="contr.sum")
    used = coerce.drop_unused_levels(factor)
    assert (used.levels, used.codes.tolist(), used.contrasts) == (["a", "c"], [1, 0], None)


def test_treatment_contrasts_for_many_levels_take_little_memory():
    coding = contrast_matrix("contr.treatment", [f"id{k}" for k in range(10_000)])
    assert coding.values.shape == (10_000, 9_999)
    assert np.flatnonzero(coding.values[5000]).tolist() == [4999]
    assert np.shares_memory(coding.values[0], coding.values[1])
