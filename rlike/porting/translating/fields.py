"""The fields that R's fits and their summaries can have, which `$` of any other finds NULL."""

from __future__ import annotations

from rlike.porting.translating.code import NotPortable
from rlike.porting.translating.usage import names_of

_OF_LM = names_of(
    "coefficients residuals effects rank fitted.values assign qr df.residual na.action offset"
    " weights contrasts xlevels call terms model x y anova keep formula"
)
_OF_SUMMARY = names_of(
    "call terms coefficients aliased df cov.unscaled correlation symbolic.cor na.action"
)
#: By the name of rlike's class.
IN_R = {
    "LinearModel": _OF_LM,
    "AovModel": _OF_LM,
    "GeneralisedLinearModel": _OF_LM
    | names_of(
        "R family linear.predictors deviance aic null.deviance iter prior.weights df.null converged"
        " boundary formula data control method"
    ),
    "LinearSummary": _OF_SUMMARY
    | names_of("weights residuals sigma r.squared adj.r.squared fstatistic"),
    "GlmSummary": _OF_SUMMARY
    | names_of(
        "family deviance aic contrasts df.residual null.deviance df.null iter deviance.resid"
        " dispersion cov.scaled"
    ),
}
_LACKING = {"LinearModel": ("formula",), "GeneralisedLinearModel": ("R", "data", "method")}


def is_absent(result: type, name: str) -> bool:
    """Whether R's object surely has no such field. One that only rlike's lacks is refused."""
    if name in _LACKING.get(result.__name__, ()):
        raise NotPortable(f"rlike's fit has no field `{name}`")
    known = IN_R.get(result.__name__)
    return known is not None and not any(field.startswith(name) for field in known)
