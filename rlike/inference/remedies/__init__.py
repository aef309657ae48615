"""Robust covariances, Wald tests, transformations and resampling."""

from rlike.deferred import deferred_names

globals().update(deferred_names(__name__))
