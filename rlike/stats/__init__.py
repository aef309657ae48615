"""R's stats package: analysis of variance, likelihoods, model selection and tests."""

from rlike.stats.alias import alias
from rlike.stats.anova import anova
from rlike.stats.bartlett_test import bartlett_test
from rlike.stats.binom_test import binom_test
from rlike.stats.box_test import Box_test
from rlike.stats.chisq_test import chisq_test
from rlike.stats.confint import confint, confint_default
from rlike.stats.cor import cor
from rlike.stats.cor_test import cor_test
from rlike.stats.density import density
from rlike.stats.describe import describe
from rlike.stats.drop1_add1 import add1, drop1
from rlike.stats.fisher_test import fisher_test
from rlike.stats.friedman_test import friedman_test
from rlike.stats.influence import influence
from rlike.stats.influence_measures import influence_measures
from rlike.stats.kruskal_test import fligner_test, kruskal_test
from rlike.stats.ks_test import ks_test
from rlike.stats.layouts import dummy_coef, replications
from rlike.stats.least_squares_fit import lsfit
from rlike.stats.likelihood import AIC, BIC, extractAIC, logLik
from rlike.stats.loess import loess
from rlike.stats.model_tables import model_tables
from rlike.stats.moments import kurtosis, skewness
from rlike.stats.nls import nls, nls_control
from rlike.stats.normality import ad_test, jarque_bera_test
from rlike.stats.one_dimension import optimize
from rlike.stats.oneway_test import oneway_test
from rlike.stats.p_adjust import p_adjust
from rlike.stats.pairwise_t_test import pairwise_t_test
from rlike.stats.prcomp import prcomp
from rlike.stats.prediction_errors import MAE, R2, RMSE
from rlike.stats.print_coefmat import printCoefmat
from rlike.stats.prop_test import prop_test
from rlike.stats.shapiro_test import shapiro_test
from rlike.stats.simulate import simulate
from rlike.stats.step import step
from rlike.stats.summary_aov import summary_aov, summary_lm
from rlike.stats.t_test import t_test
from rlike.stats.tukey_hsd import TukeyHSD
from rlike.stats.var_test import var_test
from rlike.stats.wilcox_test import wilcox_test

__all__ = [
    "AIC",
    "BIC",
    "MAE",
    "R2",
    "RMSE",
    "Box_test",
    "TukeyHSD",
    "ad_test",
    "add1",
    "alias",
    "anova",
    "bartlett_test",
    "binom_test",
    "chisq_test",
    "confint",
    "confint_default",
    "cor",
    "cor_test",
    "density",
    "describe",
    "drop1",
    "dummy_coef",
    "extractAIC",
    "fisher_test",
    "fligner_test",
    "friedman_test",
    "influence",
    "influence_measures",
    "jarque_bera_test",
    "kruskal_test",
    "ks_test",
    "kurtosis",
    "loess",
    "logLik",
    "lsfit",
    "model_tables",
    "nls",
    "nls_control",
    "oneway_test",
    "optimize",
    "p_adjust",
    "pairwise_t_test",
    "prcomp",
    "printCoefmat",
    "prop_test",
    "replications",
    "shapiro_test",
    "simulate",
    "skewness",
    "step",
    "summary_aov",
    "summary_lm",
    "t_test",
    "var_test",
    "wilcox_test",
]
