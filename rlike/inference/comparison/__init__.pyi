from rlike.inference.comparison.aliases import alias
from rlike.inference.comparison.anova_tables import anova
from rlike.inference.comparison.aov_text import summary_aov, summary_lm
from rlike.inference.comparison.augmenting import augment
from rlike.inference.comparison.confidence import confint, confint_default
from rlike.inference.comparison.influential import influence_measures
from rlike.inference.comparison.likelihood import AIC, BIC, extractAIC, logLik
from rlike.inference.comparison.single_terms import add1, drop1
from rlike.inference.comparison.stepwise import step
from rlike.inference.comparison.tidying import glance, tidy
from rlike.inference.comparison.tukey import TukeyHSD

__all__ = [
    "AIC",
    "BIC",
    "TukeyHSD",
    "add1",
    "alias",
    "anova",
    "augment",
    "confint",
    "confint_default",
    "drop1",
    "extractAIC",
    "glance",
    "influence_measures",
    "logLik",
    "step",
    "summary_aov",
    "summary_lm",
    "tidy",
]
