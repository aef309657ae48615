"""The part of R's expression language that formulas use."""
