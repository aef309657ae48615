from rlike.inference.remedies.autocorrelated import NeweyWest
from rlike.inference.remedies.bootstrap import Boot
from rlike.inference.remedies.clustered import vcovCL
from rlike.inference.remedies.coefficient_tests import coefci, coeftest
from rlike.inference.remedies.heteroscedastic import vcovHC
from rlike.inference.remedies.known_weights import lm_gls
from rlike.inference.remedies.linear_hypothesis import linearHypothesis
from rlike.inference.remedies.marginal_tests import Anova
from rlike.inference.remedies.simulation import simulate

__all__ = [
    "Anova",
    "Boot",
    "NeweyWest",
    "coefci",
    "coeftest",
    "linearHypothesis",
    "lm_gls",
    "simulate",
    "vcovCL",
    "vcovHC",
]
