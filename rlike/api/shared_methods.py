"""The operations that both kinds of fit offer as methods."""

from rlike.api import formulas
from rlike.api.update import update
from rlike.model import accessors, influence
from rlike.model.fit import Fit


class Model(Fit):
    """Each method is the function of the same name, so `help` shows its true signature."""

    update = update
    formula = formulas.formula
    model_frame = formulas.model_frame
    model_matrix = formulas.model_matrix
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
