"""R's classic data sets, and CSV files read by R's conventions."""

from rlike.datasets.bundled import data

__all__ = ["data"]
