"""What R's `class` and `names` say of fits and their summaries, which are lists in R."""

from rlike.dispatch import method
from rlike.formulas.public import Formula
from rlike.marginal_means.table import EmmSummary
from rlike.models.fit import offers
from rlike.models.generalised import GeneralisedFit
from rlike.models.glm_protocol import Generalised
from rlike.models.glm_summary import GlmSummary
from rlike.models.linear import Linear, LinearFit
from rlike.models.summary import LinearSummary
from rlike.stats.anova_table import AnovaTable
from rlike.stats.htest import HTest
from rlike.stats.summary_aov import AovFit, AovSummary

_CLASSES = {
    Generalised: ("glm", "lm"),
    LinearSummary: ("summary.lm",),
    GlmSummary: ("summary.glm",),
    HTest: ("htest",),
    Formula: ("formula",),
    AovSummary: ("summary.aov", "listof"),
    AnovaTable: ("anova", "data.frame"),
    EmmSummary: ("summary_emm", "data.frame"),
}


@method("class", *_CLASSES)
def _class(x: object) -> tuple[str, ...]:
    return next(names for kind, names in _CLASSES.items() if isinstance(x, kind))


@method("class", Linear)
def _class_of_lm(x: Linear) -> tuple[str, ...]:
    is_aov, is_mlm = offers(x, AovFit), x.has_several_responses
    kinds = {"maov": is_aov and is_mlm, "aov": is_aov, "mlm": is_mlm, "lm": True}
    return tuple(name for name, applies in kinds.items() if applies)


@method("names", LinearFit)
def _names_of_lm(x: LinearFit) -> list[str]:
    frame = x.frame
    middle = "effects rank fitted.values"
    return [
        "coefficients",
        "residuals",
        *(middle if frame.weights is None else "fitted.values effects weights rank").split(),
        *("assign", "qr", "df.residual"),
        *["na.action"] * bool(frame.n_omitted),
        *["offset"] * (frame.offset is not None),
        *["contrasts"] * bool(x.design.contrasts),
        *["xlevels"] * (len(frame.terms.variables) > 1),
        *("call", "terms", "model"),
        *(name for name in "xy" if x.call.given.get(name)),
    ]


@method("names", GeneralisedFit)
def _names_of_glm(x: GeneralisedFit) -> list[str]:
    first = (
        "coefficients residuals fitted.values effects R rank qr family linear.predictors deviance"
        " aic null.deviance iter weights prior.weights df.residual df.null y converged boundary"
        " model"
    )
    last = "call formula terms data offset control method contrasts xlevels"
    return [*first.split(), *["na.action"] * bool(x.frame.n_omitted), *last.split()]


@method("names", LinearSummary)
def _names_of_summary(x: LinearSummary) -> list[str]:
    fit = x._fit
    has_terms = fit.rank > fit.frame.terms.intercept
    return [
        *("call", "terms"),
        *["weights"] * (fit.frame.weights is not None),
        *("residuals", "coefficients", "aliased", "sigma", "df"),
        *("r.squared adj.r.squared fstatistic" if has_terms else "adj.r.squared r.squared").split(),
        "cov.unscaled",
        *["na.action"] * bool(fit.frame.n_omitted),
    ]
