"""R's pls package."""

from rlike.pls.errors_of_prediction import MSEP, RMSEP, validationplot
from rlike.pls.fitting import explvar, pcr, plsr

__all__ = ["MSEP", "RMSEP", "explvar", "pcr", "plsr", "validationplot"]
