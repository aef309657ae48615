"""Panel geometry, then drawing: the only user of matplotlib."""

from rlike.deferred import deferred_names

globals().update(deferred_names(__name__))
