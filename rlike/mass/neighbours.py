"""The neighbours of a model as MASS sees them."""

from collections.abc import Sequence

from rlike.errors import RlikeError
from rlike.mass.negative_binomial_fit import NegativeBinomialFit
from rlike.models.fit import Fit, needs, offers
from rlike.models.linear import Linear
from rlike.models.protocols import Factored
from rlike.stats.anova_cells import Cells, chi_squared_tails, gains, not_negative
from rlike.stats.drop1_add1 import neighbourhood
from rlike.stats.glm_neighbours import GlmNeighbourhood
from rlike.stats.htest import warn_of_r
from rlike.stats.linear_neighbours import LinearNeighbourhood
from rlike.stats.neighbours import Criterion, Neighbourhood
from rlike.stats.term_scope import changed


def mass_neighbourhood(object: Fit, function: str) -> Neighbourhood:
    """That of `dropterm`, `addterm` and `stepAIC`."""
    fit = needs(object, Factored, function, several_responses=True)
    if offers(fit, NegativeBinomialFit):
        return _Refitted(fit)
    is_lm = offers(fit, Linear) and not fit.has_several_responses
    return _OfLm(needs(fit, Linear, function)) if is_lm else neighbourhood(fit, function)


class _OfLm(LinearNeighbourhood):
    counts_lost_rows = True

    def deletions(self, labels: Sequence[str], criterion: Criterion) -> dict[str, Cells]:
        if criterion.test == "Chisq" and not criterion.scale:
            warn_of_r("other p-values", "takes the sums of squares themselves for chi-squared")
        return super().deletions(labels, criterion)


class _Refitted(GlmNeighbourhood):
    """Each neighbour estimates its own theta, which `drop1` and `step` hold fixed."""

    def deletions(self, labels: Sequence[str], criterion: Criterion) -> dict[str, Cells]:
        return self._compared("-", labels, criterion)

    def additions(self, labels: Sequence[str], criterion: Criterion) -> dict[str, Cells]:
        return self._compared("+", labels, criterion)

    def _compared(
        self, change: str, labels: Sequence[str], criterion: Criterion
    ) -> dict[str, Cells]:
        if criterion.test not in ("none", "Chisq", "LRT"):
            raise RlikeError("'test' should be one of 'none', 'Chisq' for a fit by glm_nb")
        fits = [self._fit, *(self._fit.refit(changed(self.terms, change, [x])) for x in labels)]
        if any(fit.nobs != self.nobs for fit in fits):
            raise RlikeError("number of rows in use has changed: remove missing values?")
        sizes, misfits = zip(*(fit.extract_aic(0, 0) for fit in fits), strict=True)
        dfs = gains(sizes, -(sign := 1 if change == "-" else -1))
        columns: dict[str, Cells] = {
            "Df": dfs,
            "AIC": [x.extract_aic(0, criterion.k)[1] for x in fits],
        }
        if criterion.test == "none":
            return columns
        statistics = not_negative(gains(misfits, sign))
        return columns | {"LRT": statistics, "Pr(>Chi)": chi_squared_tails(statistics, dfs)}
