"""Tests of the assumptions of a model, and `diagnose`."""

from rlike.deferred import deferred_names

globals().update(deferred_names(__name__))
