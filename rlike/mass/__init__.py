"""R's MASS package, and `knn` from its companion package class."""

from rlike.mass import discriminant_plot as discriminant_plot
from rlike.mass.boxcox import boxcox
from rlike.mass.knn import knn
from rlike.mass.lda import lda, qda
from rlike.mass.lm_gls import lm_gls
from rlike.mass.lm_ridge import lm_ridge, select
from rlike.mass.mvrnorm import mvrnorm, rmvnorm
from rlike.mass.negative_binomial import negative_binomial
from rlike.mass.psi import psi_bisquare, psi_hampel, psi_huber
from rlike.mass.rlm import rlm
from rlike.mass.scaled_residuals import stdres, studres
from rlike.mass.step_aic import addterm, dropterm, stepAIC

__all__ = [
    "addterm",
    "boxcox",
    "dropterm",
    "knn",
    "lda",
    "lm_gls",
    "lm_ridge",
    "mvrnorm",
    "negative_binomial",
    "psi_bisquare",
    "psi_hampel",
    "psi_huber",
    "qda",
    "rlm",
    "rmvnorm",
    "select",
    "stdres",
    "stepAIC",
    "studres",
]
