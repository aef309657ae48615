"""Least squares, IRLS, lowess and R's random streams: arrays in, arrays out."""
