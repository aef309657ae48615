"""The order of the rows by a variable, such as time."""

import numpy as np

from rlike.arrays import Ints
from rlike.formulas.language.coerce import as_factor, as_numbers
from rlike.formulas.language.values import Text, Vector
from rlike.numerics.order import stable_order


def order_of(variable: Vector) -> Ints:
    """R's `order`, from 0: text sorts as its levels would, ties stay put, and NA comes last."""
    key = as_numbers(as_factor(variable) if isinstance(variable, Text) else variable)
    return np.argsort(key, kind="stable") if np.isnan(key).any() else stable_order(key)
