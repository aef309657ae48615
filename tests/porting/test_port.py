"""`rlike port` writes plain Python that prints what R prints, and marks what it cannot."""

import ast
import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from r_reference.analyses import r_output
from r_reference.random_programs import random_program
from rlike import RlikeError, RlikeWarning, port_script
from rlike.command_line.main import main
from rlike.porting.documents import DocumentChunk
from rlike.porting.writing import translated

ROOT = Path(__file__).parents[2]
SCRIPTS = sorted((ROOT / "r_reference" / "scripts").glob("*.R"))
each_script = pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
pytestmark = pytest.mark.filterwarnings("ignore::rlike.RlikeWarning")


def text_of(code):
    return translated([DocumentChunk(True, code, 1)], Path("script.R")).text


def marks_of(code):
    return dict(translated([DocumentChunk(True, code, 1)], Path("script.R")).omissions)


def with_one_na(text):
    """NA and NaN are one value here, and have different widths."""
    text = text.replace("NaN", "NA")
    lines = text.splitlines()
    return [" ".join(line.split()) for line in lines] if "NA" in text else lines


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def printed(folder, capsys):
    def run(code, marked=()):
        Path("script.R").write_text(code, encoding="utf-8")
        port = port_script("script.R", overwrite=True)
        assert [line for line, _ in port.omissions] == list(marked), port
        runpy.run_path(str(port.path))
        return capsys.readouterr().out

    return run


@each_script
def test_a_port_prints_what_r_printed(script, printed):
    wanted = script.with_suffix(".out").read_text("utf-8").replace("NaN", "NA")
    assert printed(script.read_text("utf-8")).replace("NaN", "NA") == wanted


@pytest.mark.live_r
@each_script
def test_the_recording_is_what_r_prints(script):
    assert r_output(script) == script.with_suffix(".out").read_text("utf-8")


@pytest.mark.live_r
@pytest.mark.parametrize("seed", range(40))
def test_a_random_program_prints_what_r_prints(seed, printed, folder):
    ours = printed(random_program(seed))
    assert with_one_na(ours) == with_one_na(r_output(folder / "script.R"))


def test_ports_are_plain_python_that_ruff_passes(folder):
    for script in SCRIPTS:
        names = ast.walk(ast.parse(port_script(script, f"{script.stem}.py").path.read_bytes()))
        assert not {getattr(x, "id", "") for x in names} & {"exec", "eval", "globals", "locals"}
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--output-format", "concise"]
    found = subprocess.run(command, capture_output=True, text=True)
    assert found.returncode == 0, found.stdout


def test_the_sample_in_the_docs_is_what_the_porter_writes():
    page = (ROOT / "docs" / "porting-a-script.md").read_text("utf-8")
    script, port = re.search(r"(?s)```r\n(.*?)```\n\n```python\n(.*?)```", page).groups()
    assert text_of(script) == port


def test_comments_and_blank_lines_are_kept():
    code = "# Title\n\nx <- c(1.5, # inside\n2) # beside\n\nif (T) {\n# why\ny <- 1\n}\n# End"
    assert text_of(code).split("\n")[2:] == [
        *("# Title", "", "# inside", "x = c(1.5, 2)  # beside", ""),
        *("if True:", "    # why", "    y = 1", "# End", ""),
    ]


def test_what_depends_on_a_marked_statement_is_marked_and_the_rest_runs(printed):
    code = "m <- lmer(y ~ (1 | g))\nb <- coef(m)\nf <- function() b\nf()\nb <- 2\nb\n1 + 1"
    assert printed(code, marked=[1, 2, 3, 4]) == "[1] 2\n[1] 2\n"
    assert "MixedLM" in marks_of(code)[1]
    assert "# m <- lmer(y ~ (1 | g))" in text_of(code)


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("x <- 1\nf <- function() x\nx <- unknown()\nf()", [3, 4]),
        ("set.seed(1)\nunknown()\nrnorm(1)\nset.seed(2)\nrnorm(1)", [2, 3]),
        ("set.seed(1)\nggplot(cars)\nrnorm(1)", [2]),
        ("plot(cars, lmitre = 1)\nabline(h = 1)\nplot(cars)\nabline(h = 1)", [1, 2]),
        ("for (i in 1:2) {\nprint(i)\nggplot(cars)\n}", [3]),
        ("for (i in 1:2) {\nx <- ggplot(cars)\n}\ni", [1, 4]),
        ("x <- 1\neval(parse(text = 'x <- 2'))\nx", [2, 3]),
        ("n <- 0\nf <- function() n <<- unknown()\nf()\nn", [2, 3, 4]),
        ("library(dplyr)\ncars %>% filter(speed > 5)\ncars %>% head(1)", [2]),
        ("cars %>% lm(dist ~ ., data = .)\ncars %>% head(nrow(.))", [2]),
        ("library(readr)\nd <- read_csv('d.csv')", [2]),
        ("library(DAAG)\nvif(lm(mpg ~ wt + hp, mtcars))", [2]),
        ("f <- function(a, b) b - a\nf(rnorm(1), runif(1))", [2]),
        ("fits <- list(a = lm(dist ~ speed, cars))\nfits$a$coefficients[1] <- 0", [2]),
        ("par(pin = c(2, 3))\npar(mfrow = c(1, 2))", [1]),
        ("s <- summary(regsubsets(mpg ~ wt + hp, mtcars))\nsummary(s)", [2]),
        ("lm(dist ~ s(speed), cars)", [1]),
        ("lm(y ~ x)", [1]),
        ("f <- y ~ x\npaste(f)\nf[[2]]\nclass(f)\nf", [4]),
        ("x <- na.omit(c(1, NA))\nmean(x)\nx\nna.omit(cars)", [3]),
        ("x <- na.omit(c(1, NA))\nsqrt(x * 2)\nx > 0\nscale(1:3) + 1\nc(x * 2)", [2, 4]),
        ("m <- lm(dist ~ speed, cars)\nm$coefficients[2] <- 0", [2]),
        ("f <- function(...) c(...)\nf(a = 1, 2)\nf(2, a = 1)", [2]),
        ("set.seed(1)\nunknown()\nlm(sample(dist) ~ speed, cars)", [2, 3]),
    ],
)
def test_what_is_marked(code, lines):
    assert list(marks_of(code)) == lines


def test_files_are_read_for_their_names_and_sourced(printed):
    Path("d.csv").write_text("x,y\n1,2\n2,5\n")
    Path("tools.R").write_text("twice <- function(v) 2 * v\n'not printed'\n")
    code = "source('tools.R')\ny <- 0\nd <- read.csv('d.csv')\nwith(d, twice(y))"
    assert printed(code) == "[1]  4 10\n"
    assert "twice(R(d).y)" in Path("script.py").read_text()


def test_a_port_is_right_when_the_file_was_not_there_to_read(folder, capsys):
    Path("s.R").write_text("y <- 0\nk <- 3\nd <- read.csv('d.csv')\nwith(d, y * k)\nattach(d)\nx")
    assert not port_script("s.R").omissions
    Path("d.csv").write_text("x,y\n1,2\n2,5\n")
    runpy.run_path("s.py")
    assert capsys.readouterr().out == "[1]  6 15\n[1] 1 2\n"


@pytest.mark.live_r
def test_a_packages_data_is_saved_beside_the_port(printed, folder):
    code = (
        "library(MASS)\nlevels(cabbages$Date)\ndata(Prestige, package = 'carData')\nPrestige[1, ]"
    )
    assert printed(code) == r_output(folder / "script.R")
    assert {x.name for x in folder.glob("*.rds")} == {"MASS_cabbages.rds", "carData_Prestige.rds"}


def test_a_document_becomes_a_notebook_with_its_prose(folder):
    import nbformat

    Path("a.Rmd").write_text("# Stopping\n\n```{r}\nx <- 2\n```\n\nTwice:\n\n```{r}\nx + x\n```\n")
    notebook = json.loads(port_script("a.Rmd", "a.ipynb").path.read_text())
    nbformat.validate(notebook)
    assert [(x["cell_type"], "".join(x["source"])) for x in notebook["cells"]] == [
        ("code", "from rlike import rprint"),
        ("markdown", "# Stopping"),
        ("code", "x = 2"),
        ("markdown", "Twice:"),
        ("code", "rprint(x + x)"),
    ]


def test_the_command_and_its_exit_statuses(folder, capsys):
    for name, code in {
        "a": "1",
        "b": "1\nggplot()",
        "c": "1\n\nx <- )",
        "d": "file.remove('a.R')",
    }.items():
        Path(f"{name}.R").write_text(code)
    assert [main(["port", f"{name}.R"]) for name in "abcd"] == [0, 4, 1, 4]
    said = capsys.readouterr().err
    assert "b.R:2: rlike has no `ggplot`: use plotnine" in said
    assert "c.R, line 3: unexpected ')'" in said
    assert Path("a.R").exists()
    assert not Path("c.py").exists()


def test_no_file_is_replaced_unless_that_is_asked_for(folder):
    Path("a.R").write_text("1")
    Path("a.py").write_text("mine")
    with pytest.raises(RlikeError, match="exists"):
        port_script("a.R")
    assert Path("a.py").read_text() == "mine"
    assert main(["port", "a.R", "--overwrite"]) == 0
    assert "rprint(1)" in Path("a.py").read_text()


VOCABULARY = (
    "x y f c d$x `a` ... . T NULL NA 1 2L 'a' ( ) ( ) [ ] [[ ]] { } , , ; \n \n + - * ^ : ! ~ = <-"
    " <<- -> == && %in% |> %>% $ @ :: # if else for in while repeat function \\ break next return"
    " switch lm with within attach detach rm data subset transform names print plot curve sapply"
    " replicate data.frame cbind local invisible options expression bquote stop missing cars"
)
WORDS = VOCABULARY.split(" ")


def expressions():
    names = [word for word in WORDS if word.replace(".", "").isalpha() and word.isidentifier()]
    leaves = st.sampled_from(
        ["x", "y", "cars", "1", "'a'", "NULL", "...", "", "`a b`", "break", "T"]
    )

    def longer(inner):
        shapes = [
            "{}({}, {})",
            "{}({}, a = {})",
            "{}({}) <- {}",
            "{}[{}, {}]",
            "{}({}){}",
            "{}({} ~ {})",
        ]
        calls = st.builds(str.format, st.sampled_from(shapes), st.sampled_from(names), inner, inner)
        forms = [
            "{} <- {}",
            "{} + {}",
            "if ({}) {}",
            "for (x in {}) {}",
            "function(x = {}) {}",
            "{{{}; {}}}",
            "({})$a <<- {}",
        ]
        return calls | st.builds(str.format, st.sampled_from(forms), inner, inner)

    return st.recursive(leaves, longer, max_leaves=6)


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | expressions())
def test_any_text_gives_valid_python_or_our_own_error(code):
    try:
        text = text_of(code)
    except RlikeError as problem:
        assert "line" in str(problem)
    else:
        compile(text, "port.py", "exec")


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("f <- function(x) x\nf", "code of a function"),
        ("fit <- lm(dist ~ speed, cars)\npredict(fit, data.frame(x = 1))", "no `speed`"),
        ("fit <- lm(cars$dist ~ cars$speed)\npredict(fit, cars)", "no `cars$speed`"),
        ("fit <- glm(dist ~ speed, poisson, cars)\npredict.lm(fit, se.fit = TRUE)", "from `lm`"),
        ("fit <- lm(dist ~ speed, cars)\npredict(fit, 1:3)", "not a data frame"),
        ("1\nplot(1, title('a'))", "before it is drawn"),
        ("fit <- lm(dist ~ speed, cars)\nfit$terms", "does not print terms"),
        ("1\ntransform(cars, speed)", "needs a name"),
        ("test <- t.test(1:5)\ntest[[3]]", "another order"),
        ("test <- t.test(1:5)\nnames(test)", "other fields"),
        ("fit <- lm(dist ~ speed, cars)\nstr(fit)", "insides of a result"),
        ("library(timeDate)\nskewness(1:5)", "timeDate's"),
        ("1\ncar::crPlots(lm(dist ~ speed, cars), span = 0.5)", "no argument `span`"),
        ("1\ncaret::train(dist ~ speed, cars, method = 'rf')", "no method"),
        ("1\ncaret::train(dist ~ speed, cars)", "random forests"),
        ("1\nnls(dist ~ a * speed, cars, c(a = 1), algorithm = 'port')", "no algorithm"),
        ("1\ncar::mmps(glm(am ~ wt, binomial, mtcars))", "of a glm"),
        ("1\ncar::scatterplot(mpg ~ wt, mtcars, regLine = list(col = 2))", "TRUE or FALSE"),
        ("fit <- nls(dist ~ a * speed, cars)\nfit$m", "no field `m`"),
        ("fit <- nls(dist ~ a * speed, cars)\npredict(fit, interval = 'c')", "R ignores"),
        ("1\nknitr::opts_chunk$set(eval = FALSE)", "opts_chunk"),
        ("1\ntryCatch(1, error = function(e) print(e))", "conditionMessage"),
        ("1\ntryCatch(1, message = function(m) 2)", "no argument `message`"),
        ("1\nsafely <- function(expr) try(expr)", "before the call"),
        ("1\n2 + try(x <- 1)", "as a statement"),
        ("1\nf <- function(x) { x <- 1; deparse(substitute(x)) }", "not yet changed"),
        ("1\nsapply(1:2, function(x) deparse(substitute(x)))", "called by name"),
        ("1\nf <- function() { on.exit(1); on.exit(2, add = TRUE) }", "once in a function"),
    ],
)
def test_what_would_stop_or_differ_is_marked(code, reason):
    assert reason in marks_of(code)[2]


def test_a_file_that_is_not_utf8_is_marked(folder):
    Path("d.csv").write_bytes(b"x\ncaf\xe9\n")
    assert "fileEncoding" in marks_of("d <- read.csv('d.csv')")[1]


def test_a_script_in_another_encoding_is_ported_when_that_is_named(folder, capsys):
    Path("a.R").write_bytes(b"source('b.R')\ncat(x, '\x80')")
    Path("b.R").write_bytes(b"x <- 'caf\xe9'")
    assert main(["port", "a.R"]) == 1
    assert "--encoding windows-1252" in capsys.readouterr().err
    assert main(["port", "a.R", "--encoding", "nonsense"]) == 1
    assert main(["port", "a.R", "--encoding", "windows-1252"]) == 0
    runpy.run_path("a.py")
    assert capsys.readouterr().out == "café €"


def test_comments_in_another_encoding_do_not_stop_a_port(folder):
    Path("a.R").write_bytes(b"# 20 \xb0C\ncat('a#b') # caf\xe9")
    with pytest.warns(RlikeWarning, match="comments in 'a.R' are not UTF-8"):
        port = port_script("a.R")
    assert "# 20 \ufffdC" in port.path.read_text("utf-8")
    Path("b.R").write_bytes(b"x <- 'a\n# caf\xe9'")
    with pytest.raises(RlikeError, match=r"line 2 of 'b\.R' is not UTF-8"):
        port_script("b.R")


def test_a_handler_does_not_hide_that_an_error_was_rlikes(printed):
    with pytest.warns(RlikeWarning, match="caught rlike's error.*response"):
        printed("try(lm(Species ~ Sepal.Width, iris), silent = TRUE)")


@pytest.mark.parametrize(
    ("test", "warns"),
    [
        ("r2 == cor(cars$dist, cars$speed)^2", True),
        ("if (sum(resid(fit)) != 0) 1", True),
        ("identical(coef(fit), coef(lm(dist ~ speed, cars[50:1, ])))", True),
        ("r2 == 0.65", False),
        ("cars$speed / 10 == 0.4", False),
        ("which(resid(fit) == max(resid(fit)))", False),
        ("round(r2, 2) == 0.65", False),
        ("fit$df.residual == 48", False),
        ("fit$model$speed == 4", False),
    ],
)
def test_a_comparison_that_rounding_decides_warns(test, warns, printed, recwarn):
    printed(f"fit <- lm(dist ~ speed, cars)\nr2 <- summary(fit)$r.squared\n{test}")
    assert any("rounding error decides" in str(x.message) for x in recwarn) == warns


def test_integers_from_a_file_overflow_and_doubles_do_not(printed):
    Path("d.csv").write_text("k,x\n50000,50000.0\n2,2.0\n")
    code = "d <- read.csv('d.csv')\nd$k * d$k\nd$x * d$x\nwith(d, k * k / 2)\nd$k * 50000"
    assert printed(code) == "[1] NA  4\n[1] 2.5e+09 4.0e+00\n[1] NA  2\n[1] 2.5e+09 1.0e+05\n"


def test_a_loop_is_plain_python_where_its_subscripts_are_surely_inside():
    loop = "x <- numeric(9)\nfor (t in 2:{}) x[t] <- x[t - 1] / t"
    assert "x[t - 1] = x.item(t - 2) / t" in text_of(loop.format(9))
    assert "replace(x, at[t]" in text_of(loop.format(10))


def test_knitr_settings_are_passed_over(printed):
    assert printed("knitr::opts_chunk$set(echo = TRUE)\n1") == "[1] 1\n"


def test_rs_range_does_not_hide_pythons(printed):
    assert printed("range(c(5, 2))\nfor (i in 1:3) cat(i)") == "[1] 2 5\n123"
