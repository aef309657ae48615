"""Other ways that R has to write a call, turned into the one that rlike takes."""

from __future__ import annotations

from rlike.porting.translating import advice
from rlike.porting.translating.code import NotPortable
from rlike.porting.translating.context import Context
from rlike.porting.translating.ignored import without_ignored
from rlike.porting.translating.matching import first_argument
from rlike.porting.translating.usage import names_of
from rlike.syntax.tree import Argument, Call, Chain, Group, Literal, Name, Node

#: Methods that scripts call by their own names, and plain second names.
_SAME = {
    "as.double": "as.numeric",
    "seq.int": "seq",
    "solve.qr": "qr.coef",
    "dwt": "durbinWatsonTest",
    "optimise": "optimize",
    "logb": "log",
    "print.data.frame": "print",
    "mean.default": "mean",
    "plot.default": "plot",
    "print.default": "print",
    "sort.int": "sort",
    "double": "numeric",
    "update.formula": "update",
    "summary.data.frame": "summary",
    "as.data.frame.table": "as.data.frame",
    "inv.logit": "plogis",
    "gettextf": "sprintf",
}
_OF_FITS = names_of(
    "predict.lm predict.glm summary.glm anova.lm anova.glm plot.lm residuals.lm residuals.glm"
    " model.matrix.lm confint.lm hatvalues.lm rstandard.lm rstudent.lm"
)
_CLASSES = {"lm": "LinearModel", "glm": "GeneralisedLinearModel"}
NAMES = {"matpoints"} | _OF_FITS | _SAME.keys()
_FAMILIES = names_of(
    "binomial quasibinomial poisson quasipoisson gaussian Gamma inverse.gaussian quasi"
)
_METHODS = {"lm": "qr", "glm": "glm.fit"}
_TRUE = (Literal(1.0, "logical"), Name("T"))
_LINKS = names_of("logit probit cloglog cauchit identity log sqrt inverse")
#: These change only how R shows an error or a warning.
_OF_STANDARD_ERROR = names_of("call call. immediate. domain")


def usual_form(context: Context, call: Call) -> Call:
    """A call that means the same."""
    call = without_ignored(
        context, _as_generic(context, call) if call.function in _OF_FITS else call
    )
    name, arguments = call.function, call.arguments
    if name in _SAME:
        return call._replace(function=_SAME[name])
    if name in _FAMILIES or name == "glm.nb":
        return call._replace(arguments=tuple(map(_with_link_in_quotes, arguments)))
    if name == "matpoints" and all(x.name != "type" for x in arguments):
        return Call("matlines", (*arguments, Argument("type", Literal("p", "string"))))
    if name in ("stop", "warning"):
        kept = (x for x in arguments if x.name not in _OF_STANDARD_ERROR)
        return call._replace(arguments=tuple(kept))
    if name in ("lm", "glm"):
        usual = ("model", "qr", "y") if name == "glm" else ("model", "qr")
        kept = (x for x in arguments if x.name not in usual or x.value not in _TRUE)
        kept = (x for x in kept if x != Argument("method", Literal(_METHODS[name], "string")))
        return call._replace(arguments=tuple(kept))
    if name in ("plot", "boxplot") and arguments and arguments[0].name == "formula":
        return call._replace(arguments=(arguments[0]._replace(name=None), *arguments[1:]))
    return call


def of_moments(context: Context, call: Call) -> Node | None:
    """The package moments' `skewness` or `kurtosis`, in the terms of e1071's."""
    packages = [call.package] if call.package else context.surroundings.packages
    if advice.masking_package(call.function, packages) != "moments":
        return None
    first_type = Argument("type", Literal(1.0, "double"))
    plain = Call(call.function, (*call.arguments, first_type), "e1071")
    excess = Chain((plain, Literal(3.0, "double")), ("+",))
    return Group(excess) if call.function == "kurtosis" else plain


def _as_generic(context: Context, call: Call) -> Call:
    """`predict.lm(fit)` is `predict(fit)`, unless the fit's own method is another."""
    generic, _, kind = call.function.rpartition(".")
    first = first_argument(call)
    known = context.kind_of(first.name) if isinstance(first, Name) else None
    result = known.result if known else None
    is_other = result is not None and result.__name__ != _CLASSES[kind]
    # The methods for an lm and for a glm agree on the plain predictions.
    is_plain = generic == "predict" and all(x.name in (None, "newdata") for x in call.arguments)
    if not is_plain and (is_other or (result is None and generic != "predict")):
        raise NotPortable(
            f"`{call.function}` is ported for a fit that is known to be from `{kind}`"
        )
    return call._replace(function=generic)


def _with_link_in_quotes(argument: Argument) -> Argument:
    match argument:
        case Argument(None | "link", Name(link)) if link in _LINKS:
            return argument._replace(value=Literal(link, "string"))
    return argument
