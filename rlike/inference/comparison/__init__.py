"""Analysis of variance, likelihoods, model selection and tidy tables."""

from rlike.deferred import deferred_names

globals().update(deferred_names(__name__))
