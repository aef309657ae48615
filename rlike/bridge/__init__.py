"""Real R through rpy2."""

from rlike.deferred import deferred_names

globals().update(deferred_names(__name__))
