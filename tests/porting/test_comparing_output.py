"""Which differences between R's text and a port's are real. R's texts are as R 4.5 prints them."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from r_reference.analyses import SCRIPTS
from rlike.porting.checking.comparing import compare_runs
from rlike.porting.checking.running import PortRun, ScriptRun, WatchedStatement

MEAN = WatchedStatement(1, "mean(x)", "[1] 20.09062\n", kind="data")
HALF = WatchedStatement(1, "median(x)", "[1] 0.5\n", kind="data")
COUNTS = WatchedStatement(1, "k", "[1] 1 2 3\n", kind="data")
TIE = WatchedStatement(1, "round(x, 4)", "[1] 2.4688\n", kind="data", values=np.array([2.46875]))
COEF = WatchedStatement(
    1,
    "coef(fit)",
    "(Intercept)          wt          hp \n37.22727012 -3.87783074 -0.03177295 \n",
    kind="data",
    column_labels="(Intercept) wt hp",
)
FITTED = WatchedStatement(1, "f", "   1    2 \n5.25 6.75 \n", kind="data", column_labels="1 2")
HEAD = WatchedStatement(
    1, "head(cars, 2)", "  speed dist\n1     4    2\n2     4   10\n", 7, "", "data", "1 2"
)
CONFINT = WatchedStatement(
    1,
    "confint(fit)",
    "       2.5 %    97.5 %\nwt -5.171916 -2.583745\nhp -0.050240 -0.013305\n",
    kind="data",
)
TEST = WatchedStatement(
    1,
    "bptest(fit)",
    "\n\tstudentized Breusch-Pagan test\n\ndata:  fit2\nBP = 88.072, df = 2, p-value < 2.2e-16\n",
    kind="report",
)
FIT = WatchedStatement(
    1, "fit", "\nCall:\nlm(y ~ x, data = d[1:9,\n   ])\n\n  x  \n1.5  \n", kind="report"
)
WORD = WatchedStatement(1, 'if (p < 0.05) print("significant")', '[1] "significant"\n')
CAPTION = WatchedStatement(1, 'cat("Model 2\\n")', "Model 2\n")
LEVEL = WatchedStatement(1, 'cat("Upper 95% limit:", u, "\\n")', "Upper 95% limit: 95 \n")


def said(code, output):
    return WatchedStatement(1, code, output, kind="data")


def kinds(statements, output, warnings=(), stop=None):
    verdicts, _ = compare_runs(ScriptRun(statements, None), PortRun(output, warnings, stop))
    return [verdict.kind for verdict in verdicts]


CASES = {
    "same": [
        (MEAN, "[1]  20.09062 "),
        (said("x", "my.var  b \n NaN 1 \n"), "my_var b\nNA 1"),
        (FIT, "Call:\nlm(y ~ x, data = part)\n\nx\n1.5"),
        (TEST, TEST.output.replace("fit2", "second")),
    ],
    "layout": [
        (COUNTS, "[1, 2, 3]"),
        (COUNTS, "0    1\n1    2\n2    3\ndtype: int64"),
        (FITTED, "0    5.25\n1    6.75\ndtype: float64"),
        (FITTED, "[5.25 6.75]"),
        (HEAD, "   speed  dist\n0      4     2\n1      4    10"),
        (said("x > 1", "[1]  TRUE    NA FALSE\n"), "[True, nan, False]"),
        (said("n", "[1] 1234567\n"), "n = 1,234,567"),
        (WORD, "The result is significant"),
        (CAPTION, ""),
        (said("quantile(x, 1:2 / 4)", " 25%  50% \n96.5  123 \n"), "0.25   96.5\n0.50  123.0"),
        (HEAD._replace(output="  am mpg\n1  0 17.5\n2  1 24.5\n"), "0  0.0  17.5\n1  1.0  24.5"),
        (LEVEL, "upper = 95.0"),
    ],
    "rounding": [
        (MEAN, "Mean: 20.090625000000003"),
        (MEAN, "np.float64(20.090625)"),
        (MEAN, "Mean: 20.09"),
        (TIE, "[1] 2.4687"),
        (said("mean(r)", "[1] 1.2e-17\n"), "[1] -3.1e-16"),
        (COEF, "Intercept    37.227270\nwt   -3.877831\nhp   -0.031773\ndtype: float64"),
        (CONFINT, "       0      1\nwt -5.172 -2.584\nhp -0.050 -0.013"),
        (TEST, "BP 88.0723 on 2 df, p 7.5e-20"),
        (TEST, "p-value: 0.000\ndf: 2\nBP: 88.07"),
    ],
    "DIFFERENT": [
        (MEAN, ""),
        (MEAN, "[1] 20.09063"),
        (MEAN, "[1] 20.09"),
        (MEAN, "20"),
        (MEAN, "-20.09062"),
        (MEAN, "nan"),
        (HALF, "0.52"),
        (TIE._replace(values=np.array([2.46879])), "[1] 2.4687"),
        (said("n", "[1] 1234567890\n"), "1234567891"),
        (said("t$p.value", "[1] 1.2e-17\n"), "[1] 3.1e-16"),
        (said("x > 1", "[1] TRUE\n"), "False"),
        (COUNTS, "[3, 2, 1]"),
        (COUNTS, "[0, 1, 2]"),
        (COUNTS, "[1] 1 2 3 4"),
        (COUNTS, "[1] 1 2 3\n[4] 4"),
        (COUNTS, "0    1\n1    2\n2    3\n3    4"),
        (COUNTS, "0    7\n1    7\n2    7\n3    7"),
        (COEF, COEF.output.replace("wt          hp", "hp          wt")),
        (COEF, "Intercept    37.227270\nhp   -3.877831\nwt   -0.031773"),
        (FITTED, "   7    9 \n5.25 6.75"),
        (HEAD, HEAD.output + "3     7    4"),
        (CONFINT, "hp -5.172 -2.584\nwt -0.050 -0.013"),
        (TEST, "BP = 88.072, df = 2, p-value = 0.0002"),
        (TEST, "BP = 88.072, p-value < 2.2e-16"),
        (WORD, "not significant"),
        (WORD, '[1] "insignificant"'),
        (said("levels(g)", '[1] "a" "b"\n'), '[1] "a" "b" "c"'),
        (said("levels(g)", '[1] "a" "b"\n'), '[1] "A" "B"'),
        (said("sign", '[1] "+"\n'), '[1] "-"'),
        (LEVEL, "Upper 95% limit: 96"),
    ],
}


@pytest.mark.parametrize(
    ("kind", "statement", "output"), [(kind, *case) for kind in CASES for case in CASES[kind]]
)
def test_verdict(kind, statement, output):
    assert kinds([statement], output) == [kind]


def test_a_difference_is_laid_at_its_own_statement():
    output = "mean 20.09\nmedian 0.61\n[1, 2, 3]"
    assert kinds([MEAN, HALF, COUNTS], output) == ["rounding", "DIFFERENT", "layout"]
    assert kinds([MEAN, MEAN], "[1] 20.09062").count("DIFFERENT") == 1


def test_what_follows_a_stop_is_not_reached():
    found = kinds([MEAN, HALF, COUNTS], "[1] 20.09062\n[1] 0.7", stop="Error")
    assert found == ["same", "DIFFERENT", "not reached"]


def test_a_warning_excuses_only_the_figure_that_it_quotes():
    test = TEST._replace(output="BP = 22.4, df = 1, p-value = 2.214e-06\n")
    output = "BP = 0.0404, df = 1, p-value = 0.8406\n[1] 0.7"
    warning = "R gives a p-value of 2.21e-06, since it mishandles weights"
    assert kinds([test, HALF], output, [warning]) == ["departure", "DIFFERENT"]
    assert kinds([test], output, [warning.replace("2.21", "5.5")]) == ["DIFFERENT"]


@given(st.data())
def test_no_changed_or_missing_result_passes(data):
    text = data.draw(st.sampled_from(SCRIPTS)).with_suffix(".out").read_text("utf-8")
    block = data.draw(st.sampled_from(text.split("\n\n")))
    figures = list(re.finditer(r"(?<= )-?[1-9]\d*\.\d{2,}(?= |$)", block))
    if figures and not re.search("Call|data:|Model", block):
        figure = data.draw(st.sampled_from(figures))
        other = data.draw(st.sampled_from(["", f"{float(figure[0]) * 1.05:.4f}"]))
        changed = block[: figure.start()] + other + block[figure.end() :]
        assert kinds([WatchedStatement(1, "x", block, kind="report")], changed) == ["DIFFERENT"]


PERFECT = """Coefficients:
             Estimate Std. Error   t value Pr(>|t|)
(Intercept) 7.944e-16  3.179e-16 2.499e+00   0.0878 .
x           1.000e+01  1.298e-15 7.705e+15   <2e-16 ***

Residual standard error: 4.104e-16 on 3 degrees of freedom
F-statistic: 5.936e+31 on 1 and 3 DF,  p-value: < 2.2e-16
"""


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("2.499e+00   0.0878", "1.100e+00   0.3517", "rounding"),
        ("2.948e+16", "Inf", "rounding"),
        ("1.000e+01", "1.00e+01", "rounding"),
        ("1.000e+01", "1.100e+01", "DIFFERENT"),
        ("on 3 degrees", "on 4 degrees", "DIFFERENT"),
        ("4.104e-16", "4.104e-02", "DIFFERENT"),
        ("2.948e+16", "2.948e+03", "DIFFERENT"),
    ],
)
def test_only_the_noise_of_a_perfect_fit_is_rounding(old, new, kind):
    ours = PERFECT.replace("7.705e+15", "2.948e+16").replace("5.936e+31", "8.692e+32")
    statement = WatchedStatement(1, "summary(fit)", PERFECT, kind="report")
    assert kinds([statement], ours.replace(old, new)) == [kind]


@pytest.mark.parametrize(
    ("close_calls", "wanted"),
    [
        ([], ["DIFFERENT", "same", "DIFFERENT"]),
        ([0], ["rounding", "same", "DIFFERENT"]),
        ([10], ["DIFFERENT", "same", "rounding"]),
    ],
)
def test_a_warning_of_rounding_excuses_only_the_next_truth_value(close_calls, wanted):
    statements = [said("a == b", "[1] TRUE\n"), MEAN, said("is.same", "[1] TRUE\n")]
    ours = PortRun("[1] FALSE\n[1] 20.09062\n[1] FALSE\n", [], None, close_calls)
    assert [x.kind for x in compare_runs(ScriptRun(statements, None), ours)[0]] == wanted


@pytest.mark.parametrize(("rss", "kind"), [("87031", "rounding"), ("0.001", "DIFFERENT")])
def test_a_change_that_is_lost_in_the_rss_is_rounding(rss, kind):
    table = f"  Res.Df   RSS Df  Sum of Sq F Pr(>F)\n1 96 {rss}\n2 96 {rss}  0 1.4552e-11\n"
    statement = WatchedStatement(1, "anova(a, b)", table, kind="report")
    assert kinds([statement], table.replace("1.4552e-11", "0")) == [kind]


@pytest.mark.parametrize(("error", "kind"), [("4.619e+03", "rounding"), ("4.619e-03", "DIFFERENT")])
def test_an_estimate_that_is_lost_beside_its_error_is_rounding(error, kind):
    table = (
        "              Estimate Std. Error z value Pr(>|z|)\n"
        "(Intercept) -2.557e+01  2.291e+06       0        1\n"
        f"score       -1.900e-09  {error}       0        1\n"
    )
    statement = WatchedStatement(1, "summary(fit)", table, kind="report")
    assert kinds([statement], table.replace("-1.900e-09", " 4.691e-12")) == [kind]
