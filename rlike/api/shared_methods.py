"""The operations that both kinds of fit offer as methods."""

from rlike import graphics
from rlike.api import designs
from rlike.api.update import update
from rlike.inference import checks, comparison, remedies
from rlike.model import accessors, influence
from rlike.model.fit import Fit


class Model(Fit):
    """Each method is the function of the same name, so `help` shows its true signature."""

    plot = graphics.plot_fit
    update = update

    formula = designs.formula
    model_frame = designs.model_frame
    model_matrix = designs.model_matrix
    vcov = accessors.vcov
    sigma = accessors.sigma
    nobs = accessors.nobs

    hatvalues = influence.hatvalues
    rstandard = influence.rstandard
    rstudent = influence.rstudent
    cooks_distance = influence.cooks_distance
    dfbeta = influence.dfbeta
    dfbetas = influence.dfbetas
    dffits = influence.dffits
    covratio = influence.covratio
    lm_influence = influence.lm_influence
    influence_measures = comparison.influence_measures

    anova = comparison.anova
    confint = comparison.confint
    confint_default = comparison.confint_default
    drop1 = comparison.drop1
    add1 = comparison.add1
    step = comparison.step
    logLik = comparison.logLik
    AIC = comparison.AIC
    BIC = comparison.BIC
    extractAIC = comparison.extractAIC
    alias = comparison.alias
    tidy = comparison.tidy
    glance = comparison.glance
    augment = comparison.augment

    diagnose = checks.diagnose
    outlierTest = checks.outlierTest
    vif = checks.vif

    vcovHC = remedies.vcovHC
    vcovCL = remedies.vcovCL
    NeweyWest = remedies.NeweyWest
    coeftest = remedies.coeftest
    coefci = remedies.coefci
    linearHypothesis = remedies.linearHypothesis
    Anova = remedies.Anova
    Boot = remedies.Boot
    simulate = remedies.simulate
