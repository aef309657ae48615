"""R's car package: the Companion to Applied Regression."""

from rlike.car.anova import Anova
from rlike.car.boot import Boot
from rlike.car.compare_coefs import compareCoefs
from rlike.car.delta_method import deltaMethod
from rlike.car.durbin_watson_test import durbinWatsonTest
from rlike.car.hccm import hccm
from rlike.car.levene_test import leveneTest
from rlike.car.linear_hypothesis import linearHypothesis
from rlike.car.log_odds import logit
from rlike.car.ncv_test import ncvTest
from rlike.car.outlier_test import outlierTest
from rlike.car.plots.av_plots import avPlot, avPlots
from rlike.car.plots.confidence_ellipse import confidenceEllipse
from rlike.car.plots.cr_plots import crPlot, crPlots
from rlike.car.plots.influence_plots import infIndexPlot, influenceIndexPlot, influencePlot
from rlike.car.plots.model_checks import inverseResponsePlot, invResPlot, marginalModelPlots, mmps
from rlike.car.plots.qq_plot import qqPlot
from rlike.car.plots.residual_plots import residualPlot, residualPlots
from rlike.car.plots.scatterplots import scatterplot, scatterplotMatrix
from rlike.car.plots.spread_level_plot import spreadLevelPlot
from rlike.car.plots.subsets_plot import subsets
from rlike.car.power_families import bcPower, yjPower
from rlike.car.power_transform import powerTransform, testTransform
from rlike.car.vif import vif

__all__ = [
    "Anova",
    "Boot",
    "avPlot",
    "avPlots",
    "bcPower",
    "compareCoefs",
    "confidenceEllipse",
    "crPlot",
    "crPlots",
    "deltaMethod",
    "durbinWatsonTest",
    "hccm",
    "infIndexPlot",
    "influenceIndexPlot",
    "influencePlot",
    "invResPlot",
    "inverseResponsePlot",
    "leveneTest",
    "linearHypothesis",
    "logit",
    "marginalModelPlots",
    "mmps",
    "ncvTest",
    "outlierTest",
    "powerTransform",
    "qqPlot",
    "residualPlot",
    "residualPlots",
    "scatterplot",
    "scatterplotMatrix",
    "spreadLevelPlot",
    "subsets",
    "testTransform",
    "vif",
    "yjPower",
]
