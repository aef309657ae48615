"""What each of R's functions gives back, as far as its name and arguments tell."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from functools import reduce

from rlike.base.catching import RCondition
from rlike.errors import completed
from rlike.formulas.public import ModelTerms
from rlike.porting.translating.code import Code, NotPortable
from rlike.porting.translating.kinds import COUNT, TRUTH, UNKNOWN, Form, Kind, Mode, frame_of
from rlike.porting.translating.usage import names_of
from rlike.stats.htest import HTest

DRAWS = names_of(
    "runif rnorm rexp rbinom rt rchisq rf rgamma rpois rlnorm rcauchy rlogis rbeta rweibull rgeom"
    " rmvnorm createDataPartition sample.split"
    " rnbinom sample sample.int jitter mvrnorm simulate Boot boot cv.glm durbinWatsonTest qqPlot"
    " knn pcr plsr train createFolds"
)
_DRAW_FROM_DATA = names_of("sample createDataPartition sample.split")
_OF_ELEMENTS = names_of("sqrt exp log log2 log10 log1p expm1 sin cos tan gamma lgamma") | {
    kind + name
    for kind in "dpq"
    for name in names_of("norm t f chisq binom pois exp unif gamma lnorm logis beta tukey")
}
_DRAW_DOUBLES = names_of("runif rnorm rexp rt rchisq rf rgamma rlnorm rcauchy rlogis")
DRAW_VECTORS = _DRAW_DOUBLES | {"rbinom", "rpois"}
_KEEP_MODE = names_of("abs round signif floor ceiling")
_KEEP_COLUMNS = names_of("na.omit head tail unique droplevels")
_KEEP_GROUPS = _KEEP_COLUMNS | _KEEP_MODE | {"rbind", "subset"}
_VECTOR = Kind(Form.ARRAY, is_flat=True)
_FIXED = {
    name: kind
    for kind, names in {
        COUNT: "length nrow ncol NROW NCOL nlevels nobs df.residual",
        TRUTH: "inherits anyNA is.numeric is.factor is.character is.null isTRUE isFALSE identical",
        Kind(Form.SCALAR, "double"): "logLik mean sd IQR weighted.mean det",
        Kind(Form.PLAIN, "integer"): "nchar",
        Kind(Form.PLAIN, "logical"): "any all",
        Kind(Form.PLAIN, "double"): "prod quantile",
        Kind(Form.PLAIN): "which.max which.min median sum min max drop",
        Kind(Form.PLAIN | Form.LABELLED, "double"): (
            "var cov cor sigma deviance vcov vcovHC vcovCL NeweyWest hatvalues rstandard rstudent"
            " cooks.distance dffits dfbetas resid residuals fitted model.matrix coef coefficients"
        ),
        _VECTOR: "seq range",
        Kind(Form.ARRAY, "integer", is_flat=True): "seq_len seq_along which order rbinom rpois",
        Kind(Form.ARRAY): "matrix diag t outer as.matrix table crossprod solve",
        Kind(Form.ARRAY, "double", has_attributes=True): "scale",
        Kind(Form.ARRAY, "double"): "colMeans rowMeans colSums rowSums",
        Kind(Form.ARRAY, "double", is_flat=True): " ".join(["numeric", *_DRAW_DOUBLES]),
        frame_of(None): "as.data.frame merge expand.grid aggregate stack tidy glance augment",
    }.items()
    for name in names.split()
}


def kind_of_call(function: str, arguments: Sequence[Kind], result: type | None) -> Kind:
    """`arguments` are in the order of the parameters, and `result` is the annotated class."""
    first = arguments[0] if arguments else UNKNOWN
    if first.is_grouped and function in _KEEP_GROUPS:
        return Kind(Form.FRAME, is_grouped=True)
    if function in _OF_ELEMENTS or function in _KEEP_MODE:
        forms = reduce(Form.__or__, (x.form for x in arguments), Form.SCALAR) & Form.NUMBERS
        form = forms & ~Form.SCALAR if any(x.within(Form.ARRAY) for x in arguments) else forms
        is_double = function in _OF_ELEMENTS or first.mode == "double"
        kind = Kind(
            form | (Form.ARRAY if forms != Form.SCALAR else form),
            "double" if is_double else None,
            lacks_attributes=first.has_attributes or first.lacks_attributes,
        )
        return _as_root(kind, first) if function == "sqrt" else kind
    if function in ("c", "rep") and arguments and all(x.within(Form.PLAIN) for x in arguments):
        is_double = first.mode == "double" and (function == "rep" or _are_numbers(arguments))
        return Kind(Form.ARRAY, "double" if is_double else None, is_flat=True)
    if function in ("sum", "min", "max", "median") and first.mode == "double":
        return Kind(Form.SCALAR, "double")
    if function == "sum" and len(arguments) == 1 and first.within(Form.PLAIN):
        return Kind(Form.SCALAR, is_typed=first.has_rs_type)
    if function in ("var", "cor") and arguments and all(x.is_flat for x in arguments):
        return Kind(Form.SCALAR, "double")
    if function in ("as.numeric", "ifelse", "sample", "rev", "sort", "diff", "cumsum", "unname"):
        mode: Mode | None = "double" if function == "as.numeric" or first.mode == "double" else None
        return Kind(Form.PLAIN, mode) if first.within(Form.PLAIN) else UNKNOWN
    if function in ("na.omit", "na.exclude") and first.within(Form.PLAIN):
        return Kind(lacks_attributes=True)
    if function in _KEEP_COLUMNS and first.within(Form.FRAME):
        return frame_of(first.columns, first.typed_columns)
    return _FIXED.get(function) or (Kind(Form.OTHER, result=result) if result else UNKNOWN)


def _as_root(root: Kind, square: Kind) -> Kind:
    low, high = square.span
    if low < 0:
        return root
    return dataclasses.replace(root, is_never_na=square.is_never_na, bounds=(low**0.5, high**0.5))


def shape_of(function: str, given: Mapping[str, Kind]) -> tuple[int, ...]:
    """The `shape` of a call's result, given its arguments by parameter."""
    filling = given.get("data") or given.get("x") or UNKNOWN
    is_filled = filling.mode == "double" and (filling.within(Form.SCALAR) or bool(filling.shape))
    match function, sorted(given):
        case "numeric", ["length"]:
            sizes = [given["length"]]
        case "rep", ["times", "x"] if is_filled and given["x"].within(Form.SCALAR):
            sizes = [given["times"]]
        case "matrix", ["data", "ncol", "nrow"] if is_filled:
            sizes = [given["nrow"], given["ncol"]]
        case _ if function in _DRAW_DOUBLES and "n" in given:
            sizes = [given["n"]]
        case _:
            sizes = []
    return tuple(int(max(x.span[0], 0)) if x.within(Form.SCALAR) else 0 for x in sizes)


def refuse_grouped(code: Code) -> None:
    """nlme's grouped data is a plain frame here, and prints otherwise."""
    if code.kind.is_grouped:
        raise NotPortable("rlike has no grouped data: write as.data.frame() around it")


def check_printable(code: Code) -> None:
    """Refuse what R prints in a way that rlike cannot."""
    refuse_grouped(code)
    if code.kind.lacks_attributes:
        raise NotPortable("R also prints attributes from `na.omit` or `scale`: write c() around it")
    if code.kind.within(Form.FUNCTION):
        raise NotPortable("it prints the R code of a function")
    if code.kind.result is RCondition:
        raise NotPortable("R prints a condition with the code of its call: use conditionMessage()")
    if code.kind.result is ModelTerms:
        raise NotPortable("rlike does not print terms: read their fields")


def gives_doubles(function: str) -> bool:
    """Whether the result is the same for integers as for R's doubles."""
    return (
        function in _OF_ELEMENTS
        or function in DRAWS - _DRAW_FROM_DATA
        or function in ("mean", "sd")
    )


def _are_numbers(kinds: Sequence[Kind]) -> bool:
    return all(kind.is_number for kind in kinds)


def fields_of(result: type) -> list[str]:
    """The attributes that stand for the fields of R's list."""
    listed = getattr(result, "_FIELDS", ())
    is_dataclass = dataclasses.is_dataclass(result)
    return list(listed or ([x.name for x in dataclasses.fields(result)] if is_dataclass else ()))


def kind_of_field(name: str) -> Kind:
    """Of a field that means the same in every result that has it."""
    if name == "terms":
        return Kind(Form.OTHER, result=ModelTerms)
    is_numbers = name in ("residuals", "resid", "fitted_values", "fitted", "r_squared", "sigma")
    return Kind(Form.PLAIN | Form.LABELLED, "double") if is_numbers else UNKNOWN


def field_of(result: type, name: str) -> str | None:
    """The attribute that `$name` reads, if the class is known to have it."""
    spelt = name.replace(".", "_")
    if issubclass(result, HTest) and "conf_int".startswith(spelt):
        return "conf_int"  # It prints with its level.
    is_property = isinstance(getattr(result, spelt, None), property)
    return spelt if is_property else completed(spelt, fields_of(result))
