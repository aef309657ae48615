"""Random calls and subscripts on awkward values, each written in R and in Python.

To cover a function, add a line to `TEMPLATES`: R code, in which each `{kind}` is drawn from
`POOLS`, and after `=>` the Python if `steps.python` cannot derive it. R must print what rlike
prints, or both must stop. `python -m r_reference.random_calls [count] [word]` asks live R.
"""

# ruff: noqa: E501

import contextlib
import io
import random
import re
import sys
import warnings
from string import Formatter

import rlike
from r_reference.steps import python

#: Statements that make the values, in R. Whole numbers are integers on both sides.
VALUES = {
    "num": "c(2.5, -1.0, 0.5, 2.5)",
    "gappy": "c(3.5, NA, 1.0, NA)",
    "whole": "c(3L, 1L, NA, 1L)",
    "tagged": "c(a = 1.5, b = 0.25, d = NA, e = 4.0)",
    "flags": "c(TRUE, NA, FALSE, TRUE)",
    "words": 'c("b", NA, "A", "b")',
    "empty": "numeric(0L)",
    "fac": 'factor(c("lo", "hi", NA, "lo"), levels = c("lo", "mid", "hi"))',
    "ord": 'ordered(c("b", "a", "b", "a"))',
    "mat": "matrix(c(1.5, 2.0, NA, 4.0, 5.0, 6.0), 2L)",
    "labelled": 'matrix(seq(1L, 4L), 2L, dimnames = list(c("a", "b"), c("x", "y")))',
    "wordy": 'matrix(c("p", "q", NA, "rs"), 2L)',
    "items": 'list(a = 1.5, b = c("u", "v"), d = list(e = TRUE))',
    "frame": "data.frame(x = num, y = whole, g = fac, w = words)",
    "square": 'matrix(c(4.0, 1.5, 1.5, 3.0), 2L, dimnames = list(c("a", "b"), c("x", "y")))',
    "tall": "cbind(u = c(1.5, 2.0, 4.0, 9.0), v = c(2.0, 7.0, 1.0, 3.5))",
    "counts": "table(g = ord, h = c(1L, 1L, 2L, 1L))",
    "cube": "table(g = ord, h = c(1L, 1L, 2L, 1L), k = num > 0L)",
    "wide": "c(1234567.891, -0.012345, 1e5, NA)",
    "rows": 'data.frame(x = c(1.5, NA), y = c(2L, 1L), row.names = c("a", "b"))',
}
POOLS = {
    "number": "num; gappy; whole; tagged; flags; empty; 2.5",
    "plain": "num; gappy; whole; tagged; flags; empty; 2.5; words",
    "vector": "num; gappy; whole; tagged; flags; empty; 2.5; words; fac; ord",
    "factor": "fac; ord",
    "matrix": "mat; labelled; wordy",
    "numbers": "num; whole; tagged; flags; 2.5; mat; labelled",
    "frame": "frame; rows",
    "any": "num; whole; tagged; flags; empty; words; fac; mat; labelled; wordy; items; frame; rows",
    "table": "counts; cube; table(fac); labelled",
    "columns": "mat; labelled; tall; rows; num",
    "summary": "mean; base.sum; base.range; length; is.na; rev",
    "text": 'words; fac; wordy; whole; " a-b  c"; c(k = "Ab.1")',
    "pattern": '"b"; "b*"; "^."; "[[:upper:] ]"; "[^a-b]+"; "(.)$"; ""; " +"',
    "use": '"everything"; "complete.obs"; "pairwise"',
    "method": '"pearson"; "kendall"; "spearman"',
    "field": '"%5.1f|"; "%d"; "%-6s|"; "%+.2e"; "%g%%"; "%04d"; "%.2s"',
    "flag": "TRUE; FALSE",
    "count": "0L; 1L; 2L; 3L",
    "index": '1L; 2L; 6L; -1L; 0L; NA; c(2L, 1L); c(2L, 2L); c(-1L, -2L); c(1L, NA); c(-1L, 2L); "a";'
    ' "x"; c("b", "zz"); c(TRUE, FALSE); c(NA, TRUE); empty; 1.9',
    "one": '1L; 2L; 6L; "a"; "x"; "zz"',
    "new": '7L; 0.5; NA; TRUE; "lo"; c(8.0, 9.0)',
    "operator": "+; -; *; /; >; ==; &; |",
}
TEMPLATES = """
{vector}[{index}] => R({0})[{1}]
items[{index}] => R(items)[{0}]
{matrix}[{index}] => R({0})[{1}]
{matrix}[{index}, {index}] => R({0})[{1}, {2}]
{matrix}[, {index}, drop = FALSE] => R({0}, drop=False)[:, {1}]
{matrix}[cbind(c(1L, 2L), {count})] => R({0})[cbind(c(1, 2), {1})]
{frame}[{index}, ] => R({0})[{1}, :]
{frame}[{index}, {one}] => R({0})[{1}, {2}]
{frame}[{index}] => R({0})[{1}]
{any}[[{one}]] => R({0})[[{1}]]
replace({vector}, {index}, {new})
replace(items, {index}, {new})
`[<-`({matrix}, {index}, {one}, {new}) => replace({0}, at[{1}, {2}], {3})
`[<-`({frame}, {index}, {one}, {new}) => replace({0}, at[{1}, {2}], {3})
`[[<-`(items, {one}, {any}) => replace(items, at[[{0}]], {1})
`$<-`({frame}, "x", {vector}) => replace({0}, at.x, {1})
{numbers} {operator} {numbers} => R({0}) {1} {2}
{numbers} %% {number} => R({0}) % {1}
{numbers} %*% {numbers} => R({0}) @ {1}
rows {operator} {new} => R(rows) {0} {1}
{factor} == {new} => R({0}) == {1}
c({vector}, {plain}); c(k = {plain}, m = items); unlist(list(k = {plain}, m = items))
rep({vector}, {count}); rep({vector}, each = {count}, length.out = 5L); rep_len({plain}, {count})
seq({count}, 2L); seq_len({count}); seq_along({any}); vector("list", {count})
numeric({count}); integer({count}); logical({count}); character({count})
matrix({vector}, 2L, byrow = {flag}); as.matrix({vector}); as.matrix({frame})
cbind({vector}, k = {plain}); rbind({plain}, {plain}); cbind({matrix}, {new}); rbind({matrix}, {matrix})
cbind({frame}, k = {plain}); rbind({frame}, {frame}); rbind(rows, {new})
data.frame(k = {vector}, m = {new}); data.frame(k = {matrix}, m = 1L); as.data.frame({matrix})
expand.grid(k = {vector}, m = c("z", "y")); stack(rows)
as.numeric({vector}); as.integer({numbers}); as.logical({vector}); as.character({vector})
as.vector({matrix}); length({any}); dim({any}); nrow({any}); ncol({any}); NROW({any}); NCOL({any})
names({any}); rownames({any}); colnames({any}); dimnames({any}); unname({vector}); unname({matrix})
setNames({vector}, words); head({any}, {count}); tail({any}, {count}); head({any}, -1L)
`dim<-`({plain}, c(2L, 2L)) => set_dim({0}, c(2, 2))
`rownames<-`({any}, c("u", "v")) => set_rownames({0}, c("u", "v"))
`colnames<-`({matrix}, c("u", "v")) => set_colnames({0}, c("u", "v"))
`dimnames<-`({matrix}, list(k = NULL, m = c("u", "v"))) => set_dimnames({0}, rlist(k=None, m=c("u", "v")))
is.na({any}); is.finite({numbers}); is.numeric({any}); is.logical({any}); is.character({any})
is.factor({any}); is.null({any}); is.matrix({any}); is.data.frame({any}); isTRUE({new})
complete.cases({frame}); complete.cases({matrix}); all.equal(num, num + {count})
ifelse({numbers} > 1L, {plain}, 0L) => ifelse(R({0}) > 1, {1}, 0)
which({numbers} > 1L) => which(R({0}) > 1)
which.max({number}); which.min({number}); pmin({numbers}, 2L); pmax({number}, num); xor(flags, {flag})
append({plain}, {plain}); append({plain}, {new}, {count}); append(items, {new}, {count}); ppoints({count}); ppoints(num, 0.5)
findInterval({number}, c(0.5, 1.0, 2.5), {flag}, {flag}, {flag}); is.infinite({numbers}); anyNA({any})
class({any}) => class_({0})
is.list({any}) => is_list({0})
as.list({plain}) => as_list({0})
inherits({any}, c("factor", "list")); is.vector({any}); identical(num, num); identical({any}, {any})
array({plain}, c(2L, 1L, 2L)); as.table(labelled); as.table(num); data.matrix({frame}); row({matrix}); col({matrix})
qr.Q(qr(tall)); qr.R(qr(square)); qr.coef(qr(tall), num); qr.fitted(qr(tall), num); qr.resid(qr(tall), num)
backsolve(square, c(1L, 2L)); forwardsolve(square, square, transpose = {flag})
sort({vector}, {flag}); order({vector}, decreasing = {flag}); order({factor}, num, na.last = {flag})
rev({vector}); rev(items); rank({number}); unique({vector}); unique({frame}); duplicated({vector})
typeof({any}); mode({any}); is.integer({any}); is.ordered({any}); isFALSE({new}); lengths({any})
setequal({vector}, {vector}); anyDuplicated({vector}); anyDuplicated({frame}); as.ordered({vector})
rle({plain}); ftable(counts); ftable(cube, row.vars = 2L); aperm({table}); aperm(cube, c(2L, 3L, 1L))
startsWith(words, {text}); endsWith({text}, "b"); as.Date(c("2020-02-29", NA)) + {count}
norm({matrix}); norm(tall, "I"); norm({columns}, "2"); isSymmetric({matrix}); isSymmetric(unname(square))
match({vector}, {vector}); is.element({vector}, {vector})
setdiff({plain}, {plain}); union({number}, {number}); intersect({number}, num)
subset({frame}, <<y == 1L>>); subset({frame}, select = <<-x>>); transform({frame}, z = <<x * y>>)
split({vector}, {factor}); split(frame, {factor}, drop = {flag})
merge(frame, rows, by = "y", all = {flag}); merge(rows, frame, all.x = {flag})
factor({vector}); ordered({vector}); as.factor({vector}); levels({vector}); nlevels({vector})
relevel({factor}, {one}); droplevels({factor}); gl(2L, 2L, {count}); cut(tagged, c(0L, 1L, 5L), right = {flag})
interaction({factor}, whole, drop = {flag}); levels(reorder({factor}, num)); contrasts({factor})
`levels<-`({factor}, c("u", "v", "u")) => set_levels({0}, c("u", "v", "u"))
contrasts(`contrasts<-`({factor}, value = "contr.sum")) => contrasts(set_contrasts({0}, "contr.sum"))
mean({vector}, na.rm = {flag}); mean({numbers}, 0.25); median({number}, {flag}); sd({numbers}, {flag})
quantile({number}, c(0.1, 0.333), TRUE, type = 1L + {count}); quantile({numbers}); IQR({number}, {flag})
fivenum({number}, {flag}); mad({number}, na.rm = {flag}); weighted.mean({number}, c(1L, 0L, 2L, 1L), na.rm = {flag})
base.sum({any}, na.rm = {flag}); prod({numbers}, 2L); base.min({any}, na.rm = TRUE); base.max({numbers}, {number})
base.range({numbers}, na.rm = {flag}); base.all({numbers}, na.rm = {flag}); base.any({number}, na.rm = {flag})
var({columns}, na.rm = {flag}); cov({columns}, {columns}, {use}); cov(tall, method = {method}); cor({columns}, num, {use}, {method})
cov2cor(square); colSums({columns}, {flag}); colMeans({columns}, {flag}); rowSums({table}); rowMeans({columns}, {flag})
cumsum({numbers}); cumprod({number}); cummin({number}); cummax({number}); diff({numbers}, {count}); diff(tall)
scale({columns}, {flag}, {flag})
poly(tall[, 1L], 2L) => poly(R(tall)[:, 1], 2)
sqrt({any}); log({numbers}, 2L); base.abs({numbers}); floor({numbers}); base.round({any}, {count}); signif(wide, {count})
base.round(wide, c(1L, -2L)); zapsmall(wide, {count}); choose({number}, {count}); atan2({number}, 2L); factorial({numbers})
t({matrix}); t({plain}); t(counts); t(table(fac)); t({frame}); drop(t({plain})); diag({numbers}); diag({count}); diag(square)
`diag<-`({matrix}, {new}) => set_diag({0}, {1})
lower.tri({matrix}, {flag}); upper.tri({numbers}); crossprod({numbers}); crossprod(tall, {numbers}); tcrossprod({numbers}, {numbers})
kronecker({numbers}, square); solve(square); solve(square, {numbers}); qr.solve(tall, num); qr.solve(square); det(square); det(labelled)
chol(square); chol(labelled); chol2inv(square); eigen(square); eigen(labelled); eigen(cov(tall), only.values = TRUE); svd(tall)
mahalanobis({columns}, c(1L, 2L), square); hat(tall, {flag}); hat(num); hat(cbind(num, num))
table({vector}); table({vector}, k = {vector}, useNA = "ifany"); table({vector}, useNA = "always"); table({frame})
table({vector}, exclude = NULL); table(fac, exclude = "lo"); table(ord, num, dnn = c("p", "q")); tabulate(whole)
prop.table({table}); proportions({table}, {count}); margin.table({table}, {count}); marginSums(cube, c(3L, 1L))
addmargins({table}); addmargins({table}, {count}); apply({table}, {count}, {summary}); apply(cube, c(1L, 3L), {summary})
xtabs(<<~ g + w>>, frame, addNA = {flag}); xtabs(<<x ~ g>>, frame, drop.unused.levels = {flag}); xtabs(<<cbind(x, y) ~ w>>, frame)
xtabs(<<~ y>>, frame, subset = <<x != 0.5>>); xtabs(<<y ~ w>>, frame, na.rm = {flag})
tapply({plain}, {vector}, {summary}); tapply({number}, list(p = fac, q = ord), mean, na.rm = {flag}); tapply(num, fac, mean, default = 0L)
aggregate(<<x ~ g + w>>, frame, mean); aggregate(<<cbind(x, y) ~ w>>, frame, length); aggregate(<<. ~ y>>, rows, mean)
aggregate({number}, list({vector}), mean, na.rm = {flag}); aggregate(tall, list(k = ord), median); aggregate(<<x ~ 1>>, frame, mean)
by(frame, list(k = {factor}), nrow); by(num, ord, {summary}); ave(num, {factor}); ave(gappy, ord, FUN = cumsum)
lapply({any}, length); sapply({any}, {summary}); sapply({frame}, is.na, simplify = {flag}); vapply({any}, length, 1L)
sapply(rows, quantile, na.rm = TRUE); sapply(rows, summary); lapply(rows, summary); apply({columns}, {count}, {summary})
mapply(rep, {plain}, 1L + {count}); Map("+", {number}, 1L); Reduce("-", {number}, right = {flag}, accumulate = {flag})
do.call(rbind, list(k = {plain}, m = num)); do.call("paste", list({plain}, 1L, sep = "-")); do.call(cbind, list(num, {plain}))
sweep({columns}, {count}, c(1L, 2L), "/"); outer({number}, {numbers}); outer({plain}, words, paste); combn(num, {count}); combn(4L, 2L, mean)
paste({vector}, {plain}, sep = "_"); paste0({any}, collapse = "+"); sprintf({field}, {vector}); sprintf({field}, wide)
base.format({vector}); base.format({matrix}, width = 4L); base.format(wide, {flag}, 1L + {count}, big.mark = ","); base.format({frame})
base.format({number}, nsmall = {count}, scientific = {flag}); base.format(words, justify = "right"); format.pval(c(0.5, 1e-5, 1e-20), 1L + {count})
formatC(num, {count}, 6L, "f"); formatC(wide, digits = {count}); formatC(wide, 1L + {count}, 12L, "fg"); formatC(num, format = "e"); formatC(seq(1L, 2L), width = 3L, flag = "0")
formatC(wide, format = "d", big.mark = ","); formatC(c(k = "a"), width = -3L); noquote({text}); nchar({text}); toupper({text}); tolower({text})
trimws({text}); substr({text}, {count}, 2L); substring({text}, c(1L, 2L)); strrep({text}, {count}); strsplit({text}, {pattern})
grepl({pattern}, {text}); grep({pattern}, {text}, value = {flag}); sub({pattern}, "_", {text}); gsub({pattern}, "_", {text}, {flag})
summary({any}); summary({vector}); summary(cube); summary(wide); summary(tall); base.round(summary(wide))
cat({vector}, {numbers}, "|"); cat({plain}, wide, sep = c("-", "+")); cat(wide, wide, fill = 20L); writeLines({text}); base.str({any}); base.str({table})
base.str({vector}); base.str(wide); base.str(list(frame, k = items))
"""


def templates():
    return [each for line in TEMPLATES.strip().splitlines() for each in line.split("; ")]


def in_python(code):
    """`steps.python`, but with R's own `c`, `list` and `NA`."""
    kept = re.sub(r"\b(c|list)\(|\bNA\b", lambda found: f"KEPT{found[0]}", code)
    spelt = re.sub(r"\b(\d+)L\b", r"\1", python(kept))
    return spelt.replace("base_", "base.").replace("KEPTlist", "rlist").replace("KEPT", "")


def calls(count, seed, word=""):
    """For each template that holds the word, up to `count` distinct pairs of R and Python."""
    rng, found = random.Random(seed), {}
    for template in [each for each in templates() if word in each] * count:
        r, _, py = template.partition(" => ")
        kinds = [kind for _, kind, _, _ in Formatter().parse(r) if kind]
        drawn = [rng.choice(POOLS[kind].split("; ")) for kind in kinds]
        code = re.sub(r"\{\w+\}", "{}", r).format(*drawn)
        found[re.sub(r"<<|>>|base\.", "", code)] = py.format(*map(in_python, drawn)) or in_python(
            code
        )
    return found


def printed_by_r(codes):
    """What each call prints, or None where R stops."""
    from rpy2 import robjects

    scope = robjects.r("new.env()")
    ask = robjects.r("""function(code, scope) tryCatch(
        paste(capture.output(print(suppressWarnings(eval(str2lang(code), scope)))), collapse = "\n"),
        error = function(e) "")""")
    for name, code in VALUES.items():
        ask(f"{name} <- {code}", scope)
    return [ask(code, scope)[0] or None for code in codes]


def printed_by_rlike(codes):
    """What each call prints, or None where rlike refuses."""
    scope = {"__name__": "__main__"}
    exec("from rlike import *; from rlike.base import *; from rlike import base", scope)
    for name, code in VALUES.items():
        scope[name] = eval(in_python(code), scope)
    for code in codes:
        with contextlib.redirect_stdout(io.StringIO()) as out, warnings.catch_warnings():
            warnings.simplefilter("ignore", rlike.RlikeWarning)
            try:
                rlike.rprint(eval(compile(code, "<call>", "eval"), scope))
            except rlike.RlikeError:
                pass
            except Exception as crash:
                print(repr(crash))
        yield out.getvalue().removesuffix("\n") or None


def _words(text):
    """NA and NaN are one value in rlike, and the narrower one pads differently."""
    return text.replace("NaN", "NA").split() if text else None


def disagreements(count, seed, word=""):
    found = calls(count, seed, word)
    answers = zip(found, printed_by_r(found), printed_by_rlike(found.values()), strict=True)
    return [
        f"R> {code}\n{theirs}\n>>> {found[code]}\n{ours}"
        for code, theirs, ours in answers
        # R's NULL for a column that does not exist is an error in rlike.
        if theirs != ours
        and (theirs, ours) != ("NULL", None)
        and not ("NaN" in f"{theirs}{ours}" and _words(theirs) == _words(ours))
    ]


if __name__ == "__main__":
    count, word = (*sys.argv[1:], "", "")[:2]
    print(*disagreements(int(count or 20), 0, word), sep="\n\n")
