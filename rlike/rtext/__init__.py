"""R's formatting of numbers, vectors, matrices and coefficient tables."""

from rlike.rtext.options import getOption, options
from rlike.rtext.values import rprint

__all__ = ["getOption", "options", "rprint"]
