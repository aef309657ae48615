"""R's default random streams."""

from rlike.deferred import deferred_names

globals().update(deferred_names(__name__))
