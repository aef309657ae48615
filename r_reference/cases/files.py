"""read_csv gives read.csv's names, row labels, classes and values."""

import json

from r_reference.steps import case, error, run, value

PRELUDE = run(
    """kind <- function(x) if (is.factor(x)) paste(c("factor", levels(x)), collapse = "|") else
      if (is.integer(x) && anyNA(x)) "numeric" else class(x)
    """,
    """
from io import StringIO
KINDS = {"b": "logical", "i": "integer", "f": "numeric", "O": "character"}

def kind(x):
    return "|".join(["factor", *x.cat.categories]) if x.dtype == "category" else KINDS[x.dtype.kind]
""",
)


def r_literal(item):
    if isinstance(item, dict):
        return f"c({', '.join(f'{key} = {r_literal(item[key])}' for key in item)})"
    if isinstance(item, list):
        return f"c({', '.join(map(r_literal, item))})"
    return str(item).upper() if isinstance(item, bool) else json.dumps(item, ensure_ascii=False)


def calls(text, arguments):
    r = "".join(f", {name.replace('_', '.')} = {r_literal(v)}" for name, v in arguments.items())
    return f"read.csv(text = {r_literal(text)}{r})", f"read_csv(StringIO({text!r}), **{arguments})"


def reads(id, text, **arguments):
    r, py = calls(text, arguments)
    return case(
        id,
        PRELUDE,
        run(f"d <- {r}", f"d = {py}"),
        value("unname(sapply(d, kind))", "[kind(column) for _, column in d.items()]"),
        value("d", "d.astype(object).where(d.notna(), None)", rtol=1e-15),
    )


def refuses(id, text, words=None, **arguments):
    return case(id, PRELUDE, error(*calls(text, arguments), words=words))


CASES = [
    reads("plain", "x,y,g\n1,2.5,a\n2,-3e2,b\n3,.5,None\n"),
    reads("missing", 'i,x,g,l,e\n1,NA,NA,T,\n,2.5,,,NA\n"NA", ,b,FALSE,\n4,NaN,"",NA,\n'),
    reads("logicals", "a,b,c,d,e\nT,TRUE,true,True,T\nF,FALSE,false,False,x\n"),
    reads("numbers", "a,b,c,d,e,f,g\n+1,0x1A,Inf,1e3,3000000000, 7,007\n2,1,-inf,5.,1, 8,010\n"),
    reads("huge-integers", "a,b\n9223372036854775808,123456789012345678901234567890\n1,2\n"),
    reads("hexadecimal-fractions", "a,b\n0x1.8p1,0x.8\n0x1.,0x1p100\n"),
    reads("factor-of-trimmed-fields", "g\na\n a\nb \n", strip_white=True, stringsAsFactors=True),
    reads("not-numbers", "a,b,c,d\n1d2,1L,1e,0x\n1,1,1,1\n"),
    reads("names", "a,a,a.1,,,1x,_y,if,.5a,é b, r ,NA,...,x²,a b,a.b,体重,Weight (kg),कुल,%\n1\n"),
    reads("names-as-written", "a b,a b,,1\n1,2,3,4\n", check_names=False),
    reads("quotes", 'x,"a, b"\n1,"say ""hi"", twice"\n"2","two\nlines"\n'),
    reads("header-over-two-lines", '"a\nb",c\n1,2\n3,4\n'),
    reads("no-quotes", 'x,size\n1,"5 pipe\n2,other\n', quote=""),
    reads("blank-lines", "\n\nx,y\n\n1,2\n\n3,4\n\n"),
    reads("short-rows", "x,y,g\n1\n2,3\n4,5,a\n"),
    reads("header-one-short", "x,y\n01,1,2\n02,3,4\n"),
    reads("written-by-r", '"","x"\n"a",1\n"b",2\n'),
    reads("row-names-by-number", '"","x"\n"a",1\n"b",2\n', row_names=1),
    reads("row-names-by-name", "x,car id\n1,07\n2,09\n", row_names="car.id"),
    reads("no-header", "1,a\n2,b,3\n", header=False),
    reads("semicolons", "x;y;g\n1,5;2;a,b\n-,25;3;c\n", sep=";", dec=","),
    reads("quoted-decimal-commas", 'x,y\n"1,5",2\n"2,5",3\n', dec=","),
    reads("tabs", "x\ty\tg\n1\t\ta b\n2\t3\tc\n", sep="\t"),
    reads("white-space", ' x  y\tg\n1 2   "a b"\n  3\t4 c  \n', sep=""),
    reads(
        "na-strings", "x,y,g\n?,-99,NA\n2,-99.0,?\n3,4,b\n4,5,c\n", na_strings=["?", "-99", "NA"]
    ),
    reads("skip-and-nrows", "It's a \"title\n\nx,y\n1,2\n3,4\nend,of,it\n", skip=2, nrows=2),
    reads("strip-white", 'x, g\n1, "a b"\nNA , c \n3,c\n', strip_white=True),
    reads("spaces-kept", "x, g\n1, a\n2, b\n"),
    reads("factors", "g,x\nb,1\nÉ,2\nA,3\na,4\nNA,5\n,6\n", stringsAsFactors=True),
    reads(
        "classes",
        "a,b,c,d\n01,2,3,true\n02,10,4,False\n",
        colClasses={"a": "character", "b": "factor", "c": "numeric", "d": "logical"},
    ),
    reads("header-alone", "x,y\n"),
    refuses("empty", ""),
    refuses("too-many-fields", "x,y\n1,2,3,4\n"),
    refuses("repeated-row-names", "x,y\na,1,2\na,3,4\n"),
    refuses("missing-row-names", "g,x\nNA,1\nb,2\n", row_names=1),
    refuses("long-separator", "x,y\n1,2\n", sep=",,"),
]
