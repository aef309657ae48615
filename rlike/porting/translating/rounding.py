"""Which values have rounding error that is not R's, so that `==` of them may differ."""

from __future__ import annotations

from dataclasses import replace

from rlike.porting.translating.code import Code, called, imported
from rlike.porting.translating.context import Context
from rlike.porting.translating.kinds import UNKNOWN, Kind
from rlike.porting.translating.library import library_function
from rlike.porting.translating.usage import names_of
from rlike.syntax import tree
from rlike.syntax.tree import Call, Chain, Name, Node

#: Of rlike.base, these round otherwise than R. Its arithmetic, sums and means have R's bits.
_INEXACT = names_of("var sd cov scale solve crossprod tcrossprod det chol eigen poly hat qr svd")
#: Of the rest of rlike, these only hand on or draw numbers.
_EXACT = names_of("data print summary head model.frame model.matrix na.omit sample runif rbinom")
#: These give counts, labels or rounded numbers, whatever they are given.
_SETTLING = names_of(
    "round signif floor ceiling sign as.integer as.character length nrow ncol dim names rownames"
    " colnames which which.min which.max rank order table factor as.factor cut ifelse class"
    " format paste paste0 sprintf nobs df.residual is.na formula"
)
_EXTREMES = names_of("min max range")


def is_inexact(context: Context, node: Node) -> bool:
    """Whether the value may come from a fit, a test or matrix algebra."""
    match node:
        case Name(name):
            return (context.kind_of(name) or UNKNOWN).is_inexact
        case tree.Index(target) | tree.Member(target):
            return is_inexact(context, target)
        case Chain(_, (symbol, *_)) if tree.precedence(symbol) <= tree.COMPARISON:
            return False
        case Chain(_, symbols) if "%*%" in symbols:
            return True
        case Call(name) if name in _SETTLING:
            return False
        case Call(name) if _is_source(name) or is_inexact(context, Name(name)):
            return True
        case tree.Tilde():
            return False
    return any(is_inexact(context, child) for child in tree.children(node))


def _is_source(name: str) -> bool:
    function = library_function(name)
    is_statistical = function and function.module != "rlike.base" and name not in _EXACT
    return name in _INEXACT or bool(is_statistical and not name.startswith("read"))


def _is_extreme(context: Context, node: Node) -> bool:
    if isinstance(node, Name):
        return (context.kind_of(node.name) or UNKNOWN).is_extreme
    return isinstance(node, Call) and node.function in _EXTREMES


def noted(context: Context, kind: Kind, node: Node) -> Kind:
    """The kind of a variable that is given this value."""
    is_extreme = _is_extreme(context, node)
    return replace(kind, is_inexact=is_inexact(context, node), is_extreme=is_extreme)


def guarded(context: Context, *sides: tuple[Node, Code]) -> str | None:
    """`inexact(a)`, if rounding may decide whether two values are equal.

    It does not decide `x == min(x)`, which finds an element by its own bits.
    """
    if any(x.kind.mode in ("text", "logical") or _is_extreme(context, node) for node, x in sides):
        return None
    if not any(is_inexact(context, node) and x.kind.mode != "integer" for node, x in sides):
        return None
    return called(imported("inexact"), sides[0][1].text)
