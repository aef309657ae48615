"""R's classic data sets, and CSV files read by R's conventions."""

from rlike.deferred import deferred_names

globals().update(deferred_names(__name__))
