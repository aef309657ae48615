"""The R functions that a formula may call. Importing a module enters its functions."""

from rlike.formulas.language.functions import (  # noqa: F401
    bases,
    calendar,
    conversions,
    factors,
    groups,
    intervals,
    mathematics,
    models,
    sequences,
    splines,
    summaries,
    vectors,
)
from rlike.formulas.language.functions.table import FUNCTIONS

__all__ = ["FUNCTIONS"]
