"""Calls that R takes and that rlike would stop at, or print otherwise, seen while porting."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from numpy import ndarray
from pandas import DataFrame, Series

from rlike.dispatch import Facade, classes_with
from rlike.errors import completed
from rlike.formulas.public import Formula, ModelTerms
from rlike.porting.translating import results
from rlike.porting.translating.code import Code, NotPortable
from rlike.porting.translating.kinds import Form
from rlike.porting.translating.matching import Matched
from rlike.stats.strata import StratifiedAov
from rlike.syntax import tree
from rlike.syntax.tree import Name, Node

#: Of R's values for these arguments, the only ones that rlike has.
_ONLY = {
    ("train", "method"): "lm glm",
    ("trainControl", "method"): "boot cv repeatedcv LOOCV",
    ("regsubsets", "method"): "exhaustive forward backward",
    ("nls", "algorithm"): "default",
    ("lda", "method"): "moment mle",
    ("qda", "method"): "moment mle",
    ("corrplot", "method"): "circle square ellipse number color",
    ("corrplot", "order"): "original hclust FPC alphabet",
    ("validationplot", "val.type"): "RMSEP MSEP",
}
_AS_TEXT = ("sprintf", "cat")
#: The results whose `names` are those of R's list.
_NAMED_AS_IN_R = (
    "LinearModel",
    "AovModel",
    "GeneralisedLinearModel",
    "LinearSummary",
    "SubsetsSummary",
    "Prediction",
    "LinearDiscriminant",
    "QuadraticDiscriminant",
    "PrincipalComponents",
    "Ridge",
)


def check(function: str, arguments: Sequence[tuple[Matched, Code]]) -> None:
    """Raise `NotPortable` for such a call."""
    if not arguments:
        return
    first = arguments[0][1].kind
    is_result = first.result is not None and not first.result.__module__.startswith("rlike.values")
    if function in ("print", "str"):
        results.check_printable(arguments[0][1])
    if function == "str" and is_result:
        raise NotPortable("rlike's `str` shows data, and not the insides of a result")
    if function == "summary" and is_result and not _has_summary(first.result):
        raise NotPortable("rlike has no `summary` of this result: print it, or read its fields")
    is_counted = function == "length" and first.result is Formula
    is_listed = is_counted or _is_listed_as_in_r(first.result)
    if function in ("names", "length") and is_result and not is_listed:
        raise NotPortable("rlike's result has other fields than R's list")
    if function in _AS_TEXT and any(code.kind.result is Formula for _, code in arguments):
        raise NotPortable("R splits a formula into its sides here, and rlike does not")
    if first.result is StratifiedAov and function not in ("print", "summary"):
        raise NotPortable("of a fit with Error() strata, rlike has only the text and `summary`")
    if function == "predict" and len(arguments) > 1:
        _check_new_data(first.predictors, arguments[1:])
    _check_choices(function, arguments)
    for matched, _ in arguments:
        if function in ("emmeans", "lsmeans") and matched.name == "trend":
            raise NotPortable(f"`{function}` has no argument `trend` in rlike: use emtrends")


def _check_choices(function: str, arguments: Sequence[tuple[Matched, Code]]) -> None:
    """Refuse the methods and the settings that a function has only in R."""
    model = getattr(arguments[0][1].kind.result, "__name__", "")
    if function == "train" and not any(m.parameter == "method" for m, _ in arguments):
        raise NotPortable("rlike's `train` has no random forests: use scikit-learn")
    if function in ("mmps", "marginalModelPlots") and model == "GeneralisedLinearModel":
        raise NotPortable("rlike has no marginal model plots of a glm: use residualPlots")
    for matched, code in arguments:
        if model == "NonlinearModel" and matched.name in ("interval", "se.fit"):
            raise NotPortable(f"R ignores `{matched.name}` for an nls fit: leave it out")
        is_switch = matched.parameter in ("regLine", "legend", "diagonal")
        if function.startswith("scatterplot") and is_switch and code.kind.within(Form.OTHER):
            raise NotPortable(f"rlike's `{function}` takes only TRUE or FALSE as `{matched.name}`")
        known, given = _ONLY.get((function, matched.parameter)), code.kind.constant
        if known and isinstance(given, str) and not completed(given, known.split()):
            raise NotPortable(f"rlike's `{function}` has no {matched.parameter} = {code.text}")


def check_order_of_fields(result: type | None) -> None:
    """Refuse to take a result's field by its position, unless that is R's."""
    is_subscripted = hasattr(result, "__getitem__") or result is ModelTerms
    if result and not (is_subscripted or _is_listed_as_in_r(result)):
        raise NotPortable("rlike's result has its fields in another order: read them by name")


def _has_summary(result: type | None) -> bool:
    data = (DataFrame, Series, ndarray, dict, str)
    return result is None or issubclass(result, (Facade, *data, *classes_with("summary")))


def _is_listed_as_in_r(result: type | None) -> bool:
    kinds = result.__mro__ if result else ()
    return DataFrame in kinds or any(kind.__name__ in _NAMED_AS_IN_R for kind in kinds)


def _check_new_data(wanted: Sequence[str], arguments: Sequence[tuple[Matched, Code]]) -> None:
    named = [code for m, code in arguments if "newdata".startswith(m.name or "-")]
    for new in (named or [code for m, code in arguments if m.name is None])[:1]:
        if new.kind.within(Form.PLAIN) and wanted:
            raise NotPortable("the new data is not a data frame or a list")
        for name in wanted:
            if "$" in name or (new.kind.columns is not None and name not in new.kind.columns):
                raise NotPortable(
                    f"the new data has no `{name}`, so R would take that of the fitted rows"
                )


def predictors(arguments: Sequence[Matched]) -> tuple[str, ...]:
    """The variables of a fit's formula that surely have a value for each row."""
    formulas = [m.value for m in arguments if isinstance(m.value, tree.Tilde)]
    return tuple(name for x in formulas[:1] for name in _per_row(x.right) if name != ".")


def _per_row(node: Node | None) -> Iterator[str]:
    match node:
        case Name(name):
            yield name
        case tree.Member(Name(frame), column):
            yield f"{frame}${column}"
        case tree.Group(inner):
            yield from _per_row(inner)
        case tree.Chain(operands, symbols) if set(symbols) <= {"+", "*", ":"}:
            for operand in operands:
                yield from _per_row(operand)
        case tree.Call("log" | "sqrt" | "poly" | "factor" | "as.factor", (first, *_)):
            yield from _per_row(first.value) if isinstance(first.value, Name | tree.Member) else ()
